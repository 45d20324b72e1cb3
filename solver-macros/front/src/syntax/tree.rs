//! The rules as written. Wherever a part is `None`, its mistake has been reported.

use crate::rules::{Attributes, Figure, Operator, Quantifier, Sort};
use crate::span::{Name, Span};

/// A `mod` or a `variant`, with only its own items.
#[derive(Debug, Default)]
pub struct Module {
    pub name: Name,
    /// From its first attribute to its closing brace.
    pub span: Span,
    pub visibility: Option<Span>,
    pub attributes: Attributes,
    pub options: Options,
    pub consts: Vec<Item<Const>>,
    pub types: Vec<Item<Option<Type>>>,
    pub states: Vec<Item<Entries<Option<Type>>>>,
    pub moves: Vec<Item<Entries<Option<Vec<Type>>>>>,
    pub starts: Vec<Item<Option<Terms>>>,
    pub levels: Vec<Item<Option<Terms>>>,
    pub goals: Vec<Item<Option<Clause>>>,
    pub functions: Vec<Item<Function>>,
    pub assertions: Vec<Option<Assertion>>,
    pub variants: Vec<Module>,
    /// The declarations that could not be read. Any word in them may have been meant to declare a name.
    pub unread: Vec<Span>,
    /// Whether something could not even be told to be an item, so that any item may be missing.
    pub damaged: bool,
}

/// What a module's attributes ask of the compiler.
#[derive(Debug, Default)]
pub struct Options {
    pub runtime: Option<Span>,
    pub routes: Option<Span>,
    pub max_states: Option<Formula>,
    pub max_steps: Option<Formula>,
    pub drop_invariants: bool,
    /// Whether one of them could not be read.
    pub broken: bool,
}

/// An item, a field or a move. One with no name of its own is named by its keyword.
#[derive(Debug)]
pub struct Item<T> {
    pub name: Name,
    pub span: Span,
    pub attributes: Attributes,
    pub body: T,
}

/// The fields of `state`, or the entries of `moves`.
#[derive(Debug)]
pub struct Entries<T> {
    pub entries: Vec<Item<T>>,
    /// Whether any is missing.
    pub broken: bool,
}

#[derive(Debug)]
pub struct Const {
    pub public: bool,
    pub value: Option<ConstValue>,
}

#[derive(Debug)]
pub enum ConstValue {
    Terms(Terms),
    Formula(Formula),
}

#[derive(Debug)]
pub struct Function {
    pub signature: Signature,
    pub sentences: Vec<Sentence>,
    /// Whether a sentence is missing.
    pub broken: bool,
}

#[derive(Debug)]
pub enum Signature {
    Absent,
    Unread,
    Given { span: Span, arguments: Slots, results: Slots },
}

#[derive(Debug, Default)]
pub struct Slots {
    pub types: Vec<Type>,
    /// Whether the last has a `*`.
    pub repeats: bool,
}

#[derive(Debug)]
pub struct Type {
    pub span: Span,
    pub shape: Shape,
    /// The alternatives of its atom type: at least one.
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub enum Shape {
    Atom,
    Sequence(Option<Length>),
    Bag(Option<Length>),
}

#[derive(Debug)]
pub enum Member {
    One(Formula),
    Range(Formula, Formula),
}

#[derive(Debug)]
pub enum Length {
    Exactly(Formula),
    Between(Option<Formula>, Formula),
}

#[derive(Debug)]
pub struct Assertion {
    /// The claim's keyword.
    pub keyword: Name,
    /// The claim.
    pub span: Span,
    pub claim: Claim,
}

#[derive(Debug)]
pub enum Claim {
    Figure(Figure, Operator, Formula),
    States(Quantifier, Clause),
    Solves(Terms),
    Unsolvable,
}

#[derive(Debug)]
pub struct Sentence {
    pub span: Span,
    pub first: bool,
    pub clause: Clause,
    pub result: Terms,
}

#[derive(Debug)]
pub struct Clause {
    pub pattern: Terms,
    pub conditions: Vec<Condition>,
}

#[derive(Debug)]
pub enum Condition {
    Match { subject: Terms, pattern: Terms },
    If(Formula),
}

#[derive(Debug)]
pub struct Terms {
    /// All the terms or, if there are none, the token next to where they would be.
    pub span: Span,
    pub terms: Vec<Term>,
}

#[derive(Debug)]
pub struct Term {
    pub span: Span,
    pub kind: TermKind,
}

#[derive(Debug)]
pub enum TermKind {
    Number(i128),
    /// A character or a string.
    Text(String),
    Name(String),
    Variable(Sort, String),
    Sequence(Vec<Term>),
    Bag(Vec<Term>),
    Repeat(Box<Term>, Formula),
    Formula(Formula),
    Range(Formula, Formula),
    Call(Name, Vec<Term>),
}

#[derive(Debug)]
pub struct Formula {
    pub span: Span,
    pub kind: FormulaKind,
}

#[derive(Debug)]
pub enum FormulaKind {
    /// A number, text, a name, a variable or a call.
    Term(Box<Term>),
    Negate(Box<Formula>),
    Not(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
    In(Box<Formula>, Name),
}

impl Formula {
    /// The term that is all of this formula.
    pub fn term(&self) -> Option<&Term> {
        if let FormulaKind::Term(term) = &self.kind { Some(term) } else { None }
    }
}

impl Member {
    /// The name that is all of this member.
    pub fn name(&self) -> Option<(&str, Span)> {
        let Self::One(formula) = self else { return None };
        let term = formula.term()?;
        if let TermKind::Name(name) = &term.kind { Some((name, term.span)) } else { None }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::One(formula) => formula.span,
            Self::Range(low, high) => low.span.to(high.span),
        }
    }
}
