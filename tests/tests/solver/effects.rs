//! Best answers for flipped bits, twists and costs, however the rules are written.

use solver::{Means, NoSolution, Puzzle, Search, Solver};

use crate::{agree, scrambles, solve};

solver::puzzle! {
    /// Its null space has eight members, so some boards have no solution and the others have several.
    #[graph(runtime)]
    mod lights {
        const WIDTH = 5;
        type Cell = 0..=14;
        state { lit: {Cell} }
        moves { Press(Cell) }
        start {};
        goal  {};
        Try { Press(s.c) t.lit = {[for s.x in Cell, if (s.x in t.lit) != <Near s.c s.x> => s.x]}; }
        Near(Cell, Cell) -> bool {
            s.a s.b = [<Abs [s.a / WIDTH - s.b / WIDTH]> + <Abs [s.a % WIDTH - s.b % WIDTH]> <= 1];
        }

        #[graph(runtime)]
        variant by_members {
            goal if <Len ..state.lit> == 0 || state.lit == {7};
            Try {
                Press(s.c) t.lit = {
                    [for s.x in t.lit, if !<Near s.c s.x> => s.x]
                    [for s.x in Cell, if <Near s.c s.x> && !(s.x in t.lit) => s.x]
                };
            }
            Cost { Press(s.c) t._ = [s.c % 3]; }
        }

        /// Dials of two sizes, of which one is jammed and one does not matter.
        #[graph(runtime)]
        variant dials {
            state { small: [0..=3; 3], large: [0..=5; 2], jammed: 0..=4 }
            moves { Press(0..=4) }
            start (0 0 0) (0 0) 1;
            goal  (0 s._ 0) (0 0) s._;
            Try {
                Press(s.c) t._ t._ s.c = Imposs;
                Press(s.c) t.s t.l s.j = ([for s.x in 0..=2 => [(t.s[s.x] + s.c * s.x + 1) % 4]])
                                         ([for s.x in 0..=1 => [(t.l[s.x] + s.c + s.x * s.j) % 6]]) s.j;
            }
        }

        /// These only look alike, and differ in few states.
        #[graph(runtime)]
        variant guarded { Admiss { {1 4 7 9 12 e._} = Imposs; t.lit = t.lit; } }
        #[graph(runtime)]
        variant coupled { Admiss { {1 4 7 9 12 e.rest} = {1 4 7 9 e.rest}; t.lit = t.lit; } }
        #[graph(runtime)]
        variant priced { Cost { Press(0) {1 4 7 9 12 e._} = 0; e._ = 1; } }
    }

    /// Its goal counts the members of a large set.
    #[graph(runtime)]
    mod lamps {
        state { lit: {0..=199} }
        moves { Press(0..=3) }
        start {0 2};
        goal  {};
        Try {
            Press(s.c) {s.c e.rest} = {e.rest};
            Press(s.c) {e.rest}     = {s.c e.rest};
        }
    }

    #[graph(runtime)]
    mod free_moves {
        state { row: [1..=8; 8] }
        moves { Left, Swap, Flip }
        start (3 7 1 8 5 2 6 4);
        goal  ([1..=8]);
        Try {
            Left (s.a e.r)     = (e.r s.a);
            Swap (s.a s.b e.r) = (s.b s.a e.r);
            Flip (e.r)         = (<Reverse e.r>);
        }
        Cost { Flip e._ = 1; e._ = 0; }

        #[graph(runtime)]
        variant dear_move { Cost { Swap e._ = 100_000; e._ = 1; } }
    }

    #[graph(runtime)]
    mod burnt {
        state { stack: [-5..=-1 | 1..=5; 5] }
        moves { Flip(1..=5) }
        start ([1..=5]);
        goal  ([1..=5]);
        Try {
            Flip(s.n) (e.top^s.n e.rest) = ([for s.x in (<Reverse e.top>) => [-s.x]] e.rest);
            e._                          = Imposs;
        }

        #[graph(runtime)]
        variant by_weight { Cost { Flip(s.n) t._ = [100 * s.n + 7]; } }
    }

    /// Two wheels that share two corners. One twists them, by a whole turn in all.
    #[graph(runtime)]
    mod wheels {
        type Twist = Flat | Left | Right;
        type Corner = (0..=4, Twist);
        state { corners: [Corner; 5] }
        moves { Near, Far }
        start ([for s.p in 0..=4 => (s.p Flat)]);
        goal  ([for s.p in 0..=4 => (s.p Flat)]);
        Try {
            Near (t.a t.b t.c e.1) = (t.c <Turn t.a> <Turn <Turn t.b>> e.1);
            Far  (t.a e.1 t.e)     = (t.a t.e e.1);
        }
        Turn(Corner) -> Corner { (s.p Flat) = (s.p Left); (s.p Left) = (s.p Right); (s.p Right) = (s.p Flat); }

        #[graph(runtime)]
        variant partly { goal ((0 Flat) (1 s._) (s._ Left) t._ (4 Flat)); }
    }

    #[graph(runtime)]
    mod tiles {
        state { board: [0..=7; 8] }
        moves { Up, Down, Left, Right }
        start ([0..=7]);
        goal  ([0..=7]);
        Try {
            Up    (e.1 s.x e.2^3 0 e.3)               = (e.1 0 e.2 s.x e.3);
            Down  (e.1 0 e.2^3 s.x e.3)               = (e.1 s.x e.2 0 e.3);
            Left  (e.1 s.x 0 e.2), if <Len e.1> != 3 = (e.1 0 s.x e.2);
            Right (e.1 0 s.x e.2), if <Len e.1> != 3 = (e.1 s.x 0 e.2);
            e._                                       = Imposs;
        }
        Cost { e._ = 2; }

        #[graph(runtime)]
        variant uphill { Cost { Up (e._ 0) = 9; Up t._ = 3; Down t._ = 0; e._ = 1; } }
    }
}

