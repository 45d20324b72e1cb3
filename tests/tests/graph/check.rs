//! `Check` against the compiler: the same verdicts, in the same words.

use refal_solver_tests::refuted::{faulty, idle, lossy, overflow, relapse, stuck, wide};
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
