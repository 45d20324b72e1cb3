//! What a formula can come to: numbers are followed by their least and greatest values.

use super::terms::Mode;
use super::{Scope, Stop};
use crate::check::atoms::{AtomSet, Key, key};
use crate::check::declared::Place;
use crate::check::fit::{Misfit, Problem, fit};
use crate::check::shape::{Piece, Run, Shape};
use crate::rules::{Domain, Formula, FormulaKind, Operator};
use crate::span::Span;

/// The least and the greatest that a number can be.
type Bounds = (Key, Key);

impl Scope<'_> {
    /// Goes on only if `formula` can be true.
    pub(super) fn require(&self, formula: &Formula) -> Result<(), Stop> {
        match &formula.kind {
            FormulaKind::Binary(Operator::And, left, right) => self.require(left).and_then(|()| self.require(right)),
            _ if self.truth(formula)? != Some(false) => Ok(()),
            FormulaKind::Binary(Operator::Equal, left, right) if !left.is_truth() => {
                let (left, right) = (self.atoms(left)?, self.atoms(right)?);
                // A number that is out of range here may be in range in a variant, and two consts are a switch.
                if left.numbers().and(right.numbers()).is_some() || left.only().and(right.only()).is_some() {
                    return Err(Stop::Off);
                }
                let problem = Problem::NeverEqual { left: Shape::Atom(left), right: Shape::Atom(right) };
                Err(Stop::Condition(Misfit::new(formula.span, problem)))
            }
            _ => Err(Stop::Off),
        }
    }

    /// The truth value of `formula`, if it is always the same.
    pub(super) fn truth(&self, formula: &Formula) -> Result<Option<bool>, Stop> {
        Ok(match &formula.kind {
            FormulaKind::Constant(atom) => Some(atom.value != 0),
            FormulaKind::Not(inner) => self.truth(inner)?.map(|truth| !truth),
            FormulaKind::In(inner, domain) => {
                let Domain::Type(ty) = &**domain else { todo!() };
                let ty = ty.atoms().unwrap_or_else(|| todo!());
                let (atoms, ty) = (self.atoms(inner)?, AtomSet::of_type(ty));
                decide(ty.includes(&atoms), !ty.meets(&atoms))
            }
            FormulaKind::Binary(operator, left, right) => self.compare(*operator, left, right)?,
            _ => None,
        })
    }

    fn compare(&self, operator: Operator, left: &Formula, right: &Formula) -> Result<Option<bool>, Stop> {
        let below = |left: &Formula, right: &Formula, gap| {
            let (left, right) = (self.number(left, Place::Arithmetic)?, self.number(right, Place::Arithmetic)?);
            Ok(decide(left.1 + gap <= right.0, left.0 + gap > right.1))
        };
        match operator {
            Operator::And | Operator::Or => {
                let decisive = Some(operator == Operator::Or);
                let left = self.truth(left)?;
                if left == decisive {
                    return Ok(left);
                }
                let right = match self.truth(right) {
                    Err(Stop::Imposs) => None,
                    right => right?,
                };
                Ok(if left.is_some() || right == decisive { right } else { None })
            }
            Operator::Equal => self.equal(left, right),
            Operator::NotEqual => Ok(self.equal(left, right)?.map(|equal| !equal)),
            Operator::Less => below(left, right, 1),
            Operator::LessOrEqual => below(left, right, 0),
            Operator::Greater => Ok(below(left, right, 0)?.map(|truth| !truth)),
            Operator::GreaterOrEqual => Ok(below(left, right, 1)?.map(|truth| !truth)),
            _ => Ok(None),
        }
    }

    fn equal(&self, left: &Formula, right: &Formula) -> Result<Option<bool>, Stop> {
        if left.is_truth() {
            return Ok(self.truth(left)?.zip(self.truth(right)?).map(|(left, right)| left == right));
        }
        let (left, right) = (self.atoms(left)?, self.atoms(right)?);
        Ok(decide(left.only().is_some() && left == right, !left.meets(&right)))
    }

    pub(super) fn number(&self, formula: &Formula, place: Place) -> Result<Bounds, Stop> {
        let found = self.atom(formula)?;
        if let Some(bounds) = atoms_of(&found).numbers() {
            return Ok(bounds);
        }
        let expected = vec![Piece::one(Shape::Atom(AtomSet::int())).at(place)];
        Err(Misfit::new(formula.span, Problem::Term { found, expected }).into())
    }

    fn atoms(&self, formula: &Formula) -> Result<AtomSet, Stop> {
        Ok(atoms_of(&self.atom(formula)?))
    }

    /// The one atom that `formula` comes to.
    pub(super) fn atom(&self, formula: &Formula) -> Result<Piece, Stop> {
        let number = |operand| self.number(operand, Place::Arithmetic);
        let bounds = match &formula.kind {
            FormulaKind::Constant(atom) => return Ok(Piece::one(Shape::exactly(key(*atom)))),
            FormulaKind::Term(term) => return Ok(one_atom(&self.term(term, Mode::Expression)?, formula.span)?),
            FormulaKind::Negate(inner) => number(inner).map(|(low, high)| (-high, -low))?,
            FormulaKind::Binary(operator, left, right) if !formula.is_truth() => {
                arithmetic(*operator, number(left)?, number(right)?)
                    .ok_or_else(|| Misfit::new(right.span, Problem::DivisionByZero))?
            }
            _ => return Ok(Piece::one(Shape::Atom(AtomSet::all()))),
        };
        let (low, high) = checked(bounds, formula.span)?;
        Ok(Piece::one(Shape::Atom(AtomSet::range(low, high))))
    }
}

