//! A set of keys that only tells whether one is new, in the least memory that their width allows.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::{black_box, select_unpredictable};
use core::mem;

use solver_core::bits::mask;

use super::buckets::{BYTES_PER_KEY, Buckets, LOAD, SLOTS, bucket_count, has, is_full, push};
use super::key_table::{KeyTable, RUN};
use super::ones;
use super::packing::Packing;
use crate::puzzle::Words;

/// The bits of a hash that a slot holds. One more marks the slot as used.
const SLOT_BITS: u32 = 31;
/// Room for bits that have yet to come to life, so that each does not rebuild the set.
const SPARE_BITS: u32 = 4;
/// Keys this short suit a bitmap that fits a cache, and that most searches soon fill enough.
const SMALL_BITMAP_BITS: u32 = 24;
/// So many buckets lie outside the near caches.
const FAR_BUCKETS: usize = 1 << 15;

/// Keys of a [`Packing`] of the words `W`.
pub struct KeySet<W> {
    form: Form<W>,
    len: usize,
    /// The form is chosen again when there are more keys, or wider ones.
    capacity: usize,
    bits: u32,
}

enum Form<W> {
    /// A bit for every possible key.
    Bitmap(Vec<u64>),
    Quotient(QuotientSet),
    /// The only form for keys of several words, which keep their numbers.
    Table(Box<KeyTable<W>>),
}

impl<W: Words> KeySet<W> {
    /// The most bytes that a large set takes, even as it grows, for `count` keys of `bits` bits.
    pub fn bytes(count: usize, bits: u32) -> u64 {
        match Self::rank(bits, 0) {
            // A bitmap replaces buckets that are at least as large.
            0 | 1 => (count as u64 * BYTES_PER_KEY).min(1 << bits >> 2),
            _ => count as u64 * KeyTable::<W>::bytes_per_key(bits),
        }
    }

    /// The form that about `count` keys of `bits` bits come to have: 0 for a bitmap, 1 for quotients, and one more than
    /// their words for a table.
    pub fn rank(bits: u32, count: usize) -> u32 {
        if bits <= SMALL_BITMAP_BITS || Self::suits_bitmap(bits, bucket_count(count)) {
            0
        } else if bits <= SLOT_BITS + 19 {
            1
        } else {
            1 + bits.div_ceil(64)
        }
    }

    pub fn new(packing: &Packing<W>, capacity: usize) -> Self {
        let (buckets, mut bits) = (bucket_count(capacity), packing.key_bits());
        let form = if Self::suits_bitmap(packing.key_bits(), buckets) {
            Form::Bitmap(alloc::vec![0; 1 << bits.saturating_sub(6)])
        } else if Self::suits_quotients(packing, buckets) {
            bits = (bits + if packing.is_whole() { 0 } else { SPARE_BITS }).min(buckets.ilog2() + SLOT_BITS);
            Form::Quotient(QuotientSet::new(buckets, bits))
        } else {
            bits = u32::MAX;
            Form::Table(Box::new(KeyTable::new(packing.key_len(), capacity)))
        };
        let capacity = if matches!(form, Form::Bitmap(_)) { usize::MAX } else { buckets * LOAD };
        Self { form, len: 0, capacity, bits }
    }

    /// A bitmap is quicker than buckets, so a small one may take four times their room, and a large one half of it.
    fn suits_bitmap(bits: u32, buckets: usize) -> bool {
        bits <= (buckets.ilog2() + if bits <= SMALL_BITMAP_BITS { 10 } else { 7 }).min(usize::BITS - 1)
    }

    fn suits_quotients(packing: &Packing<W>, buckets: usize) -> bool {
        packing.key_len() == 1 && packing.key_bits() <= buckets.ilog2() + SLOT_BITS
    }

    /// Adds at most [`RUN`] keys, in order. Gives a bit for each one that was new.
    #[inline]
    pub fn insert_run(&mut self, run: &[u64], packing: &Packing<W>) -> u64 {
        self.insert_sifted(run, self.sift(run), packing)
    }

