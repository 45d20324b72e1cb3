//! Parts of values: what is inside a bracket, the term at an index, and the fields of the current state.

use std::rc::Rc;
use std::slice::from_ref;

use solver_core::fault::FaultKind;

use super::Lowerer;
use super::codes::{WithTerm, alternatives};
use super::control::{End, Flow, Then};
use super::fit::Blame;
use super::items::{Coded, Item, Shape, common_kind};
use super::linear::Linear;
use super::store::Cell;
use crate::diagnostic::Diagnostic;
use crate::plan::Comparison::{Eq, Ge, Gt, Le, Lt, Ne};
use crate::rules::{FieldId, Form, Part, Type, names_every_field};
use crate::span::Span;

/// The fields of a state, as far as the routine being written has them.
pub type Fields = Rc<[Option<Item>]>;

impl<'a> Lowerer<'a> {
    /// A field of the current state or, in a claim about steps, of the next.
    pub(super) fn field(&mut self, fields: &Fields, id: FieldId, span: Span) -> Flow<Item> {
        fields.get(id.0).cloned().flatten().map_or_else(
            || {
                let error =
                    Diagnostic::error(span, format!("there is no current state for `{}`", self.source.text(span)));
                self.refuse(error.help("give the function an argument of type `State`"))
            },
            Ok,
        )
    }

    /// The one bracket that `items` must be.
    pub(super) fn bracket(&mut self, items: Vec<Item>, span: Span) -> Flow<Item> {
        let is_atom = |this: &mut Self| this.fault(FaultKind::Misfit, span, "looks inside an atom");
        let (atoms, brackets): (Vec<_>, Vec<_>) = self.one_term(items, span)?.into_iter().partition(Item::is_atoms);
        let atoms = self.len(&atoms);
        self.case(&atoms, Gt, &Linear::default(), &mut { is_atom })?;
        let term = self.nth(&brackets, &Linear::default())?;
        let Shape::Union(variant) = &term.shape else { return Ok(term) };
        let brackets: Vec<_> =
            alternatives(&variant.ty).into_iter().map(|it| it.1).filter(|it| it.atoms().is_none()).collect();
        let ty = if brackets.is_empty() {
            return is_atom(self).map(|never| match never {});
        } else {
            self.supertype_of(&brackets)?
        };
        if let Form::Union(_) = ty.form() {
            return self.or_too_varied(None).map(|_| term);
        }
        self.merged(&ty, &mut |this, give| {
            this.opened_term(&term, &|_| true, &mut |this, term| {
                if term.is_atoms() { is_atom(this) } else { give(this, term) }
            })
        })
    }

    /// What is inside the one bracket that `items` must be.
    pub(super) fn contents(&mut self, items: Vec<Item>, span: Span) -> Flow<Rc<[Item]>> {
        match self.bracket(items, span)?.shape {
            Shape::Sequence(inside) | Shape::Bag { parts: inside, .. } => Ok(inside),
            _ => self.fault(FaultKind::Misfit, span, "looks inside an atom"),
        }
    }

    /// The term at `index` among `items`. Outside them it is no match in a pattern, and else a fault.
    pub(super) fn indexed(&mut self, items: &[Item], index: &Linear, span: Span) -> Flow<Item> {
        self.require_index(items, index, span)?;
        self.nth(items, index)
    }

    fn require_index(&mut self, items: &[Item], index: &Linear, span: Span) -> Flow {
        if let Some(pile) = items.iter().find(|item| matches!(item.shape, Shape::Pile(_))) {
            return self.refuse_order(pile);
        }
        let len = self.len(items);
        let outside: Then<'_, 'a> = &mut |this| {
            if this.bindings.in_pattern {
                return this.fail();
            }
            let shown = ("has the index ", &Coded::number(index.clone()), ", which is outside what it indexes");
            this.fault_showing(FaultKind::Index, span, shown)
        };
        self.case(index, Lt, &Linear::default(), outside)?;
        self.case(index, Ge, &len, outside)
    }

    /// The term at `index`, which is known to be among `items`.
    pub(super) fn nth(&mut self, mut items: &[Item], index: &Linear) -> Flow<Item> {
        let mut index = index.clone();
        while let Some((item, rest)) = items.split_first() {
            let len = self.len(from_ref(item));
            let is_inside = rest.is_empty() || self.proves(&index, Lt, &len);
            match &item.shape {
                Shape::Run(run) if is_inside => return Ok(item.reshaped(self.element(run, &index).shape)),
                _ if is_inside && item.is_single() => return Ok(item.clone()),
                _ if !is_inside && self.proves(&index, Ge, &len) => (items, index) = (rest, &index - &len),
                _ => break,
            }
        }
        let element = self.common_type(items)?;
        let run = self.join(items, &element, u64::MAX)?;
        Ok(self.element(&run, &index))
    }

    /// Matches some `parts` of the state whose `fields` are given.
    pub(super) fn match_parts(&mut self, parts: &'a [Part], fields: &[Item], then: Then<'_, 'a>) -> End {
        let Some((part, later)) = parts.split_first() else { return then(self) };
        let mut term = fields[part.field].clone();
        for index in &part.indexes {
            term = self.in_pattern(|this| {
                let index = this.number(index)?;
                let inside = this.contents(vec![term.clone()], part.span)?;
                this.indexed(&inside, &index, part.span)
            })?;
        }
        self.match_list(&part.value.terms, &[term], &mut |this| this.match_parts(later, fields, then))
    }

