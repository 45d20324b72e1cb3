//! Verdicts on records, unions, nesting, fields by name, loops and claims.

use crate::checked;
use crate::verdicts::{assert_accepted, sole_errors};

const COMMON: &str = r#"
    const N = 2; const MAP = "@.a."; const PAIRS = (0 1) (1 0); const LONG = (0 0 0); const MIXED = (0) (1 2);
    type Rm = 0..=N - 1; type Stage = Working | Done; type Vote = Yes | No; type Packet = (bool, Vote);
    type Msg = Commit | Abort | (Ready, Rm) | (Voted, Rm, Vote);
    state { on: bool, n: 0..=3, rms: [Stage; N], queue: [Rm; ..=2], last: Msg, sent: {Msg}, packet: Packet,
        grid: [[Vote; ..=2]; 2] }
    moves { Go, Pick(Rm), Obey(Rm, Msg) }
    start false 0 (Working^N) () Commit {} (true Yes) (() ());
"#;

fn with_try(sentence: &str) -> String {
    format!("{COMMON} Try {{ {sentence}; e._ = Imposs; }}")
}

fn with_items(items: &str) -> String {
    format!("{COMMON} Try {{ e._ = Imposs; }} {items}")
}

fn cases(
    sentences: &'static [&str],
    items: &'static [&str],
    wholes: &'static [&str],
) -> impl Iterator<Item = (&'static &'static str, String)> {
    let sentences = sentences.iter().map(|sentence| (sentence, with_try(sentence)));
    let items = items.iter().map(|items| (items, with_items(items)));
    sentences.chain(items).chain(wholes.iter().map(|whole| (whole, whole.to_string())))
}

const GOOD_SENTENCES: &[&str] = &[
    "Go {..} = { on: [!state.on], n: [state.n + 1] }",
    "Pick(s.r) { rms[s.r]: Working } = { rms[s.r]: Done, sent: <Insert state.sent (Ready s.r)> }",
    "Pick(s.r) { rms[s.r + 1]: s.x } = { rms[s.r - 1]: s.x }",
    "Obey(s.r (s.tag s.x e._)) {..}, if s.tag == Voted = { n: s.x }",
    "Obey(s._ (s._ s._ s.v)) {..} = { packet: (true s.v) }",
    "Obey(s._ t.m) {..}, if t.m == state.last || t.m != Commit = { last: t.m }",
    "Obey(s._ t.m) {..}, if t.m[2] == Yes = { n: [t.m[1]] }",
    "Obey(s._ t.m) {..} = { last: (..t.m) }",
    "Obey(s._ s.m @ Commit | Abort) {..} = { sent: {s.m ..state.sent} }",
    "s._ (s._ Commit | Abort) {..} = {..}",
    "Go | Pick e._ { last[1]: 0 } = { last[1]: 1 }",
    "e._ { packet: (s.b s._) }, if s.b = { on: s.b }",
    "Go { sent: {(Ready s.r) t._ e.rest} } = { sent: <Remove {e.rest} (Ready s.r)> }",
    "Go {..} = { sent: <Insert {} ..state.sent> }",
    "Go {..} = { sent: {[for s.r in Rm => (Ready s.r)]} }",
    "Go {..} = { sent: {[for t.m in state.sent, if t.m != Abort => t.m]} }",
    "Go {..} = { queue: ([for (Ready s.r) in state.sent => s.r]) }",
    "Go {..} = { rms: ([for s._ in Rm => Done]), n: <Count (Ready 0) ..state.sent> }",
    "Go {..} = { queue: ([for s.i in 0..=N - 3 => [state.rms[s.i + 9]]]) }",
    "Go {..} = { queue: ([for (s.a s._) in PAIRS => s.a]) }",
    "Go {..} = { queue: ([for s.r in Rm, if s.r > state.n => Imposs]) }",
    "Go {..} = { grid[1][0]: Yes, grid[0]: (..state.grid[1] No) }",
    "Go {..}, if any(for '!' in MAP) || MAP[state.n] == '!' || '!' in MAP = {..}",
    "Go {..}, if any(for 7 in 0..=N) || state.n == 9 || 9 in state.queue = {..}",
    "Go {..}, if N > 2 && state.rms[2] == Done = { rms[2]: Working }",
    "Go {..}, if all(for t.row in state.grid, s.v in t.row => s.v == Yes) == state.on = {..}",
    "Go {..}, [for s.x in MAP => s.x]: e._ '!' e._ = {..}",
    "Go {..}, [state.n + 1]: 1 | 9 = {..}",
    "Go {..}, if any(for (5 s._) in MIXED) || state.n in state.n + 1..=9_999_999_999_999 = {..}",
    "Go {..}, {..}: s.on e._ = { on: s.on }",
    "Go e.state, e.state: { n: s.n } = { n: s.n }",
    "Go { queue: (..state.queue), n: state.n } = <Try Pick(0) { n: 1 }>",
];

