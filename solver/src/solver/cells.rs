//! What the compiler has proved of rules that only move atoms about.
//!
//! The proof is this: a step treats alike all atoms of the [`Cells`] that are not [read](Alphabet::read). So replacing
//! those atoms, in any way, changes neither which moves are legal or fault, nor from which cell each cell is filled,
//! nor any other part of the next state.

/// The places of a state whose atoms the rules may move about without looking at them.
pub struct Cells {
    /// The types of those places.
    pub alphabets: &'static [Alphabet],
    /// The first bit of each cell, and its place in `alphabets`.
    pub places: &'static [(u16, u8)],
    /// What each way to be a goal asks of each cell. It may ask more of the rest of the state, but not of the cells.
    pub goals: &'static [&'static [Wanted]],
}

impl Cells {
    /// The cells of rules of which nothing is proved.
    pub const NONE: Self = Self { alphabets: &[], places: &[], goals: &[] };
}

/// The type of some cells. Atoms are given by their codes.
pub struct Alphabet {
    /// The bits in a code.
    pub width: u8,
    /// The atoms that the rules may tell from the others, ascending.
    pub read: &'static [u16],
    /// Two of the others.
    pub probes: [u16; 2],
}

/// What a goal asks of one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// Nothing.
    Any,
    /// The atom with this code.
    Atom(u16),
    /// The atom of this earlier cell, which is of the same alphabet and is `Any`.
    Like(u8),
}
