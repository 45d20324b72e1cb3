//! Measures a pack of Sokoban levels under the rules of `examples/puzzles/sokoban.rs`.
//!
//! `cargo bench -p refal-solver-tests --bench pack -- FILE [GROUP..]` runs the named groups, or all of them. `FILE` is a
//! full path. It needs GNU `time` to measure memory.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use refal_solver_tests::outside::Workspace;
use reference::sokoban::State;
use solver::{Puzzle, Search, Solver};

const RULES: &str = include_str!("../../../examples/puzzles/sokoban.rs");
/// The same game with no grid, as the peer of its lines.
const BY_NUMBERS: &str = include_str!("by_numbers.rs");
/// How many of the first levels are a game's, to be counted and embedded.
const GAME_LEVELS: usize = 30;
/// The default of `#[graph(max_states)]`.
const EMBEDDED_STATES: u64 = 1_000_000;

fn main() {
    let mut arguments: Vec<String> = env::args().skip(1).collect();
    // Only `cargo bench` passes this.
    let is_bench = arguments.iter().any(|argument| argument == "--bench");
    arguments.retain(|argument| !argument.starts_with('-'));
    let Some((path, wanted)) = arguments.split_first().filter(|_| is_bench) else {
        return eprintln!("`pack` takes the path of a file of Sokoban levels");
    };
    let file = fs::read(path).expect("the first argument is the full path of a file");
    let levels: Vec<_> = State::read_levels(&String::from_utf8_lossy(&file)).map(Result::unwrap).collect();
    let game = &levels[..levels.len().min(GAME_LEVELS)];
    let groups: [(&str, &dyn Fn()); 5] = [
        ("figures", &|| figures(game)),
        ("build", &|| build(game, RULES)),
        ("by_numbers", &|| build(game, BY_NUMBERS)),
        ("walls", &|| walls(game)),
        ("solve", &|| solve(&levels)),
    ];
    for (name, run) in groups.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("{name}");
        run();
    }
}

/// How many states `Estimate` does not rule out, unless there are more than `limit`.
fn hopeful_states<S: Puzzle>(level: S, limit: u64) -> Option<u64> {
    let search = Search::new(level).allow(|_, _, to: S| to.estimate().unwrap().is_some());
    Some(search.max_states(limit).layers().ok()?.iter().sum())
}

/// Each level's number, fewest moves, states without a box in a corner, and winnable states.
fn figures(levels: &[State]) {
    for (&level, number) in levels.iter().zip(1..) {
        let space = Search::new(level).winnable().unwrap();
        let moves = space.node(level).and_then(|node| node.distance()).expect("the level can be won");
        println!("{number} {moves} {} {}", hopeful_states(level, u64::MAX).unwrap(), space.len());
    }
}

fn workspace(names: &[&str]) -> Workspace {
    let workspace = Workspace::new(format!("{}/builds", env!("CARGO_TARGET_TMPDIR")), "pack");
    _ = fs::remove_dir_all(workspace.root.join("crates"));
    for name in names {
        workspace.add(name, "2024", "[dependencies]\nrefal-solver = { path = SOLVER }");
    }
    workspace
}

fn binary(workspace: &Workspace, name: &str) -> PathBuf {
    workspace.target.join(format!("release/{name}{}", env::consts::EXE_SUFFIX))
}

/// The time of a build after an edit, and the size of the tables, for the levels that can be embedded.
fn build(levels: &[State], rules: &str) {
    let workspace = workspace(&["game"]);
    let small = levels.iter().filter(|&&level| hopeful_states(level, EMBEDDED_STATES).is_some());
    let boards: Vec<_> = small.map(|level| level.show().to_string()).collect();
    let edit = |round: usize, answer: &str| {
        let pack = format!("; edit {round}\n{}\n", boards.join("\n\n"));
        workspace.write("crates/game/levels/sokoban.xsb", &pack);
        let state = "let state = sokoban::LEVELS[std::env::args().len()].1.step(sokoban::Move::Up).unwrap();";
        let main = format!("fn main() {{ {state} println!(\"{{:?}}\", {answer}); }}");
        workspace.write("crates/game/src/main.rs", &format!("{rules}{main}"));
    };
    println!("  {} levels", boards.len());
    for command in [&["check", "--offline"][..], &["build", "--offline", "--release"]] {
        let times = (0..4).map(|round| {
            edit(round, "sokoban::GRAPH.node(state).and_then(|node| node.hint())");
            let began = Instant::now();
            workspace.cargo(command);
            began.elapsed().as_secs_f64()
        });
        println!("  cargo {}: {:.2} s", command[0], times.fold(f64::MAX, f64::min));
    }
    let size = || fs::metadata(binary(&workspace, "game")).unwrap().len();
    let with_hints = size();
    edit(0, "state.is_goal() == Ok(true)");
    workspace.cargo(&["build", "--offline", "--release"]);
    println!("  hints add {} bytes to the binary", with_hints - size());
}

