//! Faults, and starts that `Admiss` changes or refuses.

use solver::{FaultKind, NoSolution, Search, Stats};

use crate::every_search;

solver::puzzle! {
    /// Every way to the goal passes 3, where the rules of each variant go wrong.
    #[graph(runtime)]
    mod line {
        state { n: 0..=9 }
        moves { Next, Stay }
        start 0;
        goal  5;
        Try { Next 9 = Imposs; Next s.n = [s.n + 1]; Stay s.n = s.n; }

        #[graph(runtime)]
        variant in_a_step { Try { Next s.n = [s.n + 1 + 0 / (s.n - 3)]; Stay s.n = s.n; } }

        #[graph(runtime)]
        variant in_the_goal { goal s.n, if 2 / (s.n - 3) == 1; }

        #[graph(runtime)]
        variant in_a_cost { Cost { s._ s.n = [1 + 0 / (s.n - 3)]; } }

        #[graph(runtime)]
        variant in_admiss { Admiss { s.n = [s.n + 0 / (s.n - 3)]; } }

        #[graph(runtime)]
        variant after_the_goal { Try { Next s.n = [s.n + 1]; Stay s.n = [s.n + 0 / (s.n - 4)]; } }

        #[graph(runtime)]
        variant choosy { Admiss { 7 = Imposs; 8 = 4; s.n = s.n; } }
    }

    /// A tree that outgrows its type far down, where threads are at work.
    #[graph(runtime)]
    mod tree {
        state { n: 1..=50_000 }
        moves { Left, Right }
        start 1;
        Try { Left s.n = [2 * s.n]; Right s.n = [2 * s.n + 1]; }

        #[graph(runtime)]
        variant chain { Try { s._ s.n = [s.n + 1]; } }
    }
}

/// The state, the move and the path of a fault.
fn trace<T: std::fmt::Debug>(result: Result<T, NoSolution>) -> (&'static str, Option<&'static str>, String) {
    let Err(NoSolution::Fault(fault)) = result else { panic!("{result:?} is no fault") };
    let trace = fault.trace().unwrap();
    (&trace.state, trace.mv.as_deref(), trace.path.join(" "))
}

#[test]
fn a_fault_names_its_state_its_move_and_the_path() {
    fn check(start: impl solver::Puzzle, state: &str, mv: Option<&str>, path: &str) {
        for (name, found) in every_search(Search::new(start)) {
            assert_eq!(trace(found), (state, mv, path.into()), "{name}");
        }
    }
    check(line::in_a_step::START, "3", Some("Next"), "Next Next Next");
    check(line::in_a_cost::START, "3", Some("Next"), "Next Next Next");
    check(line::in_the_goal::START, "3", None, "Next Next Next");
    check(line::in_admiss::START, "2", Some("Next"), "Next Next");
    check(line::in_admiss::State::new(3).unwrap(), "3", None, "");

    let text = Search::new(line::in_a_step::START).cheapest().unwrap_err().to_string();
    assert!(text.ends_with("\n  state: 3\n  move:  Next\n  start: 0\n  path:  Next Next Next"), "{text}");
    let right_first = Search::new(tree::START).order(|_| [tree::Move::Right, tree::Move::Left]);
    assert_eq!(trace(right_first.depth_first()), ("32767", Some("Right"), ["Right"; 14].join(" ")));
}

#[test]
fn layers_finds_the_path_to_its_fault_again() {
    let search = Search::new(tree::START);
    assert_eq!(trace(search.layers()).0, "25000");
    assert_eq!(trace(search.threads(2).layers()), trace(search.breadth_first()));
    let starts = [9_999, 12_500].map(|n| tree::State::new(n).unwrap());
    assert_eq!(trace(Search::from_all(starts).layers()), ("25000", Some("Right"), "Left".into()));
}

#[test]
fn a_repeated_fault_shares_its_trace_and_equals_that_of_the_step() {
    use line::in_a_step::{Move, START, State};
    let Err(solver::Refusal::Fault(plain)) = State::new(3).unwrap().step(Move::Next) else { panic!() };
    let found = || Search::new(START).breadth_first();
    assert_eq!(found(), Err(NoSolution::Fault(plain)));
    assert!(std::ptr::eq(trace(found()).0, trace(found()).0));
}

