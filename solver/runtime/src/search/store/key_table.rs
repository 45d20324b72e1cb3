//! Numbers keys in the order that they are met.
//!
//! The keys lie in one vector, and a hash index holds their numbers. A slot of the index is 32 bits: a number plus
//! one in as many low bits as the index needs, and bits of the hash in the rest. Eight slots make a bucket, which is
//! matched at once; a full bucket overflows into the next. A match is only a hint, and keys are compared whole.
//!
//! A large search waits mostly for memory and for mispredicted branches. So keys are looked up a run at a time, in
//! passes that have no branch and whose loads overlap. Only the keys that those passes do not find, nearly all of
//! them new, are then inserted one by one.

use alloc::vec::Vec;
use core::hint::black_box;
use core::marker::PhantomData;

use solver_core::bits::mask;

use super::buckets::{BYTES_PER_KEY, Buckets, LOAD, SLOTS, bucket_count, find, is_full, push};
use super::{hash, ones, word_count};

/// How many keys are looked up together: the bits of a mask.
pub const RUN: usize = 64;
/// An index with fewer buckets than this grows fourfold, since rebuilding it costs more than its memory.
const SMALL: usize = 1 << 15;

/// An index with no more buckets than this lies in a near cache.
const NEAR: usize = 1 << 13;

struct Index {
    buckets: Buckets,
}

impl Index {
    /// The bits of a slot that come from the hash.
    #[inline(always)]
    const fn tag_bits(&self) -> u32 {
        !((self.buckets.len() * SLOTS - 1) as u32)
    }

    /// Hashes `keys`, and reads each one's bucket so that it is in the cache when it is needed.
    #[inline(always)]
    fn prefetch(&self, keys: &[u64], key_len: usize, hashes: &mut [u64; RUN]) {
        for (code, key) in hashes.iter_mut().zip(keys.chunks_exact(key_len)) {
            *code = hash(key);
        }
        // The shorter this loop is, the more of its loads are under way at once.
        let (buckets, hashes) = (self.buckets.all(), &hashes[..keys.len() / key_len]);
        black_box(hashes.iter().fold(0, |read, &hash| read | buckets[hash as usize & self.buckets.mask][0]));
    }
}

/// A set of keys of one length, numbered from zero. No key is longer than `W`.
pub struct KeyTable<W> {
    keys: Vec<u64>,
    key_len: usize,
    len: usize,
    /// Whether most keys of the last run were new.
    is_mostly_new: bool,
    index: Index,
    hashes: [u64; RUN],
    numbers: [u32; RUN],
    words: PhantomData<W>,
}

/// Evaluates `$body` with the usual values of `$key_len` as constants, so that loops over a key's words unroll.
macro_rules! with_key_len {
    ($table:ident, |$key_len:ident| $body:expr) => {
        if const { word_count::<W>() == 1 } || $table.key_len == 1 {
            let $key_len = 1;
            $body
        } else if $table.key_len == const { word_count::<W>() } {
            let $key_len = const { word_count::<W>() };
            $body
        } else {
            let $key_len = $table.key_len;
            $body
        }
    };
}

