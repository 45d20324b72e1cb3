//! What the commands ask of a puzzle, beyond what pictures do.

use crate::erased::{Erased, Move, Path, State};
use crate::search::budget::Budget;
use crate::{NoSolution, ParseError, Picture, PictureError, Refusal, Stats};

/// More that is known of a puzzle without running it.
pub struct Details {
    pub moves: usize,
    pub bits: u32,
    pub has_estimate: bool,
    /// The name and the bytes of each table, if the graph is embedded.
    pub tables: Option<&'static [(&'static str, usize)]>,
}

/// The counts of a whole graph.
pub struct Counts {
    pub states: u64,
    pub transitions: u64,
    pub depth: u64,
    /// Goals and dead ends. The latter take every edge to find, which only an embedded graph keeps.
    pub ends: Option<(u64, u64)>,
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
    /// The expansions that `budget` allows a search; `None` stands for counting the states.
    fn max_expansions(&self, budget: Budget, algorithm: Option<Algorithm>) -> u64;
    fn parse_state(&self, text: &str) -> Result<State, ParseError>;
    fn parse_move(&self, text: &str) -> Result<Move, ParseError>;
    fn admit(&self, state: &State) -> Result<State, Refusal>;
    fn step(&self, state: &State, mv: Move) -> Result<State, Refusal>;
    fn search(&self, from: &State, algorithm: Algorithm, options: SearchOptions<'_>) -> Result<Path, NoSolution>;
    fn counts(&self, options: SearchOptions<'_>) -> Result<Counts, NoSolution>;
    fn picture(&self, limit: usize) -> Result<Picture, PictureError>;
}
