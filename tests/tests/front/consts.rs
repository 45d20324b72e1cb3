//! What is evaluated at compile time has the language's meaning.

use crate::{messages, only_error, resolved};

/// The value of `expression`, a run of `atoms`, with `items` in scope.
#[track_caller]
fn value(atoms: &str, expression: &str, items: &str) -> String {
    let compilation = resolved(&format!(
        "state {{ x: [{atoms}; ..=16] }} moves {{ Up }} Try {{ Up t.x = <Last t.x>; }} start ({expression}); {items}
         Last([{atoms}]) -> [{atoms}] {{ (e._ s.x) = (s.x); }}"
    ));
    assert_eq!(messages(&compilation), [""; 0]);
    let rules = &compilation.modules[0].rules;
    rules.show_state(&rules.starts[0].state)
}

#[track_caller]
fn numbers(expression: &str, items: &str) -> String {
    value("-3_000_000_000..=3_000_000_000", expression, items)
}

#[test]
fn formulas_have_rusts_precedence_and_meaning() {
    assert_eq!(numbers("[1 + 2 * 3] [(1 + 2) * 3] [10 - 3 - 2] [-7 / 2] [-7 % 2] [- -0x10]", ""), "(7 9 5 -3 -1 16)");
    assert_eq!(numbers("[LEAST / 4_611_686_018_427_387_904]", "const LEAST = -9223372036854775808;"), "(-2)");
    let items = "const A = 1; const B = 2; const LESS = A < B; const YES = LESS == !(B in Low) || 1 / 0 > 0;
                 type Low = 0..=1; F() -> int { , if YES = 1; = 0; }";
    assert_eq!(numbers("<F>", items), "(1)");
}

#[test]
fn built_ins_ranges_and_repeats() {
    let calls = "<Len S (1 2)> <Count 5 S> <Sum S> <Min S> <Max S> <Abs [-4]> <Reverse S>";
    assert_eq!(numbers(calls, "const S = 5 3 5 1;"), "(5 2 14 1 5 4 1 5 3 5)");
    assert_eq!(numbers("[3..=1] [-1..=1] PAIR^2 7^0", "const PAIR = 8 9;"), "(-1 0 1 8 9 8 9)");
}

#[test]
fn a_failed_condition_goes_back_for_the_next_match() {
    let items = "F(int*) -> int* { e._ s.a e.between s.b e._, <Odd s.a>: T, if s.a + s.b == 9 = s.a e.between s.b; }
                 Odd(int) -> T | F { s.n, if s.n % 2 == 1 = T; s._ = Imposs; }";
    assert_eq!(numbers("<F 2 7 3 2 6 2>", items), "(7 3 2)");
}

#[test]
fn counts_and_bound_variables_in_patterns() {
    let items = "F(int*) -> int* { s.n e.x^s.n e.x 0^s.n = e.x; s.n e._^s.n = 1; e._ = 2; }";
    assert_eq!(numbers("<F 2 5 6 5 6 0 0> <F 2 5 6> <F [-1]> <F 2 5 6 5 7 0 0>", items), "(5 6 1 2 2)");
}

#[test]
fn a_bag_gives_its_atoms_in_the_order_of_its_type() {
    let items = "type Early = B | A | C;
                 List({C | A | B; ..=9}) -> Early* { {} = ; {s.x e.rest} = s.x <List {e.rest}>; }
                 Untyped() -> Early { , {A C B}: {s.x e._} = s.x; }";
    assert_eq!(value("Early", "<List {A B C A}> <Untyped>", items), "(C A A B B)");
}

#[test]
fn a_start_may_call_try() {
    assert_eq!(numbers("<Open <Try Up (1 2 3)>>", "Open([int]) -> int* { (e.x) = e.x; }"), "(3)");
}

#[test]
fn a_recursion_may_be_as_deep_as_a_const_is_long() {
    let items = "Double(0..=99_999*) -> int* { = ; s.x e.rest = [2 * s.x] <Double e.rest>; }";
    assert_eq!(numbers("<Sum <Double [0..=49_999]>>", items), "(2499950000)");
}

#[test]
fn a_deep_recursion_may_branch_and_give_imposs() {
    let items = "Down(int) -> int { 0 = Imposs; s.n, <Down [s.n - 1]>: s.m = [s.m + 1]; s._ = 0; }";
    assert_eq!(numbers("<Down 60_000> [<Down 9_000> - <Down 7_000>]", items), "(59999 2000)");
    assert_eq!(numbers("<Sum [for s.n in 1..=24 => <Down [3_000 + s.n]>]>", items), "(72276)");
}

#[test]
fn an_unused_item_orders_no_bag() {
    let first = "type Pair = X | Y; First() -> Pair { , {X Y}: {s.x e._} = s.x; }";
    for unused in ["type Other = Y | X | Z;", "Other(Y | X) -> int { s._ = 0; }"] {
        assert_eq!(value("Pair", "<First>", &format!("{unused} {first}")), "(X)");
    }
}

#[test]
fn a_tail_call_takes_no_depth() {
    assert_eq!(numbers("<Down 70_000>", "Down(int) -> int { 0 = 7; s.n = <Down [s.n - 1]>; }"), "(7)");
}

#[test]
fn faults_are_errors() {
    for (items, message) in [
        ("const A = 9223372036854775807 + 1;", "arithmetic overflows 64 bits"),
        ("const A = <Min>;", "`Min` or `Max` of nothing"),
        ("const A = 1^[-1];", "the number of copies is negative: -1"),
        ("const A = 'a' + 1;", "expected a number, found `'a'`"),
        ("const A = {1 'a'};", "a bag holds atoms of one kind, but this gets `1 'a'`"),
        ("const A = <F 4>; F(0..=3) -> int { s.x = s.x; }", "`4` does not fit the signature of `F`"),
        ("const A = <F 4>; F(int) -> {1..=9} { s.x = {s.x s.x}; }", "`{4 4}` does not fit the signature of `F`"),
        ("const A = <F 4>; F(int) -> int { 0 = 0; }", "no sentence of `F` matches `4`"),
        ("const A = <F 4>; F(int) -> int { s._ = Imposs; }", "expected a value, but this gives `Imposs`"),
        ("const A = <F 4>; F(int) -> int { s._ = A; }", "`A` is defined in terms of itself"),
    ] {
        assert_eq!(only_error(items), message);
    }
}

#[test]
fn atoms_stand_where_they_are_first_listed_but_numbers_ascend() {
    let compilation = resolved(&format!(
        "{} type C = 'x' | 'c'..='d' | \"ax\" | 'a'..='f'; type N = 5 | -1..=2 | 1..=3; type U = '\\u{{D7FF}}'..='\\u{{E000}}';",
        crate::REQUIRED
    ));
    let atoms = |at: usize| compilation.modules[0].rules.types[at].ty.atoms().unwrap().atoms().map(|atom| atom.value);
    assert!(atoms(0).eq("xcdabef".bytes().map(i64::from)));
    assert!(atoms(1).eq([-1, 0, 1, 2, 3, 5]));
    assert!(atoms(2).eq([0xD7FF, 0xE000]));
}
