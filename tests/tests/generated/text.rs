//! Printing and parsing.

use std::fmt::Debug;
use std::str::FromStr;

use reference::{jugs, missionaries, wolf_goat_cabbage};
use solver::{ParseError, Puzzle};

use crate::kinds::{Colour, Move, START, State};
use crate::{assert_round_trip, for_each_reference, states};

#[test]
fn every_reference_state_reads_back() {
    fn check<S: Puzzle>() {
        states::<S>().into_iter().for_each(assert_round_trip);
    }
    for_each_reference!(check);
}

#[test]
fn widths_are_honoured_and_debug_is_the_notation() {
    let mv = Move::Shift(0, 7);
    assert_eq!(format!("{mv:12}|{mv:>12}|{mv:é^13}|{mv:3}"), "Shift(0 7)  |  Shift(0 7)|éShift(0 7)éé|Shift(0 7)");
    assert_eq!(format!("{:?} {:5}|", [jugs::START], Colour::Red), "[(8 0 0)] Red  |");
}

#[track_caller]
fn assert_all_read_as<T: FromStr<Err = ParseError> + PartialEq + Debug>(expected: T, texts: &[&str]) {
    for text in texts {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn text_reads_as_people_type_it() {
    assert_all_read_as(
        missionaries::START,
        &[
            r#"L("MMMCCC")()"#,
            r#"  L , ( "MMM" , "CCC" , ) , ( "" ) , "#,
            "\u{feff}L\r\n\t('M''M' 'M', \"CC\"'C')\u{a0}( )\r\n",
            "L (\"MMM\\\r\n     C\\x43\\u{43}\") ()",
        ],
    );
    assert_all_read_as(jugs::START, &["(8,0,0)", "(08 +0 -0)", "([8] 0x0 0b0_0)", "(\n8\n0\n0\n)"]);
    assert_all_read_as(wolf_goat_cabbage::START, &["L {Cabbage, Wolf, Goat} {}"]);
    assert_all_read_as(Move::Shift(-1, 300), &["Shift([-1] 300)", "Shift ( [ - 1 ], 3_00, )", "Shift(−1,0x12c)"]);
    assert_all_read_as(Move::Row(['M', 'C'].into()), &[r#"Row({"CM"})"#, "Row( { 'C', 'M' } )"]);
    assert_all_read_as(Move::Write('M'), &[r#"Write("M")"#]);
    assert_all_read_as(
        r#"Left '\'' 1 (0 0 0) ("z\nz") {} {} {} 0"#.parse::<State>().unwrap(),
        &["Left ''' 1 (0 0 0) (\"z\r\nz\") {} {} {} 0", "Left \"'\" 1 (0 0 0) (\"z\nz\") {} {} {} 0"],
    );
}

/// Each text, with the culprit underlined and the message beside it.
pub fn refusals<T: FromStr<Err = ParseError> + Debug>(texts: &[&str]) -> String {
    let show = |text: &&str| {
        let error = text.parse::<T>().unwrap_err();
        let marks = "^".repeat(text[error.range()].chars().count().max(1));
        format!("{text}\n{}{marks} {error}\n", " ".repeat(error.column() - 1))
    };
    texts.iter().map(show).collect()
}

#[test]
fn errors_say_what_is_wrong_and_where() {
    let missionaries = refusals::<missionaries::State>(&[
        "",
        "l () ()",
        "'L' () ()",
        "L",
        r#"L "MMMCCC" ()"#,
        r#"L {"MC"} ()"#,
        r#"L ("MMXCCC") ()"#,
        "L (MMMCCC) ()",
        "L ('MMM') ()",
        "L ('') ()",
        "L ('M) ()",
        "L (“MMM”) ()",
        r#"L ("MMM) ()"#,
        r#"L ("M\C") ()"#,
        r#"L ("MC" ()"#,
        r#"L () ("MC""#,
        r#"L ("MMMMCCCC") ()"#,
        "L () () ()",
        "L () ();",
        "Ééééééééééééééééééééééééééééééé () ()",
    ]);
    let jugs = refusals::<jugs::State>(&[
        "[8, 0, 0]",
        "(8 0)",
        "(8 0 0 0)",
        "(9 0 0)",
        "(8 -1 0)",
        "(8 0.5 0)",
        "(8 0u8 0)",
        "(8; 0; 0)",
        "(8 0 99999999999999999999999999999999999999999999)",
    ]);
    let sets = refusals::<wolf_goat_cabbage::State>(&["L {Wolf Goat Wolf} {}", "L {Wolf Cow} {}", "L {Wolf) {}"]);
    let moves = refusals::<Move>(&[
        "",
        "wait",
        "Wait()",
        "Wait Wait",
        "Shift",
        "Shift(0)",
        "Shift(0 3)",
        "Shift(0 2 2)",
        "Shift(0 2",
        "Row({})",
    ]);
    insta::assert_snapshot!([missionaries, jugs, sets, moves].join("\n"));
}

#[test]
fn errors_know_their_line_and_field_and_hide_control_characters() {
    let error = "L\r\n  ()\r\n  (\"M\u{1b}\")".parse::<missionaries::State>().unwrap_err();
    assert_eq!((error.line(), error.column(), error.range(), error.field()), (3, 6, 14..15, Some("right")));
    assert_eq!(error.to_string(), r"field `right`: expected `'M' | 'C'`, found `\u{1b}` (line 3, column 6)");
}

#[test]
fn mangled_text_is_a_value_or_an_error_inside_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces: Vec<char> = "(){}[]\"'\\-+,_ \n\r019xuzé🦀“".chars().collect();
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..20_000 {
        let mv = random.choice(Move::ALL).unwrap();
        let mut text: Vec<char> = if random.bool() { START.to_string() } else { mv.to_string() }.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..=text.len());
            let cut = at..text.len().min(at + random.usize(..2));
            text.splice(cut, random.choice(pieces.iter().copied()).filter(|_| random.bool()));
        }
        let text = String::from_iter(text);
        for result in [text.parse::<State>().map(assert_round_trip), text.parse::<Move>().map(assert_round_trip)] {
            match result {
                Ok(()) => accepted += 1,
                Err(error) => {
                    assert!(text.get(error.range()).is_some() && !error.to_string().contains('\n'), "{text:?}");
                    refused += 1;
                }
            }
        }
    }
    assert!(accepted > 1_000 && refused > 1_000);
}
