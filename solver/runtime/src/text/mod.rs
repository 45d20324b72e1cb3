//! The text form of states and moves. Users store it, so whatever any release has written must always read back.

mod error;
mod lexer;
mod parse;
#[cfg(feature = "serde")]
mod stored;

use core::fmt::{self, Alignment, Formatter, Write};

pub use error::ParseError;
#[cfg(feature = "cli")]
pub use lexer::is_space;
pub use parse::{parse_move, parse_state};
#[cfg(feature = "serde")]
pub use {serde, stored::deserialize};

use crate::generated::{Argument, MoveName, Part, Typed};

/// A generated `State` or `Move`.
pub trait Text: Sized {
    /// Writes its text form: a state with the names of its fields, if `named`.
    fn write(&self, out: &mut dyn Write, named: bool) -> fmt::Result;

    /// Reads its text form.
    fn parse(text: &str) -> Result<Self, ParseError>;
}

/// Writes the state that is packed in `words`.
pub fn write_state(out: &mut dyn Write, fields: &[Part], words: &[u64], named: bool) -> fmt::Result {
    fields[0].printer().state(out, &mut fields.iter().map(|field| (field.owner.name(), field.layout)), words, named)
}

/// Writes a move.
pub fn write_move(out: &mut dyn Write, name: &MoveName, arguments: &[&dyn Argument]) -> fmt::Result {
    out.write_str(name.name)?;
    for (place, (part, &value)) in name.arguments.iter().zip(arguments).enumerate() {
        out.write_char(if place == 0 { '(' } else { ' ' })?;
        part.printer().term(out, &Typed { layout: part.layout, value })?;
    }
    out.write_str(if arguments.is_empty() { "" } else { ")" })
}

/// Honours the width, fill and alignment of `f`, as a string does, with nowhere to keep the text.
pub fn pad(f: &mut Formatter<'_>, write: &dyn Fn(&mut dyn Write) -> fmt::Result) -> fmt::Result {
    struct Room(usize);

    impl Write for Room {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 = self.0.saturating_sub(text.chars().count());
            Ok(())
        }
    }

    let Some(mut room) = f.width().map(Room) else { return write(f) };
    write(&mut room)?;
    let before = match f.align() {
        None | Some(Alignment::Left) => 0,
        Some(Alignment::Center) => room.0 / 2,
        Some(Alignment::Right) => room.0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    write(f)?;
    (before..room.0).try_for_each(|_| f.write_char(fill))
}

/// `Display`, `Debug`, `FromStr` and serde's traits, for a type that is [`Text`].
#[doc(hidden)]
#[macro_export]
macro_rules! __text_form {
    ($ty:ty) => {
        impl Display for $ty {
            #[inline]
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let named = f.alternate();
                pad(f, &|out| Text::write(self, out, named))
            }
        }

        impl Debug for $ty {
            #[inline]
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                pad(f, &|out| Text::write(self, out, false))
            }
        }

        impl FromStr for $ty {
            type Err = ParseError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, ParseError> {
                <Self as Text>::parse(text)
            }
        }

        $crate::__serde_form!($ty);
    };
}

/// Nothing, without the feature `serde`.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_form {
    ($ty:ty) => {};
}
