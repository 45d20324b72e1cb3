//! Numbers and quotations, as messages and generated docs write them.

use solver_core::words::abridged;

/// [`solver_core::words::grouped`], as a string.
pub fn grouped(number: impl Into<u128>) -> String {
    solver_core::words::grouped(number).to_string()
}

/// [`solver_core::words::count`], as a string.
pub fn count(number: impl Into<u128>, noun: &str) -> String {
    solver_core::words::count(number, noun).to_string()
}

/// The first `most` characters of `text`, and `…` if it has more.
pub fn shortened(text: String, most: usize) -> String {
    abridged(&text, most, "…", 0).concat()
}

/// `text`, without its middle if it is too long for a message.
pub fn cut(text: String) -> String {
    const KEPT: usize = 48;
    abridged(&text, KEPT, " … ", KEPT).concat()
}
