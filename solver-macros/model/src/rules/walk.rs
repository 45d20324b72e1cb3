//! A visit to every term of some rules, for analyses that need no more of their structure.

use super::{Clause, Condition, Domain, Formula, FormulaKind, Sentence, Term, TermKind};

/// What is done with each term.
pub type Visitor<'v, 'r> = &'v mut dyn FnMut(&'r Term);

impl Sentence {
    /// Visits every term, each before those inside it.
    pub fn walk<'r>(&'r self, visit: Visitor<'_, 'r>) {
        self.clause.walk(visit);
        walk_terms(&self.result.terms, visit);
    }

    /// Whether `term` stands directly in its pattern, or in that of one of its conditions.
    pub fn matches_with(&self, term: &Term) -> bool {
        let patterns = self.clause.conditions.iter().filter_map(|condition| match condition {
            Condition::Match { pattern, .. } | Condition::Each { pattern, .. } => Some(pattern),
            Condition::If(_) => None,
        });
        patterns.chain([&self.clause.pattern]).flat_map(|pattern| &pattern.terms).any(|own| std::ptr::eq(own, term))
    }
}

impl Clause {
    /// Visits every term, each before those inside it.
    pub fn walk<'r>(&'r self, visit: Visitor<'_, 'r>) {
        walk_terms(&self.pattern.terms, visit);
        walk_conditions(&self.conditions, visit);
    }
}

impl Term {
    /// Visits this term, and then all those inside it.
    pub fn walk<'r>(&'r self, visit: Visitor<'_, 'r>) {
        visit(self);
        match &self.kind {
            TermKind::Sequence(terms) | TermKind::Bag(terms) => walk_terms(terms, visit),
            TermKind::Call(call) => walk_terms(&call.arguments, visit),
            TermKind::Contents(term) => term.walk(visit),
            TermKind::Repeat { term, count } => {
                term.walk(visit);
                count.walk(visit);
            }
            TermKind::Formula(formula) => formula.walk(visit),
            TermKind::Range(low, high) => [low, high].iter().for_each(|bound| bound.walk(visit)),
            TermKind::State(parts) => {
                for part in parts {
                    part.indexes.iter().for_each(|index| index.walk(visit));
                    walk_terms(&part.value.terms, visit);
                }
            }
            TermKind::For { clauses, body } => {
                walk_conditions(clauses, visit);
                walk_terms(body, visit);
            }
            TermKind::Constant(_)
            | TermKind::Variable(_)
            | TermKind::OneOf(..)
            | TermKind::Field(_)
            | TermKind::NextField(_)
            | TermKind::Imposs => {}
        }
    }
}

impl Formula {
    /// Visits every term, each before those inside it.
    pub fn walk<'r>(&'r self, visit: Visitor<'_, 'r>) {
        match &self.kind {
            FormulaKind::Constant(_) => {}
            FormulaKind::Term(term) => term.walk(visit),
            FormulaKind::Negate(operand) | FormulaKind::Not(operand) => operand.walk(visit),
            FormulaKind::Binary(_, left, right) => [left, right].iter().for_each(|side| side.walk(visit)),
            FormulaKind::In(sought, domain) => {
                sought.walk(visit);
                domain.walk(visit);
            }
            FormulaKind::Index(terms, index) => {
                terms.walk(visit);
                index.walk(visit);
            }
            FormulaKind::Any { clauses, test } => {
                walk_conditions(clauses, visit);
                test.walk(visit);
            }
        }
    }
}

impl Domain {
    fn walk<'r>(&'r self, visit: Visitor<'_, 'r>) {
        match self {
            Self::Type(_) => {}
            Self::Range(low, high) => [low, high].iter().for_each(|bound| bound.walk(visit)),
            Self::Terms(term) => term.walk(visit),
        }
    }
}

fn walk_terms<'r>(terms: &'r [Term], visit: Visitor<'_, 'r>) {
    terms.iter().for_each(|term| term.walk(visit));
}

fn walk_conditions<'r>(conditions: &'r [Condition], visit: Visitor<'_, 'r>) {
    for condition in conditions {
        match condition {
            Condition::If(formula) => formula.walk(visit),
            Condition::Match { subject, pattern } => {
                [subject, pattern].iter().for_each(|it| walk_terms(&it.terms, visit))
            }
            Condition::Each { pattern, domain, .. } => {
                domain.walk(visit);
                walk_terms(&pattern.terms, visit);
            }
        }
    }
}