    /// The fields of the current state, with `parts` replaced.
    pub(super) fn updated(&mut self, parts: &'a [Part], span: Span) -> Flow<Vec<Item>> {
        let (declared, old) = (&self.rules.state.entries, self.context.state.clone());
        let mut fields = match names_every_field(parts, declared.len()) {
            true => vec![Item::from(Coded::number(Linear::default())); declared.len()],
            false => FieldId::all(declared.len()).map(|id| self.field(&old, id, span)).collect::<Flow<_>>()?,
        };
        let mut paths: Vec<(FieldId, Vec<Linear>)> = Vec::new();
        for part in parts {
            let indexes = part.indexes.iter().map(|index| self.number(index)).collect::<Flow<Vec<_>>>()?;
            let value = self.express(&part.value.terms)?;
            for (_, earlier) in paths.iter().filter(|(field, _)| *field == part.field) {
                self.attempt("overlap", &mut |this| {
                    earlier.iter().zip(&indexes).try_for_each(|(a, b)| this.require(a, Eq, b))?;
                    this.fault(FaultKind::Overlap, part.span, "overlaps an earlier part of the same state")
                })?;
            }
            let value = (&self.one_term(value, part.value.span)?[..], part.value.span);
            let field = self.replaced(&fields[part.field], &declared[part.field].ty, (&indexes, part.span), value)?;
            fields[part.field] = field;
            paths.push((part.field, indexes));
        }
        Ok(fields)
    }

    /// `term`, which is of type `ty`, with the one term of `value` at the end of a `path` of indexes.
    fn replaced(&mut self, term: &Item, ty: &Type, path: (&[Linear], Span), value: (&[Item], Span)) -> Flow<Item> {
        let (Some((index, deeper)), span) = (path.0.split_first(), path.1) else {
            let blame = Blame::At(value.1);
            return match value.0 {
                [term] if term.is_single() => self.fit(term, ty, blame),
                items => self.merged(ty, &mut |this, give| this.first(items, &mut |this, term, _| give(this, term))),
            };
        };
        if let Form::Union(_) = ty.form() {
            let code = self.code_of(term, ty, Blame::At(span))?;
            return self.merged(ty, &mut |this, give| {
                for (first, alternative) in alternatives(ty) {
                    this.case(&code, Lt, &Linear::of(first + alternative.count()), &mut |this| {
                        let term = this.term_of(code.plus(-i128::from(first)), &alternative);
                        let term = this.replaced(&term, &alternative, path, value)?;
                        give(this, &term)
                    })?;
                }
                this.fault(FaultKind::Misfit, span, "is not of its type")
            });
        }
        let inside = self.contents(vec![term.clone()], span)?;
        self.require_index(&inside, index, span)?;
        let Some(element) = ty.element() else {
            let members = self.members_of(term, ty, ty.members(), Blame::At(span))?;
            return self.merged(ty, &mut |this, give| {
                for (place, member) in ty.members().iter().enumerate() {
                    this.case(index, Le, &Linear::of(place as u64), &mut |this| {
                        let mut members = members.clone();
                        members[place] = this.replaced(&members[place], member, (deeper, span), value)?;
                        give(this, &Shape::Sequence(members.into()).into())
                    })?;
                }
                this.fault(FaultKind::Misfit, span, "is not of its type")
            });
        };
        let run = self.join(&inside, element, u64::MAX)?;
        let old = self.element(&run, index);
        let new = self.replaced(&old, element, (deeper, span), value)?;
        let (before, after) = (self.part(&run, &Linear::default(), index.clone()), self.rest(&run, &index.plus(1)));
        let run = self.join(&[before.into(), new, after.into()], element, run.most)?;
        Ok(Shape::Sequence([run.into()].into()).into())
    }

    /// The one term that `body` gives by whichever of its ways, as a value of `ty`.
    pub(super) fn merged(&mut self, ty: &Type, body: &mut dyn FnMut(&mut Self, WithTerm<'_, 'a>) -> End) -> Flow<Item> {
        let mut terms = self.gather(&[Cell::from(ty)], &mut |this, give| {
            body(this, &mut |this, term| {
                let term = this.fit(term, ty, Blame::At(this.place))?;
                give(this, vec![vec![term]])
            })
        })?;
        Ok(terms.swap_remove(0))
    }

    /// Items that are one term in all; anything else is a fault.
    pub(super) fn one_term(&mut self, items: Vec<Item>, span: Span) -> Flow<Vec<Item>> {
        let len = self.len(&items);
        self.case(&len, Ne, &Linear::of(1), &mut |this| {
            this.wrong_length(FaultKind::Misfit, span, &len, "one term is expected")
        })?;
        if let Some(term) = items.iter().find(|item| item.is_single()) {
            return Ok(vec![term.clone()]);
        }
        if let [Item { shape: Shape::Pile(pile), .. }] = &items[..] {
            return Ok(vec![self.first_member(pile)]);
        }
        Ok(if items.len() == 1 || common_kind(&items).is_some() {
            vec![self.nth(&items, &Linear::default())?]
        } else {
            items
        })
    }
}
