//! Reads states and moves, led by their types, straight into packed words.

use solver_core::bits::{get, put};
use solver_core::code::{Scratch, encode};
use solver_core::codec::{Misfit, Writer};
use solver_core::layout::{Atoms, Form, Kind, Layout, MAX_STATE_BITS};

use super::error::{ParseError, Problem};
use super::lexer::{Lexer, Token};
use crate::Puzzle;
use crate::generated::{MoveName, Part};

type Parsed<T = ()> = Result<T, ParseError>;

/// Reads a state's words.
pub fn parse_state<const N: usize>(text: &str, fields: &'static [Part]) -> Parsed<[u64; N]> {
    let mut words = [0; N];
    state(&mut Lexer::new(text), fields, &mut words).map(|()| words)
}

fn state(lexer: &mut Lexer<'_>, fields: &'static [Part], words: &mut [u64]) -> Parsed {
    let mut ahead = lexer.clone();
    if ahead.next() == Ok(Token::Mark('{')) && field_name(&mut ahead).is_ok() && ahead.next() == Ok(Token::Mark(':')) {
        match fields.len() {
            ..=256 => named_fields::<4>(lexer, fields, words)?,
            _ => named_fields::<{ (MAX_STATE_BITS / 64) as usize }>(lexer, fields, words)?,
        }
    } else {
        fields.iter().try_for_each(|field| whole(lexer, field, words))?;
    }
    expect(lexer, Token::End, "the end of the state")
}

/// `{ name: value, … }`, in any order. A bit of `WORDS` marks each field, and only the largest states need much stack.
#[inline(never)]
fn named_fields<const WORDS: usize>(lexer: &mut Lexer<'_>, fields: &'static [Part], words: &mut [u64]) -> Parsed {
    let (_, opened, mut seen) = (lexer.next()?, lexer.range().start, [0; WORDS]);
    loop {
        let token = field_name(lexer)?;
        let place = match fields.iter().position(|field| token == Token::Word(field.owner.name())) {
            Some(place) if get(&seen, place as u64, 1) == 0 => place,
            Some(_) => return Err(lexer.error(Problem::Malformed("is given twice"))),
            None if token == Token::Mark('}') => break,
            None if token == Token::End => return Err(lexer.error_from(opened, Problem::Unclosed('{'))),
            None => return Err(lexer.error(Problem::UnknownField(fields))),
        };
        put(&mut seen, place as u64, 1, 1);
        expect(lexer, Token::Mark(':'), "`:` after the field's name")?;
        whole(lexer, &fields[place], words)?;
    }
    let missing = (0..).zip(fields).find(|&(place, _)| get(&seen, place, 1) == 0);
    missing.map_or(Ok(()), |(_, field)| Err(lexer.error(Problem::MissingField(field.owner.name()))))
}

/// The next token, after the star that a trace puts before a field that has changed.
fn field_name<'t>(lexer: &mut Lexer<'t>) -> Parsed<Token<'t>> {
    lexer.next().and_then(|token| if token == Token::Mark('*') { lexer.next() } else { Ok(token) })
}

/// Reads a move. Any of its arguments fits in `scratch`.
pub fn parse_move<S: Puzzle>(text: &str, names: &'static [MoveName], scratch: &mut [u64]) -> Parsed<S::Move> {
    move_index(&mut Lexer::new(text), names, scratch).map(|index| S::move_at(index))
}

fn move_index(lexer: &mut Lexer<'_>, names: &'static [MoveName], scratch: &mut [u64]) -> Parsed<u64> {
    let token = lexer.next()?;
    let Some(name) = names.iter().find(|name| token == Token::Word(name.name)) else {
        return Err(lexer.error(Problem::UnknownMove(names)));
    };
    let mut ordinal = 0;
    if !name.arguments.is_empty() {
        expect(lexer, Token::Mark('('), "`(` and the move's arguments")?;
        for part in name.arguments {
            scratch.fill(0);
            whole(lexer, part, scratch)?;
            ordinal = ordinal * part.layout.node().count + encode(part.layout, scratch, 0);
        }
        expect(lexer, Token::Mark(')'), "`)` after the last argument")?;
    }
    expect(lexer, Token::End, "the end of the move")?;
    Ok(name.first + ordinal)
}

