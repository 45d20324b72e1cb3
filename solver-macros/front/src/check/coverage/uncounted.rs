//! Why a sentence covers nothing in the proof.

use solver_model::words::grouped;

use super::bags::MAX_ROWS;
use crate::check::infer::constant_indexes;
use solver_model::rules::{Clause, Condition, Formula, FormulaKind, Part, Sort, Term, TermKind};
use solver_model::sorting::sort;
use solver_model::span::Span;
use solver_model::tokens::Source;

/// Something in a sentence that its row does not express.
#[derive(Clone, Copy, Debug)]
pub enum Reason {
    Condition(Span),
    Repeated(Span),
    Computed(Span),
    /// A part of a state, whose index is computed.
    Lookup(Span),
    Open,
    WideBag,
}

impl Reason {
    pub fn words(self, source: &Source) -> String {
        match self {
            Self::Condition(span) => format!("it has a condition, `{}`", source.text(span)),
            Self::Repeated(span) => format!("it has `{}` twice", source.text(span)),
            Self::Computed(span) | Self::Lookup(span) => {
                format!("`{}` is worked out only as it matches", source.text(span))
            }
            Self::Open => "it has two e-variables of unknown length in one bracket".into(),
            Self::WideBag => {
                format!("the members of its bag can be over {} different values", grouped(MAX_ROWS as u64))
            }
        }
    }
}

/// The first reason not to count `clause`.
pub fn reason(clause: &Clause) -> Option<Reason> {
    match clause.conditions.first() {
        Some(Condition::If(formula)) => Some(Reason::Condition(formula.span)),
        Some(Condition::Match { subject, pattern }) => Some(Reason::Condition(subject.span.to(pattern.span))),
        Some(Condition::Each { pattern, span, .. }) => Some(Reason::Condition(pattern.span.to(*span))),
        None => in_pattern(clause),
    }
}

/// Whether the row of `clause` expresses all but its conditions, and its parts whose indexes are computed.
pub fn has_exact_row(clause: &Clause) -> bool {
    matches!(in_pattern(clause), None | Some(Reason::Lookup(_)))
}

fn in_pattern(clause: &Clause) -> Option<Reason> {
    let mut walk = PatternWalk { clause, seen: vec![false; clause.variables.len()], lookup: None };
    walk.terms(&clause.pattern.terms).err().or(walk.lookup.map(Reason::Lookup))
}

struct PatternWalk<'a> {
    clause: &'a Clause,
    seen: Vec<bool>,
    /// The first part whose index is computed.
    lookup: Option<Span>,
}

impl PatternWalk<'_> {
    fn terms(&mut self, terms: &[Term]) -> Result<(), Reason> {
        let variables = &self.clause.variables;
        let is_run = |term: &Term| matches!(term.kind, TermKind::Variable(id) if variables[id].sort == Sort::Run);
        let mut is_open = false;
        for term in terms {
            match &term.kind {
                TermKind::Constant(_) => {}
                TermKind::Variable(variable) | TermKind::OneOf(variable, _) => {
                    if std::mem::replace(&mut self.seen[*variable], true) {
                        return Err(Reason::Repeated(term.span));
                    }
                    if is_run(term) && std::mem::replace(&mut is_open, true) {
                        return Err(Reason::Open);
                    }
                }
                TermKind::Sequence(inner) | TermKind::Bag(inner) => self.terms(inner)?,
                TermKind::Repeat { term, count: Formula { kind: FormulaKind::Constant(_), .. } } if is_run(term) => {
                    self.terms(std::slice::from_ref(term))?;
                }
                TermKind::State(parts) => self.parts(parts)?,
                _ => return Err(Reason::Computed(term.span)),
            }
        }
        Ok(())
    }

    fn parts(&mut self, parts: &[Part]) -> Result<(), Reason> {
        let mut paths = Vec::new();
        for part in parts {
            match constant_indexes(part) {
                Some(path) => paths.push((path, part.span)),
                None => self.lookup = self.lookup.or(Some(part.span)),
            }
            self.terms(&part.value.terms)?;
        }
        sort(&mut paths);
        let overlap = paths.windows(2).find(|pair| pair[1].0.starts_with(&pair[0].0));
        overlap.map_or(Ok(()), |pair| Err(Reason::Repeated(pair[1].1)))
    }
}
