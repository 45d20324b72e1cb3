//! What a puzzle claims and assumes, as generated code gives it.

pub use solver_analysis::{
    Claim, ClaimKind, Comparison, Digit, FairGroup, Figure, MovePattern, Quantifier, Scope, Symmetry, Temporal,
};

pub use crate::__prove_claims as prove_claims;
use crate::generated::Part;
pub use crate::generated::rules::Audit;
use crate::{Fault, Puzzle, Refusal};

/// The claims, events and fairness of a puzzle. Moves are places in move order, and claims places in `CLAIMS`.
pub trait Claims: Copy {
    /// The fields, which traces name.
    const FIELDS: &'static [Part];
    /// The name of each entry of `moves` and `events`, with its first move, and whether it may go unused.
    const MOVE_STARTS: &'static [(&'static str, u64, bool)] = &[];
    /// The doc comment of the module, after those of the modules around it.
    const DOCS: &'static str = "";
    /// The doc comment and the text of each goal.
    const GOALS: &'static [[&'static str; 2]] = &[];
    /// The first move that is an event; all later ones are events too. It is past the last move if there are none.
    const FIRST_EVENT: u64 = u64::MAX;
    /// The groups that the `fair` items make.
    const FAIRNESS: &'static [FairGroup<'static>] = &[];
    /// The assertions.
    const CLAIMS: &'static [Claim<'static>] = &[];
    /// The file and line of each level, if they come from a file.
    const LEVEL_SOURCES: &'static [Option<&'static str>] = &[];
    /// Whether the first level stands in for a missing start.
    const STARTS_AT_LEVEL: bool = false;
    /// Whether the rules have an `Admiss` that may change a state.
    const NORMALISES: bool = false;
    /// The `max_states` of a module under `#[graph(test)]`.
    const MAX_STATES: Option<u64> = None;
    /// The symmetric types of a state, if it has any.
    const SYMMETRY: Option<&'static Symmetry<'static>> = None;
    /// The audit of picks from bags, if the claims need one.
    const AUDIT: Option<Audit> = None;

    /// Whether this state matches a test of a claim, counted in the order written.
    fn claim_matches(self, _claim: usize, _test: usize) -> Result<bool, Fault> {
        Ok(false)
    }

    /// Whether a legal transition from this state matches a claim about steps.
    fn claim_matches_step(self, _claim: usize, _mv: u64, _next: Self) -> Result<bool, Fault> {
        Ok(false)
    }
}

/// Whether a solution may count on the move at this place, which is legal in `state`: it is no event, or else the one
/// possible move of a fair group.
#[inline]
pub fn is_sure<S: Puzzle>(state: S, mv: u64) -> Result<bool, Fault> {
    if mv < S::facts().first_event {
        return Ok(true);
    }
    let mut fault = None;
    let is_possible = &mut |mv| match state.step_at(mv) {
        Ok(next) => next != state,
        Err(refusal) => {
            fault = if let Refusal::Fault(fault) = refusal { Some(fault) } else { fault };
            false
        }
    };
    let is_sure = S::facts().fairness.iter().any(|group| group.ensures(mv, &|from| state.next_try(from), is_possible));
    fault.map_or(Ok(is_sure), Err)
}

/// Runs the `#[test]` of a module under `#[graph(test)]`.
#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! __prove_claims {
    ($state:ty) => {
        $crate::__private::claims::prove::<$state>()
    };
}

/// Says why the `#[test]` of a module under `#[graph(test)]` cannot run.
#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __prove_claims {
    ($state:ty) => {
        ::core::compile_error!(
            "the test that `#[graph(test)]` writes needs the feature `std` of `refal-solver`: turn it on under \
             `[dev-dependencies]`"
        )
    };
}

/// Proves the claims of `S` on all cores, and warns of what it never tested.
///
/// # Panics
///
/// Unless they hold.
#[cfg(feature = "std")]
#[track_caller]
pub fn prove<S: Puzzle>() {
    match crate::Check::<S>::new().threads(0).run() {
        Ok(report) => {
            // The test harness would hold back `eprint!` of a test that passes.
            _ = std::io::Write::write_all(&mut std::io::stderr(), report.warnings(S::facts().name).as_bytes());
            std::println!("{report}");
        }
        Err(violation) => panic!("{violation}"),
    }
}
