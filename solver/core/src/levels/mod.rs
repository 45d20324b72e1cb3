//! Boards as text: splits a file of levels into boards, packs one, and prints one.
//!
//! A *row* is a line that is not blank and has only the board's characters, and rows that follow each other are a
//! board. Any other line is a comment, a title, or a row with a mistake.

mod lines;
mod split;

use core::fmt::{self, Display, Formatter, Write};
use core::iter;

use self::lines::Lines;
pub use self::split::Boards;
use crate::bits::{get, put};
use crate::codec::{Reader, Writer};
use crate::grid::{Grid, Refusal};
use crate::layout::{Atoms, Collection, Layout};
use crate::words::count;

/// What a web page has in place of a space.
const NO_BREAK_SPACE: char = '\u{a0}';

/// A bounded sequence of bounded sequences of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardType<'a> {
    rows: Collection,
    row: Collection,
    squares: Atoms<'a>,
    legend: Option<&'a Grid<'a>>,
}

impl<'a> BoardType<'a> {
    /// The type that has `layout`, which must be a board's.
    pub const fn new(layout: Layout<'a>) -> Self {
        let squares = layout.first().first().atoms().expect("a row holds characters");
        Self { rows: layout.collection(), row: layout.first().collection(), squares, legend: None }
    }

    /// The same type for the `Read` of a `legend`, which says why it refuses a board.
    #[must_use]
    pub const fn with_legend(self, legend: Option<&'a Grid<'a>>) -> Self {
        Self { legend, ..self }
    }

    /// Each board of `text`, after its title. One with a mistake still counts, so that the later ones keep their numbers.
    pub fn split(self, text: &'a str) -> Boards<'a> {
        Boards::new(self, text)
    }

    /// Writes the board that is packed in `words`: its rows without trailing blanks, and a line feed between them.
    pub fn write(self, words: &[u64], out: &mut dyn Write) -> fmt::Result {
        for (place, at) in Reader::new(self.rows, words, 0).enumerate() {
            out.write_str(if place == 0 { "" } else { "\n" })?;
            let mut blanks = 0;
            for at in Reader::new(self.row, words, at) {
                let value = self.squares.value(get(words, at, self.squares.width().into()));
                match char::from_u32(value as u32).unwrap_or(char::REPLACEMENT_CHARACTER) {
                    ' ' => blanks += 1,
                    square => write!(out, "{:1$}{square}", "", core::mem::take(&mut blanks))?,
                }
            }
        }
        Ok(())
    }

    /// The characters that a row may have, as the rules would list them.
    pub fn alphabet(self) -> impl Display {
        Alphabet(self.squares)
    }

    fn code(self, character: char) -> Option<u64> {
        let code = self.squares.code(character as i64);
        if code.is_none() && character == NO_BREAK_SPACE { self.code(' ') } else { code }
    }

    fn holds(self, character: char) -> bool {
        self.code(character).is_some()
    }

    fn holds_all(self, text: &str) -> bool {
        text.chars().all(|it| self.holds(it))
    }

    fn holds_digit(self) -> bool {
        ('0'..='9').any(|it| self.holds(it))
    }

    /// How many characters of `text` are squares, and not blanks.
    fn count_squares(self, text: &str) -> usize {
        lines::count(text, &|it| !it.is_whitespace() && self.holds(it))
    }
}

struct Alphabet<'a>(Atoms<'a>);

impl Display for Alphabet<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let character = |value: i64| char::from_u32(value as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
        for (place, &(low, high)) in self.0.ranges.iter().enumerate() {
            write!(f, "{}{:?}", if place == 0 { "" } else { " | " }, character(low))?;
            if high > low {
                write!(f, "{}{:?}", if high == low + 1 { " | " } else { "..=" }, character(high))?;
            }
        }
        Ok(())
    }
}

/// Rows that make a value of a [`BoardType`].
#[derive(Clone, Debug)]
pub struct Board<'a> {
    ty: BoardType<'a>,
    /// The text from its first row on.
    lines: Lines<'a>,
    height: usize,
    /// The length of its longest row, without trailing blanks.
    width: usize,
}

