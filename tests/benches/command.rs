//! Times the command `refal-solver`, as a whole process.
//!
//! `cargo bench -p refal-solver-tests --bench command [-- [FILE] GROUP..]` runs the named groups, or all of them. `pack`
//! needs the full path of a file of Sokoban levels.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use refal_solver_tests::outside::{optimised_command, tests_folder};
use reference::{paxos_commit, sokoban, two_phase_commit};
use solver::{Check, Puzzle, Search};

/// How many of the first levels of a file are checked.
const PACK_LEVELS: usize = 30;
/// The default of `#[graph(max_states)]`.
const EMBEDDED_STATES: u64 = 1_000_000;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    // Only `cargo bench` passes this.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let (files, wanted): (Vec<_>, Vec<_>) =
        arguments.iter().filter(|it| !it.starts_with('-')).partition(|it| Path::new(it).is_absolute());
    let command = optimised_command();
    let groups: [(&str, &dyn Fn()); 3] = [
        ("seed", &|| {
            println!("  solved in {:.1} ms", 1e3 * time(20, &command, "solve", &example("missionaries"), &[]))
        }),
        ("pack", &|| files.first().map_or_else(|| println!("  no file was given"), |file| pack(&command, file))),
        ("large", &|| {
            large::<paxos_commit::State>(&command, "paxos_commit");
            large::<two_phase_commit::eight::State>(&command, "two_phase_commit.eight");
        }),
    ];
    for (name, run) in groups.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("{name}");
        run();
    }
}

fn example(name: &str) -> PathBuf {
    tests_folder().join(format!("../examples/puzzles/{name}.rs"))
}

/// The least seconds of so many `rounds`.
fn best(rounds: usize, run: impl Fn()) -> f64 {
    let timed = |_| {
        let began = Instant::now();
        run();
        began.elapsed().as_secs_f64()
    };
    (0..rounds).map(timed).fold(f64::MAX, f64::min)
}

fn time(rounds: usize, program: &Path, command: &str, file: &Path, options: &[&str]) -> f64 {
    best(rounds, || {
        let output = Command::new(program).arg(command).arg(file).args(options).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    })
}

/// `check` of the example's rules, and of the same game with no grid, on the levels that are small enough to embed.
fn pack(command: &Path, file: &str) {
    let text = String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
    let levels = sokoban::State::read_levels(&text).take(PACK_LEVELS).map(Result::unwrap);
    let small = levels.filter(|&level| Search::new(level).max_states(EMBEDDED_STATES).winnable().is_ok());
    let boards: Vec<_> = small.map(|level| level.show().to_string()).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("command");
    fs::create_dir_all(folder.join("levels")).unwrap();
    // This is where the path of the levels leads from.
    fs::write(folder.join("Cargo.toml"), "").unwrap();
    fs::write(folder.join("levels/sokoban.xsb"), boards.join("\n\n")).unwrap();
    for (name, rules) in [("lines", example("sokoban")), ("numbers", tests_folder().join("benches/pack/by_numbers.rs"))]
    {
        fs::copy(rules, folder.join("rules.rs")).unwrap();
        let seconds = time(5, command, "check", &folder.join("rules.rs"), &[]);
        println!("  {} levels by {name:8}{seconds:.2} s", boards.len());
    }
}

/// `check` against the generated `Check`, both on all cores.
fn large<S: Puzzle>(command: &Path, module: &str) {
    let generated = best(3, || _ = Check::<S>::new().threads(0).watch(|_| ()).run().unwrap());
    let ours = time(3, command, "check", &example(module.split('.').next().unwrap()), &["--module", module]);
    println!("  {module:24}generated {generated:.2} s, command {ours:.2} s: {:.1} times as long", ours / generated);
}
