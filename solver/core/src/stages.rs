//! The sentences of `Try`, cut into the tests that they make in turn, so that a tool can say which one fails.

/// One sentence.
#[derive(Clone, Copy, Debug)]
pub struct Sentence<'a> {
    /// Its line, or 0 if that is not known.
    pub line: u32,
    /// As it is written.
    pub text: &'a str,
    /// Whether it gives only `Imposs`.
    pub refuses: bool,
    /// Its tests, each with what it is about. The first is whether it is a sentence for moves of this name.
    pub stages: &'a [(&'a str, Subject)],
}

/// What one of a sentence's tests is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The move.
    Move,
    /// The field at this place.
    Field(usize),
    /// Anything else that is matched.
    Rest,
    /// It is an `if`.
    Condition,
}
