//! Which functions are recursive, and how much code each would add if it were written in line.

use crate::plan::{components, is_cycle};
use crate::rules::{Call, Callee, Condition, Formula, FormulaKind, Function, FunctionId, Term, TermKind};

/// What decides how a function is called.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub recursive: bool,
    /// The first of the functions that it leads to and that lead back to it, itself among them.
    pub cycle: FunctionId,
    /// Its terms, and those of the functions that it calls that are not recursive.
    pub weight: u64,
}

pub fn traits_of(functions: &[Function]) -> Vec<Traits> {
    let (terms, callees): (Vec<_>, Vec<_>) = functions.iter().map(Body::of).map(|it| (it.terms, it.callees)).unzip();
    let mut traits = vec![Traits::default(); functions.len()];
    for component in components(&callees) {
        let (cycle, recursive) = (component[0], is_cycle(&component, &callees));
        let weight = callees[cycle].iter().fold(terms[cycle], |sum, &callee| sum.saturating_add(traits[callee].weight));
        for function in component {
            traits[function] = Traits { recursive, cycle, weight: if recursive { 0 } else { weight } };
        }
    }
    traits
}

#[derive(Default)]
struct Body {
    terms: u64,
    callees: Vec<FunctionId>,
}

impl Body {
    fn of(function: &Function) -> Self {
        let mut body = Self::default();
        for sentence in &function.sentences {
            body.terms(&sentence.clause.pattern.terms);
            body.terms(&sentence.result.terms);
            for condition in &sentence.clause.conditions {
                match condition {
                    Condition::If(formula) => body.formula(formula),
                    Condition::Match { subject, pattern } => {
                        [subject, pattern].iter().for_each(|side| body.terms(&side.terms))
                    }
                }
            }
        }
        body
    }

    fn terms(&mut self, terms: &[Term]) {
        self.terms += terms.len() as u64;
        for term in terms {
            match &term.kind {
                TermKind::Sequence(terms) | TermKind::Bag(terms) => self.terms(terms),
                TermKind::Repeat { term, count } => {
                    self.terms(std::slice::from_ref(term));
                    self.formula(count);
                }
                TermKind::Formula(formula) => self.formula(formula),
                TermKind::Range(low, high) => [low, high].iter().for_each(|bound| self.formula(bound)),
                TermKind::Call(call) => self.call(call),
                TermKind::Constant(_) | TermKind::Variable(_) | TermKind::Imposs => {}
            }
        }
    }

    fn formula(&mut self, formula: &Formula) {
        self.terms += 1;
        match &formula.kind {
            FormulaKind::Call(call) => self.call(call),
            FormulaKind::Negate(inner) | FormulaKind::Not(inner) | FormulaKind::In(inner, _) => self.formula(inner),
            FormulaKind::Binary(_, a, b) => [a, b].iter().for_each(|side| self.formula(side)),
            FormulaKind::Constant(_) | FormulaKind::Truth(_) | FormulaKind::Variable(_) => {}
        }
    }

    fn call(&mut self, call: &Call) {
        if let Callee::Function(callee) = call.callee {
            self.callees.push(callee);
        }
        self.terms(&call.arguments);
    }
}
