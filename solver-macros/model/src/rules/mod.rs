//! A puzzle as resolution leaves it: the input of checking, lowering, exploring and emitting.

mod moves;
mod pack;
mod print;
mod terms;
mod types;

pub use moves::Move;
pub use terms::*;
pub use types::*;

use crate::span::{Name, Span};

/// A `mod` or a `variant`.
#[derive(Clone, Debug)]
pub struct Module {
    /// Its name.
    pub name: Name,
    /// The tokens of its visibility. A variant has none, and is public.
    pub visibility: Option<Span>,
    /// Its attributes.
    pub attributes: Attributes,
    /// Its rules, with all that it inherits.
    pub rules: Rules,
    /// Its variants, in the order written.
    pub variants: Vec<Module>,
}

/// The attributes of an item.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    /// The tokens of each `#[…]` that passes to the generated item, doc comments among them.
    pub passed: Vec<Span>,
    /// Whether it, or a module around it, has `#[allow(unused)]`.
    pub allow_unused: bool,
}

/// The rules of one module or variant.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Whether an error was reported that leaves something here missing or wrong.
    /// Such rules are still checked and get stubs, but are neither lowered nor explored.
    pub broken: bool,
    /// What `#[graph]` asks for.
    pub graph: GraphOptions,
    /// The name of each symbol, move names among them.
    pub symbols: Vec<String>,
    /// Every atom type written in a `type`, `state`, `moves` or signature, in that order of items and then as
    /// written. A bag with no type takes its order from the first that holds all its atoms, else from their values.
    pub atom_types: Vec<AtomType>,
    /// The `type` items, for their doc comments.
    pub types: Vec<TypeItem>,
    /// The `pub const` items.
    pub constants: Vec<Constant>,
    /// The `state` item.
    pub state: List<Field>,
    /// The `moves` item.
    pub moves: List<MoveName>,
    /// The start, before `Admiss`.
    pub start: Option<Start>,
    /// The levels, before `Admiss`.
    pub levels: Vec<Start>,
    /// The goals.
    pub goals: Vec<Goal>,
    /// Every function.
    pub functions: Vec<Function>,
    /// The assertions, inherited ones first.
    pub assertions: Vec<Assertion>,
}

impl Rules {
    /// `Try`, `Admiss` or `Cost`.
    pub fn function(&self, role: &Role) -> Option<FunctionId> {
        self.functions.iter().position(|function| function.role == *role)
    }
}

/// What `#[graph]` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphOptions {
    /// `runtime`: no graph is explored.
    pub runtime: bool,
    /// Where `routes` is asked for.
    pub routes: Option<Span>,
    /// `max_states`, or its default.
    pub max_states: u64,
    /// `max_steps`, if it is given.
    pub max_steps: Option<u64>,
}

/// A `type` item.
#[derive(Clone, Debug)]
pub struct TypeItem {
    /// Its name.
    pub name: Name,
    /// Its attributes.
    pub attributes: Attributes,
    /// What it stands for.
    pub ty: Type,
}

/// A `pub const`.
#[derive(Clone, Debug)]
pub struct Constant {
    /// Its name.
    pub name: Name,
    /// Its attributes.
    pub attributes: Attributes,
    /// Its value, unless that has a mistake.
    pub value: Option<ConstantValue>,
}

/// What a `pub const` may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConstantValue {
    /// One number.
    Number(i64),
    /// Any number of characters.
    Text(String),
}

/// The `state` or the `moves` item.
#[derive(Clone, Debug)]
pub struct List<T> {
    /// Its keyword, or the module's name if it is missing.
    pub span: Span,
    /// Its attributes.
    pub attributes: Attributes,
    /// Its entries.
    pub entries: Vec<T>,
    /// Whether it is missing, or has an entry that is missing or whose type is a guess.
    pub broken: bool,
}

/// A field of the state.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: Name,
    /// Its attributes.
    pub attributes: Attributes,
    /// Its type.
    pub ty: Type,
    /// Whether its type has a mistake, so that `ty` is a guess.
    pub broken: bool,
}

/// One entry of `moves`: a move, or a family of them if it has arguments.
#[derive(Clone, Debug)]
pub struct MoveName {
    /// Its name.
    pub name: Name,
    /// Its attributes.
    pub attributes: Attributes,
    /// Its name as a symbol.
    pub symbol: Atom,
    /// The types of its arguments.
    pub arguments: Vec<Type>,
    /// Whether an argument's type has a mistake, and is a guess.
    pub broken: bool,
}

/// The start or a level.
#[derive(Clone, Debug)]
pub struct Start {
    /// The keyword `start`, or the level's name.
    pub name: Name,
    /// Its attributes.
    pub attributes: Attributes,
    /// One value a field, each of the field's type.
    pub state: Vec<Value>,
}

/// A `goal` item.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Its keyword.
    pub span: Span,
    /// The states that it takes.
    pub clause: Clause,
    /// Whether it was written in a module around this one.
    pub inherited: bool,
}

/// A function.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: Name,
    /// Its attributes.
    pub attributes: Attributes,
    /// What it takes and gives.
    pub role: Role,
    /// Its sentences, less those that have a mistake or that a variant drops.
    pub sentences: Vec<Sentence>,
    /// Whether it was written in a module around this one.
    pub inherited: bool,
    /// Whether a sentence is missing because of a mistake, so that coverage proves nothing.
    pub broken: bool,
}

/// What a function takes and gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "most functions are helpers")]
pub enum Role {
    /// A move and a state, to a state.
    Try,
    /// A state, to a state.
    Admiss,
    /// A move and a state, to a number from 0 to 2^32 - 1.
    Cost,
    /// As its signature says.
    Helper {
        /// What it takes.
        arguments: Slots,
        /// What it gives.
        results: Slots,
    },
    /// Its signature is missing or has a mistake.
    Unknown,
}

/// An `assert` item.
#[derive(Clone, Debug)]
pub struct Assertion {
    /// The claim, without `assert` and `;`.
    pub span: Span,
    /// What it claims.
    pub claim: Claim,
    /// Whether it was written in a module around this one.
    pub inherited: bool,
}

/// What an assertion claims.
#[derive(Clone, Debug)]
pub enum Claim {
    /// `figure comparison value`.
    Figure {
        /// What is counted.
        figure: Figure,
        /// One of the six comparisons.
        comparison: Operator,
        /// What it is compared with.
        value: i64,
    },
    /// `never`, `always` or `reachable`.
    States(Quantifier, Clause),
    /// `solves`: each move's tokens, and its place in move order.
    Solves(Vec<(Span, usize)>),
    /// `unsolvable`.
    Unsolvable,
}

/// The figures of a graph that can be asserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its keyword")]
pub enum Figure {
    States,
    Transitions,
    Goals,
    Shortest,
    Solutions,
    Depth,
    DeadEnds,
    Deadlocks,
}

/// How many states a claim is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its keyword")]
pub enum Quantifier {
    Never,
    Always,
    Reachable,
}
