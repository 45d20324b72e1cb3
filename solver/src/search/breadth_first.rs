//! Breadth-first search.
//!
//! States are expanded in batches, but everything that can be observed is as if one move were tried at a time: each
//! new state is tested for a goal as it is met, and the first goal, fault or spent budget ends the search.

use super::budget::Meter;
use super::faults::{FaultAt, traced};
use super::solution::{Route, route_to};
use super::store::{Batch, StateTable, Visited};
use super::workers::Expander;
use super::{Limit, NoSolution, Position, Rules, Running, Search, Solution, Stats, Workers};
use crate::Puzzle;

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T: Workers<P, R>> Search<P, R, W, T> {
    /// Finds the solution with the fewest moves, whatever they cost, and of those the first in move order.
    ///
    /// It remembers every state that it meets, packed, and about 18 bytes more for each. It can use
    /// [`threads`](Self::threads).
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).breadth_first()?;
    /// assert_eq!(solution.moves(), [frog::Move::Leap; 2]);
    /// assert_eq!(solution.cost(), 6);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn breadth_first(self) -> Result<Solution<P::State>, NoSolution> {
        let (Running { start, rules, mut meter }, workers) = self.begin()?;
        workers.with_expander::<true, _>(&rules, |expander| {
            let mut bfs = Bfs::new(&[start], size_of::<(u32, u32)>(), &mut meter);
            if rules.is_goal(start).map_err(|fault| traced(fault, start, [], None))? {
                return Solution::new(start, [].into_iter(), meter.stats);
            }
            let (mut origins, mut new) = (alloc::vec![(0, 0)], alloc::vec::Vec::new());
            while !bfs.is_done() {
                new.clear();
                bfs.advance(expander, &mut meter, |place| new.push(place))?;
                for &place in &new {
                    let link = bfs.batch.links[place];
                    origins.push((link.from, link.mv));
                    let goal = rules.is_goal(bfs.batch.targets[place]);
                    if goal != Ok(false) {
                        meter.stats.tried += u64::from(link.tried);
                        meter.store(origins.len());
                        meter.expand(u64::from(link.from) + 1 - meter.stats.expanded)?;
                        let (start, steps) = bfs.route(origins.len() as u32 - 1, &origins);
                        return match goal {
                            Ok(_) => Solution::along((start, steps), meter.stats),
                            Err(fault) => Err(traced(fault, start, steps, None).into()),
                        };
                    }
                }
                if let Some(fault) = bfs.count_batch(&mut meter)? {
                    return Err(fault.along(bfs.route(fault.state, &origins)));
                }
            }
            Err(NoSolution::Unsolvable)
        })
    }
}

/// The states met so far, in breadth-first order, and how far they have been expanded.
pub(super) struct Bfs<P> {
    visited: Visited<P>,
    batch: Batch<P>,
    /// The first state that has not been expanded, and the end of its layer.
    next: usize,
    pub(super) layer_end: usize,
    /// No state is expanded while more than this many are stored.
    capacity: usize,
}

impl<P: Position> Bfs<P> {
    /// The caller keeps `extra_bytes` of its own for each state.
    pub(super) fn new(roots: &[P], extra_bytes: usize, meter: &mut Meter<impl FnMut(Stats)>) -> Self {
        let visited = Visited::new(roots);
        let layer_end = visited.states().len();
        meter.store(layer_end);
        let capacity = meter.capacity(StateTable::<P>::BYTES_PER_STATE + extra_bytes);
        Self { visited, batch: Batch::new(), next: 0, layer_end, capacity }
    }

    pub(super) fn is_done(&self) -> bool {
        self.next == self.layer_end
    }

    /// Expands some more states of one layer, and calls `on_new` with the place in the batch of each new state.
    #[inline]
    pub(super) fn advance(
        &mut self,
        expander: &mut Expander<'_, P>,
        meter: &mut Meter<impl FnMut(Stats)>,
        on_new: impl FnMut(usize),
    ) -> Result<(), NoSolution> {
        // Only states that the budget is sure to reach are offered, so it runs out at the same one in any batches.
        let states = self.visited.states();
        let room = self.capacity.checked_sub(states.len()).ok_or_else(|| meter.out_of_room(states.len()))?;
        let affordable = (self.next + 1).saturating_add(room / P::State::MOVES.len().max(1));
        let end = meter.max_expansions.min(affordable.min(states.len()) as u64) as usize;
        if end == self.next {
            return Err(meter.stop_at(Limit::Expansions(meter.max_expansions)));
        }
        expander(&states[..end], self.next..self.layer_end.min(end), &mut self.batch);
        self.visited.extend(&self.batch.targets, on_new);
        self.next += self.batch.expanded;
        if self.next == self.layer_end {
            self.layer_end = self.visited.states().len();
        }
        Ok(())
    }

    /// Counts the work of the whole of the last batch, and gives its fault.
    pub(super) fn count_batch(&self, meter: &mut Meter<impl FnMut(Stats)>) -> Result<Option<FaultAt>, NoSolution> {
        meter.store(self.visited.states().len());
        meter.stats.tried += u64::from(self.batch.tried);
        meter.expand(self.batch.expanded as u64)?;
        Ok(self.batch.fault)
    }

    pub(super) fn state(&self, number: u32) -> P {
        self.visited.states()[number as usize]
    }

    /// The route to `end`, where `origins` has the state and the move that lead to each state but the first.
    fn route(&self, end: u32, origins: &[(u32, u32)]) -> Route<P> {
        route_to(end, |at| self.state(at), |at| (at > 0).then(|| origins[at as usize]))
    }
}
