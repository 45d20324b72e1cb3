//! Lists and counts the best solutions, from the edges that Dijkstra's search has picked out.

use alloc::vec::Vec;
use core::iter::{self, FusedIterator};

use super::cheapest::{BestEdges, best_edges};
use super::{NoSolution, Position, Rules, Search, Solution, Stats};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T> Search<P, R, W, T> {
    /// Lists the solutions that have the least cost and, at that cost, the fewest moves, lazily and in move order. The
    /// first is that of [`cheapest`](Self::cheapest).
    ///
    /// Asking for the first runs Dijkstra's search, in the memory that `cheapest` describes. Each later one takes time
    /// in proportion to its length, and none of the budget. It yields nothing if there is no solution, and an error
    /// is the only item.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// use frog::Move::*;
    ///
    /// let search = solver::Search::new(frog::START).allow(|state, mv, _| (state.stone(), mv) != (1, Step));
    /// let best = search.best_solutions().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(best.len(), 2);
    /// assert_eq!(best[0].moves(), [Step, Leap, Step]);
    /// assert_eq!(best[1].moves(), [Leap, Step, Step]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn best_solutions(self) -> impl FusedIterator<Item = Result<Solution<P::State>, NoSolution>> {
        let (mut search, mut listing) = (Some(self), None);
        iter::from_fn(move || {
            if let Some(search) = search.take() {
                match search.begin_filtered().and_then(|(run, _)| best_edges(run)) {
                    Ok(best) => listing = Some(Listing::new(best)),
                    Err(NoSolution::Unsolvable) => {}
                    Err(error) => return Some(Err(error)),
                }
            }
            listing.as_mut()?.next_solution()
        })
        .fuse()
    }

    /// Counts the [`best_solutions`](Self::best_solutions) without listing them, in the time and memory of finding the
    /// first: 0 if there is no solution, and `None` if there are more than `u128::MAX`.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// assert_eq!(solver::Search::new(frog::START).count_best()?, Some(1));
    /// assert_eq!(solver::Search::new(frog::START).until(|_| false).count_best()?, Some(0));
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn count_best(self) -> Result<Option<u128>, NoSolution> {
        match best_edges(self.begin_filtered()?.0) {
            Ok(best) => Ok(count(&best)),
            Err(NoSolution::Unsolvable) => Ok(Some(0)),
            Err(error) => Err(error),
        }
    }
}

fn count<P: Position>(best: &BestEdges<P>) -> Option<u128> {
    // Only a goal has no edge onward, and so no count by the time that an edge to it is reached.
    let mut onward = alloc::vec![0u128; best.states.len()];
    for edge in best.edges.iter().rev() {
        onward[edge.from as usize] = onward[edge.from as usize].checked_add(onward[edge.to as usize].max(1))?;
    }
    Some(onward[0].max(1))
}

/// Walks every path of a [`BestEdges`].
struct Listing<P: Position> {
    best: BestEdges<P>,
    /// For each state, the place of its first edge plus one, or zero if it has none.
    first_edges: Vec<usize>,
    /// The places of the edges that the next solution begins with; `None` after the last.
    path: Option<Vec<usize>>,
}

impl<P: Position> Listing<P> {
    fn new(best: BestEdges<P>) -> Self {
        let mut first_edges = alloc::vec![0; best.states.len()];
        for (place, edge) in best.edges.iter().enumerate().rev() {
            first_edges[edge.from as usize] = place + 1;
        }
        Self { best, first_edges, path: Some(Vec::new()) }
    }

    fn next_solution(&mut self) -> Option<Result<Solution<P::State>, NoSolution>> {
        let BestEdges { states, edges, stats } = &self.best;
        let mut path = self.path.take()?;
        let end = |path: &[usize]| path.last().map_or(0, |&place| edges[place].to as usize);
        while let Some(place) = self.first_edges[end(&path)].checked_sub(1) {
            path.push(place);
        }
        let steps = path.iter().map(|&place| (edges[place].mv.into(), states.state(edges[place].to)));
        let solution = Solution::new(states.state(0), steps, *stats);

        while let Some(place) = path.pop() {
            if edges.get(place + 1).is_some_and(|next| next.from == edges[place].from) {
                path.push(place + 1);
                self.path = Some(path);
                break;
            }
        }
        Some(solution)
    }
}
