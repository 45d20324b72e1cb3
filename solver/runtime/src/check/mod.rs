//! Proves a puzzle's claims at run time.

mod outcome;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use std::panic;

use solver_analysis::{
    Batch, Culprit, Extent, Limits, Options, Progress, Scope, Size, Spec, Store, Workers, prove, simulate,
};
use solver_core::words::grouped;

pub use self::outcome::{Report, Violation, ViolationKind};
use crate::Puzzle;
use crate::facts::{Facts, known};
use crate::search::Limit;
use crate::search::budget::Budget;
use crate::search::pool::{Pool, thread_count, with_pool};
use crate::search::space::adapters::{spent, typed};
use crate::search::store::{KeyList, StateTable};
use crate::status::StatusLine;

/// More tries in a state than this are an error, except in a module that is explored at run time.
const MANY_TRIES: u64 = 1 << 16;

/// Says that each state takes more, if it does, and what to do.
pub(crate) fn many_tries(facts: &Facts) -> Option<String> {
    let cure = "match each wide argument with a part of the state, as in `{ net: {t.m e.rest} }`";
    (facts.least_tries > MANY_TRIES).then(|| format!("each state takes {} tries; {cure}", grouped(facts.least_tries)))
}

/// Proves the claims of the puzzle whose state is `S`, and that its starts and levels can be won, on its generated
/// code. It is what the test of a `#[graph(test)]` module runs, and it takes any other puzzle too.
///
/// The analysis is the compiler's own, so the verdicts and their words are the same. It remembers every state, packed,
/// and about 10 bytes more for each. Claims about runs, `shortest`, `solutions`, `dead_ends` and `unsolvable` also need
/// every transition; so does a goal, with several starts or levels, events or an `Estimate`.
///
/// ```
/// solver::puzzle! {
///     mod lamp {
///         state { light: Off | On }
///         moves { Press }
///         start Off;
///         Try { Press Off = On; Press On = Off; }
///         assert deadlocks == 0;
///     }
/// }
///
/// let report = solver::Check::<lamp::State>::new().run()?;
/// assert_eq!((report.states, report.transitions, report.depth), (2, 2, 1));
/// # Ok::<(), solver::Violation<lamp::State>>(())
/// ```
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a, S> {
    threads: usize,
    budget: Budget,
    /// Whether it looks for other failures after the first, as the macro does.
    pub(crate) goes_on: bool,
    watch: Option<Box<dyn FnMut(Report) + 'a>>,
    puzzle: PhantomData<S>,
}

impl<'a, S: Puzzle> Check<'a, S> {
    /// A check on one thread, with the budget of a search or the `max_states` that `#[graph(test)]` gives.
    pub const fn new() -> Self {
        Self { threads: 1, budget: Budget::DEFAULT, goes_on: false, watch: None, puzzle: PhantomData }
    }

    /// Runs the rules on up to `count` threads, or on all cores if it is 0. The result does not depend on `count`.
    pub const fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Gives up if there are more states than this, as [`Search::max_states`](crate::Search::max_states) does.
    pub const fn max_states(mut self, states: u64) -> Self {
        self.budget.expansions = Some(states);
        self
    }

    /// Gives up sooner than take more memory than this.
    pub const fn max_memory(mut self, bytes: u64) -> Self {
        self.budget.bytes = Some(bytes);
        self
    }

    /// Calls `watch` now and then with the figures so far. Without it, a long check shows them on standard error if
    /// that is a terminal.
    pub fn watch(mut self, watch: impl FnMut(Report) + 'a) -> Self {
        self.watch = Some(Box::new(watch));
        self
    }

    /// Explores every state, or up to the first that breaks a `never` or an `always`. But if no claim needs the
    /// whole graph, and the levels come from a file or make it pass the budget, then any solution of each will do.
    ///
    /// # Errors
    ///
    /// If a claim fails, a start or a level cannot be won, the rules fault, or the budget is spent.
    pub fn run(self) -> Result<Report, Violation<S>> {
        S::with_spec(|spec| self.prove(spec))
    }

    /// Makes random runs from the starts and the levels, of [`max_states`](Self::max_states) steps in all, until one
    /// breaks a `never`, an `always` or `deadlocks == 0`, or the rules fault. Then it shortens that run.
    ///
    /// It remembers only one run and uses one thread, so it serves a model that is far too large for [`run`](Self::run).
    /// The same `seed` gives the same result. `None` proves nothing.
    pub fn simulate(self, seed: u64) -> Option<Violation<S>> {
        let size = Size { states: self.budget().max_expansions::<S>(), ..Size::default() };
        let limits = Limits { each: size, total: size, is_of_memory: false };
        let options = Options {
            extent: Extent::Roots,
            limits,
            ends_at_failure: true,
            known_unsolvable: false,
            reports_counts: true,
            wins: None,
        };
        let mut watch = self.watcher("simulating");
        S::with_spec(|spec| {
            let watch = &mut |progress: &Progress| watch(Report::new(progress));
            let proof = S::with_model(watch, |model| simulate(spec, model, options, seed));
            (!proof.failures.is_empty()).then(|| Violation::of(spec, proof))
        })
    }

    fn budget(&self) -> Budget {
        Budget { expansions: self.budget.expansions.or(S::facts().max_states), ..self.budget }
    }

