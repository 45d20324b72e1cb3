//! What lowering knows of a value: a list of items, whose shapes are known and whose contents may not be.

use std::rc::Rc;

use solver_model::rules::{Atom, AtomType, Form, Kind, Type, Value};
use solver_model::span::Span;

use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::plan::{Arithmetic, Operand};

/// Some terms of a value.
#[derive(Clone, Debug)]
pub struct Item {
    pub shape: Shape,
    /// The term of an expression that gave them, to blame if they do not fit.
    pub origin: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Atom(Coded),
    /// A sequence or a record.
    Sequence(Rc<[Item]>),
    /// One term of a union, whose alternative is not known.
    Union(Variant),
    /// A bag of these parts. One that is `typed` has a single part, a multiset in the order of the bag's type.
    Bag {
        parts: Rc<[Item]>,
        typed: bool,
    },
    /// Any number of terms of one type.
    Run(Run),
    /// Any number of terms of one type, in no order.
    Multiset(Multiset),
    /// A number of copies that is not known, `most` terms at most in all.
    Copies {
        items: Rc<[Item]>,
        count: Linear,
        most: u64,
    },
}

/// An atom: its code in `coding` or, with none, its value.
#[derive(Clone, Debug)]
pub struct Coded {
    pub kind: Kind,
    pub code: Linear,
    pub coding: Option<AtomType>,
}

/// A term of a union, by its code.
#[derive(Clone, Debug)]
pub struct Variant {
    pub ty: Type,
    pub code: Linear,
}

/// Packed terms of one type, from bit `at` of `bits`. Lanes from `len` up to `capacity` are zero.
#[derive(Clone, Debug)]
pub struct Row {
    pub element: Type,
    pub width: u64,
    pub bits: Operand,
    pub at: u64,
    pub len: Linear,
    pub capacity: u64,
    /// Whether `bits` holds nothing after the row.
    pub last: bool,
}

/// Part of a row. Matching only cuts rows up; bits move when a value is stored.
#[derive(Clone, Debug)]
pub struct Run {
    pub row: Rc<Row>,
    pub start: Linear,
    pub len: Linear,
    pub most: u64,
}

/// The contents of a bag, packed as the bag would be but for the length.
#[derive(Clone, Debug)]
pub struct Multiset {
    pub element: Type,
    /// The bits in each count or, in a list, in each code.
    pub width: u64,
    /// Whether it has a count for each code, rather than a list of codes that ascend.
    pub counted: bool,
    /// How many counts or codes there is room for.
    pub lanes: u64,
    pub unique: bool,
    pub bits: Operand,
    pub len: Linear,
    pub most: u64,
    /// A value that `bits` once had, and the array and the bit from which that was copied. It can be read there.
    pub home: Option<(Operand, Operand, u64)>,
}

impl From<Shape> for Item {
    fn from(shape: Shape) -> Self {
        Self { shape, origin: None }
    }
}

impl From<Coded> for Item {
    fn from(atom: Coded) -> Self {
        Shape::Atom(atom).into()
    }
}

impl From<Row> for Run {
    fn from(row: Row) -> Self {
        Self { start: Linear::default(), len: row.len.clone(), most: row.capacity, row: Rc::new(row) }
    }
}

impl From<Run> for Item {
    fn from(run: Run) -> Self {
        Shape::Run(run).into()
    }
}

impl From<&Value> for Item {
    fn from(value: &Value) -> Self {
        match value {
            Value::Atom(atom) => Coded::from(*atom).into(),
            Value::Sequence(terms) => Shape::Sequence(terms.iter().map(Item::from).collect()).into(),
            Value::Bag(terms) => Shape::Bag { parts: terms.iter().map(Item::from).collect(), typed: false }.into(),
        }
    }
}

impl From<Atom> for Coded {
    fn from(atom: Atom) -> Self {
        Self { kind: atom.kind, code: Linear::of(atom.value), coding: None }
    }
}

impl Coded {
    pub fn number(value: Linear) -> Self {
        Self { kind: Kind::Number, code: value, coding: None }
    }
}

impl Item {
    /// Whether it is always one term.
    pub fn is_single(&self) -> bool {
        matches!(self.shape, Shape::Atom(_) | Shape::Sequence(_) | Shape::Union(_) | Shape::Bag { .. })
    }

    /// The kind of its terms, if they are all atoms of one kind.
    pub fn kind(&self) -> Option<Kind> {
        match &self.shape {
            Shape::Atom(atom) => Some(atom.kind),
            Shape::Run(run) => run.row.element.atoms().map(|atoms| atoms.kind),
            Shape::Multiset(multiset) => multiset.element.atoms().map(|atoms| atoms.kind),
            Shape::Copies { items, .. } => common_kind(items),
            Shape::Sequence(_) | Shape::Union(_) | Shape::Bag { .. } => None,
        }
    }

