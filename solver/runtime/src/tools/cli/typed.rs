//! The part of the command line that knows the puzzle's types.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::prelude::rust_2024::*;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, fmt};

use super::model::{Algorithm, Details, Ends, Finding, Model, SearchOptions, Size};
use crate::search::budget::Budget;
use crate::search::{AsWritten, Roots};
use crate::solver::estimate;
use crate::tools::erased::{Move, Origin, Path, State, Typed, place};
use crate::tools::page::{Listing, Run};
use crate::{Check, Graph, NoSolution, ParseError, Picture, PictureError, Position, Puzzle, ReadError, Refusal};
use crate::{Fault, Report, Search, Solver, Stats, boards};

/// The command line of the puzzle whose state is `S`, with options. Without any, [`run`](super::run) is shorter.
///
/// ```
#[doc = include_str!("../../search/example.rs")]
/// let cli = solver::cli::Cli::new().estimate(|state: frog::State| 4 - u64::from(state.stone()));
/// assert_eq!(cli.run_with(["frog", "solve", "--search", "ida-star"]), std::process::ExitCode::SUCCESS);
/// ```
#[must_use = "a command line does nothing until it is run"]
pub struct Cli<S> {
    estimate: Option<Box<dyn Fn(S) -> u64>>,
}

impl<S: Puzzle> Cli<S> {
    /// The command line with no options.
    pub const fn new() -> Self {
        Self { estimate: None }
    }

    /// Guides `--search a-star` and `--search ida-star`, in place of the rules' `Estimate`. It must never exceed the
    /// true cost from a state to a goal.
    ///
    /// A* then takes the place of [`Solver`] for every state that is not in an embedded graph.
    pub fn estimate(self, estimate: impl Fn(S) -> u64 + 'static) -> Self {
        Self { estimate: Some(Box::new(estimate)) }
    }

    /// As [`run`](super::run).
    pub fn run(&self) -> ExitCode {
        self.run_with(env::args_os())
    }

    /// As [`run_with`](super::run_with).
    pub fn run_with(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let program = Program { estimate: self.estimate.as_deref(), solver: OnceCell::new() };
        super::main(&program, args.into_iter().map(Into::into).collect())
    }
}

impl<S: Puzzle> Default for Cli<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Puzzle> fmt::Debug for Cli<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli").field("puzzle", &S::NAME).finish_non_exhaustive()
    }
}

/// One run of a command line.
struct Program<'a, S> {
    estimate: Option<&'a dyn Fn(S) -> u64>,
    solver: OnceCell<Solver<S>>,
}

impl<S: Puzzle> Typed for Program<'_, S> {
    type State = S;
}

impl SearchOptions<'_> {
    fn apply<P: Position, T, O: Roots<P>>(
        &mut self,
        mut search: Search<P, AsWritten, impl FnMut(Stats), T, O>,
    ) -> Search<P, AsWritten, &mut dyn FnMut(Stats), T, O> {
        search.budget = self.budget;
        search.admitted().watch(&mut *self.watch)
    }
}

