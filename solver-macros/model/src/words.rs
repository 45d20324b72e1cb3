//! Numbers and quotations, as messages and generated docs write them.

/// [`solver_core::words::grouped`], as a string.
pub fn grouped(number: impl Into<u128>) -> String {
    solver_core::words::grouped(number).to_string()
}

/// [`solver_core::words::count`], as a string.
pub fn count(number: impl Into<u128>, noun: &str) -> String {
    solver_core::words::count(number, noun).to_string()
}

/// The first `most` characters of `text`, and `…` if it has more.
pub fn shortened(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}
