//! What a term can stand for.

use std::rc::Rc;

use super::{Scope, Stop, with_arguments};
use crate::check::atoms::AtomSet;
use crate::check::declared::Place;
use crate::check::fit::{Misfit, Problem, culprit, fit};
use crate::check::shape::{Length, MANY, MAX_WEIGHT, Piece, Run, Shape};
use crate::rules::{Builtin, Call, Callee, Formula, Sort, Term, TermKind, VariableId};
use crate::sorting::sort_by_key;
use crate::span::Span;

/// Where a term stands, which decides what `^` means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Pattern,
    Expression,
}

impl Scope<'_> {
    pub(super) fn expression(&self, terms: &[Term]) -> Result<Run, Stop> {
        if terms.iter().any(|term| matches!(term.kind, TermKind::Imposs)) {
            return Err(Stop::Imposs);
        }
        self.terms(terms, Mode::Expression)
    }

    pub(super) fn terms(&self, terms: &[Term], mode: Mode) -> Result<Run, Stop> {
        let (mut pieces, mut length, mut grouped) = (Vec::new(), Length::ZERO, Vec::new());
        for term in terms {
            let mut run = self.term(term, mode)?;
            match term.kind {
                TermKind::Variable(variable) if self.group_of[variable].is_some() => {
                    grouped.push((variable, run.length))
                }
                _ => length = length + run.length,
            }
            for piece in &mut run.pieces {
                piece.span = Some(term.span);
            }
            pieces.append(&mut run.pieces);
        }
        Ok(Run::new(pieces).with_length(length + self.length_together(grouped)))
    }

    /// How many terms these e-variables have between them. If `(e.1 0 e.2)` matched nine, `e.1 e.2` has eight.
    fn length_together(&self, mut variables: Vec<(VariableId, Length)>) -> Length {
        sort_by_key(&mut variables, |&(variable, _)| (self.group_of[variable], variable));
        let mut length = Length::ZERO;
        for uses in variables.chunk_by(|left, right| self.group_of[left.0] == self.group_of[right.0]) {
            let is_whole = |size| uses.len() == size && uses.windows(2).all(|pair| pair[0].0 != pair[1].0);
            length = match self.group_of[uses[0].0].map(|group| self.groups[group]) {
                Some((size, together)) if is_whole(size) => length + together,
                _ => uses.iter().fold(length, |length, &(_, each)| length + each),
            };
        }
        length
    }

    pub(super) fn term(&self, term: &Term, mode: Mode) -> Result<Run, Stop> {
        Ok(match &term.kind {
            TermKind::Constant(values) => Run::constant(values),
            TermKind::Variable(variable) => self.variable(*variable),
            TermKind::Sequence(terms) => Run::of(Shape::Sequence(Rc::new(self.terms(terms, mode)?)), Length::ONE),
            TermKind::Bag(terms) => {
                let contents = self.terms(terms, mode)?;
                bag(&contents, term.span)?;
                Run::of(Shape::Bag(Rc::new(contents)), Length::ONE)
            }
            TermKind::Repeat { term, count } => self.repeat(term, count, mode)?,
            TermKind::Formula(formula) => Run::new(vec![self.atom(formula)?]),
            TermKind::Range(low, high) => {
                let (low, high) = (self.number(low, Place::Bound)?, self.number(high, Place::Bound)?);
                let length = Length::between(high.0 - low.1 + 1, high.1 - low.0 + 1);
                Run::of(Shape::Atom(AtomSet::range(low.0, high.1.max(low.0))), length)
            }
            TermKind::Call(call) => self.call(call, term.span)?,
            TermKind::Imposs => return Err(Stop::Imposs),
            _ => todo!(),
        })
    }

    pub(super) fn variable(&self, variable: VariableId) -> Run {
        let sort = self.clause.variables[variable].sort;
        let mut value = self.values[variable].clone().unwrap_or_else(|| match sort {
            Sort::Atom => Run::of(Shape::Atom(AtomSet::all()), Length::ONE),
            Sort::Term => Run::of(Shape::Any, Length::ONE),
            Sort::Run => Run::anything(),
        });
        if sort != Sort::Run {
            value.pieces[0].variable = Some(variable);
        }
        value
    }

    pub(super) fn run_variable(&self, term: &Term) -> Option<VariableId> {
        let TermKind::Variable(variable) = term.kind else { return None };
        (self.clause.variables[variable].sort == Sort::Run).then_some(variable)
    }

    fn repeat(&self, term: &Term, count: &Formula, mode: Mode) -> Result<Run, Stop> {
        let (min, max) = self.number(count, Place::Copies)?;
        if max < 0 {
            let misfit = Misfit::new(count.span, Problem::NegativeCount);
            return Err(if mode == Mode::Pattern { Stop::Condition(misfit) } else { Stop::Fault(misfit) });
        }
        let (count, once) = (Length::between(min, max), self.term(term, mode)?);
        Ok(if mode == Mode::Pattern && self.run_variable(term).is_some() {
            once.joined(count)
        } else if count.is_fixed() && once.pieces.len() > 1 && count.max * once.pieces.len() as i64 <= MAX_WEIGHT as i64
        {
            Run::new((0..count.max).flat_map(|_| once.pieces.clone()).collect()).with_length(once.length.times(count))
        } else {
            once.joined(once.length.times(count))
        })
    }

    pub(super) fn call(&self, call: &Call, span: Span) -> Result<Run, Stop> {
        let found = self.expression(&call.arguments)?;
        match call.callee {
            Callee::Builtin(builtin) => Ok(self::builtin(builtin, found, span)?),
            Callee::Function(function) => {
                let attempt = |expected: &Run| Ok(fit(&found, expected, span)?);
                with_arguments(self.declared, function, &found, span, Stop::Fault, attempt)?;
                let known = self.trial.and_then(|trial| trial.call(function, &found));
                known.unwrap_or_else(|| Ok(self.declared.results(function).clone()))
            }
        }
    }
}

