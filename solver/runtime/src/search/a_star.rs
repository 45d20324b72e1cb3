//! A*: least cost, guided by an estimate.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::iter;

use super::events::EventFilter;
use super::faults::{FaultAt, fault_along};
use super::solution::{Route, route_to};
use super::store::{Frontier, Label};
use super::{NoSolution, PlaceOf, Position, Rules, Running, Search, Solution, Stats};
use crate::Fault;
use crate::puzzle::Place;

/// States that tie are expanded together, which is faster but may expand a few that one at a time would not. So a
/// batch grows by one state for this many expansions.
const EXPANSIONS_PER_BATCHED_STATE: u64 = 256;
/// The most states in a batch.
const MAX_BATCH: u64 = 32;

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T> Search<P, R, W, T> {
    /// Finds a solution of least cost, if `estimate` never exceeds the true cost from a state to a goal.
    ///
    /// It expands the state with the least cost so far plus estimate, and among equals the least estimate. So of
    /// several cheapest solutions it always finds the same one, but not always the best. The estimate need not be
    /// consistent: a state is expanded again when a cheaper way to it turns up. One that is too high may give a dearer
    /// solution, but never a wrong `Unsolvable`.
    ///
    /// It remembers every state that it meets, packed, and about 35 bytes more for each.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).a_star(|state| 4 - u64::from(state.stone()))?;
    /// assert_eq!(solution.cost(), 4);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn a_star(self, mut estimate: impl FnMut(P::State) -> u64) -> Result<Solution<P::State>, NoSolution> {
        self.a_star_pruned(|state| Some(estimate(state)))
    }

    /// [`a_star`](Self::a_star), which never expands a state after the start whose estimate is `None`.
    pub(crate) fn a_star_pruned(
        self,
        estimate: impl FnMut(P::State) -> Option<u64>,
    ) -> Result<Solution<P::State>, NoSolution> {
        self.a_star_reviewed(true, estimate, |_, _, _| Ok(()))
    }

    /// The same on the rules' own `Estimate`, which may rule out the start too. It is a fault if the states that were
    /// met [refute](refute_estimate) that.
    #[cfg(feature = "std")]
    pub(crate) fn a_star_checked(
        self,
        start_is_ruled_out: bool,
        estimate: impl Fn(P::State) -> Option<u64>,
    ) -> Result<Solution<P::State>, NoSolution> {
        self.a_star_reviewed(!start_is_ruled_out, &estimate, |met, rules, goal| {
            refute_estimate(met, rules, goal, &estimate)
        })
    }

    /// Searches if the start is `promising`. Then `review` sees the states that were met, and the goal if one was found.
    fn a_star_reviewed(
        self,
        promising: bool,
        mut estimate: impl FnMut(P::State) -> Option<u64>,
        review: impl FnOnce(&mut Met<P>, &EventFilter<R>, Option<u32>) -> Result<(), NoSolution>,
    ) -> Result<Solution<P::State>, NoSolution> {
        let (Running { start, rules, mut meter }, _) = self.begin_filtered()?;
        let mut frontier = Met::new(start);
        let goal = 'search: loop {
            meter.hold(frontier.labels.len(), frontier.bytes())?;
            let size = (meter.stats.expanded / EXPANSIONS_PER_BATCHED_STATE).min(MAX_BATCH) as usize;
            if !promising || frontier.take(size, |record, _| core::mem::take(&mut record.open)).is_none() {
                break None;
            }
            for &(number, state) in &frontier.taken {
                let trace = |fault| FaultAt { fault, state: number, mv: None }.along(route(&frontier, number));
                if rules.is_goal(state).map_err(trace)? {
                    frontier.taken.iter().for_each(|taken| frontier.labels[taken.0 as usize].open = true);
                    break 'search Some(number);
                }
            }
            let fault = frontier.expand(&rules, &mut meter, |candidate, record| {
                if candidate.cost >= record.cost {
                    return None;
                }
                *record = Record { cost: candidate.cost, parent: candidate.from, mv: candidate.mv, open: true };
                let left = estimate(candidate.state.to_state())?;
                Some((estimated_total(candidate.cost, left), left.try_into().unwrap_or(u32::MAX)))
            })?;
            if let Some(fault) = fault {
                return Err(fault.along(route(&frontier, fault.state)));
            }
        };
        let found = goal.map(|goal| route(&frontier, goal));
        review(&mut frontier, &rules, goal)?;
        Solution::along(found.ok_or(NoSolution::Unsolvable)?, meter.stats)
    }
}

