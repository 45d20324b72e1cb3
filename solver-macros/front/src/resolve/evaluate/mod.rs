//! Evaluates consts, bounds, starts and levels, which may call the user's functions.
//!
//! It walks resolved terms, since nothing can be lowered until the types that these values decide are known.

mod bags;
mod calls;
mod depth;
mod formulas;
mod loops;
mod matching;
mod parts;
mod rope;

use std::collections::HashMap;
use std::sync::Arc;

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, Term, TermKind, Value, Variable};
use solver_model::span::Span;
use solver_model::tokens::MAX_NESTING;

use super::resolver::{Resolver, cut};
use matching::Frame;
use rope::{Leaf, Rope};

/// The most atoms in a value.
const MAX_ATOMS: usize = 65_536;
/// The most atoms in an argument, which may put a few values side by side.
const MAX_PASSED: usize = 4 * MAX_ATOMS;

/// The work in one step of evaluation.
const STEP_WORK: usize = 8;
/// The work in making one node of a run.
const NODE_WORK: usize = 16;

/// Why there is no value.
pub(super) enum NoValue {
    /// What lies here gives `Imposs`.
    Imposs(Span),
    Fault(Box<Diagnostic>),
    /// An index lies outside its terms or a count is negative, which is no match in a pattern and else a fault.
    Outside(Box<Diagnostic>),
    /// A value is too large. Unlike a fault, that is a mistake whether or not it is reached.
    Limit(Box<Diagnostic>),
    /// It depends on something whose mistake was reported.
    Reported,
    /// The stack is full, and one of the open calls must be worked out first.
    StackFull,
}

type Evaluated<T> = Result<T, NoValue>;

fn fault<T>(span: Span, message: impl ToString) -> Evaluated<T> {
    Err(NoValue::Fault(Box::new(Diagnostic::error(span, message.to_string()))))
}

fn limit_size(size: u128, most: usize, span: Span) -> Evaluated<()> {
    if size <= most as u128 {
        return Ok(());
    }
    let error = Diagnostic::error(span, format!("this has {size} atoms, and the limit is {MAX_ATOMS}"));
    Err(NoValue::Limit(Box::new(
        error.help("make it shorter; to test for a wide range of numbers, compare with its bounds"),
    )))
}

pub(super) struct Evaluator<'s, 'a> {
    resolver: &'s mut Resolver<'a>,
    calls: depth::Calls,
    /// The run made from each constant, by its address. The constant is kept so that its address is not reused.
    constants: HashMap<*const Value, (Arc<[Value]>, Rope)>,
    /// The types that have a bit in [`Rope::fits`].
    marked: Vec<Arc<[(i64, i64)]>>,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    pub fn new(resolver: &'s mut Resolver<'a>) -> Self {
        Self {
            calls: depth::Calls::new(resolver.nesting, resolver.source.tokens().len()),
            resolver,
            constants: HashMap::new(),
            marked: Vec::new(),
        }
    }

    /// The value of `terms`, which lie at `span`. The `variables` are those of their loops.
    pub fn known_terms(&mut self, terms: &[Term], variables: &[Variable], span: Span) -> Evaluated<Vec<Value>> {
        let run = self.at_any_depth(|this| this.terms(terms, &Frame::new(variables, None)))?;
        self.finish(&run, span)
    }

    fn finish(&mut self, run: &Rope, span: Span) -> Evaluated<Vec<Value>> {
        limit_size(run.size() as u128, MAX_ATOMS, span)?;
        self.spend(STEP_WORK * run.size() * (1 + usize::from(run.depth())), span)?;
        Ok(run.values())
    }

    fn spend(&mut self, work: usize, span: Span) -> Evaluated<()> {
        self.resolver.spend(work, span).ok_or(NoValue::Reported)
    }

