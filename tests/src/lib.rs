//! Support for the tests.

pub mod naive;
pub mod outside;
#[cfg(not(test))]
pub mod picking;
pub mod random;
#[cfg(not(test))]
pub mod refuted;
mod scramble;

pub use scramble::scrambled;

#[cfg(doctest)]
#[doc = include_str!("../../docs/graph.md")]
struct Graph;

#[cfg(doctest)]
#[doc = include_str!("../../docs/levels.md")]
struct Levels;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust-api.md")]
struct RustApi;

#[cfg(doctest)]
#[doc = include_str!("../../docs/searches.md")]
struct Searches;

#[cfg(doctest)]
#[doc = include_str!("../../docs/solver.md")]
struct Solver;

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/proofs.md")]
struct Proofs;
