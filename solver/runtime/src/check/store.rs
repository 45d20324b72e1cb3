//! The states of a check that remembers no transitions.

use alloc::vec::Vec;

use solver_analysis::Store;

use crate::search::store::table::RUN;
use crate::search::store::{KeySet, Packing, reserve};

/// States of one word, in the set that `layers` uses. That is quicker than a table of numbers, but gives none.
pub(super) struct Unnumbered {
    packing: Packing<[u64; 1]>,
    set: KeySet<[u64; 1]>,
    states: Vec<u64>,
    bytes_per_state: usize,
}

impl Unnumbered {
    /// An empty store for states of so many `bits`.
    pub(super) fn new(bits: u32) -> Self {
        let packing = Packing::new([0], bits);
        let bytes_per_state = size_of::<u64>() + KeySet::<[u64; 1]>::bytes_per_key(bits);
        Self { set: KeySet::new(&packing, RUN), packing, states: Vec::new(), bytes_per_state }
    }
}

impl Store for Unnumbered {
    fn count(&self) -> usize {
        self.states.len()
    }

    fn bytes_per_state(&self) -> usize {
        self.bytes_per_state
    }

    fn intern(&mut self, states: &[u64], _: &mut [u32]) {
        reserve(&mut self.states, states.len());
        for run in states.chunks(RUN) {
            let mut new = self.set.insert_run(run, &self.packing);
            self.states.extend((0..new.count_ones()).map(|_| {
                let place = new.trailing_zeros() as usize;
                new &= new - 1;
                run[place]
            }));
        }
    }

    fn read(&self, first: usize, states: &mut [u64]) {
        states.copy_from_slice(&self.states[first..first + states.len()]);
    }
}
