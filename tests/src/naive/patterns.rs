//! Patterns and conditions, from left to right. Each match is offered to a continuation, until one is taken.

use std::slice::from_ref;

use solver_compiler::rules::{Condition, Formula, Part, Sort, Term, TermKind, VariableId};

use super::values::{Datum, range_of, without};
use super::{Answer, Bindings, Naive, Stop};

/// Is offered a match, and tells whether it takes it.
type Then<'t, 'a> = &'t mut dyn FnMut(&mut Naive<'a>, &Bindings) -> Answer<bool>;

impl<'a> Naive<'a> {
    pub(super) fn conditions(
        &mut self,
        conditions: &[Condition],
        bound: &Bindings,
        then: Then<'_, 'a>,
    ) -> Answer<bool> {
        let Some((first, rest)) = conditions.split_first() else { return then(self, bound) };
        let after: Then<'_, 'a> = &mut |this, bound| this.conditions(rest, bound, then);
        let in_test = |stop| if stop == Stop::Imposs && bound.is_claim { Stop::Fault } else { stop };
        match first {
            Condition::If(formula) => {
                Ok(unless_imposs(self.truth(formula, bound).map_err(in_test))? == Some(true) && after(self, bound)?)
            }
            Condition::Match { subject, pattern } => match unless_imposs(self.terms(&subject.terms, bound))? {
                Some(subject) => self.matches(&pattern.terms, &subject, bound, after),
                None => Ok(false),
            },
            Condition::Each { pattern, domain, .. } => {
                let terms = unless_imposs(self.domain(domain, bound).map_err(in_test))?.unwrap_or_default();
                any(terms, |term| self.matches(&pattern.terms, &[term], bound, after))
            }
        }
    }

    pub(super) fn matches(
        &mut self,
        pattern: &[Term],
        subject: &[Datum],
        bound: &Bindings,
        then: Then<'_, 'a>,
    ) -> Answer<bool> {
        self.step()?;
        let Some((term, rest)) = pattern.split_first() else { return Ok(subject.is_empty() && then(self, bound)?) };
        let mut after = |this: &mut Self, len, bound: &Bindings| this.matches(rest, &subject[len..], bound, then);
        if let Some((id, count)) = run_variable(term, bound) {
            let lengths = match (count, &bound.values[id]) {
                (Some(count), _) => Vec::from_iter(self.count(count, bound)?),
                (None, Some(known)) => vec![known.len()],
                (None, None) if rest.is_empty() => vec![subject.len()],
                (None, None) => (0..=subject.len()).collect(),
            };
            return any(lengths.into_iter().filter(|&len| len <= subject.len()), |len| {
                bound.with(id, &subject[..len]).map_or(Ok(false), |bound| after(self, len, &bound))
            });
        }
        match &term.kind {
            TermKind::State(parts) => {
                let len = self.rules.state.entries.len();
                Ok(len <= subject.len() && self.parts(parts, subject, bound, &mut |this, it| after(this, len, it))?)
            }
            _ if takes_one(term) => {
                any(subject.first(), |first| self.one(term, first, bound, &mut |this, bound| after(this, 1, bound)))
            }
            _ => any(self.known(term, bound)?, |known| {
                Ok(subject.starts_with(&known) && after(self, known.len(), bound)?)
            }),
        }
    }

    /// Matches a term that [`takes_one`].
    fn one(&mut self, term: &Term, subject: &Datum, bound: &Bindings, then: Then<'_, 'a>) -> Answer<bool> {
        let id = match (&term.kind, subject) {
            (TermKind::Sequence(inner), Datum::Sequence(terms)) => return self.matches(inner, terms, bound, then),
            (TermKind::Bag(inner), Datum::Bag(members, _)) => return self.bag(inner, members, None, bound, then),
            (TermKind::Variable(id), _) if bound.variables[*id].sort == Sort::Term || subject.atom().is_some() => id,
            (TermKind::OneOf(id, types), Datum::Atom(atom))
                if types.iter().any(|(_, ty)| range_of(ty, *atom).is_some()) =>
            {
                id
            }
            _ => return Ok(false),
        };
        any(bound.with(*id, from_ref(subject)), |bound| then(self, &bound))
    }

