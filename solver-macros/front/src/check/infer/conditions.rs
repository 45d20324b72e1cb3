//! Conditions, and the loops that are made of them.

use super::terms::{Mode, is_constant, repeated};
use super::{Inference, NoValue};
use crate::check::declared::Place;
use crate::check::fit::includes;
use crate::check::misfit::{Problem, Spoilt};
use crate::check::shape::{Length, Piece, RunShape};
use solver_model::rules::{Condition, Formula, Term, TermKind, Terms};

impl Inference<'_> {
    /// Goes through the conditions of the clause.
    pub(super) fn conditions(&mut self) -> Result<(), NoValue> {
        self.clause.conditions.iter().try_for_each(|condition| self.condition(condition).map(drop))
    }

    /// In how many ways `condition` can hold.
    fn condition(&mut self, condition: &Condition) -> Result<Length, NoValue> {
        let ways = match condition {
            Condition::If(formula) => self.require(formula).map(|is_sure| {
                self.is_certain &= is_sure;
                Length { min: 0, max: 1 }
            }),
            Condition::Match { subject, pattern } => self.match_condition(subject, pattern).map(|()| Length::ANY),
            Condition::Each { pattern, domain, .. } => self.domain(domain).and_then(|terms| self.each(pattern, &terms)),
        };
        ways.map_err(|stop| if matches!(stop, NoValue::Imposs) { NoValue::Off } else { stop })
    }

    fn match_condition(&mut self, subject: &Terms, pattern: &Terms) -> Result<(), NoValue> {
        let is_known = is_constant(&subject.terms);
        self.shared.has_read_const.set(self.shared.has_read_const.get() || is_known);
        let value = self.expression(&subject.terms)?.lightened();
        match self.match_with(pattern, &value) {
            // `MODE: Fast` is a switch, like `if MODE == Fast`.
            Err(NoValue::Condition(_)) if is_known && is_constant(&pattern.terms) => Err(NoValue::Off),
            Err(NoValue::Condition(misfit))
                if self.shared.has_read_const.get() && misfit.problem.is_about_contents() =>
            {
                Err(NoValue::Off)
            }
            outcome => outcome,
        }
    }

    /// In how many ways `pattern` can match one of `terms`.
    fn each(&mut self, pattern: &Terms, terms: &RunShape) -> Result<Length, NoValue> {
        if terms.length.max == 0 {
            return Err(NoValue::Off);
        }
        let subject = RunShape::new(vec![Piece::one_of(&terms.pieces)]).lightened().at(Place::Sought);
        let run = self.pattern(pattern)?;
        match self.matches(pattern, &run, &subject) {
            Err(NoValue::Condition(misfit))
                if matches!(*misfit.problem, Problem::Term { .. }) && misfit.problem.is_about_contents() =>
            {
                return Err(NoValue::Off);
            }
            outcome => outcome?,
        }
        Ok(match (&pattern.terms[..], &run.pieces[..]) {
            ([Term { kind: TermKind::Variable(_), .. }], [any])
                if !self.is_dependent && includes(&any.shape, &subject.pieces[0].shape) =>
            {
                terms.length
            }
            _ => Length::ANY,
        })
    }

    /// What is known inside a loop and how many turns it takes, unless it takes none.
    fn enter(&self, clauses: &[Condition]) -> Result<Option<(Self, Length)>, NoValue> {
        let (mut inner, mut turns) = (self.clone(), Length::ONE);
        for clause in clauses {
            match inner.condition(clause) {
                Ok(ways) => turns = turns.times(ways),
                Err(NoValue::Condition(misfit)) => {
                    let is_pattern = matches!(clause, Condition::Each { .. });
                    self.note(if is_pattern { Spoilt::LoopPattern } else { Spoilt::LoopCondition }, misfit);
                    return Ok(None);
                }
                Err(NoValue::Off) => return Ok(None),
                Err(stop) => return Err(stop),
            }
        }
        // A clause that gives `Imposs` takes its turns away.
        let min = if self.shared.may_be_refused.get() { 0 } else { turns.min };
        Ok(Some((inner, Length { min, ..turns })))
    }

    /// `[for clauses => body]`.
    pub(super) fn comprehension(&self, clauses: &[Condition], body: &[Term]) -> Result<RunShape, NoValue> {
        let Some((inner, turns)) = self.enter(clauses)? else { return Ok(RunShape::new(Vec::new())) };
        match inner.terms(body, Mode::Expression) {
            Err(NoValue::Imposs) if turns.min == 0 => Ok(RunShape::new(Vec::new())),
            once => Ok(repeated(&once?, turns).detached()),
        }
    }

    /// The truth value of `any(for clauses => test)`, if it is always the same.
    pub(super) fn any(&self, clauses: &[Condition], test: &Formula) -> Result<Option<bool>, NoValue> {
        let Some((inner, turns)) = self.enter(clauses)? else { return Ok(Some(false)) };
        match inner.truth(test) {
            Err(NoValue::Imposs) => Ok(None),
            truth => Ok(truth?.filter(|&truth| !truth || turns.min > 0)),
        }
    }
}
