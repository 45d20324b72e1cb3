//! Writes JSON.
//!
//! `serde_json` would do this, but it implements `PartialEq` for the integers, so a crate that turned `cli` on could
//! find that its own `assert_eq!(items.sum(), 5_u64)` no longer compiled.

use std::fmt::{self, Display, Formatter, Write};
use std::prelude::rust_2024::*;

use super::view::Level;

/// The greatest of the whole numbers that JavaScript tells from their neighbours.
const MAX_SAFE_INTEGER: u128 = (1 << 53) - 1;

pub enum Json {
    Null,
    Bool(bool),
    /// A number or, where that would be read as another, its digits in a string.
    Count(u128),
    Seconds(f64),
    Text(String),
    List(Vec<Json>),
    Object(Members),
}

pub type Members = Vec<(&'static str, Json)>;

impl Json {
    pub fn text(text: &str) -> Self {
        Self::Text(text.to_string())
    }

    pub fn count(count: impl Into<u128>) -> Self {
        Self::Count(count.into())
    }

    /// A member that is there only if it is true.
    pub fn flag(name: &'static str, is_set: bool) -> Option<(&'static str, Self)> {
        is_set.then_some((name, Self::Bool(true)))
    }

    pub fn error(message: &str) -> Members {
        [("status", Self::text("error")), ("message", Self::text(message))].into()
    }
}

impl Level {
    /// Its name, and its title if it has one.
    pub fn members(&self) -> Members {
        let title = (!self.title.is_empty()).then(|| ("title", Json::text(&self.title)));
        [("name", Json::text(&self.name))].into_iter().chain(title).collect()
    }
}

impl From<usize> for Json {
    fn from(count: usize) -> Self {
        Self::Count(count as u128)
    }
}

impl<T: Into<Self>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Self>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let comma = |place| if place == 0 { "" } else { "," };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Count(count @ ..=MAX_SAFE_INTEGER) => write!(f, "{count}"),
            Self::Count(count) => write!(f, "\"{count}\""),
            Self::Seconds(seconds) => write!(f, "{seconds}"),
            Self::Text(text) => {
                f.write_char('"')?;
                text.chars().try_for_each(|character| match character {
                    '"' | '\\' => write!(f, "\\{character}"),
                    ..' ' => write!(f, "\\u{:04x}", u32::from(character)),
                    _ => f.write_char(character),
                })?;
                f.write_char('"')
            }
            Self::List(items) => {
                f.write_char('[')?;
                items.iter().enumerate().try_for_each(|(place, item)| write!(f, "{}{item}", comma(place)))?;
                f.write_char(']')
            }
            Self::Object(members) => {
                f.write_char('{')?;
                for (place, (key, value)) in members.iter().enumerate() {
                    write!(f, "{}\"{key}\":{value}", comma(place))?;
                }
                f.write_char('}')
            }
        }
    }
}

#[test]
fn text_is_escaped() {
    assert_eq!(Json::text("\"\\\n\u{1f} é").to_string(), r#""\"\\\u000a\u001f é""#);
}

#[test]
fn a_count_is_read_exactly() {
    assert_eq!(Json::count((1_u64 << 53) - 1).to_string(), "9007199254740991");
    assert_eq!(Json::count((1_u64 << 53) + 1).to_string(), r#""9007199254740993""#);
}
