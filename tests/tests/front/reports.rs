//! What rustc and clippy make of the macro's errors and warnings.

use refal_solver_tests::outside::Workspace;
use serde_json::Value;

const SPARE: &str = "const SPARE = 1; state { n: 0..=1 } moves { Go } start 0; Try { Go s._ = 1; }";

/// Each diagnostic of a crate with these `lines`: its line, its level and its headline.
fn diagnostics(name: &str, lines: &[String]) -> Vec<(u64, String, String)> {
    let workspace = Workspace::new(env!("CARGO_TARGET_TMPDIR"), name);
    workspace.add(name, "2024", "[dependencies]\nrefal-solver = { path = SOLVER, default-features = false }");
    workspace.write(&format!("crates/{name}/src/lib.rs"), &lines.join("\n"));
    let output = workspace.command(&["clippy", "--offline", "--message-format=json"]).output().unwrap();
    let diagnostic = |line: &str| {
        let message = &serde_json::from_str::<Value>(line).unwrap()["message"];
        let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
        let headline = message["message"].as_str()?.lines().next()?;
        Some((span["line_start"].as_u64()?, message["level"].as_str()?.into(), headline.into()))
    };
    let mut all: Vec<_> = String::from_utf8(output.stdout).unwrap().lines().filter_map(diagnostic).collect();
    all.sort();
    all
}

#[test]
fn lint_levels_act_as_in_rust() {
    // Attributes around the macro, on the module and on the const, and what comes of them.
    let cases = [
        ("", "", "", "warning"),
        ("#![allow(unused)]", "", "", ""),
        ("#![expect(unused)]", "", "", ""),
        ("#![deny(unused_must_use)]", "", "", "error"),
        ("#![forbid(clippy::needless_lifetimes)]", "#[expect(unused)]", "", ""),
        ("", "#[allow(unused_must_use)]", "", ""),
        ("", "#[allow(warnings)]", "", ""),
        ("", "#[cfg(any())]", "", ""),
        ("", "#[forbid(unused)]", "", "error"),
        ("", "#[allow(unused)]", "#[warn(unused)]", "warning"),
        ("", "#[deny(unused)]", "#[expect(dead_code, reason = \"later\")]", ""),
        ("", "", "#[cfg_attr(all(), allow(unused))]", ""),
        ("", "", "#[cfg_attr(any(), allow(unused))]", "warning"),
        ("", "#[expect(unused)]", "#[allow(unused)]", "warning"),
    ];
    let line = |(at, (around, module, item, _))| {
        format!("pub mod m{at} {{ {around} solver::puzzle! {{ {module} pub mod p {{ {item} {SPARE} }} }} }}")
    };
    let found = diagnostics("levels", &cases.into_iter().enumerate().map(line).collect::<Vec<_>>());
    let expected: Vec<_> = (1..).zip(cases.map(|case| case.3)).filter(|(_, level)| !level.is_empty()).collect();
    assert_eq!(found.iter().map(|(line, level, _)| (*line, level.as_str())).collect::<Vec<_>>(), expected, "{found:?}");
    assert!(found[0].2.contains("the_const_SPARE_is_never_used"), "{found:?}");
}

#[test]
fn each_error_is_emitted_once() {
    let module = |name| format!("pub mod {name} {{ {SPARE} goal Lost{name}; variant v {{ variant w {{}} }} }}");
    let callers = "pub const ALL: [usize; 2] = [a::GRAPH.len(), b::v::w::SOLUTION.unwrap().len()];";
    let lines = ["solver::puzzle! {".into(), module("a"), module("b"), "}".into(), callers.into()];
    let found = diagnostics("once", &lines);
    assert_eq!(found.iter().map(|(line, ..)| *line).collect::<Vec<_>>(), [2, 3], "{found:?}");
}
