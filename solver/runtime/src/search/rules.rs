//! The goals and moves that a search sees: the puzzle's own, wrapped in each option that changes them.

use super::{MoveOf, Position};
use crate::facts::known;
use crate::{Fault, Puzzle};

/// A legal move out of some position.
#[derive(Clone, Copy)]
pub struct Edge<P> {
    pub(crate) to: P,
    /// The move's place in move order.
    pub(crate) mv: u32,
    /// How many moves of the position have been tried once this one has.
    pub(crate) tried: u32,
}

/// How trying the moves of a position ended.
#[derive(Clone, Copy)]
pub struct Expansion {
    pub(crate) tried: u32,
    /// The fault of the last move tried, which stopped the rest.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "the tables hold no fault"))]
    pub(crate) fault: Option<Fault>,
    /// That move, if there is a fault.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "the tables hold no fault"))]
    pub(crate) last_move: u32,
}

impl Expansion {
    #[inline]
    pub(crate) const fn complete(tried: u32) -> Self {
        Self { tried, fault: None, last_move: 0 }
    }
}

/// A puzzle's rules as a [`Search`](super::Search) sees them, after `until`, `allow` and `order`.
pub trait Rules<P: Position> {
    /// Whether the goals are the puzzle's own.
    #[doc(hidden)]
    const HAS_OWN_GOAL: bool;

    #[doc(hidden)]
    fn is_goal(&self, at: P) -> Result<bool, Fault>;

    /// Whether a legal move may be made.
    #[doc(hidden)]
    fn allows(&self, from: P, mv: usize, to: P) -> bool;

    /// Visits the legal moves in the order that they are tried, allowed or not.
    #[doc(hidden)]
    fn try_moves(&self, from: P, visit: impl FnMut(Edge<P>)) -> Expansion;

    /// Visits the moves that may be made, in the order that they are tried.
    #[doc(hidden)]
    #[inline]
    fn expand(&self, from: P, mut visit: impl FnMut(Edge<P>)) -> Expansion {
        self.try_moves(from, |edge| {
            if self.allows(from, edge.mv as usize, edge.to) {
                visit(edge);
            }
        })
    }
}

/// The puzzle's own goals and moves.
#[derive(Clone, Copy, Debug)]
pub struct AsWritten;

impl<P: Position> Rules<P> for AsWritten {
    const HAS_OWN_GOAL: bool = true;

    #[inline]
    fn is_goal(&self, at: P) -> Result<bool, Fault> {
        at.matches_goal()
    }

    #[inline(always)]
    fn allows(&self, _: P, _: usize, _: P) -> bool {
        true
    }

    #[inline]
    fn try_moves(&self, from: P, mut visit: impl FnMut(Edge<P>)) -> Expansion {
        match from.follow_all(|mv, to| visit(Edge { to, mv: mv as u32, tried: mv as u32 + 1 })) {
            Ok(()) => Expansion::complete(P::State::facts().moves as u32),
            Err((mv, fault)) => Expansion { tried: mv as u32 + 1, fault: Some(fault), last_move: mv as u32 },
        }
    }
}

/// Rules with another goal, from [`Search::until`](super::Search::until).
#[derive(Clone, Copy, Debug)]
pub struct Until<R, F> {
    pub(crate) rules: R,
    pub(crate) goal: F,
}

impl<P: Position, R: Rules<P>, F: Fn(P::State) -> bool> Rules<P> for Until<R, F> {
    const HAS_OWN_GOAL: bool = false;

    #[inline]
    fn is_goal(&self, at: P) -> Result<bool, Fault> {
        Ok((self.goal)(at.to_state()))
    }

    #[inline]
    fn allows(&self, from: P, mv: usize, to: P) -> bool {
        self.rules.allows(from, mv, to)
    }

    #[inline]
    fn try_moves(&self, from: P, visit: impl FnMut(Edge<P>)) -> Expansion {
        self.rules.try_moves(from, visit)
    }
}

/// Rules with some transitions forbidden, from [`Search::allow`](super::Search::allow).
#[derive(Clone, Copy, Debug)]
pub struct Allow<R, F> {
    pub(crate) rules: R,
    pub(crate) allow: F,
}

impl<P: Position, R: Rules<P>, F: Fn(P::State, MoveOf<P>, P::State) -> bool> Rules<P> for Allow<R, F> {
    const HAS_OWN_GOAL: bool = R::HAS_OWN_GOAL;

    #[inline]
    fn is_goal(&self, at: P) -> Result<bool, Fault> {
        self.rules.is_goal(at)
    }

    #[inline]
    fn allows(&self, from: P, mv: usize, to: P) -> bool {
        self.rules.allows(from, mv, to) && (self.allow)(from.to_state(), P::State::move_at(mv), to.to_state())
    }

    #[inline]
    fn try_moves(&self, from: P, visit: impl FnMut(Edge<P>)) -> Expansion {
        self.rules.try_moves(from, visit)
    }
}

/// Rules with another order of moves, from [`Search::order`](super::Search::order).
#[derive(Clone, Copy, Debug)]
pub struct Order<R, F> {
    pub(crate) rules: R,
    pub(crate) order: F,
}

impl<P, R, F, I> Rules<P> for Order<R, F>
where
    P: Position,
    R: Rules<P>,
    F: Fn(P::State) -> I,
    I: IntoIterator<Item = MoveOf<P>>,
{
    const HAS_OWN_GOAL: bool = R::HAS_OWN_GOAL;

    #[inline]
    fn is_goal(&self, at: P) -> Result<bool, Fault> {
        self.rules.is_goal(at)
    }

    #[inline]
    fn allows(&self, from: P, mv: usize, to: P) -> bool {
        self.rules.allows(from, mv, to)
    }

    #[inline]
    fn try_moves(&self, from: P, visit: impl FnMut(Edge<P>)) -> Expansion {
        let moves = (self.order)(from.to_state()).into_iter();
        // The moves tried are bits on the stack, so a puzzle with few moves must not pay for the most.
        if known!(P::State, |facts| facts.moves <= 4 * 64) {
            try_each::<P, 4>(from, moves, visit)
        } else {
            try_each::<P, 1024>(from, moves, visit)
        }
    }
}

/// Tries each of `moves` once. The puzzle has at most `64 * WORDS` moves.
fn try_each<P: Position, const WORDS: usize>(
    from: P,
    moves: impl Iterator<Item = MoveOf<P>>,
    mut visit: impl FnMut(Edge<P>),
) -> Expansion {
    let mut done = [0u64; WORDS];
    let mut tried = 0u32;
    for index in moves.map(P::State::move_index) {
        if index.is_some_and(|mv| done[mv / 64] >> (mv % 64) & 1 == 1) {
            continue;
        }
        tried = tried.saturating_add(1);
        let Some(mv) = index else { continue };
        done[mv / 64] |= 1 << (mv % 64);
        match from.follow(mv) {
            Ok(Some(to)) => visit(Edge { to, mv: mv as u32, tried }),
            Ok(None) => {}
            Err(fault) => return Expansion { tried, fault: Some(fault), last_move: mv as u32 },
        }
    }
    Expansion::complete(tried)
}
