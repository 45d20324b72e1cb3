//! `State::read` and `State::read_levels`.

use reference::{quarry, sokoban};
use solver::{FaultKind, ReadError};

pub const PACK: &str = include_str!("../../../examples/levels/sokoban.xsb");

solver::puzzle! {
    /// Its state is its board, so a test sees just what `Read` was given.
    #[graph(runtime)]
    pub mod plain {
        type Square = 'a' | 'b' | ' ' | 'é';
        type Board = [[Square; ..=4]; ..=3];
        state { board: Board }
        moves { Stay }
        start ();
        Try { Stay {..} = {..}; }
        Read(Board) -> State { t.board = t.board; }
        Show(State) -> Board { t.board = t.board; }

        variant padded { type Board = [[Square; 3]; 2..=3]; start (("aaa") ("aaa")); }
        variant no_blanks { type Square = 'a' | ';' | '/'; type Board = [[Square; 2..=3]; ..=3]; }
    }

    #[graph(runtime)]
    mod picky {
        type Board = [['x'; ..=9]; ..=1];
        state { length: 0..=3 }
        moves { Stay }
        start 0;
        Try { Stay s.n = s.n; }
        Admiss { 2 = Imposs; s.n = s.n; }
        Read(Board) -> State { (("x")) = Imposs; ((e.row)) = <Len e.row>; t._ = 0; }

        #[graph(runtime)]
        variant with_reasons {
            Admiss {
                3 = <Admiss 2>;
                /// Two is
                /// a crowd.
                2 = Imposs;
                s.n = s.n;
            }
            Read(Board) -> State { ((e.row)), <Short e.row>: s._ = Imposs; ((e.row)) = [<Checked e.row> + 0]; t._ = 0; }
            Short('x'*) -> int {
                'x' = 1;
                /// This only fails a condition.
                e._ = Imposs;
            }
            Checked('x'*) -> int {
                /// It is too long.
                "xxxx" e._ = Imposs;
                e.row = <Len e.row>;
            }
        }
    }
}

/// The example's pack, as people and their editors might save it.
pub fn saved_forms() -> Vec<(&'static str, Vec<u8>)> {
    let boards = || PACK.split("\n\n").skip(1).map(|level| level.split_once('\n').unwrap().1.trim_end());
    let each_board = |write: &dyn Fn(&str) -> String| boards().map(write).collect::<String>();
    let each_row = |write: &dyn Fn(&str) -> String| each_board(&|it| it.lines().map(write).collect::<String>() + "\n");
    let forms = [
        ("crlf", PACK.replace('\n', "\r\n")),
        ("cr", PACK.replace('\n', "\r")),
        ("marks", each_board(&|board| format!("\u{feff}{board}\n\n"))),
        ("no_last_line_end", PACK.trim_end().into()),
        ("dos_end", format!("{}\u{1a}", PACK.trim_end())),
        ("titles_above", each_board(&|board| format!("Level 12\n{board}\n"))),
        ("titles_below", each_board(&|board| format!("{board}\nTitle: A - B.\nAuthor: me @ home\n"))),
        ("comments", each_board(&|board| format!("  ;#####\n{board}\n//####\n"))),
        ("blank_lines", each_board(&|board| format!("\n \t\n{board}\n    \n"))),
        ("trailing_blanks", each_row(&|row| format!("{row:40}\t\n"))),
        ("no_break_spaces", PACK.replace(' ', "\u{a0}")),
        ("dashes", each_row(&|row| row.replace(' ', "-") + "\n")),
    ];
    let latin_1 = boards().flat_map(|board| [b"Ni\xf1o \xe9t\xe9\n", board.as_bytes(), b"\n"].concat()).collect();
    forms.into_iter().map(|(name, text)| (name, text.into_bytes())).chain([("latin_1", latin_1)]).collect()
}

#[test]
fn a_file_gives_the_embedded_levels_however_it_is_saved() {
    let embedded: Vec<_> = sokoban::LEVELS.iter().map(|level| Ok(level.1)).collect();
    assert_eq!(embedded.len(), 6);
    for (name, bytes) in saved_forms().into_iter().chain([("clean", PACK.into())]) {
        assert_eq!(Vec::from_iter(sokoban::State::read_levels(&String::from_utf8_lossy(&bytes))), embedded, "{name}");
    }
}

