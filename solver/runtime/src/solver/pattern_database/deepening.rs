//! IDA* on pattern databases, where all moves cost the same.
//!
//! The search is depth first by batches: it keeps some nodes at each depth, and expands many of the deepest at once, in
//! passes that have few branches and whose loads overlap. Nodes stay in move order, so the first goal is the best.
//!
//! An iteration first grows the top of the tree breadth first. *Walkers*, one a thread, then take its leaves in turn.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Arc;
use std::vec::Vec;

use super::automaton::Automaton;
use super::database::Abstraction;
use super::goals::Board;
use super::heuristic::Heuristic;
use super::pruning::{Branch, Histories};
use super::{Deepens, Progress, run_all};
use crate::search::pool::with_pool;

/// How many children are made before they are looked up.
const BATCH: usize = 128;
/// How many nodes a depth should have before the search goes deeper.
const WIDTH: usize = 48;
/// How many leaves the top of the tree should have, and how many a walker takes at once.
const TOP: (usize, usize) = (1024, 4);
/// With fewer expansions than this to make, a second thread is not worth starting.
const THREAD_QUOTA: u64 = 1 << 13;

#[derive(Clone, Copy)]
struct Node<const N: usize, const L: usize> {
    indexes: [u32; L],
    /// Only the slots are kept true.
    pieces: [u8; N],
    history: u32,
    /// Its parent's place in the layer before, and the edge from there.
    parent: u32,
    edge: u32,
}

/// A node that may be out of bounds.
#[derive(Clone, Copy)]
struct Child<const L: usize> {
    indexes: [u32; L],
    parent: u32,
    branch: Branch,
}

/// Some nodes of one depth.
#[derive(Default)]
struct Layer<const N: usize, const L: usize> {
    nodes: Vec<Node<N, L>>,
    expanded: usize,
}

/// What all walkers share in one iteration.
struct Tree<'a, const N: usize, const L: usize> {
    abstraction: Abstraction<'a, N>,
    histories: &'a Histories<N>,
    heuristic: Arc<Heuristic<N, L>>,
    /// The length of the solutions sought. There is no shorter one.
    bound: u32,
    top: Vec<Layer<N, L>>,
    next_leaf: AtomicUsize,
    /// The first leaf below which a goal has been found.
    solved_leaf: AtomicUsize,
}

/// Aligned so that no two share a line of the cache.
#[derive(Default)]
#[repr(align(128))]
struct Walker<const N: usize, const L: usize> {
    /// The leaves taken, and the layers below them. Only the first `depth` are in use.
    layers: Vec<Layer<N, L>>,
    depth: usize,
    first_leaf: usize,
    /// The leaf below which it found a goal, and the edges from there, the last first.
    found: Option<(usize, Vec<u32>)>,
    /// The least bound that would let in a node that was left out.
    next_bound: Option<u32>,
    expanded: u64,
    children: Vec<Child<L>>,
    /// The places of the children that are within bounds so far, each with its sum.
    live: Vec<(u32, u32)>,
}

/// The search, which can be put down and taken up again.
pub struct Deepening<'a, const N: usize, const L: usize> {
    start: Board<N>,
    tree: Tree<'a, N, L>,
    walkers: Vec<Walker<N, L>>,
}

impl<'a, const N: usize, const L: usize> Deepening<'a, N, L> {
    /// A search from `start`, which has no solution of fewer than `bound` moves. That is at least one.
    pub fn new(
        abstraction: Abstraction<'a, N>,
        histories: &'a Histories<N>,
        heuristic: Arc<Heuristic<N, L>>,
        start: Board<N>,
        bound: u32,
        threads: usize,
    ) -> Self {
        let bound = bound.max(heuristic.bound(&heuristic.indexes(&start)));
        let (top, next_leaf, solved_leaf) = (Vec::new(), AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let tree = Tree { abstraction, histories, heuristic, bound, top, next_leaf, solved_leaf };
        Self { start, tree, walkers: (0..threads).map(|_| Walker::default()).collect() }
    }

    /// About how much work an expansion is.
    pub fn price(automaton: &Automaton<N>) -> u64 {
        automaton.branching() * (10 + automaton.mean_shifts() * L as u64 / 8)
    }
}

impl<const N: usize, const L: usize> Deepens for Deepening<'_, N, L> {
    fn bound(&self) -> u64 {
        self.tree.bound.into()
    }

