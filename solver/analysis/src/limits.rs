//! How large an exploration may grow. Everything is counted, never timed, so that a result repeats.

use crate::spec::{ClaimKind, Figure, Quantifier, Spec};
use crate::store::Store;

/// An amount of graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// States.
    pub states: u64,
    /// Transitions.
    pub transitions: u64,
    /// The bytes that it [takes](Limits::is_of_memory).
    pub bytes: u64,
}

/// The limits on an exploration.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// On what the starts lead to, and on what each level adds.
    pub each: Size,
    /// On all of it.
    pub total: Size,
    /// Whether the bytes are all the memory that it takes at its peak, and not only those of the states.
    pub is_of_memory: bool,
}

impl Limits {
    /// The limits of a budget of states, and of bytes at the peak.
    pub fn of_budget(states: u64, bytes: u64, keeps_edges: bool) -> Self {
        let transitions = if keeps_edges { Size::MOST_NUMBERED } else { u64::MAX };
        let size = Size { states: states.min(Size::MOST_NUMBERED), transitions, bytes };
        Self { each: size, total: size, is_of_memory: true }
    }

    /// The size of a graph whose states lie in `store`, and which takes the `footprint` besides.
    #[inline(always)]
    pub(crate) fn size(&self, states: u64, transitions: u64, store: &dyn Store, footprint: Footprint) -> Size {
        let bytes = match self.is_of_memory {
            true => states * (store.peak_bytes_per_state() as u64 + footprint.state) + transitions * footprint.edge,
            false => states * store.bytes_per_state() as u64,
        };
        Size { states, transitions, bytes }
    }
}

/// The most bytes that are in use at once, outside the store, for each state and for each edge.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footprint {
    pub state: u64,
    pub edge: u64,
}

impl Footprint {
    /// That of a whole graph, and of what the claims of `spec` work out on it.
    pub fn of_graph(spec: &Spec<'_>) -> Self {
        let claims = |is: fn(ClaimKind<'_>) -> bool| spec.claims.iter().any(|claim| is(claim.kind));
        let needs =
            claims(|kind| matches!(kind, ClaimKind::States(Quantifier::Needs) | ClaimKind::Steps(Quantifier::Needs)));
        let runs = claims(|kind| matches!(kind, ClaimKind::Runs(_)));
        let parts = [
            // The graph, its costs and its events.
            (true, 4, 8),
            (spec.has_cost, 8, 4),
            (spec.has_events(), 0, 1),
            // The best paths, and the edges reversed.
            (spec.has_goal, 24, 0),
            (spec.has_goal || runs && spec.has_bound(), 4, 8),
            // Other best paths or the count of the best, and the search for a fair run, of which one is done at a time.
            (!runs && (needs || claims(|kind| matches!(kind, ClaimKind::Figure(Figure::Solutions, ..)))), 20, 2),
            (runs, 48, 2 * u64::from(needs)),
        ];
        let used = parts.into_iter().filter(|part| part.0);
        used.fold(Self::default(), |sum, (_, state, edge)| Self { state: sum.state + state, edge: sum.edge + edge })
    }
}

/// What can be too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The states, of which there may be so many.
    States(u64),
    /// The transitions, of which there may be so many.
    Transitions(u64),
    /// The states, which may take so many bytes.
    Bytes(u64),
    /// The work, which the host counts.
    Work,
    /// The true number of states or of transitions, which must fit in 64 bits.
    Count,
}

impl Size {
    /// As many as can be numbered in 32 bits, with room for a batch more.
    pub const MOST_NUMBERED: u64 = 1 << 31;

    /// The part of this limit that the growth from `before` to `now` passes, if any.
    #[inline(always)]
    pub(crate) fn passed_by(&self, before: &Self, now: &Self) -> Option<Limit> {
        if now.states - before.states > self.states {
            Some(Limit::States(self.states))
        } else if now.transitions - before.transitions > self.transitions {
            Some(Limit::Transitions(self.transitions))
        } else if now.bytes - before.bytes > self.bytes {
            Some(Limit::Bytes(self.bytes))
        } else {
            None
        }
    }
}
