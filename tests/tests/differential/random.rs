//! Random tables: the naive matcher against the interpreter, the checker and the evaluator of consts.

use std::ops::Range;

use fastrand::Rng;
use refal_solver_tests::naive::{Naive, Stop};
use refal_solver_tests::random::{self, spell};
use solver_compiler::diagnostic::Diagnostic;
use solver_compiler::interpret::{Machine, Outcome};
use solver_compiler::lower::lower;
use solver_compiler::plan::{MaskRow, Plan, mask_rows};
use solver_compiler::rules::{Builtin, Call, Callee, FunctionId, Role, Rules, TermKind, Value};
use solver_compiler::span::Span;

use crate::census::Census;
use crate::compare::Comparison;
use crate::shrink::{failure, shrink};
use crate::table::Table;

/// How many states each table is tried on.
pub const STATES: usize = 24;

pub fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return 0..100 };
    let (first, end) = text.split_once("..").expect("SEEDS is a range");
    first.parse().expect("a seed")..end.parse().expect("a seed")
}

/// A table, less what the compiler refuses. `refused` sees each draft that only the checker refuses, before checking,
/// and the errors.
pub fn accepted(text: &str, mut refused: impl FnMut(&Table, &[&Diagnostic])) -> Option<(String, Table)> {
    let mut text = text.to_owned();
    loop {
        let mut table = Table::resolve(&text);
        if table.errors().next().is_none() {
            let checked = table.clone().checked();
            refused(&table, &checked.errors().collect::<Vec<_>>());
            table = checked;
        }
        let lines: Vec<usize> = table.errors().map(|error| table.line(error.span)).collect();
        if lines.is_empty() {
            return Some((text, table));
        }
        let shorter = random::drop_lines(&text, &lines);
        if shorter == text {
            return None;
        }
        text = shorter;
    }
}

/// Runs `test` on the table of every seed, and prints a small part of the first few that it panics on.
fn for_each_seed(test: impl Fn(u64, &str, &mut Census) + Sync) -> Census {
    let run = || {
        let (mut census, mut failures) = (Census::default(), Vec::new());
        for seed in seeds() {
            let text = random::table(seed);
            if let Some(message) = failure(|| test(seed, &text, &mut census)) {
                let (text, message) = shrink(text, message, |text| test(seed, text, &mut Census::default()));
                println!("seed {seed} failed: {message}\n{text}\n");
                failures.push(seed);
            }
            if failures.len() == 5 {
                break;
            }
            proc_macro2::extra::invalidate_current_thread_spans();
        }
        println!("{census:?}");
        assert!(failures.is_empty(), "these seeds failed: {failures:?}");
        census
    };
    on_large_stack(run)
}

/// The compiler's passes are given a large stack by the macro too.
pub fn on_large_stack<T: Send>(run: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(256 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap())
}

/// Compares on random states, and on some that moves lead to.
pub fn compare(table: &Table, seed: u64, states: usize, census: &mut Census) {
    let mut comparison = Comparison::new(table.rules(), table.rules(), &table.source, census);
    comparison.sample(seed, states, census);
    census.add_table(table.rules(), &comparison.naive.applied);
    let is_shadowed = |warning: &&Diagnostic| warning.message.contains("never reached");
    for warning in table.diagnostics.iter().filter(|_| table.module.variants.is_empty()).filter(is_shadowed) {
        census.add("shadowed sentences");
        assert!(!comparison.naive.applied.contains(&warning.span), "line {} is not shadowed", table.line(warning.span));
    }
}

