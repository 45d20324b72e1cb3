//! Best-first width search, after Lipovetzky and Geffner. A state is *novel* if it is the first, among those that are
//! as far from a goal, to have some fact or some pair of facts. Novel states go first, so a plateau is crossed without
//! being filled.
//!
//! A *greedy* search breaks ties by distance, and every other state that it expands is simply the nearest. Otherwise
//! ties go breadth first, which makes for shorter solutions, or by `Estimate` if there is one.

use core::cmp::Reverse;
use std::collections::BinaryHeap;
use std::vec::Vec;

use super::facts::Fact;
use super::{Guide, Path, Prints, Runner, ancestry, fingerprint};
use crate::search::store::StateTable;
use crate::{NoSolution, Puzzle};

/// The most bits that note which facts and pairs have been seen.
const SEEN_BITS: u64 = 1 << 26;
/// What a state takes beside its key: its parent, its flag, and its places in the queues.
const BYTES: usize = 40;

pub struct WidthSearch<S: Puzzle> {
    table: StateTable<S>,
    parents: Vec<u32>,
    is_expanded: Vec<bool>,
    /// Each state's number, after its rank.
    queues: Vec<BinaryHeap<Reverse<(u64, u32)>>>,
    regions: Prints,
    /// A bit for each hash of a plateau and two facts.
    seen: Vec<u64>,
    turn: usize,
}

impl<S: Puzzle> WidthSearch<S> {
    pub fn new(runner: &Runner<'_, S>, is_greedy: bool) -> Self {
        let seen = std::vec![0; 1 << (SEEN_BITS / 64).min(runner.meter.max_bytes / 128).max(1).ilog2()];
        let (table, queues) = (
            StateTable::new(&[runner.start]),
            std::vec![BinaryHeap::from([Reverse((0, 0))]); 1 + usize::from(is_greedy)],
        );
        Self {
            table,
            parents: std::vec![0],
            is_expanded: std::vec![false],
            queues,
            regions: Prints::default(),
            seen,
            turn: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.queues.iter().any(BinaryHeap::is_empty)
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.table.len() * BYTES + 16 * self.regions.capacity() + 8 * self.seen.len()
    }

    /// Goes on until the work comes to `end`, or it finds a solution. Other searches take so many bytes.
    pub fn advance(
        &mut self,
        (end, others): (u64, usize),
        guide: &mut Guide<S>,
        runner: &mut Runner<'_, S>,
    ) -> Result<Option<Path<S>>, NoSolution> {
        let (mut steps, mut old) = (Vec::new(), Vec::new());
        while runner.work < end
            && let Some(Reverse((_, parent))) = self.queues[self.turn].pop()
        {
            if core::mem::replace(&mut self.is_expanded[parent as usize], true) {
                continue;
            }
            self.turn = (self.turn + 1) % self.queues.len();
            let state = self.table.state(parent);
            runner.leap(state, &mut self.regions, &mut steps)?;
            runner.work += 300 + 60 * steps.len() as u64;
            let old_unmet = guide.measure(state, &mut runner.work).unmet;
            old.clone_from(&guide.latest);
            for step in &steps {
                if runner.is_goal(step.to)? {
                    return runner.path(ancestry(step.to, parent, &self.table, &self.parents)).map(Some);
                }
                if !self.table.insert(step.to) {
                    continue;
                }
                let estimate = runner.estimate(step.to)?;
                self.parents.push(parent);
                self.is_expanded.push(estimate.is_none());
                let Some(estimate) = estimate else { continue };
                let measures = guide.measure(step.to, &mut runner.work);
                let far = estimate.saturating_add(measures.distance.into()).min(u32::MAX.into());
                let by_estimate = self.queues.len() == 1 && S::facts().has_estimate;
                let known = if measures.unmet == old_unmet && parent > 0 && !by_estimate { &old[..] } else { &[] };
                let plateau = [measures.unmet.into(), if by_estimate { estimate } else { 0 }];
                let novelty = self.novelty(&plateau, &guide.latest, known, &mut runner.work) << 60;
                let ranks = match self.queues.len() {
                    1 if by_estimate => [novelty | far, 0],
                    1 => [novelty | plateau[0], 0],
                    _ => [novelty | plateau[0] << 32 | far, far],
                };
                for (queue, rank) in self.queues.iter_mut().zip(ranks) {
                    queue.push(Reverse((rank, self.parents.len() as u32 - 1)));
                }
            }
            runner.meter.hold(self.table.len(), self.bytes() + others)?;
        }
        Ok(None)
    }

    /// 1 if a fact is new on this plateau, 2 if a pair is, and else 3. No pair of the `known` facts is.
    fn novelty(&mut self, plateau: &[u64], facts: &[Fact], known: &[Fact], work: &mut u64) -> u64 {
        let (mut novelty, mask, base) = (3, 64 * self.seen.len() as u64 - 1, fingerprint(plateau));
        for (place, &fact) in facts.iter().enumerate() {
            if known.get(place) == Some(&fact) || known.contains(&fact) {
                continue;
            }
            *work += 4 * facts.len() as u64;
            for &other in facts {
                let bit = base.wrapping_add(u64::from(fact.min(other)) * 8191 + u64::from(fact.max(other))) & mask;
                let word = &mut self.seen[(bit / 64) as usize];
                if *word >> (bit % 64) & 1 == 0 {
                    *word |= 1 << (bit % 64);
                    novelty = novelty.min(if fact == other { 1 } else { 2 });
                }
            }
        }
        novelty
    }
}
