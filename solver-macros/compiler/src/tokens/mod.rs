//! Reads the macro's input into a [`Source`], and keeps the real tokens, which cannot leave their thread.

mod literal;
mod read;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote_spanned;
pub use read::read;
use solver_model::attribute::Meta;
pub use solver_model::tokens::*;

use solver_model::span::Span;

/// Where each token of a [`Source`] came from.
#[derive(Debug, Default)]
pub struct Origins {
    origins: Vec<Origin>,
}

#[derive(Debug)]
struct Origin {
    span: proc_macro2::Span,
    /// The tree that begins here, and the number of its last token. None begins at a closing bracket.
    tree: Option<(TokenTree, u32)>,
}

impl Origins {
    /// The place of the first token of `span`.
    pub fn span(&self, span: Span) -> proc_macro2::Span {
        self.place(span.first)
    }

    /// The place of the last token of `span`.
    pub fn end(&self, span: Span) -> proc_macro2::Span {
        self.place(span.last)
    }

    /// The line on which `span` begins, if rustc gave the tokens, and else 0.
    pub fn line(&self, span: Span) -> u32 {
        if proc_macro::is_available() { self.span(span).unwrap().line() as u32 } else { 0 }
    }

    /// The user's own tokens in `span`, whose brackets must be balanced.
    pub fn tokens(&self, span: Span) -> TokenStream {
        let mut trees = Vec::new();
        let mut at = span.first;
        while let Some(Origin { tree: Some((tree, last)), .. }) = self.origins.get(at as usize) {
            if at > span.last {
                break;
            }
            trees.push(tree.clone());
            at = last + 1;
        }
        trees.into_iter().collect()
    }

    /// The attribute `#[contents]`, under the conditions of `meta`.
    pub fn attribute(&self, meta: &Meta, contents: &TokenStream) -> TokenStream {
        let conditions = meta.conditions.iter().map(|&condition| self.tokens(condition));
        if meta.conditions.is_empty() {
            quote_spanned! {self.span(meta.span)=> #[#contents] }
        } else {
            quote_spanned! {self.span(meta.span)=> #[cfg_attr(all(#(#conditions),*), #contents)] }
        }
    }

    fn place(&self, token: u32) -> proc_macro2::Span {
        let origin = self.origins.get(token as usize).or(self.origins.last());
        origin.map_or_else(proc_macro2::Span::call_site, |origin| origin.span)
    }
}
