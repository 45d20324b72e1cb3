//! Operations on single words, simplified as they are asked for.

use solver_core::bits::{mask, width_of};
use solver_model::sorting::sort_by_key;

use super::Builder;
use super::linear::{Bounds, Linear};
use crate::plan::Operand::Const;
use crate::plan::{Arithmetic, Op, Opcode, Operand};

impl Builder {
    /// The word that an operation gives, which is known to be within `bounds`.
    pub fn op(&mut self, code: Opcode, operands: &[Operand], bounds: Bounds) -> Operand {
        self.steps += 1;
        if let Some(value) = bounds.only() {
            return Const(value as u64);
        }
        let operands: Vec<_> = operands.iter().map(|&operand| self.settled(operand)).collect();
        let mut known = [0; 4];
        let mut pairs = known.iter_mut().zip(&operands);
        let all_known =
            pairs.all(|(word, operand)| if let Const(value) = *operand { (*word = value, true).1 } else { false });
        if let Some(value) = all_known.then(|| code.apply(known)).flatten() {
            return Const(value);
        }
        let reg = self.scope.define(Op { code, operands }, 0, bounds);
        self.settled(Operand::Reg(reg))
    }

    /// `operand`, as a constant if its value is known here.
    pub fn settled(&self, operand: Operand) -> Operand {
        self.scope.bounds_of(operand).only().map_or(operand, |value| Const(value as u64))
    }

    /// The same word, with what the caller knows of it.
    pub fn within(&mut self, word: Operand, bounds: Bounds) -> Operand {
        self.scope.narrow(&word.into(), bounds);
        self.settled(word)
    }

    /// Arithmetic whose exact result is within `bounds`. It wraps where they pass those of a word.
    pub fn arithmetic(&mut self, operator: Arithmetic, a: Operand, b: Operand, bounds: Bounds) -> Operand {
        match (operator, self.settled(a), self.settled(b)) {
            (Arithmetic::Add, Const(0), other)
            | (Arithmetic::Add | Arithmetic::Sub, other, Const(0))
            | (Arithmetic::Mul, Const(1), other)
            | (Arithmetic::Mul | Arithmetic::Div, other, Const(1)) => return other,
            _ => {}
        }
        let natural = [bounds, self.scope.bounds_of(a), self.scope.bounds_of(b)].iter().all(|it| it.is_natural());
        let code = if natural { Opcode::Natural(operator) } else { Opcode::Signed(operator) };
        self.op(code, &[a, b], if bounds.fits_word() { bounds } else { Bounds::WORD })
    }

    /// A number that is known to fit a word, in one.
    pub fn word_of(&mut self, number: &Linear) -> Operand {
        if let Some(value) = self.known(number) {
            return Const(value as u64);
        }
        // What is added comes before what is taken away, so that partial sums stay natural.
        let constant = (number.constant != 0).then_some((None, number.constant));
        let mut terms: Vec<_> = number.terms.iter().map(|&(reg, factor)| (Some(reg), factor)).chain(constant).collect();
        sort_by_key(&mut terms, |&(_, factor)| factor < 0);
        let (mut sum, mut word) = (Linear::default(), Const(0));
        for (reg, factor) in terms {
            let unit = reg.map_or(Const(1), Operand::Reg);
            let size = self.scope.bounds_of(unit).scaled(factor.saturating_abs());
            let term = self.arithmetic(Arithmetic::Mul, unit, Const(factor.unsigned_abs() as u64), size);
            sum = &sum + &(&Linear::from(unit) * factor);
            let operator = if factor < 0 { Arithmetic::Sub } else { Arithmetic::Add };
            word = self.arithmetic(operator, word, term, self.scope.bounds(&sum));
        }
        word
    }

    /// The bits in `count` lanes of `width`, where `count` is known to be from 0 to `most`.
    pub fn bits_in(&mut self, count: &Linear, most: u64, width: u64) -> Operand {
        self.scope.narrow(count, Bounds::new(0, most));
        let bounds = self.scope.bounds(count).meet(Bounds::new(0, most)).scaled(width.into());
        if let Some(bits) = bounds.only() {
            return Const(bits as u64);
        }
        let count = self.word_of(count);
        self.arithmetic(Arithmetic::Mul, count, Const(width), bounds)
    }

    /// How many of the lowest bits of `word` may be set.
    fn width(&self, word: Operand) -> u64 {
        let bounds = self.scope.bounds_of(word);
        if bounds.low < 0 { 64 } else { width_of(bounds.high as u64).into() }
    }

    pub fn and(&mut self, a: Operand, b: Operand) -> Operand {
        let (a, b) = (self.settled(a), self.settled(b));
        let covers = |kept: Operand, word| matches!(kept, Const(kept) if mask(self.width(word)) & !kept == 0);
        match (covers(a, b), covers(b, a)) {
            (true, _) => b,
            (_, true) => a,
            _ => self.op(Opcode::And, &[a, b], Bounds::of_width(self.width(a).min(self.width(b)))),
        }
    }

    pub fn or(&mut self, a: Operand, b: Operand) -> Operand {
        self.merge(Opcode::Or, a, b)
    }

    pub fn xor(&mut self, a: Operand, b: Operand) -> Operand {
        if a == b { Const(0) } else { self.merge(Opcode::Xor, a, b) }
    }

    fn merge(&mut self, code: Opcode, a: Operand, b: Operand) -> Operand {
        match (self.settled(a), self.settled(b)) {
            (Const(0), other) | (other, Const(0)) => other,
            _ => self.op(code, &[a, b], Bounds::of_width(self.width(a).max(self.width(b)))),
        }
    }

    pub fn shl(&mut self, word: Operand, by: Operand) -> Operand {
        let most = self.scope.bounds_of(by).meet(Bounds::new(0, 64)).high as u64;
        self.shift([Opcode::Shl, Opcode::ShlAny], word, by, self.width(word) + most)
    }

    pub fn shr(&mut self, word: Operand, by: Operand) -> Operand {
        let least = self.scope.bounds_of(by).meet(Bounds::new(0, 64)).low as u64;
        self.shift([Opcode::Shr, Opcode::ShrAny], word, by, self.width(word).saturating_sub(least))
    }

    fn shift(&mut self, [short, any]: [Opcode; 2], word: Operand, by: Operand, width: u64) -> Operand {
        if self.settled(word) == Const(0) || self.settled(by) == Const(0) {
            return self.settled(word);
        }
        let reach = self.scope.bounds_of(by);
        self.op(if reach.low >= 0 && reach.high < 64 { short } else { any }, &[word, by], Bounds::of_width(width))
    }

    /// The lowest `width` bits of `word`.
    pub fn low_bits(&mut self, word: Operand, width: Operand) -> Operand {
        let most = self.scope.bounds_of(width).meet(Bounds::new(0, 64)).high as u64;
        let kept = self.op(Opcode::Mask, &[width], Bounds::of_width(most));
        self.and(word, kept)
    }
}
