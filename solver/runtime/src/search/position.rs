//! What the algorithms walk on: a node of the tables, or a state with its generated code.

use solver_core::bits::width_of;

use super::NoSolution;
use super::faults::traced;
use super::rules::{Edge, Expansion, try_each};
use crate::facts::known;
use crate::generated::Part;
use crate::puzzle::{Words, tries};
use crate::{Fault, Node, Puzzle, Refusal};

/// Where a search may start: any `State`, or a [`Node`].
pub trait Position: Copy + Eq + Send + Sync + 'static {
    /// The puzzle's `State`.
    type State: Puzzle;

    /// A position packed: the words of a state, or the index of a node.
    #[doc(hidden)]
    type Packed: Words;

    /// How many of the lowest bits of those are used.
    #[doc(hidden)]
    fn packed_bits() -> u32;

    /// The fields that lie in those bits, if they are known.
    #[doc(hidden)]
    fn fields() -> &'static [Part] {
        &[]
    }

    #[doc(hidden)]
    fn pack(self) -> Self::Packed;

    #[doc(hidden)]
    fn unpack(words: Self::Packed) -> Self;

    #[doc(hidden)]
    fn to_state(self) -> Self::State;

    /// This position as a start.
    #[doc(hidden)]
    fn admitted(self) -> Result<Self, NoSolution>;

    #[doc(hidden)]
    fn matches_goal(self) -> Result<bool, Fault>;

    /// Where the move at this place in move order leads, if it is legal.
    #[doc(hidden)]
    fn follow(self, mv: u64) -> Result<Option<Self>, Fault>;

    /// Visits each legal move and its result, in move order, up to the first move that faults.
    #[doc(hidden)]
    fn follow_all(self, visit: impl FnMut(Edge<Self>)) -> Expansion;

    /// What a legal move costs.
    #[doc(hidden)]
    fn edge_cost(self, mv: u64) -> Result<u64, Fault>;

    /// If this position stands for a class of states: the move and the result that `step` is, from `real` in that class.
    #[doc(hidden)]
    #[inline(always)]
    fn real_step(self, step: (u64, Self), _real: Self) -> (u64, Self) {
        step
    }
}

impl<S: Puzzle> Position for S {
    type State = S;

    type Packed = S::Words;

    #[inline(always)]
    fn packed_bits() -> u32 {
        S::facts().bits
    }

    fn fields() -> &'static [Part] {
        S::facts().fields
    }

    #[inline(always)]
    fn pack(self) -> S::Words {
        self.to_words()
    }

    #[inline(always)]
    fn unpack(words: S::Words) -> S {
        S::from_words(words)
    }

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
    fn follow(self, mv: u64) -> Result<Option<S>, Fault> {
        legal(self.step_at(mv))
    }

    #[inline]
    fn follow_all(self, mut visit: impl FnMut(Edge<S>)) -> Expansion {
        if known!(S, |facts| facts.is_narrowed() || facts.moves > u32::MAX as u64) {
            return try_each(self, tries(self), visit);
        }
        match self.successors(
            #[inline(always)]
            |mv, to| visit(Edge { to, mv, tried: mv as u32 + 1 }),
        ) {
            Ok(()) => Expansion::complete(S::facts().moves as u32),
            Err((mv, fault)) => Expansion { tried: mv as u32 + 1, fault: Some(fault), last_move: mv },
        }
    }

    #[inline]
    fn edge_cost(self, mv: u64) -> Result<u64, Fault> {
        if S::facts().has_cost { self.cost_at(mv).map(u64::from) } else { Ok(1) }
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

    type Packed = [u64; 1];

    #[inline(always)]
    fn packed_bits() -> u32 {
        width_of(S::NODE_COUNT as u64)
    }

    #[inline]
    fn pack(self) -> [u64; 1] {
        [self.index() as u64]
    }

    #[inline]
    fn unpack([index]: [u64; 1]) -> Self {
        Self::at(index as usize)
    }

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
    fn follow(self, mv: u64) -> Result<Option<Self>, Fault> {
        Ok(self.edge(mv).map(|edge| edge.target))
    }

    #[inline]
    fn follow_all(self, mut visit: impl FnMut(Edge<Self>)) -> Expansion {
        // The tables do not say which moves the state ruled out, so there only the legal ones count as tried.
        let (is_narrowed, mut tried) = (S::facts().is_narrowed(), 0);
        self.raw_edges().for_each(|edge| {
            tried = if is_narrowed { tried + 1 } else { edge.mv as u32 + 1 };
            visit(Edge { to: edge.target, mv: edge.mv, tried });
        });
        Expansion::complete(if is_narrowed { tried } else { S::facts().moves as u32 })
    }

    #[inline]
    fn edge_cost(self, mv: u64) -> Result<u64, Fault> {
        Ok(if S::facts().has_cost { self.edge(mv).map_or(0, |edge| edge.cost().into()) } else { 1 })
    }
}
