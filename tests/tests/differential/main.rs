//! The naive matcher against the interpreter, the evaluator of consts and the checker; and the interpreter against
//! the emitted code.
//!
//! `SEEDS=0..50000 cargo test --release --test differential random` tries more random tables than usual.

mod batch;
mod census;
mod compare;
mod deep;
mod emitted;
mod grids;
mod guards;
mod lengths;
mod limits;
mod long_results;
mod narrowing;
mod random;
mod reference;
mod regressions;
mod reshaped;
mod shrink;
mod surface;
mod table;
