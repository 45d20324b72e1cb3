//! How a value of each type lies in bits. This one description drives packing, printing, parsing, order and codes.
//!
//! A state is its fields side by side, the first lowest, with no padding. Each value has one encoding, so
//! states are equal exactly when their words are. A value's [code](crate::code) is its place in its type's order.
//! With `type Person = 'M' | 'C'`, whose codes are 0 and 1, and `type Seat = Free | (Taken, Person)`:
//!
//! | Type | Value | Bits, lowest first |
//! |---|---|---|
//! | `Seat` | `(Taken 'C')` | its code, 2, in two bits |
//! | `(Seat, bool)` | `(Free true)` | the members side by side: 0 in two bits, then 1 |
//! | `[Person; ..=3]` | `("CM")` | the elements `1 0`, an unused `0`, then the length, 2, in two bits |
//! | `{Person; ..=7}` | `{"MMC"}` | a count for each code: 2 in three bits, then 1 in three bits |
//! | `{Seat}` | `{Free (Taken 'C')}` | `1 0 1` |

use crate::bits::width_of;
use crate::code::count_collections;

/// The most bits that a state may take.
pub const MAX_STATE_BITS: u64 = 65_536;
/// The most values in a type that [has codes](Node::has_codes), unless they are atoms.
pub const MAX_CODES: u64 = 1 << 62;
/// The most words that a value of such a type takes when it is laid out.
pub const MAX_CODED_WORDS: usize = 8;
/// The most values in a `symmetric` type.
pub const MAX_SYMMETRIC_VALUES: u64 = 256;
/// The `max` of a sequence that has no declared bound.
pub const UNBOUNDED: u32 = u32::MAX;

/// The kinds of atom. An atom's *value* is an `i64`: a symbol's number, a code point, the number itself, or 0 and 1
/// for `false` and `true`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// `false` or `true`.
    Bool,
    /// A name, such as `Left`.
    Symbol,
    /// A Unicode scalar value.
    Character,
    /// A 64-bit signed integer.
    Number,
}

/// An atom type. An atom's *code* is its place in the type's order, from 0, unless the type [is raw](Self::is_raw).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atoms<'a> {
    /// The kind of every atom in the type.
    pub kind: Kind,
    /// Disjoint inclusive ranges of values, in the type's order. There is at least one.
    pub ranges: &'a [(i64, i64)],
}

impl Atoms<'_> {
    /// How many atoms the type has, or `u64::MAX` if there are more.
    #[inline(always)]
    pub const fn count(self) -> u64 {
        let (mut count, mut at) = (0u64, 0);
        while at < self.ranges.len() {
            let (low, high) = self.ranges[at];
            count = count.saturating_add(high.abs_diff(low)).saturating_add(1);
            at += 1;
        }
        count
    }

    /// Whether the type is so large that an atom's code is its own value, in 64 bits.
    #[inline(always)]
    pub const fn is_raw(self) -> bool {
        self.count() > 1 << 63
    }

    /// The bits in a code: at least one.
    #[inline]
    pub const fn width(self) -> u32 {
        width_of((self.count() - 1) | 1)
    }

    /// The code of `value`, if the type holds it.
    #[inline(always)]
    pub const fn code(self, value: i64) -> Option<u64> {
        let (mut before, mut at) = (0u64, 0);
        while at < self.ranges.len() {
            let (low, high) = self.ranges[at];
            if low <= value && value <= high {
                return Some(if self.is_raw() { value as u64 } else { before + value.abs_diff(low) });
            }
            before = before.wrapping_add(high.abs_diff(low)).wrapping_add(1);
            at += 1;
        }
        None
    }

    /// The value that has `code`, which must be one of the type's codes.
    #[inline(always)]
    pub const fn value(self, mut code: u64) -> i64 {
        if self.is_raw() {
            return code as i64;
        }
        let mut at = 0;
        while at + 1 < self.ranges.len() && code > self.ranges[at].1.abs_diff(self.ranges[at].0) {
            code -= self.ranges[at].1.abs_diff(self.ranges[at].0) + 1;
            at += 1;
        }
        self.ranges[at].0.wrapping_add_unsigned(code)
    }
}

/// The outermost form of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// One atom.
    Atom(Kind),
    /// So many members, each of its own type.
    Record(u32),
    /// One of so many alternatives. Each is a single symbol, or a record that begins with one.
    Union(u32),
    /// `[T; min..=max]`.
    Sequence(u32, u32),
    /// `{T; min..=max}`.
    Bag(u32, u32),
    /// `{T}`.
    Set,
}

/// One level of a type, with its sizes worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// Its form.
    pub form: Form,
    /// How many nodes its [`Layout`] has, this one included.
    pub nodes: u32,
    /// How many ranges of atoms its [`Layout`] has.
    pub ranges: u32,
    /// How many values it has, or `u64::MAX` if there are more.
    pub count: u64,
    /// The bits that a value takes, or `u64::MAX` if there are more.
    pub bits: u64,
}

impl Node {
    /// The node of an atom type.
    pub const fn atom(atoms: Atoms<'_>) -> Self {
        let (ranges, count, bits) = (atoms.ranges.len() as u32, atoms.count(), atoms.width() as u64);
        Self { form: Form::Atom(atoms.kind), nodes: 1, ranges, count, bits }
    }

