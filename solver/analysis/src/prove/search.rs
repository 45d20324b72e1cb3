//! Finds the best solution of one root, and explores no more than that takes.
//!
//! This is A*, but it goes on until no state is left whose cost and estimate together are within the best cost. Then
//! it has met every solution of that cost, and the usual ties are broken on the part of the graph that it has seen.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Prover;
use super::solvable::Tried;
use crate::batch::{Asked, Batch};
use crate::best::Solved;
use crate::beyond::{Beyond, OutOfWork};
use crate::fairness::is_sure;
use crate::graph::{GraphBuilder, NONE};
use crate::heap::Heap;
use crate::limits::{Footprint, Limit, Size};
use crate::model::Progress;
use crate::slices::{grow, zeros};
use crate::store::{Store, WordStore};
use crate::trace::Trace;

/// The work charged for a turn through the heap.
const HEAP_WORK: u64 = 50;
/// The estimate of a state that `Estimate` rules out.
const RULED_OUT: u64 = u64::MAX;

/// A label and a key of the heap, which are copied as they grow; an edge, and the graph that is solved in the end.
const FOOTPRINT: Footprint = Footprint { state: 2 * (size_of::<Label>() as u64 + 16), edge: 16 + 20 };

/// What is known of one state.
#[derive(Clone, Copy, Default)]
struct Label {
    /// The cost of the cheapest way found to it, and that way's last node and move.
    cost: u64,
    parent: u32,
    mv: u64,
    /// What `Estimate` gives, and the least that a solution from it can cost.
    estimate: u64,
    bound: u64,
    is_expanded: bool,
    /// Its edges, once it is expanded; a goal has none.
    first_edge: u32,
    end_edge: u32,
}

struct LevelSearch {
    root: usize,
    words: usize,
    store: WordStore,
    labels: Box<[Label]>,
    /// A key is `(cost + bound) << 32 | node`.
    queue: Heap,
    /// Each edge's move, target and cost, in the order of expansion.
    edges: Vec<(u64, u32, u32)>,
    goals: Vec<u32>,
    /// The least cost of any goal so far.
    best: u64,
    tried: Tried,
    progress: Progress,
}

