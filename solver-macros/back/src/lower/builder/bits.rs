//! Strings of bits, in a word if they fit and otherwise in an array.

use solver_core::bits::mask;

use super::Builder;
use super::linear::{Bounds, Linear};
use crate::plan::Operand::{Const, Table};
use crate::plan::{Op, Opcode, Operand, TableId};

/// Arrays up to this long are taken apart into words where places are known.
const SHORT_ARRAY: usize = 16;

/// Some of the bits of a word or an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    pub source: Operand,
    pub at: Operand,
    pub size: Operand,
    /// The most that `size` can be.
    pub most: u64,
    /// Whether all later bits of the source are zero.
    pub last: bool,
}

impl Bits {
    /// All that there is in `source`, which is `size` bits.
    pub fn whole(source: Operand, size: u64) -> Self {
        Self { last: true, ..Self::part(source, Const(0), size) }
    }

    pub fn part(source: Operand, at: Operand, size: u64) -> Self {
        Self { source, at, size: Const(size), most: size, last: false }
    }
}

/// The words in the array that holds `size` bits, or 0 if a word does.
pub fn words_for(size: u64) -> usize {
    if size <= 64 { 0 } else { size.div_ceil(64) as usize }
}

impl Builder {
    /// The words in an array, or 0 for a word.
    pub fn words(&self, operand: Operand) -> usize {
        match operand {
            Const(_) => 0,
            Operand::Reg(reg) => self.scope.registers[reg].words,
            Table(table) => self.tables[table].len(),
        }
    }

    pub fn table(&mut self, words: Vec<u64>) -> Operand {
        self.steps += words.len() as u64 / 8;
        Table(TableId(self.table_places.place(&mut self.tables, words)))
    }

    /// Room for `size` bits, all zero.
    pub fn zeros(&mut self, size: u64) -> Operand {
        if size <= 64 { Const(0) } else { self.table(vec![0; words_for(size)]) }
    }

    /// One word of a word or an array.
    pub fn word(&mut self, source: Operand, place: usize) -> Operand {
        match (source, self.scope.definition(source)) {
            _ if place >= self.words(source).max(1) => Const(0),
            _ if self.words(source) == 0 => source,
            (Table(table), _) => Const(self.tables[table][place]),
            (_, Some(Op { code: Opcode::Array, operands })) => operands[place],
            _ => self.op(Opcode::Word, &[source, Const(place as u64)], Bounds::WORD),
        }
    }

    pub fn array(&mut self, words: Vec<Operand>) -> Operand {
        let known = |word: &Operand| if let Const(word) = self.settled(*word) { Some(word) } else { None };
        if let Some(words) = words.iter().map(known).collect() {
            return self.table(words);
        }
        if let Some(Op { code: Opcode::Word, operands }) = self.scope.definition(words[0]) {
            let source = operands[0];
            if self.words(source) == words.len() && (0..words.len()).all(|at| self.word(source, at) == words[at]) {
                return source;
            }
        }
        self.array_op(Opcode::Array, words.len(), words)
    }

    /// A word or an array, as an array.
    pub fn as_array(&mut self, source: Operand) -> Operand {
        if self.words(source) == 0 { self.array(vec![source]) } else { source }
    }

    pub fn array_op(&mut self, code: Opcode, words: usize, operands: Vec<Operand>) -> Operand {
        self.steps += operands.len() as u64;
        Operand::Reg(self.scope.define(Op { code, operands }, words, Bounds::WORD))
    }

    /// At most 64 bits, in a word of their own.
    pub fn get(&mut self, bits: Bits) -> Operand {
        let Bits { source, at, size, most, last } = bits;
        let word = match self.settled(at) {
            _ if self.words(source) == 0 => self.shr(source, at),
            Const(at) => {
                let (place, shift) = (at as usize / 64, at % 64);
                let (low, high) = (self.word(source, place), self.word(source, place + 1));
                let low = self.shr(low, Const(shift));
                let high = if shift + most > 64 { self.shl(high, Const(64 - shift)) } else { Const(0) };
                self.or(low, high)
            }
            _ => return self.op(Opcode::Get, &[source, at, size], Bounds::of_width(most)),
        };
        if last { self.within(word, Bounds::of_width(most)) } else { self.low_bits(word, size) }
    }

    /// `bits` alone, at the start of room for `room` bits.
    pub fn isolate(&mut self, bits: Bits, room: u64) -> Operand {
        if room <= 64 {
            return self.get(Bits { most: bits.most.min(room), ..bits });
        }
        if bits.last && bits.at == Const(0) && self.words(bits.source) == words_for(room) {
            return bits.source;
        }
        let zeros = self.zeros(room);
        self.put(zeros, Const(0), bits)
    }

