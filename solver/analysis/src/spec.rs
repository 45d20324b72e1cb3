//! What a puzzle declares and claims, as plain data that generated code can hold in a const.

use core::cmp::Ordering;

pub use solver_core::claims::{Figure, Quantifier};
use solver_core::layout::Layout;

use crate::groups::FairGroup;

/// All that is known of a puzzle without running its rules.
#[derive(Clone, Copy, Debug)]
pub struct Spec<'a> {
    /// The name of its module.
    pub name: &'a str,
    /// The name of each field of a state.
    pub fields: &'a [&'a str],
    /// The words in a state: at least one.
    pub words: usize,
    /// How many moves there are, events among them.
    pub moves: u64,
    /// The name of each entry of `moves` and `events`, with its first move, and whether it may go unused with no warning.
    pub move_names: &'a [(&'a str, u64, bool)],
    /// The most of them that are tried in one state.
    pub most_tries: u64,
    /// The first move that is an event. All later ones are events too.
    pub first_event: u64,
    /// The groups that its `fair` items make.
    pub fairness: &'a [FairGroup<'a>],
    /// The starts, and then the levels.
    pub roots: &'a [Root<'a>],
    /// How many of the roots are starts: at least one.
    pub starts: usize,
    /// Its assertions and bounds, and then their premises.
    pub claims: &'a [Claim<'a>],
    /// Whether it has a goal.
    pub has_goal: bool,
    /// Whether it has a `Cost`; without one, each move costs 1.
    pub has_cost: bool,
    /// Whether it has an `Admiss` that may change a state.
    pub normalises: bool,
    /// Whether it has an `Estimate`.
    pub has_estimate: bool,
    /// The symmetric types of its state, if it has any.
    pub symmetry: Option<&'a Symmetry<'a>>,
    /// Whether exploring keeps one state for each class. A host says `false`, and [`prove`](crate::prove) decides.
    pub by_classes: bool,
}

/// The symmetric types of a state, in rules that are proved to treat the values of each alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry<'a> {
    /// How many values each has.
    pub counts: &'a [u16],
    /// The type of each field.
    pub fields: &'a [Layout<'a>],
    /// For each node of each of those in turn: the symmetric type that it is or that indexes it, counted from 1; or 0.
    pub marks: &'a [u8],
}

/// A start or a level, or a level that stands in for a missing start.
#[derive(Clone, Copy, Debug)]
pub struct Root<'a> {
    /// Its state, before `Admiss`; empty if the host has reported that it has none.
    pub state: &'a [u64],
    /// Its name, if it is a level.
    pub level: Option<&'a str>,
    /// Its title; empty if it has none.
    pub title: &'a str,
    /// Where it was read from, for messages, as `levels.txt:12, "Pillar"`.
    pub source: Option<&'a str>,
}

/// One assertion, or one of the ways of its `for`.
#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    /// What it claims.
    pub kind: ClaimKind<'a>,
    /// The graphs that it is about.
    pub scope: Scope,
    /// What follows `assert`, as it is written.
    pub text: &'a str,
    /// Its doc comment, which may be empty. For a premise, what is so if nothing matches it.
    pub doc: &'a str,
    /// The values of its `for`, as `s.r = 1, s.d = X`; empty if it has none.
    pub values: &'a str,
    /// Whether it was written in a module around this one.
    pub inherited: bool,
    /// How many claims before it lies the first that differs from it only by a permutation of symmetric types.
    pub behind_its_like: usize,
}

/// The graphs that a claim is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// That of all the roots together.
    Graph,
    /// Each level's own.
    Levels,
    /// That of the level at this place among the roots.
    Level(usize),
}

/// What an assertion claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind<'a> {
    /// That a figure of the graph compares so with a number.
    Figure(Figure, Comparison, i64),
    /// That no, every or some state matches, or one on every solution.
    States(Quantifier),
    /// The same of transitions.
    Steps(Quantifier),
    /// Something of every fair run.
    Runs(Temporal),
    /// That these moves lead from the first start to a goal.
    Solves(&'a [u64]),
    /// That no start leads to a goal.
    Unsolvable,
    /// No claim, but a `bound`: only the states that match are explored.
    Bound,
    /// No claim, but what some state or step must match if an assertion is to test anything.
    Premise {
        /// The place of the first of the ways of its `for`. It is enough if one of those is matched.
        first: usize,
        /// Whether it is about steps.
        of_steps: bool,
    },
    /// A claim about another graph than the one in hand.
    Elsewhere,
}

