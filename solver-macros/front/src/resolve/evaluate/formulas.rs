//! Formulas and built-in functions.

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, Builtin, Domain, Formula, FormulaKind, Kind, Operator, Term, TermKind};
use solver_model::span::Span;

use super::matching::Frame;
use super::rope::{Leaf, Rope};
use super::{Evaluated, Evaluator, NODE_WORK, NoValue, STEP_WORK, fault};

fn checked(number: Option<i64>, span: Span) -> Evaluated<Atom> {
    number.map_or_else(|| fault(span, FaultKind::Overflow), |number| Ok(Atom::number(number)))
}

impl Evaluator<'_, '_> {
    pub(super) fn formula(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<Leaf> {
        let span = formula.span;
        self.nested(span, |this| match &formula.kind {
            FormulaKind::Term(term) => match &term.kind {
                TermKind::Call(call) => this.call(call, span, frame),
                _ => this.plain_term(term, frame),
            }
            .and_then(|run| this.only_term(&run, span)),
            FormulaKind::Binary(operator, a, b) => this.binary(*operator, a, b, span, frame).map(Leaf::Atom),
            _ => this.plain_formula(formula, frame),
        })
    }

    /// The rarer formulas, kept apart so that the frames of a deep recursion stay small.
    fn plain_formula(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<Leaf> {
        let span = formula.span;
        Ok(Leaf::Atom(match &formula.kind {
            FormulaKind::Constant(atom) => *atom,
            FormulaKind::Negate(a) => checked(self.number(a, frame)?.checked_neg(), span)?,
            FormulaKind::Not(a) => Atom::bool(!self.truth(a, frame)?),
            FormulaKind::In(sought, domain) => Atom::bool(self.is_in(sought, domain, frame)?),
            FormulaKind::Any { clauses, test } => Atom::bool(self.any(clauses, test, frame)?),
            FormulaKind::Index(list, index) => {
                let terms = self.indexable(list, frame)?;
                return self.indexed(&terms, index, frame).map(|(_, leaf)| leaf.clone());
            }
            FormulaKind::Term(_) | FormulaKind::Binary(..) => return self.formula(formula, frame),
        }))
    }

    /// The terms of `list`, unless they are the contents of a bag.
    fn indexable(&mut self, list: &Term, frame: &Frame) -> Evaluated<Rope> {
        let TermKind::Contents(bracket) = &list.kind else { return self.term(list, frame) };
        let run = self.term(bracket, frame)?;
        match self.only_term(&run, bracket.span)? {
            Leaf::Sequence(terms) => Ok(terms),
            _ => {
                let message = format!("expected a sequence or a record, found {}", self.show(&run));
                Err(NoValue::Outside(Box::new(Diagnostic::error(bracket.span, message))))
            }
        }
    }

    /// The place that `index` gives, and the term of `terms` that is there.
    pub(super) fn indexed<'r>(
        &mut self,
        terms: &'r Rope,
        index: &Formula,
        frame: &Frame,
    ) -> Evaluated<(usize, &'r Leaf)> {
        let at = self.number(index, frame)?;
        usize::try_from(at).ok().and_then(|at| Some((at, terms.get(at)?))).ok_or_else(|| {
            let message =
                format!("the index {at} lies outside {}", solver_model::words::count(terms.len() as u64, "term"));
            NoValue::Outside(Box::new(Diagnostic::error(index.span, message).note("an index counts from 0")))
        })
    }

    fn is_in(&mut self, sought: &Formula, domain: &Domain, frame: &Frame) -> Evaluated<bool> {
        let (span, sought) = (sought.span, self.formula(sought, frame)?);
        Ok(match domain {
            Domain::Type(ty) => self.typed(ty, &sought, span)?.is_some(),
            Domain::Range(low, high) => {
                let range = self.number(low, frame)?..=self.number(high, frame)?;
                sought.atom().is_some_and(|atom| atom.kind == Kind::Number && range.contains(&atom.value))
            }
            Domain::Terms(term) => {
                let terms = self.term(term, frame)?;
                self.spend(terms.size() * STEP_WORK / 4, span)?;
                terms.items().into_iter().any(|term| term.equals(&sought))
            }
        })
    }

    /// What is inside the bracket that `term` gives. A bag's members come in the order of their type.
    pub(super) fn contents(&mut self, term: &Term, frame: &Frame) -> Evaluated<Rope> {
        let run = self.term(term, frame)?;
        match self.only_term(&run, term.span)? {
            Leaf::Sequence(terms) => Ok(terms),
            Leaf::Bag(members, ty) => self.ordered(&members, ty.as_ref(), term.span).map(|it| Rope::of_leaves(&it)),
            Leaf::Atom(_) => fault(term.span, format!("expected a bracket, found {}", self.show(&run))),
        }
    }

    pub(super) fn only_term(&self, run: &Rope, span: Span) -> Evaluated<Leaf> {
        match run.get(0) {
            Some(leaf) if run.len() == 1 => Ok(leaf.clone()),
            _ => fault(span, format!("expected one term, found {}", self.show(run))),
        }
    }

    pub(super) fn truth(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<bool> {
        match self.formula(formula, frame)? {
            Leaf::Atom(Atom { kind: Kind::Bool, value }) => Ok(value != 0),
            other => fault(formula.span, format!("expected a truth value, found {}", self.show(&other.into()))),
        }
    }

    pub(super) fn number(&mut self, formula: &Formula, frame: &Frame) -> Evaluated<i64> {
        self.formula(formula, frame).and_then(|leaf| self.as_number(&leaf, formula.span))
    }

    fn as_number(&self, item: &Leaf, span: Span) -> Evaluated<i64> {
        match item {
            Leaf::Atom(Atom { kind: Kind::Number, value }) => Ok(*value),
            _ => fault(span, format!("expected a number, found {}", self.show(&item.clone().into()))),
        }
    }

    fn binary(&mut self, operator: Operator, a: &Formula, b: &Formula, span: Span, frame: &Frame) -> Evaluated<Atom> {
        Ok(Atom::bool(match operator {
            Operator::And => self.truth(a, frame)? && self.truth(b, frame)?,
            Operator::Or => self.truth(a, frame)? || self.truth(b, frame)?,
            Operator::Equal | Operator::NotEqual => {
                let (a, b) = (self.formula(a, frame)?, self.formula(b, frame)?);
                if a.atom().is_none() {
                    self.spend(STEP_WORK * Rope::from(a.clone()).size(), span)?;
                }
                a.equals(&b) == (operator == Operator::Equal)
            }
            _ => return on_numbers(operator, self.number(a, frame)?, self.number(b, frame)?, span),
        }))
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, argument: &Rope, span: Span) -> Evaluated<Rope> {
        if builtin == Builtin::Len {
            return Ok(Leaf::Atom(Atom::number(argument.len() as i64)).into());
        }
        self.spend(STEP_WORK * argument.size(), span)?;
        let items = argument.items();
        let numbers = || items.iter().map(|item| self.as_number(item, span)).collect::<Evaluated<Vec<_>>>();
        let extreme = |found: Option<i64>| found.map_or_else(|| fault(span, FaultKind::Empty), |n| Ok(Atom::number(n)));
        let atom = match (builtin, &items[..]) {
            (Builtin::Reverse, _) => {
                self.spend(2 * NODE_WORK * items.len(), span)?;
                return Ok(Rope::of(0..items.len(), &|at| items[items.len() - 1 - at].clone()));
            }
            (Builtin::Insert | Builtin::Remove, [Leaf::Bag(members, ty), others @ ..]) => {
                return self.edit_bag(builtin == Builtin::Insert, members, ty.as_ref(), others, span).map(Rope::from);
            }
            (Builtin::Count, [sought, rest @ ..]) => {
                Atom::number(rest.iter().filter(|item| item.equals(sought)).count() as i64)
            }
            (Builtin::Sum, _) => checked(numbers()?.into_iter().try_fold(0, i64::checked_add), span)?,
            (Builtin::Min, _) => extreme(numbers()?.into_iter().min())?,
            (Builtin::Max, _) => extreme(numbers()?.into_iter().max())?,
            (Builtin::Abs, [number]) => checked(self.as_number(number, span)?.checked_abs(), span)?,
            (Builtin::Abs, _) => {
                return fault(span, format!("`Abs` takes one number, but gets {}", self.show(argument)));
            }
            (Builtin::Count, _) => return fault(span, "`Count` takes a term first, but gets nothing"),
            _ => return fault(span, format!("`{builtin:?}` takes a bag first, but gets {}", self.show(argument))),
        };
        Ok(Leaf::Atom(atom).into())
    }
}

fn on_numbers(operator: Operator, a: i64, b: i64, span: Span) -> Evaluated<Atom> {
    let number = match operator {
        Operator::Less => return Ok(Atom::bool(a < b)),
        Operator::LessOrEqual => return Ok(Atom::bool(a <= b)),
        Operator::Greater => return Ok(Atom::bool(a > b)),
        Operator::GreaterOrEqual => return Ok(Atom::bool(a >= b)),
        Operator::Divide | Operator::Remainder if b == 0 => return fault(span, FaultKind::DivisionByZero),
        Operator::Divide => a.checked_div(b),
        Operator::Remainder => a.checked_rem(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Subtract => a.checked_sub(b),
        _ => a.checked_add(b),
    };
    checked(number, span)
}
