//! What a designer wants to know of a level.

use std::prelude::rust_2024::*;
use std::vec;

use solver_analysis::Solved;

use super::progress::watch;
use crate::search::budget::Budget;
use crate::tools::view::{Nodes, Scope, State, View};
use crate::{Fault, NoSolution};

/// The most states of one level that are counted unless the options say otherwise, so that a pack is told in good time.
pub const DEFAULT_STATES: u64 = 200_000;

/// Each part is missing if the level is too large for it.
#[derive(Default)]
pub struct Design {
    /// How many states a game can come to before it is won or as it is, and how many of those are stuck.
    pub states: Option<(u64, u64)>,
    /// The length and the cost of the best solution, if there is one. With `states`, this is certain.
    pub par: Option<(usize, u64)>,
    /// How many solutions are as good, or `u128::MAX` if there are more.
    pub best: Option<u128>,
    /// The places of the sentences of `Try` that every solution uses.
    pub needed: Option<Vec<usize>>,
}

impl Design {
    pub fn of(view: &dyn View, level: &State, budget: Budget) -> Result<Self, Fault> {
        let budget = Budget { expansions: budget.expansions.or(Some(DEFAULT_STATES)), ..budget };
        let explore = |scope| match watch(view, budget, None, |options| view.explore(&[level], scope, options)).0 {
            Err(NoSolution::Fault(fault)) => Err(fault),
            nodes => Ok(nodes.ok()),
        };
        let (mut design, mut nodes) = (Self::default(), explore(Scope::UpToWins)?);
        if let Some(Solved { graph, best }) = nodes.as_ref().map(|nodes| nodes.solved()) {
            design.states = Some((graph.nodes() as u64, (graph.nodes() - best.reached) as u64));
        } else if view.facts().has_estimate {
            nodes = explore(Scope::Winnable)?;
        }
        let Some(nodes) = nodes else { return Ok(design) };
        let (solved, start) = (nodes.solved(), nodes.find(level));
        let Some((start, solution)) = start.and_then(|start| Some((start, solved.solution(start)?))) else {
            return Ok(Self { best: Some(0), ..design });
        };
        design.par = Some((solution.moves.len(), solution.cost));
        design.best = Some(count_best(solved, start));
        design.needed = needed(view, &*nodes, start)?;
        Ok(design)
    }
}

fn count_best(Solved { graph, best }: &Solved, start: usize) -> u128 {
    let mut counts = vec![0_u128; graph.nodes()];
    for node in best.order[..best.reached].iter().map(|&node| node as usize) {
        let onward = graph.edges_of(node).filter(|&edge| graph.is_certain(edge)).filter_map(|edge| {
            let next = graph.targets[edge] as usize;
            let is_best = best.solves(next)
                && (best.lengths[next] + 1, best.costs[next] + graph.cost(edge))
                    == (best.lengths[node], best.costs[node]);
            is_best.then_some(counts[next])
        });
        counts[node] = onward.fold(0, u128::saturating_add).max(1);
    }
    counts[start]
}

fn needed(view: &dyn View, nodes: &dyn Nodes, start: usize) -> Result<Option<Vec<usize>>, Fault> {
    let (Some(stages), solved @ Solved { graph, best }) = (view.facts().stages, nodes.solved()) else {
        return Ok(None);
    };
    let mut sentences = vec![None; graph.targets.len()];
    for node in best.order[..best.reached].iter().map(|&node| node as usize) {
        let state = nodes.state(node);
        for edge in graph.edges_of(node).filter(|&edge| best.solves(graph.targets[edge] as usize)) {
            sentences[edge] = stages.applied(&state, graph.mv(edge))?;
        }
    }
    // What every solution uses, the best one does.
    let mut needed: Vec<_> = best.path(graph, start).into_iter().filter_map(|edge| sentences[edge]).collect();
    needed.sort_unstable();
    needed.dedup();
    needed.retain(|&it| !solved.without(&Vec::from_iter(sentences.iter().map(|&used| used == Some(it)))).solves(start));
    Ok(Some(needed))
}
