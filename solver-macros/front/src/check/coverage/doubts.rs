//! Why a sentence covers nothing in the proof.

use crate::rules::{Clause, Condition, Formula, FormulaKind, Sort, Term, TermKind};
use crate::span::Span;
use crate::tokens::Source;

/// Something in a sentence that its row does not express.
#[derive(Clone, Copy, Debug)]
pub enum Doubt {
    Condition(Span),
    Repeated(Span),
    Computed(Span),
    Open,
}

impl Doubt {
    pub fn reason(self, source: &Source) -> String {
        match self {
            Self::Condition(span) => format!("it has a condition, `{}`", source.text(span)),
            Self::Repeated(span) => format!("it has `{}` twice", source.text(span)),
            Self::Computed(span) => format!("`{}` is worked out only as it matches", source.text(span)),
            Self::Open => "it has two e-variables of unknown length in one bracket".into(),
        }
    }
}

/// The first reason not to count `clause`.
pub fn doubt(clause: &Clause) -> Option<Doubt> {
    match clause.conditions.first() {
        Some(Condition::If(formula)) => Some(Doubt::Condition(formula.span)),
        Some(Condition::Match { subject, pattern }) => Some(Doubt::Condition(subject.span.to(pattern.span))),
        Some(Condition::Each { .. }) => todo!(),
        None => plain(&clause.pattern.terms, clause, &mut vec![false; clause.variables.len()]).err(),
    }
}

fn plain(terms: &[Term], clause: &Clause, seen: &mut [bool]) -> Result<(), Doubt> {
    let is_run = |term: &Term| matches!(term.kind, TermKind::Variable(id) if clause.variables[id].sort == Sort::Run);
    let mut is_open = false;
    for term in terms {
        match &term.kind {
            TermKind::Constant(_) => {}
            TermKind::Variable(variable) => {
                if std::mem::replace(&mut seen[*variable], true) {
                    return Err(Doubt::Repeated(term.span));
                }
                if is_run(term) && std::mem::replace(&mut is_open, true) {
                    return Err(Doubt::Open);
                }
            }
            TermKind::Sequence(inner) | TermKind::Bag(inner) => plain(inner, clause, seen)?,
            TermKind::Repeat { term, count: Formula { kind: FormulaKind::Constant(_), .. } } if is_run(term) => {
                plain(std::slice::from_ref(term), clause, seen)?;
            }
            _ => return Err(Doubt::Computed(term.span)),
        }
    }
    Ok(())
}
