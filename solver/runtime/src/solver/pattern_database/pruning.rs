//! Finds runs of moves that need never be tried, after Taylor and Korf.
//!
//! A run is *redundant* if an earlier one has the same effect from the same control, and costs no more: a shorter one, or one as long that
//! comes first in move order. The best solution has no redundant part, or there would be a better. A *history* is a
//! control and the last few moves, and its branches are the moves that end no redundant run.

use std::collections::HashMap;
use std::vec::Vec;

use super::automaton::Automaton;

/// About how many branches there are in all. More would prune little more, and leave the cache.
const BRANCHES: u64 = 1 << 15;

/// A move that may follow a history.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Its place among the automaton's edges.
    pub edge: u32,
    /// The history after it.
    pub next: u32,
}

/// The branches of every history. The first histories are the controls, with no move made.
pub struct Histories<const N: usize> {
    starts: Vec<u32>,
    branches: Vec<Branch>,
}

/// The run of moves of a history.
#[derive(Clone, Copy)]
struct Run<const N: usize> {
    from: u32,
    cost: u64,
    /// The cell from which it fills each slot.
    effect: [u8; N],
    /// The history of its longest proper ending that has one.
    ending: Option<u32>,
}

impl<const N: usize> Histories<N> {
    /// About how much work [`new`](Self::new) is.
    pub const WORK: u64 = BRANCHES * 60;

    pub fn new(automaton: &Automaton<N>) -> Self {
        let unmoved = |control| Run { from: control as u32, cost: 0, effect: automaton.unmoved(control), ending: None };
        let mut runs: Vec<Run<N>> = (0..automaton.slots.len()).map(unmoved).collect();
        let mut seen: HashMap<_, _> = runs.iter().map(|run| ((run.from, run.from, run.effect), 0)).collect();
        let room = runs.len() + (BRANCHES / automaton.branching()) as usize;
        let mut histories = Self { starts: std::vec![0], branches: Vec::new() };
        while let Some(&run) = runs.get(histories.starts.len() - 1) {
            let offered: Vec<Branch> = match run.ending {
                Some(ending) => histories.branches(ending).to_vec(),
                None => (automaton.outgoing[run.from as usize].iter())
                    .map(|&edge| Branch { edge, next: automaton.edges[edge as usize].to })
                    .collect(),
            };
            for mut branch in offered {
                let edge = &automaton.edges[branch.edge as usize];
                let (effect, cost) = (edge.apply(&run.effect), run.cost + u64::from(edge.cost));
                let least = seen.entry((run.from, edge.to, effect)).or_insert(u64::MAX);
                if *least <= cost {
                    continue;
                }
                *least = cost;
                if runs.len() < room {
                    runs.push(Run { from: run.from, cost, effect, ending: Some(branch.next) });
                    branch.next = runs.len() as u32 - 1;
                }
                histories.branches.push(branch);
            }
            histories.starts.push(histories.branches.len() as u32);
        }
        histories
    }

    /// The moves that may follow a history, in move order.
    #[inline]
    pub fn branches(&self, history: u32) -> &[Branch] {
        &self.branches[self.starts[history as usize] as usize..self.starts[history as usize + 1] as usize]
    }
}
