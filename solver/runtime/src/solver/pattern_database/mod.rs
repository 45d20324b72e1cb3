//! The means that are derived from rules that only move atoms about, or twist them too.
//!
//! All is generic, so that it is compiled only for a puzzle that qualifies, in a program that has a `Solver`. `N` is a
//! power of two that is no less than the number of cells, and `L` is the most databases that are looked up.

mod automaton;
mod both_ends;
mod chain;
mod database;
mod deepening;
mod goals;
mod group;
mod heuristic;
mod patterns;
mod portfolio;
mod pruning;
mod retrograde;
mod selection;
mod stickers;
mod subgroups;
mod symmetry;
mod weighted;
mod words;

use core::any::Any;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, OnceLock};
use std::vec::Vec;

pub use automaton::Unlearnt;
use automaton::{Automaton, Controls, atom};
use both_ends::Shuffle;
use goals::{Board, Goal, Pieces};
use group::Group;
use portfolio::Prepared;
use pruning::Histories;
use stickers::Stickers;
use subgroups::Spelling;
pub use subgroups::spell;

use crate::facts::known;
use crate::search::pool::Pool;
use crate::{NoSolution, Puzzle, Stats};

/// What one board may take.
#[derive(Clone, Copy)]
pub struct Options {
    pub memory: u64,
    pub threads: usize,
    pub max_expansions: Option<u64>,
    /// The most work, that of making databases included.
    pub max_work: u64,
}

/// Moves, by their places in move order; the work of finding them; and a cost that no solution is below.
type Outcome = (Result<Vec<u32>, NoSolution>, Stats, u64);

/// Is told the stats and the work after each round, and may end the search.
pub type Watch<'a> = &'a mut dyn FnMut(Stats, u64) -> ControlFlow<()>;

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

/// IDA*, which can be put down and taken up again.
trait Deepens {
    /// No solution costs less, or has fewer moves if all cost the same.
    fn bound(&self) -> u64;

    /// Makes about `quota` expansions, and adds them to `expanded`.
    fn advance(&mut self, quota: u64, expanded: &mut u64) -> Progress;
}

/// What the cells of an automaton are in a state.
enum Reading<S: Puzzle> {
    /// Atoms that the rules only move about. The moves are also given as they act on packed states.
    Cells(Controls<S>, [Vec<Vec<Shuffle<S>>>; 2]),
    Stickers(Stickers<S>),
}

/// All that is derived for the boards that have the same pieces, and a control of one automaton.
struct Domain<S: Puzzle, const N: usize, const L: usize> {
    automaton: Automaton<N>,
    reading: Reading<S>,
    pieces: Pieces<N>,
    goals: Vec<Goal<N>>,
    group: OnceLock<Group<N>>,
    spelling: OnceLock<Option<Spelling<N>>>,
    histories: OnceLock<Histories<N>>,
    prepared: Mutex<Prepared<N, L>>,
    /// The bytes of its databases, which can be read while more are being made.
    bytes: AtomicUsize,
}

/// A [`Domain`] of any size.
pub trait AnyDomain<S>: Any + Send + Sync {
    /// Whether `state` is one of its boards.
    fn holds(&self, state: S) -> bool;

    /// Whether its search proves all that a plain search could, in no more memory.
    fn is_thorough(&self) -> bool;

    /// Whether its moves differ in cost.
    fn is_weighted(&self) -> bool;

