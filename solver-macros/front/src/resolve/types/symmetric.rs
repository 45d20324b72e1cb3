//! `symmetric type`, and sequences with an element for each value of a named range.

use solver_core::layout::MAX_SYMMETRIC_VALUES;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Form, Kind, Symmetric, Type, UNBOUNDED};
use solver_model::span::Span;

use crate::resolve::resolver::{ResolvedType, Resolver};
use crate::syntax::{self, Length};

impl<'a> Resolver<'a> {
    /// The right side of `symmetric type name`.
    pub(super) fn symmetric_type(&mut self, name: &str, written: &'a syntax::Type) -> Option<ResolvedType> {
        let range = self.ty(written)?;
        let count = range.ty.count();
        let error = if first_of_range(&range.ty).is_none() {
            Diagnostic::error(written.span, "a `symmetric` type must be a range of numbers")
                .help(format!("number its values: `symmetric type {name} = 0..=N - 1;`"))
        } else if count > MAX_SYMMETRIC_VALUES {
            let message = format!("a `symmetric` type may have at most {MAX_SYMMETRIC_VALUES} values");
            Diagnostic::error(written.span, message).help("narrow the range, or remove `symmetric`")
        } else {
            let symmetric = Symmetric { name: name.into(), count: count as usize };
            return Some(ResolvedType { ty: range.ty.with_symmetric(Some(symmetric)), ..range });
        };
        self.fail(error)
    }

    /// The name that stands as `length`, if it is a type's. A const hides a type of the same name.
    pub(super) fn index_name(&self, length: Option<&'a Length>) -> Option<(&'a str, Span)> {
        let Some(Length::Exactly(formula)) = length else { return None };
        let is_type = |name: &&str| self.items.types.get(name).is_some() && self.items.consts.get(name).is_none();
        Some((formula.name().filter(|name| is_type(name) || self.items.is_grid_type(name))?, formula.span))
    }

    /// `[element; name]`.
    pub(super) fn indexed(&mut self, element: Option<ResolvedType>, name: &str, span: Span) -> Option<ResolvedType> {
        let index = self.named_type(name, span)??.ty;
        if first_of_range(&index) != Some(0) || index.count() >= UNBOUNDED.into() {
            let error = Diagnostic::error(span, format!("`{name}` cannot index a sequence"))
                .note(format!("it is `{}`, and an index is a range of numbers from 0", self.rules.spell_type(&index)));
            return self.fail(error.help("declare it as `0..=N - 1`, or write a length here"));
        }
        let (ResolvedType { ty, unbounded, depth }, length) = (element?, index.count() as u32);
        let ty = Type::collection(Form::Sequence(length, length), ty).with_symmetric(index.symmetric().cloned());
        Some(ResolvedType { ty, unbounded, depth: depth + 1 })
    }
}

/// The least value of `ty`, if it is one range of numbers.
fn first_of_range(ty: &Type) -> Option<i64> {
    ty.atoms().filter(|atoms| atoms.kind == Kind::Number && atoms.ranges.len() == 1).map(|atoms| atoms.ranges[0].0)
}
