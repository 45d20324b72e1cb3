//! Solves one board, by giving turns to the search from both ends and to IDA*.
//!
//! Neither is always better: the first is safe where states recur, and the second goes deeper. The one that won lately
//! gets the longer turns. Whatever is prepared, be it the group or a database, waits until searching has cost about as
//! much, so no board pays much more for it than for its own search.
//!
//! *Work* is counted, not timed. Its unit is about a nanosecond.

use core::sync::atomic::Ordering::Relaxed;
use std::boxed::Box;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::vec::Vec;

use super::both_ends::BothEnds;
use super::database::Abstraction;
use super::deepening::Deepening;
use super::goals::{Board, Goal};
use super::group::Group;
use super::heuristic::Heuristic;
use super::pruning::Histories;
use super::selection::{Selection, Step};
use super::weighted::Weighted;
use super::{Deepens, Domain, Options, Outcome, Progress, Watch};
use crate::facts::known;
use crate::search::Limit;
use crate::{Means, NoSolution, Puzzle, Stats};

/// The work of the first turn and of the longest.
const TURN: (u64, u64) = (100_000, 100_000_000);
/// The work that a board may take, unless its expansions are limited.
const DEFAULT_WORK: u64 = 30_000_000_000;
/// The most by which one search's turns are longer than the other's, as a power of two.
const MAX_LEAD: i32 = 6;

/// What the boards of a domain have earned so far.
#[derive(Default)]
pub struct Prepared<const N: usize, const L: usize> {
    selection: Option<Selection<N, L>>,
    /// The next step, once it has been planned: none if there is none.
    step: Option<Option<Step>>,
    /// The work of searching since the last step.
    credit: u64,
    /// How much longer the turns of IDA* are, as a power of two.
    lead: i32,
}

/// The searches of one board.
struct Portfolio<'a, S: Puzzle, const N: usize, const L: usize> {
    domain: &'a Domain<S, N, L>,
    options: Options,
    max_expansions: u64,
    start: Board<N>,
    /// `None` if it does not apply, or has run out of memory.
    both_ends: Option<BothEnds<'a, S>>,
    /// With what guides it; `None` until there are databases.
    deepening: Option<(Box<dyn Deepens + 'a>, Arc<Heuristic<N, L>>)>,
    /// Whether the group has been asked.
    sifted: bool,
    work: u64,
    stats: Stats,
}

impl<S: Puzzle, const N: usize, const L: usize> Domain<S, N, L> {
    /// The moves of the best solution from `start`.
    pub(super) fn best(&self, start: Board<N>, options: Options, watch: Watch<'_>) -> Outcome {
        let stats = Stats { means: Means::BothEnds, ..Stats::default() };
        if self.goals.is_empty() {
            return (Err(NoSolution::Unsolvable), Stats { means: Means::Group, ..stats }, 0);
        }
        if self.abstraction().is_goal(&start) {
            return (Ok(Vec::new()), stats, 0);
        }
        let mut portfolio = Portfolio {
            domain: self,
            options,
            max_expansions: options.max_expansions.unwrap_or(DEFAULT_WORK / self.price()),
            start,
            both_ends: BothEnds::new(self, &start, &self.goals),
            deepening: None,
            sifted: false,
            work: 0,
            stats,
        };
        let moves = portfolio.run(watch);
        (moves, portfolio.stats, portfolio.bound())
    }

    /// About how much work an expansion of IDA* is.
    fn price(&self) -> u64 {
        Deepening::<N, L>::price(&self.automaton) * if self.automaton.is_weighted { 3 } else { 1 }
    }

