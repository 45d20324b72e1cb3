//! What is known of a value without running the rules.
//!
//! A [`RunShape`] describes a type, a pattern or an expression alike. It always takes in every value that is really
//! possible, and may take in more. So two runs with nothing in common prove a mistake, and nothing else does.

use std::ops::Add;
use std::rc::Rc;

use super::atoms::{AtomSet, Key, atom, key};
use super::declared::Place;
use super::fit::Alignment;
use solver_model::rules::{Form, Type, Value, VariableId};
use solver_model::span::Span;

/// More terms than any value has. Lengths stop here, so that sums of them cannot overflow.
pub const MANY: i64 = 1 << 36;

/// The most pieces that a variable's value keeps apart. Without a bound, each condition could double them.
pub const MAX_WEIGHT: usize = 256;

/// The most alternatives that are kept apart, unless a type declares them.
const MAX_ALTERNATIVES: usize = 32;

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
pub enum TermShape {
    Atom(AtomSet),
    Sequence(Rc<RunShape>),
    Bag(Rc<RunShape>),
    Union(Rc<Union>),
    Any,
}

/// Shapes of which a term has one.
#[derive(Debug)]
pub struct Union {
    /// Brackets, after at most one set of atoms.
    pub alternatives: Vec<TermShape>,
    /// The type that declares them.
    pub ty: Option<Type>,
}

impl TermShape {
    pub fn exactly(key: Key) -> Self {
        Self::Atom(AtomSet::one(key))
    }

    /// Exactly `value`.
    pub fn constant(value: &Value) -> Self {
        match value {
            Value::Atom(atom) => Self::exactly(key(*atom)),
            Value::Sequence(terms) => Self::Sequence(Rc::new(RunShape::constant(terms))),
            Value::Bag(terms) => Self::Bag(Rc::new(RunShape::constant(terms))),
        }
    }

    /// Its atom, if it can be nothing else.
    pub fn only(&self) -> Option<Key> {
        if let Self::Atom(atoms) = self { atoms.only() } else { None }
    }

    /// What stands between its brackets.
    pub fn contents(&self) -> Option<&Rc<RunShape>> {
        if let Self::Sequence(run) | Self::Bag(run) = self { Some(run) } else { None }
    }

    /// The alternatives of a union, or else itself.
    pub fn alternatives(&self) -> &[Self] {
        if let Self::Union(union) = self { &union.alternatives } else { std::slice::from_ref(self) }
    }

    /// The atoms that it can be, if there are any.
    pub fn atoms(&self) -> Option<AtomSet> {
        match &self.alternatives()[0] {
            Self::Atom(atoms) => Some(atoms.clone()),
            Self::Any => Some(AtomSet::all()),
            _ => None,
        }
    }

    /// Its declared type, if it is a bracket or a union that has one.
    pub fn ty(&self) -> Option<&Type> {
        if let Self::Union(union) = self { union.ty.as_ref() } else { self.contents()?.ty.as_ref() }
    }

    /// Its value, if it has just one and that is short.
    pub fn value(&self) -> Option<Value> {
        Some(match self {
            Self::Sequence(contents) => Value::Sequence(contents.values()?),
            Self::Bag(contents) => Value::bag(contents.values()?),
            _ => Value::Atom(atom(self.only()?)),
        })
    }

    /// Whether both may be atoms, both sequences or both bags.
    pub fn is_like(&self, other: &Self) -> bool {
        use TermShape::{Any, Atom, Bag, Sequence, Union};
        match (self, other) {
            (Union(union), other) | (other, Union(union)) => union.alternatives.iter().any(|it| it.is_like(other)),
            (Any, _) | (_, Any) | (Atom(_), Atom(_)) | (Sequence(_), Sequence(_)) | (Bag(_), Bag(_)) => true,
            _ => false,
        }
    }