    /// A bit for each of at most [`RUN`] keys that may be new. Only a bitmap rules any out, which takes no branch.
    #[inline]
    pub fn sift(&self, run: &[u64]) -> u64 {
        let Form::Bitmap(words) = &self.form else { return mask(run.len() as u64) };
        let (last, mut held) = (words.len() - 1, 0);
        let (words, beyond) = (&words[..=last], run.iter().fold(0, |all, key| all | key) / 64 > last as u64);
        // Eight at a time, so that no chain of shifts is long.
        for (eight, keys) in run.chunks(8).enumerate() {
            let bit = |key: u64| words[(key / 64) as usize & last] >> (key % 64) & 1;
            let gather = |keys: &[u64]| keys.iter().rev().fold(0, |all, &key| all << 1 | bit(key));
            held |= keys.as_chunks::<8>().0.first().map_or_else(|| gather(keys), |keys| gather(keys)) << (8 * eight);
        }
        mask(run.len() as u64) & if beyond { u64::MAX } else { !held }
    }

    /// [`insert_run`](Self::insert_run), given what [`sift`](Self::sift) said of those keys at any earlier time.
    #[inline]
    pub fn insert_sifted(&mut self, run: &[u64], sifted: u64, packing: &Packing<W>) -> u64 {
        if self.len + RUN > self.capacity || packing.key_bits() > self.bits {
            self.grow(packing);
        }
        let new = self.form.insert_run(run, sifted);
        self.len += new.count_ones() as usize;
        new
    }

    #[cold]
    fn grow(&mut self, packing: &Packing<W>) {
        let capacity = if self.len + RUN > self.capacity { 2 * self.capacity } else { self.len + RUN };
        let buckets = bucket_count(capacity);
        match &mut self.form {
            Form::Bitmap(words) if Self::suits_bitmap(packing.key_bits(), 2 * buckets) => {
                self.bits = packing.key_bits();
                words.resize(1 << self.bits.saturating_sub(6), 0);
            }
            Form::Table(_) if !Self::suits_quotients(packing, buckets) => self.capacity = capacity,
            Form::Quotient(set)
                if packing.key_bits() <= self.bits && !Self::suits_bitmap(packing.key_bits(), buckets) =>
            {
                set.double();
                self.capacity = capacity;
            }
            _ => {
                let mut other = Self { len: self.len, ..Self::new(packing, capacity) };
                self.for_each_run(|run| _ = other.form.insert_run(run, mask(run.len() as u64)));
                *self = other;
            }
        }
    }

    /// Visits all the keys, at most [`RUN`] at a time.
    pub fn for_each_run(&self, mut visit: impl FnMut(&[u64])) {
        match &self.form {
            Form::Bitmap(words) => {
                let mut run = Vec::new();
                for (&word, first) in words.iter().zip((0..).step_by(64)) {
                    if run.len() + word.count_ones() as usize > RUN {
                        visit(&run);
                        run.clear();
                    }
                    run.extend(ones(word).map(|bit| first + bit as u64));
                }
                visit(&run);
            }
            Form::Quotient(set) => set.for_each_run(visit),
            Form::Table(table) => table.runs().for_each(visit),
        }
    }

    /// All the keys.
    pub fn into_keys(self) -> Vec<u64> {
        if let Form::Table(table) = self.form {
            return table.into_keys();
        }
        let mut keys = Vec::with_capacity(self.len);
        self.for_each_run(|run| keys.extend_from_slice(run));
        keys
    }

    /// The table of keys of several words.
    #[inline]
    pub fn table(&self) -> &KeyTable<W> {
        let Form::Table(table) = &self.form else { unreachable!("long keys are in a table") };
        table
    }

    /// The number of a key of several words that is in the set.
    pub fn number(&mut self, key: &[u64]) -> u32 {
        let Form::Table(table) = &mut self.form else { unreachable!("long keys are in a table") };
        table.insert(key)
    }
}

impl<W> Form<W> {
    fn insert_run(&mut self, run: &[u64], sifted: u64) -> u64 {
        match self {
            Self::Bitmap(words) => {
                let mut new = 0;
                for place in ones(sifted) {
                    let (word, bit) = (&mut words[(run[place] / 64) as usize], run[place] % 64);
                    new |= (!*word >> bit & 1) << place;
                    *word |= 1 << bit;
                }
                new
            }
            Self::Quotient(set) => set.insert_run(run),
            Self::Table(table) => table.insert_run(run),
        }
    }
}

