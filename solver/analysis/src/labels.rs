//! Short numbers for the moves of a graph, of which a puzzle may have up to 2^62.

use crate::store::{Store, WordStore};

/// A move below this is its own label.
const DIRECT: u64 = 1 << 16;

/// Numbers moves in 32 bits. Those past the first 65,536 get their labels in the order that they are met.
pub struct Labels {
    count: u64,
    wide: WordStore,
}

impl Labels {
    pub(crate) fn new() -> Self {
        Self { count: 0, wide: WordStore::new(1) }
    }

    /// One more than the greatest label.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// The label of `mv`, which gets one if it has none.
    #[inline(always)]
    pub(crate) fn add(&mut self, mv: u64) -> u32 {
        let mut label = mv;
        if mv >= DIRECT {
            let mut number = [0];
            self.wide.intern(&[mv], &mut number);
            label = DIRECT + u64::from(number[0]);
        }
        if label >= self.count {
            self.count = label + 1;
        }
        label as u32
    }

    /// The label of `mv`, if it has one.
    pub(crate) fn find(&self, mv: u64) -> Option<u32> {
        if mv < DIRECT { (mv < self.count).then_some(mv as u32) } else { Some(DIRECT as u32 + self.wide.find(&[mv])?) }
    }

    /// The move that has `label`.
    #[inline(always)]
    pub fn mv(&self, label: u32) -> u64 {
        let mut mv = [label as u64];
        if mv[0] >= DIRECT {
            self.wide.read((mv[0] - DIRECT) as usize, &mut mv);
        }
        mv[0]
    }
}
