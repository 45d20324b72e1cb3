//! What shows a puzzle to a person: pictures, the page and the command line.

#[cfg(feature = "cli")]
pub mod cli;
pub(crate) mod erased;
#[cfg(feature = "cli")]
mod page;
pub(crate) mod picture;
