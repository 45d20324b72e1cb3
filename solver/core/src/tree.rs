//! Values as trees, however they are kept, so that one printer serves them all.

use core::fmt;

use crate::bits::get;
use crate::code::{Scratch, decoded};
use crate::codec::Reader;
use crate::layout::{Form, Kind, Layout, MAX_CODED_WORDS};

/// The outermost level of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    /// An atom, by its value.
    Atom(Kind, i64),
    /// `( … )` or `{ … }`.
    Bracket {
        /// Whether it is a bag or a set.
        is_bag: bool,
        /// Whether it is a collection of characters, which print as one string.
        is_text: bool,
    },
}

impl Outline {
    /// That of a record or a collection of this type.
    pub const fn of_bracket(layout: Layout<'_>) -> Self {
        let (form, first) = (layout.node().form, layout.first().node().form);
        let is_text = !matches!(form, Form::Record(_)) && matches!(first, Form::Atom(Kind::Character));
        Self::Bracket { is_bag: matches!(form, Form::Bag(..) | Form::Set), is_text }
    }
}

/// What is done with each term inside a bracket.
pub type Visit<'v> = &'v mut dyn FnMut(&dyn Tree) -> fmt::Result;

/// One term.
pub trait Tree {
    /// Its outermost level.
    fn outline(&self) -> Outline;

    /// Visits the terms inside its bracket, in order.
    fn each(&self, visit: Visit<'_>) -> fmt::Result;
}

impl Tree for Outline {
    fn outline(&self) -> Outline {
        *self
    }

    fn each(&self, _: Visit<'_>) -> fmt::Result {
        Ok(())
    }
}

/// The value of a type that lies at some bit.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'a> {
    /// Its type.
    pub layout: Layout<'a>,
    /// The words that hold it.
    pub words: &'a [u64],
    /// Its first bit.
    pub at: u64,
}

impl Packed<'_> {
    fn code(&self) -> u64 {
        get(self.words, self.at, self.layout.node().bits)
    }
}

impl Tree for Packed<'_> {
    fn outline(&self) -> Outline {
        let (layout, code) = match self.layout.node().form {
            Form::Union(_) => self.layout.alternative(self.code()),
            _ => (self.layout, self.code()),
        };
        layout.atoms().map_or_else(|| Outline::of_bracket(layout), |atoms| Outline::Atom(atoms.kind, atoms.value(code)))
    }

    fn each(&self, visit: Visit<'_>) -> fmt::Result {
        let Self { layout, words, mut at } = *self;
        match layout.node().form {
            Form::Atom(_) => Ok(()),
            Form::Union(_) => {
                let (layout, code) = layout.alternative(self.code());
                let words: Scratch = decoded(layout, code);
                Packed { layout, words: &words, at: 0 }.each(visit)
            }
            Form::Record(_) => layout.members().try_for_each(|layout| {
                at += layout.node().bits;
                visit(&Packed { layout, words, at: at - layout.node().bits })
            }),
            form => {
                let (mut reader, element) = (Reader::new(layout.collection(), words, at), layout.first());
                let atoms = element.atoms();
                reader.try_for_each(|read| match (form, atoms) {
                    (Form::Sequence(..), Some(atoms)) => {
                        visit(&Outline::Atom(atoms.kind, atoms.value(get(words, read, element.node().bits))))
                    }
                    (Form::Sequence(..), None) => visit(&Packed { layout: element, words, at: read }),
                    (_, Some(atoms)) => visit(&Outline::Atom(atoms.kind, atoms.value(read))),
                    (_, None) => {
                        visit(&Packed { layout: element, words: &decoded::<MAX_CODED_WORDS>(element, read), at: 0 })
                    }
                })
            }
        }
    }
}