#[test]
fn the_interpreter_agrees_with_the_naive_matcher() {
    let census = for_each_seed(|seed, text, census| {
        let Some((text, table)) = accepted(text, |_, _| {}) else { return };
        compare(&table, seed, STATES, census);
        // A variant must mean what its rules do when they are written out, and no check has dropped any.
        for variant in &table.module.variants {
            let Some(written_out) = random::flattened(&text).map(|text| Table::resolve(&text)) else { continue };
            let is_whole = written_out.errors().next().is_none();
            census.add(if is_whole { "variants written out" } else { "other variants" });
            let meaning = if is_whole { written_out.rules() } else { &variant.rules };
            Comparison::new(meaning, &variant.rules, &table.source, census).sample(seed, STATES / 2, census);
        }
    });
    let tables = seeds().count() as u64;
    census.assert_at_least("tables", tables * 9 / 10);
    census.assert_at_least("plans", tables * 5 / 2);
    census.assert_at_least("sentences that applied", census.count("sentences") / 4);
    census.assert_at_least("variants written out", tables / 10);
    census.assert_complete(tables / 100);
    for (what, each) in [("legal moves", 25), ("impossible moves", 25), ("faults", 10)] {
        census.assert_at_least(what, tables * each);
    }
    let faults = ["Misfit", "Capacity", "Duplicate", "NegativeCount", "Overflow", "DivisionByZero", "Empty"];
    for what in faults.into_iter().chain(["ImpossibleCost", "inadmissible moves", "goals", "shadowed sentences"]) {
        census.assert_at_least(what, tables / 10);
    }
}

#[test]
fn masks_agree_with_the_interpreter() {
    let census = for_each_seed(|seed, text, census| {
        let Some((_, table)) = accepted(text, |_, _| {}) else { return };
        let (rules, mut rng) = (table.rules(), Rng::with_seed(seed));
        let Ok(plan) = lower(rules, &table.source) else { return };
        let mut machine = Machine::new(&Plan { admit: None, ..plan.clone() }, rules);
        let states: Vec<_> = (0..STATES).map(|_| rules.pack(&random::state(rules, &mut rng))).collect();
        for moves in plan.moves.iter().filter(|moves| moves.count == 1) {
            let Some(rows) = mask_rows(&plan.routines[moves.attempt], rules.state_bits()) else { continue };
            for state in &states {
                let matches = |row: &&MaskRow| (0..state.len()).all(|at| state[at] & row.mask[at] == row.wanted[at]);
                if rows.iter().filter(matches).any(|row| row.fault.is_some()) {
                    assert!(machine.step(state, moves.first).is_err());
                    continue;
                }
                let flip = |row: &MaskRow| Outcome::State(state.iter().zip(&row.flipped).map(|(a, b)| a ^ b).collect());
                let mut found: Vec<_> = rows.iter().filter(matches).map(flip).collect();
                census.add(if found.is_empty() { "impossible moves" } else { "legal moves" });
                found.extend(found.is_empty().then_some(Outcome::Impossible));
                assert_eq!(found, [machine.step(state, moves.first).unwrap()]);
            }
        }
    });
    for what in ["legal moves", "impossible moves"] {
        census.assert_at_least(what, seeds().count() as u64);
    }
}

fn move_and_state(rules: &Rules, rng: &mut Rng) -> Vec<Value> {
    [rules.move_terms(&rng.choice(rules.all_moves()).expect("there are moves")), random::state(rules, rng)].concat()
}

/// Calls every function and tests every goal, each on a random value, and shows `ended` the matcher after each that
/// meets no fault.
fn run_at_random(rules: &Rules, naive: &mut Naive, rng: &mut Rng, ended: &mut dyn FnMut(&Naive)) {
    let state = random::state(rules, rng);
    for id in FunctionId::all(rules.functions.len()) {
        let argument = match &rules.functions[id].role {
            Role::Helper { arguments, .. } => random::argument(arguments, rng),
            Role::Try | Role::Cost => move_and_state(rules, rng),
            _ => state.clone(),
        };
        if naive.afresh().function(id, &argument, Some(&state)).is_ok() && !naive.may_fault {
            ended(naive);
        }
    }
    for goal in &rules.goals {
        let answer = naive.afresh().any([&goal.clause], &state);
        naive.applied.extend((answer == Ok(true)).then_some(goal.clause.pattern.span));
    }
}

/// The errors for what has a meaning, but could only mislead.
const MISLEADING: [&str; 8] = [
    "this alternative",
    "this `for`",
    "this clause",
    "this test is always",
    "never equal",
    "this term is never there",
    "match: the index",
    "match: the number of copies",
];

