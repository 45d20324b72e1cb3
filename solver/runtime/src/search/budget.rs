//! Counts a search's work, and ends it when its budget is spent.
//!
//! Every limit counts expansions or bytes, never time, so that a search repeats.

use super::{Limit, NoSolution, Position, Stats};
use crate::Puzzle;
use crate::facts::Facts;

/// The default limit on expansions.
const EXPANSIONS: u64 = 50_000_000;
/// The same for a search that remembers only its path, and so trades time for memory.
#[cfg(feature = "alloc")]
const PATH_ONLY_EXPANSIONS: u64 = 20_000_000_000;
/// The tries times the words of a state, which is what time grows with, above which those limits fall in proportion.
const USUAL_WORK: u64 = 200;
/// The default limit on bytes in use.
#[cfg(feature = "alloc")]
pub(crate) const BYTES: u64 = if usize::BITS > 32 { 1_200_000_000 } else { usize::MAX as u64 / 10 };
/// The most states that any search stores, which leaves room to number them in 32 bits.
#[cfg(feature = "alloc")]
const STORED: u64 = 1 << 31;
/// Expansions between two calls of the watcher.
const WATCH_PERIOD: u64 = 1 << 16;

/// The limits that the caller has set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) expansions: Option<u64>,
    pub(crate) bytes: Option<u64>,
}

impl Budget {
    pub(crate) const DEFAULT: Self = Self { expansions: None, bytes: None };

    /// The expansions that a search may make.
    pub(crate) fn max_expansions<P: Position>(self) -> u64 {
        self.expansions.unwrap_or(scaled::<P>(EXPANSIONS))
    }

    /// The same from a state of a puzzle that has these `facts`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn expansions_for(self, facts: &Facts) -> u64 {
        self.expansions.unwrap_or(scale(EXPANSIONS, facts, facts.bits))
    }

    /// [`for_path_only`](Self::for_path_only), likewise.
    #[cfg(feature = "cli")]
    pub(crate) fn path_only_for(self, facts: &Facts) -> Self {
        Self { expansions: self.expansions.or(Some(scale(PATH_ONLY_EXPANSIONS, facts, facts.bits))), ..self }
    }

    /// The bytes that a search may have in use.
    #[cfg(feature = "alloc")]
    pub(crate) fn max_bytes(self) -> u64 {
        self.bytes.unwrap_or(if self.expansions > Some(EXPANSIONS) { u64::MAX } else { BYTES })
    }

    /// This budget with the defaults of a search that remembers only its path.
    #[cfg(feature = "alloc")]
    pub(crate) fn for_path_only<P: Position>(self) -> Self {
        Self { expansions: self.expansions.or(Some(scaled::<P>(PATH_ONLY_EXPANSIONS))), bytes: Some(self.max_bytes()) }
    }
}

fn scaled<P: Position>(expansions: u64) -> u64 {
    scale(expansions, P::State::facts(), P::packed_bits())
}

#[inline]
fn scale(expansions: u64, facts: &Facts, bits: u32) -> u64 {
    // Far fewer tries than the most are usual where the state decides them.
    let work = facts.most_tries.min(facts.least_tries + USUAL_WORK).saturating_mul(bits.div_ceil(64).max(1).into());
    expansions * USUAL_WORK / work.max(USUAL_WORK)
}

/// The counts of a running search. Dropping it makes the watcher's last call.
pub(crate) struct Meter<W: FnMut(Stats)> {
    pub(crate) stats: Stats,
    pub(crate) max_expansions: u64,
    #[cfg(feature = "alloc")]
    pub(crate) max_bytes: u64,
    watch: W,
    /// Stays set if the watcher panics.
    is_watching: bool,
}

impl<W: FnMut(Stats)> Meter<W> {
    pub(crate) fn new<P: Position>(budget: Budget, watch: W) -> Self {
        Self {
            stats: Stats::default(),
            max_expansions: budget.max_expansions::<P>(),
            #[cfg(feature = "alloc")]
            max_bytes: budget.max_bytes(),
            watch,
            is_watching: false,
        }
    }

    /// Pays for `count` expansions.
    #[inline]
    pub(crate) fn expand(&mut self, count: u64) -> Result<(), NoSolution> {
        if count > self.max_expansions - self.stats.expanded {
            return Err(self.stop_at(Limit::Expansions(self.max_expansions)));
        }
        self.stats.expanded += count;
        if self.stats.expanded % WATCH_PERIOD < count {
            self.report();
        }
        Ok(())
    }

    /// Notes that the search now remembers `states` states.
    #[inline]
    pub(crate) fn store(&mut self, states: usize) {
        self.stats.stored = self.stats.stored.max(states as u64);
    }

    /// Notes that the search now remembers `states` states, in `bytes` bytes, and checks that it may.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn hold(&mut self, states: usize, bytes: usize) -> Result<(), NoSolution> {
        self.store(states);
        self.check(states, bytes as u64)
    }

    /// Checks that the search may remember `states` states, in `bytes` bytes.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn check(&mut self, states: usize, bytes: u64) -> Result<(), NoSolution> {
        if bytes > self.max_bytes || states as u64 > STORED { Err(self.out_of_room(states)) } else { Ok(()) }
    }

    /// The same, and gives how many more states of `each` bytes it may remember.
    #[cfg(feature = "alloc")]
    pub(crate) fn room(&mut self, states: usize, bytes: u64, each: usize) -> Result<u64, NoSolution> {
        self.check(states, bytes)?;
        Ok((STORED - states as u64).min((self.max_bytes - bytes) / each as u64))
    }

    /// Ends a search that may not remember so many states.
    #[cfg(feature = "alloc")]
    pub(crate) fn out_of_room(&mut self, states: usize) -> NoSolution {
        self.stop_at(if states as u64 > STORED { Limit::Stored(STORED) } else { Limit::Bytes(self.max_bytes) })
    }

    /// Ends the search at `limit`.
    #[cold]
    pub(crate) fn stop_at(&mut self, limit: Limit) -> NoSolution {
        self.stats.limit = Some(limit);
        #[cfg(feature = "std")]
        Limit::note(None);
        NoSolution::OverBudget
    }

    fn report(&mut self) {
        self.is_watching = true;
        (self.watch)(self.stats);
        self.is_watching = false;
    }
}

impl<W: FnMut(Stats)> Drop for Meter<W> {
    fn drop(&mut self) {
        if self.is_watching {
            return;
        }
        // A second panic that left this function would abort the process.
        #[cfg(feature = "std")]
        if std::thread::panicking() {
            return drop(std::panic::catch_unwind(core::panic::AssertUnwindSafe(|| self.report())));
        }
        self.report();
    }
}
