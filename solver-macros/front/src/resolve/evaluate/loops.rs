//! Loops: every way to satisfy some conditions.

use std::cell::RefCell;

use solver_model::rules::{Atom, Condition, Domain, Formula, Term, TermKind, Terms, Value, Variable};
use solver_model::span::Span;

use super::matching::{Frame, Then};
use super::rope::{Leaf, Rope};
use super::{Evaluated, Evaluator, NODE_WORK, STEP_WORK};

impl Evaluator<'_, '_> {
    /// What `body` gives for each way to satisfy `clauses`.
    pub fn known_turns(
        &mut self,
        clauses: &[Condition],
        body: &[Term],
        variables: &[Variable],
        span: Span,
    ) -> Evaluated<Vec<Vec<Value>>> {
        self.finished_turns(clauses, body, &Frame::new(variables, None), span, usize::MAX)
    }

    fn finished_turns(
        &mut self,
        clauses: &[Condition],
        body: &[Term],
        frame: &Frame,
        span: Span,
        most: usize,
    ) -> Evaluated<Vec<Vec<Value>>> {
        let turns = self.at_any_depth(|this| this.turns(clauses, body, span, frame, most))?;
        turns.iter().map(|turn| self.finish(turn, span)).collect()
    }

    /// The value of each of `terms`, for each way to satisfy the `clauses` of a claim or of a `fair` item. It stops
    /// once it has more than `most`.
    pub fn known_bindings(
        &mut self,
        clauses: &[Condition],
        terms: &[Term],
        variables: &[Variable],
        span: Span,
        most: usize,
    ) -> Evaluated<Vec<Vec<Vec<Value>>>> {
        let body: Vec<_> =
            terms.iter().map(|term| Term { span, kind: TermKind::Sequence(vec![term.clone()]) }).collect();
        let contents = |turn: Vec<Value>| turn.iter().map(|it| it.contents().unwrap_or_default().to_vec()).collect();
        let mut frame = Frame::new(variables, None);
        frame.is_claim = true;
        Ok(self.finished_turns(clauses, &body, &frame, span, most)?.into_iter().map(contents).collect())
    }

    pub(super) fn turns(
        &mut self,
        clauses: &[Condition],
        body: &[Term],
        span: Span,
        frame: &Frame,
        most: usize,
    ) -> Evaluated<Vec<Rope>> {
        let turns = RefCell::default();
        self.spend(NODE_WORK * (1 + frame.variables.len()), span)?;
        self.proceed(Then::Conditions(clauses, &Then::Collect(body, &turns, most)), span, &mut frame.clone())?;
        Ok(turns.into_inner())
    }

    pub(super) fn any(&mut self, clauses: &[Condition], test: &Formula, frame: &Frame) -> Evaluated<bool> {
        self.spend(NODE_WORK * (1 + frame.variables.len()), test.span)?;
        self.proceed(Then::Conditions(clauses, &Then::Test(test)), test.span, &mut frame.clone())
    }

    /// Matches `pattern` with each term of `domain` in turn, until what follows succeeds.
    pub(super) fn each(&mut self, pattern: &Terms, domain: &Domain, then: &Then, frame: &mut Frame) -> Evaluated<bool> {
        let Some(terms) = super::matching::possible(self.domain(domain, frame))? else { return Ok(false) };
        for term in terms {
            self.spend(STEP_WORK + NODE_WORK * term.size(), pattern.span)?;
            if self.proceed(Then::Terms(&pattern.terms, &term, 0, then), pattern.span, frame)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn domain<'d>(&mut self, domain: &'d Domain, frame: &Frame) -> Evaluated<Box<dyn Iterator<Item = Rope> + 'd>> {
        Ok(match domain {
            Domain::Type(ty) => Box::new(ty.values().map(|value| Leaf::of_value(&value).into())),
            Domain::Range(low, high) => {
                let numbers = self.number(low, frame)?..=self.number(high, frame)?;
                Box::new(numbers.map(|number| Leaf::Atom(Atom::number(number)).into()))
            }
            Domain::Terms(term) => {
                let terms = self.term(term, frame)?;
                Box::new((0..terms.len()).map(move |at| terms.slice(at, at + 1)))
            }
        })
    }
}
