//! The traits that every generated `State` implements.

use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::iter::{self, FusedIterator};
use core::str::FromStr;

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
#[cfg(feature = "std")]
use solver_analysis::{Model, Progress};
#[cfg(feature = "alloc")]
use solver_analysis::{Solved, Spec};
use solver_core::derivation::Derivation;
use solver_core::table::Column;

use crate::boards::Boards;
use crate::facts::{Facts, Stages};
use crate::fault::FaultSite;
use crate::generated::claims::Claims;
#[cfg(feature = "alloc")]
use crate::search::space::adapters;
use crate::{Fault, FaultKind, Graph, ParseError, Refusal};

/// A state of any puzzle, for code that is generic over puzzles. Only `puzzle!` implements it.
pub trait Puzzle: Compiled + Claims + Ord + Hash + Debug + Display + FromStr<Err = ParseError> {
    /// The puzzle's moves.
    type Move: Copy + Ord + Hash + Debug + Display + FromStr<Err = ParseError> + Send + Sync + 'static;

    /// The name of the module or variant.
    const NAME: &'static str;
    /// The start, after `Admiss`.
    const START: Self;
    /// Every start, after `Admiss`; the first is [`START`](Self::START).
    const STARTS: &'static [Self];
    /// Every move, in move order. With more than 65,536, to use it is a compile error: see
    /// [`legal_moves`](Self::legal_moves).
    const MOVES: &'static [Self::Move];
    /// The moves that the embedded hints name by their places.
    #[doc(hidden)]
    const HINTED: &'static [Self::Move] = Self::MOVES;
    /// The levels, in the order written.
    const LEVELS: &'static [(&'static str, Self)];
    /// The title of each level; empty where it has none.
    const TITLES: &'static [&'static str];
    /// Under `#[graph(solutions)]`, the module's `SOLUTION`.
    #[doc(hidden)]
    const START_SOLUTION: Option<&'static [Self::Move]> = None;
    /// Under `#[graph(solutions)]`, the module's `SOLUTIONS`.
    #[doc(hidden)]
    const LEVEL_SOLUTIONS: &'static [&'static [Self::Move]] = &[];

    /// The state that `mv` leads to.
    fn step(self, mv: Self::Move) -> Result<Self, Refusal>;

    /// Whether any goal matches this state.
    fn is_goal(self) -> Result<bool, Fault>;

    /// This state as `Admiss` gives it back.
    fn admit(self) -> Result<Self, Refusal>;

    /// What `mv` costs from this state. The move must be legal there.
    fn cost(self, mv: Self::Move) -> Result<u32, Fault> {
        const OUTSIDE: &FaultSite = &FaultSite { kind: FaultKind::Misfit, culprit: "Cost" };
        self.cost_at(Self::move_place(mv).ok_or(OUTSIDE.fault())?)
    }

    /// The place of `mv` in [`MOVES`](Self::MOVES), unless one of its arguments is outside its type.
    #[inline]
    fn move_index(mv: Self::Move) -> Option<usize> {
        const { assert!(Self::MOVE_COUNT <= usize::MAX as u64, "this puzzle has more moves than a `usize` counts") };
        Self::move_place(mv).map(|place| place as usize)
    }

    /// Each legal move with the state that it leads to, in move order, with no heap. A move that faults gives its
    /// fault, and the others still follow.
    #[inline]
    fn legal_moves(self) -> impl FusedIterator<Item = Result<(Self::Move, Self), Fault>> + Clone {
        tries(self).filter_map(move |mv| match self.step_at(mv) {
            Ok(next) => Some(Ok((Self::move_at(mv), next))),
            Err(Refusal::Fault(fault)) => Some(Err(fault)),
            Err(Refusal::Impossible | Refusal::Inadmissible) => None,
        })
    }

    // What follows is all that generic code may ask besides, since the command `refal-solver` has no consts to give.

    /// The facts, unless they are known only at run time.
    #[doc(hidden)]
    const FACTS: Option<&'static Facts> = Some(&Facts::of::<Self>());

    /// What is known without running the rules.
    #[doc(hidden)]
    #[inline(always)]
    fn facts() -> &'static Facts {
        const { Self::FACTS.unwrap() }
    }

    /// The move at this place in move order.
    #[doc(hidden)]
    #[inline(always)]
    fn move_at(index: u64) -> Self::Move {
        Self::MOVES[index as usize]
    }

    /// The place of `mv` in move order, unless one of its arguments is outside its type.
    #[doc(hidden)]
    fn move_place(mv: Self::Move) -> Option<u64>;

    /// The first move from `from` on that is tried in this state. Those that are not tried are not legal.
    #[doc(hidden)]
    #[inline(always)]
    fn next_try(self, from: u64) -> Option<u64> {
        (from < Self::facts().moves).then_some(from)
    }

    /// [`step`](Self::step), for the move at this place in move order.
    #[doc(hidden)]
    #[inline(always)]
    fn step_at(self, index: u64) -> Result<Self, Refusal> {
        self.step(Self::move_at(index))
    }

    /// What the embedded graph says of `state`.
    #[doc(hidden)]
    fn embedded_prospect(state: Self) -> Prospect {
        let Some(node) = Graph::embedded().and_then(|graph| graph.node(state)) else { return Prospect::Unknown };
        Prospect::new(node.distance(), node.hint().and_then(Self::move_place))
    }

    /// The moves of the best solution from `state`, or that there is none, if the compiler found that out.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn embedded_solution(state: Self) -> Option<Option<Vec<Self::Move>>> {
        if let Some(graph) = Graph::embedded() {
            return Some(graph.node(state)?.solution().map(|steps| steps.map(|(mv, _)| mv).collect()));
        }
        let of_level = Self::LEVELS.iter().zip(Self::LEVEL_SOLUTIONS).find(|(level, _)| level.1 == state);
        let moves = Self::START_SOLUTION.filter(|_| state == Self::START).or(of_level.map(|(_, &moves)| moves));
        Some(Some(moves?.to_vec()))
    }

    /// Calls `visit` with the puzzle's starts, levels and claims.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn with_spec<T>(visit: impl FnOnce(&Spec<'_>) -> T) -> T {
        adapters::with_spec::<Self, T>(visit)
    }

    /// Calls `visit` with rules on which to prove the claims. They tell `watch` how far the proof has come.
    #[cfg(feature = "std")]
    #[doc(hidden)]
    fn with_model<T>(watch: &mut dyn FnMut(&Progress), visit: impl FnOnce(&mut dyn Model) -> T) -> T {
        visit(&mut adapters::Generated::<Self, _>::audited(watch))
    }
}

