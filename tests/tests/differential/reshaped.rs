//! Routines that are reshaped for speed or size mean the same: second tries, parts, and masks that may fault.

use solver::FaultKind;
use solver_compiler::interpret::{Machine, Outcome};
use solver_compiler::lower::lower;
use solver_compiler::plan::{mask_rows, size};

use crate::census::Census;
use crate::emitted::{step, tables};
use crate::table::Table;

tables! {
    pub mod flood {
        state { cells: 1..=400, seen: 0..=2_000 }
        moves { Fill, Wait, Again }
        start 1 0;

        Try {
            Fill s.n s._  = s.n <Len <Fill s.n {} 0>>;
            Wait e.state  = e.state;
            Again s.n s._ = s.n <Len <Fill [s.n / 2 + 1] {} 0>>;
        }

        Admiss { s.n s.seen = <Len <Fill s.n {} 0>> s.seen; }

        Fill(int, {int}, int*) -> int* {
            s.n {s.x e.seen} s.x e.next = <Fill s.n {s.x e.seen} e.next>;
            s.n {e.seen} s.x e.next     = s.x <Fill s.n {s.x e.seen} e.next [(s.x + 1) % s.n]>;
            e._                         = ;
        }
    }

    pub mod crowd {
        state { here: {1..=18}, there: {1..=18} }
        moves { Go(1..=18), Back(1..=18) }
        start {[1..=18]} {};

        Try {
            Go(s.x) {s.x e.here} {e.there}   = {e.here} {s.x e.there};
            Back(s.x) {e.here} {s.x e.there} = {s.x e.here} {e.there};
            e._                              = Imposs;
        }
    }

    pub mod wide {
        state { row: [0..=1; 4_096] }
        moves { Flip }
        start (0^4_096);
        Try { Flip (e.row) = (<Flip e.row>); }
        Flip(int*) -> int* { s.a e.r = <Flip e.r> [1 - s.a]; = ; }
    }
}

fn check(name: &str) -> (Table, Census) {
    let (text, check) = TABLES.iter().find(|table| table.0.split_whitespace().nth(1) == Some(name)).unwrap();
    let (table, mut census) = (Table::sound(text), Census::default());
    check(table.rules(), &table.source, &mut census);
    (table, census)
}

#[test]
fn a_run_that_outgrows_its_first_room_gets_more() {
    for (state, after) in [("9 0", "9 9"), ("65 0", "65 65"), ("300 0", "300 300")] {
        assert_eq!(step::<flood::State>(TABLES, state, "Fill"), Ok(after.into()));
    }
    check("flood").1.assert_at_least("legal moves", 1);
}

#[test]
fn masks_stop_at_the_first_move_that_faults() {
    let (table, census) = check("crowd");
    census.assert_at_least("faults", 100);
    let plan = lower(table.rules(), &table.source).unwrap();
    assert!(plan.moves.iter().all(|moves| mask_rows(&plan.routines[moves.attempt], 36).is_some()));
    assert_eq!(step::<crowd::State>(TABLES, "{1} {1}", "Go(1)"), Err(FaultKind::Duplicate));
}

#[test]
fn the_largest_state_can_be_walked_as_ints() {
    let ones = format!("({})", vec!["1"; 4_096].join(" "));
    assert!(step::<wide::State>(TABLES, &wide::START.to_string(), "Flip") == Ok(ones));
}

#[test]
fn a_long_table_is_cut_into_short_routines() {
    let sentences: String =
        (0..1_500).map(|n| format!("Go s.n, if s.n + 7 == {} = {};", n + 7, n * 7 % 1_500)).collect();
    let table = Table::sound(&format!(
        "mod m {{ state {{ n: 0..=1_500 }} moves {{ Go }} start 0; Try {{ {sentences} e._ = Imposs; }} }}"
    ));
    let plan = lower(table.rules(), &table.source).unwrap();
    assert!(plan.routines.iter().all(|routine| size(&routine.body) < 1_000));
    let mut machine = Machine::new(&plan, table.rules());
    for n in (0..1_500).step_by(13).chain([1_499]) {
        assert_eq!(machine.step(&[n], 0), Ok(Outcome::State(vec![n * 7 % 1_500])));
    }
    assert_eq!(machine.step(&[1_500], 0), Ok(Outcome::Impossible));
}
