//! Who generates the successors in a breadth-first search.

use core::ops::Range;

use super::store::Batch;
use super::{OneThread, Position, Rules};

/// Fills a batch with the successors of some of `queue[range]`, at least one, from the first on. The states past the
/// range will be asked for later, and no later range will straddle the end of this one.
pub(crate) type Expander<'a, P> = dyn FnMut(&[P], Range<usize>, &mut Batch<P>) + 'a;

/// The threads of a [`Search`](super::Search): [`OneThread`] for any rules, or more for rules that are `Sync`.
pub trait Workers<P: Position, R: Rules<P>> {
    /// Calls `search` with an expander, whose batches have links if `LINKS`.
    #[doc(hidden)]
    fn with_expander<const LINKS: bool, T>(self, rules: &R, search: impl FnOnce(&mut Expander<'_, P>) -> T) -> T;
}

impl<P: Position, R: Rules<P>> Workers<P, R> for OneThread {
    fn with_expander<const LINKS: bool, T>(self, rules: &R, search: impl FnOnce(&mut Expander<'_, P>) -> T) -> T {
        search(&mut |queue, range, batch| {
            let end = range.end.min(range.start + Batch::<P>::TARGETS);
            batch.fill::<LINKS>(rules, &queue[range.start..end], range.start, Batch::<P>::TARGETS);
        })
    }
}
