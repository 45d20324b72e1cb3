//! `Move`: its order, its arguments and what `step` makes of them.

use std::collections::HashSet;

use solver::{Bag, FaultKind, Puzzle, Refusal, Sequence};

use crate::kinds::{Colour, Move, START, Side, State};
use crate::{assert_moves_agree, for_each_reference};

fn shown(name: &str, count: usize) -> String {
    let moves = Move::ALL.iter().map(Move::to_string).filter(|mv| mv.starts_with(name));
    moves.take(count).collect::<Vec<_>>().join(" ")
}

#[test]
fn order_index_and_text_agree() {
    for_each_reference!(assert_moves_agree);
    assert_moves_agree::<State>();
    assert_eq!(Move::ALL.len(), 1 + 3 + 9 + 3 + 8 + 40 + 34 + 231 + 128 + 1);
}

#[test]
fn move_order_follows_the_types() {
    assert_eq!(shown("Shift", 4), "Shift(-1 2) Shift(-1 7) Shift(-1 300) Shift(0 2)");
    assert_eq!(shown("Write", 3), "Write('M') Write('C') Write('A')");
    assert_eq!(shown("Pair", 3), r#"Pair(("yy") 0) Pair(("yy") 1) Pair(("yx") 0)"#);
    assert_eq!(shown("Spell", 5), "Spell(()) Spell((Red)) Spell((Green)) Spell((Blue)) Spell((Red Red))");
    assert_eq!(shown("Row", 7), r#"Row({"M"}) Row({"C"}) Row({"A"}) Row({"MM"}) Row({"MC"}) Row({"MA"}) Row({"CC"})"#);
    assert_eq!(shown("Mix", 6), "Mix({} {}) Mix({} {1}) Mix({} {3}) Mix({} {5}) Mix({} {9}) Mix({} {1 3})");
}

#[test]
fn a_bag_is_the_same_in_any_order() {
    let (one, other) = (Move::Row(Bag::new(['A', 'M'])), Move::Row("MA".try_into().unwrap()));
    assert_eq!(one, other);
    assert!(one.cmp(&other).is_eq());
    assert_eq!(HashSet::from([one, other]).len(), 1);
    assert_eq!(one.to_string(), r#"Row({"MA"})"#);
    assert_eq!(START.step(one).map(State::side), Ok(Side::Right));
    assert_ne!(Sequence::<u8, 2>::new([1, 2]), Sequence::new([2, 1]));
}

#[test]
fn an_argument_outside_its_type_is_a_fault() {
    let outside = [
        (Move::Shift(2, 2), "Shift(2 2)"),
        (Move::Shift(0, 3), "Shift(0 3)"),
        (Move::Write('B'), "Write('B')"),
        (Move::Pair(['y', 'q'], 0), r#"Pair(("yq") 0)"#),
        (Move::Row(Bag::EMPTY), "Row({})"),
        (Move::Row(['x', 'A', 'M'].into()), r#"Row({"MAx"})"#),
        (Move::Few([4].into()), "Few({4})"),
        (Move::Mix([Colour::Red, Colour::Red].into(), Bag::EMPTY), "Mix({Red Red} {})"),
    ];
    for (mv, text) in outside {
        assert!(matches!(START.step(mv), Err(Refusal::Fault(fault)) if fault.kind() == FaultKind::Misfit), "{mv}");
        assert_eq!(State::move_index(mv), None, "{mv}");
        assert_eq!(Puzzle::cost(START, mv).map_err(|fault| fault.kind()), Err(FaultKind::Misfit));
        assert_eq!(mv.to_string(), text);
        assert!(text.parse::<Move>().is_err(), "{mv}");
        assert!(Move::ALL.iter().all(|legal| legal.cmp(&mv).is_ne() && legal.cmp(&mv) == mv.cmp(legal).reverse()));
    }
}

#[test]
fn step_says_why_it_refuses() {
    assert_eq!(START.step(Move::Wait), Ok(START));
    assert_eq!(START.step(Move::Rest), Err(Refusal::Impossible));
    assert_eq!(START.step(Move::Shift(0, 7)), Err(Refusal::Inadmissible));
    let twice = START.step(Move::Paint(Colour::Red)).unwrap().step(Move::Paint(Colour::Red));
    assert!(matches!(twice, Err(Refusal::Fault(fault)) if fault.kind() == FaultKind::Duplicate));
}

#[test]
fn collections_refuse_too_many_atoms() {
    let error = Bag::<u8, 2>::from_slice(&[1, 2, 3]).unwrap_err();
    assert_eq!(error.to_string(), "too many atoms: there is room for 2, not 3");
    assert_eq!(Sequence::<char, 2>::try_from("abé"), Err(error));
    assert_eq!(Sequence::<char, 3>::try_from("bé").unwrap().into_iter().collect::<String>(), "bé");
    assert_eq!(Sequence::<u8, 3>::EMPTY.into_iter().count(), 0);
}
