//! Why a command failed, and how to say so.

use std::fmt::Display;
use std::format;
use std::io::{self, ErrorKind};
use std::prelude::rust_2024::*;

use console::{measure_text_width, style};
use solver_core::words::grouped;

use super::Exit;
use super::words::{note, printable};
use crate::search::Limit;
use crate::tools::view::View;
use crate::{Fault, NoSolution, ParseError};

/// How many characters of a long line are shown before a mistake, and from it on.
const BEFORE: usize = 44;
const AFTER: usize = 30;

pub enum Failure {
    /// Whoever read the output has stopped.
    ClosedPipe,
    Explained {
        message: String,
        /// Whole lines to put below the message.
        details: String,
        /// The fault in the rules that it tells of.
        fault: Option<Fault>,
    },
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Explained { message: message.to_string(), details: String::new(), fault: None }
    }

    pub fn help(mut self, help: &str) -> Self {
        if let Self::Explained { details, .. } = &mut self {
            *details += &format!("\n{} {help}", style("help:").for_stderr().cyan().bold());
        }
        self
    }

    pub fn parse_error(text: &str, error: &ParseError) -> Self {
        let (line, marks) = point_at(text, error);
        let details = format!("\n  {line}\n  {}", style(marks).for_stderr().red().bold());
        Self::Explained { message: error.to_string(), details, fault: None }
    }

    /// Why a search failed, given the limit that it met, if any.
    pub fn of_search(error: NoSolution, limit: Option<Limit>) -> Self {
        let (count, what) = match limit {
            None => return error.into(),
            Some(Limit::Expansions(count)) => (count, "expansions, which `--max-states N` sets"),
            Some(Limit::Bytes(count)) => (count, "bytes, which `--max-memory BYTES` sets"),
            Some(Limit::Stored(count)) => (count, "stored states"),
        };
        Self::new(format!(
            "the search spent its budget before it could finish: it reached the limit of {} {what}",
            grouped(count)
        ))
    }

    pub fn message(&self) -> &str {
        if let Self::Explained { message, .. } = self { message } else { "" }
    }

    /// The board in which the rules went wrong, if they did and there is a `Show`.
    pub fn board(&self, view: &dyn View) -> Option<String> {
        let Self::Explained { fault, .. } = self else { return None };
        let rows = view.show_board(&view.parse_state(&(*fault)?.trace()?.state).ok()?)?;
        Some(format!("The board at fault:\n{rows}"))
    }

    pub fn report(self, view: &dyn View) -> Exit {
        let board = self.board(view);
        let Self::Explained { message, details, .. } = self else { return Exit::Done };
        note(&format!("{} {message}{details}", style("error:").for_stderr().red().bold()));
        board.iter().for_each(|board| note(board));
        Exit::Failed
    }
}

/// The line of `text` that has the mistake, and a line of marks to put under it.
pub fn point_at(text: &str, error: &ParseError) -> (String, String) {
    let (before, rest) = text.split_at(error.range().start);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let rest = rest.lines().next().unwrap_or_default();
    let kept_from = before.char_indices().rev().nth(BEFORE - 1).map_or(0, |(at, _)| at);
    let kept_to = rest.char_indices().nth(AFTER).map_or(rest.len(), |(at, _)| at);
    let dots = |is_cut| if is_cut { "..." } else { "" };
    let before = format!("{}{}", dots(kept_from > 0), printable(&before[kept_from..]));
    let culprit = printable(&rest[..kept_to.min(error.range().len())]);
    let marks = " ".repeat(measure_text_width(&before)) + &"^".repeat(measure_text_width(&culprit).max(1));
    (format!("{before}{}{}", printable(&rest[..kept_to]), dots(kept_to < rest.len())), marks)
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("input or output failed: {error}")),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        NoSolution::Fault(fault).into()
    }
}

impl From<NoSolution> for Failure {
    fn from(error: NoSolution) -> Self {
        let fault = if let NoSolution::Fault(fault) = error { Some(fault) } else { None };
        Self::Explained { message: error.to_string(), details: String::new(), fault }
    }
}
