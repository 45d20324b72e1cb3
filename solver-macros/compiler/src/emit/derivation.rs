//! What is proved of the rules for `Solver`, as data.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use solver_back::derive::Derived;
use solver_core::derivation::{Derivation, Obstacle, Place, Wanted};

use super::Host;
use super::spelling::{ident, number};

/// The associated const to put in `impl Compiled for State`.
pub fn derivation(derived: &Derived, host: Host<'_>) -> TokenStream {
    let Derivation { cells, effects, varying, goal, obstacles } = derived.view(&|span| host.origins.line(span));
    let places = cells.places.iter().map(|&Place { at, width, alphabet, probes, within }| {
        let (at, width, alphabet, probes) = (number(at), number(width), number(alphabet), probes.map(number));
        let within = within.map(|(at, width, index)| [number(at), number(width), number(index)]);
        let within = within.map_or(quote! { None }, |numbers| quote! { Some((#(#numbers),*)) });
        quote! { Place { at: #at, width: #width, alphabet: #alphabet, probes: [#(#probes),*], within: #within } }
    });
    let read = cells.read.iter().map(|&(alphabet, code)| {
        let (alphabet, code) = (number(alphabet), number(code));
        quote! { (#alphabet, #code) }
    });
    let goals = cells.goals.iter().map(|&wanted| {
        let (name, argument) = match wanted {
            Wanted::Any => return quote! { Wanted::Any },
            Wanted::Atom(code) => (quote! { Atom }, number(code)),
            Wanted::Like(cell) => (quote! { Like }, number(cell)),
        };
        quote! { Wanted::#name(#argument) }
    });
    let obstacles = obstacles.map(|obstacle| {
        let Some(Obstacle { reason, line }) = obstacle else { return quote! { None } };
        quote! { Some(Obstacle { reason: #reason, line: #line }) }
    });
    let (solver, effects, goal) = (host.krate, ident(&format!("{effects:?}")), Literal::byte_string(goal));
    let varying = varying.iter().map(|&word| number(word));
    quote! {
        const DERIVATION: #solver::__private::derivation::Derivation<'static> = {
            use #solver::__private::derivation::*;
            Derivation {
                cells: Cells { places: &[#(#places),*], read: &[#(#read),*], goals: &[#(#goals),*] },
                effects: Effects::#effects,
                varying: &[#(#varying),*],
                goal: #goal,
                obstacles: [#(#obstacles),*],
            }
        };
    }
}
