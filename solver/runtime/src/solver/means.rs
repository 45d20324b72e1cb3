//! Chooses the means for each state.

use core::fmt;

use std::sync::{Arc, Mutex, PoisonError};

use std::vec::Vec;

use super::estimate;
use super::pattern_database::{self, Derived, Options, Unlearnt};
use crate::facts::known;
use crate::search::budget::{BYTES, Budget};
use crate::search::pool::thread_count;
use crate::{Means, NoSolution, Position, Puzzle, Search, Solution, Stats};

/// Rules are learnt up to each of these numbers of edges in turn, each time after a plain search of as many states.
const TRIALS: [u64; 3] = [1 << 9, 1 << 13, 1 << 17];
/// About the most bytes that an edge takes.
const EDGE_BYTES: u64 = 1024;
/// The most families of boards that are kept.
const FAMILIES: usize = 8;

/// Finds a solution of least cost from any state, by the best means at hand.
///
/// | If | It uses |
/// |---|---|
/// | the state was solved while compiling | that answer |
/// | the rules only move atoms about | pattern databases, a search from both ends, and the moves' group |
/// | the rules have an `Estimate` | A* |
/// | else | [`Search::cheapest`] |
///
/// [`Stats::means`] says which gave the answer. That is as true as the `Estimate`, and otherwise certain. What a solver
/// derives it keeps, so use one for many boards. Threads may share it.
///
/// ```
/// solver::puzzle! {
///     #[graph(runtime)]
///     mod pancakes {
///         state { stack: [1..=10; 10] }
///         moves { Flip(2..=10) }
///         start (2 4 6 8 10 1 3 5 7 9);
///         goal  ([1..=10]);
///         Try {
///             Flip(s.n) (e.top^s.n e.rest) = (<Reverse e.top> e.rest);
///             e._                          = Imposs;
///         }
///     }
/// }
///
/// let solver = solver::Solver::new();
/// assert_eq!(solver.solve(pancakes::START)?.cost(), 10);
/// # Ok::<(), solver::NoSolution>(())
/// ```
pub struct Solver<S> {
    pub(crate) budget: Budget,
    threads: usize,
    /// The most recently used last.
    families: Mutex<Vec<Arc<dyn Derived<S>>>>,
}

impl<S: Puzzle> Solver<S> {
    /// A solver with one thread and the default budget. It prepares nothing until a board needs it.
    pub const fn new() -> Self {
        Self { budget: Budget::DEFAULT, threads: 1, families: Mutex::new(Vec::new()) }
    }

    /// Keeps its databases and the states of one search within about this many bytes. The default is 1.2 GB, of which
    /// it takes only what pays.
    #[must_use]
    pub const fn memory(mut self, bytes: usize) -> Self {
        self.budget.bytes = Some(bytes as u64);
        self
    }

    /// Uses up to `count` threads, or all cores if it is 0. The solutions do not depend on it.
    #[must_use]
    pub const fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Gives [`NoSolution::OverBudget`] sooner than make more than this many expansions in the search for one state.
    #[must_use]
    pub const fn max_states(mut self, expansions: u64) -> Self {
        self.budget.expansions = Some(expansions);
        self
    }

    /// A solution of least cost from `state`, which passes through `Admiss` first.
    ///
    /// Unless it rests on an `Estimate`, it is the one that [`Search::cheapest`] would find.
    ///
    /// # Errors
    ///
    /// As for a [`Search`].
    pub fn solve(&self, state: S) -> Result<Solution<S>, NoSolution> {
        self.solve_watched(state, |_| ())
    }

    /// [`solve`](Self::solve), which calls `watch` with the work done so far: now and then, and at the end. That last
    /// call tells what an error rests on, and which limit was met.
    ///
    /// # Errors
    ///
    /// As for a [`Search`].
    pub fn solve_watched(&self, state: S, mut watch: impl FnMut(Stats)) -> Result<Solution<S>, NoSolution> {
        let state = Position::admitted(state).inspect_err(|_| watch(Stats::default()))?;
        self.answer(state, &mut watch)
    }

