//! The operations of a plan. None has an effect, and none can fail where lowering puts it.

use solver_core::{bits, lanes};

use super::{MapId, Reg, TableId, TypeId};

/// A word, or an array of words. Numbers are words in two's complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A known word.
    Const(u64),
    /// A register.
    Reg(Reg),
    /// A known array.
    Table(TableId),
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Self {
        Self::Reg(reg)
    }
}

/// An operation and its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Op {
    /// What it does.
    pub code: Opcode,
    /// What it takes.
    pub operands: Vec<Operand>,
}

impl Op {
    pub(super) const SCRATCH: Self = Self { code: Opcode::Scratch, operands: Vec::new() };
}

/// What an operation does. Those named after a function of `solver_core` take that function's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    /// Its one operand, a word or an array.
    Copy,
    /// A word or an array whose value does not matter.
    Scratch,
    /// The word of an array at a constant place.
    Word,
    /// An array of its operands.
    Array,
    /// Arithmetic on numbers that are known to be natural, the result too.
    Natural(Arithmetic),
    /// Arithmetic on signed numbers, which wraps.
    Signed(Arithmetic),
    /// 1 if signed arithmetic would overflow, else 0.
    Overflows(Arithmetic),
    /// The lesser of two signed numbers.
    Min,
    /// The greater of two signed numbers.
    Max,
    /// 1 if two words are equal, else 0.
    Equal,
    /// `a & b`.
    And,
    /// `a | b`.
    Or,
    /// `a ^ b`.
    Xor,
    /// `a << b`, where `b` is known to be under 64.
    Shl,
    /// `a >> b`, likewise.
    Shr,
    /// [`bits::shl`].
    ShlAny,
    /// [`bits::shr`].
    ShrAny,
    /// [`bits::mask`].
    Mask,
    /// How many bits are set.
    CountOnes,
    /// The place of the lowest set bit, or 64.
    TrailingZeros,
    /// The first operand through a map, or else the second.
    Recode(MapId),
    /// The code of the value of this type that lies in an array.
    Encode(TypeId),
    /// An array that holds the value of this type that has a code.
    Decode(TypeId),
    /// [`lanes::find`].
    Find,
    /// [`lanes::count`].
    Count,
    /// [`lanes::reverse`].
    Reverse,
    /// [`bits::get`].
    Get,
    /// [`bits::same`].
    Same,
    /// [`bits::next_set`].
    NextSet,
    /// [`lanes::find_in`].
    FindIn,
    /// [`lanes::count_in`].
    CountIn,
    /// [`lanes::rank`].
    Rank,
    /// [`lanes::total`].
    Total,
    /// An array after [`bits::put`].
    Put,
    /// An array after [`bits::copy`].
    Splice,
}

/// The five operators of arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

impl Arithmetic {
    /// The wrapped result, and whether it overflowed. Division by zero counts as an overflow.
    fn apply(self, a: i64, b: i64) -> (i64, bool) {
        match self {
            Self::Add => a.overflowing_add(b),
            Self::Sub => a.overflowing_sub(b),
            Self::Mul => a.overflowing_mul(b),
            Self::Div | Self::Rem if b == 0 => (0, true),
            Self::Div => a.overflowing_div(b),
            Self::Rem => a.overflowing_rem(b),
        }
    }
}

impl Opcode {
    /// The result of an operation from words to a word. Operands that it does not take are ignored.
    pub fn apply(self, [a, b, c, d]: [u64; 4]) -> Option<u64> {
        Some(match self {
            Self::Natural(operator) | Self::Signed(operator) => operator.apply(a as i64, b as i64).0 as u64,
            Self::Overflows(operator) => operator.apply(a as i64, b as i64).1.into(),
            Self::Min => (a as i64).min(b as i64) as u64,
            Self::Max => (a as i64).max(b as i64) as u64,
            Self::Equal => (a == b).into(),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl | Self::ShlAny => bits::shl(a, b),
            Self::Shr | Self::ShrAny => bits::shr(a, b),
            Self::Mask => bits::mask(a),
            Self::CountOnes => a.count_ones().into(),
            Self::TrailingZeros => a.trailing_zeros().into(),
            Self::Find => lanes::find(a, b, c, d),
            Self::Count => lanes::count(a, b, c, d),
            Self::Reverse => lanes::reverse(a, b, c),
            _ => return None,
        })
    }
}

/// One piece of a map from numbers to numbers: each from `low` to `high` goes to itself plus `shift`, wrapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "described together")]
pub struct Piece {
    pub low: i64,
    pub high: i64,
    pub shift: i64,
}

/// `number` through a map whose pieces ascend.
pub fn recode(map: &[Piece], number: i64) -> Option<i64> {
    let (mut first, mut end) = (0, map.len());
    while first < end {
        let middle = (first + end) / 2;
        let piece = &map[middle];
        if number < piece.low {
            end = middle;
        } else if number > piece.high {
            first = middle + 1;
        } else {
            return Some(number.wrapping_add(piece.shift));
        }
    }
    None
}
