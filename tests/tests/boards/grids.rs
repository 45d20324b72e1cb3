//! Grids and legends: what they supply, and what hides it.

use reference::{cellar, sokoban};
use solver::Puzzle;

solver::puzzle! {
    #[graph(runtime)]
    mod supplied {
        const CORNER = <At 2 3>;
        grid 4 x 3;
        state { at: Cell, marks: {Cell}, size: Size }
        legend { '.' = ; '@' = at; 'x' = marks; }
        moves { Go(Direction), Put(0..=3, 0..=4), Swap }
        start CORNER {<Below 3>} (4 3);
        Try {
            Go(s.d) {..}            = { at: <Next state.at s.d> };
            Put(s.row s.column) {..} = { at: <At s.row s.column> };
            Swap {..}               = { at: <At <Column state.at> <Row state.at>> };
        }
        Below(Cell) -> Cell { s.c = <Next s.c Down>; }

        /// There is no current state in `Read`, so `Below` has the whole grid.
        #[graph(runtime)]
        variant own_read {
            Read(Board) -> State {
                t.b, <Cells t.b "@">: s.at = <Below s.at> {<Cells t.b "x@">} (1 1);
                t._                        = Imposs;
            }
        }
    }

    #[graph(runtime)]
    mod drawn {
        type Place = Cell;
        grid 4 x 2;
        state { a: {Cell}, b: {Place}, coins: {Cell; ..=2}, floor: {Cell}, seen: {Cell}, turns: 0..=9 }
        legend {
            ' ' | '-' = floor;
            'B' = b;
            'A' = a;
            'C' = a b;
            '$' = coins;
            seen: {<At 1 3>};
            turns: [1 + 2];
        }
        moves { Stay }
        start <Read (("AB") ("C$"))>;
        Try { Stay {..} = {..}; }

        #[graph(runtime)]
        variant other {
            grid 2 x 2;
            legend { 'A' = a; 'B' = b; 'C' = seen; '$' = coins; floor: {}; turns: 0; }
        }
    }

    mod hiding {
        type Cell = A | B;
        type Direction = Forth | Back;
        type Board = 0..=3;
        const Size = 2;
        grid Size x 1;
        state { cell: Cell, along: Board, way: Direction }
        moves { Up, legend }
        start A 0 Forth;
        goal { along: 3 };
        Try {
            Up { along: s.n }, if s.n < 3 = { along: <Next s.n>, cell: <Row> };
            legend {..}                   = { way: <grid state.way> };
            e._                           = Imposs;
        }
        Next(Board) -> Board { s.n = [s.n + <Column 1>]; }
        Row() -> Cell { = B; }
        grid(Direction) -> Direction { Forth = Back; Back = Forth; }
        assert shortest == 3;
    }

    /// Lines in goals, claims and loops, and on a state that is not the current one.
    mod rows {
        grid 4 x 1;
        state { man: Cell, boxes: {Cell}, last: Direction }
        legend { '.' = ; '@' = man; '$' = boxes; last: Up; }
        moves { Left, Right, Hop }
        start <Read (("@$$."))>;
        goal { along Right: (man) (boxes) s.c @ (boxes) }, if s.c == 3;
        Try {
            s.d { along s.d: (man) e.row @ (boxes) (!boxes) } = { along: () (man) e.row, last: s.d };
            Hop { along state.last: (man) (boxes) }, <Gap {..} { boxes: {} } 0>: s.c = { man: s.c };
            e._ = Imposs;
        }
        Gap(State, State, int) -> Cell {
            {..} { along Right: s.c @ (!boxes !man) () } [s.c - 2] = s.c;
            e._                                                    = Imposs;
        }
        assert solves Right;
        assert always { along Right: (boxes) (boxes) };
        assert always if all(for {..}: { along Right: s.c @ (boxes) } => s.c > 0);
        assert always if <Len [for {..}: { along s._: (boxes) (boxes) } => 1]> == 2;
        assert for s.c in 0..=1 => reachable { along Right: s.c @ (man) e._ (boxes) };
        assert reachable step Hop { man: 1 }, next: { along Right: (man boxes) (boxes) };
        assert never step s.d { along s.d: (man) (boxes) }, if next.boxes == state.boxes;

        #[drop_invariants]
        variant longer { grid 5 x 1; start <Read (("@$$.."))>; assert reachable { boxes: {3 4} }; }
    }

    #[graph(runtime)]
    mod minting {
        grid 3 x 1;
        state { coins: {Cell; ..=1} }
        moves { Right }
        start {0};
        Try { s.d { along s.d: (coins) () } = { along: (coins) (coins) }; e._ = Imposs; }
    }
}

