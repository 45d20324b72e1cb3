//! The expansion in someone else's crate: `guest/lib.rs`, in every edition, with the dependency renamed.

use std::fs;

use refal_solver_tests::outside::{Workspace, tests_folder};

#[test]
#[ignore = "slow"]
fn the_expansion_is_a_good_guest() {
    let (workspace, source) =
        (Workspace::new(env!("CARGO_TARGET_TMPDIR"), "guest"), tests_folder().join("guest/lib.rs"));
    let renamed =
        "renamed = { package = 'refal-solver', path = SOLVER, default-features = false, features = ['serde'] }";
    for edition in ["2018", "2021", "2024"] {
        workspace.add(
            &format!("guest{edition}"),
            edition,
            &format!("[lib]\npath = {source:?}\n[dependencies]\n{renamed}"),
        );
    }
    for arguments in [&["clippy", "--offline"][..], &["doc", "--offline", "--no-deps", "--package", "guest2024"]] {
        let warnings = workspace.cargo(arguments);
        assert!(!warnings.contains("guest/lib.rs:"), "cargo {arguments:?}:\n{warnings}");
    }

    let page = |path: &str| fs::read_to_string(workspace.target.join("doc/guest2024").join(path)).unwrap();
    let module = page("documented/index.html");
    for expected in [
        "<p>Outer docs.",
        "Inner docs.</p>",
        "Its graph has 3 states and 2 transitions.",
        "<code>(\"```[x]&lt;b&gt;\") 0</code>, the best solution has 2 moves and costs 14:",
        "Say('`') Say('[')",
    ] {
        assert!(module.replace("&quot;", "\"").replace("&#39;", "'").contains(expected), "{expected} in {module}");
    }
    assert!(!module.contains("rust-example-rendered"), "the solution has become a doctest");
    let variant = page("documented/long/index.html");
    assert!(variant.contains("<p>An indented block,\nwhich is no code.</p>") && variant.contains("… 950 more …"));
    for (path, expected) in [
        ("enum.Side.html", "Docs of a type."),
        ("enum.Move.html", "Docs of the moves."),
        ("enum.Move.html", "Docs of a move."),
        ("struct.State.html", "Docs of the state."),
        ("struct.State.html", "Docs of a field."),
        ("constant.START.html", "<p>Docs of the start.</p>"),
        ("constant.LEVELS.html", "Docs of a level."),
        ("constant.LAST.html", "Docs of a const."),
    ] {
        assert!(page(&format!("documented/{path}")).contains(expected), "{expected}");
    }
}
