//! The later passes of the compiler behind `refal-solver`: from sound rules to a plan, a graph and its tables.
//!
//! Depend on `refal-solver`, not on this crate: its names change without notice.

pub mod derive;
pub mod explore;
pub mod interpret;
pub mod lower;
pub mod permutation;
pub mod plan;
pub mod tables;
