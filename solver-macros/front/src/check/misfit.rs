//! The mistakes that show in shapes, as data.

use solver_model::interval::Bounds;

use super::atoms::AtomSet;
use super::declared::Place;
use super::shape::{Piece, RunShape, TermShape};
use solver_model::rules::AtomType;
use solver_model::span::Span;

/// Why no value can pass.
#[derive(Debug)]
pub enum Problem {
    /// A term is none of the things that may stand there.
    Term {
        found: Piece,
        expected: Vec<Piece>,
    },
    Length {
        found: RunShape,
        expected: RunShape,
    },
    Duplicate {
        found: Piece,
        set: Option<Place>,
    },
    MixedBag {
        first: Piece,
        second: Piece,
    },
    /// The two sides of `==` or `!=`, each with its span.
    NeverEqual {
        left: Piece,
        right: Piece,
    },
    /// What is before an `in` is none of the `terms` after it, which are written at `domain`.
    NeverIn {
        found: Piece,
        terms: Vec<Piece>,
        domain: Span,
    },
    NotTruth(Piece),
    /// A term has nothing inside that can be looked at in this way.
    Closed(Piece, Access),
    /// An index is outside `indexed`, which has at most so many terms.
    Outside {
        index: Bounds,
        indexed: Piece,
        most: i64,
        /// Whether it is in a loop, or after `&&` or `||`, where it may never be worked out.
        is_guarded: bool,
    },
    /// A bag's contents stand where order matters.
    Unordered,
    NegativeCount,
    Overflow,
    DivisionByZero,
}

/// The ways to look into a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// `..x`.
    Contents,
    /// `x[i]`.
    Index,
    /// `in x`.
    Domain,
}

impl Problem {
    pub fn is_length(&self) -> bool {
        matches!(self, Self::Length { .. })
    }

    /// Whether other contents of a const could cure it: no declared type has a part in it, nor two kinds of atom.
    pub fn is_about_contents(&self) -> bool {
        match self {
            Self::Term { found, expected } => {
                expected.iter().any(|piece| piece.place.is_none() && are_alike(&piece.shape, &found.shape))
            }
            Self::Length { expected, .. } => expected.place.is_none(),
            _ => false,
        }
    }
}

/// Whether both may be atoms of one kind, or brackets of one kind.
pub fn are_alike(left: &TermShape, right: &TermShape) -> bool {
    match (left, right) {
        (TermShape::Union(union), other) | (other, TermShape::Union(union)) => {
            union.alternatives.iter().any(|it| are_alike(it, other))
        }
        (TermShape::Atom(left), TermShape::Atom(right)) => left.kinds().iter().any(|kind| right.kinds().contains(kind)),
        _ => left.is_like(right),
    }
}

/// A problem, and its narrowest culprit.
#[derive(Debug)]
pub struct Misfit {
    pub span: Span,
    pub problem: Box<Problem>,
}

impl Misfit {
    pub fn new(span: Span, problem: Problem) -> Self {
        Self { span, problem: Box::new(problem) }
    }

    /// Whether it only asks for an atom that is missing from a type which is made of one of `const_types`.
    pub fn is_missing_from(&self, const_types: &[AtomType]) -> bool {
        let lacks = |typed: &Piece, asked: &Piece| {
            let is_made_of =
                |ty| matches!(&typed.shape, TermShape::Atom(atoms) if atoms.includes(&AtomSet::of_type(ty)));
            are_alike(&typed.shape, &asked.shape) && const_types.iter().any(is_made_of)
        };
        match &*self.problem {
            Problem::Term { found, expected: terms } | Problem::NeverIn { found, terms, .. } => {
                terms.iter().any(|term| lacks(term, found))
            }
            Problem::NeverEqual { left, right } => lacks(left, right) || lacks(right, left),
            _ => false,
        }
    }
}

/// What a misfit spoils, where that is less than its whole sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spoilt {
    /// One of `A | B`.
    Alternative,
    /// The pattern before an `in`.
    LoopPattern,
    /// Any other clause of a `for`.
    LoopCondition,
    /// A comparison, which always has this outcome.
    Comparison(bool),
    /// A term that `Remove` or `Count` cannot find.
    Sought,
    /// One more part of a `{ … }` pattern that has a misfit already.
    Part,
    /// Anything that the misfit's own words explain.
    Term,
}

/// A misfit past which checking goes on. It is no mistake in a variant that inherits it.
#[derive(Debug)]
pub struct LocalMisfit {
    pub spoilt: Spoilt,
    pub misfit: Misfit,
}