    fn abstraction(&self) -> Abstraction<'_, N> {
        Abstraction { automaton: &self.automaton, pieces: &self.pieces, goals: &self.goals }
    }

    fn prepared(&self) -> MutexGuard<'_, Prepared<N, L>> {
        self.prepared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a, S: Puzzle, const N: usize, const L: usize> Portfolio<'a, S, N, L> {
    fn run(&mut self, watch: Watch<'_>) -> Result<Vec<u32>, NoSolution> {
        self.stats.limit = Some(loop {
            let was_idle = self.both_ends.is_none();
            match self.round() {
                Progress::Solved(moves) if self.stats.expanded <= self.max_expansions => return Ok(moves),
                Progress::Exhausted if self.stats.expanded <= self.max_expansions => {
                    return Err(NoSolution::Unsolvable);
                }
                _ if self.stats.expanded >= self.max_expansions => break Limit::Expansions(self.max_expansions),
                _ if self.work >= self.options.max_work => break Limit::Expansions(self.stats.expanded),
                _ if was_idle && self.deepening.is_none() => break Limit::Bytes(self.options.memory),
                _ if watch(self.stats, self.work).is_break() => break Limit::Expansions(self.stats.expanded),
                _ => {}
            }
        });
        // IDA* expands by batches, and so may have begun on a few states too many.
        self.stats.expanded = self.stats.expanded.min(self.max_expansions);
        Err(NoSolution::OverBudget)
    }

    /// No solution costs less.
    fn bound(&self) -> u64 {
        let automaton = &self.domain.automaton;
        let least = automaton.edges.iter().map(|edge| u64::from(edge.cost)).min().unwrap_or(0);
        let deepened = self.deepening.as_ref().map_or(0, |(search, _)| search.bound());
        (least * self.both_ends.as_ref().map_or(1, BothEnds::bound))
            .max(deepened * if automaton.is_weighted { 1 } else { least })
    }

    /// Prepares what has been earned, and gives each search a turn.
    fn round(&mut self) -> Progress {
        if self.work > 0 && self.sift().is_some_and(|goals| goals.is_empty()) {
            self.stats.means = Means::Group;
            return Progress::Exhausted;
        }
        let (lead, bytes) = (self.prepare(), self.domain.bytes.load(Relaxed) as u64);
        let turn = (self.work / 4).clamp(TURN.0 << lead.max(0), TURN.1);
        let contested = self.both_ends.is_some() && self.deepening.is_some();
        // In a long contest the other search gets enough to fill its memory, and so to prove what a plain search would.
        let lead = if self.domain.automaton.is_weighted {
            4
        } else if contested {
            lead.min(if self.work < DEFAULT_WORK / 8 { MAX_LEAD } else { 2 })
        } else {
            0
        };
        let mut progress = self.deepen(turn >> (-lead).max(0));
        if let Progress::Paused = progress {
            progress = self.widen(turn >> lead.max(0), self.options.memory.saturating_sub(bytes));
        }
        if self.deepening.is_some() && !matches!(progress, Progress::Paused) {
            let won = if self.stats.means == Means::PatternDatabases { 2 } else { -1 };
            let mut prepared = self.domain.prepared();
            prepared.lead = (prepared.lead + won).clamp(-MAX_LEAD, MAX_LEAD);
        }
        progress
    }

    /// Asks the group which goals are within reach, if the time has come.
    fn sift(&mut self) -> Option<Vec<Goal<N>>> {
        let Domain { automaton, pieces, goals, group, .. } = self.domain;
        if self.sifted || group.get().is_none() && self.work < Group::work(automaton) {
            return None;
        }
        self.sifted = true;
        let kinds = pieces.kinds_on(&self.start.pieces);
        let left =
            group.get_or_init(|| Group::new(automaton)).within_reach(automaton, self.start.control, &kinds, goals);
        if (1..goals.len()).contains(&left.len()) {
            self.both_ends = None;
            self.both_ends = BothEnds::new(self.domain, &self.start, &left);
        }
        Some(left)
    }

    /// Takes each step that has been earned. Gives the lead of IDA*.
    fn prepare(&mut self) -> i32 {
        let (domain, Options { memory, threads, .. }) = (self.domain, self.options);
        let (prepared, abstraction) = (&mut *domain.prepared(), domain.abstraction());
        let is_due = |credit: u64, work: u64| credit >= work / 2 + Histories::<N>::WORK;
        loop {
            let is_needed =
                self.both_ends.is_none() && prepared.selection.as_ref().is_none_or(|it| it.heuristic.is_none());
            if !is_needed && !is_due(prepared.credit, 0) {
                break;
            }
            let selection = prepared.selection.get_or_insert_with(|| Selection::new(abstraction));
            let Some(step) = prepared.step.get_or_insert_with(|| selection.next_step(abstraction, memory)) else {
                break;
            };
            let is_earned = is_needed || is_due(prepared.credit >> (-prepared.lead).clamp(0, 2), step.work);
            if !is_earned || self.work + step.work > self.options.max_work {
                break;
            }
            self.options.max_work -= step.work;
            self.both_ends.take_if(|search| search.bytes() + step.bytes > memory);
            selection.take(step, abstraction, &self.start, threads);
            domain.bytes.store(selection.bytes() as usize, Relaxed);
            (prepared.step, prepared.credit, prepared.lead) = (None, 0, prepared.lead.max(0));
        }
        if let Some(heuristic) = prepared.selection.as_ref().and_then(|selection| selection.heuristic.as_ref())
            && !self.deepening.as_ref().is_some_and(|(_, own)| Arc::ptr_eq(own, heuristic))
        {
            let histories = domain.histories.get_or_init(|| Histories::new(&domain.automaton));
            let (bound, own) = (self.deepening.as_ref().map_or(0, |(search, _)| search.bound()), heuristic.clone());
            let search: Box<dyn Deepens + 'a> = if known!(S, |facts| facts.has_cost) && domain.automaton.is_weighted {
                Box::new(Weighted::new(abstraction, histories, own, self.start, bound))
            } else {
                Box::new(Deepening::new(abstraction, histories, own, self.start, bound.max(1) as u32, threads))
            };
            self.deepening = Some((search, heuristic.clone()));
        }
        prepared.lead
    }

    /// The expansions that `work` pays for at this price, within the budget.
    fn quota(&self, work: u64, price: u64) -> u64 {
        work.div_ceil(price).min(self.max_expansions.saturating_sub(self.stats.expanded))
    }

    fn count(&mut self, means: Means, expanded: u64, price: u64) {
        self.stats.means = means;
        self.stats.expanded += expanded;
        self.stats.tried += expanded * S::facts().most_tries;
        self.work += expanded * price;
        self.domain.prepared().credit += expanded * price;
    }

    /// The turn of IDA*.
    fn deepen(&mut self, work: u64) -> Progress {
        let (price, mut expanded) = (self.domain.price(), 0);
        let quota = self.quota(work, price);
        let Some((search, _)) = &mut self.deepening else { return Progress::Paused };
        let progress = search.advance(quota, &mut expanded);
        self.count(Means::PatternDatabases, expanded, price);
        progress
    }

    /// The turn of the search from both ends.
    fn widen(&mut self, work: u64, bytes: u64) -> Progress {
        let (price, mut expanded) = (BothEnds::<S>::price(&self.domain.automaton), 0);
        let quota = self.quota(work, price);
        let Some(search) = &mut self.both_ends else { return Progress::Paused };
        let progress = search.advance(quota, bytes, &mut expanded);
        self.stats.stored = self.stats.stored.max(search.stored() as u64);
        // Where costs differ, the fewest moves show only that there is a solution.
        let is_moot = self.domain.automaton.is_weighted && matches!(progress, Progress::Solved(_));
        if is_moot || search.is_full(bytes) {
            self.both_ends = None;
        }
        self.count(Means::BothEnds, expanded, price);
        if is_moot { Progress::Paused } else { progress }
    }
}
