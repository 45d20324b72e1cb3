//! Goals and assertions.

use std::collections::HashMap;

use super::scope::{MAX_WORK, Scope, TERM_WORK, cut};
use super::variables::{Locals, Wanted};
use crate::diagnostic::Diagnostic;
use crate::rules::{Assertion, Claim, Figure, Goal, MoveName, Operator, Value};
use crate::span::Span;
use crate::syntax::{self, Claim as Written};

/// Whether `claim` is `deadlocks == 0`, however that is put.
pub(super) fn forbids_deadlocks(claim: &Claim) -> bool {
    let Claim::Figure { figure: Figure::Deadlocks, comparison, value } = claim else { return false };
    matches!((comparison, value), (Operator::Equal | Operator::LessOrEqual, 0) | (Operator::Less, 1))
}

impl<'a> Scope<'a> {
    pub fn declare_goals(&mut self) {
        for item in self.items.goals {
            let clause = item.body.as_ref().and_then(|clause| self.clause(clause, &mut Locals::new(Wanted::Value)));
            let Some(clause) = self.needed(clause) else { continue };
            self.rules.goals.push(Goal { span: item.name.span, clause, inherited: self.is_inherited(item.name.span) });
        }
    }

    /// An assertion with a mistake is left out, and the rules are explored without it.
    pub fn declare_assertions(&mut self) {
        for assertion in &self.items.assertions {
            let is_inherited_count =
                matches!(assertion.claim, Written::Figure(..)) && self.is_inherited(assertion.span);
            if is_inherited_count && !self.legacy.forbids_deadlocks.contains(&assertion.span) {
                continue;
            }
            let was_broken = self.rules.broken;
            let claim = self.refuse_unchecked(assertion).and_then(|()| match is_inherited_count {
                true => Some(Claim::Figure { figure: Figure::Deadlocks, comparison: Operator::Equal, value: 0 }),
                false => self.claim(&assertion.claim),
            });
            let Some(claim) = claim else {
                self.rules.broken = was_broken || self.session.work > MAX_WORK;
                continue;
            };
            self.rules.assertions.push(Assertion {
                span: assertion.span,
                claim,
                docs: String::new(),
                bindings: Vec::new(),
                inherited: self.is_inherited(assertion.span),
            });
        }
    }

    fn refuse_unchecked(&mut self, assertion: &syntax::Assertion) -> Option<()> {
        let keyword = &assertion.keyword;
        if let Some(runtime) = self.module.options.runtime.filter(|_| !matches!(assertion.claim, Written::Solves(_))) {
            return self.fail(if self.is_inherited(assertion.span) {
                Diagnostic::error(
                    runtime,
                    "the invariants that this variant inherits cannot be checked on a run-time graph",
                )
                .note(format!("it inherits `assert {}`", self.text(assertion.span)))
                .help("add `#[drop_invariants]` to go without them")
            } else {
                Diagnostic::error(keyword.span, format!("`{}` cannot be checked on a run-time graph", keyword.text))
                    .note("under `#[graph(runtime)]` nothing is explored, so only `solves` can be asserted")
                    .help("remove the assertion, or `#[graph(runtime)]`")
            });
        }
        let needs_goal = matches!(
            assertion.claim,
            Written::Figure(Figure::Shortest | Figure::Solutions | Figure::DeadEnds, ..)
                | Written::Solves(_)
                | Written::Unsolvable
        );
        if needs_goal && self.items.goals.is_empty() && !self.items.damaged {
            let error = Diagnostic::error(keyword.span, format!("`{}` cannot be checked without a goal", keyword.text));
            return self.fail(error.help("add a `goal`, or remove the assertion"));
        }
        Some(())
    }

    fn claim(&mut self, claim: &'a Written) -> Option<Claim> {
        Some(match claim {
            Written::Figure(figure, comparison, formula) => {
                Claim::Figure { figure: *figure, comparison: *comparison, value: self.number(formula, "a number")? }
            }
            Written::States(quantifier, clause) => {
                Claim::States(*quantifier, self.clause(clause, &mut Locals::new(Wanted::Value))?)
            }
            Written::Solves(moves) => Claim::Solves(self.solution(&moves.terms)?),
            Written::Unsolvable => Claim::Unsolvable,
        })
    }

    /// Each move of `solves`, with its place in move order.
    fn solution(&mut self, terms: &'a [syntax::Term]) -> Option<Vec<(Span, usize)>> {
        let parts: Vec<_> =
            terms.iter().map(|term| self.values(std::slice::from_ref(term), term.span, Wanted::Move)).collect();
        let parts = parts.into_iter().collect::<Option<Vec<_>>>().filter(|_| !self.rules.moves.broken)?;
        let mut values = terms
            .iter()
            .zip(parts)
            .flat_map(|(term, part)| part.into_iter().map(|value| (term.span, value)))
            .peekable();
        let work = self
            .rules
            .moves
            .entries
            .iter()
            .map(|entry| entry.count() * super::lists::most_atoms(&entry.arguments).max(1));
        self.spend(
            work.sum::<u64>() as usize * TERM_WORK / 2,
            terms.first().map_or(self.module.name.span, |term| term.span),
        )?;
        let all = self.rules.all_moves();
        let places: HashMap<_, _> =
            all.iter().enumerate().map(|(place, mv)| (self.rules.move_terms(mv), place)).collect();
        let mut moves = Vec::new();
        while let Some((mut span, name)) = values.next() {
            let mut terms = vec![name];
            if let Some((last, arguments)) = values.next_if(|(_, value)| matches!(value, Value::Sequence(_))) {
                span = span.to(last);
                terms.push(arguments);
            }
            let Some(&place) = places.get(&terms) else { return self.fail(self.not_a_move(span, &terms)) };
            moves.push((span, place));
        }
        Some(moves)
    }

    fn not_a_move(&self, span: Span, terms: &[Value]) -> Diagnostic {
        let shape = |entry: &MoveName| {
            let types: Vec<_> = entry.arguments.iter().map(|ty| self.rules.spell_type(ty)).collect();
            if types.is_empty() {
                entry.name.text.clone()
            } else {
                format!("{}({})", entry.name.text, types.join(", "))
            }
        };
        let shown: String = terms.iter().map(|term| self.rules.show(std::slice::from_ref(term))).collect();
        let error = Diagnostic::error(span, format!("`{}` is not a move", cut(shown)));
        let entries = &self.rules.moves.entries;
        match entries.iter().find(|entry| Value::Atom(entry.symbol) == terms[0]) {
            Some(entry) => error.note(format!("the move is declared as `{}`", cut(shape(entry)))),
            None => {
                error.note(format!("the moves are `{}`", cut(entries.iter().map(shape).collect::<Vec<_>>().join(", "))))
            }
        }
    }
}
