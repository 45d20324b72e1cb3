//! Runs of terms that share their parts, so that a recursion over a long run neither copies nor rechecks it.

use std::cell::Cell;
use std::rc::Rc;

use crate::rules::{Atom, AtomType, Value};

/// One term.
#[derive(Clone)]
pub(super) enum Item {
    Atom(Atom),
    Sequence(Run),
    /// Atoms sorted by value, and the type that a signature last gave them.
    Bag(Run, Option<AtomType>),
}

/// Terms side by side, as the leaves of an AVL tree.
#[derive(Clone, Default)]
pub(super) struct Run(Option<Rc<Node>>);

struct Node {
    len: usize,
    /// The atoms at all depths. An empty bracket counts as one.
    size: usize,
    /// How deep its brackets nest.
    depth: u8,
    height: u8,
    /// One bit for each type that all its terms are known to be atoms of.
    fits: Cell<u64>,
    shape: Shape,
}

enum Shape {
    One(Item),
    Two(Run, Run),
}

impl Item {
    pub fn atom(&self) -> Option<Atom> {
        if let Self::Atom(atom) = self { Some(*atom) } else { None }
    }

    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Atom(a), Self::Atom(b)) => a == b,
            (Self::Sequence(a), Self::Sequence(b)) | (Self::Bag(a, _), Self::Bag(b, _)) => {
                a.len() == b.len() && a.has_at(0, b)
            }
            _ => false,
        }
    }
}

impl From<Item> for Run {
    fn from(item: Item) -> Self {
        let (size, depth) = match &item {
            Item::Atom(_) => (1, 0),
            Item::Sequence(run) | Item::Bag(run, _) => (run.size().max(1), run.depth() + 1),
        };
        Self(Some(Rc::new(Node { len: 1, size, depth, height: 1, fits: Cell::new(0), shape: Shape::One(item) })))
    }
}

impl Run {
    /// The terms that `item` gives for each place in `places`.
    pub fn of(places: std::ops::Range<usize>, item: &dyn Fn(usize) -> Item) -> Self {
        let middle = places.start + places.len() / 2;
        match places.len() {
            0 => Self::default(),
            1 => item(middle).into(),
            _ => Self::pair(&Self::of(places.start..middle, item), &Self::of(middle..places.end, item)),
        }
    }

    pub fn of_atoms(atoms: &[Atom]) -> Self {
        Self::of(0..atoms.len(), &|at| Item::Atom(atoms[at]))
    }

    pub fn of_values(values: &[Value]) -> Self {
        Self::of(0..values.len(), &|at| match &values[at] {
            Value::Atom(atom) => Item::Atom(*atom),
            Value::Sequence(terms) => Item::Sequence(Self::of_values(terms)),
            Value::Bag(atoms) => Item::Bag(Self::of_values(atoms), None),
        })
    }

    pub fn values(&self) -> Vec<Value> {
        let value = |item: &Item| match item {
            Item::Atom(atom) => Value::Atom(*atom),
            Item::Sequence(run) => Value::Sequence(run.values()),
            Item::Bag(run, _) => Value::Bag(run.values()),
        };
        self.items().into_iter().map(value).collect()
    }

    /// Its terms, if all are atoms.
    pub fn atoms(&self) -> Option<Vec<Atom>> {
        self.items().into_iter().map(Item::atom).collect()
    }

    pub fn items(&self) -> Vec<&Item> {
        let mut items = Vec::with_capacity(self.len());
        self.list(&mut items);
        items
    }

