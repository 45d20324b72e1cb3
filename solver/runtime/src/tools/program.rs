//! The [`View`] of a [`Puzzle`], be that generated or interpreted. Only here do the tools know its types.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
#[cfg(feature = "std")]
use core::cell::OnceCell;
use core::iter;
#[cfg(feature = "cli")]
use core::sync::atomic::{AtomicU64, Ordering};

#[cfg(feature = "cli")]
use solver_analysis::{Claim, ClaimKind, Culprit, Spec};
use solver_analysis::{Root, Solved};

#[cfg(feature = "cli")]
use super::view::{Algorithm, Finding, Run, Size};
use super::view::{Exploration, Level, Move, Nodes, Origin, Path, Scope, SearchOptions, State, View};
use crate::facts::Facts;
use crate::puzzle::Prospect;
use crate::search::faults::traced;
use crate::search::space::adapters::{trimmed, typed};
use crate::search::{AsWritten, Roots};
#[cfg(feature = "cli")]
use crate::{Check, ParseError, ReadError, Refusal, Report, search::budget::Budget, solver::estimate};
use crate::{Fault, NoSolution, Puzzle, Search, Solution, Space, Stats, boards};

/// A puzzle, and what one run of a tool keeps of it.
pub struct Program<'a, S> {
    /// What guides A* and IDA* in place of the rules' `Estimate`.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line has one"))]
    estimate: Option<&'a dyn Fn(S) -> u64>,
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "there are no threads"))]
    threads: usize,
    #[cfg(feature = "std")]
    solver: OnceCell<crate::Solver<S>>,
}

impl<'a, S: Puzzle> Program<'a, S> {
    /// One that searches on so many threads, or on all cores if that is 0.
    pub const fn new(threads: usize, estimate: Option<&'a dyn Fn(S) -> u64>) -> Self {
        Self {
            estimate,
            threads,
            #[cfg(feature = "std")]
            solver: OnceCell::new(),
        }
    }
}

impl State {
    pub fn of<S: Puzzle>(state: S) -> Self {
        Self(trimmed::<S>(&state.to_words()).into())
    }

    fn typed<S: Puzzle>(&self) -> S {
        typed(&self.0)
    }

    /// `fault`, as met in this state or in its move `mv`.
    fn trace<S: Puzzle>(&self, fault: Fault, mv: Option<Move>) -> Fault {
        traced(fault, self.typed::<S>(), [], mv.map(|mv| mv as _))
    }

    #[cfg(feature = "cli")]
    fn outcome<S: Puzzle>(&self, result: Result<S, Refusal>, mv: Option<Move>) -> Result<Self, Refusal> {
        result.map(Self::of).map_err(|refusal| match refusal {
            Refusal::Fault(fault) => self.trace::<S>(fault, mv).into(),
            _ => refusal,
        })
    }
}

fn place<S: Puzzle>(mv: S::Move) -> Move {
    S::move_place(mv).expect("a move that was parsed or found is of its type")
}

#[cfg(feature = "std")]
impl<S: Puzzle> Program<'_, S> {
    fn solver(&self, budget: crate::search::budget::Budget) -> &crate::Solver<S> {
        self.solver.get_or_init(|| {
            let mut solver = crate::Solver::new().threads(self.threads);
            solver.budget = budget;
            solver
        })
    }

    #[cfg(feature = "cli")]
    fn checker(&self, budget: Budget) -> Check<'_, S> {
        let check = budget.expansions.into_iter().fold(Check::new().threads(self.threads), Check::max_states);
        budget.bytes.into_iter().fold(check, Check::max_memory)
    }
}

fn path<S: Puzzle>(found: Solution<S>) -> Path {
    let steps = iter::zip(found.moves(), &found.states()[1..]).map(|(&mv, &to)| (place::<S>(mv), State::of(to)));
    Path { steps: steps.collect(), cost: found.cost(), lower_bound: None }
}