const GOOD_ITEMS: &[&str] = &[
    "F(bool) -> int { true = 1; false = 0; }",
    "F(Msg) -> int { Commit | Abort = 0; (Ready s._) = 1; (Voted s._ Yes) = 2; (s._ s._ No) = 3; }",
    "F(Msg) -> int { s._ = 0; (e._) = 1; }",
    "type Low = 0..=1; F(0..=3) -> int { Low = 0; 2 | 3 = 1; }",
    "F({Msg}) -> int { {} = 0; {s._ e._} = 1; {(Ready s._) e._} = 2; {(Voted e._) e._} = 3; }",
    "F({Packet; 1..=2}) -> int { {(true s._) e._} = 0; {(false Yes) e._} = 1; {(false No) e._} = 2; }",
    "F([[Vote; ..=1]; 2]) -> int { (() t._) = 0; ((Yes | No) ()) = 1; ((s._) (s._)) = 2; }",
    "F(State) -> int { { rms[0]: Done } = 0; { rms[1]: Done, on: s._ } = 1; { rms: (Working Working) } = 2; }",
    "F(Rm, State) -> Stage { s.r { rms[s.r]: s.stage } = s.stage; }",
    "F(Rm) -> int { s.r, [s.r + 1]: s.next, if s.next > 0 = s.next; }",
    "F(Rm) -> int { s.r, [s.r + 1]: s.next = s.next; e._ = 0; }",
    "F(Packet) -> Vote { t.p, <G t.p>: (s._ s.v) = s.v; } G(Packet) -> Packet { t.p = t.p; }",
    "Estimate { {..}, if state.on = Imposs; {..} = state.n; } goal if state.on;",
    "assert for s.r in 0..=1 => never { rms[s.r]: Done };",
    "assert for s.x in 0..=9 => never { n: s.x, queue: (0 | 1) };",
    "assert for t.m in Msg => never step Obey(s._ t.m) {..}, if next.last != t.m;",
    "assert whenever { on: true } eventually if Done in state.rms; assert eventually always {..};",
];

const GOOD_PUZZLES: &[&str] = &[
    r#"const MAP = "@.a"; type Tile = MAP | '#'; state { row: [Tile; 3] } moves { Go } start (MAP);
     Try { Go ('!' e._) = (MAP); Go (s._ '.' | '?' s.x), if s.x != '!' = (MAP); Go (e._ 'a') = (MAP); e._ = Imposs; }
     variant other { const MAP = "@.!"; }"#,
    "const N = 3; state { x: [bool; N] } moves { Go } start (false^N);
     Try { Go { x[2]: true } = { x[2]: false }; e._ = Imposs; } variant short { const N = 2; }",
    "const N = 3; state { n: 0..=N } moves { Go } start 0; Try { Go 0 | 3 = 1; e._ = 0; } variant low { const N = 2; }",
    "type M = A | (B, bool); state { m: {M} } moves { Go } start {};
     Try { Go {..}, if !any(for (B s._) in state.m) = { m: <Remove state.m (B true)> }; e._ = Imposs; }
     variant plain { type M = A | B; }",
];

#[test]
fn odd_puzzles_are_accepted_without_a_warning() {
    assert_accepted(cases(GOOD_SENTENCES, GOOD_ITEMS, GOOD_PUZZLES));
}

