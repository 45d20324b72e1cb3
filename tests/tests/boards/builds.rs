//! A file of levels in someone else's crate.

use std::{env, fs};

use refal_solver_tests::outside::Workspace;

const MAIN: &str = r#"fn main() { print!("{:?}", sokoban::SOLUTIONS); }"#;

#[test]
fn an_edit_to_the_file_rebuilds_the_crate_and_the_file_stays_out_of_it() {
    let workspace = Workspace::new(env!("CARGO_TARGET_TMPDIR"), "pack");
    workspace.add("pack", "2021", "[dependencies]\nrefal-solver = { path = SOLVER, default-features = false }");
    workspace.write("crates/pack/src/main.rs", &[include_str!("../../../examples/puzzles/sokoban.rs"), MAIN].concat());
    for (row, solutions) in [("#@$.#", "[[Right]]"), ("#.$@#", "[[Left]]")] {
        workspace.write("crates/pack/levels/sokoban.xsb", &format!("A secret title\n#####\n{row}\n#####\n"));
        let output = workspace.command(&["run", "--offline"]).output().unwrap();
        assert_eq!(output.stdout, solutions.as_bytes(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let binary = fs::read(workspace.target.join(format!("debug/pack{}", env::consts::EXE_SUFFIX))).unwrap();
    assert!(!String::from_utf8_lossy(&binary).contains("A secret title"));
}
