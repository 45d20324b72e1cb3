//! A state's place in a graph that was made at run time.

use core::hash::{Hash, Hasher};
use core::{fmt, iter, ptr};

use super::Space;
use crate::Puzzle;

/// A state of a [`Space`]. Its methods are those of a [`Node`](crate::Node), and none of them searches.
#[derive(Clone, Copy)]
pub struct SpaceNode<'a, S: Puzzle> {
    space: &'a Space<S>,
    index: u32,
}

impl<'a, S: Puzzle> SpaceNode<'a, S> {
    pub(super) const fn at(space: &'a Space<S>, index: u32) -> Self {
        Self { space, index }
    }

    /// Its number, below [`Space::len`]: a key for tables of your own.
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// Its state.
    pub fn state(self) -> S {
        self.space.states.state(self.index)
    }

    /// Whether it is a goal.
    pub fn is_goal(self) -> bool {
        self.space.solved.best.lengths[self.index()] == 1
    }

    /// The least cost of reaching a goal, or `None` at a dead end. Without a `Cost`, that is the number of moves.
    pub fn distance(self) -> Option<u64> {
        let best = &self.space.solved.best;
        best.solves(self.index()).then(|| best.costs[self.index()])
    }

    /// The first move of the best solution, or `None` at a goal or a dead end.
    pub fn hint(self) -> Option<S::Move> {
        self.best_step().map(|(mv, _)| mv)
    }

    /// Each move of the best solution with the node that it leads to, or `None` at a dead end.
    ///
    /// The best solution has the least cost, then the fewest moves, and then comes first in move order.
    pub fn solution(self) -> Option<impl Iterator<Item = (S::Move, Self)> + Clone> {
        self.distance().map(|_| iter::successors(self.best_step(), |(_, node)| node.best_step()))
    }

    /// The node that `mv` leads to, or `None` if it is not legal here or leads out of the space.
    pub fn step(self, mv: S::Move) -> Option<Self> {
        self.edge_of(mv).map(|edge| self.follow(edge).1)
    }

    /// What `mv` costs here, where [`step`](Self::step) gives a node.
    pub fn cost(self, mv: S::Move) -> Option<u32> {
        self.edge_of(mv).map(|edge| self.space.solved.graph.cost(edge) as u32)
    }

    /// Each legal move that stays in the space, with the node that it leads to, in the order that they were tried.
    pub fn edges(self) -> impl ExactSizeIterator<Item = (S::Move, Self)> + DoubleEndedIterator + Clone {
        self.space.solved.graph.edges_of(self.index()).map(move |edge| self.follow(edge))
    }

    fn best_step(self) -> Option<(S::Move, Self)> {
        let best = &self.space.solved.best;
        (best.lengths[self.index()] > 1).then(|| self.follow(best.edges[self.index()] as usize))
    }

    fn edge_of(self, mv: S::Move) -> Option<usize> {
        let (graph, mv) = (&self.space.solved.graph, S::move_place(mv)?);
        graph.edges_of(self.index()).find(|&edge| graph.mv(edge) == mv)
    }

    fn follow(self, edge: usize) -> (S::Move, Self) {
        let graph = &self.space.solved.graph;
        (S::move_at(graph.mv(edge)), Self::at(self.space, graph.targets[edge]))
    }
}

impl<S: Puzzle> PartialEq for SpaceNode<'_, S> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.space, other.space) && self.index == other.index
    }
}

impl<S: Puzzle> Eq for SpaceNode<'_, S> {}

impl<S: Puzzle> Hash for SpaceNode<'_, S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.index.hash(hasher);
    }
}

impl<S: Puzzle> fmt::Debug for SpaceNode<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpaceNode").field("index", &self.index).field("state", &self.state()).finish()
    }
}
