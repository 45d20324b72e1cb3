//! One pass over the largest state fits the stack, wherever its call stands.

use solver::FaultKind;

use crate::emitted::{step, tables};

tables! {
    pub mod bits {
        const N = 4_096;
        type Bit = 0..=1;
        type Row = [Bit; N];

        state { row: Row }
        moves { After, Before, Added, Wrapped, Tested, Retried, Mutual, Indexed, Searched, Refused, Nested, Endless }
        start (0^N);

        Try {
            After (e.row)    = (<After e.row>);
            Before (e.row)   = (<Before e.row>);
            Added (e.row)    = <Ones [<Zeros e.row> / 2]>;
            Wrapped (e.row)  = (<Wrapped e.row>);
            Tested (e.row)   = (<Tested e.row>);
            Retried (e.row)  = <Ones <Retried e.row>>;
            Mutual (e.row)   = (<Even e.row>);
            Indexed t.row    = <Ones <Indexed 0 t.row>>;
            Searched (e.row) = <Ones <Searched e.row>>;
            Refused (e.row)  = (<Refused e.row>);
            Nested (e.row)   = <Ones <Nested (e.row) e.row>>;
            Endless (e.row)  = (<Endless e.row>);
        }

        Ones(int) -> Row { s.n = (1^s.n 0^[N - s.n]); }
        After(Bit*) -> Bit* { s.a e.r = [1 - s.a] <After e.r>; = ; }
        Before(Bit*) -> Bit* { s.a e.r = <Before e.r> [1 - s.a]; = ; }
        Zeros(Bit*) -> int { e.r s.a = [2 * (1 - s.a) + <Zeros e.r>]; = 0; }
        Wrapped(Bit*) -> Bit* { s.a e.r = <Onto s.a <Wrapped e.r>>; = ; }
        Onto(Bit, Bit*) -> Bit* { 0 e.r = 1 e.r; 1 e.r = 0 e.r; }
        Tested(Bit*) -> Bit* { s.a e.r, <Tested e.r>: e.done = [1 - s.a] e.done; e._ = ; }
        Retried(Bit*) -> int { s._ e.r, if <Retried e.r> < 0 = 0; e.all = <Count 0 e.all>; }
        Even(Bit*) -> Bit* { s.a e.r = [1 - s.a] <Odd e.r>; = ; }
        Odd(Bit*) -> Bit* { s.a e.r = <Turned s.a <Len e.r> e.r>; = ; }
        Turned(Bit, int, Bit*) -> Bit* { s.a s._ e.r = [1 - s.a] <Even e.r>; }
        Indexed(int, Row) -> int { N t._ = 0; s.i t.row, <Indexed [s.i + 1] t.row>: s.n, t.row: (e._^s.i s.a e._) = [s.n + 1 - s.a]; e._ = Imposs; }
        Searched(Bit*) -> int { e._ 0 e.r, <Searched e.r>: s.n, if s.n >= 0 = [s.n + 1]; e._ = 0; }
        Refused(Bit*) -> Bit* { s.a e.r = <Refused e.r> s.a; = Imposs; }
        Nested(Row, Bit*) -> int { t.row s._ e.r = [0 + <Nested t.row e.r>]; (e.row) = [<Zeros e.row> / 2]; }
        Endless(Bit*) -> Bit* { s.a e.r = <Endless e.r 1> s.a e.r; = ; }
    }

    pub mod board {
        const N = 19 * 19;
        type Cell = 0..=9;

        state { cells: [Cell; N] }
        moves { Raise, Halves, Widened }
        start (0^N);

        Try {
            Raise (e.all)   = (<Raise e.all>);
            Halves (e.all)  = (<Halves e.all>);
            Widened (e.all) = (<Widened e.all>);
        }

        Raise(Cell*) -> Cell* { s.a e.r = <Raise e.r> [(s.a + 1) % 10]; = ; }
        Halves(Cell*) -> Cell* {
            s.a = [(s.a + 1) % 10];
            e.all, e.all: e.left^[<Len e.all> / 2] e.right = <Halves e.right> <Halves e.left>;
            e._ = Imposs;
        }
        Widened(int*) -> int* { s.a e.r = <Widened e.r> [(s.a + 1) % 10]; = ; }
    }
}

fn row(runs: &[(&str, usize)]) -> String {
    format!("({})", runs.iter().flat_map(|&(atom, count)| vec![atom; count]).collect::<Vec<_>>().join(" "))
}

#[test]
fn one_pass_over_4096_cells_works_wherever_its_call_stands() {
    let before = row(&[("0", 4_090), ("1", 6)]);
    let flipped = row(&[("1", 4_090), ("0", 6)]);
    for mv in ["After", "Added", "Wrapped", "Tested", "Retried", "Mutual", "Indexed", "Searched", "Nested"] {
        assert!(step::<bits::State>(TABLES, &before, mv) == Ok(flipped.clone()), "{mv}");
    }
    assert!(step::<bits::State>(TABLES, &before, "Before") == Ok(row(&[("0", 6), ("1", 4_090)])));
    assert_eq!(step::<bits::State>(TABLES, &before, "Refused"), Ok("Impossible".into()));
    assert_eq!(step::<bits::State>(TABLES, &before, "Endless"), Err(FaultKind::TooDeep));
}

#[test]
fn one_pass_over_a_go_board_works() {
    for mv in ["Raise", "Halves", "Widened"] {
        let after = step::<board::State>(TABLES, &row(&[("9", 61), ("4", 300)]), mv);
        assert_eq!(after, Ok(row(&[("5", 300), ("0", 61)])), "{mv}");
    }
}
