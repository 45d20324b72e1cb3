//! The means that are derived from rules that only move atoms about.
//!
//! All is generic, so that it is compiled only for a puzzle that qualifies, in a program that has a `Solver`. `N` is a
//! power of two that is no less than the number of cells, and `L` is the most databases that are looked up.

mod automaton;
mod both_ends;
mod database;
mod deepening;
mod filling;
mod goals;
mod group;
mod heuristic;
mod ladder;
mod patterns;
mod portfolio;
mod pruning;
mod symmetry;

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, OnceLock};
use std::vec::Vec;

pub use automaton::Unlearnt;
use automaton::{Automaton, Controls};
use both_ends::Shuffle;
use goals::{Board, Goal, Pieces};
use group::Group;
use portfolio::Prepared;
use pruning::Histories;

use crate::facts::known;
use crate::search::pool::Pool;
use crate::{NoSolution, Puzzle, Stats};

/// What one board may take.
#[derive(Clone, Copy)]
pub struct Options {
    pub memory: u64,
    pub threads: usize,
    pub max_expansions: Option<u64>,
}

/// Moves, by their places in move order, and the work of finding them.
type Outcome = (Result<Vec<u32>, NoSolution>, Stats);

/// How a search's turn ended.
enum Progress {
    /// With these moves, by their places in move order.
    Solved(Vec<u32>),
    /// With proof that there is no solution.
    Exhausted,
    Paused,
}

/// Runs `tasks`, and gives them back in their order. A panic in one goes on in the caller.
fn run_all<T: Send>(pool: &mut Pool<T>, tasks: Vec<T>) -> Vec<T> {
    pool.run(tasks).map(|(task, outcome)| outcome.map_or_else(|cause| resume_unwind(cause), |()| task)).collect()
}

/// All that is derived for the boards that have the same pieces, and a control of one automaton.
struct Family<S: Puzzle, const N: usize, const L: usize> {
    automaton: Automaton<N>,
    controls: Controls<S>,
    pieces: Pieces<N>,
    goals: Vec<Goal<N>>,
    shuffles: [Vec<Vec<Shuffle<S>>>; 2],
    group: OnceLock<Group<N>>,
    histories: OnceLock<Histories<N>>,
    prepared: Mutex<Prepared<N, L>>,
    /// The bytes of its databases, which can be read while more are being made.
    bytes: AtomicUsize,
}

/// A [`Family`] of any size.
pub trait Derived<S>: Send + Sync {
    /// Whether `state` is one of its boards.
    fn holds(&self, state: S) -> bool;

    /// Moves that lead from one of its boards to one of its goals, and no more than the best solution has.
    fn solve(&self, state: S, options: Options, watch: &mut dyn FnMut(Stats)) -> Outcome;

    /// The bytes of its databases.
    fn bytes(&self) -> u64;
}

/// The family of `state`, if its automaton has at most `max_edges` edges.
pub fn derive<S: Puzzle>(state: S, max_edges: usize) -> Result<Arc<dyn Derived<S>>, Unlearnt> {
    if known!(S, |facts| facts.derivation.cells.places.len() <= 16) {
        Family::<S, 16, 12>::derive(state, max_edges)
    } else if known!(S, |facts| facts.derivation.cells.places.len() <= 32) {
        Family::<S, 32, 12>::derive(state, max_edges)
    } else if known!(S, |facts| facts.derivation.cells.places.len() <= 64) {
        Family::<S, 64, 16>::derive(state, max_edges)
    } else {
        Family::<S, 128, 16>::derive(state, max_edges)
    }
}

impl<S: Puzzle, const N: usize, const L: usize> Family<S, N, L> {
    fn derive(state: S, max_edges: usize) -> Result<Arc<dyn Derived<S>>, Unlearnt> {
        let (automaton, controls) = Automaton::learn(state, max_edges)?;
        let (pieces, _) = Pieces::of(state, 0, &automaton);
        let goals = goals::list(&automaton, &controls, &pieces).ok_or(Unlearnt::Unfit)?;
        let shuffles = Shuffle::all(&automaton, &controls.states);
        let (group, histories, prepared) = (OnceLock::new(), OnceLock::new(), Mutex::default());
        Ok(Arc::new(Self { automaton, controls, pieces, goals, shuffles, group, histories, prepared, bytes: 0.into() }))
    }

    fn board(&self, state: S) -> Option<Board<N>> {
        let (pieces, board) = Pieces::of(state, self.controls.find(state, &self.automaton)?, &self.automaton);
        (pieces == self.pieces).then_some(board)
    }
}

impl<S: Puzzle, const N: usize, const L: usize> Derived<S> for Family<S, N, L> {
    fn holds(&self, state: S) -> bool {
        self.board(state).is_some()
    }

    fn solve(&self, state: S, options: Options, watch: &mut dyn FnMut(Stats)) -> Outcome {
        self.race(self.board(state).expect("the family holds the state"), options, watch)
    }

    fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed) as u64
    }
}
