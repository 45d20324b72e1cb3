//! Odd puzzles that must be accepted, and plausible mistakes that must each give one error.

use std::fmt::Write;

use crate::checked;

/// A state with a field of each form, for cases that need no types of their own.
const COMMON: &str = "
    type Side = L | R; type Person = 'M' | 'C'; type Cargo = Wolf | Goat;
    state { side: Side, n: 0..=3, row: [Person; ..=3], set: {Cargo} }
    moves { Go, Add(1..=2), Pair(Cargo, Cargo), Crew({Person; 1..=2}) }
    start L 0 () {};
";

/// A state of one number, whose bound a variant can change.
const COUNTER: &str = "const N = 3; state { n: 0..=N } moves { Up, Down } start 0;";

fn with_try(sentence: &str) -> String {
    format!("{COMMON} Try {{ {sentence}; e._ = Imposs; }}")
}

fn with_items(items: &str) -> String {
    format!("{COMMON} Try {{ e._ = Imposs; }} {items}")
}

fn counter(items: &str) -> String {
    format!("{COUNTER} {items}")
}

const GOOD_SENTENCES: &[&str] = &[
    "s.move e.state, if s.move == Go = e.state",
    "s._ t._ e.state, if <Len e.state> == 4 = e.state",
    "e._ s.side s.n t.row t.set, if s.n > 0 = s.side s.n t.row t.set",
    "t.move e.a 3 e.b = e.a 0 e.b",
    "Go e.a (e.row) e.b = e.a (<Reverse e.row>) e.b",
    "Go e.front^2 e.back = e.front e.back",
    "Go e.all = <Reverse <Reverse e.all>>",
    "Go L 0 (e.row) t.set = L 0 (e.row) {e.row}",
    "Go L s.n (e.row) t.set = L e.row s.n () t.set",
    "Go L s.n t.row t.set = L [s.n + 3] t.row t.set",
    "Go L s.n t.row t.set = L [s.n - 3] ('M'^[s.n - 3]) t.set",
    "Go L s.n t.row t.set = L [6 / s.n] t.row t.set",
    "Go L s.n t.row t.set = L [-s.n % 3] t.row t.set",
    "Go L s.n t.row t.set = L [s.n..=2] t.row t.set",
    "Go L s.n t.row t.set = L <Abs [s.n - 6]> t.row t.set",
    "Go L s.n (e.row) t.set = L <Sum e.row> (e.row e.row e.row e.row) t.set",
    "Go L s.n (e.row) t.set = L <Count Wolf e.row> () t.set",
    "Go L s.n (e.row) {e.set} = L <Len e.row e.set 1 2 3> () {Wolf Goat e.set}",
    "Go L s.n (e.a e.a) t.set = L s.n (e.a) t.set",
    "Go L s.n (e.a 'M' e.b) t.set = L s.n (e.a e.a e.b \"MMM\") t.set",
    "Go L s.n (e.a^s.n e.b) t.set = L s.n (e.b e.a) t.set",
    "Go L s.n (s.x s.x^s.n) t.set = L s.n (\"MC\"^s.n) t.set",
    "Go L s.n ('X'^s.n e.rest) t.set = L s.n (e.rest) t.set",
    "Go L t.n e.rest, if t.n + 1 > 1 = L t.n e.rest",
    "Go L e.n t.row t.set, if e.n > 1 = L [e.n - 1] t.row t.set",
    "Go L s.n e.rest, if s.n > 9 = L s.n e.rest",
    "Go L s.n e.rest, if s.n == 9 = L s.n e.rest",
    "Go s.side e.rest, if s.side != 0 && !(s.side in Cargo) = R e.rest",
    "Go s.side e.rest, if s.side == Wolf || s.side == L = R e.rest",
    "Go s.side s.n e.rest, if (s.n > 1) == (s.side == L) = R s.n e.rest",
    "Go e.all, L 'M' 1: e._ s.x e._, if s.x in Side = e.all",
    "Go e.all, L 'M' 1: e._ s.x e._, if s.x > 0 = e.all",
    "Go e.all, ((e.all) (1 (2))): ((e.same) (s._ t._)) = e.same",
    "Go e.all, e.all: e.all = e.all",
    "Go e.all, : = e.all",
    "Go e.all, Imposs: 1 = e.all",
    "Go e._ = L Imposs",
    "Go e._ = (Imposs)",
    "Go e.all = <Try Add(1) e.all>",
    "s.move t.arguments L e.rest = <Try s.move t.arguments R e.rest>",
    "Add t.arguments s.side s._ e.rest, t.arguments: (s.k) = s.side s.k e.rest",
    "Add(s.k) L s.k e.rest = R s.k e.rest",
    "Add(s.k) L [s.k + 2] e.rest = R s.k e.rest",
    "s._(s.a s.b) L s.n t.row {s.a s.b} = R s.n t.row {}",
    "s._(e.all) L s.n t.row t._ = R s.n t.row {e.all}",
    "s._(t.crew) L s.n t._ t.set, t.crew: {s.x} = R s.n (s.x) t.set",
    "Pair(e.both) L s.n t.row {e.both e.rest} = R s.n t.row {e.rest}",
    "Crew({'M' 'M'}) e.all = e.all",
];