impl Board<'_> {
    /// The line of its first row, from 1.
    pub const fn line(&self) -> usize {
        self.lines.taken + 1
    }

    /// Writes it over the zeros in `words`.
    ///
    /// Blanks to the right of its longest row are dropped, and a row that is too short for the type is filled with them.
    pub fn pack(&self, words: &mut [u64]) {
        const FITS: &str = "the board was measured";
        let (ty, blank) = (self.ty, self.ty.code(' '));
        let mut rows = Writer::new(ty.rows, 0);
        for text in self.lines.clone().take(self.height) {
            let mut row = Writer::new(ty.row, rows.lane().expect(FITS));
            let mut codes = text.chars().take(self.width).map_while(|character| ty.code(character)).fuse();
            let mut places = 0..;
            let square = || places.next().and_then(|place| codes.next().or(blank.filter(|_| place < ty.row.min)));
            for code in iter::from_fn(square) {
                put(words, row.lane().expect(FITS), ty.squares.width().into(), code);
            }
            row.finish(words).expect(FITS);
        }
        rows.finish(words).expect(FITS);
    }

    fn add(&mut self, text: &str) -> Option<Problem> {
        let (ty, text) = (self.ty, text.trim_end());
        let (length, Collection { min, max, .. }) = (text.chars().count(), ty.row);
        (self.height, self.width) = (self.height + 1, self.width.max(length));
        Some(match text.chars().zip(1..).find(|&(character, _)| !ty.holds(character)) {
            Some((character, column)) if lines::is_run_length(ty, text) => Problem::RunLength { character, column },
            Some((character, column)) => Problem::Stray { character, column },
            None if length == 0 => Problem::BlankRow,
            None if ty.legend.is_some() => return None,
            None if length as u64 > max => Problem::RowLength { length, limit: max },
            None if (length as u64) < min && !ty.holds(' ') => Problem::RowLength { length, limit: min },
            None => return None,
        })
    }

    fn misfit(&self) -> Option<Mistake> {
        if let Some(legend) = self.ty.legend {
            let square = |it| if it == NO_BREAK_SPACE && self.ty.squares.code(it as i64).is_none() { ' ' } else { it };
            let rows = self.lines.clone().take(self.height).map(|text| text.trim_end().chars().map(square));
            let (row, refusal) = legend.refusal(rows)?;
            return Some(Mistake { line: self.line() + row, problem: Problem::Legend(refusal) });
        }
        let limit = (self.height as u64).clamp(self.ty.rows.min, self.ty.rows.max);
        let problem = Problem::RowCount { rows: self.height, limit };
        (limit != self.height as u64).then_some(Mistake { line: self.line(), problem })
    }
}

/// Why some lines are no board of the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// What is wrong with a board. It prints as what follows "the board".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A character that the type lacks.
    Stray {
        /// Which.
        character: char,
        /// Its place in the line, from 1.
        column: usize,
    },
    /// A count before a square, or a `|` between rows.
    RunLength {
        /// The first character that the type lacks.
        character: char,
        /// Its place in the line, from 1.
        column: usize,
    },
    /// A line of blanks that seems to lie inside a board.
    BlankRow,
    /// A row that is more likely a title.
    Heading,
    /// A row is too long or too short.
    RowLength {
        /// How many characters it has.
        length: usize,
        /// The bound that it breaks.
        limit: u64,
    },
    /// There are too many rows, or too few.
    RowCount {
        /// How many there are.
        rows: usize,
        /// The bound that they break.
        limit: u64,
    },
    /// The legend makes no state of it.
    Legend(Refusal),
    /// The text has a NUL in it, as UTF-16 does when it is taken for UTF-8. Nothing after that is read.
    NotText,
    /// The text is XML or HTML. Nothing after that is read.
    Markup,
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bound = |size: usize, limit| if size as u64 > limit { "takes at most" } else { "needs at least" };
        match *self {
            Self::Stray { character, column } => {
                match character {
                    '\t' => f.write_str("has a tab"),
                    ' ' => f.write_str("has a stray space"),
                    char::REPLACEMENT_CHARACTER => f.write_str("has a character that is not UTF-8"),
                    _ if character.is_ascii() => write!(f, "has a stray {character:?}"),
                    _ => write!(f, "has a stray {character:?} (U+{:04X})", u32::from(character)),
                }?;
                write!(f, " in column {column}")
            }
            Self::RunLength { character, column } => write!(
                f,
                "looks run-length encoded ({character:?} in column {column}), which is not read: write out each square, \
                 and each row on a line of its own"
            ),
            Self::BlankRow => f.write_str(
                "has a row of blanks: give the row a visible character or, if it parts two boards, empty the line",
            ),
            Self::Heading => f.write_str(
                "has a row that looks like a title: if it is one, begin it with `;`, and if not, write a comment above it",
            ),
            Self::RowLength { length, limit } => {
                let squares = count(length as u64, "character");
                write!(f, "has a row of {squares}, but `Read` {} {limit}", bound(length, limit))
            }
            Self::RowCount { rows, limit } => {
                write!(f, "has {}, but `Read` {} {limit}", count(rows as u64, "row"), bound(rows, limit))
            }
            Self::Legend(refusal) => refusal.fmt(f),
            Self::NotText => f.write_str("is not UTF-8 text: it has NUL bytes, as UTF-16 does"),
            Self::Markup => f.write_str("is XML, as an `.slc` file is, or HTML: export the levels as plain text"),
        }
    }
}
