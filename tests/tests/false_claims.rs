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
            ("<F t.bag>", "F({N}) -> int { {s.x} = s.x; {s.x e.r} = <Min s.x <F {e.r}>>; t._ = 0; }"),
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
fn a_fold_by_a_known_operation_needs_no_audit_at_any_size() {
    for (result, functions) in [
        (
            "<F t.bag>",
            "F({N}) -> int { {} = 0; {e.r s.x}, if s.x % 2 == 0 = [<F {e.r}> + 1]; {s._ e.r} = <F {e.r}>; t._ = 0; }",
        ),
        ("<F t.bag>", "F({N}) -> int { {s.x e.r}, <F {e.r}>: s.y = <Max s.x s.y>; t._ = 0; }"),
        ("<F t.bag 3>", "F({N}, int) -> int { {s.x e.r} s.k = [s.x % s.k + state.n * 0 + <F {e.r} s.k>]; e._ = 0; }"),
        ("<Count true <F t.bag>>", "F({N}) -> bool { {s.x e.r} = [s.x > 0 && <F {e.r}>]; t._ = true; }"),
        (
            "<Count true <F t.bag false>>",
            "F({N}, bool) -> bool { {s.x e.r} s.b = <F {e.r} [s.b || s.x > 9]>; t._ s.b = s.b; }",
        ),
        (
            "<Count true <F t.bag>>",
            "F({N}) -> bool { {s.x e._}, if s.x > 70 = false; {s._ e.r} = <F {e.r}>; t._ = true; }",
        ),
        (
            "<G <F t.bag>>",
            "F({N}) -> {N} { {s.x e.r} = <Insert <F {e.r}> [s.x / 2 + 1]>; t._ = {}; } G({N}) -> int { t.b = <Sum ..t.b>; }",
        ),
        (
            "<G <F t.bag>>",
            "F({N}) -> {N} { {s.x e.r}, <F {e.r}>: {e.y} = {s.x e.y}; t._ = {}; } G({N}) -> int { t.b = <Sum ..t.b>; }",
        ),
        ("<F t.bag {}>", "F({N}, {N}) -> int { {s.x e.r} {e.a} = <F {e.r} {s.x e.a}>; t._ t.a = <Len ..t.a>; }"),
        (
            "<F t.bag 0>",
            "F(State) -> int { { bag: {s.x e.r} } = <F { bag: {e.r}, n: [state.n + s.x] }>; {..} = state.n; }",
        ),
    ] {
        let rules = folding(60, result, functions);
        assert!(culprits(&rules).is_empty() && !is_audited(&rules), "{functions}");
    }
}

#[test]
fn too_many_orders_are_refused_and_never_sampled() {
    let remainders = "F({N}) -> int { {s.x e.r} = [(s.x + <F {e.r}>) % 7]; t._ = 0; }";
    assert_eq!(culprits(&folding(8, "<F t.bag>", remainders)), [""; 0]);
    let errors = Vec::from_iter(compiled(&folding(30, "<F t.bag>", remainders)).errors().map(ToString::to_string));
    let words = ["too many orders", "#[first]", "loop"];
    assert!(matches!(&errors[..], [error] if words.iter().all(|it| error.contains(it))), "{errors:?}");
}

#[test]
fn harmless_steps_before_it_do_not_hide_a_pick() {
    let rules = "state { clock: 0..=2_000, jobs: {1..=4}, load: 0..=10 } moves { Tick, Serve } start 0 {1 2 3 4} 0;
        Try { Tick { clock: s.n }, if s.n < 2_000 = { clock: [s.n + 1] }; Serve { clock: 2_000 } = { load: <Load 2 state.jobs> };
              Serve {..} = { load: [<Load 4 state.jobs> - 10] }; e._ = Imposs; }
        Load(int, {1..=4}) -> int { s.k {s.j e.r}, if s.k > 0 && state.clock >= 0 = [s.j + <Load [s.k - 1] {e.r}>]; e._ = 0; }
        assert never { load: 7 };";
    assert_eq!(culprits(rules), ["s.k {s.j e.r}"]);
}

