//! `solve_any`, and solutions that are remembered. Small budgets put the best out of reach.

use reference::sliding::fifteen;
use reference::tiles::KORF_42;
use solver::search::Limit;
use solver::{Check, Means, NoSolution, Puzzle, Search, Solution, Solver};

use crate::scrambles;

solver::puzzle! {
    #[graph(runtime)]
    mod blocks {
        const N = 9;
        state { on: [0..=N; N] }
        moves { Put(0..=N - 1, 0..=N) }
        start (5 9 7 0 9 6 9 1 2);
        goal  ([1..=N]);
        Try {
            Put(s.b s.to) t.on, if s.b != s.to && !(s.b in t.on) && (s.to == N || !(s.to in t.on)) = { on[s.b]: s.to };
            e._ = Imposs;
        }

        /// Too many states are goals to list them.
        #[graph(runtime)]
        variant upwards { goal if all(for s.b in 0..=N - 1 => <Rises s.b>); Rises(int) -> bool { s.b = [state.on[s.b] > s.b && state.on[s.b] < s.b + 3]; } }

        #[graph(test, max_states = 4000)]
        variant pack { level mixed = (5 9 7 0 9 6 9 1 2); }
    }

    #[graph(runtime)]
    mod pancakes {
        state { stack: [1..=14; 14] }
        moves { Flip(2..=14) }
        start ([1..=14]);
        goal  ([1..=14]);
        Try { Flip(s.n) (e.top^s.n e.rest) = (<Reverse e.top> e.rest); e._ = Imposs; }

        /// Neither move makes a large subgroup by itself.
        #[graph(runtime)]
        variant ring {
            moves { Turn, Swap }
            Try { Turn (s.a e.1) = (e.1 s.a); Swap (s.a s.b e.1) = (s.b s.a e.1); }
        }
    }

    /// Visit each square once.
    #[graph(runtime)]
    mod tour {
        grid 12 x 12;
        state { at: Cell, seen: {Cell} }
        moves { Leap(-2..=2, -2..=2) }
        start 0 {0};
        goal if <Len ..state.seen> == 144;
        Try {
            Leap(s.a s.b) s.at {e.seen}, if <Abs [s.a * s.b]> == 2, <At [<Row s.at> + s.a] [<Column s.at> + s.b]>: s.to,
                if !(s.to in e.seen) = s.to {s.to e.seen};
            e._ = Imposs;
        }
    }

    /// Few states, of nearly the most bits.
    #[graph(runtime)]
    mod wide {
        state { on: {0..=64_999} }
        moves { Light(0..=7) }
        start {};
        goal  {[0..=7]};
        Try { Light(s.i) t.on = <Insert t.on s.i>; }
    }

    /// The first is always even.
    #[graph(runtime)]
    mod counters {
        const N = 100;
        state { a: 0..=N - 1, b: 0..=N - 1 }
        moves { A, B }
        start 0 0;
        goal  51 50;
        Try { A s.a s.b = [(s.a + 2 * s.b + 2) % N] s.b; B s.a s.b = s.a [(s.b + 1) % N]; }

        #[graph(runtime)]
        variant two_million { const N = 2000; }
    }
}

/// A solution within so many expansions, which is checked.
fn any<S: Puzzle>(state: S, expansions: u64) -> Solution<S> {
    let solution = Solver::new().max_states(expansions).solve_any(state).unwrap();
    let end = solution.moves().iter().fold(state, |state, &mv| state.step(mv).unwrap());
    assert_eq!(end.is_goal(), Ok(true));
    assert!(solution.stats().expanded <= expansions && solution.lower_bound() <= solution.cost());
    solution
}

#[test]
fn a_guided_search_answers_any_goal() {
    let solution = any(blocks::START, 6000);
    assert_eq!(solution.stats().means, Means::Guided);
    assert!(solution.lower_bound() <= 13 && solution.cost() <= 14, "the best has 13 moves");
    assert_eq!(any(blocks::upwards::START, 6000).stats().means, Means::Guided);
}

