//! Searches of an embedded graph in memory that the caller gives.
//!
//! The scratch is cut into columns with one row for each node. A search leaves its solution in the first column, as
//! the row of the edge to take from each node on it, and [`Steps`] reads it from there. The tables hold no fault, so none is
//! looked for.

mod breadth_first;
mod cheapest;

use core::iter::FusedIterator;

use super::rules::Edge;
use super::{NoSolution, Rules, Running, Stats};
use crate::tables::node;
use crate::{Graph, Node, Puzzle};

/// A row that holds no node, move or place.
const NONE: u32 = u32::MAX;

impl<S: Puzzle> Graph<S> {
    /// How long the scratch of [`breadth_first_in`](crate::Search::breadth_first_in) and
    /// [`cheapest_in`](crate::Search::cheapest_in) must be: two `u32` for each state, or five if moves have a `Cost`.
    pub const fn scratch_len(self) -> usize {
        scratch_len::<S>()
    }
}

const fn scratch_len<S: Puzzle>() -> usize {
    S::NODE_COUNT.saturating_mul(if S::HAS_COST { cheapest::COLUMNS } else { breadth_first::COLUMNS })
}

/// Cuts `N` columns from `scratch`, with every row `NONE`.
fn columns<S: Puzzle, const N: usize>(scratch: &mut [u32]) -> Result<[&mut [u32]; N], NoSolution> {
    let needed = scratch_len::<S>();
    let mut rest = scratch.get_mut(..needed).ok_or(NoSolution::ScratchTooSmall { needed })?;
    Ok(core::array::from_fn(|_| {
        let column = rest.split_off_mut(..S::NODE_COUNT).unwrap_or_default();
        column.fill(NONE);
        column
    }))
}

impl<S: Puzzle, R: Rules<Node<S>>, W: FnMut(Stats)> Running<Node<S>, R, W> {
    /// The row of the first edge from `from` that is `wanted`, or `NONE`.
    fn first_move(&self, from: Node<S>, wanted: impl Fn(Edge<Node<S>>) -> bool) -> u32 {
        let mut first = NONE;
        self.rules.expand(from, |edge| {
            if first == NONE && wanted(edge) {
                first = from.edge(edge.mv).map_or(NONE, |edge| edge.row as u32);
            }
        });
        first
    }
}

/// The solution of a search in scratch memory: each move, with the node that it leads to.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Steps<'a, S: Puzzle> {
    at: Node<S>,
    left: usize,
    moves: &'a [u32],
}

impl<S: Puzzle> Iterator for Steps<'_, S> {
    type Item = (S::Move, Node<S>);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let edge = node::TableEdge::at(self.moves[self.at.index()] as usize);
        self.at = edge.target;
        Some((S::move_at(edge.mv), edge.target))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<S: Puzzle> ExactSizeIterator for Steps<'_, S> {}

impl<S: Puzzle> FusedIterator for Steps<'_, S> {}
