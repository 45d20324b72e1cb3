//! Finds the strongly connected sets of nodes that a fair run can keep to.
//!
//! Tarjan's algorithm gives the components. One that owes a weak group holds no fair run, since all its parts owe it
//! too. One that owes a strong group may still hold one that avoids the nodes where that group is possible, so those
//! are taken out and the rest is searched again.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Question;
use super::tally::Tally;
use crate::slices::zeros;

/// The label of a node that the search has not met, and of one that it is done with or must avoid. In between, a
/// node's label is the lowest place on the stack, counted from 1, that it is known to lead to.
const UNMET: u32 = 0;
const DONE: u32 = u32::MAX;

/// Numbers from 1 the fair components that `seeds` lead to without passing an `avoided` node, and that hold a node
/// which is not wanted. Gives each node's number, 0 outside them, unless there are none.
pub(super) fn fair_components(question: &Question<'_>, avoided: &[bool], seeds: &[usize]) -> Option<Box<[u32]>> {
    let nodes = avoided.len();
    let mut search = ComponentFinder {
        question,
        labels: zeros(nodes),
        stack: zeros(nodes),
        path: zeros(nodes),
        tally: Tally::new(question.graph, question.fairness),
        remainders: Vec::new(),
        numbers: zeros(nodes),
        found: 0,
    };
    let mut node = 0;
    while node < nodes {
        search.labels[node] = if avoided[node] { DONE } else { UNMET };
        node += 1;
    }
    search.search_from(seeds);
    while let Some(remainder) = search.remainders.pop() {
        remainder.iter().for_each(|&node| search.labels[node] = UNMET);
        search.search_from(&remainder);
    }
    (search.found > 0).then_some(search.numbers)
}

struct ComponentFinder<'a> {
    question: &'a Question<'a>,
    labels: Box<[u32]>,
    /// The nodes whose component is not yet known.
    stack: Box<[u32]>,
    /// For each node that is being searched, its place on the stack and its next edge.
    path: Box<[[u32; 2]]>,
    tally: Tally<'a>,
    /// What is left of components that owe a strong group.
    remainders: Vec<Vec<usize>>,
    numbers: Box<[u32]>,
    found: u32,
}

impl ComponentFinder<'_> {
    fn search_from(&mut self, mut seeds: &[usize]) {
        while let [seed, later @ ..] = seeds {
            if self.labels[*seed] == UNMET {
                self.search(*seed);
            }
            seeds = later;
        }
    }

    fn search(&mut self, seed: usize) {
        let graph = self.question.graph;
        (self.stack[0], self.labels[seed], self.path[0]) = (seed as u32, 1, [0, graph.edge_starts[seed]]);
        let (mut height, mut depth) = (1, 1);
        'path: while depth > 0 {
            let [place, edge] = self.path[depth - 1];
            let node = self.stack[place as usize] as usize;
            let (mut edge, end, mut lowest) = (edge as usize, graph.edge_starts[node + 1] as usize, self.labels[node]);
            while edge < end {
                let target = graph.targets[edge] as usize;
                let label = self.labels[target];
                if label == UNMET {
                    // This edge is looked at again afterwards, for the label that its target has by then.
                    (self.labels[node], self.path[depth - 1][1]) = (lowest, edge as u32);
                    (self.stack[height], self.path[depth]) =
                        (target as u32, [height as u32, graph.edge_starts[target]]);
                    (height, depth) = (height + 1, depth + 1);
                    self.labels[target] = height as u32;
                    continue 'path;
                }
                lowest = if label < lowest { label } else { lowest };
                edge += 1;
            }
            (self.labels[node], depth) = (lowest, depth - 1);
            if lowest == place + 1 {
                self.judge(place as usize, height);
                while height > place as usize {
                    height -= 1;
                    self.labels[self.stack[height] as usize] = DONE;
                }
            }
        }
    }

    /// Numbers the component at `stack[first..end]` if it is fair. Its edges lead only into it, or to nodes that are
    /// done.
    fn judge(&mut self, first: usize, end: usize) {
        let (mut place, mut is_bad) = (first, false);
        while place < end && !is_bad {
            is_bad = !self.question.wanted[self.stack[place] as usize];
            place += 1;
        }
        if !is_bad {
            return;
        }
        self.tally.clear();
        place = first;
        while place < end {
            self.tally.visit(self.stack[place] as usize, &self.labels, DONE);
            place += 1;
        }
        if self.tally.owed(false).is_some() {
            return;
        }
        let members = &self.stack[first..end];
        if self.tally.owed(true).is_none() {
            self.found += 1;
            members.iter().for_each(|&node| self.numbers[node as usize] = self.found);
        } else if members.len() > 1 {
            let remainder = members.iter().map(|&node| node as usize).filter(|&node| !self.has_owed_move(node));
            self.remainders.push(remainder.collect());
        }
    }

    fn has_owed_move(&self, node: usize) -> bool {
        let Question { graph, fairness, .. } = self.question;
        let is_owed =
            |edge: usize| fairness.groups_of(graph.edge_labels[edge]).iter().any(|&group| self.tally.owes(group));
        graph.edges_of(node).any(|edge| graph.targets[edge] as usize != node && is_owed(edge))
    }
}
