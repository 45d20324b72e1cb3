//! Breadth-first search.
//!
//! States are expanded in batches, but everything that can be observed is as if one move were tried at a time: each
//! new state is tested for a goal as it is met, and the first goal, fault or spent budget ends the search.

use alloc::vec::Vec;

use super::budget::Meter;
use super::faults::{FaultAt, fault_along, traced};
use super::solution::Route;
use super::store::{Chunk, OutOfRoom, Visited, reserve};
use super::workers::Expander;
use super::{Limit, NoSolution, PlaceOf, Position, Rules, Running, Search, Solution, Stats, Workers};
use crate::{Fault, Puzzle};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T: Workers<P, R>> Search<P, R, W, T> {
    /// Finds the solution with the fewest moves, whatever they cost, and of those the first in move order.
    ///
    /// It remembers every state that it meets, packed, and the move that led there. It can use [`threads`](Self::threads).
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).breadth_first()?;
    /// assert_eq!(solution.moves(), [frog::Move::Leap; 2]);
    /// assert_eq!(solution.cost(), 6);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn breadth_first(self) -> Result<Solution<P::State>, NoSolution> {
        let (Running { start, rules, mut meter }, workers) = self.begin_filtered()?;
        let route = workers
            .with_expander(&rules, |expander| shortest_route(&[start], expander, &mut meter, |at| rules.is_goal(at)))?;
        Solution::along(route, meter.stats).map(Solution::of_fewest_moves)
    }
}

/// The first of the shortest routes from one of `roots` to a goal.
pub(super) fn shortest_route<P: Position>(
    roots: &[P],
    expander: &mut Expander<'_, P>,
    meter: &mut Meter<impl FnMut(Stats)>,
    is_goal: impl Fn(P) -> Result<bool, Fault>,
) -> Result<Route<P>, NoSolution> {
    let mut bfs = Bfs::new(roots, meter);
    let mut origins =
        Origins { roots: bfs.visited.layer().map(|root| bfs.visited.state(root)).collect(), edges: Vec::new() };
    for &root in &origins.roots {
        if is_goal(root).map_err(|fault| traced(fault, root, [], None))? {
            return Ok((root, Vec::new()));
        }
    }
    while let Some(chunk) = bfs.next_chunk(expander, meter)? {
        reserve(&mut origins.edges, chunk.batch.targets().len());
        for place in chunk.new_places() {
            let way = &chunk.batch.ways()[place];
            let source = chunk.batch.source(way);
            origins.edges.push((source.number, way.mv));
            let goal = is_goal(P::unpack(chunk.batch.targets()[place]));
            if goal != Ok(false) {
                let stored = origins.roots.len() + origins.edges.len();
                meter.stats.tried += u64::from(source.tried_before) + u64::from(way.tried);
                meter.store(stored);
                meter.expand(u64::from(source.number) + 1 - meter.stats.expanded)?;
                let route = origins.route_to(stored as u32 - 1);
                return match goal {
                    Ok(_) => Ok(route),
                    Err(fault) => Err(fault_along(fault, route, None)),
                };
            }
        }
        if let Some(fault) = bfs.count_chunk(meter)? {
            return Err(fault.along(origins.route_to(fault.state)));
        }
    }
    Err(NoSolution::Unsolvable)
}

/// How each state was first reached.
struct Origins<P: Position> {
    roots: Vec<P>,
    /// For each later state, the number of the state and the move that lead to it.
    edges: Vec<(u32, PlaceOf<P>)>,
}

impl<P: Position> Origins<P> {
    /// States are not kept by number, so the moves are made again.
    fn route_to(&self, mut end: u32) -> Route<P> {
        let mut moves = Vec::new();
        while let Some(place) = (end as usize).checked_sub(self.roots.len()) {
            moves.push(self.edges[place].1.into());
            end = self.edges[place].0;
        }
        let root = self.roots[end as usize];
        let steps = moves.into_iter().rev().scan(root, |at, mv| {
            *at = at.follow(mv).ok().flatten().expect("a move that was legal still is");
            Some((mv, *at))
        });
        (root, steps.collect())
    }
}

