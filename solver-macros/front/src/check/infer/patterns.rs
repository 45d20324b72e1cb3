//! What a pattern's variables can be.

use std::rc::Rc;

use super::terms::{Mode, one_of, ordered};
use super::{Inference, NoValue};
use crate::check::atoms::AtomSet;
use crate::check::fit::{Alignment, counts, fit, fit_piece, includes_run, narrow, shares_tag};
use crate::check::misfit::{Problem, Spoilt};
use crate::check::shape::{Length, Piece, RunShape, TermShape};
use solver_model::rules::{AtomType, FormulaKind, Sort, Term, TermKind, Terms, VariableId};
use solver_model::span::Span;

/// In a pattern, an index outside its sequence is no match.
pub fn unmatched(stop: NoValue) -> NoValue {
    match stop {
        NoValue::Fault(misfit) if matches!(*misfit.problem, Problem::Outside { is_guarded: false, .. }) => {
            NoValue::Condition(misfit)
        }
        stop => stop,
    }
}

impl Inference<'_> {
    /// The values that `pattern` can match, by what is known so far.
    pub(super) fn pattern(&self, pattern: &Terms) -> Result<RunShape, NoValue> {
        let run = self.terms(&pattern.terms, Mode::Pattern).map_err(unmatched)?;
        ordered(&run)?;
        Ok(run)
    }

    /// Matches `pattern` with `subject`, and binds its variables.
    pub(super) fn match_with(&mut self, pattern: &Terms, subject: &RunShape) -> Result<(), NoValue> {
        self.matches(pattern, &self.pattern(pattern)?, subject)
    }

    /// The same, where `run` is [that of the pattern](Self::pattern).
    pub(super) fn matches(&mut self, pattern: &Terms, run: &RunShape, subject: &RunShape) -> Result<(), NoValue> {
        fit(run, subject, pattern.span).map_err(NoValue::Condition)?;
        self.is_dependent = false;
        self.bind(&pattern.terms, subject, true).map_err(unmatched)?;
        if self.is_dependent {
            let run = self.pattern(pattern)?;
            fit(&run, subject, pattern.span).map_err(NoValue::Condition)?;
            self.is_certain &= self.tracks_certainty && run.values().is_some_and(|it| Some(it) == subject.values());
        } else if self.tracks_certainty {
            self.is_certain &=
                includes_run(run, subject, true) || run.values().is_some_and(|it| Some(it) == subject.values());
        }
        Ok(())
    }

    fn bind(&mut self, terms: &[Term], subject: &RunShape, ordered: bool) -> Result<(), NoValue> {
        if terms.iter().all(|term| matches!(term.kind, TermKind::Constant(_))) {
            return Ok(());
        }
        let lengths = terms.iter().map(|term| self.length(term)).collect::<Result<Vec<_>, _>>()?;
        let all = lengths.iter().fold(Length::ZERO, |all, &length| all + length);
        let total = all.meet(subject.length).unwrap_or(subject.length);
        let alignment = Alignment::new(lengths, subject, total, ordered);
        let (mut runs, mut others, mut before) = (Vec::new(), Length::ZERO, Length::ZERO);
        for (at, term) in terms.iter().enumerate() {
            let length = alignment.counts[at];
            if let TermKind::State(parts) = &term.kind {
                self.bind_parts(parts, subject, if ordered { before } else { Length::ANY })?;
            }
            before = before + length;
            match self.bind_term(term, &subject.pieces[alignment.under(at)], length)? {
                Some(variable) => runs.push(variable),
                None => others = others + length,
            }
        }
        if runs.len() > 1 {
            for &variable in &runs {
                self.group_of[variable] = Some(self.groups.len());
            }
            self.groups.push((runs.len(), total.without(others)));
        }
        Ok(())
    }

    fn length(&self, term: &Term) -> Result<Length, NoValue> {
        Ok(match &term.kind {
            TermKind::Constant(values) => Length::exactly(values.len() as i64),
            TermKind::Sequence(_) | TermKind::Bag(_) => Length::ONE,
            TermKind::Variable(variable) if self.clause.variables[*variable].sort != Sort::Run => Length::ONE,
            _ => self.term(term, Mode::Pattern)?.length,
        })
    }

    /// Binds the variables of a term of `length` that lies over some of `under`. Returns it, if it is a new e-variable.
    fn bind_term(&mut self, term: &Term, under: &[Piece], length: Length) -> Result<Option<VariableId>, NoValue> {
        match &term.kind {
            TermKind::Constant(_) | TermKind::State(_) => {}
            &TermKind::Variable(variable) if self.values[variable].is_none() => {
                let sort = self.clause.variables[variable].sort;
                let value = match sort {
                    Sort::Atom => RunShape::new(vec![one_like(under, &TermShape::Atom(AtomSet::all()), &|_| true)]),
                    Sort::Term => RunShape::new(vec![Piece::join(&under.iter().collect::<Vec<_>>(), Length::ONE)]),
                    Sort::Run => part(under, length),
                };
                self.values[variable] = Some(value.lightened());
                return Ok((sort == Sort::Run).then_some(variable));
            }
            TermKind::OneOf(variable, alternatives) => self.bind_one_of(*variable, alternatives, under),
            TermKind::Sequence(inner) | TermKind::Bag(inner) => {
                let ordered = matches!(term.kind, TermKind::Sequence(_));
                let like = (if ordered { TermShape::Sequence } else { TermShape::Bag })(Rc::new(RunShape::anything()));
                // Of a union, only the alternatives that the bracket can be give types to its variables.
                let has_union = under.iter().any(|piece| matches!(piece.shape, TermShape::Union(_)));
                let own = if has_union { self.term(term, Mode::Pattern)?.pieces.pop() } else { None };
                let can_be = |shape: &TermShape| {
                    own.as_ref().is_none_or(|own| {
                        shares_tag(&own.shape, shape) && fit_piece(own, &[Piece::one(shape.clone())], term.span).is_ok()
                    })
                };
                if let Some(contents) = one_like(under, &like, &can_be).shape.contents() {
                    self.bind(inner, contents, ordered)?;
                }
            }
            TermKind::Repeat { term, count } if self.run_variable(term).is_some() => {
                self.is_dependent |= !matches!(count.kind, FormulaKind::Constant(_));
                return self.bind_term(term, under, length);
            }
            _ => self.is_dependent = true,
        }
        Ok(None)
    }

    fn bind_one_of(&mut self, variable: VariableId, alternatives: &[(Span, AtomType)], under: &[Piece]) {
        let mut misfits = Vec::new();
        for (span, ty) in alternatives {
            let atoms = Piece { span: Some(*span), ..Piece::one(TermShape::Atom(AtomSet::of_type(ty))) };
            misfits.extend(fit_piece(&atoms, under, *span).err());
        }
        // If none fits, the bracket around them may be empty, or the whole pattern has a misfit.
        if misfits.len() < alternatives.len() {
            misfits.retain(|misfit| !misfit.problem.is_about_contents());
            misfits.into_iter().for_each(|misfit| self.note(Spoilt::Alternative, misfit));
        }
        self.is_dependent |= self.values[variable].is_some();
        let mut piece = one_like(under, &TermShape::Atom(AtomSet::all()), &|_| true);
        let atoms = one_of(alternatives).zip(piece.shape.atoms()).and_then(|(named, there)| named.meet(&there));
        piece.shape = atoms.map_or(piece.shape, TermShape::Atom);
        self.values[variable].get_or_insert_with(|| RunShape::new(vec![piece]));
    }
}

