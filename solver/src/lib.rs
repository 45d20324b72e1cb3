//! Puzzles and state machines as Refal-like sentences, checked and solved at compile time.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod boards;
#[cfg(feature = "std")]
mod check;
mod claims;
#[cfg(feature = "cli")]
pub mod cli;
mod collections;
#[cfg(feature = "alloc")]
mod erased;
mod fault;
mod generated;
mod graph;
mod node;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "alloc")]
mod picture;
mod puzzle;
mod routes;
mod rules;
pub mod search;
mod solver;
#[cfg(feature = "alloc")]
mod space;
mod text;
#[cfg(feature = "std")]
mod trace;

pub use boards::ReadError;
#[cfg(feature = "std")]
pub use check::{Check, Report, Violation, ViolationKind};
pub use collections::{Bag, CapacityError, Sequence};
pub use fault::{Fault, Refusal};
pub use generated::InvalidState;
pub use graph::{Explored, Graph};
pub use node::Node;
#[cfg(feature = "alloc")]
pub use picture::{Picture, PictureError};
pub use puzzle::Puzzle;
pub use routes::Routes;
#[cfg(feature = "alloc")]
pub use search::Solution;
pub use search::{Means, NoSolution, Position, Search, Stats};
#[cfg(feature = "std")]
pub use solver::Solver;
pub use solver_core::codec::Misfit;
pub use solver_core::fault::FaultKind;
#[cfg(feature = "alloc")]
pub use space::{Space, SpaceNode};
pub use text::ParseError;
#[cfg(feature = "std")]
pub use trace::Trace;

/// Declares puzzles: each `mod` of rules becomes a Rust module with a `State`, a `Move` and their graph.
///
/// ```
/// solver::puzzle! {
///     /// Reach ten by adding one or doubling.
///     pub mod ten {
///         state { n: 1..=10 }
///         moves { Add, Double }
///         start 1;
///         goal 10;
///
///         Try {
///             Add    s.n, if s.n < 10 = [s.n + 1];
///             Double s.n, if s.n <= 5 = [s.n * 2];
///             e._                     = Imposs;
///         }
///     }
/// }
///
/// use ten::Move::{Add, Double};
/// assert_eq!(ten::SOLUTION, Some(&[Add, Double, Add, Double][..]));
/// assert_eq!(ten::START.step(Double).map(ten::State::n), Ok(2));
/// assert_eq!("7".parse(), Ok(ten::State::new(7).unwrap()));
/// ```
///
/// | The module has | Which is |
/// |---|---|
/// | `State` | a packed state, with `new`, one reader a field, `step` and `is_goal`; it is a [`Puzzle`] |
/// | `Move` | an enum of the moves, which `Move::ALL` lists in move order |
/// | an enum for each type of symbols or union | named like the type, or else like its field |
/// | `START`, `STARTS`, `LEVELS` and each `pub const` | as the rules give them |
/// | `GRAPH` | the embedded [`Graph`], except under `#[graph(solutions)]`, `test` and `runtime` |
/// | `SOLUTION`, `SOLUTIONS` | a best solution for the start and for each level, except under `test` and `runtime` |
/// | `ROUTES` | the [`Routes`], under `#[graph(routes)]` |
#[macro_export]
macro_rules! puzzle {
    ($($rules:tt)*) => {
        $crate::__private::expand! { $crate; $($rules)* }
    };
}

/// What generated code needs. Not part of the public interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::fault::FaultSite;
    pub use crate::graph::graph;
    pub use crate::puzzle::{Compiled, Words};
    pub use crate::routes::routes;
    pub use crate::solver::cells;
    pub use solver_core::table::Column;
    pub use solver_macros::expand;

    /// What `State::{read, read_levels, show}` call.
    pub mod boards {
        pub use crate::boards::{Board, BoardType, Boards, Shown, read, read_levels};
    }

    /// What the generated claims import.
    pub mod claims {
        pub use crate::claims::*;
    }

    /// What the generated code of the rules imports.
    pub mod rules {
        pub use crate::rules::*;
    }

    /// What the generated `impl`s import.
    pub mod generated {
        pub use crate::generated::*;
    }
}
