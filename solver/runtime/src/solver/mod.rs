//! [`Solver`], which finds solutions by the best means at hand.

mod effects;
pub(crate) mod estimate;
mod goal;
mod linear;
mod means;
mod pattern_database;

pub use means::Solver;
