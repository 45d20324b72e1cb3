//! Dijkstra's search, which finds all the best solutions at once.
//!
//! A state's label is its cost from the start and then its number of moves, so that every move raises the label, even
//! one that costs nothing. States with one label cannot improve each other, and are expanded in batches.
//!
//! Each edge that betters or equals its target's label goes in a log. An edge is logged after every edge that leads to
//! its source, so one pass backwards from the goals picks out the edges of the best solutions.

use alloc::vec::Vec;

use super::faults::FaultAt;
use super::solution::route_to;
use super::store::{Frontier, Label, Priority, StateTable};
use super::{NoSolution, PlaceOf, Position, Rules, Running, Search, Solution, Stats, Workers};
use crate::facts::known;

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T: Workers<P, R>> Search<P, R, W, T> {
    /// Finds the best solution: the least cost, then the fewest moves, then the first in move order.
    ///
    /// Without a `Cost` this is [`breadth_first`](Self::breadth_first). With one it is Dijkstra's search, on one
    /// thread. That remembers every state that it meets, packed, with about 30 bytes more for each and 12 for each way
    /// to it that was the best so far.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).cheapest()?;
    /// assert_eq!(solution.moves(), [frog::Move::Step; 4]);
    /// assert_eq!(solution.cost(), 4);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn cheapest(self) -> Result<Solution<P::State>, NoSolution> {
        if known!(P::State, |facts| facts.has_cost) {
            self.best_solutions().next().unwrap_or(Err(NoSolution::Unsolvable))
        } else {
            self.breadth_first()
        }
    }
}

/// An edge that was the best way to its target when it was tried.
#[derive(Clone, Copy)]
pub(super) struct BestEdge<M> {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) mv: M,
    /// Whether it was better than all before it.
    improved: bool,
}

/// The edges that lie on a best solution.
pub(super) struct BestEdges<P: Position> {
    /// Every state met, by number. The start is the first.
    pub(super) states: StateTable<P>,
    /// The edges that leave one state are together, in the order tried, and after all that lead to it. Each leads on
    /// to a goal, and none leaves one.
    pub(super) edges: Vec<BestEdge<PlaceOf<P>>>,
    pub(super) stats: Stats,
}

impl Label for Priority {
    const START: Self = (0, 0);
    const UNREACHED: Self = (u64::MAX, u32::MAX);

    #[inline]
    fn parent(&self) -> Option<u32> {
        None
    }

    #[inline]
    fn cost(&self) -> u64 {
        self.0
    }
}

/// Runs the search.
pub(super) fn best_edges<P: Position, R: Rules<P>, W: FnMut(Stats)>(
    Running { start, rules, mut meter }: Running<P, R, W>,
) -> Result<BestEdges<P>, NoSolution> {
    let mut frontier = Frontier::<P, Priority>::new(start);
    let (mut log, mut goals, mut best) = (Vec::new(), Vec::new(), None);
    while let Some(priority) = frontier.take(usize::MAX, |label, priority| *label == priority)
        && best.is_none_or(|best| priority == best)
    {
        meter.hold(frontier.labels.len(), frontier.bytes() + size_of_val(log.as_slice()))?;
        for &(number, state) in &frontier.taken {
            let at_fault = |fault| trace(FaultAt { fault, state: number, mv: None }, &frontier, &log);
            if rules.is_goal(state).map_err(at_fault)? {
                goals.push(number);
                best = Some(priority);
            }
        }
        if best.is_some() {
            continue;
        }
        let fault = frontier.expand(&rules, &mut meter, |candidate, label| {
            let offered = (candidate.cost, priority.1 + 1);
            let improved = offered < *label;
            if offered <= *label {
                log.push(BestEdge { from: candidate.from, to: candidate.number, mv: candidate.mv, improved });
                *label = offered;
            }
            improved.then_some(offered)
        })?;
        if let Some(fault) = fault {
            return Err(trace(fault, &frontier, &log));
        }
    }
    best.ok_or(NoSolution::Unsolvable)?;
    let states = frontier.table;
    Ok(BestEdges { edges: leading_to(&goals, log, states.len()), states, stats: meter.stats })
}

/// The error for `fault`, with the best way to its state.
fn trace<P: Position>(fault: FaultAt, frontier: &Frontier<P, Priority>, log: &[BestEdge<PlaceOf<P>>]) -> NoSolution {
    let mut log = log.iter();
    let origin = |at| log.rfind(|edge| edge.to == at && edge.improved).map(|edge| (edge.from, edge.mv.into()));
    fault.along(route_to(fault.state, |at| frontier.table.state(at), origin))
}

/// The edges of `log` that were never bettered and lead on to one of `goals`.
fn leading_to<M>(goals: &[u32], mut log: Vec<BestEdge<M>>, states: usize) -> Vec<BestEdge<M>> {
    // The states that lead to a goal, until the pass is back beyond the way that gave each its last label.
    let mut wanted = alloc::vec![false; states];
    for &goal in goals {
        wanted[goal as usize] = true;
    }
    log.reverse();
    log.retain(|edge| {
        let keep = wanted[edge.to as usize];
        if keep {
            wanted[edge.to as usize] = !edge.improved;
            wanted[edge.from as usize] = true;
        }
        keep
    });
    log.reverse();
    log
}
