//! A*: least cost, guided by an estimate.

use super::faults::FaultAt;
use super::solution::{Route, route_to};
use super::store::{Frontier, Label};
use super::{NoSolution, PlaceOf, Position, Rules, Running, Search, Solution, Stats};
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
    /// It remembers every state that it meets, packed, and about 30 bytes more for each.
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
        mut estimate: impl FnMut(P::State) -> Option<u64>,
    ) -> Result<Solution<P::State>, NoSolution> {
        let (Running { start, rules, mut meter }, _) = self.begin_filtered()?;
        let mut frontier = Frontier::<P, Record<PlaceOf<P>>>::new(start);
        loop {
            meter.hold(frontier.labels.len(), frontier.bytes())?;
            let size = (meter.stats.expanded / EXPANSIONS_PER_BATCHED_STATE).min(MAX_BATCH) as usize;
            frontier.take(size, |record, _| core::mem::take(&mut record.open)).ok_or(NoSolution::Unsolvable)?;
            for &(number, state) in &frontier.taken {
                let trace = |fault| FaultAt { fault, state: number, mv: None }.along(route(&frontier, number));
                if rules.is_goal(state).map_err(trace)? {
                    return Solution::along(route(&frontier, number), meter.stats);
                }
            }
            let fault = frontier.expand(&rules, &mut meter, |candidate, record| {
                if candidate.cost >= record.cost {
                    return None;
                }
                let Some(left) = estimate(candidate.state.to_state()) else {
                    // No later way is cheaper than this, so the state is not estimated again.
                    record.cost = 0;
                    return None;
                };
                *record = Record { cost: candidate.cost, parent: candidate.from, mv: candidate.mv, open: true };
                Some((estimated_total(candidate.cost, left), left.try_into().unwrap_or(u32::MAX)))
            })?;
            if let Some(fault) = fault {
                return Err(fault.along(route(&frontier, fault.state)));
            }
        }
    }
}

fn route<P: Position>(frontier: &Frontier<P, Record<PlaceOf<P>>>, end: u32) -> Route<P> {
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
