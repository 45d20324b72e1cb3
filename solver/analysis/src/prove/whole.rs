//! Explores a graph breadth first: all of it at once, or what one root can still win.

use alloc::vec::Vec;

use super::{Extent, Prover};
use crate::best::Solved;
use crate::failure::Failure;
use crate::graph::Graph;
use crate::limits::{Limit, Size};
use crate::spec::{ClaimKind, Figure};
use crate::store::{Store, WordStore};
use crate::trace::Trace;
use crate::walk::{Interruption, Manner, Walk};
use crate::winnable::Winnable;

/// A walk that has come to its end.
pub(super) struct Walked<'a> {
    pub walk: Walk<'a>,
    /// The roots that were explored, each with its node.
    pub roots: Vec<(usize, usize)>,
    /// How many nodes, from the first, the starts lead to.
    pub from_starts: usize,
    /// The graph and its best paths, if the edges were kept.
    pub solved: Option<Solved>,
}

impl Walked<'_> {
    /// The graph, for a claim that [needs](crate::Spec::needs_edges) it.
    pub fn solved(&self) -> &Solved {
        self.solved.as_ref().expect("the edges are kept if a claim needs them")
    }

    /// Whether a goal can be reached from the node of a root.
    pub fn solves(&self, node: usize) -> bool {
        self.solved.as_ref().map_or(!self.walk.goals.is_empty(), |solved| solved.best.solves(node))
    }
}

impl<'a> Prover<'a> {
    /// Explores what the starts lead to, and then what each level adds. Gives the graph if its edges were kept.
    pub(super) fn explore_whole(&mut self, store: &mut dyn Store) -> Option<Solved> {
        let spec = self.spec;
        let keeps_edges = self.options.extent != Extent::Claims || spec.needs_edges();
        let groups = (spec.starts..=spec.roots.len()).map(|end| if end == spec.starts { 0..end } else { end - 1..end });
        let walked = self.walk(store, keeps_edges, false, &groups.collect::<Vec<_>>())?;
        let (states, transitions) = walked.walk.progress.true_counts();
        let is_count = |kind| matches!(kind, ClaimKind::Figure(figure, ..) if !matches!(figure, Figure::Shortest | Figure::Solutions));
        let counts = self.options.reports_counts || spec.claims.iter().any(|claim| is_count(claim.kind));
        if counts && states.max(transitions) > u64::MAX.into() {
            self.report_limit(Limit::Count, None, None);
            return None;
        }
        self.proof.progress = walked.walk.progress;
        self.proof.parts = walked.walk.parts.clone();
        if self.has_all_roots() {
            self.proof.unused_moves = Some(walked.walk.unused.iter().map(|unused| unused.0).collect());
            self.check_reachable(&walked);
        }
        self.check_solvable(&walked);
        self.check_figures(&walked);
        self.check_needs(&walked);
        self.check_runs(&walked);
        if spec.has_estimate && spec.has_goal {
            self.check_estimate(&walked, true);
        }
        walked.solved
    }

    /// Explores one root by itself, and adds to `winnable` the states from which a goal can be reached.
    pub(super) fn explore_winnable(&mut self, root: usize, winnable: &mut Winnable<'_>) {
        // Whether an event is sure to come depends on rivals that lead to dead ends, and a game goes on after one.
        let prunes = self.spec.has_estimate && !self.spec.has_events();
        let mut store = WordStore::new(self.spec.words);
        let Some(walked) = self.explore_root(root, &mut store, prunes) else { return };
        winnable.add(walked.solved(), walked.walk.store, &[0], root == 0);
        if let Some(limit) = self.options.limits.total.passed_by(&Size::default(), &winnable.size()) {
            self.report_limit(limit, None, None);
        }
    }