impl<S: Puzzle> Model for Program<'_, S> {
    fn details(&self) -> Details {
        Details {
            moves: S::MOVES.len(),
            bits: S::BITS,
            claims: S::CLAIMS.len(),
            has_program_estimate: self.estimate.is_some(),
            has_rules_estimate: S::HAS_ESTIMATE,
            has_read: S::READ_TYPE.is_some(),
            tables: Graph::<S>::embedded().map(Graph::table_sizes),
            is_winnable_only: Graph::<S>::embedded().is_some_and(Graph::is_winnable_only),
        }
    }

    fn level_names(&self) -> Vec<&'static str> {
        S::LEVELS.iter().map(|&(name, _)| name).collect()
    }

    fn origin(&self) -> Origin {
        Origin::of::<S>()
    }

    fn max_expansions(&self, budget: Budget, algorithm: Option<Algorithm>) -> u64 {
        use Algorithm::{Backtracking, IdaStar, IterativeDeepening};
        let is_path_only = matches!(algorithm, Some(Backtracking | IterativeDeepening | IdaStar));
        if is_path_only { budget.for_path_only::<S>() } else { budget }.max_expansions::<S>()
    }

    fn parse_state(&self, text: &str) -> Result<State, ParseError> {
        text.parse().map(State::of::<S>)
    }

    fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        text.parse().map(place::<S>)
    }

    fn read_levels<'a>(&self, file: &'a str) -> Box<dyn Iterator<Item = Result<State, ReadError>> + 'a> {
        Box::new(boards::read_levels::<S>(file).map(|level| level.map(State::of)))
    }

    fn admit(&self, state: &State) -> Result<State, Refusal> {
        state.typed::<S>().admit().map(State::of).map_err(|refusal| traced::<S>(refusal, state, None))
    }

    fn step(&self, state: &State, mv: Move) -> Result<State, Refusal> {
        state.typed::<S>().step(S::MOVES[mv]).map(State::of).map_err(|refusal| traced::<S>(refusal, state, Some(mv)))
    }

    fn solve(&self, from: &State, options: SearchOptions<'_>) -> Result<Path, NoSolution> {
        let solver = self.solver.get_or_init(|| {
            let mut solver = Solver::new().threads(0);
            solver.budget = options.budget;
            solver
        });
        Ok(Path::of(&solver.answer(from.typed(), options.watch)?))
    }

    fn search(&self, from: &State, algorithm: Algorithm, mut options: SearchOptions<'_>) -> Result<Path, NoSolution> {
        if S::HAS_ESTIMATE && self.estimate.is_none() && algorithm == Algorithm::AStar {
            return Ok(Path::of(&estimate::a_star(from.typed::<S>(), options.budget, options.watch)?));
        }
        let (search, first_fault) = (options.apply(Search::new(from.typed::<S>())), OnceCell::new());
        let estimate = |state: S| match self.estimate {
            Some(estimate) => Some(estimate(state)),
            None if !S::HAS_ESTIMATE => Some(0),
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
            Algorithm::BreadthFirst => search.threads(0).breadth_first(),
            Algorithm::IterativeDeepening => search.iterative_deepening(),
            Algorithm::Cheapest => search.threads(0).cheapest(),
            Algorithm::AStar => search.a_star_pruned(estimate),
            Algorithm::IdaStar => search
                .allow(|_, _, next| !S::HAS_ESTIMATE || estimate(next).is_some())
                .ida_star(|state| estimate(state).unwrap_or(0)),
        };
        first_fault.into_inner().map_or_else(|| Ok(Path::of(&found?)), |fault| Err(fault.into()))
    }

    fn size(&self, origin: &Origin, mut options: SearchOptions<'_>) -> Result<Size, NoSolution> {
        let graph = Graph::<S>::embedded().filter(|_| origin.is_whole);
        if graph.is_some() {
            options.budget = Budget { expansions: Some(u64::MAX), bytes: Some(u64::MAX) };
        }
        let mut walk = |roots: &mut dyn Iterator<Item = &State>| -> Result<Size, NoSolution> {
            // `layers` expands each state once.
            let transitions = AtomicU64::new(0);
            let count = |_, _, next| {
                transitions.fetch_add(1, Ordering::Relaxed);
                graph.is_none_or(|graph| !graph.is_winnable_only() || graph.node(next).is_some())
            };
            let search = options.apply(Search::from_all(roots.map(State::typed::<S>)));
            let layers = search.allow(count).threads(0).layers()?;
            Ok(Size {
                states: layers.iter().sum(),
                transitions: transitions.into_inner(),
                depth: layers.len() as u64 - 1,
            })
        };
        // Depth counts from the starts alone.
        let (states, transitions) = match graph {
            Some(graph) => (graph.len() as u64, graph.transitions() as u64),
            None if origin.starts.is_empty() || origin.levels.is_empty() => return walk(&mut origin.states()),
            None => walk(&mut origin.states()).map(|size| (size.states, size.transitions))?,
        };
        Ok(Size { states, transitions, depth: walk(&mut origin.starts.iter())?.depth })
    }

    fn ends(&self, origin: &Origin, mut options: SearchOptions<'_>) -> Result<Ends, NoSolution> {
        let mut ends = Ends::default();
        let mut count = |is_goal: bool, distance: Option<u64>, edges: usize| {
            ends.goals += u64::from(is_goal);
            ends.dead_ends += u64::from(distance.is_none());
            ends.deadlocks += u64::from(edges == 0 && !is_goal);
        };
        if let Some(graph) = Graph::<S>::embedded().filter(|_| origin.is_whole) {
            graph.nodes().for_each(|node| count(node.is_goal(), node.distance(), node.edges().len()));
        } else {
            let space = options.apply(Search::from_all(origin.states().map(State::typed::<S>))).explore()?;
            space.nodes().for_each(|node| count(node.is_goal(), node.distance(), node.edges().len()));
        }
        Ok(ends)
    }

    fn check(&self, budget: Budget) -> Result<Report, Finding> {
        let check = budget.expansions.into_iter().fold(Check::<S>::new().threads(0), Check::max_states);
        let check = budget.bytes.into_iter().fold(check, Check::max_memory);
        check.run().map_err(|violation| {
            let states = violation.states().iter().map(|&state| State::of(state)).collect();
            let moves = violation.moves().iter().map(|&mv| place::<S>(mv)).collect();
            let run = Run { states, moves, loop_start: violation.loop_start() };
            Finding { kind: violation.kind(), text: violation.to_string(), run }
        })
    }

    fn picture(&self, origin: &Origin, limit: usize) -> Result<Picture, PictureError> {
        Picture::of_origin::<S>(origin, limit)
    }

    fn listing(&self, origin: &Origin, run: &[State], limit: usize) -> Result<Listing, Fault> {
        Listing::of::<S>(origin, run, limit)
    }
}

fn traced<S: Puzzle>(refusal: Refusal, state: &State, mv: Option<Move>) -> Refusal {
    if let Refusal::Fault(fault) = refusal { state.trace::<S>(fault, mv).into() } else { refusal }
}
