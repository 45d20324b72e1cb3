//! The smallest table that shows each mistake that the compiler has made. Each is compared in every way.

use solver::FaultKind;
use solver_compiler::lower::{STRATEGIES, lower_with};

use crate::census::Census;
use crate::emitted::{step, tables};
use crate::random::compare;
use crate::table::Table;

tables! {
    pub mod cost_is_the_move_argument {
        state { n: 0..=3 }
        moves { Set(0..=3) }
        start 0;
        Try { Set(s.n) s._ = s.n; }
        Cost { Set(s.n) s._ = s.n; }
    }

    pub mod expand_after_a_default_cost {
        state { n: 0..=3 }
        moves { Set(0..=3) }
        start 0;
        Try { Set(s.n) s._ = s.n; }
    }

    pub mod bound_run_with_a_count_in_a_bag {
        state { row: [0..=1; ..=2], bag: {0..=1; ..=4} }
        moves { Take(0..=2) }
        start () {};
        Try { Take(s.n) (e.row) {e.row^s.n e.rest} = () {e.rest}; e._ = Imposs; }
    }

    pub mod bag_whose_kind_depends_on_what_is_empty {
        state { text: ['a' | 'b'; ..=1], numbers: [0..=1; ..=1], n: 0..=2 }
        moves { Pick, Same, Copies }
        start () () 0;
        Try {
            Pick (e.1) (e.2) s.n, {e.1 e.2}: {s._ e._} = () () s.n;
            Same (e.1) (e.2) s.n, {e.2} : t.bag, {e.1 e.2}: t.bag = () () s.n;
            Copies (e.1) (e.2) s.n, e.1 e.2: e.3, {e.3^s.n}: {e.4} = () () <Len e.4>;
            e._ = Imposs;
        }
    }

    pub mod into_a_union {
        type Row = [bool; 20];
        type Cell = Empty | (Count, 0..=3) | (Rows, Row) | (Marks, {0..=3});
        state { cell: Cell, n: 0..=9 }
        moves { Part, Deep, Each, Mixed, Among, Fewer }
        start Empty 0;
        Try {
            Part { cell[1]: s.n } = { n: s.n };
            Deep {..} = { n: <Count true state.cell[1][19]> };
            Each { cell: (s._ t.inside) } = { n: [<Len [for s._ in t.inside => 1]> % 10] };
            Among {..}, if 2 in state.cell[1] = { n: 1 };
            Fewer {..} = { n: <Len ..<Remove state.cell[1] 2>> };
            Mixed {..}, {state.cell 1}: {e.both} = { n: <Len e.both> };
            e._ = Imposs;
        }
    }

    pub mod loops {
        state { row: [0..=3; ..=2], n: 0..=9 }
        moves { Divide, Grow(0..=1) }
        start () 0;
        const BAGS = {1} {2};
        Try {
            Divide {..} = { row: ([for s.i in 0..=1 => [1 / (s.i + state.n - state.n - 1) + 2]]) };
            Grow(s.i) {..} = { n: <Sum ..<Insert [BAGS[s.i]] 7>> };
        }
    }

    pub mod bags_with_no_type {
        type Rising = A | B | C | D;
        type Falling = C | B | A;
        state { nested: {{Rising}; ..=1}, row: [Falling; ..=3], pairs: {(0..=2, 0..=2)}, n: 0..=2 }
        moves { Rest, Grow, Same }
        start {} () {} 0;
        Try {
            Rest { row: (s.x e.y) }, {s.x e.y}: {s.x e.rest} = { row: ([for s.z in e.rest => s.z]) };
            Grow {..}, [for s._ in 0..=state.n => {A}]: t.bag e._ = { n: <Len ..<Insert t.bag Grow>> };
            Same {..}, if <IsOnly state.n 1> = { n: 0 };
            e._ = Imposs;
        }
        IsOnly(int, int) -> bool { s.x s.y = [{(s.x s.y)} == state.pairs]; }
    }
}

