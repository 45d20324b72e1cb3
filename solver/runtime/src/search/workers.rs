//! Who expands the states of a breadth-first search, and adds their successors to its set.

use alloc::vec::Vec;
use core::ops::Range;

use super::events::EventFilter;
use super::store::{Batch, Chunk, OutOfRoom, Visited};
use super::{OneThread, Position, Rules};

/// Expands the first few states of the layer that have these numbers, at least one, and adds their successors to the
/// set. Leaves them in the first chunks, of which there is at least one, and gives how many it has filled.
pub(crate) type Expander<'a, P> =
    dyn FnMut(&mut Visited<P>, Range<usize>, &mut Vec<Chunk<P>>) -> Result<usize, OutOfRoom> + 'a;

/// The threads of a [`Search`](super::Search): [`OneThread`] for any rules, or more for rules that are `Sync`.
pub trait Workers<P: Position, R: Rules<P>> {
    /// Calls `search` with an expander.
    #[doc(hidden)]
    fn with_expander<T>(self, rules: &EventFilter<R>, search: impl FnOnce(&mut Expander<'_, P>) -> T) -> T;
}

impl<P: Position, R: Rules<P>> Workers<P, R> for OneThread {
    fn with_expander<T>(self, rules: &EventFilter<R>, search: impl FnOnce(&mut Expander<'_, P>) -> T) -> T {
        search(&mut |visited, numbers, chunks| expand_alone(rules, visited, numbers, chunks))
    }
}

/// The [`Expander`] of one thread.
pub(super) fn expand_alone<P: Position>(
    rules: &impl Rules<P>,
    visited: &mut Visited<P>,
    numbers: Range<usize>,
    chunks: &mut [Chunk<P>],
) -> Result<usize, OutOfRoom> {
    let end = numbers.end.min(numbers.start.saturating_add(Batch::<P>::SUCCESSORS));
    visited.expand(rules, numbers.start..end, Batch::<P>::SUCCESSORS, &mut chunks[0]);
    visited.insert(&mut chunks[0]).map(|()| 1)
}
