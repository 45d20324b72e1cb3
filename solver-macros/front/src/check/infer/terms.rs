//! What a term can stand for.

use std::rc::Rc;

use super::{Inference, Inferred, NoValue, with_subject};
use crate::check::atoms::AtomSet;
use crate::check::declared::Place;
use crate::check::fit::{culprit, fit};
use crate::check::misfit::{Access, Misfit, Problem};
use crate::check::shape::{Length, MAX_WEIGHT, Piece, RunShape, TermShape};
use solver_model::rules::{AtomType, Call, Callee, Formula, Sort, Term, TermKind, VariableId};
use solver_model::sorting::sort_by_key;
use solver_model::span::Span;

/// Where a term stands, which decides what `^` and `{ x: … }` mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Pattern,
    /// A pattern for the proof of coverage, which wants the parts of a state in their places.
    Row,
    Expression,
}

impl Inference<'_> {
    pub(super) fn expression(&self, terms: &[Term]) -> Result<RunShape, NoValue> {
        let run = self.unordered_expression(terms)?;
        ordered(&run)?;
        Ok(run)
    }

    /// An expression that may have the contents of a bag in it.
    pub(super) fn unordered_expression(&self, terms: &[Term]) -> Result<RunShape, NoValue> {
        match terms.iter().find(|term| matches!(term.kind, TermKind::Imposs)) {
            Some(imposs) => self.term(imposs, Mode::Expression),
            None => self.terms(terms, Mode::Expression),
        }
    }

    pub(super) fn terms(&self, terms: &[Term], mode: Mode) -> Result<RunShape, NoValue> {
        let (mut pieces, mut length, mut grouped, mut unordered) = (Vec::new(), Length::ZERO, Vec::new(), None);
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
            unordered = unordered.or(run.unordered);
        }
        let mut run = RunShape::new(pieces).with_length(length + self.length_together(grouped));
        run.unordered = unordered;
        Ok(run)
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

    pub(super) fn term(&self, term: &Term, mode: Mode) -> Result<RunShape, NoValue> {
        Ok(match &term.kind {
            TermKind::Constant(values) => RunShape::constant(values),
            TermKind::Variable(variable) => self.variable(*variable),
            TermKind::Sequence(terms) => {
                let contents = self.terms(terms, mode)?;
                ordered(&contents)?;
                RunShape::of(TermShape::Sequence(Rc::new(contents)), Length::ONE)
            }
            TermKind::Bag(terms) => {
                let contents = self.terms(terms, mode)?;
                bag(&contents, term.span)?;
                RunShape::of(TermShape::Bag(Rc::new(contents)), Length::ONE)
            }
            TermKind::Repeat { term, count } => self.repeat(term, count, mode)?,
            TermKind::Formula(formula) => RunShape::new(vec![self.value(formula)?]),
            TermKind::Range(low, high) => self.range(low, high)?,
            TermKind::Call(call) => self.call(call, term.span)?,
            TermKind::Imposs => {
                self.shared.may_be_refused.set(true);
                return Err(NoValue::Imposs);
            }
            TermKind::OneOf(variable, alternatives) => {
                let atoms = one_of(alternatives).ok_or(NoValue::Off)?;
                RunShape::new(vec![Piece { variable: Some(*variable), ..Piece::one(TermShape::Atom(atoms)) }])
            }
            TermKind::Field(field) => RunShape::new(vec![self.field(*field)]),
            TermKind::NextField(field) => RunShape::new(vec![self.declared.field(*field)]),
            TermKind::Contents(inner) => self.contents(inner, term.span, Access::Contents)?,
            TermKind::State(parts) => match mode {
                Mode::Pattern => self.any_state(),
                Mode::Row => self.spelt_out(parts)?,
                Mode::Expression => self.update(parts)?,
            },
            TermKind::For { clauses, body } => self.comprehension(clauses, body).map_err(NoValue::guarded)?,
        })
    }

    pub(super) fn range(&self, low: &Formula, high: &Formula) -> Result<RunShape, NoValue> {
        let (first, last) = (self.number(low, Place::Bound)?, self.number(high, Place::Bound)?);
        let length = Length::between(last.low - first.high + 1, last.high - first.low + 1);
        Ok(RunShape::of(TermShape::Atom(AtomSet::range(first.low, last.high.max(first.low))), length))
    }

    pub(super) fn variable(&self, variable: VariableId) -> RunShape {
        let sort = self.clause.variables[variable].sort;
        let mut value = self.values[variable].clone().unwrap_or_else(|| match sort {
            Sort::Atom => RunShape::of(TermShape::Atom(AtomSet::all()), Length::ONE),
            Sort::Term => RunShape::of(TermShape::Any, Length::ONE),
            Sort::Run => RunShape::anything(),
        });
        if sort == Sort::Run {
            return value.detached();
        }
        value.pieces[0].variable = Some(variable);
        value
    }

    pub(super) fn run_variable(&self, term: &Term) -> Option<VariableId> {
        let TermKind::Variable(variable) = term.kind else { return None };
        (self.clause.variables[variable].sort == Sort::Run).then_some(variable)
    }

    fn repeat(&self, term: &Term, count: &Formula, mode: Mode) -> Result<RunShape, NoValue> {
        let bounds = self.number(count, Place::Copies)?;
        if bounds.high < 0 {
            let misfit = Misfit::new(count.span, Problem::NegativeCount);
            return Err(if mode == Mode::Expression { NoValue::Fault(misfit) } else { NoValue::Condition(misfit) });
        }
        let count = Length::between(bounds.low, bounds.high);
        Ok(match mode != Mode::Expression && self.run_variable(term).is_some() {
            true => self.term(term, mode)?.joined(count),
            false => repeated(&self.term(term, mode)?, count),
        })
    }

    fn call(&self, call: &Call, span: Span) -> Result<RunShape, NoValue> {
        let function = match call.callee {
            Callee::Builtin(builtin) => return self.builtin(builtin, &call.arguments, span),
            Callee::Function(function) => function,
        };
        let found = self.expression(&call.arguments)?;
        let attempt = |expected: &RunShape| Inferred::of(fit(&found, expected, span).map_err(NoValue::Fault));
        with_subject(self.declared, self.declared.subject(function), &found, span, NoValue::Fault, &attempt).result?;
        let known = self.trial.and_then(|trial| trial.call(function, &found, self.state.clone()));
        self.shared.calls.borrow_mut().push((function, found));
        if self.declared.may_refuse[function] && !matches!(known, Some(Ok(_))) {
            self.shared.may_be_refused.set(true);
        }
        known.map_or_else(|| Ok(self.declared.results(function).clone()), |known| known.map(RunShape::detached))
    }
}