    fn advance(&mut self, quota: u64, expanded: &mut u64) -> Progress {
        let last = *expanded + quota;
        while *expanded < last {
            let (tree, left) = (&mut self.tree, last - *expanded);
            if tree.is_growing() {
                if let Some(edges) = tree.grow(&self.start, &mut self.walkers[0]) {
                    *expanded += self.walkers[0].expanded;
                    return tree.solution(edges);
                }
            } else {
                let busy = self.walkers.iter_mut().filter(|walker| walker.depth > 0 || tree.has_leaves());
                let busy: Vec<_> = busy.collect();
                let (share, threads) = (left.div_ceil(busy.len().max(1) as u64), (left / THREAD_QUOTA) as usize);
                let walk = |walker: &mut &mut Walker<N, L>| walker.walk(tree, share);
                with_pool(threads.min(busy.len()).max(1), &walk, |pool| run_all(pool, busy));
            }
            self.walkers.iter_mut().for_each(|walker| *expanded += core::mem::take(&mut walker.expanded));
            if tree.is_growing() || tree.has_leaves() || self.walkers.iter().any(|walker| walker.depth > 0) {
                continue;
            }
            if let Some((leaf, mut edges)) = self.walkers.iter_mut().filter_map(|walker| walker.found.take()).min() {
                trace(&tree.top, leaf, &mut edges);
                return tree.solution(edges);
            }
            let Some(bound) = self.walkers.iter_mut().filter_map(|walker| walker.next_bound.take()).min() else {
                return Progress::Exhausted;
            };
            (tree.bound, tree.top, tree.next_leaf) = (bound, Vec::new(), AtomicUsize::new(0));
        }
        Progress::Paused
    }
}

/// Adds the edges that lead to a node of the last layer, the last first. Gives its ancestor's place in the first.
fn trace<const N: usize, const L: usize>(layers: &[Layer<N, L>], place: usize, edges: &mut Vec<u32>) -> usize {
    layers[1..].iter().rev().fold(place, |place, layer| {
        edges.push(layer.nodes[place].edge);
        layer.nodes[place].parent as usize
    })
}

impl<const N: usize, const L: usize> Tree<'_, N, L> {
    fn leaves(&self) -> &[Node<N, L>] {
        self.top.last().map_or(&[], |layer| &layer.nodes)
    }

    fn is_growing(&self) -> bool {
        self.top.is_empty() || (1..TOP.0).contains(&self.leaves().len())
    }

    fn has_leaves(&self) -> bool {
        self.next_leaf.load(Relaxed) < self.leaves().len().min(self.solved_leaf.load(Relaxed))
    }

    /// Adds a layer to the top. If that has a goal, gives the edges to it, the last first.
    fn grow(&mut self, start: &Board<N>, walker: &mut Walker<N, L>) -> Option<Vec<u32>> {
        let mut layer = Layer::default();
        if let Some(mut last) = self.top.pop() {
            let goal = walker.expand(self, self.top.len() as u32 + 1, &mut last, &mut layer.nodes, usize::MAX);
            self.top.push(last);
            if let Some(goal) = goal {
                let mut edges = std::vec![goal.edge];
                trace(&self.top, goal.parent as usize, &mut edges);
                return Some(edges);
            }
        } else {
            let indexes = self.heuristic.indexes(start);
            layer.nodes.push(Node { indexes, pieces: start.pieces, history: start.control, parent: 0, edge: 0 });
        }
        self.top.push(layer);
        None
    }

    fn solution(&self, edges: Vec<u32>) -> Progress {
        Progress::Solved(edges.iter().rev().map(|&edge| self.abstraction.automaton.edges[edge as usize].mv).collect())
    }

    fn is_goal(&self, node: &Node<N, L>) -> bool {
        let control = self.abstraction.automaton.edges[node.edge as usize].to;
        self.abstraction.is_goal(&Board { control, pieces: node.pieces })
    }
}

