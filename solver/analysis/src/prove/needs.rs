//! `needs`: a claim holds if no solution is left once the steps that meet it are taken away.

use alloc::boxed::Box;
use alloc::format;

use super::Prover;
use super::whole::Walked;
use crate::batch::Asked;
use crate::best::Solved;
use crate::limits::Limit;
use crate::slices::zeros;
use crate::spec::{ClaimKind, Clause, Quantifier};

/// The work charged for each claim and transition.
const TRANSITION_WORK: u64 = 20;

impl Prover<'_> {
    pub(super) fn check_needs(&mut self, walked: &Walked<'_>) {
        for (claim, item) in self.spec.claims.iter().enumerate() {
            let (keyword, lack) = match item.kind {
                ClaimKind::States(Quantifier::Needs) => ("needs", "comes to no state"),
                ClaimKind::Steps(Quantifier::Needs) => ("needs step", "makes no step"),
                _ => continue,
            };
            let solved = walked.solved();
            if !self.model.spend(TRANSITION_WORK * solved.graph.targets.len() as u64) {
                return self.report_limit(Limit::Work, None, None);
            }
            let Some([nodes, edges]) = self.find_needed(walked, claim) else { return };
            let without = solved.without(&edges);
            let is_claimed_lost = self.spec.claims.iter().any(|claim| claim.kind == ClaimKind::Unsolvable);
            for &(root, node) in &walked.roots {
                let failure = if without.solves(node) && !nodes[node] {
                    let trace = walked.walk.trace_along(&solved.graph, root, node, &without.path(&solved.graph, node));
                    let failure = self.failed_claim(claim, &format!("a solution {lack} that matches this `{keyword}`"));
                    self.with_trace(failure, "the best such solution is", trace)
                        .help("close this way round, or change the assertion")
                } else if !solved.best.solves(node) && (is_claimed_lost || self.may_be_lost[root]) {
                    // A root that is lost against the user's will has an error of its own.
                    let fact = format!("{} has no solution, so `{keyword}` says nothing", self.root_noun(root));
                    self.failed_claim(claim, &fact)
                        .help("claim it only of the levels that can be won, each as `assert level L => needs …`")
                } else {
                    continue;
                };
                self.report(failure);
                break;
            }
        }
    }

    /// Which nodes match a `needs`, and which edges do or lead to such a node, unless the rules stop. Only what can
    /// lie on a solution is tested.
    fn find_needed(&mut self, walked: &Walked<'_>, claim: usize) -> Option<[Box<[bool]>; 2]> {
        let (Solved { graph, best }, store) = (walked.solved(), &*walked.walk.store);
        let of_steps = matches!(self.spec.claims[claim].kind, ClaimKind::Steps(_));
        let (mut nodes, mut edges) = (zeros::<bool>(graph.nodes()), zeros::<bool>(graph.targets.len()));
        let (mut state, mut next) = (zeros(self.spec.words), zeros(self.spec.words));
        for &node in &best.order[..best.reached] {
            let (node, mut answer) = (node as usize, Ok(()));
            store.read(node, &mut state);
            if !of_steps {
                let matches = self.model.matches(claim, Clause::First, &state);
                answer = matches.map(|matches| nodes[node] = matches).map_err(|stop| (stop, Asked::Claim(claim)));
            }
            let (mut edge, end) = (graph.edge_starts[node] as usize, graph.edge_starts[node + 1] as usize);
            while of_steps && edge < end && best.lengths[node] > 1 && answer.is_ok() {
                let (mv, target) = (graph.mv(edge), graph.targets[edge] as usize);
                if best.lengths[target] > 0 {
                    store.read(target, &mut next);
                    let matches = self.model.matches_step(claim, &state, mv, &next);
                    answer =
                        matches.map(|matches| edges[edge] = matches).map_err(|stop| (stop, Asked::Step(claim, mv)));
                }
                edge += 1;
            }
            if let Err((stop, asked)) = answer {
                let trace = self.trace_to(walked, node);
                self.report_stop(stop, asked, trace);
                return None;
            }
        }
        if !of_steps {
            edges.iter_mut().zip(&graph.targets).for_each(|(edge, &target)| *edge = nodes[target as usize]);
        }
        Some([nodes, edges])
    }
}