#[test]
fn rows_keep_their_blanks_only_within_the_board() {
    let read = |rows| plain::State::read(rows).unwrap().to_string();
    assert_eq!(read(" aé\nb"), r#"((" aé") ("b"))"#);
    assert_eq!(read("ab      \nb \t"), r#"(("ab") ("b "))"#);
    assert_eq!(plain::padded::State::read("a\n b    ").unwrap().to_string(), r#"(("a  ") (" b "))"#);
    assert_eq!(plain::no_blanks::State::read("aaa \naa ").unwrap().to_string(), r#"(("aaa") ("aa"))"#);
}

#[test]
fn a_boards_own_characters_begin_no_comment() {
    assert_eq!(plain::no_blanks::State::read(";a\n//").unwrap().to_string(), r#"((";a") ("//"))"#);
}

#[track_caller]
fn refusal<S: std::fmt::Debug>(result: Result<S, ReadError>) -> String {
    result.unwrap_err().to_string().replace("; a row may have 'a' | 'b' | ' ' | 'é'", "…")
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (rows, wanted) in [
        ("title\naa\naxb", "line 3: the board has a stray 'x' in column 2…"),
        ("aa\n\tb", "line 2: the board has a tab in column 1…"),
        ("aaа", "line 1: the board has a stray 'а' (U+0430) in column 3…"),
        ("aa\u{fffd}", "line 1: the board has a character that is not UTF-8 in column 3…"),
        ("a\nbbbbb", "line 2: the board has a row of 5 characters, but `Read` takes at most 4"),
        ("\na\na\na\na", "line 2: the board has 4 rows, but `Read` takes at most 3"),
        ("a\n\nb", "line 3: the board is the second; a blank line or a title has ended the first"),
        ("", "line 1: the input has no board…"),
        ("ax", "line 1: the input has no board…"),
        ("a\0b\0\n\0", "line 1: the input is not UTF-8 text: it has NUL bytes, as UTF-16 does"),
    ] {
        assert_eq!(refusal(plain::State::read(rows)), wanted);
    }
    assert!(refusal(plain::padded::State::read("a")).ends_with("has 1 row, but `Read` needs at least 2"));
    assert!(refusal(plain::no_blanks::State::read("a")).ends_with("of 1 character, but `Read` needs at least 2"));
    assert!(refusal(plain::no_blanks::State::read("a a")).contains("a stray space in column 2"));
}

#[test]
fn a_bad_board_keeps_its_number_and_the_rest_are_read() {
    let levels: Vec<_> = picky::State::read_levels("x\n\nxx\n\nxxyx\n\nxxxx\n\nxxx").collect();
    let errors: Vec<_> = levels[..4].iter().map(|level| level.unwrap_err()).collect();
    let places = errors.iter().map(|error| (error.level().unwrap(), error.line(), error.column()));
    assert!(places.eq([(1, 1, None), (2, 3, None), (3, 5, Some(3)), (4, 7, None)]));
    assert_eq!(errors[0].to_string(), "line 1: level 1 is refused by `Read`, which gives `Imposs`");
    assert_eq!(errors[1].to_string(), "line 3: level 2 is not admissible");
    assert_eq!(errors[3].fault().map(solver::Fault::kind), Some(FaultKind::Misfit));
    assert_eq!(levels[4].map(picky::State::length), Ok(3));
}

#[test]
fn a_refusal_has_the_doc_comment_of_its_sentence() {
    let errors = picky::with_reasons::State::read_levels("x\n\nxx\n\nxxx\n\nxxxx").map(Result::unwrap_err);
    let wanted = [
        "line 1: level 1 is refused by `Read`, which gives `Imposs`",
        "line 3: level 2 is refused by `Admiss`: Two is a crowd.",
        "line 5: level 3 is refused by `Admiss`: Two is a crowd.",
        "line 7: level 4 is refused by `Read`: It is too long.",
    ];
    assert!(errors.clone().all(|error| error.fault().is_none()));
    assert_eq!(Vec::from_iter(errors.map(|error| error.to_string())), wanted);
}

#[test]
fn a_board_that_is_read_has_been_through_admiss() {
    assert_eq!(quarry::State::read("#@O#\n#  #\n####").unwrap().show().to_string(), "#  #\n#@O#\n####");
}

#[test]
fn no_text_makes_it_panic_and_what_is_shown_reads_back() {
    let (mut random, mut boards) = (fastrand::Rng::with_seed(1), 0);
    let pieces = ["a", "a", "b", "é", " ", " ", "\n", "\n", "\r", "\t", ";", "/", "x", "\u{feff}", "\u{a0}", "\u{1a}"];
    for _ in 0..5_000 {
        let text: String = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        plain::State::read_levels(&text).for_each(drop);
        plain::no_blanks::State::read_levels(&text).for_each(drop);
        for state in plain::padded::State::read_levels(&text).flatten() {
            assert_eq!(plain::padded::State::read(&state.show().to_string()), Ok(state), "{text:?}");
            boards += 1;
        }
    }
    assert!(boards > 50, "{boards}");
}
