//! The part of the command line that knows the puzzle's types.

use std::ffi::OsString;
use std::prelude::rust_2024::*;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, fmt};

use super::model::{Algorithm, Counts, Details, Model, SearchOptions};
use crate::erased::{Move, Path, State, Typed, place};
use crate::search::AsWritten;
use crate::search::budget::Budget;
use crate::{Graph, NoSolution, Node, ParseError, Picture, PictureError, Position, Puzzle, Refusal};
use crate::{Search, Stats};

/// The command line of the puzzle whose state is `S`, with options. Without any, [`run`](super::run) is shorter.
///
/// ```
#[doc = include_str!("../search/example.rs")]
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

    /// Guides `--search a-star` and `--search ida-star`, whose estimate is otherwise 0. It must never exceed the true
    /// cost from a state to a goal.
    ///
    /// A* then becomes the search for every state that is not in an embedded graph.
    pub fn estimate(self, estimate: impl Fn(S) -> u64 + 'static) -> Self {
        Self { estimate: Some(Box::new(estimate)) }
    }

    /// As [`run`](super::run).
    pub fn run(&self) -> ExitCode {
        self.run_with(env::args_os())
    }

    /// As [`run_with`](super::run_with).
    pub fn run_with(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        super::main(self, args.into_iter().map(Into::into).collect())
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

impl<S: Puzzle> Typed for Cli<S> {
    type State = S;
}

impl<'a> SearchOptions<'a> {
    fn search<P: Position>(self, start: P) -> Search<P, AsWritten, &'a mut dyn FnMut(Stats)> {
        let mut search = Search::new(start).admitted().watch(self.watch);
        search.budget = self.budget;
        search
    }
}

impl<S: Puzzle> Model for Cli<S> {
    fn details(&self) -> Details {
        Details {
            moves: S::MOVES.len(),
            bits: S::BITS,
            has_estimate: self.estimate.is_some(),
            tables: Graph::<S>::embedded().map(Graph::table_sizes),
        }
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

    fn admit(&self, state: &State) -> Result<State, Refusal> {
        state.typed::<S>().admit().map(State::of).map_err(|refusal| traced::<S>(refusal, state, None))
    }

    fn step(&self, state: &State, mv: Move) -> Result<State, Refusal> {
        state.typed::<S>().step(S::MOVES[mv]).map(State::of).map_err(|refusal| traced::<S>(refusal, state, Some(mv)))
    }

    fn search(&self, from: &State, algorithm: Algorithm, options: SearchOptions<'_>) -> Result<Path, NoSolution> {
        let search = options.search(from.typed::<S>()).threads(0);
        let estimate = self.estimate.as_deref().unwrap_or(&|_| 0);
        let found = match algorithm {
            Algorithm::Backtracking => search.backtracking(),
            Algorithm::DepthFirst => search.depth_first(),
            Algorithm::BreadthFirst => search.breadth_first(),
            Algorithm::IterativeDeepening => search.iterative_deepening(),
            Algorithm::Cheapest => search.cheapest(),
            Algorithm::AStar => search.a_star(estimate),
            Algorithm::IdaStar => search.ida_star(estimate),
        }?;
        Ok(Path::of(&found))
    }

    fn counts(&self, options: SearchOptions<'_>) -> Result<Counts, NoSolution> {
        if const { Graph::<S>::embedded().is_some() } {
            let graph = crate::graph::graph::<S>();
            let layers = options.search(graph.start()).max_states(u64::MAX).max_memory(u64::MAX).layers()?;
            let count = |wanted: fn(&Node<S>) -> bool| graph.nodes().filter(wanted).count() as u64;
            let ends = Some((count(|node| node.is_goal()), count(|node| node.distance().is_none())));
            let (states, transitions) = (graph.len() as u64, graph.transitions() as u64);
            Ok(Counts { states, transitions, depth: layers.len() as u64 - 1, ends })
        } else {
            // `layers` expands each state once.
            let transitions = AtomicU64::new(0);
            let count = |_, _, _| {
                transitions.fetch_add(1, Ordering::Relaxed);
                true
            };
            let layers = options.search(S::START).allow(count).threads(0).layers()?;
            let (states, transitions) = (layers.iter().sum(), transitions.into_inner());
            Ok(Counts { states, transitions, depth: layers.len() as u64 - 1, ends: None })
        }
    }

    fn picture(&self, limit: usize) -> Result<Picture, PictureError> {
        Picture::with_limit::<S>(limit)
    }
}

fn traced<S: Puzzle>(refusal: Refusal, state: &State, mv: Option<Move>) -> Refusal {
    if let Refusal::Fault(fault) = refusal { state.trace::<S>(fault, mv).into() } else { refusal }
}
