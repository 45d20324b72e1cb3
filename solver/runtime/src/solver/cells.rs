//! What the compiler has proved of rules that only move atoms about.
//!
//! The proof is this: a step treats alike all atoms of the [`Cells`] that are not [read](Alphabet::read). So replacing
//! those atoms, in any way, changes neither which moves are legal or fault, nor from which cell each cell is filled,
//! nor any other part of the next state.

/// The places of a state whose atoms the rules may move about without looking at them.
pub struct Cells {
    /// The types of those places.
    pub alphabets: &'static [Alphabet],
    /// The cells.
    pub places: &'static [Place],
    /// What each way to be a goal asks of each cell. It may ask more of the rest of the state, but not of the cells.
    pub goals: &'static [&'static [Wanted]],
}

impl Cells {
    /// The cells of rules of which nothing is proved.
    pub const NONE: Self = Self { alphabets: &[], places: &[], goals: &[] };
}

/// One cell.
pub struct Place {
    /// Its first bit.
    pub at: u16,
    /// Its place in [`Cells::alphabets`].
    pub alphabet: u8,
    /// If it may be empty: the first bit and the width of a length, and the index that must be below it.
    pub within: Option<(u16, u8, u8)>,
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