#[test]
fn no_step_leaves_the_board() {
    use supplied::{Direction::*, Move::*, State};
    let after = |rows, mv| State::read(rows).unwrap().step(mv).ok().map(State::at);
    assert_eq!(supplied::START.to_string(), "11 {7} (4 3)");
    assert_eq!([Up, Down, Left, Right].map(|way| after("..\n.@", Go(way))), [Some(1), None, Some(4), None]);
    assert_eq!([Up, Down, Left, Right].map(|way| after("@...\n....", Go(way))), [None, Some(4), None, Some(1)]);
    assert_eq!([Put(1, 1), Put(0, 2), Put(2, 0), Put(0, 4)].map(|mv| after("@.\n..", mv)), [Some(5), None, None, None]);
    assert_eq!([after(".@.\n...", Swap), after("..@\n...", Swap)], [Some(4), None]);
    assert_eq!(supplied::own_read::State::read("x\n.@").unwrap().to_string(), "9 {0 5} (1 1)");
}

#[test]
fn a_legend_fills_short_rows_and_gives_values() {
    assert_eq!(drawn::START.to_string(), "{0 4} {1 4} {5} {2 3 6 7} {7} 3");
    assert_eq!(drawn::State::read("AB-\nC$"), Ok(drawn::START));
    assert_eq!(drawn::other::START.to_string(), "{0} {1} {3} {} {2} 0");
}

#[test]
fn a_cell_is_drawn_by_its_own_entry_or_else_the_last_that_fits() {
    let state: drawn::State = "{0 1 2} {0 1 3} {1 4} {2 5} {3 6} 0".parse().unwrap();
    assert_eq!(state.show().to_string(), "C$AB\n$ ??");
}

#[test]
fn a_refusal_names_its_cause() {
    let wide = "#".repeat(40);
    for (error, wanted) in [
        (sokoban::State::read("#$.#").err(), "line 1: the board has no `@`"),
        (sokoban::State::read("#@#\n###\n#@#").err(), "line 3: the board has a second `@` in row 3"),
        (sokoban::State::read("#@+$#").err(), "line 1: the board has a second `@` in row 1, as `+`"),
        (
            sokoban::State::read(&format!("#@\n{wide}")).err(),
            "line 2: the board is 40 columns wide, and the grid has 32",
        ),
        (cellar::State::read("@H>\n..").err(), "line 2: the board has 2 characters in row 2, and 3 in its longest"),
        (drawn::State::read("$$\n$A").err(), "line 2: the board has 3 of `$`, and a state holds at most 2"),
        (
            drawn::State::read("AB").err(),
            "line 1: the board is 1 row high, and the grid has 2; a smaller board needs a field of the type `Size`",
        ),
    ] {
        assert_eq!(error.unwrap().to_string(), wanted);
    }
}

/// The reasons are worked out apart from `Read`, and must leave it nothing to refuse.
#[test]
fn a_board_is_refused_with_a_reason_or_reads_back() {
    let (mut random, mut boards) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..4_000 {
        let text: String =
            (0..random.usize(..10)).map(|_| random.choice(['.', '.', '.', 'x', '@', '\n']).unwrap()).collect();
        match supplied::State::read(&text) {
            Ok(state) => {
                assert_eq!(state.show().to_string(), text.trim());
                boards += 1;
            }
            Err(error) => {
                assert!(!error.to_string().contains("`Read`") && error.fault().is_none(), "{text:?}: {error}")
            }
        }
    }
    assert!(boards > 100, "{boards}");
}

#[test]
fn the_users_own_names_hide_those_of_the_grid() {
    assert_eq!(hiding::START.step(hiding::Move::Up).unwrap().to_string(), "B 1 Forth");
    assert_eq!(hiding::START.step(hiding::Move::legend).unwrap().way(), hiding::Direction::Back);
}

#[test]
fn a_line_may_follow_a_field_or_look_at_another_state() {
    let hopped = rows::START.step(rows::Move::Right).and_then(|state| state.step(rows::Move::Hop));
    assert_eq!(hopped.unwrap().to_string(), "2 {2 3} Right");
}

#[test]
fn a_fault_quotes_the_laid_line() {
    let fault = minting::START.step(minting::Move::Right).unwrap_err().to_string();
    assert!(fault.contains("along: (coins) (coins)"), "{fault}");
}

#[test]
fn the_facts_of_a_grid_reach_the_runtime() {
    let grid = supplied::State::facts().grid.unwrap();
    assert_eq!((grid.columns, grid.rows, grid.size), (4, 3, Some(2)));
    assert_eq!(grid.legend, [('.', None), ('@', Some(0)), ('x', Some(1))]);
    assert!(grid.arguments.iter().map(|it| (it.name, it.place, it.is_cell)).eq([(0, 0, false)]));
}
