//! Formulas. Arithmetic is checked only where the bounds of its operands allow an overflow.

use solver_core::fault::FaultKind;
use solver_model::rules::{AtomType, Condition, Domain, Formula, FormulaKind, Kind, Operator, Type};
use solver_model::span::Span;

use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{Flow, Then};
use crate::lower::values::fit::Blame;
use crate::lower::values::items::{Coded, Item, Shape};
use crate::plan::Comparison::{self, Eq, Ge, Gt, Le, Lt, Ne};
use crate::plan::{Arithmetic, Exit, Opcode, Operand, Stmt};

pub fn arithmetic_of(operator: Operator) -> Option<Arithmetic> {
    Some(match operator {
        Operator::Add => Arithmetic::Add,
        Operator::Subtract => Arithmetic::Sub,
        Operator::Multiply => Arithmetic::Mul,
        Operator::Divide => Arithmetic::Div,
        Operator::Remainder => Arithmetic::Rem,
        _ => return None,
    })
}

fn comparison_of(operator: Operator) -> Comparison {
    match operator {
        Operator::Equal => Eq,
        Operator::NotEqual => Ne,
        Operator::Less => Lt,
        Operator::LessOrEqual => Le,
        Operator::Greater => Gt,
        _ => Ge,
    }
}

pub fn int() -> Type {
    AtomType::int().into()
}

/// The exact bounds of `a operator b`, where `b` is not zero if it divides.
fn bounds_of(operator: Arithmetic, a: Bounds, b: Bounds) -> Bounds {
    let operator = match operator {
        Arithmetic::Add => Operator::Add,
        Arithmetic::Sub => Operator::Subtract,
        Arithmetic::Mul => Operator::Multiply,
        Arithmetic::Div => Operator::Divide,
        Arithmetic::Rem => Operator::Remainder,
    };
    a.apply(operator, b).unwrap_or(a)
}

