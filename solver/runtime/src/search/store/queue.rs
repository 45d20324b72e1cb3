//! A priority queue for many entries with few different priorities.
//!
//! Entries with one priority share a bucket, and only buckets go through the heap. A small cache finds the bucket of a
//! priority. When it misses, the priority gets one more bucket, so that priorities that are all different cost what a
//! plain heap does.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::hash;

/// A cost, and a number that breaks its ties.
pub type Priority = (u64, u32);

const CACHE: usize = 512;
/// The most entries that an empty bucket keeps room for.
const SPARE: usize = 16;

#[derive(Default)]
struct Bucket {
    priority: Priority,
    /// Empty just when the bucket is free.
    entries: Vec<u32>,
}

/// Numbers of states, the least priority first and then, as a rule, the newest.
pub struct BucketQueue {
    /// Each is a priority and then the number of its bucket, in one integer because that compares without a branch.
    heap: BinaryHeap<Reverse<u128>>,
    buckets: Vec<Bucket>,
    free: Vec<u32>,
    cache: [u32; CACHE],
    pushed: usize,
}

impl BucketQueue {
    pub const fn new() -> Self {
        Self { heap: BinaryHeap::new(), buckets: Vec::new(), free: Vec::new(), cache: [0; CACHE], pushed: 0 }
    }

    /// A bound on the bytes in use.
    pub fn bytes(&self) -> usize {
        let bucket = size_of::<Bucket>() + size_of::<(Priority, u32)>() + (SPARE + 1) * size_of::<u32>();
        self.buckets.len() * bucket + self.pushed * size_of::<u32>()
    }

    #[inline]
    pub fn push(&mut self, priority: Priority, entry: u32) {
        self.pushed += 1;
        let line = hash(&[priority.0 ^ u64::from(priority.1) << 32]) as usize % CACHE;
        match self.buckets.get_mut(self.cache[line] as usize) {
            Some(bucket) if bucket.priority == priority && !bucket.entries.is_empty() => bucket.entries.push(entry),
            _ => self.cache[line] = self.open(priority, entry),
        }
    }

    fn open(&mut self, priority: Priority, entry: u32) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.buckets.push(Bucket::default());
            self.buckets.len() as u32 - 1
        });
        let bucket = &mut self.buckets[number as usize];
        bucket.priority = priority;
        bucket.entries.push(entry);
        self.heap.push(Reverse(u128::from(priority.0) << 64 | u128::from(priority.1) << 32 | u128::from(number)));
        number
    }

    /// Takes up to `limit` entries that have the least priority, calls `visit` with that priority and each of them, and
    /// gives it.
    #[inline]
    pub fn take(&mut self, limit: usize, mut visit: impl FnMut(Priority, u32)) -> Option<Priority> {
        let number = self.heap.peek()?.0 as u32;
        let Bucket { priority, ref mut entries } = self.buckets[number as usize];
        entries.drain(entries.len().saturating_sub(limit)..).for_each(|entry| visit(priority, entry));
        if entries.is_empty() {
            if entries.capacity() > SPARE {
                *entries = Vec::new();
            }
            self.heap.pop();
            self.free.push(number);
        }
        Some(priority)
    }
}
