//! Types, with every name and bound worked out.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use solver_core::layout::{Atoms, Collection, Layout, Node};
pub use solver_core::layout::{Form, Kind, UNBOUNDED};

use super::{Atom, Symmetric};
use crate::sorting::sort;

/// An ordered set of atoms of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AtomType {
    /// The kind of its atoms.
    pub kind: Kind,
    /// Disjoint inclusive ranges of values, in the type's order, with neighbours merged. Never empty.
    pub ranges: Arc<[(i64, i64)]>,
}

impl AtomType {
    /// The numbers from `low` to `high`.
    pub fn numbers(low: i64, high: i64) -> Self {
        Self { kind: Kind::Number, ranges: Arc::new([(low, high)]) }
    }

    /// `int`.
    pub fn int() -> Self {
        Self::numbers(i64::MIN, i64::MAX)
    }

    /// `bool`.
    pub fn bool() -> Self {
        Self { kind: Kind::Bool, ranges: Arc::new([(0, 1)]) }
    }

    /// The type that holds `atom` alone.
    pub fn only(atom: Atom) -> Self {
        Self { kind: atom.kind, ranges: Arc::new([(atom.value, atom.value)]) }
    }

    /// The type of `ranges` in the order given, of which none overlaps one that is not its neighbour.
    pub fn in_order(kind: Kind, mut ranges: Vec<(i64, i64)>) -> Self {
        ranges.dedup_by(|next, last| {
            let touches = last.0 <= next.0 && next.0 <= last.1.saturating_add(1);
            last.1 = if touches { last.1.max(next.1) } else { last.1 };
            touches
        });
        Self { kind, ranges: ranges.into() }
    }

    /// The type of the atoms in any of `ranges`, by rising value. There must be one.
    pub fn ascending(kind: Kind, mut ranges: Vec<(i64, i64)>) -> Self {
        sort(&mut ranges);
        Self::in_order(kind, ranges)
    }

    /// Its counts and codes.
    pub fn layout(&self) -> Atoms<'_> {
        Atoms { kind: self.kind, ranges: &self.ranges }
    }

    /// Whether `atom` is of this type.
    pub fn holds(&self, atom: Atom) -> bool {
        atom.kind == self.kind && self.layout().code(atom.value).is_some()
    }

    /// Its atoms, in order.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> + '_ {
        self.ranges.iter().flat_map(|&(low, high)| low..=high).map(|value| Atom { kind: self.kind, value })
    }
}

/// The type of one term. Types are equal if they hold the same values in the same order, whatever their names.
#[derive(Clone)]
pub struct Type {
    /// The name that the user gave to it, if it is used by name.
    pub name: Option<Arc<str>>,
    tree: Arc<Tree>,
}

struct Tree {
    node: Node,
    atoms: Option<AtomType>,
    members: Vec<Type>,
    symmetric: Option<Symmetric>,
    has_symmetric: bool,
    /// Made on first use: a type that is past the limits may have a vast one.
    flat: OnceLock<FlatLayout>,
}

/// The nodes and the ranges of a [`Layout`].
type FlatLayout = (Vec<Node>, Vec<(i64, i64)>);

impl From<AtomType> for Type {
    fn from(atoms: AtomType) -> Self {
        Self::new(Node::atom(atoms.layout()), Some(atoms), Vec::new())
    }
}

impl Type {
    fn new(node: Node, atoms: Option<AtomType>, members: Vec<Self>) -> Self {
        Self::marked(node, atoms, members, None)
    }

    fn marked(node: Node, atoms: Option<AtomType>, members: Vec<Self>, symmetric: Option<Symmetric>) -> Self {
        let has_symmetric = symmetric.is_some() || members.iter().any(Self::has_symmetric);
        Self {
            name: None,
            tree: Arc::new(Tree { node, atoms, members, symmetric, has_symmetric, flat: OnceLock::new() }),
        }
    }

    fn of(form: Form, members: Vec<Self>) -> Self {
        Self::new(Node::of(form, &members.iter().map(Self::node).collect::<Vec<_>>()), None, members)
    }

    /// `(A, B, …)`.
    pub fn record(members: Vec<Self>) -> Self {
        Self::of(Form::Record(members.len() as u32), members)
    }

