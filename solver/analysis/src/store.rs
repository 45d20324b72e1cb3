//! Sets of states, numbered in the order that they were added.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use solver_core::table::{finish, mix};

use crate::slices::{grow, zeros};

/// Numbers states from zero, in the order that they are first met.
pub trait Store {
    /// How many states it holds.
    fn count(&self) -> usize;

    /// The bytes that one more state would take.
    fn bytes_per_state(&self) -> usize;

    /// The same with its index, and with the copy that it needs while it grows.
    fn peak_bytes_per_state(&self) -> usize {
        self.bytes_per_state()
    }

    /// Writes the number of each of `states` to `nodes`, which has one place for each, and adds those that are new.
    /// A store may leave `nodes` alone if it serves only proofs that keep no graph and [need no edges](crate::Spec::needs_edges).
    fn intern(&mut self, states: &[u64], nodes: &mut [u32]);

    /// The number of `state`, if the store holds it and can tell. This only spares work.
    fn find(&self, _state: &[u64]) -> Option<u32> {
        None
    }

    /// Fills `states` with the states that are numbered from `first`.
    fn read(&self, first: usize, states: &mut [u64]);
}

/// Visits the states of so many `words` that have these `numbers`, some at a time.
pub fn read_in_runs(store: &dyn Store, numbers: Range<usize>, words: usize, visit: &mut dyn FnMut(&[u64])) {
    const RUN: usize = 256;
    let mut states = zeros(RUN.min(numbers.len()) * words);
    for first in numbers.clone().step_by(RUN) {
        let run = &mut states[..RUN.min(numbers.end - first) * words];
        store.read(first, run);
        visit(run);
    }
}

/// A state of fewer words than this is stored whole.
const WIDE: usize = 4;

/// A store that is quick without optimisation. Of a wide state it keeps only the words in which any two differ, so
/// walls that no move changes, and rows that a level does not use, cost nothing.
pub struct WordStore {
    words: usize,
    len: usize,
    /// The first state.
    base: Box<[u64]>,
    /// The words that are kept, and the runs of the others, which are as in `base`.
    kept: Box<[usize]>,
    fixed: Box<[Range<usize>]>,
    /// The kept words of each state.
    rows: Box<[u64]>,
    /// Room for those of one more.
    row: Box<[u64]>,
    /// An open-addressed table, at most half full, of `hash << 32 | node + 1`.
    slots: Box<[u64]>,
}

impl WordStore {
    /// An empty store for states of so many words.
    pub fn new(words: usize) -> Self {
        let kept = if words < WIDE { words } else { 1 };
        Self::keeping(zeros(words), (0..kept).collect())
    }

    fn keeping(base: Box<[u64]>, kept: Box<[usize]>) -> Self {
        let (mut fixed, mut from) = (Vec::new(), 0);
        for &word in kept.iter().chain([&base.len()]) {
            if from < word {
                fixed.push(from..word);
            }
            from = word + 1;
        }
        let (rows, slots) = Default::default();
        Self { words: base.len(), len: 0, row: zeros(base.len()), base, kept, fixed: fixed.into(), rows, slots }
    }

    /// Whether a state has the words of the base wherever words are not kept.
    fn fits(&self, state: &[u64]) -> bool {
        let mut runs = &*self.fixed;
        while let [run, later @ ..] = runs {
            if state[run.start..run.end] != self.base[run.start..run.end] {
                return false;
            }
            runs = later;
        }
        true
    }

    /// Begins to keep the words in which `state` differs from the base.
    fn widen(&mut self, state: &[u64]) {
        let kept = (0..self.words).filter(|word| state[*word] != self.base[*word] || self.kept.contains(word));
        let mut wider = Self::keeping(self.base.clone(), kept.collect());
        wider.reserve(self.len);
        let (mut state, mut row) = (self.base.clone(), zeros(wider.kept.len()));
        for node in 0..self.len {
            self.read(node, &mut state);
            wider.gather(&state, &mut row);
            wider.find_or_add(&row, 0);
        }
        *self = wider;
    }

