//! The command line of a puzzle that has `Read`, `Show` and a file of levels.

use std::fs;

use serde_json::{Value, json};

use crate::process::{Ran, example};

const WON: &str = "######\n#@ $.#\n######\n";
const LOST: &str = "#####\n#.@$#\n#####\n";
const STRAY: &str = "#####\n#@x.#\n#####\n";

fn sokoban(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    example("puzzles", &[&["sokoban"], args].concat(), input)
}

#[test]
fn commands_show_boards_in_rows() {
    let (start, pushed) =
        ("#######\n#     #\n#@ $ .#\n#     #\n#######\n", "#######\n#     #\n#   @*#\n#     #\n#######\n");
    sokoban(&["solve"], "").ending(0).prints(&[start, "\nRight\n#######\n", "\nRight\n", "\nRight\n", pushed]);
    sokoban(&["hint"], "").ending(0).prints(&["Right\n3 moves left", "# @$ .#\n"]);
    sokoban(&["play"], "r\nr\nr\n").ending(0).prints(&[start, "  1. Up", pushed, "Solved in 3 moves. Nobody"]);
    sokoban(&["info"], "").ending(0).prints(&[
        "that can be won",
        "dead ends     left out",
        start,
        "  1  First push",
        "3 moves",
    ]);
    sokoban(&["graph", "--level", "2"], "")
        .ending(0)
        .prints(&[r"######\l#.   #\l###$ #\l", r"\llevel 2 (Round the corner)\l"]);
    assert_eq!(sokoban(&["solve", "--json"], "").json()["steps"][2]["board"], pushed.trim_end());
}

#[test]
fn a_pack_is_solved_level_by_level_whatever_becomes_of_each() {
    let large = "########\n#@     #\n# $$$  #\n#      #\n#   ...#\n########\n";
    let pack = [WON, LOST, STRAY, large, WON].join("\r\n");
    let ran = sokoban(&["solve", "--board", "-", "--max-states", "100"], &pack).prints(&[
        "Level 1: solved in 2 moves.\n",
        "Level 2: no solution, if `Estimate` is right.\n",
        "Level 3: not read.",
        "Level 4: not solved: the search spent its budget",
        "Level 5: solved in 2 moves.",
    ]);
    let summary = "Solved 2 of 5 levels.\nNo solution: 2.\nOver budget, so unknown: 4.\nIn error: 3.\n";
    ran.fails_with(&["standard input, line 10: level 3 has a stray 'x' in column 3", summary]);
    sokoban(&["solve", "--board", "-"], [WON, WON].join("\n")).ending(0);
    sokoban(&["solve", "--board", "-"], [LOST, WON].join("\n")).ending(1);

    let lines = sokoban(&["solve", "--board", "-", "--json"], [WON, LOST, STRAY].join("\n")).ending(2).out;
    let verdict = |level: Value| json!([level["level"], level["status"], level["length"]]);
    let verdicts: Vec<_> = lines.lines().map(|line| verdict(serde_json::from_str(line).unwrap())).collect();
    assert_eq!(verdicts, [json!(["1", "solved", 2]), json!(["2", "unsolvable", null]), json!(["3", "error", null])]);
}

#[test]
fn every_command_takes_one_level_of_a_file() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/three.xsb");
    fs::write(path, [b"\xe9t\xe9\n", [STRAY, WON, LOST].join("\n").as_bytes()].concat()).unwrap();
    let second = |command, input| sokoban(&[command, "--board", path, "--level", "2"], input).ending(0);
    assert_eq!(second("solve", "").err, "Solved in 2 moves.\n");
    second("hint", "").prints(&["Right\n2 moves left"]);
    second("play", "right\nright\n").prints(&[WON, "Solved in 2 moves."]);
    second("info", "").prints(&["states        5", "goals         3", "solution      2 moves"]);
    second("graph", "").prints(&[r"#@ $.#\l######\llevel 2"]);
    sokoban(&["hint", "--board", path, "--level", "3"], "").ending(1).prints(&["if `Estimate` is right", LOST]);
    sokoban(&["info", "--board", path], "").prints(&["1           unknown", "2           2 moves", "3           none"]);
    for search in ["a-star", "ida-star"] {
        let solve = |level| sokoban(&["solve", "--board", path, "--level", level, "--search", search], "");
        assert_eq!(solve("2").err, "Solved in 2 moves.\n");
        solve("3").ending(1).prints(&["if `Estimate` is right"]);
    }
}

#[test]
fn a_bad_file_or_level_is_explained() {
    sokoban(&["solve", "--board", "nowhere.xsb"], "").fails_with(&["cannot read nowhere.xsb: "]);
    sokoban(&["solve", "--board", "-"], "Only a title").fails_with(&["standard input has no board"]);
    sokoban(&["solve", "--board", "-"], "\n".repeat(17 << 20)).fails_with(&["more than 16,777,216 bytes"]);
    sokoban(&["hint", "--board", "-"], STRAY).fails_with(&["line 2: level 1 has a stray 'x'"]);
    sokoban(&["solve", "--board", "-", "--level", "0"], [WON, WON].join("\n")).fails_with(&["no level `0`", "1 to 2"]);
    sokoban(&["solve", "--level", "7"], "").fails_with(&["`sokoban` has no level `7`", "1 to 6"]);
    sokoban(&["play", "--board", "-"], WON).fails_with(&["reads its moves from standard input"]);
    example("puzzles", &["jugs", "solve", "--board", "-"], WON).fails_with(&["`jugs` cannot read boards"]);
}

#[test]
fn a_player_who_has_left_the_winnable_states_is_told_how_far_back_they_are() {
    sokoban(&["play"], "Up Right Right Down Right\nhint\n").prints(&["This is a dead end. Undo 2 moves"]);
}
