//! Formulas, from left to right.

use solver_compiler::rules::{Atom, Domain, Formula, FormulaKind, Kind, Operator, TermKind};

use super::values::{Datum, rank, values};
use super::{Answer, Bindings, Naive, Stop, leaving, only, within_reach};

impl Naive<'_> {
    pub(super) fn number(&mut self, formula: &Formula, bound: &Bindings) -> Answer<i64> {
        self.formula(formula, bound)?.of_kind(Kind::Number)
    }

    pub(super) fn truth(&mut self, formula: &Formula, bound: &Bindings) -> Answer<bool> {
        Ok(self.formula(formula, bound)?.of_kind(Kind::Bool)? == 1)
    }

    pub(super) fn range(&mut self, low: &Formula, high: &Formula, bound: &Bindings) -> Answer<Vec<Datum>> {
        let (low, high) = (self.number(low, bound)?, self.number(high, bound)?);
        within_reach(high.max(low).abs_diff(low) as usize)?;
        Ok((low..=high).map(Datum::number).collect())
    }

    pub(super) fn domain(&mut self, domain: &Domain, bound: &Bindings) -> Answer<Vec<Datum>> {
        match domain {
            Domain::Type(ty) => values(ty),
            Domain::Range(low, high) => self.range(low, high, bound),
            Domain::Terms(term) => self.term(term, bound),
        }
    }

    pub(super) fn formula(&mut self, formula: &Formula, bound: &Bindings) -> Answer<Datum> {
        let value = match &formula.kind {
            FormulaKind::Constant(atom) => Datum::Atom(*atom),
            FormulaKind::Term(term) => only(self.term(term, bound)?)?,
            FormulaKind::Negate(operand) => checked(self.number(operand, bound)?.checked_neg())?,
            FormulaKind::Not(operand) => truth(!self.truth(operand, bound)?),
            FormulaKind::Binary(operator, left, right) => self.binary(*operator, left, right, bound)?,
            FormulaKind::In(sought, domain) => {
                let sought = self.formula(sought, bound)?;
                truth(match &**domain {
                    Domain::Type(ty) => rank(ty, &sought).is_some(),
                    Domain::Range(low, high) => {
                        let range = self.number(low, bound)?..=self.number(high, bound)?;
                        sought.of_kind(Kind::Number).is_ok_and(|number| range.contains(&number))
                    }
                    Domain::Terms(term) => self.term(term, bound)?.contains(&sought),
                })
            }
            FormulaKind::Index(terms, index) => {
                let terms = match &terms.kind {
                    TermKind::Contents(bracket) => match only(self.term(bracket, bound)?)? {
                        Datum::Sequence(terms) => terms,
                        _ => return Err(Stop::Outside),
                    },
                    _ => self.term(terms, bound)?,
                };
                let index = usize::try_from(self.number(index, bound)?).ok();
                index.and_then(|index| terms.into_iter().nth(index)).ok_or(Stop::Outside)?
            }
            FormulaKind::Any { clauses, test } => {
                truth(self.conditions(clauses, bound, &mut |this, bound| this.truth(test, bound)).map_err(leaving)?)
            }
        };
        self.evaluated.insert(formula.span);
        Ok(value)
    }

    fn binary(&mut self, operator: Operator, left: &Formula, right: &Formula, bound: &Bindings) -> Answer<Datum> {
        let mut numbers = || Ok((self.number(left, bound)?, self.number(right, bound)?));
        match operator {
            Operator::Add => numbers().and_then(|(a, b)| checked(a.checked_add(b))),
            Operator::Subtract => numbers().and_then(|(a, b)| checked(a.checked_sub(b))),
            Operator::Multiply => numbers().and_then(|(a, b)| checked(a.checked_mul(b))),
            Operator::Divide => numbers().and_then(|(a, b)| checked(a.checked_div(b))),
            Operator::Remainder => numbers().and_then(|(a, b)| checked(a.checked_rem(b))),
            Operator::Less => numbers().map(|(a, b)| truth(a < b)),
            Operator::LessOrEqual => numbers().map(|(a, b)| truth(a <= b)),
            Operator::Greater => numbers().map(|(a, b)| truth(a > b)),
            Operator::GreaterOrEqual => numbers().map(|(a, b)| truth(a >= b)),
            Operator::Equal => Ok(truth(self.formula(left, bound)? == self.formula(right, bound)?)),
            Operator::NotEqual => Ok(truth(self.formula(left, bound)? != self.formula(right, bound)?)),
            Operator::And => Ok(truth(self.truth(left, bound)? && self.truth(right, bound)?)),
            Operator::Or => Ok(truth(self.truth(left, bound)? || self.truth(right, bound)?)),
        }
    }
}

fn truth(holds: bool) -> Datum {
    Datum::Atom(Atom::bool(holds))
}

fn checked(number: Option<i64>) -> Answer<Datum> {
    number.map(Datum::number).ok_or(Stop::Fault)
}
