//! Formulas. What depends only on consts is folded.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Atom, Builtin, Callee, Domain, Form, Formula, FormulaKind, Kind, Operator, Role, Term, TermKind, Type, Value,
};

use super::variables::{Context, Locals, StateAccess, Within};
use super::{is_constant, is_known};
use crate::resolve::resolver::{Resolver, TERM_WORK};
use crate::syntax::{self, FormulaKind as Written};

impl<'a> Resolver<'a> {
    pub fn formula(&mut self, formula: &'a syntax::Formula, locals: &mut Locals<'a>) -> Option<Formula> {
        let span = formula.span;
        self.spend(TERM_WORK, span)?;
        let kind = match &formula.kind {
            Written::Term(term) => self.operand(term, locals)?,
            Written::Negate(operand) => match operand.term().map(|term| &term.kind) {
                Some(syntax::TermKind::Number(number)) => FormulaKind::Constant(self.integer(-number, span)?),
                _ => FormulaKind::Negate(Box::new(self.number_formula(operand, locals)?)),
            },
            Written::Not(operand) => FormulaKind::Not(Box::new(self.truth(operand, locals)?)),
            Written::Binary(operator, left, right) => self.binary(*operator, left, right, locals)?,
            Written::In(operand, domain) => {
                let (operand, domain) = self.formula(operand, locals).zip(self.domain(domain, locals))?;
                FormulaKind::In(Box::new(operand), Box::new(domain))
            }
            Written::Index(list, index) => {
                let (list, index) =
                    self.looked_into(list, Within::Order, locals).zip(self.number_formula(index, locals))?;
                FormulaKind::Index(Box::new(list), Box::new(index))
            }
            Written::Quantified { is_all, clauses, test } => {
                let (clauses, test) = self.in_loop(clauses, locals, |this, locals| match test {
                    Some(test) => this.truth(test, locals),
                    None => Some(Formula { span, kind: FormulaKind::Constant(Atom::bool(true)) }),
                })?;
                let not = |formula: Formula| Formula { span: formula.span, kind: FormulaKind::Not(Box::new(formula)) };
                let any = |test| Formula { span, kind: FormulaKind::Any { clauses, test: Box::new(test) } };
                return Some(if *is_all { not(any(not(test))) } else { any(test) });
            }
        };
        self.fold_formula(Formula { span, kind })
    }

    /// A formula that must give a number.
    pub fn number_formula(&mut self, formula: &'a syntax::Formula, locals: &mut Locals<'a>) -> Option<Formula> {
        let formula = self.formula(formula, locals)?;
        if !formula.is_truth() {
            return Some(formula);
        }
        let message = format!("expected a number, but `{}` is a truth value", self.text(formula.span));
        self.fail(Diagnostic::error(formula.span, message).help("test it with `if`, or count with `<Count true […]>`"))
    }

    /// A formula that must give a truth value. Where that hangs on the type of a variable, checking will tell.
    pub fn truth(&mut self, written: &'a syntax::Formula, locals: &mut Locals<'a>) -> Option<Formula> {
        let formula = self.formula(written, locals)?;
        if self.may_be_truth(&formula) {
            return Some(formula);
        }
        let text = self.text(formula.span);
        let error = Diagnostic::error(formula.span, format!("expected a truth value, but `{text}` is not one"));
        let result = self.only_result(&formula);
        let symbols = result.iter().filter_map(Type::atoms).filter(|atoms| atoms.kind == Kind::Symbol);
        let symbols = symbols.flat_map(|atoms| atoms.atoms()).map(|atom| self.rules.show_atom(atom));
        self.fail(match symbols.min_by_key(|name| !matches!(&**name, "T" | "True" | "Yes" | "true")) {
            Some(symbol) => error
                .note(format!("the function gives symbols, and `{symbol}` is a symbol like any other"))
                .help(format!("let it give `bool`, or compare: `if {text} == {symbol}`")),
            None => error.help(format!("compare it: `{text} != 0`, for example")),
        })
    }

    fn may_be_truth(&mut self, formula: &Formula) -> bool {
        match (&formula.kind, formula.term()) {
            (_, Some(TermKind::Call(call))) if matches!(call.callee, Callee::Builtin(it) if it != Builtin::Reverse) => {
                false
            }
            (FormulaKind::Term(term), _) if is_constant(term) => false,
            (FormulaKind::Term(_) | FormulaKind::Index(..), _) => {
                self.only_result(formula).is_none_or(|ty| ty.form() == Form::Atom(Kind::Bool))
            }
            _ => formula.is_truth(),
        }
    }

