//! Breadth-first search with no heap.

use super::{NONE, Steps, columns};
use crate::search::{NoSolution, Rules, Search, Stats};
use crate::{Node, Puzzle};

/// The queue, and each node's parent.
pub(super) const COLUMNS: usize = 2;

impl<S: Puzzle, R: Rules<Node<S>>, W: FnMut(Stats), T> Search<Node<S>, R, W, T> {
    /// Finds the solution with the fewest moves, and of those the first in move order, with no heap.
    ///
    /// `scratch` must be at least [`scratch_len`](crate::Graph::scratch_len) long, and may hold anything. The
    /// solution is read from it.
    ///
    /// ```
    #[doc = include_str!("../example.rs")]
    /// use frog::{GRAPH, Move::*};
    ///
    /// let mut scratch = [0; GRAPH.scratch_len()];
    /// let search = solver::Search::new(GRAPH.start()).allow(|_, _, next| next.stone() != 2);
    /// assert!(search.breadth_first_in(&mut scratch)?.map(|(mv, _)| mv).eq([Step, Leap, Step]));
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn breadth_first_in(self, scratch: &mut [u32]) -> Result<Steps<'_, S>, NoSolution> {
        let [queue, parents] = columns::<S, COLUMNS>(scratch)?;
        let (mut run, _) = self.begin_filtered()?;
        let start = run.start;
        (queue[0], parents[start.index()]) = (start.index() as u32, start.index() as u32);
        let (mut next, mut len) = (0, 1);
        run.meter.store(len);

        let mut goal = run.rules.is_goal(start)?.then_some((start, 0));
        let (mut at, tried) = loop {
            if let Some(goal) = goal {
                break goal;
            }
            if next == len {
                return Err(NoSolution::Unsolvable);
            }
            run.meter.expand(1)?;
            let from = queue[next];
            next += 1;
            let expansion = run.rules.expand(Node::at(from as usize), |edge| {
                if goal.is_none() && parents[edge.to.index()] == NONE {
                    (queue[len], parents[edge.to.index()]) = (edge.to.index() as u32, from);
                    len += 1;
                    goal = (run.rules.is_goal(edge.to) == Ok(true)).then_some((edge.to, edge.tried));
                }
            });
            run.meter.store(len);
            if goal.is_none() {
                run.meter.stats.tried += u64::from(expansion.tried);
            }
        };
        run.meter.stats.tried += u64::from(tried);

        let (moves, mut left) = (queue, 0);
        while at != start {
            let parent = Node::at(parents[at.index()] as usize);
            moves[parent.index()] = run.first_move(parent, |edge| edge.to == at);
            (at, left) = (parent, left + 1);
        }
        Ok(Steps { at, left, moves })
    }
}
