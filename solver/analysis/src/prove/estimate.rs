//! Holds `Estimate` against the true cost of each state.

use alloc::format;

use solver_core::words::{count, grouped};

use super::Prover;
use super::whole::Walked;
use crate::batch::Asked;
use crate::best::Solution;
use crate::beyond::{Beyond, OutOfWork};
use crate::failure::{Culprit, Failure};
use crate::limits::Limit;
use crate::slices::zeros;
use crate::trace::Trace;

/// How many moves of the solution that refutes an estimate are listed.
const LISTED_MOVES: usize = 12;

impl Prover<'_> {
    /// Reports the first state whose estimate is too high. Dead ends can only fault, so they are left out unless
    /// `with_dead_ends`.
    pub(super) fn check_estimate(&mut self, walked: &Walked<'_>, with_dead_ends: bool) {
        let (solved, mut state, mut node) = (walked.solved(), zeros(self.spec.words), 0);
        let best = &solved.best;
        while node < walked.walk.store.count() {
            if best.lengths[node] > 0 || with_dead_ends {
                walked.walk.store.read(node, &mut state);
                match self.model.estimate(&state) {
                    Ok(Some(estimate)) if estimate <= best.costs[node] => {}
                    Ok(estimate) => {
                        if let Some(solution) = solved.solution(node) {
                            let trace = self.trace_to(walked, node);
                            return self.report_estimate(estimate, &solution, trace);
                        }
                    }
                    Err(stop) => {
                        let trace = self.trace_to(walked, node);
                        return self.report_stop(stop, Asked::Estimate, trace);
                    }
                }
            }
            node += 1;
        }
        if walked.walk.pruned > 0 {
            match Beyond::new(self.spec, walked.walk.store).wrongly_ruled_out(self.model, solved) {
                Ok(None) => {}
                Ok(Some((node, solution))) => {
                    let trace = self.trace_to(walked, node);
                    self.report_estimate(None, &solution, trace);
                }
                Err(OutOfWork) => self.report_limit(Limit::Work, None, None),
            }
        }
    }

    pub(super) fn has_wrong_estimate(&self) -> bool {
        self.proof.failures.iter().any(|failure| failure.culprit == Culprit::Estimate)
    }

    /// Reports, once, that the last state of `trace` has a `solution` that its `estimate` denies.
    pub(super) fn report_estimate(&mut self, estimate: Option<u64>, solution: &Solution, trace: Trace) {
        if self.has_wrong_estimate() {
            return;
        }
        let Some(trace) = self.real_trace(trace) else { return self.report_limit(Limit::Work, None, None) };
        let solution = self.real_solution(trace.last(), solution);
        let Some(solution) = solution else { return self.report_limit(Limit::Work, None, None) };
        let truth = match solution.moves.len() {
            0 => "is a goal".into(),
            _ if self.spec.has_cost => format!("can be won at a cost of {}", grouped(solution.cost)),
            moves => format!("can be won in {}", count(moves as u64, "move")),
        };
        let estimate = estimate.map_or("`Imposs`".into(), |estimate| format!("{}", grouped(estimate)));
        let message = format!("`Estimate` gives {estimate} for a state of {} that {truth}", self.name());
        let way = match self.spec.roots[trace.root].source {
            Some(_) => format!("it is the last state of this path from {}", self.root_name(trace.root)),
            None => "it is the last state of this path".into(),
        };
        let mut failure = self.with_trace(Failure::new(Culprit::Estimate, message), &way, trace);
        if let [first, later @ ..] = &solution.moves[..] {
            let mut moves = self.show_move(*first);
            later.iter().take(LISTED_MOVES - 1).for_each(|&mv| moves = format!("{moves} {}", self.show_move(mv)));
            let rest = if later.len() >= LISTED_MOVES { " ..." } else { "" };
            failure = failure.note(format!("from there, `{moves}{rest}` wins"));
        }
        self.report(
            failure
                .help("an estimate must never be above the cost of winning, and `Imposs` only where a state is lost"),
        );
    }
}
