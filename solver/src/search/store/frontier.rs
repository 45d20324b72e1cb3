//! The memory of a best-first search: every state met, with a label, and a queue of those still to be expanded.

use alloc::vec::Vec;

use super::batch::{Batch, Link};
use super::queue::{BucketQueue, Key};
use super::table::{RUN, StateTable, ones};
use crate::search::budget::Meter;
use crate::search::faults::FaultAt;
use crate::search::{NoSolution, Position, Rules, Stats};

/// What a search knows of the best way to a state.
pub trait Label: Copy {
    /// The label of the start, which is queued under a key of zeros.
    const START: Self;
    /// The label of a new state, which costs more than any way.
    const UNREACHED: Self;

    fn cost(&self) -> u64;
}

/// A way to a state that costs no more than its label did.
pub struct Candidate<P> {
    pub link: Link,
    pub state: P,
    pub number: u32,
    pub cost: u64,
}

pub struct Frontier<P, L> {
    pub table: StateTable<P>,
    pub labels: Vec<L>,
    /// The states last taken from the queue, each after its number.
    pub taken: Vec<(u32, P)>,
    queue: BucketQueue,
    batch: Batch<P>,
}

impl<P: Position, L: Label> Frontier<P, L> {
    pub fn new(start: P) -> Self {
        let mut queue = BucketQueue::new();
        queue.push((0, 0), 0);
        Self {
            table: StateTable::new(&[start]),
            labels: alloc::vec![L::START],
            taken: Vec::new(),
            queue,
            batch: Batch::new(),
        }
    }

    /// The bytes in use.
    pub fn bytes(&self) -> usize {
        self.labels.len() * (StateTable::<P>::BYTES_PER_STATE + size_of::<L>()) + self.queue.bytes()
    }

    /// Takes up to `limit` states with the least key, and gives that key. A state is queued again whenever its label
    /// improves, so only those for which `is_due` holds are kept.
    #[inline]
    pub fn take(&mut self, limit: usize, is_due: impl Fn(&mut L, Key) -> bool) -> Option<Key> {
        self.taken.clear();
        self.queue.take(limit.clamp(1, Batch::<P>::STATES), |key, number| {
            if is_due(&mut self.labels[number as usize], key) {
                self.taken.push((number, self.table.states()[number as usize]));
            }
        })
    }

    /// Expands the states taken, and passes `consider` each candidate with its state's label. If that gives a key, the
    /// state is queued under it. Stops at a fault, and gives it.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        rules: &impl Rules<P>,
        meter: &mut Meter<impl FnMut(Stats)>,
        mut consider: impl FnMut(Candidate<P>, &mut L) -> Option<Key>,
    ) -> Result<Option<FaultAt>, NoSolution> {
        self.batch.expand_all(rules, &self.taken, meter)?;
        if self.batch.fault.is_some() {
            return Ok(self.batch.fault);
        }
        let mut costs = [0; RUN];
        for (targets, links) in self.batch.targets.chunks(RUN).zip(self.batch.links.chunks(RUN)) {
            self.table.insert_run(targets);
            let (states, numbers) = (self.table.states(), self.table.numbers());
            self.labels.resize(states.len(), L::UNREACHED);
            // Dearer ways are weeded out with no branch, so that the loads of the labels overlap.
            let mut promising = 0;
            for (place, (link, &number)) in links.iter().zip(numbers).enumerate() {
                let from = link.from as usize;
                costs[place] = match states[from].edge_cost(link.mv as usize) {
                    Ok(cost) => self.labels[from].cost() + cost,
                    Err(fault) => return Ok(Some(FaultAt { fault, state: link.from, mv: Some(link.mv) })),
                };
                promising |= u64::from(costs[place] <= self.labels[number as usize].cost()) << place;
            }
            for place in ones(promising) {
                let number = numbers[place];
                let candidate = Candidate { link: links[place], state: targets[place], number, cost: costs[place] };
                if let Some(key) = consider(candidate, &mut self.labels[number as usize]) {
                    self.queue.push(key, number);
                }
            }
        }
        Ok(None)
    }
}
