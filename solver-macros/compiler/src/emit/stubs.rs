//! What stands in for the parts of a module that a mistake has left unknown.
//!
//! The type `__Unknown` is defined as one of the module's errors, which is reported only there. rustc
//! says nothing more about a type that is in error, nor about any value, call or const that involves it. So callers
//! stay quiet whatever they assume, and all that is known is still there for an editor to complete.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use solver_model::rules::MoveName;

use super::Emitter;
use super::names::{UNKNOWN, is_usable};
use super::spelling::ident;
use super::types::Site;
use crate::tokens::{Token, TokenKind};

/// Whether the parser gave up on this entry before it knew the arguments.
pub(super) fn is_half_typed(entry: &MoveName) -> bool {
    entry.broken && entry.arguments.is_empty()
}

/// The place of each token or bracket directly inside the bracket that opens at `open`, if one does.
fn children(tokens: &[Token], open: usize) -> Vec<usize> {
    let end = |at: usize| {
        if let Some(TokenKind::Open(_, close)) = tokens.get(at).map(|token| &token.kind) { *close as usize } else { at }
    };
    std::iter::successors(Some(open + 1), |&at| Some(end(at) + 1)).take_while(|&at| at < end(open)).collect()
}

impl Emitter<'_> {
    /// A value of any type.
    pub(super) fn unknown_value(&self, site: Site) -> TokenStream {
        let unknown = self.own(site, UNKNOWN);
        quote! { #unknown::VALUE }
    }

    /// A public type about which nothing is known.
    pub(super) fn unknown_type(&self, name: &str) -> TokenStream {
        let (name, unknown) = (ident(name), ident(UNKNOWN));
        quote! { pub type #name = #unknown; }
    }

    /// The body of a function or a const in the module of `impl`s, if it can be written.
    pub(super) fn body(&self, write: impl FnOnce() -> TokenStream) -> TokenStream {
        if self.functions.is_some() { write() } else { self.unknown_value(Site::Impls) }
    }

    /// Whether the state may have fields that are not listed.
    pub(super) fn lacks_fields(&self) -> bool {
        self.rules.state.broken
    }

    /// Whether nothing is known of the moves.
    pub(super) fn lacks_moves(&self) -> bool {
        self.rules.moves.entries.is_empty()
    }

    /// Variants of `Move` for what looks like a move in a `moves` item that could not be parsed whole.
    pub(super) fn guessed_moves(&self) -> Vec<TokenStream> {
        let (moves, tokens) = (&self.rules.moves, self.host.source.tokens());
        let parsed = moves.entries.iter().filter(|entry| !is_half_typed(entry));
        let mut taken: HashSet<&str> = parsed.map(|entry| entry.name.text.as_str()).chain(["ALL"]).collect();
        let inside = if moves.broken { children(tokens, moves.span.last as usize + 1) } else { Vec::new() };
        let guess = |at: usize| {
            let name = ident(tokens[at].word().filter(|&word| is_usable(word) && taken.insert(word))?);
            let arguments = children(tokens, at + 1);
            let types = arguments.split(|&at| tokens[at].kind == TokenKind::Punctuation(','));
            let types: Vec<_> = types.filter(|ty| !ty.is_empty()).map(|_| ident(UNKNOWN)).collect();
            Some(if types.is_empty() {
                quote! { #name }
            } else {
                quote! { #name(#(#types),*) }
            })
        };
        inside.into_iter().filter_map(guess).collect()
    }

    /// A `State::new` that takes any arguments.
    pub(super) fn unknown_constructor(&self) -> TokenStream {
        let (unknown, value) = (self.own(Site::Impls, UNKNOWN), self.unknown_value(Site::Impls));
        quote! { pub const new: #unknown = #value; }
    }

    /// The enums that the module might have had, were it not for a mistake.
    fn lost_types(&self) -> Vec<&str> {
        let tokens = self.host.source.tokens();
        let mut taken: HashSet<&str> = ["State", "Move"].into();
        taken.extend(self.names.enums.iter().map(|symbols| symbols.name.text.as_str()));
        taken.extend(self.module.variants.iter().map(|variant| variant.name.text.as_str()));
        let declared = tokens.windows(2).filter(|pair| self.rules.broken && pair[0].text == "type");
        let declared = declared.filter_map(|pair| pair[1].word()).filter(|name| is_usable(name));
        self.names.lost_enums.iter().map(String::as_str).chain(declared).filter(|name| taken.insert(name)).collect()
    }

    /// The items that only a module with a mistake has.
    pub(super) fn stub_items(&self, is_variant: bool) -> Option<TokenStream> {
        let (unknown, error) = (ident(UNKNOWN), self.host.error?);
        let enums = self.lost_types().into_iter().map(|name| self.unknown_type(name));
        // A method that `State` lacks is looked for in what it derefs to.
        let readers = self.lacks_fields().then(|| {
            quote! {
                impl ::core::ops::Deref for State {
                    type Target = #unknown;
                    fn deref(&self) -> &#unknown { #unknown::VALUE }
                }
            }
        });
        // `compile_error!` as a type is only `()`. As an array's length, it spoils whatever is worked out from the array.
        let definition = if is_variant {
            quote! { super::#unknown }
        } else {
            quote! { <[(); #error] as ::core::iter::IntoIterator>::Item }
        };
        Some(quote! { type #unknown = #definition; #(#enums)* #readers })
    }
}
