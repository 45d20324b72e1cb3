//! Moves as Rust values, and their places in move order.

use core::cmp::Ordering;

use super::{Argument, Part, Typed};

/// One entry of `moves`.
#[derive(Debug, PartialEq, Eq)]
pub struct MoveName {
    /// Its name.
    pub name: &'static str,
    /// The place of its first move in move order.
    pub first: u64,
    /// Its arguments.
    pub arguments: &'static [Part],
}

/// What `Move::ALL` asks of a `Move` that has too many values. Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "`Move::ALL` lists up to 65,536 moves, and this puzzle has more: use `state.legal_moves()`",
    label = "too many to list"
)]
pub trait Listed {}

/// Move order, on moves given as their name and their arguments.
pub fn compare_moves(left: (&MoveName, &[&dyn Argument]), right: (&MoveName, &[&dyn Argument])) -> Ordering {
    let arguments = left.0.arguments.iter().zip(left.1.iter().zip(right.1));
    let orders = arguments.map(|(part, (&value, &other))| Typed { layout: part.layout, value }.compare(other));
    left.0.first.cmp(&right.0.first).then_with(|| orders.fold(Ordering::Equal, Ordering::then))
}

/// The refusal of a move with an argument outside its type, given how the move is declared.
#[doc(hidden)]
#[macro_export]
macro_rules! __outside {
    ($declared:literal) => {{
        use $crate::__private::rules::{FaultKind, FaultSite, ops};
        const { ops::fault(&FaultSite { kind: FaultKind::Misfit, culprit: $declared }) }
    }};
}

// The compiler writes long lists as byte strings, and what follows reads them back while rustc evaluates consts.
// It gives up after two million calls and turns of a loop, so these make as few as they can.

/// The moves whose places in `all` are given, two bytes each, the lower first.
pub const fn pick<M: Copy, const N: usize>(all: &[M], places: &[u8]) -> [M; N] {
    let (mut moves, mut at) = ([all[0]; N], 0);
    while at < N {
        moves[at] = all[places[2 * at] as usize | (places[2 * at + 1] as usize) << 8];
        at += 1;
    }
    moves
}

/// Numbers in LEB128, each with its sign moved to the lowest bit.
#[derive(Debug)]
pub struct Script(pub &'static [u8]);

impl Script {
    /// The next number, or 0 at the end.
    pub const fn read(&mut self) -> i64 {
        let (mut bits, mut shift) = (0, 0);
        while let [byte, rest @ ..] = self.0 {
            self.0 = rest;
            bits |= (*byte as u64 & 0x7f) << shift;
            shift += 7;
            if *byte < 0x80 {
                break;
            }
        }
        (bits >> 1) as i64 ^ -((bits & 1) as i64)
    }
}

/// The `count` values of an argument's type, from a [`Script`] that tells how each differs from the one before:
/// each changed element's place, from 1, and its code; then the length, negated.
#[doc(hidden)]
#[macro_export]
macro_rules! __replay {
    ($script:literal, $count:literal, $capacity:literal, $elements:ident, |$list:ident| $whole:expr) => {{
        let mut script = Script($script);
        let mut $list = ([$elements[0]; $capacity], 0);
        let (mut values, mut at) = ([$whole; $count], 0);
        while at < $count {
            let place = script.read();
            if place > 0 {
                $list.0[place as usize - 1] = $elements[script.read() as usize];
            } else {
                $list.1 = -place as usize;
                values[at] = $whole;
                at += 1;
            }
        }
        values
    }};
}
