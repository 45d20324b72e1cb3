//! The routines that test a state or a step: the goal, and each clause of each claim.
//!
//! Each gives nothing if its clause matches, and else `Imposs`.

use solver_model::rules::{Claim, Clause, Term, TermKind, Value};

use super::Lowerer;
use super::builder::linear::{Bounds, Linear};
use super::calls::move_terms;
use super::control::End;
use super::entries::{Heading, Input};
use super::matching::members::leading_atom;
use super::values::items::Item;
use super::values::parts::Fields;
use crate::plan::Comparison::{Ge, Lt};
use crate::plan::{Exit, RoutineId};

impl<'a> Lowerer<'a> {
    pub(super) fn lower_goal(&mut self) -> RoutineId {
        self.entry(Heading::new("goal", "Whether a state matches the goal.", Vec::new()), &mut |this, input| {
            this.context.state = all(&input.fields);
            for goal in &this.rules.goals {
                this.attempt("pattern", &mut |this| this.test_clause(&goal.clause, &input.fields))?;
            }
            this.fail()
        })
    }

    pub(super) fn lower_claim(&mut self, claim: &'a Claim) -> Vec<RoutineId> {
        match claim {
            Claim::Steps(_, clause) => vec![self.lower_step_claim(clause)],
            claim => claim.clauses().into_iter().map(|clause| self.lower_state_claim(clause)).collect(),
        }
    }

    fn lower_state_claim(&mut self, clause: &'a Clause) -> RoutineId {
        let heading = Heading::new("claim", "Whether a state matches a claim.", Vec::new());
        self.entry(Heading { fields: self.fields_of_clause(clause, 0), ..heading }, &mut |this, input| {
            (this.context.in_claim, this.context.state) = (true, all(&input.fields));
            this.test_clause(clause, &input.fields)
        })
    }

    fn lower_step_claim(&mut self, clause: &'a Clause) -> RoutineId {
        let (moves, fields) = (Some(self.rules.move_count()), self.fields_of_clause(clause, 1));
        let heading = Heading { moves, ..Heading::new("claim", "Whether a step matches a claim.", Vec::new()) };
        self.entry(Heading { fields: fields.clone(), ..heading }, &mut |this, input| {
            let next = this.parameter("next", this.plan.state_words, Bounds::WORD);
            this.context.parameters.push(next);
            this.context.next = all(&this.unpack_state(next.into(), &fields)?.0);
            (this.context.in_claim, this.context.state) = (true, all(&input.fields));
            if takes_any_move(clause) {
                return this.test_clause(clause, &input.fields);
            }
            this.each_step(clause, input, &mut |this, subject| this.test_clause(clause, subject))
        })
    }

    /// Gives `test` the terms of the move and the state, for each name of a move that `clause` may match.
    pub(super) fn each_step(
        &mut self,
        clause: &Clause,
        input: &Input,
        test: &mut dyn FnMut(&mut Self, &[Item]) -> End,
    ) -> End {
        let named = leading_atom(&clause.pattern.terms);
        let mut ordinal = Linear::from(input.ordinal);
        for entry in &self.rules.moves.entries {
            if named.is_none_or(|named| *named == Value::Atom(entry.symbol)) {
                self.require(&ordinal, Ge, &Linear::default())?;
                self.case(&ordinal, Lt, &Linear::of(entry.count()), &mut |this| {
                    let arguments = this.arguments_at(entry, ordinal.clone());
                    test(this, &[move_terms(entry, arguments), input.fields.clone()].concat())
                })?;
            }
            ordinal = &ordinal - &Linear::of(entry.count());
        }
        self.fail()
    }

    fn test_clause(&mut self, clause: &'a Clause, subject: &[Item]) -> End {
        self.match_clause(clause, subject, &mut |this| this.exit(Exit::Return(Vec::new())))
    }
}

/// Whether a claim about steps is the same for every move, so that one copy of it serves.
fn takes_any_move(clause: &Clause) -> bool {
    let ([first] | [first, Term { kind: TermKind::State(_), .. }]) = &clause.pattern.terms[..] else { return false };
    matches!(first.kind, TermKind::Variable(id) if clause.variables[id].name == "e._")
}

fn all(fields: &[Item]) -> Fields {
    fields.iter().cloned().map(Some).collect()
}
