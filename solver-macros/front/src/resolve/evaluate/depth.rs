//! Recursion that is deeper than the stack.
//!
//! When the stack is full, evaluation unwinds, and a call that was open near its end becomes a task of its own. The
//! task that made the call then starts again, and finds the result waiting. Evaluation is pure, so it makes the
//! same calls in the same order, and a call is known by its number in that order.

use std::collections::HashMap;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::FunctionId;
use solver_model::span::Span;

use super::rope::Rope;
use super::{Evaluated, Evaluator, NoValue};

const MAX_DEPTH: usize = 65_536;
/// The levels of evaluation that the passes' stack holds, besides one for each token of the input.
const MAX_NESTING: usize = 20_000;

#[derive(Clone)]
struct OpenCall {
    function: FunctionId,
    argument: Rope,
    state: Option<Rope>,
    span: Span,
    /// How many calls its task had made before it.
    number: usize,
    /// How many calls are open around it, in all tasks.
    depth: usize,
}

struct Finished {
    /// `None` is `Imposs`.
    result: Option<Rope>,
    /// The number of the call after it.
    next: usize,
}

/// The calls of one evaluation.
pub(super) struct Calls {
    /// The level at which the stack counts as full.
    pub max_nesting: usize,
    /// The calls that the task in hand has open.
    open: Vec<OpenCall>,
    made: usize,
    /// The calls of the task in hand that need not be made again, by number.
    results: HashMap<usize, Finished>,
    /// How often one of those has been used.
    reuses: usize,
    /// The call that each task works out, and the results that wait for the task before it.
    tasks: Vec<(OpenCall, HashMap<usize, Finished>)>,
}

impl Calls {
    /// Takes half of the stack that is left at `nesting`, since a call may need a const to be worked out in turn.
    pub fn new(nesting: usize, tokens: usize) -> Self {
        let max_nesting = (nesting + MAX_NESTING + tokens) / 2;
        Self { max_nesting, open: Vec::new(), made: 0, results: HashMap::new(), reuses: 0, tasks: Vec::new() }
    }

    /// Unwinds to make a task of one of the open calls, if there is one.
    pub fn stack_full(&mut self, span: Span) -> NoValue {
        // The room beyond it lets the calls beside it run with no task of their own.
        let Some(call) = self.open.get(self.open.len() * 7 / 8) else {
            let error = Diagnostic::error(span, "this is too intricate to work out as a const");
            return NoValue::Limit(Box::new(error.help("split it into several functions")));
        };
        self.tasks.push((call.clone(), std::mem::take(&mut self.results)));
        NoValue::StackFull
    }
}

impl Evaluator<'_, '_> {
    /// What `evaluate` gives, however deep its calls go.
    pub(super) fn at_any_depth<T>(&mut self, evaluate: impl Fn(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        loop {
            self.calls.made = 0;
            let Some((call, _)) = self.calls.tasks.last() else {
                match evaluate(self) {
                    Err(NoValue::StackFull) => continue,
                    outcome => return outcome,
                }
            };
            let OpenCall { function, argument, state, span, number, .. } = call.clone();
            let result = match self.call_function(function, argument, state, span) {
                Err(NoValue::StackFull) => continue,
                Err(NoValue::Imposs(_)) => None,
                outcome => Some(outcome?),
            };
            self.calls.results = self.calls.tasks.pop().map(|(_, results)| results).unwrap_or_default();
            self.calls.results.insert(number, Finished { result, next: number + 1 });
        }
    }

    pub(super) fn counted_call(
        &mut self,
        function: FunctionId,
        argument: Rope,
        state: Option<Rope>,
        span: Span,
    ) -> Evaluated<Rope> {
        let calls = &mut self.calls;
        let number = calls.made;
        calls.made += 1;
        if let Some(Finished { result, next }) = calls.results.get(&number) {
            (calls.made, calls.reuses) = (*next, calls.reuses + 1);
            return result.clone().ok_or(NoValue::Imposs(span));
        }
        let depth = calls.open.last().or(calls.tasks.last().map(|(call, _)| call)).map_or(0, |call| call.depth + 1);
        if depth == MAX_DEPTH {
            let error = Diagnostic::error(span, format!("calls nest more than {MAX_DEPTH} deep"));
            let error = error.note("that is the limit for consts, starts and levels");
            return Err(NoValue::Fault(Box::new(error.help("look for a recursion that does not end"))));
        }
        calls.open.push(OpenCall { function, argument: argument.clone(), state: state.clone(), span, number, depth });
        let reuses = calls.reuses;
        let result = self.call_function(function, argument, state, span);
        self.calls.open.pop();
        // A call that led to a task is deep, and each later start of this task would go down it again.
        if self.calls.reuses > reuses && matches!(result, Ok(_) | Err(NoValue::Imposs(_))) {
            self.calls
                .results
                .insert(number, Finished { result: result.as_ref().ok().cloned(), next: self.calls.made });
        }
        result
    }
}
