//! Counts the states at each depth.

use alloc::vec::Vec;

use super::breadth_first::{Bfs, shortest_route};
use super::budget::{Budget, Meter};
use super::faults::FaultAt;
use super::{NoSolution, Position, Roots, Rules, Running, Search, Stats, Workers};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T: Workers<P, R>, O: Roots<P>> Search<P, R, W, T, O> {
    /// Counts the states that lie 0, 1, 2 and so on moves from the start, to the last that can be reached. Goals are
    /// not looked for, and are expanded like any other state.
    ///
    /// It remembers every state, packed. It can use [`threads`](Self::threads).
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// assert_eq!(solver::Search::new(frog::START).layers()?, [1, 2, 2]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn layers(self) -> Result<Vec<u64>, NoSolution> {
        let (Running { start, rules, mut meter }, workers) = self.with_events().begin_filtered()?;
        workers.with_expander(&rules, |expander| {
            let (mut bfs, mut counts, mut counted) = (Bfs::new(start.roots(), &mut meter), Vec::new(), 0);
            while bfs.next_chunk(expander, &mut meter)?.is_some() {
                let layer = bfs.visited.layer();
                if layer.end > counted {
                    counts.push(layer.len() as u64);
                    counted = layer.end;
                }
                if let Some(FaultAt { fault, .. }) = bfs.count_chunk(&mut meter)? {
                    // No parents were kept, so a search that keeps them goes to the fault again.
                    drop(bfs);
                    let budget = Budget { expansions: Some(meter.stats.expanded), bytes: Some(u64::MAX) };
                    let again =
                        shortest_route(start.roots(), expander, &mut Meter::new::<P>(budget, |_| ()), |_| Ok(false));
                    return Err(again.err().filter(|again| *again == fault.into()).unwrap_or(fault.into()));
                }
            }
            Ok(counts)
        })
    }
}
