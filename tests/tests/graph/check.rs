//! `Check` against the compiler: the same verdicts, in the same words.

use refal_solver_tests::refuted::{endless, faulty, idle, lock, lossy, overflow, relapse, stairs, stuck, wide};
use reference::{bridge, peterson, sliding, two_phase_commit};
use solver::{Check, Explored, Puzzle, Violation, ViolationKind};

solver::puzzle! {
    /// Its own test, which the macro writes, runs with these.
    #[graph(test, max_states = 1000)]
    mod ring {
        state { at: 0..=999 }
        moves { Tick }
        start 0;
        Try { Tick s.n = [(s.n + 1) % 1000]; }
        fair Tick;
        assert whenever 999 eventually 998;
        assert states == 1000;
    }

    /// The rounds go on for ever, and `Commit` and two of the claims come to nothing.
    #[graph(test)]
    mod ballots {
        state { round: 0..=1000, asked: bool, done: bool }
        moves { Ask, Retry, Commit, #[allow(unused)] Abort }
        start 0 false false;
        bound if state.round < 3;
        Try {
            Ask { asked: false }                      = { asked: true };
            Retry { asked: true }                     = { asked: false, round: [state.round + 1] };
            Commit { asked: true }, if state.round > 5 = { done: true };
            e._                                       = Imposs;
        }
        fair Ask;
        assert whenever { asked: false } eventually { asked: true };
        assert whenever { done: true } eventually { asked: false };
        assert for s.n in 0..=2 => always if all(for s.i in 1..=state.round - s.n => s.i < 4);
        assert always step if all(for s.i in 5..=next.round => s.i > 9);
        assert deadlocks == 0;
    }
}

/// The violation of `S`, whose trace must replay.
fn violation<S: Puzzle>(threads: usize) -> Violation<S> {
    let violation = Check::<S>::new().threads(threads).run().unwrap_err();
    for (&mv, pair) in violation.moves().iter().zip(violation.states().windows(2)) {
        assert_eq!(pair[0].step(mv), Ok(pair[1]));
    }
    violation
}

#[test]
fn violations_are_the_errors_of_the_compiler() {
    let source = include_str!("../../src/refuted.rs").replace("#[graph(test)]", "");
    let rules = &source[source.find("puzzle! {").unwrap() + 9..source.find("/// The rules fault.").unwrap()];
    let mut errors: Vec<_> =
        solver_compiler::compile(rules.parse().unwrap(), |_| ()).errors().map(|it| it.to_string()).collect();
    let found = [
        violation::<overflow::State>(1).to_string(),
        violation::<relapse::State>(1).to_string(),
        violation::<lossy::State>(1).to_string(),
        violation::<idle::State>(1).to_string(),
        violation::<stuck::State>(1).to_string(),
    ];
    // Only a violation quotes its claim, which an error underlines.
    let found = found.map(|text| {
        text.lines().filter(|line| !line.starts_with("note: the assertion is `")).collect::<Vec<_>>().join("\n")
    });
    errors.retain(|error| !found.iter().any(|text| text.split("\n\n").any(|part| part == error)));
    assert_eq!(errors, [""; 0], "{found:#?}");
    assert_eq!(found.iter().map(|text| text.split("\n\n").count()).sum::<usize>(), 6);
}

#[test]
fn a_run_says_where_its_loop_begins() {
    let looping = violation::<lossy::State>(1);
    assert_eq!(looping.moves(), [lossy::Move::Send, lossy::Move::Lose, lossy::Move::Send]);
    assert_eq!((looping.kind(), looping.loop_start()), (ViolationKind::Refuted, Some(1)));
    assert_eq!(violation::<idle::State>(1).loop_start(), Some(0));
    assert_eq!(violation::<overflow::State>(1).loop_start(), None);
}

#[test]
fn threads_change_no_result() {
    let alone = violation::<wide::State>(1);
    assert_eq!(alone.states().last().unwrap().a(), 54_321);
    assert_eq!(violation::<wide::State>(3), alone);
    assert_eq!(Check::<sliding::State>::new().threads(2).run(), Check::new().run());
}

#[test]
fn a_fault_or_a_spent_budget_is_no_pass() {
    let fault = violation::<faulty::State>(1);
    assert_eq!((fault.kind(), fault.moves().len()), (ViolationKind::Fault, 3));
    assert_eq!(Check::<ring::State>::new().run().unwrap().states, 1000);
    for check in [Check::<ring::State>::new().max_states(999), Check::new().max_memory(1000)] {
        let spent = check.run().unwrap_err();
        assert_eq!(spent.kind(), ViolationKind::OverBudget);
        assert!(spent.to_string().contains("no claim is proved"), "{spent}");
    }
}

#[test]
fn a_check_counts_what_the_compiler_embeds() {
    fn agree<S: Explored>() {
        let mut watched = 0;
        let report = Check::<S>::new().watch(|so_far| watched = so_far.states).run().unwrap();
        assert_eq!((report.states as usize, report.transitions as usize), (S::GRAPH.len(), S::GRAPH.transitions()));
        assert_eq!(watched, report.states);
    }
    agree::<bridge::State>();
    agree::<peterson::State>();
    agree::<two_phase_commit::five::State>();
    agree::<crate::puzzles::islands::State>();
}

#[test]
fn a_report_names_what_was_never_tested() {
    for threads in [1, 2] {
        let report = Check::<ballots::State>::new().threads(threads).run().unwrap();
        assert_eq!(report.to_string(), "6 states, 5 transitions, depth 5, within the bound");
        assert_eq!(report.unused_moves, ["Commit", "Abort"]);
        assert!(matches!(report.vacuous_claims, [first, second] if first.contains("done") && second.contains("step")));
    }
    let report = Check::<ring::State>::new().run().unwrap();
    assert!(report.unused_moves.is_empty() && report.vacuous_claims.is_empty() && !report.is_bounded);
}

#[test]
fn the_written_test_warns_past_the_harness() {
    let mut test = std::process::Command::new(std::env::current_exe().unwrap());
    let output = test.arg("ballots::claims_hold").env_remove("RUST_TEST_NOCAPTURE").output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && warnings.contains("the move `Commit` is not legal"), "{warnings}");
    assert_eq!((warnings.matches("tests nothing in `ballots`").count(), warnings.lines().count()), (2, 3));
}

