//! Parts of values: what is inside a bracket, the term at an index, and the fields of the current state.

use std::rc::Rc;
use std::slice::from_ref;

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{FieldId, Form, Formula, FormulaKind, Part, Term, TermKind, Type, names_every_field};
use solver_model::span::Span;

use super::codes::{WithTerm, alternatives};
use super::fit::Blame;
use super::items::{Coded, Item, Shape, common_kind};
use super::store::Cell;
use crate::lower::Lowerer;
use crate::lower::builder::linear::Linear;
use crate::lower::control::{End, Flow, Then};
use crate::lower::expression::formula::int;
use crate::plan::Comparison::{Eq, Ge, Le, Lt, Ne};

/// The fields of a state, as far as the routine being written has them.
pub type Fields = Rc<[Option<Item>]>;

impl<'a> Lowerer<'a> {
    /// A field of the current state or, in a claim about steps, of the next.
    pub(crate) fn field(&mut self, fields: &Fields, id: FieldId, span: Span) -> Flow<Item> {
        fields.get(id.0).cloned().flatten().map_or_else(
            || {
                let error =
                    Diagnostic::error(span, format!("there is no current state for `{}`", self.source.text(span)));
                self.refuse(error.help("give the function an argument of type `State`"))
            },
            Ok,
        )
    }

    /// The one term that `items` must be.
    fn sole_term(&mut self, items: Vec<Item>, span: Span) -> Flow<Item> {
        let items = self.one_term(items, span)?;
        self.nth(&items, &Linear::default())
    }

    /// What is inside the one bracket that `items` must be.
    pub(crate) fn contents(&mut self, items: Vec<Item>, span: Span) -> Flow<Rc<[Item]>> {
        let term = self.sole_term(items, span)?;
        let bracket = self.by_alternative(&term, &mut |this, term| this.inside(term, span).map(|_| term.clone()))?;
        if let Shape::Union(_) = bracket.shape {
            let error = Diagnostic::error(span, "this looks inside what may be a sequence or a bag");
            return self.refuse(error.help("match it first, with `(e.x)` or `{e.x}`"));
        }
        self.inside(&bracket, span)
    }

    /// What is inside `term`, which is no union, and must be a bracket.
    pub(crate) fn inside(&mut self, term: &Item, span: Span) -> Flow<Rc<[Item]>> {
        match &term.shape {
            Shape::Sequence(inside) | Shape::Bag { parts: inside, .. } => Ok(inside.clone()),
            _ => self.no_way_in(span, "looks inside an atom"),
        }
    }

    /// Leaves, because a term lacks the part that is asked for: no match in a pattern, and else a fault.
    fn no_way_in<T>(&mut self, span: Span, message: &str) -> Flow<T> {
        if self.bindings.in_pattern { self.fail() } else { self.fault(FaultKind::Misfit, span, message) }
    }

    /// What `make` makes of `term`, which it sees as an atom or a bracket, and never as a union.
    pub(super) fn by_alternative(
        &mut self,
        term: &Item,
        make: &mut dyn FnMut(&mut Self, &Item) -> Flow<Item>,
    ) -> Flow<Item> {
        if !matches!(term.shape, Shape::Union(_)) {
            return make(self, term);
        }
        // A first pass finds the type of what each alternative gives.
        let (checkpoint, mut types) = (self.checkpoint(), Vec::new());
        let _gone = self.opened_term(term, &|_| true, &mut |this, term| {
            types.push(make(this, term).and_then(|made| this.type_of(&made))?);
            this.fail()
        });
        self.restore(checkpoint);
        let ty = if types.is_empty() { int() } else { self.supertype_of(&types)? };
        self.merged(&ty, &mut |this, give| {
            this.opened_term(term, &|_| true, &mut |this, term| make(this, term).and_then(|made| give(this, &made)))
        })
    }

    /// The term at `index` among `terms`. All the indexes of `x[i][j]` are followed in one go.
    pub(crate) fn indexed(&mut self, mut terms: &'a Term, index: &'a Formula, span: Span) -> Flow<Item> {
        let mut path = vec![(index, span)];
        while let TermKind::Contents(inner) = &terms.kind
            && let TermKind::Formula(Formula { kind: FormulaKind::Index(outer, index), span }) = &inner.kind
        {
            path.insert(0, (index, *span));
            terms = outer;
        }
        self.bracket_around(terms).and_then(|root| self.follow(&root, &path))
    }

