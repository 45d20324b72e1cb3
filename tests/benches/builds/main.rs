//! Times what a puzzle costs a user's build, under Cargo's default profile.
//!
//! `cargo bench -p refal-solver-tests --bench builds [-- GROUP..]` runs the named groups, or all of them. It needs
//! crates.io for the peers, and `sh` and GNU `time` to cap and to measure memory.

mod inputs;

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use refal_solver_tests::outside::{Workspace, optimised_command, tests_folder, with_full_paths};

const USES_SOLVER: &str = "[dependencies]\nrefal-solver = { path = SOLVER }";
/// The cap on each process's writable memory, in KiB.
const MEMORY_CAP: u32 = 1 << 20;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    // Only `cargo bench` passes this.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let groups: [(&str, fn()); 9] = [
        ("edit", edit),
        ("clean", || clean(USES_SOLVER, &puzzle("missionaries"))),
        ("expanded", expanded),
        ("names", names),
        ("wide", wide),
        ("size", size),
        ("puzzles", puzzles),
        ("large", large),
        ("runaways", runaways),
    ];
    for (name, run) in groups {
        if arguments.len() == 1 || arguments.iter().any(|argument| argument == name) {
            println!("{name}");
            run();
        }
    }
}

fn workspace(name: &str) -> Workspace {
    Workspace::new(format!("{}/builds", env!("CARGO_TARGET_TMPDIR")), name)
}

fn puzzle(name: &str) -> String {
    with_full_paths(&fs::read_to_string(tests_folder().join(format!("../examples/puzzles/{name}.rs"))).unwrap())
}

/// Runs the peer and ours in turn, each after `prepare`, and prints their best times.
fn race(rounds: usize, workspace: &Workspace, command: &[&str], prepare: impl Fn(&str, usize)) {
    let mut best = [f64::MAX; 2];
    for round in 0..rounds {
        for (side, best) in ["peer", "ours"].into_iter().zip(&mut best) {
            prepare(side, round);
            let began = Instant::now();
            workspace.cargo(&[command, &["--offline", "--package", side]].concat());
            *best = best.min(began.elapsed().as_secs_f64());
        }
    }
    println!("  peer {:.2} s, ours {:.2} s: {:.2} of the time", best[0], best[1], best[1] / best[0]);
}

/// `cargo check` after an edit to the 8-puzzle, against a build script that writes its tables with `pathfinding`.
fn edit() {
    let workspace = workspace("edit");
    workspace.add("ours", "2024", USES_SOLVER);
    workspace.add("peer", "2024", "[build-dependencies]\npathfinding = '4'");
    workspace.write("crates/peer/src/lib.rs", inputs::INCLUDES_TABLES);
    workspace.write("crates/peer/baselines.rs", include_str!("../peers/baselines.rs"));
    let edit = |side: &str, round: usize| match side {
        "ours" => workspace.write("crates/ours/src/lib.rs", &format!("// {round}\n{}", puzzle("sliding"))),
        _ => workspace.write("crates/peer/build.rs", &format!("// {round}\n{}", inputs::WRITES_TABLES)),
    };
    ["peer", "ours"].into_iter().for_each(|side| edit(side, usize::MAX));
    workspace.cargo(&["fetch"]);
    race(8, &workspace, &["check"], edit);
}

/// A clean build of a user of the missionaries, against one of a user of logos: in debug, and then in release.
fn clean(dependencies: &str, source: &str) {
    let mut workspace = workspace("clean");
    workspace.target = workspace.root.join("target");
    workspace.add("ours", "2024", dependencies);
    workspace.add("peer", "2024", "[dependencies]\nlogos = '0.16'");
    workspace.write("crates/ours/src/lib.rs", source);
    workspace.write("crates/peer/src/lib.rs", inputs::USES_LOGOS);
    // Cargo builds a path dependency incrementally, which one from a registry is spared.
    workspace.write(".cargo/config.toml", "build.incremental = false");
    workspace.cargo(&["fetch"]);
    for command in [&["build"][..], &["build", "--release"]] {
        race(3, &workspace, command, |_, _| drop(workspace.cargo(&["clean"])));
    }
}

/// The same with what `refal-solver expand` makes of them, on the runtime alone.
fn expanded() {
    let rules = tests_folder().join("../examples/puzzles/missionaries.rs");
    let code = Command::new(optimised_command()).arg("expand").arg(rules).output().unwrap().stdout;
    let runtime = tests_folder().join("../solver/runtime");
    clean(&format!("[dependencies]\nrefal-solver-runtime = {{ path = {runtime:?} }}"), str::from_utf8(&code).unwrap());
}

