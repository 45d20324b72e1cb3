//! Numbers as sums of registers, so that lowering can see that `at + 1` follows `at`, and that the lengths of
//! the pieces of a row add up to the row's.

use std::ops::{Add, Mul, Sub};

pub use solver_model::interval::Bounds;

use crate::plan::{Comparison, Operand, Reg};

/// `constant + Σ factor × register`, exactly. The terms ascend by register, and no factor is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub constant: i128,
    pub terms: Vec<(Reg, i128)>,
}

impl Linear {
    pub fn of(constant: impl Into<i128>) -> Self {
        Self { constant: constant.into(), terms: Vec::new() }
    }

    pub fn plus(&self, amount: impl Into<i128>) -> Self {
        Self { constant: self.constant.saturating_add(amount.into()), terms: self.terms.clone() }
    }

    /// `self + factor × other`.
    fn combined(&self, other: &Self, factor: i128) -> Self {
        let mut sum = self.plus(other.constant.saturating_mul(factor));
        for &(reg, times) in &other.terms {
            let times = times.saturating_mul(factor);
            match sum.terms.binary_search_by_key(&reg, |term| term.0) {
                Ok(place) if sum.terms[place].1 == -times => drop(sum.terms.remove(place)),
                Ok(place) => sum.terms[place].1 = sum.terms[place].1.saturating_add(times),
                Err(place) if times != 0 => sum.terms.insert(place, (reg, times)),
                Err(_) => {}
            }
        }
        sum
    }
}

impl From<Operand> for Linear {
    fn from(word: Operand) -> Self {
        match word {
            Operand::Const(word) => Self::of(word as i64),
            Operand::Reg(reg) => Self { constant: 0, terms: vec![(reg, 1)] },
            Operand::Table(_) => unreachable!("an array is not a number"),
        }
    }
}

impl Add<&Linear> for &Linear {
    type Output = Linear;

    fn add(self, other: &Linear) -> Linear {
        self.combined(other, 1)
    }
}

impl Sub<&Linear> for &Linear {
    type Output = Linear;

    fn sub(self, other: &Linear) -> Linear {
        self.combined(other, -1)
    }
}

impl Mul<i128> for &Linear {
    type Output = Linear;

    fn mul(self, factor: i128) -> Linear {
        Linear::default().combined(self, factor)
    }
}

impl Comparison {
    /// Whether every number within `bounds` compares so with zero.
    pub fn holds_within(self, Bounds { low, high }: Bounds) -> bool {
        match self {
            Self::Eq => low == 0 && high == 0,
            Self::Ne => low > 0 || high < 0,
            Self::Lt => high < 0,
            Self::Le => high <= 0,
            Self::Gt => low > 0,
            Self::Ge => low >= 0,
        }
    }

    /// What is left of `bounds` for a number that compares so with zero.
    pub fn narrowed(self, bounds: Bounds) -> Bounds {
        let Bounds { low, high } = bounds;
        let (low, high) = match self {
            Self::Eq => (0, 0),
            Self::Ne => (low + i128::from(low == 0), high - i128::from(high == 0)),
            Self::Lt => (low, -1),
            Self::Le => (low, 0),
            Self::Gt => (1, high),
            Self::Ge => (0, high),
        };
        Bounds { low, high }.meet(bounds)
    }
}
