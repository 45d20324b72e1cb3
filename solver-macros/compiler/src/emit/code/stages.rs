//! What `why` needs of a compiled program.

use proc_macro2::TokenStream;
use quote::quote;
use solver_back::lower::Staged;
use solver_model::span::Span;

use super::Code;

/// A module of code whose const `STAGES` describes and runs the sentences. `line` gives the line of some tokens.
pub fn stage_functions(Staged { plan, sentences }: &Staged, line: &dyn Fn(Span) -> u32) -> TokenStream {
    let mut code = Code::new(plan);
    let functions: Vec<_> = code.wanted().into_iter().map(|id| code.routine(id)).collect();
    let arms = plan.claims.iter().enumerate().map(|(place, routines)| {
        let name = &code.names[routines[0]];
        quote! { #place => #name(state, mv, last as u64) }
    });
    let sentences = sentences.iter().map(|sentence| {
        let stages = sentence.stages.iter().map(|(text, subject)| {
            let subject: TokenStream = format!("{subject:?}").parse().expect("this is an expression");
            quote! { (#text, stages::Subject::#subject) }
        });
        let (line, text, refuses) = (line(sentence.span), &sentence.text, sentence.refuses);
        quote! { stages::Sentence { line: #line, text: #text, refuses: #refuses, stages: &[#(#stages),*] } }
    });
    let (words, data) = (plan.state_words, code.data());
    quote! {
        type Packed = [u64; #words];

        pub(super) const STAGES: Stages = Stages { sentences: &[#(#sentences),*], passes };

        fn passes(words: &[u64], mv: u64, sentence: usize, last: usize) -> Result<bool, Fault> {
            let mut state = [0; #words];
            state.copy_from_slice(words);
            ops::matched(match sentence { #(#arms,)* _ => Err(Refusal::Impossible) })
        }

        #(#functions)*
        #data
    }
}
