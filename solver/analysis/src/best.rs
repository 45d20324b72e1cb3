//! The best path from every node to a set of ends: the least cost, then the fewest moves, then move order.
//!
//! One search runs backwards from the ends. Counting moves after cost makes every edge lengthen a path, so moves that
//! cost nothing need no care, and no path goes on past an end.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::graph::{Graph, NONE};
use crate::heap::Heap;
use crate::slices::{running_totals, zeros};

/// What a search of a node takes besides its edges, and a turn through the heap, counted in edges.
const NODE_WORK: u64 = 2;
const HEAP_WORK: u64 = 25;

/// A graph with the best solution from each of its nodes.
pub struct Solved {
    /// The graph.
    pub graph: Graph,
    /// The paths to its goals.
    pub best: Best,
}

impl Solved {
    pub(crate) fn new(graph: Graph, goals: &[u32]) -> Self {
        let mut best = Best::new(graph.nodes());
        if !goals.is_empty() {
            best.search(&Reversed::new(&graph), goals);
        }
        Self { graph, best }
    }

    /// The best solutions among those that take none of the edges that are `blocked`, which has a place for each.
    pub fn without(&self, blocked: &[bool]) -> Best {
        let (Self { graph, best }, mut left_out) = (self, Box::<[bool]>::from(blocked));
        left_out.iter_mut().zip(&graph.uncertain).for_each(|(edge, uncertain)| *edge |= uncertain);
        let goals = best.order[..best.reached].partition_point(|&node| best.lengths[node as usize] == 1);
        let mut other = Best::new(graph.nodes());
        other.search(&Reversed::without(graph, &left_out), &best.order[..goals]);
        other
    }

    /// The best solution from `node`, if it has one.
    pub fn solution(&self, node: usize) -> Option<Solution> {
        let moves = self.best.path(&self.graph, node).into_iter().map(|edge| self.graph.mv(edge));
        self.best.solves(node).then(|| Solution { moves: moves.collect(), cost: self.best.costs[node] })
    }
}

/// A way to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Its moves, as places in move order.
    pub moves: Vec<u64>,
    /// What they cost in all.
    pub cost: u64,
}

/// The edges of a graph that a path may take, by target.
pub struct Reversed<'a> {
    /// Where the edges into each node begin, and where the last one's end.
    starts: Box<[u32]>,
    /// Each one's `source << 32 | edge`.
    arrivals: Box<[u64]>,
    costs: Option<&'a [u32]>,
}

impl<'a> Reversed<'a> {
    /// Reverses `graph`.
    pub fn new(graph: &'a Graph) -> Self {
        Self::without(graph, &graph.uncertain)
    }

    /// Reverses `graph`, less the edges that are `left_out`, which is empty if none is.
    pub(crate) fn without(graph: &'a Graph, left_out: &[bool]) -> Self {
        let (nodes, edges, keeps_all) = (graph.nodes(), graph.targets.len(), left_out.is_empty());
        let (mut starts, mut edge) = (zeros::<u32>(nodes + 1), 0);
        while edge < edges {
            if keeps_all || !left_out[edge] {
                starts[graph.targets[edge] as usize] += 1;
            }
            edge += 1;
        }
        running_totals(&mut starts);
        let (mut arrivals, mut node, mut edge) = (zeros(starts[nodes] as usize), 0, 0);
        while node < nodes {
            let (source, end) = ((node as u64) << 32, graph.edge_starts[node + 1] as usize);
            while edge < end {
                if keeps_all || !left_out[edge] {
                    let start = &mut starts[graph.targets[edge] as usize];
                    *start -= 1;
                    arrivals[*start as usize] = source | edge as u64;
                }
                edge += 1;
            }
            node += 1;
        }
        Self { starts, arrivals, costs: graph.costs.as_deref() }
    }
}

/// The best paths that one search found.
pub struct Best {
    /// How many nodes have a path.
    pub reached: usize,
    /// Those nodes, the nearest first.
    pub order: Box<[u32]>,
    /// How many nodes are on each node's path, both ends included: 0 if it has none, and 1 at an end.
    pub lengths: Box<[u32]>,
    /// What each path costs.
    pub costs: Box<[u64]>,
    /// The first edge of each path that has one.
    pub edges: Box<[u32]>,
}

impl Best {
    /// No path from any of `nodes`.
    pub fn new(nodes: usize) -> Self {
        Self { reached: 0, order: zeros(nodes), lengths: zeros(nodes), costs: zeros(nodes), edges: zeros(nodes) }
    }

