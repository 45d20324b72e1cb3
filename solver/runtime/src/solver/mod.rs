//! [`Solver`], which finds solutions by the best means at hand.

pub(crate) mod estimate;
mod means;
mod pattern_database;

pub use means::Solver;
