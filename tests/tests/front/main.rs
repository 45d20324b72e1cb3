//! From tokens to resolved rules: what is accepted, what it means, and that nothing makes the macro panic.

mod consts;
mod fragments;
mod limits;
mod machines;
mod mutations;
mod protocols;
mod reports;
mod slips;
mod spellings;
mod values;
mod variants;

use solver_compiler::Compilation;

/// The items that every module needs.
const REQUIRED: &str = "state { n: 0..=3 } moves { Up } start 0; Try { e._ = 0; }";

/// Resolves one module of `items`.
fn resolved(items: &str) -> Compilation {
    solver_compiler::resolved(format!("mod p {{ {items} }}").parse().unwrap())
}

/// The first line of each error.
fn messages(compilation: &Compilation) -> Vec<&str> {
    compilation.errors().map(|error| error.message.as_str()).collect()
}

/// The message of the one error in `items`, beside the required ones.
#[track_caller]
fn only_error(items: &str) -> String {
    let compilation = resolved(&format!("{REQUIRED} {items}"));
    let messages = messages(&compilation);
    assert_eq!(messages.len(), 1, "{messages:?}");
    messages[0].into()
}
