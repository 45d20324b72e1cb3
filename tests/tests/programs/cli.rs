//! Every command but `play`.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::process::{Ran, command, example, path, puzzles};

const SEARCHES: [&str; 7] =
    ["backtracking", "depth-first", "breadth-first", "iterative-deepening", "cheapest", "a-star", "ida-star"];

#[test]
fn solve_prints_a_move_and_its_state_a_line() {
    let ran = puzzles(&["missionaries", "solve"]).ending(0);
    let moves: Vec<_> = ran.out.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(moves.join(" "), "CC C CC C MM MC MM C CC M MC");
    assert_eq!(ran.out.lines().nth(1), Some(r#"C   L ("MMMCC") ("C")"#));
    assert_eq!(ran.err, "Solved in 11 moves.\n");
    assert_eq!(puzzles(&["bridge", "solve"]).err, "Solved in 5 moves at a cost of 17.\n");
}

#[test]
fn each_search_runs_under_its_name_or_its_methods() {
    for name in SEARCHES {
        let found = puzzles(&["bridge", "solve", "--json", "--stats", "--search", &name.replace('-', "_")]).json();
        assert_eq!(found["stats"]["search"], name);
        assert!(found["stats"]["tried"].as_u64() > Some(0));
        if ["cheapest", "a-star", "ida-star"].contains(&name) {
            assert_eq!(found["cost"], 17);
        }
        puzzles(&["missionaries.four_pairs", "solve", "--search", name]).ending(1);
    }
    puzzles(&["missionaries", "solve", "--search", "BFS", "--stats"]).prints(&["search    breadth-first", "tried"]);
    puzzles(&["missionaries", "solve", "--stats"]).prints(&["the compiler found this answer"]);
    puzzles(&["bridge", "solve", "--search", "bredth-first"]).fails_with(&["backtracking", "'breadth-first'"]);
}

#[test]
fn levels_are_found_in_any_case_and_listed_when_unknown() {
    assert_eq!(puzzles(&["lights_out", "solve", "--level", "cross", "--json"]).json()["steps"][0]["move"], "Press(5)");
    puzzles(&["lights_out", "solve", "--level", "Blok"]).fails_with(&["Cross, Block, Frame", "'Block'"]);
    puzzles(&["jugs", "solve", "--level", "Easy"]).fails_with(&["`jugs` has no levels", "--from"]);
    puzzles(&["lights_out", "solve", "--level", "Cross", "--from", "()"]).fails_with(&["cannot be used with"]);
    puzzles(&["lights_out", "solve", "Cross"]).fails_with(&["unexpected argument `Cross`", "--level"]);
}

#[test]
fn a_state_may_be_typed_in_any_way() {
    let clean = puzzles(&["conversion", "solve", "--from", "2 2 Left", "--json"]).ending(0).out;
    for typed in [&["2,2,Left"][..], &["\u{feff} 2\t2\u{a0}Left\r\n"], &["2", "2", "Left"]] {
        assert_eq!(puzzles(&[&["conversion", "solve", "--from"], typed, &["--json"]].concat()).out, clean);
    }
    for typed in [&["-1 -2"][..], &["-1", "-2"]] {
        assert_eq!(puzzles(&[&["leaper", "hint", "--json", "--from"], typed].concat()).json()["from"], "-1 -2");
    }
}

#[test]
fn a_mistyped_state_is_pointed_at() {
    let solve = |name, state| puzzles(&[name, "solve", "--from", state]);
    let help = r#"help: the start is --from 'L ("MMMCCC") ()'"#;
    solve("missionaries", r#"L ("MMXCCC") ()"#).fails_with(&["`left`", "\n  L (\"MMXCCC\") ()\n        ^\n", help]);
    solve("missionaries", "L (MMMCCC) ()").fails_with(&["characters go in quotes", "\n     ^^^^^^\n"]);
    solve("missionaries", "L\n()\n\t[]").fails_with(&["line 3", "\n   []\n   ^\n"]);
    solve("missionaries", "").fails_with(&["the end of the text", "\n  ^\n"]);
    let long = format!("{}(\"\u{1b}{}\")", " ".repeat(60), "#".repeat(35));
    let shown = format!("\n  ...{}(\"\u{fffd}{}...\n  {}^\n", " ".repeat(42), "#".repeat(29), " ".repeat(47));
    solve("pancakes", &long).fails_with(&[&shown]);
    example("awkward", &["solve", "--from", "0 ('語' 7)"], "").fails_with(&["\n  0 ('語' 7)\n          ^\n"]);
}

#[test]
fn a_state_outside_the_graph_is_searched_from() {
    let found = puzzles(&["missionaries", "solve", "--json", "--stats", "--from", r#"L ("MMM") ("CCC")"#]).json();
    assert_eq!(found["stats"]["search"], "cheapest");
    puzzles(&["jugs", "hint", "--from", "(6 1 1)"]).ending(0).prints(&["Pour(", "moves left"]);
    puzzles(&["jugs", "solve", "--from", "(7 0 0)"]).ending(1).prints(&["no solution: `(7 0 0)` is a dead end"]);
    puzzles(&["missionaries", "hint", "--from", r#"L ("MCC") ("MMC")"#]).fails_with(&["is not admissible"]);
}

#[test]
fn hint_gives_the_move_and_the_distance() {
    let hint = |args: &[&str]| puzzles(&[&["bridge", "hint"], args].concat()).ending(0);
    assert_eq!(hint(&[]).out, "Pair(1 2)\n5 moves at a cost of 17 left, counting this one.\n");
    hint(&["--from", "R {} {10 5 2 1}"]).prints(&["a goal already"]);
    let wanted = json!({
        "puzzle": "bridge", "from": "L {1 2} {5 10}", "status": "solved", "move": "Pair(1 2)", "length": 1, "cost": 2,
    });
    assert_eq!(hint(&["--from", "L {2 1} {5 10}", "--json"]).json(), wanted);
    puzzles(&["queens", "hint", "--from", "{0 10}"]).ending(1).prints(&["dead end"]);
    puzzles(&["jtag", "hint"]).ending(1).prints(&["`jtag` has no goal"]);
}

#[test]
fn json_holds_any_text_and_any_outcome() {
    let found = example("awkward", &["solve", "--json", "--from", "0 ()"], "").ending(0).json();
    let steps = json!([
        { "move": r#"Write('"')"#, "state": r#"0 ("\"")"# },
        { "move": r"Write('\u{1b}')", "state": r#"0 ("\"\u{1b}")"# },
    ]);
    assert_eq!(found["steps"], steps);
    let none = puzzles(&["queens.three", "solve", "--json"]).ending(1).json();
    assert_eq!((&none["status"], &none["steps"]), (&json!("unsolvable"), &json!(null)));
    assert_eq!(puzzles(&["lights_out", "solve", "--level", "Blok", "--json"]).ending(2).json()["status"], "error");
    let mistyped = example("awkward", &["solve", "--json", "--from", r#"0 ("\q")"#], "").ending(2).json();
    assert_eq!(mistyped["status"], "error");
    assert!(mistyped["message"].as_str().unwrap().contains(r"`\q`"));
}

#[test]
fn a_fault_and_a_spent_budget_are_errors() {
    example("awkward", &["solve", "--from", "1 ()"], "").fails_with(&[
        "the rules went wrong",
        "[s.n + 1]",
        "state: 3 ",
        "move:  Fall",
        "start: 1 ()",
        "path:  Fall Fall",
    ]);
    example("awkward", &["play", "--from", "3 ()"], "").fails_with(&["state: 3 ()", "move:  Fall"]);
    let spent = puzzles(&["hanoi.four_pegs.ten_discs", "solve", "--max-states", "1,000", "--stats"]);
    spent.fails_with(&["spent its budget", "1,000 expansions", "--max-states"]).prints(&["expanded"]);
    let hard = ["hanoi.four_pegs.ten_discs", "solve", "--max-states", "50000"];
    puzzles(&hard).fails_with(&["`--any` looks", "pattern databases  no   line "]);
    let any = puzzles(&[&hard[..], &["--any", "--json"]].concat()).ending(0).json();
    assert!(any["lower_bound"].as_u64() < any["cost"].as_u64() && any["cost"].as_u64() >= Some(49));
    puzzles(&["pancakes.nine", "info", "--max-memory", "9000"]).fails_with(&["9,000 bytes", "--max-memory"]);
    puzzles(&["sliding.fifteen", "info", "--max-states", "100"]).fails_with(&["budget"]).prints(&["at least"]);
    puzzles(&["jugs", "solve", "--max-states", "1,5"]).fails_with(&["expected a whole number"]);
}

#[test]
fn the_best_means_are_used_and_named() {
    let solve = |board| puzzles(&["sliding.fifteen", "solve", "--json", "--stats", "--from", board]).json();
    let found = solve("(0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15)");
    assert_eq!((&found["status"], &found["stats"]["search"]), (&json!("unsolvable"), &json!("group")));
}

#[test]
fn the_programs_estimate_guides_the_search() {
    let found = example("awkward", &["guided", "solve", "--json", "--stats"], "").ending(0).json();
    assert_eq!((&found["length"], &found["stats"]["search"]), (&json!(4), &json!("a-star")));
}

#[test]
fn an_event_is_waited_for() {
    let lift = |args: &[&str], input| example("awkward", &[&["lift"], args].concat(), input);
    lift(&["solve"], "").ending(0).prints(&["Call           Moving 0\n", "Arrive (wait)  Idle 1\n"]);
    lift(&["hint", "--from", "Moving 0"], "").ending(0).prints(&["Wait for Arrive\n"]);
    assert_eq!(lift(&["hint", "--json", "--from", "Moving 0"], "").json()["wait"], true);
    lift(&["play"], "call\nhint\narrive\n").prints(&[
        "1. Arrive (event)",
        "Wait for Arrive: 3 moves",
        "Move 2: Arrive",
    ]);
    lift(&["info"], "").ending(0).prints(&["starts        2", "events        2", "goals         1", "dead ends     2"]);
}

#[test]
fn check_tells_a_pass_from_a_false_claim_and_from_a_spent_budget() {
    puzzles(&["peterson", "check"]).ending(0).prints(&["hold", ": 20 states, "]);
    puzzles(&["peterson", "check", "--max-states", "5"]).fails_with(&["no claim is proved", "--max-states"]);
    example("awkward", &["lift", "check"], "").ending(1).prints(&["It never jams.", "Jam", "Jammed"]);
    example("awkward", &["guided", "check"], "").ending(0).prints(&["There is no claim"]);
}

#[test]
fn a_simulation_is_never_a_pass() {
    example("awkward", &["lift", "check", "--simulate", "--seed", "7"], "")
        .ending(1)
        .prints(&["It never jams.", "Jam"]);
    puzzles(&["peterson", "check", "--simulate", "--max-states", "500"]).fails_with(&["proves nothing", "--seed"]);
}

#[test]
fn info_counts_embedded_and_run_time_graphs() {
    let info = |name| puzzles(&[name, "info"]).ending(0);
    info("lights_out").prints(&[
        "states        4,096",
        "transitions   65,536",
        "dead ends     0",
        "Cross       1 move",
    ]);
    info("lights_out").prints(&["tables", "hints", "edges", "total", "bytes"]);
    info("queens.three").prints(&["states        6", "depth         2", "dead ends     6", "solution      none"]);
    info("jtag").prints(&["transitions   32", "state machine", "routes"]);
    // Nine pancakes stack in 9! ways, and each stack has eight flips.
    info("pancakes.nine").prints(&["run time", "states        362,880", "transitions   2,903,040", "depth         10"]);
    let explored = puzzles(&["queens.three", "info", "--from", "{}"]).ending(0);
    explored.prints(&["run time", "states        6", "goals         0", "dead ends     6", "deadlocks     3"]);
}

#[test]
fn graph_draws_in_both_languages_or_says_why_not() {
    let picture = solver::Picture::of::<reference::jugs::State>().unwrap();
    assert_eq!(puzzles(&["jugs", "graph"]).ending(0).out, picture.dot());
    assert_eq!(puzzles(&["jugs", "graph", "--format", "Mermaid"]).ending(0).out, picture.mermaid());
    assert!(puzzles(&["sliding", "graph"]).ending(0).err.contains("is cut"));
    example("awkward", &["graph"], "").ending(0).prints(&["digraph"]);
    puzzles(&["two_phase_commit", "graph"]).fails_with(&["too large", "--limit"]);
    puzzles(&["two_phase_commit", "graph", "--limit", "400"]).ending(0).prints(&["digraph"]);
}

#[test]
fn help_names_the_program_the_commands_and_a_state() {
    let commands = ["Usage: puzzles jugs <COMMAND>", "solve", "hint", "info", "check", "graph", "play", "exit code"];
    puzzles(&["jugs", "--help"]).ending(0).prints(&commands);
    puzzles(&["jugs"]).fails_with(&commands);
    puzzles(&["jugs", "solve", "--help"]).ending(0).prints(&["'(8 0 0)'"]).prints(&SEARCHES);
    puzzles(&["jug", "solve"]).fails_with(&["no puzzle called \"jug\"", "jugs"]);
}

#[test]
fn every_puzzle_and_variant_is_offered() {
    let listing = puzzles(&["--help"]).ending(0).out;
    let names: Vec<_> = listing.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    let offered: BTreeSet<_> = names.iter().map(|name| (name.split('.').next(), name.rsplit('.').next())).collect();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/puzzles")).unwrap() {
        let file = file.unwrap().path();
        let (puzzle, rules) = (file.file_stem().unwrap().to_str(), fs::read_to_string(&file).unwrap());
        let modules = rules.lines().filter(|_| puzzle != Some("lib")).map(str::trim_start);
        for module in modules.filter_map(|line| line.strip_prefix("pub mod ").or(line.strip_prefix("variant "))) {
            assert!(offered.contains(&(puzzle, module.split(' ').next())), "{module} in {file:?} is not offered");
        }
    }
    for name in names {
        example("puzzles", &[name, "play"], "1\n").ending(0).prints(&["Move 1: "]);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for args in [&["river.crowd", "solve"][..], &["jugs", "info"], &["jugs", "graph"], &["jugs", "play"], &["-h"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(path("puzzles")).args(args).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{args:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_terminal_gets_colour() {
    let on_terminal = |settings: &str| {
        let line = format!("{settings} '{}' jugs solve", path("puzzles"));
        Ran::from(command("script").args(["--quiet", "--return", "--command", &line, "/dev/null"]), b"").ending(0).out
    };
    assert!(on_terminal("").contains("\u{1b}[1mPour"));
    assert!(!on_terminal("NO_COLOR=1").contains('\u{1b}'));
    let piped = puzzles(&["jugs", "solve", "--from", "?"]);
    assert!(!piped.err.contains('\u{1b}') && !puzzles(&["jugs", "solve"]).out.contains('\u{1b}'));
}

#[test]
fn our_errors_and_claps_follow_one_rule_for_colour() {
    for (no_color, force, wanted) in [("", "", false), ("", "1", true), ("1", "1", false), ("1", "", false)] {
        for args in [["jugs", "solve", "--from=?"], ["jugs", "solve", "--unknown"]] {
            let mut program = command(path("puzzles"));
            let ran = Ran::from(program.args(args).env("NO_COLOR", no_color).env("CLICOLOR_FORCE", force), b"");
            assert_eq!(ran.err.contains('\u{1b}'), wanted, "{args:?} with {no_color:?} and {force:?}");
        }
    }
}
