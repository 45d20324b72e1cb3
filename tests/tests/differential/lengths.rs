//! The room for `T*`, `[T]`, ranges and repeats follows from types and bounds.

use solver::FaultKind;
use solver_compiler::lower::lower;

use crate::emitted::{step, tables};
use crate::table::Table;

tables! {
    pub mod row {
        const N = 1_000;
        type Cell = 0..=1;

        state { row: [Cell; N] }
        moves { Padded, Doubled, Boxed, Kept }
        start (1 0^[N - 1]);

        Try {
            Padded (e.row)  = (<Rule 0 e.row 0>);
            Doubled (e.row) = (<Halve <Double e.row>>);
            Boxed (e.row)   = <Back () (e.row)>;
            Kept (e.row)    = (<Inside <Wrap e.row>>);
        }

        Rule(Cell*) -> Cell* { s.a s.b s.c e.r = [(s.a + s.c) % 2] <Rule s.b s.c e.r>; e._ = ; }
        Double(Cell*) -> Cell* { s.a e.r = s.a s.a <Double e.r>; = ; }
        Halve(Cell*) -> Cell* { s.a s._ e.r = s.a <Halve e.r>; e._ = ; }
        Back([Cell], [Cell]) -> [Cell] { (e.done) (s.a e.r) = <Back (s.a e.done) (e.r)>; t.done () = t.done; }
        Wrap(Cell*) -> [Cell] { 0 e.r = (0 e.r e.r); e.r = (e.r 0 0); }
        Inside([Cell]) -> Cell* { (e.first^N e._) = e.first; t._ = Imposs; }
    }

    pub mod numbers {
        state { n: 0..=5_000, sum: 0..=1_000_000_000 }
        moves { Range, Repeat, Passed, Counted, Free, Endless }
        start 0 0;

        Try {
            Range s.n s._     = s.n <Sum [1..=s.n]>;
            Repeat s.n s._    = s.n <Len "ab"^s.n>;
            Passed s.n s._    = s.n <Triangle 2 s.n>;
            Counted s.n s._   = s.n <Len <Marks 0 s.n>>;
            Free s.n s.sum    = s.n <Sum [1..=s.sum]>;
            Endless s.n s.sum = s.n <Len <Grow s.sum 1>>;
        }

        Triangle(0..=2, int) -> int { 0 s.n = <Sum [1..=s.n]>; s.k s.n = <Triangle [s.k - 1] s.n>; }
        Marks(int, int, 0..=1*) -> 0..=1* { s.i s.n e.x, if s.i < s.n = <Marks [s.i + 1] s.n e.x 1>; s._ s._ e.x = e.x; }
        Grow(int, 0..=1*) -> 0..=1* { 0 e.x = e.x; s.n e.x = <Grow [s.n - 1] e.x e.x>; }
    }

    pub mod sorting {
        type Digit = 0..=9;

        state { row: [Digit; ..=12] }
        moves { Insertion, Quick, Words }
        start ();

        Try {
            Insertion (e.row) = (<Sort e.row>);
            Quick (e.row)     = (<Quick e.row>);
            Words (e.row)     = (<Lengths <Split e.row>>);
        }

        Sort(Digit*) -> Digit* { s.a e.r = <Put s.a <Sort e.r>>; = ; }
        Put(Digit, Digit*) -> Digit* { s.a s.b e.r, if s.b < s.a = s.b <Put s.a e.r>; e.all = e.all; }
        Quick(Digit*) -> Digit* { s.p e.r, <Part s.p e.r>: (e.low) (e.high) = <Quick e.low> s.p <Quick e.high>; e._ = ; }
        Part(Digit, Digit*) -> [Digit], [Digit] {
            s.p s.a e.r, if s.a < s.p, <Part s.p e.r>: (e.low) t.high = (s.a e.low) t.high;
            s.p s.a e.r, <Part s.p e.r>: t.low (e.high) = t.low (s.a e.high);
            e._ = () ();
        }
        Split(Digit*) -> [Digit]* { e.word 0 e.r = (e.word) <Split e.r>; e.word = (e.word); }
        Lengths([Digit]*) -> int* { (e.word) e.r = <Len e.word> <Lengths e.r>; = ; }
    }
}

