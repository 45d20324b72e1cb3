//! Finds some solution soon, and then makes it cheaper for a while.

use core::cell::Cell;
use std::vec::Vec;

use super::guided::{Beam, Guide, Neighbourhood, Path, Runner, Step, WidthSearch, cost, drop_moves};
use super::means::{Answer, Effort, has_pieces, replay};
use crate::facts::known;
use crate::search::Limit;
use crate::search::budget::{Budget, Meter};
use crate::{Means, NoSolution, Position, Puzzle, Solution, Solver, Stats};

/// The work of the first try for the best solution: by a plain search, by derived means, and by those once a chain of
/// subgroups has been needed.
const QUICK: [u64; 3] = [15_000_000, 1_000_000_000, 60_000_000];
/// The work of a second plain search, once some solution is known.
const PATIENT: u64 = 300_000_000;
/// The work of the first turn of a guided search, and the most of all turns if there is no limit on expansions.
const TURNS: (u64, u64) = (2_000_000, 60_000_000_000);
/// How many times the default expansions they may make, since they keep few of the states that they pass.
const MORE_EXPANSIONS: u64 = 4;
/// The work of making a solution cheaper, and how much more is allowed where the first one took as much.
const POLISH: (u64, u64) = (350_000_000, 700_000_000);
/// The width of the first beam.
const FIRST_WIDTH: usize = 16;

impl<S: Puzzle> Solver<S> {
    /// A solution from `state`, which passes through `Admiss` first: soon, and short, but not always the best.
    ///
    /// Where [`solve`](Self::solve) is quick it has the least cost, and [`Solution::lower_bound`] then equals that.
    /// Otherwise it comes from a chain of subgroups, or from searches that are guided by the goal. It is played on the
    /// rules before it is returned.
    ///
    /// ```
    #[doc = include_str!("../search/example.rs")]
    /// let solution = solver::Solver::new().solve_any(frog::START)?;
    /// assert_eq!(solution.lower_bound(), solution.cost());
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `solve`. `Unsolvable` is as certain as it is there.
    pub fn solve_any(&self, state: S) -> Result<Solution<S>, NoSolution> {
        self.solve_any_watched(state, |_| ())
    }

    /// [`solve_any`](Self::solve_any), which calls `watch` as [`solve_watched`](Self::solve_watched) does.
    ///
    /// # Errors
    ///
    /// As for `solve_any`.
    pub fn solve_any_watched(&self, state: S, mut watch: impl FnMut(Stats)) -> Result<Solution<S>, NoSolution> {
        let state = Position::admitted(state).inspect_err(|_| watch(Stats::default()))?;
        self.answer_any(state, &mut watch)
    }

    pub(crate) fn answer_any(&self, state: S, watch: &mut dyn FnMut(Stats)) -> Answer<S> {
        self.recalling(state, false, watch, &|watch| {
            let mut attempt = Attempt { solver: self, start: state, bound: 0, stats: Stats::default(), watch };
            let answer = attempt.run();
            let stats = Stats { limit: attempt.stats.limit.filter(|_| answer.is_err()), ..attempt.stats };
            (attempt.watch)(stats);
            answer.map(|solution| solution.with_stats(stats))
        })
    }
}

/// The searches from one state.
struct Attempt<'a, S> {
    solver: &'a Solver<S>,
    start: S,
    /// No solution costs less.
    bound: u64,
    /// The work of those that have ended.
    stats: Stats,
    watch: &'a mut dyn FnMut(Stats),
}