/// The same for a term that `Count` would never find.
fn is_counted(rules: &Rules, span: Span) -> bool {
    let mut is_counted = false;
    for sentence in rules.functions.iter().flat_map(|function| &function.sentences) {
        sentence.walk(&mut |term| {
            if let TermKind::Call(Call { callee: Callee::Builtin(Builtin::Count), arguments }) = &term.kind {
                is_counted |= arguments.first().is_some_and(|first| first.span.contains(span));
            }
        });
    }
    is_counted
}

#[test]
fn what_the_checker_refuses_never_runs() {
    let census = for_each_seed(|seed, text, census| {
        let has_no_variant = |line: &&str| !line.contains("variant");
        accepted(&text.lines().filter(has_no_variant).collect::<Vec<_>>().join("\n"), |table, errors| {
            let is_wrong = |error: &&&Diagnostic| !MISLEADING.iter().any(|words| error.message.contains(words));
            let (never_match, never_fit): (Vec<&Diagnostic>, Vec<_>) =
                errors.iter().filter(is_wrong).partition(|error| error.message.contains("can never match"));
            let (rules, mut rng) = (table.rules(), Rng::with_seed(seed));
            let mut naive = Naive::new(rules);
            for _ in 0..if errors.is_empty() { 0 } else { 12 } {
                run_at_random(rules, &mut naive, &mut rng, &mut |naive| {
                    for error in &never_fit {
                        let ran = naive.evaluated.contains(&error.span) && !is_counted(rules, error.span);
                        assert!(!ran, "{}, at `{}`, but it ran", error.message, table.source.text(error.span));
                    }
                });
            }
            for error in never_match {
                census.add("never matches");
                let (line, text) = (table.line(error.span), table.source.text(error.span));
                let applied = naive.applied.iter().any(|&span| table.line(span) == line);
                assert!(!applied, "{}, at `{text}`, but it matched", error.message);
            }
            never_fit.iter().for_each(|_| census.add("never fits"));
        });
    });
    census.assert_at_least("never matches", seeds().count() as u64 / 4);
    census.assert_at_least("never fits", seeds().count() as u64 / 4);
}

#[test]
fn the_evaluator_of_consts_agrees_with_the_naive_matcher() {
    let census = for_each_seed(|seed, text, census| {
        let Some((sound, table)) = accepted(text, |_, _| {}) else { return };
        let (rules, mut rng) = (table.rules(), Rng::with_seed(seed));
        let mut naive = Naive::new(rules);
        for _ in 0..8 {
            let argument = move_and_state(rules, &mut rng);
            let level = format!("    level Next = <Try {}>;\n}}", spell(&rules.symbols, &argument));
            let text = sound.strip_suffix('}').expect("a module ends so").to_owned() + &level;
            let expected = naive.afresh().run(&Role::Try, argument);
            if expected == Err(Stop::TooLong) {
                continue;
            }
            let with_level = Table::resolve(&text);
            let found = with_level.rules().levels.first().map(|level| &level.state);
            let error = with_level.errors().next();
            let is_imposs =
                error.is_some_and(|error| error.message.contains("Imposs") && !error.message.contains("Cost"));
            let agrees = match &expected {
                _ if naive.may_fault && found.is_none() && !is_imposs => true,
                Ok(state) => found == Some(state),
                Err(stop) => found.is_none() && is_imposs == (*stop == Stop::Imposs),
            };
            let show = |state: &Vec<Value>| rules.show_state(state);
            let (expected_text, found) = (expected.as_ref().map(show), found.map(show));
            assert!(agrees, "consts: {level}\nexpected {expected_text:?}\nfound {found:?} {error:?}");
            census.add(format!("{:?}", expected.map(drop)));
        }
    });
    for what in ["Ok(())", "Err(Imposs)", "Err(Fault)"] {
        census.assert_at_least(what, seeds().count() as u64 / 4);
    }
}