    /// Explores one level by itself, or the starts together, and checks all but the claims about the whole graph.
    pub(super) fn explore_root<'w>(&mut self, root: usize, store: &'w mut dyn Store, prunes: bool) -> Option<Walked<'w>>
    where
        'a: 'w,
    {
        let was_cut_short = core::mem::take(&mut self.proof.is_cut_short);
        let group = root..self.spec.starts.max(root + 1);
        self.settled[group.clone()].fill(true);
        let walked = self.walk(store, true, prunes, core::slice::from_ref(&group));
        self.proof.is_cut_short |= was_cut_short;
        let mut walked = walked?;
        // Later roots that this one leads to have been explored with it. Looking for them costs less than that did.
        for later in (group.end..self.spec.roots.len()).take(walked.walk.store.count()) {
            let Some(state) = self.proof.roots[later].as_ref().filter(|_| !self.settled[later]) else { continue };
            if let Some(node) = walked.walk.store.find(state) {
                walked.roots.push((later, node as usize));
                self.settled[later] = true;
            }
        }
        if self.spec.has_estimate {
            self.check_estimate(&walked, !prunes);
        }
        // A root may seem lost only because of a wrong estimate.
        if walked.walk.pruned == 0 || !self.has_wrong_estimate() {
            self.check_solvable(&walked);
        }
        Some(walked)
    }

    /// Explores from each group of roots in turn, and reports what single states show. Gives the walk if it is sound.
    fn walk<'w>(
        &mut self,
        store: &'w mut dyn Store,
        keeps_edges: bool,
        prunes: bool,
        groups: &[core::ops::Range<usize>],
    ) -> Option<Walked<'w>>
    where
        'a: 'w,
    {
        let manner = Manner { keeps_edges, prunes, ends_at_failure: self.options.ends_at_failure };
        let walk = Walk::new(self.spec, store, manner);
        let (mut walked, mut interrupted) = (Walked { walk, roots: Vec::new(), from_starts: 0, solved: None }, None);
        for (place, group) in groups.iter().enumerate() {
            for root in group.clone() {
                let Some(state) = &self.proof.roots[root] else { continue };
                walked.roots.push((root, walked.walk.add_root(root, state)));
            }
            if place > 0 && self.seen.is_empty() && walked.walk.mistakes.is_empty() {
                self.model.begin_level();
            }
            if let Err(why) = walked.walk.spread(self.model, self.workers.as_deref_mut(), &self.options.limits) {
                interrupted = Some((why, group.clone(), place + 1 < groups.len()));
                break;
            }
            if place == 0 {
                walked.from_starts = walked.walk.store.count();
            }
        }
        walked.walk.record_deferred();
        let mut graph = walked.walk.take_graph();
        for (node, incident) in core::mem::take(&mut walked.walk.mistakes) {
            self.report_met(incident, &mut |prover| walked.walk.trace_to(prover.model, graph.as_ref(), node));
        }
        let reported = self.proof.failures.len();
        self.check_invariants(&walked.walk, graph.as_ref());
        if let Some((mut why, group, has_more)) = interrupted {
            if !matches!(why, Interruption::Failure) {
                self.check_deadlocks_so_far(&walked.walk, graph.as_ref());
            }
            // What a false claim lets happen is often why the graph is so large.
            if self.proof.failures.len() > reported {
                why = Interruption::Failure;
            }
            self.report_interruption(why, group.start, &walked.walk, graph.as_ref());
            if has_more && !matches!(why, Interruption::Failure) {
                self.name_unexplored(group.end);
            }
        }
        if self.proof.is_cut_short {
            return None;
        }
        if let Some(graph) = graph.as_mut().filter(|_| self.spec.has_events()) {
            graph.mark_events(self.spec);
        }
        walked.solved = graph.map(|graph| Solved::new(graph, &walked.walk.goals));
        Some(walked)
    }

    fn report_interruption(&mut self, why: Interruption, root: usize, walk: &Walk<'_>, graph: Option<&Graph>) {
        let (limit, root, node) = match why {
            Interruption::Failure => return self.proof.is_cut_short = true,
            Interruption::Each(limit, node) => (limit, Some(root), node),
            Interruption::Total(limit, node) => (limit, None, node),
        };
        let trace = walk.trace_to(self.model, graph, node);
        self.report_limit(limit, root, Some((walk.progress.states, trace)));
    }

    /// Whether no part of the graph is missing because a root was not admitted.
    pub(super) fn has_all_roots(&self) -> bool {
        self.proof.roots.iter().all(Option::is_some)
    }

    /// A shortest path to `node`.
    pub(super) fn trace_to(&mut self, walked: &Walked<'_>, node: usize) -> Trace {
        walked.walk.trace_to(self.model, walked.solved.as_ref().map(|solved| &solved.graph), node)
    }

    /// Adds the best solution of the root at this place, whose node is `node`.
    pub(super) fn with_solution(&mut self, failure: Failure, walked: &Walked<'_>, root: usize, node: usize) -> Failure {
        let Solved { graph, best } = walked.solved();
        let trace = walked.walk.trace_along(graph, root, node, &best.path(graph, node));
        self.with_trace(failure, "the best solution is", trace)
    }
}
