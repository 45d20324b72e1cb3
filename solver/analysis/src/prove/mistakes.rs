//! Admits the roots, and words what keeps a graph from being whole: faults, an unstable `Admiss`, and limits.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};

use solver_core::fault::FaultKind;
use solver_core::words::{count, grouped};

use super::Prover;
use crate::batch::{Asked, Incident, instability};
use crate::failure::{Culprit, Failure};
use crate::limits::Limit;
use crate::model::{Outcome, Stop};
use crate::slices::zeros;
use crate::spec::{ClaimKind, Clause};
use crate::trace::{Trace, show_state};
use crate::walk::fault_kind;

impl Prover<'_> {
    /// The root at this place as `Admiss` gives it back, unless that goes wrong.
    pub(super) fn admit_root(&mut self, root: usize) -> Option<Box<[u64]>> {
        let (written, mut state) = (self.spec.roots[root].state, zeros(self.spec.words));
        if written.is_empty() {
            return None;
        }
        if self.spec.roots[root].source.is_some() {
            self.seen.retain(Option::is_none);
        }
        match self.model.admit(written, &mut state) {
            Ok(Outcome::Legal) => {
                if let Some(incident) = instability(self.model, &state, &mut zeros(self.spec.words)) {
                    self.report_incident(incident, &mut |_| Trace::new(root, &state));
                }
                return self.is_within_bound(root, &state).then_some(state);
            }
            Ok(Outcome::Impossible | Outcome::Inadmissible) => {
                let (state, board) = self.quote_state(written);
                let failure = Failure::new(Culprit::Root(root), format!("{} is not admissible", self.root_name(root)))
                    .note(format!("`Admiss` gives `Imposs` for {state}{board}"))
                    .help(format!("change {}, or add a sentence to `Admiss` that accepts it", self.root_noun(root)));
                self.report(failure);
            }
            Err(stop) => self.report_stop(stop, Asked::Admiss, Trace::new(root, written)),
        }
        None
    }

    /// Whether the root at this place, which has this state, matches each bound. If not, that is reported.
    fn is_within_bound(&mut self, root: usize, state: &[u64]) -> bool {
        for (bound, item) in self.spec.claims.iter().enumerate().filter(|(_, item)| item.kind == ClaimKind::Bound) {
            match self.model.matches(bound, Clause::First, state) {
                Ok(true) => continue,
                Ok(false) => {
                    let (state, board) = self.quote_state(state);
                    let message = format!("{} is outside the bound", self.root_name(root));
                    let failure = Failure::new(Culprit::Root(root), message)
                        .note(format!("`bound {}` does not match {state}{board}", item.text));
                    self.report(failure.help("widen the bound: it says which states are explored"));
                }
                Err(stop) => self.report_stop(stop, Asked::Claim(bound), Trace::new(root, state)),
            }
            return false;
        }
        true
    }

    /// Reports why the rules gave no answer about the last state of `trace`.
    pub(super) fn report_stop(&mut self, stop: Stop, asked: Asked, trace: Trace) {
        self.report_incident(Incident::Stopped(asked, stop), &mut |_| trace.clone());
    }

    /// Reports what went wrong at the end of a path, unless one of its kind has been reported.
    pub(super) fn report_incident(&mut self, incident: Incident, path: &mut dyn FnMut(&mut Self) -> Trace) {
        if let Incident::Stopped(_, Stop::OutOfWork) = incident {
            return self.report_limit(Limit::Work, None, None);
        }
        self.proof.is_cut_short = true;
        self.model.give_up();
        let kind = fault_kind(&incident);
        if self.seen.contains(&kind) {
            return;
        }
        self.seen.push(kind);
        let trace = path(self);
        let failure = match (incident, kind) {
            (Incident::Stopped(asked, Stop::Fault(fault)), Some(kind)) => {
                let item =
                    |claim: usize| if self.spec.claims[claim].kind == ClaimKind::Bound { "bound" } else { "assertion" };
                let doing = match asked {
                    Asked::Move(mv) => format!("on the move `{}` from", self.show_move(mv)),
                    Asked::Admiss => "when `Admiss` is given".to_string(),
                    Asked::Goal => "when the goal is tested on".to_string(),
                    Asked::Estimate => "when `Estimate` is given".to_string(),
                    Asked::Claim(claim) => format!("when the {} is tested on", item(claim)),
                    Asked::After(claim, mv) => {
                        format!("when the {} is tested after the move `{}` from", item(claim), self.show_move(mv))
                    }
                    Asked::Step(_, mv) => {
                        format!("when the assertion is tested on the move `{}` from", self.show_move(mv))
                    }
                };
                let state = if trace.moves.is_empty() { "this state" } else { "the last state of this path" };
                let (message, within) = match self.spec.roots[trace.root].source {
                    Some(_) => (format!("in {}, {}", self.root_name(trace.root), fault.message), String::new()),
                    None => (fault.message, format!("in {}, ", self.name())),
                };
                let failure = Failure::new(Culprit::Fault(kind, fault.site), message).help(advice(kind));
                self.with_trace(failure, &format!("{within}this happens {doing} {state}"), trace)
            }
            (Incident::Unstable(again), _) => self.unstable_admiss(again.as_deref(), trace),
            _ => return,
        };
        self.report(failure);
    }

    fn unstable_admiss(&mut self, again: Option<&[u64]>, trace: Trace) -> Failure {
        let (verb, result) = match again {
            Some(again) => ("changes", show_state(self.model, again)),
            None => ("refuses", "Imposs".to_string()),
        };
        let failure = Failure::new(Culprit::Admiss, format!("`Admiss` {verb} its own result in {}", self.name()));
        let gives = format!("it gives `{}` at the end of this path", show_state(self.model, trace.last()));
        self.with_trace(failure, &gives, trace)
            .note(format!("given that state again, it gives `{result}`"))
            .help("make `Admiss` finish its work in one call, and give back unchanged any state that it has given")
    }

    /// Reports that the root at this place passes `limit`; or, with none, all the roots together. `last` tells how
    /// many states were found, and the way to the last.
    pub(super) fn report_limit(&mut self, limit: Limit, root: Option<usize>, last: Option<(u64, Trace)>) {
        self.proof.is_cut_short = true;
        // After a mistake, only a little work is left for finding others.
        if limit == Limit::Work && !self.seen.is_empty() {
            return;
        }
        let subject = match root {
            Some(root) if self.spec.roots[root].level.is_some() => self.root_name(root),
            _ => self.name(),
        };
        let message = match limit {
            Limit::States(most) if self.spec.by_classes => {
                format!("{subject} has more than {} classes of states", grouped(most))
            }
            Limit::States(most) => format!("{subject} has more than {}", count(most, "state")),
            Limit::Transitions(most) => format!("{subject} has more than {}", count(most, "transition")),
            Limit::Bytes(most) if self.options.limits.is_of_memory => {
                format!("checking {subject} takes more than {}", count(most, "byte"))
            }
            Limit::Bytes(most) => format!("the states of {subject} take more than {}", count(most, "byte")),
            Limit::Count => format!("{subject} has too many states or transitions to count in 64 bits"),
            Limit::Work => format!("running the rules of {subject} takes more than"),
        };
        let mut failure = Failure::new(Culprit::Limit(limit, root), message);
        if let Some((found, trace)) = last {
            let state = match limit {
                Limit::States(_) => "the first state past the limit".to_string(),
                _ => format!("the last of the {} found", count(found, "state")),
            };
            // A board says little of why there are so many, and a pack may have several levels that are too large.
            if self.spec.roots[trace.root].source.is_some() {
                failure = failure.note(format!("{state} is {} away", count(trace.moves.len() as u64, "move")));
            } else {
                failure = self.with_trace(failure, &format!("{state} is reached by"), trace);
            }
        }
        self.report(failure);
    }
}

fn advice(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Misfit | FaultKind::Capacity => {
            "rule this case out with a condition, or change the value or its type"
        }
        FaultKind::Duplicate => "check first that the set lacks the atom, or make it a bag: `{T; ..=N}`",
        FaultKind::ImpossibleCost => "give `Cost` a number for this case, or make `Try` refuse the move",
        FaultKind::TooDeep | FaultKind::TooLong => {
            "check that each recursion ends, and that patterns have few ways to match"
        }
        FaultKind::FirstMember => {
            "if any member may be taken, make it an argument of the move, as in `Take(s.x) {s.x e.rest}`; \
             to go through them all, write a loop, as in `[for s.x in t.bag => …]`, `any` or `all`; \
             if the first is meant, write `#[first]` above the sentence"
        }
        FaultKind::TooManyTries => {
            "make one move of several steps, each with fewer arguments; `#[graph(test)]` has no such limit"
        }
        FaultKind::RunTooLong => "give the run a type with a bound, as in `[T; ..=5000]`",
        FaultKind::ImpossibleInClaim => {
            "have the function give a value here, or skip such states with `, <…>: s.x` before the `if`"
        }
        _ => "rule this case out with a condition, or with an earlier sentence",
    }
}
