//! The claims about a graph's figures.

use alloc::format;
use alloc::string::{String, ToString};

use solver_core::words::{count, grouped};

use super::Prover;
use super::whole::Walked;
use crate::failure::Failure;
use crate::graph::Graph;
use crate::spec::{ClaimKind, Comparison, Figure};
use crate::walk::Walk;

pub(super) const MEND_DEADLOCK: &str = "mend the rules, or make such a state a goal";
const TO_DEADLOCK: &str = "a shortest path to a state that has no legal move and is not a goal is";

impl Prover<'_> {
    pub(super) fn check_figures(&mut self, walked: &Walked<'_>) {
        let has_starts = self.proof.roots[..self.spec.starts].iter().all(Option::is_some);
        for (claim, item) in self.spec.claims.iter().enumerate() {
            let ClaimKind::Figure(figure, comparison, value) = item.kind else { continue };
            let about_goals = matches!(figure, Figure::Goals | Figure::Shortest | Figure::Solutions | Figure::DeadEnds);
            let about_starts = matches!(figure, Figure::Shortest | Figure::Solutions | Figure::Depth);
            let is_known = if about_starts { has_starts } else { self.has_all_roots() };
            if is_known && !(about_goals && self.options.known_unsolvable && !walked.solves(0)) {
                self.check_figure(claim, figure, (comparison, value), walked);
            }
        }
    }

    fn check_figure(
        &mut self,
        claim: usize,
        figure: Figure,
        (comparison, value): (Comparison, i64),
        walked: &Walked<'_>,
    ) {
        if figure == Figure::Shortest && !walked.solves(0) {
            let failure = self.failed_claim(claim, "no goal can be reached, so no solution is the shortest");
            return self.report(failure.help("remove this assertion"));
        }
        let (actual, witness) = measure(figure, walked);
        if comparison.holds(actual, value) {
            return;
        }
        let (keyword, fact) = self.describe(figure, actual);
        let mut failure = self.failed_claim(claim, &fact);
        if let Some((node, words)) = witness {
            let trace = self.trace_to(walked, node);
            failure = self.with_trace(failure, words, trace);
        } else if matches!(figure, Figure::Shortest | Figure::Solutions) && walked.solves(0) {
            failure = self.with_solution(failure, walked, 0, 0);
        }
        if i64::try_from(actual).is_ok() {
            let level = self.own_level().map(|level| format!("level {level} => ")).unwrap_or_default();
            failure = self.with_figure_help(failure, claim, &format!("`assert {level}{keyword} == {actual};`"));
        }
        self.report(failure);
    }

    /// Reports the bounds on deadlocks that an unfinished walk has passed already.
    pub(super) fn check_deadlocks_so_far(&mut self, walk: &Walk<'_>, graph: Option<&Graph>) {
        let Some(node) = walk.first_deadlock else { return };
        for (claim, item) in self.spec.claims.iter().enumerate() {
            let Some(most) = item.kind.most_deadlocks() else { continue };
            if Comparison::Greater.holds(walk.deadlocks(), most) {
                let fact = format!("the graph has at least {}", count(walk.deadlocks(), "deadlock"));
                let trace = walk.trace_to(self.model, graph, node);
                let failure = self.with_trace(self.failed_claim(claim, &fact), TO_DEADLOCK, trace);
                self.report(self.with_help(failure, claim, MEND_DEADLOCK));
            }
        }
    }

    fn with_figure_help(&self, failure: Failure, claim: usize, assertion: &str) -> Failure {
        failure.help(if self.spec.claims[claim].inherited {
            let name = self.name();
            format!("{name} inherits this assertion: give it its own {assertion}, or mark it `#[drop_invariants]`")
        } else {
            format!("mend the rules or, if they are right, write {assertion}")
        })
    }

    /// A figure's keyword, and its true value in words.
    fn describe(&self, figure: Figure, actual: u128) -> (&'static str, String) {
        let has = |noun| format!("the graph{} has {}", self.within_bound(), count(actual, noun));
        let nearest = if self.spec.starts == 1 { "the start" } else { "the nearest start" };
        match figure {
            Figure::States => ("states", has("state")),
            Figure::Transitions => ("transitions", has("transition")),
            Figure::Goals => ("goals", has("goal state")),
            Figure::DeadEnds => ("dead_ends", has("dead end")),
            Figure::Deadlocks => ("deadlocks", has("deadlock")),
            Figure::Shortest if self.spec.has_cost => {
                ("shortest", format!("the best solution costs {}", grouped(actual)))
            }
            Figure::Shortest => ("shortest", format!("the best solution has {}", count(actual, "move"))),
            Figure::Solutions if actual == u128::MAX => {
                ("solutions", "the start has over 10^38 best solutions".to_string())
            }
            Figure::Solutions => ("solutions", format!("the start has {}", count(actual, "best solution"))),
            Figure::Depth => ("depth", format!("the farthest state is {} from {nearest}", count(actual, "move"))),
        }
    }
}

/// The true figure and, if a state can show it, the nearest such state and the words for the way to it.
fn measure(figure: Figure, walked: &Walked<'_>) -> (u128, Option<(usize, &'static str)>) {
    let walk = &walked.walk;
    match figure {
        Figure::States => (walk.progress.true_counts().0, None),
        Figure::Transitions => (walk.progress.true_counts().1, None),
        Figure::Goals => (walk.states_at(&mut walk.goals.iter().map(|&goal| goal as usize)), None),
        Figure::Shortest => (walked.solved().best.costs[0].into(), None),
        Figure::Solutions => (walked.solved().best.count(&walked.solved().graph, 0), None),
        Figure::Depth => {
            (walk.progress.depth.into(), Some((walked.from_starts - 1, "a shortest path to such a state is")))
        }
        Figure::DeadEnds => {
            let best = &walked.solved().best;
            let dead_ends = walk.states_at(&mut (0..best.lengths.len()).filter(|&node| !best.solves(node)));
            let first = if dead_ends > 0 { best.lengths.iter().position(|&length| length == 0) } else { None };
            (dead_ends, first.map(|node| (node, "a shortest path to a state with no way to a goal is")))
        }
        Figure::Deadlocks => (walk.deadlocks(), walk.first_deadlock.map(|node| (node, TO_DEADLOCK))),
    }
}