impl<'a> Lowerer<'a> {
    /// The value of a formula: items that are one term in all.
    pub(crate) fn formula(&mut self, formula: &'a Formula) -> Flow<Vec<Item>> {
        self.spend_steps(1)?;
        let number = match &formula.kind {
            FormulaKind::Constant(atom) => return Ok(vec![Coded::from(*atom).into()]),
            FormulaKind::Term(term) => {
                let items = self.express_term(term, None)?;
                return self.one_term(items, formula.span);
            }
            FormulaKind::Index(terms, index) => return Ok(vec![self.indexed(terms, index, formula.span)?]),
            FormulaKind::Negate(operand) => {
                let operand = self.number(operand)?;
                self.calculate(Arithmetic::Sub, &Linear::default(), &operand, formula.span)?
            }
            FormulaKind::Binary(operator, a, b) if !formula.is_truth() => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                self.calculate(arithmetic_of(*operator).expect("it is no truth value"), &a, &b, formula.span)?
            }
            _ => return Ok(vec![Coded { kind: Kind::Bool, code: self.truth(formula)?, coding: None }.into()]),
        };
        Ok(vec![Coded::number(number).into()])
    }

    pub(crate) fn number(&mut self, formula: &'a Formula) -> Flow<Linear> {
        let items = self.formula(formula)?;
        self.number_in(items, formula.span)
    }

    /// The number that `items`, one term in all, must be.
    pub(crate) fn number_in(&mut self, items: Vec<Item>, span: Span) -> Flow<Linear> {
        self.value_in(items, &int(), span)
    }

    /// The value of the atom of `ty` that `items`, one term in all, must be.
    fn value_in(&mut self, mut items: Vec<Item>, ty: &Type, span: Span) -> Flow<Linear> {
        items.iter_mut().for_each(|item| item.origin = None);
        let term = match &items[..] {
            [term] if term.is_single() => self.fit(term, ty, Blame::At(span))?,
            _ => {
                self.fit_all(&items, ty, Blame::At(span))?;
                self.join(&items, ty, 1).map(|run| self.element(&run, &Linear::default()))?
            }
        };
        let Shape::Atom(atom) = &term.shape else { unreachable!("it fits a type of atoms") };
        Ok(self.value(atom))
    }

    pub(crate) fn calculate(&mut self, operator: Arithmetic, a: &Linear, b: &Linear, span: Span) -> Flow<Linear> {
        if matches!(operator, Arithmetic::Div | Arithmetic::Rem) {
            self.case(b, Eq, &Linear::default(), &mut |this| {
                this.fault(FaultKind::DivisionByZero, span, "divides by zero")
            })?;
        }
        self.checked(operator, a, b, &mut |this| this.fault(FaultKind::Overflow, span, "overflows 64 bits"))
    }

    /// `a operator b`, if that is a sum of registers that cannot overflow.
    pub(crate) fn linear(&self, operator: Arithmetic, a: &Linear, b: &Linear) -> Option<Linear> {
        let result = match (operator, self.code.known(a), self.code.known(b)) {
            (Arithmetic::Add, ..) => a + b,
            (Arithmetic::Sub, ..) => a - b,
            (Arithmetic::Mul, Some(factor), _) => b * factor,
            (Arithmetic::Mul, _, Some(factor)) => a * factor,
            _ => return None,
        };
        let bounds = self.code.scope.bounds(&result);
        bounds.fits_word().then(|| bounds.only().map_or(result, Linear::of))
    }

    /// `a operator b`; leaves by `overflow` if that is outside the words.
    pub(crate) fn checked(
        &mut self,
        operator: Arithmetic,
        a: &Linear,
        b: &Linear,
        overflow: Then<'_, 'a>,
    ) -> Flow<Linear> {
        if let Some(result) = self.linear(operator, a, b) {
            return Ok(result);
        }
        let [a_bounds, b_bounds] = [a, b].map(|number| self.code.scope.bounds(number).meet(Bounds::WORD));
        let (a, b, bounds) = (self.code.word_of(a), self.code.word_of(b), bounds_of(operator, a_bounds, b_bounds));
        // A remainder is small, but Rust counts it as overflowing when the quotient does.
        let reach = if operator == Arithmetic::Rem { bounds_of(Arithmetic::Div, a_bounds, b_bounds) } else { bounds };
        if !reach.fits_word() {
            let overflows = self.code.op(Opcode::Overflows(operator), &[a, b], Bounds::new(0, 1));
            self.case(&overflows.into(), Ne, &Linear::default(), overflow)?;
        }
        Ok(self.code.arithmetic(operator, a, b, bounds.meet(Bounds::WORD)).into())
    }

    /// The lesser or the greater of two numbers.
    pub(crate) fn extreme(&mut self, code: Opcode, a: &Linear, b: &Linear) -> Linear {
        let wins = if code == Opcode::Min { Le } else { Ge };
        if let Some((winner, _)) = [(a, b), (b, a)].into_iter().find(|(a, b)| self.code.proves(a, wins, b)) {
            return winner.clone();
        }
        let (x, y, pick) =
            (self.code.scope.bounds(a), self.code.scope.bounds(b), if wins == Le { i128::min } else { i128::max });
        let operands = [self.code.word_of(a), self.code.word_of(b)];
        self.code.op(code, &operands, Bounds::new(pick(x.low, y.low), pick(x.high, y.high)).meet(Bounds::WORD)).into()
    }

    /// 1 if two numbers are equal, else 0.
    pub(crate) fn equality(&mut self, a: &Linear, b: &Linear) -> Linear {
        let bounds = Bounds::new(self.code.proves(a, Eq, b), !self.code.proves(a, Ne, b));
        let operands = [self.code.word_of(a), self.code.word_of(b)];
        self.code.op(Opcode::Equal, &operands, bounds).into()
    }

    /// Goes on if a truth value is as `wanted`, and else leaves by `otherwise`.
    pub(crate) fn branch(&mut self, formula: &'a Formula, wanted: bool, otherwise: &Exit) -> Flow {
        self.spend_steps(1)?;
        match &formula.kind {
            FormulaKind::Not(inner) => self.branch(inner, !wanted, otherwise),
            FormulaKind::In(sought, domain) => self.branch_in(sought, domain, wanted, otherwise),
            FormulaKind::Any { clauses, test } if wanted => {
                let search = &mut |this: &mut Self, found| {
                    this.branch_on_none(clauses, test, &Exit::Break(found))?;
                    this.exit(otherwise.clone())
                };
                self.block("found", search).map(drop)
            }
            FormulaKind::Any { clauses, test } => self.branch_on_none(clauses, test, otherwise),
            FormulaKind::Binary(operator @ (Operator::And | Operator::Or), a, b)
                if (*operator == Operator::And) == wanted =>
            {
                self.branch(a, wanted, otherwise)?;
                self.branch(b, wanted, otherwise)
            }
            FormulaKind::Binary(Operator::And | Operator::Or, a, b) => {
                let either = &mut |this: &mut Self, settled| {
                    this.branch(a, !wanted, &Exit::Break(settled))?;
                    this.branch(b, wanted, otherwise)
                };
                self.block("either", either).map(drop)
            }
            FormulaKind::Binary(operator, a, b) if formula.is_truth() => {
                let comparison = if wanted { comparison_of(*operator) } else { comparison_of(*operator).negated() };
                self.compare(a, comparison, b, otherwise)
            }
            _ => {
                let truth = self.truth(formula)?;
                self.failing_to(otherwise.clone(), |this| this.require(&truth, Eq, &Linear::of(wanted)))
            }
        }
    }

    /// Leaves by `found` if `test` holds for some way to satisfy `clauses`.
    fn branch_on_none(&mut self, clauses: &'a [Condition], test: &'a Formula, found: &Exit) -> Flow {
        if !self.is_thorough(clauses) {
            return self.each_turn(clauses, &mut |this| this.branch(test, false, found));
        }
        // Such a test never gives `Imposs`, so to fail can stand for being found.
        let turn = &mut |this: &mut Self| this.branch(test, false, &this.failure.clone());
        self.failing_to(found.clone(), |this| this.each_turn(clauses, turn))
    }

    fn branch_in(&mut self, sought: &'a Formula, domain: &'a Domain, wanted: bool, otherwise: &Exit) -> Flow {
        let items = self.formula(sought)?;
        match domain {
            Domain::Type(ty) => self.decide(wanted, otherwise, &mut |this| this.fit_all(&items, ty, Blame::Fail)),
            Domain::Range(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                self.decide(wanted, otherwise, &mut |this| {
                    this.fit_all(&items, &int(), Blame::Fail)?;
                    let number = this.number_in(items.clone(), sought.span)?;
                    this.require(&number, Ge, &low).and_then(|()| this.require(&number, Le, &high))
                })
            }
            Domain::Terms(terms) => {
                let (bracket, no_match) = (self.bracket_around(terms)?, self.failure.clone());
                let test = &mut |this: &mut Self, then: Then<'_, 'a>| {
                    this.opened_term(&bracket, &|_| true, &mut |this, bracket| {
                        let inside = this.failing_to(no_match.clone(), |this| this.inside(bracket, terms.span))?;
                        this.first(&items, &mut |this, term, _| {
                            this.require_among(term, &inside).and_then(|()| then(this))
                        })
                    })
                };
                self.decide(wanted, otherwise, &mut |this| this.confirm(test))
            }
        }
    }

    fn compare(&mut self, a: &'a Formula, comparison: Comparison, b: &'a Formula, otherwise: &Exit) -> Flow {
        let [a, b] = if matches!(comparison, Eq | Ne) {
            match (&self.formula(a)?[..], &self.formula(b)?[..]) {
                ([Item { shape: Shape::Atom(a), .. }], [Item { shape: Shape::Atom(b), .. }]) => self.comparable(a, b),
                (a, b) => return self.decide(comparison == Eq, otherwise, &mut |this| this.require_equal(a, b)),
            }
        } else {
            [self.number(a)?, self.number(b)?]
        };
        self.failing_to(otherwise.clone(), |this| this.require(&a, comparison, &b))
    }

    /// Goes on if `test` passes or fails as `wanted`, and else leaves by `otherwise`.
    fn decide(&mut self, wanted: bool, otherwise: &Exit, test: &mut dyn FnMut(&mut Self) -> Flow) -> Flow {
        if wanted {
            return self.failing_to(otherwise.clone(), test);
        }
        self.attempt("unless", &mut |this| test(this).and_then(|()| this.exit(otherwise.clone())))
    }

    /// A truth value, as 1 or 0.
    fn truth(&mut self, formula: &'a Formula) -> Flow<Linear> {
        match &formula.kind {
            FormulaKind::Not(inner) => return Ok(&Linear::of(1) - &self.truth(inner)?),
            FormulaKind::Constant(atom) if atom.kind == Kind::Bool => return Ok(Linear::of(atom.value)),
            _ if formula.is_truth() => {}
            _ => return self.formula(formula).and_then(|it| self.value_in(it, &AtomType::bool().into(), formula.span)),
        }
        let (variable, mut may_hold, mut may_fail) = (self.code.variable(Operand::Const(0), "truth"), false, false);
        self.block("test", &mut |this, label| {
            let holds = this.branch(formula, true, &Exit::Break(label));
            (may_hold, may_fail) = (holds.is_ok(), this.targets[label].jumps > 0);
            holds.map(|()| this.code.write(Stmt::Set(variable, Operand::Const(1))))
        })?;
        Ok(if may_hold == may_fail { self.code.read(variable, Bounds::new(0, 1)).into() } else { Linear::of(may_hold) })
    }
}
