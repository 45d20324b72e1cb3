//! Searches of a puzzle, on its embedded tables or on its generated code. Start from [`Search`].
//!
//! The other types here record a search's options in its type. Only generic code has to name them.

// `example.rs` is no module: it is the puzzle that the doc comments include.
pub(crate) mod budget;
mod events;
pub(crate) mod faults;
mod outcome;
mod position;
mod roots;
pub(crate) mod rules;
mod scratch;

#[cfg(feature = "alloc")]
mod a_star;
#[cfg(feature = "alloc")]
mod backtracking;
#[cfg(feature = "alloc")]
mod best_solutions;
#[cfg(feature = "alloc")]
mod breadth_first;
#[cfg(feature = "alloc")]
mod cheapest;
#[cfg(feature = "alloc")]
mod depth_first;
#[cfg(feature = "alloc")]
mod ida_star;
#[cfg(feature = "alloc")]
mod layers;
#[cfg(feature = "std")]
pub(crate) mod pool;
#[cfg(feature = "alloc")]
mod solution;
#[cfg(feature = "alloc")]
pub(crate) mod space;
#[cfg(feature = "alloc")]
pub(crate) mod store;
#[cfg(feature = "std")]
mod threads;
#[cfg(feature = "alloc")]
pub(crate) mod workers;

use core::fmt;
use core::marker::PhantomData;

use budget::{Budget, Meter};
use events::EventFilter;
pub use outcome::{Limit, Means, NoSolution, Stats};
pub use position::Position;
pub use roots::Roots;
pub use rules::{Allow, AsWritten, Order, Rules, Until};
pub use scratch::Steps;
#[cfg(feature = "alloc")]
pub use solution::Solution;
#[cfg(feature = "std")]
pub use threads::Threads;
#[cfg(feature = "alloc")]
pub use workers::Workers;

use crate::Puzzle;

/// The moves of the puzzle that `P` belongs to.
type MoveOf<P> = <<P as Position>::State as Puzzle>::Move;

/// What a search stores of one of those.
#[cfg(feature = "alloc")]
type PlaceOf<P> = <<P as Position>::State as crate::puzzle::Compiled>::Place;

/// A search from one state: set its options, in any order, then call the algorithm.
///
/// | Algorithm | Finds | Remembers |
/// |---|---|---|
/// | [`backtracking`](Self::backtracking) | the first solution in move order | the path |
/// | [`depth_first`](Self::depth_first) | the same, in linear time | every state |
/// | [`breadth_first`](Self::breadth_first) | the fewest moves | every state |
/// | [`iterative_deepening`](Self::iterative_deepening) | the same | the path |
/// | [`cheapest`](Self::cheapest) | the best solution | every state |
/// | [`a_star`](Self::a_star) | the least cost, guided by an estimate | every state |
/// | [`ida_star`](Self::ida_star) | the same | the path |
/// | [`best_solutions`](Self::best_solutions), [`count_best`](Self::count_best) | all that tie for best | every state |
/// | [`all_solutions`](Self::all_solutions) | all with no repeated state | the path |
/// | [`layers`](Self::layers) | how many states lie at each depth | every state |
///
/// Those need the `alloc` feature; [`breadth_first_in`](Self::breadth_first_in) and
/// [`cheapest_in`](Self::cheapest_in) need no heap. A solution ends at its first goal. No search recurses.
///
/// A search may call its closures on states that it then has no need of, and more than once on one state.
///
/// ```
#[doc = include_str!("example.rs")]
/// use frog::{GRAPH, Move::*};
///
/// let dry = solver::Search::new(GRAPH.start()).allow(|_, _, next| next.stone() != 2).breadth_first()?;
/// assert_eq!(dry.moves(), [Step, Leap, Step]);
/// # Ok::<(), solver::NoSolution>(())
/// ```
#[derive(Clone, Copy)]
#[must_use = "a search does nothing until one of its algorithms is called"]
pub struct Search<P, R = AsWritten, W = fn(Stats), T = OneThread, O = P> {
    pub(crate) start: O,
    /// Whether the start has been through `Admiss`, which might change it again.
    pub(crate) is_admitted: bool,
    pub(crate) rules: R,
    with_events: bool,
    pub(crate) budget: Budget,
    pub(crate) watch: W,
    pub(crate) workers: T,
    position: PhantomData<P>,
}

/// The workers of a search that runs on the calling thread alone.
#[derive(Clone, Copy, Debug)]
pub struct OneThread;

impl<P: Position> Search<P> {
    /// A search from a [`Node`](crate::Node), which walks the embedded tables, or from a `State`, which runs the
    /// generated code. Both give the same results, except that the tables of `#[graph(winnable)]` lack the dead ends.
    ///
    /// A state passes through `Admiss` first. If it is refused, the search gives [`NoSolution::Inadmissible`].
    pub const fn new(start: P) -> Self {
        Self::from_roots(start)
    }
}

