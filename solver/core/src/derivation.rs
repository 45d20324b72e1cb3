//! What the compiler has proved of the rules, for `Solver` to build on.

/// What is proved of some rules, and why no more is.
#[derive(Clone, Copy)]
pub struct Derivation<'a> {
    /// The cells whose atoms the rules only move about.
    pub cells: Cells<'a>,
    /// What every move does to every state.
    pub effects: Effects,
    /// If that is known, the bits of a state that some move changes.
    pub varying: &'a [u64],
    /// The goals as a binary decision diagram, or nothing. Each node is three numbers of two bytes, the lower first: a
    /// bit of the state, and the nodes for its being 0 and 1. Node 0 is no goal, 1 is one, and the others count from 2
    /// up to the root. The bits of one [leaf](crate::leaves) are tested together, the highest first.
    pub goal: &'a [u8],
    /// Why there are no `cells`, no `effects` and no `goal`.
    pub obstacles: [Option<Obstacle<'a>>; 3],
}

impl Derivation<'_> {
    /// That of rules of which nothing is proved.
    pub const NONE: Self = Self {
        cells: Cells { places: &[], read: &[], goals: &[] },
        effects: Effects::Unknown,
        varying: &[],
        goal: &[],
        obstacles: [None; 3],
    };
}

/// What in the rules ended a proof.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    /// What it is, in words.
    pub reason: &'a str,
    /// Its line, or 0 if there is none.
    pub line: u32,
}

/// Whether moves have *fixed effects*. Then, given the bits that no move changes, a move is always or never legal, has
/// one cost, and makes each leaf a function of one leaf. The leaves that change are free, and no goal can fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    /// That is not proved.
    Unknown,
    /// They have, and each leaf is a function of itself.
    InPlace,
    /// They have.
    Moving,
}

/// The places of a state whose atoms the rules may move about without looking at them.
///
/// A step treats alike all atoms there that are not `read`. So replacing those, in any way, changes neither which
/// moves are legal or fault, nor their costs, nor from which cell each cell is filled, nor the rest of the next state.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    /// The cells, in the order of their bits.
    pub places: &'a [Place],
    /// The atoms that the rules may tell from the others, each as an alphabet and a code, ascending.
    pub read: &'a [(u8, u16)],
    /// For each way to be a goal in turn, what it asks of each cell. It may ask more of the rest of the state.
    pub goals: &'a [Wanted],
}

/// One cell.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Its first bit.
    pub at: u16,
    /// The bits in a code.
    pub width: u8,
    /// A number for its type.
    pub alphabet: u8,
    /// The codes of two atoms that are not read.
    pub probes: [u16; 2],
    /// If it may be empty: the first bit and the width of a length, and the index that must be below it.
    pub within: Option<(u16, u8, u8)>,
}

/// What a goal asks of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Nothing.
    Any,
    /// The atom with this code.
    Atom(u16),
    /// The atom of this earlier cell, which is of the same alphabet and is `Any`.
    Like(u8),
}

/// Why fixed effects were not looked for, where every field is made of cells.
pub const ONLY_MOVES: &str = "the rules only move atoms about";
