//! Checks `assert solves`, which needs no graph.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use solver_core::words::count;

use super::Prover;
use crate::batch::Asked;
use crate::failure::{Culprit, Failure};
use crate::fairness::is_sure;
use crate::model::{Outcome, Stop};
use crate::slices::zeros;
use crate::spec::ClaimKind;
use crate::trace::Trace;

/// How many of the legal moves a failure lists.
const LISTED_MOVES: usize = 8;

impl Prover<'_> {
    pub(super) fn check_solves(&mut self) {
        let Some(start) = self.proof.roots[0].clone() else { return };
        for (claim, item) in self.spec.claims.iter().enumerate() {
            let ClaimKind::Solves(moves) = item.kind else { continue };
            let mut trace = Trace::new(0, &start);
            match self.replay(claim, moves, &mut trace) {
                Ok(None) => {}
                Ok(Some(failure)) => self.report(failure),
                Err((stop, asked)) => self.report_stop(stop, asked, trace),
            }
        }
    }

    /// Makes `moves`, and gives the failure if they solve nothing.
    fn replay(&mut self, claim: usize, moves: &[u64], trace: &mut Trace) -> Result<Option<Failure>, (Stop, Asked)> {
        let mut next = zeros(self.spec.words);
        for (place, &mv) in moves.iter().enumerate() {
            let outcome = self.model.step(trace.last(), mv, &mut next);
            let outcome = outcome.map_err(|stop| (stop, Asked::Move(mv)))?;
            let (verdict, why) = match outcome {
                Outcome::Legal if self.is_certain(trace.last(), mv) => {
                    trace.push(mv, &next);
                    continue;
                }
                Outcome::Legal => (
                    "is not sure to come",
                    "a solution counts on an event only where it is the one possible move of a `fair` group",
                ),
                Outcome::Impossible => ("is not legal", "`Try` gives `Imposs` for it"),
                Outcome::Inadmissible => {
                    ("is not legal", "`Try` allows it, but `Admiss` refuses the state that it leads to")
                }
            };
            let fact = format!("move {}, `{}`, {verdict}", place + 1, self.show_move(mv));
            let failure = Failure { culprit: Culprit::Move(claim, place), ..self.failed_claim(claim, &fact) };
            let help = match outcome {
                Outcome::Legal => format!("if it is sure to come, write `fair {};`", self.show_move(mv)),
                _ => self.list_legal_moves(trace.last()),
            };
            let failure = failure.note(why).help(help);
            return Ok(Some(self.with_trace(failure, "it is tried at the end of this path", trace.clone())));
        }
        // Where no goal can be reached, the failure that says so covers this one.
        if self.model.is_goal(trace.last()).map_err(|stop| (stop, Asked::Goal))? || self.options.known_unsolvable {
            return Ok(None);
        }
        let failure = self.failed_claim(claim, "these moves do not end at a goal");
        let failure = self.with_trace(failure, "each move is legal, and this is their path", trace.clone());
        Ok(Some(failure.help("the last state must match a `goal`")))
    }

    /// Each legal move, and whether it changes the state.
    fn legal_moves(&mut self, state: &[u64]) -> (Vec<u64>, Vec<bool>) {
        let (mut next, mut moves, mut changes) = (zeros(self.spec.words), Vec::new(), Vec::new());
        let mut from = 0;
        while let Some(mv) = self.model.next_try(state, from) {
            from = mv + 1;
            if self.model.step(state, mv, &mut next) == Ok(Outcome::Legal) {
                moves.push(mv);
                changes.push(*next != *state);
            }
        }
        (moves, changes)
    }

    /// Whether a solution may count on a move that is legal in `state`.
    fn is_certain(&mut self, state: &[u64], mv: u64) -> bool {
        if mv < self.spec.first_event {
            return true;
        }
        let (moves, changes) = self.legal_moves(state);
        is_sure(self.spec, mv, &moves, &|place| changes[place])
    }

    fn list_legal_moves(&mut self, state: &[u64]) -> String {
        let (legal, _) = self.legal_moves(state);
        let (listed, others) = legal.split_at(legal.len().min(LISTED_MOVES));
        let listed = listed.iter().map(|&mv| self.show_move(mv)).collect::<Vec<_>>().join("`, `");
        match (legal.len(), others.len()) {
            (0, _) => "no move is legal there".to_string(),
            (1, _) => format!("the only legal move there is `{listed}`"),
            (_, 0) => format!("the legal moves there are `{listed}`"),
            (_, others) => format!("the legal moves there are `{listed}` and {}", count(others as u64, "other")),
        }
    }
}