    /// How many pieces it has, at any depth. A declared type counts for none, since all its uses share it.
    fn weight(&self) -> usize {
        match self {
            Self::Sequence(run) | Self::Bag(run) if run.ty.is_none() => run.weight,
            Self::Union(union) if union.ty.is_none() => union.alternatives.iter().map(|it| 1 + it.weight()).sum(),
            _ => 0,
        }
    }

    /// A shape that takes in all of `shapes`.
    pub fn join(shapes: &[&Self]) -> Self {
        let Some(&first) = shapes.first() else { return Self::Any };
        let is_compound = first.ty().is_some_and(|ty| matches!(ty.form(), Form::Record(_) | Form::Union(_)));
        if shapes.len() == 1 || is_compound && shapes.iter().all(|shape| shape.ty() == first.ty()) {
            return first.clone();
        }
        if shapes.iter().any(|shape| matches!(shape, Self::Any | Self::Union(_)) || !shape.is_like(first)) {
            return Self::Any;
        }
        let contents =
            || Rc::new(RunShape::join(&shapes.iter().filter_map(|shape| shape.contents()).collect::<Vec<_>>()));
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

    /// Like [`Self::join`], but a few brackets are kept apart. `ty` is the type that declares all of `shapes`.
    pub fn union(shapes: &[&Self], ty: Option<&Type>) -> Self {
        let all = shapes.iter().flat_map(|shape| shape.alternatives());
        let (atoms, brackets): (Vec<_>, Vec<_>) = all.partition(|shape| matches!(shape, Self::Atom(_)));
        let is_plain = shapes.len() == 1 || brackets.is_empty() || brackets.len() > MAX_ALTERNATIVES;
        if ty.is_none() && (is_plain || brackets.iter().any(|shape| matches!(shape, Self::Any))) {
            return Self::join(shapes);
        }
        let atoms = (!atoms.is_empty()).then(|| Self::join(&atoms));
        let alternatives = atoms.into_iter().chain(brackets.into_iter().cloned()).collect();
        Self::Union(Rc::new(Union { alternatives, ty: ty.cloned() }))
    }
}

/// How a term lies inside the declaration that gives it its type.
#[derive(Debug)]
pub enum Nesting {
    /// It is this member of this record.
    Member(Type, usize),
    /// It is an element, though not an atom directly inside the outermost bracket.
    Element,
}

/// Some terms in a row, each of one shape.
#[derive(Clone, Debug)]
pub struct Piece {
    pub shape: TermShape,
    pub count: Length,
    /// The term that it stands for.
    pub span: Option<Span>,
    /// The variable that each of its terms equals.
    pub variable: Option<VariableId>,
    /// The declaration that gives it its type.
    pub place: Option<Place>,
    pub nesting: Option<Rc<Nesting>>,
}

impl Piece {
    pub fn new(shape: TermShape, count: Length) -> Self {
        Self { shape, count, span: None, variable: None, place: None, nesting: None }
    }

    pub fn one(shape: TermShape) -> Self {
        Self::new(shape, Length::ONE)
    }

    pub fn anything() -> Self {
        Self::new(TermShape::Any, Length::ANY)
    }

    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// `count` terms, each from any of `pieces`.
    pub fn join(pieces: &[&Self], count: Length) -> Self {
        match pieces {
            &[only] => Self { count, ..only.clone() },
            _ => Self::new(TermShape::join(&pieces.iter().map(|piece| &piece.shape).collect::<Vec<_>>()), count),
        }
    }

