//! The memory of the searches that have a heap.
//!
//! A search that remembers every state stores each as a *key*: as few bits as tell apart the states met so far.
//! See [`packing`].

mod batch;
mod buckets;
mod frontier;
#[cfg(feature = "std")]
mod key_list;
mod key_set;
mod key_table;
mod packing;
mod path;
mod queue;
pub(crate) mod table;
mod visited;

use alloc::vec::Vec;
use core::iter;

pub(crate) use batch::Batch;
pub(crate) use frontier::{Frontier, Label};
#[cfg(feature = "std")]
pub(crate) use key_list::KeyList;
#[cfg(feature = "std")]
pub(crate) use key_set::KeySet;
pub(crate) use path::{OnPath, Path};
pub(crate) use queue::Priority;
pub(crate) use table::StateTable;
pub(crate) use visited::{Chunk, OutOfRoom, Visited};

/// A hash whose every bit is usable.
#[inline(always)]
fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

/// The places of the set bits of `mask`, lowest first.
#[inline]
fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// Appends the words of `run` whose bits are set in `chosen`.
#[inline]
fn push_chosen(words: &mut Vec<u64>, run: &[u64], chosen: u64) {
    // An iterator of known length, so that the vector checks its room once.
    let mut places = ones(chosen);
    words.extend((0..chosen.count_ones()).map(|_| run[places.next().unwrap_or(0)]));
}

/// Makes room for `more` items. Where address space is plentiful, a vector of middling size grows eightfold: pages that
/// are never touched cost nothing, while each move copies into fresh ones.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) {
    if more > items.capacity() - items.len() {
        let is_middling = usize::BITS > 32 && (1 << 10..1 << 20).contains(&(size_of_val(items.as_slice()) as u64));
        items.reserve(more + if is_middling { 7 * items.len() } else { 0 });
    }
}

/// How many words `W` has, and at least one.
pub const fn word_count<W>() -> usize {
    if size_of::<W>() > 8 { size_of::<W>() / 8 } else { 1 }
}
