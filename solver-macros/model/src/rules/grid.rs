//! What is left of `grid` and `legend` once their sugar is gone: facts for those who read and draw boards.

use solver_core::grid::{self, Argument, Layer};

use super::{Atom, FieldId, Value};

/// The owner of a [`grid::Grid`], which describes the members.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "described there")]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    pub size: Option<FieldId>,
    pub layers: Vec<Layer>,
    pub legend: Vec<(char, Option<usize>)>,
    pub arguments: Vec<Argument>,
    /// Whether `Read` is the legend's, so that [`grid::Grid::refusal`] speaks for it.
    pub reads: bool,
}

impl Grid {
    /// The grid as the runtime sees it.
    pub fn facts(&self) -> grid::Grid<'_> {
        let Self { columns, rows, size, ref layers, ref legend, ref arguments, .. } = *self;
        grid::Grid { columns, rows, size: size.map(|field| field.0), layers, legend, arguments }
    }
}

/// The `Size` of a whole grid, which is the board's where there is no current state.
pub fn whole_size(columns: usize, rows: usize) -> Value {
    Value::Sequence([columns, rows].map(|length| Value::Atom(Atom::number(length as i64))).into())
}
