//! Counts what a run owes to fairness.

use alloc::boxed::Box;

use crate::fairness::Fairness;
use crate::graph::Graph;
use crate::slices::zeros;

/// For each fair group: in how many of some nodes it is possible, and whether one of its moves is made.
pub(super) struct Tally<'a> {
    graph: &'a Graph,
    fairness: &'a Fairness,
    /// How many nodes were counted, ever and before the last clearing.
    visits: u64,
    cleared: u64,
    entries: Box<[Entry]>,
    /// The groups that are possible somewhere.
    touched: Box<[u32]>,
    touched_len: usize,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The last visit at which the group was possible.
    visit: u64,
    possible: u64,
    made: bool,
}

impl<'a> Tally<'a> {
    pub fn new(graph: &'a Graph, fairness: &'a Fairness) -> Self {
        let groups = fairness.strong.len();
        Self { graph, fairness, visits: 0, cleared: 0, entries: zeros(groups), touched: zeros(groups), touched_len: 0 }
    }

    pub fn clear(&mut self) {
        (self.cleared, self.touched_len) = (self.visits, 0);
    }

    /// Counts a node. Its edges to the nodes whose `labels` are below `bound` count as made.
    pub fn visit(&mut self, node: usize, labels: &[u32], bound: u32) {
        let (graph, fairness) = (self.graph, self.fairness);
        self.visits += 1;
        let (mut edge, end) = (graph.edge_starts[node] as usize, graph.edge_starts[node + 1] as usize);
        while edge < end {
            let (label, target) = (graph.edge_labels[edge] as usize, graph.targets[edge] as usize);
            let (mut at, last) = (fairness.starts[label] as usize, fairness.starts[label + 1] as usize);
            while at < last && target != node {
                let entry = &mut self.entries[fairness.groups[at] as usize];
                if entry.visit <= self.cleared {
                    (entry.possible, entry.made) = (0, false);
                    self.touched[self.touched_len] = fairness.groups[at];
                    self.touched_len += 1;
                }
                entry.possible += (entry.visit != self.visits) as u64;
                entry.visit = self.visits;
                entry.made |= labels[target] < bound;
                at += 1;
            }
            edge += 1;
        }
    }

    /// Counts as made a move that is possible in a node that was counted.
    pub fn make(&mut self, label: u32) {
        self.fairness.groups_of(label).iter().for_each(|&group| self.entries[group as usize].made = true);
    }

    /// Whether a run that keeps to the nodes and moves that were counted is unfair to `group`.
    #[inline(always)]
    pub fn owes(&self, group: u32) -> bool {
        let entry = &self.entries[group as usize];
        let is_due = self.fairness.strong[group as usize] || entry.possible == self.visits - self.cleared;
        entry.visit > self.cleared && is_due && !entry.made
    }

    /// The first such group that is strong, or that is weak.
    pub fn owed(&self, strong: bool) -> Option<u32> {
        let mut place = 0;
        while place < self.touched_len {
            let group = self.touched[place];
            if self.fairness.strong[group as usize] == strong && self.owes(group) {
                return Some(group);
            }
            place += 1;
        }
        None
    }
}