    fn list<'a>(&'a self, items: &mut Vec<&'a Item>) {
        match self.shape() {
            Some(Shape::One(item)) => items.push(item),
            Some(Shape::Two(left, right)) => {
                left.list(items);
                right.list(items);
            }
            None => {}
        }
    }

    fn shape(&self) -> Option<&Shape> {
        if let Some(node) = &self.0 { Some(&node.shape) } else { None }
    }

    pub fn len(&self) -> usize {
        if let Some(node) = &self.0 { node.len } else { 0 }
    }

    pub fn size(&self) -> usize {
        if let Some(node) = &self.0 { node.size } else { 0 }
    }

    pub fn depth(&self) -> u8 {
        if let Some(node) = &self.0 { node.depth } else { 0 }
    }

    /// About how many nodes a slice or a join makes.
    pub fn height(&self) -> u8 {
        if let Some(node) = &self.0 { node.height } else { 0 }
    }

    pub fn get(&self, at: usize) -> Option<&Item> {
        match self.shape()? {
            Shape::One(item) => (at == 0).then_some(item),
            Shape::Two(left, _) if at < left.len() => left.get(at),
            Shape::Two(left, right) => right.get(at - left.len()),
        }
    }

    /// Whether the terms from `at` on begin with `other`.
    pub fn has_at(&self, at: usize, other: &Self) -> bool {
        match other.shape() {
            Some(Shape::One(item)) => self.get(at).is_some_and(|own| own.equals(item)),
            Some(Shape::Two(left, right)) => self.has_at(at, left) && self.has_at(at + left.len(), right),
            None => true,
        }
    }

    /// Whether all its terms are atoms of `ty`, whose bit is `mark`. Adds the nodes that it visits to `visits`.
    pub fn fits(&self, ty: &AtomType, mark: u64, visits: &mut usize) -> bool {
        let Some(node) = self.0.as_ref().filter(|node| node.fits.get() & mark == 0) else { return true };
        *visits += 1;
        let fits = match &node.shape {
            Shape::One(item) => item.atom().is_some_and(|atom| ty.holds(atom)),
            Shape::Two(left, right) => left.fits(ty, mark, visits) && right.fits(ty, mark, visits),
        };
        if fits {
            node.fits.set(node.fits.get() | mark);
        }
        fits
    }

    pub fn slice(&self, from: usize, to: usize) -> Self {
        match self.shape() {
            _ if from >= to || from >= self.len() => Self::default(),
            Some(Shape::Two(left, right)) if from > 0 || to < self.len() => {
                let skipped = left.len();
                left.slice(from, to).join(&right.slice(from.saturating_sub(skipped), to.saturating_sub(skipped)))
            }
            _ => self.clone(),
        }
    }

    pub fn join(&self, right: &Self) -> Self {
        match (self.shape(), right.shape()) {
            (None, _) => right.clone(),
            (_, None) => self.clone(),
            (Some(Shape::Two(a, b)), _) if self.height() > right.height() + 1 => Self::balanced(a, &b.join(right)),
            (_, Some(Shape::Two(a, b))) if right.height() > self.height() + 1 => Self::balanced(&self.join(a), b),
            _ => Self::pair(self, right),
        }
    }

    pub fn repeat(&self, count: usize) -> Self {
        if count == 0 {
            return Self::default();
        }
        let half = self.repeat(count / 2);
        if count.is_multiple_of(2) { half.join(&half) } else { half.join(&half).join(self) }
    }

    /// Joins two runs whose heights differ by two at most.
    fn balanced(left: &Self, right: &Self) -> Self {
        match (left.shape(), right.shape()) {
            (Some(Shape::Two(a, b)), _) if left.height() > right.height() + 1 => match b.shape() {
                Some(Shape::Two(c, d)) if b.height() > a.height() => {
                    Self::pair(&Self::pair(a, c), &Self::pair(d, right))
                }
                _ => Self::pair(a, &Self::pair(b, right)),
            },
            (_, Some(Shape::Two(a, b))) if right.height() > left.height() + 1 => match a.shape() {
                Some(Shape::Two(c, d)) if a.height() > b.height() => {
                    Self::pair(&Self::pair(left, c), &Self::pair(d, b))
                }
                _ => Self::pair(&Self::pair(left, a), b),
            },
            _ => Self::pair(left, right),
        }
    }

    fn pair(left: &Self, right: &Self) -> Self {
        let (Some(a), Some(b)) = (&left.0, &right.0) else { return left.join(right) };
        Self(Some(Rc::new(Node {
            len: a.len + b.len,
            size: a.size + b.size,
            depth: a.depth.max(b.depth),
            height: a.height.max(b.height) + 1,
            fits: Cell::new(a.fits.get() & b.fits.get()),
            shape: Shape::Two(left.clone(), right.clone()),
        })))
    }
}
