//! Runs a sentence on types instead of values.
//!
//! A pattern is read as an expression whose new variables may be anything, and must [`fit`] its subject. Each
//! variable then takes the part of the subject that it can lie over, and the conditions and the result are
//! worked out from that.

mod brackets;
mod builtins;
mod comparisons;
mod conditions;
mod formulas;
mod helpers;
mod parts;
mod patterns;
mod terms;
mod trial;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use helpers::Helpers;
pub use parts::constant_indexes;
pub use trial::Trial;

use super::declared::{Declared, Place, Subject};
use super::fit::fit;
use super::misfit::{LocalMisfit, Misfit, Problem, Spoilt};
use super::shape::{Length, RunShape};
use solver_model::rules::{Clause, FunctionId, Sentence};
use solver_model::span::Span;
use terms::Mode;

/// Why a clause gives no value.
#[derive(Debug)]
pub enum NoValue {
    /// No value matches its pattern.
    Pattern(Misfit),
    /// No value passes one of its conditions.
    Condition(Misfit),
    /// A condition is false with these consts and bounds, which is how a sentence is switched off.
    Off,
    /// Whatever gets this far is a fault.
    Fault(Misfit),
    /// It gives `Imposs`.
    Imposs,
}

impl NoValue {
    /// Where a sentence stops for each of several moves, the stop that got furthest speaks for all.
    fn progress(&self) -> u8 {
        match self {
            Self::Pattern(misfit) => match &*misfit.problem {
                Problem::Length { expected, .. } => {
                    let is_inner = expected.is_nested || expected.is_record();
                    let place = expected.place;
                    (is_inner
                        || matches!(place, Some(Place::MoveArguments(_) | Place::MoveArgument(..) | Place::Part(_))))
                    .into()
                }
                Problem::Term { expected, .. } => expected
                    .iter()
                    .any(|it| {
                        it.nesting.is_some() || matches!(it.place, Some(Place::MoveArgument(..) | Place::Part(_)))
                    })
                    .into(),
                _ => 1,
            },
            Self::Condition(_) => 2,
            Self::Off => 3,
            Self::Fault(_) => 4,
            Self::Imposs => 5,
        }
    }

    fn is_refusal(&self) -> bool {
        matches!(self, Self::Pattern(_) | Self::Condition(_) | Self::Off)
    }

    /// The same, of a term that may never be worked out. An index in it does not keep a pattern from matching.
    fn guarded(mut self) -> Self {
        if let Self::Fault(misfit) = &mut self
            && let Problem::Outside { is_guarded, .. } = &mut *misfit.problem
        {
            *is_guarded = true;
        }
        self
    }

    fn of_pattern(self) -> Self {
        if let Self::Condition(misfit) = self { Self::Pattern(misfit) } else { self }
    }
}

impl From<Misfit> for NoValue {
    fn from(misfit: Misfit) -> Self {
        Self::Fault(misfit)
    }
}

/// The calls of functions that are reached, with their arguments.
type Calls = Vec<(FunctionId, RunShape)>;

/// What becomes of a clause or a sentence.
pub struct Inferred {
    pub result: Result<(), NoValue>,
    pub local: Vec<LocalMisfit>,
    pub calls: Calls,
}

impl Inferred {
    fn of(result: Result<(), NoValue>) -> Self {
        Self { result, local: Vec::new(), calls: Vec::new() }
    }

    fn progress(&self) -> u8 {
        self.result.as_ref().err().map_or(u8::MAX, NoValue::progress)
    }

    fn can_match(&self) -> bool {
        !matches!(self.result, Err(NoValue::Pattern(_) | NoValue::Condition(_)))
    }

    /// Whether there is nothing to report.
    fn is_clean(&self) -> bool {
        self.local.is_empty() && matches!(self.result, Ok(()) | Err(NoValue::Off | NoValue::Imposs))
    }

    /// Whether an index in the clause is always outside its sequence.
    pub fn has_stray_index(&self) -> bool {
        let own = match &self.result {
            Err(NoValue::Pattern(misfit) | NoValue::Condition(misfit)) => Some(misfit),
            _ => None,
        };
        let mut misfits = own.into_iter().chain(self.local.iter().map(|local| &local.misfit));
        misfits.any(|misfit| matches!(*misfit.problem, Problem::Outside { .. }))
    }

    /// The outcome of a clause that need only work in one of two cases. A local misfit must show in all that match.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        let (mut best, other) = if other.progress() > self.progress() { (other, self) } else { (self, other) };
        if other.can_match() {
            best.local.retain(|own| other.local.iter().any(|it| it.misfit.span == own.misfit.span));
        }
        best
    }
}

/// The values that the pattern of `clause` can match, with nothing known of its variables, unless it has a mistake.
pub fn row(declared: &Declared, clause: &Clause) -> Option<RunShape> {
    Inference::new(declared, clause).terms(&clause.pattern.terms, Mode::Row).ok()
}

/// What becomes of a sentence of `function`.
pub fn sentence(declared: &Declared, function: FunctionId, sentence: &Sentence) -> Inferred {
    applied(declared, &sentence.clause, declared.subject(function), &|inference| {
        let result = inference.expression(&sentence.result.terms)?;
        Ok(fit(&result, declared.results(function), sentence.result.span)?)
    })
}