/// How a figure is compared with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// The claims about runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temporal {
    /// `eventually TEST`.
    Eventually,
    /// `whenever TRIGGER eventually TEST`.
    LeadsTo,
    /// `eventually always TEST`.
    EventuallyAlways,
}

/// One of the tests of a claim about states or runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    /// Its only test, or the one after `whenever`.
    First,
    /// The test after the `eventually` of a `whenever`.
    Second,
}

impl Comparison {
    /// Whether `actual` compares so with `value`.
    pub fn holds(self, actual: u128, value: i64) -> bool {
        let order: Ordering = i128::try_from(actual).unwrap_or(i128::MAX).cmp(&value.into());
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }
}

impl ClaimKind<'_> {
    /// Whether the user wrote it with `assert`.
    pub const fn is_assertion(self) -> bool {
        !matches!(self, Self::Bound | Self::Premise { .. } | Self::Elsewhere)
    }

    /// The most deadlocks that it allows, if it sets such a limit.
    pub const fn most_deadlocks(self) -> Option<i64> {
        match self {
            Self::Figure(Figure::Deadlocks, Comparison::Equal | Comparison::LessOrEqual, value) => Some(value),
            Self::Figure(Figure::Deadlocks, Comparison::Less, value) => Some(value.saturating_sub(1)),
            _ => None,
        }
    }

    /// Whether it is a `never` or an `always`.
    pub const fn is_invariant(self) -> bool {
        use Quantifier::{Always, Never};
        matches!(self, Self::States(Never | Always) | Self::Steps(Never | Always))
    }
}

/// The place of the `bound` among `claims`, if there is one.
pub const fn bound_among(claims: &[Claim<'_>]) -> Option<usize> {
    let mut place = 0;
    while place < claims.len() && !matches!(claims[place].kind, ClaimKind::Bound) {
        place += 1;
    }
    if place < claims.len() { Some(place) } else { None }
}

impl Spec<'_> {
    /// Whether a `bound` keeps the graph small.
    pub fn has_bound(&self) -> bool {
        bound_among(self.claims).is_some()
    }

    /// Whether the root at this place is a level that is claimed `unsolvable`.
    pub fn may_be_lost(&self, root: usize) -> bool {
        self.claims.iter().any(|claim| claim.kind == ClaimKind::Unsolvable && self.is_about(claim, root))
    }

    /// Whether `claim` is about the own graph of the root at this place.
    pub fn is_about(&self, claim: &Claim<'_>, root: usize) -> bool {
        claim.scope == Scope::Level(root) || claim.scope == Scope::Levels && self.roots[root].level.is_some()
    }

    /// The claim for which a witness of the one at this place counts.
    pub fn first_like(&self, claim: usize) -> usize {
        if self.by_classes { claim - self.claims[claim].behind_its_like } else { claim }
    }

    /// Whether any move is an event.
    pub const fn has_events(&self) -> bool {
        self.first_event < self.moves
    }

    /// Whether any levels come from a file. Each of those is held to account by itself.
    pub fn has_level_file(&self) -> bool {
        self.roots.iter().any(|root| root.source.is_some())
    }

    /// Whether a claim is about the whole graph.
    pub fn claims_whole_graph(&self) -> bool {
        let explores = |kind| !matches!(kind, ClaimKind::Solves(_) | ClaimKind::Elsewhere);
        self.claims.iter().any(|claim| claim.scope == Scope::Graph && explores(claim.kind))
    }

    /// Whether a proof has to remember every transition, and not only every state.
    pub fn needs_edges(&self) -> bool {
        let follows_edges = |claim: &Claim<'_>| {
            use ClaimKind::{Figure as Of, Runs, States, Steps, Unsolvable};
            use Figure::{DeadEnds, Shortest, Solutions};
            use Quantifier::Needs;
            let follows = matches!(claim.kind, Runs(_) | Unsolvable | Of(Shortest | Solutions | DeadEnds, ..));
            claim.scope == Scope::Graph && (follows || matches!(claim.kind, States(Needs) | Steps(Needs)))
        };
        // A lone start with no events can reach every goal that was found.
        let solvable_is_plain = self.roots.len() == 1 && !self.has_events() && !self.has_estimate;
        self.has_goal && !solvable_is_plain || self.claims.iter().any(follows_edges)
    }
}