    fn parts(&mut self, parts: &[Part], fields: &[Datum], bound: &Bindings, then: Then<'_, 'a>) -> Answer<bool> {
        let Some((part, rest)) = parts.split_first() else { return then(self, bound) };
        let mut subject = &fields[part.field];
        for index in &part.indexes {
            match (self.count(index, bound)?, subject) {
                (Some(index), Datum::Sequence(terms)) if index < terms.len() => subject = &terms[index],
                _ => return Ok(false),
            }
        }
        self.matches(&part.value.terms, from_ref(subject), bound, &mut |this, it| this.parts(rest, fields, it, then))
    }

    /// `taker` is the unbound e-variable, once it has been passed, and the number of members that it wants.
    fn bag(
        &mut self,
        pattern: &[Term],
        members: &[Datum],
        taker: Option<(VariableId, Option<usize>)>,
        bound: &Bindings,
        then: Then<'_, 'a>,
    ) -> Answer<bool> {
        self.step()?;
        let Some((term, rest)) = pattern.split_first() else {
            return match taker {
                Some((_, Some(count))) if count != members.len() => Ok(false),
                Some((id, _)) => any(bound.with(id, members), |bound| then(self, &bound)),
                None => Ok(members.is_empty() && then(self, bound)?),
            };
        };
        let mut after = |this: &mut Self, taken: &[Datum], taker, bound: &Bindings| {
            any(without(members, taken), |left| this.bag(rest, &left, taker, bound, then))
        };
        if let Some((id, count)) = run_variable(term, bound) {
            return match (count.map(|count| self.count(count, bound)).transpose()?, &bound.values[id]) {
                (Some(None), _) => Ok(false),
                (Some(Some(count)), Some(known)) if known.len() != count => Ok(false),
                (_, Some(known)) => after(self, known, taker, bound),
                (count, None) => after(self, &[], Some((id, count.flatten())), bound),
            };
        }
        if !takes_one(term) {
            return any(self.known(term, bound)?, |known| after(self, &known, taker, bound));
        }
        let mut different = members.to_vec();
        different.dedup();
        any(&different, |member| {
            self.one(term, member, bound, &mut |this, bound| after(this, from_ref(member), taker, bound))
        })
    }

    fn known(&mut self, term: &Term, bound: &Bindings) -> Answer<Option<Vec<Datum>>> {
        let known = self.term(term, bound);
        self.or_no_match(known)
    }

    fn count(&mut self, count: &Formula, bound: &Bindings) -> Answer<Option<usize>> {
        let count = self.number(count, bound);
        Ok(self.or_no_match(count)?.and_then(|count| count.try_into().ok()))
    }

    /// The product may rule a candidate out before it meets a fault in the pattern, so that fault is optional.
    fn or_no_match<T>(&mut self, answer: Answer<T>) -> Answer<Option<T>> {
        self.may_fault |= matches!(answer, Err(Stop::Fault));
        if let Err(Stop::Imposs | Stop::Fault | Stop::Outside) = answer { Ok(None) } else { answer.map(Some) }
    }
}

/// Offers each of `choices` in turn, until one is taken.
fn any<T>(choices: impl IntoIterator<Item = T>, offer: impl FnMut(T) -> Answer<bool>) -> Answer<bool> {
    choices.into_iter().map(offer).find(|answer| *answer != Ok(false)).unwrap_or(Ok(false))
}

fn unless_imposs<T>(answer: Answer<T>) -> Answer<Option<T>> {
    if let Err(Stop::Imposs) = answer { Ok(None) } else { answer.map(Some) }
}

/// Whether `term`, which is no e-variable, is a pattern for exactly one term.
fn takes_one(term: &Term) -> bool {
    matches!(term.kind, TermKind::Variable(_) | TermKind::OneOf(..) | TermKind::Sequence(_) | TermKind::Bag(_))
}

/// An e-variable, and its `^n`.
fn run_variable<'t>(term: &'t Term, bound: &Bindings) -> Option<(VariableId, Option<&'t Formula>)> {
    let (term, count) =
        if let TermKind::Repeat { term, count } = &term.kind { (&**term, Some(count)) } else { (term, None) };
    match term.kind {
        TermKind::Variable(id) if bound.variables[id].sort == Sort::Run => Some((id, count)),
        _ => None,
    }
}