#[test]
fn costs_goals_claims_and_starts_are_audited() {
    let rules = "Try { Deliver t.n s._ = t.n 1; } Any({int}) -> int { {s.m e._} = s.m; t._ = 0; }";
    for item in [
        "Cost { Deliver t.n s._ = <Any t.n>; }",
        "goal t.n 1, if <Any t.n> == 1;",
        "assert never if <Any state.net> == 3;",
        "assert reachable if <Any state.net> == 1;",
        "assert never step Deliver e._, if <Any next.net> == 3;",
        "fair Deliver; assert whenever t._ 0 eventually if <Any state.net> == 1;",
        "Admiss { t.n 0 = t.n <Any t.n>; e.s = e.s; }",
    ] {
        assert_eq!(culprits(&format!("{NET} {rules} {item} {CLAIM}")), ["{s.m e._}"], "{item}");
        let blind = format!("{NET} {} {item} {CLAIM}", rules.replace("= s.m;", "= [s.m * 0 + 1];"));
        assert_eq!(culprits(&blind), [""; 0], "{item}");
    }
}

/// A function of a bag, a number that it carries and one that it may be given unchanged. Many are folds, or nearly.
fn random_recursion(random: &mut fastrand::Rng) -> String {
    let mut one = |choices: &[&str]| choices[random.usize(..choices.len())].to_owned();
    let (own, mut sentences) = (one(&["[A + B]", "[B * A]", "<Max A B>", "<Min B A>"]), String::new());
    for _ in 0..one(&["1", "1", "2", "3"]).parse().unwrap() {
        let mut join = |a: &str| {
            let part = one(&["s.x", "s.x", "s.x", "[s.x * s.k]", "2", "s.x", "s.a", "<Len e.r>"]);
            one(&["A", "A", &own, &own, &own, &own, "[A - B]", "[B - A]", "<Max A B>"])
                .replace('B', &part)
                .replace('A', a)
        };
        let (carried, result) = (join("s.a"), join("CALL"));
        let call = format!("<F {{e.r}} {carried} {}>", one(&["s.k", "s.k", "s.k", "s.k", "[s.k - 1]", "s.x"]));
        let test = one(&["", "", "", ", if s.x > s.k", ", if s.x % 2 == 0", ", if s.x > s.a", ", if <Len e.r> > 1"]);
        let result =
            one(&["R", "R", "R", "R", "R", "R", "7", "s.x", "Imposs"]).replace('R', &result.replace("CALL", &call));
        let before = one(&[
            "",
            "",
            "",
            "",
            "{} s.a s._ = s.a;",
            "t._ 5 s._ = 9;",
            "t._ s._ 0 = 9;",
            "{(s._ s.x)} s.a s.k = s.x;",
        ]);
        sentences += &format!("{before} {{(s._ s.x) e.r}} s.a s.k{test} = {result}; ");
    }
    format!("F({{Ranked}}, int, int) -> int {{ {sentences} t._ s.a s._ = s.a; }}")
}

