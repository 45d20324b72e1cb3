//! The memory of a best-first search: every state met, with a label, and a queue of those still to be expanded.

use alloc::vec::Vec;

use super::batch::Batch;
use super::ones;
use super::queue::{BucketQueue, Priority};
use super::table::{RUN, StateTable};
use crate::search::budget::Meter;
use crate::search::faults::FaultAt;
use crate::search::{NoSolution, PlaceOf, Position, Rules, Stats};

/// What a search knows of the best way to a state.
pub trait Label: Copy {
    /// The label of the start, which is queued under a priority of zeros.
    const START: Self;
    /// The label of a new state, which costs more than any way.
    const UNREACHED: Self;

    fn cost(&self) -> u64;

    /// The state that the way comes from, if it is kept and no move back to it can matter.
    fn parent(&self) -> Option<u32>;
}

/// A way to a state that costs no more than its label did.
pub struct Candidate<P: Position> {
    pub from: u32,
    pub mv: PlaceOf<P>,
    pub state: P,
    pub number: u32,
    pub cost: u64,
}

pub struct Frontier<P: Position, L> {
    pub table: StateTable<P>,
    pub labels: Vec<L>,
    /// The states last taken from the queue, each after its number.
    pub taken: Vec<(u32, P)>,
    /// For each of those, its [`Label::parent`].
    parents: Vec<Option<P::Packed>>,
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
            parents: Vec::new(),
            queue,
            batch: Batch::new(),
        }
    }

    /// The bytes in use.
    pub fn bytes(&self) -> usize {
        self.table.bytes() + size_of_val(self.labels.as_slice()) + self.queue.bytes()
    }

    /// Takes up to `limit` states with the least priority, and gives that priority. A state is queued again whenever
    /// its label improves, so only those for which `is_due` holds are kept.
    #[inline]
    pub fn take(&mut self, limit: usize, is_due: impl Fn(&mut L, Priority) -> bool) -> Option<Priority> {
        self.taken.clear();
        self.parents.clear();
        self.queue.take(limit.clamp(1, Batch::<P>::states()), |priority, number| {
            if is_due(&mut self.labels[number as usize], priority) {
                self.taken.push((number, self.table.state(number)));
                self.parents.push(self.labels[number as usize].parent().map(|parent| self.table.state(parent).pack()));
            }
        })
    }

    /// Expands the states taken, and passes `consider` each candidate with its state's label. If that gives a priority,
    /// the state is queued under it. Stops at a fault, and gives it.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        rules: &impl Rules<P>,
        meter: &mut Meter<impl FnMut(Stats)>,
        mut consider: impl FnMut(Candidate<P>, &mut L) -> Option<Priority>,
    ) -> Result<Option<FaultAt>, NoSolution> {
        let affordable = (meter.max_expansions - meter.stats.expanded).min(self.taken.len() as u64) as usize;
        self.batch.fill(
            rules,
            self.taken[..affordable].iter().map(|taken| taken.0),
            |place| self.taken[place].1,
            usize::MAX,
        );
        meter.stats.tried += u64::from(self.batch.tried);
        meter.expand(self.batch.sources.len() as u64)?;
        if self.batch.fault.is_some() {
            return Ok(self.batch.fault);
        }
        meter.expand((self.taken.len() - affordable) as u64)?;
        if L::START.parent().is_some() {
            self.batch.retain(|target, source| self.parents[source] != Some(*target));
        }
        let mut costs = [0; RUN];
        for (targets, run) in self.batch.targets().chunks(RUN).zip(self.batch.ways().chunks(RUN)) {
            self.table.insert_within(targets, meter)?;
            let numbers = self.table.numbers();
            super::reserve(&mut self.labels, run.len());
            self.labels.resize(self.table.len(), L::UNREACHED);
            // Dearer ways are weeded out with no branch, so that the loads of the labels overlap.
            let mut promising = 0;
            for (place, (way, &number)) in run.iter().zip(numbers).enumerate() {
                let (from, state) = &self.taken[usize::from(way.source)];
                costs[place] = match state.edge_cost(way.mv.into()) {
                    Ok(cost) => self.labels[*from as usize].cost() + cost,
                    Err(fault) => return Ok(Some(FaultAt { fault, state: *from, mv: Some(way.mv.into()) })),
                };
                promising |= u64::from(costs[place] <= self.labels[number as usize].cost()) << place;
            }
            for place in ones(promising) {
                let (way, number) = (&run[place], numbers[place]);
                let (from, state) = (self.batch.source(way).number, P::unpack(targets[place]));
                let candidate = Candidate { from, mv: way.mv, state, number, cost: costs[place] };
                if let Some(priority) = consider(candidate, &mut self.labels[number as usize]) {
                    self.queue.push(priority, number);
                }
            }
        }
        Ok(None)
    }
}
