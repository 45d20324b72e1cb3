//! The least and the greatest that a number can be, and arithmetic on those. Checking and lowering both follow it.

use crate::rules::Operator;

/// The numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least.
    pub low: i128,
    /// The greatest.
    pub high: i128,
}

impl Bounds {
    /// Any word.
    pub const WORD: Self = Self { low: i64::MIN as i128, high: i64::MAX as i128 };
    /// Any sum of words.
    pub const ANY: Self = Self { low: -i128::MAX, high: i128::MAX };

    /// The numbers from `low` to `high`.
    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    /// Any word whose set bits are among the lowest `width`.
    pub fn of_width(width: u64) -> Self {
        if width < 64 { Self::new(0, (1i128 << width) - 1) } else { Self::WORD }
    }

    /// The numbers within both. They can be none only in code that never runs, where any bounds will do.
    #[must_use]
    pub fn meet(self, other: Self) -> Self {
        let low = self.low.max(other.low).min(other.high);
        Self { low, high: self.high.min(other.high).max(low) }
    }

    /// The least bounds that hold both.
    #[must_use]
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The bounds of a sum.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self { low: self.low.saturating_add(other.low), high: self.high.saturating_add(other.high) }
    }

    /// The bounds of a product.
    #[must_use]
    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// The bounds of a multiple.
    #[must_use]
    pub fn scaled(self, factor: i128) -> Self {
        let (a, b) = (self.low.saturating_mul(factor), self.high.saturating_mul(factor));
        Self { low: a.min(b), high: a.max(b) }
    }

    /// The bounds of `self operator other`, one of the five operators of arithmetic, unless that always divides by zero.
    pub fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        Some(match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.plus(other.scaled(-1)),
            Operator::Multiply => self.times(other),
            _ if other.only() == Some(0) => return None,
            Operator::Divide if other.low > 0 || other.high < 0 => self.corners(other, |a, b| a / b),
            Operator::Divide => Self::new(-self.magnitude(), self.magnitude()),
            _ if self.only().and(other.only()).is_some() => self.corners(other, |a, b| a % b),
            _ => Self::new(self.low.clamp(1 - other.magnitude(), 0), self.high.clamp(0, other.magnitude() - 1)),
        })
    }

    fn corners(self, other: Self, apply: fn(i128, i128) -> i128) -> Self {
        let by = |b: i128| {
            let (first, last) = (apply(self.low, b), apply(self.high, b));
            Self { low: first.min(last), high: first.max(last) }
        };
        by(other.low).hull(by(other.high))
    }

    /// The greatest distance from zero.
    pub fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    /// The number, if there is just one.
    pub fn only(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether all the numbers fit 64 bits with a sign.
    pub fn fits_word(self) -> bool {
        Self::WORD.low <= self.low && self.high <= Self::WORD.high
    }

    /// Whether they also are not negative.
    pub fn is_natural(self) -> bool {
        0 <= self.low && self.fits_word()
    }
}
