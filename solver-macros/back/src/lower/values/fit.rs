//! Checks of values against types, written only where the types of their parts do not settle them.

use solver_core::fault::FaultKind;
use solver_model::rules::{Form, Type};
use solver_model::span::Span;

use super::items::{Item, Shape, Variant};
use super::store::Cell;
use super::types::{holds_bag, is_declared};
use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::calls::room::is_open;
use crate::lower::control::{End, Flow};
use crate::plan::Comparison::{Gt, Lt, Ne};

/// What comes of a value that does not fit.
#[derive(Clone, Copy)]
pub enum Blame {
    /// No match.
    Fail,
    /// A fault: at the term that gave the value, or else here.
    At(Span),
}

impl Blame {
    #[must_use]
    pub fn on(self, item: &Item) -> Self {
        match (self, item.origin) {
            (Self::At(_), Some(origin)) => Self::At(origin),
            _ => self,
        }
    }
}

/// The code that follows a check, given the terms of each cell.
pub type Give<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, Vec<Vec<Item>>) -> End;

impl<'a> Lowerer<'a> {
    /// Shares `items` out among `cells`. Terms that are too many, too few or of the wrong type are a fault.
    pub(crate) fn conform(&mut self, items: &[Item], cells: &[Cell], span: Span, give: Give<'_, 'a>) -> End {
        let repeats = cells.last().is_some_and(|cell| cell.repeated.is_some());
        let (len, fixed) = (self.len(items), (cells.len() - usize::from(repeats)) as u64);
        let wanted = format!("{}{fixed} is expected", if repeats { "at least " } else { "" });
        let comparison = if repeats { Lt } else { Ne };
        self.case(&len, comparison, &Linear::of(fixed), &mut |this| {
            this.wrong_length(FaultKind::Misfit, span, &len, &wanted)
        })?;
        self.share_out(items, cells, Vec::new(), Blame::At(span), give)
    }

    fn share_out(
        &mut self,
        mut items: &[Item],
        cells: &[Cell],
        mut done: Vec<Vec<Item>>,
        blame: Blame,
        give: Give<'_, 'a>,
    ) -> End {
        while let Some(cell) = cells.get(done.len()) {
            if cell.repeated.is_some() {
                done.push(self.fit_each(items, &cell.ty, blame)?);
            } else if let Some((first, rest)) = items.split_first().filter(|(first, _)| first.is_single()) {
                done.push(vec![if self.is_unused(first) { first.clone() } else { self.fit(first, &cell.ty, blame)? }]);
                items = rest;
            } else {
                return self.first(items, &mut |this, first, rest| {
                    let items = [std::slice::from_ref(first), rest].concat();
                    this.share_out(&items, cells, done.clone(), blame, give)
                });
            }
        }
        give(self, done)
    }

    /// Terms, each as a value of `ty`, so that each bag among them has its type's order.
    fn fit_each(&mut self, items: &[Item], ty: &Type, blame: Blame) -> Flow<Vec<Item>> {
        if !holds_bag(ty) {
            return self.fit_all(items, ty, blame).map(|()| items.to_vec());
        }
        let fit = |item: &Item| {
            if item.is_single() {
                return self.fit(item, ty, blame);
            }
            self.fit_all(std::slice::from_ref(item), ty, blame)?;
            self.join(std::slice::from_ref(item), ty, u64::MAX).map(Item::from)
        };
        items.iter().map(fit).collect()
    }

