//! The memory of the searches that have a heap.

mod batch;
mod frontier;
mod path;
mod queue;
pub(crate) mod table;
mod visited;

pub(crate) use batch::{Batch, Link};
pub(crate) use frontier::{Frontier, Label};
pub(crate) use path::{OnPath, Path};
pub(crate) use queue::Key;
pub(crate) use table::StateTable;
pub(crate) use visited::Visited;
