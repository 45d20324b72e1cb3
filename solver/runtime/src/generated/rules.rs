//! What the generated code of the rules imports. Numbers are `u64` words in two's complement.

pub use core::ops::FnMut;
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{self, Err, Ok};

pub use solver_core::code::{decoded, encode};
pub use solver_core::fault::FaultKind;
use solver_core::fault::{MAX_CALLS, MAX_TRIES};
pub use solver_core::layout::{Form, Kind, Layout, Node};
pub use solver_core::picks::{MoveTask, Oracle, TaskEnd, Tasks};
pub use solver_core::{bits, call_stack, lanes, stages};

pub use crate::facts::Stages;
pub use crate::fault::{Fault, FaultSite, Refusal};

/// The tasks of an audit, and the function that runs each.
pub type Audit = (Tasks<'static>, fn(usize, &mut dyn Oracle) -> TaskEnd);

/// What is left of one step's budgets.
pub struct Fuel {
    /// Calls.
    pub calls: u32,
    /// Turns of loops.
    pub tries: u32,
}

impl Fuel {
    /// The budgets at the start of a step.
    #[inline]
    pub const fn full() -> Self {
        Self { calls: MAX_CALLS, tries: MAX_TRIES }
    }
}

/// The operations of a plan that Rust has no operator for, and what joins its functions to the public methods.
#[expect(missing_docs, reason = "the plan's opcodes have the same names")]
pub mod ops {
    use super::{Fault, FaultKind, FaultSite, Oracle, Refusal, TaskEnd, bits};

    macro_rules! on_numbers {
        ($($name:ident($a:ident, $b:ident) = $result:expr;)*) => {$(
            #[inline]
            pub const fn $name(a: u64, b: u64) -> u64 {
                let ($a, $b) = (a as i64, b as i64);
                ($result) as u64
            }
        )*};
    }

    on_numbers! {
        div(a, b) = a.wrapping_div(b);
        rem(a, b) = a.wrapping_rem(b);
        min(a, b) = if a < b { a } else { b };
        max(a, b) = if a > b { a } else { b };
        equal(a, b) = a == b;
        add_overflows(a, b) = a.checked_add(b).is_none();
        sub_overflows(a, b) = a.checked_sub(b).is_none();
        mul_overflows(a, b) = a.checked_mul(b).is_none();
        div_overflows(a, b) = a.checked_div(b).is_none();
        rem_overflows(a, b) = a.checked_rem(b).is_none();
    }

    #[inline]
    pub const fn count_ones(word: u64) -> u64 {
        word.count_ones() as u64
    }

    #[inline]
    pub const fn trailing_zeros(word: u64) -> u64 {
        word.trailing_zeros() as u64
    }

    #[inline]
    pub const fn put<const N: usize>(mut words: [u64; N], at: u64, width: u64, value: u64) -> [u64; N] {
        bits::put(&mut words, at, width, value);
        words
    }

    #[inline]
    pub const fn splice<const N: usize>(
        mut words: [u64; N],
        at: u64,
        source: &[u64],
        from: u64,
        size: u64,
    ) -> [u64; N] {
        bits::copy(&mut words, at, source, from, size);
        words
    }

    /// Takes one from a budget, unless it is spent.
    #[inline]
    pub const fn is_spent(budget: &mut u32) -> bool {
        let spent;
        (*budget, spent) = budget.overflowing_sub(1);
        spent
    }

    pub const fn fault(site: &'static FaultSite) -> Refusal {
        Refusal::Fault(site.fault())
    }

    /// Whether a run was too long for the room that it had, or the recursion that builds it too deep.
    #[inline]
    pub const fn is_outgrown(refusal: Refusal) -> bool {
        matches!(refusal, Refusal::Fault(fault) if matches!(fault.kind(), FaultKind::RunTooLong | FaultKind::TooDeep))
    }

    /// The result of `Admiss`, whose `Imposs` has its own name.
    #[inline]
    pub const fn admitted<const N: usize>(result: Result<[u64; N], Refusal>) -> Result<[u64; N], Refusal> {
        if let Err(Refusal::Impossible) = result { Err(Refusal::Inadmissible) } else { result }
    }

    /// Whether a pattern matched.
    #[inline]
    pub const fn matched(result: Result<(), Refusal>) -> Result<bool, Fault> {
        if let Err(Refusal::Fault(fault)) = result { Err(fault) } else { Ok(result.is_ok()) }
    }

    /// A result, or `None` for `Imposs`.
    #[inline]
    pub const fn given<T: Copy>(result: Result<T, Refusal>) -> Result<Option<T>, Fault> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Refusal::Fault(fault)) => Err(fault),
            Err(_) => Ok(None),
        }
    }

    /// The result of `Cost`, which faults rather than give `Imposs`.
    #[inline]
    pub const fn priced(result: Result<u64, Refusal>) -> Result<u32, Fault> {
        match result {
            Ok(cost) => Ok(cost as u32),
            Err(Refusal::Fault(fault)) => Err(fault),
            Err(_) => Ok(0),
        }
    }

    /// The next of a task's arguments, or of the results that it recalled.
    pub fn get<const N: usize>(oracle: &mut dyn Oracle) -> [u64; N] {
        let mut words = [0; N];
        oracle.get(&mut words);
        words
    }

    pub const fn ending(result: Result<(), Refusal>) -> TaskEnd {
        match result {
            Ok(()) => TaskEnd::Gave,
            Err(Refusal::Fault(_)) => TaskEnd::Stopped,
            Err(_) => TaskEnd::Imposs,
        }
    }

    /// Visits the result of the move at `index`, if it has one.
    #[inline]
    pub fn offer<W>(
        index: u64,
        result: Result<W, Refusal>,
        visit: &mut impl FnMut(u64, W),
    ) -> Result<(), (u64, Fault)> {
        match result {
            Ok(next) => visit(index, next),
            Err(Refusal::Fault(fault)) => return Err((index, fault)),
            Err(_) => {}
        }
        Ok(())
    }

    /// A move's place in move order, and the bits that it flips.
    pub type Masked<const N: usize> = (u64, [u64; N]);

    /// [`offer`] for up to 64 moves, which are all tested before the first branch. For each four bits of the state, and
    /// each value of those, `allowed` has a bit for every row that they do not rule out. `faulty` has one for each
    /// row that stands for one of `faults`.
    #[inline(always)]
    pub fn offer_masked<const N: usize, const ROWS: usize, const NIBBLES: usize>(
        state: [u64; N],
        allowed: &[[u64; 16]; NIBBLES],
        rows: &[Masked<N>; ROWS],
        (faulty, faults): (u64, &[Refusal]),
        admit: impl Fn([u64; N]) -> Result<[u64; N], Refusal>,
        visit: &mut impl FnMut(u64, [u64; N]),
    ) -> Result<(), (u64, Fault)> {
        let mut legal = bits::mask(ROWS as u64);
        for (nibble, allowed) in allowed.iter().enumerate() {
            legal &= allowed[(state[nibble / 16] >> (nibble % 16 * 4) & 15) as usize];
        }
        let before_fault = (legal & faulty).wrapping_sub(1) & !(legal & faulty);
        legal &= before_fault;
        while legal != 0 {
            let (index, flipped) = &rows[legal.trailing_zeros() as usize];
            legal &= legal - 1;
            offer(*index, admit(core::array::from_fn(|word| state[word] ^ flipped[word])), visit)?;
        }
        if before_fault == u64::MAX {
            return Ok(());
        }
        let fault = faults[(faulty & before_fault).count_ones() as usize];
        offer(rows[before_fault.count_ones() as usize].0, Err(fault), visit)
    }
}
