//! Rules in which a false claim could pass: a step that takes only the first member of a bag, and `Imposs` in an `if`.

use refal_solver_tests::picking::sums;
use solver::Check;
use solver_compiler::{Compilation, compile};

fn compiled(items: &str) -> Compilation {
    compile(format!("#[allow(unused)] mod m {{ {items} }}").parse().unwrap(), |_| ())
}

/// The text that each error underlines.
fn culprits(items: &str) -> Vec<String> {
    let compilation = compiled(items);
    let text = |span| compilation.source.text(span).to_string();
    compilation.errors().inspect(|error| println!("{error:?}")).map(|error| text(error.span)).collect()
}

fn is_audited(items: &str) -> bool {
    compiled(items).built[0].plan.as_ref().unwrap().audit.is_some()
}

/// A bag of the numbers up to `size`, of which `Drop` takes out the greatest, and which `Go` sums up with `F`.
fn folding(size: u32, result: &str, functions: &str) -> String {
    format!(
        "type N = 1..={size}; state {{ bag: {{N}}, n: 0..=100_000 }} moves {{ Go, Drop }} start {{[1..={size}]}} 0;
        Try {{ Go t.bag s._ = t.bag {result}; Drop {{e.all}} s._, <Len e.all>: s.n, {{e.all}}: {{s.n e.r}} = {{e.r}} 0; e._ = Imposs; }}
        {functions} assert never t._ 100_000;"
    )
}

const NET: &str = "state { net: {1..=3}, got: 0..=3 } moves { Deliver } start {1 2 3} 0;";
const CLAIM: &str = "assert never t._ 3;";

#[test]
fn a_step_that_depends_on_the_member_is_an_error() {
    for (rules, culprit) in [
        ("Try { Deliver {s.m e.r} 0 = {e.r} s.m; e._ = Imposs; }", "Deliver {s.m e.r} 0"),
        ("Try { Deliver t.n 0, t.n: {s.m e._} = t.n s.m; e._ = Imposs; }", "t.n: {s.m e._}"),
        (
            "Try { Deliver t.n 0 = t.n <Any t.n>; e._ = Imposs; } Any({int}) -> int { {s.m e._} = s.m; t._ = 0; }",
            "{s.m e._}",
        ),
        // Another member would make the move legal.
        (
            "Try { Deliver t.n 0, if <Any t.n> == 3 = t.n 3; e._ = Imposs; } Any({int}) -> int { {s.m e._} = s.m; t._ = 0; }",
            "{s.m e._}",
        ),
        (
            "Try { Deliver {s.m e._} 0 = {} <Only s.m>; e._ = Imposs; } Only(int) -> int { 3 = 3; s._ = Imposs; }",
            "Deliver {s.m e._} 0",
        ),
        // Only the last pair differs.
        ("Try { Deliver {s.a s.b e._} 0 = {} [(s.a * 10 + s.b) / 32]; e._ = Imposs; }", "Deliver {s.a s.b e._} 0"),
        ("Try { Deliver t.n 0 = t.n 1; e._ = Imposs; } Admiss { {s.m e.r} 1 = {e.r} 2; e.s = e.s; }", "{s.m e.r} 1"),
    ] {
        assert_eq!(culprits(&format!("{NET} {rules} {CLAIM}")), [culprit], "{rules}");
        assert_eq!(culprits(&format!("{NET} {rules}")), [""; 0], "without a claim: {rules}");
    }
}

#[test]
fn a_step_that_gives_one_state_with_any_member_is_fine() {
    for rules in [
        "Try { #[first] Deliver {s.m e.r} 0 = {e.r} s.m; e._ = Imposs; }",
        "Try { Deliver {s.m e.r} 0, if s.m == 2 = {e.r} s.m; e._ = Imposs; }",
        "Try { Deliver {s.m e.r} 0 = {s.m e.r} 1; e._ = Imposs; }",
        "Try { Deliver {s.m e.r} 0 = {} s.m; e._ = Imposs; } Admiss { {} s._ = {} 1; e.s = e.s; }",
    ] {
        assert_eq!(culprits(&format!("{NET} {rules} {CLAIM}")), [""; 0], "{rules}");
    }
}

#[test]
fn a_pick_that_cannot_matter_is_not_audited() {
    for rules in [
        "Try { Deliver {s.m e._} s.n, if s.m > s.n + 1 = {} [s.n + 1]; e._ = Imposs; }",
        "Try { Deliver e.s = e.s; } Admiss { {s.a s.b e._} s._, if s.a + s.b == 9 = Imposs; e.s = e.s; }",
        "Try { Deliver {1 e.r} s.n = {e.r} s.n; e._ = Imposs; }",
    ] {
        assert!(!is_audited(&format!("{NET} {rules} {CLAIM}")), "{rules}");
    }
    assert!(is_audited(&format!("{NET} Try {{ Deliver {{s.m e.r}} 0 = {{s.m e.r}} 1; e._ = Imposs; }} {CLAIM}")));
}

