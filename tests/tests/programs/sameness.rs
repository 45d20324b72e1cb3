//! The command against the macro, on every UI case, and against compiled programs, on every example.

use std::fs;
use std::path::PathBuf;

use refal_solver_tests::outside::tests_folder;
use serde_json::Value;

use crate::process::{Ran, example, puzzles};

fn command(args: &[&str], input: &str) -> Ran {
    example("refal-solver", args, input)
}

fn entries(folder: PathBuf) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

/// The level, the headline, and the line and column of each diagnostic that rustc printed.
fn pinned(stderr: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    let mut lines = stderr.lines();
    while let Some(headline) = lines.find(|line| line.starts_with("error") || line.starts_with("warning")) {
        let place = lines.find_map(|line| line.trim_start().strip_prefix("--> ")).unwrap_or_default();
        found.push((headline.to_owned(), place.split_once(".rs:").unwrap_or_default().1.to_owned()));
    }
    found
}

#[test]
fn each_ui_case_gets_the_macros_errors_at_the_same_places() {
    let cases = entries(tests_folder().join("ui")).into_iter().flat_map(entries);
    let (mut compared, mut differences) = (0, Vec::new());
    for case in cases.filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let stderr = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let ran = command(&["check", case.to_str().unwrap(), "--message-format", "json"], "");
        // Only rustc can expand a macro, or see a mistake in the Rust around it.
        if ran.out.contains("stand inside a `macro_rules!`") || stderr.starts_with("error[E") {
            continue;
        }
        let (ours, rustcs): (Vec<Value>, _) =
            (ran.out.lines().flat_map(serde_json::from_str).collect(), pinned(&stderr));
        let is_same = |(ours, (headline, place)): (&Value, &(String, String))| {
            let span = &ours["spans"][0];
            // A warning comes through a lint, whose headline is its own.
            headline.starts_with(ours["level"].as_str().unwrap())
                && stderr.contains(ours["message"].as_str().unwrap())
                && *place == format!("{}:{}", span["line_start"], span["column_start"])
        };
        if ran.code != Some(1) || ours.len() != rustcs.len() || !ours.iter().zip(&rustcs).all(is_same) {
            differences.push(format!("{}: exit {:?}\n{}", case.display(), ran.code, ran.out));
        }
        compared += 1;
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(compared > 200);
}

#[test]
fn each_example_gives_the_output_of_its_compiled_program() {
    let usage = puzzles(&["--help"]).out;
    let names: Vec<_> = usage.split_once("Puzzles:").unwrap().1.split_whitespace().collect();
    assert!(!names.is_empty());
    for name in names {
        let file = tests_folder().join(format!("../examples/puzzles/{}.rs", name.split('.').next().unwrap()));
        let runs: [(&[&str], _); 4] = [
            (&["solve", "--json", "--max-states", "3000"], ""),
            (&["info", "--max-states", "3000"], ""),
            (&["play", "--max-states", "3000"], "why 1\n1\nhint\nwhy 1\n1\nundo\nsolve\nnonsense\n"),
            (&["solve", "--search", "a-star", "--max-states", "300"], ""),
        ];
        for (args, input) in runs {
            let compiled = example("puzzles", &[&[name], args].concat(), input);
            let ours = command(&[args, &[file.to_str().unwrap(), "--module", name]].concat(), input);
            assert_eq!((ours.code, ours.out, ours.err), (compiled.code, compiled.out, compiled.err), "{name} {args:?}");
        }
    }
}

#[test]
fn so_do_pictures_pages_checks_and_every_means() {
    let runs: [(&str, &[&str]); 9] = [
        ("bridge", &["graph"]),
        ("dungeon", &["graph", "--format", "html"]),
        ("peterson", &["graph", "--format", "json"]),
        ("sokoban", &["graph", "--format", "mermaid", "--level", "first push"]),
        ("sokoban", &["hint", "--level", "Pilar"]),
        ("jugs", &["hint", "--from", "1 9"]),
        ("jugs", &["solve", "--search", "ida-star", "--json"]),
        ("peterson", &["check", "--format", "html"]),
        ("sliding.fifteen", &["hint", "--json", "--from", "(5 1 3 4 9 2 7 8 13 6 0 11 14 10 15 12)"]),
    ];
    for (name, args) in runs {
        let file = tests_folder().join(format!("../examples/puzzles/{}.rs", name.split('.').next().unwrap()));
        let compiled = puzzles(&[&[name], args].concat());
        let ours = command(&[args, &[file.to_str().unwrap(), "--module", name]].concat(), "");
        assert_eq!((ours.code, ours.out, ours.err), (compiled.code, compiled.out, compiled.err), "{name} {args:?}");
    }
}
