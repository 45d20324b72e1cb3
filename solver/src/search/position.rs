//! What the algorithms walk on: a node of the tables, or a state with its generated code.

use super::NoSolution;
use super::faults::traced;
use crate::{Fault, Node, Puzzle, Refusal};

/// The widest state that is its own dense index.
const DENSE_BITS: u32 = if usize::BITS < 32 { usize::BITS } else { 32 };

/// Where a search may start: any `State`, or a [`Node`].
pub trait Position: Copy + Eq + Send + Sync + 'static {
    /// The puzzle's `State`.
    type State: Puzzle;

    /// A bound on [`dense_index`](Self::dense_index), if the positions are few enough to have one.
    #[doc(hidden)]
    const DENSE_RANGE: Option<u64>;

    #[doc(hidden)]
    fn to_state(self) -> Self::State;

    /// This position as a start.
    #[doc(hidden)]
    fn admitted(self) -> Result<Self, NoSolution>;

    #[doc(hidden)]
    fn matches_goal(self) -> Result<bool, Fault>;

    /// Where the move at this place in move order leads, if it is legal.
    #[doc(hidden)]
    fn follow(self, mv: usize) -> Result<Option<Self>, Fault>;

    /// Visits each legal move and its result, in move order, up to the first move that faults.
    #[doc(hidden)]
    fn follow_all(self, visit: impl FnMut(usize, Self)) -> Result<(), (usize, Fault)>;

    /// What a legal move costs.
    #[doc(hidden)]
    fn edge_cost(self, mv: usize) -> Result<u64, Fault>;

    /// A number that no other position has, where there is a [`DENSE_RANGE`](Self::DENSE_RANGE).
    #[doc(hidden)]
    fn dense_index(self) -> usize;

    /// A hash whose every bit is usable.
    #[doc(hidden)]
    fn hash_code(self) -> u64;

    /// Equality without a branch.
    #[doc(hidden)]
    fn same_as(self, other: Self) -> bool;
}

/// Folds the halves of a product together, so that each bit of the result depends on all of `word`.
#[inline(always)]
pub(super) const fn mix(word: u64) -> u64 {
    let product = word as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<S: Puzzle> Position for S {
    type State = S;

    const DENSE_RANGE: Option<u64> = if S::BITS <= DENSE_BITS { Some(1 << S::BITS) } else { None };

    #[inline(always)]
    fn to_state(self) -> S {
        self
    }

    fn admitted(self) -> Result<S, NoSolution> {
        legal(self.admit()).map_err(|fault| traced(fault, self, [], None))?.ok_or(NoSolution::Inadmissible)
    }

    #[inline]
    fn matches_goal(self) -> Result<bool, Fault> {
        self.is_goal()
    }

    #[inline]
    fn follow(self, mv: usize) -> Result<Option<S>, Fault> {
        legal(self.step(S::MOVES[mv]))
    }

    #[inline]
    fn follow_all(self, visit: impl FnMut(usize, S)) -> Result<(), (usize, Fault)> {
        self.successors(visit)
    }

    #[inline]
    fn edge_cost(self, mv: usize) -> Result<u64, Fault> {
        if S::HAS_COST { self.cost_at(mv).map(u64::from) } else { Ok(1) }
    }

    #[inline]
    fn dense_index(self) -> usize {
        self.to_words().as_ref().first().map_or(0, |&word| word as usize)
    }

    #[inline]
    fn hash_code(self) -> u64 {
        self.to_words().as_ref().iter().fold(0, |hash, word| mix(hash ^ word))
    }

    #[inline]
    fn same_as(self, other: S) -> bool {
        let (ours, theirs) = (self.to_words(), other.to_words());
        ours.as_ref().iter().zip(theirs.as_ref()).fold(0, |difference, (a, b)| difference | a ^ b) == 0
    }
}

#[inline]
fn legal<S>(result: Result<S, Refusal>) -> Result<Option<S>, Fault> {
    match result {
        Ok(state) => Ok(Some(state)),
        Err(Refusal::Impossible | Refusal::Inadmissible) => Ok(None),
        Err(Refusal::Fault(fault)) => Err(fault),
    }
}

impl<S: Puzzle> Position for Node<S> {
    type State = S;

    const DENSE_RANGE: Option<u64> = Some(S::NODE_COUNT as u64);

    #[inline]
    fn to_state(self) -> S {
        self.state()
    }

    fn admitted(self) -> Result<Self, NoSolution> {
        Ok(self)
    }

    #[inline]
    fn matches_goal(self) -> Result<bool, Fault> {
        Ok(self.is_goal())
    }

    #[inline]
    fn follow(self, mv: usize) -> Result<Option<Self>, Fault> {
        Ok(self.edge(mv).map(|edge| edge.target))
    }

    #[inline]
    fn follow_all(self, mut visit: impl FnMut(usize, Self)) -> Result<(), (usize, Fault)> {
        self.raw_edges().for_each(|edge| visit(edge.mv, edge.target));
        Ok(())
    }

    #[inline]
    fn edge_cost(self, mv: usize) -> Result<u64, Fault> {
        Ok(if S::HAS_COST { self.edge(mv).map_or(0, |edge| edge.cost().into()) } else { 1 })
    }

    #[inline]
    fn dense_index(self) -> usize {
        self.index()
    }

    #[inline]
    fn hash_code(self) -> u64 {
        mix(self.index() as u64)
    }

    #[inline]
    fn same_as(self, other: Self) -> bool {
        self == other
    }
}
