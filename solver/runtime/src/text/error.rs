//! Why text is no state or move.

use core::error::Error;
use core::fmt::{self, Formatter, Write};
use core::ops::Range;

use solver_core::codec::Misfit;
use solver_core::layout::Layout;

use crate::generated::{Inner, MoveName, Part};

/// The most bytes of the culprit that an error keeps.
const EXCERPT: usize = 31;
/// The most names that an error lists.
const LISTED: usize = 16;

/// Why text is not a state or a move of the puzzle: what is wrong, and where.
///
/// It prints as ``field `boat`: expected `L | R`, found `Q` (column 1)``.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ParseError {
    start: usize,
    end: usize,
    line: usize,
    column: usize,
    /// The field or argument that was being read, and the type in it that was.
    within: Option<Inner>,
    problem: Problem,
    excerpt: [u8; EXCERPT],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Problem {
    /// A token is spelt wrongly. This is the rest of a sentence that begins with it.
    Malformed(&'static str),
    /// Something else stands where this must.
    Expected(&'static str),
    /// A record or a collection does not begin with this bracket.
    Unopened(char),
    /// Another bracket comes before this one, which would end the collection.
    Unended(char),
    /// The text ends inside this bracket or quote.
    Unclosed(char),
    /// So many terms make no value of the type.
    Misfit(Misfit, usize),
    /// An atom is of the wrong kind, and this says why.
    Quotes(&'static str),
    /// A move has none of these names.
    UnknownMove(&'static [MoveName]),
    /// A field has none of these names.
    UnknownField(&'static [Part]),
    /// A state with named fields lacks this one.
    MissingField(&'static str),
}

impl ParseError {
    pub(super) fn new(text: &str, Range { start, end }: Range<usize>, problem: Problem) -> Self {
        let (mut excerpt, kept) = ([0; EXCERPT], EXCERPT.min(end - start));
        excerpt[..kept].copy_from_slice(&text.as_bytes()[start..start + kept]);
        let advance = |(line, column), next| if next == '\n' { (line + 1, 1) } else { (line, column + 1) };
        let (line, column) = text[..start].chars().fold((1, 1), advance);
        Self { start, end, line, column, within: None, problem, excerpt }
    }

    /// Says what was being read, unless something inside that has been said to be.
    pub(super) fn within(self, part: &'static Part, layout: Layout<'_>) -> Self {
        Self { within: self.within.or(Some(Inner::new(part, layout))), ..self }
    }

    /// The bytes of the text that are at fault. The range is empty if the text ends too soon.
    pub const fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The line on which the mistake begins, from 1.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// The character of that line at which the mistake begins, from 1.
    pub const fn column(&self) -> usize {
        self.column
    }

    /// The name of the field that was being read, if any.
    pub const fn field(&self) -> Option<&'static str> {
        if let Some(within) = self.within { within.part.field() } else { None }
    }

    /// Writes the culprit, cut if it is long, with nothing in it that a terminal would obey.
    fn write_found(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let len = self.end - self.start;
        let Some(kept) = self.excerpt[..len.min(EXCERPT)].utf8_chunks().next() else {
            return f.write_str("the end of the text");
        };
        f.write_char('`')?;
        for character in kept.valid().chars() {
            match character {
                '\'' | '"' | '\\' => f.write_char(character)?,
                _ => write!(f, "{}", character.escape_debug())?,
            }
        }
        f.write_str(if len > EXCERPT { "…`" } else { "`" })
    }

    fn write_problem(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let explain = |f: &mut Formatter<'_>, misfit, len| {
            self.within.map_or(Ok(()), |within| within.explain(f, misfit, &|f| self.write_found(f), len))
        };
        match self.problem {
            Problem::Unclosed(opener) => return write!(f, "this `{opener}` is never closed"),
            Problem::Misfit(misfit, len) => return explain(f, misfit, len),
            Problem::Quotes(cause) => return explain(f, Misfit::Outside, 1).and_then(|()| write!(f, "; {cause}")),
            Problem::Malformed(cause) => return self.write_found(f).and_then(|()| write!(f, " {cause}")),
            Problem::Expected(what) => write!(f, "expected {what}")?,
            Problem::Unopened(open) => {
                write!(f, "expected `{open}` to begin a value of `")?;
                self.within.map_or(Ok(()), |within| within.write_type(f))?;
                f.write_char('`')?;
            }
            Problem::Unended(close) => {
                write!(
                    f,
                    "expected {} or `{close}`",
                    if self.within.is_none_or(Inner::is_flat) { "an atom" } else { "a term" }
                )?;
            }
            Problem::MissingField(name) => return write!(f, "the field `{name}` is missing"),
            Problem::UnknownMove(names) => write_choices(f, "moves", &mut names.iter().map(|it| it.name))?,
            Problem::UnknownField(fields) => write_choices(f, "fields", &mut fields.iter().map(|it| it.owner.name()))?,
        }
        f.write_str(", found ")?;
        self.write_found(f)
    }
}

fn write_choices(f: &mut Formatter<'_>, plural: &str, names: &mut dyn Iterator<Item = &str>) -> fmt::Result {
    write!(f, "expected one of the {plural} `")?;
    for (place, name) in names.take(LISTED).enumerate() {
        write!(f, "{}{name}", if place == 0 { "" } else { " | " })?;
    }
    f.write_str(if names.next().is_some() { " | …`" } else { "`" })
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(within) = self.within {
            write!(f, "{}: ", within.part.owner)?;
        }
        self.write_problem(f)?;
        match self.line {
            1 => write!(f, " (column {})", self.column),
            line => write!(f, " (line {line}, column {})", self.column),
        }
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "ParseError({self})")
    }
}

impl Error for ParseError {}