    /// The best solution from one of its boards.
    fn solve(&self, state: S, options: Options, watch: Watch<'_>) -> Outcome;

    /// Whether [`spell`] has prepared anything.
    fn has_subgroups(&self) -> bool;

    /// How many controls its automaton has.
    fn controls(&self) -> usize;

    /// The bytes of its tables.
    fn bytes(&self) -> u64;
}

pub type Learnt<S> = Result<Arc<dyn AnyDomain<S>>, Unlearnt>;

/// The domain of `state` by the cells of the rules, if its automaton has at most `max_edges` edges.
pub fn of_cells<S: Puzzle>(state: S, max_edges: usize) -> Learnt<S> {
    if known!(S, |facts| facts.derivation.cells.places.len() <= 16) {
        Domain::<S, 16, 12>::of_cells(state, max_edges)
    } else if known!(S, |facts| facts.derivation.cells.places.len() <= 32) {
        Domain::<S, 32, 12>::of_cells(state, max_edges)
    } else if known!(S, |facts| facts.derivation.cells.places.len() <= 64) {
        Domain::<S, 64, 16>::of_cells(state, max_edges)
    } else {
        Domain::<S, 128, 16>::of_cells(state, max_edges)
    }
}

/// The domain of `state`, whose moves have fixed effects.
pub fn of_stickers<S: Puzzle>(state: S) -> Learnt<S> {
    let stickers = Stickers::learn(state).ok_or(Unlearnt::Unfit)?;
    Ok(match stickers.all.len() {
        0..=64 => Domain::<S, 64, 16>::of_stickers(state, stickers),
        _ => Domain::<S, 128, 16>::of_stickers(state, stickers),
    })
}

impl<S: Puzzle, const N: usize, const L: usize> Domain<S, N, L> {
    fn of_cells(state: S, max_edges: usize) -> Learnt<S> {
        let (automaton, controls) = Automaton::learn(state, max_edges)?;
        let (pieces, _) = Pieces::of(|cell| atom(state, cell), 0, &automaton);
        let goals = goals::list(&automaton, &controls, &pieces).ok_or(Unlearnt::Unfit)?;
        let shuffles = Shuffle::all(&automaton, &controls.states);
        Ok(Self::shared(automaton, Reading::Cells(controls, shuffles), pieces, goals))
    }

    fn of_stickers(state: S, stickers: Stickers<S>) -> Arc<dyn AnyDomain<S>> {
        let automaton = stickers.automaton();
        let (pieces, _) = Pieces::of(|sticker| stickers.colour(state, sticker), 0, &automaton);
        let goals = stickers.goals(&automaton, &pieces);
        Self::shared(automaton, Reading::Stickers(stickers), pieces, goals)
    }

    fn shared(
        automaton: Automaton<N>,
        reading: Reading<S>,
        pieces: Pieces<N>,
        goals: Vec<Goal<N>>,
    ) -> Arc<dyn AnyDomain<S>> {
        let (group, spelling, histories, prepared, bytes) = Default::default();
        Arc::new(Self { automaton, reading, pieces, goals, group, spelling, histories, prepared, bytes })
    }

    fn board(&self, state: S) -> Option<Board<N>> {
        let automaton = &self.automaton;
        let (pieces, board) = match &self.reading {
            Reading::Cells(controls, _) => {
                Pieces::of(|cell| atom(state, cell), controls.find(state, automaton)?, automaton)
            }
            Reading::Stickers(stickers) if stickers.hold(state) => {
                Pieces::of(|cell| stickers.colour(state, cell), 0, automaton)
            }
            Reading::Stickers(_) => return None,
        };
        (pieces == self.pieces).then_some(board)
    }
}

impl<S: Puzzle, const N: usize, const L: usize> AnyDomain<S> for Domain<S, N, L> {
    fn holds(&self, state: S) -> bool {
        self.board(state).is_some()
    }

    fn is_thorough(&self) -> bool {
        matches!(self.reading, Reading::Cells(..)) && !self.automaton.is_weighted
    }

    fn is_weighted(&self) -> bool {
        self.automaton.is_weighted
    }

    fn solve(&self, state: S, options: Options, watch: Watch<'_>) -> Outcome {
        self.best(self.board(state).expect("the domain holds the state"), options, watch)
    }

    fn has_subgroups(&self) -> bool {
        self.spelling.get().is_some_and(Option::is_some)
    }

    fn controls(&self) -> usize {
        self.automaton.slots.len()
    }

    fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed) as u64 + self.spelling.get().and_then(Option::as_ref).map_or(0, Spelling::bytes)
    }
}
