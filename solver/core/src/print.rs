//! The language's notation for values and types, which users store: what it writes must always read back.

use core::fmt::{Error, Result, Write};

use crate::bits::get;
use crate::codec::Reader;
use crate::layout::{Atoms, Form, Kind, Layout, UNBOUNDED};
use crate::tree::{Outline, Packed, Tree};

/// The name and the type of each field of a state.
pub type Fields<'f, 'a> = &'f mut dyn Iterator<Item = (&'a str, Layout<'a>)>;

/// Writes values, given the names of the symbols.
pub struct Printer<'a, S> {
    /// The name of each symbol, by its value.
    pub symbols: &'a [S],
}

impl<S: AsRef<str>> Printer<'_, S> {
    /// One atom: `Left`, `'M'`, `-3` or `true`.
    pub fn atom(&self, out: &mut (impl Write + ?Sized), kind: Kind, value: i64) -> Result {
        match kind {
            Kind::Symbol => out.write_str(self.symbols[value as usize].as_ref()),
            Kind::Bool => write!(out, "{}", value != 0),
            Kind::Character => {
                out.write_char('\'')?;
                escaped(out, '\'', value)?;
                out.write_char('\'')
            }
            Kind::Number if (0..10).contains(&value) => out.write_char(char::from(b'0' + value as u8)),
            Kind::Number => write!(out, "{value}"),
        }
    }

    /// Any term.
    pub fn term(&self, out: &mut dyn Write, term: &dyn Tree) -> Result {
        let (is_bag, is_text) = match term.outline() {
            Outline::Atom(kind, value) => return self.atom(out, kind, value),
            Outline::Bracket { is_bag, is_text } => (is_bag, is_text),
        };
        let mut is_empty = true;
        out.write_char(if is_bag { '{' } else { '(' })?;
        term.each(&mut |inner| {
            match (core::mem::take(&mut is_empty), is_text) {
                (true, true) => out.write_char('"')?,
                (false, false) => out.write_char(' ')?,
                _ => {}
            }
            match inner.outline() {
                Outline::Atom(_, value) if is_text => escaped(out, '"', value),
                Outline::Atom(kind, value) => self.atom(out, kind, value),
                Outline::Bracket { .. } => self.term(out, inner),
            }
        })?;
        if is_text && !is_empty {
            out.write_char('"')?;
        }
        out.write_char(if is_bag { '}' } else { ')' })
    }

    /// The state in `words`: its `fields` side by side or, if `named`, as `{ name: value, … }`.
    pub fn state(&self, out: &mut dyn Write, fields: Fields<'_, '_>, words: &[u64], named: bool) -> Result {
        let (out, mut at) = (&mut Buffered { out, bytes: [0; BUFFER], len: 0 }, 0);
        for (place, (name, layout)) in fields.enumerate() {
            match (named, place) {
                (true, _) => write!(out, "{} {name}: ", if place == 0 { '{' } else { ',' })?,
                (false, 0) => {}
                (false, _) => out.write_char(' ')?,
            }
            self.field(out, Packed { layout, words, at })?;
            at += layout.node().bits;
        }
        out.write_str(if named { " }" } else { "" })?;
        out.flush()
    }

    /// [`term`](Self::term), with no dynamic call for an atom or a collection of atoms, which most fields are.
    fn field(&self, out: &mut Buffered<'_>, field: Packed<'_>) -> Result {
        let Packed { layout, words, at } = field;
        if let Some(atoms) = layout.atoms() {
            return self.atom(out, atoms.kind, atoms.value(get(words, at, layout.node().bits)));
        }
        let (is_bag, atoms) = match (layout.node().form, layout.first().atoms()) {
            (Form::Sequence(..), Some(atoms)) => (false, atoms),
            (Form::Bag(..) | Form::Set, Some(atoms)) => (true, atoms),
            _ => return self.term(out, &field),
        };
        let (width, is_text, mut is_empty) = (layout.first().node().bits, atoms.kind == Kind::Character, true);
        out.write_char(if is_bag { '{' } else { '(' })?;
        for read in Reader::new(layout.collection(), words, at) {
            let value = atoms.value(if is_bag { read } else { get(words, read, width) });
            if core::mem::take(&mut is_empty) == is_text {
                out.write_char(if is_text { '"' } else { ' ' })?;
            }
            if is_text { escaped(out, '"', value) } else { self.atom(out, atoms.kind, value) }?;
        }
        if is_text && !is_empty {
            out.write_char('"')?;
        }
        out.write_char(if is_bag { '}' } else { ')' })
    }

    /// An atom type: `L | R`, `0..=8`. The middle of a long one is cut.
    pub fn atoms(&self, out: &mut dyn Write, atoms: Atoms<'_>) -> Result {
        const SHOWN: usize = 16;
        if atoms.ranges == [(i64::MIN, i64::MAX)] {
            return out.write_str("int");
        }
        if (atoms.kind, atoms.count()) == (Kind::Bool, 2) {
            return out.write_str("bool");
        }
        let listed = |low: i64, high: i64| atoms.kind == Kind::Symbol || high.abs_diff(low) < 2 && low != 0;
        let mut pieces = atoms.ranges.iter().flat_map(|&(low, high)| {
            let last = if listed(low, high) { high } else { low };
            (low..=last).map(move |from| (from, if listed(low, high) { from } else { high }))
        });
        for (place, (low, high)) in pieces.by_ref().take(SHOWN).enumerate() {
            out.write_str(if place == 0 { "" } else { " | " })?;
            self.atom(out, atoms.kind, low)?;
            if low != high {
                out.write_str("..=")?;
                self.atom(out, atoms.kind, high)?;
            }
        }
        pieces.next().map_or(Ok(()), |_| out.write_str(" | …"))
    }

    /// A type with no names in it.
    pub fn layout(&self, out: &mut dyn Write, layout: Layout<'_>) -> Result {
        let mut members = layout.members().chain([layout.first()]);
        match layout.atoms() {
            Some(atoms) => self.atoms(out, atoms),
            None => form(out, layout.node().form, &mut |out| members.next().map_or(Ok(()), |it| self.layout(out, it))),
        }
    }
}

