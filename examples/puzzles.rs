//! The command line, for every puzzle in `puzzles/`.
//!
//! `cargo run --features cli --example puzzles -- missionaries solve`

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, iter};

use solver::cli::run_with;

/// A puzzle's name, and its command line.
type Entry = (&'static str, fn(Vec<OsString>) -> ExitCode);

/// An entry for each path, named by its parts with dots between them.
macro_rules! entries {
    ($($puzzle:ident $(:: $variant:ident)*),* $(,)?) => {
        &[$((
            concat!(stringify!($puzzle) $(, ".", stringify!($variant))*),
            run_with::<reference::$puzzle $(:: $variant)*::State>,
        )),*]
    };
}

const ENTRIES: &[Entry] = entries! {
    allocator,
    alternating_bit,
    ball_sort,
    bridge, bridge::quicker,
    bulgarian,
    cellar,
    conversion,
    drive,
    dungeon, dungeon::without_keys,
    german, german::three,
    hanoi, hanoi::four_pegs, hanoi::four_pegs::ten_discs,
    jealous,
    jtag,
    jugs,
    knight,
    leaper, leaper::wide,
    lights_out,
    missionaries, missionaries::four_pairs,
    pancakes, pancakes::nine,
    paxos_commit, paxos_commit::alone,
    pegs, pegs::six,
    peterson, peterson::greedy,
    quarry,
    queens, queens::six, queens::three,
    raft,
    raft_election,
    river, river::four_in_two, river::four_in_three, river::five_in_three, river::six_in_three, river::crowd,
    sliding, sliding::two_by_five, sliding::fifteen,
    sokoban,
    termination,
    top_spin, top_spin::six,
    two_phase_commit, two_phase_commit::five, two_phase_commit::eight,
    wolf_goat_cabbage,
};

fn main() -> ExitCode {
    let mut args = env::args_os().skip(1);
    let typed = args.next().unwrap_or_default().to_string_lossy().into_owned();
    let wanted = typed.to_lowercase().replace("::", ".").replace('/', ".").replace('-', "_");
    if let Some((name, run)) = ENTRIES.iter().find(|(name, _)| *name == wanted) {
        return run(iter::once(format!("puzzles {name}").into()).chain(args).collect());
    }

    let names: String = ENTRIES.iter().map(|(name, _)| format!("\n  {name}")).collect();
    let usage = format!(
        "Usage: puzzles NAME COMMAND\n\n\
         The commands are solve, hint, info, check, graph and play; `puzzles NAME --help` describes them.\n\n\
         Puzzles:{names}"
    );
    let (_, code) = match typed.as_str() {
        "-h" | "--help" | "help" => (writeln!(io::stdout(), "{usage}"), 0),
        "" => (writeln!(io::stderr(), "{usage}"), 2),
        _ => (writeln!(io::stderr(), "error: there is no puzzle called {typed:?}\n\n{usage}"), 2),
    };
    ExitCode::from(code)
}
