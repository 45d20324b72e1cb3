//! The ways in which evaluating a rule can go wrong.

use core::fmt;

/// How many calls one step may make.
pub const MAX_CALLS: u32 = 1_000_000;
/// How deep calls may nest in one step, where frames are small.
pub const MAX_DEPTH: u32 = 1_024;
/// How many candidates one step may try while it matches patterns.
pub const MAX_TRIES: u32 = 10_000_000;

/// What went wrong in a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A value is outside its type, or has the wrong shape.
    Misfit,
    /// A sequence or bag is longer than its capacity.
    Capacity,
    /// A set got a second copy of a member.
    Duplicate,
    /// `^n` was given a negative number.
    NegativeCount,
    /// Arithmetic left the 64-bit integers.
    Overflow,
    /// `/` or `%` by zero.
    DivisionByZero,
    /// `Min` or `Max` of nothing.
    Empty,
    /// `Cost` gave `Imposs` for a legal move.
    ImpossibleCost,
    /// Calls nested past the depth limit.
    TooDeep,
    /// One step made too many calls, or tried too many matches.
    TooLong,
    /// A run that no type bounds is longer than the limit for those.
    RunTooLong,
    /// A call gave `Imposs` in the `if` of an assertion.
    ImpossibleInClaim,
    /// An index is outside its sequence.
    Index,
    /// Two parts of a state by name overlap.
    Overlap,
    /// What a step gives depends on which member of a bag a pattern takes. Only checking claims finds this.
    FirstMember,
    /// No fault, but the way by which a sentence's doc comment comes out as the reason for refusing a level.
    #[doc(hidden)]
    Reason,
    /// A move needs too many tries in one state. Only exploring while compiling finds this.
    TooManyTries,
    /// `Estimate` is above the cost of a way to win that a search has met.
    EstimateTooHigh,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Misfit => "a value does not fit its type",
            Self::Capacity => "a value is longer than its capacity",
            Self::Duplicate => "a set gets a second copy of a member",
            Self::NegativeCount => "the number of copies is negative",
            Self::Overflow => "arithmetic overflows 64 bits",
            Self::DivisionByZero => "division by zero",
            Self::Empty => "`Min` or `Max` of nothing",
            Self::ImpossibleCost => "`Cost` gives `Imposs` for a legal move",
            Self::Index => "an index is outside its sequence",
            Self::Overlap => "two parts of a state overlap",
            Self::TooManyTries => "a move needs too many tries in one state",
            Self::TooDeep => "calls nest too deep",
            Self::TooLong => "one step takes too much work",
            Self::Reason => "a level is refused",
            Self::FirstMember => "the step depends on which member of a bag is taken",
            Self::EstimateTooHigh => "a state can be won for less than its estimate says",
            Self::RunTooLong => "a run that no type bounds is too long: give it a bound, as in `[T; ..=5000]`",
            Self::ImpossibleInClaim => {
                "a call gives `Imposs` in the `if` of an assertion: to skip such states, write `, <…>: s.x` before it"
            }
        })
    }
}
