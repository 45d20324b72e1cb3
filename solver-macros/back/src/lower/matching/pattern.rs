//! Clauses and patterns, matched from left to right.
//!
//! Tests that cannot fault, such as lengths, may run early to rule a candidate out. Nothing that can fault does.

use solver_model::rules::{AtomType, Clause, Condition, Sort, Term, TermKind, Type, Value, Variable, VariableId};

use super::members::{leading_atom, may_begin_with};
use crate::lower::Lowerer;
use crate::lower::builder::linear::Linear;
use crate::lower::control::{End, Flow, Then};
use crate::lower::values::items::{Item, Shape};
use crate::plan::Comparison::{Eq, Ge};

/// The variables of the clause being lowered.
#[derive(Default)]
pub struct Bindings<'a> {
    variables: &'a [Variable],
    values: Vec<Option<Vec<Item>>>,
    /// Whether a term of a pattern is being worked out, where a negative count or a wrong index is no match.
    pub in_pattern: bool,
    /// Whether the formula of an `if`, or the domain of a loop, is being worked out.
    pub in_if: bool,
}

impl Bindings<'_> {
    pub fn value(&self, id: VariableId) -> Option<&[Item]> {
        self.values[id].as_deref()
    }

    pub fn is_named(&self, id: VariableId) -> bool {
        !self.variables[id].name.ends_with("._")
    }

    pub fn sort(&self, id: VariableId) -> Sort {
        self.variables[id].sort
    }
}

impl<'a> Lowerer<'a> {
    /// Matches `subject`, and goes on with the clause's variables bound.
    pub(crate) fn match_clause(&mut self, clause: &'a Clause, subject: &[Item], then: Then<'_, 'a>) -> End {
        let values = vec![None; clause.variables.len()];
        let own = Bindings { variables: &clause.variables, values, ..Bindings::default() };
        let outer =
            (std::mem::replace(&mut self.bindings, own), std::mem::replace(&mut self.place, clause.pattern.span));
        let end =
            self.match_list(&clause.pattern.terms, subject, &mut |this| this.conditions(&clause.conditions, then));
        (self.bindings, self.place) = outer;
        end
    }

    pub(crate) fn conditions(&mut self, conditions: &'a [Condition], then: Then<'_, 'a>) -> End {
        match conditions.split_first() {
            None => then(self),
            Some((Condition::If(formula), later)) => {
                self.place = formula.span;
                self.in_condition(true, |this| this.branch(formula, true, &this.failure.clone()))?;
                self.conditions(later, then)
            }
            Some((Condition::Each { pattern, domain, span }, later)) => {
                self.place = pattern.span.to(*span);
                self.match_each(pattern, domain, *span, &mut |this| this.conditions(later, then))
            }
            Some((Condition::Match { subject, pattern }, later)) => {
                self.place = subject.span.to(pattern.span);
                let items = self.in_condition(false, |this| this.express(&subject.terms))?;
                self.match_list(&pattern.terms, &items, &mut |this| this.conditions(later, then))
            }
        }
    }

