//! Random tables: the naive matcher against the interpreter, the checker and the evaluator of consts.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use refal_solver_tests::naive::{Naive, Stop};
use refal_solver_tests::random::{self, spell};
use solver_compiler::interpret::{Machine, Outcome};
use solver_compiler::lower::lower;
use solver_compiler::plan::{MaskRow, Plan, mask_rows};
use solver_compiler::rules::{Role, Rules, Value};

use crate::census::Census;
use crate::compare::Comparison;
use crate::table::Table;

/// How many states each table is tried on.
pub const STATES: usize = 24;

pub fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return 0..200 };
    let (first, end) = text.split_once("..").expect("SEEDS is a range");
    first.parse().expect("a seed")..end.parse().expect("a seed")
}

/// A table, less what the compiler refuses. `refused` sees each draft that only the checker refuses.
pub fn mended(mut text: String, mut refused: impl FnMut(&str, &Table)) -> Option<(String, Table)> {
    loop {
        let table = Table::resolve(&text);
        let is_resolved = table.errors().next().is_none();
        let table = table.checked();
        let lines: Vec<usize> = table.errors().map(|error| table.line(error.span)).collect();
        if lines.is_empty() {
            return Some((text, table));
        }
        if is_resolved {
            refused(&text, &table);
        }
        let mended = random::mend(&text, &lines);
        if mended == text {
            return None;
        }
        text = mended;
    }
}

/// The message with which `test` panics.
fn failure(test: impl FnOnce()) -> Option<String> {
    let panic = catch_unwind(AssertUnwindSafe(test)).err()?;
    let text = panic.downcast_ref::<&str>().map(ToString::to_string);
    Some(text.or(panic.downcast_ref().cloned()).unwrap_or_default())
}

/// Drops each line that a table can lose and still fail.
fn shrink(mut text: String, mut message: String, seed: u64) -> (String, String) {
    for line in (2..text.lines().count()).rev() {
        let shorter = random::mend(&text, &[line]);
        let Some((shorter, table)) = mended(shorter, |_, _| {}) else { continue };
        if let Some(still) = failure(|| compare(&table, seed, STATES, &mut Census::default())) {
            (text, message) = (shorter, still);
        }
    }
    (text, message)
}

/// Runs `test` on every seed, and prints the text that it leaves for each that it panics on.
fn for_each_seed(test: impl Fn(u64, &mut String, &mut Census) + Sync) -> Census {
    let run = || {
        let (mut census, mut failures) = (Census::default(), Vec::new());
        for seed in seeds() {
            let mut text = random::table(seed);
            if let Some(failure) = failure(|| test(seed, &mut text, &mut census)) {
                println!("seed {seed} failed: {failure}\n{text}\n");
                failures.push(seed);
            }
            proc_macro2::extra::invalidate_current_thread_spans();
        }
        println!("{census:?}");
        assert!(failures.is_empty(), "these seeds failed: {failures:?}");
        census
    };
    // The compiler's passes are given a large stack by the macro too.
    let thread = std::thread::Builder::new().stack_size(256 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap())
}

/// Compares on random states, and on some that moves lead to.
pub fn compare(table: &Table, seed: u64, states: usize, census: &mut Census) {
    let (rules, mut rng) = (table.rules(), Rng::with_seed(seed));
    let mut comparison = Comparison::new(table, census);
    let mut next = rules.starts.iter().map(|start| start.state.clone()).collect();
    for turn in 0..states {
        let state = rng.choice(next).filter(|_| turn % 3 == 0).unwrap_or_else(|| random::state(rules, &mut rng));
        next = comparison.state(&state, census);
    }
    census.add_table(rules, &comparison.naive.applied);
    for warning in table.diagnostics.iter().filter(|warning| warning.message.contains("never reached")) {
        census.add("shadowed sentences");
        assert!(!comparison.naive.applied.contains(&warning.span), "line {} is not shadowed", table.line(warning.span));
    }
}

#[test]
fn the_interpreter_agrees_with_the_naive_matcher() {
    let census = for_each_seed(|seed, text, census| {
        let Some((sound, table)) = mended(text.clone(), |_, _| {}) else { return };
        *text = sound;
        if let Some(failure) = failure(|| compare(&table, seed, STATES, census)) {
            let (shrunk, failure) = shrink(text.clone(), failure, seed);
            *text = shrunk;
            panic!("{failure}");
        }
    });
    let tables = seeds().count() as u64;
    census.assert_at_least("tables", tables * 9 / 10);
    census.assert_at_least("plans", tables * 5 / 2);
    census.assert_at_least("sentences that applied", census.count("sentences") / 4);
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
        let Some((sound, table)) = mended(text.clone(), |_, _| {}) else { return };
        *text = sound;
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
        census.assert_at_least(what, seeds().count() as u64 * 2);
    }
}

fn move_and_state(rules: &Rules, rng: &mut Rng) -> Vec<Value> {
    [rules.move_terms(&rng.choice(rules.all_moves()).expect("there are moves")), random::state(rules, rng)].concat()
}

#[test]
fn what_the_checker_says_can_never_match_never_does() {
    let census = for_each_seed(|seed, text, census| {
        mended(text.clone(), |draft, table| {
            draft.clone_into(text);
            let errors = table.errors().filter(|error| error.message.contains("can never match"));
            let lines: Vec<usize> = errors.map(|error| table.line(error.span)).collect();
            let (rules, mut rng) = (table.rules(), Rng::with_seed(seed));
            let mut naive = Naive::new(rules);
            for _ in 0..if lines.is_empty() { 0 } else { 100 } {
                let (argument, state) = (move_and_state(rules, &mut rng), random::state(rules, &mut rng));
                let _ = naive.afresh().run(&Role::Try, argument.clone());
                let _ = naive.afresh().run(&Role::Cost, argument);
                let _ = naive.afresh().run(&Role::Admiss, state.clone());
                for goal in rules.goals.iter().filter(|goal| lines.contains(&table.line(goal.span))) {
                    assert_ne!(naive.afresh().any([&goal.clause], &state), Ok(true), "line {}", table.line(goal.span));
                }
            }
            for line in lines {
                census.add("never matches");
                assert!(naive.applied.iter().all(|&span| table.line(span) != line), "line {line} can match");
            }
        });
    });
    census.assert_at_least("never matches", seeds().count() as u64 / 4);
}

#[test]
fn the_evaluator_of_consts_agrees_with_the_naive_matcher() {
    let census = for_each_seed(|seed, text, census| {
        let Some((sound, table)) = mended(text.clone(), |_, _| {}) else { return };
        let (rules, mut rng) = (table.rules(), Rng::with_seed(seed));
        let mut naive = Naive::new(rules);
        for _ in 0..8 {
            let argument = move_and_state(rules, &mut rng);
            let level = format!("    level Next = <Try {}>;\n}}", spell(rules, &argument));
            *text = sound.strip_suffix('}').expect("a module ends so").to_owned() + &level;
            let expected = naive.afresh().run(&Role::Try, argument);
            if expected == Err(Stop::TooLong) {
                continue;
            }
            let with_level = Table::resolve(text);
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
            assert!(agrees, "expected {:?}\nfound {:?} {error:?}", expected.as_ref().map(show), found.map(show));
            census.add(format!("{:?}", expected.map(drop)));
        }
    });
    for what in ["Ok(())", "Err(Imposs)", "Err(Fault)"] {
        census.assert_at_least(what, seeds().count() as u64 / 2);
    }
}
