//! What a formula can come to: numbers are followed by their least and greatest values.

use solver_model::interval::Bounds;

use super::terms::Mode;
use super::{Inference, NoValue};
use crate::check::atoms::{AtomSet, key};
use crate::check::declared::Place;
use crate::check::misfit::{Misfit, Problem};
use crate::check::shape::{Length, Piece, RunShape, TermShape};
use solver_model::rules::{Atom, Formula, FormulaKind, Operator};
use solver_model::span::Span;

impl Inference<'_> {
    /// Goes on only if `formula` can be true, and tells whether it always is.
    pub(super) fn require(&self, formula: &Formula) -> Result<bool, NoValue> {
        if let FormulaKind::Binary(Operator::And, left, right) = &formula.kind {
            return Ok(self.require(left)? & self.require(right)?);
        }
        let truth = match self.comparison(formula, true)? {
            Some(Err(misfit)) => return Err(NoValue::Condition(misfit)),
            Some(Ok(truth)) => truth,
            None => self.truth(formula)?,
        };
        if truth == Some(false) { Err(NoValue::Off) } else { Ok(truth.is_some()) }
    }

    /// The truth value of `formula`, if it is always the same.
    pub(super) fn truth(&self, formula: &Formula) -> Result<Option<bool>, NoValue> {
        if let Some(compared) = self.comparison(formula, false)? {
            return Ok(self.noted(compared, false));
        }
        let below = |left: &Formula, right: &Formula, gap| {
            let (left, right) = (self.number(left, Place::Arithmetic)?, self.number(right, Place::Arithmetic)?);
            Ok::<_, NoValue>(decide(left.high + gap <= right.low, left.low + gap > right.high))
        };
        let not = |truth: Option<bool>| truth.map(|truth| !truth);
        Ok(match &formula.kind {
            FormulaKind::Not(inner) => not(self.truth(inner)?),
            FormulaKind::Any { clauses, test } => self.any(clauses, test).map_err(NoValue::guarded)?,
            FormulaKind::Binary(operator, left, right) if formula.is_truth() => match operator {
                Operator::Less => below(left, right, 1)?,
                Operator::LessOrEqual => below(left, right, 0)?,
                Operator::Greater => not(below(left, right, 0)?),
                Operator::GreaterOrEqual => not(below(left, right, 1)?),
                Operator::NotEqual => not(self.noted(self.equal(formula.span, left, right, false)?, true)),
                _ => self.connective(*operator == Operator::Or, left, right)?,
            },
            _ => {
                let found = self.value(formula)?;
                let Some(truths) = found.shape.atoms().and_then(|atoms| atoms.meet(&AtomSet::bool())) else {
                    return Err(Misfit::new(formula.span, Problem::NotTruth(found)).into());
                };
                truths.only().map(|only| only == key(Atom::bool(true)))
            }
        })
    }

    /// `left || right` if `decisive` is true, and else `left && right`.
    fn connective(&self, decisive: bool, left: &Formula, right: &Formula) -> Result<Option<bool>, NoValue> {
        let left = self.truth(left)?;
        if left == Some(decisive) {
            return Ok(left);
        }
        let right = match self.truth(right) {
            Err(NoValue::Imposs) => None,
            right => right.map_err(NoValue::guarded)?,
        };
        Ok(if left.is_some() || right == Some(decisive) { right } else { None })
    }

    pub(super) fn number(&self, formula: &Formula, place: Place) -> Result<Bounds, NoValue> {
        let found = self.value(formula)?;
        if let Some(bounds) = found.shape.atoms().and_then(|atoms| atoms.numbers()) {
            return Ok(bounds);
        }
        let expected = vec![Piece::one(TermShape::Atom(AtomSet::int())).at(place)];
        Err(Misfit::new(formula.span, Problem::Term { found, expected }).into())
    }

    /// The one term that `formula` comes to.
    pub(super) fn value(&self, formula: &Formula) -> Result<Piece, NoValue> {
        let number = |operand| self.number(operand, Place::Arithmetic);
        let bounds = match &formula.kind {
            FormulaKind::Constant(atom) => return Ok(Piece::one(TermShape::exactly(key(*atom)))),
            FormulaKind::Term(term) => return Ok(one_term(&self.term(term, Mode::Expression)?, formula.span)?),
            FormulaKind::Index(term, index) => return self.indexed(term, index),
            FormulaKind::Negate(inner) => number(inner)?.scaled(-1),
            FormulaKind::Binary(operator, left, right) if operator.is_arithmetic() => number(left)?
                .apply(*operator, number(right)?)
                .ok_or_else(|| Misfit::new(right.span, Problem::DivisionByZero))?,
            _ => {
                let truth = self.truth(formula)?.map(|truth| AtomSet::one(key(Atom::bool(truth))));
                return Ok(Piece::one(TermShape::Atom(truth.unwrap_or_else(AtomSet::bool))));
            }
        };
        Ok(Piece::one(checked(bounds, formula.span)?))
    }
}

pub fn decide(always: bool, never: bool) -> Option<bool> {
    (always || never).then_some(always)
}

/// The term that `found` is, where it must be just one.
pub fn one_term(found: &RunShape, span: Span) -> Result<Piece, Misfit> {
    if !found.length.holds(1) {
        let expected = RunShape::of(TermShape::Any, Length::ONE).at(Place::Formula);
        return Err(Misfit::new(span, Problem::Length { found: found.clone(), expected }));
    }
    Ok(Piece::join(&found.pieces.iter().collect::<Vec<_>>(), Length::ONE))
}

/// The numbers within `bounds` that do not overflow.
pub fn checked(bounds: Bounds, span: Span) -> Result<TermShape, Misfit> {
    let (low, high) = (bounds.low.max(Bounds::WORD.low), bounds.high.min(Bounds::WORD.high));
    if low <= high { Ok(TermShape::Atom(AtomSet::range(low, high))) } else { Err(Misfit::new(span, Problem::Overflow)) }
}
