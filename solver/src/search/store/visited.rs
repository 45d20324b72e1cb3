//! The states that a breadth-first search has met, in order: its queue and its visited set in one.

use alloc::vec::Vec;
use core::mem;

use super::table::{RUN, StateTable, ones};
use crate::search::Position;

/// A hash table, until a bit for every possible position would take no more room than its index.
#[expect(clippy::large_enum_variant, reason = "a search has only one")]
pub enum Visited<P> {
    Hashed(StateTable<P>),
    Dense { states: Vec<P>, bits: Vec<u64> },
}

impl<P: Position> Visited<P> {
    pub fn new(roots: &[P]) -> Self {
        Self::Hashed(StateTable::new(roots))
    }

    #[inline]
    pub fn states(&self) -> &[P] {
        match self {
            Self::Hashed(table) => table.states(),
            Self::Dense { states, .. } => states,
        }
    }

    /// Adds `targets` in order, and calls `on_new` with the place of each one that was new.
    #[inline]
    pub fn extend(&mut self, targets: &[P], mut on_new: impl FnMut(usize)) {
        self.become_dense();
        for (run, first) in targets.chunks(RUN).zip((0..).step_by(RUN)) {
            let new = match self {
                Self::Hashed(table) => table.insert_run(run),
                Self::Dense { states, bits } => {
                    let new = mark(bits, run);
                    ones(new).for_each(|place| states.push(run[place]));
                    new
                }
            };
            ones(new).for_each(|place| on_new(first + place));
        }
    }

    #[inline]
    fn become_dense(&mut self) {
        let (Some(range), Self::Hashed(table)) = (P::DENSE_RANGE, &*self) else { return };
        let words = range.div_ceil(64) as usize;
        if words > table.states().len().max(RUN) {
            return;
        }
        if let Self::Hashed(table) = mem::replace(self, Self::Dense { states: Vec::new(), bits: Vec::new() }) {
            let (states, mut bits) = (table.into_states(), alloc::vec![0; words]);
            for run in states.chunks(RUN) {
                mark(&mut bits, run);
            }
            *self = Self::Dense { states, bits };
        }
    }
}

/// Sets the bit of each state of `run`, and gives a mask of those whose bit was clear.
#[inline]
fn mark<P: Position>(bits: &mut [u64], run: &[P]) -> u64 {
    let mut new = 0;
    for (place, state) in run.iter().enumerate() {
        let index = state.dense_index();
        let word = &mut bits[index / 64];
        new |= (!*word >> (index % 64) & 1) << place;
        *word |= 1 << (index % 64);
    }
    new
}
