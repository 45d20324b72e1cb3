//! Rust values as terms. A caller builds them freely, so they need not be of their types.

use core::cmp::Ordering;
use core::{fmt, iter};

use solver_core::layout::{Form, Kind, Layout};
use solver_core::tree::{Outline, Tree, Visit};

use crate::{Bag, Sequence};

/// A Rust type that stands for a type of the rules.
pub trait Argument {
    /// An atom's value or, for an enum, the place of its variant.
    fn number(&self) -> i64 {
        0
    }

    /// Its element or member at `place`, if it has so many. A tag is not one.
    fn member(&self, _place: usize) -> Option<&dyn Argument> {
        None
    }
}

macro_rules! atoms {
    ($($ty:ty)*) => {$(
        impl Argument for $ty {
            #[inline]
            fn number(&self) -> i64 {
                *self as i64
            }
        }
    )*};
}
atoms!(bool char u8 u16 u32 u64 i8 i16 i32 i64);

macro_rules! collections {
    ($($ty:ty),*) => {$(
        impl<T: Argument, const N: usize> Argument for $ty {
            fn member(&self, place: usize) -> Option<&dyn Argument> {
                Some(self.get(place)?)
            }
        }
    )*};
}
collections!([T; N], Sequence<T, N>, Bag<T, N>);

macro_rules! tuples {
    ($last:ident) => {};
    ($first:ident $($later:ident)+) => {
        #[expect(non_snake_case, reason = "each member is named like its type")]
        impl<$first: Argument, $($later: Argument),+> Argument for ($first, $($later),+) {
            fn member(&self, place: usize) -> Option<&dyn Argument> {
                let ($first, $($later),+) = self;
                <[&dyn Argument]>::get(&[$first, $($later),+], place).copied()
            }
        }
        tuples!($($later)+);
    };
}
tuples!(A B C D E F G H I J K L);

/// A Rust value, with the type that it stands for.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    /// The type.
    pub layout: Layout<'a>,
    /// The value.
    pub value: &'a dyn Argument,
}

impl<'a> Typed<'a> {
    /// Its type or, in a union, its alternative.
    fn variant(self) -> Layout<'a> {
        let is_union = matches!(self.layout.node().form, Form::Union(_));
        self.layout.members().nth(self.value.number() as usize).filter(|_| is_union).unwrap_or(self.layout)
    }

    /// Its members after any tag, or its elements: a bag's in their type's order.
    fn members(self) -> impl Iterator<Item = Self> {
        let (variant, form) = (self.variant(), self.layout.node().form);
        let given = move || (0..).map_while(move |place| self.value.member(place));
        let mut layouts = variant.members().skip(usize::from(matches!(form, Form::Union(_))));
        let (mut in_turn, mut last, mut copies) = (given(), None::<Self>, 0);
        iter::from_fn(move || {
            let layout = layouts.next().unwrap_or(variant.first());
            if !matches!(form, Form::Bag(..) | Form::Set) {
                return in_turn.next().map(|value| Self { layout, value });
            }
            // With nowhere to sort them, look for each different element in turn.
            if copies == 0 {
                let later = given().filter(|&value| last.is_none_or(|last| last.compare(value).is_lt()));
                let least = later.map(|value| Self { layout, value }).min_by(|a, b| a.compare(b.value))?;
                (last, copies) = (Some(least), given().filter(|&value| least.compare(value).is_eq()).count());
            }
            copies -= 1;
            last
        })
    }

    /// The order of its type. Atoms outside that come after the rest.
    pub(crate) fn compare(self, other: &'a dyn Argument) -> Ordering {
        let other = Self { value: other, ..self };
        let key = |it: Self| {
            let (number, atoms) = (it.value.number(), it.layout.atoms().filter(|atoms| atoms.kind != Kind::Symbol));
            let len = (0..).map_while(|place| it.value.member(place)).count();
            (atoms.map(|atoms| atoms.code(number).unwrap_or(u64::MAX)), number, len)
        };
        key(self).cmp(&key(other)).then_with(|| {
            let mut orders = self.members().zip(other.members()).map(|(own, other)| own.compare(other.value));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        })
    }
}

impl Tree for Typed<'_> {
    fn outline(&self) -> Outline {
        let (variant, number) = (self.variant(), self.value.number());
        match (self.layout.atoms(), variant.atoms()) {
            (Some(atoms), _) if atoms.kind == Kind::Symbol => Outline::Atom(Kind::Symbol, atoms.value(number as u64)),
            (Some(atoms), _) => Outline::Atom(atoms.kind, number),
            (None, Some(_)) => Outline::Atom(Kind::Symbol, variant.tag()),
            (None, None) => Outline::of_bracket(variant),
        }
    }

    fn each(&self, visit: Visit<'_>) -> fmt::Result {
        if let Form::Union(_) = self.layout.node().form {
            visit(&Outline::Atom(Kind::Symbol, self.variant().tag()))?;
        }
        self.members().try_for_each(|member| visit(&member))
    }
}