    pub(crate) fn answer(&self, state: S, watch: &mut dyn FnMut(Stats)) -> Result<Solution<S>, NoSolution> {
        if let Some(answer) = look_up(state) {
            watch(Stats { means: Means::Graph, ..Stats::default() });
            return answer;
        }
        if known!(S, |facts| !facts.derivation.cells.places.is_empty() && !facts.has_cost)
            && let Some(answer) = self.derive(state, watch)
        {
            return answer;
        }
        if known!(S, |facts| facts.has_estimate) {
            estimate::a_star(state, self.budget, watch)
        } else {
            self.search(state, self.budget, watch)
        }
    }

    fn search(&self, state: S, budget: Budget, watch: &mut dyn FnMut(Stats)) -> Result<Solution<S>, NoSolution> {
        let mut search = Search::new(state).admitted().watch(watch).threads(self.threads);
        search.budget = budget;
        search.cheapest()
    }

    /// The answer by derived means, or by a short search that made them needless. `None` if they do not apply.
    fn derive(&self, state: S, watch: &mut dyn FnMut(Stats)) -> Option<Result<Solution<S>, NoSolution>> {
        let memory = self.budget.bytes.unwrap_or(BYTES);
        let mut family = self.recall(state);
        for size in TRIALS {
            if family.is_some() {
                break;
            }
            let (mut stats, max_expansions) = (Stats::default(), self.budget.max_expansions::<S>());
            let budget = Budget { expansions: Some(size.min(max_expansions)), ..self.budget };
            let answer = self.search(state, budget, &mut |last| stats = last);
            if answer != Err(NoSolution::OverBudget) || size >= max_expansions {
                watch(stats);
                return Some(answer);
            }
            match pattern_database::derive(state, size.min(memory / EDGE_BYTES).max(TRIALS[0]) as usize) {
                Ok(learnt) => family = Some(learnt),
                Err(Unlearnt::TooLarge) => {}
                Err(Unlearnt::Unfit) => break,
            }
        }
        let family = family?;

        let options = Options {
            memory: memory - self.keep(&family, memory / 4),
            threads: thread_count(self.threads),
            max_expansions: self.budget.expansions,
        };
        let (moves, stats) = family.solve(state, options, watch);
        let answer = match moves {
            Ok(moves) => Ok(replay(state, moves.iter().map(|&mv| S::move_at(mv.into())), stats)?),
            Err(error) => Err(error),
        };
        watch(stats);
        Some(answer)
    }

    fn recall(&self, state: S) -> Option<Arc<dyn Derived<S>>> {
        self.families.lock().unwrap_or_else(PoisonError::into_inner).iter().find(|family| family.holds(state)).cloned()
    }

    /// Keeps `family`, and as many of the latest others as fit in `bytes`. Gives the bytes of those.
    fn keep(&self, family: &Arc<dyn Derived<S>>, bytes: u64) -> u64 {
        let mut families = self.families.lock().unwrap_or_else(PoisonError::into_inner);
        families.retain(|other| !Arc::ptr_eq(other, family));
        loop {
            let others = families.iter().map(|other| other.bytes()).sum();
            if others <= bytes && families.len() < FAMILIES {
                families.push(family.clone());
                return others;
            }
            families.remove(0);
        }
    }
}

/// The answer that was found while compiling, if there is one for `state`.
fn look_up<S: Puzzle>(state: S) -> Option<Result<Solution<S>, NoSolution>> {
    let stats = Stats { means: Means::Graph, ..Stats::default() };
    let Some(moves) = S::embedded_solution(state)? else { return Some(Err(NoSolution::Unsolvable)) };
    replay(state, moves.into_iter(), stats).map(Ok)
}

/// The solution that makes `moves`, if the rules agree that they lead to a goal.
fn replay<S: Puzzle>(start: S, moves: impl Iterator<Item = S::Move>, stats: Stats) -> Option<Solution<S>> {
    let (mut state, mut steps) = (start, Vec::new());
    for mv in moves {
        state = state.step(mv).ok()?;
        steps.push((S::move_place(mv)?, state));
    }
    state.is_goal().ok()?.then(|| Solution::along((start, steps), stats).ok())?
}

impl<S: Puzzle> Default for Solver<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> fmt::Debug for Solver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory", &self.budget.bytes)
            .field("threads", &self.threads)
            .field("max_states", &self.budget.expansions)
            .finish_non_exhaustive()
    }
}
