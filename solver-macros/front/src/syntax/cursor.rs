//! Moving over tokens, and saying what was expected.

use solver_model::diagnostic::Diagnostic;
use solver_model::span::{Name, Span};
use solver_model::tokens::{Bracket, Token, TokenKind, spell};

use super::Parser;

impl<'a> Parser<'a> {
    /// The token `ahead` of the next, unless the innermost bracket ends first.
    pub(super) fn peek(&self, ahead: usize) -> Option<&'a Token> {
        self.tokens[..self.end].get(self.at + ahead)
    }

    pub(super) fn kind(&self) -> Option<&'a TokenKind> {
        self.peek(0).map(|token| &token.kind)
    }

    pub(super) fn at_end(&self) -> bool {
        self.at >= self.end
    }

    /// The next token or, at the end of the input, the last.
    pub(super) fn here(&self) -> Span {
        Span::token(self.at.min(self.tokens.len().saturating_sub(1)))
    }

    /// The tokens read since `first`, or else the next.
    pub(super) fn since(&self, first: usize) -> Span {
        if self.at > first { Span::token(first).to(Span::token(self.at - 1)) } else { self.here() }
    }

    pub(super) fn text(&self, span: Span) -> String {
        spell(self.tokens, self.spaced, span)
    }

    /// Whether the punctuation `marks` begins `ahead` of the next token.
    pub(super) fn is_at(&self, ahead: usize, marks: &str) -> bool {
        let matches =
            |(at, mark)| self.peek(ahead + at).is_some_and(|token| token.kind == TokenKind::Punctuation(mark));
        marks.chars().enumerate().all(matches)
    }

    pub(super) fn is(&self, marks: &str) -> bool {
        self.is_at(0, marks)
    }

    pub(super) fn eat(&mut self, marks: &str) -> bool {
        let found = self.is(marks);
        if found {
            self.spaced[self.at + 1..self.at + marks.len()].fill(false);
            self.at += marks.len();
        }
        found
    }

    pub(super) fn expect(&mut self, marks: &str) -> Option<()> {
        if self.eat(marks) { Some(()) } else { self.expected(&format!("`{marks}`")) }
    }

    /// The word `ahead` of the next token, with any `r#`, so that a raw identifier is never a keyword.
    pub(super) fn keyword(&self, ahead: usize) -> Option<&'a str> {
        self.peek(ahead).filter(|token| token.kind == TokenKind::Word).map(|token| token.text.as_str())
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.keyword(0) == Some(keyword);
        self.at += usize::from(found);
        found
    }

    /// A word, which is to be `what`.
    pub(super) fn name(&mut self, what: &str) -> Option<Name> {
        let Some(word) = self.peek(0).and_then(Token::word).filter(|&word| word != "_") else {
            return self.expected(what);
        };
        let name = Name { text: word.into(), span: self.here() };
        self.at += 1;
        Some(self.with_hyphens(name))
    }

    /// Shows the next token with no space before it.
    pub(super) fn join(&mut self) {
        if let Some(spaced) = self.spaced.get_mut(self.at) {
            *spaced = false;
        }
    }

    /// The bracket that opens `ahead` of the next token.
    pub(super) fn bracket(&self, ahead: usize) -> Option<Bracket> {
        if let TokenKind::Open(bracket, _) = self.peek(ahead)?.kind { Some(bracket) } else { None }
    }

    /// Passes one token, or one pair of brackets.
    pub(super) fn skip(&mut self) {
        self.at = if let Some(&TokenKind::Open(_, close)) = self.kind() { close as usize } else { self.at } + 1;
    }

    /// Passes tokens until `stop` holds, and tells whether it did before the innermost bracket ended.
    pub(super) fn skip_until(&mut self, stop: impl Fn(&Self) -> bool) -> bool {
        while !self.at_end() && !stop(self) {
            self.skip();
        }
        !self.at_end()
    }

    /// Parses all that the next brackets hold. Whether or not that succeeds, they are passed.
    pub(super) fn inside<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let Some(&TokenKind::Open(_, close)) = self.kind() else { return self.expected("a bracket") };
        let outer = std::mem::replace(&mut self.end, close as usize);
        self.at += 1;
        let mut parsed = parse(self);
        if parsed.is_some() && !self.at_end() {
            let close = &self.tokens[self.end].text;
            let help =
                (close != "}" && (self.is("=>") || self.is("->"))).then_some(super::foreign_formulas::IMPLIES_HELP);
            parsed = self.expected_with(&format!("`{close}`"), |error| help.into_iter().fold(error, Diagnostic::help));
        }
        (self.at, self.end) = (self.end + 1, outer);
        parsed
    }

    /// Parses what the next braces hold.
    pub(super) fn braces<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.bracket(0) == Some(Bracket::Curly) { self.inside(parse) } else { self.expected("`{`") }
    }

    /// Looks ahead with `parse`, and then forgets all that it read and reported.
    pub(super) fn peeking<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let (at, reported, said) = (self.at, self.diagnostics.len(), std::mem::take(&mut self.said));
        let was_peeking = std::mem::replace(&mut self.is_peeking, true);
        let parsed = parse(self);
        self.diagnostics.truncate(reported);
        (self.at, self.said, self.is_peeking) = (at, said, was_peeking);
        parsed
    }

    /// Whether `found` holds at any token directly inside the next brackets.
    pub(super) fn holds(&mut self, found: impl Fn(&Self) -> bool) -> bool {
        let search = |parser: &mut Self| {
            let found = parser.skip_until(&found);
            parser.at = parser.end;
            Some(found)
        };
        self.peeking(|parser| parser.inside(search)) == Some(true)
    }

    pub(super) fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.diagnostics.push(error);
        None
    }

    /// Reports `error`, unless one with the same message was reported this way before.
    pub(super) fn say_once(&mut self, error: Diagnostic) {
        if self.said.insert(error.message.clone()) {
            self.diagnostics.push(error);
        }
    }

    pub(super) fn expected<T>(&mut self, what: &str) -> Option<T> {
        self.expected_with(what, |error| error)
    }

    /// Reports that the next token is not `what`. If that token is itself a mistake, reports that instead.
    pub(super) fn expected_with<T>(&mut self, what: &str, advise: impl FnOnce(Diagnostic) -> Diagnostic) -> Option<T> {
        let found = match self.tokens.get(self.at) {
            Some(Token { kind: TokenKind::Invalid(error), .. }) => {
                self.say_once(self.with_whole_variable(error));
                return None;
            }
            Some(token) => format!("`{}`", token.text),
            None => "the end of the input".into(),
        };
        self.fail(advise(Diagnostic::error(self.here(), format!("expected {what}, found {found}"))))
    }
}