const GOOD_ITEMS: &[&str] = &[
    "F() -> int { = 1; }",
    "F(int*) -> int* { = ; s.x e.rest = <F e.rest> s.x; }",
    "F(int*) -> int { = 0; s.x = s.x; s.x e._ s.y = [s.x + s.y]; }",
    "F(Side, int*) -> int { e._ L = 0; R = 1; s._ e._ s.last = s.last; }",
    "F([Side; 1..=2]*) -> int { = 0; (L e._) e._ = 1; (R e._) e._ = 2; }",
    "F({Cargo}) -> int { {} = 0; {Wolf e._} = 1; {Goat} = 2; }",
    "F({Side; 2..=2}) -> int { {L L} = 0; {L R} = 1; {R R} = 2; }",
    "F({int; ..=9}) -> int { {} = 0; {s.x e._} = s.x; }",
    "F([Side; 3]) -> int { (e._^2 L) = 0; (e._ R) = 1; }",
    "const WORD = \"MC\"; F([Person; 2]) -> int { (e._^<Len WORD>) = 0; }",
    "F(-1..=1) -> int { [-1] = 0; 0 = 1; 1 = 2; }",
    "F([1..=2; 2]) -> int { ([1..=2]) = 0; (2 s._) = 1; (1^2) = 2; }",
    "F(Side) -> Cargo { e._ = Imposs; }",
    r#"const MAP = "@.a."; F(0..=3) -> int { s.n, MAP: e._^s.n '!' e._ = 1; s._ = 0; }"#,
    r#"const MAP = "@.a."; F(0..=3) -> int { s.n, MAP: e._^s.n s.x e._, if s.x == '!' = 1; s._ = 0; }"#,
    "Cost { Add(s.k) e._ = s.k; Go e._ = 0; s._(e._) e._ = Imposs; }",
    "goal e._; assert reachable e._ {} e._; assert never e._ s.n e._, if s.n == 4;",
];

const GOOD_COUNTERS: &[&str] = &[
    "Try { Up 3 = 0; e._ = Imposs; } variant low { const N = 2; }",
    "Try { Up s.n = s.n; Down s.n = s.n; } variant up { moves { Up } }",
    "Try { s._ N = Imposs; s._ s.n = [s.n + 1]; } variant none { const N = 0; }",
    "Try { s._ s.n, if N > 0 = [s.n / N]; e._ = Imposs; } variant none { const N = 0; }",
    "Try { s._ s.n, if N == 0 || s.n / N > 0 = 0; e._ = Imposs; } variant none { const N = 0; }",
    "Try { Up s._, if N >= 5 = 5; e._ = Imposs; } variant high { const N = 5; }",
    "const MODE = Up; Try { s._ s._, MODE: Down = 1; e._ = 0; } variant other { const MODE = Down; }",
    "const MODE = Up; Try { s._ s._, if MODE == Down = 1; e._ = 0; } variant other { const MODE = Down; }",
    "Try { Up s.n = s.n; Down s.n = s.n; e._ = Imposs; } variant more { moves { Up, Down, Stay } }",
    "Try { Up N = 0; Up 3 = 1; e._ = Imposs; } variant high { const N = 4; }",
    "Try { Up e._^[N - 2] = 0; e._ = Imposs; } variant low { const N = 1; }",
    "Try { Up s.n = s.n; e._ = Imposs; } variant two { state { a: 0..=N, b: 0..=N } start 0 0; }",
];