#[test]
fn the_audit_refuses_just_what_some_order_changes() {
    // Members are taken by rank, and the rules never look at that. So the rankings are all the orders.
    let rules = "type Ranked = (0..=3, 1..=5); state { bag: {Ranked}, n: -1_000_000_000..=1_000_000_000 } moves { Go }
        Try { Go {t._ e._} s._ = {} <F state.bag 1 2>; e._ = Imposs; }";
    let rankings = "start for s.a in 0..=3, s.b in 0..=3, s.c in 0..=3, s.d in 0..=3,
        if <Len ..<Insert {} s.a s.b s.c s.d>> == 4 => {(s.a 1) (s.b 2) (s.c 4) (s.d 5)} 0;";
    let (mut random, mut seen) = (fastrand::Rng::with_seed(1), [0; 3]);
    for _ in 0..150 {
        let function = random_recursion(&mut random);
        let in_turn = compiled(&format!("{rules} {rankings} {function}"));
        let Some(graph) = in_turn.built[0].explored.as_ref().and_then(|it| it.graph.as_ref()) else { continue };
        let is_blind = matches!((graph.states, graph.transitions), (25, 24) | (24, 0));
        let claimed = format!("{rules} start {{(0 1) (1 2) (2 4) (3 5)}} 0; {function} assert states > 0;");
        let audited = compiled(&claimed);
        assert_eq!(audited.errors().next().is_none(), is_blind, "{function}");
        seen[usize::from(is_blind) + usize::from(audited.built[0].plan.as_ref().unwrap().audit.is_none())] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn a_condition_on_an_open_match_under_always_is_an_error() {
    let rules =
        "state { bag: {0..=9}, row: [0..=9; 2], n: 0..=9 } moves { Stay } start {1} (0 1) 1; Try { Stay e.s = e.s; }";
    for (claim, expected) in [
        ("always { bag: {s.m e._} }, if s.m < 5", &["s.m"][..]),
        ("always {..}, state.bag: {s.m e._}, [s.m < 5]: true", &["s.m"]),
        ("always { bag: {s.m e._}, row[s.m]: 1 }", &["s.m"]),
        ("always { bag: {s.m e._}, row: (e._ s.m e._) }", &["s.m"]),
        ("always { row: (e._ s.x e._), bag: {s.x e._} }", &["s.x"]),
        ("always { bag: {s.m e._}, n: s.m }", &[]),
        ("always { row: (e._ s.x e._) }, if s.x < 5", &["s.x"]),
        ("always { row: (e.left 0 e._) }, if <Len e.left> == 0", &["e.left"]),
        ("always step Stay { bag: {s.m e._} }, if s.m in next.bag", &["s.m"]),
        ("eventually always { bag: {s.m e._} }, if s.m < 5", &["s.m"]),
        ("always { bag: {s._ e._}, n: s.n }, if s.n == 1", &[]),
        ("always { bag: {s._ e.rest} }, if !(9 in e.rest)", &["e.rest"]),
        ("always { bag: {s.m} }, if s.m < 5", &[]),
        ("always { bag: {1 e.rest} }, if <Len e.rest> == 0", &[]),
        ("always { n: s.n, bag: {s.n e._} }, if s.n < 5", &[]),
        ("always { row: (e._ s.x) }, if s.x < 5", &[]),
        ("always if all(for state.row: (e._ s.x e._) => s.x < 5)", &[]),
        ("never { bag: {s.m e._} }, if s.m > 5", &[]),
    ] {
        assert_eq!(culprits(&format!("{rules} assert {claim};")), expected, "{claim}");
    }
}

#[test]
fn a_bound_cannot_test_where_a_line_matched() {
    let rules = "grid 3 x 1; state { boxes: {Cell} } moves { Stay } start {0 1}; Try { Stay e.s = e.s; }";
    let bounded = |test| culprits(&format!("{rules} #[graph(test)] variant few {{ bound {test}; }}"));
    assert_eq!(bounded("{ along Right: s.c @ (boxes) }, if s.c > 0"), ["s.c"]);
    assert_eq!(bounded("{ along Right: (boxes) (boxes) }"), [""; 0]);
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
    assert_eq!(culprits(&format!("{rules} assert never t.rows, if <Len t.rows> == 2;")), ["<Len t.rows>"]);
    assert_eq!(culprits(&format!("{rules} assert always if <Count 0 state.rows[1][0]> == 1;")), [""; 0]);
}

#[test]
fn check_audits_generated_code() {
    assert_eq!(Check::<sums::State>::new().run().unwrap().states, 16);
    let violation = Check::<sums::first_small::State>::new().run().unwrap_err().to_string();
    for words in ["takes only the first member", "s.x e._", "on the move `Sum`", "2  Add(2)", "#[first]"] {
        assert!(violation.contains(words), "{violation}");
    }
    for threads in [1, 3] {
        let in_claim = Check::<sums::first_in_claim::State>::new().threads(threads).run().unwrap_err().to_string();
        let too_many = Check::<sums::remainders::State>::new().threads(threads).run().unwrap_err().to_string();
        assert!(in_claim.contains("the test gives") && too_many.contains("too many orders"), "{in_claim}\n{too_many}");
    }
}

#[test]
fn a_wide_move_is_audited_for_the_arguments_that_the_state_allows() {
    let rules =
        "type Id = 0..=999_999_999; state { ids: {Id; ..=2}, n: 0..=1 } moves { Take(Id) } start {7 800_000_000} 0;
        Try { Take(s.x) {s.x e._} 0, if <Any state.ids> > s.x = { n: 1 }; e._ = Imposs; }
        Any({Id; ..=2}) -> int { {s.m e._} = s.m; t._ = 0; } assert never { n: 1 };";
    assert_eq!(culprits(rules), ["{s.m e._}"]);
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
