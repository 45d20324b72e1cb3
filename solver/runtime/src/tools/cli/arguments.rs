//! The commands and their options.

use std::format;
use std::prelude::rust_2024::*;

use clap::builder::{EnumValueParser, PossibleValue};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueEnum};

use super::{Request, origin};
use crate::Picture;
use crate::search::budget::Budget;
use crate::tools::page;
use crate::tools::view::{Algorithm, View};

#[derive(Clone, Copy)]
pub enum Format {
    Dot,
    Mermaid,
    Json,
    Html,
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Dot, Self::Mermaid, Self::Json, Self::Html]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Dot => PossibleValue::new("dot").alias("graphviz").help("For Graphviz: pipe it to `dot -Tsvg`"),
            Self::Mermaid => PossibleValue::new("mermaid").help("A flowchart, which GitHub shows in Markdown"),
            Self::Json => PossibleValue::new("json").help("Each state with its moves, for other programs"),
            Self::Html => PossibleValue::new("html").help("One web page, on which to see the graph and play"),
        })
    }
}

impl Algorithm {
    /// Its name, its other names and what it finds.
    pub const fn description(self) -> (&'static str, &'static [&'static str], &'static str) {
        match self {
            Self::Backtracking => ("backtracking", &[], "The first solution in move order, remembering only the path"),
            Self::DepthFirst => ("depth-first", &["depth_first", "dfs"], "The same, remembering every state"),
            Self::BreadthFirst => ("breadth-first", &["breadth_first", "bfs"], "The fewest moves"),
            Self::IterativeDeepening => {
                ("iterative-deepening", &["iterative_deepening", "iddfs"], "The same, remembering only the path")
            }
            Self::Cheapest => ("cheapest", &["dijkstra"], "The least cost, then the fewest moves"),
            Self::AStar => ("a-star", &["a_star", "astar", "a*"], "The least cost, guided by any estimate"),
            Self::IdaStar => ("ida-star", &["ida_star", "idastar", "ida*"], "The same, remembering only the path"),
        }
    }
}

impl ValueEnum for Algorithm {
    fn value_variants<'a>() -> &'a [Self] {
        use Algorithm::*;
        &[Backtracking, DepthFirst, BreadthFirst, IterativeDeepening, Cheapest, AStar, IdaStar]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, aliases, help) = self.description();
        Some(PossibleValue::new(name).aliases(aliases).help(help))
    }
}

pub fn command(view: &dyn View) -> Command {
    let name = view.facts().name;
    Command::new(name)
        .about(format!("Solves, checks, plays and draws the puzzle `{name}`"))
        .after_help(
            "The exit code is 0 on success, 1 when there is no solution or a claim fails,\n\
             and 2 on bad input, a fault in the rules or a spent budget.",
        )
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(subcommands(&[], Some(view)))
}

/// The commands, for rules that are yet to be read. Each takes the `leading` arguments first.
pub fn commands(leading: &[Arg]) -> Vec<Command> {
    subcommands(leading, None)
}

fn subcommands(leading: &[Arg], view: Option<&dyn View>) -> Vec<Command> {
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let json = flag("json", "Print one JSON object");
    let budget = option("max-states", "N", "Give up a search after expanding this many states");
    let memory = option("max-memory", "BYTES", "Give up a search that has this many bytes in use");
    let budget = [budget, memory].map(|limit| limit.value_parser(|text: &str| count::<u64>(text)));
    let search = option("search", "NAME", "Run this search, and print its solution");
    let search = search.value_parser(EnumValueParser::<Algorithm>::new()).ignore_case(true);
    let format = option("format", "FORMAT", "The language of the drawing").default_value("dot");
    let format = format.value_parser(EnumValueParser::<Format>::new()).ignore_case(true);
    let defaults = format!("[default: {}, or {} for json and html]", Picture::DEFAULT_LIMIT, page::DEFAULT_LIMIT);
    let limit = option("limit", "N", &format!("Draw at most this many states {defaults}"));
    let report = option("format", "FORMAT", "With html, write the verdict and its trace as a web page");
    let report = report.value_parser(["text", "html"]).default_value("text");
    let seed = option("seed", "N", "Make other random runs [default: 0]");
    let origin = origin::options(view);
    let command = |name, about| Command::new(name).about(about).args(leading);
    let from_state = |name, about| command(name, about).args(&origin).args(&budget);
    std::vec![
        from_state("solve", "Print the best solution: one move and its state a line").args([
            search,
            flag("any", "Print some short solution soon, where the best is out of reach").conflicts_with("search"),
            flag("stats", "Also print the work that the search did"),
            json.clone(),
        ]),
        from_state("hint", "Print the next best move and the distance left").arg(json.clone()),
        from_state("info", "Count the states, and report on each level and each table").arg(json),
        command("check", "Prove the claims, and that every start and level can be won").args(&budget).args([
            report,
            origin[2].clone().conflicts_with("simulate"),
            flag("simulate", "Only look for a false claim, by random runs of --max-states steps in all"),
            seed.value_parser(|text: &str| count::<u64>(text)).requires("simulate"),
        ]),
        command("graph", "Draw the graph, with the start, goals, dead ends and best solution marked")
            .args(&origin)
            .args([format, limit.value_parser(|text: &str| count::<usize>(text))]),
        command("why", "Say what each sentence of a move makes of a state")
            .arg(Arg::new("move").value_name("MOVE").required(true).help("The move, as it is printed"))
            .args(&origin),
        from_state("play", "Play at a prompt, with hints and undo"),
    ]
}

pub fn option(name: &'static str, value: &'static str, help: &str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help.to_string())
}

/// A whole number, which may be grouped as Rust or this program writes it.
fn count<T: core::str::FromStr>(text: &str) -> Result<T, &'static str> {
    let grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
    let number = text.trim().replace(['_', ','], "").parse().ok().filter(|_| grouped);
    number.ok_or("expected a whole number, such as 1000000")
}

pub fn wants_json(request: Request<'_>) -> bool {
    matches!(request, ("solve" | "hint" | "info", options) if options.get_flag("json"))
}

pub fn budget(options: &ArgMatches) -> Budget {
    let limit = |name| options.get_one(name).copied();
    Budget { expansions: limit("max-states"), bytes: limit("max-memory") }
}