impl<S: Puzzle> Attempt<'_, S> {
    fn run(&mut self) -> Answer<S> {
        let domain = || if known!(S, |facts| has_pieces(facts)) { self.solver.domain(self.start) } else { None };
        let work = QUICK[if domain().is_some_and(|domain| domain.has_subgroups()) { 2 } else { 1 }];
        match self.best(QUICK[0], work, 2) {
            Err(NoSolution::OverBudget) if S::facts().has_goal => {}
            answer => return answer,
        }
        let (solver, start) = (self.solver, self.start);
        let (mut found, domain) =
            (None, if known!(S, |facts| has_pieces(facts)) { solver.domain(start) } else { None });
        if let Some(domain) = &domain {
            let spelt = self.counted(2, |budget, watch| {
                domain.solve_any(start, solver.options(domain, Effort { budget, plain: 0, work: u64::MAX }), watch)
            });
            let (moves, is_short) = spelt.unwrap_or_default();
            found = replay(start, moves.into_iter().map(u64::from), self.stats);
            if let Some(solution) = found.take_if(|_| is_short) {
                return Ok(solution.bounded_by(self.bound));
            }
        }
        let Some((solution, is_graded)) = self.guided(found, domain.is_some())? else {
            // The searches for the best are complete, so they may yet find it, or prove that there is none.
            return self.best(u64::MAX, u64::MAX, 1);
        };
        if solution.cost() > self.bound && domain.is_none() && !is_graded {
            let means = self.stats.means;
            match self.best(PATIENT, PATIENT, 1) {
                Err(NoSolution::OverBudget | NoSolution::Unsolvable) => self.stats.means = means,
                answer => return answer,
            }
        }
        Ok(solution.bounded_by(self.bound))
    }

    /// Runs a search with one of so many `shares` of the expansions that are left, and counts its work.
    fn counted<T>(&mut self, shares: u64, search: impl FnOnce(Budget, &mut dyn FnMut(Stats)) -> T) -> T {
        let (before, budget) = (self.stats, self.solver.budget);
        let expansions = budget.expansions.map(|most| most.saturating_sub(before.expanded) / shares);
        search(Budget { expansions, bytes: Some(budget.max_bytes()) }, &mut |own| {
            let (tried, expanded) = (before.tried + own.tried, before.expanded + own.expanded);
            let limit = own.limit.map(|limit| match (limit, budget.expansions) {
                (Limit::Expansions(_), Some(most)) => Limit::Expansions(most),
                _ => limit,
            });
            self.stats = Stats { tried, expanded, stored: before.stored.max(own.stored), limit, means: own.means };
            (self.watch)(Stats { limit: None, ..self.stats });
        })
    }

    /// The best solution, if it takes no more than so much work of a `plain` search, or of `derived` means.
    fn best(&mut self, plain: u64, derived: u64, shares: u64) -> Answer<S> {
        let (solver, start, facts, mut legal, mut bound) = (self.solver, self.start, S::facts(), 0, self.bound);
        _ = start.successors(|_, _| legal += 1);
        let each =
            30 + facts.words() as u64 * 3 + if facts.has_estimate { 200 } else { 30 * u64::from(facts.has_cost) };
        let plain = plain / (20 + 4 * facts.least_tries + legal.max(2) * each);
        let answer = self.counted(shares, |budget, watch| {
            solver.best(start, Effort { budget, plain, work: derived }, &mut bound, watch)
        });
        self.bound = bound;
        answer
    }

    /// The cheapest of `known` and of what guided searches find, and whether all ways to a state seem to cost the same.
    fn guided(
        &mut self,
        known: Option<Solution<S>>,
        has_domain: bool,
    ) -> Result<Option<(Solution<S>, bool)>, NoSolution> {
        let (start, means, bound) = (self.start, self.stats.means, Cell::new(self.bound));
        let mut best = known.as_ref().map(|known| {
            let steps = known.moves().iter().zip(known.states().windows(2));
            let step = |(&mv, pair): (_, &[S])| {
                Some(Step { mv: S::move_place(mv)?, cost: pair[0].cost(mv).ok()?.into(), to: pair[1] })
            };
            steps.filter_map(step).collect()
        });
        let mut is_graded = false;
        let ended = self.counted(1, |budget, watch| {
            let most = budget.expansions.unwrap_or(MORE_EXPANSIONS * budget.max_expansions::<S>());
            let watch: &mut dyn FnMut(Stats) = &mut |stats| watch(Stats { means: Means::Guided, ..stats });
            let mut runner = Runner::new(start, Meter::new::<S>(Budget { expansions: Some(most), ..budget }, watch));
            let mut search =
                Guided { guide: Guide::learn(&mut runner)?, runner, beams: Vec::new(), width: FIRST_WIDTH };
            search.beams = Beam::all(&search.guide);
            if best.is_none() {
                best = search.first(if budget.expansions.is_some() { u64::MAX } else { TURNS.1 })?;
            }
            let work = POLISH.0 + if has_domain { POLISH.1 } else { POLISH.1.min(search.runner.work) };
            best.as_mut().map_or(Ok(()), |best| search.polish(best, work, &bound, &mut is_graded))
        });
        if let Err(fault @ NoSolution::Fault(_)) = ended {
            return Err(fault);
        }
        self.bound = bound.get();
        let solution = best.and_then(|best| replay(start, best.iter().map(|step| step.mv), self.stats));
        if known.zip(solution.as_ref()).is_some_and(|(known, solution)| known.cost() <= solution.cost()) {
            self.stats.means = means;
        }
        Ok(solution.map(|solution| (solution, is_graded)))
    }
}

