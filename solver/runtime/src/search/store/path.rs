//! The stack of a depth-first search, and the set of the states on it.

use alloc::vec::Vec;

use super::hash;
use crate::Fault;
use crate::puzzle::Place;
use crate::search::budget::Meter;
use crate::search::faults::fault_along;
use crate::search::rules::{Edge, Expansion};
use crate::search::solution::Route;
use crate::search::{NoSolution, PlaceOf, Position, Rules, Solution, Stats};

struct Frame<P, M> {
    state: P,
    /// The move that led here.
    mv: M,
    /// How many of the state's moves have been counted as tried.
    counted: u32,
    /// Its edges begin at `first` and run to the next frame's; those from `next` on are still to be taken.
    first: usize,
    next: usize,
    expansion: Expansion,
}

/// A path from the start, with the edges that are still to be taken from each state on it. `P` is a position, or
/// its number in a table.
///
/// A state's edges are generated together, but its moves are counted, and its fault is met, only as they are reached.
pub struct Path<P, M> {
    /// Never empty.
    frames: Vec<Frame<P, M>>,
    edges: Vec<Edge<P, M>>,
}

impl<P, M> Frame<P, M> {
    #[inline]
    const fn new(state: P, mv: M, first: usize) -> Self {
        Self { state, mv, counted: 0, first, next: first, expansion: Expansion::complete(0) }
    }
}

impl<P: Copy, M: Place> Path<P, M> {
    pub fn new(start: P) -> Self {
        Self { frames: alloc::vec![Frame::new(start, M::FIRST, 0)], edges: Vec::new() }
    }

    /// How many moves have been made.
    #[inline]
    pub const fn depth(&self) -> usize {
        self.frames.len() - 1
    }

    #[inline]
    pub fn last(&self) -> P {
        self.frames[self.depth()].state
    }

    /// The bytes in use.
    #[inline]
    pub const fn bytes(&self) -> usize {
        self.frames.len() * size_of::<Frame<P, M>>() + self.edges.len() * size_of::<Edge<P, M>>()
    }

    /// Makes a move. The new state has no edges until it is expanded.
    #[inline(always)]
    pub fn enter(&mut self, edge: Edge<P>) {
        self.frames.push(Frame::new(edge.to, M::new(edge.mv), self.edges.len()));
    }

    /// Takes back the last move, and says whether there was one.
    #[inline]
    pub fn leave(&mut self) -> bool {
        let depth = self.depth();
        self.edges.truncate(self.frames[depth].first);
        self.frames.truncate(depth.max(1));
        depth > 0
    }

    /// Gives the last state the edges that `generate` pushes, in place of any that it had.
    #[inline]
    pub fn set_edges(&mut self, generate: impl FnOnce(P, &mut Vec<Edge<P, M>>) -> Expansion) {
        let depth = self.depth();
        let frame = &mut self.frames[depth];
        self.edges.truncate(frame.first);
        (frame.next, frame.counted) = (frame.first, 0);
        frame.expansion = generate(frame.state, &mut self.edges);
    }

    /// Takes the next edge of the last state, and counts the moves tried on the way to it. After `None`, leave the
    /// state or expand it again. An error is a fault and its move.
    #[inline]
    pub fn take_edge(&mut self, stats: &mut Stats) -> Result<Option<Edge<P>>, (Fault, u64)> {
        let depth = self.depth();
        let frame = &mut self.frames[depth];
        let Some(&edge) = self.edges.get(frame.next) else {
            stats.tried += u64::from(frame.expansion.tried - frame.counted);
            return frame.expansion.fault.map_or(Ok(None), |fault| Err((fault, frame.expansion.last_move)));
        };
        stats.tried += u64::from(edge.tried - frame.counted);
        frame.counted = edge.tried;
        frame.next += 1;
        Ok(Some(Edge { to: edge.to, mv: edge.mv.into(), tried: edge.tried }))
    }

