//! Formulas and built-in functions.

use solver_core::fault::FaultKind;

use super::matching::Frame;
use super::run::{Item, Run};
use super::{Evaluated, Evaluator, NODE_WORK, STEP_WORK, fault};
use crate::rules::{Atom, Builtin, Domain, Formula, FormulaKind, Kind, Operator, TermKind, Value};
use crate::span::Span;

/// The value of a formula.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Atom(Atom),
    Truth(bool),
}

fn checked(number: Option<i64>, span: Span) -> Evaluated<Atom> {
    number.map_or_else(|| fault(span, FaultKind::Overflow), |number| Ok(Atom::number(number)))
}

impl Evaluator<'_, '_> {
    pub(super) fn formula(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<Answer> {
        let span = formula.span;
        self.nested(span, |this| match &formula.kind {
            FormulaKind::Constant(Atom { kind: Kind::Bool, value }) => Ok(Answer::Truth(*value != 0)),
            FormulaKind::Constant(atom) => Ok(Answer::Atom(*atom)),
            FormulaKind::Term(term) => match &term.kind {
                TermKind::Call(call) => this.call(call, span, frame),
                _ => this.term(term, frame),
            }
            .and_then(|run| this.only_atom(&run, span)),
            FormulaKind::Index(..) | FormulaKind::Any { .. } => todo!(),
            FormulaKind::Negate(a) => {
                this.number(a, frame).and_then(|a| checked(a.checked_neg(), span)).map(Answer::Atom)
            }
            FormulaKind::Not(a) => this.truth(a, frame).map(|a| Answer::Truth(!a)),
            FormulaKind::In(a, domain) => {
                let Domain::Type(ty) = &**domain else { todo!() };
                this.atom(a, frame).map(|a| Answer::Truth(ty.holds(&Value::Atom(a))))
            }
            FormulaKind::Binary(operator, a, b) => this.binary(*operator, a, b, span, frame),
        })
    }

    fn only_atom(&self, run: &Run, span: Span) -> Evaluated<Answer> {
        match run.get(0) {
            Some(Item::Atom(atom)) if run.len() == 1 => Ok(Answer::Atom(*atom)),
            _ => fault(span, format!("expected one atom, found {}", self.show(run))),
        }
    }

    pub(super) fn truth(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<bool> {
        self.formula(formula, frame).map(|answer| answer == Answer::Truth(true))
    }

    pub(super) fn atom(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<Atom> {
        match self.formula(formula, frame)? {
            Answer::Atom(atom) => Ok(atom),
            Answer::Truth(_) => fault(formula.span, "expected an atom, found a truth value"),
        }
    }

    pub(super) fn number(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<i64> {
        self.atom(formula, frame).and_then(|atom| self.as_number(&Item::Atom(atom), formula.span))
    }

    fn as_number(&self, item: &Item, span: Span) -> Evaluated<i64> {
        match item {
            Item::Atom(Atom { kind: Kind::Number, value }) => Ok(*value),
            _ => fault(span, format!("expected a number, found {}", self.show(&item.clone().into()))),
        }
    }

    fn binary(&mut self, operator: Operator, a: &Formula, b: &Formula, span: Span, frame: &Frame) -> Evaluated<Answer> {
        Ok(Answer::Truth(match operator {
            Operator::And => self.truth(a, frame)? && self.truth(b, frame)?,
            Operator::Or => self.truth(a, frame)? || self.truth(b, frame)?,
            Operator::Equal | Operator::NotEqual => {
                (self.formula(a, frame)? == self.formula(b, frame)?) == (operator == Operator::Equal)
            }
            _ => return on_numbers(operator, self.number(a, frame)?, self.number(b, frame)?, span),
        }))
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, argument: &Run, span: Span) -> Evaluated<Run> {
        if builtin == Builtin::Len {
            return Ok(Item::Atom(Atom::number(argument.len() as i64)).into());
        }
        self.spend(STEP_WORK * argument.len(), span)?;
        let items = argument.items();
        let numbers = || items.iter().map(|item| self.as_number(item, span)).collect::<Evaluated<Vec<_>>>();
        let extreme = |found: Option<i64>| found.map_or_else(|| fault(span, FaultKind::Empty), |n| Ok(Atom::number(n)));
        let atom = match (builtin, &items[..]) {
            (Builtin::Reverse, _) => {
                self.spend(2 * NODE_WORK * items.len(), span)?;
                return Ok(Run::of(0..items.len(), &|at| items[items.len() - 1 - at].clone()));
            }
            (Builtin::Count, [Item::Atom(atom), rest @ ..]) => {
                Atom::number(rest.iter().filter(|item| item.atom() == Some(*atom)).count() as i64)
            }
            (Builtin::Sum, _) => checked(numbers()?.into_iter().try_fold(0, i64::checked_add), span)?,
            (Builtin::Min, _) => extreme(numbers()?.into_iter().min())?,
            (Builtin::Max, _) => extreme(numbers()?.into_iter().max())?,
            (Builtin::Abs, [number]) => checked(self.as_number(number, span)?.checked_abs(), span)?,
            (Builtin::Abs, _) => {
                return fault(span, format!("`Abs` takes one number, but gets {}", self.show(argument)));
            }
            _ => return fault(span, format!("`Count` takes an atom first, but gets {}", self.show(argument))),
        };
        Ok(Item::Atom(atom).into())
    }
}

fn on_numbers(operator: Operator, a: i64, b: i64, span: Span) -> Evaluated<Answer> {
    let number = match operator {
        Operator::Less => return Ok(Answer::Truth(a < b)),
        Operator::LessOrEqual => return Ok(Answer::Truth(a <= b)),
        Operator::Greater => return Ok(Answer::Truth(a > b)),
        Operator::GreaterOrEqual => return Ok(Answer::Truth(a >= b)),
        Operator::Divide | Operator::Remainder if b == 0 => return fault(span, FaultKind::DivisionByZero),
        Operator::Divide => a.checked_div(b),
        Operator::Remainder => a.checked_rem(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Subtract => a.checked_sub(b),
        _ => a.checked_add(b),
    };
    checked(number, span).map(Answer::Atom)
}
