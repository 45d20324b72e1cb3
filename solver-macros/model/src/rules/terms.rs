//! The core language: sentences, with every name resolved, every const replaced by its value, and no sugar.

use super::{Atom, AtomType, Type, Value};
use crate::id;
use crate::span::Span;

id! {
    /// A place in [`Clause::variables`].
    VariableId
}
id! {
    /// A place in [`Rules::functions`](super::Rules::functions).
    FunctionId
}
id! {
    /// A place among the entries of [`Rules::state`](super::Rules::state).
    FieldId
}

/// `pattern, conditions = result`.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// The whole sentence, without its `;`. The same in every variant that inherits it.
    pub span: Span,
    /// Whether it has `#[first]`: it means to take the first member of a bag that matches.
    pub first: bool,
    /// Its doc comment, if its result is `Imposs` or has a call that may give that.
    pub reason: String,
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
    /// Every variable, those of the result and of loops too. Each `_` is a variable of its own.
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
    /// `if formula`; a fault unless that gives a truth value.
    If(Formula),
    /// `pattern in domain`, among the clauses of a loop: the pattern is matched with each term in turn.
    Each {
        /// The pattern.
        pattern: Terms,
        /// The terms.
        domain: Domain,
        /// The tokens of the domain.
        span: Span,
    },
}

impl Condition {
    /// The tokens of its pattern or its formula.
    pub fn span(&self) -> Span {
        match self {
            Self::Match { pattern, .. } | Self::Each { pattern, .. } => pattern.span,
            Self::If(formula) => formula.span,
        }
    }
}

/// What follows `in`.
#[derive(Clone, Debug)]
pub enum Domain {
    /// The values of a type, in its order.
    Type(Type),
    /// The numbers `low..=high`.
    Range(Formula, Formula),
    /// The terms that an expression gives, each copy in a bag too. `in t.x` is `in ..t.x`.
    Terms(Term),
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
    /// `[formula]`, which is one term.
    Formula(Formula),
    /// `[low..=high]`.
    Range(Formula, Formula),
    /// `<F …>`.
    Call(Call),
    /// `Imposs`; never in a pattern.
    Imposs,
    /// `s.x @ A | B`, only in a pattern: an atom that is of one of these types, and matches the variable.
    OneOf(VariableId, Vec<(Span, AtomType)>),
    /// `state.x`.
    Field(FieldId),
    /// `next.x`, only in a claim about steps.
    NextField(FieldId),
    /// `..term`: what is inside the one bracket that the term gives, and else a fault. A bag's contents have no order.
    Contents(Box<Term>),
    /// `{ x: …, y[i]: … }`, which is one term for each field. In a pattern, only these parts are matched, in turn.
    /// In an expression it is the current state, with each part in turn worked out, checked against its type and
    /// replaced. It needs no current state if it [names every field](names_every_field).
    State(Vec<Part>),
    /// `[for clauses => body]`. `Imposs` in a clause only fails that clause.
    For {
        /// The conditions, each way to satisfy which is a turn.
        clauses: Vec<Condition>,
        /// What each turn gives.
        body: Vec<Term>,
    },
}

/// One part of a state, by name.
#[derive(Clone, Debug)]
pub struct Part {
    /// The name and the indexes.
    pub span: Span,
    /// The field.
    pub field: FieldId,
    /// The way from there to the part, through sequences and records.
    pub indexes: Vec<Formula>,
    /// The pattern or the expression, for one term.
    pub value: Terms,
}

/// Whether `parts`, of which none comes twice, are all of a state that has so many `fields`.
pub fn names_every_field(parts: &[Part], fields: usize) -> bool {
    parts.iter().filter(|part| part.indexes.is_empty()).count() == fields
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
    /// How many of the other terms equal the first.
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
    /// The first term, a bag, with each of the others that it lacks by then. It keeps its type, so a term that is
    /// not of the type of its members is a fault.
    Insert,
    /// The first term, a bag, without one copy of each of the others that it has by then. It keeps its type.
    Remove,
}

/// One term, computed.
#[derive(Clone, Debug)]
pub struct Formula {
    /// Its tokens.
    pub span: Span,
    /// What it is.
    pub kind: FormulaKind,
}

/// The kinds of formula. An operand of the wrong kind is a fault.
#[derive(Clone, Debug)]
pub enum FormulaKind {
    /// A known atom.
    Constant(Atom),
    /// An expression; a fault unless it gives one term, or `Imposs`.
    Term(Box<Term>),
    /// `-a`.
    Negate(Box<Formula>),
    /// `!a`.
    Not(Box<Formula>),
    /// `a operator b`.
    Binary(Operator, Box<Formula>, Box<Formula>),
    /// `a in domain`.
    In(Box<Formula>, Box<Domain>),
    /// The term at an index, from 0, among those that an expression gives. `t.x[i]` is `(..t.x)[i]`. Outside them it is
    /// no match in a pattern, and else a fault.
    Index(Box<Term>, Box<Formula>),
    /// `any(for clauses => test)`, which stops at the first turn that passes. `all` is `!any(… => !test)`.
    Any {
        /// As in [`TermKind::For`].
        clauses: Vec<Condition>,
        /// What is asked in each turn.
        test: Box<Formula>,
    },
}

impl Formula {
    /// Whether its form alone shows that this is a truth value.
    pub fn is_truth(&self) -> bool {
        match &self.kind {
            FormulaKind::Constant(atom) => atom.kind == super::Kind::Bool,
            FormulaKind::Not(_) | FormulaKind::In(..) | FormulaKind::Any { .. } => true,
            FormulaKind::Binary(operator, ..) => !operator.is_arithmetic(),
            FormulaKind::Term(_) | FormulaKind::Negate(_) | FormulaKind::Index(..) => false,
        }
    }

    /// The term that is all of this formula.
    pub fn term(&self) -> Option<&TermKind> {
        if let FormulaKind::Term(term) = &self.kind { Some(&term.kind) } else { None }
    }
}

/// The binary operators, with Rust's meaning. `==` and `!=` take any two terms.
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

impl Operator {
    /// Whether it gives a number.
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Remainder)
    }
}
