//! The embedded tables. They need no heap, and with the generated code they are all that a firmware links.

pub(crate) mod graph;
pub(crate) mod node;
pub(crate) mod routes;
