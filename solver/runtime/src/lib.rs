//! What the generated code of `refal-solver` runs on: tables, searches, proofs and tools, without the macro.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod boards;
#[cfg(feature = "std")]
mod check;
mod collections;
mod facts;
mod fault;
mod generated;
mod puzzle;
pub mod search;
#[cfg(feature = "std")]
mod solver;
#[cfg(feature = "std")]
mod status;
mod tables;
mod text;
#[cfg(feature = "alloc")]
mod tools;
#[cfg(feature = "std")]
mod trace;

pub use boards::ReadError;
#[cfg(feature = "std")]
pub use check::{Check, Report, Violation, ViolationKind};
pub use collections::{Bag, CapacityError, Sequence};
pub use fault::{Fault, Refusal};
pub use generated::InvalidState;
pub use puzzle::Puzzle;
#[cfg(feature = "alloc")]
pub use search::Solution;
#[cfg(feature = "alloc")]
pub use search::space::{Space, SpaceNode};
pub use search::{Means, NoSolution, Position, Search, Stats};
#[cfg(feature = "std")]
pub use solver::Solver;
pub use solver_core::codec::Misfit;
pub use solver_core::fault::FaultKind;
pub use tables::graph::{Explored, Graph};
pub use tables::node::Node;
pub use tables::routes::Routes;
pub use text::ParseError;
#[cfg(feature = "cli")]
pub use tools::cli;
#[cfg(feature = "alloc")]
pub use tools::picture::{Picture, PictureError};
#[cfg(feature = "std")]
pub use trace::Trace;

/// What generated code needs. Not part of the public interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::facts::{Facts, GraphFacts, Stages};
    pub use crate::fault::FaultSite;
    pub use crate::puzzle::{Compiled, Prospect, Words};
    pub use crate::tables::graph::graph;
    pub use crate::tables::routes::routes;
    pub use solver_core::derivation;
    pub use solver_core::table::Column;

    /// What `State::{read, read_levels, show}` call.
    pub mod boards {
        pub use crate::boards::{Argument, Board, BoardType, Boards, Grid, Layer, Shown, read, read_levels};
    }

    /// What the command `refal-solver` is made of.
    #[cfg(feature = "cli")]
    pub mod command {
        pub use crate::tools::cli::{Reporter, Request, commands, execute, parse_arguments};
    }

    /// What the generated claims import.
    pub mod claims {
        pub use crate::generated::claims::*;
    }

    /// What the generated code of the rules imports.
    pub mod rules {
        pub use crate::generated::rules::*;
    }

    /// What the generated `impl`s import.
    pub mod generated {
        pub use crate::generated::*;
    }
}
