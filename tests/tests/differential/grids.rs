//! Random rules on grids: the naive model of lines against every way to run what `resolve` makes of them.

use fastrand::Rng;
use refal_solver_tests::naive::lines::Board;
use refal_solver_tests::random::grids::{COINS, DIRECTIONS, GridRules};
use refal_solver_tests::random::spell;
use solver_compiler::interpret::Machine;
use solver_compiler::lower::{STRATEGIES, lower, lower_with};
use solver_compiler::plan::mask_rows;
use solver_compiler::rules::{Atom, Value};

use crate::census::Census;
use crate::compare::{Question, Verdict, ask};
use crate::guards::guarded;
use crate::random::{compare, on_large_stack, seeds};
use crate::table::Table;

/// The rules of `seed`, less the sentences that would lose or copy a layer of one cell.
fn accepted(seed: u64, census: &mut Census) -> (GridRules, Table) {
    let mut rules = GridRules::new(seed);
    loop {
        let table = Table::resolve(&rules.text()).checked();
        let Some(error) = table.errors().next() else { return (rules, table) };
        assert!(["and not put", "put twice"].iter().any(|it| error.message.contains(it)), "{error}\n{}", rules.text());
        census.add("refused sentences");
        rules.drop_line(table.line(error.span));
    }
}

fn state(rules: &GridRules, board: &Board, note: usize) -> Vec<Value> {
    let number = |number: usize| Value::Atom(Atom::number(number as i64));
    let layer = |(layer, cells): (usize, &Vec<usize>)| match board.singles.contains(&layer) {
        true => number(cells[0]),
        false => Value::bag(cells.iter().copied().map(number).collect()),
    };
    let size = rules.has_size.then(|| Value::Sequence(vec![number(board.size.0), number(board.size.1)]));
    board.layers.iter().enumerate().map(layer).chain([number(note)]).chain(size).collect()
}

fn agree(seed: u64, census: &mut Census) {
    let (model, table) = accepted(seed, census);
    let (rules, text, rng) = (table.rules(), model.text(), &mut Rng::with_seed(seed));
    let mut plans: Vec<_> = STRATEGIES.iter().filter_map(|&it| lower_with(rules, &table.source, it).ok()).collect();
    plans.push(guarded(plans[0].clone()));
    let mut machines: Vec<_> = plans.iter().map(|plan| Machine::new(plan, rules)).collect();
    for turn in 0..12 {
        let board = model.board(rng);
        let (before, mut questions) = (state(&model, &board, 0), Vec::new());
        questions.push((Question::Estimate, Verdict::Number(model.count(&board) as u64)));
        for mv in 0..rules.move_count() as usize {
            let expected = match model.step(&board, (mv / 4).checked_sub(1), mv % 4) {
                Some((next, _)) if next.layers[4].len() > COINS => Verdict::Fault,
                Some((next, note)) => Verdict::State(rules.pack(&state(&model, &next, note))),
                None => Verdict::Impossible,
            };
            census.add(if expected == Verdict::Impossible { "impossible moves" } else { "legal moves" });
            questions.push((Question::Step(mv), expected));
        }
        let shown = spell(&rules.symbols, &before);
        for (question, expected) in &questions {
            for machine in &mut machines {
                let found = ask(machine, &rules.pack(&before), *question).unwrap_or(Verdict::Fault);
                assert_eq!(found, *expected, "{question:?} from {shown} in\n{text}");
            }
        }
        // The evaluator of consts.
        if let (0..4, Some((_, Verdict::State(expected)))) = (turn, questions.get(1 + turn)) {
            let level = format!("level Next = <Try {} {shown}>; }}", DIRECTIONS[turn % 4]);
            let with_level = Table::resolve(&(text.trim_end_matches('}').to_owned() + &level));
            assert_eq!(rules.pack(&with_level.rules().levels[0].state), *expected, "{level} in\n{text}");
        }
    }
    if seed.is_multiple_of(8) {
        compare(&table, seed, 3, &mut Census::default());
    }
}

#[test]
fn lines_agree_with_their_naive_model() {
    let (seeds, mut census) = (seeds().step_by(5), Census::default());
    on_large_stack(|| seeds.clone().for_each(|seed| agree(seed, &mut census)));
    println!("{census:?}");
    for what in ["legal moves", "impossible moves"] {
        census.assert_at_least(what, 20 * seeds.clone().count() as u64);
    }
    assert!(census.count("refused sentences") < 2 * seeds.count() as u64);
}

/// Sets of less and of more than a word, as fields and as known members.
#[test]
fn sets_that_are_combined_by_words_agree_with_the_naive_matcher() {
    let tests = [
        "(s.x in state.a) != (s.x in t.known)",
        "(s.x in state.a) == (s.x in t.b) && !(s.x in t.known)",
        "!(s.x in t.b) || s.x in state.a && s.x in state.other",
        "!(s.x in state.a)",
    ];
    for (cells, test) in [9, 64, 70].into_iter().flat_map(|cells| tests.map(|test| (cells, test))) {
        let table = Table::sound(&format!(
            "mod sets {{ grid {cells} x 1; state {{ a: {{Cell}}, b: {{Cell}}, other: {{1..=5}} }} moves {{ Go(0..=2) }}
                start {{}} {{}} {{}};
                Try {{ Go(s.n) {{ b: t.b }}, {{s.n 8 8 63 69 99}}: t.known = {{ a: {{[for s.x in Cell, if {test} => s.x]}} }};
                e._ = Imposs; }} }}"
        ));
        compare(&table, 1, 4, &mut Census::default());
    }
}

#[test]
fn a_move_that_names_its_cell_is_a_mask() {
    let lights = "Press(s.c) {..}, {s.c [for s.d in Direction, <Next s.c s.d>: s.beside => s.beside]}: t.cross
        = { lit: {[for s.x in Cell, if (s.x in state.lit) != (s.x in t.cross) => s.x]} };";
    let jumps = "Jump(s.c s.d) { along s.d: s.c @ (lit) (lit) (!lit !frame) } = { along: () () (lit) };";
    let table = Table::sound(&format!(
        "mod masks {{ grid 7 x 7; state {{ lit: {{Cell}}, frame: {{Cell}} }} moves {{ Press(Cell), Jump(Cell, Direction) }}
            start {{}} {{}}; Try {{ {lights} {jumps} e._ = Imposs; }} }}"
    ));
    let plan = lower(table.rules(), &table.source).unwrap();
    assert_eq!(plan.moves.len(), 49 * 5);
    for moves in &plan.moves {
        assert!(mask_rows(&plan.routines[moves.attempt], 98).is_some_and(|rows| rows.len() <= 1), "{}", moves.first);
    }
}
