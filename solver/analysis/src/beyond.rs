//! Looks one move beyond the states that `Estimate` kept from being expanded, for a way to win that it denies.

use alloc::vec::Vec;

use crate::batch::Batch;
use crate::best::{Solution, Solved};
use crate::fairness::is_sure;
use crate::graph::NONE;
use crate::model::{Model, Stop};
use crate::spec::Spec;
use crate::store::Store;

/// The work charged for looking a state up.
const LOOKUP_WORK: u64 = 50;

/// The host's limit on work is spent.
pub(crate) struct OutOfWork;

/// Tries the moves of states that an exploration has met and left.
pub(crate) struct Beyond<'a> {
    spec: &'a Spec<'a>,
    store: &'a dyn Store,
    batch: Batch,
}

impl<'a> Beyond<'a> {
    pub fn new(spec: &'a Spec<'a>, store: &'a dyn Store) -> Self {
        Self { spec, store, batch: Batch::new(spec, false, false) }
    }

    /// The move, target and cost of each edge that a solution may take from `node` to a state that was met, or to a
    /// goal that was not, whose target is `NONE`. A state whose moves fault has none: the rules need not be right
    /// where `Estimate` says that no solution goes.
    pub fn edges(&mut self, model: &mut dyn Model, node: usize) -> Result<Vec<(u64, u32, u32)>, OutOfWork> {
        let (words, found, mut edges) = (self.spec.words, &mut self.batch.successors, Vec::new());
        let state = &mut self.batch.states[..words];
        self.store.read(node, state);
        found.len = 0;
        match model.expand(state, found) {
            Err((_, Stop::Fault(_))) => return Ok(edges),
            Ok(()) if model.spend(LOOKUP_WORK * found.len as u64) => {}
            _ => return Err(OutOfWork),
        }
        if let Some(classes) = &mut self.batch.classes {
            found.states[..found.len * words].chunks_mut(words).for_each(|next| classes.represent(next));
        }
        let (next, legal) = (|edge: usize| &found.states[edge * words..][..words], &found.moves[..found.len]);
        for edge in (0..found.len).filter(|&edge| is_sure(self.spec, legal[edge], legal, &|it| next(it) != state)) {
            let target =
                self.store.find(next(edge)).or_else(|| (model.is_goal(next(edge)) == Ok(true)).then_some(NONE));
            edges.extend(target.map(|target| (legal[edge], target, found.costs[edge])));
        }
        Ok(edges)
    }

    /// The first node of `solved` that was ruled out and yet is one move from a state that can be won, and its solution.
    pub fn wrongly_ruled_out(
        mut self,
        model: &mut dyn Model,
        solved: &Solved,
    ) -> Result<Option<(usize, Solution)>, OutOfWork> {
        let (Solved { graph, best }, mut node) = (solved, 0);
        while node < best.lengths.len() {
            if best.lengths[node] == 0 && graph.edge_starts[node] == graph.edge_starts[node + 1] {
                for (mv, target, cost) in self.edges(model, node)? {
                    let won = Solution { moves: Vec::new(), cost: 0 };
                    if let Some(mut rest) = if target == NONE { Some(won) } else { solved.solution(target as usize) } {
                        rest.moves.insert(0, mv);
                        return Ok(Some((node, Solution { cost: rest.cost + u64::from(cost), ..rest })));
                    }
                }
            }
            node += 1;
        }
        Ok(None)
    }
}
