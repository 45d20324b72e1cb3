//! Proofs that keep one state for each [class](crate::symmetry): when that is right, and how what they find is made
//! real again.
//!
//! A move between two such states is in truth a move to another state of the second's class. So a path is replayed from
//! its real root, and each step takes a real move into the class that the path goes to.

use alloc::boxed::Box;

use super::{Extent, Options, Prover};
use crate::batch::{Batch, Incident};
use crate::best::Solution;
use crate::limits::Limit;
use crate::model::{Model, Outcome};
use crate::slices::zeros;
use crate::spec::{ClaimKind, Figure, Quantifier, Spec};
use crate::store::{Store, WordStore};
use crate::symmetry::Classes;
use crate::trace::Trace;
use crate::walk::fault_kind;

/// Whether a proof of `spec` is to go by classes. If its symmetry could not give the true answer, gives the reason.
pub(super) fn goes_by_classes(spec: &Spec<'_>, model: &mut dyn Model, options: Options) -> Result<bool, &'static str> {
    let Some(symmetry) = spec.symmetry.filter(|_| matches!(options.extent, Extent::Claims | Extent::Solutions)) else {
        return Ok(false);
    };
    let mut counts = options.reports_counts;
    for claim in spec.claims {
        match claim.kind {
            ClaimKind::Runs(_) => return Err("a claim is about runs"),
            ClaimKind::States(Quantifier::Needs) | ClaimKind::Steps(Quantifier::Needs) => {
                return Err("`needs` is a claim about whole solutions");
            }
            ClaimKind::Figure(Figure::Shortest | Figure::Solutions, ..) => {}
            ClaimKind::Figure(..)
            | ClaimKind::States(Quantifier::Reachable)
            | ClaimKind::Steps(Quantifier::Reachable) => counts = true,
            _ => {}
        }
    }
    if spec.has_goal && spec.has_events() && !spec.fairness.is_empty() {
        return Err("a solution may count on `fair` events");
    }
    if !counts {
        return Ok(true);
    }
    if options.extent == Extent::Solutions && !spec.claims_whole_graph() {
        return Err("the report counts the states that the search of each level meets");
    }
    // The roots are symmetric as a set if there are as many as their classes hold.
    let (mut classes, mut state) = (Classes::new(symmetry, spec.words), zeros(spec.words));
    let (mut roots, mut met, mut held) = (WordStore::new(spec.words), WordStore::new(spec.words), 0u128);
    for (place, root) in spec.roots.iter().enumerate() {
        if root.state.is_empty() || model.admit(root.state, &mut state) != Ok(Outcome::Legal) {
            return Ok(false);
        }
        let known = met.count();
        roots.intern(&state, &mut [0]);
        classes.represent(&mut state);
        met.intern(&state, &mut [0]);
        held = held.saturating_add(if met.count() > known { classes.size(&state) } else { 0 });
        if place + 1 == spec.starts && held != roots.count() as u128 {
            return Err("the starts are not symmetric as a set");
        }
    }
    if held == roots.count() as u128 { Ok(true) } else { Err("the levels are not symmetric as a set") }
}

impl Prover<'_> {
    /// All that the rules say of `state`, with real successors.
    fn examine(&mut self, state: &[u64]) -> Batch {
        let mut batch = Batch::new(&Spec { by_classes: false, ..*self.spec }, false, false);
        batch.len = 1;
        batch.states[..state.len()].copy_from_slice(state);
        self.model.fill(&mut batch);
        batch
    }

    /// A path of real moves from `start` through the classes that `trace` passes, unless the work runs out.
    fn replayed(&mut self, start: &[u64], trace: &Trace, classes: &mut Classes) -> Option<Trace> {
        let (mut real, words) = (Trace::new(trace.root, start), self.spec.words);
        for (place, &mv) in trace.moves.iter().enumerate() {
            let (found, wanted) = (self.examine(real.last()).successors, trace.state(place + 1));
            let mut class_of = |state: &[u64]| {
                let mut class = Box::<[u64]>::from(state);
                classes.represent(&mut class);
                class
            };
            let (class, next) = (class_of(wanted), |edge: usize| &found.states[edge * words..][..words]);
            // A step that is real already stays. Any other must suit a best solution, and then be the first that does.
            let is_own = |edge| found.moves[edge] == mv && next(edge) == wanted && real.last() == trace.state(place);
            let rank = |&edge: &usize| (!is_own(edge), found.moves[edge] >= self.spec.first_event, found.costs[edge]);
            let edge = (0..found.len).filter(|&edge| class_of(next(edge)) == class).min_by_key(rank)?;
            real.push(found.moves[edge], next(edge));
        }
        Some(real)
    }

    /// `trace` as a path that `step` can replay, unless the work runs out.
    pub(super) fn real_trace(&mut self, trace: Trace) -> Option<Trace> {
        match self.proof.roots.get(trace.root).cloned().flatten().zip(Classes::of(self.spec)) {
            Some((start, mut classes)) => self.replayed(&start, &trace, &mut classes),
            None => Some(trace),
        }
    }

    /// The real moves from `start` for a `solution` that was found for its class, unless the work runs out.
    pub(super) fn real_solution(&mut self, start: &[u64], solution: &Solution) -> Option<Solution> {
        let Some(mut classes) = Classes::of(self.spec) else { return Some(solution.clone()) };
        let mut state = Box::<[u64]>::from(start);
        classes.represent(&mut state);
        let mut trace = Trace::new(0, &state);
        for &mv in &solution.moves {
            self.model.step(trace.last(), mv, &mut state).ok()?;
            classes.represent(&mut state);
            trace.push(mv, &state);
        }
        Some(Solution { moves: self.replayed(start, &trace, &mut classes)?.moves, cost: solution.cost })
    }

    pub(super) fn make_solutions_real(&mut self) {
        for root in (0..self.spec.roots.len()).filter(|_| self.spec.by_classes) {
            let Some((solution, start)) = self.proof.solutions[root].take().zip(self.proof.roots[root].clone()) else {
                continue;
            };
            self.model.begin_level();
            self.proof.solutions[root] = self.real_solution(&start, &solution);
            if self.proof.solutions[root].is_none() {
                return self.report_limit(Limit::Work, Some(root), None);
            }
        }
    }

    /// Reports a mistake that was met at the end of a `path`, as it shows in the real state there.
    pub(super) fn report_met(&mut self, incident: Incident, path: &mut dyn FnMut(&mut Self) -> Trace) {
        if !self.spec.by_classes {
            return self.report_incident(incident, path);
        }
        let trace = path(self);
        let Some(trace) = self.real_trace(trace) else { return self.report_limit(Limit::Work, None, None) };
        let mut mistakes = self.examine(trace.last()).incidents.into_iter().map(|(_, own)| own);
        let is_like = |own: &Incident| {
            core::mem::discriminant(own) == core::mem::discriminant(&incident)
                && fault_kind(own) == fault_kind(&incident)
        };
        let own = mistakes.find(is_like).unwrap_or(incident);
        self.report_incident(own, &mut |_| trace.clone());
    }

    /// Reports the invariant, among those like `claim`, that the real state at the end of `trace` breaks, or a move
    /// from there.
    pub(super) fn report_broken_in_class(&mut self, claim: usize, trace: Trace) {
        let Some(mut trace) = self.real_trace(trace) else { return self.report_limit(Limit::Work, None, None) };
        let broken = self.examine(trace.last()).incidents.into_iter().filter_map(|(_, incident)| match incident {
            Incident::Decides(own, mv) => Some((mv, own)),
            Incident::BreaksOutside(own, mv) => Some((Some(mv), own)),
            _ => None,
        });
        let Some((mv, own)) = broken.filter(|&(_, own)| self.spec.first_like(own) == claim).min() else {
            // A fault has hidden it, and is reported.
            return self.report_limit(Limit::Work, None, None);
        };
        let mut next = zeros(self.spec.words);
        if let Some(mv) = mv.filter(|&mv| self.model.step(trace.last(), mv, &mut next).is_ok()) {
            trace.push(mv, &next);
        }
        self.report_invariant(own, "a shortest path", trace);
    }
}