    /// One term, as a value of `ty`.
    pub(crate) fn fit(&mut self, item: &Item, ty: &Type, blame: Blame) -> Flow<Item> {
        let blame = blame.on(item);
        let shape = match (&item.shape, ty.form()) {
            (shape, Form::Union(_)) => {
                let code = self.code_of(item, ty, blame)?;
                if let Shape::Atom(_) = shape { shape.clone() } else { Shape::Union(Variant { ty: ty.clone(), code }) }
            }
            (Shape::Union(_), _) => {
                let opened = self.merged(ty, &mut |this, give| {
                    this.opened_term(item, &|_| true, &mut |this, term| {
                        this.fit(term, ty, blame).and_then(|it| give(this, &it))
                    })
                });
                opened?.shape
            }
            (Shape::Atom(atom), Form::Atom(_)) => {
                let atoms = ty.atoms().expect("it is a type of atoms");
                self.require_of(atom, atoms, &mut |this| this.misfit(item, ty, blame))?;
                return Ok(item.clone());
            }
            (Shape::Sequence(_), Form::Record(_)) => {
                let members = self.members_of(item, ty, ty.members(), blame)?;
                Shape::Sequence(
                    members.iter().zip(ty.members()).map(|(it, ty)| self.fit(it, ty, blame)).collect::<Flow<_>>()?,
                )
            }
            (Shape::Sequence(items), Form::Sequence(..)) => {
                self.fit_length(items, ty, blame)?;
                Shape::Sequence(self.fit_each(items, &ty.members()[0], blame)?.into())
            }
            (Shape::Bag { parts, .. }, Form::Bag(..) | Form::Set) => {
                self.fit_length(parts, ty, blame)?;
                let parts = [Shape::Multiset(self.multiset_up(parts, ty, blame)?).into()].into();
                Shape::Bag { parts, typed: is_declared(ty) }
            }
            _ => return self.misfit(item, ty, blame),
        };
        Ok(item.reshaped(shape))
    }

    /// The terms inside `item`, which is to be of type `ty` and so to hold one for each of `types`.
    pub(super) fn members_of(&mut self, item: &Item, ty: &Type, types: &[Type], blame: Blame) -> Flow<Vec<Item>> {
        let items = match &item.shape {
            Shape::Sequence(items) => items,
            Shape::Union(_) => {
                return self.fit(item, ty, blame).and_then(|item| self.members_of(&item, ty, types, blame));
            }
            _ => return self.misfit(item, ty, blame),
        };
        self.fit_length(items, ty, blame)?;
        if items.iter().all(Item::is_single) {
            return Ok(items.to_vec());
        }
        let cells: Vec<_> = types.iter().map(Cell::from).collect();
        self.gather(&cells, &mut |this, give| this.share_out(items, &cells, Vec::new(), blame, give))
    }

    fn fit_length(&mut self, items: &[Item], ty: &Type, blame: Blame) -> Flow {
        if ty.form() == Form::Set && self.empty_multiset(ty, 0).counted {
            // Too many members would show as a second copy.
            return Ok(());
        }
        let (len, (min, max)) = (self.len(items), self.lengths(ty));
        let most = self.most(items);
        // A `[T]` is given its room later.
        let max = if is_open(ty) { most.max(min) } else { max };
        self.code.scope.narrow(&len, Bounds::new(0, most));
        for (comparison, bound, kind, words) in
            [(Gt, max, FaultKind::Capacity, "at most "), (Lt, min, FaultKind::Misfit, "at least ")]
        {
            self.case(&len, comparison, &Linear::of(bound), &mut |this| {
                let Blame::At(span) = blame else { return this.fail() };
                let words = if min == max { "" } else { words };
                let wanted = format!("`{}` holds {words}{bound}", this.rules.show_type(ty));
                this.wrong_length(kind, span, &len, &wanted)
            })?;
        }
        Ok(())
    }

    /// Checks that each term of `items` is of type `element`.
    pub(crate) fn fit_all(&mut self, items: &[Item], element: &Type, blame: Blame) -> Flow {
        for item in items {
            let alone = std::slice::from_ref(item);
            if !self.all_of(alone, element) {
                let blame = blame.on(item);
                self.each(alone, Vec::new(), &[], &mut |this, term, carried| {
                    this.fit(&term, element, blame).map(|_| carried)
                })?;
            }
        }
        Ok(())
    }

    /// Leaves, because one term is not of type `ty`.
    pub(super) fn misfit<T>(&mut self, term: &Item, ty: &Type, blame: Blame) -> Flow<T> {
        let Blame::At(span) = blame.on(term) else { return self.fail() };
        let spelt = self.rules.spell_type(ty);
        let named = ty.name.as_deref().map_or(format!("`{spelt}`"), |name| format!("`{name}` (`{spelt}`)"));
        let after = format!(", which is not of type {named}");
        match &term.shape {
            Shape::Atom(atom) => self.fault_showing(FaultKind::Misfit, span, ("gives ", atom, &after)),
            Shape::Bag { .. } => self.fault(FaultKind::Misfit, span, &format!("gives a bag{after}")),
            Shape::Union(_) => self.fault(FaultKind::Misfit, span, &format!("gives a term{after}")),
            _ => self.fault(FaultKind::Misfit, span, &format!("gives a sequence{after}")),
        }
    }
}
