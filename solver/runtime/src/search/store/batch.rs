//! The successors of several states, gathered so that they can be looked up together.

use alloc::vec::Vec;
use core::mem;

use crate::Puzzle;
use crate::puzzle::Place;
use crate::search::faults::FaultAt;
use crate::search::{PlaceOf, Position, Rules};

/// The share of the nearest cache that a batch may take.
const CACHE_BYTES: usize = 16 << 10;

/// One of the successors in a batch.
#[derive(Clone, Copy)]
pub struct Successor<W, M> {
    pub target: W,
    /// The place in the batch of the state that it comes from.
    pub source: u16,
    pub mv: M,
    /// How many moves of that state have been tried once this one has.
    pub tried: u32,
}

/// A state that has been expanded.
#[derive(Clone, Copy)]
pub struct Source {
    pub number: u32,
    /// The moves tried in the batch before this state's.
    pub tried_before: u32,
}

/// Successors in the order that they were generated.
pub struct Batch<P: Position> {
    pub successors: Vec<Successor<P::Packed, PlaceOf<P>>>,
    pub sources: Vec<Source>,
    pub tried: u32,
    /// The fault that came after the last successor.
    pub(crate) fault: Option<FaultAt>,
}

impl<P: Position> Batch<P> {
    /// How many states have successors that are sure to stay in the nearest cache.
    #[inline]
    pub fn states() -> usize {
        Self::states_within(CACHE_BYTES)
    }

    /// How many successors fill that cache.
    pub const SUCCESSORS: usize = CACHE_BYTES.div_ceil(size_of::<Successor<P::Packed, PlaceOf<P>>>());

    pub const fn new() -> Self {
        Self { successors: Vec::new(), sources: Vec::new(), tried: 0, fault: None }
    }

    /// The most bytes that the successors of one state can take. A node counts as its state, so that a search from
    /// either makes the same batches.
    #[inline]
    pub fn bytes_per_state() -> usize {
        let tries = usize::try_from(P::State::facts().most_tries + 1).unwrap_or(usize::MAX);
        tries.saturating_mul(8 * P::State::facts().words() + size_of::<(Source, u32)>())
    }

    /// How many states, and at least one, have successors that are sure to fit in `bytes`.
    #[inline]
    pub fn states_within(bytes: usize) -> usize {
        bytes.div_ceil(Self::bytes_per_state())
    }

    /// The states that its successors lead to.
    #[inline]
    pub fn targets(&self) -> impl ExactSizeIterator<Item = &P::Packed> + Clone {
        self.successors.iter().map(|successor| &successor.target)
    }

    #[inline]
    pub fn source(&self, successor: &Successor<P::Packed, PlaceOf<P>>) -> Source {
        self.sources[usize::from(successor.source)]
    }

    /// Replaces the batch by the successors of the states with these `numbers`, up to the first fault or the state that
    /// brings it to `enough` successors. `state` gives each by its place, which saves copying wide ones about.
    #[inline]
    pub fn fill(
        &mut self,
        rules: &impl Rules<P>,
        numbers: impl Iterator<Item = u32>,
        state: impl Fn(usize) -> P,
        enough: usize,
    ) {
        // Locals, so that their lengths stay in registers.
        let (mut successors, mut sources) = (mem::take(&mut self.successors), mem::take(&mut self.sources));
        successors.clear();
        sources.clear();
        let (mut tried, mut fault) = (0u32, None);
        for (number, source) in numbers.zip(0..u16::MAX) {
            sources.push(Source { number, tried_before: tried });
            // This closure is compiled into every move, so it does as little as it can.
            let expansion = rules.expand(state(source.into()), |edge| {
                successors.push(Successor {
                    target: edge.to.pack(),
                    source,
                    mv: Place::new(edge.mv),
                    tried: edge.tried,
                });
            });
            tried = tried.saturating_add(expansion.tried);
            fault = expansion.fault.map(|fault| FaultAt { fault, state: number, mv: Some(expansion.last_move) });
            if fault.is_some() || successors.len() >= enough {
                break;
            }
        }
        *self = Self { successors, sources, tried, fault };
    }
}