/// The states met so far, and how far they have been expanded.
pub(super) struct Bfs<P: Position> {
    pub(super) visited: Visited<P>,
    chunks: Vec<Chunk<P>>,
    /// How many of the chunks are filled, and how many of those have been counted.
    filled: usize,
    counted: usize,
    /// The first state that has not been expanded.
    next: usize,
    /// The state before which memory is next measured.
    checkpoint: u64,
    /// The most states to expand at once. It narrows in on a state whose keys pass the budget, whatever the batches.
    stride: usize,
}

impl<P: Position> Bfs<P> {
    /// What a caller may keep for each state: an origin, or the count of a layer.
    const CALLERS_BYTES: usize = size_of::<(u32, PlaceOf<P>)>();

    pub(super) fn new(roots: &[P], meter: &mut Meter<impl FnMut(Stats)>) -> Self {
        let mut visited = Visited::new(roots, meter.max_bytes);
        visited.begin_next_layer();
        meter.store(visited.len());
        Self {
            visited,
            chunks: alloc::vec![Chunk::new()],
            filled: 0,
            counted: 0,
            next: 0,
            checkpoint: 0,
            stride: usize::MAX,
        }
    }

    /// The successors of some more states of one layer, unless all have been expanded.
    #[inline]
    pub(super) fn next_chunk(
        &mut self,
        expander: &mut Expander<'_, P>,
        meter: &mut Meter<impl FnMut(Stats)>,
    ) -> Result<Option<&Chunk<P>>, NoSolution> {
        if self.counted == self.filled {
            if self.next == self.visited.layer().end {
                self.visited.begin_next_layer();
            }
            if self.visited.layer().is_empty() {
                return Ok(None);
            }
            let end = self.affordable(meter)?.min(self.visited.layer().end as u64) as usize;
            (self.filled, self.counted) = loop {
                let numbers = self.next..end.min(self.next.saturating_add(self.stride));
                match expander(&mut self.visited, numbers.clone(), &mut self.chunks) {
                    Ok(filled) => break (filled, 0),
                    Err(OutOfRoom) if numbers.len() == 1 => return Err(meter.out_of_room(0)),
                    Err(OutOfRoom) => self.stride = numbers.len() / 2,
                }
            };
        }
        let chunk = &self.chunks[self.counted];
        self.visited.queue(chunk);
        Ok(Some(chunk))
    }

    /// The end of the states that the budget is sure to reach. So it runs out at the same one in any batches.
    fn affordable(&mut self, meter: &mut Meter<impl FnMut(Stats)>) -> Result<u64, NoSolution> {
        let (next, stored) = (self.next as u64, self.visited.len());
        if next == self.checkpoint {
            let bytes = self.visited.bytes() + stored as u64 * Self::CALLERS_BYTES as u64;
            let room = meter.room(stored, bytes, Visited::<P>::BYTES_PER_STATE + Self::CALLERS_BYTES)?;
            self.checkpoint = next + 1 + room / P::State::facts().most_tries.max(1);
        }
        if next == meter.max_expansions {
            return Err(meter.stop_at(Limit::Expansions(next)));
        }
        Ok(self.checkpoint.min(meter.max_expansions))
    }

    /// Counts the work of the whole of the last chunk, and gives its fault.
    pub(super) fn count_chunk(&mut self, meter: &mut Meter<impl FnMut(Stats)>) -> Result<Option<FaultAt>, NoSolution> {
        let batch = &self.chunks[self.counted].batch;
        self.counted += 1;
        self.next += batch.sources.len();
        meter.store(self.visited.len());
        meter.stats.tried += u64::from(batch.tried);
        meter.expand(batch.sources.len() as u64)?;
        Ok(batch.fault)
    }
}
