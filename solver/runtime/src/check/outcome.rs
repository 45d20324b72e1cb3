//! What a check gives.

use alloc::vec::Vec;
use core::{error::Error, fmt};

use solver_analysis::{Culprit, Ending, Failure, Progress};
use solver_core::words::{count, grouped};

use crate::Puzzle;
use crate::search::space::adapters::typed;

/// The size of a graph in which every claim holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Report {
    /// How many states there are.
    pub states: u64,
    /// How many legal moves they have, events among them.
    pub transitions: u64,
    /// How many moves the farthest state that a start leads to lies from the nearest start.
    pub depth: u64,
}

impl Report {
    pub(super) const fn new(progress: &Progress) -> Self {
        Self { states: progress.states, transitions: progress.transitions, depth: progress.depth }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, transitions) = (count(self.states, "state"), count(self.transitions, "transition"));
        write!(f, "{states}, {transitions}, depth {}", grouped(self.depth))
    }
}

/// Why a [`Check`](crate::Check) did not pass.
///
/// It prints as the compiler's error would. If several things were found wrong it prints them all, and its methods
/// speak of the first.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation<S: Puzzle> {
    pub(crate) failures: Vec<Failure>,
    moves: Vec<S::Move>,
    states: Vec<S>,
}

/// What kind of thing a [`Violation`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViolationKind {
    /// A claim is false, a start or a level cannot be won, or `Estimate` is too high.
    Refuted,
    /// The rules went wrong.
    Fault,
    /// The budget ran out first, so the claims may still hold.
    OverBudget,
}

impl<S: Puzzle> Violation<S> {
    /// There must be a failure.
    pub(super) fn new(failures: Vec<Failure>) -> Self {
        let (moves, states) = failures[0].trace.as_ref().map_or_else(Default::default, |trace| {
            let states = (0..=trace.moves.len()).map(|moves| typed::<S>(trace.state(moves)));
            (trace.moves.iter().map(|&mv| S::move_at(mv)).collect(), states.collect())
        });
        Self { failures, moves, states }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ViolationKind {
        match self.failures[0].culprit {
            Culprit::Claim(_) | Culprit::Move(..) | Culprit::Root(_) | Culprit::Goal | Culprit::Estimate => {
                ViolationKind::Refuted
            }
            Culprit::Fault(..) | Culprit::Admiss => ViolationKind::Fault,
            Culprit::Limit(..) => ViolationKind::OverBudget,
        }
    }

    /// Every move of the trace, those of its loop too. There are none if no trace shows the violation.
    pub fn moves(&self) -> &[S::Move] {
        &self.moves
    }

    /// The start or level at which the trace begins, and the state after each move; none if there is no trace.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// For a claim about runs, how many moves come before the loop that the run repeats for ever. If that is all of
    /// them, the run stays in its last state.
    pub fn loop_start(&self) -> Option<usize> {
        match self.failures[0].trace.as_ref()?.ending {
            Ending::Stops => None,
            Ending::Pauses => Some(self.moves.len()),
            Ending::Loops(moves) => Some(moves),
        }
    }
}

impl<S: Puzzle> fmt::Display for Violation<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures[0].fmt(f)?;
        self.failures[1..].iter().try_for_each(|failure| write!(f, "\n\n{failure}"))
    }
}

/// The same as `Display`, so that `unwrap` and `?` in a test show the trace in lines.
impl<S: Puzzle> fmt::Debug for Violation<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Puzzle> Error for Violation<S> {}
