//! What the commands ask of a puzzle, beyond what pictures do.

use std::prelude::rust_2024::*;

use crate::search::budget::Budget;
use crate::tools::erased::{Erased, Move, Origin, Path, State};
use crate::tools::page::{Listing, Run};
use crate::{Fault, NoSolution, ParseError, Picture, PictureError, ReadError, Refusal, Report, Stats, ViolationKind};

/// More that is known of a puzzle without running it.
pub struct Details {
    pub moves: usize,
    pub bits: u32,
    pub claims: usize,
    /// Whether the program gave the command line an estimate.
    pub has_program_estimate: bool,
    pub has_rules_estimate: bool,
    pub has_read: bool,
    /// The name and the bytes of each table, if the graph is embedded.
    pub tables: Option<&'static [(&'static str, usize)]>,
    /// Whether those leave out the dead ends.
    pub is_winnable_only: bool,
}

/// The counts of a graph that take only its states to find.
pub struct Size {
    pub states: u64,
    pub transitions: u64,
    pub depth: u64,
}

/// The counts that take every transition.
#[derive(Default)]
pub struct Ends {
    pub goals: u64,
    pub dead_ends: u64,
    pub deadlocks: u64,
}

/// Why a check did not pass.
pub struct Finding {
    pub kind: ViolationKind,
    pub text: String,
    pub run: Run,
}

/// One of the searches that give a single solution.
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

/// What a search may spend, and whom it tells.
pub struct SearchOptions<'a> {
    pub budget: Budget,
    pub watch: &'a mut dyn FnMut(Stats),
}

pub trait Model: Erased {
    fn details(&self) -> Details;
    fn level_names(&self) -> Vec<&'static str>;
    /// The starts and levels of the rules.
    fn origin(&self) -> Origin;
    /// The expansions that `budget` allows a search; `None` stands for any that remembers its states.
    fn max_expansions(&self, budget: Budget, algorithm: Option<Algorithm>) -> u64;
    fn parse_state(&self, text: &str) -> Result<State, ParseError>;
    fn parse_move(&self, text: &str) -> Result<Move, ParseError>;
    fn read_levels<'a>(&self, file: &'a str) -> Box<dyn Iterator<Item = Result<State, ReadError>> + 'a>;
    fn admit(&self, state: &State) -> Result<State, Refusal>;
    fn step(&self, state: &State, mv: Move) -> Result<State, Refusal>;
    /// Asks the run's one `Solver`, which keeps the first budget that it is given.
    fn solve(&self, from: &State, options: SearchOptions<'_>) -> Result<Path, NoSolution>;
    fn search(&self, from: &State, algorithm: Algorithm, options: SearchOptions<'_>) -> Result<Path, NoSolution>;
    fn size(&self, origin: &Origin, options: SearchOptions<'_>) -> Result<Size, NoSolution>;
    fn ends(&self, origin: &Origin, options: SearchOptions<'_>) -> Result<Ends, NoSolution>;
    fn check(&self, budget: Budget) -> Result<Report, Finding>;
    fn picture(&self, origin: &Origin, limit: usize) -> Result<Picture, PictureError>;
    fn listing(&self, origin: &Origin, run: &[State], limit: usize) -> Result<Listing, Fault>;
}
