//! What `Check` needs of the claims: their tests, and the audit.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use solver_model::rules::{Claim, Rules};

use super::Code;

impl Code<'_> {
    /// `matches`, `matches_step` and `AUDIT`, if there are any assertions.
    pub(super) fn claims(&self, rules: &Rules) -> TokenStream {
        if rules.assertions.is_empty() {
            return TokenStream::new();
        }
        let (mut states, mut steps) = (Vec::new(), Vec::new());
        for (place, (assertion, routines)) in rules.claims().zip(&self.plan.claims).enumerate() {
            for (clause, &routine) in routines.iter().enumerate() {
                let ([place, clause], name) = ([place, clause].map(Literal::usize_unsuffixed), &self.names[routine]);
                match assertion.claim {
                    Claim::Steps(..) => steps.push(quote! { #place => ops::matched(#name(state, index, next)) }),
                    _ => states.push(quote! { (#place, #clause) => ops::matched(#name(state)) }),
                }
            }
        }
        let choose = |subject: TokenStream, arms: Vec<TokenStream>| match arms.is_empty() {
            true => quote!(Ok(false)),
            false => quote!(match #subject { #(#arms,)* _ => Ok(false) }),
        };
        let (states, steps, audit) =
            (choose(quote!((assertion, clause)), states), choose(quote!(assertion), steps), self.audit());
        quote! {
            #[inline]
            pub(super) const fn matches(state: Packed, assertion: usize, clause: usize) -> Result<bool, Fault> { #states }

            #[inline]
            pub(super) const fn matches_step(state: Packed, assertion: usize, index: u64, next: Packed) -> Result<bool, Fault> {
                #steps
            }

            #audit
        }
    }
}
