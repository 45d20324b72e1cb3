//! Numbers states in the order that they are met.
//!
//! The states lie in one vector, and a hash index holds their numbers. A slot of the index is 32 bits: a number plus
//! one in as many low bits as the index needs, and bits of the hash in the rest. Eight slots make a bucket, which is
//! matched at once; a full bucket overflows into the next. A match is only a hint, and states are compared whole.
//!
//! A large search waits mostly for memory and for mispredicted branches. So states are looked up a run at a time, in
//! passes that have no branch and whose loads overlap. Only the states that those passes do not find, nearly all of
//! them new, are then inserted one by one.

use alloc::vec::Vec;
use core::hint::black_box;
use core::iter;

use crate::search::Position;

/// How many states are looked up together: the bits of a mask.
pub const RUN: usize = 64;
const SLOTS: usize = 8;
/// How many slots of a bucket are used, on average, when the index grows.
const LOAD: usize = 5;
/// An index with fewer buckets than this grows fourfold, since rebuilding it costs more than its memory.
const SMALL: usize = 1 << 15;

/// The places of the set bits of `mask`, lowest first.
#[inline]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// Slots, the newest first. An empty one is zero.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bucket([u32; SLOTS]);

impl Bucket {
    /// The number bits of the slots that have this tag, or-ed together: zero if there is none.
    #[inline(always)]
    fn find(&self, tag: u32, tag_bits: u32) -> u32 {
        let (mut found, mut place) = (0, 0);
        while place < SLOTS {
            let rest = self.0[place] ^ tag;
            found |= if rest & tag_bits == 0 { rest } else { 0 };
            place += 1;
        }
        found
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.0[SLOTS - 1] != 0
    }

    #[inline(always)]
    fn push(&mut self, slot: u32) {
        let [a, b, c, d, e, f, g, _] = self.0;
        self.0 = [slot, a, b, c, d, e, f, g];
    }
}

/// A power of two of buckets.
struct Index {
    buckets: Vec<Bucket>,
    /// The number of buckets, less one.
    mask: usize,
    /// The bits of a slot that come from the hash.
    tag_bits: u32,
}

impl Index {
    fn new(buckets: usize) -> Self {
        let tag_bits = !((buckets * SLOTS - 1) as u32);
        Self { buckets: alloc::vec![Bucket([0; SLOTS]); buckets], mask: buckets - 1, tag_bits }
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & self.tag_bits
    }

    /// Hashes `states`, and reads each one's bucket so that it is in the cache when it is needed.
    #[inline]
    fn prefetch<P: Position>(&self, states: &[P], hashes: &mut [u64; RUN]) {
        for (hash, state) in hashes.iter_mut().zip(states) {
            *hash = state.hash_code();
        }
        // The shorter this loop is, the more of its loads are under way at once.
        let buckets = &self.buckets[..=self.mask];
        black_box(hashes[..states.len()].iter().fold(0, |read, &hash| read | buckets[hash as usize & self.mask].0[0]));
    }
}

/// A set of states, numbered from zero.
pub struct StateTable<P> {
    states: Vec<P>,
    index: Index,
    hashes: [u64; RUN],
    numbers: [u32; RUN],
}

impl<P: Position> StateTable<P> {
    /// The bytes that a state takes, with its share of the index on average.
    pub const BYTES_PER_STATE: usize = size_of::<P>() + 8;

    /// The table of `roots`. It takes no run while it is empty.
    pub fn new(roots: &[P]) -> Self {
        let states = Vec::with_capacity(16);
        let mut table = Self { states, index: Index::new(8), hashes: [0; RUN], numbers: [0; RUN] };
        for &root in roots {
            table.insert(root);
        }
        table
    }

    /// The state with this number.
    #[inline]
    pub fn state(&self, number: u32) -> P {
        self.states[number as usize]
    }

    /// Every state, by number.
    #[inline]
    pub fn states(&self) -> &[P] {
        &self.states
    }

    pub fn into_states(self) -> Vec<P> {
        self.states
    }

    /// Adds `state`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, state: P) -> bool {
        self.reserve(1);
        let next = self.states.len();
        self.find_or_add(state, state.hash_code()) as usize == next
    }

    /// Adds at most [`RUN`] states, in order. Gives a bit for each one that was new.
    #[inline]
    pub fn insert_run(&mut self, run: &[P]) -> u64 {
        self.reserve(run.len());
        self.index.prefetch(run, &mut self.hashes);

        let (index, last) = (&self.index, self.states.len() as u32 - 1);
        let buckets = &index.buckets[..=index.mask];
        for (number, &hash) in self.numbers.iter_mut().zip(&self.hashes[..run.len()]) {
            let found = buckets[hash as usize & index.mask].find(index.tag(hash), index.tag_bits);
            *number = found.wrapping_sub(1).min(last);
        }

        if size_of::<P>() > size_of::<u64>() {
            // Comparing wide states is too long a loop for many of its loads to overlap.
            black_box(
                self.numbers[..run.len()].iter().fold(0, |read, &n| read | self.states[n as usize].dense_index()),
            );
        }
        let mut missed = 0;
        for (place, (state, &number)) in run.iter().zip(&self.numbers).enumerate() {
            missed |= u64::from(!state.same_as(self.states[number as usize])) << place;
        }

        let mut new = 0;
        for place in ones(missed) {
            let next = self.states.len();
            self.numbers[place] = self.find_or_add(run[place], self.hashes[place]);
            new |= ((self.states.len() - next) as u64) << place;
        }
        new
    }

    /// The number of each state of the last run.
    #[inline]
    pub const fn numbers(&self) -> &[u32; RUN] {
        &self.numbers
    }

    #[inline(always)]
    fn find_or_add(&mut self, state: P, hash: u64) -> u32 {
        let tag = self.index.tag(hash);
        let mut at = hash as usize;
        loop {
            let bucket = &mut self.index.buckets[at & self.index.mask];
            let found = bucket.find(tag, self.index.tag_bits);
            if found != 0 {
                let holds = |slot: u32| {
                    let number = usize::try_from(slot.wrapping_sub(1));
                    number.is_ok_and(|number| self.states.get(number) == Some(&state))
                };
                if holds(found) {
                    return found - 1;
                }
                // Several slots may have the tag. One with another tag gives a number past the end.
                if let Some(slot) = bucket.0.iter().find(|&slot| holds(slot ^ tag)) {
                    return (slot ^ tag) - 1;
                }
            }
            if !bucket.is_full() {
                self.states.push(state);
                bucket.push(tag | self.states.len() as u32);
                return self.states.len() as u32 - 1;
            }
            at = at.wrapping_add(1);
        }
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.states.len() + more > self.index.buckets.len() * LOAD {
            self.grow();
        }
    }

    /// Makes room for a run at least.
    #[cold]
    fn grow(&mut self) {
        let buckets = self.index.buckets.len();
        // The index is rebuilt from the states, so the old one can go before the new one comes.
        self.index.buckets = Vec::new();
        self.index = Index::new(buckets * if buckets < SMALL { 4 } else { 2 });
        let mut slot = 0;
        for run in self.states.chunks(RUN) {
            self.index.prefetch(run, &mut self.hashes);
            for &hash in &self.hashes[..run.len()] {
                let (tag, mut at) = (self.index.tag(hash), hash as usize & self.index.mask);
                while self.index.buckets[at].is_full() {
                    at = (at + 1) & self.index.mask;
                }
                slot += 1;
                self.index.buckets[at].push(tag | slot);
            }
        }
    }
}
