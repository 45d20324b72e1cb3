//! Follows the values of an `assert for` into helpers, where an index outside its sequence would be no match.
//!
//! Only a value's first use in a clause is followed, since any use may guard the later ones.

use std::collections::{HashMap, HashSet};

use super::{Calls, Inference, Inferred, NoValue};
use crate::check::atoms::Key;
use crate::check::declared::Declared;
use crate::check::misfit::{Misfit, Problem};
use crate::check::shape::RunShape;
use solver_model::rules::{Rules, Sentence, TermKind};
use solver_model::span::Span;

/// The search in the helpers of one assertion.
pub struct Helpers<'a> {
    pub rules: &'a Rules,
    pub declared: &'a Declared,
    /// Each argument and its value that has been followed.
    pub followed: HashSet<(Span, Key)>,
}

impl Helpers<'_> {
    /// An index outside its sequence that one of `calls` takes unchanged from a term at `given`.
    pub fn stray_index(&mut self, calls: Calls, given: &[Span], depth: usize) -> Option<Misfit> {
        calls.into_iter().find_map(|(function, argument)| {
            let values = argument.pieces.iter().filter_map(|piece| piece.span.zip(piece.shape.only()));
            let new = values.filter(|value| given.contains(&value.0) && self.followed.insert(*value)).count();
            let function = Some(&self.rules.functions[function]).filter(|it| new > 0 && !it.broken)?;
            self.in_sentences(&function.sentences, &argument, given, depth.checked_sub(1)?)
        })
    }

    /// There is none if a sentence that may apply looks at the value: that may be the case for it.
    fn in_sentences(&mut self, all: &[Sentence], argument: &RunShape, given: &[Span], depth: usize) -> Option<Misfit> {
        let mut first = None;
        for sentence @ Sentence { clause, .. } in all {
            let mut inference = Inference { tracks_certainty: true, ..Inference::new(self.declared, clause) };
            let result = inference.pattern(&clause.pattern).and_then(|pattern| inference.apply(&pattern, argument));
            let (may_apply, is_last) = (result.is_ok(), result.is_ok() && inference.surely_applies());
            let result = result.and_then(|()| inference.expression(&sentence.result.terms).map(drop));
            let uses = inference.first_uses(sentence, given);
            let Inferred { result, local, calls } = inference.outcome(result);
            let own = if let Err(NoValue::Pattern(it) | NoValue::Condition(it)) = result { Some(it) } else { None };
            let mut misfits = own.into_iter().chain(local.into_iter().map(|local| local.misfit));
            let stray = misfits.find(|it| matches!(*it.problem, Problem::Outside { .. }) && uses.contains(&it.span));
            let is_blind = uses.is_empty()
                && clause.pattern.terms.iter().all(|it| matches!(it.kind, TermKind::Variable(_) | TermKind::State(_)));
            match stray.or_else(|| self.stray_index(calls, &uses, depth)) {
                None if may_apply && !is_blind => return None,
                stray => first = first.or(stray),
            }
            if is_last {
                break;
            }
        }
        first
    }
}

impl Inference<'_> {
    /// Where `sentence` first uses each variable that it has bound to a term at `given`.
    fn first_uses(&self, sentence: &Sentence, given: &[Span]) -> Vec<Span> {
        let is_given = |run: &RunShape| run.pieces.iter().any(|it| it.span.is_some_and(|span| given.contains(&span)));
        let mut places = HashMap::<_, Vec<_>>::new();
        sentence.walk(&mut |term| match term.kind {
            TermKind::Variable(id) if self.values[id].as_ref().is_some_and(is_given) => {
                places.entry(id).or_default().push(term.span)
            }
            _ => {}
        });
        places.values().filter_map(|places| places.get(1).copied()).collect()
    }
}
