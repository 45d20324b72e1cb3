//! Patterns as lists of tests.

use crate::check::atoms::{AtomSet, Key};
use crate::check::fit::{includes, shares_tag};
use crate::check::shape::{Piece, RunShape, TermShape};

/// Where a test looks: how deep in brackets, and at which term there or, in a bag, at which member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub depth: u8,
    pub index: Key,
}

impl Position {
    /// The bracket around the whole argument.
    pub const ROOT: Self = Self { depth: 0, index: 0 };

    pub fn inside(self, index: Key) -> Self {
        Self { depth: self.depth + 1, index }
    }

    /// Whether this is tested first. A bracket is finished before the terms that follow it.
    pub fn precedes(self, other: Self) -> bool {
        self.depth > other.depth || self.depth == other.depth && self.index < other.index
    }
}

/// What a row asks at one position.
#[derive(Clone, Copy)]
pub enum Demand<'a> {
    /// One of these atoms.
    Atoms(&'a AtomSet),
    /// A term of a union that has this shape.
    Alternative(&'a TermShape),
    /// A sequence or a bag with these contents.
    Contents(&'a RunShape),
    /// At least so many copies.
    Copies(i64),
}

#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub position: Position,
    pub demand: Demand<'a>,
    /// The type of the term there or, for copies, of the bag.
    pub ty: &'a TermShape,
}

/// How a pattern stands to a type.
pub enum Verdict<'a> {
    Always,
    Never,
    If(Demand<'a>),
}

pub fn verdict<'a>(pattern: &'a TermShape, ty: &'a TermShape) -> Verdict<'a> {
    match (pattern, ty) {
        // Only a computed term can be a union, and its sentence is not counted.
        (TermShape::Union(_), _) => Verdict::Always,
        _ if includes(pattern, ty) => Verdict::Always,
        (TermShape::Atom(found), TermShape::Atom(atoms)) if found.meets(atoms) => Verdict::If(Demand::Atoms(found)),
        (_, TermShape::Union(_)) if pattern.is_like(ty) => Verdict::If(Demand::Alternative(pattern)),
        (TermShape::Sequence(found), TermShape::Sequence(_)) | (TermShape::Bag(found), TermShape::Bag(_))
            if shares_tag(pattern, ty) =>
        {
            Verdict::If(Demand::Contents(found))
        }
        _ => Verdict::Never,
    }
}

/// The type of term `at`. Each piece of a declared run is one term, but for the last.
pub fn slot(ty: &RunShape, at: i64) -> &Piece {
    &ty.pieces[(at as usize).min(ty.pieces.len() - 1)]
}

/// The pieces before the first of unknown length, and those after the last.
fn ends(pattern: &RunShape) -> (&[Piece], &[Piece]) {
    let is_open = |piece: &Piece| !piece.count.is_fixed();
    match (pattern.pieces.iter().position(is_open), pattern.pieces.iter().rposition(is_open)) {
        (Some(first), Some(last)) => (&pattern.pieces[..first], &pattern.pieces[last + 1..]),
        _ => (&pattern.pieces, &[]),
    }
}

fn terms_in(pieces: &[Piece]) -> i64 {
    pieces.iter().map(|piece| piece.count.min).sum()
}

/// How far from the front and from the back the tests of an open pattern reach.
pub fn reach(pattern: &RunShape) -> (i64, i64) {
    let tests = |piece: &Piece| !matches!(piece.shape, TermShape::Any);
    let (front, back) = ends(pattern);
    let front = front.iter().rposition(tests).map_or(0, |last| terms_in(&front[..=last]));
    (front, back.iter().position(tests).map_or(0, |first| terms_in(&back[first..])))
}

/// The piece at each position that `pattern` may test, in a sequence of `length` terms.
pub fn placed(pattern: &RunShape, length: i64) -> impl Iterator<Item = (i64, &Piece)> {
    let (front, back) = ends(pattern);
    [(0, front), (length - terms_in(back), back)].into_iter().flat_map(|(mut next, pieces)| {
        pieces.iter().flat_map(move |piece| {
            let start = next;
            next += piece.count.min;
            let end = if matches!(piece.shape, TermShape::Any) { start } else { next };
            (start..end).map(move |at| (at, piece))
        })
    })
}
