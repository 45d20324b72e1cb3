//! Depth-first search that enters no state twice.

use super::backtracking::{Dfs, Memory};
use super::budget::Meter;
use super::store::StateTable;
use super::{NoSolution, Position, Rules, Search, Solution, Stats};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T> Search<P, R, W, T> {
    /// Finds the first solution in move order: that of [`backtracking`](Self::backtracking), which may be far from the
    /// shortest.
    ///
    /// It expands no state twice, so its time is linear in the size of the graph. It remembers every state that it
    /// enters, and the moves still to be made from the path.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).depth_first()?;
    /// assert_eq!(solution.moves(), [frog::Move::Step; 4]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn depth_first(self) -> Result<Solution<P::State>, NoSolution> {
        let (run, _) = self.begin()?;
        Dfs::new(StateTable::new(&[run.start]), run).next_solution()
    }
}

impl<P: Position> Memory<P> for StateTable<P> {
    #[inline]
    fn enter(&mut self, state: P, meter: &mut Meter<impl FnMut(Stats)>) -> Result<bool, NoSolution> {
        self.make_room(&[state.pack()], meter)?;
        Ok(self.insert(state))
    }

    #[inline]
    fn leave(&mut self) {}

    #[inline]
    fn size(&self) -> (usize, usize) {
        (self.len(), self.bytes())
    }
}