impl SearchOptions<'_> {
    fn apply<S: Puzzle, T, O: Roots<S>>(
        &mut self,
        mut search: Search<S, AsWritten, impl FnMut(Stats), T, O>,
    ) -> Search<S, AsWritten, &mut dyn FnMut(Stats), T, O> {
        search.budget = self.budget;
        search.admitted().watch(&mut *self.watch)
    }
}

/// A fault in the bound is left for `check` to report.
fn is_inside<S: Puzzle>(state: S) -> bool {
    S::facts().bound.is_none_or(|claim| state.claim_matches(claim, 0) != Ok(false))
}

impl Scope {
    fn allows<S: Puzzle>(self, from: S, to: S) -> bool {
        is_inside(to)
            && match self {
                Self::All | Self::Winnable => true,
                Self::Embedded => S::embedded_prospect(to) != Prospect::Unknown,
                Self::UpToWins => from.is_goal() != Ok(true),
            }
    }
}

impl<S: Puzzle> Nodes for Space<S> {
    fn solved(&self) -> &Solved {
        &self.solved
    }

    fn find(&self, state: &State) -> Option<usize> {
        Some(self.node(state.typed())?.index())
    }

    fn state(&self, node: usize) -> State {
        State::of(self.get(node).expect("it is a node of this space").state())
    }
}

