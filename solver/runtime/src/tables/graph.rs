//! The graph that the compiler explored.

use core::fmt;
use core::marker::PhantomData;

use solver_core::table::{bucket, bucket_count, bucket_start, rank};

use crate::{Node, Puzzle};

/// A puzzle whose graph is embedded: any that is not `#[graph(solutions)]`, `test` or `runtime`.
pub trait Explored: Puzzle {
    /// The module's `GRAPH`.
    const GRAPH: Graph<Self> = graph();
}

/// Every state that can be reached from the start or from a level, with its moves and its best solution.
/// Under `#[graph(winnable)]`, it holds only those from which a goal can be reached, and the start.
///
/// The value takes no space, and none of its methods searches or allocates. Each reads only the tables that it needs,
/// and a table that a program never reads is left out of its binary.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Graph<S>(PhantomData<S>);

/// The graph of `S`, which has no nodes unless it was explored.
pub const fn graph<S>() -> Graph<S> {
    Graph(PhantomData)
}

#[expect(clippy::len_without_is_empty, reason = "a graph always holds its start")]
impl<S: Puzzle> Graph<S> {
    /// The graph of any puzzle, or `None` unless it is [`Explored`].
    pub const fn embedded() -> Option<Self> {
        if S::NODE_COUNT > 0 { Some(graph()) } else { None }
    }

    /// Whether dead ends were left out, by `#[graph(winnable)]`.
    pub const fn is_winnable_only(self) -> bool {
        S::WINNABLE_ONLY
    }

    /// How many states there are.
    pub const fn len(self) -> usize {
        S::NODE_COUNT
    }

    /// How many legal moves there are, over all states.
    pub const fn transitions(self) -> usize {
        S::EDGE_COUNT
    }

    /// The node of the start.
    #[inline]
    pub const fn start(self) -> Node<S> {
        Node::at(S::START_NODE)
    }

    /// Every node, by rising [`index`](Node::index).
    #[inline]
    pub fn nodes(self) -> impl ExactSizeIterator<Item = Node<S>> + DoubleEndedIterator + Clone {
        (0..S::NODE_COUNT).map(Node::at)
    }

    /// The node with this [`index`](Node::index), if there are so many.
    #[inline]
    pub const fn get(self, index: usize) -> Option<Node<S>> {
        if index < S::NODE_COUNT { Some(Node::at(index)) } else { None }
    }

    /// The node of `state`, or `None` if it is not in the graph.
    #[inline]
    pub fn node(self, state: S) -> Option<Node<S>> {
        if S::DIAGRAM.width > 0 {
            return rank(S::DIAGRAM, S::NODE_COUNT, S::BITS, state.to_words().as_ref()[0]).map(Node::at);
        }
        let bucket = bucket(state.to_words().as_ref(), bucket_count(S::NODE_COUNT));
        let start = |bucket| bucket_start(S::BUCKETS, S::BUCKET_BIAS, bucket);
        (start(bucket)..start(bucket + 1)).map(Node::at).find(|node| node.has_state(state))
    }

    /// The name of each table and the bytes that it adds to a program that reads it. Asking reads none of them.
    pub const fn table_sizes(self) -> &'static [(&'static str, usize)] {
        &const {
            [
                ("states", S::STATES.bytes.len() + S::TEMPLATES.bytes.len()),
                ("lookup", S::BUCKETS.bytes.len() + S::DIAGRAM.bytes.len()),
                ("hints", S::HINTS.bytes.len()),
                ("solutions", S::NEXT.bytes.len()),
                ("distances", S::DISTANCES.bytes.len()),
                ("edges", S::EDGE_STARTS.bytes.len() + S::EDGE_MOVES.bytes.len() + S::EDGE_TARGETS.bytes.len()),
                ("costs", S::EDGE_COSTS.bytes.len()),
                ("routes", S::ROUTE_MOVES.bytes.len()),
            ]
        }
    }
}

impl<S: Puzzle> fmt::Debug for Graph<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph")
            .field("puzzle", &S::NAME)
            .field("states", &self.len())
            .field("transitions", &self.transitions())
            .finish()
    }
}
