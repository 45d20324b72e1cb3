//! Puzzles that only look as if they qualify.

use solver::{Means, NoSolution, Puzzle, Solver};

use crate::agree;

solver::puzzle! {
    #[graph(runtime)]
    mod ring {
        state { ring: [1..=7; 7] }
        moves { Turn, Swap, Odd }
        start ([1..=7]);
        goal  ([1..=7]);
        Try {
            Turn (s.a e.1)     = (e.1 s.a);
            Swap (s.a s.b e.1) = (s.b s.a e.1);
            Odd  t.ring        = <Odd t.ring>;
        }
        Odd([1..=7; 7]) -> [1..=7; 7] { (s.a s.b s.c e.1) = (s.c s.b s.a e.1); }

        #[graph(runtime)]
        variant costly { Cost { Turn e._ = 1; s._ (s.a e._) = s.a; } }
        #[graph(runtime)]
        variant ordered { Admiss { (s.a e._ s.b), if s.a == s.b + 3 = Imposs; t.ring = t.ring; } }
        #[graph(runtime)]
        variant copies { Odd([1..=7; 7]) -> [1..=7; 7] { (7 6 s._ s.a e.1) = (7 6 s.a s.a e.1); t._ = Imposs; } }
        #[graph(runtime)]
        variant makes { Odd([1..=7; 7]) -> [1..=7; 7] { (7 6 5 s._ e.1) = (7 6 5 1 e.1); t._ = Imposs; } }
        #[graph(runtime)]
        variant twins { Odd([1..=7; 7]) -> [1..=7; 7] { (s.a s.a e._) = ([1..=7]); t._ = Imposs; } }
        #[graph(runtime)]
        variant faulty { Odd([1..=7; 7]) -> [1..=7; 7] { (7 6 5 s._ e.1) = (7 6 5 <Odder 1> e.1); t._ = Imposs; }
            Odder(int) -> 1..=7 { s.n = [s.n + 7]; } }

        /// This one's moves have fixed effects, which serve for any goal.
        #[graph(runtime)]
        variant sum { goal (s.a s.b s.c e._ 7), if s.a * 100 + s.b * 10 + s.c == 123; }

        /// This one does qualify, with 7 and 3 in its control.
        #[graph(runtime)]
        variant shortcut { Odd([1..=7; 7]) -> [1..=7; 7] { (7 e.1 3) = (<Reverse e.1> 3 7); t._ = Imposs; } }
    }
}

fn boards<S: Puzzle>() -> [S; 4] {
    ["(4 1 6 3 7 2 5)", "(7 6 5 4 3 2 1)", "(2 5 3 7 1 6 4)", "(1 3 5 7 6 2 1)"].map(|text| text.parse().unwrap())
}

#[test]
fn the_plain_ring_qualifies() {
    assert!(agree(boards::<ring::State>()).contains(&Means::BothEnds));
    assert!(agree(boards::<ring::shortcut::State>()).contains(&Means::BothEnds));
    assert!(agree(boards::<ring::sum::State>()).contains(&Means::PatternDatabases));
}

#[test]
fn each_lookalike_is_searched() {
    for used in [
        agree(boards::<ring::costly::State>()),
        agree(boards::<ring::ordered::State>()),
        agree(boards::<ring::copies::State>()),
        agree(boards::<ring::makes::State>()),
        agree(boards::<ring::twins::State>()),
        agree(boards::<ring::faulty::State>()),
    ] {
        assert_eq!(used, [Means::Search].into());
    }
}

#[test]
fn a_fault_is_not_taken_for_an_answer() {
    assert!(matches!(Solver::new().solve(boards::<ring::faulty::State>()[3]), Err(NoSolution::Fault(_))));
}
