//! Numbers states in the order that they are met, and stores them as keys.

use alloc::vec::Vec;

use super::key_table::KeyTable;
pub use super::key_table::RUN;
use super::packing::{Packing, Revision, States};
use crate::puzzle::Words;
use crate::search::budget::Meter;
use crate::search::{NoSolution, Position, Stats};

/// A state's share of the index, on average.
const INDEX_BYTES: usize = 8;

/// A set of states, numbered from zero.
pub struct StateTable<P: Position> {
    packing: Packing<P::Packed>,
    table: KeyTable<P::Packed>,
    /// Those of the last run.
    keys: Vec<u64>,
}

impl<P: Position> StateTable<P> {
    /// The most bytes that a state takes.
    pub const BYTES_PER_STATE: usize = size_of::<P::Packed>() + INDEX_BYTES;

    pub fn new(roots: &[P]) -> Self {
        let packing = Packing::new(Words::ZERO, P::packed_bits());
        let mut table = Self { packing, table: KeyTable::new(1, 16), keys: Vec::new() };
        for &root in roots {
            table.insert(root);
        }
        table
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.table.len()
    }

    /// The bytes in use.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes_under(&self.packing)
    }

    #[inline]
    fn bytes_under(&self, packing: &Packing<P::Packed>) -> usize {
        self.len().saturating_mul(8 * packing.key_len() + INDEX_BYTES)
    }

    /// The state with this number.
    #[inline]
    pub fn state(&self, number: u32) -> P {
        P::unpack(self.packing.decode(self.table.key(number)))
    }

    /// The number of `state`, if it has been added.
    pub fn find(&self, state: P) -> Option<u32> {
        let (states, mut key) = ([state.pack()], Vec::new());
        if self.packing.has_unknown(states.iter()) {
            return None;
        }
        self.packing.encode(states.iter(), &mut key);
        self.table.find(&key)
    }

    /// Adds `state`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, state: P) -> bool {
        self.encode([state.pack()].iter());
        let next = self.len();
        self.table.insert(&self.keys[..self.packing.key_len()]) as usize == next
    }

    /// Adds at most [`RUN`] states, in order. Gives a bit for each one that was new.
    #[inline]
    pub fn insert_run(&mut self, run: &[P::Packed]) -> u64 {
        self.insert_each(run.iter())
    }

    /// [`insert_run`](Self::insert_run), for states that do not lie side by side.
    #[inline]
    pub fn insert_each<'a>(&mut self, run: impl States<'a, P::Packed>) -> u64 {
        self.encode(run);
        self.table.insert_run(&self.keys)
    }

    /// The number of each state of the last run.
    #[inline]
    pub const fn numbers(&self) -> &[u32; RUN] {
        self.table.numbers()
    }

    /// Prepares to add `states`, unless the longer keys that they need would pass the budget. Adding them does the same
    /// with no such check.
    #[inline]
    pub(crate) fn make_room<'a>(
        &mut self,
        states: impl IntoIterator<IntoIter: States<'a, P::Packed>>,
        meter: &mut Meter<impl FnMut(Stats)>,
    ) -> Result<(), NoSolution> {
        if let Some(revision) = self.revision(states.into_iter()) {
            meter.check(self.len(), self.bytes_under(&revision.packing) as u64)?;
            self.revise(revision);
        }
        Ok(())
    }

    #[inline]
    fn encode<'a>(&mut self, states: impl States<'a, P::Packed>) {
        if let (0, Some(&first)) = (self.len(), states.clone().next()) {
            (self.packing, self.table) = (Packing::new(first, P::packed_bits()), KeyTable::new(1, 16));
        }
        if let Some(revision) = self.revision(states.clone()) {
            self.revise(revision);
        }
        self.packing.encode(states, &mut self.keys);
    }

    #[inline]
    fn revision<'a>(&self, states: impl States<'a, P::Packed>) -> Option<Revision<P::Packed>> {
        let is_due = self.packing.has_unknown(states.clone()) || self.packing.is_stale(self.len());
        is_due.then(|| self.packing.revised(states, self.len()))
    }

    #[cold]
    fn revise(&mut self, Revision { packing, moves_keys }: Revision<P::Packed>) {
        if moves_keys {
            let mut table = KeyTable::new(packing.key_len(), self.len());
            for run in self.table.runs() {
                packing.recode(&self.packing, run, &mut self.keys);
                table.insert_run(&self.keys);
            }
            self.table = table;
        }
        self.packing = packing;
    }
}
