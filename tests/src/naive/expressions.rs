//! Expressions and formulas, from left to right.

use solver_compiler::rules::{
    Atom, Builtin, Call, Callee, Formula, FormulaKind, Kind, Operator, Term, TermKind, Value,
};

use super::{Answer, Bindings, Naive, Stop, atoms, place, require, within_reach};

impl Naive<'_> {
    pub(super) fn terms(&mut self, terms: &[Term], bound: &Bindings) -> Answer<Vec<Value>> {
        terms.iter().try_fold(Vec::new(), |before, term| Ok([before, self.term(term, bound)?].concat()))
    }

    pub(super) fn term(&mut self, term: &Term, bound: &Bindings) -> Answer<Vec<Value>> {
        Ok(match &term.kind {
            TermKind::Constant(values) => values.iter().map(|value| self.constant(value)).collect(),
            TermKind::Variable(id) => bound[*id].clone().expect("the variable is bound"),
            TermKind::Sequence(terms) => vec![Value::Sequence(self.terms(terms, bound)?)],
            TermKind::Bag(terms) => {
                let atoms = atoms(&self.terms(terms, bound)?)?;
                require(atoms.iter().all(|atom| atom.kind == atoms[0].kind))?;
                vec![self.loose_bag(atoms)]
            }
            TermKind::Repeat { term, count } => {
                let once = self.term(term, bound)?;
                let copies = usize::try_from(self.number(count, bound)?).map_err(|_| Stop::Fault)?;
                let len = once.len().saturating_mul(copies);
                within_reach(len)?;
                once.iter().cycle().take(len).cloned().collect()
            }
            TermKind::Formula(formula) => vec![Value::Atom(self.atom(formula, bound)?)],
            TermKind::Range(low, high) => {
                let (low, high) = (self.number(low, bound)?, self.number(high, bound)?);
                within_reach(high.max(low).abs_diff(low) as usize)?;
                (low..=high).map(|value| Value::Atom(Atom::number(value))).collect()
            }
            TermKind::Call(call) => self.evaluate(call, bound)?,
            TermKind::Imposs => return Err(Stop::Imposs),
            _ => todo!(),
        })
    }

    fn constant(&self, value: &Value) -> Value {
        match value {
            Value::Atom(_) => value.clone(),
            Value::Sequence(terms) => Value::Sequence(terms.iter().map(|term| self.constant(term)).collect()),
            Value::Bag(terms) => self.loose_bag(atoms(terms).unwrap()),
        }
    }

    fn evaluate(&mut self, call: &Call, bound: &Bindings) -> Answer<Vec<Value>> {
        let terms = self.terms(&call.arguments, bound)?;
        let numbers = || atoms(&terms)?.into_iter().map(number).collect::<Answer<Vec<i64>>>();
        let result = match call.callee {
            Callee::Function(id) => return self.call(id, terms),
            Callee::Builtin(Builtin::Reverse) => return Ok(terms.into_iter().rev().collect()),
            Callee::Builtin(Builtin::Insert | Builtin::Remove) => todo!(),
            Callee::Builtin(Builtin::Len) => Some(terms.len() as i64),
            Callee::Builtin(Builtin::Count) => match &terms[..] {
                [atom @ Value::Atom(_), rest @ ..] => Some(rest.iter().filter(|term| *term == atom).count() as i64),
                _ => None,
            },
            Callee::Builtin(Builtin::Sum) => self.sum(&numbers()?),
            Callee::Builtin(Builtin::Min) => numbers()?.into_iter().min(),
            Callee::Builtin(Builtin::Max) => numbers()?.into_iter().max(),
            Callee::Builtin(Builtin::Abs) => only(&numbers()?)?.checked_abs(),
        };
        Ok(vec![Value::Atom(Atom::number(result.ok_or(Stop::Fault)?))])
    }

    /// A sum that overflows on the way in some order, but not in the end, may fault or not.
    fn sum(&mut self, numbers: &[i64]) -> Option<i64> {
        let total = |part: fn(i64) -> i64| i64::try_from(numbers.iter().map(|&n| i128::from(part(n))).sum::<i128>());
        self.may_fault |= total(|n| n.max(0)).is_err() || total(|n| n.min(0)).is_err();
        total(|n| n).ok()
    }

    pub(super) fn number(&mut self, formula: &Formula, bound: &Bindings) -> Answer<i64> {
        number(self.atom(formula, bound)?)
    }

    fn atom(&mut self, formula: &Formula, bound: &Bindings) -> Answer<Atom> {
        let result = match &formula.kind {
            FormulaKind::Constant(atom) => return Ok(*atom),
            FormulaKind::Term(term) => return only(&atoms(&self.term(term, bound)?)?),
            FormulaKind::Negate(operand) => self.number(operand, bound)?.checked_neg(),
            FormulaKind::Binary(operator, left, right) => {
                let (left, right) = (self.number(left, bound)?, self.number(right, bound)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_div(right),
                    Operator::Remainder => left.checked_rem(right),
                    _ => unreachable!("a truth value is not an atom"),
                }
            }
            _ => unreachable!("a truth value is not an atom"),
        };
        result.map(Atom::number).ok_or(Stop::Fault)
    }

    pub(super) fn truth(&mut self, formula: &Formula, bound: &Bindings) -> Answer<bool> {
        Ok(match &formula.kind {
            FormulaKind::Constant(truth) => truth.value != 0,
            FormulaKind::Not(operand) => !self.truth(operand, bound)?,
            FormulaKind::In(operand, domain) => {
                let solver_compiler::rules::Domain::Type(ty) = &**domain else { todo!() };
                place(ty.atoms().unwrap(), &self.atom(operand, bound)?).is_some()
            }
            FormulaKind::Binary(operator, left, right) => match operator {
                Operator::And => self.truth(left, bound)? && self.truth(right, bound)?,
                Operator::Or => self.truth(left, bound)? || self.truth(right, bound)?,
                Operator::Equal => self.equal(left, right, bound)?,
                Operator::NotEqual => !self.equal(left, right, bound)?,
                Operator::Less => self.number(left, bound)? < self.number(right, bound)?,
                Operator::LessOrEqual => self.number(left, bound)? <= self.number(right, bound)?,
                Operator::Greater => self.number(left, bound)? > self.number(right, bound)?,
                Operator::GreaterOrEqual => self.number(left, bound)? >= self.number(right, bound)?,
                _ => unreachable!("an atom is not a truth value"),
            },
            _ => unreachable!("an atom is not a truth value"),
        })
    }

    fn equal(&mut self, left: &Formula, right: &Formula, bound: &Bindings) -> Answer<bool> {
        if left.is_truth() {
            return Ok(self.truth(left, bound)? == self.truth(right, bound)?);
        }
        Ok(self.atom(left, bound)? == self.atom(right, bound)?)
    }
}

fn number(atom: Atom) -> Answer<i64> {
    require(atom.kind == Kind::Number).map(|()| atom.value)
}

fn only<T: Copy>(list: &[T]) -> Answer<T> {
    require(list.len() == 1).map(|()| list[0])
}
