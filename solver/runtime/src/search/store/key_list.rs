//! Keys in the order that they were met, in the set that `layers` uses. That is quicker than a table, but it cannot
//! tell the number of a key of one word.

use alloc::vec::Vec;

use super::key_set::KeySet;
use super::key_table::{KeyTable, RUN};
use super::packing::Packing;
use super::table::KeyStore;
use super::{push_chosen, reserve};
use crate::puzzle::Words;

pub struct KeyList<W> {
    set: KeySet<W>,
    /// None if the keys have several words, since the set then lists them.
    words: Option<Vec<u64>>,
}

impl<W: Words> KeyStore<W> for KeyList<W> {
    fn new(packing: &Packing<W>, capacity: usize) -> Self {
        Self { set: KeySet::new(packing, capacity + RUN), words: (packing.key_len() == 1).then(Vec::new) }
    }

    fn bytes(count: usize, bits: u32) -> u64 {
        KeySet::<W>::bytes(count, bits) + if bits <= 64 { 8 * count as u64 } else { 0 }
    }

    fn rank(bits: u32, count: usize) -> u32 {
        KeySet::<W>::rank(bits, count)
    }

    #[inline]
    fn len(&self) -> usize {
        self.words.as_ref().map_or_else(|| self.set.table().len(), Vec::len)
    }

    #[inline]
    fn all(&self) -> &[u64] {
        self.words.as_deref().unwrap_or_else(|| self.set.table().all())
    }

    fn into_keys(self) -> Vec<u64> {
        self.words.unwrap_or_else(|| self.set.into_keys())
    }

    #[inline]
    fn insert_run(&mut self, run: &[u64], packing: &Packing<W>) -> u64 {
        let new = self.set.insert_run(run, packing);
        if let Some(words) = &mut self.words {
            reserve(words, RUN);
            push_chosen(words, run, new);
        }
        new
    }

    #[inline]
    fn table(&self) -> Option<&KeyTable<W>> {
        self.words.is_none().then(|| self.set.table())
    }
}
