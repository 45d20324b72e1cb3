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

/// The tasks that make up the steps which may pick.
#[derive(Clone, Copy, Debug)]
pub struct Tasks<'a> {
    /// The moves, in move order.
    pub moves: &'a [MoveTask],
    /// `Admiss`, from a state to a state, and whether it may pick.
    pub admiss: Option<(usize, bool)>,
    /// The text of each pattern that picks.
    pub patterns: &'a [&'a str],
}

/// `Try` for consecutive moves. It takes a state and the place of the move among them, and gives a state.
#[derive(Clone, Copy, Debug)]
pub struct MoveTask {
    /// The place of the first in move order.
    pub first: usize,
    /// How many they are.
    pub count: usize,
    /// Their task.
    pub task: usize,
}
