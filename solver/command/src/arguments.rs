//! The commands and their options, around those that a compiled program has too.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;
use solver_runtime::__private::command::commands;

pub const NAME: &str = "refal-solver";

const AFTER_HELP: &str = "\
Examples:
  refal-solver check river.rs
  refal-solver info river.rs --module missionaries.four_pairs
  refal-solver play sokoban.rs --level 3
  refal-solver why jugs.rs Empty --from '3 0'
  refal-solver graph jugs.rs | dot -Tsvg > jugs.svg
  refal-solver watch sokoban.rs --page
  source <(refal-solver completions bash)

The exit code is 0 on success, 1 when there is no solution or `check` finds a mistake,
and 2 on bad usage or a spent budget, or when the rules cannot be run.";

pub fn command() -> Command {
    let file = Arg::new("file").value_name("FILE").required(true).value_hint(ValueHint::FilePath);
    let module = Arg::new("module").long("module").value_name("NAME");
    let leading = [
        file.value_parser(value_parser!(PathBuf)).help("Rust with calls of `puzzle!`, or only what stands inside one"),
        module
            .help("The module or variant, as missionaries.four_pairs [default: the first; for check and expand, all]"),
    ];
    let messages = Arg::new("message-format").long("message-format").value_name("FORMAT");
    let messages = messages.value_parser(["human", "json"]).help("With json, print errors as rustc does for editors");
    let page = Arg::new("page").long("page").action(ArgAction::SetTrue);
    let port = Arg::new("port").long("port").value_name("N").value_parser(value_parser!(u16)).requires("page");
    Command::new(NAME)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Checks, solves, plays and draws a file of rules, with no Cargo project")
        .after_help(AFTER_HELP)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands(&leading))
        .mut_subcommand("check", |it| it.about("Check all that the macro and its tests would").arg(messages))
        .subcommands([
            Command::new("watch")
                .about("Run check and info whenever the rules or their levels are saved")
                .args(&leading)
                .args([
                    page.help("Keep a web page of the puzzle up to date, on 127.0.0.1"),
                    port.help("Serve it on this port [default: any that is free]"),
                ]),
            Command::new("expand")
                .about("Print the generated Rust, which needs only refal-solver-runtime")
                .args(&leading),
            Command::new("completions")
                .about("Print the completions for a shell")
                .arg(Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell))),
        ])
}

/// Whether the options of `check` ask for what makes sense of one module at a time.
pub fn checks_one(options: &ArgMatches) -> bool {
    wants_page(options) || options.contains_id("board") || options.get_flag("simulate")
}

/// Whether `check` is to write a page.
pub fn wants_page(options: &ArgMatches) -> bool {
    options.get_one::<String>("format").is_some_and(|format| format == "html")
}