fn decide(always: bool, never: bool) -> Option<bool> {
    (always || never).then_some(always)
}

fn atoms_of(piece: &Piece) -> AtomSet {
    if let Shape::Atom(atoms) = &piece.shape { atoms.clone() } else { AtomSet::all() }
}

fn one_atom(found: &Run, span: Span) -> Result<Piece, Misfit> {
    let any = Piece::one(Shape::Atom(AtomSet::all()));
    if !matches!(found.pieces[..], [Piece { shape: Shape::Atom(_), .. }]) || !found.length.holds(1) {
        fit(found, &Run::new(vec![any.clone().at(Place::Formula)]).at(Place::Formula), span)?;
    }
    let piece = Piece::join(&found.pieces.iter().collect::<Vec<_>>(), any.count);
    Ok(if matches!(piece.shape, Shape::Atom(_)) { piece } else { any })
}

/// The part of `bounds` that does not overflow.
pub fn checked((low, high): Bounds, span: Span) -> Result<Bounds, Misfit> {
    let (low, high) = (low.max(i64::MIN.into()), high.min(i64::MAX.into()));
    if low <= high { Ok((low, high)) } else { Err(Misfit::new(span, Problem::Overflow)) }
}

/// The bounds of `left operator right`, unless that always divides by zero.
fn arithmetic(operator: Operator, left: Bounds, right: Bounds) -> Option<Bounds> {
    let corners = |apply: fn(Key, Key) -> Key| {
        let all = [apply(left.0, right.0), apply(left.0, right.1), apply(left.1, right.0), apply(left.1, right.1)];
        all.into_iter().fold((Key::MAX, Key::MIN), |(low, high), corner| (low.min(corner), high.max(corner)))
    };
    let magnitude = |(low, high): Bounds| high.max(-low);
    Some(match operator {
        Operator::Add => (left.0 + right.0, left.1 + right.1),
        Operator::Subtract => (left.0 - right.1, left.1 - right.0),
        Operator::Multiply => corners(|left, right| left * right),
        _ if right == (0, 0) => return None,
        Operator::Divide if right.0 > 0 || right.1 < 0 => corners(|left, right| left / right),
        Operator::Divide => (-magnitude(left), magnitude(left)),
        _ if left.0 == left.1 && right.0 == right.1 => corners(|left, right| left % right),
        _ => (left.0.clamp(1 - magnitude(right), 0), left.1.clamp(0, magnitude(right) - 1)),
    })
}
