//! Boxed slices, which are indexed with no call even without optimisation.

use alloc::boxed::Box;
use alloc::vec;

/// A slice of zeros, which the allocator gives with no loop of ours.
pub fn zeros<T: Copy + Default>(len: usize) -> Box<[T]> {
    vec![T::default(); len].into_boxed_slice()
}

/// Makes `slice` at least `len` long.
pub(crate) fn grow<T: Copy + Default>(slice: &mut Box<[T]>, len: usize) {
    if slice.len() < len {
        let mut grown = zeros(len.max(2 * slice.len()));
        grown[..slice.len()].copy_from_slice(slice);
        *slice = grown;
    }
}

/// Adds to each count all that come before it.
pub fn running_totals(mut counts: &mut [u32]) {
    let mut total = 0;
    while let [count, later @ ..] = counts {
        total += *count;
        *count = total;
        counts = later;
    }
}
