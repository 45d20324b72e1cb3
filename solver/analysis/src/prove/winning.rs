//! Takes any solution as proof that a root can be won, where the best is far to seek.

use super::Prover;
use crate::failure::Culprit;

/// The most states that are searched for the best solution before any other is looked for.
const FIRST_SEARCH: u64 = 200_000;

impl Prover<'_> {
    /// Runs `explore`, which is the last resort if the host can look for any solution.
    pub(super) fn settle(&mut self, root: usize, explore: &mut dyn FnMut(&mut Self, usize)) {
        let Some(wins) = self.options.wins else { return explore(self, root) };
        let (limit, reported, was_cut_short) =
            (self.options.limits.each, self.proof.failures.len(), self.proof.is_cut_short);
        self.options.limits.each.states = limit.states.min(FIRST_SEARCH);
        explore(self, root);
        self.options.limits.each = limit;
        if !matches!(&self.proof.failures[reported..], [failure] if matches!(failure.culprit, Culprit::Limit(..))) {
            return;
        }
        self.proof.failures.pop();
        self.proof.is_cut_short = was_cut_short;
        if !self.proof.roots[root].as_deref().is_some_and(|state| wins(state, limit)) {
            explore(self, root);
        }
    }
}
