//! How compiled rules let an audit choose which member of a bag each pattern takes.
//!
//! The rules are compiled a second time as *tasks*, which ask an [`Oracle`] wherever they would pick the first member
//! that matches, and wherever they would call another task.

/// How a task ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskEnd {
    /// It has [`put`](Oracle::put) its results.
    Gave,
    /// With `Imposs`.
    Imposs,
    /// With a fault, or because the oracle told it to.
    Stopped,
    /// The host's limit on work is spent.
    OutOfWork,
}

/// What a task asks.
pub trait Oracle {
    /// Fills `words` with the next of its arguments or, after a [`recall`](Self::recall), of that task's results.
    fn get(&mut self, words: &mut [u64]);

    /// Adds `words` to its results, or to the arguments of the next [`recall`](Self::recall).
    fn put(&mut self, words: &[u64]);

    /// Begins a pick of the pattern at this place in [`Tasks::patterns`]. Gives a number for the pick, and the place in
    /// the bag to search from.
    fn open(&mut self, pattern: usize) -> (u64, u64);

    /// Tells that a pick's sentence applies, and that the members which it did not try begin at `next`.
    fn close(&mut self, pick: u64, next: u64);

    /// Tells that a pick which began past the first member found nothing. The task must stop.
    fn abandon(&mut self);

    /// Stands for a call of `task`. The caller must stop, unless that gives results or `Imposs`.
    fn recall(&mut self, task: usize, is_recursive: bool) -> TaskEnd;
}

/// What a task answers.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// `Try` and then `Admiss`.
    Step,
    /// `Cost`.
    Cost,
    /// `Admiss` alone.
    Admiss,
    /// Whether a goal or a clause of a claim matches.
    Test,
}

/// The task of each question that may pick. It takes what the usual routine takes.
#[derive(Clone, Copy, Debug)]
pub struct Tasks<'a> {
    /// For steps and costs.
    pub moves: &'a [MoveTask],
    /// For `Admiss`.
    pub admiss: Option<usize>,
    /// For the goals.
    pub goal: Option<usize>,
    /// For each clause of each claim.
    pub claims: &'a [[Option<usize>; 2]],
    /// The text of each pattern that picks.
    pub patterns: &'a [&'a str],
}

/// The task for the steps, or for the costs, of consecutive moves.
#[derive(Clone, Copy, Debug)]
pub struct MoveTask {
    /// The place of the first in move order.
    pub first: u64,
    /// How many they are.
    pub count: u64,
    /// Their task.
    pub task: usize,
    /// Whether it gives their costs.
    pub is_cost: bool,
    /// Whether a move that is illegal with the first members needs no audit.
    pub only_legal: bool,
}
