//! A graph as JSON, and as a web page on which it can be played.
//!
//! Both are written from a [`Listing`]. The page's own source is in `assets`, with no library and no build step.
//! `bash .ci/web` lints it and plays it in the Chromium on `PATH` or in `CHROMIUM`. In `tests/web`,
//! `npm run format -- --write` formats it.

mod export;
mod html;
mod listing;

pub use export::write_json;
pub use html::{Verdict, write_html};
pub use listing::{DEFAULT_LIMIT, Listing};
