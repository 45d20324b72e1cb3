//! What the proof of symmetry must see as written, and the other passes see only worked out.

use solver_model::rules::{Clause, Condition, FairPatterns, Kind, OpenClaim, Terms, Value};

use crate::resolve::resolver::Resolver;
use crate::resolve::terms::variables::{Context, Locals, StateAccess, Wanted};
use crate::syntax;

impl<'a> Resolver<'a> {
    /// The claim of `written` for one `way` of its `for`, whose `clauses` have bound `locals`.
    pub(super) fn open_claim(
        &mut self,
        written: &'a syntax::Assertion,
        (clauses, locals): (&[Condition], &Locals<'a>),
        way: &[Vec<Value>],
    ) -> Option<OpenClaim> {
        let mut open = Locals { is_claim: true, state: StateAccess::Current, ..locals.clone() };
        let mut values = Vec::new();
        for ((name, id), own) in locals.named().into_iter().zip(way) {
            if !own.is_empty() && own.iter().all(|value| value.atom().is_some_and(|atom| atom.kind != Kind::Number)) {
                open.give(locals.variables[id].sort, name, own.clone());
            }
            values.push((id, own.clone()));
        }
        let pattern = Terms { span: written.span, terms: Vec::new() };
        let head = Clause { pattern, conditions: clauses.to_vec(), variables: locals.variables.clone() };
        Some(OpenClaim { head, values, claim: self.claim(&written.claim, false, &open)? })
    }

    pub fn declare_fair_patterns(&mut self) {
        if self.rules.broken || self.rules.symmetric_types().is_empty() {
            return;
        }
        for item in self.items.fairness {
            let mut patterns = Vec::new();
            for written in item.body.iter().flat_map(|fairness| &fairness.moves) {
                let mut locals = Locals::stateless(Wanted::Move);
                let pattern = self.side(written, Context::PATTERN, &mut locals);
                patterns.extend(pattern.map(|pattern| Clause {
                    pattern,
                    conditions: Vec::new(),
                    variables: locals.variables,
                }));
            }
            self.rules.fair_patterns.push(FairPatterns { span: item.span, patterns });
        }
    }
}
