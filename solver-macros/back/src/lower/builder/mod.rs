//! Builds the instructions of a routine, and simplifies them as they are asked for. It knows nothing of the rules.

pub mod bits;
pub mod linear;
pub mod scope;
mod words;

use super::Places;
use crate::plan::Stmt;

/// The instructions of the routine being written, and the tables that all routines share.
#[derive(Default)]
pub struct Builder {
    pub scope: scope::Scope,
    /// The block being written.
    pub body: Vec<Stmt>,
    /// The work done so far.
    pub steps: u64,
    pub tables: Vec<Vec<u64>>,
    table_places: Places<Vec<u64>>,
}
