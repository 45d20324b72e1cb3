//! What a proof found wrong, in the words that the macro's error and a run-time violation share.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use solver_core::fault::FaultKind;

use crate::limits::Limit;
use crate::trace::Trace;

/// One thing that is wrong with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What is to blame.
    pub culprit: Culprit,
    /// What is wrong: one line, in lower case, with no full stop.
    pub message: String,
    /// The facts that explain it. One may take several lines.
    pub notes: Vec<String>,
    /// How to mend it.
    pub helps: Vec<String>,
    /// The path or run that shows it, uncut.
    pub trace: Option<Trace>,
    /// The place among the roots of the level whose own graph it was found in, for a claim about that.
    pub level: Option<usize>,
}

/// What a failure is blamed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// The claim at this place.
    Claim(usize),
    /// A move of a `solves`: the places of the claim, and of the move in it.
    Move(usize, usize),
    /// The root at this place, which is not admissible, is outside the bound or, as a level, cannot be won.
    Root(usize),
    /// The goal, which a start cannot reach.
    Goal,
    /// `Admiss`, which does not keep its own result.
    Admiss,
    /// `Estimate`, which is too high.
    Estimate,
    /// A fault, with its [`site`](crate::Fault::site). Only the first of each kind is reported.
    Fault(FaultKind, usize),
    /// A limit, which the root at this place passes; or, with none, all the roots together. Its failure has no help,
    /// since only the host knows what can be done, and for [`Limit::Work`] the message lacks its last words: the limit.
    Limit(Limit, Option<usize>),
}

impl Failure {
    /// A failure with no details yet.
    pub fn new(culprit: Culprit, message: impl Into<String>) -> Self {
        Self { culprit, message: message.into(), notes: Vec::new(), helps: Vec::new(), trace: None, level: None }
    }

    /// Adds a fact that explains it.
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds how to mend it.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.helps.push(help.into());
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.notes.iter().try_for_each(|note| write!(f, "\nnote: {note}"))?;
        self.helps.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}