/// Breadth first on the first level that is too large to embed, read at run time, against rules made for that level
/// and against those by numbers.
fn walls(levels: &[State]) {
    let Some(level) = levels.iter().find(|&&level| hopeful_states(level, EMBEDDED_STATES).is_none()) else { return };
    const SIDES: [&str; 3] = ["peer", "numbers", "ours"];
    let (workspace, rows) = (workspace(&SIDES), level.show().to_string());
    let main = |start: &str| {
        format!("fn main() {{ print!(\"{{}}\", solver::Search::new({start}).breadth_first().unwrap().cost()); }}")
    };
    workspace.write("crates/peer/src/main.rs", &(made_for(&rows) + &main("fitted::START")));
    let read = "sokoban::State::read(&std::env::args().nth(1).unwrap()).unwrap()";
    for (side, rules) in [("numbers", BY_NUMBERS), ("ours", RULES)] {
        workspace.write(&format!("crates/{side}/src/main.rs"), &format!("{rules}{}", main(read)));
        workspace.write(&format!("crates/{side}/levels/sokoban.xsb"), "#####\n#@$.#\n#####\n");
    }
    workspace.cargo(&["build", "--offline", "--release"]);
    let mut best = [[f64::MAX; 2]; 3];
    for _ in 0..3 {
        let [peer, numbers, ours] = [0, 1, 2].map(|side| {
            let program = binary(&workspace, SIDES[side]);
            let output = Command::new("time").args(["-f", "%U %S %M"]).arg(program).arg(&rows).output().unwrap();
            let figures = String::from_utf8(output.stderr).unwrap();
            let figures: Vec<f64> = figures.split_whitespace().map(|it| it.parse().expect(&figures)).collect();
            best[side] = [best[side][0].min(figures[0] + figures[1]), best[side][1].min(figures[2] * 1024.0 / 1e6)];
            output.stdout
        });
        assert!(peer == ours && numbers == ours, "the sides disagree");
    }
    for (place, unit) in ["s", "MB"].into_iter().enumerate() {
        let [peer, numbers, ours] = best.map(|side| side[place]);
        println!("  made for it {peer:.2} {unit}, read at run time {ours:.2} {unit}: {:.2} times", ours / peer);
        println!("  by numbers {numbers:.2} {unit}, by lines {ours:.2} {unit}: {:.2} times", ours / numbers);
    }
}

/// Rules for one level, whose state has only the man and the boxes, on a board of the level's size.
fn made_for(rows: &str) -> String {
    let (width, height) = (rows.lines().map(str::len).max().unwrap(), rows.lines().count());
    let squares: String = rows.lines().map(|row| format!("{row:width$}")).collect();
    let cells = |kinds: &str| squares.match_indices(|it| kinds.contains(it)).map(|(at, _)| format!("{at} ")).collect();
    let [man, boxes, walls, targets]: [String; 4] = ["@+", "$*", "#", ".*+"].map(cells);
    let (_, moves) = BY_NUMBERS.split_once("Try {").unwrap();
    let moves = moves.split_once("///").unwrap().0.replace("state.walls", "WALLS");
    format!(
        "solver::puzzle! {{ #[graph(runtime)] mod fitted {{
            const W = {width}; const WALLS = {{{walls}}}; type Cell = 0..=W * {height} - 1;
            state {{ man: Cell, boxes: {{Cell}} }} moves {{ Up, Down, Left, Right }}
            start {man} {{{boxes}}}; goal s._ {{{targets}}};
            Try {{ {moves}
        }} }}\n"
    )
}

/// Every level, within the default budget.
fn solve(levels: &[State]) {
    let (solver, began, mut solved) = (Solver::new(), Instant::now(), 0);
    for (&level, number) in levels.iter().zip(1..) {
        let (began, mut stored) = (Instant::now(), 0);
        let found = solver.solve_watched(level, |stats| stored = stats.stored).map(|solution| solution.cost());
        solved += usize::from(found.is_ok());
        println!("  {number:4} {:18}{stored:10} states {:6.1} s", format!("{found:?}"), began.elapsed().as_secs_f64());
    }
    println!("  {solved} of {} in {:.0} s", levels.len(), began.elapsed().as_secs_f64());
}
