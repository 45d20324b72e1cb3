//! The best path between any two states.

use core::marker::PhantomData;
use core::{fmt, iter};

use solver_core::table::Column;

use crate::tables::graph::graph;
use crate::{Node, Puzzle};

/// The best first move from every state toward every other, embedded by `#[graph(routes)]`.
///
/// The best path has the least cost, then the fewest moves, and then comes first in move order. It may pass through
/// goals. The value takes no space, and its methods only read tables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Routes<S>(PhantomData<S>);

/// The routes of `S`, which must have been embedded.
pub const fn routes<S>() -> Routes<S> {
    Routes(PhantomData)
}

impl<S: Puzzle> Routes<S> {
    /// The moves of the best path, which are none if `from` is `to`.
    ///
    /// Gives `None` if there is no way, or if either state is not in the graph.
    #[inline]
    pub fn path(self, from: S, to: S) -> Option<impl Iterator<Item = S::Move> + Clone> {
        let (mut node, to) = (graph().node(from)?, graph().node(to)?);
        (node == to || first_move(node, to).is_some()).then_some(iter::from_fn(move || {
            let mv = first_move(node, to)?;
            node = node.edge(mv)?.target;
            Some(S::move_at(mv))
        }))
    }

    /// The first move of [`path`](Self::path), if it has one.
    #[inline]
    pub fn next(self, from: S, to: S) -> Option<S::Move> {
        first_move(graph().node(from)?, graph().node(to)?).map(S::move_at)
    }
}

#[inline]
const fn first_move<S: Puzzle>(from: Node<S>, to: Node<S>) -> Option<u64> {
    // A column can have more rows than a `usize` counts, but not more bytes. Eight rows are `width` whole bytes.
    let row = to.index() as u64 * S::NODE_COUNT as u64 + from.index() as u64;
    let Column { width, bytes } = S::ROUTE_MOVES;
    let Some((_, bytes)) = bytes.split_at_checked((row / 8 * width as u64) as usize) else { return None };
    Column { width, bytes }.get((row % 8) as usize).checked_sub(1)
}

impl<S: Puzzle> fmt::Debug for Routes<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").field("puzzle", &S::NAME).finish()
    }
}