/// The guided searches from one state.
struct Guided<'a, S> {
    runner: Runner<'a, S>,
    guide: Guide<S>,
    /// The beams that are worth trying, and how wide the next are.
    beams: Vec<Beam>,
    width: usize,
}

impl<S: Puzzle> Guided<'_, S> {
    /// The first solution that is found before the work comes to `end`. Beams take turns with a width search.
    fn first(&mut self, end: u64) -> Result<Option<Path<S>>, NoSolution> {
        let mut search = WidthSearch::new(&self.runner);
        while self.runner.work < end && !search.is_exhausted() {
            let (before, bytes) = (self.runner.work, self.runner.meter.max_bytes.saturating_sub(search.bytes() as u64));
            if let Some(path) = self.widen(u64::MAX, bytes)? {
                return Ok(Some(path));
            }
            let turn = (2 * (self.runner.work - before)).max(before / 2).max(TURNS.0);
            if let Some(path) = search.advance((self.runner.work + turn).min(end), &mut self.guide, &mut self.runner)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// The cheapest solution of at most `most` that wider beams find. Only its beam is tried again.
    fn widen(&mut self, most: u64, bytes: u64) -> Result<Option<Path<S>>, NoSolution> {
        let mut best: Option<(Beam, Path<S>)> = None;
        for &beam in &self.beams {
            let most = best.as_ref().map_or(most, |(_, path)| cost(path).saturating_sub(1));
            best = beam
                .search((self.width, bytes), most, &mut self.guide, &mut self.runner)?
                .map(|path| (beam, path))
                .or(best);
        }
        self.width = self.width.saturating_mul(3);
        best.iter().filter(|_| self.width > 9 * FIRST_WIDTH).for_each(|&(beam, _)| self.beams = std::vec![beam]);
        Ok(best.map(|(_, path)| path))
    }

    /// Makes `best` cheaper for about so much `work`, by wider beams and by shortening. Whichever paid last gets more.
    fn polish(
        &mut self,
        best: &mut Path<S>,
        work: u64,
        bound: &Cell<u64>,
        is_graded: &mut bool,
    ) -> Result<(), NoSolution> {
        let (end, mut reach, mut beams_work) = (self.runner.work + work, TURNS.0, 0);
        // For the beams and for shortening: the work so far, doubled for each turn in a row that gained nothing.
        let mut debts = [1, 0];
        loop {
            let (before, left, old) = (self.runner.work, end.saturating_sub(self.runner.work), cost(best));
            if left == 0 || old <= bound.get() || *is_graded && before + work > end + work / 32 {
                return Ok(());
            }
            let shortens = debts[1] <= debts[0] || 3 * beams_work > left;
            if shortens {
                drop_moves(best, left / 4, &mut self.runner);
                let near = Neighbourhood::search(best, reach.min(left), &mut self.runner)?;
                bound.set(bound.get().max(near.bound));
                *is_graded = near.is_graded;
                reach *= if cost(best) < old - old / 16 { 1 } else { 2 };
            } else {
                let found = self.widen(old + old / 4, self.runner.meter.max_bytes)?;
                if let Some(mut path) = found {
                    drop_moves(&mut path, left / 4, &mut self.runner);
                    *best = if cost(&path) < old { path } else { core::mem::take(best) };
                }
                beams_work = self.runner.work - before;
            }
            debts[usize::from(shortens)] = (self.runner.work - before) * if cost(best) < old { 1 } else { 8 };
        }
    }
}
