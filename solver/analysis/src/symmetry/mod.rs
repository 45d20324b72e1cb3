//! Classes of states that differ only by a permutation of the values of symmetric types, here called *nodes*.
//!
//! One state of each class, its canonical form, stands for it. To find that is to label a graph canonically, and it is
//! done as nauty does (McKay and Piperno, *Practical graph isomorphism, II*): sort the nodes by what no permutation
//! changes, and where that leaves a tie that matters, try each way to break it and take the least state that results.
//! Hashes only sort; every equality is tested on the state itself, so a collision costs time and never exactness.

mod codes;
mod reading;
mod search;
mod slots;

use alloc::boxed::Box;
use alloc::vec::Vec;

use solver_core::layout::Layout;

use self::reading::Reading;
use self::search::{Canonizer, Partition, Subject};
use self::slots::Slots;
use crate::slices::zeros;
use crate::spec::{Spec, Symmetry};

/// The words in which recent canonical forms are remembered.
const RECENT_WORDS: usize = 32 << 10;

/// Finds the classes of one puzzle's states.
pub struct Classes {
    slots: Slots,
    /// The nodes in their own order, with a cell for each type.
    by_type: Partition,
    reading: Reading,
    search: Canonizer,
    partition: Partition,
    /// Rows of a nonzero hash, a state that was met lately, and its canonical form. Moves that commute lead to the
    /// same state soon after each other.
    recent: Box<[u64]>,
}

/// The true size of a graph that is explored by classes, as far as it is expanded. Each count stops at `u128::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The states.
    pub states: u128,
    /// Their legal moves.
    pub transitions: u128,
    /// Those of them that have none, and are no goals.
    pub deadlocks: u128,
}

impl Census {
    pub(crate) fn add(&mut self, more: Self) {
        self.states = self.states.saturating_add(more.states);
        self.transitions = self.transitions.saturating_add(more.transitions);
        self.deadlocks = self.deadlocks.saturating_add(more.deadlocks);
    }
}

impl Classes {
    /// For states of so many `words`.
    pub fn new(symmetry: &Symmetry<'_>, words: usize) -> Self {
        let mut firsts = alloc::vec![0];
        symmetry.counts.iter().for_each(|&count| firsts.push(firsts[firsts.len() - 1] + usize::from(count)));
        let (mut marks, mut fields) = (symmetry.marks, Vec::new());
        for &layout in symmetry.fields {
            fields.push(Marked { layout, marks, firsts: &firsts });
            marks = &marks[layout.node().nodes as usize..];
        }
        let ((reading, search, partition), recent) = (Default::default(), zeros(RECENT_WORDS));
        Self { slots: Slots::new(&fields, words), by_type: Partition::new(&firsts), reading, search, partition, recent }
    }

    /// Those that an exploration of `spec` goes by, if it does.
    pub(crate) fn of(spec: &Spec<'_>) -> Option<Self> {
        spec.symmetry.filter(|_| spec.by_classes).map(|symmetry| Self::new(symmetry, spec.words))
    }

    /// Replaces `state` by the one that stands for its class.
    pub fn represent(&mut self, state: &mut [u64]) {
        let (words, hash) = (state.len(), state.iter().fold(0, |hash, &word| scramble(hash, word)) | 1);
        let row = (((hash >> 32) * (RECENT_WORDS / (2 * words + 1)) as u64) >> 32) as usize * (2 * words + 1);
        let (key, form) = (row + 1..row + 1 + words, row + 1 + words..row + 1 + 2 * words);
        if self.recent[row] != hash || self.recent[key.clone()] != *state {
            self.explore(state, false);
            self.recent[row] = hash;
            self.recent[key].copy_from_slice(state);
            self.recent[form.clone()].copy_from_slice(self.search.least_leaf(words));
        }
        state.copy_from_slice(&self.recent[form]);
    }

    /// How many states are in the class of `state`, or `u128::MAX` if there are very many.
    pub fn size(&mut self, state: &[u64]) -> u128 {
        self.explore(state, true)
    }

    /// About how many of the interpreter's steps it takes to do either.
    pub(crate) fn work(&self) -> u64 {
        4 * (self.slots.list.len() + self.by_type.len()) as u64
    }

    fn explore(&mut self, state: &[u64], counts: bool) -> u128 {
        let Self { slots, by_type, reading, search, partition, .. } = self;
        reading.read(slots, state, by_type.len());
        search.run(Subject { slots, by_type, reading, state, counts }, partition)
    }
}

/// A type, with the marks of its layout's nodes.
#[derive(Clone, Copy)]
struct Marked<'a> {
    layout: Layout<'a>,
    marks: &'a [u8],
    firsts: &'a [usize],
}

impl Marked<'_> {
    fn has_nodes(self) -> bool {
        self.marks[..self.layout.node().nodes as usize].iter().any(|&mark| mark != 0)
    }

    /// The first node of the symmetric type that this is, or that indexes it.
    fn first_node(self) -> Option<usize> {
        self.marks[0].checked_sub(1).map(|place| self.firsts[usize::from(place)])
    }

    /// The type of its elements.
    fn first(self) -> Self {
        Self { layout: self.layout.first(), marks: &self.marks[1..], ..self }
    }

    fn members(self) -> impl Iterator<Item = Self> {
        let skipped = move |member: Layout<'_>| self.layout.nodes.len() - member.nodes.len();
        self.layout.members().map(move |layout| Self { layout, marks: &self.marks[skipped(layout)..], ..self })
    }
}

/// A hash of two words, sums of which seldom collide.
#[inline(always)]
fn scramble(left: u64, right: u64) -> u64 {
    let product = (left ^ 0x9E37_79B9_7F4A_7C15) as u128 * (right ^ 0xD1B5_4A32_D192_ED03) as u128;
    product as u64 ^ (product >> 64) as u64
}