/// The moves that are tried in `state`, in move order.
#[inline]
pub fn tries<S: Puzzle>(state: S) -> impl FusedIterator<Item = u64> + Clone {
    iter::successors(state.next_try(0), move |&mv| state.next_try(mv + 1))
}

/// What is known of the way from a state to a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    /// Nothing.
    Unknown,
    /// There is none.
    DeadEnd,
    /// There is one.
    Winnable {
        /// The least cost.
        distance: u64,
        /// The first move of the best, unless the state is a goal.
        hint: Option<u64>,
    },
}

impl Prospect {
    /// That of a goal.
    pub const GOAL: Self = Self::Winnable { distance: 0, hint: None };

    /// That of a node of an explored graph.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn of_node(Solved { graph, best }: &Solved, node: usize) -> Self {
        let hint = (best.lengths[node] > 1).then(|| graph.mv(best.edges[node] as usize));
        Self::new(best.solves(node).then(|| best.costs[node]), hint)
    }

    /// That of a state with this distance, which a dead end lacks.
    #[inline]
    pub fn new(distance: Option<u64>, hint: Option<u64>) -> Self {
        distance.map_or(Self::DeadEnd, |distance| Self::Winnable { distance, hint })
    }
}

/// The packed side of a state, which the searches and the tables work on. Moves are places in move order.
pub trait Compiled: Boards + Copy + Eq + Send + Sync + 'static {
    /// `[u64; N]`.
    type Words: Words;
    /// What a search stores of a move: `u16` if that holds every place, and else `u64`.
    type Place: Place;

    /// How many moves there are.
    const MOVE_COUNT: u64;
    /// How many of them are tried in every state, and the most that are tried in one.
    const TRIES: (u64, u64) = (Self::MOVE_COUNT, Self::MOVE_COUNT);
    /// How many of the lowest bits are used; the rest are zero.
    const BITS: u32;
    /// Whether the rules have a `Cost`; without one, each move costs 1.
    const HAS_COST: bool;
    /// Whether the rules have a goal.
    const HAS_GOAL: bool;
    /// Whether the rules have an `Estimate`.
    const HAS_ESTIMATE: bool = false;

    /// What is proved of the rules, for `Solver`.
    const DERIVATION: Derivation<'static> = Derivation::NONE;

    /// The sentences of `Try`, under the feature `cli`.
    const STAGES: Option<Stages> = None;

    /// How many states are embedded: none under `#[graph(runtime)]`.
    const NODE_COUNT: usize = 0;
    /// How many transitions are embedded.
    const EDGE_COUNT: usize = 0;
    /// The node of the start.
    const START_NODE: usize = 0;
    /// What was added to each row of `BUCKETS`.
    const BUCKET_BIAS: usize = 0;
    /// The bits in the number of one of `TEMPLATES`.
    const TEMPLATE_BITS: usize = 0;
    /// Whether dead ends are left out of the tables.
    const WINNABLE_ONLY: bool = false;

    // The columns of `solver_core::table`. Each is a const of its own, so that the linker can drop it.
    /// Each node's state.
    const STATES: Column<'static> = Column::EMPTY;
    /// What the states of each level share.
    const TEMPLATES: Column<'static> = Column::EMPTY;
    /// Where each bucket's nodes begin.
    const BUCKETS: Column<'static> = Column::EMPTY;
    /// What ranks dense states, in place of `BUCKETS`.
    const DIAGRAM: Column<'static> = Column::EMPTY;
    /// Each node's best move.
    const HINTS: Column<'static> = Column::EMPTY;
    /// Where that move leads.
    const NEXT: Column<'static> = Column::EMPTY;
    /// Each node's distance.
    const DISTANCES: Column<'static> = Column::EMPTY;
    /// Where each node's edges begin.
    const EDGE_STARTS: Column<'static> = Column::EMPTY;
    /// Each edge's move.
    const EDGE_MOVES: Column<'static> = Column::EMPTY;
    /// Each edge's target.
    const EDGE_TARGETS: Column<'static> = Column::EMPTY;
    /// Each edge's cost.
    const EDGE_COSTS: Column<'static> = Column::EMPTY;
    /// The first move between each pair of nodes.
    const ROUTE_MOVES: Column<'static> = Column::EMPTY;

    /// The packed words.
    fn to_words(self) -> Self::Words;

    /// The state with these words, which must have come from a state.
    fn from_words(words: Self::Words) -> Self;

    /// Visits each legal move and its result, in move order. Stops at the first move that faults.
    fn successors(self, visit: impl FnMut(u64, Self)) -> Result<(), (u64, Fault)>;

    /// What the legal move at `index` costs from this state.
    fn cost_at(self, index: u64) -> Result<u32, Fault>;

    /// What `Estimate` gives, or `None` if it rules this state out. Without one it is 0.
    #[inline]
    fn estimate(self) -> Result<Option<u64>, Fault> {
        Ok(Some(0))
    }
}

/// A move's place in move order, as it is stored.
pub trait Place: Copy + Into<u64> + Send + Sync + 'static {
    /// That of the first move.
    const FIRST: Self;

    /// `place`, which must fit.
    fn new(place: u64) -> Self;
}

macro_rules! places {
    ($($ty:ty)*) => {$(
        impl Place for $ty {
            const FIRST: Self = 0;

            #[inline(always)]
            fn new(place: u64) -> Self {
                place as Self
            }
        }
    )*};
}
places!(u16 u64);

/// An array of words.
pub trait Words: Copy + Eq + AsRef<[u64]> + AsMut<[u64]> + Send + Sync + 'static {
    /// All zeros.
    const ZERO: Self;

    /// The words of several arrays, side by side.
    fn flatten(all: &[Self]) -> &[u64];

    /// The same, to change them.
    fn flatten_mut(all: &mut [Self]) -> &mut [u64];
}

impl<const N: usize> Words for [u64; N] {
    const ZERO: Self = [0; N];

    #[inline(always)]
    fn flatten(all: &[Self]) -> &[u64] {
        all.as_flattened()
    }

    #[inline(always)]
    fn flatten_mut(all: &mut [Self]) -> &mut [u64] {
        all.as_flattened_mut()
    }
}
