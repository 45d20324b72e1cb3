//! A graph as JSON, and as a web page on which it can be played.
//!
//! Both are written from a [`Listing`]. The page's own source is in `assets`, and `tests/web` lints and runs it.

mod html;
mod json;
mod listing;
mod prospects;

pub use html::{Verdict, write_html};
pub use json::write_json;
pub use listing::{DEFAULT_LIMIT, Listing, Run};