/// A bag holds atoms, all of one kind.
fn bag(contents: &Run, span: Span) -> Result<(), Misfit> {
    fit(contents, &Run::new(vec![Piece::new(Shape::Atom(AtomSet::all()), Length::ANY).at(Place::Bag)]), span)?;
    let mut kinds = contents.pieces.iter().filter_map(|piece| match &piece.shape {
        Shape::Atom(atoms) if piece.count.min > 0 => Some((piece, atoms.to_type()?.kind)),
        _ => None,
    });
    let Some((first, kind)) = kinds.next() else { return Ok(()) };
    let Some((second, _)) = kinds.find(|other| other.1 != kind) else { return Ok(()) };
    Err(Misfit::new(culprit(second, span), Problem::MixedBag { first: first.clone(), second: second.clone() }))
}

fn builtin(builtin: Builtin, mut found: Run, span: Span) -> Result<Run, Misfit> {
    let numbers = |min, max| vec![Piece::new(Shape::Atom(AtomSet::int()), Length { min, max })];
    let expected = match builtin {
        Builtin::Len | Builtin::Reverse => vec![Piece::anything()],
        Builtin::Count => vec![Piece::one(Shape::Atom(AtomSet::all())), Piece::anything()],
        Builtin::Sum => numbers(0, MANY),
        Builtin::Min | Builtin::Max => numbers(1, MANY),
        Builtin::Abs => numbers(1, 1),
        Builtin::Insert | Builtin::Remove => todo!(),
    };
    let place = Place::Builtin(builtin);
    fit(&found, &Run::new(expected.into_iter().map(|piece| piece.at(place)).collect()).at(place), span)?;
    let extremes = || match &found.joined(Length::ONE).pieces[0].shape {
        Shape::Atom(atoms) => atoms.numbers().unwrap_or((0, 0)),
        _ => (i64::MIN.into(), i64::MAX.into()),
    };
    let (low, high) = match builtin {
        Builtin::Len => (found.length.min.into(), found.length.max.into()),
        Builtin::Count => match found.values().as_deref() {
            Some([sought, others @ ..]) => {
                let count = others.iter().filter(|other| *other == sought).count() as i128;
                (count, count)
            }
            _ => (0, (found.length.max - 1).into()),
        },
        Builtin::Sum => (i64::MIN.into(), i64::MAX.into()),
        Builtin::Min | Builtin::Max => extremes(),
        Builtin::Abs => {
            let (low, high) = extremes();
            (low.max(-high).max(0), high.max(-low))
        }
        Builtin::Insert | Builtin::Remove => todo!(),
        Builtin::Reverse => {
            found.pieces.reverse();
            return Ok(found);
        }
    };
    let (low, high) = super::formulas::checked((low, high), span)?;
    Ok(Run::of(Shape::Atom(AtomSet::range(low, high)), Length::ONE))
}