    /// Takes one step, one level deeper.
    fn nested<T>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        self.spend(STEP_WORK, span)?;
        if self.resolver.nesting >= self.calls.max_nesting {
            return Err(self.calls.stack_full(span));
        }
        self.resolver.nesting += 1;
        let result = step(self);
        self.resolver.nesting -= 1;
        result
    }

    fn show(&self, run: &Rope) -> String {
        if run.len() == 0 { "nothing".into() } else { format!("`{}`", cut(self.resolver.rules.show(&run.values()))) }
    }

    fn terms(&mut self, terms: &[Term], frame: &Frame) -> Evaluated<Rope> {
        let mut run = Rope::default();
        for term in terms {
            let part = self.term(term, frame)?;
            run = self.join(&run, &part, term.span)?;
        }
        Ok(run)
    }

    fn join(&mut self, left: &Rope, right: &Rope, span: Span) -> Evaluated<Rope> {
        limit_size((left.size() + right.size()) as u128, MAX_PASSED, span)?;
        if left.len() > 0 {
            self.spend(NODE_WORK * usize::from(left.height().abs_diff(right.height()) + 1), span)?;
        }
        Ok(left.join(right))
    }

    fn slice(&mut self, run: &Rope, from: usize, to: usize, span: Span) -> Evaluated<Rope> {
        let nodes = if to - from == 1 || to - from == run.len() { 1 } else { run.height() };
        self.spend(NODE_WORK * usize::from(nodes), span)?;
        Ok(run.slice(from, to))
    }

    fn term(&mut self, term: &Term, frame: &Frame) -> Evaluated<Rope> {
        let span = term.span;
        self.nested(span, |this| match &term.kind {
            TermKind::Call(call) => this.call(call, span, frame),
            TermKind::Sequence(terms) => this.terms(terms, frame).and_then(|run| sequence(run, span)),
            _ => this.plain_term(term, frame),
        })
    }

    /// The rarer terms, kept apart so that the frames of a deep recursion stay small.
    fn plain_term(&mut self, term: &Term, frame: &Frame) -> Evaluated<Rope> {
        let span = term.span;
        match &term.kind {
            TermKind::Constant(values) => self.constant(values, span),
            TermKind::Variable(id) | TermKind::OneOf(id, _) => self.variable(*id, span, frame),
            TermKind::Bag(terms) => self.terms(terms, frame).and_then(|run| self.bag(&run, None, span).map(Rope::from)),
            TermKind::Formula(formula) => self.formula(formula, frame).map(Rope::from),
            TermKind::Range(low, high) => {
                let (low, high) = (self.number(low, frame)?, self.number(high, frame)?);
                let len = if low <= high { u128::from(high.abs_diff(low)) + 1 } else { 0 };
                limit_size(len, MAX_ATOMS, span)?;
                self.spend(2 * NODE_WORK * len as usize, span)?;
                Ok(Rope::of(0..len as usize, &|at| Leaf::Atom(Atom::number(low + at as i64))))
            }
            TermKind::Repeat { term, count } => {
                let (unit, copies) = (self.term(term, frame)?, self.number(count, frame)?);
                let Ok(copies) = u64::try_from(copies) else {
                    let message = format!("{}: {copies}", FaultKind::NegativeCount);
                    return Err(NoValue::Outside(Box::new(Diagnostic::error(span, message))));
                };
                self.repeat(&unit, copies, span)
            }
            TermKind::Imposs => Err(NoValue::Imposs(span)),
            TermKind::Call(_) | TermKind::Sequence(_) => self.term(term, frame),
            TermKind::Field(id) | TermKind::NextField(id) => self.field(*id, span, frame),
            TermKind::Contents(inner) => self.contents(inner, frame),
            TermKind::State(parts) => self.replace_parts(parts, span, frame),
            TermKind::For { clauses, body } => {
                let turns = self.turns(clauses, body, span, frame, usize::MAX)?;
                turns.iter().try_fold(Rope::default(), |all, turn| self.join(&all, turn, span))
            }
        }
    }

    fn repeat(&mut self, unit: &Rope, copies: u64, span: Span) -> Evaluated<Rope> {
        limit_size(unit.size() as u128 * u128::from(copies), MAX_ATOMS, span)?;
        let run = unit.repeat(if unit.len() == 0 { 0 } else { copies as usize });
        self.spend(NODE_WORK * usize::from(run.height()).pow(2), span)?;
        Ok(run)
    }

    fn constant(&mut self, values: &Arc<[Value]>, span: Span) -> Evaluated<Rope> {
        if let [Value::Atom(atom)] = values[..] {
            return self.spend(NODE_WORK, span).map(|()| Leaf::Atom(atom).into());
        }
        if let Some((_, run)) = self.constants.get(&values.as_ptr()) {
            return Ok(run.clone());
        }
        let run = Rope::of_values(values);
        self.spend(NODE_WORK * run.size() * (2 + usize::from(run.depth())), span)?;
        self.constants.insert(values.as_ptr(), (values.clone(), run.clone()));
        Ok(run)
    }
}

fn sequence(contents: Rope, span: Span) -> Evaluated<Rope> {
    limit_depth(&contents, span).map(|()| Leaf::Sequence(contents).into())
}

fn limit_depth(contents: &Rope, span: Span) -> Evaluated<()> {
    if usize::from(contents.depth()) == MAX_NESTING {
        let error = Diagnostic::error(span, format!("the brackets of this value nest more than {MAX_NESTING} deep"));
        return Err(NoValue::Limit(Box::new(error)));
    }
    Ok(())
}
