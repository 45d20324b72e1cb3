//! The `levels` item, on files of every kind.

use std::fs;

use solver_compiler::{Compilation, compile};

use crate::reading::{PACK, saved_forms};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/levels");
pub const SOKOBAN: &str = include_str!("../../../examples/puzzles/sokoban.rs");
const WON: &str = "#####\n#@$.#\n#####\n";

/// The path of a new file with these contents.
fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    fs::create_dir_all(FOLDER).unwrap();
    let path = format!("{FOLDER}/{name}");
    fs::write(&path, contents).unwrap();
    path
}

/// Sokoban's rules with the levels at `path`, and `more` items.
fn rules(path: &str, more: &str) -> proc_macro2::TokenStream {
    let inside = SOKOBAN.split_once("puzzle! {").unwrap().1.trim_end().strip_suffix('}').unwrap();
    inside.replace("levels \"levels/sokoban.xsb\";", &format!("levels {path:?}; {more}")).parse().unwrap()
}

fn errors(compilation: &Compilation) -> String {
    compilation.errors().map(|error| format!("{error}\n\n").replace(&format!("{FOLDER}/"), "")).collect()
}

fn errors_in(name: &str, contents: impl AsRef<[u8]>) -> String {
    errors(&compile(rules(&file(name, contents), ""), |_| ()))
}

#[test]
fn a_file_gives_the_same_levels_however_it_is_saved() {
    let levels = |name: &str, contents: &[u8]| {
        let compilation =
            compile(rules(&file(name, contents), "").to_string().replace("winnable", "test").parse().unwrap(), |_| ());
        assert_eq!(errors(&compilation), "", "{name}");
        compilation.built[0].explored.as_ref().unwrap().levels.clone()
    };
    let clean = levels("clean", PACK.as_bytes());
    assert_eq!(clean.len(), 6);
    for (name, contents) in saved_forms() {
        assert_eq!(levels(name, &contents), clean, "{name}");
    }
}

#[test]
fn every_bad_level_is_named_in_one_build() {
    let (wide, tall) = ("#".repeat(33), "#@#\n".repeat(19));
    let boards = ["####\n#@x#\n####\n", WON, "#####\n#.@$#\n#####\n", &wide, "\n#$.#\n", &tall, "#\t@#\n", "#@ $#.#\n"];
    insta::assert_snapshot!(errors_in("bad.xsb", boards.join("\n")));
}

#[test]
fn a_line_of_spaces_parts_only_boards_that_stand_alone() {
    assert_eq!(errors_in("parted.xsb", [WON, WON, WON].join("  \n")), "");
    for (text, line) in [("#####\n#@$.#\n   \n#####\n", 3), ("#####\n \n \n#@$.#\n  \n#####\n", 2)] {
        let errors = errors_in("cut.xsb", format!("{text}\n{WON}"));
        assert_eq!(errors.matches("the level").count(), 1, "{errors}");
        assert!(errors.contains(&format!("(cut.xsb:{line}) has a row of blanks")), "{errors}");
    }
}

#[test]
fn a_file_without_levels_is_named() {
    let utf_16: Vec<_> = format!("\u{feff}{WON}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [errors_in("empty.xsb", ""), errors_in("titles.xsb", "; 1\nOne\n"), errors_in("wide.xsb", utf_16)];
    insta::assert_snapshot!(texts.concat());
    let missing = errors(&compile(rules(&format!("{FOLDER}/missing.xsb"), ""), |_| ()));
    assert!(missing.starts_with("cannot read `missing.xsb`: ") && missing.contains("Cargo.toml"), "{missing}");
    assert!(errors(&compile(rules(FOLDER, ""), |_| ())).contains("it is not a file"));
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert!(errors_in("huge.xsb", " ".repeat((1 << 20) + 1)).starts_with("`huge.xsb` has more than 1,048,576 bytes"));
    assert!(errors_in("many.xsb", "#\n\n".repeat(10_001)).starts_with("`many.xsb` has more than 10,000 boards"));
    let errors = errors_in("strays.xsb", "##x\n\n".repeat(300));
    assert!(errors.matches("stray 'x'").count() == 199 && errors.contains("101 later boards"));
}

#[test]
fn a_variant_inherits_the_levels_unless_it_has_its_own() {
    let (two, one) = (file("two.xsb", [WON, WON].join("\n")), file("one.xsb", WON));
    let state = "1 {2} {0 4} {3} (5 1)";
    let more = format!(
        "level Extra = {state}; variant same {{}} variant other {{ levels {one:?}; }} variant started {{ start {state}; }}"
    );
    let compilation = solver_compiler::resolved(rules(&two, &more));
    assert_eq!(errors(&compilation), "");
    let modules = [&compilation.modules[0]].into_iter().chain(&compilation.modules[0].variants);
    let names = modules.map(|it| it.rules.levels.iter().map(|level| &*level.name.text).collect::<Vec<_>>().join(" "));
    assert_eq!(Vec::from_iter(names), ["1 2 Extra", "1 2", "1", ""]);
}

#[test]
fn a_bad_level_is_not_named_again_for_each_variant() {
    let path = file("inherited.xsb", ["#@x#\n", "#####\n#.@$#\n#####\n", WON].join("\n"));
    let errors = errors(&compile(rules(&path, "variant same {} assert states == 1;"), |_| ()));
    assert_eq!(
        (errors.matches("inherited.xsb:1").count(), errors.matches("the graph has").count()),
        (1, 0),
        "{errors}"
    );
}

#[test]
fn a_refused_level_is_named_with_its_title_and_the_reason() {
    let path = file("reasons.txt", "; One\nx\n\n; Two\nxx\n");
    let rules = format!(
        "mod m {{ type Board = [['x'; ..=3]; 1]; state {{ n: 0..=3 }} moves {{ Stay }} levels {path:?}; level Three = 3;
         Try {{ Stay s.n = s.n; }} Admiss {{ /** Too many. */ 2 | 3 = Imposs; s.n = s.n; }}
         Read(Board) -> State {{ /** Too few. */ (('x')) = Imposs; ((e.row)) = <Len e.row>; }} }}"
    );
    let errors = errors(&compile(rules.parse().unwrap(), |_| ()));
    for wanted in [
        "(reasons.txt:2, \"One\")\nnote: Too few.",
        "(reasons.txt:5, \"Two\") is not admissible\nnote: Too many.",
        "`Three` of `m` is not admissible\nnote: Too many.",
    ] {
        assert!(errors.contains(wanted), "{errors}");
    }
}
