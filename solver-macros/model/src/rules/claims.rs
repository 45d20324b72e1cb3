//! What is claimed of a puzzle's graph and its runs, and what is assumed of those.

use solver_core::claims::{Figure, Quantifier};

use super::{Clause, OpenClaim, Operator, Rules};
use crate::span::Span;

/// A `bound` or `assert` item or, if it has a `for`, one way to satisfy that, with those variables replaced by their
/// values.
#[derive(Clone, Debug)]
pub struct Assertion {
    /// The claim, without `assert` and `;`.
    pub span: Span,
    /// What it claims.
    pub claim: Claim,
    /// The graphs that it is about.
    pub scope: Scope,
    /// The text of `span`, cut if it is long.
    pub text: String,
    /// Its doc comment, as plain lines. For a premise, what is so if nothing matches it.
    pub docs: String,
    /// The variables of its `for` and their values, as they are shown: `s.r = 1`.
    pub bindings: Vec<String>,
    /// Whether it was written in a module around this one.
    pub inherited: bool,
    /// The same with the variables of its `for`, if it has one and a type is symmetric.
    pub open: Option<OpenClaim>,
    /// How many assertions before it lies the first that differs from it only by a permutation of symmetric types.
    pub behind_its_like: usize,
    /// The `reachable` claims, each made of a part of this one, that hold unless it tests nothing.
    pub premises: Vec<Assertion>,
}

/// The graphs that an assertion is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// That of all the starts and levels together.
    Graph,
    /// Each level's own.
    Levels,
    /// That of the level at this place.
    Level(usize),
}

impl Rules {
    /// The assertions, and then their premises. A claim is known to the machine and the analysis by its place here.
    pub fn claims(&self) -> impl Iterator<Item = &Assertion> {
        self.assertions.iter().chain(self.assertions.iter().flat_map(|assertion| &assertion.premises))
    }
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
    /// `never`, `always`, `reachable` or `needs`.
    States(Quantifier, Clause),
    /// The same with `step`: the clause matches a move and a state, as in `Try`.
    Steps(Quantifier, Clause),
    /// `eventually TEST`.
    Eventually(Clause),
    /// `whenever TEST eventually TEST`.
    LeadsTo(Clause, Clause),
    /// `eventually always TEST`.
    EventuallyAlways(Clause),
    /// `solves`: each move's tokens, and its place in move order.
    Solves(Vec<(Span, u64)>),
    /// `unsolvable`.
    Unsolvable,
    /// No claim, but a `bound` item, whose test is checked and run as that of a claim is.
    Bound(Clause),
}

impl Claim {
    /// Whether its tests match a move and a state, and not a state alone.
    pub fn is_about_steps(&self) -> bool {
        matches!(self, Self::Steps(..))
    }

    /// Its tests of a state or of a step, in the order written. `if formula` alone has the pattern `{..}`.
    pub fn clauses(&self) -> Vec<&Clause> {
        match self {
            Self::States(_, clause) | Self::Steps(_, clause) => vec![clause],
            Self::Eventually(clause) | Self::EventuallyAlways(clause) | Self::Bound(clause) => vec![clause],
            Self::LeadsTo(first, second) => vec![first, second],
            Self::Figure { .. } | Self::Solves(_) | Self::Unsolvable => Vec::new(),
        }
    }
}

/// One of the groups of moves that a `fair` item makes, or one for each key of some patterns.
#[derive(Clone, Debug)]
pub struct FairGroup {
    /// The item.
    pub span: Span,
    /// Whether it is `strong`.
    pub is_strong: bool,
    /// The places of its moves in move order, rising.
    pub moves: Vec<u64>,
    /// What stands in their place if they are many: each pattern's first move, and the count, the stride and the
    /// weight in the key of each of its digits.
    pub patterns: Vec<(u64, Vec<[u64; 3]>)>,
}
