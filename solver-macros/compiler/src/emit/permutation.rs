//! The proof that the rules only move some atoms about, for `Solver`.

use proc_macro2::TokenStream;
use quote::quote;
use solver_back::permutation::{self, Alphabet, Place, Wanted};
use solver_model::rules::Rules;

use super::spelling::number;

/// The associated const to put in `impl Compiled for State`, if there is a proof. `solver` is the runtime's path.
pub fn cells(rules: &Rules, solver: &TokenStream) -> Option<TokenStream> {
    let cells = permutation::prove(rules)?;
    let alphabets = cells.alphabets.iter().map(|Alphabet { atoms, read }| {
        let codes = |is_read: bool| (0..read.len()).filter(move |&code| read[code] == is_read).map(number);
        let (width, read, probes) = (number(atoms.layout().width()), codes(true), codes(false).take(2));
        quote! { Alphabet { width: #width, read: &[#(#read),*], probes: [#(#probes),*] } }
    });
    let places = cells.places.iter().map(|&Place { at, alphabet, within }| {
        let (at, alphabet) = (number(at), number(alphabet));
        let within = within.map(|(at, width, index)| [at, width, index].map(number));
        let within = within.map_or(quote! { None }, |numbers| quote! { Some((#(#numbers),*)) });
        quote! { Place { at: #at, alphabet: #alphabet, within: #within } }
    });
    let goals = cells.goals.iter().map(|way| {
        let cells = way.iter().map(|&wanted| {
            let (name, argument) = match wanted {
                Wanted::Any => return quote! { Wanted::Any },
                Wanted::Atom(code) => (quote! { Atom }, number(code)),
                Wanted::Like(cell) => (quote! { Like }, number(cell)),
            };
            quote! { Wanted::#name(#argument) }
        });
        quote! { &[#(#cells),*] }
    });
    Some(quote! {
        const CELLS: #solver::__private::cells::Cells = {
            use #solver::__private::cells::*;
            Cells { alphabets: &[#(#alphabets),*], places: &[#(#places),*], goals: &[#(#goals),*] }
        };
    })
}