    /// One term, from any of `pieces`, which no variable stands for.
    pub fn one_of(pieces: &[Self]) -> Self {
        match &pieces.iter().filter(|piece| piece.count.max > 0).collect::<Vec<_>>()[..] {
            &[only] => Self { count: Length::ONE, variable: None, ..only.clone() },
            pieces => Self::one(TermShape::union(&pieces.iter().map(|piece| &piece.shape).collect::<Vec<_>>(), None)),
        }
    }
}

/// Terms side by side.
#[derive(Clone, Debug)]
pub struct RunShape {
    pub pieces: Vec<Piece>,
    /// How many terms there are in all, which may be known better than the sum of the pieces' counts.
    pub length: Length,
    /// Whether it is a set's contents.
    pub distinct: bool,
    /// The declaration that gives it its type.
    pub place: Option<Place>,
    /// The declared type of the bracket around it.
    pub ty: Option<Type>,
    /// Whether that bracket lies inside another.
    pub is_nested: bool,
    /// The first `..` that spilt a bag into it, so that it has no order.
    pub unordered: Option<Span>,
    /// Whether each piece is exactly one term.
    pub is_flat: bool,
    /// How many pieces it has, at any depth.
    weight: usize,
}

impl RunShape {
    pub fn new(pieces: Vec<Piece>) -> Self {
        let (mut length, mut weight, mut is_flat) = (Length::ZERO, pieces.len(), true);
        for piece in &pieces {
            length = length + piece.count;
            weight += piece.shape.weight();
            is_flat &= piece.count.min == 1 && piece.count.max == 1;
        }
        let (place, ty, unordered) = (None, None, None);
        Self { pieces, length, distinct: false, place, ty, is_nested: false, unordered, is_flat, weight }
    }

    /// A run that takes in all of `runs`.
    fn join(runs: &[&Rc<Self>]) -> Self {
        let hull = |all: Length, run: Length| Length { min: all.min.min(run.min), max: all.max.max(run.max) };
        let length = runs.iter().map(|run| run.length).reduce(hull).unwrap_or(Length::ANY);
        if length.is_fixed() && runs.iter().all(|run| run.is_record() && run.is_flat) {
            let member = |at| Piece::join(&runs.iter().map(|run| &run.pieces[at]).collect::<Vec<_>>(), Length::ONE);
            return Self::new((0..length.min as usize).map(member).collect());
        }
        Self::new(vec![Piece::join(&runs.iter().flat_map(|run| &run.pieces).collect::<Vec<_>>(), length)])
    }

    /// Whether it is the members of a declared record.
    pub fn is_record(&self) -> bool {
        self.ty.as_ref().is_some_and(|ty| matches!(ty.form(), Form::Record(_)))
    }

    /// Its first term, if it surely has one in its first piece.
    pub fn first(&self) -> Option<&TermShape> {
        self.pieces.first().filter(|first| first.count.min > 0).map(|first| &first.shape)
    }

    /// The term that follows `before` others, if there can be one.
    pub fn term_after(&self, before: Length) -> Option<Piece> {
        let total = self.length.meet(Length { min: before.min + 1, max: MANY })?;
        let alignment = Alignment::new(vec![before, Length::ONE, Length::ANY], self, total, true);
        Some(Piece::one_of(&self.pieces[alignment.under(1)]))
    }

    /// The same terms, taken out of their bracket and away from their variables.
    #[must_use]
    pub fn detached(mut self) -> Self {
        self.pieces.iter_mut().for_each(|piece| piece.variable = None);
        Self { distinct: false, place: None, ty: None, ..self }
    }

    pub fn of(shape: TermShape, count: Length) -> Self {
        Self::new(vec![Piece::new(shape, count)])
    }

    pub fn anything() -> Self {
        Self::new(vec![Piece::anything()])
    }

    /// Exactly `values`.
    pub fn constant(values: &[Value]) -> Self {
        let piece = |same: &[Value]| Piece::new(TermShape::constant(&same[0]), Length::exactly(same.len() as i64));
        Self::new(values.chunk_by(|left, right| left == right).map(piece).collect())
    }

    /// Its value, if it has just one and that is short.
    pub fn values(&self) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for piece in self.pieces.iter().filter(|piece| piece.count.max > 0) {
            let is_short = piece.count.max == 1 || piece.count.max <= MAX_WEIGHT as i64 && piece.shape.only().is_some();
            let value = Some(&piece.shape).filter(|_| piece.count.is_fixed() && is_short)?.value()?;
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
        if joined.weight <= MAX_WEIGHT { joined } else { Self::of(TermShape::Any, self.length) }
    }
}
