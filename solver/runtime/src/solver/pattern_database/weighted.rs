//! IDA* on pattern databases, where moves differ in cost.
//!
//! Costs may take many values, so a threshold rises by enough to double the work, as in Sarkar and others' IDA*_CR.
//! The last iteration then goes on by branch and bound. It keeps only what is better, so ties go by move order.

use std::sync::Arc;
use std::vec::Vec;

use super::database::Abstraction;
use super::goals::Board;
use super::heuristic::Heuristic;
use super::pruning::Histories;
use super::{Deepens, Progress};

/// So many comparisons of boards count as an expansion.
const COMPARISONS: u64 = 64;

/// A node on the path.
struct Node<const N: usize, const L: usize> {
    board: Board<N>,
    indexes: [u32; L],
    cost: u64,
    history: u32,
    /// The move that led to it, and how many of its branches have been tried.
    mv: u32,
    tried: usize,
}

pub struct Weighted<'a, const N: usize, const L: usize> {
    abstraction: Abstraction<'a, N>,
    histories: &'a Histories<N>,
    heuristic: Arc<Heuristic<N, L>>,
    start: Board<N>,
    path: Vec<Node<N, L>>,
    /// No solution costs less than the first, and none is sought that costs more than the second.
    bound: u64,
    threshold: u64,
    /// The least estimate that passed the threshold, and the least by which that rises.
    least_excess: u64,
    rise: u64,
    /// The expansions of the last iteration, and of this one.
    sizes: [u64; 2],
    best: Option<(u64, Vec<u32>)>,
    /// How many boards have been compared in looking for loops of free moves, and are yet to be counted.
    compared: u64,
}

impl<'a, const N: usize, const L: usize> Weighted<'a, N, L> {
    /// A search from `start`, which is no goal, and has no solution that costs less than `bound`.
    pub fn new(
        abstraction: Abstraction<'a, N>,
        histories: &'a Histories<N>,
        heuristic: Arc<Heuristic<N, L>>,
        start: Board<N>,
        bound: u64,
    ) -> Self {
        let rise = abstraction.automaton.unit;
        let bound = bound.max(rise * u64::from(heuristic.bound(&heuristic.indexes(&start))));
        let (path, least_excess, sizes) = (Vec::new(), u64::MAX, [0; 2]);
        Self {
            abstraction,
            histories,
            heuristic,
            start,
            path,
            bound,
            threshold: bound,
            least_excess,
            rise,
            sizes,
            best: None,
            compared: 0,
        }
    }

    /// The next child of the last node that is within bounds and is no goal.
    fn next_child(&mut self) -> Option<Node<N, L>> {
        let (automaton, moves) = (self.abstraction.automaton, self.path.len());
        loop {
            let node = &mut self.path[moves - 1];
            let branch = *self.histories.branches(node.history).get(node.tried)?;
            node.tried += 1;
            let edge = &automaton.edges[branch.edge as usize];
            let indexes = self.heuristic.after(node.indexes, &node.board.pieces, branch.edge, edge);
            let (cost, left) = (node.cost + u64::from(edge.cost), self.heuristic.bound(&indexes));
            let estimate = cost + automaton.unit * u64::from(left);
            if self.best.as_ref().is_some_and(|best| (estimate, moves) >= (best.0, best.1.len())) {
                continue;
            }
            if estimate > self.threshold {
                self.least_excess = self.least_excess.min(estimate);
                continue;
            }
            let board = Board { control: edge.to, pieces: edge.apply(&node.board.pieces) };
            if left == 0 && self.abstraction.is_goal(&board) {
                self.best = Some((cost, self.path[1..].iter().map(|node| node.mv).chain([edge.mv]).collect()));
                continue;
            }
            let as_cheap = self.path.iter().rev().take_while(|node| node.cost == cost);
            if !as_cheap.inspect(|_| self.compared += 1).any(|node| node.board == board) {
                return Some(Node { board, indexes, cost, history: branch.next, mv: edge.mv, tried: 0 });
            }
        }
    }
}

impl<const N: usize, const L: usize> Deepens for Weighted<'_, N, L> {
    fn bound(&self) -> u64 {
        self.bound
    }

    fn advance(&mut self, quota: u64, expanded: &mut u64) -> Progress {
        let last = *expanded + quota;
        while *expanded < last {
            let child = if self.path.is_empty() {
                let (board, indexes) = (self.start, self.heuristic.indexes(&self.start));
                Some(Node { board, indexes, cost: 0, history: board.control, mv: 0, tried: 0 })
            } else {
                self.next_child()
            };
            (*expanded, self.compared) = (*expanded + self.compared / COMPARISONS, self.compared % COMPARISONS);
            if let Some(child) = child {
                self.path.push(child);
                (*expanded, self.sizes[1]) = (*expanded + 1, self.sizes[1] + 1);
                continue;
            }
            self.path.pop();
            if !self.path.is_empty() {
                continue;
            }
            if let Some((_, moves)) = self.best.take() {
                return Progress::Solved(moves);
            }
            self.bound = core::mem::replace(&mut self.least_excess, u64::MAX);
            if self.bound == u64::MAX {
                return Progress::Exhausted;
            }
            self.rise = match self.sizes[1] / self.sizes[0].max(1) {
                0 | 1 => self.rise.saturating_add(self.rise.div_ceil(2)),
                2..8 => self.rise,
                _ => self.rise.div_ceil(2),
            };
            (self.threshold, self.sizes) =
                (self.bound.max(self.threshold.saturating_add(self.rise)), [self.sizes[1], 0]);
        }
        Progress::Paused
    }
}
