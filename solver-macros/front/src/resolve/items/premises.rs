//! What must happen for an assertion to test anything: its `whenever` must begin, and each of its loops have a turn.
//!
//! Each such premise is a `reachable` claim that is cut from the assertion. `always {..}, if all(for C => T)` gives
//! `reachable {..}, if any(for C)`.

use solver_model::rules::{Assertion, Atom, Claim, Clause, Condition, Domain, Formula, FormulaKind, Quantifier};
use solver_model::span::Span;

/// The premises of `assertion`, which has none yet.
pub(super) fn premises(assertion: &Assertion) -> Vec<Assertion> {
    let premise = |span, clause, docs: &str| {
        let make = if let Claim::Steps(..) = assertion.claim { Claim::Steps } else { Claim::States };
        let (claim, text, docs) = (make(Quantifier::Reachable, clause), assertion.text.clone(), docs.into());
        Assertion { span, claim, text, docs, bindings: Vec::new(), open: None, premises: Vec::new(), ..*assertion }
    };
    let mut premises = Vec::new();
    if let Claim::LeadsTo(cause, _) = &assertion.claim {
        premises.push(premise(assertion.span, cause.clone(), "no state matches its `whenever`"));
    }
    for clause in assertion.claim.clauses() {
        for (place, condition) in clause.conditions.iter().enumerate() {
            let Condition::If(formula) = condition else { continue };
            for (innermost, turn) in turns(formula) {
                let conditions = [&clause.conditions[..place], &[Condition::If(turn)]].concat();
                let clause =
                    Clause { pattern: clause.pattern.clone(), conditions, variables: clause.variables.clone() };
                premises.push(premise(innermost, clause, "its loop is over nothing, in every state"));
            }
        }
    }
    premises
}

/// For each innermost loop of `formula`: its tokens, and a formula that holds if it has a turn.
fn turns(formula: &Formula) -> Vec<(Span, Formula)> {
    let any = |clauses: &[Condition], test| Formula {
        span: formula.span,
        kind: FormulaKind::Any { clauses: clauses.to_vec(), test: Box::new(test) },
    };
    match &formula.kind {
        FormulaKind::Not(operand) => turns(operand),
        FormulaKind::Binary(_, left, right) => [turns(left), turns(right)].concat(),
        FormulaKind::Any { clauses, test } => {
            let inner = turns(test);
            if !inner.is_empty() {
                return inner.into_iter().map(|(span, turn)| (span, any(clauses, turn))).collect();
            }
            // In `any(for Error in state.log)` the clauses are the test, and to find nothing is the point.
            let is_all_test = matches!(test.kind, FormulaKind::Constant(_));
            let is_range = |clause: &&Condition| matches!(clause, Condition::Each { domain: Domain::Range(..), .. });
            let ranging = if is_all_test { clauses.iter().take_while(is_range).count() } else { clauses.len() };
            let always = Formula { span: test.span, kind: FormulaKind::Constant(Atom::bool(true)) };
            Vec::from_iter((ranging > 0).then(|| (formula.span, any(&clauses[..ranging], always))))
        }
        _ => Vec::new(),
    }
}
