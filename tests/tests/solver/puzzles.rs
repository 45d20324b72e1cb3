//! Puzzles that qualify.

use reference::sliding::fifteen;
use reference::tiles::{KORF_12, KORF_42};
use solver::{Means, NoSolution, Puzzle, Solver};

use crate::{agree, scrambles, solve};

solver::puzzle! {
    #[graph(runtime)]
    mod grid {
        type Tile = 0..=7;
        state { grid: [[Tile; 4]; 2], x: 0..=3, y: 0..=1 }
        moves { Up, Down, Left, Right }
        start ((0 1 2 3) (4 5 6 7)) 0 0;
        goal  { grid: ((0 1 2 3) (4 5 6 7)) };
        Try {
            Up    {..} = <Slide [state.x] [state.y - 1]>;
            Down  {..} = <Slide [state.x] [state.y + 1]>;
            Left  {..} = <Slide [state.x - 1] state.y>;
            Right {..} = <Slide [state.x + 1] state.y>;
        }
        Slide(int, int) -> State {
            s.x s.y, {..}: { grid[s.y][s.x]: s.t } = { grid[s.y][s.x]: 0, grid[state.y][state.x]: s.t, x: s.x, y: s.y };
            e._ = Imposs;
        }

        /// The rules never name the gap.
        #[graph(runtime)]
        variant swapping {
            Slide(int, int) -> State {
                s.x s.y, {..}: { grid[s.y][s.x]: s.t, grid[state.y][state.x]: s.gap }
                    = { grid[s.y][s.x]: s.gap, grid[state.y][state.x]: s.t, x: s.x, y: s.y };
                e._ = Imposs;
            }
        }
    }

    #[graph(runtime)]
    mod two_gaps {
        state { board: ['.' | 'a'..='e'; 8] }
        moves { Across(0..=6), Down(0..=3) }
        start ("abcd" "ee..");
        goal  ("abcd" "ee..");
        Try {
            Across(s.at) (e.1^s.at s.a s.b e.2), if s.at != 3 && (s.a == '.' || s.b == '.') = (e.1 s.b s.a e.2);
            Down(s.at) (e.1^s.at s.a e.2^3 s.b e.3), if <Count '.' s.a s.b> == 1 = (e.1 s.b e.2 s.a e.3);
            e._ = Imposs;
        }
    }

    /// No move has an inverse, and any turn of the ring is a goal.
    #[graph(runtime)]
    mod one_way {
        state { ring: [1..=8; 8] }
        moves { Turn, Cycle }
        start ([1..=8]);
        goal  (e.1 e.2), e.2 e.1: [1..=8];
        Try {
            Turn  (s.a e.1)         = (e.1 s.a);
            Cycle (s.a s.b s.c e.1) = (s.b s.c s.a e.1);
        }
    }

    /// Two types of piece, a hand that holds one, and a count that never goes back.
    #[graph(runtime)]
    mod fields {
        type Letter = A | B | C | D;
        state { numbers: [1..=4; 4], letters: [Letter; 3], hand: Letter, swaps: 0..=6 }
        moves { Turn, Cross, Swap }
        start (1 2 3 4) (A B C) D 0;
        goal  (1 2 3 4) (A B C) D s.n, if s.n % 2 == 0;
        Try {
            Turn  (s.a e.1) (s.b e.2) e.rest     = (e.1 s.a) (e.2 s.b) e.rest;
            Cross (s.a s.b e.1) e.rest           = (s.b s.a e.1) e.rest;
            Swap  t.numbers (s.a e.1) s.hand s.n, if s.n < 6 = t.numbers (s.hand e.1) s.a [s.n + 1];
            e._                                  = Imposs;
        }
    }

    /// Too many states are goals to search back from them.
    #[graph(runtime)]
    mod few_wanted {
        state { row: [1..=12; 12] }
        moves { Turn, Swap }
        start ([1..=12]);
        goal  ([1..=12]);
        goal  (7 8 9 e._);
        Try {
            Turn (s.a e.1)     = (e.1 s.a);
            Swap (s.a s.b e.1) = (s.b s.a e.1);
        }
    }

    /// Cars are shunted from the end of one track to the end of another.
    #[graph(runtime)]
    mod sidings {
        type Track = 0..=2;
        state { tracks: [[1..=6; ..=4]; 3] }
        moves { Shunt(Track, Track) }
        start ((1 2 3 4) (5 6) ());
        goal  ((1 2 3 4) (5 6) ());
        goal  { tracks[2]: (e._ 6 5 4 3), tracks[0]: (s._) };
        Try {
            Shunt(s.a s.b) { tracks[s.a]: (e.1 s.car), tracks[s.b]: (e.2) }, if s.a != s.b && <Len e.2> < 4
                = { tracks[s.a]: (e.1), tracks[s.b]: (e.2 s.car) };
            e._ = Imposs;
        }
    }

    /// The 2 x 2 x 2 cube, with the faces up, right, front, down, left and back, each row by row.
    #[graph(runtime)]
    mod cube {
        type Colour = 'U' | 'R' | 'F' | 'D' | 'L' | 'B';
        type Side = Up | Right | Front;
        state { stickers: [Colour; 24] }
        moves { Turn(Side, 1..=3) }
        start ("UUUURRRRFFFFDDDDLLLLBBBB");
        goal  ("UUUURRRRFFFFDDDDLLLLBBBB");
        Try { Turn(s.side s.n) t.cube = <Turns s.side s.n t.cube>; }
        Turns(Side, int, [Colour; 24]) -> [Colour; 24] {
            s._ 0 t.cube = t.cube;
            s.side s.n t.cube = <Turns s.side [s.n - 1] ([for s.from in <Sources s.side> => [t.cube[s.from]]])>;
        }
        Sources(Side) -> [0..=23; 24] {
            Up    = (2 0 3 1 20 21 6 7 4 5 10 11 12 13 14 15 8 9 18 19 16 17 22 23);
            Right = (0 9 2 11 6 4 7 5 8 13 10 15 12 22 14 20 16 17 18 19 3 21 1 23);
            Front = (0 1 19 17 2 5 3 7 10 8 11 9 6 4 14 15 16 12 18 13 20 21 22 23);
        }

        #[graph(runtime)]
        variant any_way_up { goal (s.u s.u^3 s.r s.r^3 s.f s.f^3 s.d s.d^3 s.l s.l^3 e._); }
    }
}

