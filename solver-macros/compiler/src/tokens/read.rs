//! Flattens a token stream, without recursion.

use proc_macro2::token_stream::IntoIter;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use solver_model::diagnostic::Diagnostic;
use solver_model::span::Span;

use super::{Bracket, MAX_NESTING, Origin, Origins, Source, Token, TokenKind, literal};

/// Reads the user's tokens.
pub fn read(input: TokenStream) -> (Source, Origins) {
    let mut reader = Reader::default();
    reader.source.folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into();
    let mut streams: Vec<(IntoIter, Option<Opened>)> = vec![(input.into_iter(), None)];
    while let Some((trees, _)) = streams.last_mut() {
        match trees.next() {
            Some(TokenTree::Group(group)) => streams.extend(reader.open(group)),
            Some(leaf) => reader.leaf(leaf),
            None => {
                if let Some((_, Some(opened))) = streams.pop() {
                    reader.close(opened);
                }
            }
        }
    }
    (reader.source, reader.origins)
}

#[derive(Default)]
struct Reader {
    source: Source,
    origins: Origins,
    depth: usize,
    /// Whether the last token was punctuation that touched the next.
    joint: bool,
}

/// A bracket that is not closed yet.
struct Opened {
    at: usize,
    bracket: Bracket,
    group: Group,
}

impl Reader {
    fn here(&self) -> Span {
        Span::token(self.source.tokens.len())
    }

    fn leaf(&mut self, tree: TokenTree) {
        let kind = match &tree {
            TokenTree::Punct(punct) => TokenKind::Punctuation(punct.as_char()),
            TokenTree::Literal(token) => literal::read(token, self.here()),
            // rustc refuses this prefix, but the lexer for text lets it by.
            TokenTree::Ident(name) if name.to_string().starts_with("k#") => {
                TokenKind::Invalid(Box::new(Diagnostic::error(self.here(), "a name cannot begin with `k#`")))
            }
            _ => TokenKind::Word,
        };
        let joint = matches!(&tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        self.push(kind, tree.to_string(), tree.span(), Some(tree));
        self.joint = joint;
    }

    fn open(&mut self, group: Group) -> Option<(IntoIter, Option<Opened>)> {
        let (bracket, text) = match group.delimiter() {
            Delimiter::Parenthesis => (Bracket::Round, "("),
            Delimiter::Bracket => (Bracket::Square, "["),
            Delimiter::Brace => (Bracket::Curly, "{"),
            Delimiter::None if is_formula(&group) => (Bracket::Fragment, "("),
            Delimiter::None => return Some((group.stream().into_iter(), None)),
        };
        if self.depth == MAX_NESTING {
            let error = Diagnostic::error(self.here(), format!("brackets nest more than {MAX_NESTING} deep"))
                .note(format!("this one is at depth {}", MAX_NESTING + 1));
            self.push(TokenKind::Invalid(Box::new(error)), "…".into(), group.span_open(), Some(group.into()));
            return None;
        }
        self.depth += 1;
        let at = self.source.tokens.len();
        let is_joined = bracket == Bracket::Square
            && self.origins.origins.last().is_some_and(|before| touches(before.span, group.span_open()));
        self.push(TokenKind::Open(bracket, 0), text.into(), group.span_open(), None);
        self.source.spaced[at] &= !is_joined || matches!(self.source.tokens[at - 1].kind, TokenKind::Punctuation(_));
        Some((group.stream().into_iter(), Some(Opened { at, bracket, group })))
    }

    fn close(&mut self, Opened { at, bracket, group }: Opened) {
        let text = match bracket {
            Bracket::Round | Bracket::Fragment => ")",
            Bracket::Square => "]",
            Bracket::Curly => "}",
        };
        let last = self.here().last;
        self.depth -= 1;
        self.push(TokenKind::Close, text.into(), group.span_close(), None);
        self.source.tokens[at].kind = TokenKind::Open(bracket, last);
        self.origins.origins[at].tree = Some((group.into(), last));
    }

    fn push(&mut self, kind: TokenKind, text: String, span: proc_macro2::Span, tree: Option<TokenTree>) {
        let token = Token { kind, text };
        let last = self.here().last;
        let spaced = match &self.source.tokens[..] {
            [.., dot, equals] if dot.text == "." && equals.text == "=" => false,
            tokens => tokens.last().is_some_and(|before| is_spaced(before, &token, self.joint)),
        };
        self.joint = false;
        self.source.spaced.push(spaced);
        self.source.tokens.push(token);
        self.origins.origins.push(Origin { span, tree: tree.map(|tree| (tree, last)) });
    }
}

/// Whether a `macro_rules!` fragment must hold together, as `$n` must in `$n * 2` when it is `1 + 2`.
/// Any other fragment, ranges and unions among them, means the same without its unseen brackets.
fn is_formula(group: &Group) -> bool {
    let mark = |tree| if let TokenTree::Punct(punct) = tree { punct.as_char() } else { ' ' };
    let marks = group.stream().into_iter().map(mark).collect::<String>().replace("||", "&").replace("==", "&");
    let is_attribute = marks.contains(" =");
    !is_attribute
        && marks.contains(['+', '-', '*', '/', '%', '<', '>', '!', '&'])
        && !marks.contains("..")
        && !marks.contains('|')
}

/// Whether no space parts two tokens. Tokens that were lexed from text can tell if `proc_macro2` has `span-locations`.
fn touches(first: proc_macro2::Span, second: proc_macro2::Span) -> bool {
    let place = |span: proc_macro::Span| (span.line(), span.column());
    if !proc_macro::is_available() {
        let (texts, both) = ([first, second].map(|span| span.source_text()), first.join(second));
        return matches!(&texts, [Some(a), Some(b)] if both.and_then(|it| it.source_text()) == Some(format!("{a}{b}")));
    }
    // An editor's server may give every token the same place.
    let (first, second) = (first.unwrap(), second.unwrap());
    place(first.end()) == place(second.start()) && place(first.start()) != place(first.end())
}

fn is_spaced(before: &Token, token: &Token, joint: bool) -> bool {
    use TokenKind::{Close, Open, Punctuation};
    match (&before.kind, &token.kind) {
        (Punctuation(';' | ',' | ':' | '|'), Punctuation('.')) => true,
        (Open(..) | Punctuation('.' | '^' | '#'), _) | (_, Close | Punctuation('.' | '^' | ',' | ';' | ':')) => false,
        (Punctuation(first), Punctuation(second)) => {
            !(joint
                && matches!((first, second), ('=' | '!' | '<' | '>', '=') | ('&', '&') | ('|', '|') | ('-' | '=', '>')))
        }
        _ => true,
    }
}
