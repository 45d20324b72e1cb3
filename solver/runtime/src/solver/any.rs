//! Finds some solution soon, and then makes it cheaper for a while.

use std::vec::Vec;

use super::guided::{Beam, Guide, Neighbourhood, Path, Runner, Step, WidthSearch, cost, drop_moves};
use super::means::{Answer, Effort, has_pieces, plain_price, replay};
use super::pattern_database::spell;
use crate::facts::known;
use crate::search::Limit;
use crate::search::budget::{Budget, Meter};
use crate::{Means, NoSolution, Position, Puzzle, Solution, Solver, Stats};

/// The work of the first try for the best solution: by a plain search, by derived means, and by those once a chain of
/// subgroups has been needed.
const QUICK: [u64; 3] = [15_000_000, 600_000_000, 60_000_000];
/// That which a person who would rather have the best can wait for.
const BEARABLE: u64 = 4_000_000_000;
/// The work of a second plain search, once some solution is known.
const PATIENT: u64 = 300_000_000;
/// The work of the first turn of a guided search, and the most of all turns if there is no limit on expansions.
const TURNS: (u64, u64) = (2_000_000, 60_000_000_000);
/// After so much work of theirs, and after each 16 times as much, a search for the best gets a turn of twice that.
const RIVAL_TURN: u64 = 400_000_000;
/// How many times the default expansions they may make, since they keep few of the states that they pass.
const MORE_EXPANSIONS: u64 = 4;
/// The work of making a solution cheaper, and how much more is allowed where the first one took as much.
const POLISH: (u64, u64) = (600_000_000, 700_000_000);
/// The width of the first beam, and the most that is tried for a cheaper solution.
const FIRST_WIDTH: usize = 16;
const MAX_WIDTH: usize = 1 << 20;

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
        self.answer_any(state, false, &mut watch)
    }

    /// One that `is_patient` tries for the best for some seconds.
    pub(crate) fn answer_any(&self, state: S, is_patient: bool, watch: &mut dyn FnMut(Stats)) -> Answer<S> {
        self.recalling(state, false, watch, |watch| {
            let mut attempt = Attempt { solver: self, start: state, bound: 0, stats: Stats::default(), watch };
            let answer = attempt.run(if is_patient { BEARABLE } else { 0 });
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
    fn run(&mut self, patience: u64) -> Answer<S> {
        let domain = || if known!(S, |facts| has_pieces(facts)) { self.solver.domain(self.start) } else { None };
        let work = QUICK[if domain().is_some_and(|domain| domain.has_subgroups()) { 2 } else { 1 }];
        // Guided searches too are slower on wide states, and much slower to begin.
        let plain = QUICK[0] * (1 + S::facts().words() as u64 / 16);
        match self.best(plain.max(patience), work.max(patience), 2) {
            Err(NoSolution::OverBudget) if S::facts().has_goal => {}
            answer => return answer,
        }
        let (solver, start) = (self.solver, self.start);
        let (mut found, domain) =
            (None, if known!(S, |facts| has_pieces(facts)) { solver.domain(start) } else { None });
        if let Some(domain) = &domain {
            let spelt = self.counted(2, |budget, watch| {
                spell(&**domain, start, solver.options(domain, Effort { budget, plain: 0, work: u64::MAX }), watch)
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
        let (solver, start, mut bound) = (self.solver, self.start, self.bound);
        let plain = plain / plain_price(start);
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
        let (solver, start, means) = (self.solver, self.start, self.stats.means);
        let (mut best, mut proved) = (known.as_ref().map(path_of), None);
        let mut near = Neighbourhood { bound: self.bound, is_graded: false };
        let mut rival = |work: u64, bytes: u64, runner: &mut Runner<'_, S>| {
            let left = (runner.meter.max_expansions - runner.meter.stats.expanded) / 2;
            let effort = Effort {
                budget: Budget { expansions: Some(left), bytes: Some(bytes) },
                plain: work / plain_price(start),
                work,
            };
            let mut own = Stats::default();
            let answer = solver.best(start, effort, &mut 0, &mut |last| {
                _ = runner.meter.expand(last.expanded.saturating_sub(own.expanded));
                own = last;
            });
            proved = (answer != Err(NoSolution::OverBudget)).then_some((answer, own.means));
            proved.is_some()
        };
        let ended = self.counted(1, |budget, watch| {
            let most = budget.expansions.unwrap_or(MORE_EXPANSIONS * budget.max_expansions::<S>());
            let watch: &mut dyn FnMut(Stats) = &mut |stats| watch(Stats { means: Means::Guided, ..stats });
            let mut runner = Runner::new(start, Meter::new::<S>(Budget { expansions: Some(most), ..budget }, watch));
            let guide = Guide::learn(&mut runner)?;
            let mut search =
                Guided { runner, beams: Beam::all(&guide), guide, width: FIRST_WIDTH, beams_work: 0, failures: 0 };
            if best.is_none() {
                best = search.first(if budget.expansions.is_some() { u64::MAX } else { TURNS.1 }, &mut rival)?;
            }
            let work = POLISH.0 + if has_domain { POLISH.1 } else { POLISH.1.min(search.runner.work) };
            best.as_mut().map_or(Ok(()), |best| search.polish(best, work, &mut near))
        });
        if let Err(fault @ NoSolution::Fault(_)) = ended {
            return Err(fault);
        }
        if let Some((answer, means)) = proved {
            (self.stats.means, self.bound) = (means, answer.as_ref().map_or(0, Solution::lower_bound));
            return answer.map(|solution| Some((solution, true)));
        }
        self.bound = near.bound;
        let solution = best.and_then(|best| replay(start, best.iter().map(|step| step.mv), self.stats));
        if known.zip(solution.as_ref()).is_some_and(|(known, solution)| known.cost() <= solution.cost()) {
            self.stats.means = means;
        }
        Ok(solution.map(|solution| (solution, near.is_graded)))
    }
}

fn path_of<S: Puzzle>(solution: &Solution<S>) -> Path<S> {
    let step = |(&mv, pair): (_, &[S])| {
        Some(Step { mv: S::move_place(mv)?, cost: pair[0].cost(mv).ok()?.into(), to: pair[1] })
    };
    solution.moves().iter().zip(solution.states().windows(2)).filter_map(step).collect()
}

/// Searches for the best solution with so much work and so many bytes, and says whether that ends the matter.
type Rival<'a, S> = &'a mut dyn FnMut(u64, u64, &mut Runner<'_, S>) -> bool;

/// The guided searches from one state.
struct Guided<'a, S> {
    runner: Runner<'a, S>,
    guide: Guide<S>,
    /// The beams that are worth trying, and how wide the next are.
    beams: Vec<Beam>,
    width: usize,
    /// The work of the last, and how many in a row have found nothing.
    beams_work: u64,
    failures: u32,
}

impl<S: Puzzle> Guided<'_, S> {
    /// The first solution that is found before the work comes to `end`. Beams take turns with two width searches,
    /// and now and then with a `rival`, since a guide may mislead.
    fn first(&mut self, end: u64, rival: Rival<'_, S>) -> Result<Option<Path<S>>, NoSolution> {
        let mut rival_turn = RIVAL_TURN;
        let (mut searches, mut turn) =
            ([false, true].map(|is_greedy| WidthSearch::new(&self.runner, is_greedy)), TURNS.0);
        while self.runner.work < end && !searches.iter().any(WidthSearch::is_exhausted) {
            for own in 0..2 {
                let limits = (end.min(self.runner.work + turn), searches[1 - own].bytes());
                if let Some(path) = searches[own].advance(limits, &mut self.guide, &mut self.runner)? {
                    return Ok(Some(path));
                }
            }
            let bytes = self.runner.meter.max_bytes.saturating_sub(searches.iter().map(|it| it.bytes() as u64).sum());
            if self.beams_work < if self.guide.runs_out { 2 * turn } else { turn / 4 }
                && let Some(path) = self.widen(u64::MAX, bytes)?
            {
                return Ok(Some(path));
            }
            if self.runner.work >= rival_turn {
                if rival(2 * rival_turn, bytes, &mut self.runner) {
                    break;
                }
                rival_turn = rival_turn.saturating_mul(16);
            }
            turn += turn / 2;
        }
        Ok(None)
    }

    /// The cheapest solution of at most `most` that wider beams find. Once they are wide, only its beam is kept.
    fn widen(&mut self, most: u64, bytes: u64) -> Result<Option<Path<S>>, NoSolution> {
        let (mut best, before): (Option<(Beam, Path<S>)>, _) = (None, self.runner.work);
        for &beam in &self.beams {
            let most = best.as_ref().map_or(most, |(_, path)| cost(path).saturating_sub(1));
            let found = beam.search((self.width, bytes), most, &mut self.guide, &mut self.runner)?;
            best = found.map(|path| (beam, path)).or(best);
        }
        best.iter().filter(|_| self.width > 3 * FIRST_WIDTH).for_each(|&(beam, _)| self.beams = std::vec![beam]);
        (self.width, self.beams_work) = (self.width.saturating_mul(3), self.runner.work - before);
        self.failures = if best.is_some() { 0 } else { self.failures + 1 };
        Ok(best.map(|(_, path)| path))
    }

    /// Makes `best` cheaper for about so much `work`: by wider beams while those do well, and then by shortening.
    fn polish(&mut self, best: &mut Path<S>, work: u64, near: &mut Neighbourhood) -> Result<(), NoSolution> {
        let (mut reach, began) = (TURNS.0, self.runner.work);
        self.shorten(best, &mut reach, work / 8, near)?;
        // Where each move uses something up, solutions mostly cost the same.
        let work = if near.is_graded { work / 64 } else { work };
        let left = |runner: &Runner<'_, S>| (began + work).saturating_sub(runner.work);
        self.failures = self.failures.min(1);
        while cost(best) > near.bound && self.width < MAX_WIDTH {
            let spare = left(&self.runner).saturating_sub(if self.failures == 0 { work / 16 } else { work * 2 / 3 });
            if 3 * self.beams_work >= spare {
                break;
            }
            // The last beam takes all that is left.
            if self.failures == 0 && 12 * self.beams_work > spare {
                self.width = self.width * (spare / self.beams_work) as usize / 3;
            }
            if let Some(mut path) = self.widen(cost(best) + cost(best) / 4, self.runner.meter.max_bytes)? {
                drop_moves(&mut path, work / 32, &mut self.runner)?;
                *best = if cost(&path) < cost(best) { path } else { core::mem::take(best) };
            }
        }
        while cost(best) > near.bound && left(&self.runner) > 0 {
            self.shorten(best, &mut reach, left(&self.runner), near)?;
        }
        Ok(())
    }

    /// Shortens `best` for at most about so much `work`, by a search of this `reach`, which grows unless it gains much.
    fn shorten(
        &mut self,
        best: &mut Path<S>,
        reach: &mut u64,
        work: u64,
        near: &mut Neighbourhood,
    ) -> Result<(), NoSolution> {
        let old = cost(best);
        drop_moves(best, work / 4, &mut self.runner)?;
        let found = Neighbourhood::search(best, work.min(*reach), &mut self.runner)?;
        *near = Neighbourhood { bound: near.bound.max(found.bound), ..found };
        *reach = reach.saturating_mul(if cost(best) < old - old / 16 { 1 } else { 2 });
        Ok(())
    }
}
