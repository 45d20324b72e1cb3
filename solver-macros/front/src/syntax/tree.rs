//! The rules as written. Wherever a part is `None`, its mistake has been reported.

use solver_model::rules::{Attributes, Figure, Mode, Operator, Quantifier, Sort};
use solver_model::span::{Name, Span};

use super::{Grid, LegendEntry, Line};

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
    pub grids: Vec<Item<Option<Grid>>>,
    pub legends: Vec<Item<Option<Vec<LegendEntry>>>>,
    pub states: Vec<Item<Entries<Option<Type>>>>,
    pub moves: Vec<Item<Moves>>,
    pub events: Vec<Item<Moves>>,
    pub starts: Vec<Item<Option<Start>>>,
    pub levels: Vec<Item<Option<Terms>>>,
    pub level_files: Vec<Item<Option<Name>>>,
    pub fairness: Vec<Item<Option<Fairness>>>,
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
    pub mode: Option<(Mode, Span)>,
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

/// The entries of `moves` or `events`, with the types of their arguments.
pub type Moves = Entries<Option<Vec<Type>>>;

#[derive(Debug)]
pub struct Start {
    /// Those of its `for`, if it has one.
    pub clauses: Vec<Condition>,
    pub state: Terms,
}

#[derive(Debug)]
pub struct Fairness {
    pub is_strong: bool,
    /// The patterns that `|` parts.
    pub moves: Vec<Terms>,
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
    pub kind: TypeKind,
}

#[derive(Debug)]
pub enum TypeKind {
    /// A name, or the atoms of a value.
    One(Formula),
    Range(Formula, Formula),
    /// Alternatives, none of which is a union itself.
    Union(Vec<Type>),
    Record(Vec<Type>),
    Sequence(Box<Type>, Option<Length>),
    Bag(Box<Type>, Option<Length>),
    /// The right side of the `symmetric type` that has this name.
    Symmetric(String, Box<Type>),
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
    pub docs: String,
    pub allows_unused: bool,
    /// Those of its `for`, if it has one.
    pub clauses: Vec<Condition>,
    pub levels: Option<Levels>,
    pub claim: Claim,
}

/// The levels that a claim is about.
#[derive(Debug)]
pub enum Levels {
    /// The keyword `levels`.
    Each(Span),
    /// A number, a name or a title.
    One(Formula),
}

#[derive(Debug)]
pub enum Claim {
    Figure(Figure, Operator, Formula),
    States(Quantifier, Clause),
    Steps(Quantifier, Clause),
    Eventually(Clause),
    LeadsTo(Clause, Clause),
    EventuallyAlways(Clause),
    Solves(Terms),
    Unsolvable,
    Bound(Clause),
}

#[derive(Debug)]
pub struct Sentence {
    pub span: Span,
    pub first: bool,
    pub docs: String,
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
    Each { pattern: Terms, domain: Domain },
}

/// What follows `in`.
#[derive(Debug)]
pub enum Domain {
    /// A type's name, or something to look into.
    One(Formula),
    Range(Formula, Formula),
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
    /// `A | B`, after any `s.x @`.
    OneOf(Option<Box<Term>>, Vec<Term>),
    /// `state.x[i]` or `next.x[i]`.
    Field {
        is_next: bool,
        path: Path,
    },
    /// `..term`.
    Contents(Box<Term>),
    /// `{ x: …, y[i]: … }`.
    State(Vec<(Path, Terms)>),
    /// The same, with one line or more among its parts.
    Lined(Vec<(Path, Terms)>, Vec<Line>),
    For(Vec<Condition>, Vec<Term>),
}

/// A field, and any indexes after it.
#[derive(Debug)]
pub struct Path {
    pub span: Span,
    pub field: Name,
    pub indexes: Vec<Formula>,
}

#[derive(Debug)]
pub struct Formula {
    pub span: Span,
    pub kind: FormulaKind,
}

#[derive(Debug)]
pub enum FormulaKind {
    Term(Box<Term>),
    Negate(Box<Formula>),
    Not(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
    In(Box<Formula>, Box<Domain>),
    Index(Box<Formula>, Box<Formula>),
    /// `any(for … => test)` or `all(…)`.
    Quantified {
        is_all: bool,
        clauses: Vec<Condition>,
        test: Option<Box<Formula>>,
    },
}

impl Formula {
    /// The term that is all of this formula.
    pub fn term(&self) -> Option<&Term> {
        if let FormulaKind::Term(term) = &self.kind { Some(term) } else { None }
    }

    /// The name that is all of this formula.
    pub fn name(&self) -> Option<&str> {
        if let TermKind::Name(name) = &self.term()?.kind { Some(name) } else { None }
    }
}

impl Domain {
    pub fn span(&self) -> Span {
        match self {
            Self::One(formula) => formula.span,
            Self::Range(low, high) => low.span.to(high.span),
        }
    }
}

impl Type {
    /// The name that is all of this type.
    pub fn name(&self) -> Option<&str> {
        if let TypeKind::One(formula) = &self.kind { formula.name() } else { None }
    }

    /// Visits each name that stands for a type or a symbol in it, in order.
    pub fn names<'a>(&'a self, visit: &mut dyn FnMut(&'a str, Span, NamePosition)) {
        self.names_at(NamePosition::Alone, visit);
    }

    fn names_at<'a>(&'a self, position: NamePosition, visit: &mut dyn FnMut(&'a str, Span, NamePosition)) {
        match &self.kind {
            TypeKind::One(formula) => formula.name().into_iter().for_each(|name| visit(name, self.span, position)),
            TypeKind::Range(..) => {}
            TypeKind::Symmetric(_, range) => range.names_at(position, visit),
            TypeKind::Union(alternatives) => {
                alternatives.iter().for_each(|ty| ty.names_at(NamePosition::Alternative, visit))
            }
            TypeKind::Record(members) => {
                for (at, member) in members.iter().enumerate() {
                    let is_tag = at == 0 && position == NamePosition::Alternative;
                    member.names_at(if is_tag { NamePosition::Tag } else { NamePosition::Alone }, visit);
                }
            }
            TypeKind::Sequence(element, _) | TypeKind::Bag(element, _) => element.names(visit),
        }
    }
}

/// Where a name stands in a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamePosition {
    Alone,
    /// In a union, where it declares a symbol unless it is a type or a const.
    Alternative,
    /// First in a record in a union, where it always declares a symbol.
    Tag,
}
