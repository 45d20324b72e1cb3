//! Turchin's search: depth first, with no memory but the path.

use core::iter::{self, FusedIterator};

use super::budget::Meter;
use super::store::{OnPath, Path};
use super::{NoSolution, Position, Rules, Running, Search, Solution, Stats};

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
        let mut dfs = Some(self.begin_path_only().map(|run| Dfs::new(OnPath::new(run.start), run)));
        iter::from_fn(move || {
            let found = dfs.as_mut()?.as_mut().map_err(|error| *error).and_then(Dfs::next_solution);
            if found.is_err() {
                dfs = None;
            }
            Some(found).filter(|found| !matches!(found, Err(NoSolution::Unsolvable)))
        })
        .fuse()
    }
}

/// The states that a depth-first search must not enter again.
pub(super) trait Memory<P> {
    /// Remembers `state`, and says whether it is new.
    fn enter(&mut self, state: P, meter: &mut Meter<impl FnMut(Stats)>) -> Result<bool, NoSolution>;

    /// The search has left the last state of its path.
    fn leave(&mut self);

    /// How many states are remembered, and in how many bytes.
    fn size(&self) -> (usize, usize);
}

impl<P: Position> Memory<P> for OnPath<P> {
    #[inline]
    fn enter(&mut self, state: P, _: &mut Meter<impl FnMut(Stats)>) -> Result<bool, NoSolution> {
        let new = !self.contains(state);
        if new {
            self.push(state);
        }
        Ok(new)
    }

    #[inline]
    fn leave(&mut self) {
        self.pop();
    }

    #[inline]
    fn size(&self) -> (usize, usize) {
        (self.len(), self.bytes())
    }
}

/// A depth-first search that can go on from each solution to the next.
pub(super) struct Dfs<P, R, W: FnMut(Stats), M> {
    run: Running<P, R, W>,
    path: Path<P>,
    memory: M,
    /// Whether the last state of the path has yet to be looked at.
    arrived: bool,
}

impl<P: Position, R: Rules<P>, W: FnMut(Stats), M: Memory<P>> Dfs<P, R, W, M> {
    /// `memory` holds the start.
    pub(super) fn new(memory: M, run: Running<P, R, W>) -> Self {
        Self { path: Path::new(run.start), run, memory, arrived: true }
    }

    /// Gives `Unsolvable` when there are no more.
    pub(super) fn next_solution(&mut self) -> Result<Solution<P::State>, NoSolution> {
        let Self { run: Running { rules, meter, .. }, path, memory, arrived } = self;
        loop {
            if core::mem::take(arrived) {
                let (states, bytes) = memory.size();
                meter.hold(states, bytes + path.bytes())?;
                if path.is_at_goal(rules)? {
                    return path.solution(meter.stats);
                }
                path.expand(rules, meter)?;
            }
            match path.next_edge(&mut meter.stats)? {
                Some(edge) if memory.enter(edge.to, meter)? => {
                    path.enter(edge);
                    *arrived = true;
                }
                Some(_) => {}
                None if path.leave() => memory.leave(),
                None => return Err(NoSolution::Unsolvable),
            }
        }
    }
}
