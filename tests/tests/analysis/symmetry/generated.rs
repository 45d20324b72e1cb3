//! `Check`, `Solver` and `#[graph(solutions)]` on generated code.

use solver::{Check, NoSolution, Puzzle, Search, Solver, ViolationKind};

solver::puzzle! {
    #[graph(runtime)]
    mod locks {
        const N = 5;
        symmetric type Node = 0..=N - 1;
        state { pc: [Idle | Waits | Holds | Done; Node] }
        moves { Ask(Node), Enter(Node), Leave(Node) }
        start (Idle^N);
        goal (Done^N);
        Try {
            Ask(s.i)   { pc[s.i]: Idle }                   = { pc[s.i]: Waits };
            Enter(s.i) { pc[s.i]: Waits }, if <MayEnter>   = { pc[s.i]: Holds };
            Leave(s.i) { pc[s.i]: Holds }                  = { pc[s.i]: Done };
            e._                                            = Imposs;
        }
        MayEnter() -> bool { = [!(Holds in state.pc)]; }

        #[graph(runtime)]
        variant twelve {
            const N = 12;
            #[graph(runtime)]
            variant estimated { Estimate { {..} = [N - <Count Done ..state.pc>]; } }
            #[graph(solutions, max_states = 1000)]
            variant embedded { start (Done Waits Idle^9 Holds); }
        }
        #[graph(runtime)]
        variant faulty { MayEnter() -> bool { = [1 / (2 - <Count Done ..state.pc>) >= 0]; } }
        #[graph(runtime)]
        variant open { MayEnter() -> bool { = true; } }
    }
}

macro_rules! switches {
    ($name:ident, $count:literal, $($items:tt)*) => {
        solver::puzzle! {
            #[allow(unused)]
            #[graph(solutions)]
            mod $name {
                symmetric type Node = 0..=$count - 1;
                state { on: {Node} }
                moves { Press(Node) }
                goal { on: {s._ s._ e._} };
                Try { Press(s.i) {..} = { on: <Insert state.on s.i> }; }
                $($items)*
            }
        }
    };
}
switches!(few, 4, start {};);
switches!(lopsided, 4, start {2};);
switches!(paired, 4, start for s.i in Node => {s.i};);
switches!(lively, 4, start {}; fair Press(s.i); assert eventually { on: {s._ s._ e._} };);
switches!(vast, 70, start {};);

#[test]
fn a_check_counts_every_state_and_keeps_one_of_each_class() {
    for threads in [1, 3] {
        let report = Check::<locks::State>::new().threads(threads).max_states(40).run().unwrap();
        assert_eq!((report.states, report.classes, report.depth), (3u64.pow(5) + 5 * 3u64.pow(4), 36, 15));
    }
    let report = Check::<locks::twelve::State>::new().run().unwrap();
    assert_eq!(report.states, 3u64.pow(12) + 12 * 3u64.pow(11));
    assert_eq!(
        Check::<few::State>::new().run().unwrap().to_string(),
        "16 states in 5 classes, 64 transitions, depth 4"
    );
    let report = Check::<paired::State>::new().run().unwrap();
    assert_eq!((report.states, report.classes, report.depth), (15, 4, 3));
}

#[test]
fn a_report_says_why_symmetry_was_not_used() {
    let report = Check::<lopsided::State>::new().run().unwrap();
    assert_eq!((report.states, report.classes), (8, 8));
    assert!(report.to_string().ends_with("symmetry was not used, because the starts are not symmetric as a set"));
    assert_eq!(Check::<lively::State>::new().run().unwrap().why_no_symmetry, Some("a claim is about runs"));
}

#[test]
fn a_count_past_64_bits_is_an_error() {
    let violation = Check::<vast::State>::new().run().unwrap_err();
    assert_eq!(violation.kind(), ViolationKind::OverBudget);
    assert!(violation.to_string().contains("to count in 64 bits"), "{violation}");
}

fn replayed<S: Puzzle>(start: S, moves: &[S::Move]) -> S {
    moves.iter().fold(start, |state, &mv| state.step(mv).unwrap())
}

#[test]
fn solutions_are_real_and_budgets_count_classes() {
    let start: locks::twelve::State =
        "(Waits Idle Done Idle Idle Idle Waits Idle Idle Idle Idle Holds)".parse().unwrap();
    let solution = Solver::new().max_states(1_000).solve(start).unwrap();
    assert_eq!(solution.cost(), 29);
    assert_eq!(solution.states().last(), Some(&replayed(start, solution.moves())));
    assert_eq!(solution.states()[29].is_goal(), Ok(true));

    let solution = Solver::new().max_states(1_000).solve(locks::twelve::estimated::START).unwrap();
    assert_eq!(replayed(locks::twelve::estimated::START, solution.moves()).is_goal(), Ok(true));

    use locks::twelve::embedded::{SOLUTION, START};
    assert_eq!((SOLUTION.unwrap().len(), replayed(START, SOLUTION.unwrap()).is_goal()), (30, Ok(true)));
    assert_eq!(
        Solver::new().solve(locks::open::START).unwrap().cost(),
        Search::new(locks::open::START).cheapest().unwrap().cost()
    );
}

#[test]
fn the_way_to_a_fault_is_real() {
    use locks::faulty::{Move, START};
    let violation = Check::<locks::faulty::State>::new().run().unwrap_err();
    assert_eq!(violation.kind(), ViolationKind::Fault);
    assert_eq!(violation.states().last(), Some(&replayed(START, violation.moves())));

    let Err(NoSolution::Fault(fault)) = Solver::new().solve(START) else { panic!("no fault was met") };
    let trace = fault.trace().unwrap();
    let moves: Vec<Move> = trace.path.iter().map(|mv| mv.parse().unwrap()).collect();
    let state = replayed(START, &moves);
    assert_eq!(state.to_string(), trace.state);
    assert!(matches!(state.step(trace.mv.as_ref().unwrap().parse().unwrap()), Err(solver::Refusal::Fault(_))));
}

solver::puzzle! {
    #[graph(runtime)]
    mod thorough {
        symmetric type Node = 0..=2;
        state { n: [0..=2; Node] }
        moves { Any, All, Each }
        start (2 1 0);
        Try {
            Any  {..}, if any(for s.n in state.n => 2 / s.n == 1) = {..};
            All  {..}, if all(for s.i in Node => 2 / state.n[s.i] == 2) = {..};
            Each {..} = { n: ([for s.i in Node => <Inverse state.n[s.i]>]) };
            e._ = Imposs;
        }
        Inverse(0..=2) -> 0..=2 { 2 = Imposs; s.n = [2 / s.n]; }
    }
}

#[test]
fn a_loop_over_nodes_finds_a_fault_in_any_of_its_ways() {
    use solver::Refusal::{Fault, Impossible};
    use thorough::{Move, START, State};
    for &mv in Move::ALL {
        assert!(matches!(START.step(mv), Err(Fault(_))), "{mv}");
    }
    let [mixed, ones] = ["(1 2 1)", "(1 1 1)"].map(|text| text.parse::<State>().unwrap());
    assert_eq!(
        [Move::Any, Move::All, Move::Each].map(|mv| mixed.step(mv).err()),
        [None, Some(Impossible), Some(Impossible)]
    );
    assert_eq!([Move::Any, Move::All, Move::Each].map(|mv| ones.step(mv).err()), [Some(Impossible), None, None]);
}
