//! Tries one known value on a sentence, and follows its calls for as long as their outcome is certain.

use std::cell::Cell;
use std::rc::Rc;

use super::{Inference, NoValue};
use crate::check::declared::Declared;
use crate::check::shape::{Length, RunShape};
use solver_model::rules::{Clause, CurrentState, FunctionId, Rules};

/// How many sentences may be tried, on all values together.
const SENTENCES: u32 = 4_000;

/// A state, as the terms of a run that follow so many others.
pub type KnownState = (Rc<RunShape>, Length);

/// The search for a value that sentences with conditions refuse.
pub struct Trial<'a> {
    rules: &'a Rules,
    declared: &'a Declared,
    sentences_left: Cell<u32>,
}

impl<'a> Trial<'a> {
    pub fn new(rules: &'a Rules, declared: &'a Declared) -> Self {
        Self { rules, declared, sentences_left: Cell::new(SENTENCES) }
    }

    /// Whether `clause`, of `function`, surely does not apply to `value`.
    pub fn refuses(&self, function: FunctionId, clause: &Clause, value: &RunShape) -> bool {
        self.sentences_left.get() > 0
            && self
                .apply(clause, value, self.state(function, value, None))
                .is_some_and(|outcome| outcome.is_err_and(|stop| stop.is_refusal()))
    }

    /// The current state in `function`, when it is given `argument` by one whose state is `callers`.
    fn state(&self, function: FunctionId, argument: &RunShape, callers: Option<KnownState>) -> Option<KnownState> {
        let fields = self.rules.state.entries.len() as i64;
        let first = match self.rules.functions[function].state {
            CurrentState::Given => argument.length.without(Length::exactly(fields)),
            CurrentState::Argument(slot) => Length::exactly(slot as i64),
            CurrentState::Callers => return callers,
        };
        Some((Rc::new(argument.clone()), first))
    }

    fn apply<'s>(
        &'s self,
        clause: &'s Clause,
        value: &RunShape,
        state: Option<KnownState>,
    ) -> Option<Result<Inference<'s>, NoValue>> {
        self.sentences_left.set(self.sentences_left.get().checked_sub(1)?);
        let mut inference =
            Inference { trial: Some(self), state, tracks_certainty: true, ..Inference::new(self.declared, clause) };
        Some(
            inference.pattern(&clause.pattern).and_then(|pattern| inference.apply(&pattern, value)).map(|()| inference),
        )
    }

    /// What `function` gives for `argument`, if that is known and it is certain which sentence applies.
    pub(super) fn call(
        &self,
        function: FunctionId,
        argument: &RunShape,
        state: Option<KnownState>,
    ) -> Option<Result<RunShape, NoValue>> {
        argument.values()?;
        let state = self.state(function, argument, state);
        for sentence in &Some(&self.rules.functions[function]).filter(|function| !function.broken)?.sentences {
            match self.apply(&sentence.clause, argument, state.clone())? {
                Ok(inference) if inference.surely_applies() => {
                    let result = inference.expression(&sentence.result.terms).map(RunShape::lightened);
                    return Some(result).filter(|result| result.is_err() || inference.surely_applies());
                }
                Err(stop) if stop.is_refusal() => {}
                _ => break,
            }
        }
        None
    }
}
