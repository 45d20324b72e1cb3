//! Formulas, in which truth values and atoms are kept apart.

use super::consts::Known;
use super::evaluate::Answer;
use super::scope::{Scope, TERM_WORK};
use super::variables::{Locals, Place};
use crate::diagnostic::Diagnostic;
use crate::rules::{Atom, AtomType, Callee, Domain, Formula, FormulaKind, Operator, Term, TermKind, Value};
use crate::span::{Name, Span};
use crate::syntax::{self, FormulaKind as Written, Signature};

impl<'a> Scope<'a> {
    pub fn formula(&mut self, formula: &'a syntax::Formula, locals: &mut Locals<'a>) -> Option<Formula> {
        let span = formula.span;
        self.spend(TERM_WORK, span)?;
        let kind = match &formula.kind {
            Written::Term(term) => self.operand(term, locals)?,
            Written::Negate(operand) => match operand.term().map(|term| &term.kind) {
                Some(syntax::TermKind::Number(number)) => FormulaKind::Constant(self.integer(-number, span)?),
                _ => FormulaKind::Negate(Box::new(self.atom_formula(operand, locals)?)),
            },
            Written::Not(operand) => FormulaKind::Not(Box::new(self.truth(operand, locals)?)),
            Written::Binary(operator, left, right) => self.binary(*operator, left, right, locals)?,
            Written::In(operand, name) => {
                let (operand, atoms) = self.atom_formula(operand, locals).zip(self.atom_type(name))?;
                FormulaKind::In(Box::new(operand), Box::new(Domain::Type(atoms.into())))
            }
        };
        self.fold_formula(Formula { span, kind })
    }

    /// A formula that must give an atom.
    pub fn atom_formula(&mut self, formula: &'a syntax::Formula, locals: &mut Locals<'a>) -> Option<Formula> {
        let formula = self.formula(formula, locals)?;
        if formula.is_truth() { self.truth_as_atom(formula.span) } else { Some(formula) }
    }

    pub fn truth_as_atom<T>(&mut self, span: Span) -> Option<T> {
        let error = Diagnostic::error(span, format!("`{}` is a truth value, which is not an atom", self.text(span)));
        self.fail(error.help("test it with `if`, and give a symbol such as `T` or `F` in each case"))
    }

    /// A formula that must give a truth value.
    pub fn truth(&mut self, written: &'a syntax::Formula, locals: &mut Locals<'a>) -> Option<Formula> {
        let formula = self.formula(written, locals)?;
        if formula.is_truth() {
            return Some(formula);
        }
        let text = self.text(formula.span);
        let error = Diagnostic::error(formula.span, format!("expected a truth value, but `{text}` is an atom"));
        self.fail(match (self.first_symbol_given(&formula), formula.term()) {
            (Some(symbol), _) => error
                .note("a function gives atoms, and `T` and `F` are symbols like any other")
                .help(format!("write the condition `{text}: {symbol}`, or compare: `if {text} == {symbol}`")),
            (_, Some(TermKind::Variable(_))) => {
                error.help(format!("compare it: `{text} != 0` or `{text} == T`, for example"))
            }
            _ => error.help(format!("compare it: `{text} != 0`, for example")),
        })
    }