#[test]
fn a_violation_says_which_claims_failed_and_which_are_open() {
    let found = violation::<lock::State>(1);
    assert_eq!(Vec::from_iter(found.each().map(|it| it.kind())), [ViolationKind::Refuted, ViolationKind::Fault]);
    assert_eq!((found.claim(), found.unchecked()), (Some("never {inside: 2}"), &["deadlocks == 0".to_string()][..]));
    assert!(found.to_string().ends_with("left unchecked:\n  assert deadlocks == 0;"), "{found}");

    let found = violation::<stairs::State>(1);
    let each = found.each().map(|it| format!("{} {} {}", it.level().unwrap(), it.claim().unwrap(), it.moves().len()));
    assert_eq!(Vec::from_iter(each), ["Low level Low => never 4 2", "High levels => needs 5 2"]);
}

#[test]
fn simulation_finds_a_deep_flaw_and_shortens_the_way_to_it() {
    let found = Check::<endless::State>::new().max_states(300_000).simulate(1).unwrap();
    assert_eq!((found.kind(), found.moves().len()), (ViolationKind::Refuted, 32));
    assert_eq!(Check::<stuck::State>::new().simulate(0).unwrap().claim(), Some("deadlocks == 0"));
    assert_eq!(Check::<faulty::State>::new().simulate(0).unwrap().kind(), ViolationKind::Fault);
    assert_eq!(Check::<ballots::State>::new().max_states(1000).simulate(0), None);
}

#[test]
fn states_and_transitions_share_a_budget_of_memory() {
    // The ring's 1,000 states take about 16 kB, and what its claim about runs needs takes 60 kB more.
    let kind = |bytes| Check::<ring::State>::new().max_memory(bytes).run().err().map(|spent| spent.kind());
    assert_eq!([kind(65_000), kind(100_000)], [Some(ViolationKind::OverBudget), None]);
}
