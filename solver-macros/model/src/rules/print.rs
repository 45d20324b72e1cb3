//! Values and types in the puzzle's own notation.

use std::fmt::{self, Write};

use solver_core::print::{Printer, form};
use solver_core::tree::{Outline, Packed, Tree, Visit};

use super::{Atom, Kind, Rules, Type, Value};
use crate::sorting::sort_by_key;

impl Rules {
    /// Terms side by side, as a state prints.
    pub fn show(&self, values: &[Value]) -> String {
        let show = |value| self.print(|printer, out| printer.term(out, &Untyped { rules: self, value }));
        values.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    /// One atom.
    pub fn show_atom(&self, atom: Atom) -> String {
        self.print(|printer, out| printer.atom(out, atom.kind, atom.value))
    }

    /// A value that is of type `ty`, with each bag in its type's order.
    pub fn show_typed(&self, ty: &Type, value: &Value) -> String {
        self.show_packed(ty, &ty.packed(value), 0)
    }

    /// The value of type `ty` that lies at bit `at`.
    pub fn show_packed(&self, ty: &Type, words: &[u64], at: u64) -> String {
        self.print(|printer, out| printer.term(out, &Packed { layout: ty.layout(), words, at }))
    }

    /// A well-typed state.
    pub fn show_state(&self, state: &[Value]) -> String {
        let mut fields = self.state.entries.iter().map(|field| (field.name.text.as_str(), field.ty.layout()));
        self.print(|printer, out| printer.state(out, &mut fields, &self.pack(state), false))
    }

    /// A type, with the names that it and its members have.
    pub fn show_type(&self, ty: &Type) -> String {
        self.print(|printer, out| write_type(&printer, out, ty))
    }

    /// A type with no names in it.
    pub fn spell_type(&self, ty: &Type) -> String {
        self.print(|printer, out| printer.layout(out, ty.layout()))
    }

    /// The type that orders a bag of `members` that has no type of its own. Without one, values ascend.
    pub fn order_of(&self, members: &[Value]) -> Option<&Type> {
        self.member_types.iter().find(|ty| members.iter().all(|member| ty.holds(member)))
    }

    fn print(&self, write: impl FnOnce(Printer<'_, String>, &mut String) -> fmt::Result) -> String {
        let mut out = String::new();
        write(Printer { symbols: &self.symbols }, &mut out).expect("a string takes any text");
        out
    }
}

fn write_type(printer: &Printer<'_, String>, out: &mut dyn Write, ty: &Type) -> fmt::Result {
    let mut members = ty.members().iter();
    match (&ty.name, ty.atoms()) {
        (Some(name), _) => out.write_str(name),
        (None, Some(atoms)) => printer.atoms(out, atoms.layout()),
        _ if ty.symmetric().is_some() => {
            out.write_char('[')?;
            write_type(printer, out, &ty.members()[0])?;
            write!(out, "; {}]", ty.symmetric().map_or("", |index| &index.name))
        }
        _ => form(out, ty.form(), &mut |out| members.next().map_or(Ok(()), |it| write_type(printer, out, it))),
    }
}

/// A value whose type is not known.
struct Untyped<'a> {
    rules: &'a Rules,
    value: &'a Value,
}

impl Tree for Untyped<'_> {
    fn outline(&self) -> Outline {
        let is_character = |term: &Value| term.atom().is_some_and(|atom| atom.kind == Kind::Character);
        match self.value {
            Value::Atom(atom) => Outline::Atom(atom.kind, atom.value),
            Value::Sequence(terms) | Value::Bag(terms) => Outline::Bracket {
                is_bag: matches!(self.value, Value::Bag(_)),
                is_text: terms.iter().all(is_character),
            },
        }
    }

    fn each(&self, visit: Visit<'_>) -> fmt::Result {
        let Self { rules, value } = *self;
        let mut terms: Vec<_> = value.contents().unwrap_or_default().iter().collect();
        if let Value::Bag(members) = value
            && let Some(order) = rules.order_of(members)
        {
            sort_by_key(&mut terms, |member| order.code(member).map(u64::cast_signed));
        }
        terms.into_iter().try_for_each(|value| visit(&Self { rules, value }))
    }
}