impl<S: Puzzle> View for Program<'_, S> {
    fn facts(&self) -> &'static Facts {
        S::facts()
    }

    fn origin(&self) -> Origin {
        S::with_spec(|spec| {
            let state = |root: &Root<'_>| State(root.state.into());
            let level = |root: &Root<'_>| {
                Some(Level { name: root.level?.into(), title: root.title.into(), state: state(root) })
            };
            let starts = spec.roots[..spec.starts].iter().map(state).collect();
            Origin { starts, levels: spec.roots.iter().filter_map(level).collect(), is_whole: true }
        })
    }

    fn show_state(&self, state: &State) -> String {
        state.typed::<S>().to_string()
    }

    fn show_board(&self, state: &State) -> Option<String> {
        let rows = boards::draw(state.typed::<S>())?;
        Some(rows.trim_end().replace(|character: char| character.is_control() && character != '\n', "\u{fffd}"))
    }

    fn show_move(&self, mv: Move) -> String {
        S::move_at(mv).to_string()
    }

    fn is_goal(&self, state: &State) -> Result<bool, Fault> {
        state.typed::<S>().is_goal().map_err(|fault| state.trace::<S>(fault, None))
    }

    fn legal_moves(&self, state: &State, found: &mut Vec<(Move, State)>) -> Result<(), Fault> {
        let visited = state.typed::<S>().successors(|mv, next| found.push((mv, State::of(next))));
        visited.map_err(|(mv, fault)| state.trace::<S>(fault, Some(mv)))
    }

    fn cost(&self, state: &State, mv: Move) -> Result<u32, Fault> {
        state.typed::<S>().cost_at(mv).map_err(|fault| state.trace::<S>(fault, Some(mv)))
    }

    fn look_up(&self, state: &State) -> Prospect {
        S::embedded_prospect(state.typed())
    }

    fn explore(&self, roots: &[&State], scope: Scope, mut options: SearchOptions<'_>) -> Exploration {
        let search = options.apply(Search::from_all(roots.iter().map(|root| root.typed::<S>())));
        let search = search.allow(|from, _, to| scope.allows(from, to));
        Ok(Box::new(if scope == Scope::Winnable { search.winnable() } else { search.explore() }?))
    }

    #[cfg(feature = "std")]
    fn solve(&self, from: &State, options: SearchOptions<'_>) -> Result<Path, NoSolution> {
        self.solver(options.budget).answer(from.typed(), options.watch).map(path)
    }

    #[cfg(feature = "cli")]
    fn solve_any(&self, from: &State, is_patient: bool, options: SearchOptions<'_>) -> Result<Path, NoSolution> {
        let found = self.solver(options.budget).answer_any(from.typed(), is_patient, options.watch)?;
        Ok(Path { lower_bound: Some(found.lower_bound()).filter(|&bound| bound < found.cost()), ..path(found) })
    }

    #[cfg(feature = "cli")]
    fn is_inside(&self, state: &State) -> bool {
        is_inside(state.typed::<S>())
    }

    #[cfg(feature = "cli")]
    fn explain(&self) -> String {
        crate::Solver::<S>::new().explain().to_string()
    }

    #[cfg(not(feature = "std"))]
    fn solve(&self, from: &State, mut options: SearchOptions<'_>) -> Result<Path, NoSolution> {
        options.apply(Search::new(from.typed::<S>())).cheapest().map(path)
    }

    #[cfg(feature = "cli")]
    fn has_own_estimate(&self) -> bool {
        self.estimate.is_some()
    }

    #[cfg(feature = "cli")]
    fn move_names(&self) -> Vec<String> {
        S::with_spec(|spec| spec.move_names.iter().map(|&(name, ..)| name.into()).collect())
    }

    #[cfg(feature = "cli")]
    fn parse_state(&self, text: &str) -> Result<State, ParseError> {
        text.parse().map(State::of::<S>)
    }

    #[cfg(feature = "cli")]
    fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        text.parse().map(place::<S>)
    }

    #[cfg(feature = "cli")]
    fn read_levels<'a>(&self, file: &'a str) -> Box<dyn Iterator<Item = Result<State, ReadError>> + 'a> {
        Box::new(boards::read_levels::<S>(file).map(|level| level.map(State::of)))
    }

    #[cfg(feature = "cli")]
    fn admit(&self, state: &State) -> Result<State, Refusal> {
        state.outcome(state.typed::<S>().admit(), None)
    }

    #[cfg(feature = "cli")]
    fn step(&self, state: &State, mv: Move) -> Result<State, Refusal> {
        state.outcome(state.typed::<S>().step(S::move_at(mv)), Some(mv))
    }

    #[cfg(feature = "cli")]
    fn search(&self, from: &State, algorithm: Algorithm, mut options: SearchOptions<'_>) -> Result<Path, NoSolution> {
        let has_estimate = S::facts().has_estimate;
        if has_estimate && self.estimate.is_none() && algorithm == Algorithm::AStar {
            return estimate::a_star(from.typed::<S>(), options.budget, options.watch).map(path);
        }
        let (search, first_fault) = (options.apply(Search::new(from.typed::<S>())), OnceCell::new());
        let estimate = |state: S| match self.estimate {
            Some(estimate) => Some(estimate(state)),
            None if !has_estimate => Some(0),
            // After a fault every state is ruled out, which ends the search.
            None if first_fault.get().is_some() => None,
            None => state.estimate().unwrap_or_else(|fault| {
                first_fault.get_or_init(|| State::of(state).trace::<S>(fault, None));
                None
            }),
        };
        let found = match algorithm {
            Algorithm::Backtracking => search.backtracking(),
            Algorithm::DepthFirst => search.depth_first(),
            Algorithm::BreadthFirst => search.threads(self.threads).breadth_first(),
            Algorithm::IterativeDeepening => search.iterative_deepening(),
            Algorithm::Cheapest => search.threads(self.threads).cheapest(),
            Algorithm::AStar => search.a_star_pruned(estimate),
            Algorithm::IdaStar => search
                .allow(|_, _, next| !has_estimate || estimate(next).is_some())
                .ida_star(|state| estimate(state).unwrap_or(0)),
        };
        first_fault.into_inner().map_or_else(|| found.map(path), |fault| Err(fault.into()))
    }

    #[cfg(feature = "cli")]
    fn size(&self, roots: &[&State], scope: Scope, mut options: SearchOptions<'_>) -> Result<Size, NoSolution> {
        // `layers` expands each state once.
        let transitions = AtomicU64::new(0);
        let count = |from, _, to| {
            let is_allowed = scope.allows(from, to);
            transitions.fetch_add(is_allowed.into(), Ordering::Relaxed);
            is_allowed
        };
        let search = options.apply(Search::from_all(roots.iter().map(|root| root.typed::<S>())));
        let layers = search.allow(count).threads(self.threads).layers()?;
        Ok(Size { states: layers.iter().sum(), transitions: transitions.into_inner(), depth: layers.len() as u64 - 1 })
    }

    #[cfg(feature = "cli")]
    fn census(&self, origin: &Origin, budget: Budget) -> Result<Report, Finding> {
        let starts = origin.starts.iter().map(|state| (state, None));
        let roots = starts.chain(origin.levels.iter().map(|level| (&level.state, Some(&*level.name))));
        let roots: Vec<_> =
            roots.map(|(state, level)| Root { state: &state.0, level, title: "", source: None }).collect();
        S::with_spec(|spec| {
            let bounds: Vec<_> = spec.claims.iter().map(|it| kept_if(it, it.kind == ClaimKind::Bound)).collect();
            let bare =
                Spec { roots: &roots, starts: origin.starts.len().max(1), claims: &bounds, has_goal: false, ..*spec };
            self.checker(budget).prove(&bare).map_err(finding)
        })
    }

    #[cfg(feature = "cli")]
    fn check(&self, boards: Option<&[Root<'_>]>, budget: Budget, goes_on: bool) -> Result<Report, Finding> {
        let mut check = self.checker(budget);
        check.goes_on = goes_on;
        let checked = S::with_spec(|spec| {
            let Some(roots) = boards else { return check.prove(spec) };
            let claims: Vec<_> = spec.claims.iter().map(for_any_level).collect();
            check.prove(&Spec { roots, starts: 1, claims: &claims, ..*spec }).map_err(|mut violation| {
                // No claim about one level applies to these boards, so none is advised.
                let lost = violation.failures.iter_mut().filter(|it| matches!(it.culprit, Culprit::Root(_)));
                lost.for_each(|failure| failure.helps.clear());
                violation
            })
        });
        checked.map_err(finding)
    }

    #[cfg(feature = "cli")]
    fn simulate(&self, budget: Budget, seed: u64) -> Option<Finding> {
        budget.expansions.into_iter().fold(Check::<S>::new(), Check::max_states).simulate(seed).map(finding)
    }
}

