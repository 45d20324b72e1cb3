//! The fields that an entry has to take out of its state. With hundreds of fields and as many moves, to unpack them all
//! for each would take time in the square of the rules.

use std::rc::Rc;

use solver_model::rules::{
    Call, Callee, Clause, FunctionId, MoveName, PatternReader, Role, Slot, Term, TermKind, Value,
};

use super::Lowerer;
use super::matching::members::leading_atom;
use super::values::items::{Item, Shape};

/// Whether each field is used; `None` if any may be.
pub type UsedFields = Option<Vec<bool>>;

impl Lowerer<'_> {
    /// The fields that `Try` or `Cost` uses, for the moves of `entry`.
    pub(super) fn fields_of_move(&self, function: FunctionId, entry: &MoveName) -> UsedFields {
        let (function, mut used) = (&self.rules.functions[function], vec![false; self.rules.state.entries.len()]);
        for sentence in &function.sentences {
            if leading_atom(&sentence.clause.pattern.terms).is_some_and(|name| *name != Value::Atom(entry.symbol)) {
                continue;
            }
            self.note_clause(&sentence.clause, 1 + usize::from(!entry.arguments.is_empty()), &mut used)?;
            let by_name = match &sentence.result.terms[..] {
                _ if function.role != Role::Try => None,
                [state @ Term { kind: TermKind::State(_), .. }] => Some(state),
                [Term { kind: TermKind::Imposs, .. }] => None,
                _ => return None,
            };
            sentence.result.terms.iter().try_for_each(|term| self.note_term(term, by_name, &mut used))?;
        }
        Some(used)
    }

    /// The fields that a clause uses, where at least so many terms of a move come `before` the state.
    pub(super) fn fields_of_clause(&self, clause: &Clause, before: usize) -> UsedFields {
        let mut used = vec![false; self.rules.state.entries.len()];
        self.note_clause(clause, before, &mut used).map(|()| used)
    }

    fn note_clause(&self, clause: &Clause, before: usize, used: &mut [bool]) -> Option<()> {
        let (last, leading) = clause.pattern.terms.split_last()?;
        let reader = PatternReader { variables: &clause.variables, fields: 1, length: &|_| None, expansion: &|_| None };
        let is_move = |slots: &[Slot<'_>]| slots.len() <= before && !slots.iter().any(|it| matches!(it, Slot::Run(_)));
        let mut is_by_name = match last.kind {
            TermKind::State(_) => true,
            TermKind::Variable(id) => clause.variables[id].name == "e._" && is_move(&reader.slots(leading)),
            _ => false,
        };
        clause.walk(&mut |term| is_by_name &= self.note(term, Some(last), used));
        is_by_name.then_some(())
    }

    fn note_term(&self, term: &Term, state: Option<&Term>, used: &mut [bool]) -> Option<()> {
        let mut is_by_name = true;
        term.walk(&mut |term| is_by_name &= self.note(term, state, used));
        is_by_name.then_some(())
    }

    /// Notes the fields that `term` names. Gives whether it uses no others, as any state but `state` may.
    fn note(&self, term: &Term, state: Option<&Term>, used: &mut [bool]) -> bool {
        match &term.kind {
            TermKind::Field(id) | TermKind::NextField(id) => used[id.0] = true,
            TermKind::Call(Call { callee: Callee::Function(id), .. }) => {
                self.traits[*id].hidden.iter().for_each(|field| used[field.0] = true);
            }
            TermKind::State(parts) => {
                parts.iter().for_each(|part| used[part.field.0] = true);
                return state.is_some_and(|state| std::ptr::eq(state, term));
            }
            _ => {}
        }
        true
    }

    /// Whether `item` stands for a field that is not used, and so stays as it is.
    pub(super) fn is_unused(&self, item: &Item) -> bool {
        matches!(&item.shape, Shape::Sequence(inside) if Rc::ptr_eq(inside, &self.unused))
    }
}
