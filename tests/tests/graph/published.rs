//! Public models whose published verdict is that a claim about runs fails. Those that hold are examples, and build.

use solver_compiler::compile;

/// The errors of an example, once `from` in it is replaced by `to`.
fn errors_after(file: &str, from: &str, to: &str) -> Vec<String> {
    assert!(file.contains(from));
    let file = file.replace(from, to);
    let rules = file.split_once("puzzle! {").unwrap().1.trim_end().strip_suffix('}').unwrap();
    compile(rules.parse().unwrap(), |_| ()).errors().map(|error| error.to_string()).collect()
}

/// `SimpleAllocator2`, in the TLA+ examples: clients still give back, but need not get what they want.
#[test]
fn clients_that_never_yield_can_starve() {
    let errors = errors_after(include_str!("../../../examples/puzzles/allocator.rs"), " | Yield(s.c);", ";");
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn the_alternating_bit_needs_strong_fairness() {
    let errors = errors_after(include_str!("../../../examples/puzzles/alternating_bit.rs"), "fair strong", "fair");
    insta::assert_snapshot!(errors.join("\n\n"));
}