/// Keys in four bytes each, however many more they have.
///
/// A key is multiplied by an odd number, which can be undone. The top bits of the product choose a bucket, and a slot
/// holds all the rest. So a slot that matches is the key itself, and no other memory is read to make sure.
struct QuotientSet {
    buckets: Buckets,
    bucket_bits: u32,
    key_bits: u32,
    /// The keys whose buckets were full.
    overflow: Box<KeyTable<u64>>,
}

impl QuotientSet {
    #[inline]
    fn new(buckets: usize, key_bits: u32) -> Self {
        let overflow = Box::new(KeyTable::new(1, 0));
        Self { buckets: Buckets::new(buckets), bucket_bits: buckets.ilog2(), key_bits, overflow }
    }

    /// The top bits of 2^64 over the golden ratio.
    #[inline]
    const fn multiplier(&self) -> u64 {
        0x9e37_79b9_7f4a_7c15 >> (64 - self.key_bits) | 1
    }

    #[inline]
    fn insert_run(&mut self, run: &[u64]) -> u64 {
        let (multiplier, bucket_bits) = (self.multiplier() << (64 - self.key_bits), self.bucket_bits);
        let mask = self.buckets.mask;
        let buckets = self.buckets.all_mut();
        // The bucket is rotated into the lowest bits, and the slot lies at the top.
        let locate = |key: u64| {
            let product = key.wrapping_mul(multiplier).rotate_left(bucket_bits);
            (product as usize & mask, (product >> 32) as u32 | 1)
        };
        if mask >= FAR_BUCKETS {
            // The shorter this loop is, the more of its loads are under way at once.
            black_box(run.iter().fold(0, |read, &key| read | buckets[locate(key).0][0]));
        }
        // This pass has no branch, so its loads overlap.
        let mut new = 0;
        for (at, slot) in run.iter().rev().copied().map(locate) {
            new = new << 1 | u64::from(!has(&buckets[at], slot));
        }
        for place in ones(new) {
            let (at, slot) = locate(run[place]);
            let bucket = &mut buckets[at];
            if has(bucket, slot) {
                new ^= 1 << place;
            } else if is_full(bucket) {
                let next = self.overflow.len();
                new ^= u64::from(self.overflow.insert(&[run[place]]) as usize != next) << place;
            } else {
                push(bucket, slot);
            }
        }
        new
    }

    /// Doubles the buckets. The top bit of each slot moves to the number of its bucket, so no key is hashed again.
    #[inline]
    fn double(&mut self) {
        let count = self.buckets.len();
        self.buckets.extend_to(2 * count);
        self.bucket_bits += 1;
        let buckets = self.buckets.all_mut();
        for at in (0..count).rev() {
            let old = buckets[at];
            let (halves, mut lens) = (&mut buckets[2 * at..2 * at + 2], [0; 2]);
            halves.fill([0; SLOTS]);
            // An empty slot comes after all others, and is written as one.
            for slot in old {
                let is_high = slot >> 31 == 1;
                let (half, len) = select_unpredictable(is_high, (1, lens[1]), (0, lens[0]));
                halves[half][len % SLOTS] = (slot << 1) - (slot & 1);
                lens = [lens[0] + 1 - half, lens[1] + half];
            }
        }
        for run in mem::replace(&mut *self.overflow, KeyTable::new(1, 0)).runs() {
            self.insert_run(run);
        }
    }

    fn for_each_run(&self, mut visit: impl FnMut(&[u64])) {
        // Each of Newton's steps doubles the bits of the inverse that are right.
        let multiplier = self.multiplier();
        let inverse = (0..5).fold(multiplier, |x, _| x.wrapping_mul(2u64.wrapping_sub(multiplier.wrapping_mul(x))));
        let (mut run, mut len) = ([0; RUN], 0);
        for (bucket, at) in self.buckets.all().iter().zip(0..) {
            for &slot in bucket {
                let product = (u64::from(slot & !1) << 32 | at).rotate_right(self.bucket_bits) >> (64 - self.key_bits);
                run[len % RUN] = product.wrapping_mul(inverse) & mask(self.key_bits.into());
                len += slot as usize & 1;
            }
            if len > RUN - SLOTS {
                visit(&run[..mem::take(&mut len)]);
            }
        }
        visit(&run[..len]);
        self.overflow.runs().for_each(visit);
    }
}
