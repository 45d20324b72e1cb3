//! Boards as text: splits a file of levels into boards, packs one, and prints one.
//!
//! A *row* is a line that is not blank and has only the board's characters, and rows that follow each other are a
//! board. A line that is mostly such characters is a row with a mistake. Any other line is a title or a comment.

use core::fmt::{self, Display, Formatter, Write};
use core::iter;

use crate::bits::{get, put};
use crate::codec::{Reader, Writer};
use crate::layout::{Atoms, Collection, Layout};
use crate::words::count;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// What DOS editors put after the last line.
const END_OF_FILE: char = '\u{1a}';
/// What a web page has in place of a space.
const NO_BREAK_SPACE: char = '\u{a0}';

/// A bounded sequence of bounded sequences of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardType<'a> {
    rows: Collection,
    row: Collection,
    squares: Atoms<'a>,
}

impl<'a> BoardType<'a> {
    /// The type that has `layout`, which must be a board's.
    pub const fn new(layout: Layout<'a>) -> Self {
        let squares = layout.first().first().atoms().expect("a row holds characters");
        Self { rows: layout.collection(), row: layout.first().collection(), squares }
    }

    /// Each board of `text`. One with a mistake still counts, so that the later ones keep their numbers.
    pub fn split(self, text: &'a str) -> Boards<'a> {
        Boards { ty: self, lines: Lines { rest: text.trim_end_matches(END_OF_FILE), taken: 0 } }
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

    /// Whether `line` is a row, or is meant as one.
    fn is_row(self, line: &str) -> bool {
        let begins_with = |mark: &str| line.trim_start().starts_with(mark) && !mark.chars().all(|it| self.holds(it));
        let marks = line.chars().filter(|character| !character.is_whitespace());
        let (all, held) = marks.fold((0_usize, 0), |(all, held), it| (all + 1, held + usize::from(self.holds(it))));
        held > all / 2 && !begins_with(";") && !begins_with("//")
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

/// Lines that end in LF, CRLF or CR, each with its number.
#[derive(Clone, Debug)]
struct Lines<'a> {
    rest: &'a str,
    taken: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, end) = self.rest.split_at(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
        self.rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or_default();
        self.taken = self.taken.saturating_add(1);
        // Files that were joined have a mark at each seam.
        Some((self.taken, line.trim_start_matches(BYTE_ORDER_MARK)))
    }
}

/// The boards of a text.
#[derive(Clone, Debug)]
pub struct Boards<'a> {
    ty: BoardType<'a>,
    lines: Lines<'a>,
}

impl<'a> Iterator for Boards<'a> {
    type Item = Result<Board<'a>, Mistake>;

    fn next(&mut self) -> Option<Self::Item> {
        let ty = self.ty;
        loop {
            let lines = self.lines.clone();
            let (line, text) = self.lines.next()?;
            if text.contains('\0') && !ty.holds('\0') {
                self.lines.rest = "";
                return Some(Err(Mistake { line, problem: Problem::NotText }));
            }
            if ty.is_row(text) {
                let mut board = Board { ty, lines, height: 0, width: 0 };
                let mut mistake = board.add(line, text).err();
                for (line, text) in self.lines.by_ref().take_while(|&(_, text)| ty.is_row(text)) {
                    mistake = mistake.or(board.add(line, text).err());
                }
                return Some(mistake.or_else(|| board.misfit()).map_or(Ok(board), Err));
            }
        }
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
        for (_, text) in self.lines.clone().take(self.height) {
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

    fn add(&mut self, line: usize, text: &str) -> Result<(), Mistake> {
        let (ty, text) = (self.ty, text.trim_end());
        let (length, Collection { min, max, .. }) = (text.chars().count(), ty.row);
        (self.height, self.width) = (self.height + 1, self.width.max(length));
        let problem = match text.chars().zip(1..).find(|&(character, _)| !ty.holds(character)) {
            Some((character, column)) => Problem::Stray { character, column },
            None if length as u64 > max => Problem::RowLength { length, limit: max },
            None if (length as u64) < min && !ty.holds(' ') => Problem::RowLength { length, limit: min },
            None => return Ok(()),
        };
        Err(Mistake { line, problem })
    }

    fn misfit(&self) -> Option<Mistake> {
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
    /// The text has a NUL in it, as UTF-16 does when it is taken for UTF-8. Nothing after that is read.
    NotText,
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
            Self::RowLength { length, limit } => {
                let squares = count(length as u64, "character");
                write!(f, "has a row of {squares}, but `Read` {} {limit}", bound(length, limit))
            }
            Self::RowCount { rows, limit } => {
                write!(f, "has {}, but `Read` {} {limit}", count(rows as u64, "row"), bound(rows, limit))
            }
            Self::NotText => f.write_str("is not UTF-8 text: it has NUL bytes, as UTF-16 does"),
        }
    }
}
