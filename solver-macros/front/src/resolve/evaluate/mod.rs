//! Evaluates consts, bounds, starts and levels, which may call the user's functions.
//!
//! It walks resolved terms, since nothing can be lowered until the types that these values decide are known.

mod calls;
mod depth;
mod formulas;
mod matching;
mod run;

use std::collections::HashMap;
use std::sync::Arc;

pub(super) use formulas::Answer;
use matching::Frame;
use run::{Item, Run};
use solver_core::fault::FaultKind;

use super::scope::{Scope, cut};
use crate::diagnostic::Diagnostic;
use crate::rules::{Atom, Formula, Term, TermKind, Value};
use crate::sorting::sort;
use crate::span::Span;
use crate::tokens::MAX_NESTING;

/// The most atoms in a value.
const MAX_ATOMS: usize = 65_536;
/// The most atoms in an argument, which may put a few values side by side.
const MAX_PASSED: usize = 4 * MAX_ATOMS;

/// The work in one step of evaluation.
const STEP_WORK: usize = 8;
/// The work in making one node of a run.
const NODE_WORK: usize = 16;

/// Why there is no value.
pub(super) enum Stop {
    /// What lies here gives `Imposs`.
    Imposs(Span),
    Fault(Box<Diagnostic>),
    /// A value is too large. Unlike a fault, that is a mistake whether or not it is reached.
    Limit(Box<Diagnostic>),
    /// It depends on something whose mistake was reported.
    Reported,
    /// The stack is full, and one of the open calls must be worked out first.
    StackFull,
}

type Evaluated<T> = Result<T, Stop>;

fn fault<T>(span: Span, message: impl ToString) -> Evaluated<T> {
    Err(Stop::Fault(Box::new(Diagnostic::error(span, message.to_string()))))
}

fn limit_size(size: u128, most: usize, span: Span) -> Evaluated<()> {
    if size <= most as u128 {
        return Ok(());
    }
    let error = Diagnostic::error(span, format!("this has {size} atoms, and the limit is {MAX_ATOMS}"));
    Err(Stop::Limit(Box::new(
        error.help("make it shorter; to test for a wide range of numbers, compare with its bounds"),
    )))
}

pub(super) struct Evaluator<'s, 'a> {
    scope: &'s mut Scope<'a>,
    calls: depth::Calls,
    /// The run made from each constant, by its address. The constant is kept so that its address is not reused.
    constants: HashMap<*const Value, (Arc<[Value]>, Run)>,
    /// The types that have a bit in [`Run::fits`].
    marked: Vec<Arc<[(i64, i64)]>>,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    pub fn new(scope: &'s mut Scope<'a>) -> Self {
        Self {
            calls: depth::Calls::new(scope.nesting, scope.source.tokens().len()),
            scope,
            constants: HashMap::new(),
            marked: Vec::new(),
        }
    }

    /// The value of `terms`, which have no variables and lie at `span`.
    pub fn known_terms(&mut self, terms: &[Term], span: Span) -> Evaluated<Vec<Value>> {
        let run = self.at_any_depth(|this| this.terms(terms, &Frame::default()))?;
        limit_size(run.size() as u128, MAX_ATOMS, span)?;
        self.spend(STEP_WORK * run.size() * (1 + usize::from(run.depth())), span)?;
        Ok(run.values())
    }

    /// The value of `formula`, which has no variables.
    pub fn known_formula(&mut self, formula: &Formula) -> Evaluated<Answer> {
        self.at_any_depth(|this| this.formula(formula, &Frame::default()))
    }

    fn spend(&mut self, work: usize, span: Span) -> Evaluated<()> {
        self.scope.spend(work, span).ok_or(Stop::Reported)
    }

