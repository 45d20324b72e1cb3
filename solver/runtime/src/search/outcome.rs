//! What a search reports beside its solution.

use core::{error::Error, fmt};

use crate::Fault;

/// Why a search gives no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoSolution {
    /// There is none: the search has ruled out every way from the start.
    Unsolvable,
    /// The budget ran out first, so there may be one. See [`Search::max_states`](crate::Search::max_states),
    /// [`Search::max_memory`](crate::Search::max_memory) and [`Stats::limit`].
    OverBudget,
    /// The rules went wrong, in a step, a goal or a cost. With `std`, the fault has a `trace`.
    Fault(Fault),
    /// `Admiss` refuses the start.
    Inadmissible,
    /// The scratch memory is shorter than [`Graph::scratch_len`](crate::Graph::scratch_len).
    ScratchTooSmall {
        /// The length that it must have.
        needed: usize,
    },
}

impl From<Fault> for NoSolution {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl fmt::Display for NoSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            #[cfg(feature = "std")]
            Self::Unsolvable if LEFT_OUT_EVENTS.get() => f.write_str(
                "the problem has no solution (to count on events that may never come, search `.with_events()`)",
            ),
            Self::Unsolvable => f.write_str("the problem has no solution"),
            #[cfg(feature = "std")]
            Self::OverBudget if LAST_LIMIT.get().is_some() => LAST_LIMIT.get().iter().try_for_each(|limit| {
                write!(f, "the search spent its budget before it could finish: the last to do so met {limit}")
            }),
            Self::OverBudget => f.write_str(
                "the search spent its budget before it could finish: it reached the limit on expansions, which \
                 `.max_states(n)` sets (by default at most 50 million, or 20 billion if only the path is kept), or \
                 that on memory, which `.max_memory(bytes)` sets (by default at most 1.2 GB)",
            ),
            Self::Fault(fault) => write!(f, "the rules went wrong: {fault}"),
            Self::Inadmissible => f.write_str("the start is not admissible"),
            Self::ScratchTooSmall { needed } => write!(f, "the scratch memory must be at least {needed} long"),
        }
    }
}

impl Error for NoSolution {}

/// The work of a search. It is the same from a `Node` as from its `State`, and on any number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// Moves tried, legal or not. Of wide moves, only those that the state allows are tried.
    pub tried: u64,
    /// States whose moves were tried, repeats included: what the budget counts.
    pub expanded: u64,
    /// The most states remembered at once, as seen or as on the path.
    pub stored: u64,
    /// The limit that ended the search, in the last call of [`watch`](crate::Search::watch) before `OverBudget`.
    pub limit: Option<Limit>,
    /// What gave the answer.
    pub means: Means,
}

/// How a `Solver` came to its answer. A [`Search`](crate::Search) always reports `Search`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Means {
    /// A search of the rules as they are written.
    #[default]
    Search,
    /// What the compiler embedded.
    Graph,
    /// A* on the rules' `Estimate`. The answer, `Unsolvable` too, is only as true as that is.
    Estimate,
    /// A search from the start and from the goals at once, with backward moves derived from the rules.
    BothEnds,
    /// IDA* on pattern databases derived from the rules.
    PatternDatabases,
    /// A proof that no product of the moves' permutations leads to a goal.
    Group,
    /// Linear algebra, where moves flip fixed bits or add fixed numbers.
    LinearAlgebra,
    /// A way down a chain of subgroups of the moves' permutations. It need not be the best.
    Subgroups,
    /// A search that is guided by how near a state is to a goal. It need not find the best.
    Guided,
}

/// One of the limits of a search's budget, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// On expansions: [`Search::max_states`](crate::Search::max_states).
    Expansions(u64),
    /// On bytes in use: [`Search::max_memory`](crate::Search::max_memory).
    Bytes(u64),
    /// On the states that can be stored, which no option changes.
    Stored(u64),
}

#[cfg(feature = "std")]
std::thread_local! {
    /// What the last `Solver` to give up on this thread met, unless another search has since. `OverBudget` has no room
    /// for that, and its message should still tell what to raise.
    static LAST_LIMIT: core::cell::Cell<Option<Limit>> = const { core::cell::Cell::new(None) };
    /// Whether the last search on this thread had events that it could not count on; likewise for `Unsolvable`.
    static LEFT_OUT_EVENTS: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

#[cfg(feature = "std")]
impl NoSolution {
    /// Has the message of `Unsolvable` mention `with_events` just if events `are_left_out`.
    #[inline]
    pub(crate) fn note_events(are_left_out: bool) {
        LEFT_OUT_EVENTS.set(are_left_out);
    }
}

#[cfg(feature = "std")]
impl Limit {
    /// Has the message of `OverBudget` name this limit, or every limit if there is none.
    #[inline]
    pub(crate) fn note(limit: Option<Self>) {
        LAST_LIMIT.set(limit);
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Expansions(count) => write!(f, "the limit of {count} expansions, which `.max_states(n)` sets"),
            Self::Bytes(count) => write!(f, "the limit of {count} bytes, which `.max_memory(bytes)` sets"),
            Self::Stored(count) => write!(f, "the limit of {count} stored states"),
        }
    }
}