    /// `target`, with `bits` in place of those from `at` on.
    pub fn put(&mut self, target: Operand, at: Operand, bits: Bits) -> Operand {
        let words = self.words(target);
        if words == 0 {
            let old = self.get(Bits { source: target, at, last: false, ..bits });
            let new = self.get(bits);
            let change = self.xor(old, new);
            let change = self.shl(change, at);
            return self.xor(target, change);
        }
        match [at, bits.at, bits.size].map(|operand| self.settled(operand)) {
            [Const(at), Const(_), Const(size)] if words <= SHORT_ARRAY => {
                self.assemble(target, &[(at, Bits { most: size, ..bits })])
            }
            _ if bits.most <= 64 => {
                let value = self.get(bits);
                self.array_op(Opcode::Put, words, vec![target, at, bits.size, value])
            }
            _ => {
                let source = self.as_array(bits.source);
                self.array_op(Opcode::Splice, words, vec![target, at, source, bits.at, bits.size])
            }
        }
    }

    /// The single bits and their places, if a few [puts](Self::put) of them make the whole array `new` of `old`.
    pub fn puts_between(&self, old: Bits, new: Bits) -> Option<Vec<(Operand, Bits)>> {
        let (mut puts, mut array) = (Vec::new(), new.source);
        while array != old.source {
            let Op { code: Opcode::Put, operands } = self.scope.definition(array)? else { return None };
            let &[target, at, Const(1), bit] = &operands[..] else { return None };
            let places = self.scope.bounds_of(at);
            if places.low < 0 || places.high >= old.most.into() {
                return None;
            }
            puts.insert(0, (at, Bits::whole(bit, 1)));
            array = target;
        }
        (old.at == Const(0) && new.at == Const(0) && old.last && new.last).then_some(puts)
    }

    /// [`put`](Self::put), where the bits that are replaced are zero.
    pub fn fill(&mut self, target: Operand, at: Operand, bits: Bits) -> Operand {
        if self.words(target) > 0 {
            return self.put(target, at, bits);
        }
        let value = self.get(Bits { most: bits.most.min(64), ..bits });
        let value = self.shl(value, at);
        self.or(target, value)
    }

    /// `base`, with each of `parts` at its place. Their places and sizes are all known.
    pub fn assemble(&mut self, base: Operand, parts: &[(u64, Bits)]) -> Operand {
        let count = self.words(base);
        if count > SHORT_ARRAY {
            return parts.iter().fold(base, |array, &(at, bits)| self.put(array, Const(at), bits));
        }
        let mut words = Vec::new();
        for place in 0..count.max(1) {
            let (start, mut kept, mut new) = (place as u64 * 64, u64::MAX, Const(0));
            for &(at, bits) in parts {
                let (from, to) = (at.max(start), (at + bits.most).min(start + 64));
                if from < to {
                    // Bits that the shift pushes out need no mask.
                    let last = bits.last && to == at + bits.most;
                    let source_at = self.word_of(&Linear::from(bits.at).plus(from - at));
                    let size = if to == start + 64 && self.words(bits.source) == 0 { 64 } else { to - from };
                    let piece = Bits { last, ..Bits::part(bits.source, source_at, size) };
                    new = self.fill(new, Const(from - start), piece);
                    kept &= !(mask(to - from) << (from - start));
                }
            }
            let old = self.word(base, place);
            let old = if self.is_within(old, !kept) { Const(0) } else { self.and(old, Const(kept)) };
            words.push(self.or(old, new));
        }
        if count == 0 { words[0] } else { self.array(words) }
    }

    /// Whether every bit that may be set in `word` is set in `allowed`.
    fn is_within(&mut self, word: Operand, allowed: u64) -> bool {
        self.and(word, Const(allowed)) == self.settled(word)
    }

    /// Two words that are equal exactly when two strings of the same size are.
    pub fn compared(&mut self, left: Bits, right: Bits) -> [Linear; 2] {
        let most = left.most.min(right.most);
        if most <= 64 {
            return [left, right].map(|bits| self.get(Bits { most, ..bits }).into());
        }
        let [a, b] = [left.source, right.source].map(|source| self.as_array(source));
        [self.op(Opcode::Same, &[a, left.at, b, right.at, left.size], Bounds::new(0, 1)).into(), Linear::of(1)]
    }
}
