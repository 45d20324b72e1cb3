//! Reads and writes the elements of one collection, as [`layout`](crate::layout) lays them out.
//!
//! A sequence's element is given as the bit at which it lies, and a bag's as its code. From a [`Collection`] that is a
//! const, all of this folds to shifts and masks.

use crate::bits::{get, mask, put};
use crate::layout::{Collection, Form, Packing};

/// The elements of a collection, in order.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    collection: Collection,
    words: &'a [u64],
    at: u64,
    /// The next lane of a list, or the current lane of counts.
    place: u64,
    /// How many lanes the list has, or how many copies of the current lane are read.
    tally: u64,
}

impl<'a> Reader<'a> {
    /// Reads the collection that begins at bit `at`.
    #[inline(always)]
    pub const fn new(collection: Collection, words: &'a [u64], at: u64) -> Self {
        let tally = match collection.packing {
            Packing::Listed { capacity, length_width: 0, .. } => capacity,
            Packing::Listed { width, capacity, length_width } => get(words, at + width * capacity, length_width),
            Packing::Counted { .. } => 0,
        };
        Self { collection, words, at, place: 0, tally }
    }

    /// Where a sequence's next element lies, or the code of a bag's.
    #[inline(always)]
    pub const fn read(&mut self) -> Option<u64> {
        match self.collection.packing {
            Packing::Listed { width, .. } => {
                if self.place == self.tally {
                    return None;
                }
                let at = self.at + self.place * width;
                self.place += 1;
                Some(if let Form::Sequence(..) = self.collection.form { at } else { get(self.words, at, width) })
            }
            Packing::Counted { width, lanes } => {
                while self.place < lanes {
                    let ahead = get(self.words, self.at + self.place * width, 64);
                    if self.tally < ahead & mask(width) {
                        self.tally += 1;
                        return Some(self.place);
                    }
                    // On to the next lane that has a bit set, or as far as this word shows.
                    self.place += (ahead & !mask(width)).trailing_zeros() as u64 / width;
                    self.tally = 0;
                }
                None
            }
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        self.read()
    }
}

/// Why terms do not make a value of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Misfit {
    /// The atom is not of the type.
    Outside,
    /// The set has the element already.
    Duplicate,
    /// There are too many elements.
    TooMany,
    /// There are too few elements.
    TooFew,
}

/// Packs elements, one at a time, into bits that are zero. A bag's may come in any order.
#[derive(Clone, Debug)]
pub struct Writer {
    collection: Collection,
    at: u64,
    len: u64,
}

impl Writer {
    /// Writes the collection that begins at bit `at`.
    #[inline(always)]
    pub const fn new(collection: Collection, at: u64) -> Self {
        Self { collection, at, len: 0 }
    }

    /// Adds a lane to a sequence, and gives the bit at which its element is to be written.
    #[inline(always)]
    pub const fn lane(&mut self) -> Result<u64, Misfit> {
        if self.len == self.collection.max {
            return Err(Misfit::TooMany);
        }
        let (Packing::Listed { width, .. } | Packing::Counted { width, .. }) = self.collection.packing;
        self.len += 1;
        Ok(self.at + (self.len - 1) * width)
    }

    /// Adds the element that has `code` to a bag or a set.
    #[inline(always)]
    pub const fn insert(&mut self, words: &mut [u64], code: u64) -> Result<(), Misfit> {
        if matches!(self.collection.form, Form::Set) && get(words, self.at + code, 1) == 1 {
            return Err(Misfit::Duplicate);
        }
        match (self.lane(), self.collection.packing) {
            (Err(misfit), _) => return Err(misfit),
            (Ok(mut at), Packing::Listed { width, .. }) => {
                while at > self.at && get(words, at - width, width) as i64 > code as i64 {
                    let before = get(words, at - width, width);
                    put(words, at, width, before);
                    at -= width;
                }
                put(words, at, width, code);
            }
            (Ok(_), Packing::Counted { width, .. }) => {
                let copies = get(words, self.at + code * width, width);
                put(words, self.at + code * width, width, copies + 1);
            }
        }
        Ok(())
    }

    /// Ends the value.
    #[inline(always)]
    pub const fn finish(self, words: &mut [u64]) -> Result<(), Misfit> {
        if self.len < self.collection.min {
            return Err(Misfit::TooFew);
        }
        if let Packing::Listed { width, capacity, length_width } = self.collection.packing {
            put(words, self.at + width * capacity, length_width, self.len);
        }
        Ok(())
    }
}
