//! Numbers states in the order that they are met, and stores them as keys.

use alloc::vec::Vec;
use core::{iter, mem, slice};

use super::key_table::KeyTable;
pub use super::key_table::RUN;
use super::packing::{Packing, Revision, SAMPLE, rank_for_size};
use crate::puzzle::Words;
use crate::search::budget::Meter;
use crate::search::{NoSolution, Position, Stats};

/// The keys of a [`StateTable`], in the order that they were added.
pub trait KeyStore<W> {
    fn new(packing: &Packing<W>, capacity: usize) -> Self;

    /// The most bytes that so many keys of `bits` bits take.
    fn bytes(count: usize, bits: u32) -> u64;

    /// Keys of a lower rank take less room or less time.
    fn rank(bits: u32, count: usize) -> u32;

    fn len(&self) -> usize;

    /// Every key.
    fn all(&self) -> &[u64];

    /// The same, without what finds them.
    fn into_keys(self) -> Vec<u64>;

    /// Adds at most [`RUN`] keys, in order. Gives a bit for each one that was new.
    fn insert_run(&mut self, run: &[u64], packing: &Packing<W>) -> u64;

    /// The table that numbers them, if there is one.
    fn table(&self) -> Option<&KeyTable<W>>;
}

impl<W: Words> KeyStore<W> for KeyTable<W> {
    fn new(packing: &Packing<W>, capacity: usize) -> Self {
        Self::new(packing.key_len(), capacity)
    }

    #[inline]
    fn bytes(count: usize, bits: u32) -> u64 {
        count as u64 * Self::bytes_per_key(bits)
    }

    fn rank(bits: u32, _: usize) -> u32 {
        bits.div_ceil(64).max(1)
    }

    #[inline]
    fn len(&self) -> usize {
        self.len()
    }

    #[inline]
    fn all(&self) -> &[u64] {
        self.all()
    }

    fn into_keys(self) -> Vec<u64> {
        self.into_keys()
    }

    #[inline]
    fn insert_run(&mut self, run: &[u64], _: &Packing<W>) -> u64 {
        self.insert_run(run)
    }

    #[inline]
    fn table(&self) -> Option<&Self> {
        Some(self)
    }
}

/// A set of states, numbered from zero.
pub struct StateTable<P: Position, K = KeyTable<<P as Position>::Packed>> {
    packing: Packing<P::Packed>,
    keys: K,
    buffer: Vec<u64>,
    /// The budget, as far as it is known.
    max_bytes: u64,
}

impl<P: Position> StateTable<P> {
    pub fn new(roots: &[P]) -> Self {
        let mut table = Self::empty();
        for &root in roots {
            table.insert(root);
        }
        table
    }

    /// Adds `state`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, state: P) -> bool {
        let (states, next) = ([state.pack()], self.len());
        self.encode(&states);
        self.keys.insert(self.packing.keys(&states, &self.buffer)) as usize == next
    }

    /// The number of each state of the last run.
    #[inline]
    pub const fn numbers(&self) -> &[u32; RUN] {
        self.keys.numbers()
    }
}