impl Prover<'_> {
    /// Finds the best solution of the first start and of each level, and any solution of the other starts.
    pub(super) fn search_roots(&mut self) {
        let (mut batch, mut winners) = (Batch::new(self.spec, false, false), WordStore::new(self.spec.words));
        self.each_root(&mut |prover, root| {
            if !prover.may_be_lost[root] {
                prover.search(root, &mut batch, &mut winners);
            }
        });
    }

    /// Solves the root at this place, or reports why not. Among several starts, `winners` gathers the states on
    /// their solutions, and a later start need only lead to one of those.
    fn search(&mut self, root: usize, batch: &mut Batch, winners: &mut WordStore) {
        let (words, mut state) = (self.spec.words, self.proof.roots[root].clone().unwrap_or_default());
        batch.classes.iter_mut().for_each(|classes| classes.represent(&mut state));
        let is_start = root < self.spec.starts;
        if is_start && winners.find(&state).is_some() {
            return;
        }
        let (labels, queue, edges, goals, tried, progress) = Default::default();
        let store = WordStore::new(words);
        let mut search =
            LevelSearch { root, words, store, labels, queue, edges, goals, best: u64::MAX, tried, progress };
        search.store.intern(&state, &mut [0]);
        if self.label(&mut search, &state, NONE, 0).is_none() {
            return;
        }
        search.offer(0, 0, NONE, 0);
        let mut nodes = Vec::new();
        let mut winner = None;
        while winner.is_none() && search.take(batch, &mut nodes) {
            if self.expand(&mut search, batch, &nodes).is_none() {
                return;
            }
            if is_start && root > 0 {
                let known = batch.successors.states.chunks(words).take(batch.successors.len);
                let known =
                    known.filter(|next| winners.find(next).is_some()).filter_map(|next| search.store.find(next));
                winner = known.into_iter().find(|&node| search.labels[node as usize].cost != u64::MAX);
            }
        }
        if winner.is_none() && self.conclude(&search).is_err() {
            return self.report_limit(Limit::Work, Some(root), None);
        }
        let goal = search.goals.iter().copied().find(|&goal| search.labels[goal as usize].cost != u64::MAX);
        if let Some(node) = winner.or(goal).filter(|_| root + 1 < self.spec.starts) {
            let trace = search.trace(node as usize);
            winners.intern(&trace.states, &mut zeros(trace.moves.len() + 1));
        }
        let (total, depth) =
            (&mut self.proof.progress, self.proof.solutions[root].as_ref().map_or(0, |it| it.moves.len()));
        total.states += search.progress.states;
        total.transitions += search.progress.transitions;
        total.depth = total.depth.max(depth as u64);
    }

    /// Labels the next node, whose state is `state`. Gives `None` if the rules stop.
    fn label(&mut self, search: &mut LevelSearch, state: &[u64], parent: u32, mv: u64) -> Option<()> {
        let node = search.progress.states as usize;
        search.progress.states += 1;
        grow(&mut search.labels, node + 1);
        search.labels[node] = Label { cost: u64::MAX, parent, mv, ..Label::default() };
        let estimate = if self.spec.has_estimate { self.model.estimate(state) } else { Ok(Some(0)) };
        let answers = match (estimate, self.model.is_goal(state)) {
            (Ok(estimate), Ok(is_goal)) => Ok((estimate.unwrap_or(RULED_OUT), is_goal)),
            (Err(stop), _) => Err((stop, Asked::Estimate)),
            (_, Err(stop)) => Err((stop, Asked::Goal)),
        };
        let (estimate, is_goal) =
            answers.map_err(|(stop, asked)| self.report_stop(stop, asked, search.trace(node))).ok()?;
        let label = &mut search.labels[node];
        (label.estimate, label.is_expanded) = (estimate, is_goal);
        if is_goal {
            search.goals.push(node as u32);
        } else {
            label.bound = estimate.max(u64::from(!self.spec.has_cost));
            search.tried.pruned += u64::from(estimate == RULED_OUT);
        }
        Some(())
    }

    /// Expands `nodes`, whose states are in `batch`. Gives `None` if the rules stop, or a limit is passed.
    fn expand(&mut self, search: &mut LevelSearch, batch: &mut Batch, nodes: &[u32]) -> Option<()> {
        self.model.fill(batch);
        if let Some((place, incident)) = batch.incidents.drain(..).next() {
            self.report_met(incident, &mut |_| search.trace(nodes[place] as usize));
            return None;
        }
        let (found, words) = (&batch.successors, search.words);
        let (moves, costs, states): (&[_], &[_], &[_]) = (&found.moves, &found.costs, &found.states);
        let (mut targets, has_events) = (zeros(found.len), self.spec.has_events());
        search.store.intern(&states[..found.len * words], &mut targets);
        let (mut place, mut edge) = (0, 0);
        while place < batch.len {
            let (node, first, end) = (nodes[place], edge, batch.ends[place] as usize);
            let changes = |at: usize| targets[first + at] != node;
            search.labels[node as usize].first_edge = search.edges.len() as u32;
            while edge < end {
                if targets[edge] as u64 == search.progress.states {
                    self.label(search, &states[edge * words..(edge + 1) * words], node, moves[edge])?;
                }
                if has_events && !is_sure(self.spec, moves[edge], &moves[first..end], &changes) {
                    search.tried.skipped_events = true;
                } else {
                    search.edges.push((moves[edge], targets[edge], costs[edge]));
                }
                edge += 1;
            }
            search.labels[node as usize].end_edge = search.edges.len() as u32;
            search.relax(node);
            place += 1;
        }
        search.progress.expanded += batch.len as u64;
        search.progress.transitions += found.len as u64;
        let Progress { states, transitions, .. } = search.progress;
        let size = self.options.limits.size(states, transitions, &search.store, FOOTPRINT);
        let has_work = self.model.advance(batch.len, found.len, &search.progress)
            && self.model.spend(HEAP_WORK * batch.len as u64);
        let spent = (batch.out_of_work || !has_work).then_some(Limit::Work);
        let Some(limit) = self.options.limits.each.passed_by(&Size::default(), &size).or(spent) else {
            return Some(());
        };
        self.report_limit(limit, Some(search.root), Some((states, search.trace(states as usize - 1))));
        None
    }

    /// Solves the graph of the states that were met, with one more node for the goals that lie a move beyond them.
    fn conclude(&mut self, search: &LevelSearch) -> Result<(), OutOfWork> {
        let labels = &search.labels[..search.progress.states as usize];
        let (mut graph, mut reached) = (GraphBuilder::new(self.spec.has_cost), 0);
        let (mut beyond, last) = (None, labels.len() as u32);
        for (node, label) in labels.iter().enumerate() {
            let untaken;
            let mut edges = &search.edges[label.first_edge as usize..label.end_edge as usize];
            if self.spec.has_estimate && !label.is_expanded {
                let beyond = beyond.get_or_insert_with(|| Beyond::new(self.spec, &search.store));
                untaken = beyond.edges(self.model, node)?;
                edges = &untaken;
            }
            while let [(mv, target, cost), later @ ..] = edges {
                graph.push(*mv, if *target == NONE { last } else { *target }, *cost);
                edges = later;
            }
            graph.end_node();
            reached += u64::from(label.cost != u64::MAX);
        }
        graph.end_node();
        let solved = Solved::new(graph.finish(), &[&search.goals[..], &[last]].concat());
        let is_refuted = |&node: &usize| solved.best.solves(node) && labels[node].estimate > solved.best.costs[node];
        if let Some(node) = (0..labels.len()).find(is_refuted)
            && let Some(solution) = solved.solution(node)
        {
            let estimate = Some(labels[node].estimate).filter(|&estimate| estimate != RULED_OUT);
            self.report_estimate(estimate, &solution, search.trace(node));
        }
        if search.root == 0 || search.root >= self.spec.starts {
            self.proof.solutions[search.root] = solved.solution(0);
        }
        if !solved.best.solves(0) {
            self.report_unsolvable(search.root, Some(Tried { states: reached, ..search.tried }));
        }
        Ok(())
    }
}

