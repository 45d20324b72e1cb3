//! Splits the text form into atoms and brackets. A string gives its characters one at a time.

use core::ops::Range;

use super::error::{ParseError, Problem};

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(i64),
    Character(char),
    /// A bracket, or a mark that means nothing.
    Mark(char),
    End,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// Where the last token began.
    start: usize,
    at: usize,
    is_in_string: bool,
}

/// A byte order mark and a zero-width space come along unseen with pasted text.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

fn is_curly_quote(character: char) -> bool {
    matches!(character, '‘' | '’' | '“' | '”' | '„')
}

fn is_in_word(character: char) -> bool {
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || character == '_'
    } else {
        !is_space(character) && !is_curly_quote(character)
    }
}

impl<'a> Lexer<'a> {
    pub(super) const fn new(text: &'a str) -> Self {
        Self { text, start: 0, at: 0, is_in_string: false }
    }

    /// The bytes of the last token.
    pub(super) const fn range(&self) -> Range<usize> {
        self.start..self.at
    }

    /// An error from `start` to the end of the last token.
    pub(super) fn error_from(&self, start: usize, problem: Problem) -> ParseError {
        ParseError::new(self.text, start..self.at, problem)
    }

    /// An error at the last token.
    pub(super) fn error(&self, problem: Problem) -> ParseError {
        self.error_from(self.start, problem)
    }

    /// The next token. The commonest are told from a byte or two.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Token<'a>, ParseError> {
        let bytes = self.text.as_bytes();
        let at = self.at + usize::from(!self.is_in_string && bytes.get(self.at) == Some(&b' '));
        let token = match (self.is_in_string, &bytes[at..]) {
            (true, &[plain @ (b' ' | b'#'..=b'[' | b']'..=b'~'), ..]) => Token::Character(plain.into()),
            (false, &[mark @ (b'(' | b')' | b'{' | b'}'), ..]) => Token::Mark(mark.into()),
            (false, &[digit @ b'0'..=b'9', b' ' | b')' | b'}', ..]) => Token::Number((digit - b'0').into()),
            _ => return self.any_token(),
        };
        (self.start, self.at) = (at, at + 1);
        Ok(token)
    }

    fn any_token(&mut self) -> Result<Token<'a>, ParseError> {
        loop {
            if self.is_in_string {
                match self.in_string()? {
                    Some(character) => return Ok(Token::Character(character)),
                    None => self.is_in_string = false,
                }
            }
            self.take_while(|character| is_space(character) || character == ',');
            self.start = self.at;
            let Some(first) = self.rest().chars().next() else { return Ok(Token::End) };
            if !first.is_ascii_alphabetic()
                && let Some(number) = self.number()?
            {
                return Ok(Token::Number(number));
            }
            if is_in_word(first) {
                return Ok(Token::Word(self.take_while(is_in_word)));
            }
            self.at += first.len_utf8();
            match first {
                '"' if self.is_string_closed() => self.is_in_string = true,
                '"' => return Err(self.error(Problem::Unclosed('"'))),
                '\'' => return self.character().map(Token::Character),
                _ if is_curly_quote(first) => return Err(self.malformed("is a curly quote; type `\"` or `'`")),
                _ => return Ok(Token::Mark(first)),
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|character| self.at += character.len_utf8())
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let len = rest.len() - rest.trim_start_matches(wanted).len();
        self.at += len;
        &rest[..len]
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest().starts_with(mark) && self.take().is_some()
    }

    fn malformed(&self, cause: &'static str) -> ParseError {
        self.error(Problem::Malformed(cause))
    }

    /// A Rust integer literal with any sign, bare or in square brackets. Takes nothing if there is none.
    fn number(&mut self) -> Result<Option<i64>, ParseError> {
        let bracketed = self.eat('[');
        self.take_while(is_space);
        let negative = !self.eat('+') && (self.eat('-') || self.eat('−'));
        self.take_while(is_space);
        let is_number = self.rest().starts_with(|first: char| first.is_ascii_digit());
        let literal = if is_number { self.take_while(|next| is_in_word(next) || next == '.') } else { "" };
        if bracketed {
            self.take_while(is_space);
        }
        if !is_number || bracketed && !self.eat(']') {
            self.at = self.start;
            return Ok(None);
        }
        let (radix, digits) = match literal.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits),
            Some(("0o", digits)) => (8, digits),
            Some(("0b", digits)) => (2, digits),
            _ => (10, literal),
        };
        let magnitude = magnitude(digits, radix).ok_or_else(|| self.malformed("is not a whole number"))?;
        let number = (if negative { -magnitude } else { magnitude }).try_into();
        number.map(Some).map_err(|_| self.malformed("does not fit in 64 bits"))
    }

    /// What follows an opening `'`.
    fn character(&mut self) -> Result<char, ParseError> {
        let character = match self.take() {
            Some('\\') => Some(self.escape()?),
            Some('\'') if !self.rest().starts_with('\'') => return Err(self.malformed("holds no character")),
            other => other,
        };
        if let Some(character) = character.filter(|_| self.eat('\'')) {
            return Ok(character);
        }
        self.take_while(|character| character != '\'');
        Err(if self.eat('\'') {
            self.malformed("has several characters, which need double quotes")
        } else {
            self.error(Problem::Unclosed('\''))
        })
    }

    /// Whether the string that has just begun ever ends. If not, what follows it would pass for its characters.
    fn is_string_closed(&self) -> bool {
        let mut escaped = false;
        self.rest().bytes().any(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        })
    }

    /// The next character of the string, if it has one more.
    fn in_string(&mut self) -> Result<Option<char>, ParseError> {
        // As in Rust, a backslash at the end of a line joins it to the next, and CRLF is one line end.
        while self.rest().starts_with("\\\n") || self.rest().starts_with("\\\r\n") {
            self.at += 1;
            self.take_while(|character| matches!(character, ' ' | '\t' | '\r' | '\n'));
        }
        self.start = self.at;
        match self.take() {
            Some('"') => Ok(None),
            Some('\\') => self.escape().map(Some),
            Some('\r') if self.eat('\n') => Ok(Some('\n')),
            other => Ok(other),
        }
    }

    /// What follows a backslash.
    fn escape(&mut self) -> Result<char, ParseError> {
        let from_hex = |digits| char::from_u32(magnitude(digits, 16)?.try_into().ok()?);
        let character = match self.take() {
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('0') => Some('\0'),
            same @ Some('\\' | '\'' | '"') => same,
            Some('x') => self.rest().get(..2).and_then(from_hex).filter(char::is_ascii).inspect(|_| self.at += 2),
            Some('u') if self.eat('{') => from_hex(self.take_while(is_in_word)).filter(|_| self.eat('}')),
            _ => None,
        };
        character.ok_or_else(|| self.malformed("is not one of Rust's escapes; a backslash itself is `\\\\`"))
    }
}

/// The value of `digits`, which may have `_` among them. One that is too large stays too large.
fn magnitude(digits: &str, radix: u32) -> Option<i128> {
    let mut digits = digits.chars().filter(|&digit| digit != '_').map(|digit| digit.to_digit(radix));
    let first = digits.next()??.into();
    digits.try_fold(first, |sum: i128, digit| Some(sum.saturating_mul(radix.into()).saturating_add(digit?.into())))
}
