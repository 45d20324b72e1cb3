//! Bag patterns.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Kind, Sort, Term, TermKind, Type, VariableId};

use super::split::With;
use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow, Then};
use crate::lower::values::atoms::orders_agree;
use crate::lower::values::fit::Blame;
use crate::lower::values::items::{Item, Multiset, Shape, by_kind, common_kind, of_kind};
use crate::plan::Comparison::{Eq, Gt};

/// The e-variable that takes what the other terms leave, and how many members that must be.
type Rest = Option<(VariableId, Option<Linear>)>;

/// The code that follows, given the members of a bag.
pub type WithMultiset<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, Multiset) -> End;

/// Whether the values that two types share surely come in the same order in both.
fn same_order(a: &Type, b: &Type) -> bool {
    match (a.atoms(), b.atoms()) {
        (Some(a), Some(b)) => a.kind != b.kind || orders_agree(a, b),
        (Some(atoms), None) | (None, Some(atoms)) if atoms.kind != Kind::Symbol => true,
        _ => a == b,
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn match_bag(&mut self, terms: &'a [Term], parts: &[Item], typed: bool, then: Then<'_, 'a>) -> End {
        let is_ordered = typed || !terms.iter().any(|term| self.searches(term) || self.keeps_rest(term));
        self.in_order(parts, is_ordered, &mut |this, multiset| this.match_multiset(terms, multiset, None, then))
    }

    /// Goes on with the members of a bag as a multiset. Unless they are `ordered` already, it has the order of the
    /// first declared type that holds them.
    pub(crate) fn in_order(&mut self, parts: &[Item], ordered: bool, then: WithMultiset<'_, 'a>) -> End {
        self.each_kind(parts, &mut |this, parts| {
            if ordered || matches!(common_kind(parts), Some(Kind::Bool | Kind::Number)) {
                this.any_multiset(parts).and_then(|multiset| then(this, multiset))
            } else {
                this.in_declared_order(parts, then)
            }
        })
    }

    /// Goes on with a bag's brackets, and its atoms of the kind which it turns out to hold. The others are empty.
    fn each_kind(&mut self, parts: &[Item], then: With<'_, 'a>) -> End {
        let (mut kinds, brackets) = (by_kind(parts), of_kind(parts, None));
        let last = kinds.pop().unwrap_or_default();
        for atoms in &kinds {
            let len = self.len(atoms);
            self.case(&len, Gt, &Linear::default(), &mut |this| then(this, &[&atoms[..], &brackets].concat()))?;
        }
        then(self, &[last, brackets].concat())
    }

    /// The members of a bag, in its type's order if it has a type. Numbers always ascend.
    fn any_multiset(&mut self, parts: &[Item]) -> Flow<Multiset> {
        if let [Item { shape: Shape::Multiset(multiset), .. }] = parts {
            return Ok(multiset.clone());
        }
        let element = self.member_type(parts)?;
        self.loose_multiset(parts, element)
    }

    /// A type for the members of a bag that has none.
    pub(crate) fn member_type(&mut self, parts: &[Item]) -> Flow<Type> {
        let ty = self.common_type(parts)?;
        self.or_too_varied(ty.node().has_codes().then_some(ty))
    }

    fn in_declared_order(&mut self, parts: &[Item], then: WithMultiset<'_, 'a>) -> End {
        let declared = &self.rules.member_types;
        self.spend_steps(declared.len() as u64)?;
        let certain = declared.iter().position(|ty| self.all_of(parts, ty));
        let last = match certain {
            Some(place) => declared[place].clone(),
            None => self.member_type(parts)?,
        };
        // An earlier type may hold the members that the bag turns out to have. That matters if its order differs.
        let earlier = &declared[..certain.unwrap_or(declared.len())];
        let differing = earlier.iter().rposition(|ty| !same_order(ty, &last)).map_or(0, |place| place + 1);
        let failure = self.failure.clone();
        for ty in &earlier[..differing] {
            self.attempt("order", &mut |this| {
                this.fit_all(parts, ty, Blame::Fail)?;
                let multiset = this.loose_multiset(parts, ty.clone())?;
                this.failing_to(failure.clone(), |this| then(this, multiset))
            })?;
        }
        let multiset = match parts {
            [Item { shape: Shape::Multiset(multiset), .. }] if same_order(&multiset.element, &last) => multiset.clone(),
            _ => self.loose_multiset(parts, last)?,
        };
        then(self, multiset)
    }

    /// Whether a term of a bag pattern names the rest, which a loop may go through in order.
    fn keeps_rest(&self, term: &Term) -> bool {
        let variable = if let TermKind::Repeat { term, .. } = &term.kind { term } else { term };
        self.unbound(variable).is_some_and(|(id, _)| self.bindings.is_named(id))
    }

    /// Whether a term of a bag pattern takes one member that is not known beforehand.
    fn searches(&self, term: &Term) -> bool {
        let mut is_open = false;
        match &term.kind {
            TermKind::Variable(_) => is_open = matches!(self.unbound(term), Some((_, Sort::Atom | Sort::Term))),
            TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::OneOf(..) => term.walk(&mut |inner| {
                let is_pattern =
                    matches!(inner.kind, TermKind::OneOf(..) | TermKind::Repeat { .. } | TermKind::State(_));
                is_open |= is_pattern || self.unbound(inner).is_some();
            }),
            _ => {}
        }
        is_open
    }

    fn match_multiset(&mut self, terms: &'a [Term], multiset: Multiset, rest: Rest, then: Then<'_, 'a>) -> End {
        self.spend_steps(1)?;
        let Some((term, later)) = terms.split_first() else { return self.match_rest(multiset, rest, then) };
        let (variable, count) = match &term.kind {
            TermKind::Repeat { term, count } => (self.unbound(term), Some(count)),
            _ => (self.unbound(term), None),
        };
        match variable {
            Some((id, Sort::Run)) if rest.is_none() => {
                let count = count.map(|count| self.in_pattern(|this| this.number(count))).transpose()?;
                self.match_multiset(later, multiset, Some((id, count)), then)
            }
            _ if self.searches(term) => self.search_multiset(&multiset, term, &mut |this, member, left| {
                this.match_term(term, member, &mut |this| this.match_multiset(later, left.clone(), rest.clone(), then))
            }),
            _ if matches!(term.kind, TermKind::State(_)) => self
                .refuse(Diagnostic::error(term.span, "a state by name cannot be matched among the members of a bag")),
            _ => {
                let items = match &term.kind {
                    TermKind::Repeat { term: run, count } if self.is_run_variable(run) => {
                        let (count, items) =
                            (self.in_pattern(|this| this.number(count))?, self.known_term(run, multiset.most)?);
                        let len = self.len(&items);
                        self.require(&len, Eq, &count).map(|()| items)?
                    }
                    _ => self.known_term(term, multiset.most)?,
                };
                let left = self.take_out(multiset, &items)?;
                self.match_multiset(later, left, rest, then)
            }
        }
    }

    fn match_rest(&mut self, multiset: Multiset, rest: Rest, then: Then<'_, 'a>) -> End {
        let Some((id, count)) = rest else {
            self.require_empty(&multiset)?;
            return then(self);
        };
        self.code.scope.narrow(&multiset.len, Bounds::new(0, multiset.most));
        if let Some(count) = count {
            self.require(&multiset.len, Eq, &count)?;
        }
        self.binding(id, vec![Shape::Multiset(multiset).into()], then)
    }

    pub(crate) fn require_empty(&mut self, multiset: &Multiset) -> Flow {
        let by_bits =
            multiset.counted && self.code.words(multiset.bits) == 0 && self.code.scope.bounds(&multiset.len).low <= 0;
        self.require(&if by_bits { multiset.bits.into() } else { multiset.len.clone() }, Eq, &Linear::default())
    }
}