impl LevelSearch {
    /// Queues `node` if this way to it is the cheapest so far.
    #[inline(always)]
    fn offer(&mut self, node: u32, cost: u64, parent: u32, mv: u64) {
        let label = &mut self.labels[node as usize];
        if cost >= label.cost {
            return;
        }
        (label.cost, label.parent, label.mv) = (cost, parent, mv);
        if label.bound != RULED_OUT {
            self.queue.push((cost as u128 + label.bound as u128) << 32 | node as u128);
        }
    }

    fn relax(&mut self, node: u32) {
        let Label { cost, first_edge, end_edge, .. } = self.labels[node as usize];
        let mut edge = first_edge as usize;
        while edge < end_edge as usize {
            let (mv, target, step) = self.edges[edge];
            self.offer(target, cost + step as u64, node, mv);
            edge += 1;
        }
    }

    /// Loads `batch` with states that tie for the least key, and lists their `nodes`. Gives whether there are any.
    fn take(&mut self, batch: &mut Batch, nodes: &mut Vec<u32>) -> bool {
        nodes.clear();
        let mut most = self.best as u128;
        while let Some(key) = self.queue.peek().filter(|key| key >> 32 <= most && nodes.len() < batch.ends.len()) {
            self.queue.pop();
            let (total, node) = (key >> 32, key as u32);
            let label = &mut self.labels[node as usize];
            if total != label.cost as u128 + label.bound as u128 {
                continue;
            }
            if !core::mem::replace(&mut label.is_expanded, true) {
                self.store.read(node as usize, &mut batch.states[nodes.len() * self.words..][..self.words]);
                nodes.push(node);
                most = total;
            } else if self.goals.binary_search(&node).is_ok() {
                self.best = self.best.min(label.cost);
                most = most.min(self.best as u128);
            } else {
                // An estimate may fall by more than a move costs, so a state can get cheaper after it was expanded.
                self.relax(node);
            }
        }
        batch.len = nodes.len();
        !nodes.is_empty()
    }

    /// The cheapest way that is known to `node`.
    fn trace(&self, mut node: usize) -> Trace {
        let (mut nodes, mut state) = (Vec::new(), zeros(self.words));
        while self.labels[node].parent != NONE {
            nodes.push(node);
            node = self.labels[node].parent as usize;
        }
        self.store.read(node, &mut state);
        let mut trace = Trace::new(self.root, &state);
        for &node in nodes.iter().rev() {
            self.store.read(node, &mut state);
            trace.push(self.labels[node].mv, &state);
        }
        trace
    }
}
