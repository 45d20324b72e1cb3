//! A puzzle with its types erased. The commands take a `dyn View`, so a program compiles them once however many puzzles
//! it has. Pictures are generic over it, which keeps them, and the methods that they do not call, out of other builds.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

#[cfg(feature = "cli")]
use solver_analysis::Root;
use solver_analysis::Solved;

use crate::facts::Facts;
use crate::puzzle::Prospect;
use crate::search::budget::Budget;
use crate::{Fault, NoSolution, Stats};
#[cfg(feature = "cli")]
use crate::{ParseError, ReadError, Refusal, Report, ViolationKind};

/// A state's packed words.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub Box<[u64]>);

/// A move's place in move order.
pub type Move = u64;

/// The rules of some puzzle, and the searches of them. A fault comes with its trace.
pub trait View {
    fn facts(&self) -> &'static Facts;
    /// The starts and levels of the rules.
    fn origin(&self) -> Origin;
    /// The state's text form.
    fn show_state(&self, state: &State) -> String;
    /// Its rows, if the rules draw it, with nothing in them that a terminal would obey.
    fn show_board(&self, state: &State) -> Option<String>;
    fn show_move(&self, mv: Move) -> String;
    fn is_goal(&self, state: &State) -> Result<bool, Fault>;
    /// Appends each legal move and its result to `found`, up to the first move that faults.
    fn legal_moves(&self, state: &State, found: &mut Vec<(Move, State)>) -> Result<(), Fault>;
    /// What a legal move costs.
    fn cost(&self, state: &State, mv: Move) -> Result<u32, Fault>;
    /// What the embedded graph says of the state.
    fn look_up(&self, state: &State) -> Prospect;
    fn explore(&self, roots: &[&State], scope: Scope, options: SearchOptions<'_>) -> Exploration;
    /// Asks the view's one `Solver`, which keeps the first budget that it is given.
    fn solve(&self, from: &State, options: SearchOptions<'_>) -> Result<Path, NoSolution>;

    fn successors(&self, state: &State) -> Result<Vec<(Move, State)>, Fault> {
        let mut found = Vec::new();
        self.legal_moves(state, &mut found).map(|()| found)
    }

    /// The same for any solution. One that `is_patient` tries for the best for some seconds.
    #[cfg(feature = "cli")]
    fn solve_any(&self, from: &State, is_patient: bool, options: SearchOptions<'_>) -> Result<Path, NoSolution>;
    /// Whether the state passes the `bound`, as all do if there is none.
    #[cfg(feature = "cli")]
    fn is_inside(&self, state: &State) -> bool;
    /// What that `Solver` can do with these rules.
    #[cfg(feature = "cli")]
    fn explain(&self) -> String;
    /// Whether the program gave the command line an estimate of its own.
    #[cfg(feature = "cli")]
    fn has_own_estimate(&self) -> bool;
    /// The names in `moves` and `events`.
    #[cfg(feature = "cli")]
    fn move_names(&self) -> Vec<String>;
    #[cfg(feature = "cli")]
    fn parse_state(&self, text: &str) -> Result<State, ParseError>;
    #[cfg(feature = "cli")]
    fn parse_move(&self, text: &str) -> Result<Move, ParseError>;
    #[cfg(feature = "cli")]
    fn read_levels<'a>(&self, file: &'a str) -> Box<dyn Iterator<Item = Result<State, ReadError>> + 'a>;
    #[cfg(feature = "cli")]
    fn admit(&self, state: &State) -> Result<State, Refusal>;
    #[cfg(feature = "cli")]
    fn step(&self, state: &State, mv: Move) -> Result<State, Refusal>;
    #[cfg(feature = "cli")]
    fn search(&self, from: &State, algorithm: Algorithm, options: SearchOptions<'_>) -> Result<Path, NoSolution>;
    /// Counts what `roots` lead to, without remembering a transition.
    #[cfg(feature = "cli")]
    fn size(&self, roots: &[&State], scope: Scope, options: SearchOptions<'_>) -> Result<Size, NoSolution>;
    /// Counts what `origin` leads to as a proof does: within any `bound`, and by classes where it can.
    #[cfg(feature = "cli")]
    fn census(&self, origin: &Origin, budget: Budget) -> Result<Report, Finding>;
    /// Checks the starts and levels of the rules, or else these `boards`. One that `goes_on` looks past a failure.
    #[cfg(feature = "cli")]
    fn check(&self, boards: Option<&[Root<'_>]>, budget: Budget, goes_on: bool) -> Result<Report, Finding>;
    #[cfg(feature = "cli")]
    fn simulate(&self, budget: Budget, seed: u64) -> Option<Finding>;
}

/// Where a graph begins. Each state has been through `Admiss`, and there is at least one.
#[derive(Clone, Default)]
pub struct Origin {
    pub starts: Vec<State>,
    pub levels: Vec<Level>,
    /// Whether these are all the starts and levels of the rules.
    pub is_whole: bool,
}

#[derive(Clone)]
pub struct Level {
    pub name: String,
    /// Empty if it has none.
    pub title: String,
    pub state: State,
}

impl Origin {
    /// The starts, and then the levels.
    #[inline]
    pub fn states(&self) -> Vec<&State> {
        self.starts.iter().chain(self.levels.iter().map(|level| &level.state)).collect()
    }

    /// The state whose solution counts as the solution.
    #[inline]
    pub fn first(&self) -> &State {
        self.starts.first().unwrap_or_else(|| &self.levels[0].state)
    }
}

impl Level {
    /// Its name, and its title if it has one.
    #[inline]
    pub fn label(&self) -> String {
        if self.title.is_empty() { self.name.clone() } else { alloc::format!("{} ({})", self.name, self.title) }
    }
}

/// Moves to a goal, each with the state that it leads to.
pub struct Path {
    pub steps: Vec<(Move, State)>,
    pub cost: u64,
    /// If it was sought as any solution and may not be the best, a cost that none is below.
    pub lower_bound: Option<u64>,
}

/// What a search may spend, and whom it tells.
pub struct SearchOptions<'a> {
    pub budget: Budget,
    pub watch: &'a mut dyn FnMut(Stats),
}

/// Which of the states that can be reached within any `bound` are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "pictures want them all"))]
pub enum Scope {
    All,
    /// As [`Search::winnable`](crate::Search::winnable).
    Winnable,
    /// Those in the embedded graph.
    Embedded,
    /// Those that a game comes to before it is won, and the goals that end it.
    UpToWins,
}

/// A [`Space`](crate::Space), or why there is none.
pub type Exploration = Result<Box<dyn Nodes>, NoSolution>;

/// The numbered states of a [`Space`](crate::Space), with their moves and best solutions.
pub trait Nodes {
    fn solved(&self) -> &Solved;
    fn find(&self, state: &State) -> Option<usize>;
    fn state(&self, node: usize) -> State;
}

/// The counts of a graph that take only its states to find.
#[cfg(feature = "cli")]
pub struct Size {
    pub states: u64,
    pub transitions: u64,
    pub depth: u64,
}

/// Why a check did not pass.
#[cfg(feature = "cli")]
pub struct Finding {
    pub kind: ViolationKind,
    pub text: String,
    pub failures: Vec<solver_analysis::Failure>,
    /// The claims that were neither proved nor refuted.
    pub unchecked: Vec<String>,
    /// One for each failure.
    pub runs: Vec<Run>,
}

/// One failure, as [`Violation::each`](crate::Violation::each) gives it, with its trace.
#[cfg(feature = "cli")]
pub struct Run {
    pub text: String,
    pub claim: Option<String>,
    pub level: Option<String>,
    /// The first state, and the state after each move. None if no trace shows the claim to be false.
    pub states: Vec<State>,
    pub moves: Vec<Move>,
    /// As [`Violation::loop_start`](crate::Violation::loop_start).
    pub loop_start: Option<usize>,
}

/// One of the searches that give a single solution.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    Backtracking,
    DepthFirst,
    BreadthFirst,
    IterativeDeepening,
    Cheapest,
    AStar,
    IdaStar,
}
