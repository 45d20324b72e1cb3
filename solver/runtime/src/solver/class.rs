//! Lets a search keep one state for each class of states that differ only by a permutation of symmetric types.

use core::cell::RefCell;

use solver_analysis::{Classes, Symmetry};

use crate::generated::Part;
use crate::generated::claims::is_sure;
use crate::puzzle::tries;
use crate::search::rules::{Edge, Expansion};
use crate::{Fault, NoSolution, Position, Puzzle};

/// A state whose moves lead to the states that stand for their results' classes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Class<S>(pub(crate) S);

std::thread_local! {
    /// The classes that this thread last asked for. A position is `Copy`, and so can hold none.
    static LATEST: RefCell<Option<(&'static Symmetry<'static>, Classes)>> = const { RefCell::new(None) };
}

impl<S: Puzzle> Class<S> {
    #[inline(never)]
    fn of(state: S) -> Self {
        let (facts, mut words) = (S::facts(), state.to_words());
        let Some(symmetry) = facts.symmetry else { return Self(state) };
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(known, ..)| !core::ptr::eq(*known, symmetry) && *known != symmetry);
            let (_, classes) = latest.get_or_insert_with(|| (symmetry, Classes::new(symmetry, facts.words())));
            classes.represent(&mut words.as_mut()[..facts.words()]);
        });
        Self(S::from_words(words))
    }

    /// All that a search knows of a move, or `None` if the rules go wrong.
    fn effect(self, mv: u64) -> Option<Option<(Self, u64, bool)>> {
        let Some(to) = self.follow(mv).ok()? else { return Some(None) };
        Some(Some((to, self.edge_cost(mv).ok()?, is_sure(self.0, mv).ok()?)))
    }
}

impl<S: Puzzle> Position for Class<S> {
    type State = S;

    type Packed = S::Words;

    #[inline(always)]
    fn packed_bits() -> u32 {
        S::packed_bits()
    }

    fn fields() -> &'static [Part] {
        S::facts().fields
    }

    #[inline(always)]
    fn pack(self) -> S::Words {
        self.0.pack()
    }

    #[inline(always)]
    fn unpack(words: S::Words) -> Self {
        Self(S::unpack(words))
    }

    #[inline(always)]
    fn to_state(self) -> S {
        self.0
    }

    fn admitted(self) -> Result<Self, NoSolution> {
        self.0.admitted().map(Self)
    }

    #[inline]
    fn matches_goal(self) -> Result<bool, Fault> {
        self.0.is_goal()
    }

    fn follow(self, mv: u64) -> Result<Option<Self>, Fault> {
        Ok(self.0.follow(mv)?.map(Self::of))
    }

    #[inline]
    fn follow_all(self, mut visit: impl FnMut(Edge<Self>)) -> Expansion {
        self.0.follow_all(|Edge { to, mv, tried }| visit(Edge { to: Self::of(to), mv, tried }))
    }

    #[inline]
    fn edge_cost(self, mv: u64) -> Result<u64, Fault> {
        self.0.edge_cost(mv)
    }

    fn real_step(self, (mv, to): (u64, Self), real: Self) -> (u64, Self) {
        let wanted = self.effect(mv);
        let own = tries(real.0).find(|&own| real.effect(own) == wanted).unwrap_or(mv);
        (own, real.0.step_at(own).map_or(to, Self))
    }
}
