//! The rules of a puzzle, as the macro's interpreter and generated code both offer them.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use solver_core::fault::FaultKind;

use crate::batch::Batch;
use crate::spec::Clause;
use crate::symmetry::Census;

/// Runs the rules of the puzzle that a [`Spec`](crate::Spec) describes, and prints its values.
pub trait Model {
    /// Calls [`Batch::fill`] with itself. Each model has its own copy of that loop, so that its rules are inlined there.
    fn fill(&mut self, batch: &mut Batch);

    /// Appends every legal move from `state` to `out`. On failure, gives the move at fault.
    fn expand(&mut self, state: &[u64], out: &mut Successors) -> Result<(), (u64, Stop)>;

    /// The first move from `from` on that is tried in `state`. Those that are not tried are not legal.
    fn next_try(&mut self, state: &[u64], from: u64) -> Option<u64>;

    /// Makes one move, and writes its result to `next` if it is legal.
    fn step(&mut self, state: &[u64], mv: u64, next: &mut [u64]) -> Result<Outcome, Stop>;

    /// Runs `Admiss`, if there is one, and writes its result to `admitted` if it has one.
    fn admit(&mut self, state: &[u64], admitted: &mut [u64]) -> Result<Outcome, Stop>;

    /// Whether any goal matches.
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Stop>;

    /// What `Estimate` gives, or `None` for `Imposs`.
    fn estimate(&mut self, state: &[u64]) -> Result<Option<u64>, Stop>;

    /// Whether a state matches a clause of the claim at this place among the claims.
    fn matches(&mut self, claim: usize, clause: Clause, state: &[u64]) -> Result<bool, Stop>;

    /// Whether a legal transition matches the claim about steps at this place.
    fn matches_step(&mut self, claim: usize, state: &[u64], mv: u64, next: &[u64]) -> Result<bool, Stop>;

    /// The text of each field of `state`.
    fn show_fields(&mut self, state: &[u64]) -> Vec<String>;

    /// The text of a move.
    fn show_move(&mut self, mv: u64) -> String;

    /// The rows that `Show` draws, if there is one and it draws this state.
    fn show_board(&mut self, state: &[u64]) -> Option<String>;

    /// Is told that some more states and transitions have been explored. Gives whether there is work left to go on.
    fn advance(&mut self, _states: usize, _transitions: usize, _progress: &Progress) -> bool {
        true
    }

    /// Is told of other work, in steps like the interpreter's. Gives whether there is work left to go on.
    fn spend(&mut self, _steps: u64) -> bool {
        true
    }

    /// Is told that the rules went wrong, so that all further work only looks for other mistakes.
    fn give_up(&mut self) {}

    /// Is told that another level of a file begins, which is owed its full share of work whatever went wrong before.
    fn begin_level(&mut self) {}
}

/// What comes of a move, or of `Admiss` alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A state.
    Legal,
    /// `Try` gave `Imposs`.
    Impossible,
    /// `Admiss` gave `Imposs`.
    Inadmissible,
}

/// Why the rules gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// They went wrong.
    Fault(Box<Fault>),
    /// The host's limit on work is spent.
    OutOfWork,
}

/// A mistake in the rules, met while running them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// The same in words.
    pub message: String,
    /// A number by which the host knows the place in the rules.
    pub site: usize,
}

/// The legal moves from some states, in buffers that only grow and are written by index.
#[derive(Clone, Debug, Default)]
pub struct Successors {
    /// How many there are.
    pub len: usize,
    /// Each one's place in move order.
    pub moves: Vec<u64>,
    /// Each one's cost; left alone if the rules have no `Cost`.
    pub costs: Vec<u32>,
    /// Each one's packed state.
    pub states: Vec<u64>,
}

impl Successors {
    /// Adds a move that leads to `state`.
    #[inline(always)]
    pub fn push(&mut self, mv: u64, state: &[u64]) {
        if self.len == self.moves.len() {
            self.grow(state.len());
        }
        self.moves[self.len] = mv;
        self.states[self.len * state.len()..][..state.len()].copy_from_slice(state);
        self.len += 1;
    }

    /// Doubles the room, for states of so many `words`.
    #[cold]
    pub fn grow(&mut self, words: usize) {
        let room = (2 * self.moves.len()).max(16);
        self.moves.resize(room, 0);
        self.costs.resize(room, 1);
        self.states.resize(room * words, 0);
    }
}

/// How far an exploration has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The states found.
    pub states: u64,
    /// Those of them whose moves were tried.
    pub expanded: u64,
    /// The moves that were tried, if the model counts them.
    pub tried: u64,
    /// The legal moves of those.
    pub transitions: u64,
    /// How many moves the farthest of those that a start leads to lies from the nearest start.
    pub depth: u64,
    /// The true counts, if the others are of classes.
    pub census: Option<Census>,
}

impl Progress {
    /// The true number of states and of transitions.
    pub fn true_counts(&self) -> (u128, u128) {
        self.census.map_or((self.states.into(), self.transitions.into()), |census| (census.states, census.transitions))
    }
}
