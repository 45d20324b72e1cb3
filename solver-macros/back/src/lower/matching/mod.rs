//! Patterns and clauses, as tests and searches.

mod bags;
pub(super) mod members;
mod open;
pub(super) mod pattern;
pub(super) mod picks;
mod split;
