//! What is known of a puzzle without running its rules.
//!
//! Generic code reads it from [`Puzzle::facts`], and never from the consts that it is made of. For generated code that
//! costs nothing, and it lets the command `refal-solver` give the same code rules that it has only just read.

use solver_analysis::{FairGroup, Symmetry};
use solver_core::derivation::Derivation;
use solver_core::grid::Grid;
use solver_core::levels::BoardType;
use solver_core::stages::Sentence;

use crate::generated::Part;
use crate::{Fault, Means, Puzzle};

/// What is known of a puzzle without running its rules. Moves are places in move order.
pub struct Facts {
    /// The name of the module or variant.
    pub name: &'static str,
    /// Its doc comment, after those of the modules around it.
    #[cfg(feature = "cli")]
    pub docs: &'static str,
    /// The doc comment and the text of each goal.
    #[cfg(feature = "cli")]
    pub goals: &'static [[&'static str; 2]],
    /// How many of a state's lowest bits are used; the rest are zero.
    pub bits: u32,
    /// The fields of a state.
    pub fields: &'static [Part],
    /// How many moves there are, events among them.
    pub moves: u64,
    /// How many of them are tried in every state.
    pub least_tries: u64,
    /// The most that are tried in one.
    pub most_tries: u64,
    /// This move and all later ones are events.
    pub first_event: u64,
    /// The groups that the `fair` items make.
    pub fairness: &'static [FairGroup<'static>],
    /// Whether the rules have a goal.
    pub has_goal: bool,
    /// Whether they have levels.
    pub has_levels: bool,
    /// Whether they have a `Cost`; without one, each move costs 1.
    pub has_cost: bool,
    /// Whether they have an `Estimate`.
    pub has_estimate: bool,
    /// The grid and its legend, if there is one.
    pub grid: Option<&'static Grid<'static>>,
    /// What `Read` takes, if there is one.
    pub read_type: Option<&'static BoardType<'static>>,
    /// What is proved of them, for `Solver`.
    pub derivation: Derivation<'static>,
    /// The symmetric types of a state, if it has any.
    pub symmetry: Option<&'static Symmetry<'static>>,
    /// The place among the claims of the `bound`, if there is one.
    pub bound: Option<usize>,
    /// The `max_states` of a module under `#[graph(test)]`.
    pub max_states: Option<u64>,
    /// The sentences of `Try`, if there is a command line to ask about them.
    pub stages: Option<Stages>,
    /// The embedded graph, if there is one.
    pub graph: Option<GraphFacts>,
}

/// The sentences of `Try`, cut into the tests that they make in turn.
#[derive(Clone, Copy)]
pub struct Stages {
    /// Each sentence.
    pub sentences: &'static [Sentence<'static>],
    /// Whether the words of a state and a move get through the sentence at a place, up to and with the stage at a place.
    pub passes: fn(&[u64], u64, usize, usize) -> Result<bool, Fault>,
}

/// The size of an embedded graph.
#[derive(Clone, Copy)]
pub struct GraphFacts {
    /// How many states it has.
    pub states: usize,
    /// How many legal moves they have.
    pub transitions: usize,
    /// Whether dead ends are left out.
    pub is_winnable_only: bool,
    /// The name and the bytes of each table.
    pub tables: &'static [(&'static str, usize)],
}

impl Facts {
    /// Those of generated code.
    pub(crate) const fn of<S: Puzzle>() -> Self {
        let graph = match crate::Graph::<S>::embedded() {
            Some(graph) => Some(GraphFacts {
                states: graph.len(),
                transitions: graph.transitions(),
                is_winnable_only: graph.is_winnable_only(),
                tables: graph.table_sizes(),
            }),
            None => None,
        };
        Self {
            name: S::NAME,
            #[cfg(feature = "cli")]
            docs: S::DOCS,
            #[cfg(feature = "cli")]
            goals: S::GOALS,
            bits: S::BITS,
            fields: S::FIELDS,
            moves: S::MOVE_COUNT,
            least_tries: S::TRIES.0,
            most_tries: S::TRIES.1,
            first_event: if S::FIRST_EVENT < S::MOVE_COUNT { S::FIRST_EVENT } else { S::MOVE_COUNT },
            fairness: S::FAIRNESS,
            has_goal: S::HAS_GOAL,
            has_levels: !S::LEVELS.is_empty(),
            has_cost: S::HAS_COST,
            has_estimate: S::HAS_ESTIMATE,
            grid: S::GRID,
            read_type: S::READ_TYPE,
            derivation: S::DERIVATION,
            symmetry: S::SYMMETRY,
            bound: solver_analysis::bound_among(S::CLAIMS),
            max_states: S::MAX_STATES,
            stages: S::STAGES,
            graph,
        }
    }

    /// How many words a state takes. An interpreted one has zeros after those.
    #[inline(always)]
    pub const fn words(&self) -> usize {
        if self.bits > 64 { self.bits.div_ceil(64) as usize } else { 1 }
    }

    /// Whether what the compiler embedded is only as true as `Estimate`, because it did not explore everything.
    #[inline]
    pub fn embeds_estimated(&self) -> bool {
        self.has_estimate && self.graph.is_none_or(|graph| graph.is_winnable_only)
    }

    /// Whether an answer that `Solver` gave by this `means` is only as true as `Estimate`.
    #[inline]
    pub fn trusts_estimate(&self, means: Means) -> bool {
        means == Means::Estimate || means == Means::Graph && self.embeds_estimated()
    }

    /// Whether the state decides which moves are tried.
    #[inline(always)]
    pub const fn is_narrowed(&self) -> bool {
        self.least_tries < self.moves
    }

    /// Whether any move is an event.
    #[inline(always)]
    pub const fn has_events(&self) -> bool {
        self.first_event < self.moves
    }
}

/// A test of the facts of a puzzle, for the condition of an `if`. Of generated code, only the branch that is taken is
/// compiled.
macro_rules! known {
    ($state:ty, |$facts:ident| $test:expr) => {
        const { matches!(<$state as $crate::Puzzle>::FACTS, Some($facts) if $test) }
            || const { <$state as $crate::Puzzle>::FACTS.is_none() } && {
                let $facts = <$state as $crate::Puzzle>::facts();
                $test
            }
    };
}
pub(crate) use known;
