//! Sentences, with every name resolved and every const replaced by its value.

use super::types::{Atom, AtomType, Value};
use crate::span::Span;

/// A place in [`Clause::variables`].
pub type VariableId = usize;

/// A place in [`Rules::functions`](super::Rules::functions).
pub type FunctionId = usize;

/// `pattern, conditions = result`.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// The whole sentence, without its `;`. The same in every variant that inherits it.
    pub span: Span,
    /// Whether it has `#[first]`: it means to take the first member of a bag that matches.
    pub first: bool,
    /// When it applies.
    pub clause: Clause,
    /// What it gives.
    pub result: Terms,
}

/// A pattern and its conditions: the left side of a sentence, a goal, or a claim about states.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The pattern.
    pub pattern: Terms,
    /// The conditions, in order.
    pub conditions: Vec<Condition>,
    /// Every variable, the result's too. Each `_` is a variable of its own.
    pub variables: Vec<Variable>,
}

/// What must hold for a sentence to apply.
#[derive(Clone, Debug)]
pub enum Condition {
    /// `expression: pattern`.
    Match {
        /// The expression.
        subject: Terms,
        /// The pattern.
        pattern: Terms,
    },
    /// `if formula`, which is a truth value.
    If(Formula),
}

/// A variable of one clause.
#[derive(Clone, Debug)]
pub struct Variable {
    /// What it stands for.
    pub sort: Sort,
    /// As written: `e.rest`, `s._`.
    pub name: String,
}

/// What a variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// `s.x`: one atom.
    Atom,
    /// `t.x`: one term.
    Term,
    /// `e.x`: any number of terms.
    Run,
}

/// A pattern or an expression.
#[derive(Clone, Debug)]
pub struct Terms {
    /// All its terms or, if it has none, the token next to where they would be.
    pub span: Span,
    /// The terms.
    pub terms: Vec<Term>,
}

/// One term as written. It may stand for any number of terms of a value.
#[derive(Clone, Debug)]
pub struct Term {
    /// Its tokens.
    pub span: Span,
    /// What it is.
    pub kind: TermKind,
}

/// The kinds of term. Patterns are matched from left to right, in bags too, and the first use of a variable binds it.
#[derive(Clone, Debug)]
pub enum TermKind {
    /// An atom, a string or a const; or a formula, range or repeat of nothing but those.
    Constant(std::sync::Arc<[Value]>),
    /// A variable.
    Variable(VariableId),
    /// `( … )`.
    Sequence(Vec<Term>),
    /// `{ … }`.
    Bag(Vec<Term>),
    /// `term^count`. In a pattern, an e-variable has exactly `count` terms, and any other term is known already.
    Repeat {
        /// What is repeated.
        term: Box<Term>,
        /// How many times.
        count: Formula,
    },
    /// `[formula]`, which is an atom.
    Formula(Formula),
    /// `[low..=high]`.
    Range(Formula, Formula),
    /// `<F …>`.
    Call(Call),
    /// `Imposs`; never in a pattern.
    Imposs,
}

/// `<F …>`.
#[derive(Clone, Debug)]
pub struct Call {
    /// What is called.
    pub callee: Callee,
    /// Its argument, an expression.
    pub arguments: Vec<Term>,
}

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// One of the user's functions, `Try`, `Admiss` and `Cost` among them.
    Function(FunctionId),
    /// A built-in.
    Builtin(Builtin),
}

/// The built-in functions. They see only the outermost terms of their argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// How many terms there are.
    Len,
    /// How many of the other terms equal the first, an atom.
    Count,
    /// The sum of numbers.
    Sum,
    /// The least of numbers.
    Min,
    /// The greatest of numbers.
    Max,
    /// The magnitude of one number.
    Abs,
    /// The terms, last first.
    Reverse,
}

/// An atom or a truth value, computed.
#[derive(Clone, Debug)]
pub struct Formula {
    /// Its tokens.
    pub span: Span,
    /// What it is.
    pub kind: FormulaKind,
}

/// The kinds of formula. Truth values stand only where one is wanted, and atoms likewise.
#[derive(Clone, Debug)]
pub enum FormulaKind {
    /// A known atom.
    Constant(Atom),
    /// A known truth value.
    Truth(bool),
    /// A bound variable; a fault unless it holds one atom.
    Variable(VariableId),
    /// A call; a fault unless it gives one atom, or `Imposs`.
    Call(Call),
    /// `-a`.
    Negate(Box<Formula>),
    /// `!a`.
    Not(Box<Formula>),
    /// `a operator b`.
    Binary(Operator, Box<Formula>, Box<Formula>),
    /// `a in NAME`.
    In(Box<Formula>, AtomType),
}

impl Formula {
    /// Whether this is a truth value rather than an atom.
    pub fn is_truth(&self) -> bool {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        match &self.kind {
            FormulaKind::Truth(_) | FormulaKind::Not(_) | FormulaKind::In(..) => true,
            FormulaKind::Binary(operator, ..) => !matches!(operator, Add | Subtract | Multiply | Divide | Remainder),
            _ => false,
        }
    }
}

/// The binary operators, with Rust's meaning. `==` and `!=` take two atoms or two truth values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}
