//! Fields by name: `state.x`, and `{ x: …, y[i]: … }`.

use std::rc::Rc;

use super::terms::Mode;
use super::{Inference, NoValue};
use crate::check::declared::Place;
use crate::check::fit::fit;
use crate::check::misfit::Spoilt;
use crate::check::shape::{Length, Piece, RunShape, TermShape};
use solver_model::rules::{Atom, FieldId, FormulaKind, Kind, Part};
use solver_model::sorting::sort_by_key;

/// A state with more fields is followed only by its length, so that a sentence costs no more than its parts.
const MAX_FIELDS: usize = 64;

/// The field of `part` and then its indexes, if they are all constants.
pub fn constant_indexes(part: &Part) -> Option<Vec<i64>> {
    let indexes = part.indexes.iter().map(|index| match index.kind {
        FormulaKind::Constant(Atom { kind: Kind::Number, value }) => u32::try_from(value).ok().map(i64::from),
        _ => None,
    });
    [Some(part.field.0 as i64)].into_iter().chain(indexes).collect()
}

impl Inference<'_> {
    /// `state.x`.
    pub(super) fn field(&self, field: FieldId) -> Piece {
        let known =
            self.state.as_ref().and_then(|(run, before)| run.term_after(*before + Length::exactly(field.0 as i64)));
        known.unwrap_or_else(|| self.declared.field(field))
    }

    /// Any state, by its length alone.
    pub(super) fn any_state(&self) -> RunShape {
        RunShape::of(TermShape::Any, self.declared.state.length)
    }

    /// The one term that `part` stands for inside `field`, and whether there surely is one.
    fn part(&self, part: &Part, mut field: Piece) -> Result<(RunShape, bool), NoValue> {
        let (mut span, mut is_there) = (part.span, true);
        span.last = span.first;
        for index in &part.indexes {
            let (piece, is_inside) = self.index(field, span, index)?;
            (field, span.last, is_there) = (piece, (index.span.last + 1).min(part.span.last), is_there && is_inside);
        }
        let place = Place::Part(part.field.0);
        field.place = field.place.map(|_| place);
        Ok((RunShape::new(vec![field]).at(place), is_there))
    }

    /// The current state, with `parts` replaced.
    pub(super) fn update(&self, parts: &[Part]) -> Result<RunShape, NoValue> {
        let mut first = None;
        for part in parts {
            let outcome = self
                .part(part, self.declared.field(part.field))
                .and_then(|(expected, _)| Ok(fit(&self.expression(&part.value.terms)?, &expected, part.value.span)?));
            match outcome {
                Err(NoValue::Fault(misfit)) if first.is_some() => self.note(Spoilt::Term, misfit),
                outcome => first = first.or(outcome.err()),
            }
            if matches!(first, Some(NoValue::Imposs)) {
                break;
            }
        }
        let state = &self.declared.state;
        first.map_or_else(
            || Ok(if state.pieces.len() > MAX_FIELDS { self.any_state() } else { RunShape::clone(state) }),
            Err,
        )
    }

    /// Matches `parts` with the state that follows `before` terms of `subject`.
    pub(super) fn bind_parts(&mut self, parts: &[Part], subject: &RunShape, before: Length) -> Result<(), NoValue> {
        let (was_dependent, mut first) = (self.is_dependent, None);
        for part in parts {
            let is_placed = before.is_fixed() && self.declared.state.is_flat;
            let field = is_placed.then(|| subject.term_after(before + Length::exactly(part.field.0 as i64))).flatten();
            let field = field.unwrap_or_else(|| self.declared.field(part.field));
            let was_certain = std::mem::replace(&mut self.is_certain, is_placed);
            let outcome = self.part(part, field).map_err(super::patterns::unmatched).and_then(|(term, is_there)| {
                self.is_certain &= is_there;
                self.match_with(&part.value, &term)
            });
            self.are_lookups_certain &= self.is_certain || constant_indexes(part).is_some();
            self.is_certain &= was_certain;
            match outcome {
                Err(NoValue::Condition(misfit)) if first.is_some() => self.note(Spoilt::Part, misfit),
                outcome => first = first.or(outcome.err()),
            }
        }
        self.is_dependent = was_dependent;
        first.map_or(Ok(()), Err)
    }

    /// The pattern `{ parts }` with its fields side by side, less the parts whose indexes are computed.
    pub(super) fn spelt_out(&self, parts: &[Part]) -> Result<RunShape, NoValue> {
        let mut tests = Vec::new();
        for part in parts {
            let value = self.terms(&part.value.terms, Mode::Row)?;
            let term = value.pieces.iter().find(|piece| piece.count.min > 0).map(|piece| piece.shape.clone());
            tests.extend(constant_indexes(part).zip(term));
        }
        sort_by_key(&mut tests, |(path, _)| path.clone());
        let mut pieces = placed(&tests, 0);
        let rest = self.declared.state.length.without(RunShape::new(pieces.clone()).length);
        pieces.push(Piece::new(TermShape::Any, rest));
        Ok(RunShape::new(pieces))
    }
}

/// The terms up to the last of `tests`, whose paths ascend and agree before `depth`.
fn placed(tests: &[(Vec<i64>, TermShape)], depth: usize) -> Vec<Piece> {
    let (mut pieces, mut next) = (Vec::new(), 0);
    for same in tests.chunk_by(|left, right| left.0[depth] == right.0[depth]) {
        let (path, shape) = &same[0];
        pieces.push(Piece::new(TermShape::Any, Length::exactly(path[depth] - next)));
        next = path[depth] + 1;
        pieces.push(Piece::one(match path.len() == depth + 1 {
            true => shape.clone(),
            false => {
                TermShape::Sequence(Rc::new(RunShape::new([placed(same, depth + 1), vec![Piece::anything()]].concat())))
            }
        }));
    }
    pieces.retain(|piece| piece.count.max > 0);
    pieces
}
