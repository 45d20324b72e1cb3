//! Dijkstra's search with no heap.
//!
//! A node's label is its cost from the start and then its number of moves. Once the best goals are settled, the nodes
//! are gone through again from the last settled, and each takes its first move that keeps to a best solution.

use super::{NONE, Steps, columns};
use crate::search::rules::Edge;
use crate::search::{NoSolution, Position, Rules, Search, Stats};
use crate::{Node, Puzzle};

/// Those of [`Queue`].
pub(super) const COLUMNS: usize = 5;
/// In the column of moves: a best goal.
const GOAL: u32 = NONE - 1;

impl<S: Puzzle, R: Rules<Node<S>>, W: FnMut(Stats), T> Search<Node<S>, R, W, T> {
    /// Finds the best solution, with no heap: the least cost, then the fewest moves, then the first in move order.
    ///
    /// `scratch` must be at least [`scratch_len`](crate::Graph::scratch_len) long, and may hold anything. The
    /// solution is read from it.
    ///
    /// ```
    #[doc = include_str!("../example.rs")]
    /// use frog::{GRAPH, Move::*};
    ///
    /// let mut scratch = [0; GRAPH.scratch_len()];
    /// let search = solver::Search::new(GRAPH.start()).allow(|_, _, next| next.stone() != 1);
    /// assert!(search.cheapest_in(&mut scratch)?.map(|(mv, _)| mv).eq([Leap, Step, Step]));
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn cheapest_in(self, scratch: &mut [u32]) -> Result<Steps<'_, S>, NoSolution> {
        if const { !S::HAS_COST } {
            return self.breadth_first_in(scratch);
        }
        let [places, nodes, high, low, lengths] = columns::<S, COLUMNS>(scratch)?;
        let mut queue = Queue { labels: Labels { high, low, lengths }, places, nodes, len: 0, settled: 0 };
        let (mut run, _) = self.begin_filtered()?;
        queue.offer(run.start.index(), (0, 0));

        let mut best = None;
        while queue.len > 0 && best.is_none_or(|best| queue.label_at(0) == best) {
            run.meter.store(queue.len + queue.settled);
            let from = Node::at(queue.settle());
            let label = queue.labels.get(from.index());
            if run.rules.is_goal(from)? {
                queue.places[from.index()] = GOAL;
                best = Some(label);
            } else if best.is_none() {
                run.meter.expand(1)?;
                let expansion = run.rules.expand(from, |edge| queue.offer(edge.to.index(), after(label, from, edge)));
                run.meter.stats.tried += u64::from(expansion.tried);
            }
        }
        let best = best.ok_or(NoSolution::Unsolvable)?;

        let Queue { labels, places: moves, nodes, len, settled } = queue;
        for &unsettled in &nodes[..len] {
            moves[unsettled as usize] = NONE;
        }
        for from in nodes[nodes.len() - settled..].iter().map(|&index| Node::at(index as usize)) {
            let label = labels.get(from.index());
            if label < best {
                let keeps_to_best = |edge: Edge<Node<S>>| {
                    moves[edge.to.index()] != NONE && labels.get(edge.to.index()) == after(label, from, edge)
                };
                moves[from.index()] = run.first_move(from, keeps_to_best);
            }
        }
        Ok(Steps { at: run.start, left: best.1 as usize, moves })
    }
}

type Label = (u64, u32);

/// The label that `edge` offers, where `from` has this one.
fn after<S: Puzzle>((cost, length): Label, from: Node<S>, edge: Edge<Node<S>>) -> Label {
    (cost + from.edge_cost(edge.mv).unwrap_or_default(), length + 1)
}

/// Each node's label: the greatest there is, until the node is reached.
struct Labels<'a> {
    high: &'a mut [u32],
    low: &'a mut [u32],
    lengths: &'a mut [u32],
}

impl Labels<'_> {
    #[inline]
    fn get(&self, node: usize) -> Label {
        (u64::from(self.high[node]) << 32 | u64::from(self.low[node]), self.lengths[node])
    }

    #[inline]
    fn set(&mut self, node: usize, (cost, length): Label) {
        (self.high[node], self.low[node], self.lengths[node]) = ((cost >> 32) as u32, cost as u32, length);
    }
}

/// A binary heap of nodes, in which a node's label can be lowered.
struct Queue<'a> {
    labels: Labels<'a>,
    /// Each node's place in the heap, or `NONE`.
    places: &'a mut [u32],
    /// The heap at the front, and at the back the nodes that have left it, the first last.
    nodes: &'a mut [u32],
    len: usize,
    settled: usize,
}

impl Queue<'_> {
    #[inline]
    fn label_at(&self, place: usize) -> Label {
        self.labels.get(self.nodes[place] as usize)
    }

    #[inline]
    fn put(&mut self, place: usize, node: u32) {
        (self.nodes[place], self.places[node as usize]) = (node, place as u32);
    }

    /// Gives `node` this label, if it is better than the one that it has.
    #[inline]
    fn offer(&mut self, node: usize, label: Label) {
        if label >= self.labels.get(node) {
            return;
        }
        self.labels.set(node, label);
        let mut place = self.places[node] as usize;
        if self.places[node] == NONE {
            place = self.len;
            self.len += 1;
        }
        while place > 0 && label < self.label_at((place - 1) / 2) {
            self.put(place, self.nodes[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, node as u32);
    }

    /// Takes the node with the least label from the heap, which must not be empty.
    fn settle(&mut self) -> usize {
        self.len -= 1;
        let (least, last, label) = (self.nodes[0], self.nodes[self.len], self.label_at(self.len));
        let mut place = 0;
        while let Some(child) = (2 * place + 1..self.len).take(2).min_by_key(|&child| self.label_at(child))
            && self.label_at(child) < label
        {
            self.put(place, self.nodes[child]);
            place = child;
        }
        self.put(place, last);
        self.places[least as usize] = NONE;
        self.settled += 1;
        self.nodes[self.nodes.len() - self.settled] = least;
        least as usize
    }
}