#[test]
fn an_index_follows_the_alternative_that_is_there() {
    let step = |state, mv| step::<into_a_union::State>(TABLES, state, mv);
    assert_eq!(step("Empty 0", "Part"), Ok("Impossible".into()));
    assert_eq!(step("(Count 2) 0", "Part"), Ok("(Count 2) 2".into()));
    assert_eq!(step("(Marks {1 2}) 0", "Deep"), Err(FaultKind::Misfit));
    assert_eq!(step("(Marks {1 2}) 0", "Each"), Ok("(Marks {1 2}) 2".into()));
    assert_eq!(step("(Count 2) 0", "Mixed"), Ok("(Count 2) 2".into()));
    assert_eq!(step("(Marks {1 2}) 0", "Among"), Ok("(Marks {1 2}) 1".into()));
    assert_eq!(step("(Marks {1 2}) 0", "Fewer"), Ok("(Marks {1 2}) 1".into()));
    assert_eq!(step("Empty 0", "Mixed"), Err(FaultKind::Misfit));
}

#[test]
fn a_loop_may_always_fault() {
    assert_eq!(step::<loops::State>(TABLES, "() 0", "Divide"), Err(FaultKind::DivisionByZero));
}

#[test]
fn a_bag_with_no_type_takes_any_member() {
    assert_eq!(step::<loops::State>(TABLES, "() 0", "Grow(1)"), Ok("() 9".into()));
    assert_eq!(step::<bags_with_no_type::State>(TABLES, "{} () {} 1", "Grow"), Ok("{} () {} 2".into()));
}

#[test]
fn the_rest_of_a_bag_with_no_type_has_the_order_of_the_first_that_holds_it() {
    assert_eq!(step::<bags_with_no_type::State>(TABLES, "{} (B C A) {} 0", "Rest"), Ok("{} (A C) {} 0".into()));
}

#[test]
fn a_bag_of_any_numbers_can_be_compared_with_a_field() {
    assert_eq!(step::<bags_with_no_type::State>(TABLES, "{} () {(2 1)} 2", "Same"), Ok("{} () {(2 1)} 0".into()));
    let table = Table::sound(TABLES.iter().find(|table| table.0.contains("IsOnly")).unwrap().0);
    assert!(STRATEGIES.iter().all(|&strategy| lower_with(table.rules(), &table.source, strategy).is_ok()));
}

#[test]
fn a_const_does_not_take_imposs_from_cost_for_a_failed_condition() {
    let table = Table::resolve(
        "mod m { state { n: 0..=9 } moves { Go } start <F 0>; Try { e._ = Imposs; } Cost { e._ = Imposs; }
         F(int) -> int { s.x, <Cost Go s.x>: s.n = s.n; s._ = 2; } }",
    );
    let messages: Vec<_> = table.errors().map(|error| error.message.as_str()).collect();
    assert_eq!(messages, ["`Cost` must give a number, but this gives `Imposs`"]);
}

#[test]
fn a_const_stops_at_the_first_part_of_a_repeat_that_cannot_match() {
    let table = Table::sound(
        "mod m { state { n: 0..=9 } moves { Go } start <F [-1]>; Try { e._ = Imposs; }
         F(int) -> int { s.n, 0: <Len 1^s.n> = 1; s.n, 0: <G s.n>^[1 / (s.n + 1)] = 1; s._ = 2; }
         G(int) -> int { 0 = 0; s._ = Imposs; } }",
    );
    assert_eq!(table.rules().show_state(&table.rules().starts[0].state), "2");
}

#[test]
fn each_table_gives_the_same_answers_in_every_way() {
    for (text, check) in TABLES {
        println!("{text}");
        let (table, mut census) = (Table::sound(text), Census::default());
        compare(&table, 0, 100, &mut census);
        check(table.rules(), &table.source, &mut census);
        census.assert_at_least("legal moves", 1);
    }
}
