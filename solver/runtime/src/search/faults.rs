//! Gives a fault that a search has met its state, its move and the path to them.

use super::Position;
#[cfg(feature = "alloc")]
use super::{NoSolution, solution::Route};
use crate::Fault;
#[cfg(feature = "std")]
use crate::Puzzle;

/// `fault`, met where `steps` lead from `start`: in the move `mv`, or else in a test of the state. Moves are places in
/// move order.
#[cold]
#[cfg_attr(not(feature = "std"), expect(unused_variables, reason = "only `std` can keep a trace"))]
pub(crate) fn traced<P: Position>(
    fault: Fault,
    start: P,
    steps: impl IntoIterator<Item = (u64, P)>,
    mv: Option<u64>,
) -> Fault {
    #[cfg(feature = "std")]
    let fault = {
        let (mut from, mut state, mut path) = (start, start, alloc::vec::Vec::new());
        for step in steps {
            let (mv, to) = from.real_step(step, state);
            path.push(P::State::move_at(mv));
            (from, state) = (step.1, to);
        }
        let path: alloc::vec::Vec<_> = path.iter().map(|mv| mv as &dyn core::fmt::Display).collect();
        let mv = mv.map(|mv| P::State::move_at(from.real_step((mv, from), state).0));
        let mv = mv.as_ref().map(|mv| mv as &dyn core::fmt::Display);
        fault.with_trace(crate::Trace::new(&start.to_state(), &path, &state.to_state(), mv))
    };
    fault
}

/// A fault, and where a search that numbers its states met it.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
pub(crate) struct FaultAt {
    pub(crate) fault: Fault,
    pub(crate) state: u32,
    pub(crate) mv: Option<u64>,
}

#[cfg(feature = "alloc")]
impl FaultAt {
    /// The error, given the way to its state.
    pub(crate) fn along<P: Position>(self, route: Route<P>) -> NoSolution {
        fault_along(self.fault, route, self.mv)
    }
}

/// The error for `fault`, met at the end of `route`.
#[cfg(feature = "alloc")]
pub(crate) fn fault_along<P: Position>(fault: Fault, (start, steps): Route<P>, mv: Option<u64>) -> NoSolution {
    traced(fault, start, steps, mv).into()
}
