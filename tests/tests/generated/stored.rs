//! The text form is a stored format. Add to these strings, but never change one.

use crate::kinds::{Colour, Move, Side, State};

solver::puzzle! {
    mod commit {
        state { manager: Init | Done, resources: [Working | Done; 3], sent: {0..=2}, heard: {0..=2} }
        moves { Wait }
        start Init (Working^3) {} {};
        Try { Wait e.state = e.state; }
    }
}

const STATE: &str =
    r#"Right '\'' -3 (-128 0 127) ("za'\"\\\n ,)é🦀") {1 5 5 1000} {"z\""} {Red Blue} 9223372036854775807"#;

fn state() -> State {
    let word: Vec<char> = "za'\"\\\n ,)é🦀".chars().collect();
    let (purse, paints) = ([5, 1000, 1, 5], [Colour::Blue, Colour::Red]);
    State::new(Side::Right, '\'', -3, [-128, 0, 127], &word, &purse, &['"', 'z'], &paints, i64::MAX as u64).unwrap()
}

#[test]
fn states_are_pinned() {
    assert_eq!((state().to_string().as_str(), STATE.parse()), (STATE, Ok(state())));
    assert_eq!(crate::kinds::START.to_string(), r#"Left 'z' -3 (-128 0 127) ("z") {} {} {} 0"#);
    assert_eq!(reference::missionaries::START.to_string(), r#"L ("MMMCCC") ()"#);
    assert_eq!(reference::bridge::START.to_string(), "L {1 2 5 10} {}");
    assert_eq!(commit::START.to_string(), "Init (Working Working Working) {} {}");
}

#[test]
fn moves_are_pinned() {
    let pinned = [
        (Move::Wait, "Wait"),
        (Move::Paint(Colour::Green), "Paint(Green)"),
        (Move::Shift(-1, 300), "Shift(-1 300)"),
        (Move::Write('C'), "Write('C')"),
        (Move::Pair(['x', 'y'], 1), r#"Pair(("xy") 1)"#),
        (Move::Spell([Colour::Blue, Colour::Red].into()), "Spell((Blue Red))"),
        (Move::Row(['C', 'M'].into()), r#"Row({"MC"})"#),
        (Move::Mix([].into(), [9, 1].into()), "Mix({} {1 9})"),
    ];
    for (mv, text) in pinned {
        assert_eq!((mv.to_string().as_str(), text.parse()), (text, Ok(mv)));
    }
}

#[test]
fn serde_writes_the_text_form() {
    let saved = (state(), vec![Move::Shift(-1, 300), Move::Wait]);
    let json = serde_json::to_value(&saved).unwrap();
    assert_eq!(json, serde_json::json!([STATE, ["Shift(-1 300)", "Wait"]]));
    assert_eq!(serde_json::from_reader::<_, (State, Vec<Move>)>(json.to_string().as_bytes()).unwrap(), saved);
}

#[test]
fn serde_checks_what_it_reads() {
    let error = |json| serde_json::from_str::<Move>(json).unwrap_err().to_string();
    assert!(error(r#""Shift(5 2)""#).starts_with("argument 1 of `Shift`: expected `-1..=1`, found `5` (column 7)"));
    assert!(error("3").starts_with("invalid type: integer `3`, expected a string in the puzzle's notation"));
    assert!(serde_json::from_str::<reference::jugs::State>(r#""(9 0 0)""#).is_err());
}
