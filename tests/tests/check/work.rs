//! The work that proofs take, by count.

use crate::checked;

fn table(signature: &str, sentences: impl Iterator<Item = String>) -> String {
    let sentences: String = sentences.map(|pattern| format!("{pattern} = Imposs;\n")).collect();
    format!(
        "state {{ x: 0..=1 }} moves {{ Go }} start 0; Try {{ e._ = Imposs; }} F({signature}) -> int {{ {sentences} }}"
    )
}

/// The steps taken over a table that must be exhaustive, with `shadowed` sentences to spare.
#[track_caller]
fn steps(text: &str, shadowed: usize) -> u64 {
    let checked = checked(text);
    assert!(checked.errors.is_empty(), "{:?}", checked.errors);
    assert_eq!(checked.warnings.len(), shadowed);
    checked.steps
}

fn catch_all() -> [String; 1] {
    ["e._".into()]
}

#[test]
fn a_full_table_takes_steps_in_proportion_to_its_sentences() {
    for rows in [10, 1_000] {
        let sentences = (0..rows).flat_map(|row| (0..4).map(move |column| format!("{row} {column}")));
        let steps = steps(&table(&format!("0..={}, 0..=3", rows - 1), sentences), 0);
        assert!(steps <= 30 * 4 * rows, "{steps} steps for {rows} rows");
    }
}

#[test]
fn the_size_of_a_type_costs_nothing() {
    let sentences =
        || ["0 {} ()", "s._ {7 7 e._} (e._ 1)", "s._ {s._ e._} t._", "s._ {} (e._)"].map(String::from).into_iter();
    let small = steps(&table("0..=9, {0..=9; ..=9}, [0..=9; ..=9]", sentences()), 0);
    assert_eq!(steps(&table("int, {int; ..=60}, [int; ..=60]", sentences()), 0), small);
    assert_eq!(steps(&table("int, {0..=9; ..=1_000_000}, [int]", sentences()), 0), small);
}

/// Every line of four in a row, for both players, on a board of `side` by `side`.
fn lines_of_four(side: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (cell, stride, player) in
        (0..side * side).flat_map(|cell| [(cell, 1, 'X'), (cell, side, 'X'), (cell, 1, 'O'), (cell, side, 'O')])
    {
        if if stride == 1 { cell % side + 4 <= side } else { cell / side + 4 <= side } {
            lines.push(format!("(e._^{cell} {player}{} e._)", format!(" e._^{} {player}", stride - 1).repeat(3)));
        }
    }
    lines
}

#[test]
fn a_board_of_hundreds_of_cells_is_proved() {
    let lines = lines_of_four(15);
    let repeated = lines[500].clone();
    let steps = steps(&table("[X | O | Empty; 225]", lines.into_iter().chain([repeated]).chain(catch_all())), 1);
    assert!(steps < 2_000_000, "{steps}");
}

#[test]
fn pairs_in_a_large_set_are_proved() {
    let pairs = (0..100).map(|pair| format!("{{{pair} {} e._}}", pair + 100));
    let steps = steps(&table("{0..=255}", pairs.chain(["{99 199 5 e._}".into()]).chain(catch_all())), 1);
    assert!(steps < 200_000, "{steps}");
}

/// Sentences that cover every board only because `holes + 1` pigeons do not fit in `holes` holes.
fn pigeonholes(holes: usize) -> Vec<String> {
    let mut sentences = Vec::new();
    for second in 1..=holes {
        for (first, hole) in (0..second).flat_map(|first| (1..=holes).map(move |hole| (first, hole))) {
            sentences.push(format!("(e._^{first} {hole} e._^{} {hole} e._)", second - first - 1));
        }
    }
    sentences
}

#[test]
fn a_proof_past_the_limit_is_refused_unless_there_is_a_catch_all() {
    assert!(checked(&table("[1..=4; 5]", pigeonholes(4).into_iter())).errors.is_empty());
    let refused = checked(&table("[1..=12; 13]", pigeonholes(12).into_iter()));
    assert_eq!(refused.errors.len(), 1);
    assert_eq!(refused.errors[0].message, "`F` is too intricate to prove exhaustive");
    assert!(refused.steps < 10_000_000, "{}", refused.steps);
    assert!(checked(&table("[1..=12; 13]", pigeonholes(12).into_iter().chain(catch_all()))).errors.is_empty());
}

#[test]
fn a_thousand_named_fields_take_steps_in_proportion() {
    let steps_for = |count: usize| {
        let each = |text: fn(usize) -> String| (0..count).map(text).collect::<String>();
        let fields = each(|at| format!("f{at}: bool,"));
        let sentences =
            each(|at| format!("Set({at}) {{ f{at}: false }} = {{ f{at}: [!state.f0] }}; Set({at}) {{..}} = Imposs;"));
        steps(
            &format!(
                "state {{ {fields} }} moves {{ Set(0..={count} - 1) }} start false^{count}; Try {{ {sentences} }}"
            ),
            0,
        )
    };
    assert!(steps_for(1_000) <= 11 * steps_for(100));
}

#[test]
fn unions_in_many_fields_are_proved() {
    let rows = (0..39).flat_map(|at| ["Idle Idle", "(Busy 0) (Busy s._)"].map(|pair| format!("(e._^{at} {pair} e._)")));
    let steps = steps(&table("[Idle | Done | (Busy, 0..=3); 40]", rows.chain(catch_all())), 0);
    assert!(steps < 500_000, "{steps}");
}
