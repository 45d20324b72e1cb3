//! Chooses the means for each state.

use core::fmt;
use core::ops::ControlFlow;

use std::sync::{Arc, Mutex, PoisonError};

use std::vec::Vec;

use solver_core::derivation::Effects;

use super::class::Class;
use super::pattern_database::{self, AnyDomain, Options, Unlearnt};
use super::{estimate, linear};
use crate::facts::{Facts, known};
use crate::generated::claims::is_sure;
use crate::search::Limit;
use crate::search::budget::{BYTES, Budget};
use crate::search::pool::thread_count;
use crate::{Means, NoSolution, Position, Puzzle, Search, Solution, Stats};

/// Rules are learnt up to each of these numbers of edges in turn, each time after a plain search of as many states.
pub(super) const TRIALS: [u64; 3] = [1 << 9, 1 << 13, 1 << 17];
/// Where costs differ, a plain search gets one of so many shares of the work, until it has made so many expansions.
const RIVAL: (u64, u64) = (4, 1 << 22);
/// About the most bytes that an edge takes.
const EDGE_BYTES: u64 = 1024;
/// The most domains and the most solutions that are kept.
const DOMAINS: usize = 8;
const SOLUTIONS: usize = 32;

pub(super) type Answer<S> = Result<Solution<S>, NoSolution>;

/// What the search for the best solution may take.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub budget: Budget,
    /// The most expansions of a plain search.
    pub plain: u64,
    /// The most work of the derived means. Its unit is about a nanosecond, but it is counted, not timed.
    pub work: u64,
}

/// Finds a solution of least cost from any state, by the best means at hand.
///
/// | If | It uses |
/// |---|---|
/// | the state was solved while compiling, or lies on a recent solution | that answer |
/// | moves flip fixed bits, or add fixed numbers | linear algebra |
/// | moves only carry pieces, or twist them too | pattern databases, a search from both ends, and the moves' group |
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
    domains: Mutex<Vec<Arc<dyn AnyDomain<S>>>>,
    /// The latest first.
    solutions: Mutex<Vec<Remembered<S>>>,
}

/// A solution that was given.
struct Remembered<S> {
    /// Each state, with the place of the move that is made there.
    steps: Vec<(S, u64)>,
    /// By how much it may cost more than the best, and whether it is the very one that `solve` gives.
    slack: u64,
    is_best: bool,
    means: Means,
}

impl<S: Puzzle> Remembered<S> {
    fn of(solution: &Solution<S>, is_best: bool) -> Self {
        let steps = solution.states().iter().copied().zip(solution.moves().iter().filter_map(|&mv| S::move_place(mv)));
        Self {
            steps: steps.collect(),
            slack: solution.cost() - solution.lower_bound(),
            is_best,
            means: solution.stats().means,
        }
    }

    /// Its rest, if it comes to `state`.
    fn from(&self, state: S) -> Option<Solution<S>> {
        let steps = &self.steps[self.steps.iter().position(|step| step.0 == state)?..];
        let rest = replay(state, steps.iter().map(|step| step.1), Stats { means: self.means, ..Stats::default() })?;
        let bound = rest.cost().saturating_sub(self.slack);
        Some(rest.bounded_by(bound))
    }
}

impl<S: Puzzle> Solver<S> {
    /// A solver with one thread and the default budget. It prepares nothing until a board needs it.
    pub const fn new() -> Self {
        Self { budget: Budget::DEFAULT, threads: 1, domains: Mutex::new(Vec::new()), solutions: Mutex::new(Vec::new()) }
    }

    /// Keeps its databases and the states of one search within about this many bytes. The default is 1.2 GB, of which
    /// it takes only what pays.
    #[must_use]
    pub const fn max_memory(mut self, bytes: u64) -> Self {
        self.budget.bytes = Some(bytes);
        self
    }