const BAD_SENTENCES: &[&str] = &[
    "Go {..} = { last: (Ready Yes) }",
    "Go {..} = { last: (Voted 0) }",
    "Go {..} = { last: (Ready 0 Yes) }",
    "Go {..} = { last: (Done 0) }",
    "Go {..} = { last: (Commit) }",
    "Go {..} = { last: () }",
    "Go {..} = { last: Ready }",
    "Go {..} = { last: Ready 0 }",
    "Go {..} = { last: Ready(0) }",
    "Go {..} = { last: state.packet }",
    "Go {..} = { n: state.last }",
    "Go {..} = { packet: (Yes true) }",
    "Go {..} = { packet: (true) }",
    "Go {..} = { packet: true }",
    "Go {..} = { packet[0]: Yes }",
    "Go {..} = { on: 1 }",
    "Go {..} = { n: [state.n > 1] }",
    "Go {..} = { grid[0]: Yes }",
    "Go {..} = { grid[0]: (Yes Yes Yes) }",
    "Go {..} = { grid[0][1]: Done }",
    "Go {..} = { grid: (()) }",
    "Go {..} = { queue: (state.queue 1) }",
    "Go {..} = { queue: ..state.rms }",
    "Go {..} = { sent: {Commit state.sent} }",
    "Go {..} = { sent: {Ready(0) ..state.sent} }",
    "Go {..} = { sent: {(Ready 0) (Ready 0)} }",
    "Go {..} = { rms: ([for s._ in 0..=N => Done]) }",
    "Go {..} = Go {..}",
    "Go {..} = { rms[N]: Done }",
    "Go {..} = { grid[0][state.n + 2]: No }",
    "Go {..} = { grid[0][0][0]: No }",
    "Go {..} = { sent[0]: Commit }",
    "Go {..} = { rms[Done]: Done }",
    "Go {..} = { n: [state.queue[-1 - state.n]] }",
    "Go {..} = { n: [state.last[3]] }",
    "Go {..} = { queue: (..state.n) }",
    "Go {..} = { queue: (..state.sent) }",
    "Go {..}, ..state.sent: t.m e._ = { last: t.m }",
    "Go {..} = { sent: {<Reverse ..state.sent>} }",
    "Go {..} = { sent: <Insert Commit state.sent> }",
    "Go {..} = { queue: <Insert state.queue 0> }",
    "Go {..} = { sent: <Insert ..state.sent Commit> }",
    "Go {..} = { sent: <Insert state.sent Done> }",
    "Go {..} = { sent: <Insert state.sent Ready(0)> }",
    "Go {..} = { sent: <Insert state.sent state.sent> }",
    "Go {..} = { sent: <Remove state.sent (Ready Yes)> }",
    "Go {..} = { n: <Count (Ready) ..state.sent> }",
    "Go {..} = { n: <Sum state.queue> }",
    "{ on: true } = {..}",
    "Pick { on: true } = {..}",
    "Go | Pick { on: true } = {..}",
    "Go(0) { on: true } = {..}",
    "e._ { on: Yes } = {..}",
    "s._ t._ { n: 7 } = {..}",
    "Go { rms[2]: Done } = {..}",
    "Go { queue: s.r } = {..}",
    "Go { sent: (Commit e._) } = {..}",
    "Go { sent: {(Ready s._ s._) e._} } = {..}",
    "Obey(s.r Ready(s.r)) {..} = {..}",
    "Obey(s._ (s._ s._ s._ s._)) {..} = {..}",
    "Go { last: Commit | Done } = {..}",
    "Go { last: Commit | Ready } = {..}",
    "Go { rms: (Yes | No e._) } = {..}",
    "Go {..}, if state.n = {..}",
    "Go {..}, if state.on && !state.rms[0] = {..}",
    "Go {..}, if state.queue = {..}",
    "Go {..}, if state.last = {..}",
    "Go {..}, if state.queue == (1) = {..}",
    "Go {..}, if state.queue != LONG = {..}",
    "Go {..}, if state.on || state.sent == state.queue = {..}",
    "Go {..}, if state.on != 1 = {..}",
    "Go {..}, if state.rms[0] != Commit = {..}",
    "Go {..}, if state.rms == Done = {..}",
    "Go {..}, if !(Commit in state.rms) = {..}",
    "Go {..}, if Ready in state.sent = {..}",
    "Go {..}, if Yes in state.grid = {..}",
    "Go {..}, if state.on in 0..=1 || state.n > 1 = {..}",
    "Go {..}, if state.rms[0] in Vote = {..}",
    "Go {..}, if state.n in PAIRS = {..}",
    "Go {..}, if 1 in state.n = {..}",
    "Go {..}, if any(for (Ready s._ s._) in state.sent) = {..}",
    "Go {..}, if any(for Ready(s._) in state.sent) = {..}",
    "Go {..}, if all(for s.row in state.grid => s.row == Yes) = {..}",
    "Go {..}, if any(for s.a s.b in state.grid) = {..}",
    "Go {..}, if any(for (s._ s._ s._) in PAIRS) = {..}",
    "Go {..}, if any(for (s._) in Rm) = {..}",
    "Go {..}, if any(for s.r in Rm, if state.rms[s.r] == Yes) = {..}",
    "Go {..}, if any(for s.r in Rm => s.r) = {..}",
];

