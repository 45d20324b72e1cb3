//! A puzzle as resolution leaves it: the input of checking, lowering, exploring and emitting.

mod claims;
mod digits;
mod grid;
mod moves;
mod print;
mod symmetry;
mod terms;
mod types;
mod values;
mod walk;

pub use claims::*;
pub use digits::*;
pub use grid::{Grid, whole_size};
pub use moves::{MAX_LISTED_MOVES, Move};
pub use solver_core::claims::{Figure, Quantifier};
pub use symmetry::{FairPatterns, OpenClaim, Symmetric};
pub use terms::*;
pub use types::*;
pub use values::{Atom, Value};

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
    /// Its doc comment as plain lines, after those of the modules around it.
    pub docs: String,
    /// The doc comment of each goal, and what follows its keyword.
    pub goal_texts: Vec<[String; 2]>,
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
    /// Every atom type, union and type of a bag's members that is written in a `type`, `state`, `moves` or signature,
    /// in that order of items and then as written. A bag with no type takes its order from the first that holds all
    /// its members, else from their values.
    pub member_types: Vec<Type>,
    /// The atoms of each const of several that is written in a type, as in `type Tile = MAP;`.
    pub const_types: Vec<AtomType>,
    /// The `type` items, for their doc comments.
    pub types: Vec<TypeItem>,
    /// The `pub const` items.
    pub constants: Vec<Constant>,
    /// The `state` item.
    pub state: List<Field>,
    /// The `moves` item, and after its entries those of `events`.
    pub moves: List<MoveName>,
    /// The starts, before `Admiss`. Without a `start` item, the first level of the file is the only one.
    pub starts: Vec<Start>,
    /// The levels, before `Admiss`.
    pub levels: Vec<Start>,
    /// The full path of the file of levels, on which the build depends.
    pub level_file: Option<String>,
    /// The goals.
    pub goals: Vec<Goal>,
    /// Every function.
    pub functions: Vec<Function>,
    /// The grid, if there is one.
    pub grid: Option<Grid>,
    /// `Read`, if it takes a board and gives a state.
    pub read: Option<BoardFunction>,
    /// `Show`, if it takes a state and gives a board.
    pub show: Option<BoardFunction>,
    /// The assertions, inherited ones first.
    pub assertions: Vec<Assertion>,
    /// The groups of moves that the `fair` items make.
    pub fairness: Vec<FairGroup>,
    /// The `fair` items as written, if a type is symmetric.
    pub fair_patterns: Vec<FairPatterns>,
    /// The first clause of each loop whose order follows a symmetric type, and which might end before it meets a
    /// fault. Such a loop makes all its turns.
    pub thorough_loops: Vec<Span>,
}

impl Rules {
    /// Whether any sentence says why it gives `Imposs`.
    pub fn has_reasons(&self) -> bool {
        self.functions.iter().flat_map(|function| &function.sentences).any(|sentence| !sentence.reason.is_empty())
    }

    /// `Admiss`, if it may have a reason to give for refusing a level.
    pub fn explained_admiss(&self) -> Option<FunctionId> {
        self.function(&Role::Admiss).filter(|_| (self.read.is_some() || !self.levels.is_empty()) && self.has_reasons())
    }

    /// `Try`, `Admiss`, `Cost` or `Estimate`.
    pub fn function(&self, role: &Role) -> Option<FunctionId> {
        self.functions.iter().position(|function| function.role == *role).map(FunctionId)
    }
}

/// What `#[graph]` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphOptions {
    /// How much is explored and embedded.
    pub mode: Mode,
    /// Where `routes` is asked for.
    pub routes: Option<Span>,
    /// `max_states`, if it is given.
    pub max_states: Option<u64>,
    /// `max_steps`, if it is given.
    pub max_steps: Option<u64>,
}

/// How much is explored while compiling, and how much of that is embedded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Everything.
    Whole,
    /// `winnable`: the states from which a goal can be reached are embedded.
    Winnable,
    /// `solutions`: only the best solutions are.
    Solutions,
    /// `test`: nothing is explored, and a `#[test]` proves the claims.
    Test,
    /// `runtime`: nothing is explored or proved.
    Runtime,
}

impl Mode {
    /// Whether the compiler explores anything.
    pub fn explores(self) -> bool {
        !matches!(self, Self::Test | Self::Runtime)
    }
}

/// `Read` or `Show`, which is otherwise a helper like any other.
#[derive(Clone, Debug)]
pub struct BoardFunction {
    /// The function.
    pub function: FunctionId,
    /// Its type of board: a bounded sequence of bounded sequences of characters.
    pub board: Type,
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
    /// One term of any other kind, and the narrowest type that holds it or a declared one that does.
    Term(Type, Value),
    /// Several such terms of one type.
    Terms(Type, Vec<Value>),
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
    /// Whether `#[allow(unused)]` stands on it, or around it.
    pub allows_unused: bool,
    /// Whether it is listed in `events`.
    pub is_event: bool,
    /// Whether an argument's type has a mistake, and is a guess.
    pub broken: bool,
}

/// A start or a level.
#[derive(Clone, Debug)]
pub struct Start {
    /// The keyword `start`, or the level's name.
    pub name: Name,
    /// Its attributes.
    pub attributes: Attributes,
    /// One value a field, each of the field's type. For a level from a file, it is the one argument of `Read`.
    pub state: Vec<Value>,
    /// Where its board begins, if it comes from a file.
    pub origin: Option<FileLine>,
}

/// A place in a file of levels.
#[derive(Clone, Debug)]
pub struct FileLine {
    /// The path, as the rules spell it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The title of the level there; empty if it has none.
    pub title: String,
}

impl FileLine {
    /// `levels.txt:12, "Pillar"`, without a title that only repeats the level's `name`.
    pub fn describe(&self, name: &str) -> String {
        let Self { file, line, title } = self;
        let title = crate::words::shortened(title.replace(char::is_control, " "), 60);
        if title.is_empty() || title == name { format!("{file}:{line}") } else { format!("{file}:{line}, \"{title}\"") }
    }
}

impl Start {
    /// Its title; empty if it has none.
    pub fn title(&self) -> &str {
        self.origin.as_ref().map_or("", |origin| &origin.title)
    }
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
    /// Where its current state comes from.
    pub state: CurrentState,
    /// Whether a sentence is missing because of a mistake, so that coverage proves nothing.
    pub broken: bool,
}

/// Where a function finds the state that `state.x` speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurrentState {
    /// It is the one that `Try`, `Admiss`, `Cost` or `Estimate` is given, and so their last terms.
    Given,
    /// It is its own first `State` argument, which begins at this slot.
    Argument(usize),
    /// It is its caller's, if it has one.
    Callers,
}

/// What a function takes and gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// A move and a state, to a state.
    Try,
    /// A state, to a state.
    Admiss,
    /// A move and a state, to a number from 0 to 2^32 - 1.
    Cost,
    /// A state, to a number that is never above its cost to a goal.
    Estimate,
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
