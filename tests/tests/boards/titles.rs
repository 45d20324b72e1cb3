//! Telling rows from titles: no row may vanish, and no board split, without an error.

use solver_compiler::rules::Type;
use solver_core::levels::BoardType;

const FLOOR: &str = "'#' | '.' | '@'";
const SOKOBAN: &str = "'#' | ' ' | '-' | '_' | '$' | '@' | '.' | '*' | '+'";
const DIGITS: &str = "'0'..='9' | '.' | '@'";
const BITS: &str = "'0' | '1'";
const LETTERS: &str = "'W' | 'F' | 'G' | 'P' | 'r'";
const WON: &str = "#####/#@$.#/#####";

fn board_type(squares: &str) -> Type {
    let rules = format!(
        "mod m {{ type Board = [[{squares}; ..=32]; ..=18]; state {{ n: 0..=1 }} moves {{ M }} start 0;
         Try {{ e._ = Imposs; }} Read(Board) -> State {{ t._ = 0; }} }}"
    );
    solver_compiler::resolved(rules.parse().unwrap()).modules[0].rules.read.as_ref().unwrap().board.clone()
}

/// The title of each board, and its rows or its mistake.
fn split(ty: &Type, text: &str) -> Vec<(String, Result<String, String>)> {
    let board_type = BoardType::new(ty.layout());
    let boards = board_type.split(text).map(|(title, board)| {
        let rows = board.map(|board| {
            let (mut words, mut rows) = (vec![0; ty.bits().div_ceil(64) as usize], String::new());
            board.pack(&mut words);
            board_type.write(&words, &mut rows).unwrap();
            rows
        });
        (title.to_owned(), rows.map_err(|mistake| format!("{}: {}", mistake.line, mistake.problem)))
    });
    boards.collect()
}

/// The levels of a file that has no mistake, on one line.
fn levels(squares: &str, text: &str) -> String {
    let boards = split(&board_type(squares), &lines(text)).into_iter();
    let levels = boards.map(|(title, rows)| format!("{title}: {}", rows.expect(text).replace('\n', "/")));
    Vec::from_iter(levels).join("|").replace(WON, "B")
}

fn lines(text: &str) -> String {
    text.replace('B', WON).replace('/', "\n")
}

#[test]
fn a_line_that_may_be_a_row_is_an_error() {
    for (squares, text, wanted) in [
        (FLOOR, "@../.../,,.", "3: has a stray ','"),
        (FLOOR, "~~~~/.@../....", "1: has a stray '~'"),
        (FLOOR, "One/____/.@../....", "2: has a stray '_'"),
        (FLOOR, "@../.../..#  ; the corner", "3: has a stray space"),
        (FLOOR, "@.. the only row", "1: has a stray space"),
        (FLOOR, "@,,", "1: has a stray ','"),
        (FLOOR, "@.../oo.o/....", "2: has a stray 'o'"),
        (FLOOR, "@.../abcd/....", "2: has a stray 'a'"),
        (FLOOR, "@../;../...", "2: has a stray ';'"),
        (FLOOR, "@../.../;..", "3: has a stray ';'"),
        (BITS, "10/;1/01", "2: has a stray ';'"),
        (SOKOBAN, "  ;##/B", "1: has a stray ';'"),
        (FLOOR, ";../@../...", "1: has a stray ';'"),
        (FLOOR, "XXXX/XPXX/XXXX", "1: has a stray 'X'"),
        (DIGITS, "@../...//2//@../...", "4: has a row that looks like a title: if it is one, begin it with `;`"),
        (DIGITS, "1//123/450", "1: has a row that looks like a title"),
        (DIGITS, "@../...//2/@../...", "4: has a row that looks like a title"),
        (BITS, "101/010/0122/111/000", "3: has a stray '2'"),
        (BITS, "1010/0101/122/1111/0000", "3: has a stray '2'"),
        (BITS, "101/010/02/111", "3: has a stray '2'"),
        (BITS, "1011/1111/144", "3: has a stray '4'"),
        (BITS, "3456/101/111", "1: has a stray '3'"),
        (BITS, "13111/1011/1111", "1: has a stray '3'"),
        (LETTERS, "PFFF/WFFF/Wf", "3: has a stray 'f'"),
        (LETTERS, "G1/PFFF/WFFF", "1: has a stray '1'"),
        (LETTERS, "PFFF/ru/WFFF", "2: has a stray 'u'"),
        (SOKOBAN, "#####/#@$.#/#  o o#/#####", "3: has a stray 'o'"),
        (SOKOBAN, "#####/#@$.#/     /#####", "3: has a row of blanks"),
        (SOKOBAN, "My pack/----------/B", "2: has a row that looks like a title"),
        (SOKOBAN, "5#|#@$.#|5#", "1: looks run-length encoded"),
        (SOKOBAN, "7#/#@$.3-#/7#", "1: looks run-length encoded"),
        (SOKOBAN, "5#|#pb.#|5#", "1: looks run-length encoded"),
        (SOKOBAN, "<?xml version=\"1.0\"?>/<L>#####<L>/<L>#@$.#<L>", "1: is XML"),
    ] {
        let errors = Vec::from_iter(split(&board_type(squares), &lines(text)).into_iter().filter_map(|it| it.1.err()));
        assert!(matches!(&errors[..], [error] if error.starts_with(wanted)), "{text}: {errors:?}");
    }
    for text in ["21//312//4132", "1/23/456", "; one/2//@../..."] {
        assert!(split(&board_type(DIGITS), &lines(text)).iter().all(|it| it.1.is_ok()), "{text}");
    }
}

