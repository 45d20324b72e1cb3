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

extern crate alloc;

mod batch;
mod best;
mod failure;
mod fairness;
mod graph;
mod heap;
mod limits;
mod model;
mod prove;
mod runs;
pub mod slices;
mod spec;
mod store;
mod trace;
mod walk;
mod winnable;

pub use batch::{Batch, Workers};
pub use best::{Best, Reversed, Solution, Solved};
pub use failure::{Culprit, Failure};
pub use fairness::Fairness;
pub use graph::Graph;
pub use limits::{Limit, Limits, Size};
pub use model::{Clause, Fault, Model, Outcome, Progress, Stop, Successors};
pub use prove::{Extent, Options, Proof, prove};
pub use spec::{Claim, ClaimKind, Comparison, FairGroup, Figure, Quantifier, Root, Spec, Temporal};
pub use store::{Store, WordStore};
pub use trace::{Ending, Trace};
pub use winnable::Winnable;
