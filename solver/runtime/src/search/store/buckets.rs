//! The buckets of the hash tables: eight slots of 32 bits, which are all compared at once.

use alloc::vec::Vec;

pub const SLOTS: usize = 8;
/// How many slots of a bucket are used, on average, when a table grows.
pub const LOAD: usize = 5;

/// The most bytes of buckets for each key, which is just after a table has grown.
pub const BYTES_PER_KEY: u64 = (2 * size_of::<Bucket>()).div_ceil(LOAD) as u64;

/// Slots, the newest first. An empty one is zero.
pub type Bucket = [u32; SLOTS];

#[inline(always)]
pub fn has(bucket: &Bucket, slot: u32) -> bool {
    let (mut found, mut place) = (false, 0);
    while place < SLOTS {
        found |= bucket[place] == slot;
        place += 1;
    }
    found
}

/// The bits outside `tag_bits` of the slots that have this tag, or-ed together: zero if there is none.
#[inline(always)]
pub fn find(bucket: &Bucket, tag: u32, tag_bits: u32) -> u32 {
    let (mut found, mut place) = (0, 0);
    while place < SLOTS {
        let rest = bucket[place] ^ tag;
        found |= if rest & tag_bits == 0 { rest } else { 0 };
        place += 1;
    }
    found
}

#[inline(always)]
pub const fn is_full(bucket: &Bucket) -> bool {
    bucket[SLOTS - 1] != 0
}

#[inline(always)]
pub fn push(bucket: &mut Bucket, slot: u32) {
    bucket.copy_within(..SLOTS - 1, 1);
    bucket[0] = slot;
}

/// How many buckets have room for `capacity` keys: a power of two.
#[inline]
pub fn bucket_count(capacity: usize) -> usize {
    capacity.div_ceil(LOAD).next_power_of_two().max(8)
}

/// A power of two of buckets, none of which straddles two cache lines.
///
/// They are aligned by hand, because the allocator cannot grow a vector of an aligned type in place, and fresh memory
/// is a large part of a search's time.
pub struct Buckets {
    slots: Vec<u32>,
    first: usize,
    /// The number of buckets, less one.
    pub mask: usize,
}

impl Buckets {
    #[inline]
    pub fn new(count: usize) -> Self {
        let mut buckets = Self { slots: Vec::new(), first: 0, mask: 0 };
        buckets.reset(count);
        buckets
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.mask + 1
    }

    #[inline(always)]
    pub fn all(&self) -> &[Bucket] {
        &self.slots[self.first..].as_chunks().0[..=self.mask]
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [Bucket] {
        &mut self.slots[self.first..].as_chunks_mut().0[..=self.mask]
    }

    /// Makes them `count` empty buckets.
    #[inline]
    pub fn reset(&mut self, count: usize) {
        self.slots.clear();
        self.allocate(count);
    }

    /// Adds empty buckets, up to `count`.
    #[inline]
    pub fn extend_to(&mut self, count: usize) {
        let old = self.first..self.first + self.len() * SLOTS;
        self.allocate(count);
        if old.start != self.first {
            self.slots.copy_within(old.clone(), self.first);
            self.slots[self.first + old.len()..][..SLOTS].fill(0);
        }
    }

    #[inline]
    fn allocate(&mut self, count: usize) {
        self.slots.resize((count + 1) * SLOTS, 0);
        self.first = self.slots.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / size_of::<u32>();
        self.mask = count - 1;
    }
}
