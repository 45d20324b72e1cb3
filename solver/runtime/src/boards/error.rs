//! Why text gives no state.

use core::{error::Error, fmt};

use solver_core::levels::{BoardType, Mistake, Problem};

use crate::{Fault, Puzzle, Refusal};

/// Why `State::read` or `State::read_levels` made no state of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ReadError {
    level: Option<usize>,
    line: usize,
    cause: Cause,
    ty: Option<&'static BoardType<'static>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    NoBoard,
    SecondBoard,
    Rows(Problem),
    Refused(Refusal),
    /// The function that refuses it, and the doc comment of the sentence.
    Reason(&'static str, &'static str),
}

impl ReadError {
    pub(super) fn new<S: Puzzle>(level: Option<usize>, line: usize, cause: Cause) -> Self {
        Self { level, line, cause, ty: S::facts().read_type }
    }

    pub(super) fn of<S: Puzzle>(level: Option<usize>, mistake: Mistake) -> Self {
        Self::new::<S>(level, mistake.line, Cause::Rows(mistake.problem))
    }

    /// The board's number, from 1, if the error comes from `read_levels`.
    pub const fn level(&self) -> Option<usize> {
        self.level
    }

    /// The line at fault, from 1: that of a bad row, or else the board's first.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// Which character of that line is a stray one, from 1.
    pub const fn column(&self) -> Option<usize> {
        match self.cause {
            Cause::Rows(Problem::Stray { column, .. } | Problem::RunLength { column, .. }) => Some(column),
            _ => None,
        }
    }

    /// The fault, if `Read` or `Admiss` went wrong.
    pub const fn fault(&self) -> Option<Fault> {
        if let Cause::Refused(Refusal::Fault(fault)) = self.cause { Some(fault) } else { None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        match (self.cause, self.level) {
            (Cause::NoBoard | Cause::Rows(Problem::NotText | Problem::Markup), _) => f.write_str("the input "),
            (_, Some(level)) => write!(f, "level {level} "),
            (_, None) => f.write_str("the board "),
        }?;
        match self.cause {
            Cause::NoBoard => f.write_str("has no board"),
            Cause::SecondBoard => f.write_str("is the second; a blank line or a title has ended the first"),
            Cause::Rows(problem) => problem.fmt(f),
            Cause::Refused(Refusal::Impossible) => f.write_str("is refused by `Read`, which gives `Imposs`"),
            Cause::Refused(Refusal::Inadmissible) => f.write_str("is not admissible"),
            Cause::Reason(function, reason) => write!(f, "is refused by `{function}`: {reason}"),
            Cause::Refused(Refusal::Fault(fault)) => write!(f, "makes the rules go wrong: {fault}"),
        }?;
        match (self.cause, self.ty) {
            (Cause::NoBoard | Cause::Rows(Problem::Stray { .. }), Some(ty)) => {
                write!(f, "; a row may have {}", ty.alphabet())
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ReadError").field(&format_args!("{self}")).finish()
    }
}

impl Error for ReadError {}
