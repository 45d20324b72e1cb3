//! What is known of a value without running the rules.
//!
//! A [`Run`] describes a type, a pattern or an expression alike. It always takes in every value that is really
//! possible, and may take in more. So two runs with nothing in common prove a mistake, and nothing else does.

use std::ops::Add;
use std::rc::Rc;

use super::atoms::{AtomSet, Key, atom, key};
use super::declared::Place;
use crate::rules::{Value, VariableId};
use crate::span::Span;

/// More terms than any value has. Lengths stop here, so that sums of them cannot overflow.
pub const MANY: i64 = 1 << 36;

/// The most pieces that a variable's value keeps apart. Without a bound, each condition could double them.
pub const MAX_WEIGHT: usize = 256;

/// How many terms there may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    pub min: i64,
    pub max: i64,
}

impl Length {
    pub const ZERO: Self = Self::exactly(0);
    pub const ONE: Self = Self::exactly(1);
    pub const ANY: Self = Self { min: 0, max: MANY };

    pub const fn exactly(count: i64) -> Self {
        Self { min: count, max: count }
    }

    pub fn between(min: i128, max: i128) -> Self {
        Self { min: min.clamp(0, MANY.into()) as i64, max: max.clamp(0, MANY.into()) as i64 }
    }

    pub fn is_fixed(self) -> bool {
        self.min == self.max
    }

    pub fn holds(self, count: i64) -> bool {
        self.min <= count && count <= self.max
    }

    /// The lengths that both allow.
    pub fn meet(self, other: Self) -> Option<Self> {
        let both = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        (both.min <= both.max).then_some(both)
    }

    pub fn times(self, other: Self) -> Self {
        Self::between(i128::from(self.min) * i128::from(other.min), i128::from(self.max) * i128::from(other.max))
    }

    /// What may be left when `taken` terms are taken away.
    pub fn without(self, taken: Self) -> Self {
        Self::between((self.min - taken.max).into(), (self.max - taken.min).into())
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (min, max) = (self.min + other.min, self.max + other.max);
        Self { min: if min < MANY { min } else { MANY }, max: if max < MANY { max } else { MANY } }
    }
}

/// What one term may be.
#[derive(Clone, Debug)]
pub enum Shape {
    Atom(AtomSet),
    Sequence(Rc<Run>),
    Bag(Rc<Run>),
    Any,
}

impl Shape {
    pub fn exactly(key: Key) -> Self {
        Self::Atom(AtomSet::one(key))
    }

    /// Its atom, if it can be nothing else.
    pub fn only(&self) -> Option<Key> {
        if let Self::Atom(atoms) = self { atoms.only() } else { None }
    }

    /// What stands between its brackets.
    pub fn contents(&self) -> Option<&Rc<Run>> {
        if let Self::Sequence(run) | Self::Bag(run) = self { Some(run) } else { None }
    }

    /// Whether both may be atoms, both sequences or both bags.
    pub fn is_like(&self, other: &Self) -> bool {
        use Shape::{Any, Atom, Bag, Sequence};
        matches!(
            (self, other),
            (Any, _) | (_, Any) | (Atom(_), Atom(_)) | (Sequence(_), Sequence(_)) | (Bag(_), Bag(_))
        )
    }

    /// A shape that takes in all of `shapes`.
    fn join(shapes: &[&Self]) -> Self {
        let Some(&first) = shapes.first() else { return Self::Any };
        if shapes.iter().any(|shape| matches!(shape, Self::Any) || !shape.is_like(first)) {
            return Self::Any;
        }
        let contents = || {
            let runs: Vec<_> = shapes.iter().filter_map(|shape| shape.contents()).collect();
            let hull = |all: Length, run: Length| Length { min: all.min.min(run.min), max: all.max.max(run.max) };
            let length = runs.iter().map(|run| run.length).reduce(hull).unwrap_or(Length::ANY);
            let pieces: Vec<_> = runs.iter().flat_map(|run| &run.pieces).collect();
            Rc::new(Run::new(vec![Piece::join(&pieces, length)]))
        };
        match first {
            Self::Sequence(_) => Self::Sequence(contents()),
            Self::Bag(_) => Self::Bag(contents()),
            _ => {
                let ranges =
                    shapes.iter().flat_map(|shape| if let Self::Atom(set) = shape { set.ranges() } else { &[] });
                Self::Atom(AtomSet::union(ranges.copied().collect()))
            }
        }
    }
}

