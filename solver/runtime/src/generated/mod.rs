//! The logic behind the generated `State` and `Move`, and every name that their `impl`s use.
//!
//! Those `impl`s lie in a module that imports this one and none of the user's names, so nothing can be shadowed.

mod argument;
pub(crate) mod claims;
mod convert;
mod moves;
mod part;
pub(crate) mod rules;

pub use core::cmp::{Ord, Ordering, PartialOrd};
pub use core::fmt::{self, Debug, Display, Formatter, Write};
pub use core::ops::{Deref, FnMut, FnOnce};
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{self, Err, Ok};
pub use core::str::FromStr;

pub use argument::{Argument, Typed};
pub use convert::{Flaw, atom_code, atom_value, character};
pub use moves::{Listed, MoveName, Script, compare_moves, pick};
pub(crate) use part::Inner;
pub use part::{InvalidState, Owner, Part};
pub use solver_core::bits::{get, put};
pub use solver_core::code::{decoded, encode};
pub use solver_core::codec::{Reader, Writer};
pub use solver_core::layout::{Form, Kind, Layout, Node};
pub use solver_core::print::Printer;

pub use crate::collections::{bag, sequence};
pub use crate::puzzle::Compiled;
pub use crate::text::{Text, pad, parse_move, parse_state, write_move, write_state};
#[cfg(feature = "serde")]
pub use crate::text::{deserialize, serde};
pub use crate::{__attempt as attempt, __read_all as read_all, __write_all as write_all};
pub use crate::{__move_order as move_order, __outside as outside, __symbols as symbols, __union as union};
pub use crate::{__replay as replay, __text_form as text_form};
pub use crate::{Bag, Explored, Fault, ParseError, Puzzle, Refusal, Sequence};

/// The traits of the enums for types of symbols.
#[doc(hidden)]
#[macro_export]
macro_rules! __symbols {
    ($($ty:ty),*) => {$(
        impl Argument for $ty {
            #[inline]
            fn number(&self) -> i64 {
                *self as i64
            }
        }

        impl Display for $ty {
            #[inline]
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                pad(f, &|out| out.write_fmt(::core::format_args!("{:?}", self)))
            }
        }
    )*};
}

/// The traits of the enum for a union, given each variant's place, pattern and members.
#[doc(hidden)]
#[macro_export]
macro_rules! __union {
    ($ty:ty, $layout:ident, $symbols:ident, $($place:literal: $variant:pat => [$($member:ident),*]),*) => {
        impl Argument for $ty {
            #[inline]
            fn number(&self) -> i64 {
                match self { $($variant => { let _ = ($($member),*); $place })* }
            }

            #[inline]
            fn member(&self, place: usize) -> Option<&dyn Argument> {
                match self { $($variant => <[&dyn Argument]>::get(&[$($member),*], place).copied(),)* }
            }
        }

        impl Display for $ty {
            #[inline]
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                pad(f, &|out| Printer { symbols: $symbols }.term(out, &Typed { layout: $layout, value: self }))
            }
        }
    };
}

/// Move order, where it cannot be derived. `parts` takes a move apart.
#[doc(hidden)]
#[macro_export]
macro_rules! __move_order {
    ($ty:ty, $parts:ident) => {
        impl Ord for $ty {
            fn cmp(&self, other: &Self) -> Ordering {
                $parts(*self, |name, left| $parts(*other, |other, right| compare_moves((name, left), (other, right))))
            }
        }

        impl PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(Ord::cmp(self, other))
            }
        }
    };
}