impl<P: Position, K: KeyStore<P::Packed>> StateTable<P, K> {
    pub fn empty() -> Self {
        let packing = Packing::new(Words::ZERO, P::packed_bits());
        Self { keys: K::new(&packing, 16), packing, buffer: Vec::new(), max_bytes: u64::MAX }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The most bytes that it takes.
    #[inline]
    pub fn bytes(&self) -> usize {
        K::bytes(self.len(), self.packing.key_bits()).try_into().unwrap_or(usize::MAX)
    }

    /// The most bytes that a state takes, even if the next run needs keys of one more word.
    pub fn peak_bytes_per_state(&self) -> usize {
        let (count, bits) = (self.len().max(1), (self.packing.key_bits() + 64).min(P::packed_bits()));
        (K::bytes(count, bits.max(self.packing.key_bits())) / count as u64) as usize
    }

    /// The state with this number.
    #[inline]
    pub fn state(&self, number: u32) -> P {
        let key_len = self.packing.key_len();
        P::unpack(self.packing.decode(&self.keys.all()[number as usize * key_len..][..key_len]))
    }

    /// Replaces `states` by so many, from the one numbered `first`.
    pub fn read(&self, first: usize, count: usize, states: &mut Vec<P::Packed>) {
        let key_len = self.packing.key_len();
        self.packing.decode_all(&self.keys.all()[first * key_len..][..count * key_len], states);
    }

    /// The number of `state`, if it has been added and its keys can tell.
    pub fn find(&self, state: P) -> Option<u32> {
        let (states, mut buffer) = ([state.pack()], Vec::new());
        let table = self.keys.table().filter(|_| self.packing.encode(&states, &mut buffer))?;
        table.find(self.packing.keys(&states, &buffer))
    }

    /// The number of each state of the last run, if its keys can tell.
    pub fn known_numbers(&self) -> Option<&[u32; RUN]> {
        self.keys.table().map(KeyTable::numbers)
    }

    /// Adds at most [`RUN`] states, in order. Gives a bit for each one that was new.
    #[inline]
    pub fn insert_run(&mut self, run: &[P::Packed]) -> u64 {
        self.encode(run);
        self.keys.insert_run(self.packing.keys(run, &self.buffer), &self.packing)
    }

    /// [`insert_run`](Self::insert_run), unless the longer keys that those states need would pass the budget.
    #[inline]
    pub(crate) fn insert_within(
        &mut self,
        run: &[P::Packed],
        meter: &mut Meter<impl FnMut(Stats)>,
    ) -> Result<u64, NoSolution> {
        self.max_bytes = meter.max_bytes;
        if let Some(revision) = self.revision(run) {
            meter.check(self.len(), K::bytes(self.len(), revision.packing.key_bits()))?;
            self.revise(revision, run);
        }
        Ok(self.keys.insert_run(self.packing.keys(run, &self.buffer), &self.packing))
    }

    #[inline]
    fn encode(&mut self, states: &[P::Packed]) {
        if let Some(revision) = self.revision(states) {
            self.revise(revision, states);
        }
    }

    /// Encodes `states`, or else gives the packing that they need.
    #[inline]
    fn revision(&mut self, states: &[P::Packed]) -> Option<Revision<P::Packed>> {
        if let (0, [first, ..]) = (self.len(), states) {
            self.packing = Packing::new(*first, P::packed_bits());
        }
        if self.packing.is_due_for_review(self.len()) {
            self.review();
        }
        let is_due = self.packing.is_stale(self.len()) || !self.packing.encode(states, &mut self.buffer);
        is_due.then(|| self.packing.revised(&mut iter::once(states), self.len()))
    }

    #[cold]
    fn review(&mut self) {
        let (count, all, key_len) = (self.len(), self.keys.all(), self.packing.key_len());
        let (bytes, max_bytes) = (self.bytes() as u64, self.max_bytes);
        let rank = |bits| rank_for_size(K::rank(bits, count), bytes, max_bytes);
        let sample: Vec<_> = (0..SAMPLE).map(|place| self.state((count / SAMPLE * place) as u32).pack()).collect();
        let stored = |visit: &mut dyn FnMut(&[u64])| all.chunks(RUN * key_len).for_each(visit);
        if let Some(packing) = self.packing.review((P::fields(), &sample), (&stored, count), &rank) {
            self.revise(Revision { packing, moves_keys: true }, slice::from_ref(&sample[0]));
        }
    }

    /// Changes the packing, and encodes `states`.
    #[cold]
    fn revise(&mut self, Revision { packing, moves_keys }: Revision<P::Packed>, states: &[P::Packed]) {
        if moves_keys {
            let old = mem::replace(&mut self.keys, K::new(&packing, 0)).into_keys();
            self.keys = K::new(&packing, old.len() / self.packing.key_len());
            packing.recode(&self.packing, old, &mut |run| _ = self.keys.insert_run(run, &packing));
        }
        self.packing = packing;
        assert!(self.packing.encode(states, &mut self.buffer), "the packing was revised for these states");
    }
}
