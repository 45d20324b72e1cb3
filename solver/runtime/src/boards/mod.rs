//! States as rows of characters, by the rules' `Read` and `Show`.

mod error;

use core::fmt::{self, Display, Formatter, Write};

pub use solver_core::grid::{Argument, Grid, Layer};
pub use solver_core::levels::{Board, BoardType};

use self::error::Cause;
pub use self::error::ReadError;
use crate::{Fault, FaultKind, Puzzle, Refusal};

/// `Read` and `Show`, as generated code gives them.
pub trait Boards: Sized {
    /// What `Read` takes, if there is one.
    const READ_TYPE: Option<&'static BoardType<'static>> = None;
    /// The grid and its legend, if there is one.
    const GRID: Option<&'static Grid<'static>> = None;
    /// Whether there is a `Show`.
    const HAS_SHOW: bool = false;

    /// What `Read` gives.
    fn run_read(_board: &Board<'_>) -> Result<Self, Refusal> {
        Err(Refusal::Impossible)
    }

    /// Why `Admiss` refuses this state, if a doc comment says.
    fn run_explain(self) -> Option<Fault> {
        None
    }

    /// Writes what `Show` gives.
    fn run_show(self, _out: &mut dyn Write) -> Result<fmt::Result, Refusal> {
        Err(Refusal::Impossible)
    }
}

/// `State::read`.
pub fn read<S: Puzzle>(rows: &str) -> Result<S, ReadError> {
    let mut boards = S::facts().read_type.into_iter().flat_map(|ty| ty.split(rows)).map(|(_, board)| board);
    let first = boards.next().ok_or(ReadError::new::<S>(None, 1, Cause::NoBoard))?;
    match (first, boards.next()) {
        (Err(mistake), _) | (_, Some(Err(mistake))) => Err(ReadError::of::<S>(None, mistake)),
        (_, Some(Ok(second))) => Err(ReadError::new::<S>(None, second.line(), Cause::SecondBoard)),
        (Ok(board), None) => admitted(None, &board),
    }
}

/// `State::read_levels`.
pub fn read_levels<S: Puzzle>(file: &str) -> impl Iterator<Item = Result<S, ReadError>> + Clone {
    let boards = S::facts().read_type.into_iter().flat_map(|ty| ty.split(file));
    boards.zip(1..).map(|((_, board), level)| {
        admitted(Some(level), &board.map_err(|mistake| ReadError::of::<S>(Some(level), mistake))?)
    })
}

fn admitted<S: Puzzle>(level: Option<usize>, board: &Board<'_>) -> Result<S, ReadError> {
    let cause = |function, refusal, fault: Option<Fault>| match fault {
        Some(fault) if fault.kind() == FaultKind::Reason => Cause::Reason(function, fault.culprit()),
        _ => Cause::Refused(refusal),
    };
    let state = match S::run_read(board) {
        Ok(state) => state.admit().map_err(|refusal| cause("Admiss", refusal, state.run_explain())),
        Err(Refusal::Fault(fault)) => Err(cause("Read", fault.into(), Some(fault))),
        Err(refusal) => Err(Cause::Refused(refusal)),
    };
    state.map_err(|cause| ReadError::new::<S>(level, board.line(), cause))
}

/// `State::show`.
#[derive(Clone, Copy)]
pub struct Shown<S>(pub S);

impl<S: Puzzle> Display for Shown<S> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // To return an error here would make `to_string` panic.
        self.0.run_show(f).unwrap_or_else(|refusal| match refusal {
            Refusal::Fault(fault) => write!(f, "{}\n`Show` went wrong: {fault}", self.0),
            Refusal::Impossible | Refusal::Inadmissible => write!(f, "{}", self.0),
        })
    }
}

/// The rows of `state`, unless there is no `Show` or it gives `Imposs`.
#[cfg(feature = "alloc")]
pub(crate) fn draw<S: Puzzle>(state: S) -> Option<alloc::string::String> {
    let mut rows = alloc::string::String::new();
    match state.run_show(&mut rows) {
        Ok(_) => Some(rows),
        Err(Refusal::Fault(_)) => Some(alloc::format!("{}", Shown(state))),
        Err(Refusal::Impossible | Refusal::Inadmissible) => None,
    }
}
