//! The procedural macro behind `solver::puzzle!`. Depend on `refal-solver`, not on this crate.

use proc_macro::TokenStream;

/// Compiles `$crate; rules`. Use it through `solver::puzzle!`.
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    solver_compiler::expand(input.into()).into()
}

/// The same, with what the command line's `why` needs.
#[proc_macro]
pub fn expand_with_stages(input: TokenStream) -> TokenStream {
    solver_compiler::expand_after(solver_compiler::Passes::WithStages, input.into()).into()
}
