//! The macro's input as a flat list of tokens. It is plain data, which any thread may read.

use crate::diagnostic::Diagnostic;
use crate::span::Span;

/// How deep brackets may nest.
pub const MAX_NESTING: usize = 64;

/// The kinds of bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// `( )`.
    Round,
    /// `[ ]`.
    Square,
    /// `{ }`.
    Curly,
    /// The unseen brackets around a formula that a `macro_rules!` passed as one fragment.
    Fragment,
}

/// One token. Punctuation comes a character at a time, however it was spaced.
#[derive(Clone, Debug)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// As written.
    pub text: String,
}

/// The kinds of token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier, a keyword or `_`.
    Word,
    /// An integer, which may be too large for an `i64` until it is negated.
    Number(i128),
    /// A character.
    Character(char),
    /// A string.
    Text(String),
    /// One character of punctuation.
    Punctuation(char),
    /// An opening bracket, and the number of the token that closes it.
    Open(Bracket, u32),
    /// A closing bracket.
    Close,
    /// Something that only an attribute may hold, and what to say of it anywhere else.
    Invalid(Box<Diagnostic>),
}

impl Token {
    /// Its spelling without any `r#`, if it is a word.
    pub fn word(&self) -> Option<&str> {
        (self.kind == TokenKind::Word).then(|| self.text.strip_prefix("r#").unwrap_or(&self.text))
    }
}

/// The user's tokens. Brackets are balanced, and nest at most [`MAX_NESTING`] deep.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Every token, in order.
    pub tokens: Vec<Token>,
    /// Whether a space goes before each token. The parser corrects it where only the grammar can tell.
    pub spaced: Vec<bool>,
    /// The folder that the path of a file of levels leads from.
    pub folder: std::path::PathBuf,
}

impl Source {
    /// Every token, in order.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The tokens of `span`, tidily spelt.
    pub fn text(&self, span: Span) -> String {
        spell(&self.tokens, &self.spaced, span)
    }
}

/// [`Source::text`], for the parser, which holds the two halves of a source apart.
pub fn spell(tokens: &[Token], spaced: &[bool], span: Span) -> String {
    let mut text = String::new();
    for at in span.first as usize..tokens.len().min(span.last as usize + 1) {
        if spaced[at] && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&tokens[at].text);
    }
    text
}
