//! Input far past a limit gets one error.

use crate::only_error;

fn nested(open: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + &close.repeat(depth)
}

#[test]
fn deep_nesting() {
    let brackets = "brackets nest more than 64 deep";
    assert_eq!(only_error(&format!("const A = {};", nested("(", ")", 10_000))), brackets);
    assert_eq!(only_error(&nested("variant v { start (0)^0 0;", "}", 1_000)), brackets);
    assert_eq!(only_error(&format!("const A = {};", nested("<Len ", ">", 10_000))), "calls nest more than 64 deep");
    assert_eq!(only_error(&format!("const A = {}1;", "-".repeat(10_000))), "a formula has more than 512 operators");
    only_error(&format!("goal {};", nested("1 - <Len ", ">", 60)));
    only_error(&format!("goal {};", nested("<+ 1 ", ">", 10_000)));
}

#[test]
fn long_chains_of_consts() {
    let chain =
        |link: &dyn Fn(usize) -> String, last| (0..last).map(link).collect::<String>() + &format!("const C{last} = 1;");
    let waiting = only_error(&chain(&|at| format!("const C{at} = C{} + 1;", at + 1), 3_000));
    assert_eq!(waiting, "more than 1024 consts and types are each defined by the next");
    let doubling = only_error(&chain(&|at| format!("const C{at} = C{0} C{0};", at + 1), 100));
    assert_eq!(doubling, "this has 131072 atoms, and the limit is 65536");
    let wrapping = only_error(&chain(&|at| format!("const C{at} = (C{});", at + 1), 100));
    assert_eq!(wrapping, "the brackets of this value nest more than 64 deep");
}

#[test]
fn endless_recursion_through_any_construct() {
    for sentence in [
        "s.n, <F s.n>: s.m = s.m",
        "s.n, {s.n}: {<F s.n> e._} = 1",
        "s.n = <Len ((((({<F s.n>})))))>",
        "0^[---<F 0>] = 1",
        "s.n = [for s.m in 0..=0, if all(for 0 in {<F s.m>} => true) => s.n]",
        "s.n = { n: [(<Insert {} <F s.n>>)[0]] }",
    ] {
        let error = only_error(&format!("const A = <F 0>; F(int) -> int {{ {sentence} }}"));
        assert!(error.starts_with("calls nest more than"), "{error}");
    }
}

#[test]
fn a_match_that_tries_too_much() {
    let items = "const A = <F [1..=99]>; F(int*) -> int { e.0 e.1 e.2 e.3 e.4 e.5 e.6 e.7 e.8 e.9 0 = 1; e._ = 0; }";
    assert_eq!(only_error(items), "working out `A` takes too long");
}
