//! A file of levels in someone else's crate.

use std::{env, fs};

use refal_solver_tests::outside::{Workspace, with_full_paths};

use crate::files::SOKOBAN;

const MAIN: &str = r#"fn main() { print!("{:?}", sokoban::SOLUTIONS); }"#;

#[test]
fn an_edit_to_the_file_rebuilds_the_crate_and_the_file_stays_out_of_it() {
    let workspace = Workspace::new(env!("CARGO_TARGET_TMPDIR"), "pack");
    workspace.add("pack", "2021", "[dependencies]\nrefal-solver = { path = SOLVER, default-features = false }");
    workspace.write("crates/pack/src/main.rs", &[SOKOBAN, MAIN].concat());
    for (row, solutions) in [("#@$.#", "[[Right]]"), ("#.$@#", "[[Left]]")] {
        workspace.write("crates/pack/levels/sokoban.xsb", &format!("A secret title\n#####\n{row}\n#####\n"));
        let output = workspace.command(&["run", "--offline"]).output().unwrap();
        assert_eq!(output.stdout, solutions.as_bytes(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let binary = fs::read(workspace.target.join(format!("debug/pack{}", env::consts::EXE_SUFFIX))).unwrap();
    assert!(!String::from_utf8_lossy(&binary).contains("A secret title"));
}

#[test]
fn boards_need_no_heap_and_set_off_no_lint() {
    const LINTS: &str = "//! Strict.\n#![no_std]\n#![no_implicit_prelude]\n\
                         #![deny(warnings, missing_docs, rust_2018_idioms, clippy::pedantic, clippy::nursery)]\n";
    const USES: &str = "/// Reads and shows.\n#[must_use]\npub fn tidy(rows: &str) -> impl ::core::fmt::Display {\n\
                        quarry::State::read(rows).unwrap_or(quarry::START).show() }\n";
    let workspace = Workspace::new(env!("CARGO_TARGET_TMPDIR"), "strict");
    workspace.add("strict", "2018", "[dependencies]\nrefal-solver = { path = SOLVER, default-features = false }");
    let rules = [SOKOBAN, include_str!("../../../examples/puzzles/quarry.rs")].map(with_full_paths);
    workspace.write("crates/strict/src/lib.rs", &format!("{LINTS}::{}::{}{USES}", rules[0], rules[1]));
    workspace.cargo(&["clippy", "--offline"]);
}