/// The states that a search has met.
type Met<P> = Frontier<P, Record<PlaceOf<P>>>;

/// Looks for a way to win that costs less than `estimate` says of a state on it: through the states that a search has
/// `met` and not expanded, to a goal that may lie one move beyond them, or to the solution that ends at `goal`. If any
/// such way is cheaper than that solution, one is found. A move that faults there is no way.
#[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only `Solver` has need of it"))]
fn refute_estimate<P: Position>(
    met: &mut Met<P>,
    rules: &impl Rules<P>,
    goal: Option<u32>,
    estimate: impl Fn(P::State) -> Option<u64>,
) -> Result<(), NoSolution> {
    let way_to = |met: &Met<P>, end: u32| {
        iter::successors(Some(end), |&at| (at > 0).then(|| met.labels[at as usize].parent)).collect::<Vec<_>>()
    };
    // Holds the estimate to the way to `end`, from which a goal is `left` away.
    let wins = |met: &Met<P>, end: u32, left: u64| {
        let total = met.labels[end as usize].cost + left;
        let is_refuted = |&at: &u32| {
            estimate(met.table.state(at).to_state()).is_none_or(|it| it > total - met.labels[at as usize].cost)
        };
        let refuted = way_to(met, end).into_iter().find(is_refuted);
        refuted.map_or(Ok(()), |at| Err(fault_along(Fault::ESTIMATE, route(met, at), None)))
    };
    let cost = |at: u32| met.labels[at as usize].cost;
    let solved: BTreeMap<_, _> = goal
        .iter()
        .flat_map(|&goal| way_to(met, goal).into_iter().map(move |at| (at, cost(goal) - cost(at))))
        .collect();
    let (mut improved, mut edges, mut numbers) = (VecDeque::new(), Vec::new(), 0..met.labels.len() as u32);
    while let Some(from) = numbers.next().or_else(|| improved.pop_front()) {
        if !core::mem::take(&mut met.labels[from as usize].open) {
            continue;
        }
        let state = met.table.state(from);
        if rules.is_goal(state) == Ok(true) {
            wins(met, from, 0)?;
            continue;
        }
        rules.expand(state, |edge| edges.push(edge));
        for edge in edges.drain(..) {
            let Ok(step) = state.edge_cost(edge.mv) else { continue };
            let (to, cost) = (met.table.find(edge.to), met.labels[from as usize].cost + step);
            if rules.is_goal(edge.to) == Ok(true) {
                wins(met, from, step)?;
            } else if let Some(left) = to.and_then(|to| solved.get(&to)) {
                wins(met, from, step + left)?;
            } else if let Some(to) = to.filter(|&to| cost < met.labels[to as usize].cost) {
                met.labels[to as usize] = Record { cost, parent: from, mv: Place::new(edge.mv), open: true };
                improved.push_back(to);
            }
        }
    }
    Ok(())
}

fn route<P: Position>(frontier: &Met<P>, end: u32) -> Route<P> {
    let origin =
        |at: u32| Some(frontier.labels[at as usize]).filter(|_| at > 0).map(|record| (record.parent, record.mv.into()));
    route_to(end, |at| frontier.table.state(at), origin)
}

/// The cost so far plus the estimate. A huge estimate is lowered, so that costs still tell such states apart.
#[inline]
pub(super) fn estimated_total(cost: u64, estimate: u64) -> u64 {
    cost.saturating_add(estimate.min(u64::MAX / 2))
}

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
struct Record<M> {
    cost: u64,
    parent: u32,
    mv: M,
    /// Whether the state has yet to be expanded at this cost.
    open: bool,
}

impl<M: Place> Label for Record<M> {
    const START: Self = Self { cost: 0, parent: 0, mv: M::FIRST, open: true };
    const UNREACHED: Self = Self { cost: u64::MAX, ..Self::START };

    #[inline]
    fn parent(&self) -> Option<u32> {
        Some(self.parent)
    }

    #[inline]
    fn cost(&self) -> u64 {
        self.cost
    }
}