/// One term of `under` that is an atom, a sequence or a bag as `like` is, and has a shape that `can_be`.
fn one_like(under: &[Piece], like: &TermShape, can_be: &dyn Fn(&TermShape) -> bool) -> Piece {
    let mut alike = Vec::new();
    for piece in under {
        let shapes = piece.shape.alternatives().iter().filter(|shape| shape.is_like(like) && can_be(shape));
        alike.extend(shapes.map(|shape| Piece { shape: shape.clone(), ..piece.clone() }));
    }
    let piece = Piece::join(&alike.iter().collect::<Vec<_>>(), Length::ONE);
    if matches!(piece.shape, TermShape::Any) { Piece::one(like.clone()) } else { piece }
}

/// `length` terms from somewhere in `pieces`.
fn part(pieces: &[Piece], length: Length) -> RunShape {
    let optional = |piece: &Piece| Piece { count: Length { min: 0, ..piece.count }, ..piece.clone() };
    let mut run = RunShape::new(pieces.iter().map(optional).collect());
    let Some(length) = run.length.meet(length) else { return RunShape::of(TermShape::Any, length) };
    let mut counts = counts(&run);
    narrow(&mut counts, length);
    for (piece, count) in run.pieces.iter_mut().zip(counts) {
        piece.count = count;
    }
    run.with_length(length)
}