/// How many bytes of a state are gathered before they are written.
const BUFFER: usize = 128;

/// Gathers text, so that the writer gets a few long pieces in place of a call for each character.
struct Buffered<'a> {
    out: &'a mut dyn Write,
    bytes: [u8; BUFFER],
    len: usize,
}

impl Buffered<'_> {
    fn flush(&mut self) -> Result {
        self.out.write_str(str::from_utf8(&self.bytes[..core::mem::take(&mut self.len)]).or(Err(Error))?)
    }
}

impl Write for Buffered<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        let Some(room) = self.bytes[self.len..].get_mut(..text.len()) else {
            return self.flush().and_then(|()| self.out.write_str(text));
        };
        room.copy_from_slice(text.as_bytes());
        self.len += text.len();
        Ok(())
    }

    #[inline]
    fn write_char(&mut self, character: char) -> Result {
        match self.bytes.get_mut(self.len) {
            Some(byte) if character.is_ascii() => (*byte, self.len) = (character as u8, self.len + 1),
            _ => return self.write_str(character.encode_utf8(&mut [0; 4])),
        }
        Ok(())
    }
}

/// The outermost level of a type that is not of atoms. Each call of `member` writes the next type inside it.
pub fn form(out: &mut dyn Write, form: Form, member: &mut dyn FnMut(&mut dyn Write) -> Result) -> Result {
    let (open, members, between, close) = match form {
        Form::Atom(_) => ("", 1, "", ""),
        Form::Record(members) => ("(", members, ", ", ")"),
        Form::Union(alternatives) => ("", alternatives, " | ", ""),
        Form::Sequence(..) => ("[", 1, "", "]"),
        Form::Bag(..) | Form::Set => ("{", 1, "", "}"),
    };
    for place in 0..members {
        out.write_str(if place == 0 { open } else { between })?;
        member(out)?;
    }
    match form {
        Form::Sequence(_, UNBOUNDED) => {}
        Form::Sequence(min, max) if min == max => write!(out, "; {max}")?,
        Form::Sequence(0, max) | Form::Bag(0, max) => write!(out, "; ..={max}")?,
        Form::Sequence(min, max) | Form::Bag(min, max) => write!(out, "; {min}..={max}")?,
        _ => {}
    }
    out.write_str(close)
}

/// A character as it stands between two of `quote`, with Rust's escapes.
#[inline]
fn escaped(out: &mut (impl Write + ?Sized), quote: char, value: i64) -> Result {
    match char::from_u32(value as u32).unwrap_or(char::REPLACEMENT_CHARACTER) {
        other @ ('\'' | '"') if other != quote => out.write_char(other),
        plain @ (' '..='!' | '#'..='&' | '('..='[' | ']'..='~') => out.write_char(plain),
        character => write!(out, "{}", character.escape_debug()),
    }
}
