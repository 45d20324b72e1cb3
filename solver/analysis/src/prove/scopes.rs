//! Proves each claim on the graph that it is about: that of all the roots, or a level's own.
//!
//! Each of those is a proof of its own, in which the other claims keep their places but are switched off.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use super::classes::goes_by_classes;
use super::{Extent, Options, Proof, Prover};
use crate::batch::Workers;
use crate::failure::{Culprit, Failure};
use crate::model::Model;
use crate::slices::zeros;
use crate::spec::{Claim, ClaimKind, Scope, Spec};
use crate::store::{Store, WordStore};

/// Proves the claims of `spec`, and that each of its starts and levels can reach a goal. The states of the graph
/// that is kept end up in `store`, which must be empty.
pub fn prove(
    spec: &Spec<'_>,
    model: &mut dyn Model,
    store: &mut dyn Store,
    mut workers: Option<&mut dyn Workers>,
    mut options: Options,
) -> Proof {
    let mut verdicts = Verdicts { witnessed: zeros(spec.claims.len()), is_open: zeros(spec.claims.len()) };

    let claims = only(spec, &|claim| claim.scope == Scope::Graph);
    let mut whole = Spec { claims: &claims, ..*spec };
    let by_classes = goes_by_classes(&whole, model, options);
    whole.by_classes = by_classes == Ok(true);
    let mut prover = Prover::new(&whole, model, workers.as_mut().map(|it| &mut **it as _), options);
    prover.may_be_lost = (0..spec.roots.len()).map(|root| spec.may_be_lost(root)).collect();
    let mut proof = verdicts.gather(prover, store, by_classes.err());

    if options.limits.is_of_memory {
        let taken = store.count() as u64 * store.bytes_per_state() as u64;
        options.limits.each.bytes = options.limits.each.bytes.saturating_sub(taken);
    }
    let only_searched = options.extent == Extent::Solutions && !whole.claims_whole_graph();
    let mut goes_on = !proof.is_cut_short;
    for root in (0..spec.roots.len()).filter(|&root| spec.claims.iter().any(|claim| spec.is_about(claim, root))) {
        let claims = only(spec, &|claim| spec.is_about(claim, root) || claim.kind == ClaimKind::Bound);
        let is_blamed = proof.failures.iter().any(|failure| failure.culprit == Culprit::Root(root));
        if !goes_on || is_blamed || proof.roots[root].is_none() {
            verdicts.leave_open(&claims);
            continue;
        }
        let mut own = Spec { claims: &claims, roots: &spec.roots[root..=root], starts: 1, ..*spec };
        let extent =
            if options.extent != Extent::Roots && own.claims_whole_graph() { Extent::Claims } else { Extent::Roots };
        model.begin_level();
        let options = Options { extent, known_unsolvable: false, reports_counts: false, ..options };
        let by_classes = goes_by_classes(&own, model, options);
        own.by_classes = by_classes == Ok(true);
        let mut prover = Prover::new(&own, model, workers.as_mut().map(|it| &mut **it as _), options);
        (prover.is_of_one_level, prover.may_be_lost[0]) = (true, spec.may_be_lost(root));
        let Proof { failures, progress, .. } =
            verdicts.gather(prover, &mut WordStore::new(spec.words), by_classes.err());
        // No search has counted a level that is claimed to be lost.
        if only_searched && spec.may_be_lost(root) {
            proof.progress.states += progress.states;
            proof.progress.transitions += progress.transitions;
        }
        for mut failure in failures {
            match &mut failure.culprit {
                Culprit::Root(own) => *own = root,
                Culprit::Limit(_, own) => (*own, goes_on) = (Some(root), false),
                _ => {}
            }
            failure.trace.iter_mut().for_each(|trace| trace.root = root);
            proof.failures.push(Failure { level: Some(root), ..failure });
        }
    }
    if options.extent != Extent::Roots {
        verdicts.conclude(spec, &mut proof);
    }
    proof
}

/// The claims of `spec`, of which those that `applies` picks are about the whole graph, and the rest are switched off.
fn only<'a>(spec: &Spec<'a>, applies: &dyn Fn(&Claim<'_>) -> bool) -> Vec<Claim<'a>> {
    let kind = |claim: &Claim<'a>| if applies(claim) { claim.kind } else { ClaimKind::Elsewhere };
    spec.claims.iter().map(|claim| Claim { kind: kind(claim), scope: Scope::Graph, ..*claim }).collect()
}

/// What the proofs so far have shown of each claim.
struct Verdicts {
    /// Whether a state or a step has decided it.
    witnessed: Box<[bool]>,
    /// Whether a graph that it is about was left unfinished.
    is_open: Box<[bool]>,
}

impl Verdicts {
    /// Carries a proof out.
    fn gather(
        &mut self,
        mut prover: Prover<'_>,
        store: &mut dyn Store,
        why_no_symmetry: Option<&'static str>,
    ) -> Proof {
        prover.run(store);
        prover.proof.why_no_symmetry = why_no_symmetry;
        for failure in prover.proof.failures.iter_mut().filter(|failure| matches!(failure.culprit, Culprit::Limit(..)))
        {
            failure.notes.extend(why_no_symmetry.map(|why| format!("symmetry was not used, because {why}")));
        }
        let is_whole = !prover.proof.is_cut_short && prover.has_all_roots();
        for (place, claim) in prover.spec.claims.iter().enumerate() {
            let is_replayed = matches!(claim.kind, ClaimKind::Solves(_)) && prover.proof.roots[0].is_some();
            self.witnessed[place] |= prover.witnessed[place];
            self.is_open[place] |= claim.kind.is_assertion() && !(is_whole || is_replayed || prover.witnessed[place]);
        }
        prover.proof
    }

    fn leave_open(&mut self, claims: &[Claim<'_>]) {
        self.is_open.iter_mut().zip(claims).for_each(|(is_open, claim)| *is_open |= claim.kind.is_assertion());
    }

    /// Lists the claims that are open or, if all is well, those that tested nothing.
    fn conclude(&self, spec: &Spec<'_>, proof: &mut Proof) {
        for (place, claim) in spec.claims.iter().enumerate() {
            if self.is_open[place] {
                proof.unchecked.push(place);
            }
            let is_first = matches!(claim.kind, ClaimKind::Premise { first, .. } if first == place);
            if is_first && !self.witnessed[place] && proof.failures.is_empty() && !proof.is_cut_short {
                let message = format!("this assertion tests nothing in `{}`: {}", spec.name, claim.doc);
                let help = "check its ranges, and the rules that should lead there, or mark it `#[allow(unused)]`";
                proof.warnings.push(Failure::new(Culprit::Claim(place), message).help(help));
            }
        }
    }
}
