//! What the passes of the compiler behind `refal-solver` share: tokens, diagnostics and resolved rules.
//!
//! Depend on `refal-solver`, not on this crate: its names change without notice.

pub mod attribute;
pub mod diagnostic;
mod ids;
pub mod interval;
pub mod rules;
pub mod sorting;
pub mod span;
pub mod stack;
pub mod suggest;
pub mod tokens;
pub mod words;
