//! A state's place in the embedded graph.

use core::marker::PhantomData;
use core::ops::Range;
use core::{fmt, iter};

use solver_core::table::{DEAD_END, FIRST_MOVE, GOAL, hint_width, templated_words};

use crate::Puzzle;
use crate::puzzle::Words;

/// A state of an embedded [`Graph`](crate::Graph). It is four bytes, and its methods only read tables.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node<S> {
    index: u32,
    puzzle: PhantomData<S>,
}

impl<S: Puzzle> Node<S> {
    /// The node at `index`, which must be in the graph.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self { index: index as u32, puzzle: PhantomData }
    }

    /// Its number, below [`Graph::len`](crate::Graph::len): a key for tables of your own.
    ///
    /// Numbers are the same in every build of the same rules, but not across releases: store the state instead.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// Its state.
    #[inline]
    pub fn state(self) -> S {
        let mut words = S::Words::ZERO;
        if S::TEMPLATES.width > 0 {
            words.as_mut().iter_mut().zip(self.templated_words()).for_each(|(word, read)| *word = read);
        } else {
            for (place, word) in words.as_mut().iter_mut().enumerate() {
                *word = S::STATES.word(self.index(), place);
            }
        }
        S::from_words(words)
    }

    /// Whether its state is `state`. With templates, this reads only up to the first word that differs.
    #[inline]
    pub(crate) fn has_state(self, state: S) -> bool {
        if S::TEMPLATES.width > 0 {
            self.templated_words().eq(state.to_words().as_ref().iter().copied())
        } else {
            self.state() == state
        }
    }

    #[inline]
    fn templated_words(self) -> impl Iterator<Item = u64> {
        templated_words(S::STATES, S::TEMPLATES, S::TEMPLATE_BITS as u64, self.index())
    }

    /// Whether any goal matches it.
    #[inline]
    pub const fn is_goal(self) -> bool {
        S::HINTS.get(self.index()) == GOAL
    }

    /// The least cost of reaching a goal, or `None` at a dead end. Without a `Cost`, that is the number of moves.
    #[inline]
    pub const fn distance(self) -> Option<u64> {
        if self.is_dead_end() { None } else { Some(S::DISTANCES.get(self.index())) }
    }

    /// The first move of the best solution, or `None` at a goal or a dead end.
    #[inline]
    pub const fn hint(self) -> Option<S::Move> {
        Self::hinted(S::HINTS.get(self.index()))
    }

    #[inline]
    const fn hinted(hint: u64) -> Option<S::Move> {
        let index = hint.wrapping_sub(FIRST_MOVE) as usize;
        if index < S::HINTED.len() { Some(S::HINTED[index]) } else { None }
    }

    /// Each move of the best solution with the node that it leads to, or `None` at a dead end.
    ///
    /// The best solution has the least cost, then the fewest moves, and then comes first in move order.
    #[inline]
    pub fn solution(self) -> Option<impl Iterator<Item = (S::Move, Self)> + Clone> {
        let width = const { hint_width(S::HINTED.len()) };
        let mut row = S::NEXT.get(self.index());
        (row != DEAD_END).then_some(iter::from_fn(move || {
            let (mv, node) = (Self::hinted(row & ((1 << width) - 1))?, Self::at((row >> width) as usize));
            row = S::NEXT.get(node.index());
            Some((mv, node))
        }))
    }

    /// The node that `mv` leads to, or `None` if it is not legal here. Under `#[graph(winnable)]`, also if it leads to
    /// a dead end.
    #[inline]
    pub fn step(self, mv: S::Move) -> Option<Self> {
        self.edge(S::move_place(mv)?).map(|edge| edge.target)
    }

    /// What `mv` costs here, or `None` if it is not legal.
    #[inline]
    pub fn cost(self, mv: S::Move) -> Option<u32> {
        self.edge(S::move_place(mv)?).map(TableEdge::cost)
    }

    /// Each legal move with the node that it leads to, in move order.
    #[inline]
    pub fn edges(self) -> impl ExactSizeIterator<Item = (S::Move, Self)> + DoubleEndedIterator + Clone {
        self.raw_edges().map(|edge| (S::move_at(edge.mv), edge.target))
    }

    /// Its edges, in move order.
    #[inline]
    pub(crate) fn raw_edges(self) -> impl ExactSizeIterator<Item = TableEdge<S>> + DoubleEndedIterator + Clone {
        self.edge_rows().map(TableEdge::at)
    }

    /// Its edge for the move at this place in move order.
    #[inline]
    pub(crate) const fn edge(self, mv: u64) -> Option<TableEdge<S>> {
        let mut rows = self.edge_rows();
        while rows.start < rows.end {
            let middle = rows.start + (rows.end - rows.start) / 2;
            match S::EDGE_MOVES.get(middle) {
                found if found == mv => return Some(TableEdge::at(middle)),
                found if found < mv => rows.start = middle + 1,
                _ => rows.end = middle,
            }
        }
        None
    }

    #[inline]
    const fn edge_rows(self) -> Range<usize> {
        S::EDGE_STARTS.get(self.index()) as usize..S::EDGE_STARTS.get(self.index() + 1) as usize
    }

    #[inline]
    const fn is_dead_end(self) -> bool {
        S::HINTS.get(self.index()) == DEAD_END
    }
}

impl<S: Puzzle> fmt::Debug for Node<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("index", &self.index).field("state", &self.state()).finish()
    }
}

/// A legal move from some node.
#[derive(Clone, Copy)]
pub(crate) struct TableEdge<S> {
    /// The move's place in move order.
    pub(crate) mv: u64,
    /// Where it leads.
    pub(crate) target: Node<S>,
    pub(crate) row: usize,
}

impl<S: Puzzle> TableEdge<S> {
    #[inline]
    pub(crate) const fn at(row: usize) -> Self {
        Self { mv: S::EDGE_MOVES.get(row), target: Node::at(S::EDGE_TARGETS.get(row) as usize), row }
    }

    /// What the move costs.
    #[inline]
    pub(crate) const fn cost(self) -> u32 {
        if S::HAS_COST { S::EDGE_COSTS.get(self.row) as u32 } else { 1 }
    }
}
