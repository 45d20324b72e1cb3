//! What each function needs of its callers, and how much code it would add if it were written in line.

use std::collections::BTreeSet;

use solver_model::rules::{
    Call, Callee, CurrentState, FieldId, Function, FunctionId, Rules, TermKind, names_every_field,
};

use crate::plan::{components, is_cycle};

/// What decides how a function is called.
#[derive(Clone, Default)]
pub struct Traits {
    pub recursive: bool,
    /// The first of the functions that it leads to and that lead back to it, itself among them.
    pub cycle: FunctionId,
    /// Its terms, and those of the functions that it calls that are not recursive.
    pub weight: u64,
    /// Whether it, or any function that it leads to, has `Imposs` in it.
    pub has_imposs: bool,
    /// The fields of its caller's state that it reads. They are hidden arguments, before its own.
    pub hidden: Vec<FieldId>,
}

pub fn traits_of(rules: &Rules) -> Vec<Traits> {
    let bodies: Vec<_> = rules.functions.iter().map(|function| Body::of(function, rules.state.entries.len())).collect();
    let callees: Vec<_> = bodies.iter().map(|body| body.callees.clone()).collect();
    let mut traits = vec![Traits::default(); bodies.len()];
    for component in components(&callees) {
        let (cycle, recursive) = (component[0], is_cycle(&component, &callees));
        let weight = callees[cycle].iter().fold(bodies[cycle].terms, |sum, &it| sum.saturating_add(traits[it].weight));
        let has_imposs =
            component.iter().any(|&it| bodies[it].has_imposs || callees[it].iter().any(|&it| traits[it].has_imposs));
        let has_no_state = |&&function: &&usize| rules.functions[function].state == CurrentState::Callers;
        let mut fields = BTreeSet::new();
        for &function in component.iter().filter(has_no_state) {
            fields.extend(
                bodies[function].fields.iter().chain(callees[function].iter().flat_map(|&it| &traits[it].hidden)),
            );
        }
        for function in &component {
            let hidden = fields.iter().copied().filter(|_| has_no_state(&function)).collect();
            let weight = if recursive { 0 } else { weight };
            traits[*function] = Traits { recursive, cycle: FunctionId(cycle), weight, has_imposs, hidden };
        }
    }
    traits
}

#[derive(Default)]
struct Body {
    terms: u64,
    has_imposs: bool,
    callees: Vec<usize>,
    fields: BTreeSet<FieldId>,
}

impl Body {
    fn of(function: &Function, fields: usize) -> Self {
        let mut body = Self::default();
        for sentence in &function.sentences {
            // Terms are counted, and the operators between them guessed at.
            body.terms += 2 * sentence.clause.conditions.len() as u64;
            sentence.walk(&mut |term| {
                body.terms += 1;
                match &term.kind {
                    TermKind::Call(Call { callee: Callee::Function(callee), .. }) => body.callees.push(callee.0),
                    TermKind::Imposs => body.has_imposs = true,
                    TermKind::Formula(_) => body.terms += 2,
                    TermKind::Field(field) => drop(body.fields.insert(*field)),
                    TermKind::State(parts) if !names_every_field(parts, fields) && !sentence.matches_with(term) => {
                        body.fields.extend(FieldId::all(fields));
                    }
                    _ => {}
                }
            });
        }
        body
    }
}
