//! What the compiler and the runtime of `refal-solver` must agree on, defined once for both.
//!
//! Depend on `refal-solver`, not on this crate: its names change without notice.

#![no_std]

pub mod bits;
pub mod call_stack;
pub mod claims;
pub mod code;
pub mod codec;
pub mod derivation;
pub mod fault;
pub mod grid;
pub mod lanes;
pub mod layout;
pub mod leaves;
pub mod levels;
pub mod picks;
pub mod print;
pub mod stages;
pub mod table;
pub mod tree;
pub mod words;