/// The atoms of all the `alternatives`, if there are any.
pub fn one_of(alternatives: &[(Span, AtomType)]) -> Option<AtomSet> {
    let ranges: Vec<_> = alternatives.iter().flat_map(|(_, ty)| AtomSet::of_type(ty).ranges().to_vec()).collect();
    (!ranges.is_empty()).then(|| AtomSet::union(ranges))
}

/// `count` runs like `once`, side by side.
pub fn repeated(once: &RunShape, count: Length) -> RunShape {
    let (length, pieces) = (once.length.times(count), once.pieces.len() as i64);
    let mut run = match count.is_fixed() && pieces > 1 && count.max * pieces <= MAX_WEIGHT as i64 {
        true => RunShape::new((0..count.max).flat_map(|_| once.pieces.clone()).collect()).with_length(length),
        false => once.joined(length),
    };
    run.unordered = once.unordered;
    run
}

/// Fails if `run` has the contents of a bag in it.
pub fn ordered(run: &RunShape) -> Result<(), Misfit> {
    run.unordered.map_or(Ok(()), |span| Err(Misfit::new(span, Problem::Unordered)))
}

pub fn is_constant(terms: &[Term]) -> bool {
    terms.iter().all(|term| match &term.kind {
        TermKind::Sequence(terms) | TermKind::Bag(terms) => is_constant(terms),
        kind => matches!(kind, TermKind::Constant(_)),
    })
}

/// The atoms in a bag are all of one kind.
fn bag(contents: &RunShape, span: Span) -> Result<(), Misfit> {
    let mut kinds = contents.pieces.iter().filter_map(|piece| match &piece.shape {
        TermShape::Atom(atoms) if piece.count.min > 0 => Some((piece, atoms.to_type()?.kind)),
        _ => None,
    });
    let Some((first, kind)) = kinds.next() else { return Ok(()) };
    let Some((second, _)) = kinds.find(|other| other.1 != kind) else { return Ok(()) };
    Err(Misfit::new(culprit(second, span), Problem::MixedBag { first: first.clone(), second: second.clone() }))
}