    /// The path, with the `position` of each of its states.
    pub fn route<Q>(&self, position: impl Fn(P) -> Q) -> Route<Q> {
        let steps = self.frames[1..].iter().map(|frame| (frame.mv.into(), position(frame.state))).collect();
        (position(self.frames[0].state), steps)
    }
}

impl<P: Position> Path<P, PlaceOf<P>> {
    /// Generates the edges of the last state, afresh if it has had them before.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        rules: &impl Rules<P>,
        meter: &mut Meter<impl FnMut(Stats)>,
    ) -> Result<(), NoSolution> {
        meter.expand(1)?;
        self.set_edges(|state, edges| rules.expand(state, |edge| edges.push(edge.stored())));
        Ok(())
    }

    /// [`take_edge`](Self::take_edge), with a trace for a fault.
    #[inline]
    pub fn next_edge(&mut self, stats: &mut Stats) -> Result<Option<Edge<P>>, NoSolution> {
        self.take_edge(stats).map_err(|(fault, mv)| self.trace(fault, Some(mv)))
    }

    #[inline]
    pub fn is_at_goal(&self, rules: &impl Rules<P>) -> Result<bool, NoSolution> {
        rules.is_goal(self.last()).map_err(|fault| self.trace(fault, None))
    }

    /// The path as a solution.
    pub fn solution(&self, stats: Stats) -> Result<Solution<P::State>, NoSolution> {
        Solution::along(self.route(|state| state), stats)
    }

    /// The error for a fault in the last state, or in its move `mv`.
    #[cold]
    pub fn trace(&self, fault: Fault, mv: Option<u64>) -> NoSolution {
        fault_along(fault, self.route(|state| state), mv)
    }
}

struct Entry<P> {
    state: P,
    /// The chain that it heads, and the entry that headed it before.
    chain: u32,
    below: u32,
}

/// A stack of states that tells in constant time whether it holds one: a hash table whose chains run down the stack.
pub struct OnPath<P> {
    entries: Vec<Entry<P>>,
    /// The newest entry of each chain, or `NONE`. There is a power of two of chains.
    heads: Vec<u32>,
}

const NONE: u32 = u32::MAX;
/// Chains for each entry, at the least: most are empty, so that a miss is one load and a branch that is predicted.
const SPARSENESS: usize = 4;

impl<P: Position> OnPath<P> {
    pub fn new(start: P) -> Self {
        let mut stack = Self { entries: Vec::new(), heads: alloc::vec![NONE; 64] };
        stack.push(start);
        stack
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.entries.len()
    }

    /// The bytes in use.
    #[inline]
    pub const fn bytes(&self) -> usize {
        self.entries.len() * size_of::<Entry<P>>() + self.heads.len() * size_of::<u32>()
    }

    #[inline]
    pub fn contains(&self, state: P) -> bool {
        let mut next = self.heads[self.chain(state)];
        while let Some(entry) = self.entries.get(next as usize) {
            if entry.state == state {
                return true;
            }
            next = entry.below;
        }
        false
    }

    #[inline(always)]
    pub fn push(&mut self, state: P) {
        if self.entries.len() * SPARSENESS >= self.heads.len() {
            self.grow();
        }
        let entry = self.link(state, self.entries.len());
        self.entries.push(entry);
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(entry) = self.entries.pop() {
            self.heads[entry.chain as usize] = entry.below;
        }
    }

    #[inline]
    fn chain(&self, state: P) -> usize {
        hash(state.pack().as_ref()) as u32 as usize & (self.heads.len() - 1)
    }

    /// Makes the entry at `place` the head of its chain.
    #[inline]
    fn link(&mut self, state: P, place: usize) -> Entry<P> {
        let chain = self.chain(state);
        Entry { state, chain: chain as u32, below: core::mem::replace(&mut self.heads[chain], place as u32) }
    }

    #[cold]
    fn grow(&mut self) {
        let chains = self.heads.len() * if self.heads.len() < 1024 { 16 } else { 2 };
        self.heads = alloc::vec![NONE; chains];
        for place in 0..self.entries.len() {
            self.entries[place] = self.link(self.entries[place].state, place);
        }
    }
}
