//! Records, fields by name, alternatives and loops, as consts and starts work them out.

use solver_compiler::rules::ConstantValue;

use crate::{messages, only_error, resolved};

const ITEMS: &str = "
    type Rm = 0..=1; type Msg = Commit | (Ready, Rm) | Abort;
    state { on: bool, grid: [[0..=9; 2]; 2], sent: {Msg} } moves { Up } Try { e._ = {..}; }
    const BASE = { sent: {Abort (Ready 1) Commit}, grid: ((1 2) (3 4)), on: true }; start BASE;";

/// What a function gives that has `sentences`, and `BASE` for its state.
#[track_caller]
fn outcome(results: &str, sentences: &str) -> String {
    let compilation = resolved(&format!("{ITEMS} pub const X = (<F BASE>); F(State) -> {results} {{ {sentences} }}"));
    let rules = &compilation.modules[0].rules;
    match (&messages(&compilation)[..], &rules.constants[0].value) {
        ([], Some(ConstantValue::Term(_, value))) => rules.show(value.contents().unwrap()),
        (errors, _) => errors.join("; "),
    }
}

#[test]
fn parts_are_matched_and_replaced() {
    let swap = "{ grid[0][1]: s.a, on: true } = { grid[1][0]: s.a, grid[0][1]: state.grid[1][0], on: [!state.on] };";
    assert_eq!(outcome("State", swap), "false ((1 3) (2 4)) {Commit (Ready 1) Abort}");
    assert_eq!(outcome("int", "{ grid[2]: t._ } = 1; { grid[0][0]: state.grid[9][0] } = 2; {..} = 3;"), "3");
    assert_eq!(outcome("int", "{..} = state.grid[0][2];"), "the index 2 lies outside 2 terms");
    let overlap = "{ grid[0][0]: s.one } = { grid[s.one]: (0 0), grid[1][0]: 0 };";
    assert_eq!(outcome("State", overlap), "`grid[1][0]` overlaps an earlier part");
}

#[test]
fn a_helper_sees_its_callers_state_unless_it_is_given_one() {
    let sentences = "{..} = <Inner> <Own 0 { grid[0][0]: 7 }>; } Inner() -> int { = state.grid[0][0]; }
                     Own(int, State) -> int { e._ = <Inner>;";
    assert_eq!(outcome("int*", sentences), "1 7");
}

#[test]
fn loops_try_each_way_in_order() {
    let value = |results, expression| outcome(results, &format!("{{..}} = {expression};"));
    assert_eq!(value("Msg*", "[for t.m in state.sent => t.m]"), "Commit (Ready 1) Abort");
    assert_eq!(value("Msg*", "[for t.m in Msg, if !(t.m in state.sent) => t.m]"), "(Ready 0)");
    assert_eq!(
        value("int*", "[for t.row in state.grid, s.x in t.row, if s.x != 3 => s.x] [for (Ready s.x) in Msg => s.x]"),
        "1 2 4 0 1"
    );
    assert_eq!(value("int*", "[for 1 2 3: e._ s.x e._, s.y in 2..=s.x => s.y]"), "2 2 3");
    let quantifiers = "[all(for (s.a s.b) in state.grid => s.a < s.b)] [any(for (Ready 0) in state.sent)] [all(for s._ in 1..=0 => false)]";
    assert_eq!(value("bool*", quantifiers), "true false true");
}

#[test]
fn bags_hold_records() {
    let edit = "{..} = <Remove <Insert state.sent (Ready 0) Abort> Commit Commit>;";
    assert_eq!(outcome("{Msg}", edit), "{(Ready 0) (Ready 1) Abort}");
    assert_eq!(
        outcome("int*", "{ sent: {(Ready s.r) e.rest} } = s.r <Count Abort e.rest> <Len ..state.sent>;"),
        "1 1 3"
    );
    assert_eq!(outcome("{Msg}", "{..} = <Insert state.sent (Ready 2)>;"), "`(Ready 2)` cannot go into a bag of `Msg`");
}

#[test]
fn alternatives_bind_more_tightly_than_terms_side_by_side() {
    assert_eq!(
        outcome("int*", "{ grid: ((0 | 2 s._) t._) } = 0; { grid: ((s.a @ Rm 1 | 2) (s.b @ 3 | 5 s._)) } = s.a s.b;"),
        "1 3"
    );
    assert_eq!(outcome("Msg", "{ sent: {s.m @ Abort | Commit e._} } = s.m;"), "Commit");
}

#[test]
fn the_users_own_names_hide_new_ones() {
    let compilation = resolved(
        "type Word = bool | State | true | for | step | fair; state { w: Word, events: 0..=1 } moves { Up }
         start for <Insert 0>; Try { e._ = true <fair <Estimate>>; } assert never step 1; goal fair 0;
         Insert(int) -> int { s.x = s.x; } Estimate() -> int { = 0; } fair(int) -> int { s.x = s.x; }",
    );
    assert_eq!(messages(&compilation), [""; 0]);
    let rules = &compilation.modules[0].rules;
    assert_eq!(rules.spell_type(&rules.state.entries[0].ty), "bool | State | true | for | step | fair");
}

#[test]
fn a_type_that_doubles_is_refused_quickly() {
    let chain: String = (0..60).map(|at| format!("type T{} = (T{at}, T{at});", at + 1)).collect();
    assert_eq!(only_error(&format!("type T0 = 0..=1; {chain}")), "this type is made of more than 65536 types");
}
