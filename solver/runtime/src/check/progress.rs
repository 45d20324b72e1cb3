//! The line that shows how far a long check has come.

use alloc::format;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use super::Report;

/// A check that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const PERIOD: Duration = Duration::from_millis(200);

/// A line on standard error, if that is a terminal. It is erased when this is dropped.
pub(super) struct StatusLine {
    name: &'static str,
    /// When it is next drawn.
    due: Option<Instant>,
    /// How many characters it has.
    width: usize,
}

impl StatusLine {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, due: stderr().is_terminal().then(|| Instant::now() + DELAY), width: 0 }
    }

    pub(super) fn show(&mut self, so_far: Report) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + PERIOD);
            let line = format!("checking {}: {so_far}", self.name);
            self.width = self.width.max(line.chars().count());
            self.draw(&line);
        }
    }

    /// Writes past the test harness, which would hold back `eprint!` until the test ends.
    fn draw(&self, line: &str) {
        _ = stderr().write_all(format!("\r{line:0$}\r", self.width).as_bytes());
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.width > 0 {
            self.draw("");
        }
    }
}
