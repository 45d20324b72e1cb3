//! Diagnostics, as tokens that make rustc report them.
//!
//! A macro has no warnings of its own on stable Rust, so each is code that sets off [`LINT`]. That lint shows any
//! text, and belongs to `unused`. The code lies in items that nest as the user's lint attributes do and bear copies
//! of them, so rustc decides every level.

use std::collections::HashSet;
use std::iter::Peekable;
use std::slice::Iter;

use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use solver_model::attribute::{LINT, LintScope, Meta};
use solver_model::diagnostic::{Diagnostic, Severity};
use solver_model::sorting::sort_by_key;
use solver_model::span::Span;

use solver_model::tokens::Bracket;

use crate::tokens::{Origins, Source, TokenKind};

/// Sorts both lists into source order. Drops repeats, and the warnings that are surely allowed.
pub(crate) fn tidy(diagnostics: &mut Vec<Diagnostic>, scopes: &mut [LintScope], source: &Source) {
    sort_by_key(diagnostics, |diagnostic| diagnostic.span.first);
    sort_by_key(scopes, |scope| scope.span.first);
    let (mut scopes, mut open, mut seen) = (scopes.iter().peekable(), Vec::new(), HashSet::new());
    diagnostics.retain(|Diagnostic { severity, span, message, .. }| {
        open.extend(std::iter::from_fn(|| scopes.next_if(|next| next.span.first <= span.first)));
        while open.pop_if(|scope| scope.span.last < span.first).is_some() {}
        let allows = |meta: &Meta| {
            meta.conditions.is_empty()
                && meta.name(source.tokens()) == "allow"
                && meta.own_lints(source.tokens()).iter().any(|(lint, _)| *lint != "warnings")
        };
        let is_allowed = open.last().and_then(|scope| scope.attributes.last()).is_some_and(allows);
        (*severity == Severity::Error || !is_allowed) && seen.insert((*span, message.clone()))
    });
}

/// Each `state.x[i]` that a space and then square brackets follow, and those brackets. The parser drops that space.
pub(crate) fn spaced_indexes(source: &Source) -> Vec<(Span, Span)> {
    let (tokens, mut found) = (source.tokens(), Vec::new());
    for first in (0..tokens.len().saturating_sub(3)).filter(|&at| tokens[at + 1].text == ".") {
        let mut at = first as u32 + 3;
        while matches!(&*tokens[first].text, "state" | "next")
            && let Some(&TokenKind::Open(Bracket::Square, last)) = tokens.get(at as usize).map(|token| &token.kind)
        {
            if source.spaced[at as usize] {
                found.push((Span { first: first as u32, last: at - 1 }, Span { first: at, last }));
                break;
            }
            at = last + 1;
        }
    }
    found
}

/// Tells each error in one of those `indexes` that it was read as one, since it was likely meant as a term.
pub(crate) fn explain_indexes(diagnostics: &mut [Diagnostic], indexes: &[(Span, Span)], source: &Source) {
    for &(part, index) in indexes.iter().filter(|(_, index)| !source.spaced[index.first as usize]) {
        let is_inside =
            |error: &&mut Diagnostic| error.severity == Severity::Error && part.to(index).contains(error.span);
        for error in diagnostics.iter_mut().filter(is_inside) {
            let (part, index) = (source.text(part), source.text(index));
            error.details.retain(|detail| !detail.starts_with("help"));
            error.details.push(format!("note: `{index}` was read as an index into `{part}`, despite the space"));
            error.details.push(format!("help: for two terms, put the first in square brackets: `[{part}] {index}`"));
        }
    }
}

/// An item that reports `error`.
pub(crate) fn error(error: &Diagnostic, origins: &Origins) -> TokenStream {
    let text = text(error, origins);
    let text = closing(error, origins, Delimiter::Brace, quote! { #text });
    quote_spanned! {origins.span(error.span)=> ::core::compile_error! #text }
}

/// Items that report the warnings among `diagnostics`. Both lists must be [`tidy`].
pub(crate) fn warnings(
    diagnostics: &[Diagnostic],
    scopes: &[LintScope],
    source: &Source,
    origins: &Origins,
) -> TokenStream {
    Warnings { diagnostics: diagnostics.iter().peekable(), scopes: scopes.iter().peekable(), source, origins }
        .until(u32::MAX)
}

struct Warnings<'a> {
    diagnostics: Peekable<Iter<'a, Diagnostic>>,
    scopes: Peekable<Iter<'a, LintScope>>,
    source: &'a Source,
    origins: &'a Origins,
}

impl Warnings<'_> {
    /// The warnings and scopes that begin before the token `end`.
    fn until(&mut self, end: u32) -> TokenStream {
        let mut items = TokenStream::new();
        loop {
            let scope = self.scopes.next_if(|scope| scope.span.first < end);
            let stop = scope.map_or(end, |scope| scope.span.first);
            while let Some(diagnostic) = self.diagnostics.next_if(|next| next.span.first < stop) {
                items.extend((diagnostic.severity == Severity::Warning).then(|| warning(diagnostic, self.origins)));
            }
            let Some(scope) = scope else { return items };
            let inner = self.until(scope.span.last + 1);
            items.extend(scope.attributes.iter().map(|meta| self.attribute(meta)));
            items.extend(quote! { const _: () = { #inner }; });
        }
    }

    /// `meta`, with only the lints that are the macro's.
    fn attribute(&self, meta: &Meta) -> TokenStream {
        let (tokens, origins) = (self.source.tokens(), self.origins);
        let lints = meta.own_lints(tokens);
        if lints.is_empty() {
            return origins.attribute(meta, &origins.tokens(meta.span));
        }
        let lints = lints
            .into_iter()
            .map(|(lint, span)| Ident::new(if lint == "dead_code" { LINT } else { lint }, origins.span(span)));
        let reason = meta.arguments(tokens).pop().filter(|last| tokens[last.first as usize].text == "reason");
        let reason = reason.map(|reason| origins.tokens(reason));
        let level = origins.tokens(Span::token(meta.span.first as usize));
        origins.attribute(meta, &quote! { #level(#(#lints,)* #reason) })
    }
}

/// The lint's headline quotes only a type's name, so that name spells the message.
/// Outside an array, the lint would also suggest writing `let _ =` into the rules.
fn warning(warning: &Diagnostic, origins: &Origins) -> TokenStream {
    let headline = warning.message.split(": ").next().unwrap_or_default();
    let words = headline.split(|letter| !unicode_ident::is_xid_continue(letter)).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    if !name.starts_with(unicode_ident::is_xid_start) {
        name.insert(0, '_');
    }
    let (name, text) = (Ident::new(&name, proc_macro2::Span::call_site()), text(warning, origins));
    let callee = Ident::new("warn", origins.span(warning.span));
    let arguments = closing(warning, origins, Delimiter::Parenthesis, TokenStream::new());
    quote! {
        const _: () = {
            #[must_use = #text]
            struct #name;
            const fn warn() -> [#name; 1] { [#name] }
            #callee #arguments;
        };
    }
}

fn text(diagnostic: &Diagnostic, origins: &Origins) -> Literal {
    let mut text = Literal::string(&diagnostic.to_string());
    text.set_span(origins.end(diagnostic.span));
    text
}

/// The brackets of a call. rustc underlines from a call's first token to its last, so they take the culprit's last place.
fn closing(diagnostic: &Diagnostic, origins: &Origins, delimiter: Delimiter, contents: TokenStream) -> Group {
    let mut group = Group::new(delimiter, contents);
    group.set_span(origins.end(diagnostic.span));
    group
}