#[test]
fn a_fold_that_is_the_same_in_any_order_is_fine() {
    for size in [6, 30] {
        for (result, functions) in [
            ("<F t.bag>", "F({N}) -> int { {s.x e.r} = [s.x * s.x + <F {e.r}>]; t._ = 0; }"),
            ("<F t.bag 0>", "F({N}, int) -> int { {s.x e.r} s.n = <F {e.r} <Max s.n s.x>>; t._ s.n = s.n; }"),
            ("<Sum <F t.bag>>", "F({N}) -> N* { {s.x e.r} = s.x <F {e.r}>; t._ = ; }"),
        ] {
            assert_eq!(culprits(&folding(size, result, functions)), [""; 0], "{functions}");
        }
    }
}

#[test]
fn a_fold_that_depends_on_the_order_is_an_error() {
    let alternating = "F({N}) -> int { {s.x e.r} = <Abs [s.x - <F {e.r}>]>; t._ = 0; }";
    let distant = "F({N}, int) -> int { {s.x e.r} s.n = <F {e.r} <G s.x s.n>>; t._ s.n = s.n; }
        G(int, int) -> int { 2 s._ = 1; 29 s._ = 2; s._ s.n = s.n; }";
    // Only an order that begins with 5, 3 and 6 differs.
    let rare = "F({N}, int) -> int { {s.x e.r} s.n, if s.n < 100 = <F {e.r} [10 * s.n + s.x]>; t._ 536 = 1; e._ = 0; }";
    for (size, result, functions) in
        [(30, "<F t.bag>", alternating), (30, "<F t.bag 0>", distant), (6, "<F t.bag 0>", rare)]
    {
        let culprits = culprits(&folding(size, result, functions));
        assert!(matches!(&culprits[..], [pattern] if pattern.starts_with("{s.x e.r}")), "{culprits:?} for {functions}");
    }
}

#[test]
fn imposs_in_the_if_of_an_assertion_is_an_error() {
    let counter = "state { n: 0..=5 } moves { Up } start 0; goal s.n, if <Lim s.n> == 0 || s.n == 2;
        Try { Up s.n, if s.n < 5 = [s.n + 1]; e._ = Imposs; }
        Lim(0..=5) -> int { s.n, if s.n < 3 = 4; e._ = Imposs; }
        Safe(0..=5) -> int { s.n, if <Lim s.n> == 4 = 4; s._ = 1; }";
    for (claim, expected) in [
        ("never s.n, if s.n == 5 && !(<Lim s.n> == 4)", &["<Lim s.n>"][..]),
        ("never s.n, if <Abs <Lim s.n>> == 0 || s.n == 9", &["<Lim s.n>"]),
        ("always s.n, if <Lim s.n> == 4", &["<Lim s.n>"]),
        ("never s.n, <Lim s.n>: s.x, if s.x == 0", &[]),
        ("never s.n, if s.n < 3 && <Lim s.n> == 0", &[]),
        ("never s.n, if <Safe s.n> == 0", &[]),
        ("for s.k in 0..=5, if <Lim s.k> == 4 => reachable s.k", &["<Lim s.k>"]),
        ("for s.k in 0..=5, <Lim s.k>: 4, if <Safe [s.k + 3]> == 1 => reachable s.k", &[]),
    ] {
        assert_eq!(culprits(&format!("{counter} assert {claim};")), expected, "{claim}");
    }
}

#[test]
fn an_assertion_cannot_count_a_bracket_in_place_of_its_contents() {
    let rules = "state { rows: [[0..=1; 2]; 2] } moves { Stay } start ((0 0) (0 0)); Try { Stay t.rows = t.rows; }";
    for call in ["<Len state.rows>", "<Count 0 state.rows[1]>"] {
        assert_eq!(culprits(&format!("{rules} assert never if {call} == 2;")), [call]);
    }
    assert_eq!(culprits(&format!("{rules} assert always if <Count 0 state.rows[1][0]> == 1;")), [""; 0]);
}

#[test]
fn check_audits_generated_code() {
    assert_eq!(Check::<sums::State>::new().run().unwrap().states, 16);
    let violation = Check::<sums::first_small::State>::new().run().unwrap_err().to_string();
    for words in ["takes only the first member", "s.x e._", "on the move `Sum`", "2  Add(2)", "#[first]"] {
        assert!(violation.contains(words), "{violation}");
    }
}

#[test]
fn a_pick_of_a_record_is_audited() {
    let rules = |sentence: &str| {
        format!(
            "type Message = Commit | (Ready, 0..=2); state {{ net: {{Message}}, last: 0..=2 }} moves {{ Take }}
            start {{Commit (Ready 1) (Ready 2)}} 0; Try {{ {sentence}; e._ = Imposs; }} assert never {{ last: 2 }};"
        )
    };
    let pattern = "Take { net: {(Ready s.r) e._}, last: 0 }";
    assert_eq!(culprits(&rules(&format!("{pattern} = {{ last: s.r }}"))).len(), 1);
    assert!(!is_audited(&rules(&format!("{pattern} = {{ last: 1 }}"))));
    assert!(!is_audited(&rules("Take {..} = { last: <Min [for (Ready s.r) in state.net => s.r]> }")));
}