    /// The symbol that most likely means yes, if `formula` calls a function that gives symbols.
    fn first_symbol_given(&self, formula: &Formula) -> Option<&'a str> {
        let Some(TermKind::Call(call)) = formula.term() else { return None };
        let Callee::Function(id) = call.callee else { return None };
        let Signature::Given { results, .. } = &self.items.functions.list[id].body.signature else { return None };
        let mut members = &results.types.first()?.members;
        if let Some(named) = members[0].name().and_then(|(name, _)| self.items.types.get(name)) {
            members = &named.body.as_ref()?.members;
        }
        let symbols = members.iter().filter_map(|member| member.name()).map(|(name, _)| name);
        symbols.filter(|name| self.symbols.contains_key(name)).min_by_key(|&name| !matches!(name, "T" | "True" | "Yes"))
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: &'a syntax::Formula,
        right: &'a syntax::Formula,
        locals: &mut Locals<'a>,
    ) -> Option<FormulaKind> {
        let side = match operator {
            Operator::And | Operator::Or => Self::truth,
            Operator::Equal | Operator::NotEqual => Self::formula,
            _ => Self::atom_formula,
        };
        let (left, right) = side(self, left, locals).zip(side(self, right, locals))?;
        if left.is_truth() != right.is_truth() {
            let (truth, atom) = if left.is_truth() { (&left, &right) } else { (&right, &left) };
            let note =
                format!("`{}` is a truth value, and `{}` is an atom", self.text(truth.span), self.text(atom.span));
            let error = Diagnostic::error(left.span.to(right.span), "a truth value cannot be compared with an atom");
            return self.fail(error.note(note).help("compare the atom with another, such as the symbol `T`"));
        }
        Some(FormulaKind::Binary(operator, Box::new(left), Box::new(right)))
    }

    /// The truth value that `term` names. The outer `None` means that it names none.
    pub fn named_truth(&mut self, term: &syntax::Term) -> Option<Option<bool>> {
        let syntax::TermKind::Name(name) = &term.kind else { return None };
        let Some(item) = self.items.consts.get(name) else {
            return name.parse().ok().filter(|_| !self.symbols.contains_key(name.as_str())).map(Some);
        };
        self.mark_used(item.name.span);
        match self.constant(item, term.span) {
            Some(Known::Truth(truth)) => Some(Some(truth)),
            Some(Known::Terms(_)) => None,
            None => Some(None),
        }
    }

    fn operand(&mut self, term: &'a syntax::Term, locals: &mut Locals<'a>) -> Option<FormulaKind> {
        if let Some(truth) = self.named_truth(term) {
            return truth.map(|truth| FormulaKind::Constant(Atom::bool(truth)));
        }
        let error =
            |found: &str| Diagnostic::error(term.span, format!("a formula needs one atom here, but this is {found}"));
        match self.term(term, Place::EXPRESSION, locals)?.kind {
            kind @ (TermKind::Variable(_) | TermKind::Call(_)) => {
                Some(FormulaKind::Term(Box::new(Term { span: term.span, kind })))
            }
            TermKind::Constant(values) => match values[..] {
                [Value::Atom(atom)] => Some(FormulaKind::Constant(atom)),
                _ => {
                    let error = error(&self.describe(&Known::Terms(values)));
                    self.fail(error.help("compare anything longer in a condition: `expression: pattern`"))
                }
            },
            _ => {
                self.fail(error("`Imposs`").note("a condition whose call gives `Imposs` fails, with no need of a test"))
            }
        }
    }

    /// The type after `in`.
    fn atom_type(&mut self, name: &Name) -> Option<AtomType> {
        let Some(declared) = self.named_type(&name.text, name.span) else {
            return self.unknown_type(&name.text, name.span);
        };
        let ty = declared?.ty;
        if ty.atoms().is_none() {
            let error =
                Diagnostic::error(name.span, format!("`in` takes a type of atoms, and `{}` is not one", name.text));
            return self.fail(error.note(format!("`{}` is `{}`", name.text, self.rules.spell_type(&ty))));
        }
        ty.atoms().cloned()
    }

    fn fold_formula(&mut self, formula: Formula) -> Option<Formula> {
        let is_known = |operand: &Formula| matches!(operand.kind, FormulaKind::Constant(_));
        let is_foldable = match &formula.kind {
            FormulaKind::Negate(operand) | FormulaKind::Not(operand) | FormulaKind::In(operand, _) => is_known(operand),
            FormulaKind::Binary(_, left, right) => is_known(left) && is_known(right),
            _ => false,
        };
        let answer = if is_foldable { self.try_evaluate(|evaluator| evaluator.known_formula(&formula))? } else { None };
        let kind = match answer {
            Some(Answer::Atom(atom)) => FormulaKind::Constant(atom),
            Some(Answer::Truth(truth)) => FormulaKind::Constant(Atom::bool(truth)),
            None => formula.kind,
        };
        Some(Formula { span: formula.span, kind })
    }
}
