//! Finds every state that some roots lead to, breadth first.
//!
//! No parent is stored for a state. The walk only notes which batch found it, and a trace looks through that batch
//! again.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use solver_core::fault::FaultKind;

use crate::batch::{Asked, Batch, Incident, Workers};
use crate::graph::{Graph, GraphBuilder, NONE};
use crate::limits::{Footprint, Limit, Limits, Size};
use crate::model::{Model, Progress, Stop};
use crate::slices::{grow, zeros};
use crate::spec::Spec;
use crate::store::Store;
use crate::symmetry::{Census, Classes};
use crate::trace::Trace;

/// The state that decides a claim, with the move from it if that, or the state outside the bound after it, does.
#[derive(Clone, Copy)]
pub(crate) struct Witness {
    pub node: usize,
    pub mv: Option<u64>,
}

/// Why a walk ended before it had found every state.
#[derive(Clone, Copy)]
pub(crate) enum Interruption {
    /// The roots in hand lead past a limit, which this node is the first beyond.
    Each(Limit, usize),
    /// All the roots together do.
    Total(Limit, usize),
    /// A claim or the rules failed, and the walk was to end at the first failure.
    Failure,
}

/// How a walk goes about it.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    pub keeps_edges: bool,
    /// Whether a state that `Estimate` rules out is left without its moves.
    pub prunes: bool,
    pub ends_at_failure: bool,
}

/// An exploration, and all that it has found but the states.
pub(crate) struct Walk<'a> {
    spec: &'a Spec<'a>,
    manner: Manner,
    pub store: &'a mut dyn Store,
    pub progress: Progress,
    edges: Option<GraphBuilder>,
    footprint: Footprint,
    /// The nodes that were new when they came as roots, each with its root.
    origins: Vec<(usize, usize)>,
    /// For each batch that found a state: its first node, how many it had, and how many states there were after it.
    batches: Vec<[u32; 3]>,
    /// The first node of each group of roots.
    pub parts: Vec<usize>,
    /// The goals, rising.
    pub goals: Vec<u32>,
    deadlocks: u64,
    pub first_deadlock: Option<usize>,
    pub pruned: u64,
    /// The names that no legal move has had, rising: the place of each, and its first and last move.
    pub unused: Vec<(usize, u64, u64)>,
    /// The first witness of each claim that one can decide.
    pub witnesses: Box<[Option<Witness>]>,
    /// The first incident of each kind that makes the graph unsound.
    pub mistakes: Vec<(usize, Incident)>,
    /// What the states outside the bound break, which lie a move further than the layer in hand.
    deferred: Vec<(usize, Incident)>,
    spare: Vec<Batch>,
    classes: Option<Classes>,
    targets: Box<[u32]>,
}

impl<'a> Walk<'a> {
    pub fn new(spec: &'a Spec<'a>, store: &'a mut dyn Store, manner: Manner) -> Self {
        let last = |name: usize| spec.move_names.get(name + 1).map_or(u64::MAX, |next| next.1.wrapping_sub(1));
        Self {
            unused: (0..spec.move_names.len()).map(|name| (name, spec.move_names[name].1, last(name))).collect(),
            spec,
            manner,
            store,
            progress: Progress { census: spec.by_classes.then(Census::default), ..Progress::default() },
            classes: Classes::of(spec),
            edges: manner.keeps_edges.then(|| GraphBuilder::new(spec.has_cost)),
            footprint: if manner.keeps_edges { Footprint::of_graph(spec) } else { Footprint::default() },
            origins: Vec::new(),
            batches: Vec::new(),
            parts: Vec::new(),
            goals: Vec::new(),
            deadlocks: 0,
            first_deadlock: None,
            pruned: 0,
            witnesses: vec![None; spec.claims.len()].into(),
            mistakes: Vec::new(),
            deferred: Vec::new(),
            spare: Vec::new(),
            targets: Box::default(),
        }
    }

