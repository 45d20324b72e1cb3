//! Depth-first search that enters no state twice.

use alloc::vec::Vec;
use core::mem;

use super::faults::fault_along;
use super::rules::Edge;
use super::store::table::RUN;
use super::store::{Path, StateTable};
use super::{NoSolution, PlaceOf, Position, Rules, Running, Search, Solution, Stats};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T> Search<P, R, W, T> {
    /// Finds the first solution in move order: that of [`backtracking`](Self::backtracking), which may be far from the
    /// shortest.
    ///
    /// It expands no state twice, so its time is linear in the size of the graph. It remembers every state that it
    /// meets, packed, and the moves still to be made from the path.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).depth_first()?;
    /// assert_eq!(solution.moves(), [frog::Move::Step; 4]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn depth_first(self) -> Result<Solution<P::State>, NoSolution> {
        let (Running { start, rules, mut meter }, _) = self.begin_filtered()?;
        // The path holds numbers, so that a wide state is stored only in the table.
        let (mut table, mut path) = (StateTable::new(&[start]), Path::<_, PlaceOf<P>>::new(0));
        let (mut entered, mut targets, mut edges) = (alloc::vec![true], Vec::new(), Vec::new());
        loop {
            meter.store(meter.stats.expanded as usize + 1);
            meter.check(table.len(), (table.bytes() + entered.len() + path.bytes()) as u64)?;
            let state = table.state(path.last());
            let route = || path.route(|number| table.state(number));
            if rules.is_goal(state).map_err(|fault| fault_along(fault, route(), None))? {
                return Solution::along(route(), meter.stats).map(|found| found.bounded_by(0));
            }

            meter.expand(1)?;
            targets.clear();
            let expansion = rules.expand(state, |edge| {
                targets.push(edge.to.pack());
                edges.push(Edge { to: 0, mv: edge.mv, tried: edge.tried }.stored());
            });
            for (run, edges) in targets.chunks(RUN).zip(edges.chunks_mut(RUN)) {
                table.insert_within(run, &mut meter)?;
                edges.iter_mut().zip(table.numbers()).for_each(|(edge, &to)| edge.to = to);
            }
            path.set_edges(|_, all| {
                all.append(&mut edges);
                expansion
            });
            entered.resize(table.len(), false);

            loop {
                match path.take_edge(&mut meter.stats) {
                    Ok(Some(edge)) if !mem::replace(&mut entered[edge.to as usize], true) => break path.enter(edge),
                    Ok(Some(_)) => {}
                    Ok(None) if path.leave() => {}
                    Ok(None) => return Err(NoSolution::Unsolvable),
                    Err((fault, mv)) => {
                        return Err(fault_along(fault, path.route(|number| table.state(number)), Some(mv)));
                    }
                }
            }
        }
    }
}
