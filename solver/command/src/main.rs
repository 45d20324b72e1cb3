//! `refal-solver`: the compiler's passes on a file, and then the runtime's own commands on the interpreter.

mod arguments;
mod check;
mod expand;
mod file;
mod interpreted;
mod load;
mod report;
mod watch;

use std::env;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgMatches;
use clap_complete::Shell;
use solver_model::stack::with_stack;
use solver_runtime::__private::command::parse_arguments;

use self::file::File;
use self::report::Reporter;

/// The exit code for rules that the macro or its test would refuse.
const REFUSED: u8 = 1;
/// That for bad usage, and for rules that cannot be run.
const FAILED: u8 = 2;

/// Lowering and formatting recurse on the rules. Only what they use of this is touched.
const STACK_BYTES: usize = 256 << 20;

/// The exit code of a command that cannot go on, and has said why.
type Stopped = u8;

fn main() -> ExitCode {
    let args: Vec<_> = env::args_os().collect();
    let run = || parse_arguments(arguments::command(), &args).and_then(|matches| run(&matches));
    let (Ok(code) | Err(code)) = on_new_thread(run);
    code.into()
}

fn run(matches: &ArgMatches) -> Result<u8, Stopped> {
    let request @ (command, options) = matches.subcommand().expect("a command is required");
    if command == "completions" {
        let (&shell, mut script) = (options.get_one::<Shell>("shell").expect("it is required"), Vec::new());
        clap_complete::generate(shell, &mut arguments::command(), arguments::NAME, &mut script);
        return print(&script);
    }
    let path = options.get_one::<PathBuf>("file").expect("it is required");
    let wanted = options.get_one::<String>("module").map(String::as_str);
    if command == "watch" {
        return watch::watch(path, wanted, options);
    }
    let reporter = &Reporter::new(path, command, options);
    let file = File::read(path, reporter)?;
    match command {
        "check" if !arguments::checks_one(options) => check::check(file, wanted, request, reporter),
        "check" if wanted.is_none() && !options.contains_id("board") => check::each(file, path, options, reporter),
        "expand" => expand::expand(file, wanted, reporter),
        _ => check::run_one(file, wanted, request, reporter),
    }
}

fn on_new_thread(work: impl FnOnce() -> Result<u8, Stopped> + Send) -> Result<u8, Stopped> {
    with_stack(STACK_BYTES, work).unwrap_or_else(|error| Err(report::fail(&format!("cannot start a thread: {error}"))))
}

/// Writes the output, which its reader need not want all of.
fn print(output: &[u8]) -> Result<u8, Stopped> {
    match io::stdout().write_all(output) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(report::fail(&format!("output failed: {error}"))),
        _ => Ok(0),
    }
}
