//! What the runtime knows of a field or of a move's argument, and what it says of a value that does not fit one.

use core::error::Error;
use core::fmt::{self, Formatter};

use solver_core::code::{Scratch, decoded};
use solver_core::codec::Misfit;
use solver_core::layout::{Form, Layout};
use solver_core::print::Printer;
use solver_core::tree::Packed;

use super::Flaw;

/// What a part belongs to.
#[derive(Debug, PartialEq, Eq)]
pub enum Owner {
    /// The field with this name, which begins at this bit.
    Field(&'static str, u64),
    /// The argument of this move at this place, from 1.
    Argument(&'static str, u32),
}

impl Owner {
    /// The name of the field or the move.
    pub(crate) const fn name(&self) -> &'static str {
        let (Self::Field(name, _) | Self::Argument(name, _)) = self;
        name
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name, _) => write!(f, "field `{name}`"),
            Self::Argument(name, place) => write!(f, "argument {place} of `{name}`"),
        }
    }
}

/// A field of the state, or an argument of a move.
#[derive(Debug, PartialEq, Eq)]
pub struct Part {
    /// Which.
    pub owner: Owner,
    /// Its type.
    pub layout: Layout<'static>,
    /// The name of each symbol of the puzzle, by its value.
    pub symbols: &'static [&'static str],
}

impl Part {
    /// An argument is packed by itself, from bit 0.
    pub(crate) const fn first_bit(&self) -> u64 {
        if let Owner::Field(_, at) = self.owner { at } else { 0 }
    }

    pub(crate) const fn printer(&self) -> Printer<'static, &'static str> {
        Printer { symbols: self.symbols }
    }

    pub(crate) const fn field(&self) -> Option<&'static str> {
        if let Owner::Field(name, _) = self.owner { Some(name) } else { None }
    }

    /// The error for a value of this field that has `flaw`.
    #[inline(always)]
    pub const fn refuse(&'static self, flaw: Flaw) -> InvalidState {
        InvalidState { part: self, flaw }
    }

    /// Says why `len` terms, among which `found` was met last, are no value of `layout`, a type inside this part's.
    fn explain(
        &self,
        f: &mut Formatter<'_>,
        layout: Layout<'_>,
        misfit: Misfit,
        found: Found<'_>,
        len: usize,
    ) -> fmt::Result {
        let noun = if is_flat(layout) { "atom" } else { "term" };
        let (min, max) = match (misfit, layout.node().form) {
            (Misfit::Outside, _) | (_, Form::Atom(_) | Form::Union(_)) => {
                f.write_str("expected `")?;
                self.printer().layout(f, layout)?;
                f.write_str("`, found ")?;
                return found(f);
            }
            (Misfit::Duplicate, _) => {
                write!(f, "a set holds each {noun} once, found a second ")?;
                return found(f);
            }
            (_, Form::Record(members)) => (members.into(), members.into()),
            _ => (layout.collection().min, layout.collection().max),
        };
        let (bound, count) = match misfit {
            _ if min == max => ("", min),
            Misfit::TooFew => ("at least ", min),
            _ => ("at most ", max),
        };
        write!(f, "expected {bound}{count} {noun}{}, found {len}", if count == 1 { "" } else { "s" })
    }
}

/// Writes what was found in place of a value.
type Found<'f> = &'f dyn Fn(&mut Formatter<'_>) -> fmt::Result;

/// Whether a type has only atoms directly inside it.
fn is_flat(layout: Layout<'_>) -> bool {
    layout.nodes[1..layout.node().nodes as usize].iter().all(|node| matches!(node.form, Form::Atom(_)))
}

/// A type within that of a part, kept small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Inner {
    pub(crate) part: &'static Part,
    /// How many of the part's nodes and ranges come before it.
    skipped: [u32; 2],
}

impl Inner {
    pub(crate) fn new(part: &'static Part, layout: Layout<'_>) -> Self {
        let Layout { nodes, ranges } = part.layout;
        Self { part, skipped: [nodes.len() - layout.nodes.len(), ranges.len() - layout.ranges.len()].map(|n| n as u32) }
    }

    fn layout(self) -> Layout<'static> {
        let (Layout { nodes, ranges }, [first_node, first_range]) = (self.part.layout, self.skipped);
        Layout { nodes: &nodes[first_node as usize..], ranges: &ranges[first_range as usize..] }
    }

    pub(crate) fn is_flat(self) -> bool {
        is_flat(self.layout())
    }

    pub(crate) fn write_type(self, f: &mut Formatter<'_>) -> fmt::Result {
        self.part.printer().layout(f, self.layout())
    }

    /// Says why `len` terms, among which `found` was met last, are no value of this type.
    pub(crate) fn explain(self, f: &mut Formatter<'_>, misfit: Misfit, found: Found<'_>, len: usize) -> fmt::Result {
        self.part.explain(f, self.layout(), misfit, found, len)
    }
}

/// Why `State::new` refused its arguments: the first field that is not of its type, and the cause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InvalidState {
    part: &'static Part,
    flaw: Flaw,
}

impl InvalidState {
    /// The name of the field.
    pub const fn field(&self) -> &'static str {
        self.part.owner.name()
    }

    /// What is wrong with it.
    pub const fn kind(&self) -> Misfit {
        self.flaw.misfit
    }

    fn write_culprit(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Flaw { layout, value, .. }, printer) = (self.flaw, self.part.printer());
        f.write_str("`")?;
        match layout.atoms() {
            // Only a `u64` past `i64::MAX` gives an unsigned type a negative value.
            Some(atoms) if value < 0 && atoms.ranges[0].0 >= 0 => write!(f, "{}", value.cast_unsigned())?,
            Some(atoms) => printer.atom(f, atoms.kind, value)?,
            None => {
                let words: Scratch = decoded(layout.first(), value as u64);
                printer.term(f, &Packed { layout: layout.first(), words: &words, at: 0 })?;
            }
        }
        f.write_str("`")
    }
}

impl fmt::Display for InvalidState {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Flaw { layout, misfit, value } = self.flaw;
        write!(f, "{}: ", self.part.owner)?;
        self.part.explain(f, *layout, misfit, &|f| self.write_culprit(f), value as usize)
    }
}

impl fmt::Debug for InvalidState {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "InvalidState({self})")
    }
}

impl Error for InvalidState {}
