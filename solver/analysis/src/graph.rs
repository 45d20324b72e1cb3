//! The moves between numbered states.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::fairness::Fairness;

/// No node or edge.
pub(crate) const NONE: u32 = u32::MAX;

/// Nodes and their edges. The states lie in a [`Store`](crate::Store).
#[derive(Debug)]
pub struct Graph {
    /// Where each node's edges begin, and where the last one's end. A node's edges are in move order.
    pub edge_starts: Box<[u32]>,
    /// Each edge's move.
    pub moves: Box<[u32]>,
    /// Each edge's target.
    pub targets: Box<[u32]>,
    /// Each edge's cost, if the rules have a `Cost`.
    pub costs: Option<Box<[u32]>>,
    /// Whether each edge is an event that a solution may not count on. Empty if no path needs to know.
    pub uncertain: Box<[bool]>,
}

impl Graph {
    /// How many nodes there are.
    pub fn nodes(&self) -> usize {
        self.edge_starts.len() - 1
    }

    /// The edges of a node.
    pub fn edges_of(&self, node: usize) -> Range<usize> {
        self.edge_starts[node] as usize..self.edge_starts[node + 1] as usize
    }

    /// What an edge costs.
    #[inline(always)]
    pub fn cost(&self, edge: usize) -> u64 {
        if let Some(costs) = &self.costs { costs[edge] as u64 } else { 1 }
    }

    /// Whether a solution may take an edge.
    #[inline(always)]
    #[expect(clippy::len_zero, reason = "`is_empty` is a call without optimisation")]
    pub fn is_certain(&self, edge: usize) -> bool {
        self.uncertain.len() == 0 || !self.uncertain[edge]
    }

    /// Fills in [`uncertain`](Self::uncertain).
    pub(crate) fn mark_events(&mut self, fairness: &mut Fairness<'_>) {
        let mut uncertain = vec![false; self.targets.len()];
        for node in 0..self.nodes() {
            let edges = self.edges_of(node);
            let (moves, targets) = (&self.moves[edges.clone()], &self.targets[edges.clone()]);
            fairness.mark_uncertain(moves, &|place| targets[place] as usize != node, &mut uncertain[edges]);
        }
        self.uncertain = uncertain.into();
    }
}

/// A graph that is still growing, node by node.
pub(crate) struct GraphBuilder {
    pub edge_starts: Vec<u32>,
    pub moves: Vec<u32>,
    pub targets: Vec<u32>,
    pub costs: Option<Vec<u32>>,
    pub uncertain: Vec<bool>,
}

impl GraphBuilder {
    pub fn new(has_cost: bool) -> Self {
        let (moves, targets, uncertain) = Default::default();
        Self { edge_starts: vec![0], moves, targets, costs: has_cost.then(Vec::new), uncertain }
    }

    /// Gives the next node an edge.
    pub fn push(&mut self, mv: u32, target: u32, cost: u32) {
        self.moves.push(mv);
        self.targets.push(target);
        if let Some(costs) = &mut self.costs {
            costs.push(cost);
        }
    }

    /// Goes on to the node after the next.
    pub fn end_node(&mut self) {
        self.edge_starts.push(self.targets.len() as u32);
    }

    pub fn finish(self) -> Graph {
        let Self { edge_starts, moves, targets, costs, uncertain } = self;
        let (edge_starts, moves, targets) = (edge_starts.into(), moves.into(), targets.into());
        Graph { edge_starts, moves, targets, costs: costs.map(Vec::into), uncertain: uncertain.into() }
    }
}