#[test]
fn where_moves_run_out_the_tightest_goes_first() {
    assert_eq!(any(tour::START, 100_000).cost(), 143);
}

#[test]
#[ignore = "slow"]
fn a_search_for_the_best_takes_turns_with_a_guide_that_misleads() {
    let mut expanded = 0;
    let answer = Solver::new().solve_any_watched(counters::two_million::START, |stats| expanded = stats.expanded);
    assert_eq!(answer, Err(NoSolution::Unsolvable));
    assert!(expanded < 4_000_000, "{expanded} is as if a guided search had met every state first");
}

#[test]
fn the_widest_states_get_the_best_and_fit_a_small_stack() {
    let run = || {
        assert_eq!(Solver::new().solve_any(wide::START).unwrap().stats().means, Means::Search);
        assert_eq!(Check::<wide::State>::new().run().unwrap().states, 256);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn the_bound_is_true() {
    let solution = any(fifteen::State::new(KORF_42).unwrap(), 30_000);
    assert!(solution.lower_bound() > 1 && solution.lower_bound() <= 42 && solution.cost() >= 42);
}

#[test]
fn subgroups_answer_where_there_is_one_control() {
    let stack = scrambles::<pancakes::State>(1)[0];
    assert!(any(stack, 20_000).cost() < 28);
    // That is too few for any search to get there.
    assert_eq!(any(scrambles::<pancakes::ring::State>(9)[8], 1100).stats().means, Means::Subgroups);
}

#[test]
fn where_the_best_is_quick_it_is_given() {
    let board: fifteen::State = "(1 5 2 3 4 6 0 7 8 9 10 11 12 13 14 15)".parse().unwrap();
    let (solution, best) = (Solver::new().solve_any(board).unwrap(), Search::new(board).cheapest().unwrap());
    assert_eq!((solution.moves(), solution.lower_bound()), (best.moves(), best.cost()));
    assert_eq!(Search::new(counters::START).until(|state| state.b() == 9).depth_first().unwrap().lower_bound(), 1);
}

#[test]
fn only_a_proof_gives_unsolvable() {
    assert_eq!(Solver::new().solve_any(counters::START), Err(NoSolution::Unsolvable));
    let mut last = None;
    let answer = Solver::new().max_states(3000).solve_any_watched(counters::START, |stats| last = Some(stats));
    assert_eq!(answer, Err(NoSolution::OverBudget));
    assert_eq!(last.map(|stats| (stats.expanded, stats.limit)), Some((3000, Some(Limit::Expansions(3000)))));
}

#[test]
fn a_hint_along_a_solution_is_a_look_up() {
    let solver = Solver::new().max_states(6000);
    let some = solver.solve_any(blocks::START).unwrap();
    let rest = solver.solve_any(some.states()[1]).unwrap();
    assert_eq!((rest.moves(), rest.stats().expanded), (&some.moves()[1..], 0));
    assert_eq!(solver.solve(some.states()[1]), Err(NoSolution::OverBudget));

    let best = solver.solve(some.states()[some.moves().len() - 2]).unwrap();
    let rest = solver.solve(best.states()[1]).unwrap();
    assert_eq!((rest.moves(), rest.lower_bound(), rest.stats().expanded), (&best.moves()[1..], best.cost() - 1, 0));
}

#[test]
fn the_message_names_the_limit_that_was_met() {
    let message = |solver: Solver<_>| solver.solve(blocks::START).unwrap_err().to_string();
    assert!(message(Solver::new().max_states(10)).ends_with("the limit of 10 expansions, which `.max_states(n)` sets"));
    assert!(
        message(Solver::new().max_memory(9000)).ends_with("the limit of 9000 bytes, which `.max_memory(bytes)` sets")
    );
}

#[test]
fn any_solution_proves_a_level_winnable() {
    assert!(Check::<blocks::pack::State>::new().run().is_ok());
    assert!(Check::<blocks::pack::State>::new().max_states(5).run().is_err());
}
