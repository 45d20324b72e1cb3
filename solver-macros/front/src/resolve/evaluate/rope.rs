//! Runs of terms that share their parts, so that a recursion over a long run neither copies nor rechecks it.

use std::cell::Cell;
use std::rc::Rc;

use solver_model::rules::{Atom, AtomType, Type, Value};

/// One term.
#[derive(Clone)]
pub(super) enum Leaf {
    Atom(Atom),
    Sequence(Rope),
    /// Members sorted by value, and the type that a signature last gave them.
    Bag(Rope, Option<Type>),
}

/// Terms side by side, as the leaves of an AVL tree.
#[derive(Clone, Default)]
pub(super) struct Rope(Option<Rc<Node>>);

struct Node {
    len: usize,
    /// The atoms at all depths. An empty bracket counts as one.
    size: usize,
    /// How deep its brackets nest.
    depth: u8,
    height: u8,
    /// One bit for each type that all its terms are known to be atoms of.
    fits: Cell<u64>,
    shape: Content,
}

enum Content {
    One(Leaf),
    Two(Rope, Rope),
}

impl Leaf {
    pub fn atom(&self) -> Option<Atom> {
        if let Self::Atom(atom) = self { Some(*atom) } else { None }
    }

    pub fn of_value(value: &Value) -> Self {
        match value {
            Value::Atom(atom) => Self::Atom(*atom),
            Value::Sequence(terms) => Self::Sequence(Rope::of_values(terms)),
            Value::Bag(members) => Self::Bag(Rope::of_values(members), None),
        }
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Atom(atom) => Value::Atom(*atom),
            Self::Sequence(terms) => Value::Sequence(terms.values()),
            Self::Bag(members, _) => Value::Bag(members.values()),
        }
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

impl From<Leaf> for Rope {
    fn from(item: Leaf) -> Self {
        let (size, depth) = match &item {
            Leaf::Atom(_) => (1, 0),
            Leaf::Sequence(run) | Leaf::Bag(run, _) => (run.size().max(1), run.depth() + 1),
        };
        Self(Some(Rc::new(Node { len: 1, size, depth, height: 1, fits: Cell::new(0), shape: Content::One(item) })))
    }
}

impl Rope {
    /// The terms that `item` gives for each place in `places`.
    pub fn of(places: std::ops::Range<usize>, item: &dyn Fn(usize) -> Leaf) -> Self {
        let middle = places.start + places.len() / 2;
        match places.len() {
            0 => Self::default(),
            1 => item(middle).into(),
            _ => Self::pair(&Self::of(places.start..middle, item), &Self::of(middle..places.end, item)),
        }
    }

    pub fn of_leaves(leaves: &[Leaf]) -> Self {
        Self::of(0..leaves.len(), &|at| leaves[at].clone())
    }

    pub fn of_values(values: &[Value]) -> Self {
        Self::of(0..values.len(), &|at| Leaf::of_value(&values[at]))
    }

    pub fn values(&self) -> Vec<Value> {
        self.items().into_iter().map(Leaf::value).collect()
    }

    /// The same terms, but with `leaf` at `at`.
    pub fn with(&self, at: usize, leaf: Leaf) -> Self {
        self.slice(0, at).join(&leaf.into()).join(&self.slice(at + 1, self.len()))
    }

    pub fn items(&self) -> Vec<&Leaf> {
        let mut items = Vec::with_capacity(self.len());
        self.list(&mut items);
        items
    }

    fn list<'a>(&'a self, items: &mut Vec<&'a Leaf>) {
        match self.shape() {
            Some(Content::One(item)) => items.push(item),
            Some(Content::Two(left, right)) => {
                left.list(items);
                right.list(items);
            }
            None => {}
        }
    }

    fn shape(&self) -> Option<&Content> {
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

    pub fn get(&self, at: usize) -> Option<&Leaf> {
        match self.shape()? {
            Content::One(item) => (at == 0).then_some(item),
            Content::Two(left, _) if at < left.len() => left.get(at),
            Content::Two(left, right) => right.get(at - left.len()),
        }
    }

    /// Whether the terms from `at` on begin with `other`.
    pub fn has_at(&self, at: usize, other: &Self) -> bool {
        match other.shape() {
            Some(Content::One(item)) => self.get(at).is_some_and(|own| own.equals(item)),
            Some(Content::Two(left, right)) => self.has_at(at, left) && self.has_at(at + left.len(), right),
            None => true,
        }
    }

    /// Whether all its terms are atoms of `ty`, whose bit is `mark`. Adds the nodes that it visits to `visits`.
    pub fn fits(&self, ty: &AtomType, mark: u64, visits: &mut usize) -> bool {
        let Some(node) = self.0.as_ref().filter(|node| node.fits.get() & mark == 0) else { return true };
        *visits += 1;
        let fits = match &node.shape {
            Content::One(item) => item.atom().is_some_and(|atom| ty.holds(atom)),
            Content::Two(left, right) => left.fits(ty, mark, visits) && right.fits(ty, mark, visits),
        };
        if fits {
            node.fits.set(node.fits.get() | mark);
        }
        fits
    }

    pub fn slice(&self, from: usize, to: usize) -> Self {
        match self.shape() {
            _ if from >= to || from >= self.len() => Self::default(),
            Some(Content::Two(left, right)) if from > 0 || to < self.len() => {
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
            (Some(Content::Two(a, b)), _) if self.height() > right.height() + 1 => Self::balanced(a, &b.join(right)),
            (_, Some(Content::Two(a, b))) if right.height() > self.height() + 1 => Self::balanced(&self.join(a), b),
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
            (Some(Content::Two(a, b)), _) if left.height() > right.height() + 1 => match b.shape() {
                Some(Content::Two(c, d)) if b.height() > a.height() => {
                    Self::pair(&Self::pair(a, c), &Self::pair(d, right))
                }
                _ => Self::pair(a, &Self::pair(b, right)),
            },
            (_, Some(Content::Two(a, b))) if right.height() > left.height() + 1 => match a.shape() {
                Some(Content::Two(c, d)) if a.height() > b.height() => {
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
            shape: Content::Two(left.clone(), right.clone()),
        })))
    }
}
