//! The claims that one state or one transition decides: `never`, `always` and `reachable`.

use alloc::format;

use solver_core::words::count;

use super::Prover;
use super::whole::Walked;
use crate::graph::Graph;
use crate::model::Outcome;
use crate::slices::zeros;
use crate::spec::{ClaimKind, Quantifier};
use crate::trace::Trace;
use crate::walk::{Walk, Witness};

impl Prover<'_> {
    /// Reports each `never` and `always` that is broken, which is so even if the graph is not whole.
    pub(super) fn check_invariants(&mut self, walk: &Walk<'_>, graph: Option<&Graph>) {
        for claim in 0..self.spec.claims.len() {
            let Some(Witness { node, mv }) = walk.witnesses[self.spec.first_like(claim)] else { continue };
            self.witnessed[claim] = true;
            if self.spec.claims[claim].kind.is_invariant() && self.spec.first_like(claim) == claim {
                let mut trace = walk.trace_to(self.model, graph, node);
                if self.spec.by_classes {
                    self.report_broken_in_class(claim, trace);
                    continue;
                }
                if let Some(mv) = mv {
                    self.extend(&mut trace, walk, graph, node, mv);
                }
                self.report_invariant(claim, "a shortest path", trace);
            }
        }
    }

    /// Reports that `trace`, which is such a `path`, breaks a `never` or an `always`.
    pub(super) fn report_invariant(&mut self, claim: usize, path: &str, trace: Trace) {
        let kind = self.spec.claims[claim].kind;
        let (noun, suffix, way) =
            if let ClaimKind::Steps(_) = kind { ("step", " step", "that ends in") } else { ("state", "", "to") };
        let (verb, keyword) = match kind {
            ClaimKind::States(Quantifier::Never) | ClaimKind::Steps(Quantifier::Never) => ("matches", "never"),
            _ => ("does not match", "always"),
        };
        let failure = self.failed_claim(claim, &format!("a {noun} {verb} this `{keyword}{suffix}`"));
        let failure = self.with_trace(failure, &format!("{path} {way} a {noun} that {verb} is"), trace);
        let help = "change the rules so that this path is not legal, or change the assertion";
        self.report(self.with_help(failure, claim, help));
    }

    /// Adds to a trace that ends at `node` a move that is legal there.
    fn extend(&mut self, trace: &mut Trace, walk: &Walk<'_>, graph: Option<&Graph>, node: usize, mv: u64) {
        let mut next = zeros(self.spec.words);
        match graph.and_then(|graph| Some(graph.targets[graph.edges_of(node).find(|&at| graph.mv(at) == mv)?])) {
            Some(target) if (target as usize) < walk.store.count() => walk.store.read(target as usize, &mut next),
            _ => assert_eq!(self.model.step(trace.last(), mv, &mut next), Ok(Outcome::Legal)),
        }
        trace.push(mv, &next);
    }

    /// Reports each `reachable` that nothing in the whole graph matches.
    pub(super) fn check_reachable(&mut self, walked: &Walked<'_>) {
        let (spec, (states, transitions)) = (self.spec, walked.walk.progress.true_counts());
        for claim in
            (0..self.spec.claims.len()).filter(|&claim| walked.walk.witnesses[spec.first_like(claim)].is_none())
        {
            let (noun, suffix, size) = match self.spec.claims[claim].kind {
                ClaimKind::States(Quantifier::Reachable) => ("state", "", count(states, "state")),
                ClaimKind::Steps(Quantifier::Reachable) => ("step", " step", count(transitions, "transition")),
                _ => continue,
            };
            let failure = self
                .failed_claim(claim, &format!("no {noun} matches this `reachable{suffix}`"))
                .note(format!("the whole graph{} was explored: it has {size}", self.within_bound()))
                .help(format!("check the pattern, and the rules that should lead to such a {noun}"));
            self.report(failure);
        }
    }
}