    /// The node of the root at this place, which has this state.
    pub fn add_root(&mut self, root: usize, state: &[u64]) -> usize {
        let (mut node, mut state) = ([0], state.to_vec());
        self.classes.iter_mut().for_each(|classes| classes.represent(&mut state));
        self.store.intern(&state, &mut node);
        if self.store.count() as u64 > self.progress.states {
            self.origins.push((self.progress.states as usize, root));
            self.progress.states += 1;
        }
        node[0] as usize
    }

    /// Expands nodes until none is left.
    pub fn spread(
        &mut self,
        model: &mut dyn Model,
        mut workers: Option<&mut (dyn Workers + '_)>,
        limits: &Limits,
    ) -> Result<(), Interruption> {
        let (states, transitions) = (self.progress.expanded, self.progress.transitions);
        let width = workers.as_ref().map_or(1, |workers| workers.width());
        let (mut batches, mut layers) = (core::mem::take(&mut self.spare), 0);
        batches.resize_with(width, || Batch::new(self.spec, self.manner.prunes, width > 1));
        self.parts.push(states as usize);
        self.check_limits(limits, states, transitions, true)?;
        while self.progress.expanded < self.progress.states {
            let (mut next, end) = (self.progress.expanded as usize, self.progress.states as usize);
            if states == 0 {
                self.progress.depth = layers;
            }
            while next < end {
                let (mut loaded, all): (_, &mut [_]) = (0, &mut batches);
                while loaded < width && next < end {
                    next += self.load(&mut all[loaded], next, end);
                    loaded += 1;
                }
                match &mut workers {
                    Some(workers) if loaded > 1 => {
                        let idle = batches.split_off(loaded);
                        batches = workers.fill(batches);
                        batches.extend(idle);
                    }
                    _ => model.fill(&mut all[0]),
                }
                let mut filled = &mut batches[..loaded];
                while let [batch, later @ ..] = filled {
                    if self.absorb(batch) && self.manner.ends_at_failure {
                        return Err(Interruption::Failure);
                    }
                    let has_work = model.advance(batch.len, batch.successors.len, &self.progress) && !batch.out_of_work;
                    self.check_limits(limits, states, transitions, has_work)?;
                    filled = later;
                }
            }
            if !self.deferred.is_empty() && self.record_deferred() && self.manner.ends_at_failure {
                return Err(Interruption::Failure);
            }
            layers += 1;
        }
        self.spare = batches;
        Ok(())
    }

    /// Gives `batch` as many of the nodes from `first` to `end` as it takes, and says how many.
    #[inline(always)]
    fn load(&self, batch: &mut Batch, first: usize, end: usize) -> usize {
        (batch.first, batch.len) = (first, if end - first < batch.ends.len() { end - first } else { batch.ends.len() });
        self.store.read(first, &mut batch.states[..batch.len * self.spec.words]);
        batch.len
    }

    /// Checks the limits, given the `states` and `transitions` that were there before the roots in hand.
    #[inline(always)]
    fn check_limits(&self, limits: &Limits, states: u64, transitions: u64, has_work: bool) -> Result<(), Interruption> {
        let found = self.progress.states;
        let before = limits.size(states, transitions, self.store, self.footprint);
        let now = limits.size(found, self.progress.transitions, self.store, self.footprint);
        // The states past a limit on states are left out, since how many there are depends on nothing in the rules.
        let beyond = |limit, before| if let Limit::States(most) = limit { before + most } else { found - 1 } as usize;
        if let Some(limit) = limits.each.passed_by(&before, &now) {
            Err(Interruption::Each(limit, beyond(limit, states)))
        } else if let Some(limit) = limits.total.passed_by(&Size { states: 0, transitions: 0, bytes: 0 }, &now) {
            Err(Interruption::Total(limit, beyond(limit, 0)))
        } else if has_work {
            Ok(())
        } else {
            Err(Interruption::Each(Limit::Work, beyond(Limit::Work, 0)))
        }
    }

    /// Adds what a filled batch holds. Gives whether a claim or the rules failed there.
    fn absorb(&mut self, batch: &mut Batch) -> bool {
        let words = self.spec.words;
        // A state that is known stands in for each that lies outside the bound, so that the store gains none of them.
        for &exit in &batch.exits {
            batch.successors.states[exit * words..][..words].copy_from_slice(&batch.states[..words]);
        }
        let (found, len) = (&batch.successors, batch.successors.len);
        let (moves, costs, states): (&[_], &[_], &[_]) = (&found.moves, &found.costs, &found.states);
        strike_used(&mut self.unused, &moves[..len]);
        grow(&mut self.targets, len);
        let targets = &mut self.targets[..len];
        self.store.intern(&states[..len * self.spec.words], targets);
        if let Some(edges) = &mut self.edges {
            batch.exits.iter().for_each(|&exit| targets[exit] = NONE);
            let (first, mut place) = (edges.targets.len() as u32, 0);
            while place < batch.len {
                batch.ends[place] += first;
                place += 1;
            }
            edges.edge_starts.extend_from_slice(&batch.ends[..batch.len]);
            edges.targets.extend_from_slice(targets);
            let (labels, mut edge) = (targets, 0);
            while edge < len {
                labels[edge] = edges.labels.add(moves[edge]);
                edge += 1;
            }
            edges.edge_labels.extend_from_slice(labels);
            if let Some(all) = &mut edges.costs {
                all.extend_from_slice(&costs[..len]);
            }
        }
        let states = self.store.count() as u64;
        if states > self.progress.states {
            self.batches.push([batch.first as u32, batch.len as u32, states as u32]);
        }
        self.progress.states = states;
        self.progress.expanded += batch.len as u64;
        self.progress.transitions += (len - batch.exits.len()) as u64;
        self.pruned += batch.pruned;
        if let Some(census) = &mut self.progress.census {
            census.add(batch.census);
        }
        if !batch.goals.is_empty() {
            self.goals.extend_from_slice(&batch.goals);
        }
        if let [first, ..] = *batch.deadlocks {
            self.first_deadlock.get_or_insert(first as usize);
            self.deadlocks += batch.deadlocks.len() as u64;
        }
        !batch.incidents.is_empty() && self.record(core::mem::take(&mut batch.incidents))
    }

    /// Keeps the incidents that are the first of their kind. Gives whether one of them is a failure.
    fn record(&mut self, incidents: Vec<(usize, Incident)>) -> bool {
        let mut failed = None;
        for (node, incident) in incidents {
            // Where a batch ends must not decide what is reported.
            if self.manner.ends_at_failure && failed.is_some_and(|failed| node > failed) {
                break;
            }
            match incident {
                Incident::Decides(claim, _)
                | Incident::Stopped(Asked::Claim(claim) | Asked::Step(claim, _) | Asked::After(claim, _), _)
                    if self.witnesses[self.spec.first_like(claim)].is_some() => {}
                Incident::Decides(claim, mv) => {
                    self.witnesses[self.spec.first_like(claim)] = Some(Witness { node, mv });
                    if self.spec.claims[claim].kind.is_invariant() {
                        failed = Some(node);
                    }
                }
                Incident::BreaksOutside(claim, mv) => {
                    if !self.deferred.iter().any(|known| matches!(known.1, Incident::Decides(it, _) if it == claim)) {
                        self.deferred.push((node, Incident::Decides(claim, Some(mv))));
                    }
                }
                _ => {
                    failed = Some(node);
                    if self.mistakes.iter().all(|(_, known)| fault_kind(known) != fault_kind(&incident)) {
                        self.mistakes.push((node, incident));
                    }
                }
            }
        }
        failed.is_some()
    }

    /// Keeps what the states outside the bound break. Gives whether that is anything new.
    pub fn record_deferred(&mut self) -> bool {
        let deferred = core::mem::take(&mut self.deferred);
        self.record(deferred)
    }

    /// The edges, if they were kept. Under a bound, one more node, which has no state, stands for all that is outside.
    pub fn take_graph(&mut self) -> Option<Graph> {
        let mut edges = self.edges.take()?;
        if self.spec.has_bound() {
            let outside = self.store.count() as u32;
            edges.targets.iter_mut().for_each(|target| *target = outside.min(*target));
            edges.end_node();
        }
        Some(edges.finish())
    }

    /// How many deadlocks have been met.
    pub fn deadlocks(&self) -> u128 {
        self.progress.census.map_or(self.deadlocks.into(), |census| census.deadlocks)
    }

    /// How many states these `nodes` stand for.
    pub fn states_at(&self, nodes: &mut dyn Iterator<Item = usize>) -> u128 {
        let Some(mut classes) = Classes::of(self.spec) else { return nodes.count() as u128 };
        nodes.fold(0, |states, node| classes.size(&self.state(node)).saturating_add(states))
    }

    pub fn state(&self, node: usize) -> Box<[u64]> {
        let mut state = zeros(self.spec.words);
        self.store.read(node, &mut state);
        state
    }

    /// The trace from `node`, the state of the root at this place, along `edges` of `graph`.
    pub fn trace_along(&self, graph: &Graph, root: usize, node: usize, edges: &[usize]) -> Trace {
        let mut trace = Trace::new(root, &self.state(node));
        for &edge in edges {
            trace.push(graph.mv(edge), &self.state(graph.targets[edge] as usize));
        }
        trace
    }

    /// A shortest path to `node`: from a start if there is one, or else from the first level that has one. Without a
    /// `graph`, this runs the rules again.
    pub fn trace_to(&self, model: &mut dyn Model, graph: Option<&Graph>, mut node: usize) -> Trace {
        let (mut steps, mut batch) = (Vec::new(), None);
        let root = loop {
            if let Ok(place) = self.origins.binary_search_by_key(&node, |origin| origin.0) {
                break self.origins[place].1;
            }
            let [first, len, _] = self.batches[self.batches.partition_point(|batch| batch[2] as usize <= node)];
            let mut sources = first as usize..(first + len) as usize;
            let found = match graph {
                Some(graph) => sources.find_map(|source| {
                    let edge = graph.edges_of(source).find(|&edge| graph.targets[edge] as usize == node)?;
                    Some((source, graph.mv(edge)))
                }),
                None => {
                    let batch = batch.get_or_insert_with(|| Batch::new(self.spec, self.manner.prunes, false));
                    let target = self.state(node);
                    sources.find_map(|source| Some((source, self.move_between(model, batch, source, &target)?)))
                }
            };
            let (source, mv) = found.expect("a state was found by a move from its batch");
            steps.push((mv, node));
            node = source;
        };
        let mut trace = Trace::new(root, &self.state(node));
        steps.iter().rev().for_each(|&(mv, node)| trace.push(mv, &self.state(node)));
        trace
    }

    /// The first move that leads from `source` to the state `target`.
    fn move_between(&self, model: &mut dyn Model, batch: &mut Batch, source: usize, target: &[u64]) -> Option<u64> {
        self.load(batch, source, source + 1);
        model.fill(batch);
        let found = &batch.successors;
        found.states.chunks(target.len()).take(found.len).position(|next| next == target).map(|edge| found.moves[edge])
    }
}

/// Takes from `unused` the names of these legal `moves`.
fn strike_used(unused: &mut Vec<(usize, u64, u64)>, mut moves: &[u64]) {
    let mut names = &unused[..];
    while let ([mv, later @ ..], [_, ..]) = (moves, names) {
        let (mut low, mut high) = (0, names.len() - 1);
        while low < high {
            let middle = (low + high) >> 1;
            (low, high) = if names[middle].2 < *mv { (middle + 1, high) } else { (low, middle) };
        }
        if names[low].1 <= *mv && *mv <= names[low].2 {
            unused.remove(low);
            names = unused;
        }
        moves = later;
    }
}

/// What incidents have in common if they probably have one cause: a type that is too small, say, shows in every
/// sentence that fills it. An unstable `Admiss` has none.
pub(crate) fn fault_kind(incident: &Incident) -> Option<FaultKind> {
    let Incident::Stopped(_, Stop::Fault(fault)) = incident else { return None };
    Some(if fault.kind == FaultKind::TooDeep { FaultKind::TooLong } else { fault.kind })
}
