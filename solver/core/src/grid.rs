//! A puzzle's grid and legend as plain data: for drawing a board, and for saying why one is refused.

use core::fmt::{self, Display, Formatter};

use crate::words::count;

/// What `grid` and `legend` declare. A field is known by its place in the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<'a> {
    /// How many columns there are. Cell `n` is in row `n / columns`.
    pub columns: usize,
    /// How many rows there are.
    pub rows: usize,
    /// The field that holds the board's columns and rows. With none, the board is the whole grid.
    pub size: Option<usize>,
    /// The fields that are a cell, or a bag or set of cells.
    pub layers: &'a [Layer],
    /// Each character of the legend, in order: once with each of its fields, or once with none.
    pub legend: &'a [(char, Option<usize>)],
    /// The arguments of moves that are a cell or a direction.
    pub arguments: &'a [Argument],
}

/// A field that is a cell, or a bag or set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Its place in the state.
    pub field: usize,
    /// The fewest cells that it holds.
    pub min: usize,
    /// The most.
    pub max: usize,
}

/// An argument of a move that is declared as a `Cell` or a `Direction`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// The place of the move's name among those of `moves` and `events`.
    pub name: usize,
    /// Its own place among that move's arguments.
    pub place: usize,
    /// Whether it is a cell, and not a direction.
    pub is_cell: bool,
}

impl Grid<'_> {
    /// Why the legend's `Read` refuses `rows`, which have only its characters, and the row at fault, from 0.
    pub fn refusal<R>(&self, rows: impl Iterator<Item = R> + Clone) -> Option<(usize, Refusal)>
    where
        R: Iterator<Item = char>,
    {
        let lengths = rows.clone().map(Iterator::count);
        let (height, longest) = (lengths.clone().count(), lengths.clone().max().unwrap_or(0));
        let (has_blank, must_fill) = (self.legend.iter().any(|entry| entry.0 == ' '), self.size.is_none());
        if let Some(row) = lengths.clone().position(|length| length > self.columns) {
            return Some((row, Refusal::Width { columns: longest, grid: self.columns }));
        } else if height > self.rows || must_fill && height < self.rows {
            return Some((0, Refusal::Height { rows: height, grid: self.rows }));
        } else if must_fill && !has_blank && longest < self.columns {
            return Some((0, Refusal::Width { columns: longest, grid: self.columns }));
        } else if !must_fill && longest == 0 {
            return Some((0, Refusal::Empty));
        } else if let Some((row, length)) = lengths.enumerate().find(|&(_, length)| !has_blank && length < longest) {
            return Some((row, Refusal::ShortRow { row: row + 1, length, columns: longest }));
        }
        let width = if must_fill { self.columns } else { longest };
        for &Layer { field, min, max } in self.layers {
            let Some(&(character, _)) = self.legend.iter().find(|entry| entry.1 == Some(field)) else { continue };
            let (mut found, mut excess) = (0, None);
            for (row, squares) in rows.clone().enumerate() {
                for square in squares.chain(core::iter::repeat(' ')).take(width) {
                    found += usize::from(self.legend.contains(&(square, Some(field))));
                    excess = excess.or((found > max).then_some((row, square)));
                }
            }
            match excess {
                Some((row, written)) if max == 1 => {
                    return Some((row, Refusal::Second { character, written, row: row + 1 }));
                }
                Some((row, _)) => return Some((row, Refusal::Count { character, found, limit: max })),
                None if found < min => return Some((0, Refusal::Count { character, found, limit: min })),
                None => {}
            }
        }
        None
    }
}

/// Why a legend makes no state of a board. It prints as what follows "the board". Rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each prints what its members are")]
pub enum Refusal {
    Empty,
    Width { columns: usize, grid: usize },
    Height { rows: usize, grid: usize },
    ShortRow { row: usize, length: usize, columns: usize },
    Second { character: char, written: char, row: usize },
    Count { character: char, found: usize, limit: usize },
}

impl Refusal {
    /// How to mend the board or the rules.
    pub const fn help(self) -> &'static str {
        match self {
            Self::Width { columns: own, grid } | Self::Height { rows: own, grid } if own < grid => {
                "fill the grid, or add `size: Size` to the state"
            }
            Self::Width { .. } | Self::Height { .. } => "make the board smaller, or the `grid` larger",
            Self::Empty => "give it a row of at least one character",
            Self::ShortRow { .. } => "make the rows equally long, or put `' '` in the legend to fill them with blanks",
            Self::Count { found, limit, .. } if found < limit => {
                "add what it lacks or, to allow any number, make that field a set: `{Cell}`"
            }
            Self::Second { .. } | Self::Count { .. } => {
                "remove the extra or, to allow any number, make that field a set: `{Cell}`"
            }
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("is empty"),
            Self::Width { columns, grid } => {
                write!(f, "is {} wide, and the grid has {grid}", count(columns as u64, "column"))
            }
            Self::Height { rows, grid } => write!(f, "is {} high, and the grid has {grid}", count(rows as u64, "row")),
            Self::ShortRow { row, length, columns } => {
                write!(f, "has {} in row {row}, and {columns} in its longest", count(length as u64, "character"))
            }
            Self::Second { character, written, row } => {
                write!(f, "has a second `{character}` in row {row}")?;
                if written == character { Ok(()) } else { write!(f, ", as `{written}`") }
            }
            Self::Count { character, found: 0, limit: 1 } => write!(f, "has no `{character}`"),
            Self::Count { character, found, limit } => {
                let bound = if found > limit { "holds at most" } else { "needs at least" };
                write!(f, "has {found} of `{character}`, and a state {bound} {limit}")
            }
        }?;
        match *self {
            Self::Width { columns: own, grid } | Self::Height { rows: own, grid } if own < grid => {
                f.write_str("; a smaller board needs a field of the type `Size`")
            }
            _ => Ok(()),
        }
    }
}