impl<W> KeyTable<W> {
    /// A table with room for `capacity` keys of `key_len` words.
    pub fn new(key_len: usize, capacity: usize) -> Self {
        let (keys, index) =
            (Vec::with_capacity(capacity * key_len), Index { buckets: Buckets::new(bucket_count(capacity)) });
        Self {
            keys,
            key_len,
            len: 0,
            is_mostly_new: true,
            index,
            hashes: [0; RUN],
            numbers: [0; RUN],
            words: PhantomData,
        }
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// The most bytes that a key of so many `bits` takes in a large table.
    #[inline]
    pub const fn bytes_per_key(bits: u32) -> u64 {
        BYTES_PER_KEY + 8 * if bits > 64 { bits.div_ceil(64) as u64 } else { 1 }
    }

    #[inline]
    pub fn key(&self, number: u32) -> &[u64] {
        let key_len = if const { word_count::<W>() == 1 } { 1 } else { self.key_len };
        &self.keys[number as usize * key_len..][..key_len]
    }

    /// Every key, by number.
    #[inline]
    pub fn all(&self) -> &[u64] {
        &self.keys
    }

    /// The same, without the index.
    pub fn into_keys(self) -> Vec<u64> {
        self.keys
    }

    /// The same, a run at a time.
    pub fn runs(&self) -> impl Iterator<Item = &[u64]> {
        self.keys.chunks(RUN * self.key_len)
    }

    /// The number of `key`, if it has been added.
    pub fn find(&self, key: &[u64]) -> Option<u32> {
        self.probe(key, hash(key)).ok()
    }

    /// Adds `key` if it is new, and gives its number.
    #[inline]
    pub fn insert(&mut self, key: &[u64]) -> u32 {
        self.reserve(1);
        self.find_or_add(key, hash(key))
    }

    /// Adds at most [`RUN`] keys, in order. Gives a bit for each one that was new.
    #[inline]
    pub fn insert_run(&mut self, run: &[u64]) -> u64 {
        with_key_len!(self, |key_len| self.insert_run_of(run, key_len))
    }

    #[inline(always)]
    fn insert_run_of(&mut self, run: &[u64], key_len: usize) -> u64 {
        let count = run.len() / key_len;
        self.reserve(count);
        let (first, mut new) = (self.len, 0);
        if self.is_mostly_new && self.index.buckets.len() <= NEAR {
            for (place, key) in run.chunks_exact(key_len).enumerate() {
                let next = self.len;
                self.numbers[place] = self.find_or_add(key, hash(key));
                new |= ((self.len - next) as u64) << place;
            }
        } else {
            self.index.prefetch(run, key_len, &mut self.hashes);
            let missed = if self.is_mostly_new { mask(count as u64) } else { self.find_run(run, key_len) };
            for place in ones(missed) {
                let next = self.len;
                self.numbers[place] = self.find_or_add(&run[place * key_len..][..key_len], self.hashes[place]);
                new |= ((self.len - next) as u64) << place;
            }
        }
        self.is_mostly_new = 3 * (self.len - first) >= 2 * count;
        new
    }

    /// Numbers the keys that are the only match in their buckets, and gives a bit for each of the others.
    #[inline(always)]
    fn find_run(&mut self, run: &[u64], key_len: usize) -> u64 {
        let (index, last, numbers) = (&self.index, self.len as u32 - 1, &mut self.numbers[..run.len() / key_len]);
        let (buckets, tag_bits) = (index.buckets.all(), index.tag_bits());
        for (number, &hash) in numbers.iter_mut().zip(&self.hashes) {
            let found = find(&buckets[hash as usize & index.buckets.mask], (hash >> 32) as u32 & tag_bits, tag_bits);
            *number = found.wrapping_sub(1).min(last);
        }
        if key_len > 1 {
            // Comparing long keys is too long a loop for many of its loads to overlap.
            let starts = numbers.iter().map(|&number| number as usize * key_len);
            black_box(starts.fold(0, |read, start| read | self.keys[start] | self.keys[start + key_len - 1]));
        }
        let mut missed = 0;
        for (key, &number) in run.chunks_exact(key_len).zip(&*numbers).rev() {
            missed = missed << 1 | u64::from(!same(key, &self.keys[number as usize * key_len..][..key_len]));
        }
        missed
    }

    /// The number of each key of the last run.
    #[inline]
    pub const fn numbers(&self) -> &[u32; RUN] {
        &self.numbers
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: &[u64], hash: u64) -> u32 {
        let at = match self.probe(key, hash) {
            Ok(number) => return number,
            Err(at) => at,
        };
        self.len += 1;
        let slot = (hash >> 32) as u32 & self.index.tag_bits() | self.len as u32;
        push(&mut self.index.buckets.all_mut()[at], slot);
        self.keys.extend_from_slice(key);
        self.len as u32 - 1
    }

    /// The number of `key`, or else the bucket that has room for it.
    #[inline(always)]
    fn probe(&self, key: &[u64], hash: u64) -> Result<u32, usize> {
        let (mask, tag_bits) = (self.index.buckets.mask, self.index.tag_bits());
        let (buckets, tag, mut at) = (self.index.buckets.all(), (hash >> 32) as u32 & tag_bits, hash as usize & mask);
        loop {
            let found = find(&buckets[at], tag, tag_bits);
            if found != 0 {
                if self.holds(found, key) {
                    return Ok(found - 1);
                }
                // Several slots may have the tag. One with another tag gives a number past the end.
                if let Some(slot) = buckets[at].iter().find(|&slot| self.holds(slot ^ tag, key)) {
                    return Ok((slot ^ tag) - 1);
                }
            }
            if !is_full(&buckets[at]) {
                return Err(at);
            }
            at = (at + 1) & mask;
        }
    }

    /// Whether `key` is the one whose number is one less than `found`.
    #[inline(always)]
    fn holds(&self, found: u32, key: &[u64]) -> bool {
        let number = found.wrapping_sub(1);
        number < self.len as u32 && same(key, &self.keys[number as usize * key.len()..][..key.len()])
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        super::reserve(&mut self.keys, more * self.key_len);
        if self.len + more > self.index.buckets.len() * LOAD {
            self.grow();
        }
    }

    /// Makes room for a run at least.
    #[cold]
    fn grow(&mut self) {
        let count = self.index.buckets.len();
        self.index.buckets.reset(count * if count < SMALL { 4 } else { 2 });
        with_key_len!(self, |key_len| self.index_keys(key_len));
    }

    #[inline(always)]
    fn index_keys(&mut self, key_len: usize) {
        let (mask, tag_bits, mut number) = (self.index.buckets.mask, self.index.tag_bits(), 0);
        for run in self.keys.chunks(RUN * key_len) {
            self.index.prefetch(run, key_len, &mut self.hashes);
            let buckets = self.index.buckets.all_mut();
            for &hash in &self.hashes[..run.len() / key_len] {
                let mut at = hash as usize & mask;
                while is_full(&buckets[at]) {
                    at = (at + 1) & mask;
                }
                number += 1;
                push(&mut buckets[at], (hash >> 32) as u32 & tag_bits | number);
            }
        }
    }
}

/// Equality without a branch.
#[inline(always)]
fn same(left: &[u64], right: &[u64]) -> bool {
    left.iter().zip(right).fold(0, |difference, (a, b)| difference | a ^ b) == 0
}