fn states<S: Puzzle>(texts: &[&str]) -> Vec<S> {
    texts.iter().map(|text| text.parse().unwrap()).chain(scrambles(3)).collect()
}

#[test]
fn moves_that_add_are_a_linear_system() {
    for used in [
        agree(states::<lights::State>(&["{0}", "{0 14}"])),
        agree(states::<lights::by_members::State>(&["{0}", "{1 5}"])),
        agree(states::<lights::dials::State>(&["(1 2 3) (4 5) 0", "(2 0 0) (3 1) 2", "(3 3 1) (0 2) 4"])),
    ] {
        assert_eq!(used, [Means::LinearAlgebra].into());
    }
}

#[test]
fn a_goal_may_count_a_large_set() {
    assert_eq!(agree([lamps::START]), [Means::LinearAlgebra].into());
}

#[test]
fn free_or_dear_moves_take_little_more_than_a_plain_search() {
    fn is_soon_solved<S: Puzzle>() {
        let mut most = 0;
        let best = Solver::new().solve_watched(S::START, |stats| most = stats.expanded.max(most)).unwrap();
        assert_eq!(best.moves(), Search::new(S::START).cheapest().unwrap().moves());
        assert!(most < 100 * 40_320, "{most} expansions");
        assert_eq!(Solver::new().solve_any(S::START).unwrap().cost(), best.cost());
    }
    is_soon_solved::<free_moves::State>();
    is_soon_solved::<free_moves::dear_move::State>();
}

#[test]
fn a_rule_that_matters_in_few_states_rules_that_out() {
    for used in [
        agree(states::<lights::guarded::State>(&[])),
        agree(states::<lights::coupled::State>(&[])),
        agree(states::<lights::priced::State>(&[])),
    ] {
        assert_eq!(used, [Means::Search].into());
    }
}

#[test]
fn twisted_pieces_get_databases() {
    for used in [
        agree(states::<burnt::State>(&["(-1 -2 -3 -4 -5)"])),
        agree(states::<burnt::by_weight::State>(&["(-1 -2 -3 -4 -5)"])),
        agree(states::<wheels::State>(&[])),
        agree(states::<wheels::partly::State>(&[])),
    ] {
        assert!(used.contains(&Means::PatternDatabases), "{used:?}");
    }
}

#[test]
fn the_group_refutes_one_twist() {
    let twisted: wheels::State = "((0 Left) (1 Flat) (2 Flat) (3 Flat) (4 Flat))".parse().unwrap();
    assert_eq!(solve(&Solver::new(), twisted), (Err(NoSolution::Unsolvable), Means::Group));
}

#[test]
fn a_cost_by_the_move_and_the_control_keeps_the_databases() {
    assert!(agree(states::<tiles::State>(&["(7 6 5 4 3 2 1 0)"])).contains(&Means::BothEnds));
    assert!(agree(states::<tiles::uphill::State>(&["(7 6 5 4 3 2 1 0)"])).contains(&Means::PatternDatabases));
}

#[test]
fn explain_points_at_the_line() {
    let source = include_str!("effects.rs");
    let line = source.lines().position(|line| line.contains("variant priced")).unwrap() + 1;
    let text = Solver::<lights::priced::State>::new().explain().to_string();
    assert!(text.contains(&format!("linear algebra     no   line {line}: `")), "{text}");
    assert!(text.contains("` prices `Press(0)` by a part of the state that changes"), "{text}");
    let text = Solver::<wheels::State>::new().explain().to_string();
    assert!(text.contains("pattern databases  yes") && text.contains("subgroups          yes"), "{text}");
}
