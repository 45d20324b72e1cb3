//! The goals and moves that a search sees: the puzzle's own, wrapped in each option that changes them.

use solver_core::table::{finish, mix};

use super::{MoveOf, Position};
use crate::facts::known;
use crate::{Fault, Puzzle};

/// A legal move out of some position.
#[derive(Clone, Copy)]
pub struct Edge<P, M = u64> {
    pub(crate) to: P,
    /// The move's place in move order.
    pub(crate) mv: M,
    /// How many moves of the position have been tried once this one has.
    pub(crate) tried: u32,
}

#[cfg(feature = "alloc")]
impl<P> Edge<P> {
    /// This edge as a search stores it.
    #[inline(always)]
    pub(crate) fn stored<M: crate::puzzle::Place>(self) -> Edge<P, M> {
        Edge { to: self.to, mv: M::new(self.mv), tried: self.tried }
    }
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
    pub(crate) last_move: u64,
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
    fn allows(&self, from: P, mv: u64, to: P) -> bool;

    /// Visits the legal moves in the order that they are tried, allowed or not.
    #[doc(hidden)]
    fn try_moves(&self, from: P, visit: impl FnMut(Edge<P>)) -> Expansion;

    /// Visits the moves that may be made, in the order that they are tried.
    #[doc(hidden)]
    #[inline]
    fn expand(&self, from: P, mut visit: impl FnMut(Edge<P>)) -> Expansion {
        self.try_moves(
            from,
            #[inline(always)]
            |edge| {
                if self.allows(from, edge.mv, edge.to) {
                    visit(edge);
                }
            },
        )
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
    fn allows(&self, _: P, _: u64, _: P) -> bool {
        true
    }

    #[inline]
    fn try_moves(&self, from: P, visit: impl FnMut(Edge<P>)) -> Expansion {
        from.follow_all(visit)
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
    fn allows(&self, from: P, mv: u64, to: P) -> bool {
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
    fn allows(&self, from: P, mv: u64, to: P) -> bool {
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
    fn allows(&self, from: P, mv: u64, to: P) -> bool {
        self.rules.allows(from, mv, to)
    }

    #[inline]
    fn try_moves(&self, from: P, visit: impl FnMut(Edge<P>)) -> Expansion {
        let moves = || (self.order)(from.to_state()).into_iter().map(P::State::move_place);
        // The moves tried are bits on the stack, so a puzzle with few moves must not pay for the most.
        if known!(P::State, |facts| facts.moves <= 4 * 64) {
            try_each(from, distinct::<P::State, 4, _>(moves), visit)
        } else {
            try_each(from, distinct::<P::State, 1024, _>(moves), visit)
        }
    }
}

/// The first of each of `moves`. With more than `64 * WORDS` moves, some share a bit, and only the list can tell.
fn distinct<S: Puzzle, const WORDS: usize, I: Iterator<Item = Option<u64>>>(
    moves: impl Fn() -> I,
) -> impl Iterator<Item = Option<u64>> {
    let (mut met, is_shared) = ([0u64; WORDS], S::facts().moves > 64 * WORDS as u64);
    let mut is_first = move |&(place, mv): &(usize, Option<u64>), moves: &dyn Fn() -> I| {
        let Some(index) = mv else { return true };
        let bit = if is_shared { finish(mix(0, index)).into() } else { index };
        let word = &mut met[(bit / 64 % WORDS as u64) as usize];
        let is_new = core::mem::replace(word, *word | 1 << (bit % 64)) >> (bit % 64) & 1 == 0;
        is_new || is_shared && moves().take(place).all(|earlier| earlier != mv)
    };
    moves().enumerate().filter(move |listed| is_first(listed, &moves)).map(|(_, mv)| mv)
}

/// Tries each of `moves`, where `None` stands for one that is outside its type.
#[inline]
pub(super) fn try_each<P: Position>(
    from: P,
    moves: impl Iterator<Item: Into<Option<u64>>>,
    mut visit: impl FnMut(Edge<P>),
) -> Expansion {
    let mut tried = 0u32;
    for mv in moves {
        tried = tried.saturating_add(1);
        let Some(mv) = mv.into() else { continue };
        match from.follow(mv) {
            Ok(Some(to)) => visit(Edge { to, mv, tried }),
            Ok(None) => {}
            Err(fault) => return Expansion { tried, fault: Some(fault), last_move: mv },
        }
    }
    Expansion::complete(tried)
}
