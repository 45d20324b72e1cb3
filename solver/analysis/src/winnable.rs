//! Gathers the states from which a goal can be reached, and the edges between them.

use alloc::vec::Vec;

use crate::best::Solved;
use crate::graph::{GraphBuilder, NONE};
use crate::limits::Size;
use crate::slices::zeros;
use crate::store::Store;

/// How many states are moved from store to store at once.
const RUN: usize = 256;

/// The winnable part of one or more graphs of the same rules.
pub struct Winnable<'a> {
    words: usize,
    store: &'a mut dyn Store,
    edges: GraphBuilder,
    goals: Vec<u32>,
    /// Where the nodes of each level begin.
    pub(crate) parts: Vec<usize>,
}

impl<'a> Winnable<'a> {
    /// Nothing yet. States of so many `words` will go to `store`.
    pub fn new(store: &'a mut dyn Store, words: usize, has_cost: bool) -> Self {
        Self { words, store, edges: GraphBuilder::new(has_cost), goals: Vec::new(), parts: Vec::new() }
    }

    /// How much there is so far.
    pub(crate) fn size(&self) -> Size {
        let (states, transitions) = (self.store.count() as u64, self.edges.targets.len() as u64);
        Size { states, transitions, bytes: states * self.store.bytes_per_state() as u64 }
    }

    /// Adds what is new in `solved`, whose states lie in `from`. The nodes of a level begin at each of its `parts`.
    /// With `keeps_first`, its first node is kept even if it is a dead end.
    pub fn add(&mut self, solved: &Solved, from: &dyn Store, parts: &[usize], keeps_first: bool) {
        let (Solved { graph, best }, words, known) = (solved, self.words, self.store.count() as u32);
        let (mut kept, mut node) = (Vec::with_capacity(best.reached + 1), 0);
        while node < best.lengths.len() {
            if best.lengths[node] > 0 || keeps_first && node == 0 {
                kept.push(node);
            }
            node += 1;
        }
        self.parts.extend(parts.iter().map(|&part| known as usize + kept.partition_point(|&node| node < part)));
        // A state that is kept has its new number here, plus one.
        let (mut numbers, mut states, mut added) = (zeros::<u32>(node), zeros(RUN * words), [0; RUN]);
        for run in kept.chunks(RUN) {
            run.iter().zip(states.chunks_mut(words)).for_each(|(&node, state)| from.read(node, state));
            self.store.intern(&states[..run.len() * words], &mut added[..run.len()]);
            run.iter().zip(added).for_each(|(&node, number)| numbers[node] = number + 1);
        }
        for node in kept {
            if numbers[node] <= known {
                continue;
            }
            if best.edges[node] == NONE {
                self.goals.push(numbers[node] - 1);
            }
            let (mut edge, end) = (graph.edge_starts[node] as usize, graph.edge_starts[node + 1] as usize);
            while edge < end {
                let target = graph.targets[edge] as usize;
                if best.lengths[target] > 0 {
                    self.edges.push(graph.mv(edge), numbers[target] - 1, graph.cost(edge) as u32);
                    // The rival of an event may lead to a dead end, so this cannot be worked out again.
                    self.edges.uncertain.extend(graph.uncertain.get(edge));
                }
                edge += 1;
            }
            self.edges.end_node();
        }
    }

    /// The graph of all that was added.
    pub fn finish(self) -> Solved {
        Solved::new(self.edges.finish(), &self.goals)
    }
}
