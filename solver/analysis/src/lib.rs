//! Explores a state graph and proves claims about it, for both the compiler and the runtime of `refal-solver`.
//!
//! A host describes a puzzle in a [`Spec`], runs its rules behind [`Model`] and keeps its states in a [`Store`].
//! [`prove`] gives back each [`Failure`] with its words and its [`Trace`]. A state is a slice of words, a move is its
//! place in move order, and a node is a state's place in the order of discovery.
//!
//! Cargo builds a macro without optimisation, where each iterator, range, `Vec` index and small function is a real
//! call. So whatever runs once a state or once a transition is a `while` loop over slices.
//!
//! Depend on `refal-solver`, not on this crate: its names change without notice.

#![no_std]

mod groups;
mod spec;

pub use groups::{Digit, FairGroup, MovePattern};
pub use spec::{
    Claim, ClaimKind, Clause, Comparison, Figure, Quantifier, Root, Scope, Spec, Symmetry, Temporal, bound_among,
};

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod audit;
#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "alloc")]
mod best;
#[cfg(feature = "alloc")]
mod beyond;
#[cfg(feature = "alloc")]
mod changes;
#[cfg(feature = "alloc")]
mod failure;
#[cfg(feature = "alloc")]
mod fairness;
#[cfg(feature = "alloc")]
mod graph;
#[cfg(feature = "alloc")]
mod heap;
#[cfg(feature = "alloc")]
mod labels;
#[cfg(feature = "alloc")]
mod limits;
#[cfg(feature = "alloc")]
mod model;
#[cfg(feature = "alloc")]
mod prove;
#[cfg(feature = "alloc")]
mod runs;
#[cfg(feature = "alloc")]
pub mod slices;
#[cfg(feature = "alloc")]
mod space;
#[cfg(feature = "alloc")]
mod store;
#[cfg(feature = "alloc")]
mod symmetry;
#[cfg(feature = "alloc")]
mod trace;
#[cfg(feature = "alloc")]
mod walk;
#[cfg(feature = "alloc")]
mod winnable;

#[cfg(feature = "alloc")]
pub use {
    audit::{Arguments, Auditor, CallOutcome, Finding, audit_moves, pick_message},
    batch::{Batch, Workers},
    best::{Best, Reversed, Solution, Solved},
    failure::{Culprit, Failure},
    graph::Graph,
    limits::{Limit, Limits, Size},
    model::{Fault, Model, Outcome, Progress, Stop, Successors},
    prove::{Extent, Options, Proof, prove, simulate},
    space::{Unfinished, explore},
    store::{Store, WordStore, read_in_runs},
    symmetry::{Census, Classes},
    trace::{Ending, Trace},
    winnable::Winnable,
};
