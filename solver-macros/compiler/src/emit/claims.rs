//! What `Check` needs of a puzzle: its claims, events and fairness. And the test that `#[graph(test)]` writes.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use solver_back::explore::analysis::{Claim, ClaimKind, FairGroup, Scope, Spec};
use solver_back::explore::with_spec;
use solver_model::rules::{Mode, Module};

use super::Emitter;
use super::names::module_name;
use super::spelling::{doc, ident, number};

/// Why a module under `#[graph(test)]` cannot stand inside a function.
const NOT_RUN: &str = "`#[graph(test)]` writes a test, and Rust runs no test inside a function, so these claims would \
                       never be proved\nhelp: move `puzzle!` out of the function";

impl Emitter<'_> {
    /// `impl Claims`, and `Move::is_event`.
    pub(super) fn claims_impl(&self) -> TokenStream {
        let (krate, fields) = (self.host.krate, self.body(|| quote! { FIELDS }));
        let items = self.functions.map(|_| with_spec(self.module, &[], &mut |spec| self.claims_items(spec)));
        let is_event = (!self.lacks_moves()).then(|| {
            let doc = doc("Whether it is one of the `events`, which the world makes. As a hint, it means: wait.");
            let body = self.body(|| self.is_event());
            quote! { impl Move { #doc #[inline] #[must_use] pub const fn is_event(self) -> bool { #body } } }
        });
        quote! {
            use #krate::__private::claims;
            impl claims::Claims for State { const FIELDS: &'static [Part] = #fields; #items }
            #is_event
        }
    }

    fn is_event(&self) -> TokenStream {
        let entries = self.rules.moves.entries.iter().enumerate();
        let events = entries.filter(|(_, entry)| entry.is_event);
        let events: Vec<_> =
            events.map(|(place, it)| self.variant(place, &vec![quote!(_); it.arguments.len()])).collect();
        if events.is_empty() { quote!(false) } else { quote!(::core::matches!(self, #(#events)|*)) }
    }

    /// The items of `Claims` whose defaults do not hold.
    fn claims_items(&self, spec: &Spec<'_>) -> TokenStream {
        let names = spec.move_names.iter().map(|&(name, first, allowed)| {
            let first = number(first);
            quote! { (#name, #first, #allowed) }
        });
        let mut items = quote! { const MOVE_STARTS: &'static [(&'static str, u64, bool)] = &[#(#names),*]; };
        if !self.module.docs.is_empty() {
            let docs = &self.module.docs;
            items.extend(quote! { const DOCS: &'static str = #docs; });
        }
        if spec.has_goal {
            let goals = self.module.goal_texts.iter().map(|[docs, test]| quote!([#docs, #test]));
            items.extend(quote! { const GOALS: &'static [[&'static str; 2]] = &[#(#goals),*]; });
        }
        if spec.has_events() {
            let first = number(spec.first_event);
            items.extend(quote! { const FIRST_EVENT: u64 = #first; });
        }
        if !spec.fairness.is_empty() {
            let groups = spec.fairness.iter().map(|FairGroup { strong, moves, patterns }| {
                let moves = moves.iter().map(|&mv| number(mv));
                let patterns = patterns.iter().map(|pattern| {
                    let (first, digits) = (number(pattern.first), pattern.digits.iter());
                    let digits =
                        digits.map(|it| [it.count, it.stride, it.weight].map(number)).map(|[count, stride, weight]| {
                            quote! { claims::Digit { count: #count, stride: #stride, weight: #weight } }
                        });
                    quote! { claims::MovePattern { first: #first, digits: &[#(#digits),*] } }
                });
                quote! { claims::FairGroup { strong: #strong, moves: &[#(#moves),*], patterns: &[#(#patterns),*] } }
            });
            items.extend(quote! { const FAIRNESS: &'static [claims::FairGroup<'static>] = &[#(#groups),*]; });
        }
        if !spec.claims.is_empty() {
            let claims = spec.claims.iter().map(claim);
            items.extend(quote! {
                const CLAIMS: &'static [claims::Claim<'static>] = &[#(#claims),*];
                const AUDIT: Option<claims::Audit> = rules::AUDIT;
                #[inline]
                fn claim_matches(self, claim: usize, test: usize) -> Result<bool, Fault> {
                    rules::matches(self.0, claim, test)
                }
                #[inline]
                fn claim_matches_step(self, claim: usize, mv: u64, next: State) -> Result<bool, Fault> {
                    rules::matches_step(self.0, claim, mv, next.0)
                }
            });
        }
        let levels = spec.roots.iter().filter(|root| root.level.is_some());
        if levels.clone().any(|level| level.source.is_some()) {
            let sources = levels.map(|level| level.source.map_or_else(|| quote!(None), |source| quote!(Some(#source))));
            items.extend(quote! { const LEVEL_SOURCES: &'static [Option<&'static str>] = &[#(#sources),*]; });
        }
        if spec.roots.first().is_some_and(|root| root.level.is_some()) {
            items.extend(quote! { const STARTS_AT_LEVEL: bool = true; });
        }
        if let Some(symmetry) = spec.symmetry {
            let (counts, marks) =
                (symmetry.counts.iter().map(|&it| number(it)), symmetry.marks.iter().map(|&it| number(it)));
            let fields = (0..symmetry.fields.len()).map(number);
            items.extend(quote! {
                const SYMMETRY: Option<&'static claims::Symmetry<'static>> = Some(&claims::Symmetry {
                    counts: &[#(#counts),*],
                    fields: &[#(FIELDS[#fields].layout),*],
                    marks: &[#(#marks),*],
                });
            });
        }
        if spec.normalises {
            items.extend(quote! { const NORMALISES: bool = true; });
        }
        if self.rules.graph.mode == Mode::Test
            && let Some(states) = self.rules.graph.max_states.map(number)
        {
            items.extend(quote! { const MAX_STATES: Option<u64> = Some(#states); });
        }
        items
    }

    /// The test of a module under `#[graph(test)]`.
    pub(super) fn claims_test(&self) -> TokenStream {
        if self.rules.graph.mode != Mode::Test || self.explored.is_none() {
            return TokenStream::new();
        }
        // In a `mod` within a function, a test is only dead code, and rustc says so only of the user's own tokens.
        let (krate, span) = (self.host.krate, self.host.origins.span(self.module.name.span));
        let body = quote! { #krate::__private::claims::prove_claims!(State); };
        quote_spanned! { span => #[cfg(test)] #[deny(dead_code, reason = #NOT_RUN)] #[::core::prelude::v1::test] fn claims_hold() { #body } }
    }

    /// An error if this outermost module, which is or holds one under `#[graph(test)]`, stands inside a function.
    /// There `super` is the module around the function, in which this one is not found.
    pub(super) fn test_place_check(&self) -> TokenStream {
        if !has_test(self.module) || self.host.error.is_some() {
            return TokenStream::new();
        }
        let (name, span) = (ident(&module_name(self.module, false)), self.host.origins.span(self.module.name.span));
        let check = quote_spanned! { span => ::core::assert!(#name::__IS_NAMEABLE, #NOT_RUN) };
        quote! {
            #[doc(hidden)]
            pub const __IS_NAMEABLE: bool = true;
            const _: () = {
                mod #name { pub(super) const __IS_NAMEABLE: bool = false; }
                {
                    use super::*;
                    #check;
                }
            };
        }
    }
}

fn has_test(module: &Module) -> bool {
    module.rules.graph.mode == Mode::Test || module.variants.iter().any(has_test)
}

fn claim(Claim { kind, scope, text, doc, values, inherited, behind_its_like }: &Claim<'_>) -> TokenStream {
    let name = |variant: &dyn std::fmt::Debug| format_ident!("{}", format!("{variant:?}"));
    let kind = match kind {
        ClaimKind::Figure(figure, comparison, value) => {
            let (figure, comparison, value) = (name(figure), name(comparison), number(*value));
            quote! { Figure(claims::Figure::#figure, claims::Comparison::#comparison, #value) }
        }
        ClaimKind::States(quantifier) | ClaimKind::Steps(quantifier) => {
            let subject = if matches!(kind, ClaimKind::States(_)) { quote!(States) } else { quote!(Steps) };
            let quantifier = name(quantifier);
            quote! { #subject(claims::Quantifier::#quantifier) }
        }
        ClaimKind::Runs(temporal) => {
            let temporal = name(temporal);
            quote! { Runs(claims::Temporal::#temporal) }
        }
        ClaimKind::Solves(moves) => {
            let moves = moves.iter().map(|&mv| number(mv));
            quote! { Solves(&[#(#moves),*]) }
        }
        ClaimKind::Premise { first, of_steps } => quote! { Premise { first: #first, of_steps: #of_steps } },
        ClaimKind::Unsolvable | ClaimKind::Bound | ClaimKind::Elsewhere => name(kind).into_token_stream(),
    };
    let scope = if let Scope::Level(root) = scope { quote!(Level(#root)) } else { name(scope).into_token_stream() };
    let behind = number(*behind_its_like);
    quote! { claims::Claim { kind: claims::ClaimKind::#kind, scope: claims::Scope::#scope, text: #text, doc: #doc, values: #values, inherited: #inherited, behind_its_like: #behind } }
}
