//! The commands and their options.

use std::format;
use std::prelude::rust_2024::*;

use clap::builder::{EnumValueParser, PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueEnum};

use super::failure::Failure;
use super::model::{Algorithm, Model};
use super::solve::Query;
use super::words::{printable, quote_for_shell};
use crate::erased::State;
use crate::search::budget::Budget;
use crate::{Picture, Refusal};

/// The longest start that the help shows as an example.
const EXAMPLE_BYTES: usize = 200;

/// A command, with its options checked against the puzzle.
pub enum Request {
    Solve { query: Query, stats: bool, json: bool },
    Hint { query: Query, json: bool },
    Info { budget: Budget },
    Graph { format: Format, limit: usize },
    Play { query: Query },
}

#[derive(Clone, Copy)]
pub enum Format {
    Dot,
    Mermaid,
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Dot, Self::Mermaid]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Dot => PossibleValue::new("dot").alias("graphviz").help("For Graphviz: pipe it to `dot -Tsvg`"),
            Self::Mermaid => PossibleValue::new("mermaid").help("A flowchart, which GitHub shows in Markdown"),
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

pub fn command(model: &dyn Model) -> Command {
    let name = model.facts().name;
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let json = flag("json", "Print one JSON object");
    let budget = option("max-states", "N", "Give up a search after expanding this many states");
    let memory = option("max-memory", "BYTES", "Give up a search that has this many bytes in use");
    let budget = [budget, memory].map(|limit| limit.value_parser(|text: &str| count::<u64>(text)));
    let search = option("search", "NAME", "Run this search, and print its solution");
    let search = search.value_parser(EnumValueParser::<Algorithm>::new()).ignore_case(true);
    let format = option("format", "FORMAT", "The language of the drawing").default_value("dot");
    let format = format.value_parser(EnumValueParser::<Format>::new()).ignore_case(true);
    let limit = option("limit", "N", &format!("Draw at most this many states [default: {}]", Picture::DEFAULT_LIMIT));
    let from_state = |name, about| Command::new(name).about(about).args(origin_options(model)).args(&budget);
    Command::new(name)
        .about(format!("Solves, plays and draws the puzzle `{name}`"))
        .after_help(
            "The exit code is 0 on success, 1 when there is no solution,\n\
             and 2 on bad input, a fault in the rules or a spent budget.",
        )
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            from_state("solve", "Print the best solution: one move and its state a line").args([
                search,
                flag("stats", "Also print the work that the search did"),
                json.clone(),
            ]),
            from_state("hint", "Print the next best move and the distance left").arg(json),
            Command::new("info").about("Count the states, and list the levels and the tables").args(&budget),
            Command::new("graph")
                .about("Draw the graph, with the start, goals, dead ends and best solution marked")
                .args([format, limit.value_parser(|text: &str| count::<usize>(text))]),
            from_state("play", "Play at a prompt, with hints and undo"),
        ])
}

fn option(name: &'static str, value: &'static str, help: &str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help.to_string())
}

/// A whole number, which may be grouped as Rust or this program writes it.
fn count<T: core::str::FromStr>(text: &str) -> Result<T, &'static str> {
    let grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
    let number = text.trim().replace(['_', ','], "").parse().ok().filter(|_| grouped);
    number.ok_or("expected a whole number, such as 1000000")
}

fn origin_options(model: &dyn Model) -> [Arg; 3] {
    let levels: Vec<_> = model.facts().levels.iter().map(|&(name, _)| name).collect();
    let example = example(model).map(|example| format!(", written like {example}")).unwrap_or_default();
    let level = option("level", "NAME", "Start from this level").conflicts_with("from");
    [
        option("from", "STATE", &format!("Start from this state{example}")).allow_hyphen_values(true),
        if levels.is_empty() {
            level.hide(true)
        } else {
            level.value_parser(PossibleValuesParser::new(levels)).ignore_case(true)
        },
        // The rest of a state that was not quoted.
        Arg::new("rest").num_args(1..).action(ArgAction::Append).allow_negative_numbers(true).hide(true),
    ]
}

/// The start, as one argument of a shell command.
fn example(model: &dyn Model) -> Option<String> {
    Some(quote_for_shell(&model.show_state(&model.facts().start))).filter(|text| text.len() <= EXAMPLE_BYTES)
}

pub fn wants_json(matches: &ArgMatches) -> bool {
    matches!(matches.subcommand(), Some(("solve" | "hint", options)) if options.get_flag("json"))
}

impl Request {
    pub fn read(model: &dyn Model, matches: &ArgMatches) -> Result<Self, Failure> {
        let (command, options) = matches.subcommand().expect("a command is required");
        let limit = |name| options.get_one(name).copied();
        let (budget, json) =
            (|| Budget { expansions: limit("max-states"), bytes: limit("max-memory") }, wants_json(matches));
        let query = |algorithm| origin(model, options).map(|from| Query { from, algorithm, budget: budget() });
        Ok(match command {
            "solve" => Self::Solve {
                query: query(options.get_one("search").copied())?,
                stats: options.get_flag("stats"),
                json,
            },
            "hint" => Self::Hint { query: query(None)?, json },
            "info" => Self::Info { budget: budget() },
            "graph" => Self::Graph {
                format: *options.get_one("format").expect("it has a default"),
                limit: options.get_one("limit").copied().unwrap_or(Picture::DEFAULT_LIMIT),
            },
            _ => Self::Play { query: query(None)? },
        })
    }
}

fn origin(model: &dyn Model, options: &ArgMatches) -> Result<State, Failure> {
    let rest: Vec<&str> = options.get_many::<String>("rest").into_iter().flatten().map(String::as_str).collect();
    if let Some(first) = options.get_one::<String>("from") {
        return read_state(model, &[&[first.as_str()], &*rest].concat().join(" "));
    }
    if let Some(stray) = rest.first() {
        let failure = Failure::new(format!("unexpected argument `{}`", printable(stray)));
        return Err(failure.help("a state goes after `--from`, and a level's name after `--level`"));
    }
    let facts = model.facts();
    let Some(wanted) = options.get_one::<String>("level") else { return Ok(facts.start) };
    let alike = facts.levels.into_iter().filter(|(name, _)| name.eq_ignore_ascii_case(wanted));
    alike.min_by_key(|(name, _)| name != wanted).map(|(_, state)| state).ok_or_else(|| {
        Failure::new(format!("`{}` has no levels", facts.name)).help("`--from STATE` starts from any state")
    })
}

fn read_state(model: &dyn Model, text: &str) -> Result<State, Failure> {
    let state = model.parse_state(text).map_err(|error| {
        let failure = Failure::parse_error(text, &error);
        example(model).into_iter().fold(failure, |failure, start| failure.help(&format!("the start is --from {start}")))
    })?;
    // A state of the graph has been through `Admiss`, which might change it again.
    if model.look_up_distance(&state).is_some() {
        return Ok(state);
    }
    model.admit(&state).map_err(|refusal| match refusal {
        Refusal::Fault(fault) => fault.into(),
        Refusal::Impossible | Refusal::Inadmissible => {
            Failure::new(format!("the state `{}` is not admissible", model.show_state(&state)))
                .help("it is well typed, but the puzzle's `Admiss` rules forbid it")
        }
    })
}