impl<const N: usize, const L: usize> Walker<N, L> {
    /// Goes on below its leaves, and takes more, until it has made `quota` expansions or there are none.
    fn walk(&mut self, tree: &Tree<N, L>, quota: u64) {
        let mut layers = core::mem::take(&mut self.layers);
        while self.expanded < quota {
            layers.resize_with(layers.len().max(self.depth + 1), Layer::default);
            if self.depth == 0 {
                self.first_leaf = tree.next_leaf.fetch_add(TOP.1, Relaxed);
            }
            if self.first_leaf >= tree.leaves().len().min(tree.solved_leaf.load(Relaxed)) {
                self.depth = 0;
                break;
            }
            let (above, [below, ..]) = layers.split_at_mut(self.depth) else { unreachable!("there is one more layer") };
            below.nodes.clear();
            below.expanded = 0;
            let depth = (tree.top.len() - 1 + self.depth) as u32;
            match above.last_mut() {
                None => below.nodes.extend(tree.leaves()[self.first_leaf..].iter().take(TOP.1)),
                Some(layer) => {
                    if let Some(goal) = self.expand(tree, depth, layer, &mut below.nodes, WIDTH) {
                        let mut edges = std::vec![goal.edge];
                        let leaf = self.first_leaf + trace(above, goal.parent as usize, &mut edges);
                        tree.solved_leaf.fetch_min(leaf, Relaxed);
                        (self.found, self.depth) = (Some((leaf, edges)), 0);
                        break;
                    }
                }
            }
            self.depth = if below.nodes.is_empty() { self.depth - 1 } else { self.depth + 1 };
        }
        self.layers = layers;
    }

    /// Expands nodes of `layer` until `next`, at `depth`, has `width` nodes, or there is a goal.
    fn expand(
        &mut self,
        tree: &Tree<N, L>,
        depth: u32,
        layer: &mut Layer<N, L>,
        next: &mut Vec<Node<N, L>>,
        width: usize,
    ) -> Option<Node<N, L>> {
        let edges = &tree.abstraction.automaton.edges;
        while next.len() < width && layer.expanded < layer.nodes.len() {
            self.make_children(tree, layer);
            self.keep_within_bound(tree, depth);
            next.extend(self.live.iter().map(|&(place, _)| {
                let Child { indexes, parent, branch } = self.children[place as usize];
                let (before, edge) = (&layer.nodes[parent as usize].pieces, &edges[branch.edge as usize]);
                let mut pieces = *before;
                edge.shifts.iter().for_each(|&(from, to)| pieces[usize::from(to) % N] = before[usize::from(from) % N]);
                Node { indexes, pieces, history: branch.next, parent, edge: branch.edge }
            }));
            if depth == tree.bound && !next.is_empty() {
                self.next_bound = Some(depth + 1);
                if let Some(goal) = next.drain(..).find(|node| tree.is_goal(node)) {
                    return Some(goal);
                }
            }
        }
        None
    }

    fn make_children(&mut self, tree: &Tree<N, L>, layer: &mut Layer<N, L>) {
        let (edges, heuristic, mut parent) = (&tree.abstraction.automaton.edges[..], &*tree.heuristic, layer.expanded);
        self.children.clear();
        while self.children.len() < BATCH
            && let Some(node) = layer.nodes.get(parent)
        {
            self.children.extend(tree.histories.branches(node.history).iter().map(|&branch| {
                let indexes = heuristic.after(node.indexes, &node.pieces, branch.edge, &edges[branch.edge as usize]);
                Child { indexes, parent: parent as u32, branch }
            }));
            parent += 1;
        }
        self.expanded += (parent - layer.expanded) as u64;
        layer.expanded = parent;
    }

    /// Leaves in `live` the children, at `depth`, that no sum rules out.
    fn keep_within_bound(&mut self, tree: &Tree<N, L>, depth: u32) {
        let heuristic = &*tree.heuristic;
        let allowed = (tree.bound - depth).saturating_mul(heuristic.per_move);
        let mut least_excess = u32::MAX;
        self.live.clear();
        self.live.extend((0..self.children.len() as u32).map(|place| (place, 0)));
        for lanes in &heuristic.sums {
            for lane in lanes.clone() {
                let entries = &heuristic.lanes[lane].entries[..];
                for (place, sum) in &mut self.live {
                    *sum += u32::from(entries[self.children[*place as usize].indexes[lane % L] as usize]);
                }
            }
            let (live, mut kept) = (&mut self.live[..], 0);
            for read in 0..live.len() {
                let (place, sum) = live[read];
                live[kept] = (place, 0);
                kept += usize::from(sum <= allowed);
                // A sum that is allowed wraps round, past any excess.
                least_excess = least_excess.min(sum.wrapping_sub(allowed).wrapping_sub(1));
            }
            self.live.truncate(kept);
        }
        if self.live.len() < self.children.len() {
            let bound = tree.bound + least_excess / heuristic.per_move + 1;
            self.next_bound = Some(self.next_bound.map_or(bound, |known| known.min(bound)));
        }
    }
}