    /// The type of the result, if `formula` calls a function that gives one term.
    fn only_result(&mut self, formula: &Formula) -> Option<Type> {
        let Some(TermKind::Call(call)) = formula.term() else { return None };
        let Callee::Function(id) = call.callee else { return None };
        let Role::Helper { mut results, .. } = self.role_of(id, formula.span)? else {
            return None;
        };
        results.fixed.pop().filter(|_| results.fixed.is_empty())
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: &'a syntax::Formula,
        right: &'a syntax::Formula,
        locals: &mut Locals<'a>,
    ) -> Option<FormulaKind> {
        if let Operator::Equal | Operator::NotEqual = operator
            && let Some((first, second)) = self.whole_state(left, locals).zip(self.whole_state(right, locals))
        {
            let not = if operator == Operator::Equal { "" } else { "!" };
            let error = Diagnostic::error(left.span.to(right.span), "whole states are compared by matching");
            let help = format!("write `{not}any(for {first}: e.same, {second}: e.same)`");
            return self
                .fail(error.note("a formula works on single terms, and a state has one for each field").help(help));
        }
        let side = match operator {
            Operator::And | Operator::Or => Self::truth,
            Operator::Equal | Operator::NotEqual => Self::formula,
            _ => Self::number_formula,
        };
        let (left, right) = side(self, left, locals).zip(side(self, right, locals))?;
        let (truth, other) = if left.is_truth() { (&left, &right) } else { (&right, &left) };
        if truth.is_truth() && !self.may_be_truth(other) {
            let note = format!("`{}` is a truth value, and `{}` is not", self.text(truth.span), self.text(other.span));
            let error = Diagnostic::error(left.span.to(right.span), "these are never equal");
            return self.fail(error.note(note).help("the truth values are `true` and `false`"));
        }
        Some(FormulaKind::Binary(operator, Box::new(left), Box::new(right)))
    }

    /// The right spelling of `formula`, if it is meant as a state of several fields.
    fn whole_state(&self, formula: &syntax::Formula, locals: &Locals) -> Option<String> {
        match &formula.term().filter(|_| self.field_ids.len() > 1)?.kind {
            syntax::TermKind::Name(name) if self.is_declared_symbol(name) || self.items.consts.get(name).is_some() => {
                None
            }
            syntax::TermKind::Name(name) if name == "state" => Some("{..}".into()),
            syntax::TermKind::Name(name) if name == "next" && locals.state == StateAccess::Step => Some(name.clone()),
            syntax::TermKind::State(_) => Some(self.source.text(formula.span)),
            _ => None,
        }
    }

    fn operand(&mut self, written: &'a syntax::Term, locals: &mut Locals<'a>) -> Option<FormulaKind> {
        let error = |found: &str| {
            Diagnostic::error(written.span, format!("a formula needs one term here, but this is {found}"))
        };
        let term = self.term(written, Context::EXPRESSION, locals)?;
        match term.kind {
            TermKind::Formula(formula) => Some(formula.kind),
            TermKind::Constant(ref values) => match values[..] {
                [Value::Atom(atom)] => Some(FormulaKind::Constant(atom)),
                [_] => Some(FormulaKind::Term(Box::new(term))),
                _ => {
                    let error = error(&self.describe(values));
                    self.fail(error.help("compare anything longer in a condition: `expression: pattern`"))
                }
            },
            TermKind::Imposs => {
                self.fail(error("`Imposs`").note("a condition whose call gives `Imposs` fails, with no need of a test"))
            }
            _ => Some(FormulaKind::Term(Box::new(term))),
        }
    }

    fn fold_formula(&mut self, formula: Formula) -> Option<Formula> {
        let is_foldable = match &formula.kind {
            FormulaKind::Negate(operand) | FormulaKind::Not(operand) => is_known(operand),
            FormulaKind::Binary(_, left, right) => is_known(left) && is_known(right),
            FormulaKind::Index(list, index) => is_constant(list) && is_known(index),
            FormulaKind::In(operand, domain) => {
                is_known(operand)
                    && match &**domain {
                        Domain::Type(_) => true,
                        Domain::Range(low, high) => is_known(low) && is_known(high),
                        Domain::Terms(term) => is_constant(term),
                    }
            }
            _ => false,
        };
        if !is_foldable {
            return Some(formula);
        }
        let span = formula.span;
        let term = [Term { span, kind: TermKind::Formula(formula.clone()) }];
        let kind = match self.try_evaluate(|evaluator| evaluator.known_terms(&term, &[], span))?.as_deref() {
            Some([Value::Atom(atom)]) => FormulaKind::Constant(*atom),
            Some(values) => FormulaKind::Term(Box::new(Term { span, kind: TermKind::Constant(values.into()) })),
            None => formula.kind,
        };
        Some(Formula { span, kind })
    }
}
