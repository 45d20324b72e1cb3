//! A command line for any puzzle.
//!
//! ```no_run
#![doc = include_str!("../../search/example.rs")]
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
//! | `info` | counts states, transitions, dead ends and deadlocks, and reports on each level and each table |
//! | `check` | proves the claims, and that every start and level can be won |
//! | `graph` | draws the graph, for Graphviz or Mermaid, or writes it as JSON or as a web page |
//! | `why` | says what each sentence of a move makes of a state |
//! | `play` | lets a person play at a prompt |
//!
//! The exit code is 0 on success, 1 when there is no solution or a claim fails, and 2 on bad input, a fault or a spent
//! budget.

mod answer;
mod arguments;
mod builder;
mod check;
mod design;
mod failure;
mod graph;
mod info;
mod origin;
mod play;
mod progress;
mod solve;
mod why;
mod words;

use std::env;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::prelude::rust_2024::*;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use answer::Query;
use arguments::budget;
pub use builder::Cli;
use clap::{ArgMatches, Command};
use failure::Failure;
use origin::{Chosen, Pack};
#[doc(hidden)]
pub use {arguments::commands, check::Reporter};

use super::json::Json;
use super::program::Program;
use super::view::View;
use crate::Puzzle;

/// Runs the command line of the puzzle whose state is `S`, on the program's arguments.
pub fn run<S: Puzzle>() -> ExitCode {
    run_with::<S>(env::args_os())
}

/// Runs it on other arguments. The first is the program's name, which the help and the errors repeat.
///
/// ```
#[doc = include_str!("../../search/example.rs")]
/// let code = solver::cli::run_with::<frog::State>(["frog", "solve", "--from", "2"]);
/// assert_eq!(code, std::process::ExitCode::SUCCESS);
/// ```
pub fn run_with<S: Puzzle>(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    Cli::<S>::new().run_with(args)
}

/// How a command ends. The value is the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// There is no solution, or a claim is false.
    Refuted = 1,
    /// What went wrong has been reported.
    Failed = 2,
}

fn main(view: &dyn View, args: Vec<OsString>) -> ExitCode {
    parse_arguments(arguments::command(view), &args)
        .map_or_else(|code| code, |matches| finish(view, matches.subcommand().expect("one is required"), None))
        .into()
}

/// The name of a command, and its options.
#[doc(hidden)]
pub type Request<'a> = (&'a str, &'a ArgMatches);

/// Runs one of [`commands`] on `S`, and gives its exit code.
#[doc(hidden)]
pub fn execute<S: Puzzle>(request: Request<'_>, reporter: Reporter<'_>) -> u8 {
    finish(&Program::<S>::new(0, None), request, Some(reporter))
}

/// What `args` ask of `command`, or else the exit code after the help or an error.
#[doc(hidden)]
pub fn parse_arguments(command: Command, args: &[OsString]) -> Result<ArgMatches, u8> {
    // clap asks anstream whether to colour, so the rest does too.
    console::set_colors_enabled(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    console::set_colors_enabled_stderr(AutoStream::choice(&io::stderr()) != ColorChoice::Never);
    command.try_get_matches_from(args).map_err(|error| {
        let _ = error.print();
        if error.use_stderr() && args.iter().any(|argument| argument == "--json") {
            write_json_error(error.to_string().trim_start_matches("error: ").trim_end(), &mut io::stdout());
        }
        (if error.use_stderr() { Exit::Failed } else { Exit::Done }) as u8
    })
}

fn finish(view: &dyn View, request: Request<'_>, reporter: Option<Reporter<'_>>) -> u8 {
    let out = &mut BufWriter::new(io::stdout());
    let result = run_command(view, request, reporter, out);
    if let Err(Failure::Explained { message, .. }) = &result
        && arguments::wants_json(request)
    {
        write_json_error(message, out);
    }
    let exit = match (out.flush(), result) {
        (_, Err(failure)) => failure.report(view),
        (Err(error), _) if error.kind() != io::ErrorKind::BrokenPipe => Failure::from(error).report(view),
        (_, Ok(exit)) => exit,
    };
    exit as u8
}

fn write_json_error(message: &str, out: &mut dyn Write) {
    let _ = writeln!(out, "{}", Json::Object(Json::error(message)));
}

fn run_command(
    view: &dyn View,
    request @ (command, options): Request<'_>,
    reporter: Option<Reporter<'_>>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (chosen, json) = (|| Chosen::read(view, options), arguments::wants_json(request));
    let query = || chosen()?.first(view).map(|origin| Query::new(origin.first().clone(), budget(options)));
    match command {
        "solve" => {
            let (algorithm, stats) = (options.get_one("search").copied(), options.get_flag("stats"));
            solve::Solve { view, algorithm, is_any: options.get_flag("any"), budget: budget(options), stats, json }
                .run(&chosen()?, out)
        }
        "hint" => solve::hint(view, &query()?, json, out),
        "info" => info::info(view, &chosen()?, budget(options), json, out),
        "check" => {
            let as_page = options.get_one::<String>("format").is_some_and(|format| format == "html");
            let seed = options.get_flag("simulate").then(|| options.get_one("seed").copied().unwrap_or(0));
            let pack = options.get_one::<PathBuf>("board").map(|path| Pack::open(view, path)).transpose()?;
            check::check(view, pack, budget(options), seed, as_page, reporter, out)
        }
        "why" => {
            let text = options.get_one::<String>("move").expect("it is required");
            let from = chosen()?.first(view)?.first().clone();
            let mv = play::one_move(view, &from, text).map_err(Failure::new)?;
            why::why(view, &from, mv, out).map(|()| Exit::Done)
        }
        "graph" => graph::graph(view, chosen()?, options, out),
        _ if options.get_one::<PathBuf>("board").is_some_and(|path| origin::is_input(path)) => {
            Err(Failure::new("`play` reads its moves from standard input").help("give `--board` the name of a file"))
        }
        _ => play::play(view, &query()?, out),
    }
}