/// What becomes of `clause` on any of the values of `subject`.
pub fn clause(declared: &Declared, clause: &Clause, subject: &Subject) -> Inferred {
    applied(declared, clause, subject, &|_| Ok(()))
}

/// Whether `clause` applies to every value of `subject` that its `row` takes in, if the row is all that its pattern
/// asks but for the parts whose indexes are computed.
pub fn cannot_fail(declared: &Declared, clause: &Clause, subject: &Subject, row: &RunShape) -> bool {
    let span = clause.pattern.span;
    declared.runs_like(subject, row).iter().filter(|run| fit(row, run, span).is_ok()).all(|run| {
        let mut inference = Inference { tracks_certainty: true, ..Inference::new(declared, clause) };
        let is_matched = inference.match_with(&clause.pattern, run).is_ok();
        inference.is_certain = inference.are_lookups_certain;
        is_matched && inference.conditions().is_ok() && inference.surely_applies()
    })
}

fn applied(
    declared: &Declared,
    clause: &Clause,
    subject: &Subject,
    then: &dyn Fn(&Inference) -> Result<(), NoValue>,
) -> Inferred {
    let pattern = match Inference::new(declared, clause).pattern(&clause.pattern) {
        Ok(pattern) => pattern,
        Err(NoValue::Imposs) => return Inferred::of(Err(NoValue::Off)),
        Err(stop) => return Inferred::of(Err(stop.of_pattern())),
    };
    with_subject(declared, subject, &pattern, clause.pattern.span, NoValue::Pattern, &|run| {
        let mut inference = Inference::new(declared, clause);
        let result = inference.apply(&pattern, run).and_then(|()| then(&inference));
        inference.outcome(result)
    })
}

/// Makes an `attempt` on each run of `subject` that `found` could be, until one succeeds.
fn with_subject(
    declared: &Declared,
    subject: &Subject,
    found: &RunShape,
    span: Span,
    stop: fn(Misfit) -> NoValue,
    attempt: &dyn Fn(&RunShape) -> Inferred,
) -> Inferred {
    let mut best: Option<Inferred> = None;
    for run in declared.runs_like(subject, found) {
        let outcome = best.take().into_iter().fold(attempt(&run), |outcome, best| best.or(outcome));
        if outcome.result.is_ok() && outcome.is_clean() {
            return outcome;
        }
        best = Some(outcome);
    }
    match (best, &declared.move_name) {
        (Some(best), _) if best.is_clean() => best,
        (Some(best), _) => declared.own_step(subject, found).map_or(best, |step| attempt(&step)),
        (None, Some(move_name)) => Inferred::of(fit(found, move_name, span).map_err(stop)),
        (None, None) => Inferred::of(Ok(())),
    }
}

/// What is known of the variables of one clause, or of one loop in it.
#[derive(Clone)]
struct Inference<'a> {
    declared: &'a Declared,
    clause: &'a Clause,
    values: Vec<Option<RunShape>>,
    /// For an e-variable that shared a bracket with others, their place in `groups`.
    group_of: Vec<Option<usize>>,
    /// How many e-variables were bound in one bracket, and how many terms they have between them.
    groups: Vec<(usize, Length)>,
    /// Whether the pattern in hand asks more of a variable than to be bound.
    is_dependent: bool,
    /// The trial that this is part of, and there the current state, if it is known.
    trial: Option<&'a Trial<'a>>,
    state: Option<trial::KnownState>,
    /// Whether the next two are worked out.
    tracks_certainty: bool,
    /// Whether all so far is sure to have matched.
    is_certain: bool,
    /// Whether the parts whose indexes are computed are.
    are_lookups_certain: bool,
    shared: Rc<Shared>,
}

/// What a clause learns from its loops too.
#[derive(Default)]
struct Shared {
    local: RefCell<Vec<LocalMisfit>>,
    calls: RefCell<Calls>,
    /// Whether it has looked into a const, so that variables may hold its contents.
    has_read_const: Cell<bool>,
    /// Whether anything so far may have given `Imposs`.
    may_be_refused: Cell<bool>,
}

impl<'a> Inference<'a> {
    fn new(declared: &'a Declared, clause: &'a Clause) -> Self {
        Self {
            declared,
            clause,
            values: vec![None; clause.variables.len()],
            group_of: vec![None; clause.variables.len()],
            groups: Vec::new(),
            is_dependent: false,
            trial: None,
            state: None,
            tracks_certainty: false,
            is_certain: true,
            are_lookups_certain: true,
            shared: Rc::default(),
        }
    }

    fn apply(&mut self, pattern: &RunShape, subject: &RunShape) -> Result<(), NoValue> {
        self.matches(&self.clause.pattern, pattern, subject).map_err(NoValue::of_pattern)?;
        self.conditions()
    }

    fn outcome(&self, result: Result<(), NoValue>) -> Inferred {
        Inferred { result, local: self.shared.local.take(), calls: self.shared.calls.take() }
    }

    fn surely_applies(&self) -> bool {
        self.is_certain && !self.shared.may_be_refused.get()
    }

    /// Keeps a misfit that does not stop the clause. A term in a pattern is worked out more than once.
    fn note(&self, spoilt: Spoilt, misfit: Misfit) {
        let mut local = self.shared.local.borrow_mut();
        if local.iter().all(|other| other.misfit.span != misfit.span) {
            local.push(LocalMisfit { spoilt, misfit });
        }
    }
}