#[test]
fn a_function_takes_and_gives_rows_longer_than_the_state() {
    let row = |before: usize| format!("({}1{})", "0 ".repeat(before), " 0".repeat(999 - before));
    for (mv, before) in [("Padded", 1), ("Doubled", 0), ("Boxed", 999), ("Kept", 0)] {
        assert_eq!(step::<row::State>(TABLES, &row(0), mv), Ok(row(before)), "{mv}");
    }
}

#[test]
fn a_computed_run_is_as_long_as_the_types_of_its_numbers_allow() {
    for (mv, sum) in [("Range", 12_502_500), ("Repeat", 10_000), ("Passed", 12_502_500), ("Counted", 5_000)] {
        assert_eq!(step::<numbers::State>(TABLES, "5000 0", mv), Ok(format!("5000 {sum}")), "{mv}");
    }
}

#[test]
fn a_run_that_nothing_bounds_has_a_stated_limit() {
    let free = |sum: u32, mv| step::<numbers::State>(TABLES, &format!("0 {sum}"), mv);
    assert_eq!((free(3_000, "Free"), free(4_097, "Free")), (Ok("0 4501500".into()), Err(FaultKind::RunTooLong)));
    assert_eq!((free(12, "Endless"), free(13, "Endless")), (Ok("0 4096".into()), Err(FaultKind::RunTooLong)));
}

#[test]
fn recursions_that_share_their_argument_out_have_room() {
    let row = "(9 8 7 0 5 4 3 2 1 0 9 8)";
    for mv in ["Insertion", "Quick"] {
        assert_eq!(step::<sorting::State>(TABLES, row, mv), Ok("(0 0 1 2 3 4 5 7 8 8 9 9)".into()), "{mv}");
    }
    assert_eq!(step::<sorting::State>(TABLES, row, "Words"), Ok("(3 5 2)".into()));
}

#[test]
fn short_runs_get_little_room() {
    for (functions, most_words) in [
        ("F(D*) -> D* { s.a e.r = <F e.r> s.a; = ; }", 0),
        ("F(D*) -> D* { e.r = <G () e.r>; } G([D], D*) -> D* { (e.x) s.a e.r = <G (s.a e.x) e.r>; (e.x) = e.x; }", 2),
        ("F(D*) -> D* { s.a e.r = <P s.a <F e.r>>; = ; } P(D, D*) -> D* { s.a 0 e.r = 0 <P s.a e.r>; e.r = e.r; }", 2),
        ("F(D*) -> D* { s.a e.r = s.a <G e.r>; = ; } G(D*) -> D* { s._ e.r = 0 <F e.r>; = ; }", 0),
        ("F(D*) -> D* { e.r = <G <Sum e.r>>; } G(int) -> D* { 0 = ; s.n = <G [s.n / 10]> [s.n % 10]; }", 0),
        ("F(D*) -> D* { e.r = <G <Len e.r>>; } G(int) -> D* { 0 = ; s.n = 1 <G [s.n - 1]>; }", 5),
    ] {
        let table = Table::sound(&format!(
            "mod m {{ type D = 0..=9; #[allow(unused)] const PAD = 0^200; state {{ r: [D; ..=8] }} moves {{ Go }} start ();
             Try {{ Go (e.r) = (<F e.r>); }} {functions} }}"
        ));
        let plan = lower(table.rules(), &table.source).unwrap();
        let called = plan.routines.iter().filter(|routine| routine.inner);
        let words = called.flat_map(|routine| &routine.results).max().unwrap();
        assert!(*words <= most_words, "{functions} takes {words} words");
    }
}
