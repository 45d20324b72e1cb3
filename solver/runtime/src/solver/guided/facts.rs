//! A state as a few *facts*, each of which says that some leaf has some code.
//!
//! A set gives a fact for each member, and an unused lane gives none. The lanes of a stack are counted from the end that
//! moves leave alone. A large field that never seems to change gives a fact for each bit that has.

use std::collections::HashSet;
use std::vec::Vec;

use solver_core::bits;
use solver_core::leaves::{Leaf, Role};

use crate::Puzzle;

/// The most codes of a leaf that are told apart.
pub const MAX_CODES: u64 = 1024;

/// A fact's number.
pub type Fact = u32;

/// Bits that give a fact each, where they differ from `base`.
struct Bits {
    at: u64,
    width: u64,
    base: u64,
    first: Fact,
}

pub struct Facts<S> {
    /// The leaves that are no bits of sets, each with its first fact and whether it is counted from the last lane.
    codes: Vec<(Leaf, Fact, bool)>,
    bits: Vec<Bits>,
    /// For each fact, the place of its leaf and its code.
    pub meanings: Vec<(usize, u64)>,
    /// For each leaf, its first fact, and the first leaf of its field.
    pub firsts: Vec<Fact>,
    pub fields: Vec<usize>,
    /// For each field, by its first leaf, whether its codes go to other leaves as pieces do. The gap's place does not.
    pub has_pieces: Vec<bool>,
    puzzle: core::marker::PhantomData<S>,
}

#[inline]
pub fn is_member(leaf: &Leaf) -> bool {
    leaf.role == Role::Copies && leaf.width == 1
}

/// The first bit of what a leaf stands for, unless that is unused.
#[inline]
pub fn locate(leaf: &Leaf, from_end: bool, words: &[u64]) -> Option<u64> {
    let Role::Lane { length, index, stride } = leaf.role else { return Some(leaf.at) };
    let mirrored = bits::get(words, length.0, length.1).checked_sub(index + 1)?;
    Some(if from_end { leaf.at + mirrored * stride - index * stride } else { leaf.at })
}

/// The first leaf of the field of each leaf.
pub fn fields<S: Puzzle>(leaves: &[Leaf]) -> Vec<usize> {
    let firsts = S::facts().fields.iter().map(|field| leaves.partition_point(|leaf| leaf.at < field.first_bit()));
    let firsts: Vec<usize> = firsts.collect();
    (0..leaves.len()).map(|leaf| firsts[firsts.partition_point(|&first| first <= leaf) - 1]).collect()
}

impl<S: Puzzle> Facts<S> {
    /// The facts of states like `start`, in which these leaves `vary`, as they did along `walk`.
    pub fn new(leaves: &[Leaf], vary: &[bool], start: S, walk: &[(S, S)]) -> Self {
        let (fields, puzzle, start) = (fields::<S>(leaves), core::marker::PhantomData, start.to_words());
        // How many more changes there are when lanes are counted from the first, in each field.
        let mut leaning = std::vec![0i64; leaves.len()];
        for (leaf, &field) in leaves.iter().zip(&fields).filter(|(leaf, _)| matches!(leaf.role, Role::Lane { .. })) {
            let read = |state: &S, from_end| {
                let words = state.to_words();
                locate(leaf, from_end, words.as_ref()).map(|at| bits::get(words.as_ref(), at, leaf.width))
            };
            let changes = |from_end| walk.iter().filter(|(a, b)| read(a, from_end) != read(b, from_end)).count() as i64;
            leaning[field] += changes(false) - changes(true);
        }

        let (codes, bits, meanings, firsts, has_pieces) = Default::default();
        let mut facts = Self { codes, bits, meanings, firsts, fields, has_pieces, puzzle };
        for (place, leaf) in leaves.iter().enumerate() {
            let first = facts.meanings.len() as Fact;
            facts.firsts.push(first);
            if !vary[place] || is_member(leaf) {
                let base = if vary[place] { 0 } else { bits::get(start.as_ref(), leaf.at, leaf.width) };
                facts.meanings.extend((0..leaf.width).map(|_| (place, 1)));
                match facts.bits.last_mut() {
                    Some(run)
                        if run.at + run.width == leaf.at
                            && run.width + leaf.width <= 64
                            && run.first + run.width as Fact == first =>
                    {
                        (run.base, run.width) = (run.base | base << run.width, run.width + leaf.width);
                    }
                    _ => facts.bits.push(Bits { at: leaf.at, width: leaf.width, base, first }),
                }
            } else if leaf.role != Role::Length {
                facts.meanings.extend((0..leaf.count.min(MAX_CODES)).map(|code| (place, code)));
                facts.codes.push((*leaf, first, leaning[facts.fields[place]] > 0));
            }
        }
        facts.has_pieces = facts.fields_with_pieces(walk);
        facts
    }

    /// The fields in which most codes that a step takes away show in another leaf.
    fn fields_with_pieces(&self, walk: &[(S, S)]) -> Vec<bool> {
        let (mut votes, mut before, mut after) = (std::vec![0i64; self.fields.len()], Vec::new(), Vec::new());
        for (from, to) in walk {
            for (state, facts) in [(from, &mut before), (to, &mut after)] {
                self.of(state.to_words().as_ref(), facts);
                facts.sort_unstable();
            }
            let only = |own: &[Fact], other: &[Fact]| -> Vec<_> {
                let own = own.iter().filter(|fact| other.binary_search(fact).is_err());
                own.map(|&fact| self.meanings[fact as usize]).collect()
            };
            let come: HashSet<u64> = only(&after, &before).into_iter().map(|(_, code)| code).collect();
            for (leaf, code) in only(&before, &after) {
                votes[self.fields[leaf]] += if come.contains(&code) { 1 } else { -1 };
            }
        }
        votes.into_iter().map(|votes| votes >= 0).collect()
    }

    /// Whether the lanes of this leaf's field are counted from the last.
    pub fn is_from_end(&self, leaf: &Leaf) -> bool {
        self.codes.iter().any(|own| own.0.at == leaf.at && own.2)
    }

    /// Lists the facts of the state with these words, in no set order.
    #[inline]
    pub fn of(&self, words: &[u64], facts: &mut Vec<Fact>) {
        facts.clear();
        for (leaf, first, from_end) in &self.codes {
            let code = locate(leaf, *from_end, words).map(|at| bits::get(words, at, leaf.width));
            facts.extend(
                code.filter(|&code| code > 0 || leaf.role != Role::Copies)
                    .map(|code| first + (code % MAX_CODES) as Fact),
            );
        }
        for run in &self.bits {
            let mut set = bits::get(words, run.at, run.width) ^ run.base;
            while set != 0 {
                facts.push(run.first + set.trailing_zeros());
                set &= set - 1;
            }
        }
    }

    /// About how much work listing them is.
    pub fn price(&self) -> u64 {
        3 * (self.codes.len() + self.bits.len()) as u64
    }
}
