//! [`Solver`], which finds solutions by the best means at hand.

mod any;
mod class;
mod effects;
pub(crate) mod estimate;
mod explain;
mod goal;
mod guided;
mod linear;
mod means;
mod pattern_database;
mod random;

pub use means::Solver;