    /// Takes one step, one level deeper.
    fn nested<T>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        self.spend(STEP_WORK, span)?;
        if self.scope.nesting >= self.calls.max_nesting {
            return Err(self.calls.stack_full(span));
        }
        self.scope.nesting += 1;
        let result = step(self);
        self.scope.nesting -= 1;
        result
    }

    fn show(&self, run: &Run) -> String {
        if run.len() == 0 { "nothing".into() } else { format!("`{}`", cut(self.scope.rules.show(&run.values()))) }
    }

    fn terms(&mut self, terms: &[Term], frame: &Frame) -> Evaluated<Run> {
        let mut run = Run::default();
        for term in terms {
            let part = self.term(term, frame)?;
            run = self.join(&run, &part, term.span)?;
        }
        Ok(run)
    }

    fn join(&mut self, left: &Run, right: &Run, span: Span) -> Evaluated<Run> {
        limit_size((left.size() + right.size()) as u128, MAX_PASSED, span)?;
        if left.len() > 0 {
            self.spend(NODE_WORK * usize::from(left.height().abs_diff(right.height()) + 1), span)?;
        }
        Ok(left.join(right))
    }

    fn slice(&mut self, run: &Run, from: usize, to: usize, span: Span) -> Evaluated<Run> {
        let nodes = if to - from == 1 || to - from == run.len() { 1 } else { run.height() };
        self.spend(NODE_WORK * usize::from(nodes), span)?;
        Ok(run.slice(from, to))
    }

    fn term(&mut self, term: &Term, frame: &Frame) -> Evaluated<Run> {
        let span = term.span;
        self.nested(span, |this| match &term.kind {
            TermKind::Call(call) => this.call(call, span, frame),
            TermKind::Sequence(terms) => this.terms(terms, frame).and_then(|run| sequence(run, span)),
            _ => this.plain_term(term, frame),
        })
    }

    /// The rarer terms, kept apart so that the frames of a deep recursion stay small.
    fn plain_term(&mut self, term: &Term, frame: &Frame) -> Evaluated<Run> {
        let span = term.span;
        match &term.kind {
            TermKind::Constant(values) => self.constant(values, span),
            TermKind::Variable(id) => self.variable(*id, span, frame),
            TermKind::Bag(terms) => self.terms(terms, frame).and_then(|run| self.bag(&run, span)),
            TermKind::Formula(formula) => Ok(Item::Atom(self.atom(formula, frame)?).into()),
            TermKind::Range(low, high) => {
                let (low, high) = (self.number(low, frame)?, self.number(high, frame)?);
                let len = if low <= high { u128::from(high.abs_diff(low)) + 1 } else { 0 };
                limit_size(len, MAX_ATOMS, span)?;
                self.spend(2 * NODE_WORK * len as usize, span)?;
                Ok(Run::of(0..len as usize, &|at| Item::Atom(Atom::number(low + at as i64))))
            }
            TermKind::Repeat { term, count } => {
                let (unit, copies) = (self.term(term, frame)?, self.number(count, frame)?);
                let Ok(copies) = u64::try_from(copies) else {
                    return fault(span, format!("{}: {copies}", FaultKind::NegativeCount));
                };
                self.repeat(&unit, copies, span)
            }
            TermKind::Imposs => Err(Stop::Imposs(span)),
            TermKind::Call(_) | TermKind::Sequence(_) => self.term(term, frame),
            _ => todo!(),
        }
    }

    fn repeat(&mut self, unit: &Run, copies: u64, span: Span) -> Evaluated<Run> {
        limit_size(unit.size() as u128 * u128::from(copies), MAX_ATOMS, span)?;
        let run = unit.repeat(if unit.len() == 0 { 0 } else { copies as usize });
        self.spend(NODE_WORK * usize::from(run.height()).pow(2), span)?;
        Ok(run)
    }

    fn constant(&mut self, values: &Arc<[Value]>, span: Span) -> Evaluated<Run> {
        if let [Value::Atom(atom)] = values[..] {
            return self.spend(NODE_WORK, span).map(|()| Item::Atom(atom).into());
        }
        if let Some((_, run)) = self.constants.get(&values.as_ptr()) {
            return Ok(run.clone());
        }
        let run = Run::of_values(values);
        self.spend(NODE_WORK * run.size() * (2 + usize::from(run.depth())), span)?;
        self.constants.insert(values.as_ptr(), (values.clone(), run.clone()));
        Ok(run)
    }

    fn bag(&mut self, contents: &Run, span: Span) -> Evaluated<Run> {
        self.spend(3 * NODE_WORK * contents.len(), span)?;
        let atoms = contents.atoms().filter(|atoms| atoms.iter().all(|atom| atom.kind == atoms[0].kind));
        let Some(mut atoms) = atoms else {
            return fault(span, format!("a bag holds atoms of one kind, but this gets {}", self.show(contents)));
        };
        sort(&mut atoms);
        Ok(Item::Bag(Run::of_atoms(&atoms), None).into())
    }
}

fn sequence(contents: Run, span: Span) -> Evaluated<Run> {
    if usize::from(contents.depth()) == MAX_NESTING {
        let error = Diagnostic::error(span, format!("the brackets of this value nest more than {MAX_NESTING} deep"));
        return Err(Stop::Limit(Box::new(error)));
    }
    Ok(Item::Sequence(contents).into())
}
