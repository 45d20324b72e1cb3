//! A sequence that is in order, as a count of each value in it.

use alloc::vec::Vec;

use solver_core::bits::mask;

/// Marks bits that are kept as they were, because they are no such sequence.
const UNTALLIED: u64 = 1 << 63;
/// Tallies of up to so many bits are looked up.
const MOST_TABLED_BITS: u64 = 14;
/// The log of how many slots there are for each sequence, so that few sequences share one.
const SPARSENESS: u64 = 4;

/// A type of sequence of fewer than 64 bits, and the way that it is counted.
#[derive(Clone, Copy, PartialEq)]
pub struct Ordered {
    /// The bits in an element.
    pub width: u64,
    pub capacity: u64,
    pub has_length: bool,
    pub is_descending: bool,
    /// How many values an element has, and the bits in the count of each: fewer than 64 in all.
    pub values: u64,
    pub count_width: u64,
}

impl Ordered {
    /// The tally of `sequence`, if that gives it back.
    pub fn tally(&self, sequence: u64) -> Option<u64> {
        let length = if self.has_length { sequence >> (self.width * self.capacity) } else { self.capacity };
        let (mut tally, mut rest) = (0u64, sequence);
        for _ in 0..length.min(self.capacity) {
            tally = tally.wrapping_add(1 << ((rest & mask(self.width)).min(self.values - 1) * self.count_width));
            rest >>= self.width;
        }
        tally &= mask(self.bits());
        (self.sequence(tally) == sequence).then_some(tally)
    }

    fn sequence(&self, mut tally: u64) -> u64 {
        let (mut elements, mut length) = (0, 0);
        while tally != 0 && length < self.capacity {
            let bit = u64::from(tally.trailing_zeros());
            let value = if self.count_width == 1 { bit } else { bit / self.count_width };
            tally -= 1 << (value * self.count_width);
            elements = if self.is_descending {
                elements << self.width | value
            } else {
                elements | value << (length * self.width)
            };
            length += 1;
        }
        elements | if self.has_length { length << (self.width * self.capacity) } else { 0 }
    }

    pub const fn bits(&self) -> u64 {
        self.values * self.count_width
    }
}

/// Turns any bits of a sequence into a word that gives them back: their tally, where they have one.
#[derive(Clone)]
pub struct Tallies {
    pub ordered: Ordered,
    /// The sequence of each tally, and the tallies by hashes of their sequences, a few of them left out. Both may
    /// be empty.
    sequences: Vec<u64>,
    slots: Vec<u16>,
    shift: u64,
}

#[inline(always)]
const fn slot(sequence: u64, shift: u64) -> usize {
    (sequence.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift) as usize
}

impl PartialEq for Tallies {
    fn eq(&self, other: &Self) -> bool {
        self.ordered == other.ordered
    }
}

impl Tallies {
    pub const fn new(ordered: Ordered) -> Self {
        Self { ordered, sequences: Vec::new(), slots: Vec::new(), shift: 63 }
    }

    /// Makes its tables, if they are small.
    pub fn tabulate(&mut self) {
        let bits = self.ordered.bits();
        if bits > MOST_TABLED_BITS {
            return;
        }
        (self.slots, self.shift) = (alloc::vec![0; 1 << (bits + SPARSENESS)], 64 - bits - SPARSENESS);
        for tally in 0..1 << bits {
            let sequence = self.ordered.sequence(tally);
            // A tally that counts too many or too few gives the sequence of another, and is never looked up.
            let is_true = self.ordered.tally(sequence) == Some(tally);
            self.sequences.push(if is_true { sequence } else { UNTALLIED });
            if is_true {
                let slot = slot(sequence, self.shift);
                let is_taken = self.slots[slot] != 0;
                self.slots[slot ^ usize::from(is_taken)] = tally as u16;
            }
        }
    }

    /// Replaces each sequence by the word that gives it back.
    #[inline(always)]
    pub fn tally(&self, column: &mut [u64]) {
        let (slots, sequences, shift) = (&self.slots[..], &self.sequences[..], self.shift);
        let held = |slot: usize, sequence| {
            slots.get(slot).filter(|&&tally| sequences.get(usize::from(tally)) == Some(&sequence))
        };
        for value in column {
            let slot = slot(*value, shift);
            *value = match held(slot, *value).or_else(|| held(slot ^ 1, *value)) {
                Some(&tally) => tally.into(),
                None => self.count(*value),
            };
        }
    }

    #[cold]
    fn count(&self, sequence: u64) -> u64 {
        self.ordered.tally(sequence).unwrap_or(sequence | UNTALLIED)
    }

    #[inline(always)]
    pub fn sequence(&self, tally: u64) -> u64 {
        if tally < self.sequences.len() as u64 {
            self.sequences[tally as usize]
        } else if tally & UNTALLIED == 0 {
            self.ordered.sequence(tally)
        } else {
            tally ^ UNTALLIED
        }
    }
}
