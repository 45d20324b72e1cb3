//! Rust's attributes, seen through any `cfg_attr`.

use crate::span::Span;
use crate::tokens::{Token, TokenKind};

/// The lint that carries the macro's warnings.
pub const LINT: &str = "unused_must_use";

/// One attribute, such as `allow(unused)`, without its `#[ ]`.
#[derive(Clone, Debug)]
pub struct Meta {
    /// The predicate of each `cfg_attr` around it.
    pub conditions: Vec<Span>,
    /// Its tokens.
    pub span: Span,
}

/// Code that has attributes which bear on the warnings within it.
#[derive(Clone, Debug)]
pub struct LintScope {
    /// The code.
    pub span: Span,
    /// Its lint levels and `cfg`s, in order.
    pub attributes: Vec<Meta>,
}

/// Whether any of these `#[…]` silences the macro's warnings.
pub fn allows_unused(tokens: &[Token], attributes: &[Span]) -> bool {
    let mut all = attributes.iter().flat_map(|&attribute| Meta::all(tokens, attribute));
    all.any(|meta| meta.name(tokens) == "allow" && !meta.own_lints(tokens).is_empty())
}

/// The lines of the doc comments among `attributes`, without their indents.
pub fn docs(tokens: &[Token], attributes: &[Span]) -> String {
    let mut lines = Vec::new();
    for meta in attributes.iter().flat_map(|&attribute| Meta::all(tokens, attribute)) {
        if let ("doc", TokenKind::Text(text)) = (meta.name(tokens), &tokens[meta.span.last as usize].kind) {
            lines.extend(text.trim().split('\n').map(str::trim));
        }
    }
    lines.join("\n")
}

impl Meta {
    /// All that the `#[…]` or `#![…]` at `attribute` may stand for.
    pub fn all(tokens: &[Token], attribute: Span) -> Vec<Self> {
        let open = attribute.first + if tokens[attribute.first as usize + 1].text == "!" { 2 } else { 1 };
        let mut all = Vec::new();
        Self { conditions: Vec::new(), span: Span { first: open + 1, last: attribute.last - 1 } }
            .flatten(tokens, &mut all);
        all
    }

    fn flatten(self, tokens: &[Token], all: &mut Vec<Self>) {
        match &self.arguments(tokens)[..] {
            [condition, attributes @ ..] if self.name(tokens) == "cfg_attr" => {
                for &span in attributes {
                    Self { conditions: [&self.conditions[..], &[*condition]].concat(), span }.flatten(tokens, all);
                }
            }
            _ => all.push(self),
        }
    }

    /// Its first word.
    pub fn name<'a>(&self, tokens: &'a [Token]) -> &'a str {
        tokens[self.span.first as usize].word().unwrap_or_default()
    }

    /// What commas part in the brackets after its name.
    pub fn arguments(&self, tokens: &[Token]) -> Vec<Span> {
        let mut at = self.span.first + 1;
        let TokenKind::Open(_, close) = tokens[at as usize].kind else { return Vec::new() };
        let (mut arguments, mut first) = (Vec::new(), at + 1);
        while at < close {
            at += 1;
            match tokens[at as usize].kind {
                TokenKind::Open(_, inner_close) => at = inner_close,
                TokenKind::Punctuation(',') | TokenKind::Close => {
                    arguments.extend((first < at).then_some(Span { first, last: at - 1 }));
                    first = at + 1;
                }
                _ => {}
            }
        }
        arguments
    }

    /// The names in it that stand for the macro's warnings, if it sets a lint level.
    pub fn own_lints<'a>(&self, tokens: &'a [Token]) -> Vec<(&'a str, Span)> {
        if !matches!(self.name(tokens), "allow" | "expect" | "warn" | "deny" | "forbid") {
            return Vec::new();
        }
        let words = self.arguments(tokens).into_iter().filter(|lint| lint.first == lint.last);
        let words = words.filter_map(|lint| Some((tokens[lint.first as usize].word()?, lint)));
        words.filter(|(lint, _)| matches!(*lint, LINT | "unused" | "dead_code" | "warnings")).collect()
    }
}