fn expect(lexer: &mut Lexer<'_>, token: Token<'_>, what: &'static str) -> Parsed {
    if lexer.next()? == token { Ok(()) } else { Err(lexer.error(Problem::Expected(what))) }
}

/// The value of a field or an argument.
fn whole(lexer: &mut Lexer<'_>, part: &'static Part, words: &mut [u64]) -> Parsed {
    let first = lexer.next().map_err(|error| error.within(part, part.layout))?;
    Parser { lexer, part }.value(part.layout, first, words, part.first_bit())
}

/// Reads the terms of one part. Each method is given the first token of its term.
struct Parser<'l, 't> {
    lexer: &'l mut Lexer<'t>,
    part: &'static Part,
}

impl<'t> Parser<'_, 't> {
    /// Writes a term over the zeros at bit `at`.
    fn value(&mut self, layout: Layout<'_>, first: Token<'t>, words: &mut [u64], at: u64) -> Parsed {
        let read = match layout.node().form {
            Form::Atom(_) | Form::Union(_) => self.code(layout, first).map(|it| put(words, at, layout.node().bits, it)),
            Form::Record(_) => self.open(first, '(').and_then(|opened| self.members(layout, 0, opened, words, at)),
            _ => self.collection(layout, first, words, at),
        };
        read.map_err(|error| error.within(self.part, layout))
    }

    /// The code of a term.
    #[inline(always)]
    fn code(&mut self, layout: Layout<'_>, first: Token<'t>) -> Parsed<u64> {
        let code = match (layout.atoms(), layout.node().form) {
            (Some(atoms), _) => self.atom(atoms, first),
            (_, Form::Union(_)) => self.alternative(layout, first),
            _ => {
                let mut scratch = Scratch::default();
                self.value(layout, first, &mut scratch, 0).map(|()| encode(layout, &scratch, 0))
            }
        };
        code.map_err(|error| error.within(self.part, layout))
    }

    fn atom(&self, atoms: Atoms<'_>, token: Token<'_>) -> Parsed<u64> {
        let value = match (atoms.kind, token) {
            (Kind::Symbol, Token::Word(word)) => {
                let mut values = atoms.ranges.iter().flat_map(|&(low, high)| low..=high);
                values.find(|&value| self.part.symbols[value as usize] == word)
            }
            (Kind::Bool, Token::Word(word)) => word.parse::<bool>().ok().map(i64::from),
            (Kind::Number, Token::Number(number)) => Some(number),
            (Kind::Character, Token::Character(character)) => Some(character as i64),
            (Kind::Character, Token::End | Token::Mark('(' | ')' | '{' | '}')) => None,
            (Kind::Character, _) => return Err(self.lexer.error(Problem::Quotes("characters go in quotes"))),
            (_, Token::Character(_)) => return Err(self.lexer.error(Problem::Quotes("only characters go in quotes"))),
            _ => None,
        };
        value.and_then(|value| atoms.code(value)).ok_or_else(|| self.outside())
    }

    fn outside(&self) -> ParseError {
        self.lexer.error(Problem::Misfit(Misfit::Outside, 1))
    }

    /// A symbol or a tagged record. Like a move, that may also be written `Ready(2)`.
    fn alternative(&mut self, union: Layout<'_>, first: Token<'t>) -> Parsed<u64> {
        let (opened, is_open) = (self.lexer.range().start, first == Token::Mark('('));
        let tag = if is_open { self.lexer.next()? } else { first };
        let mut before = 0;
        for layout in union.members() {
            if tag != Token::Word(self.part.symbols[layout.tag() as usize]) || is_open && layout.atoms().is_some() {
                before += layout.node().count;
                continue;
            }
            let mut scratch = Scratch::default();
            if layout.atoms().is_none() {
                if !is_open && self.lexer.clone().next() != Ok(Token::Mark('(')) {
                    return Err(self.outside());
                }
                let _bracket = (!is_open).then(|| self.lexer.next());
                self.members(layout, 1, opened, &mut scratch, 0).map_err(|error| error.within(self.part, layout))?;
            }
            return Ok(before + encode(layout, &scratch, 0));
        }
        Err(self.outside())
    }

    /// Where the bracket `open` stands, which `first` must be.
    fn open(&self, first: Token<'_>, open: char) -> Parsed<usize> {
        if first == Token::Mark(open) {
            Ok(self.lexer.range().start)
        } else {
            Err(self.lexer.error(Problem::Unopened(open)))
        }
    }

    /// The first token of the next term in the bracket that was `opened`, unless that ends.
    #[inline(always)]
    fn next_term(&mut self, opened: usize, [open, close]: [char; 2]) -> Parsed<Option<Token<'t>>> {
        match self.lexer.next()? {
            Token::Mark(mark) if mark == close => Ok(None),
            Token::End => Err(self.lexer.error_from(opened, Problem::Unclosed(open))),
            Token::Mark(')' | '}' | '[' | ']') => Err(self.lexer.error(Problem::Unended(close))),
            token => Ok(Some(token)),
        }
    }

    /// The rest of a record, of whose members so many are `read`.
    fn members(&mut self, record: Layout<'_>, read: usize, opened: usize, words: &mut [u64], mut at: u64) -> Parsed {
        for (place, member) in record.members().enumerate() {
            if place >= read {
                let Some(first) = self.next_term(opened, ['(', ')'])? else {
                    return Err(self.lexer.error_from(opened, Problem::Misfit(Misfit::TooFew, place)));
                };
                self.value(member, first, words, at)?;
            }
            at += member.node().bits;
        }
        let excess = self.next_term(opened, ['(', ')'])?;
        excess.map_or(Ok(()), |_| Err(self.lexer.error(Problem::Expected("`)` after the record's last member"))))
    }

    fn collection(&mut self, layout: Layout<'_>, first: Token<'t>, words: &mut [u64], at: u64) -> Parsed {
        let (element, is_sequence) = (layout.first(), matches!(layout.node().form, Form::Sequence(..)));
        let brackets = if is_sequence { ['(', ')'] } else { ['{', '}'] };
        let (opened, mut writer) = (self.open(first, brackets[0])?, Writer::new(layout.collection(), at));
        // Elements past the capacity are still counted, so that the error can say how many there are.
        let (mut fits, mut len) = (Ok(()), 0);
        let (atoms, width) = (element.atoms(), element.node().bits);
        while let Some(first) = self.next_term(opened, brackets)? {
            let start = self.lexer.range().start;
            if atoms.is_some() && matches!(first, Token::Mark('(' | '{')) {
                return Err(self.lexer.error(Problem::Unended(brackets[1])));
            }
            fits = match is_sequence.then(|| writer.lane()) {
                Some(Ok(lane)) if atoms.is_some() => {
                    Ok(self.code(element, first).map(|code| put(words, lane, width, code))?)
                }
                Some(Ok(lane)) => self.value(element, first, words, lane).map(Ok)?,
                Some(Err(misfit)) => self.value(element, first, &mut [], 0).map(|()| Err(misfit))?,
                None => self.code(element, first).map(|code| writer.insert(words, code))?,
            };
            if fits == Err(Misfit::Duplicate) {
                return Err(self.lexer.error_from(start, Problem::Misfit(Misfit::Duplicate, 1)));
            }
            len += 1;
        }
        let finished = fits.and_then(|()| writer.finish(words));
        finished.map_err(|misfit| self.lexer.error_from(opened, Problem::Misfit(misfit, len)))
    }
}
