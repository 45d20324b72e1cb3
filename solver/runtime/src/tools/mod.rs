//! What shows a puzzle to a person: pictures, the page and the command line. All stand on a [`view::View`].

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod page;
pub(crate) mod picture;
mod program;
mod survey;
mod view;
