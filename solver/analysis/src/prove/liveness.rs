//! The claims about runs.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Prover;
use super::whole::Walked;
use crate::batch::Asked;
use crate::fairness::Fairness;
use crate::graph::Graph;
use crate::limits::Limit;
use crate::runs::{Lasso, Question, changing_edges};
use crate::slices::zeros;
use crate::spec::{ClaimKind, Clause, Temporal};
use crate::trace::{Ending, Trace};

/// The work charged for each claim: for a state, and for a transition.
const STATE_WORK: u64 = 20;
const TRANSITION_WORK: u64 = 4;
/// How many states are read from the store at once.
const RUN: usize = 256;
/// Among more moves of one name, the help asks fairness for each.
const FEW_MOVES: u64 = 64;

impl Prover<'_> {
    pub(super) fn check_runs(&mut self, walked: &Walked<'_>) {
        let roots: Vec<_> = walked.roots.iter().map(|root| root.1).collect();
        let mut fairness = None;
        for (claim, item) in self.spec.claims.iter().enumerate() {
            let ClaimKind::Runs(temporal) = item.kind else { continue };
            let graph = &walked.solved().graph;
            if !self.model.spend(STATE_WORK * graph.nodes() as u64 + TRANSITION_WORK * graph.targets.len() as u64) {
                return self.report_limit(Limit::Work, None, None);
            }
            let Some((wanted, triggers)) = self.test_nodes(walked, claim, temporal) else { return };
            let fairness = &*fairness.get_or_insert_with(|| Fairness::new(self.spec, graph));
            let (wanted, triggers) = (&*wanted, &*triggers);
            let question = Question { graph, fairness, roots: &roots, claim: temporal, wanted, triggers };
            if let Some(lasso) = question.counterexample() {
                self.report_run(walked, claim, temporal, &lasso, wanted);
            } else if let Some(path) = self.spec.has_bound().then(|| question.stranded()).flatten() {
                let fact = "every fair run leaves the bound from a state where this claim is still waiting";
                let trace = walked.trace_of(&path);
                let failure =
                    self.with_trace(self.failed_claim(claim, fact), "a shortest path to that state is", trace);
                self.report(failure.help(
                    "nothing shows what becomes of those runs: widen the bound, or let the rules themselves stop \
                     the growth, as with a limit on retries",
                ));
            }
        }
    }

    /// Whether each node matches the claim's test, and which of the others match its trigger, unless the rules stop.
    fn test_nodes(
        &mut self,
        walked: &Walked<'_>,
        claim: usize,
        temporal: Temporal,
    ) -> Option<(Box<[bool]>, Vec<usize>)> {
        let (nodes, words, has_trigger) = (walked.walk.store.count(), self.spec.words, temporal == Temporal::LeadsTo);
        let (mut wanted, mut triggers, mut states, mut node) =
            (zeros(walked.solved().graph.nodes()), Vec::new(), zeros(RUN * words), 0);
        // A run that leaves the bound is no counterexample.
        wanted[nodes..].fill(true);
        while node < nodes {
            if node % RUN == 0 {
                walked.walk.store.read(node, &mut states[..RUN.min(nodes - node) * words]);
            }
            let state = &states[node % RUN * words..(node % RUN + 1) * words];
            let mut answer = self.model.matches(claim, if has_trigger { Clause::Second } else { Clause::First }, state);
            wanted[node] = matches!(answer, Ok(true));
            if has_trigger && answer.is_ok() {
                answer = self.model.matches(claim, Clause::First, state);
                if !wanted[node] && matches!(answer, Ok(true)) {
                    triggers.push(node);
                }
            }
            if let Err(stop) = answer {
                let trace = self.trace_to(walked, node);
                self.report_stop(stop, Asked::Claim(claim), trace);
                return None;
            }
            node += 1;
        }
        Some((wanted, triggers))
    }

    fn report_run(&mut self, walked: &Walked<'_>, claim: usize, temporal: Temporal, lasso: &Lasso, wanted: &[bool]) {
        let graph = &walked.solved().graph;
        let mut trace = walked.trace_of(lasso);
        trace.ending = if lasso.cycle.is_empty() { Ending::Pauses } else { Ending::Loops(lasso.path.len()) };
        let fact = match temporal {
            Temporal::Eventually => "a run never comes to a state that matches this `eventually`",
            Temporal::LeadsTo => "in a run, this `whenever` matches and its `eventually` never follows",
            Temporal::EventuallyAlways => "a run keeps coming to a state that does not match this `eventually always`",
        };
        let words = if lasso.cycle.is_empty() {
            "this run is fair, and stays in its last state for ever"
        } else {
            "this run is fair"
        };
        let mut failure = self.with_trace(self.failed_claim(claim, fact), words, trace);
        match (temporal, lasso.trigger) {
            (Temporal::LeadsTo, 0) => failure = failure.note("`whenever` matches its first state"),
            (Temporal::LeadsTo, moves) => failure = failure.note(format!("`whenever` matches after move {moves}")),
            (Temporal::EventuallyAlways, _) if !lasso.cycle.is_empty() => {
                failure = failure.note("the state at which the loop begins and ends does not match");
            }
            _ => {}
        }
        let help = self.remedy(graph, lasso, wanted);
        failure = failure.help(help);
        if self.spec.claims[claim].inherited {
            failure = self.with_help(failure, claim, "");
        }
        self.report(failure);
    }

    /// The `fair` item that would forbid a run, if one would. It is about the neglected move that leads soonest to a
    /// wanted state.
    fn remedy(&mut self, graph: &Graph, lasso: &Lasso, wanted: &[bool]) -> String {
        let entry = lasso.path.last().map_or(lasso.root, |&edge| graph.targets[edge] as usize);
        let mut nodes: Vec<_> = lasso.cycle.iter().map(|&edge| graph.targets[edge] as usize).collect();
        nodes.resize(nodes.len().max(1), entry);
        let mut made = zeros::<bool>(graph.labels.count());
        lasso.cycle.iter().for_each(|&edge| made[graph.edge_labels[edge] as usize] = true);
        let exits = nodes.iter().flat_map(|&node| changing_edges(graph, node));
        let neglected: Vec<_> = exits.filter(|&edge| !made[graph.edge_labels[edge] as usize]).collect();
        let Some(edge) = most_promising(graph, &neglected, wanted) else {
            return if lasso.cycle.is_empty() {
                "no move changes that state, so no `fair` item can help: change the rules or the assertion".into()
            } else {
                "the loop makes every move that is possible in it: change the rules or the assertion".into()
            };
        };
        let mv = graph.mv(edge);
        let stays_possible = nodes.iter().all(|&node| changing_edges(graph, node).any(|edge| graph.mv(edge) == mv));
        let (own, later) = self.spec.move_names.split_at(self.spec.move_names.partition_point(|name| name.1 <= mv));
        let (mv, end) = (self.show_move(mv), later.first().map_or(self.spec.moves, |next| next.1));
        // Symmetric rules may not name one node, and one message among many is no use.
        let few = if self.spec.symmetry.is_some() { 1 } else { FEW_MOVES };
        let item =
            own.last().filter(|name| end - name.1 > few).map_or(mv.clone(), |name| format!("{}(e.each)", name.0));
        match (lasso.cycle.is_empty(), stays_possible) {
            (true, _) => format!("a run may pause for ever unless fairness forbids it; here `fair {item};` would"),
            (_, true) => format!("`{mv}` stays possible but is never made; `fair {item};` would forbid this loop"),
            (_, false) => {
                format!(
                    "`{mv}` is possible again and again but is never made; `fair strong {item};` would forbid this loop"
                )
            }
        }
    }
}

impl Walked<'_> {
    fn trace_of(&self, lasso: &Lasso) -> Trace {
        let root = self.roots.iter().find(|root| root.1 == lasso.root).map_or(0, |root| root.0);
        self.walk.trace_along(&self.solved().graph, root, lasso.root, &[&*lasso.path, &*lasso.cycle].concat())
    }
}

/// The one of `edges` after which a wanted node is nearest, or else the first.
fn most_promising(graph: &Graph, edges: &[usize], wanted: &[bool]) -> Option<usize> {
    // Each edge that is to be followed, with the one of `edges` that it comes after.
    let (mut queue, mut met, mut taken) =
        (edges.iter().map(|&edge| (edge, edge)).collect::<Vec<_>>(), zeros(wanted.len()), 0);
    while let Some(&(edge, first)) = queue.get(taken) {
        let node = graph.targets[edge] as usize;
        if wanted[node] {
            return Some(first);
        }
        if !core::mem::replace(&mut met[node], true) {
            queue.extend(
                graph.edges_of(node).filter(|&edge| !met[graph.targets[edge] as usize]).map(|edge| (edge, first)),
            );
        }
        taken += 1;
    }
    edges.first().copied()
}
