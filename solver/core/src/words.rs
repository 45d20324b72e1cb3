//! Numbers, as messages write them.

use core::fmt::{self, Display};

/// `number` with its thousands set apart.
pub fn grouped(number: impl Into<u128>) -> impl Display {
    Grouped(number.into())
}

/// "1 state", "1,000 states".
pub fn count(number: impl Into<u128>, noun: &str) -> impl Display {
    Count(number.into(), noun)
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