fn is_derived<S: Puzzle>(states: impl IntoIterator<Item = S>) {
    let used = agree(states);
    assert!(used.contains(&Means::BothEnds) && used.contains(&Means::PatternDatabases), "{}: {used:?}", S::NAME);
}

#[test]
fn a_nested_grid_qualifies() {
    is_derived::<grid::State>(scrambles(4));
    let astray = "((1 0 2 3) (4 5 6 7)) 0 0".parse().unwrap();
    is_derived::<grid::swapping::State>(scrambles(3).into_iter().chain([astray]));
}

#[test]
fn several_gaps_and_repeated_tiles_qualify() {
    assert!(agree::<two_gaps::State>(scrambles(4)).contains(&Means::BothEnds));
}

#[test]
fn moves_need_no_inverse() {
    is_derived::<one_way::State>(scrambles(4));
}

#[test]
fn several_fields_qualify() {
    let texts = ["(4 2 1 3) (B D A) C 0", "(2 1 4 3) (D C B) A 1", "(1 2 3 4) (B A C) D 5", "(1 2 3 4) (A B C) D 1"];
    is_derived::<fields::State>(texts.map(|text| text.parse().unwrap()));
}

#[test]
fn sequences_may_change_in_length() {
    assert!(agree::<sidings::State>(scrambles(8)).contains(&Means::BothEnds));
}

#[test]
fn a_cube_of_stickers_is_solved_or_refuted() {
    fn check<S: Puzzle>() {
        let solver = Solver::<S>::new();
        for state in scrambles(2) {
            let (answer, means) = solve(&solver, state);
            assert!((7..=11).contains(&answer.unwrap().cost()) && means != Means::Search);
        }
        let twisted = r#"("UUUF" "URRR" "FRFF" "DDDDLLLLBBBB")"#.parse().unwrap();
        assert_eq!(solve(&solver, twisted), (Err(NoSolution::Unsolvable), Means::Group));
    }
    check::<cube::State>();
    check::<cube::any_way_up::State>();
}

#[test]
fn korfs_boards_take_their_published_moves() {
    let solver = Solver::new().threads(2);
    for (board, moves) in [(KORF_12, 45), (KORF_42, 42)] {
        let solution = solver.solve(fifteen::State::new(board).unwrap()).unwrap();
        assert_eq!((solution.cost(), solution.stats().means), (moves, Means::PatternDatabases));
    }
}

#[test]
fn a_goal_may_leave_most_tiles_free() {
    let board = "(6 5 9 4 8 3 7 2 1 10 11 12)".parse().unwrap();
    assert!(agree::<few_wanted::State>([board]).contains(&Means::BothEnds));
}

#[test]
fn a_board_of_the_wrong_parity_or_tiles_is_refuted() {
    let solver = Solver::<fifteen::State>::new().max_states(10_000);
    for board in ["(0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15)", "(0 1 1 3 4 5 6 7 8 9 10 11 12 13 14 15)"] {
        assert_eq!(solve(&solver, board.parse().unwrap()), (Err(NoSolution::Unsolvable), Means::Group));
    }
}