/// Some terms in a row, each of one shape.
#[derive(Clone, Debug)]
pub struct Piece {
    pub shape: Shape,
    pub count: Length,
    /// The term that it stands for.
    pub span: Option<Span>,
    /// The variable that each of its terms equals.
    pub variable: Option<VariableId>,
    /// The declaration that gives it its type.
    pub place: Option<Place>,
}

impl Piece {
    pub fn new(shape: Shape, count: Length) -> Self {
        Self { shape, count, span: None, variable: None, place: None }
    }

    pub fn one(shape: Shape) -> Self {
        Self::new(shape, Length::ONE)
    }

    pub fn anything() -> Self {
        Self::new(Shape::Any, Length::ANY)
    }

    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// `count` terms, each from any of `pieces`.
    pub fn join(pieces: &[&Self], count: Length) -> Self {
        match pieces {
            &[only] => Self { count, ..only.clone() },
            _ => Self::new(Shape::join(&pieces.iter().map(|piece| &piece.shape).collect::<Vec<_>>()), count),
        }
    }
}

/// Terms side by side.
#[derive(Clone, Debug)]
pub struct Run {
    pub pieces: Vec<Piece>,
    /// How many terms there are in all, which may be known better than the sum of the pieces' counts.
    pub length: Length,
    /// Whether it is a set's contents.
    pub distinct: bool,
    /// The declaration that gives it its type.
    pub place: Option<Place>,
    /// How many pieces it has, at any depth.
    weight: usize,
}

impl Run {
    pub fn new(pieces: Vec<Piece>) -> Self {
        let (mut length, mut weight) = (Length::ZERO, pieces.len());
        for piece in &pieces {
            length = length + piece.count;
            if let Some(contents) = piece.shape.contents() {
                weight += contents.weight;
            }
        }
        Self { pieces, length, distinct: false, place: None, weight }
    }

    pub fn of(shape: Shape, count: Length) -> Self {
        Self::new(vec![Piece::new(shape, count)])
    }

    pub fn anything() -> Self {
        Self::new(vec![Piece::anything()])
    }

    /// Exactly `values`.
    pub fn constant(values: &[Value]) -> Self {
        let piece = |same: &[Value]| {
            let shape = match &same[0] {
                Value::Atom(atom) => Shape::exactly(key(*atom)),
                Value::Sequence(terms) => Shape::Sequence(Rc::new(Self::constant(terms))),
                Value::Bag(terms) => Shape::Bag(Rc::new(Self::constant(terms))),
            };
            Piece::new(shape, Length::exactly(same.len() as i64))
        };
        Self::new(values.chunk_by(|left, right| left == right).map(piece).collect())
    }

    /// Its value, if it has just one and that is short.
    pub fn values(&self) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for piece in self.pieces.iter().filter(|piece| piece.count.max > 0) {
            let is_short = piece.count.max == 1 || piece.count.max <= MAX_WEIGHT as i64 && piece.shape.only().is_some();
            let value = match Some(&piece.shape).filter(|_| piece.count.is_fixed() && is_short)? {
                Shape::Sequence(contents) => Value::Sequence(contents.values()?),
                Shape::Bag(contents) => Value::bag(contents.values()?),
                shape => Value::Atom(atom(shape.only()?)),
            };
            values.resize(values.len() + piece.count.max as usize, value);
        }
        Some(values)
    }

    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    #[must_use]
    pub fn with_length(self, length: Length) -> Self {
        Self { length, ..self }
    }

    /// All its pieces as one, of `count` terms.
    pub fn joined(&self, count: Length) -> Self {
        Self::new(vec![Piece::join(&self.pieces.iter().collect::<Vec<_>>(), count)])
    }

    /// Itself if it is light, or else a summary that is.
    #[must_use]
    pub fn lightened(self) -> Self {
        if self.weight <= MAX_WEIGHT {
            return self;
        }
        let joined = self.joined(self.length);
        if joined.weight <= MAX_WEIGHT { joined } else { Self::of(Shape::Any, self.length) }
    }
}
