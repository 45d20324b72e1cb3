//! Where a search starts: at one position, or at several.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

#[cfg(feature = "alloc")]
use super::{AsWritten, OneThread, Search, Stats};
use super::{NoSolution, Position};

/// The starts of a [`Search`](super::Search): one [`Position`], or those given to `Search::from_all`.
pub trait Roots<P>: Sized {
    /// Each start as `Admiss` gives it back.
    #[doc(hidden)]
    fn admit_all(self) -> Result<Self, NoSolution>;

    /// The starts in the order given. There may be repeats, or none at all.
    #[doc(hidden)]
    fn roots(&self) -> &[P];
}

impl<P: Position> Roots<P> for P {
    fn admit_all(self) -> Result<Self, NoSolution> {
        self.admitted()
    }

    fn roots(&self) -> &[P] {
        core::slice::from_ref(self)
    }
}

#[cfg(feature = "alloc")]
impl<P: Position> Roots<P> for Vec<P> {
    fn admit_all(self) -> Result<Self, NoSolution> {
        self.into_iter().map(P::admitted).collect()
    }

    fn roots(&self) -> &[P] {
        self
    }
}

#[cfg(feature = "alloc")]
impl<P: Position> Search<P> {
    /// A search from several states or nodes at once, for the calls that visit all that can be reached, such as
    /// [`layers`](Self::layers). Depth counts from the nearest start, and a repeated start counts once.
    ///
    /// Each state passes through `Admiss` first. If any is refused, the search gives [`NoSolution::Inadmissible`].
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let starts = [0, 3].map(|stone| frog::State::new(stone).unwrap());
    /// assert_eq!(solver::Search::from_all(starts).layers()?, [2, 3]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn from_all(starts: impl IntoIterator<Item = P>) -> Search<P, AsWritten, fn(Stats), OneThread, Vec<P>> {
        Search::from_roots(starts.into_iter().collect())
    }
}
