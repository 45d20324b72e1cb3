//! The command `refal-solver`, on files in an empty folder.

use std::fs;
use std::path::PathBuf;

use refal_solver_tests::outside::{Workspace, tests_folder};
use serde_json::json;

use crate::process::{self, Ran};

pub const STAIRS: &str = "mod stairs {
    state { n: 0..=3 }
    moves { Up, Down }
    start 0;
    goal 3;
    Try {
        Up s.n, if s.n >= 0 && s.n < 3 = [s.n + 1];
        Down s.n, if s.n > 0 = [s.n - 1];
        e._ = Imposs;
    }
    assert states == 4;
}
";

/// A hero fetches a key, or goes round the door.
pub const VAULT: &str = "mod vault {
    grid 6 x 3;
    state { size: Size, walls: {Cell}, doors: {Cell}, keys: {Cell}, exit: Cell, hero: Cell, held: 0..=3 }
    moves { Up, Down, Left, Right }
    legend { '.' = ; '#' = walls; 'D' = doors; 'k' = keys; 'E' = exit; '@' = hero; held: 0; }
    levels \"levels.txt\";
    goal { hero: s.c, exit: s.c };
    Try {
        s.d { along s.d: (hero) (keys), held: s.n } = { along: () (hero), held: [s.n + 1] };
        s.d { along s.d: (hero) (doors), held: s.n }, if s.n > 0 = { along: () (hero), held: [s.n - 1] };
        s.d { along s.d: (hero) (!walls !doors) } = { along: () (hero) };
        e._ = Imposs;
    }
    assert levels => shortest < 6;
    assert level 1 => shortest == 3;
}
";

pub struct Folder(pub PathBuf);