    /// Whether its terms are surely atoms.
    pub fn is_atoms(&self) -> bool {
        match &self.shape {
            Shape::Copies { items, .. } => items.iter().all(Self::is_atoms),
            _ => self.kind().is_some(),
        }
    }

    /// The same origin, with another shape.
    pub fn reshaped(&self, shape: Shape) -> Self {
        Self { shape, origin: self.origin }
    }
}

/// The kind of all of `items`, if they are atoms of one kind and there are any.
pub fn common_kind(items: &[Item]) -> Option<Kind> {
    let kind = items.first()?.kind()?;
    items.iter().all(|item| item.kind() == Some(kind)).then_some(kind)
}

/// A bit for each kind of atom that a term of `items` may be, in a union too.
pub fn kinds_of(items: &[Item]) -> u64 {
    fn of_type(ty: &Type) -> u64 {
        match ty.form() {
            Form::Atom(kind) => 1 << kind as u8,
            Form::Union(_) => ty.members().iter().fold(0, |all, alternative| all | of_type(alternative)),
            _ => 0,
        }
    }
    let of_item = |item: &Item| match &item.shape {
        Shape::Atom(atom) => 1 << atom.kind as u8,
        Shape::Union(variant) => of_type(&variant.ty),
        Shape::Run(run) => of_type(&run.row.element),
        Shape::Multiset(multiset) => of_type(&multiset.element),
        Shape::Copies { items, .. } => kinds_of(items),
        Shape::Sequence(_) | Shape::Bag { .. } => 0,
    };
    items.iter().fold(0, |all, item| all | of_item(item))
}

/// The atoms among `items`, in one list for each kind that there is.
pub fn by_kind(items: &[Item]) -> Vec<Vec<Item>> {
    let lists = [Kind::Bool, Kind::Symbol, Kind::Character, Kind::Number].map(|kind| of_kind(items, Some(kind)));
    lists.into_iter().filter(|atoms| !atoms.is_empty()).collect()
}

/// The atoms of one `kind` among `items` or, with none, the terms that may be brackets.
pub fn of_kind(items: &[Item], kind: Option<Kind>) -> Vec<Item> {
    let kept = |item: &Item| match &item.shape {
        Shape::Copies { items, count, most } => {
            let items: Rc<[Item]> = of_kind(items, kind).into();
            (!items.is_empty()).then(|| item.reshaped(Shape::Copies { items, count: count.clone(), most: *most }))
        }
        _ => (item.kind() == kind).then(|| item.clone()),
    };
    items.iter().filter_map(kept).collect()
}

impl Lowerer<'_> {
    /// How many terms `items` are.
    pub(crate) fn len(&mut self, items: &[Item]) -> Linear {
        self.code.steps += items.len() as u64 / 16;
        let mut total = Linear::default();
        for item in items {
            match &item.shape {
                Shape::Run(Run { len, .. }) | Shape::Multiset(Multiset { len, .. }) => total = &total + len,
                Shape::Copies { items, count, most } => {
                    let each = self.len(items);
                    total = &total + &self.product(&each, count, *most);
                }
                _ => total.constant += 1,
            }
        }
        total
    }

    /// The product of two numbers, which is known to be from 0 to `most`.
    pub(crate) fn product(&mut self, a: &Linear, b: &Linear, most: u64) -> Linear {
        let product = match (self.code.known(a), self.code.known(b)) {
            (Some(factor), _) => b * factor,
            (_, Some(factor)) => a * factor,
            _ => {
                let (a, b) = (self.code.word_of(a), self.code.word_of(b));
                self.code.arithmetic(Arithmetic::Mul, a, b, Bounds::new(0, most)).into()
            }
        };
        self.code.scope.narrow(&product, Bounds::new(0, most));
        product
    }

    /// The most terms that `items` can be.
    pub(crate) fn most(&mut self, items: &[Item]) -> u64 {
        let most = items.iter().fold(0u64, |total, item| match item.shape {
            Shape::Run(Run { most, .. }) | Shape::Multiset(Multiset { most, .. }) | Shape::Copies { most, .. } => {
                total.saturating_add(most)
            }
            _ => total.saturating_add(1),
        });
        let len = self.len(items);
        self.at_most(&len, most)
    }

    /// The most that `count` can be, given that it is from 0 to `most`.
    pub(crate) fn at_most(&self, count: &Linear, most: u64) -> u64 {
        self.code.scope.bounds(count).meet(Bounds::new(0, most)).high as u64
    }
}
