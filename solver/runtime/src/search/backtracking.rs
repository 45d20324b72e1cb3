//! Turchin's search: depth first, with no memory but the path.

use core::iter::{self, FusedIterator};

use super::store::{OnPath, Path};
use super::{NoSolution, PlaceOf, Position, Rules, Running, Search, Solution, Stats};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T> Search<P, R, W, T> {
    /// Finds the first solution in move order, by the search of Turchin's Refal-5 manual: try each move in turn, take a
    /// state that is already on the path for impossible, and go back when no move is left.
    ///
    /// It remembers only the path and the moves still to be made from it. So it meets a state again by each way that
    /// leads there, and its time can be exponential where that of [`depth_first`](Self::depth_first) is linear.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// use frog::Move::*;
    ///
    /// let solution = solver::Search::new(frog::START).order(|_| [Leap, Step]).backtracking()?;
    /// assert_eq!(solution.moves(), [Leap, Leap]);
    /// assert_eq!(solution.stats().tried, 2);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn backtracking(self) -> Result<Solution<P::State>, NoSolution> {
        self.all_solutions().next().unwrap_or(Err(NoSolution::Unsolvable))
    }

    /// Lists every solution that repeats no state, lazily and in move order, by [`backtracking`](Self::backtracking)
    /// and in its memory.
    ///
    /// It yields nothing if there is no solution, and nothing more after an error. One budget covers the whole list.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let costs = solver::Search::new(frog::START).all_solutions().map(|found| Ok(found?.cost()));
    /// assert_eq!(costs.collect::<Result<Vec<_>, solver::NoSolution>>()?, [4, 5, 5, 5, 6]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn all_solutions(self) -> impl FusedIterator<Item = Result<Solution<P::State>, NoSolution>> {
        let mut search = Some(self.begin_path_only().map(Backtracking::new));
        iter::from_fn(move || {
            let found = search.as_mut()?.as_mut().map_err(|error| *error).and_then(Backtracking::next_solution);
            if found.is_err() {
                search = None;
            }
            Some(found).filter(|found| !matches!(found, Err(NoSolution::Unsolvable)))
        })
        .fuse()
    }
}

/// A search that can go on from each solution to the next.
struct Backtracking<P: Position, R, W: FnMut(Stats)> {
    run: Running<P, R, W>,
    path: Path<P, PlaceOf<P>>,
    on_path: OnPath<P>,
    /// Whether the last state of the path has yet to be looked at.
    arrived: bool,
}

impl<P: Position, R: Rules<P>, W: FnMut(Stats)> Backtracking<P, R, W> {
    fn new(run: Running<P, R, W>) -> Self {
        Self { path: Path::new(run.start), on_path: OnPath::new(run.start), run, arrived: true }
    }

    /// Gives `Unsolvable` when there are no more.
    fn next_solution(&mut self) -> Result<Solution<P::State>, NoSolution> {
        let Self { run: Running { rules, meter, .. }, path, on_path, arrived } = self;
        loop {
            if core::mem::take(arrived) {
                meter.hold(on_path.len(), on_path.bytes() + path.bytes())?;
                if path.is_at_goal(rules)? {
                    return path.solution(meter.stats).map(|found| found.bounded_by(0));
                }
                path.expand(rules, meter)?;
            }
            match path.next_edge(&mut meter.stats)? {
                Some(edge) if !on_path.contains(edge.to) => {
                    on_path.push(edge.to);
                    path.enter(edge);
                    *arrived = true;
                }
                Some(_) => {}
                None if path.leave() => on_path.pop(),
                None => return Err(NoSolution::Unsolvable),
            }
        }
    }
}
