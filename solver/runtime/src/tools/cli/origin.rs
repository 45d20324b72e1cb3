//! Where a command begins: `--from`, `--level` and `--board`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::prelude::rust_2024::*;
use std::{format, vec};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use indicatif::HumanCount;

use super::arguments::option;
use super::failure::Failure;
use super::model::Model;
use super::words::{printable, quote_for_shell};
use crate::Refusal;
use crate::tools::erased::{Origin, State};

/// The longest start that the help shows as an example.
const EXAMPLE_BYTES: usize = 200;
const MAX_FILE_BYTES: u64 = 16 << 20;

pub fn options(model: &dyn Model) -> [Arg; 4] {
    let (levels, has_read) = (model.level_names(), model.details().has_read);
    let example = example(model).map(|example| format!(", written like {example}")).unwrap_or_default();
    let level = option("level", "NAME", "Start from this level").conflicts_with("from");
    let board = option("board", "FILE", "Take the levels from this file, or with `-` from standard input");
    [
        option("from", "STATE", &format!("Start from this state{example}")).allow_hyphen_values(true),
        match (has_read, levels.is_empty()) {
            (true, _) => level,
            (false, true) => level.hide(true),
            (false, false) => level.value_parser(PossibleValuesParser::new(levels)).ignore_case(true),
        },
        board.value_parser(value_parser!(PathBuf)).conflicts_with("from").hide(!has_read),
        // The rest of a state that was not quoted.
        Arg::new("rest").num_args(1..).action(ArgAction::Append).allow_negative_numbers(true).hide(true),
    ]
}

/// The start, as one argument of a shell command.
fn example(model: &dyn Model) -> Option<String> {
    Some(quote_for_shell(&model.show_state(model.origin().first()))).filter(|text| text.len() <= EXAMPLE_BYTES)
}

/// The text that `--board` gives.
pub struct Pack {
    name: String,
    text: String,
}

impl Pack {
    fn open(model: &dyn Model, path: &Path) -> Result<Self, Failure> {
        if !model.details().has_read {
            let failure = Failure::new(format!("`{}` cannot read boards", model.facts().name));
            return Err(failure.help("give its rules a `Read(Board) -> State`, or use `--from STATE`"));
        }
        let name = if is_input(path) { "standard input".into() } else { printable(&path.to_string_lossy()) };
        let mut bytes = Vec::new();
        let mut read = |source: &mut dyn Read| source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        let read =
            if is_input(path) { read(&mut io::stdin()) } else { File::open(path).and_then(|mut it| read(&mut it)) };
        if read.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))? as u64 > MAX_FILE_BYTES {
            return Err(Failure::new(format!("{name} has more than {} bytes", HumanCount(MAX_FILE_BYTES))));
        }
        let pack = Self { name, text: String::from_utf8_lossy(&bytes).into() };
        if pack.levels(model).next().is_none() {
            return Err(Failure::new(format!("{} has no board", pack.name)));
        }
        Ok(pack)
    }

    /// Each level, or what is wrong with it.
    pub fn levels(&self, model: &dyn Model) -> impl Iterator<Item = Result<State, Failure>> {
        let levels = model.read_levels(&self.text);
        levels.map(|level| level.map_err(|error| Failure::new(format!("{}, {error}", self.name))))
    }

    fn level(&self, model: &dyn Model, name: &str) -> Result<(String, State), Failure> {
        let number = name.trim().parse::<usize>().unwrap_or(0);
        let level = number.checked_sub(1).and_then(|place| self.levels(model).nth(place)).ok_or_else(|| {
            let failure = Failure::new(format!("{} has no level `{}`", self.name, printable(name)));
            failure.help(&format!("its levels are {}", numbers(self.levels(model).count())))
        })?;
        Ok((number.to_string(), level?))
    }
}

pub fn is_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What the options name.
pub enum Chosen {
    Origin(Origin),
    /// Every level of a file.
    Pack(Pack),
}

impl Chosen {
    pub fn read(model: &dyn Model, options: &ArgMatches) -> Result<Self, Failure> {
        let rest: Vec<&str> = options.get_many::<String>("rest").into_iter().flatten().map(String::as_str).collect();
        if let Some(first) = options.get_one::<String>("from") {
            let state = read_state(model, &[&[first.as_str()], &*rest].concat().join(" "))?;
            return Ok(Self::Origin(Origin { starts: vec![state], ..Origin::default() }));
        }
        if let Some(stray) = rest.first() {
            let failure = Failure::new(format!("unexpected argument `{}`", printable(stray)));
            let file = if model.details().has_read { ", a file after `--board`" } else { "" };
            return Err(failure.help(&format!("a state goes after `--from`{file}, and a level's name after `--level`")));
        }
        let pack = options.get_one::<PathBuf>("board").map(|path| Pack::open(model, path)).transpose()?;
        let level = match (pack, options.get_one::<String>("level")) {
            (None, None) => return Ok(Self::Origin(model.origin())),
            (Some(pack), None) => return Ok(Self::Pack(pack)),
            (None, Some(name)) => own_level(model, name)?,
            (Some(pack), Some(name)) => pack.level(model, name)?,
        };
        Ok(Self::Origin(Origin { levels: vec![level], ..Origin::default() }))
    }

    /// For a command that takes every level of a pack.
    pub fn all(self, model: &dyn Model) -> Result<Origin, Failure> {
        match self {
            Self::Origin(origin) => Ok(origin),
            Self::Pack(pack) => {
                let levels = (1_u64..).zip(pack.levels(model)).map(|(number, level)| Ok((number.to_string(), level?)));
                Ok(Origin { levels: levels.collect::<Result<_, Failure>>()?, ..Origin::default() })
            }
        }
    }

    /// For a command that takes one state: of a pack, its first level.
    pub fn first(self, model: &dyn Model) -> Result<Origin, Failure> {
        match self {
            Self::Origin(origin) => Ok(origin),
            Self::Pack(pack) => Ok(Origin { levels: vec![pack.level(model, "1")?], ..Origin::default() }),
        }
    }
}

/// The names of so many levels of a file.
fn numbers(count: usize) -> String {
    if count == 1 { "1".into() } else { format!("1 to {count}") }
}

fn own_level(model: &dyn Model, wanted: &str) -> Result<(String, State), Failure> {
    let (name, levels) = (model.facts().name, model.origin().levels);
    let alike = levels.iter().filter(|(name, _)| name.eq_ignore_ascii_case(wanted.trim().trim_start_matches('0')));
    if let Some(level) = alike.min_by_key(|(name, _)| name != wanted) {
        return Ok(level.clone());
    }
    if levels.is_empty() {
        return Err(Failure::new(format!("`{name}` has no levels")).help("`--from STATE` starts from any state"));
    }
    let numbered = levels.iter().take_while(|(name, _)| name.parse::<usize>().is_ok()).count();
    let named = levels[numbered..].iter().map(|(name, _)| name.clone());
    let names: Vec<_> = (numbered > 0).then(|| numbers(numbered)).into_iter().chain(named).collect();
    let failure = Failure::new(format!("`{name}` has no level `{}`", printable(wanted)));
    Err(failure.help(&format!("its levels are {}", names.join(", "))))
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
