//! Counts the states at each depth.

use alloc::vec::Vec;

use super::breadth_first::Bfs;
use super::solution::{Route, route_to};
use super::{NoSolution, Position, Roots, Rules, Running, Search, Stats, Workers};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T: Workers<P, R>, O: Roots<P>> Search<P, R, W, T, O> {
    /// Counts the states that lie 0, 1, 2 and so on moves from the start, to the last that can be reached. Goals are
    /// not looked for, and are expanded like any other state.
    ///
    /// It remembers every state, packed, and about 10 bytes more for each. It can use [`threads`](Self::threads).
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// assert_eq!(solver::Search::new(frog::START).layers()?, [1, 2, 2]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn layers(self) -> Result<Vec<u64>, NoSolution> {
        let (Running { start, rules, mut meter }, workers) = self.begin()?;
        workers.with_expander::<false, _>(&rules, |expander| {
            // A layer may hold a single state, so each state pays for a count.
            let mut bfs = Bfs::new(start.roots(), size_of::<u64>(), &mut meter);
            let (mut counts, mut counted) = (Vec::new(), 0);
            while !bfs.is_done() {
                if bfs.layer_end > counted {
                    counts.push((bfs.layer_end - counted) as u64);
                    counted = bfs.layer_end;
                }
                bfs.advance(expander, &mut meter, |_| ())?;
                if let Some(fault) = bfs.count_batch(&mut meter)? {
                    return Err(fault.along(rediscover(&bfs, &rules, &counts, fault.state)));
                }
            }
            Ok(counts)
        })
    }
}

/// The route to `end`, a state of the last layer counted. No parents were kept, so each layer is expanded again.
fn rediscover<P: Position>(bfs: &Bfs<P>, rules: &impl Rules<P>, counts: &[u64], end: u32) -> Route<P> {
    let mut layers = counts.iter().rev().skip(1).map(|&count| count as u32);
    let mut layer_start = layers.clone().sum::<u32>();
    let origin = |at| {
        let (target, layer_end) = (bfs.state(at), layer_start);
        layer_start -= layers.next()?;
        (layer_start..layer_end).find_map(|parent| {
            let mut found = None;
            rules.expand(bfs.state(parent), |edge| found = found.or((edge.to == target).then_some((parent, edge.mv))));
            found
        })
    };
    route_to(end, |at| bfs.state(at), origin)
}