#[test]
fn what_collections_write_beside_their_boards_is_no_row() {
    let ty = board_type(SOKOBAN);
    let texts = "Level 12/Level #3/Title: $$$ ##/Author: A. N. Other/'A name'/'Go'/2nd level/Lv.3/SokEvo 12/so it is/rrDDl/R/3r2(dl)U/12/#12/# 1/12./1-2/No. 5/II\
        /Tiny/Hello/Warm-up/# Level 1/*** Level 1 ***/the long way/Date: 2001-05-03/第一关/Ни шагу/:: Key...............: a ::";
    let more = ["Solution/Moves", "Solution/Pushes", "“A name”", "«Go»", "Bob’s", "(c) 2001 Bob", "© 2001 Bob"];
    for line in texts.split('/').chain(more) {
        for form in ["T/B//T/B", "B/T//B/T", "B/T/B", "T//B//T//B//T"] {
            let boards = split(&ty, &lines(form).replace('T', line)).into_iter().map(|it| it.1);
            assert_eq!(Vec::from_iter(boards), [Ok(lines(WON)), Ok(lines(WON))], "{line} in {form}");
        }
    }
}

#[test]
fn a_title_may_share_characters_with_its_board() {
    for (squares, text, wanted) in [
        (BITS, "Level 1/101/Lv 10/010//23//111", "Level 1: 101|Lv 10: 010|23: 111"),
        (BITS, ";1/10/01/; 10/1011", "1: 10/01|10: 1011"),
        (SOKOBAN, ";1/B/; 12/B/;----/;1234/B/;#####", "1: B|12: B|1234: B"),
        (SOKOBAN, "My pack/-------/B/Easy/====/B", "My pack: B|Easy: B"),
        (SOKOBAN, "Sky 1/-----/#@$.#/Level 2/-------/-@$.", "Sky 1: -----/#@$.#|Level 2: -------/-@$."),
        ("'0' | '.'", "1/0./2/.0", "1: 0.|2: .0"),
        (LETTERS, "Warm/PFFF/II/PFF/RRDDL", "Warm: PFFF|II: PFF"),
    ] {
        assert_eq!(levels(squares, text), wanted);
    }
}

#[test]
fn a_title_is_stated_below_or_else_is_the_last_above() {
    let ty = board_type(SOKOBAN);
    for (text, wanted) in [
        ("My pack/-------//B", "My pack"),
        ("My pack/=======/B", "My pack"),
        ("; The pack//;; One/;-----//B//B", "One|"),
        ("; 1/B/Author: me/Title: One/Comment:/Not a title//B", "One|"),
        ("B/Title: One/B/Title: Two", "One|Two"),
        ("B/Title: One/Level 2/B", "One|Level 2"),
        ("Title: One/Author: me/B/Title: Two/B", "One|Two"),
        ("Title: The pack//B/Title: One/B/Title: Two", "One|Two"),
        ("; 44/'Duh!'//B/rrDDlu//B", "'Duh!'|"),
        ("B/Solution/rrUUlldd//B//Solution (1 move)/R//B/(c) 2001 me//B", "|||"),
        ("Date night/B/Author: me/Level 2/B", "Date night|Level 2"),
        (":: One ::/B/Level 2/B", "One|Level 2"),
    ] {
        let titles = Vec::from_iter(split(&ty, &lines(text)).into_iter().map(|it| it.1.map(|_| it.0).expect(text)));
        assert_eq!(titles.join("|"), wanted, "{text}");
    }
    assert_eq!(reference::sokoban::TITLES[..2], ["First push", "Round the corner"]);
    assert!(reference::lights_out::TITLES.iter().eq(reference::lights_out::LEVELS.iter().map(|_| &"")));
}

#[test]
fn a_mistyped_row_neither_vanishes_nor_splits_its_board() {
    let mut random = fastrand::Rng::with_seed(1);
    let strays: Vec<_> = "ooxXO0,,~=|:abcPBé!^&%".chars().collect();
    for (squares, file) in [(FLOOR, include_str!("../../levels/floor.txt")), (SOKOBAN, crate::reading::PACK)] {
        let ty = board_type(squares);
        for file in [file.to_owned(), file.replace("\n\n; ", "\nLevel ")] {
            let good = split(&ty, &file);
            let is_row = |line: &str| good.iter().any(|it| it.1.as_ref().unwrap().lines().any(|row| row == line));
            let lines: Vec<_> = file.lines().collect();
            for _ in 0..1_500 {
                let place = random.usize(..lines.len());
                let mut line: Vec<_> = lines[place].chars().collect();
                // A person has one or two wrong characters in mind, however often they are typed.
                let (wrong, share) = ([(); 2].map(|()| strays[random.usize(..strays.len())]), random.f32());
                line.iter_mut().for_each(|it| *it = if random.f32() < share { wrong[random.usize(..2)] } else { *it });
                let line = String::from_iter(line) + ["", "", "", " ; a remark", "  the corner"][random.usize(..5)];
                // A comment says that it is no row.
                if line.trim_start().starts_with("::") {
                    continue;
                }
                let changed = [&lines[..place], &[&*line], &lines[place + 1..]].concat().join("\n");
                let boards = split(&ty, &changed);
                let is_same = boards.iter().map(|it| &it.1).eq(good.iter().map(|it| &it.1));
                assert!(is_same || boards.iter().any(|it| it.1.is_err()), "{:?} became {line:?}", lines[place]);
                assert!(!is_row(lines[place]) || is_same == (line.trim_end() == lines[place]), "{line:?}");
            }
        }
    }
}
