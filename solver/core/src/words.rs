//! Numbers and long texts, as messages write them.

use core::fmt::{self, Display};

/// `number` with its thousands set apart.
pub fn grouped(number: impl Into<u128>) -> impl Display {
    Grouped(number.into())
}

/// "1 state", "1,000 states".
pub fn count(number: impl Into<u128>, noun: &str) -> impl Display {
    Count(number.into(), noun)
}

/// `text` or, if that is much shorter, its first `head` characters, `gap`, and its last `tail`.
pub fn abridged<'a>(text: &'a str, head: usize, gap: &'a str, tail: usize) -> [&'a str; 3] {
    let length = text.chars().count();
    if length <= head + tail + if tail > 0 { gap.chars().count() } else { 0 } {
        return [text, "", ""];
    }
    let at = |characters| text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at);
    [&text[..at(head)], gap, &text[at(length - tail)..]]
}

struct Grouped(u128);

impl Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            number @ ..1000 => write!(f, "{number}"),
            number => write!(f, "{},{:03}", Self(number / 1000), number % 1000),
        }
    }
}

struct Count<'a>(u128, &'a str);

impl Display for Count<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", Grouped(self.0), self.1, if self.0 == 1 { "" } else { "s" })
    }
}