/// `claim`, if it says what must be so of every level, and else no claim.
#[cfg(feature = "cli")]
fn for_any_level<'a>(claim: &Claim<'a>) -> Claim<'a> {
    use solver_analysis::{ClaimKind as Kind, Comparison, Figure, Quantifier, Scope};
    let holds_of_any = match (claim.scope, claim.kind) {
        (Scope::Level(_), _) | (_, Kind::Premise { .. }) => false,
        (Scope::Levels, _) | (_, Kind::Runs(_) | Kind::Bound) => true,
        (_, Kind::States(quantifier) | Kind::Steps(quantifier)) => quantifier != Quantifier::Reachable,
        (_, kind) => matches!(kind, Kind::Figure(Figure::Deadlocks | Figure::DeadEnds, Comparison::Equal, 0)),
    };
    kept_if(claim, holds_of_any)
}

/// `claim`, or else no claim in its place.
#[cfg(feature = "cli")]
fn kept_if<'a>(claim: &Claim<'a>, is_kept: bool) -> Claim<'a> {
    if is_kept { *claim } else { Claim { kind: ClaimKind::Elsewhere, scope: solver_analysis::Scope::Graph, ..*claim } }
}

#[cfg(feature = "cli")]
fn finding<S: Puzzle>(violation: crate::Violation<S>) -> Finding {
    let run = |it: crate::Violation<S>| Run {
        text: it.to_string(),
        claim: it.claim().map(Into::into),
        level: it.level().map(Into::into),
        states: it.states().iter().map(|&state| State::of(state)).collect(),
        moves: it.moves().iter().map(|&mv| place::<S>(mv)).collect(),
        loop_start: it.loop_start(),
    };
    let runs = violation.each().map(run).collect();
    let (kind, text, unchecked) = (violation.kind(), violation.to_string(), violation.unchecked().into());
    Finding { kind, text, failures: violation.failures, unchecked, runs }
}