#[test]
fn a_long_path_to_a_fault_loses_its_middle() {
    let Err(NoSolution::Fault(fault)) = Search::new(tree::chain::START).layers() else { panic!() };
    assert_eq!(fault.trace().map(|trace| (trace.path.len(), trace.omitted)), Some((1_000, 48_999)));
    assert!(fault.to_string().contains("Left ... 48999 more ... Left"));
}

fn divides_by_zero<T>(result: Result<T, NoSolution>) -> bool {
    matches!(result, Err(NoSolution::Fault(fault)) if fault.kind() == FaultKind::DivisionByZero)
}

fn assert_all_fault(start: impl solver::Puzzle) {
    let search = Search::new(start);
    for (name, found) in every_search(search) {
        assert!(divides_by_zero(found), "{name}");
    }
    assert!(divides_by_zero(search.count_best()));
    assert_eq!((search.all_solutions().count(), search.best_solutions().count()), (1, 1));
}

#[test]
fn a_fault_is_an_error_wherever_it_lies() {
    assert_eq!(Search::new(line::START).breadth_first().unwrap().cost(), 5);
    assert_all_fault(line::in_a_step::START);
    assert_all_fault(line::in_the_goal::START);
    assert_all_fault(line::in_a_cost::START);
    assert_all_fault(line::in_admiss::START);
    assert_all_fault(line::in_admiss::State::new(3).unwrap());
    assert!(divides_by_zero(Search::new(line::in_a_step::START).layers()));
    assert!(divides_by_zero(Search::new(line::in_a_step::START).order(|_| [line::in_a_step::Move::Next]).cheapest()));
}

#[test]
fn a_search_meets_no_fault_that_it_has_no_need_of() {
    let search = Search::new(line::after_the_goal::START);
    for found in [search.backtracking(), search.depth_first(), search.breadth_first(), search.iterative_deepening()] {
        assert_eq!(found.unwrap().cost(), 5);
    }
    let all: Vec<_> = search.all_solutions().collect();
    assert!(matches!(all[..], [Ok(_), Err(NoSolution::Fault(_))]));

    assert_eq!(Search::new(line::in_the_goal::START).layers(), Ok(vec![1; 10]));
    assert_eq!(Search::new(line::in_a_cost::START).layers(), Ok(vec![1; 10]));
    assert_eq!(Search::new(line::in_the_goal::START).until(|state| state.n() == 4).cheapest().unwrap().cost(), 4);
}

#[test]
fn the_start_passes_through_admiss() {
    let state = |n| line::choosy::State::new(n).unwrap();
    for (name, found) in every_search(Search::new(state(8))) {
        assert_eq!(found.unwrap().states(), [state(4), state(5)], "{name}");
    }
    let refused = Search::new(state(7));
    for (name, found) in every_search(refused) {
        assert_eq!(found, Err(NoSolution::Inadmissible), "{name}");
    }
    assert_eq!(refused.layers(), Err(NoSolution::Inadmissible));
    assert_eq!(refused.count_best(), Err(NoSolution::Inadmissible));
    assert_eq!((refused.all_solutions().count(), refused.best_solutions().count()), (1, 1));
}

#[test]
fn the_first_of_a_goal_a_fault_and_the_budget_wins_on_any_threads() {
    for threads in [1, 2, 7] {
        let search = Search::new(tree::START).threads(threads);
        // State 25,000 is the last to be expanded: its first move gives 50,000, and its second faults.
        assert_eq!(search.until(|state| state.n() == 50_000).breadth_first().unwrap().stats().tried, 49_999);
        assert_eq!(search.max_states(24_999).layers(), Err(NoSolution::OverBudget));
        let mut last = Stats::default();
        let faulted = search.max_states(25_000).watch(|stats| last = stats).layers();
        assert!(matches!(faulted, Err(NoSolution::Fault(fault)) if fault.kind() == FaultKind::Misfit));
        assert_eq!((last.tried, last.expanded, last.stored), (50_000, 25_000, 50_000));
    }
}
