//! The moves between numbered states.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::labels::Labels;
use crate::slices::zeros;

/// No node or edge.
pub(crate) const NONE: u32 = u32::MAX;

/// Nodes and their edges. The states lie in a [`Store`](crate::Store).
pub struct Graph {
    /// Where each node's edges begin, and where the last one's end. A node's edges are in move order.
    pub edge_starts: Box<[u32]>,
    /// The label of each edge's [move](Self::mv).
    pub edge_labels: Box<[u32]>,
    /// The moves that those stand for.
    pub labels: Labels,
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

    /// The move of an edge.
    #[inline(always)]
    pub fn mv(&self, edge: usize) -> u64 {
        self.labels.mv(self.edge_labels[edge])
    }

    /// The labels that some edge has.
    pub(crate) fn used_labels(&self) -> Vec<u32> {
        let (mut is_used, mut used, mut edges) = (zeros::<bool>(self.labels.count()), Vec::new(), &*self.edge_labels);
        while let [label, later @ ..] = edges {
            if !is_used[*label as usize] {
                is_used[*label as usize] = true;
                used.push(*label);
            }
            edges = later;
        }
        used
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
}

/// A graph that is still growing, node by node.
pub(crate) struct GraphBuilder {
    pub edge_starts: Vec<u32>,
    pub edge_labels: Vec<u32>,
    pub labels: Labels,
    pub targets: Vec<u32>,
    pub costs: Option<Vec<u32>>,
    pub uncertain: Vec<bool>,
}

impl GraphBuilder {
    pub fn new(has_cost: bool) -> Self {
        let (edge_labels, targets, uncertain) = Default::default();
        Self {
            edge_starts: vec![0],
            edge_labels,
            labels: Labels::new(),
            targets,
            costs: has_cost.then(Vec::new),
            uncertain,
        }
    }

    /// Gives the next node an edge.
    pub fn push(&mut self, mv: u64, target: u32, cost: u32) {
        self.edge_labels.push(self.labels.add(mv));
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
        let Self { edge_starts, edge_labels, labels, targets, costs, uncertain } = self;
        let (edge_starts, edge_labels, targets) = (edge_starts.into(), edge_labels.into(), targets.into());
        Graph { edge_starts, edge_labels, labels, targets, costs: costs.map(Vec::into), uncertain: uncertain.into() }
    }
}
