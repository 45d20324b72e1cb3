//! Trying only the arguments that the state allows, against trying them all.

use fastrand::Rng;
use solver_compiler::lower::{STRATEGIES, Strategy, count_tries, lower_with};

use crate::census::Census;
use crate::emitted::tables;
use crate::random::{accepted, compare, on_large_stack, seeds};
use crate::table::Table;

const ITEMS: &str = "
    type Id = 0..=2;
    type Key = -3..=8 | 20..=43;
    type Msg = (Ask, Id, Key) | (Yes, Key) | Stop;
    state { net: {Msg; ..=3}, queue: [Msg; ..=2], last: Msg, keys: {Key}, row: [Key; 3], boxes: [{Key; ..=2}; 3], n: 0..=9 }
    moves { Take(Msg), Use(Key), Put(Id, Key) }
    start {} () Stop {} (0 0 0) ({} {} {}) 0;";

/// Patterns and conditions. Most find the argument in the state, and some only seem to.
const CLAUSES: [&str; 34] = [
    "Take(t.m) { net: {t.m e._} }",
    "Take(t.m) { net: {t.m t.m e._} }",
    "Take(t.m) { queue: (t.m e._) }",
    "Take(t.m) { queue: (e._ t.m) }",
    "Take(t.m) { queue: (e._ t.m e._) }",
    "Take(t.m) { last: t.m }",
    "Take(e.m) {e.m} e._",
    "Take(t.m) {..}, if t.m in state.net",
    "Take(t.m) {..}, if t.m == state.last",
    "Take(t.m) {..}, if t.m in state.net || state.n == 3",
    "Take(t.m) { net: t.net }, t.net: {t.m e._}",
    "Take((Ask s.i s.k)) { net: {(Ask s.i s.k) e._} }",
    "Take((Ask s._ s.k)) { net: {(Yes s.k) e._} }",
    "Take((Ask s.i s.k)) { row[s.i]: s.k }",
    "Take((Yes s.k)) {..}, if s.k in state.keys",
    "Take(t.m) { keys: {s.k e._} }, t.m: (Yes s.k)",
    "Take(Stop) {..}",
    "Use(s.k) { keys: {s.k e._} }",
    "Use(s.k) { row: (s._ s.k s._) }",
    "Use(s.k) { n: s.k }",
    "Use(s.k) { net: {(Ask 1 s.k) e._} }",
    "Use(s.k) { queue: (e._ (Yes s.k) e._) }",
    "Use(s.k) { last: (e._ s.k) }",
    "Use(s.k) { boxes: (e._ {s.k e._} e._) }",
    "Use(s.k) {..}, if 6 / s.k > 0 && s.k in state.row",
    "Use(s.k) {..}, if !(s.k in state.keys)",
    "Use(7) {..}",
    "Put(s.i s.k) { boxes[s.i]: {s.k e._} }",
    "Put(s.i s.k) { row: (e._^s.i s.k e._) }",
    "Put(s.i s.k) { net: {(Ask s.i s.k) e._} }",
    "Put(s.k s.k) { n: s.k }",
    "Put(s._ s.k) { row[2]: s.k }",
    "Put(s.i s.k) {..}, if s.k in state.boxes[s.i]",
    "Put(s.i s.k) { n: s.i }, if state.row[s.i] == s.k",
];

fn table(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let sentences = (0..7).map(|place| {
        let test = ["", "", "", ", if state.n > 2", ", if state.n % 2 == 0"][rng.usize(..5)];
        let result = if rng.u8(..6) == 0 { "Imposs".into() } else { format!("{{ n: {place} }}") };
        format!("{}{test} = {result};\n", CLAUSES[rng.usize(..CLAUSES.len())])
    });
    format!("mod wide {{ {ITEMS}\nTry {{\n{}e._ = Imposs;\n}}\n}}", sentences.collect::<String>())
}

#[test]
fn random_rules_give_what_trying_all_gives() {
    on_large_stack(|| {
        let mut census = Census::default();
        for seed in seeds().step_by(5) {
            let (text, table) = accepted(&table(seed), |_, _| {}).expect("some sentences are sound");
            println!("seed {seed}: {text}");
            if count_tries(table.rules()).0 < table.rules().move_count() / 2 {
                census.add("narrowed");
            }
            compare(&table, seed, 4, &mut census);
        }
        census.assert_at_least("narrowed", seeds().count() as u64 / 10);
        census.assert_at_least("legal moves", seeds().count() as u64);
    });
}

tables! {
    pub mod sources {
        type Id = 0..=2;
        type Key = -3..=8 | 20..=43;
        type Msg = (Ask, Id, Key) | (Yes, Key) | Stop;
        state { net: {Msg; ..=3}, queue: [Msg; ..=2], row: [Key; 3], boxes: [{Key; ..=2}; 3], n: 0..=9 }
        moves { Take(Msg), Wait, Use(Key), Put(Id, Key) }
        start {Stop} () (0 0 0) ({} {} {}) 0;
        Try {
            Take(t.m) { net: {t.m e.rest} } = { net: {e.rest} };
            Take((Ask s._ s.k)) { queue: (e._ (Yes s.k) e._) } = { n: 1 };
            Wait {..} = { n: 2 };
            Use(s.k) {..}, if 6 / s.k > 0 && s.k in state.row = { n: 3 };
            Put(s.i s.k) { boxes[s.i]: {s.k e._} } = { row[s.i]: s.k };
            e._ = Imposs;
        }
    }
}

#[test]
fn emitted_code_tries_what_the_interpreter_tries() {
    let (table, mut census) = (Table::sound(TABLES[0].0), Census::default());
    assert_eq!(count_tries(table.rules()).0, 1);
    TABLES[0].1(table.rules(), &table.source, &mut census);
    census.assert_at_least("legal moves", 300);
}

#[test]
fn lowering_follows_neither_the_type_of_a_move_nor_the_fields_that_it_leaves() {
    let steps = |items: String| {
        let table = Table::sound(&format!("mod sized {{ {items} }}"));
        let strategy = |steps| Strategy { steps, statements: 200_000, ..STRATEGIES[0] };
        let is_enough = |&steps: &_| lower_with(table.rules(), &table.source, strategy(steps)).is_ok();
        (4..24).map(|power| 1 << power).find(is_enough).unwrap()
    };
    let bag = |last: u64| {
        let rules = "moves { Take(Id) } start {}; Try { Take(s.x) {s.x e.rest} = {e.rest}; e._ = Imposs; }";
        steps(format!("type Id = 0..={last}; state {{ net: {{Id; ..=3}} }} {rules}"))
    };
    assert!(bag(1 << 60) <= 2 * bag(1_000));
    let fields = |count: usize| {
        let each = |text: &str| (0..count).map(|at| text.replace('#', &at.to_string())).collect::<String>();
        let (fields, moves, sentences) = (each("f#: 0..=3,"), each("M#,"), each("M# { f#: 0 } = { f#: 1 };"));
        steps(format!("state {{ {fields} }} moves {{ {moves} }} start 0^{count}; Try {{ {sentences} e._ = Imposs; }}"))
    };
    let (few, many) = on_large_stack(|| (fields(40), fields(400)));
    assert!(many <= 32 * few, "{few} and {many} steps");
}
