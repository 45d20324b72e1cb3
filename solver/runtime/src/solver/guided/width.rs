//! Best-first width search, after Lipovetzky and Geffner. A state is *novel* if it is the first, among those that are
//! as far from a goal, to have some fact or some pair of facts. Novel states go first, so a plateau is crossed without
//! being filled. Every other state to be expanded is simply the one that looks nearest.

use core::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::vec::Vec;

use super::facts::Fact;
use super::{Guide, Path, Runner, ancestry, fingerprint};
use crate::search::store::StateTable;
use crate::{NoSolution, Puzzle};

/// The most bits that note which facts and pairs have been seen.
const SEEN_BITS: u64 = 1 << 27;
/// What a state takes beside its key: its parent, its flag, its places in the queues and its region.
const BYTES: usize = 56;

pub struct WidthSearch<S: Puzzle> {
    table: StateTable<S>,
    parents: Vec<u32>,
    is_expanded: Vec<bool>,
    /// Each state's number, after its rank.
    queues: [BinaryHeap<Reverse<(u64, u32)>>; 2],
    regions: HashSet<u64>,
    /// A bit for each hash of a distance and two facts.
    seen: Vec<u64>,
    turn: usize,
}

impl<S: Puzzle> WidthSearch<S> {
    pub fn new(runner: &Runner<'_, S>) -> Self {
        let seen = std::vec![0; 1 << (SEEN_BITS / 64).min(runner.meter.max_bytes / 64).max(1).ilog2()];
        let (table, queues) = (StateTable::new(&[runner.start]), [(); 2].map(|()| BinaryHeap::from([Reverse((0, 0))])));
        Self {
            table,
            parents: std::vec![0],
            is_expanded: std::vec![false],
            queues,
            regions: HashSet::new(),
            seen,
            turn: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.queues.iter().any(BinaryHeap::is_empty)
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.table.len() * BYTES + 8 * self.seen.len()
    }

    /// Goes on until the work comes to `end`, or it finds a solution.
    pub fn advance(
        &mut self,
        end: u64,
        guide: &mut Guide<S>,
        runner: &mut Runner<'_, S>,
    ) -> Result<Option<Path<S>>, NoSolution> {
        let (mut steps, mut old) = (Vec::new(), Vec::new());
        while runner.work < end
            && let Some(Reverse((_, parent))) = self.queues[self.turn % 2].pop()
        {
            if core::mem::replace(&mut self.is_expanded[parent as usize], true) {
                continue;
            }
            self.turn += 1;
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
                let known = if measures.unmet == old_unmet && parent > 0 { &old[..] } else { &[] };
                let novelty = self.novelty(measures.unmet, &guide.latest, known, &mut runner.work);
                let far = estimate.saturating_add(measures.distance.into()).min(u32::MAX.into());
                let ranks = [novelty << 60 | u64::from(measures.unmet) << 32 | far, far];
                for (queue, rank) in self.queues.iter_mut().zip(ranks) {
                    queue.push(Reverse((rank, self.parents.len() as u32 - 1)));
                }
            }
            runner.meter.hold(self.table.len(), self.bytes())?;
        }
        Ok(None)
    }

    /// 1 if a fact is new at this distance, 2 if a pair is, and else 3. No pair of the `known` facts is.
    fn novelty(&mut self, unmet: u32, facts: &[Fact], known: &[Fact], work: &mut u64) -> u64 {
        let (mut novelty, mask, base) = (3, 64 * self.seen.len() as u64 - 1, fingerprint(&[unmet.into()]));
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
