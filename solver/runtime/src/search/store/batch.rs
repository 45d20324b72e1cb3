//! The successors of several states, gathered so that they can be looked up together.

use alloc::vec::Vec;
use core::mem;

use crate::Puzzle;
use crate::puzzle::{Place, Words};
use crate::search::faults::FaultAt;
use crate::search::{PlaceOf, Position, Rules};

/// The share of the nearest cache that a batch may take.
const CACHE_BYTES: usize = 16 << 10;

/// The way to one of the successors in a batch.
#[derive(Clone, Copy)]
pub struct Way<M> {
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
    /// Both have the same length, of which the first `len` are in use.
    targets: Vec<P::Packed>,
    ways: Vec<Way<PlaceOf<P>>>,
    len: usize,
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
    pub const SUCCESSORS: usize = CACHE_BYTES.div_ceil(size_of::<(P::Packed, Way<PlaceOf<P>>)>());

    pub const fn new() -> Self {
        Self { targets: Vec::new(), ways: Vec::new(), len: 0, sources: Vec::new(), tried: 0, fault: None }
    }

    /// A batch of these states, which come from nowhere.
    pub fn of(states: &[P]) -> Self {
        Self { targets: states.iter().map(|state| state.pack()).collect(), len: states.len(), ..Self::new() }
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
    pub fn targets(&self) -> &[P::Packed] {
        &self.targets[..self.len]
    }

    #[inline]
    pub fn ways(&self) -> &[Way<PlaceOf<P>>] {
        &self.ways[..self.len]
    }

    #[inline]
    pub fn source(&self, way: &Way<PlaceOf<P>>) -> Source {
        self.sources[usize::from(way.source)]
    }

    /// Keeps the successors that `keep` accepts, with no branch on that.
    #[inline]
    pub fn retain(&mut self, keep: impl Fn(&P::Packed, usize) -> bool) {
        let (targets, ways, mut kept) = (&mut self.targets[..self.len], &mut self.ways[..self.len], 0);
        for place in 0..self.len {
            (targets[kept], ways[kept]) = (targets[place], ways[place]);
            kept += usize::from(keep(&targets[place], ways[place].source.into()));
        }
        self.len = kept;
    }

    /// Replaces the batch by the successors of the states with these `numbers`, up to the first fault or the state that
    /// brings it to `enough` successors. `state` gives each by its place, which saves copying wide ones about.
    #[inline]
    pub fn fill(
        &mut self,
        rules: &impl Rules<P>,
        numbers: impl Iterator<Item = u32>,
        mut state: impl FnMut(usize) -> P,
        enough: usize,
    ) {
        // A local, so that its length stays in a register.
        let mut sources = mem::take(&mut self.sources);
        sources.clear();
        let mut overflow = Vec::new();
        if self.targets.is_empty() {
            self.grow(&mut overflow);
        }
        let (mut len, mut tried, mut fault) = (0, 0u32, None);
        for (number, source) in numbers.zip(0..u16::MAX) {
            sources.push(Source { number, tried_before: tried });
            let (ways, targets, count) = (&mut self.ways[..self.targets.len()], &mut self.targets[..], &mut len);
            let spilled = &mut overflow;
            // This closure is compiled into every move, so it does as little as it can.
            let expansion = rules.expand(
                state(source.into()),
                #[inline(always)]
                move |edge| {
                    let successor = (edge.to.pack(), Way { source, mv: Place::new(edge.mv), tried: edge.tried });
                    match (targets.get_mut(*count), ways.get_mut(*count)) {
                        (Some(target), Some(way)) => (*target, *way) = successor,
                        _ => spill(spilled, successor),
                    }
                    *count += 1;
                },
            );
            if len > self.targets.len() {
                self.grow(&mut overflow);
            }
            tried = tried.saturating_add(expansion.tried);
            fault = expansion.fault.map(|fault| FaultAt { fault, state: number, mv: Some(expansion.last_move) });
            if fault.is_some() || len >= enough {
                break;
            }
        }
        (self.len, self.sources, self.tried, self.fault) = (len, sources, tried, fault);
    }

    /// Takes in the successors that found no room, and makes room for as many again as it then has.
    #[cold]
    fn grow(&mut self, overflow: &mut Vec<(P::Packed, Way<PlaceOf<P>>)>) {
        for (target, way) in overflow.drain(..) {
            self.targets.push(target);
            self.ways.push(way);
        }
        self.targets.resize(2 * self.targets.len() + 32, Words::ZERO);
        self.ways.resize(self.targets.len(), Way { source: 0, mv: Place::FIRST, tried: 0 });
    }
}

#[cold]
#[inline(never)]
fn spill<T>(overflow: &mut Vec<T>, successor: T) {
    overflow.push(successor);
}
