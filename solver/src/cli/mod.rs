//! A command line for any puzzle.
//!
//! ```no_run
#![doc = include_str!("../search/example.rs")]
//!
//! fn main() -> std::process::ExitCode {
//!     solver::cli::run::<frog::State>()
//! }
//! ```
//!
//! | Command | Does |
//! |---|---|
//! | `solve` | prints the best solution: one move and its state a line |
//! | `hint` | prints the next best move and the distance left |
//! | `info` | counts states, transitions and dead ends, and gives each level's distance and each table's size |
//! | `graph` | draws the graph, for Graphviz or Mermaid |
//! | `play` | lets a person play at a prompt |
//!
//! The exit code is 0 on success, 1 when there is no solution, and 2 on bad input, a fault or a spent budget.

mod arguments;
mod failure;
mod info;
mod json;
mod model;
mod play;
mod progress;
mod solve;
mod typed;
mod words;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::prelude::rust_2024::*;
use std::process::ExitCode;
use std::{env, format, vec};

use anstream::{AutoStream, ColorChoice};
use arguments::{Format, Request};
use failure::Failure;
use json::Json;
use model::Model;
pub use typed::Cli;

use crate::{PictureError, Puzzle};

/// Runs the command line of the puzzle whose state is `S`, on the program's arguments.
pub fn run<S: Puzzle>() -> ExitCode {
    run_with::<S>(env::args_os())
}

/// Runs it on other arguments. The first is the program's name, which the help and the errors repeat.
///
/// ```
#[doc = include_str!("../search/example.rs")]
/// let code = solver::cli::run_with::<frog::State>(["frog", "solve", "--from", "2"]);
/// assert_eq!(code, std::process::ExitCode::SUCCESS);
/// ```
pub fn run_with<S: Puzzle>(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    Cli::<S>::new().run_with(args)
}

/// How a command ends, unless it fails. The value is the exit code.
#[derive(Clone, Copy)]
enum Outcome {
    Done = 0,
    NoSolution = 1,
}

const FAILED: u8 = 2;

fn main(model: &dyn Model, args: Vec<OsString>) -> ExitCode {
    // clap asks anstream whether to colour, so the rest does too.
    console::set_colors_enabled(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    console::set_colors_enabled_stderr(AutoStream::choice(&io::stderr()) != ColorChoice::Never);
    let matches = match arguments::command(model).try_get_matches_from(&args) {
        Ok(matches) => matches,
        Err(error) => {
            let _ = error.print();
            if error.use_stderr() && args.iter().any(|argument| argument == "--json") {
                write_json_error(error.to_string().trim_start_matches("error: ").trim_end(), &mut io::stdout());
            }
            return if error.use_stderr() { ExitCode::from(FAILED) } else { ExitCode::SUCCESS };
        }
    };
    let out = &mut BufWriter::new(io::stdout());
    let result = Request::read(model, &matches).and_then(|request| answer(model, &request, out));
    if let Err(Failure::Explained { message, .. }) = &result
        && arguments::wants_json(&matches)
    {
        write_json_error(message, out);
    }
    match (out.flush(), result) {
        (_, Err(failure)) => failure.report(),
        (Err(error), _) if error.kind() != io::ErrorKind::BrokenPipe => Failure::from(error).report(),
        (_, Ok(outcome)) => ExitCode::from(outcome as u8),
    }
}

fn write_json_error(message: &str, out: &mut dyn Write) {
    let _ = writeln!(out, "{}", Json::Object(vec![("status", Json::text("error")), ("message", Json::text(message))]));
}

fn answer(model: &dyn Model, request: &Request, out: &mut dyn Write) -> Result<Outcome, Failure> {
    match *request {
        Request::Solve { ref query, stats, json } => solve::solve(model, query, stats, json, out),
        Request::Hint { ref query, json } => solve::hint(model, query, json, out),
        Request::Info { budget } => info::info(model, budget, out),
        Request::Graph { format, limit } => graph(model, format, limit, out),
        Request::Play { ref query } => play::play(model, query, out),
    }
}

fn graph(model: &dyn Model, format: Format, limit: usize, out: &mut dyn Write) -> Result<Outcome, Failure> {
    const RAISE: &str = "`--limit N` draws up to N states";
    let picture = model.picture(limit).map_err(|error| match error {
        PictureError::Fault(fault) => fault.into(),
        _ => Failure::new(error).help(RAISE),
    })?;
    let text = match format {
        Format::Dot => picture.dot(),
        Format::Mermaid => picture.mermaid(),
    };
    out.write_all(text.as_bytes())?;
    out.flush()?;
    if !picture.is_whole() {
        words::note(&format!("The graph is cut to the best solution and its neighbours; {RAISE}."));
    }
    Ok(Outcome::Done)
}
