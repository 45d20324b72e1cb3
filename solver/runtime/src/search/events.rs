//! Leaves out the events that a solution may not count on.

use super::rules::{Edge, Expansion};
use super::{Position, Rules};
use crate::Fault;
use crate::facts::known;
use crate::generated::claims::is_sure;
use crate::puzzle::tries;

/// Rules as a search runs them.
pub struct EventFilter<R> {
    pub(super) rules: R,
    /// Whether events that are not sure to come are made too.
    pub(super) keeps_all: bool,
}

impl<P: Position, R: Rules<P>> Rules<P> for EventFilter<R> {
    const HAS_OWN_GOAL: bool = R::HAS_OWN_GOAL;

    #[inline]
    fn is_goal(&self, at: P) -> Result<bool, Fault> {
        self.rules.is_goal(at)
    }

    #[inline]
    fn allows(&self, from: P, mv: u64, to: P) -> bool {
        self.rules.allows(from, mv, to)
    }

    #[inline]
    fn try_moves(&self, from: P, mut visit: impl FnMut(Edge<P>)) -> Expansion {
        if known!(P::State, |facts| !facts.has_events()) {
            self.rules.try_moves(from, visit)
        } else {
            // Judging an event runs the other moves of its fair groups, and one of those may fault.
            let (state, mut faulted) = (from.to_state(), None);
            let expansion = self.rules.try_moves(from, |edge| {
                match if self.keeps_all { Ok(true) } else { is_sure(state, edge.mv) } {
                    _ if faulted.is_some() => {}
                    Ok(true) => visit(edge),
                    Ok(false) => {}
                    Err(fault) => {
                        let last_move = tries(state).find(|&mv| from.follow(mv) == Err(fault));
                        faulted = Some(Expansion {
                            tried: edge.tried,
                            fault: Some(fault),
                            last_move: last_move.unwrap_or(edge.mv),
                        });
                    }
                }
            });
            faulted.unwrap_or(expansion)
        }
    }
}