    /// The node of a record of `members`, a union of them, or a collection of the only one.
    pub fn of(form: Form, members: &[Self]) -> Self {
        let sum = |figure: fn(&Self) -> u64| members.iter().map(figure).fold(0, u64::saturating_add);
        let (count, bits) = match form {
            Form::Record(_) => (members.iter().fold(1, |all, it| it.count.saturating_mul(all)), sum(|it| it.bits)),
            Form::Atom(_) | Form::Union(_) => (sum(|it| it.count), code_width(sum(|it| it.count))),
            _ => (count_collections(form, members[0].count), Collection::new(form, members[0]).packing.bits()),
        };
        let capped = |figure: u64| figure.min(u32::MAX.into()) as u32;
        let (nodes, ranges) = (capped(1 + sum(|it| it.nodes.into())), capped(sum(|it| it.ranges.into())));
        Self { form, nodes, ranges, count, bits }
    }

    /// Whether each value has a code that fits a word, as the members of bags and of unions must.
    pub const fn has_codes(self) -> bool {
        matches!(self.form, Form::Atom(_)) || self.count <= MAX_CODES && self.bits <= 64 * MAX_CODED_WORDS as u64
    }

    /// Whether a value lies in bits as its code.
    #[inline(always)]
    pub const fn is_stored_as_code(self) -> bool {
        matches!(self.form, Form::Atom(_) | Form::Union(_))
    }
}

/// The bits in a code, among `count`: at least one.
#[inline]
pub const fn code_width(count: u64) -> u64 {
    width_of((count - 1) | 1) as u64
}

/// A type, as a tree in two flat lists: each node is followed by its members, and atom types take ranges in turn.
/// The lists may go on with later types, such as the next field of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    /// The nodes, the type's own first.
    pub nodes: &'a [Node],
    /// The ranges of its atom types.
    pub ranges: &'a [(i64, i64)],
}

impl<'a> Layout<'a> {
    /// The outermost level.
    #[inline(always)]
    pub const fn node(self) -> Node {
        self.nodes[0]
    }

    /// Its atoms, if it is an atom type.
    #[inline(always)]
    pub const fn atoms(self) -> Option<Atoms<'a>> {
        let Form::Atom(kind) = self.node().form else { return None };
        Some(Atoms { kind, ranges: self.ranges.split_at(self.node().ranges as usize).0 })
    }

    /// The type of its elements, its first member or its first alternative.
    #[inline(always)]
    pub const fn first(self) -> Self {
        Self { nodes: self.nodes.split_at(1).1, ranges: self.ranges }
    }

    /// The member or alternative after this one.
    #[inline(always)]
    pub const fn next(self) -> Self {
        let Node { nodes, ranges, .. } = self.node();
        Self { nodes: self.nodes.split_at(nodes as usize).1, ranges: self.ranges.split_at(ranges as usize).1 }
    }

    /// The members of a record, or the alternatives of a union.
    pub fn members(self) -> impl Iterator<Item = Self> + Clone {
        let count = if let Form::Record(count) | Form::Union(count) = self.node().form { count } else { 0 };
        core::iter::successors(Some(self.first()), |member| member.nodes.first().map(|_| member.next()))
            .take(count as usize)
    }

    /// The alternative of a union that has `code`, and the value's code in that.
    pub const fn alternative(self, mut code: u64) -> (Self, u64) {
        let mut alternative = self.first();
        while code >= alternative.node().count {
            code -= alternative.node().count;
            alternative = alternative.next();
        }
        (alternative, code)
    }

    /// The symbol that an alternative of a union is, or begins with.
    pub const fn tag(self) -> i64 {
        self.ranges[0].0
    }

    /// How a sequence, bag or set keeps its elements.
    #[inline(always)]
    pub const fn collection(self) -> Collection {
        Collection::new(self.node().form, self.first().node())
    }
}

/// How the elements of a collection lie in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// Lanes side by side, zeros up to `capacity`, then the length. A sequence has its elements in the lanes, and a
    /// bag has their codes, ascending.
    Listed {
        /// The bits in each lane.
        width: u64,
        /// How many lanes there is room for.
        capacity: u64,
        /// The bits in the length: none if the type fixes it.
        length_width: u64,
    },
    /// For each code in turn, how many copies there are.
    Counted {
        /// The bits in each count.
        width: u64,
        /// How many counts there are.
        lanes: u64,
    },
}

impl Packing {
    /// The bits that a value takes.
    #[inline]
    pub const fn bits(self) -> u64 {
        match self {
            Self::Listed { width, capacity, length_width } => {
                width.saturating_mul(capacity).saturating_add(length_width)
            }
            Self::Counted { width, lanes } => lanes.saturating_mul(width),
        }
    }

    /// Room for `min` to `max` lanes.
    #[inline]
    pub const fn listed(width: u64, min: u64, max: u64) -> Self {
        let length_width = if min == max { 0 } else { width_of(max) as u64 };
        Self::Listed { width: if width == 0 { 1 } else { width }, capacity: max, length_width }
    }
}

/// A sequence, bag or set type, without the type of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collection {
    /// Which of the three it is.
    pub form: Form,
    /// The fewest elements.
    pub min: u64,
    /// The most elements.
    pub max: u64,
    /// How they lie in bits. A bag takes whichever packing is smaller.
    pub packing: Packing,
}

impl Collection {
    /// The collection of this `form` over `element`.
    #[inline]
    pub const fn new(form: Form, element: Node) -> Self {
        let (min, max) = match form {
            Form::Sequence(min, max) | Form::Bag(min, max) => (min as u64, max as u64),
            _ => (0, element.count),
        };
        let packing = match form {
            Form::Sequence(..) => Packing::listed(element.bits, min, max),
            Form::Bag(..) => {
                let counted = Packing::Counted { width: width_of(max | 1) as u64, lanes: element.count };
                let listed = Packing::listed(code_width(element.count), min, max);
                if counted.bits() <= listed.bits() { counted } else { listed }
            }
            _ => Packing::Counted { width: 1, lanes: element.count },
        };
        Self { form, min, max, packing }
    }
}
