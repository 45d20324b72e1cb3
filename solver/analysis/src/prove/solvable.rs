//! Holds each start and level to the rule that it can reach a goal, or the starts to `unsolvable`.

use alloc::format;
use alloc::vec;

use solver_core::words::{count, grouped};

use super::whole::Walked;
use super::{Extent, Prover};
use crate::failure::{Culprit, Failure};
use crate::graph::Graph;
use crate::slices::zeros;
use crate::spec::ClaimKind;

/// What was tried before a root was given up.
#[derive(Clone, Copy, Default)]
pub(super) struct Tried {
    pub states: u64,
    /// How many of them `Estimate` ruled out.
    pub pruned: u64,
    /// Whether an event was left out because it is not sure to come.
    pub skipped_events: bool,
}

impl Prover<'_> {
    pub(super) fn check_solvable(&mut self, walked: &Walked<'_>) {
        let unsolvable = self.spec.claims.iter().position(|claim| claim.kind == ClaimKind::Unsolvable);
        let is_start = |root: usize| root < self.spec.starts;
        if let Some(claim) = unsolvable
            && let Some(&(root, node)) =
                walked.roots.iter().find(|&&(root, node)| is_start(root) && walked.solves(node))
        {
            let failure = self.with_solution(self.failed_claim(claim, "a goal can be reached"), walked, root, node);
            self.report(failure.help("mend the rules or, if they are right, remove this assertion"));
        }
        if !self.spec.has_goal {
            return;
        }
        let mut marks = zeros(walked.solved.as_ref().map_or(0, |solved| solved.graph.nodes()));
        for &(root, node) in &walked.roots {
            let item = &self.spec.roots[root];
            // With no goal state at all, the goal is the likelier culprit than each level.
            let follows = walked.walk.goals.is_empty() && self.options.known_unsolvable && item.source.is_none();
            if walked.solves(node) {
                if self.options.extent != Extent::Claims && (root == 0 || item.level.is_some()) {
                    self.proof.solutions[root] = walked.solved().solution(node);
                }
            } else if if item.level.is_some() {
                !follows && !self.may_be_lost[root]
            } else {
                unsolvable.is_none() && self.lost_starts == 0
            } {
                let tried = match &walked.solved {
                    Some(solved) => self.count_reachable(&solved.graph, node, &mut marks, root as u32 + 1),
                    None => Some(Tried { states: walked.from_starts as u64, ..Tried::default() }),
                };
                self.report_unsolvable(root, tried.map(|tried| Tried { pruned: walked.walk.pruned, ..tried }));
            }
        }
    }

    /// How many nodes a solution can reach from `root`, unless there is no work left for counting them.
    fn count_reachable(&mut self, graph: &Graph, root: usize, marks: &mut [u32], mark: u32) -> Option<Tried> {
        let (mut waiting, mut tried) = (vec![root], Tried::default());
        marks[root] = mark;
        if self.spec.has_bound() {
            marks[graph.nodes() - 1] = mark;
        }
        while let Some(node) = waiting.pop() {
            let (mut edge, end) = (graph.edge_starts[node] as usize, graph.edge_starts[node + 1] as usize);
            tried.states += 1;
            if !self.model.spend(4 * (end - edge + 4) as u64) {
                return None;
            }
            while edge < end {
                let target = graph.targets[edge] as usize;
                if !graph.is_certain(edge) {
                    tried.skipped_events = true;
                } else if marks[target] != mark {
                    marks[target] = mark;
                    waiting.push(target);
                }
                edge += 1;
            }
        }
        Some(tried)
    }

    /// Reports that the root at this place reaches no goal. Of the starts, only the first such is reported.
    pub(super) fn report_unsolvable(&mut self, root: usize, tried: Option<Tried>) {
        let is_level = self.spec.roots[root].level.is_some();
        self.options.known_unsolvable |= root == 0;
        self.lost_starts += usize::from(!is_level);
        if !is_level && self.lost_starts > 1 {
            return;
        }
        let culprit = if is_level { Culprit::Root(root) } else { Culprit::Goal };
        let mut failure = Failure::new(
            culprit,
            format!("no goal can be reached from {}{}", self.root_name(root), self.within_bound()),
        );
        let state = self.proof.roots[root].clone().unwrap_or_default();
        let (state, board) = self.quote_state(&state);
        failure.notes.extend(tried.map(|tried| match tried {
            Tried { states: 1, pruned: 1.., .. } => format!("`Estimate` gives `Imposs` for {state}{board}"),
            _ if self.spec.by_classes => {
                format!("a state of each class that can be reached from {state} was explored{board}")
            }
            Tried { states: 1, .. } if self.spec.has_bound() => format!("{state} is not a goal{board}"),
            Tried { states: 1, skipped_events: false, .. } => {
                format!("1 state was explored: {state} is not a goal, and no legal move leads out of it{board}")
            }
            Tried { states: 1, .. } => format!("{state} is not a goal, and only events lead out of it{board}"),
            _ => format!("all {} that can be reached from {state} were explored{board}", count(tried.states, "state")),
        }));
        let Tried { pruned, skipped_events, .. } = tried.unwrap_or_default();
        if pruned > 0 {
            let pruned = grouped(pruned);
            failure = failure
                .note(format!("this rests on `Estimate`, which is trusted: it ruled out {pruned} of the states"));
        }
        if skipped_events {
            failure =
                failure.note("a solution counts on an event only where it is the one possible move of a `fair` group");
        }
        self.report(failure.help(match (is_level, self.spec.starts) {
            _ if self.spec.has_bound() => "check the rules and the goal, or widen the bound".into(),
            (true, _) => format!(
                "change this level or, if this is intended, add `assert level {} => unsolvable;`",
                self.spec.roots[root].level.unwrap_or_default()
            ),
            (false, 1) => {
                format!(
                    "check the rules and the goal; if this is intended, add `assert unsolvable;` to {}",
                    self.name()
                )
            }
            (false, _) => {
                "every start must have a solution: check the rules and the goal, or leave this one out".into()
            }
        }));
    }
}
