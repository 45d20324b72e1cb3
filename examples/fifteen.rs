//! Solves a 15-puzzle in the fewest moves, from its rules alone. Its ten trillion states are far too many to embed.
//!
//! `cargo run --release --example fifteen -- 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15`

use std::error::Error;
use std::process::ExitCode;

use reference::sliding::fifteen::State;
use solver::{NoSolution, Solver};

const USAGE: &str = "Give the board row by row, with 0 for the gap: 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15";

/// Reads a board, with or without its parentheses.
fn read(text: &str) -> Result<State, Box<dyn Error>> {
    let state: State = if text.contains('(') { text.parse()? } else { format!("({text})").parse()? };
    match (0..16).find(|tile| !state.board().contains(tile)) {
        Some(tile) => Err(format!("the board has no {tile}").into()),
        None => Ok(state),
    }
}

fn solve(text: &str) -> Result<ExitCode, Box<dyn Error>> {
    let start = read(text).map_err(|error| format!("{error}\n{USAGE}"))?;
    let solution = match Solver::new().threads(0).solve(start) {
        Err(NoSolution::Unsolvable) => {
            println!("The problem has no solution");
            return Ok(ExitCode::FAILURE);
        }
        answer => answer?,
    };
    println!("{} moves of the gap, after {} expansions:", solution.cost(), solution.stats().expanded);
    println!("{}", solution.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    solve(&std::env::args().skip(1).collect::<Vec<_>>().join(" ")).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}
