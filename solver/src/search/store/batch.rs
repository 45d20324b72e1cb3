//! The successors of several states, gathered so that they can be looked up together.

use alloc::vec::Vec;
use core::mem;

use crate::Puzzle;
use crate::search::faults::FaultAt;
use crate::search::{Position, Rules};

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

/// A state to be expanded.
#[derive(Clone, Copy)]
pub struct Source<P> {
    pub number: u32,
    pub state: P,
    /// A state that was reached more cheaply, and so is left out of the successors.
    pub parent: Option<P>,
}

/// Successors in the order that they were generated.
pub struct Batch<P: Position> {
    pub targets: Vec<P::Packed>,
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
    pub const TARGETS: usize = CACHE_BYTES / (size_of::<P::Packed>() + size_of::<Link>());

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

    /// Replaces the batch by the successors of `states`, up to the first fault or the state that
    /// brings it to `enough` targets.
    #[inline]
    pub fn fill(
        &mut self,
        rules: &impl Rules<P>,
        states: impl Iterator<Item = Source<P>>,
        with_links: bool,
        enough: usize,
    ) {
        // Locals, so that their lengths stay in registers.
        let (mut targets, mut links) = (mem::take(&mut self.targets), mem::take(&mut self.links));
        targets.clear();
        links.clear();
        let (mut expanded, mut tried, mut fault) = (0, 0u32, None);
        for Source { number: from, state, parent } in states {
            let expansion = rules.expand(state, |edge| {
                // Which move leads back is hard to predict, so it is taken off again without a branch.
                let kept = targets.len() + usize::from(parent != Some(edge.to));
                targets.push(edge.to.pack());
                targets.truncate(kept);
                if with_links {
                    links.push(Link { from, mv: edge.mv, tried: tried.saturating_add(edge.tried) });
                    links.truncate(kept);
                }
            });
            expanded += 1;
            tried = tried.saturating_add(expansion.tried);
            fault = expansion.fault.map(|fault| FaultAt { fault, state: from, mv: Some(expansion.last_move) });
            if fault.is_some() || targets.len() >= enough {
                break;
            }
        }
        *self = Self { targets, links, expanded, tried, fault };
    }
}