    /// A union with a record in it. Each alternative is the type of one symbol, or a record that begins with such a
    /// type: its tag. No tag comes twice, and the union and each alternative [have codes](Node::has_codes).
    pub fn union(alternatives: Vec<Self>) -> Self {
        Self::of(Form::Union(alternatives.len() as u32), alternatives)
    }

    /// A sequence, bag or set. The element of a bag or set [has codes](Node::has_codes). No element is or holds a
    /// sequence whose `max` is [`UNBOUNDED`], nor a set that no state could hold.
    pub fn collection(form: Form, element: Self) -> Self {
        Self::of(form, vec![element])
    }

    /// What `Cost` gives.
    pub fn cost() -> Self {
        AtomType::numbers(0, u32::MAX.into()).into()
    }

    /// The same type, under `name`.
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        Self { name: Some(name.into()), tree: self.tree.clone() }
    }

    /// The same type, as the values of `symmetric` or as a sequence that they index.
    #[must_use]
    pub fn with_symmetric(&self, symmetric: Option<Symmetric>) -> Self {
        Self::marked(self.node(), self.atoms().cloned(), self.members().to_vec(), symmetric)
    }

    /// The symmetric type that this is or, if this is a sequence, that indexes it. Equality takes no notice of it.
    pub fn symmetric(&self) -> Option<&Symmetric> {
        self.tree.symmetric.as_ref()
    }

    /// Whether a symmetric type has a part in this, at any depth.
    pub fn has_symmetric(&self) -> bool {
        self.tree.has_symmetric
    }

    /// Whether the two come from one declaration, which is more than being equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree)
    }

    /// Its outermost level, and its sizes.
    pub fn node(&self) -> Node {
        self.tree.node
    }

    /// Its outermost form.
    pub fn form(&self) -> Form {
        self.tree.node.form
    }

    /// How many values it has, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        self.tree.node.count
    }

    /// The bits that a value takes.
    pub fn bits(&self) -> u64 {
        self.tree.node.bits
    }

    /// Its atoms, if it is an atom type.
    pub fn atoms(&self) -> Option<&AtomType> {
        self.tree.atoms.as_ref()
    }

    /// The types directly inside it: a record's members, a union's alternatives, or a collection's element.
    pub fn members(&self) -> &[Self] {
        &self.tree.members
    }

    /// The type of its elements, if it is a sequence, a bag or a set.
    pub fn element(&self) -> Option<&Self> {
        self.members().first().filter(|_| !matches!(self.form(), Form::Record(_) | Form::Union(_)))
    }

    /// Whether it is a bag or a set.
    pub fn is_bag(&self) -> bool {
        matches!(self.form(), Form::Bag(..) | Form::Set)
    }

    /// The lengths and the packing of a sequence, a bag or a set.
    pub fn packing(&self) -> Option<Collection> {
        self.element().map(|element| Collection::new(self.form(), element.node()))
    }

    /// The symbol that an alternative of a union is, or begins with.
    pub fn tag(&self) -> Atom {
        self.atoms().map_or_else(|| self.members()[0].tag(), |it| Atom { kind: it.kind, value: it.ranges[0].0 })
    }

    /// Visits this type and all those inside it, each before its members.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Self)) {
        visit(self);
        self.members().iter().for_each(|member| member.walk(visit));
    }

    /// The type as the runtime sees it.
    pub fn layout(&self) -> Layout<'_> {
        let (nodes, ranges) = self.tree.flat.get_or_init(|| {
            let (mut nodes, mut ranges) = (Vec::new(), Vec::new());
            self.walk(&mut |ty| {
                nodes.push(ty.node());
                ranges.extend_from_slice(ty.atoms().map_or(&[], |atoms| &atoms.ranges));
            });
            (nodes, ranges)
        });
        Layout { nodes, ranges }
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree)
            || self.node() == other.node() && self.atoms() == other.atoms() && self.members() == other.members()
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.node(), self.atoms(), self.members()).hash(hasher);
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.atoms() {
            Some(atoms) => atoms.fmt(f),
            None => write!(f, "{:?} {:?}", self.form(), self.members()),
        }
    }
}

/// One side of a signature. A `State` in it stands here as the types of all the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slots {
    /// One term of each of these, in turn.
    pub fixed: Vec<Type>,
    /// Then any number of terms of this: the slot with a `*`.
    pub repeated: Option<Type>,
}
