//! Runs a sentence on types instead of values.
//!
//! A pattern is read as an expression whose new variables may be anything, and must [`fit`] its subject. Each
//! variable then takes the part of the subject that it can lie over, and the conditions and the result are
//! worked out from that.

mod formulas;
mod patterns;
mod terms;
mod trial;

use std::rc::Rc;

pub use trial::Trial;

use super::declared::{Declared, Place};
use super::fit::{Misfit, Problem, fit};
use super::shape::{Length, Run, Shape};
use crate::rules::{Clause, Condition, FunctionId, Sentence, Term, TermKind};
use crate::span::Span;

/// Why a clause gives no value.
#[derive(Debug)]
pub enum Stop {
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

impl Stop {
    /// Where a sentence stops for each of several moves, the stop that got furthest speaks for all.
    fn progress(&self) -> u8 {
        match self {
            Self::Pattern(misfit) => match &*misfit.problem {
                Problem::Length { expected, .. } => {
                    matches!(expected.place, Some(Place::MoveArguments(_) | Place::MoveArgument(..))).into()
                }
                Problem::Term { expected, .. } => {
                    expected.iter().any(|it| matches!(it.place, Some(Place::MoveArgument(..)))).into()
                }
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

    fn of_pattern(self) -> Self {
        if let Self::Condition(misfit) = self { Self::Pattern(misfit) } else { self }
    }
}

impl From<Misfit> for Stop {
    fn from(misfit: Misfit) -> Self {
        Self::Fault(misfit)
    }
}

/// A sentence's pattern with nothing known of its variables, and what becomes of the sentence.
pub fn sentence(declared: &Declared, function: FunctionId, sentence: &Sentence) -> (Option<Rc<Run>>, Result<(), Stop>) {
    let clause = &sentence.clause;
    let pattern = match Scope::new(declared, clause).pattern(&clause.pattern) {
        Ok(pattern) => pattern,
        Err(Stop::Imposs) => return (Some(Rc::new(Run::anything())), Err(Stop::Off)),
        Err(stop) => return (None, Err(stop.of_pattern())),
    };
    let outcome = with_arguments(declared, function, &pattern, clause.pattern.span, Stop::Pattern, |subject| {
        let mut scope = Scope::new(declared, clause);
        scope.apply(&pattern, subject)?;
        let result = scope.expression(&sentence.result.terms)?;
        Ok(fit(&result, declared.results(function), sentence.result.span)?)
    });
    (Some(Rc::new(pattern)), outcome)
}

/// What becomes of `clause` on any of the values of `subject`.
pub fn clause(declared: &Declared, clause: &Clause, subject: &Run) -> Result<(), Stop> {
    let mut scope = Scope::new(declared, clause);
    let pattern = scope.pattern(&clause.pattern).map_err(Stop::of_pattern)?;
    scope.apply(&pattern, subject)
}

/// Makes an `attempt` on each kind of argument of `function` that `found` could be, until one succeeds.
fn with_arguments(
    declared: &Declared,
    function: FunctionId,
    found: &Run,
    span: Span,
    stop: fn(Misfit) -> Stop,
    attempt: impl Fn(&Run) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut furthest: Option<Stop> = None;
    for arguments in declared.arguments_like(function, found) {
        match attempt(&arguments) {
            Ok(()) => return Ok(()),
            Err(stop) if furthest.as_ref().is_none_or(|other| stop.progress() > other.progress()) => {
                furthest = Some(stop);
            }
            Err(_) => {}
        }
    }
    match (furthest, &declared.move_name) {
        (Some(furthest), _) => Err(furthest),
        (None, Some(move_name)) => fit(found, move_name, span).map_err(stop),
        (None, None) => Ok(()),
    }
}

/// What is known of the variables of one clause.
struct Scope<'a> {
    declared: &'a Declared,
    clause: &'a Clause,
    values: Vec<Option<Run>>,
    /// For an e-variable that shared a bracket with others, their place in `groups`.
    group_of: Vec<Option<usize>>,
    /// How many e-variables were bound in one bracket, and how many terms they have between them.
    groups: Vec<(usize, Length)>,
    /// Whether the pattern in hand asks more of a variable than to be bound.
    is_dependent: bool,
    /// The trial that this is part of.
    trial: Option<&'a Trial<'a>>,
    /// In a trial, whether all so far is sure to have matched.
    is_certain: bool,
    /// Whether a condition has looked into a const, so that variables may hold its contents.
    has_read_const: bool,
}

impl<'a> Scope<'a> {
    fn new(declared: &'a Declared, clause: &'a Clause) -> Self {
        let (values, group_of) = (vec![None; clause.variables.len()], vec![None; clause.variables.len()]);
        Self {
            declared,
            clause,
            values,
            group_of,
            groups: Vec::new(),
            is_dependent: false,
            trial: None,
            is_certain: true,
            has_read_const: false,
        }
    }

    fn apply(&mut self, pattern: &Run, subject: &Run) -> Result<(), Stop> {
        self.matches(&self.clause.pattern, pattern, subject).map_err(Stop::of_pattern)?;
        self.clause.conditions.iter().try_for_each(|condition| match self.condition(condition) {
            Err(Stop::Imposs) => Err(Stop::Off),
            Err(Stop::Condition(misfit)) if self.has_read_const && is_about_contents(&misfit.problem) => Err(Stop::Off),
            outcome => outcome,
        })
    }

    fn condition(&mut self, condition: &Condition) -> Result<(), Stop> {
        match condition {
            Condition::Each { .. } => todo!(),
            Condition::If(formula) => {
                self.require(formula)?;
                self.is_certain &= self.trial.is_some() && self.truth(formula)? == Some(true);
                Ok(())
            }
            Condition::Match { subject, pattern } => {
                self.has_read_const |= is_constant(&subject.terms);
                let value = self.expression(&subject.terms)?.lightened();
                match self.matches(pattern, &self.pattern(pattern)?, &value) {
                    // `MODE: Fast` is a switch, like `if MODE == Fast`.
                    Err(Stop::Condition(_)) if is_constant(&subject.terms) && is_constant(&pattern.terms) => {
                        Err(Stop::Off)
                    }
                    outcome => outcome,
                }
            }
        }
    }
}

fn is_constant(terms: &[Term]) -> bool {
    terms.iter().all(|term| match &term.kind {
        TermKind::Sequence(terms) | TermKind::Bag(terms) => is_constant(terms),
        kind => matches!(kind, TermKind::Constant(_)),
    })
}

/// Whether other contents of a const could cure `problem`: no declared type has a part in it, nor two kinds of atom.
fn is_about_contents(problem: &Problem) -> bool {
    let are_alike = |left: &Shape, right: &Shape| match (left, right) {
        (Shape::Atom(left), Shape::Atom(right)) => left.kinds().iter().any(|kind| right.kinds().contains(kind)),
        _ => left.is_like(right),
    };
    match problem {
        Problem::Term { found, expected } => {
            expected.iter().any(|piece| piece.place.is_none() && are_alike(&piece.shape, &found.shape))
        }
        Problem::Length { expected, .. } => expected.place.is_none(),
        Problem::NeverEqual { left, right } => are_alike(left, right),
        _ => false,
    }
}