    /// The caller's watcher, or else a status line that says what it is `doing`.
    fn watcher(self, doing: &'static str) -> Box<dyn FnMut(Report) + 'a> {
        self.watch.unwrap_or_else(|| {
            let (mut line, name) = (StatusLine::new(), S::facts().name);
            Box::new(move |report| line.show(&|| format!("{doing} {name}: {report}")))
        })
    }

    pub(crate) fn prove(self, spec: &Spec<'_>) -> Result<Report, Violation<S>> {
        let (budget, threads, goes_on) = (self.budget(), thread_count(self.threads), self.goes_on);
        let mut watch = self.watcher("checking");
        let may_search =
            spec.roots.iter().any(|root| root.level.is_some()) && spec.has_goal && !spec.claims_whole_graph();
        let mut prove = |only_searches| Self::prove_by(spec, only_searches, goes_on, budget, threads, &mut watch);
        match prove(may_search && spec.has_level_file()) {
            Err(violation) if may_search && !spec.has_level_file() && violation.kind() == ViolationKind::OverBudget => {
                prove(true)
            }
            verdict => verdict,
        }
    }

    /// Whether some solution from `root` turns up within `limit`.
    fn wins(root: &[u64], limit: Size) -> bool {
        let mut solver = crate::Solver::<S>::new().max_memory(limit.bytes);
        solver.budget.expansions = Some(limit.states).filter(|&states| states != Budget::DEFAULT.max_expansions::<S>());
        solver.answer_any(typed(root), false, &mut |_| ()).is_ok()
    }

    fn prove_by(
        spec: &Spec<'_>,
        only_searches: bool,
        goes_on: bool,
        budget: Budget,
        threads: usize,
        watch: &mut dyn FnMut(Report),
    ) -> Result<Report, Violation<S>> {
        let (states, bytes) = (budget.max_expansions::<S>(), budget.max_bytes());
        let extent = if only_searches { Extent::Solutions } else { Extent::Claims };
        let has_level_claims = spec.claims.iter().any(|claim| claim.scope != Scope::Graph);
        let keeps_edges = only_searches || spec.needs_edges() || has_level_claims;
        let limits = Limits::of_budget(states, bytes, keeps_edges);
        let mut options = Options {
            extent,
            limits,
            ends_at_failure: !goes_on,
            known_unsolvable: false,
            reports_counts: true,
            wins: None,
        };
        if known!(S, |facts| facts.has_goal && (facts.has_levels || facts.read_type.is_some())) && only_searches {
            options.wins = Some(Self::wins);
        }

        let watch = &mut |progress: &Progress| watch(Report::new(progress));
        let mut store: Box<dyn Store> = if keeps_edges {
            Box::new(StateTable::<S>::empty())
        } else {
            Box::new(StateTable::<S, KeyList<S::Words>>::empty())
        };
        let fill = |batch: &mut Batch| S::with_model(&mut |_| (), |model| model.fill(batch));
        let mut proof = with_pool(threads, &fill, |pool| {
            let mut workers = PooledWorkers { pool, threads };
            S::with_model(watch, |model| {
                prove(spec, model, &mut *store, (threads > 1).then_some(&mut workers), options)
            })
        });
        for failure in &mut proof.failures {
            if let Culprit::Limit(limit, _) = failure.culprit {
                failure.notes.push("the check is unfinished, so no claim is proved".into());
                let why = many_tries(S::facts()).filter(|_| budget.expansions.is_none());
                failure.notes.extend(why.map(|why| format!("the limit is low because {why}")));
                failure.helps.extend(match spent(limit, bytes) {
                    _ if limit == solver_analysis::Limit::Count => {
                        Some("give its `symmetric` types fewer values".into())
                    }
                    Limit::Expansions(states) => Some(format!(
                        "raise the limit: write, say, `#[graph(test, max_states = {0})]`, or call `.max_states({0})`",
                        states.max(1).saturating_mul(4)
                    )),
                    Limit::Bytes(bytes) => Some(format!(
                        "this is the limit of {bytes} bytes, which `.max_memory(bytes)` sets, and which a `max_states` \
                         above 50 million lifts"
                    )),
                    _ => None,
                });
            }
        }
        if proof.failures.is_empty() {
            Ok(Report::of(spec, &proof, only_searches))
        } else {
            Err(Violation::of(spec, proof))
        }
    }
}

impl<S: Puzzle> Default for Check<'_, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Puzzle> fmt::Debug for Check<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check")
            .field("puzzle", &S::facts().name)
            .field("threads", &self.threads)
            .field("max_states", &self.budget().expansions)
            .field("max_memory", &self.budget.bytes)
            .finish_non_exhaustive()
    }
}

struct PooledWorkers<'a, 'scope, 'env> {
    pool: &'a mut Pool<'scope, 'env, Batch>,
    threads: usize,
}

impl Workers for PooledWorkers<'_, '_, '_> {
    fn width(&self) -> usize {
        // More batches than threads even out their times.
        4 * self.threads
    }

    fn fill(&mut self, batches: Vec<Batch>) -> Vec<Batch> {
        let filled = self.pool.run(batches);
        filled
            .map(|(batch, outcome)| outcome.map_or_else(|payload| panic::resume_unwind(payload), |()| batch))
            .collect()
    }
}