impl<P, O> Search<P, AsWritten, fn(Stats), OneThread, O> {
    const fn from_roots(start: O) -> Self {
        let (rules, budget, workers) = (AsWritten, Budget::DEFAULT, OneThread);
        Self {
            start,
            is_admitted: false,
            with_events: false,
            rules,
            budget,
            watch: |_| (),
            workers,
            position: PhantomData,
        }
    }
}

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T, O> Search<P, R, W, T, O> {
    /// Searches for the states that `goal` accepts, in place of the puzzle's goals and of any earlier `until`.
    pub fn until<F: Fn(P::State) -> bool>(self, goal: F) -> Search<P, Until<R, F>, W, T, O> {
        self.with_rules(|rules| Until { rules, goal })
    }

    /// Makes a legal move only if `allow(state, move, next)` agrees, as well as any earlier `allow`.
    pub fn allow<F>(self, allow: F) -> Search<P, Allow<R, F>, W, T, O>
    where
        F: Fn(P::State, MoveOf<P>, P::State) -> bool,
    {
        self.with_rules(|rules| Allow { rules, allow })
    }

    /// Tries only the moves that `order` lists for each state, and breaks ties in that order. It replaces move order
    /// and any earlier `order`.
    ///
    /// The list must be finite. A move that it repeats is tried once; one with an argument outside its type is tried,
    /// and is impossible.
    pub fn order<F, I>(self, order: F) -> Search<P, Order<R, F>, W, T, O>
    where
        F: Fn(P::State) -> I,
        I: IntoIterator<Item = MoveOf<P>>,
    {
        self.with_rules(|rules| Order { rules, order })
    }

    /// Lets a solution use any legal event. Otherwise it counts on one only where that is the one possible move of a
    /// fair group, and so is sure to come unless something else comes first.
    ///
    /// [`layers`](Self::layers) and the other calls that visit all that can be reached always follow every event.
    pub const fn with_events(mut self) -> Self {
        self.with_events = true;
        self
    }

    /// Gives [`NoSolution::OverBudget`] sooner than make more than this many expansions, repeats included.
    ///
    /// The default is 50 million expansions, or 20 billion for a search that remembers only its path; fewer where the
    /// moves times the words of a state exceed 200. More than 50 million also lifts the default limit on memory.
    pub const fn max_states(mut self, expansions: u64) -> Self {
        self.budget.expansions = Some(expansions);
        self
    }

    /// Gives [`NoSolution::OverBudget`] sooner than take more than about this many bytes.
    ///
    /// The default is 1.2 GB, or a tenth of the address space if that is less.
    pub const fn max_memory(mut self, bytes: u64) -> Self {
        self.budget.bytes = Some(bytes);
        self
    }

    /// Takes the start as it is, because it has been through `Admiss`.
    #[cfg(feature = "alloc")]
    pub(crate) const fn admitted(mut self) -> Self {
        self.is_admitted = true;
        self
    }

    /// Calls `watch` with the work done so far: now and then, and once more when the search ends, however it ends.
    /// A lazy search ends when it is dropped. The calls come on the thread that runs the algorithm.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let mut tried = 0;
    /// let search = solver::Search::new(frog::START).until(|_| false).watch(|stats| tried = stats.tried);
    /// assert_eq!(search.depth_first(), Err(solver::NoSolution::Unsolvable));
    /// assert_eq!(tried, 5 * 2);
    /// ```
    pub fn watch<F: FnMut(Stats)>(self, watch: F) -> Search<P, R, F, T, O> {
        let Self { start, is_admitted, with_events, rules, budget, workers, position, .. } = self;
        Search { start, is_admitted, with_events, rules, budget, watch, workers, position }
    }

    pub(crate) fn with_rules<Q>(self, change: impl FnOnce(R) -> Q) -> Search<P, Q, W, T, O> {
        let Self { start, is_admitted, with_events, rules, budget, watch, workers, position } = self;
        Search { start, is_admitted, with_events, rules: change(rules), budget, watch, workers, position }
    }

    /// Admits the start, or each of the starts, and starts counting.
    pub(crate) fn begin(self) -> Result<(Running<O, R, W>, T), NoSolution>
    where
        O: Roots<P>,
    {
        let meter = Meter::new::<P>(self.budget, self.watch);
        let start = if self.is_admitted { self.start } else { self.start.admit_all()? };
        Ok((Running { start, rules: self.rules, meter }, self.workers))
    }

    /// [`begin`](Self::begin), with only the events that the options allow.
    fn begin_filtered(self) -> Result<(Filtered<O, R, W>, T), NoSolution>
    where
        O: Roots<P>,
    {
        let keeps_all = self.with_events;
        #[cfg(feature = "std")]
        NoSolution::note_events(!keeps_all && P::State::facts().has_events());
        self.with_rules(|rules| EventFilter { rules, keeps_all }).begin()
    }

    /// The same, for a search that remembers only its path.
    #[cfg(feature = "alloc")]
    fn begin_path_only(mut self) -> Result<Filtered<O, R, W>, NoSolution>
    where
        O: Roots<P>,
    {
        self.budget = self.budget.for_path_only::<P>();
        Ok(self.begin_filtered()?.0)
    }
}

impl<P, R, W, T: fmt::Debug, O: fmt::Debug> fmt::Debug for Search<P, R, W, T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("start", &self.start)
            .field("max_states", &self.budget.expansions)
            .field("max_memory", &self.budget.bytes)
            .field("workers", &self.workers)
            .finish_non_exhaustive()
    }
}

/// A search under way, with only the events that its options allow.
type Filtered<O, R, W> = Running<O, EventFilter<R>, W>;

/// A search under way.
pub(crate) struct Running<O, R, W: FnMut(Stats)> {
    pub(crate) start: O,
    pub(crate) rules: R,
    pub(crate) meter: Meter<W>,
}