/// Fails if any of the `cases`, each with its whole text, has an error or a warning.
pub fn assert_accepted(cases: impl Iterator<Item = (&'static &'static str, String)>) {
    let mut refused = String::new();
    for (case, text) in cases {
        let checked = checked(&text);
        for finding in checked.errors.iter().chain(&checked.warnings) {
            writeln!(refused, "{case}\n{finding}").unwrap();
        }
    }
    assert!(refused.is_empty(), "{refused}");
}

/// The error of each of the `cases`, which must have just one and no warning.
pub fn sole_errors(cases: impl Iterator<Item = (&'static &'static str, String)>) -> String {
    let (mut all, mut wrong) = (String::new(), String::new());
    for (case, text) in cases {
        let checked = checked(&text);
        match (&checked.errors[..], &checked.warnings[..]) {
            ([error], []) => writeln!(all, "{case}\n{error}").unwrap(),
            findings => writeln!(wrong, "{case}\n{findings:?}").unwrap(),
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
    all
}

#[test]
fn odd_puzzles_are_accepted_without_a_warning() {
    let sentences = GOOD_SENTENCES.iter().map(|sentence| (sentence, with_try(sentence)));
    let items = GOOD_ITEMS.iter().map(|items| (items, with_items(items)));
    assert_accepted(sentences.chain(items).chain(GOOD_COUNTERS.iter().map(|items| (items, counter(items)))));
}

const BAD_SENTENCES: &[&str] = &[
    " = Imposs",
    "Go = Imposs",
    "(Go) e._ = Imposs",
    "Go(1) L 0 t._ t._ = Imposs",
    "Go() e._ = Imposs",
    "Add 1 L 0 t._ t._ = Imposs",
    "Add 1 e._ = Imposs",
    "Add(3) e._ = Imposs",
    "Pair(Wolf) e._ = Imposs",
    "Crew(\"MC\") e._ = Imposs",
    "Crew({}) e._ = Imposs",
    "s.move s.state = Imposs",
    "s._(s._ s._ s._) e._ = Imposs",
    "Go 0 L e._ = Imposs",
    "Go s.x s.x e._ = Imposs",
    "Go e._ Wolf e._ = Imposs",
    "Go e._ ('X' e._) e._ = Imposs",
    "Go e._ {s.x s.x} = Imposs",
    "Go e._ {s._ s._ s._ e._} = Imposs",
    "Go e._^5 = Imposs",
    "Go s.side s._ (e._^s.side) t._ = Imposs",
    "Go s._ s.n (e._^[s.n + 4]) t._ = Imposs",
    "Go e._ = ",
    "Go e.all = (e.all)",
    "Go e.all = Go e.all",
    "Go L e.rest = e.rest",
    "Go s.side s.n e.rest = s.n s.side e.rest",
    "Go s.side s.n e.rest = s.side [s.n + 4] e.rest",
    "Go s.side s.n e.rest = s.side '1' e.rest",
    "Go s.side s.n e.rest = [-s.side] s.n e.rest",
    "Go e.a t.row t.set = e.a t.set t.row",
    "Go e.a t.row t.set = e.a (t.row) t.set",
    "Go e.a t._ t.set = e.a \"MC\" t.set",
    "Go e.a t._ t.set = e.a ('M'^4) t.set",
    "Go e.a {s.x e.b} = e.a {s.x s.x e.b}",
    "Go e.all, e.all: s._ s._ = e.all",
    "Go e.all, if e.all > 1 = e.all",
    "Go s.side e.rest, s.side: Wolf = s.side e.rest",
    "Go e.a t.row t.set, if t.row == 0 = e.a t.row t.set",
    "Go e.a t.row t.set, if <Count t.row 'M'> == 0 = Imposs",
    "Go e.a (s.x e.row) t.set, if s.x < 'Z' = Imposs",
    "Go e.a (e.row) t.set, if <Max e.row> > 0 = Imposs",
    "Go s._ s.n e._, if <Abs s.n s.n> > 0 = Imposs",
    "Go e.all = <Try e.all>",
];

const BAD_ITEMS: &[&str] = &[
    "F(Side) -> int { }",
    "F(Side) -> int { L = 0; }",
    "F(Side) -> int { L = 0; Wolf = 1; }",
    "F(Side) -> int { s._ = 0 1; }",
    "F(Side) -> T | F { s.side = s.side; }",
    "F(int) -> int { 0 = 0; 1 = 1; }",
    "F(int, int) -> int { s.x s.x = 0; }",
    "F(int, int) -> int { s.x s.y, if s.x < s.y = 0; s.x s.y, if s.x > s.y = 1; }",
    "F(Side) -> int { s.x, <G s.x>: T = 0; } G(Side) -> T | F { L = T; R = F; }",
    "F([Person; ..=4]) -> int { (e.all), <G e.all>: T = 0; } G(Person*) -> T | F { 'M' e.x = <G e.x>; s._ e._ = F; = T; }",
    "F({Person; ..=4}) -> int { t.all, <G t.all>: T = 0; } G({Person; ..=4}) -> T | F { {e.x}, if <Count 'C' e.x> > 1 = F; t._ = T; }",
    "F([Person]) -> int { () = 0; ('M' e._) = 1; (e._ 'C') = 2; }",
    "F([Person; 1..=4]) -> int { (e._ 'M' e._) = 0; }",
    "F([Person; 1..=4]) -> int { (e._ 'M' e._) = 0; (e._ 'C' e._) = 1; }",
    "F([Person; 400]) -> int { (e._^200 'M' e._) = 0; }",
    "F({Side; ..=100_000}) -> int { {} = 0; {R e._} = 1; {s._} = 2; }",
    "F({Side; 5_000..=9_000}) -> int { {L e._} = 1; }",
    "Admiss { s.side s.n t.row t.set = L; }",
    "Cost { Go e._ = 1; }",
    "Cost { e._ = [-1]; }",
    "Cost { L e._ = 1; e._ = 2; }",
    "goal Go R e._;",
    "goal R;",
    "assert always s._ s.n e._, if s.n == L;",
];

const BAD_COUNTERS: &[&str] = &[
    "Try { s._ 0 = 1; s._ s.n, if s.n > 0 = 0; } variant a { start 1; variant b { start 2; } }",
    "Try { s._ 0 = 0; s._ 1 = 0; s._ 2 = 0; s._ 3 = 0; } variant a { const N = 4; } variant b { const N = 5; }",
    "Try { s._ s._ = 3; } variant a { variant b { const N = 1; variant c { const N = 2; } } }",
    "Try { s._ s._ = 1; } variant a { state { a: 0..=N, b: 0..=N } start 0 0; }",
    "Try { e._ = 0; } assert never 3; variant a { const N = 2; }",
];

#[test]
fn each_mistake_gives_one_error() {
    let sentences = BAD_SENTENCES.iter().map(|sentence| (sentence, with_try(sentence)));
    let items = BAD_ITEMS.iter().map(|items| (items, with_items(items)));
    let all = sole_errors(sentences.chain(items).chain(BAD_COUNTERS.iter().map(|items| (items, counter(items)))));
    insta::assert_snapshot!(all);
}

#[test]
fn a_variant_drops_only_what_it_rules_out() {
    let text = counter("Try { Up 3 = 0; Up 0 = 1; s._ s.n, s.n: 3 = 0; e._ = 0; } variant low { const N = 2; }");
    let module = checked(&text).module;
    assert_eq!(module.rules.functions[0].sentences.len(), 4);
    assert_eq!(module.variants[0].rules.functions[0].sentences.len(), 2);
    assert!(!module.variants[0].rules.broken);
}

#[test]
fn an_error_breaks_each_variant_that_has_it() {
    let module = checked(&counter("Try { e._ = 4; } variant same { start 1; } variant high { const N = 4; }")).module;
    assert!(module.rules.broken && module.variants[0].rules.broken);
}

#[test]
fn independent_mistakes_come_together() {
    assert_eq!(checked(&counter("Try { Up 0 = 7; Up 1 = 1 1; } goal 9;")).errors.len(), 4);
}

#[test]
fn conditions_that_double_a_value_do_not_double_the_work() {
    let conditions: String =
        (0..200).map(|n| format!(", (t.v{n} t.v{n}) e.v{n}x e.v{n}x: t.v{0} e.v{0}x", n + 1)).collect();
    let text = counter(&format!("Try {{ t.v0 e.v0x {conditions} = 0; e._ = 0; }}"));
    let errors = checked(&text).errors;
    assert!(errors.is_empty(), "{errors:?}");
}
