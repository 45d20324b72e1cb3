//! Between Rust values and packed words, in `const fn`s.
//!
//! The loops are macros because a `const fn` cannot be generic over a conversion. They work out each collection's
//! packing in a `const` block, which leaves the optimiser nothing but shifts and masks.

use solver_core::codec::Misfit;
use solver_core::layout::Layout;

/// Why a Rust value is not of a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Flaw {
    /// The innermost type that is missed.
    pub layout: &'static Layout<'static>,
    /// How.
    pub misfit: Misfit,
    /// The atom that is outside it, the code of the element that comes twice, or the wrong length.
    pub value: i64,
}

/// The code of the atom that has `value`, in a type of atoms.
#[inline(always)]
pub const fn atom_code(layout: &'static Layout<'static>, value: i64) -> Result<u64, Flaw> {
    if let Some(atoms) = layout.atoms()
        && let Some(code) = atoms.code(value)
    {
        return Ok(code);
    }
    Err(Flaw { layout, misfit: Misfit::Outside, value })
}

/// The value of the atom that has `code`, in a type of atoms.
#[inline(always)]
pub const fn atom_value(layout: &'static Layout<'static>, code: u64) -> i64 {
    if let Some(atoms) = layout.atoms() { atoms.value(code) } else { 0 }
}

/// The character with this value, which comes from a type of characters.
#[inline(always)]
pub const fn character(value: i64) -> char {
    if let Some(character) = char::from_u32(value as u32) { character } else { char::REPLACEMENT_CHARACTER }
}

impl Flaw {
    /// That of a collection of `len` elements, among which the one with `code` was met last.
    #[inline(always)]
    pub const fn of_collection(layout: &'static Layout<'static>, misfit: Misfit, code: u64, len: usize) -> Self {
        Self { layout, misfit, value: if let Misfit::Duplicate = misfit { code as i64 } else { len as i64 } }
    }
}

/// `?` for a `const fn`, with a conversion of the error if one is given.
#[doc(hidden)]
#[macro_export]
macro_rules! __attempt {
    ($result:expr) => {
        $crate::__attempt!($result, |error| error)
    };
    ($result:expr, |$error:pat_param| $converted:expr) => {
        match $result {
            Ok(value) => value,
            Err($error) => return Err($converted),
        }
    };
}

/// The elements of the collection at bit `at`, each converted from what a `Reader` gives, and how many there are.
#[doc(hidden)]
#[macro_export]
macro_rules! __read_all {
    ($layout:ident, $words:ident, $at:ident, $capacity:literal, |$read:ident| $element:expr) => {{
        let mut reader = Reader::new(const { $layout.collection() }, $words, $at);
        let filler = {
            let ($words, $read): (&[u64], u64) = (&[], 0);
            $element
        };
        let (mut elements, mut len) = ([filler; $capacity], 0);
        while len < $capacity {
            let Some($read) = reader.read() else { break };
            elements[len] = $element;
            len += 1;
        }
        (elements, len)
    }};
}

/// Packs a slice as the collection at bit `at`: a bag by each element's code, and a sequence by writing each lane.
#[doc(hidden)]
#[macro_export]
macro_rules! __write_all {
    ($layout:ident, $elements:ident, $words:ident, $at:ident, |$element:ident| $code:expr) => {
        $crate::__write_all!(@loop $layout, $elements, $words, $at, writer, $element, {
            let code = $crate::__attempt!($code);
            $crate::__attempt!(writer.insert($words, code), |it| Flaw::of_collection(&$layout, it, code, $elements.len()));
        })
    };
    ($layout:ident, $elements:ident, $words:ident, $at:ident, |$element:ident, $lane:ident| $write:expr) => {
        $crate::__write_all!(@loop $layout, $elements, $words, $at, writer, $element, {
            let $lane = $crate::__attempt!(writer.lane(), |it| Flaw::of_collection(&$layout, it, 0, $elements.len()));
            $write;
        })
    };
    (@loop $layout:ident, $elements:ident, $words:ident, $at:ident, $writer:ident, $element:ident, $add:block) => {{
        let (mut $writer, mut left) = (Writer::new(const { $layout.collection() }, $at), $elements);
        while let [$element, later @ ..] = left {
            let $element = *$element;
            $add
            left = later;
        }
        $crate::__attempt!($writer.finish($words), |it| Flaw::of_collection(&$layout, it, 0, $elements.len()));
    }};
}
