//! Patterns and clauses, as tests and searches.

mod bags;
mod folds;
pub(super) mod members;
mod open;
pub(super) mod pattern;
pub(super) mod picks;
mod split;
