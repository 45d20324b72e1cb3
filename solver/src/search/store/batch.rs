//! The successors of several states, gathered so that they can be looked up together.

use alloc::vec::Vec;

use crate::Puzzle;
use crate::search::budget::Meter;
use crate::search::faults::FaultAt;
use crate::search::{NoSolution, Position, Rules, Stats};

/// The share of the nearest cache that a batch may take.
const CACHE_BYTES: usize = 16 << 10;

/// The edge that leads to one target of a batch.
#[derive(Clone, Copy)]
pub struct Link {
    /// The number of the state that it leaves.
    pub from: u32,
    pub mv: u32,
    /// The moves tried in the batch, up to and with this one.
    pub tried: u32,
}

/// Successors in the order that they were generated.
pub struct Batch<P> {
    pub targets: Vec<P>,
    /// One for each target, or none if the search needs no paths.
    pub links: Vec<Link>,
    pub expanded: usize,
    pub tried: u32,
    /// The fault that came after the last target.
    pub(crate) fault: Option<FaultAt>,
}

impl<P: Position> Batch<P> {
    /// How many states have successors that are sure to stay in the nearest cache.
    pub const STATES: usize = Self::states_within(CACHE_BYTES);
    /// How many targets fill that cache.
    pub const TARGETS: usize = CACHE_BYTES / (size_of::<P>() + size_of::<Link>());

    pub const fn new() -> Self {
        Self { targets: Vec::new(), links: Vec::new(), expanded: 0, tried: 0, fault: None }
    }

    /// The most bytes that the successors of one state can take. A node counts as its state, so that a search from
    /// either makes the same batches.
    pub const fn bytes_per_state() -> usize {
        (P::State::MOVES.len() + 1).saturating_mul(size_of::<P::State>() + size_of::<Link>())
    }

    /// How many states, and at least one, have successors that are sure to fit in `bytes`.
    pub const fn states_within(bytes: usize) -> usize {
        bytes.div_ceil(Self::bytes_per_state())
    }

    fn clear(&mut self) {
        self.targets.clear();
        self.links.clear();
        (self.expanded, self.tried, self.fault) = (0, 0, None);
    }

    /// Adds the successors of `state`, whose number is `from`, with their links if `LINKS`.
    #[inline]
    fn expand<const LINKS: bool>(&mut self, rules: &impl Rules<P>, state: P, from: u32) {
        let before = self.tried;
        let expansion = rules.expand(state, |edge| {
            self.targets.push(edge.to);
            if LINKS {
                self.links.push(Link { from, mv: edge.mv, tried: before.saturating_add(edge.tried) });
            }
        });
        self.expanded += 1;
        self.tried = before.saturating_add(expansion.tried);
        self.fault = expansion.fault.map(|fault| FaultAt { fault, state: from, mv: Some(expansion.last_move) });
    }

    /// Replaces the batch by the successors of `states`, which are numbered from `first`, up to the first fault or
    /// the state that brings it to `enough` targets.
    pub fn fill<const LINKS: bool>(&mut self, rules: &impl Rules<P>, states: &[P], first: usize, enough: usize) {
        self.clear();
        for (&state, from) in states.iter().zip(first as u32..) {
            self.expand::<LINKS>(rules, state, from);
            if self.fault.is_some() || self.targets.len() >= enough {
                break;
            }
        }
    }

    /// Replaces the batch by the successors of `states`, each after its number, with their links, up to the first
    /// fault. Pays for them.
    #[inline]
    pub(crate) fn expand_all(
        &mut self,
        rules: &impl Rules<P>,
        states: &[(u32, P)],
        meter: &mut Meter<impl FnMut(Stats)>,
    ) -> Result<(), NoSolution> {
        self.clear();
        let outcome = states.iter().try_for_each(|&(from, state)| {
            if self.fault.is_none() {
                meter.expand(1)?;
                self.expand::<true>(rules, state, from);
            }
            Ok(())
        });
        meter.stats.tried += u64::from(self.tried);
        outcome
    }
}
