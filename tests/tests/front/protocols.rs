//! The slips of people who model protocols each get one report, and the rules next to them get none.

const RULES: &str = "#[graph(test)] mod p {
    const N = 2;
    type P = 0..=N - 1;
    state { pc: [Idle | Down; N], count: 0..=N }
    moves { Crash(P) }
    start (Idle Idle) 0;
    Try { /* sentence */ Crash(s.p) { pc[s.p]: Idle } = { pc[s.p]: Down }; e._ = Imposs; }
    /* item */
}";

/// The errors and warnings of `rules`.
fn reports(rules: &str) -> Vec<String> {
    solver_compiler::compile(rules.parse().unwrap(), |_| ()).diagnostics.iter().map(ToString::to_string).collect()
}

/// `rules` get one report that has the text `wanted` or, if that is empty, none.
#[track_caller]
fn told(rules: &str, wanted: &str) {
    let reports = reports(rules);
    let is_right = if let [only] = &reports[..] {
        !wanted.is_empty() && only.contains(wanted)
    } else {
        reports.is_empty() && wanted.is_empty()
    };
    assert!(is_right, "{rules}\n{reports:#?}");
}

fn with(item: &str) -> String {
    RULES.replace("/* item */", item)
}

#[test]
fn a_value_of_a_for_is_followed_into_helpers() {
    const OUTSIDE: &str = "the index `s.i` is always outside `pc`, which has 2 terms\nnote: the state has";
    const LOOK: &str = "s.i { pc[s.i]: Down } = true;";
    for (sentences, test, wanted) in [
        (LOOK, "<F s.p {..}>", OUTSIDE),
        (LOOK, "state.count > 0 && !<F s.p {..}>", OUTSIDE),
        ("s._ { count: 0 } = false; s.i { pc[s.i]: Down } = true;", "<F s.p {..}>", OUTSIDE),
        ("s.i { count: 0 } = [any(for {..}: { pc[s.i]: Down })];", "<F s.p {..}>", OUTSIDE),
        (
            "s.j {..}, if <G s.j> = true; e._ = false; } G(int) -> bool { s.i, {..}: { pc[s.i]: Down } = true;",
            "<F s.p {..}>",
            OUTSIDE,
        ),
        (LOOK, "s.p < N && <F s.p {..}>", ""),
        (LOOK, "<F [s.p + 1] {..}>", ""),
        (LOOK, "<G s.p> && <F s.p {..}>; G(int) -> bool { s.i = [s.i < N]; } assert always if true", ""),
        ("s.i { pc[s.i + 1]: Down } = true;", "<F s.p {..}>", ""),
        ("s.i {..}, [s.i + 1]: s.j, {..}: { pc[s.j]: Down } = true;", "<F s.p {..}>", ""),
        ("N {..} = false; s.i { pc[s.i]: Down } = true;", "<F s.p {..}>", ""),
        ("s.i { pc[s.i]: Down } = true; N { count: 1 } = true;", "<F s.p {..}>", ""),
        ("s.i {..}, if s.i < N, {..}: { pc[s.i]: Down } = true;", "<F s.p {..}>", ""),
        ("s.i { count: s.i } = false; s.i { pc[s.i]: Down } = true;", "<F s.p {..}>", ""),
        ("s.i { count: 1 } = <F s.i { count: 0 }>;", "<F s.p {..}>", ""),
    ] {
        let helper = format!("F(int, State) -> bool {{ {sentences} e._ = false; }}");
        told(&with(&format!("{helper} assert for s.p in 0..=N => never if {test};")), wanted);
    }
}

#[test]
fn a_sentence_that_repeats_a_left_side_is_shadowed() {
    const CHOICE: &str = "all choice lies in the move";
    for (sentences, wanted) in [
        ("Crash(s.q) { pc[s.q]: Idle } = {..};", CHOICE),
        ("Crash(s.p) { pc[s.p]: Down } = {..}; Crash(s.q) { pc[s.q]: Down }, if s.q > 0 = {..};", CHOICE),
        ("Crash(s.p) t._ s.n, if s.p < s.n = {..}; Crash(s.a) t.b s.c, if s.a < s.c, if s.c > 1 = {..};", CHOICE),
        ("Crash(s.p) { pc[s.p]: Idle }, if s.p > 0 = {..};", ""),
        ("Crash(s.p) t._ s.n, if s.p < s.n = {..}; Crash(s.n) t._ s.p, if s.p < s.n = {..};", ""),
        ("Crash(s.p) t._ s.p = {..}; Crash(s._) t._ s._, if state.count > 0 = {..};", ""),
        ("Crash(s.p) {..}, if s.p > 0 = {..}; Crash(s.p) {..}, if s.p > 0 || state.count > 0 = {..};", ""),
    ] {
        told(&RULES.replace("/* sentence */", sentences), wanted);
    }
    let helper = "F(P) -> P { s.p, if s.p > 0 = 0; s.q, if s.q > 0 = 1; e._ = 0; } assert always if <F 0> == 0;";
    told(&with(helper), "move it up or remove it");
}

#[test]
fn too_many_claims_are_told_before_all_are_listed() {
    for (claim, wanted) in [
        ("always if state.count != s.n", "limit of 4096\nhelp: move the loop into the test: `if all("),
        ("never if state.count == s.n", "limit of 4096\nhelp: move the loop into the test: `if any("),
        ("eventually if state.count != s.n", "limit of 4096\nhelp: each value is a claim of its own"),
    ] {
        told(&with(&format!("assert for s.n in 1..=1_000_000_000 => {claim};")), wanted);
    }
}

#[test]
fn a_length_in_place_of_a_symmetric_type_is_one_error() {
    let rules =
        with("assert always if all(for s.p in P => state.pc[s.p] == Idle);").replace("type P", "symmetric type P");
    told(&rules, "note: the state has `pc: [Idle | Down; 2]`");
    told(&rules.replace("Down; N]", "Down; P]"), "");
}

#[test]
fn habits_from_other_notations_get_the_spelling() {
    for (item, wanted) in [
        ("assert always step if next == state;", "write `any(for next: e.same, {..}: e.same)`"),
        ("assert always step if next != {..};", "write `!any(for next: e.same, {..}: e.same)`"),
        ("assert always step if !any(for next: e.same, {..}: e.same);", ""),
        ("assert never { pc[s.p]: Down };", "`assert for s.p in Type => …`"),
        ("assert always if all(for s.p in P => state.pc[s.p] == Down => state.count > 0);", "`!a || b`"),
        ("assert always if (state.count > 0 -> state.count > 1);", "`!a || b`"),
        ("assert always if state.count > 0 implies state.count > 1;", "`!a || b`"),
        ("assert { count: 0 } ~> { count: 1 };", "`whenever P eventually Q`"),
        ("assert for s.p in P => whenever { pc[s.p]: Idle } ~> { count: 1 };", "`whenever P eventually Q`"),
    ] {
        told(&with(item), wanted);
    }
    told(&RULES.replace("count: 0..=N", "count: None | P"), "`None | (Some, P)`");
}