    /// Finds the paths to `ends`, once. Gives the work that it took.
    pub fn search(&mut self, reversed: &Reversed<'_>, mut ends: &[u32]) -> u64 {
        while let [end, later @ ..] = ends {
            self.lengths[*end as usize] = 1;
            self.edges[*end as usize] = NONE;
            self.order[self.reached] = *end;
            self.reached += 1;
            ends = later;
        }
        match reversed.costs {
            Some(costs) => self.by_cost(reversed, costs),
            None => self.by_moves(reversed),
        }
    }

    fn by_moves(&mut self, reversed: &Reversed<'_>) -> u64 {
        let (nodes, mut next, mut work) = (self.order.len(), 0, 0);
        while next < self.reached {
            let node = self.order[next] as usize;
            let length = self.lengths[node] + 1;
            if self.reached == nodes && length > self.lengths[self.order[nodes - 1] as usize] {
                break;
            }
            let (mut at, end) = (reversed.starts[node] as usize, reversed.starts[node + 1] as usize);
            work += (end - at) as u64 + NODE_WORK;
            while at < end {
                let arrival = reversed.arrivals[at];
                let source = (arrival >> 32) as usize;
                let known = self.lengths[source];
                if known == 0 {
                    self.lengths[source] = length;
                    self.costs[source] = length as u64 - 1;
                    self.edges[source] = arrival as u32;
                    self.order[self.reached] = source as u32;
                    self.reached += 1;
                } else if known == length && (arrival as u32) < self.edges[source] {
                    self.edges[source] = arrival as u32;
                }
                at += 1;
            }
            next += 1;
        }
        work
    }

    fn by_cost(&mut self, reversed: &Reversed<'_>, costs: &[u32]) -> u64 {
        // A key is `cost << 64 | length << 32 | node`.
        let (mut heap, mut work) = (Heap::default(), 0);
        while self.reached > 0 {
            self.reached -= 1;
            heap.push(1 << 32 | self.order[self.reached] as u128);
        }
        while let Some(key) = heap.pop() {
            let (cost, length, node) = ((key >> 64) as u64, (key >> 32) as u32, key as u32 as usize);
            work += HEAP_WORK;
            if cost != self.costs[node] || length != self.lengths[node] {
                continue;
            }
            self.order[self.reached] = node as u32;
            self.reached += 1;
            let (mut at, end) = (reversed.starts[node] as usize, reversed.starts[node + 1] as usize);
            work += 2 * (end - at) as u64;
            let length = length + 1;
            while at < end {
                let arrival = reversed.arrivals[at];
                let (source, edge) = ((arrival >> 32) as usize, arrival as u32);
                let cost = cost + costs[edge as usize] as u64;
                let (known_cost, known_length) = (self.costs[source], self.lengths[source]);
                if known_length == 0 || cost < known_cost || cost == known_cost && length < known_length {
                    self.costs[source] = cost;
                    self.lengths[source] = length;
                    self.edges[source] = edge;
                    heap.push((cost as u128) << 64 | (length as u128) << 32 | source as u128);
                } else if cost == known_cost && length == known_length && edge < self.edges[source] {
                    self.edges[source] = edge;
                }
                at += 1;
            }
        }
        work
    }

    /// Whether `node` has a path.
    pub fn solves(&self, node: usize) -> bool {
        self.lengths[node] > 0
    }

    /// The edges of the path from `node`.
    pub fn path(&self, graph: &Graph, mut node: usize) -> Vec<usize> {
        let mut path = Vec::new();
        while self.lengths[node] > 1 {
            let edge = self.edges[node] as usize;
            path.push(edge);
            node = graph.targets[edge] as usize;
        }
        path
    }

    /// How many paths from `from` match the best in cost and length, or `u128::MAX` if there are more.
    pub(crate) fn count(&self, graph: &Graph, from: usize) -> u128 {
        let (mut counts, mut order) = (zeros::<u128>(graph.nodes()), &self.order[..self.reached]);
        while let [node, later @ ..] = order {
            let node = *node as usize;
            let mut count = (self.lengths[node] == 1) as u128;
            let (mut edge, end) = (graph.edge_starts[node] as usize, graph.edge_starts[node + 1] as usize);
            while edge < end {
                let target = graph.targets[edge] as usize;
                let is_next = self.lengths[target] + 1 == self.lengths[node] && graph.is_certain(edge);
                if is_next && self.costs[target] + graph.cost(edge) == self.costs[node] {
                    count = count.saturating_add(counts[target]);
                }
                edge += 1;
            }
            counts[node] = count;
            order = later;
        }
        counts[from]
    }
}
