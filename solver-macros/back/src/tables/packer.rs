//! Writes one column.

use solver_analysis::slices::zeros;
use solver_core::bits::width_of;
use solver_core::table::PADDING;

/// A column is widened to whole bytes, which are quicker to read, if that adds no more bytes than this.
const ALIGNMENT_ALLOWANCE: usize = 64;

/// A column, written row by row.
#[derive(Clone, Debug)]
pub struct Packer {
    /// The bits in a row.
    pub width: u32,
    /// The column, once [`finish`](Self::finish) has been called.
    pub bytes: Box<[u8]>,
    written: usize,
    /// The bits that do not yet fill a byte, and how many they are.
    pending: u64,
    pending_bits: u32,
}

impl Packer {
    /// A column of numbers up to `largest`.
    pub fn for_numbers(rows: usize, largest: u64) -> Self {
        let width = width_of(largest);
        let aligned = width.next_multiple_of(8);
        Self::new(rows, if rows * (aligned - width) as usize <= 8 * ALIGNMENT_ALLOWANCE { aligned } else { width })
    }

    /// The column of `numbers`, which need no more bits than `largest`.
    pub fn of(mut numbers: &[u32], largest: u64) -> Self {
        let mut column = Self::for_numbers(numbers.len(), largest);
        while let [number, later @ ..] = numbers {
            column.push(*number);
            numbers = later;
        }
        column
    }

    pub fn new(rows: usize, width: u32) -> Self {
        let bytes = zeros((rows * width as usize).div_ceil(8) + PADDING);
        Self { width, bytes, written: 0, pending: 0, pending_bits: 0 }
    }

    /// Writes rows that each take whole words.
    pub fn push_rows(&mut self, mut words: &[u64]) {
        let mut left = self.width;
        while let [word, later @ ..] = words {
            self.push_word(*word, if left < 64 { left } else { 64 });
            left = if left > 64 { left - 64 } else { self.width };
            words = later;
        }
    }

    /// Writes a row of a column whose numbers fit 32 bits.
    #[inline(always)]
    pub fn push(&mut self, number: u32) {
        self.push_bits(number as u64, self.width);
    }

    /// Writes `width` bits, at most 64, of a row.
    #[inline(always)]
    pub fn push_word(&mut self, word: u64, width: u32) {
        if width <= 56 {
            self.push_bits(word, width);
        } else {
            self.push_bits(word & 0xFFFF_FFFF, 32);
            self.push_bits(word >> 32, width - 32);
        }
    }

    #[inline(always)]
    fn push_bits(&mut self, bits: u64, width: u32) {
        self.pending |= bits << self.pending_bits;
        self.pending_bits += width;
        while self.pending_bits >= 8 {
            self.bytes[self.written] = self.pending as u8;
            self.written += 1;
            self.pending >>= 8;
            self.pending_bits -= 8;
        }
    }

    pub fn finish(mut self) -> Self {
        self.bytes[self.written] = self.pending as u8;
        self
    }
}
