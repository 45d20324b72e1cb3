//! Names, numbers and attributes as tokens.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::quote;
use solver_model::attribute::Meta;
use solver_model::rules::Attributes;
use solver_model::span::Name;

use super::Emitter;
use crate::tokens::{Token, TokenKind};

/// The words that are keywords in some edition, and that `r#` makes into names.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// An identifier that belongs to the macro.
pub(super) fn ident(text: &str) -> Ident {
    if KEYWORDS.contains(&text) { Ident::new_raw(text, Span::call_site()) } else { Ident::new(text, Span::call_site()) }
}

/// A number with no suffix.
pub(super) fn number(value: impl TryInto<i128>) -> Literal {
    Literal::i128_unsuffixed(value.try_into().unwrap_or_default())
}

/// A doc comment. Like `///`, it puts a space before each line, so that it lines up with the user's.
pub(super) fn doc(text: &str) -> TokenStream {
    let lines = text.split('\n').map(|line| if line.is_empty() { String::new() } else { format!(" {line}") });
    quote! { #(#[doc = #lines])* }
}

/// Markdown that shows `text`, which is one line, as it is.
pub(super) fn code(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

impl Emitter<'_> {
    /// An identifier that an editor traces to the user's `name`. It is still the macro's own, so lints pass it by:
    /// that needs no `#[allow]`, which a user's `#![forbid]` would refuse.
    pub(super) fn name(&self, name: &Name) -> Ident {
        let mut ident = ident(&name.text);
        ident.set_span(Span::call_site().located_at(self.host.origins.span(name.span)));
        ident
    }

    /// The user's attributes, then `text` as a further paragraph of the docs.
    pub(super) fn attributes(&self, attributes: Option<&Attributes>, text: &str) -> TokenStream {
        let passed = attributes.map_or(&[][..], |attributes| &attributes.passed);
        let mut tokens: TokenStream = passed.iter().map(|&span| self.outer(span)).collect();
        if !passed.is_empty() {
            tokens.extend(doc(""));
        }
        tokens.extend(doc(text));
        tokens
    }

    /// Those of the user's attributes that have this `name`.
    pub(super) fn attributes_named(&self, attributes: &Attributes, name: &str) -> TokenStream {
        let (tokens, origins) = (self.host.source.tokens(), self.host.origins);
        let mut named = TokenStream::new();
        for &attribute in &attributes.passed {
            for meta in Meta::all(tokens, attribute).iter().filter(|meta| meta.name(tokens) == name) {
                named.extend(if meta.conditions.is_empty() {
                    self.outer(attribute)
                } else {
                    origins.attribute(meta, &origins.tokens(meta.span))
                });
            }
        }
        named
    }

    /// An attribute in its outer form, even if it was written as `#![…]` or `//!`.
    fn outer(&self, attribute: solver_model::span::Span) -> TokenStream {
        if let [.., name, _, Token { kind: TokenKind::Text(text), .. }, _] =
            &self.host.source.tokens()[attribute.first as usize..=attribute.last as usize]
            && name.word() == Some("doc")
            && text.contains('\n')
        {
            return doc(&without_margin(text));
        }
        // An `expect` of the macro's warnings is met where they are reported, and would not be here.
        let (tokens, origins) = (self.host.source.tokens(), self.host.origins);
        let mut all = Meta::all(tokens, attribute);
        let count = all.len();
        all.retain(|meta| meta.name(tokens) != "expect" || meta.own_lints(tokens).is_empty());
        if all.len() < count {
            return all.iter().map(|meta| origins.attribute(meta, &origins.tokens(meta.span))).collect();
        }
        let is_bang = |tree: &TokenTree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == '!');
        self.host.origins.tokens(attribute).into_iter().filter(|tree| !is_bang(tree)).collect()
    }
}

/// The text of a `/** … */` without its stars and indentation. Beside our own lines rustdoc would keep both, and so
/// take the text for a doctest.
fn without_margin(text: &str) -> String {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or_default().trim_start();
    let mut rest: Vec<&str> = lines.map(str::trim_end).collect();
    if rest.iter().all(|line| line.is_empty() || line.trim_start().starts_with('*')) {
        rest.iter_mut().for_each(|line| *line = line.trim_start().get(1..).unwrap_or_default());
    }
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = rest.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    let rest = rest.iter().map(|line| line.get(margin..).unwrap_or_default());
    std::iter::once(first).chain(rest).collect::<Vec<_>>().join("\n")
}
