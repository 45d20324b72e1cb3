//! The line that shows how far a long check or search has come.

use alloc::format;
use alloc::string::String;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(250);
const PERIOD: Duration = Duration::from_millis(100);

/// A line on standard error, if that is a terminal. It is erased when this is dropped.
pub(crate) struct StatusLine {
    /// When it is next drawn.
    due: Option<Instant>,
    is_drawn: bool,
}

impl StatusLine {
    pub(crate) fn new() -> Self {
        Self { due: stderr().is_terminal().then(|| Instant::now() + DELAY), is_drawn: false }
    }

    pub(crate) fn show(&mut self, text: &dyn Fn() -> String) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            (self.due, self.is_drawn) = (Some(Instant::now() + PERIOD), true);
            draw(&text());
        }
    }
}

/// Writes past the test harness, which would hold back `eprint!` until the test ends.
fn draw(line: &str) {
    #[cfg(feature = "cli")]
    let line = console::truncate_str(line, usize::from(console::Term::stderr().size().1).saturating_sub(1), "");
    // A line that wrapped could not be erased, so wrapping is off while it is written.
    _ = stderr().write_all(format!("\r\x1b[K\x1b[?7l{line}\x1b[?7h\r").as_bytes());
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.is_drawn {
            draw("");
        }
    }
}