/// Paxos Commit with names, indexes and records, against the same rules in numbers and positions.
fn names() {
    let workspace = workspace("names");
    let sides = [("peer", include_str!("paxos_in_numbers.rs").to_owned()), ("ours", puzzle("paxos_commit"))];
    sides.iter().for_each(|(side, _)| workspace.add(side, "2024", USES_SOLVER));
    let write = |side: &str, graph: &str, main: &str| {
        let rules = sides[usize::from(side == "ours")].1.replace("#[graph(test)]", graph);
        workspace.write(&format!("crates/{side}/src/main.rs"), &format!("{rules}fn main() {{\n{main}\n}}"));
    };
    print!("  explored in the macro:");
    let explored = |side: &str, round: usize| write(side, "#[graph(max_states = 2_000_000)]", &format!("// {round}"));
    ["peer", "ours"].into_iter().for_each(|side| explored(side, usize::MAX));
    workspace.cargo(&["fetch"]);
    race(3, &workspace, &["check"], explored);
    print!("  explored at run time:");
    let layers = "solver::Search::new(paxos_commit::START).layers().unwrap();";
    ["peer", "ours"].into_iter().for_each(|side| write(side, "#[graph(test)]", layers));
    race(6, &workspace, &["run", "--release"], |_, _| ());
}

/// Raft's election with nine million moves, against the same with no room for a log in a message.
fn wide() {
    let workspace = workspace("wide");
    let write = |side: &str, round: usize| {
        let rules = include_str!("raft_election.rs").replace("577", if side == "ours" { "577" } else { "0" });
        let check = "solver::Check::<raft_election::State>::new().threads(1).run().unwrap()";
        let main = format!("fn main() {{ for _ in 0..20 {{ {check}; }} }}");
        workspace.write(&format!("crates/{side}/src/main.rs"), &format!("// {round}\n{rules}{main}"));
    };
    for side in ["peer", "ours"] {
        workspace.add(side, "2024", USES_SOLVER);
        write(side, usize::MAX);
    }
    workspace.write(".cargo/config.toml", "build.incremental = false");
    workspace.cargo(&["fetch"]);
    print!("  built:");
    race(4, &workspace, &["build", "--release"], write);
    print!("  checked 20 times:");
    race(4, &workspace, &["run", "--release"], |_, _| ());
}

/// What the 8-puzzle's tables add to a release binary.
fn size() {
    let workspace = workspace("size");
    workspace.add("sized", "2024", USES_SOLVER);
    let bytes = |uses: &str| {
        let state = "let state: sliding::State = std::env::args().nth(1).unwrap().parse().unwrap();";
        let main = format!("fn main() {{ {state} println!(\"{{:?}}\", {uses}); }}");
        workspace.write("crates/sized/src/main.rs", &(puzzle("sliding") + &main));
        workspace.cargo(&["build", "--release"]);
        fs::metadata(workspace.target.join(format!("release/sized{}", env::consts::EXE_SUFFIX))).unwrap().len()
    };
    let none = bytes("state");
    let (hints, solution) = ("node.hint(), node.distance()", "node.solution().map(Iterator::last)");
    let edges = "node.edges().collect::<Vec<_>>()";
    for (name, uses) in [
        ("hints", "node.hint()".into()),
        ("and distances", hints.into()),
        ("and solutions", [hints, solution].join(",")),
        ("and edges", [hints, solution, edges].join(",")),
    ] {
        let more = bytes(&format!("sliding::GRAPH.node(state).map(|node| ({uses}))")) - none;
        println!("  {name:24}{:6.2} bytes a state", more as f64 / 181_440.0);
    }
}

/// `cargo check` of each source under the memory cap: its time, its peak memory and its first error.
fn check_each(sources: impl IntoIterator<Item = (String, String)>) {
    let workspace = workspace("check");
    workspace.add("checked", "2024", USES_SOLVER);
    workspace.write("crates/checked/src/lib.rs", "");
    workspace.cargo(&["check"]);
    for (name, source) in sources {
        workspace.write("crates/checked/src/lib.rs", &source);
        let script = format!("ulimit -d {MEMORY_CAP} && exec time -f '%e %M' \"$0\" check --offline --quiet");
        let mut command = Command::new("sh");
        command
            .args(["-c", &script, env!("CARGO")])
            .current_dir(&workspace.root)
            .env("CARGO_TARGET_DIR", &workspace.target);
        let output = String::from_utf8_lossy(&command.output().unwrap().stderr).into_owned();
        let (seconds, kilobytes) =
            output.lines().last().and_then(|line| line.split_once(' ')).expect("GNU time's figures");
        let error = output.lines().find(|line| line.starts_with("error")).unwrap_or_default();
        println!(
            "  {name:24}{seconds:>6} s{:6} MB  {error:.90}",
            kilobytes.parse::<u64>().expect(&output) * 1_024 / 1_000_000
        );
    }
}

/// Each reference puzzle, with its variants.
fn puzzles() {
    let names = include_str!("../../../examples/puzzles/lib.rs").lines();
    let names = names.filter_map(|line| line.strip_prefix("include!(\"")?.strip_suffix(".rs\");"));
    check_each(names.map(|name| (name.to_owned(), puzzle(name))));
}

/// Large graphs that must build.
fn large() {
    check_each(inputs::large());
}

/// Puzzles that must be refused.
fn runaways() {
    check_each(inputs::runaways());
}