const BAD_ITEMS: &[&str] = &[
    "F(bool) -> int { true = 1; }",
    "F(Msg) -> int { s._ = 0; (Voted e._) = 1; }",
    "F(Msg) -> int { Commit = 0; (e._) = 1; }",
    "F(Packet) -> int { (true s._) = 0; (s._ Yes) = 1; }",
    "F({Msg}) -> int { {} = 0; {s._ e._} = 1; {(Ready s._) e._} = 2; }",
    "F({(0..=99, bool); 1..=2}) -> int { {(s._ false) e._} = 0; }",
    "type Big = 1..=9_999; F({0..=9_999; 1..=2}) -> int { {Big e._} = 0; {0 e._} = 1; }",
    "F(State) -> int { { rms[0]: Done } = 0; { rms[1]: Working } = 1; }",
    "F(Rm, State) -> int { s.r { queue[s.r]: s.x } = s.x; }",
    "F(State) -> int { {..}, if state.n < 3 = 0; }",
    "F(Rm) -> Rm { s.r, <G s.r>: s.x = s.x; } G(Rm) -> Rm { 0 = 1; s.r = <H s.r>; } H(Rm) -> Rm { s._ = Imposs; }",
    "F(Rm, State, Vote) -> int { s._ {..} Done = 0; e._ = 1; }",
    "Admiss { {..} = [state.n > 0]; }",
    "F(Rm, State) -> int { s._ {..} = <F {..}>; }",
    "Estimate { {..} = state.on; } goal if state.on;",
    "Estimate { { on: true } = 0; } goal if state.on;",
    "assert for s.r in Rm => never { rms[s.r]: Yes };",
    "assert for s.r in 0..=N => never if state.rms[s.r] == Done;",
    "assert never step { on: true };",
    "assert always step e._, if next.rms != Done;",
    "assert whenever { on: true } eventually { n: 4 };",
];

const BAD_PUZZLES: &[&str] = &[
    r#"const MAP = "@.a"; state { tile: MAP } moves { Go } start '@'; Try { Go 1 = '.'; e._ = Imposs; }"#,
    "const N = 2; state { x: [bool; N], on: bool } moves { Go } start (false^N) false;
     Try { Go { on: [state.x[0] || state.x[1]] } = {..}; e._ = Imposs; } variant short { const N = 1; }",
    "type S = A | B | C; state { s: S, t: A | B } moves { Go } start A A; Try { Go { s: A | B } = { s: C }; e._ = Imposs; }
     variant renamed { type S = A | D | C; }",
    "type M = A | (B, bool); state { m: M } moves { Go } start A; Try { Go (B s._) = A; e._ = Imposs; }
     variant renamed { type M = A | (C, bool); }",
    "type S = A | B; state { s: {S} } moves { Go } start {}; Try { Go {..}, if !any(for s.x in state.s => s.x == B) = {A}; e._ = Imposs; }
     variant renamed { type S = A | C; }",
    "type S = A | B | C; state { s: S } moves { Go } start A; Try { e._ = A; } assert never B | C;
     variant renamed { type S = A | B | D; }",
    "const N = 2; state { x: [bool; N] } moves { Go } start (false^N); Try { e._ = { x[1]: true }; } variant short { const N = 1; }",
    "const N = 3; state { n: 0..=N } moves { Go } start 0; Try { Go s.n, if s.n <= 3 = 0; } variant high { const N = 4; }",
];

#[test]
fn each_mistake_gives_one_error() {
    insta::assert_snapshot!(sole_errors(cases(BAD_SENTENCES, BAD_ITEMS, BAD_PUZZLES)));
}

#[test]
fn the_mistakes_in_parts_of_one_sentence_come_together() {
    for (sentence, culprits) in [
        ("Go {..} = { on: 1, n: 2, last: Done, rms[5]: Done }", &["1", "Done", "5"][..]),
        ("Go { on: 1, n: Yes } = {..}", &["1", "Yes"]),
        ("Go { last: Commit | Done }, if state.on != 0 = { n: 4 }", &["4", "Done", "state.on != 0"]),
    ] {
        let errors = checked(&with_try(sentence)).errors;
        assert_eq!(errors.iter().map(|error| &error.culprit).collect::<Vec<_>>(), culprits);
    }
}

#[test]
fn an_assertion_with_many_ways_is_dropped_whole_and_breaks_nothing() {
    let rules =
        checked(&with_items("assert for s.r in Rm => never { rms[s.r]: Yes }; assert never { n: 3 };")).module.rules;
    assert!(!rules.broken && rules.assertions.len() == 1);
}