    /// [`max_memory`](Self::max_memory), from a `usize`.
    #[must_use]
    pub const fn memory(self, bytes: usize) -> Self {
        self.max_memory(bytes as u64)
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
    /// Unless it rests on an `Estimate` or on symmetry, it is the one that [`Search::cheapest`] would find.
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

    pub(crate) fn answer(&self, state: S, watch: &mut dyn FnMut(Stats)) -> Answer<S> {
        let effort = Effort { budget: self.budget, plain: u64::MAX, work: u64::MAX };
        self.recalling(state, true, watch, |watch| self.best(state, effort, &mut 0, watch))
    }

    /// The answer that the compiler gave, or the rest of an earlier solution, or else what `find` gives.
    pub(super) fn recalling(
        &self,
        state: S,
        is_best: bool,
        watch: &mut dyn FnMut(Stats),
        find: impl FnOnce(&mut dyn FnMut(Stats)) -> Answer<S>,
    ) -> Answer<S> {
        if let Some(answer) = look_up(state) {
            watch(Stats { means: Means::Graph, ..Stats::default() });
            return answer;
        }
        let solutions = || self.solutions.lock().unwrap_or_else(PoisonError::into_inner);
        let rest = |wanted: bool| solutions().iter().filter(|it| it.is_best == wanted).find_map(|it| it.from(state));
        if let Some(rest) = rest(true).or_else(|| if is_best { None } else { rest(false) }) {
            watch(rest.stats());
            return Ok(rest);
        }
        let mut limit = None;
        let answer = find(&mut |stats| {
            limit = stats.limit;
            watch(stats);
        });
        if let Ok(solution) = &answer {
            let mut solutions = solutions();
            solutions.truncate(SOLUTIONS - 1);
            solutions.insert(0, Remembered::of(solution, is_best));
        }
        NoSolution::note_events(S::facts().has_events());
        limit.inspect(|_| Limit::note(limit));
        answer
    }

    /// The best solution. If that takes more than `effort`, `bound` may be raised to a cost that none is below.
    pub(super) fn best(
        &self,
        state: S,
        mut effort: Effort,
        bound: &mut u64,
        watch: &mut dyn FnMut(Stats),
    ) -> Answer<S> {
        if known!(S, |facts| matches!(facts.derivation.effects, Effects::InPlace))
            && let Some(answer) = self.by_algebra(state, effort, watch)
        {
            return answer;
        }
        if known!(S, |facts| has_pieces(facts))
            && let Some(answer) = self.by_domain(state, &mut effort, bound, watch)
        {
            return answer;
        }
        let expansions = effort.plain.min(effort.budget.max_expansions::<S>());
        let budget = Budget { expansions: Some(expansions), bytes: Some(effort.budget.max_bytes()) };
        if known!(S, |facts| facts.has_estimate && facts.symmetry.is_some()) {
            estimate::a_star(Class(state), budget, watch)
        } else if known!(S, |facts| facts.has_estimate) {
            estimate::a_star(state, budget, watch)
        } else {
            self.search(state, budget, watch)
        }
    }

    /// The answer by linear algebra, if that applies. With limited work it may be a solution that is not proved best.
    fn by_algebra(&self, state: S, effort: Effort, watch: &mut dyn FnMut(Stats)) -> Option<Answer<S>> {
        let most = effort.budget.max_expansions::<S>().min(effort.work / linear::price::<S>());
        let linear::Outcome { moves, is_complete, expanded } = linear::solve(state, most)?;
        let mut stats = Stats { means: Means::LinearAlgebra, expanded, ..Stats::default() };
        let answer = match moves {
            Some(moves) if is_complete => Ok(replay(state, moves, stats)?),
            Some(moves) if effort.work < u64::MAX => Ok(replay(state, moves, stats)?.bounded_by(0)),
            None => Err(NoSolution::Unsolvable),
            Some(_) if effort.budget.expansions.is_none() => return None,
            Some(_) => {
                stats.limit = Some(Limit::Expansions(most));
                Err(NoSolution::OverBudget)
            }
        };
        watch(stats);
        Some(answer)
    }

    fn search(&self, state: S, budget: Budget, watch: &mut dyn FnMut(Stats)) -> Result<Solution<S>, NoSolution> {
        if known!(S, |facts| facts.symmetry.is_some()) {
            self.cheapest(Class(state), budget, watch)
        } else {
            self.cheapest(state, budget, watch)
        }
    }

    fn cheapest(&self, start: impl Position<State = S>, budget: Budget, watch: &mut dyn FnMut(Stats)) -> Answer<S> {
        let mut search = Search::new(start).admitted().watch(watch).threads(self.threads);
        search.budget = budget;
        search.cheapest()
    }

    /// The answer by what is derived from the pieces, or by a short search that made that needless. `None` if a plain
    /// search should go on, with what is left of `effort`.
    fn by_domain(
        &self,
        state: S,
        effort: &mut Effort,
        bound: &mut u64,
        watch: &mut dyn FnMut(Stats),
    ) -> Option<Answer<S>> {
        let mut domain = self.domain(state);
        for size in TRIALS {
            if domain.is_some() {
                break;
            }
            let (mut stats, max_expansions) = (Stats::default(), effort.budget.max_expansions::<S>().min(effort.plain));
            let budget = Budget { expansions: Some(size.min(max_expansions)), ..effort.budget };
            let answer = self.search(state, budget, &mut |last| stats = last);
            if answer != Err(NoSolution::OverBudget) || size >= max_expansions {
                watch(stats);
                return Some(answer);
            }
            match learn(state, size.min(self.budget.bytes.unwrap_or(BYTES) / EDGE_BYTES).max(TRIALS[0])) {
                Ok(learnt) => domain = Some(learnt),
                Err(Unlearnt::TooLarge) => {}
                Err(Unlearnt::Lossy(..) | Unlearnt::Unfit) => break,
            }
        }
        let domain = domain?;
        let options = self.options(&domain, *effort);
        // Free moves, or a few dear ones, lead IDA* round the same states, which a plain search meets once.
        let (price, mut tried, mut rival) = (plain_price(state) * RIVAL.0, TRIALS[0], None);
        let (moves, stats, proved) = domain.solve(state, options, &mut |stats, work| {
            watch(stats);
            let expansions = (work / price).min(options.max_expansions.map_or(u64::MAX, |most| most - stats.expanded));
            if domain.is_weighted() && tried < RIVAL.1 && expansions >= 4 * tried {
                let bytes = Some(options.memory.saturating_sub(domain.bytes()) / RIVAL.0);
                let mut own = Stats::default();
                let answer = self.search(state, Budget { expansions: Some(expansions), bytes }, &mut |last| own = last);
                (tried, rival) = (expansions, (answer != Err(NoSolution::OverBudget)).then_some((answer, own)));
            }
            if rival.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Some((answer, stats)) = rival {
            watch(stats);
            return Some(answer);
        }
        *bound = proved.max(*bound);
        let left = effort.budget.expansions.map(|expansions| expansions - stats.expanded);
        let answer = match moves {
            Ok(moves) => Ok(replay(state, moves.into_iter().map(u64::from), stats)?),
            Err(NoSolution::OverBudget) if !domain.is_thorough() && left != Some(0) && effort.work == u64::MAX => {
                effort.budget.expansions = left;
                return None;
            }
            Err(error) => Err(error),
        };
        watch(stats);
        Some(answer)
    }

    /// What is derived for `state`, if that is kept.
    pub(super) fn domain(&self, state: S) -> Option<Arc<dyn AnyDomain<S>>> {
        self.domains.lock().unwrap_or_else(PoisonError::into_inner).iter().find(|domain| domain.holds(state)).cloned()
    }

    /// Keeps `domain`, and as many of the latest others as fit in a part of the memory. Gives what it may then take.
    pub(super) fn options(&self, domain: &Arc<dyn AnyDomain<S>>, effort: Effort) -> Options {
        let (memory, threads) = (self.budget.bytes.unwrap_or(BYTES), thread_count(self.threads));
        let mut domains = self.domains.lock().unwrap_or_else(PoisonError::into_inner);
        domains.retain(|other| !Arc::ptr_eq(other, domain));
        loop {
            let others: u64 = domains.iter().map(|other| other.bytes()).sum();
            if others <= memory / 4 && domains.len() < DOMAINS {
                domains.push(domain.clone());
                let (max_expansions, max_work) = (effort.budget.expansions, effort.work);
                return Options { memory: memory - others, threads, max_expansions, max_work };
            }
            domains.remove(0);
        }
    }
}

/// About how much work an expansion of a plain search from `state` is.
pub(super) fn plain_price<S: Puzzle>(state: S) -> u64 {
    let (facts, mut legal) = (S::facts(), 0);
    _ = state.successors(|_, _| legal += 1);
    let each = 30 + facts.words() as u64 * 3 + if facts.has_estimate { 200 } else { 30 * u64::from(facts.has_cost) };
    20 + 4 * facts.least_tries + legal.max(2) * each
}

/// Whether the rules are proved to move pieces about, twisted or not.
#[inline]
pub(super) const fn has_pieces(facts: &Facts) -> bool {
    !facts.derivation.cells.places.is_empty() || matches!(facts.derivation.effects, Effects::Moving)
}

/// The domain of `state`, by its stickers or else by its cells and an automaton of at most so many `edges`.
pub(super) fn learn<S: Puzzle>(state: S, edges: u64) -> pattern_database::Learnt<S> {
    if known!(S, |facts| matches!(facts.derivation.effects, Effects::Moving))
        && let Ok(domain) = pattern_database::of_stickers(state)
    {
        return Ok(domain);
    }
    if known!(S, |facts| !facts.derivation.cells.places.is_empty()) {
        return pattern_database::of_cells(state, edges as usize);
    }
    Err(Unlearnt::Unfit)
}

/// The answer that was found while compiling, if there is one for `state`.
fn look_up<S: Puzzle>(state: S) -> Option<Answer<S>> {
    let stats = Stats { means: Means::Graph, ..Stats::default() };
    let Some(moves) = S::embedded_solution(state)? else { return Some(Err(NoSolution::Unsolvable)) };
    replay(state, moves.into_iter().filter_map(S::move_place), stats).map(Ok)
}

/// The solution that makes the moves at these places, up to its first goal, if the rules agree that there is one.
pub(super) fn replay<S: Puzzle>(start: S, moves: impl IntoIterator<Item = u64>, stats: Stats) -> Option<Solution<S>> {
    let (mut state, mut moves, mut steps) = (start, moves.into_iter(), Vec::new());
    while !state.is_goal().ok()? {
        let mv = moves.next()?;
        state = state.step_at(mv).ok().filter(|_| is_sure(state, mv) == Ok(true))?;
        steps.push((mv, state));
    }
    Solution::along((start, steps), stats).ok()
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