    /// Copies the kept words of `state` to `row`.
    #[inline(always)]
    fn gather(&self, state: &[u64], row: &mut [u64]) {
        let mut place = 0;
        while place < self.kept.len() {
            row[place] = state[self.kept[place]];
            place += 1;
        }
    }

    /// The node of the row at `source[at..]`, or else its hash and the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, source: &[u64], at: usize) -> Result<u32, (u32, usize)> {
        let words = self.kept.len();
        let (mut hash, mut word) = (mix(0, source[at]), 1);
        while word < words {
            hash = mix(hash, source[at + word]);
            word += 1;
        }
        let hash = finish(hash);
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Err((hash, place));
            }
            if (slot >> 32) as u32 == hash {
                let node = slot as u32 - 1;
                let (stored, mut word) = (node as usize * words, 0);
                while self.rows[stored + word] == source[at + word] {
                    word += 1;
                    if word == words {
                        return Ok(node);
                    }
                }
            }
            place = (place + 1) & mask;
        }
    }

    /// The node of the row at `source[at..]`, which is added if it is new. There must be room.
    #[inline(always)]
    fn find_or_add(&mut self, source: &[u64], at: usize) -> u32 {
        let (hash, place) = match self.probe(source, at) {
            Ok(node) => return node,
            Err(free) => free,
        };
        let (node, words) = (self.len, self.kept.len());
        self.len += 1;
        self.slots[place] = (hash as u64) << 32 | self.len as u64;
        let (stored, mut word) = (node * words, 0);
        while word < words {
            self.rows[stored + word] = source[at + word];
            word += 1;
        }
        node as u32
    }

    /// Makes room for `more` states.
    fn reserve(&mut self, more: usize) {
        let nodes = self.len + more;
        grow(&mut self.rows, nodes * self.kept.len());
        if 2 * nodes <= self.slots.len() {
            return;
        }
        let mut slots = zeros::<u64>((4 * nodes).next_power_of_two());
        let (mask, mut old) = (slots.len() - 1, &self.slots[..]);
        while let [slot, later @ ..] = old {
            if *slot != 0 {
                let mut place = (*slot >> 32) as usize & mask;
                while slots[place] != 0 {
                    place = (place + 1) & mask;
                }
                slots[place] = *slot;
            }
            old = later;
        }
        self.slots = slots;
    }
}

impl Store for WordStore {
    fn count(&self) -> usize {
        self.len
    }

    fn bytes_per_state(&self) -> usize {
        8 * self.kept.len()
    }

    fn peak_bytes_per_state(&self) -> usize {
        // The rows are copied, and the slots go from two for each state to four.
        2 * self.bytes_per_state() + 6 * size_of::<u64>()
    }

    fn intern(&mut self, states: &[u64], nodes: &mut [u32]) {
        self.reserve(nodes.len());
        let (words, mut place) = (self.words, 0);
        if self.kept.len() == words {
            while place < nodes.len() {
                nodes[place] = self.find_or_add(states, place * words);
                place += 1;
            }
            return;
        }
        let mut row = core::mem::take(&mut self.row);
        while place < nodes.len() {
            let state = &states[place * words..(place + 1) * words];
            if self.len == 0 {
                self.base.copy_from_slice(state);
            } else if !self.fits(state) {
                self.widen(state);
                self.reserve(nodes.len() - place);
            }
            self.gather(state, &mut row);
            nodes[place] = self.find_or_add(&row, 0);
            place += 1;
        }
        self.row = row;
    }

    fn find(&self, state: &[u64]) -> Option<u32> {
        if self.len == 0 || !self.fits(state) {
            return None;
        }
        let mut row = zeros(self.words);
        self.gather(state, &mut row);
        self.probe(&row, 0).ok()
    }

    fn read(&self, first: usize, states: &mut [u64]) {
        let (words, mut from, mut to) = (self.words, first * self.kept.len(), 0);
        if self.kept.len() == words {
            return states.copy_from_slice(&self.rows[from..from + states.len()]);
        }
        while to < states.len() {
            states[to..to + words].copy_from_slice(&self.base);
            let mut kept = &*self.kept;
            while let [word, later @ ..] = kept {
                states[to + *word] = self.rows[from];
                (from, kept) = (from + 1, later);
            }
            to += words;
        }
    }
}