    /// Works out the formula of an `if` or what follows `in`, or else the expression of an `expression: pattern`.
    pub(crate) fn in_condition<T>(&mut self, is_if: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.bindings.in_if, is_if);
        let result = self.without_picks(body);
        self.bindings.in_if = outer;
        result
    }

    /// Lowers `then` with a variable bound.
    pub(super) fn binding(&mut self, id: VariableId, items: Vec<Item>, then: Then<'_, 'a>) -> End {
        self.bindings.values[id] = Some(items);
        let end = then(self);
        self.bindings.values[id] = None;
        end
    }

    /// The variable that `term` is, if it is not bound yet.
    pub(crate) fn unbound(&self, term: &Term) -> Option<(VariableId, Sort)> {
        match term.kind {
            TermKind::Variable(id) if self.bindings.value(id).is_none() => Some((id, self.bindings.sort(id))),
            _ => None,
        }
    }

    pub(crate) fn in_pattern<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.bindings.in_pattern, true);
        let result = body(self);
        self.bindings.in_pattern = outer;
        result
    }

    /// The value of a term of a pattern that binds nothing, and is matched against at most `room` terms.
    pub(super) fn known_term(&mut self, term: &'a Term, room: u64) -> Flow<Vec<Item>> {
        self.in_pattern(|this| this.without_picks(|this| this.express_term(term, Some(room))))
    }

    pub(crate) fn match_list(&mut self, terms: &'a [Term], subject: &[Item], then: Then<'_, 'a>) -> End {
        let ((least, exact), len) = (self.least_len(terms), self.len(subject));
        self.require(&len, if exact { Eq } else { Ge }, &least)?;
        self.match_terms(terms, subject, then)
    }

    pub(super) fn match_terms(&mut self, terms: &'a [Term], subject: &[Item], then: Then<'_, 'a>) -> End {
        self.spend_steps(1)?;
        let Some((term, later)) = terms.split_first() else {
            let len = self.len(subject);
            self.require(&len, Eq, &Linear::default())?;
            return then(self);
        };
        match (&term.kind, self.unbound(term)) {
            (_, Some((id, Sort::Run))) => self.match_open(later, subject, &mut |this, head, tail| {
                this.binding(id, head.to_vec(), &mut |this| this.match_terms(later, tail, then))
            }),
            (TermKind::State(parts), _) => {
                self.singles(subject, self.rules.state.entries.len(), &mut |this, fields, tail| {
                    this.match_parts(parts, fields, &mut |this| this.match_terms(later, tail, then))
                })
            }
            (TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::OneOf(..), _) | (_, Some(_)) => self
                .first(subject, &mut |this, item, tail| {
                    this.match_term(term, item, &mut |this| this.match_terms(later, tail, then))
                }),
            (TermKind::Repeat { term: run, count }, _) if self.is_run_variable(run) => {
                let count = self.in_pattern(|this| this.number(count))?;
                self.split(subject, &count, &mut |this, head, tail| {
                    this.match_list(std::slice::from_ref(run), head, &mut |this| this.match_terms(later, tail, then))
                })
            }
            _ => {
                let room = self.most(subject);
                let mut items = self.known_term(term, room)?;
                // Constants that stand together are one comparison.
                let (constants, later) = later.split_at(later.iter().take_while(|next| is_atoms(next)).count());
                items.append(&mut self.express(constants)?);
                let len = self.len(&items);
                self.split(subject, &len, &mut |this, head, tail| {
                    this.require_equal(head, &items)?;
                    this.match_terms(later, tail, then)
                })
            }
        }
    }

    pub(super) fn is_run_variable(&self, term: &Term) -> bool {
        matches!(term.kind, TermKind::Variable(id) if self.bindings.sort(id) == Sort::Run)
    }

    /// Matches a bracket, alternatives, or an unbound s- or t-variable against one term.
    pub(super) fn match_term(&mut self, term: &'a Term, item: &Item, then: Then<'_, 'a>) -> End {
        if let Some((id, Sort::Term)) = self.unbound(term) {
            return self.binding(id, vec![item.clone()], then);
        }
        let is_wanted = |alternative: &Type| match &term.kind {
            TermKind::Sequence(terms) => {
                leading_atom(terms).map_or(alternative.atoms().is_none(), |it| may_begin_with(alternative, it))
            }
            TermKind::Bag(_) => alternative.is_bag(),
            _ => alternative.atoms().is_some(),
        };
        self.opened_term(item, &is_wanted, &mut |this, item| match (&term.kind, &item.shape) {
            (TermKind::Sequence(terms), Shape::Sequence(items)) => this.match_list(terms, items, then),
            (TermKind::Bag(terms), Shape::Bag { parts, typed }) => this.match_bag(terms, parts, *typed, then),
            (&TermKind::Variable(id), Shape::Atom(_)) => this.binding(id, vec![item.clone()], then),
            (TermKind::OneOf(id, choices), Shape::Atom(atom)) => {
                let alike = choices.iter().filter(|(_, choice)| choice.kind == atom.kind);
                let ranges: Vec<_> = alike.flat_map(|(_, choice)| choice.ranges.iter().copied()).collect();
                if ranges.is_empty() {
                    return this.fail();
                }
                this.require_of(atom, &AtomType::ascending(atom.kind, ranges), &mut Self::fail)?;
                let Some(bound) = this.bindings.value(*id).map(<[Item]>::to_vec) else {
                    return this.binding(*id, vec![item.clone()], then);
                };
                this.require_equal(&bound, std::slice::from_ref(item))?;
                then(this)
            }
            _ => this.fail(),
        })
    }
}

/// Whether a term is a constant with no bracket in it.
fn is_atoms(term: &Term) -> bool {
    matches!(&term.kind, TermKind::Constant(values) if values.iter().all(|value| matches!(value, Value::Atom(_))))
}
