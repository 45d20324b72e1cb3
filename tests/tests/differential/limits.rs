//! The limits on one step are the same at compile time and at run time, and hold the stack under 2 MiB.

use solver::FaultKind;

use crate::emitted::{step, tables};

tables! {
    pub mod small {
        state { n: 0..=2_000_000 }
        moves { Nest, Again, Between, Branch, Fold }
        start 0;

        Try {
            Nest s.n    = <Depth s.n>;
            Again s.n   = <Down s.n>;
            Between s.n = <Ping s.n>;
            Branch s.n  = <Tree s.n>;
            Fold s.n    = <Strip ("ab"^[s.n % 32])>;
        }

        Depth(int) -> int { 1 = 1; s.n = [1 + <Depth [s.n - 1]>]; }
        Down(int) -> int { 1 = 1; s.n = <Down [s.n - 1]>; }
        Ping(int) -> int { 1 = 1; s.n = <Pong [s.n - 1]>; }
        Pong(int) -> int { 1 = 1; s.n = <Ping [s.n - 1]>; }
        Tree(int) -> int { 0 = 1; s.n = [<Tree [s.n - 1]> + <Tree [s.n - 1]>]; }
        Strip(['a' | 'b']) -> int { (s._ e.rest) = [1 + <Strip (e.rest)>]; () = 0; }
    }

    pub mod runs {
        state { n: 0..=2_000, row: [0..=9; ..=8] }
        moves { Walk, Copy }
        start 0 ();

        Try {
            Walk s.n (e.row) = <Walk s.n e.row> (e.row);
            Copy s.n (e.row) = s.n (<Copy s.n e.row>);
        }

        Walk(int, 0..=9*) -> int {
            1 e._ = 1;
            s.n s.x e.rest, if s.x < 9 = [1 + <Walk [s.n - 1] e.rest s.x>];
            s.n e.all = [1 + <Walk [s.n - 1] e.all>];
        }

        Copy(int, 0..=9*) -> 0..=9* {
            1 e.all = e.all;
            s.n e.all = <Reverse <Copy [s.n - 1] e.all>>;
        }
    }

    pub mod large {
        type Board = [0..=255; 500];

        state { board: Board }
        moves { Turn, Spread, Pile, Tangle }
        start (0^500);

        Try {
            Turn t.board   = <Turn t.board>;
            Spread (e.all) = (<Spread e.all>);
            Pile (e.all)   = (<Len <Pile {e.all}>>^500);
            Tangle t.board = <Knot t.board t.board>;
        }

        Turn(Board) -> Board { (s.x e.rest), <Turn (e.rest s.x)>: (e.1 s.y) = (s.y e.1); t.board = t.board; }
        Spread(int*) -> int* { s.x e.rest = <Reverse <Spread <Reverse e.rest> s.x>>; = ; }
        Pile({int; ..=500}) -> {int; ..=500} { {s.x e.rest}, <Pile {[s.x + 1] e.rest}>: {e.all} = {e.all}; t.all = t.all; }
        Knot(Board, Board) -> Board { (s.x e.1) (e.2 s.y) = <Tie (e.1 s.y) <Tie (s.x e.2) (e.1 s.x)>>; }
        Tie(Board, Board) -> Board { t.a (s.x e.rest) = <Knot <Knot (e.rest s.x) t.a> t.a>; }
    }

    pub mod open {
        state { row: [0..=1; 60] }
        moves { Search }
        start (0^60);

        Try {
            Search (e.1 e.2 e.3 e.4 e.5 e.6 e.7 e.8), if <Sum e.7> > <Len e.1> + <Len e.3> + <Len e.5> = (1^60);
            e._ = Imposs;
        }
    }
}

#[test]
fn small_functions_nest_1024_deep() {
    for (mv, result) in [("Nest", "1024"), ("Between", "1")] {
        assert_eq!(step::<small::State>(TABLES, "1024", mv), Ok(result.into()));
        assert_eq!(step::<small::State>(TABLES, "1025", mv), Err(FaultKind::TooDeep));
    }
    assert_eq!(step::<small::State>(TABLES, "31", "Fold"), Ok("62".into()));
}

#[test]
fn functions_of_short_runs_nest_1024_deep() {
    assert_eq!(step::<runs::State>(TABLES, "1024 (1 2 9)", "Walk"), Ok("1024 (1 2 9)".into()));
    assert_eq!(step::<runs::State>(TABLES, "1024 (1 2 9)", "Copy"), Ok("1024 (9 2 1)".into()));
    for mv in ["Walk", "Copy"] {
        assert_eq!(step::<runs::State>(TABLES, "1025 (1 2 9)", mv), Err(FaultKind::TooDeep));
    }
}

#[test]
fn tail_calls_count_as_calls_but_not_as_depth() {
    assert_eq!(step::<small::State>(TABLES, "1000000", "Again"), Ok("1".into()));
    assert_eq!(step::<small::State>(TABLES, "1000001", "Again"), Err(FaultKind::TooLong));
}

#[test]
fn calls_that_branch_share_one_budget() {
    assert_eq!(step::<small::State>(TABLES, "18", "Branch"), Ok("262144".into()));
    assert_eq!(step::<small::State>(TABLES, "19", "Branch"), Err(FaultKind::TooLong));
}

#[test]
fn endless_recursion_with_large_frames_is_a_fault() {
    for mv in ["Turn", "Pile", "Tangle"] {
        assert_eq!(step::<large::State>(TABLES, &large::START.to_string(), mv), Err(FaultKind::TooDeep), "{mv}");
    }
    // This one keeps so little for each call that its work runs out first.
    assert_eq!(step::<large::State>(TABLES, &large::START.to_string(), "Spread"), Err(FaultKind::TooLong));
}

#[test]
fn a_search_with_too_many_candidates_is_a_fault() {
    assert_eq!(step::<open::State>(TABLES, &open::START.to_string(), "Search"), Err(FaultKind::TooLong));
}
