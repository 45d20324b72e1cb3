//! Text as people really type it.

use solver_compiler::span::Span;

use crate::{REQUIRED, messages, only_error, resolved};

#[test]
fn these_are_all_accepted() {
    for items in [
        "const A = <Abs<Abs 1>>; F(int) -> int { s.x, <Abs<Abs s.x>>:s.y, if<Abs s.y>>=1&&s.y<-1=<Abs s.y> }",
        "F(int, int,) -> int* { s.1 s.2, = [s.1..=s.2];; }; const LAST = 1",
        "type T = | A | B; F((A | B)*) -> {T}, {T; 2} { e._ = {} {A A} } G(0..=2 * 3*) -> { e._ = }",
        "type r#type = r#if | goal | state; F(r#type) -> r#type { r#if = goal; s.r#fn = s.fn; } const A = goal state;",
        "type Sign = [-1] | [1]; F(int) -> int {\n/// Why.\n#[allow(unused)] s.x = s.x; }",
        "variant v {\n//! Inner.\n#![graph(runtime,)] }",
        "Len(int) -> int { s._ = 2; } type One = 2..=<Len 7>;",
    ] {
        assert_eq!(messages(&resolved(&format!("{REQUIRED} {items}"))), [""; 0], "{items}");
    }
}

#[test]
fn a_broken_declaration_silences_the_uses_of_its_names() {
    let uses = "F(Side) -> int { L = N; R = <G>; }";
    for items in [
        "type Side = L R; const N = 1; G() -> int { = 1; }",
        "typ Side = L | R; const N = 1; G() -> int { = 1; }",
        "type Side = L | R; const N = 1 +; G() -> int { = 1; }",
        "type Side = L | R const N = 1; G() -> int { = 1; }",
        "type Side = L | R; const N = 1 G() -> int { = 1; }",
        "type Side = L | R; const N = 1; fn G() -> int { = 1; }",
        "type Side = L | R; const N = 1; G() { = 1; }",
        "const N = 1; G() -> int { = 1; }",
    ] {
        only_error(&format!("{items} {uses}"));
    }
}

#[test]
fn a_name_that_rust_reserves_is_refused() {
    only_error("variant k#ettle {}");
}

#[test]
fn tokens_are_shown_tidily() {
    let tidy =
        "mod p { }".replace("{ }", "{moves {Go(0..=3)} Try {Go(s.n) L (e._^2), if -s.n <= <Len e.1> = [1..=2]}}");
    let compilation = solver_compiler::resolved(tidy.replace('(', " ( ").replace('<', " < ").parse().unwrap());
    assert_eq!(compilation.source.text(Span { first: 0, last: u32::MAX }), tidy);
}

#[test]
fn a_near_miss_is_told_what_to_write() {
    for (items, help) in [
        ("goal 0..=2;", "write `[0..=2]` for them all in a row, or `s._ @ [0..=2]` to match any one"),
        ("goal s.n @ 0..=2;", "write `[0..=2]`"),
        ("goal 0 | -1;", "write `[-1]`"),
        ("goal 'a'..='c';", "to match any one of them, write `s._ @ ['a'..='c']`"),
        ("Show { s._ = ((\"a\")); }", "to draw states, write `Show(State) -> Board`"),
        ("Estimate(State) -> int { s._ = 0; }", "to guide searches, it must have no signature: `Estimate { … }`"),
        (
            "assert whenever 0 eventually always 1;",
            "`eventually always` is a claim of its own, and cannot follow `whenever`",
        ),
    ] {
        let compilation = resolved(&format!("{REQUIRED} {items}"));
        let details = compilation.diagnostics.iter().flat_map(|diagnostic| &diagnostic.details);
        let helps: Vec<_> = details.filter_map(|detail| detail.strip_prefix("help: ")).collect();
        assert_eq!(helps, [help], "{items}");
    }
}

#[test]
fn a_range_of_characters_is_an_alternative() {
    let kind = "F('a'..='e') -> int { s._ @ ['a'..='c'] = 1; s._ = 2; }";
    let compilation = resolved(&format!(
        "{kind} state {{ n: 0..=3 }} moves {{ Up }} Try {{ e._ = 0; }} start <F 'c'>; start <F 'd'>;"
    ));
    let rules = &compilation.modules[0].rules;
    assert_eq!(rules.starts.iter().map(|start| rules.show(&start.state)).collect::<Vec<_>>(), ["1", "2"]);
}

#[test]
fn a_symbol_that_hides_a_truth_value_is_named() {
    let rules =
        "state { vote: true | false | unknown, done: bool } moves { Up } start true true; Try { e._ = true false; }";
    let compilation = solver_compiler::compile(format!("mod p {{ {rules} }}").parse().unwrap(), |_| ());
    let explained = compilation.errors().filter(|error| error.details.concat().contains("hides the truth value"));
    assert_eq!(explained.count(), 2);
}