impl Folder {
    /// An empty one that is in no crate.
    pub fn new(name: &str) -> Self {
        let path = std::env::temp_dir().join(format!("refal-solver-{}-{name}", std::process::id()));
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    fn run(&self, args: &str) -> Ran {
        self.feed(args, "")
    }

    fn feed(&self, args: &str, input: &str) -> Ran {
        let mut command = process::command(process::path("refal-solver"));
        Ran::from(command.args(args.split(' ')).current_dir(&self.0), input.as_bytes())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

#[track_caller]
fn refused(ran: Ran, pieces: &[&str]) {
    Ran { out: ran.err, err: ran.out, ..ran }.prints(pieces).ending(1);
}

#[test]
fn the_first_puzzle_of_the_readme_is_checked_broken_mended_solved_and_played() {
    let readme = fs::read_to_string(tests_folder().join("../README.md")).unwrap();
    let rules = readme.split("```").find(|block| block.starts_with("rust") && block.contains("puzzle!")).unwrap();
    let (folder, rules) = (Folder::new("readme"), rules.split_once('\n').unwrap().1);
    folder.write("a.rs", rules).run("check a.rs").ending(0);
    refused(
        folder.write("a.rs", rules.replacen("Imposs", "Impos", 1)).run("check a.rs"),
        &["error", "--> a.rs:", "^^^^^"],
    );
    let solution = folder.write("a.rs", rules).run("solve a.rs --json").ending(0).json();
    let moves =
        solution["steps"].as_array().unwrap().iter().map(|step| format!("{}\n", step["move"].as_str().unwrap()));
    folder.feed("play a.rs", &String::from_iter(moves)).prints(&["Solved in", "Nobody can do better"]);
}

#[test]
fn a_false_claim_stops_only_check_and_expand() {
    let folder = Folder::new("false");
    for graph in ["", "#[graph(test)] "] {
        folder.write("a.rs", format!("{graph}{}", STAIRS.replace("states == 4", "never 2")));
        refused(folder.run("check a.rs"), &["a state matches this `never`", "a.rs:11:12", "2  Up"]);
        folder.run("solve a.rs").ending(0).prints(&["Up  1\nUp  2\nUp  3\n"]);
        folder.run("graph a.rs").ending(0).prints(&["digraph"]);
        folder.run("check a.rs --format html").ending(1).prints(&["<!doctype html>", r#""holds":false"#]);
    }
    refused(folder.write("a.rs", STAIRS.replace("== 4", "== 5")).run("expand a.rs"), &["assertion failed"]);
}

#[test]
fn a_fault_is_a_mistake_and_a_spent_budget_is_not() {
    let (folder, tested) = (Folder::new("fault"), format!("#[graph(test)] {STAIRS}"));
    refused(folder.write("a.rs", tested.replace("< 3", "< 4")).run("check a.rs"), &["gives 4", "a.rs:7:42"]);
    folder.write("a.rs", STAIRS.replace("< 3", "< 4")).run("solve a.rs").ending(0).prints(&["Up  3"]);
    folder.write("a.rs", &tested).run("check a.rs --max-states 2").fails_with(&["unfinished", "--max-states"]);
    folder.run("check a.rs").ending(0).prints(&["stairs: The claim holds: 4 states, 6 transitions, depth 3."]);
}

#[test]
fn info_counts_within_a_bound() {
    let rules = STAIRS.replace("0..=3", "0..=1_000_000_000").replace("s.n < 3", "true").replace("goal 3;", "");
    let rules =
        format!("#[graph(test)] {}", rules.replace("assert states == 4", "bound if state.n < 3; assert never 1"));
    let folder = Folder::new("bound");
    let info = folder.write("a.rs", rules).run("info a.rs --json --max-states 99").ending(0).json();
    assert_eq!(json!([info["bounded"], info["states"], info["transitions"], info["depth"]]), json!([true, 3, 4, 2]));
}

#[test]
fn a_claim_about_runs_that_all_leave_the_bound_is_no_pass() {
    let rules = "#[graph(test)] mod m {
        state { sent: 0..=9, done: bool } moves { Resend, Deliver } start 0 false; bound if state.sent < 3;
        Try { Resend s.n s.done = [s.n + 1] s.done; Deliver s.n s._ = s.n true; }
        fair Resend; assert eventually s._ true;
    }";
    refused(Folder::new("leaving").write("a.rs", rules).run("check a.rs"), &["every fair run leaves the bound"]);
}

const LAMPS: &str = "#[graph(test)] mod lamps {
    const N = 30; symmetric type Lamp = 0..=N - 1;
    state { on: [bool; Lamp] } moves { Light(Lamp) } start (false^N);
    Try { Light(s.i) { on[s.i]: false } = { on[s.i]: true }; e._ = Imposs; }
    assert eventually if !(false in state.on);
}";

#[test]
fn info_counts_a_large_symmetric_graph_by_classes() {
    let info = Folder::new("classes").write("a.rs", LAMPS).run("info a.rs --json").ending(0).json();
    assert_eq!(json!([info["states"], info["classes"], info["depth"]]), json!([1 << 30, 31, 30]));
}

#[test]
fn what_a_trace_says_can_be_pasted() {
    let (folder, rules) = (Folder::new("pasted"), LAMPS.replace("30", "2"));
    refused(folder.write("a.rs", &rules).run("check a.rs"), &["`fair Light(e.each);`"]);
    folder.write("a.rs", rules.replace("assert", "fair Light(e.each); assert")).run("check a.rs").ending(0);
    folder.run("info a.rs --from {*on:(true,false)}").ending(0).prints(&["(true false)"]);
}

#[test]
fn a_limit_that_a_wide_move_has_lowered_says_so() {
    let rules = format!("#[graph(test)] {}", STAIRS.replace("Up, Down", "Up, Down, Set(0..=99_999_999_999)"));
    let rules = rules.replace("e._ =", "Set(s.x) s.n, if s.x < s.n = s.x; e._ =");
    let folder = Folder::new("wide");
    for command in ["check a.rs", "play a.rs"] {
        folder.write("a.rs", &rules).run(command).fails_with(&["each state takes 100,000,000,002 tries"]);
    }
    folder.run("why a.rs Set(7)").prints(&["Set(7) is impossible"]);
}

#[test]
fn a_title_that_two_levels_share_names_neither() {
    let folder = Folder::new("titles");
    folder.write("a.rs", VAULT).write("levels.txt", "; Hall\n@..E\n\n; Hall\n@E\n\n; hall\n@.E\n");
    for board in ["", " --board levels.txt"] {
        folder.run(&format!("solve a.rs --level Hall{board}")).fails_with(&["`1` and `2` have the same title"]);
        assert_eq!(folder.run(&format!("solve a.rs --json --level hall{board}")).json()["length"], 2);
    }
}

#[test]
fn a_false_claim_with_a_for_is_one_error_in_every_mode() {
    let folder = Folder::new("for");
    for graph in ["", "#[graph(test)] "] {
        folder.write("a.rs", format!("{graph}{}", STAIRS.replace("states == 4", "for s.k in 1..=3 => eventually s.k")));
        let ran = folder.run("check a.rs").ending(1);
        assert!(ran.err.matches("error:").count() == 1 && ran.err.contains("`s.k = 1`"), "{}", ran.err);
    }
}

#[test]
fn the_warnings_of_a_test_show_their_source() {
    let rules = STAIRS.replace("s.n > 0", "s.n > 3").replace("states == 4", "whenever if state.n > 3 eventually 0");
    let ran = Folder::new("warned").write("a.rs", format!("#[graph(test)] {rules}")).run("check a.rs").ending(0);
    Ran { out: ran.err, err: ran.out, ..ran }.prints(&[
        "`Down` is not legal",
        "a.rs:3:17",
        "tests nothing",
        "a.rs:11:12",
    ]);
}

#[test]
fn a_denied_warning_of_a_test_is_refused() {
    let rules = format!("#[graph(test)] #[deny(unused)] {}", STAIRS.replace("s.n > 0", "s.n > 3"));
    refused(Folder::new("denied").write("a.rs", rules).run("check a.rs"), &["error: the move `Down` is not legal"]);
}

#[test]
fn no_solution_mentions_events_only_where_they_would_give_one() {
    let folder = Folder::new("events");
    for (lands, is_mentioned) in [(3, true), (0, false)] {
        let rules = STAIRS.replace("s.n < 3", "s.n < 1").replace("e._ =", &format!("Gust 1 = {lands}; e._ ="));
        let ran = folder.write("a.rs", rules.replace("start", "events { Gust } start")).run("solve a.rs").ending(1);
        assert_eq!(ran.out.contains("with_events"), is_mentioned, "{}", ran.out);
    }
}

#[test]
fn a_fault_beyond_a_trace_does_not_lose_its_page() {
    let rules = format!("#[graph(test)] {}", STAIRS.replace("< 3", "< 4").replace("states == 4", "never 1"));
    Folder::new("beyond").write("a.rs", rules).run("check a.rs --format html").ending(1).prints(&[r#""faults":[[3,"#]);
}

#[test]
fn modules_are_chosen_by_their_paths() {
    let (folder, low) = (Folder::new("modules"), "variant low { goal 1; assert never 2; } }");
    let second = format!("{}{low}", STAIRS.replace("stairs", "steps").trim_end().trim_end_matches('}'));
    folder.write("a.rs", format!("solver::puzzle! {{ {STAIRS} }}\nfn main() {{ puzzle!({second}); }}"));
    refused(folder.run("check a.rs"), &["assertion failed in `low`"]);
    folder.run("check a.rs --module steps").ending(0).prints(&["steps: The claim holds"]);
    assert_eq!(folder.run("solve a.rs --module steps::low").out, "Up  1\n");
    assert_eq!(folder.run("hint a.rs --json").json()["puzzle"], "stairs");
    folder.run("solve a.rs --module low").fails_with(&["no module `low`", "--module steps.low"]);
    let missing = folder.run("solve a.rs --module other --json").fails_with(&["stairs, steps, steps.low"]);
    assert_eq!(missing.json()["status"], "error");
}

#[test]
fn bad_input_gets_one_error_with_its_line() {
    let folder = Folder::new("bad");
    let check = |text: &str| folder.write("a.rs", text).run("check a.rs");
    refused(check(&STAIRS.replace("Down }", "Down")), &["this `{` is never closed", "a.rs:1:12"]);
    refused(check(&STAIRS.replace("+ 1]", "+ 1)")), &["this `)` does not match the `[` on line 7", "a.rs:7:"]);
    refused(check(&format!("{STAIRS}}}")), &["this `}` closes nothing", "a.rs:13:1"]);
    refused(check(&STAIRS.replace("goal 3", "goal \"3")), &["string is never closed", "a.rs:5:10"]);
    refused(check(&STAIRS.replace("goal 3", "goal “3”")), &["curly quote", "a.rs:5:10"]);
    folder.run("solve a.rs").fails_with(&["curly quote"]);
    for text in ["", "// puzzle! {}", "mod a { fn main() {} }", "puzzle! {}"] {
        check(text).fails_with(&["a.rs has no rules"]);
    }
    let in_macro = format!("macro_rules! m {{\n() => {{ solver::puzzle! {{ {STAIRS} }} }} }}");
    check(&in_macro).fails_with(&["inside a `macro_rules!`", "a.rs:2:17"]);
    check(&format!("{in_macro} puzzle! {{ {STAIRS} }}")).prints(&["stairs: "]).fails_with(&["macro_rules"]);
    folder.write("a.rs", b"\n// \xe9").run("check a.rs").fails_with(&["line 2 is not UTF-8"]);
    folder.run("check b.rs").fails_with(&["cannot read b.rs"]);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let (folder, clean) = (Folder::new("crlf"), format!("/** é\n */\n{}", STAIRS.replace("goal 3", "goal é")));
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let errors = [&clean, &saved].map(|text| folder.write("a.rs", text).run("check a.rs").ending(1).err);
    assert_eq!(errors[0], errors[1]);
    let span = &folder.run("check a.rs --message-format json").json()["spans"][0];
    let byte = |key: &str| usize::try_from(span[key].as_u64().unwrap()).unwrap();
    assert_eq!(&saved[byte("byte_start")..byte("byte_end")], "é");
    assert_eq!([&span["line_start"], &span["column_start"], &span["column_end"]], [7, 10, 11]);
}

#[test]
fn warnings_follow_the_lint_attributes() {
    let (folder, idle) = (Folder::new("lints"), STAIRS.replace("s.n > 0", "s.n * s.n == 2"));
    let check = |outside: &str, inside: &str| {
        folder.write("a.rs", format!("{outside} puzzle! {{ {inside} {idle} }}")).run("check a.rs")
    };
    assert!(check("", "").ending(0).err.starts_with("warning: the move `Down` is not legal"));
    assert_eq!(check("#![allow(unused)]", "").ending(0).err, "");
    assert_eq!(check("#![deny(warnings)]", "#[allow(unused)]").ending(0).err, "");
    refused(check("#![deny(warnings)]", ""), &["error: the move `Down`"]);
    check("#[deny(unused)] fn f() {}", "").ending(0);
}

#[test]
fn why_names_the_test_that_fails() {
    let folder = Folder::new("why");
    folder.write("a.rs", STAIRS.replace("assert states == 4;", "Admiss { 2 = Imposs; s.n = s.n; }"));
    let why = |args: &str| folder.run(&format!("why a.rs {args}"));
    let top =
        why("Up --from 3").ending(0).prints(&["Up is impossible", "line 7:", "`s.n < 3` does not hold", "line 9:"]);
    assert!(!top.out.contains("Down"));
    why("u --from 1").prints(&["Up is refused by `Admiss`", "line 7:", "applies, but", "line 9:", "not tried"]);
    why("Down --from 1").prints(&["Down is legal", "line 8:", "applies, and gives\n    0\n"]);
    why("Left").fails_with(&["expected one of the moves `Up | Down`"]);
    process::puzzles(&["missionaries", "why", "C", "--from", r#"R ("MMMCCC") ()"#])
        .prints(&["`boat` is R", "`right` is ()"]);
}

#[test]
fn info_reports_on_each_level_by_its_title() {
    let folder = Folder::new("report");
    folder.write("rules/a.rs", VAULT).write("Cargo.toml", "");
    folder.write("levels.txt", "; Locked\n@kDE.\n\n; Way round\n@kDE\n....\n\n; Two doors\nDk@DE\n");
    folder.run("info rules/a.rs").ending(0).prints(&["1  Locked", "3 moves", "0%  9, 10, 11\n", "line 10: s.d"]);
    let info = folder.run("info rules/a.rs --json").json();
    let row = |level: usize| {
        let level = &info["levels"][level];
        let lines: Vec<_> = level["needs"].as_array().unwrap().iter().map(|it| &it["line"]).collect();
        json!([level["title"], level["length"], level["best_solutions"], level["states"], level["stuck"], lines])
    };
    // The start, two places with the key, three with the door open, and the exit. None is past the exit.
    assert_eq!(row(0), json!(["Locked", 3, 1, 7, 0, [9, 10, 11]]));
    assert_eq!(row(1)[5], json!([11]));
    // The key may be spent on the wrong door, which leaves three places to be stuck in.
    assert_eq!(row(2), json!(["Two doors", 4, 1, 10, 3, [9, 10, 11]]));
    assert!(folder.run("info rules/a.rs --json --level 2 --max-states 9").json()["levels"].is_array());
}

#[test]
fn check_takes_other_boards() {
    let folder = Folder::new("boards");
    folder.write("a.rs", VAULT).write("levels.txt", "@kDE\n");
    let check = |boards: &str| folder.feed("check a.rs --board -", boards);
    check("@E\n\n@.E\n").ending(0).prints(&["The claim holds", "Every level can be won"]);
    refused(check("@E\n\n; Shut\n@DE\n"), &["`2`", "Shut"]);
    refused(check("@kDkDE\n\n@.#..\n.....\n....E\n"), &["assertion failed", "shortest < 6"]);
    refused(check("@E\n\n@@E\n"), &["level 2"]);
}

#[test]
fn a_fault_shows_its_board() {
    let folder = Folder::new("board");
    folder.write("a.rs", VAULT.replace("0..=3", "0..=1")).write("levels.txt", "@kDE\n");
    folder.feed("hint a.rs --board -", "@kk.E").fails_with(&["went wrong", "The board at fault:\n.@k.E\n"]);
    let pack = folder.feed("solve a.rs --board -", "@kk.E").ending(2).prints(&["The board at fault:\n.@k.E\n"]);
    assert!(!pack.out.contains("@kk"));
}

#[test]
fn what_rests_on_an_estimate_says_so() {
    let (folder, rules) =
        (Folder::new("estimate"), STAIRS.replace("assert states == 4;", "Estimate { s.n = [3 - s.n]; }"));
    for (graph, trusts) in
        [("", json!(null)), ("#[graph(winnable)]", json!(true)), ("#[graph(solutions)]", json!(true))]
    {
        folder.write("a.rs", format!("{graph} {rules}"));
        assert_eq!(folder.run("solve a.rs --json").json()["trusts_estimate"], trusts);
        assert_eq!(folder.run("info a.rs --json").json()["solution"]["trusts_estimate"], trusts);
    }
    folder.write("a.rs", format!("#[graph(winnable)] {rules}"));
    assert_eq!(folder.run("graph a.rs --format json").json()["trusts_estimate"], true);
}

#[test]
fn completions_and_help_name_the_commands() {
    let folder = Folder::new("help");
    folder.run("completions bash").ending(0).prints(&["--message-format"]);
    folder.run("--help").ending(0).prints(&["solve", "watch", "expand", "Examples:"]);
}

#[test]
#[ignore = "slow"]
fn every_example_expands_to_code_that_builds_on_the_runtime_alone() {
    let workspace = Workspace::new(env!("CARGO_TARGET_TMPDIR"), "expanded");
    let runtime = tests_folder().join("../solver/runtime");
    workspace.add("expanded", "2024", &format!("[dependencies]\nrefal-solver-runtime = {{ path = {runtime:?} }}"));
    let mut code = String::from("#![deny(warnings)]\n");
    for file in fs::read_dir(tests_folder().join("../examples/puzzles")).unwrap().map(|it| it.unwrap().path()) {
        if !file.ends_with("lib.rs") {
            code += &process::example("refal-solver", &["expand", file.to_str().unwrap()], "").ending(0).out;
        }
    }
    assert!(!code.contains("include_bytes"));
    let check = "assert_eq!(solver_runtime::Solver::new().solve(missionaries::START).unwrap().cost(), 11)";
    workspace.write("crates/expanded/src/main.rs", &format!("{code}fn main() {{ {check} }}"));
    workspace.cargo(&["run", "--offline"]);
}

#[test]
fn a_page_or_a_simulation_covers_every_module() {
    let (folder, variant) = (Folder::new("each"), "assert never 3;\n#[graph(test)] variant high { const TOP = 3; }");
    let rules =
        STAIRS.replace("goal 3;", "const TOP = 2;").replace("< 3", "< TOP").replace("assert states == 4;", variant);
    folder.write("a.rs", rules).run("check a.rs --module stairs --format html").ending(0);
    folder.run("check a.rs --format html").ending(1).prints(&["<!doctype html>", r#""holds":false"#]);
    refused(folder.run("check a.rs --simulate --max-states 1000"), &["`stairs` broke no claim", "failed in `high`"]);
}

#[test]
fn info_blames_the_sentence_that_rules_a_means_out() {
    let (folder, lights) =
        (Folder::new("blame"), "state { on: {0..=11} } moves { Flip(0..=11), Other } start {0 2}; goal {};");
    let flip = "Flip(s.c) {..} = {[for s.x in 0..=11, if (s.x in state.on) != (s.x == s.c) => s.x]};";
    let ring = "state { r: [1..=8; 8] } moves { A, B } start (3 7 1 8 2 6 5 4); goal ([1..=8]);";
    let turn = "A (s.x e.r) = (e.r s.x); B (s.x s.y e.r) = (s.y s.x e.r);";
    for (items, added, usual, expected) in [
        (lights, "Flip(3) {0 e._} = Imposs;", flip, "line 2: `Flip(3) {0 e._} = Imposs` allows `Flip(3)` in some"),
        (lights, "Other {..} = {};", flip, "line 2: `Other {..} = {}` sets an atom whatever it was"),
        (lights, "Other {..} = {[for s.x in state.on => [11 - s.x]]};", flip, "pattern databases  yes"),
        (ring, "B (1 s.y e.r) = (1 1 e.r);", turn, "line 2: `B` drops, copies or makes a piece"),
    ] {
        let rules = format!("#[graph(runtime)] mod m {{ {items} Try {{\n{added}\n{usual} e._ = Imposs; }} }}");
        folder.write("a.rs", rules).run("info a.rs --max-states 1").prints(&[expected]);
    }
}

#[test]
fn a_refused_level_is_given_the_innermost_reason() {
    let rules = |inner: &str| {
        let admiss =
            format!("Admiss {{ /** Outer. */ {{..}} = <F {{..}}>; }} F(State) -> State {{ {inner} {{..}} = Imposs; }}");
        VAULT.replace("assert levels => shortest < 6;", &admiss).replace("level 1", "level \"First\"")
    };
    let folder = Folder::new("reasons");
    folder.write("levels.txt", "; First\n@..E\nTitle:\n");
    refused(folder.write("a.rs", rules("")).run("check a.rs"), &["note: Outer."]);
    refused(folder.write("a.rs", rules("/** Inner. */")).run("check a.rs"), &["note: Inner."]);
}

#[test]
fn work_follows_the_board_and_the_messages_and_not_their_types() {
    let lines = "#[graph(max_steps = 100_000)] mod lines {
        grid 64 x 64; state { man: Cell, size: Size } legend { '.' = ; '@' = man; } moves { Up, Down, Left, Right }
        start <Read ((\"@...\") (\"....\"))>;
        Try { s.d { along s.d: (!man) (!man) (!man) (!man) (!man) } = {..}; s.d { along s.d: (man) () } = { along: () (man) }; e._ = Imposs; }
        assert states == 8;
    }";
    let net = "#[graph(max_steps = 50_000_000)] mod net {
        state { net: {0..=100_000; ..=100}, got: bool } moves { Receive(0..=100_000) } start {[1..=100]} false;
        Try { Receive(s.m) {s.m e.rest} false = {e.rest} true; e._ = Imposs; }
        assert states == 101;
    }";
    Folder::new("work").write("a.rs", format!("{lines} {net}")).run("check a.rs").ending(0);
}

#[test]
fn a_page_plays_each_false_claim() {
    let rules = STAIRS.replace("assert states == 4", "assert never 1; assert never 3");
    let folder = Folder::new("two-claims");
    let page = folder.write("a.rs", rules).run("check a.rs --format html").ending(1);
    page.prints(&[r#""claim":"never 1""#, r#""claim":"never 3""#]);
}

#[test]
fn play_blames_the_argument_of_a_name_in_another_case() {
    let folder = Folder::new("arguments");
    folder.write("a.rs", LAMPS).feed("play a.rs", "light x\n").prints(&["other arguments, as in Light(0)"]);
}

#[test]
fn a_graph_keeps_within_the_bound() {
    let rules = "#[graph(test)] mod m {
        state { n: 0..=9 } moves { Up } start 0; Try { Up s.n = [s.n + 1]; } bound if state.n < 3;
    }";
    let folder = Folder::new("bounded-graph");
    let graph = folder.write("a.rs", rules).run("graph a.rs --format json").ending(0).json();
    assert_eq!(graph["states"].as_array().unwrap().len(), 3);
    folder.run("graph a.rs").ending(0).prints(&["digraph"]);
    folder.run("check a.rs --format html").ending(0).prints(&["<!doctype html>"]);
}

#[test]
fn check_names_each_bad_board_and_gives_no_count_that_is_not_true() {
    let folder = Folder::new("bad-boards");
    folder.write("a.rs", VAULT.replace("assert", "// ")).write("levels.txt", "@..E\n");
    folder.write("b.txt", "...E\n\n@#E\n\n@..\n");
    refused(
        folder.run("check a.rs --board b.txt"),
        &["level 1 has no `@`", "level 3 has no `E`", "from the level `2`"],
    );
    folder.run("check a.rs --board levels.txt").ending(0).prints(&["searches met"]);
}
