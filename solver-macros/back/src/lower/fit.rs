//! Checks of values against types, written only where the types of their parts do not settle them.

use solver_core::fault::FaultKind;

use super::Lowerer;
use super::atoms::is_subtype;
use super::control::{End, Flow};
use super::items::{Item, Shape};
use super::linear::{Bounds, Linear};
use super::room::is_open;
use super::runs::{could_be, packed_alike};
use super::store::Cell;
use crate::plan::Comparison::{Gt, Lt, Ne};
use crate::rules::{Form, Type};
use crate::span::Span;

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

/// The type of the atoms of `ty`.
pub fn element_of(ty: &Type) -> Type {
    Type { name: ty.atoms_name.clone(), ..Type::unnamed(ty.atoms.clone(), Form::Atom) }
}

/// The code that follows a check, given the terms of each cell.
pub type Give<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, Vec<Vec<Item>>) -> End;

impl<'a> Lowerer<'a> {
    /// Shares `items` out among `cells`. Terms that are too many, too few or of the wrong type are a fault.
    pub(super) fn conform(&mut self, items: &[Item], cells: &[Cell], span: Span, give: Give<'_, 'a>) -> End {
        let repeats = cells.last().is_some_and(|cell| cell.repeated.is_some());
        let (len, fixed) = (self.len(items), (cells.len() - usize::from(repeats)) as u64);
        let wanted = format!("{}{fixed} is expected", if repeats { "at least " } else { "" });
        let comparison = if repeats { Lt } else { Ne };
        self.case(&len, comparison, &Linear::of(fixed), &mut |this| {
            this.wrong_length(FaultKind::Misfit, span, &len, &wanted)
        })?;
        self.share_out(items, cells, Vec::new(), span, give)
    }

    fn share_out(
        &mut self,
        mut items: &[Item],
        cells: &[Cell],
        mut done: Vec<Vec<Item>>,
        span: Span,
        give: Give<'_, 'a>,
    ) -> End {
        while let Some(cell) = cells.get(done.len()) {
            if cell.repeated.is_some() {
                self.fit_all(items, &cell.ty, Blame::At(span))?;
                done.push(self.fit_bags(items, &cell.ty, span)?);
            } else if let Some((first, rest)) = items.split_first().filter(|(first, _)| first.is_single()) {
                done.push(vec![self.fit(first, &cell.ty, Blame::At(span))?]);
                items = rest;
            } else {
                return self.first(items, &mut |this, first, rest| {
                    let items = [std::slice::from_ref(first), rest].concat();
                    this.share_out(&items, cells, done.clone(), span, give)
                });
            }
        }
        give(self, done)
    }

    /// Terms that are known to be of type `ty`, with each bag among them in that type's order.
    fn fit_bags(&mut self, items: &[Item], ty: &Type, span: Span) -> Flow<Vec<Item>> {
        if matches!(ty.form, Form::Atom | Form::Sequence { .. }) {
            return Ok(items.to_vec());
        }
        let fit = |item: &Item| match item.is_single() {
            true => self.fit(item, ty, Blame::At(span)),
            false => self.join(std::slice::from_ref(item), ty, u64::MAX).map(Item::from),
        };
        items.iter().map(fit).collect()
    }

    /// One term, as a value of `ty`.
    pub(super) fn fit(&mut self, item: &Item, ty: &Type, blame: Blame) -> Flow<Item> {
        let blame = blame.on(item);
        match (&item.shape, ty.form) {
            (Shape::Atom(atom), Form::Atom) => {
                self.require_of(atom, &ty.atoms, &mut |this| this.misfit(item, ty, blame))?
            }
            (Shape::Sequence(items), Form::Sequence { .. }) => {
                self.fit_length(items, ty, blame)?;
                self.fit_all(items, &element_of(ty), blame)?;
            }
            (Shape::Bag { parts, .. }, Form::Bag { .. } | Form::Set) => {
                self.fit_length(parts, ty, blame)?;
                let pile = self.pile_up(parts, ty, blame)?;
                return Ok(item.reshaped(Shape::Bag { parts: [Shape::Pile(pile).into()].into(), typed: true }));
            }
            _ => return self.misfit(item, ty, blame),
        }
        Ok(item.clone())
    }

    fn fit_length(&mut self, items: &[Item], ty: &Type, blame: Blame) -> Flow {
        if ty.form == Form::Set && self.empty_pile(ty, 0).counted {
            // Too many atoms would show as a second copy.
            return Ok(());
        }
        let (len, (min, max)) = (self.len(items), self.lengths(ty));
        let most = self.most(items);
        // A `[T]` is given its room later.
        let max = if is_open(ty) { most.max(min) } else { max };
        self.scope.narrow(&len, Bounds::new(0, most));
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
    pub(super) fn fit_all(&mut self, items: &[Item], element: &Type, blame: Blame) -> Flow {
        for item in items {
            let alone = std::slice::from_ref(item);
            let settled = match &item.shape {
                Shape::Run(run) if packed_alike(&run.row.element, element) => true,
                Shape::Run(run) => {
                    item.kind().is_some()
                        && could_be(item, element)
                        && is_subtype(&run.row.element.atoms, &element.atoms)
                }
                _ => element.form == Form::Atom && self.all_of(alone, &element.atoms),
            };
            if !settled {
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
        let named = ty.name.as_ref().map_or(format!("`{spelt}`"), |name| format!("`{name}` (`{spelt}`)"));
        let after = format!(", which is not of type {named}");
        match &term.shape {
            Shape::Atom(atom) => self.fault_showing(FaultKind::Misfit, span, ("gives ", atom, &after)),
            Shape::Bag { .. } => self.fault(FaultKind::Misfit, span, &format!("gives a bag{after}")),
            _ => self.fault(FaultKind::Misfit, span, &format!("gives a sequence{after}")),
        }
    }
}
