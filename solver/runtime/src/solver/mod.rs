//! [`Solver`], which finds a solution of least cost by the best means at hand.

pub mod cells;
#[cfg(feature = "std")]
pub(crate) mod estimate;
#[cfg(feature = "std")]
mod means;
#[cfg(feature = "std")]
mod pattern_database;

#[cfg(feature = "std")]
pub use means::Solver;