    /// The term that `..term` looks into, which may yet prove to be an atom; or a sequence of any other terms.
    pub(crate) fn bracket_around(&mut self, terms: &'a Term) -> Flow<Item> {
        match &terms.kind {
            TermKind::Contents(inner) => self.express_term(inner, None).and_then(|it| self.sole_term(it, terms.span)),
            _ => Ok(Shape::Sequence(self.express_term(terms, None)?.into()).into()),
        }
    }

    /// The part of `term` at the end of a `path` of indexes.
    fn follow(&mut self, term: &Item, path: &[(&'a Formula, Span)]) -> Flow<Item> {
        let Some((&(index, span), deeper)) = path.split_first() else { return Ok(term.clone()) };
        self.by_alternative(term, &mut |this, term| {
            let (inside, index) = (this.inside_sequence(term, span)?, this.number(index)?);
            this.require_index(&inside, &index, span)?;
            this.nth(&inside, &index).and_then(|part| this.follow(&part, deeper))
        })
    }

    /// What is inside `term`, which is no union, and must be a sequence or a record.
    fn inside_sequence(&mut self, term: &Item, span: Span) -> Flow<Rc<[Item]>> {
        match &term.shape {
            Shape::Bag { .. } => self.no_way_in(span, "indexes a bag, which has no order"),
            _ => self.inside(term, span),
        }
    }

    fn require_index(&mut self, items: &[Item], index: &Linear, span: Span) -> Flow {
        if let Some(multiset) = items.iter().find(|item| matches!(item.shape, Shape::Multiset(_))) {
            return self.refuse_order(multiset);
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
            let is_inside = rest.is_empty() || self.code.proves(&index, Lt, &len);
            match &item.shape {
                Shape::Run(run) if is_inside => return Ok(item.reshaped(self.element(run, &index).shape)),
                _ if is_inside && item.is_single() => return Ok(item.clone()),
                _ if !is_inside && self.code.proves(&index, Ge, &len) => (items, index) = (rest, &index - &len),
                _ => break,
            }
        }
        let element = self.common_type(items)?;
        let run = self.join(items, &element, u64::MAX)?;
        Ok(self.element(&run, &index))
    }

    /// Matches some `parts` of the state whose `fields` are given.
    pub(crate) fn match_parts(&mut self, parts: &'a [Part], fields: &[Item], then: Then<'_, 'a>) -> End {
        let Some((part, later)) = parts.split_first() else { return then(self) };
        let path: Vec<_> = part.indexes.iter().map(|index| (index, part.span)).collect();
        let term = self.in_pattern(|this| this.follow(&fields[part.field], &path))?;
        self.match_list(&part.value.terms, &[term], &mut |this| this.match_parts(later, fields, then))
    }

    /// The fields of the current state, with `parts` replaced.
    pub(crate) fn updated(&mut self, parts: &'a [Part], span: Span) -> Flow<Vec<Item>> {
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
        let term = &if let Shape::Union(_) = term.shape { self.fit(term, ty, Blame::At(span))? } else { term.clone() };
        let inside = self.inside_sequence(term, span)?;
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
    pub(crate) fn merged(&mut self, ty: &Type, body: &mut dyn FnMut(&mut Self, WithTerm<'_, 'a>) -> End) -> Flow<Item> {
        let mut terms = self.gather(&[Cell::from(ty)], &mut |this, give| {
            body(this, &mut |this, term| {
                let term = this.fit(term, ty, Blame::At(this.place))?;
                give(this, vec![vec![term]])
            })
        })?;
        Ok(terms.swap_remove(0))
    }

    /// Items that are one term in all; anything else is a fault.
    pub(crate) fn one_term(&mut self, items: Vec<Item>, span: Span) -> Flow<Vec<Item>> {
        let len = self.len(&items);
        self.case(&len, Ne, &Linear::of(1), &mut |this| {
            this.wrong_length(FaultKind::Misfit, span, &len, "one term is expected")
        })?;
        if let Some(term) = items.iter().find(|item| item.is_single()) {
            return Ok(vec![term.clone()]);
        }
        if let [Item { shape: Shape::Multiset(multiset), .. }] = &items[..] {
            return Ok(vec![self.first_member(multiset)]);
        }
        Ok(if items.len() == 1 || common_kind(&items).is_some() {
            vec![self.nth(&items, &Linear::default())?]
        } else {
            items
        })
    }
}
