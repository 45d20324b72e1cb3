//! Writes the terms that sugar stands for. All have the place of what the user wrote, so messages quote that.

use std::ops::{Add, Div, Mul, Not, Rem, Sub};

use solver_model::rules::{
    Atom, Builtin, Call, Callee, Condition, Domain, Formula, FormulaKind, Operator, Sort, Term, TermKind, Terms, Value,
    Variable, VariableId,
};
use solver_model::span::Span;

/// A formula that Rust's operators can build on.
#[derive(Clone)]
pub(super) struct Expr(pub Formula);

impl Expr {
    fn with(span: Span, kind: FormulaKind) -> Self {
        Self(Formula { span, kind })
    }

    fn known(&self) -> Option<i64> {
        if let FormulaKind::Constant(atom) = self.0.kind { Some(atom.value) } else { None }
    }

    /// Whether it is the constant `true`.
    pub fn is_sure(&self) -> bool {
        self.known() == Some(1)
    }

    pub fn is(self, operator: Operator, other: Self) -> Self {
        match (operator, self.known(), other.known()) {
            (Operator::Add, Some(0), _) | (Operator::And, Some(1), _) | (Operator::Or, Some(0), _) => other,
            (Operator::Add | Operator::Subtract, _, Some(0)) | (Operator::And | Operator::Multiply, _, Some(1)) => self,
            (Operator::Multiply, Some(0), _) | (Operator::Or, Some(1), _) => self,
            _ => Self::with(self.0.span, FormulaKind::Binary(operator, Box::new(self.0), Box::new(other.0))),
        }
    }

    /// The same, which messages are to quote as `span`.
    pub fn at(self, span: Span) -> Self {
        Self::with(span, self.0.kind)
    }

    pub fn among(self, domain: Domain) -> Self {
        Self::with(self.0.span, FormulaKind::In(Box::new(self.0), Box::new(domain)))
    }

    /// `any(for clauses => self)`.
    pub fn for_any(self, clauses: Vec<Condition>) -> Self {
        Self::with(self.0.span, FormulaKind::Any { clauses, test: Box::new(self.0) })
    }

    pub fn term(self) -> Term {
        match self.0.kind {
            FormulaKind::Term(term) => *term,
            _ => Term { span: self.0.span, kind: TermKind::Formula(self.0) },
        }
    }

    /// `..self`.
    pub fn contents(self) -> Term {
        Term { span: self.0.span, kind: TermKind::Contents(Box::new(self.term())) }
    }

    /// `self[index]`.
    pub fn index(self, index: Self) -> Self {
        Self::with(index.0.span, FormulaKind::Index(Box::new(self.contents()), Box::new(index.0)))
    }

    /// `if self`.
    pub fn required(self) -> Condition {
        Condition::If(self.0)
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $operator:ident),*) => {$(
        impl $name for Expr {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.is(Operator::$operator, other)
            }
        }
    )*};
}

arithmetic!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Remainder);

impl Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::with(self.0.span, FormulaKind::Not(Box::new(self.0)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Writer(pub Span);

impl Writer {
    pub fn term(self, kind: TermKind) -> Term {
        Term { span: self.0, kind }
    }

    pub fn terms(self, terms: Vec<Term>) -> Terms {
        Terms { span: self.0, terms }
    }

    pub fn value(self, value: Value) -> Term {
        self.term(TermKind::Constant([value].into()))
    }

    pub fn expr(self, kind: TermKind) -> Expr {
        Expr::with(self.0, FormulaKind::Term(Box::new(self.term(kind))))
    }

    pub fn atom(self, atom: Atom) -> Expr {
        Expr::with(self.0, FormulaKind::Constant(atom))
    }

    pub fn number(self, number: usize) -> Expr {
        self.atom(Atom::number(number as i64))
    }

    pub fn variable(self, id: VariableId) -> Expr {
        self.expr(TermKind::Variable(id))
    }

    /// A new variable, which the user cannot name.
    pub fn fresh(self, sort: Sort, variables: &mut Vec<Variable>) -> Expr {
        let name = match sort {
            Sort::Atom => "s._",
            Sort::Term => "t._",
            Sort::Run => "e.…",
        };
        variables.push(Variable { sort, name: name.into() });
        self.variable(VariableId(variables.len() - 1))
    }

    pub fn builtin(self, builtin: Builtin, arguments: Vec<Term>) -> Expr {
        self.expr(TermKind::Call(Call { callee: Callee::Builtin(builtin), arguments }))
    }

    /// 1 if `value` is `atom`, and else 0.
    pub fn count(self, atom: Atom, value: Expr) -> Expr {
        self.builtin(Builtin::Count, vec![self.value(Value::Atom(atom)), value.term()])
    }

    pub fn all(self, tests: Vec<Expr>) -> Expr {
        self.joined(Operator::And, tests)
    }

    pub fn any(self, tests: Vec<Expr>) -> Expr {
        self.joined(Operator::Or, tests)
    }

    /// Halves keep a long list shallow.
    fn joined(self, operator: Operator, mut tests: Vec<Expr>) -> Expr {
        if tests.len() < 2 {
            return tests.pop().unwrap_or_else(|| self.atom(Atom::bool(operator == Operator::And)));
        }
        let later = tests.split_off(tests.len() / 2);
        self.joined(operator, tests).is(operator, self.joined(operator, later))
    }

    /// `subject: pattern`.
    pub fn matching(self, subject: Term, pattern: Term) -> Condition {
        Condition::Match { subject: self.terms(vec![subject]), pattern: self.terms(vec![pattern]) }
    }

    /// `variable in domain`.
    pub fn each(self, variable: &Expr, domain: Domain) -> Condition {
        Condition::Each { pattern: self.terms(vec![variable.clone().term()]), domain, span: self.0 }
    }

    /// The `count` numbers from 0.
    pub fn below(self, count: Expr) -> Domain {
        Domain::Range(self.number(0).0, (count - self.number(1)).0)
    }

    /// `[for clauses => body]`.
    pub fn collect(self, clauses: Vec<Condition>, body: Term) -> Term {
        if clauses.is_empty() { body } else { self.term(TermKind::For { clauses, body: vec![body] }) }
    }
}
