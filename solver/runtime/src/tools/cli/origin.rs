//! Where a command begins: `--from`, `--level` and `--board`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::prelude::rust_2024::*;
use std::{format, vec};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ContextKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use solver_core::words::grouped;

use super::arguments::option;
use super::failure::Failure;
use super::words::{printable, quote_for_shell};
use crate::Refusal;
use crate::puzzle::Prospect;
use crate::tools::view::{Level, Origin, State, View};

/// The longest start that the help shows as an example.
const EXAMPLE_BYTES: usize = 200;
const MAX_FILE_BYTES: u64 = 16 << 20;

/// Without a view, the help is for any puzzle.
pub fn options(view: Option<&dyn View>) -> [Arg; 4] {
    let (levels, has_read) = (view.map(|it| it.origin().levels), view.is_none_or(|it| it.facts().read_type.is_some()));
    let example = view.and_then(example).map(|example| format!(", written like {example}")).unwrap_or_default();
    let names = levels.iter().filter(|levels| !levels.is_empty()).map(|levels| format!(": {}", names(levels)));
    let level =
        option("level", "NAME", &format!("Start from the level of this name or title{}", String::from_iter(names)));
    let board = option("board", "FILE", "Take the levels from this file, or with `-` from standard input");
    [
        option("from", "STATE", &format!("Start from this state{example}"))
            .allow_hyphen_values(true)
            .conflicts_with("board"),
        level.conflicts_with("from").hide(!has_read && levels.is_some_and(|levels| levels.is_empty())),
        board.value_parser(value_parser!(PathBuf)).hide(!has_read),
        // The rest of a state that was not quoted.
        Arg::new("rest").num_args(1..).action(ArgAction::Append).allow_negative_numbers(true).hide(true),
    ]
}

/// The start, as one argument of a shell command.
fn example(view: &dyn View) -> Option<String> {
    Some(quote_for_shell(&view.show_state(view.origin().first()))).filter(|text| text.len() <= EXAMPLE_BYTES)
}

/// The text that `--board` gives.
pub struct Pack {
    pub name: String,
    text: String,
}

impl Pack {
    pub fn open(view: &dyn View, path: &Path) -> Result<Self, Failure> {
        if view.facts().read_type.is_none() {
            let failure = Failure::new(format!("`{}` cannot read boards", view.facts().name));
            return Err(failure.help("give its rules a `Read(Board) -> State`, or use `--from STATE`"));
        }
        let name = if is_input(path) { "standard input".into() } else { printable(&path.to_string_lossy()) };
        let mut bytes = Vec::new();
        let mut read = |source: &mut dyn Read| source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        let read =
            if is_input(path) { read(&mut io::stdin()) } else { File::open(path).and_then(|mut it| read(&mut it)) };
        if read.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))? as u64 > MAX_FILE_BYTES {
            return Err(Failure::new(format!("{name} has more than {} bytes", grouped(MAX_FILE_BYTES))));
        }
        let pack = Self { name, text: String::from_utf8_lossy(&bytes).into() };
        if pack.levels(view).next().is_none() {
            return Err(Failure::new(format!("{} has no board", pack.name)));
        }
        Ok(pack)
    }

    /// Each level, or what is wrong with it.
    pub fn levels(&self, view: &dyn View) -> impl Iterator<Item = Result<Level, Failure>> {
        let titles = view.facts().read_type.into_iter().flat_map(|ty| ty.split(&self.text)).map(|(title, _)| title);
        view.read_levels(&self.text).zip(titles).zip(1_u64..).map(|((state, title), number)| {
            let state = state.map_err(|error| Failure::new(format!("{}, {error}", self.name)))?;
            Ok(Level { name: number.to_string(), title: title.into(), state })
        })
    }

    fn level(&self, view: &dyn View, wanted: &str) -> Result<Level, Failure> {
        let numbered =
            wanted.trim().parse::<usize>().ok().and_then(|number| self.levels(view).nth(number.checked_sub(1)?));
        numbered.or_else(|| titled(&mut self.levels(view).flatten(), wanted)).ok_or_else(|| {
            let failure = Failure::new(format!("{} has no level `{}`", self.name, printable(wanted)));
            failure.help(&format!("its levels are {}", numbers(self.levels(view).count())))
        })?
    }
}

/// The one of `levels` that has this title, if any does. Case matters only where it tells two apart.
fn titled(levels: &mut dyn Iterator<Item = Level>, wanted: &str) -> Option<Result<Level, Failure>> {
    let (wanted, lower) = (wanted.trim(), wanted.trim().to_lowercase());
    let mut alike: Vec<_> = levels.filter(|it| !it.title.is_empty() && it.title.to_lowercase() == lower).collect();
    if alike.iter().any(|level| level.title == wanted) {
        alike.retain(|level| level.title == wanted);
    }
    let [first, second, ..] = &alike[..] else { return alike.pop().map(Ok) };
    let failure = Failure::new(format!("the levels `{}` and `{}` have the same title", first.name, second.name));
    Some(Err(failure.help("give the number of the one that is meant")))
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
    pub fn read(view: &dyn View, options: &ArgMatches) -> Result<Self, Failure> {
        let rest: Vec<&str> = options.get_many::<String>("rest").into_iter().flatten().map(String::as_str).collect();
        if let Some(first) = options.get_one::<String>("from") {
            let state = read_state(view, &[&[first.as_str()], &*rest].concat().join(" "))?;
            return Ok(Self::Origin(Origin { starts: vec![state], ..Origin::default() }));
        }
        if let Some(stray) = rest.first() {
            let failure = Failure::new(format!("unexpected argument `{}`", printable(stray)));
            let file = if view.facts().read_type.is_some() { ", a file after `--board`" } else { "" };
            return Err(failure.help(&format!("a state goes after `--from`{file}, and a level's name after `--level`")));
        }
        let pack = options.get_one::<PathBuf>("board").map(|path| Pack::open(view, path)).transpose()?;
        let level = match (pack, options.get_one::<String>("level")) {
            (None, None) => return Ok(Self::Origin(view.origin())),
            (Some(pack), None) => return Ok(Self::Pack(pack)),
            (None, Some(name)) => own_level(view, name)?,
            (Some(pack), Some(name)) => pack.level(view, name)?,
        };
        Ok(Self::Origin(Origin { levels: vec![level], ..Origin::default() }))
    }

    /// For a command that takes every level of a pack.
    pub fn all(self, view: &dyn View) -> Result<Origin, Failure> {
        match self {
            Self::Origin(origin) => Ok(origin),
            Self::Pack(pack) => {
                Ok(Origin { levels: pack.levels(view).collect::<Result<_, _>>()?, ..Origin::default() })
            }
        }
    }

    /// For a command that takes one state: of a pack, its first level.
    pub fn first(self, view: &dyn View) -> Result<Origin, Failure> {
        match self {
            Self::Origin(origin) => Ok(origin),
            Self::Pack(pack) => Ok(Origin { levels: vec![pack.level(view, "1")?], ..Origin::default() }),
        }
    }
}

/// The names of so many levels of a file.
fn numbers(count: usize) -> String {
    if count == 1 { "1".into() } else { format!("1 to {count}") }
}

fn names(levels: &[Level]) -> String {
    let numbered = levels.iter().take_while(|level| level.name.parse::<usize>().is_ok()).count();
    let named = levels[numbered..].iter().map(|level| level.name.clone());
    (numbered > 0).then(|| numbers(numbered)).into_iter().chain(named).collect::<Vec<_>>().join(", ")
}

fn own_level(view: &dyn View, wanted: &str) -> Result<Level, Failure> {
    let (name, levels) = (view.facts().name, view.origin().levels);
    let alike = levels.iter().filter(|level| level.name.eq_ignore_ascii_case(wanted.trim().trim_start_matches('0')));
    let named = alike.min_by_key(|level| level.name != wanted).cloned().map(Ok);
    if let Some(level) = named.or_else(|| titled(&mut levels.iter().cloned(), wanted)) {
        return level;
    }
    if levels.is_empty() {
        return Err(Failure::new(format!("`{name}` has no levels")).help("`--from STATE` starts from any state"));
    }
    let failure = Failure::new(format!("`{name}` has no level `{}`", printable(wanted)));
    let failure = failure.help(&format!("its levels are {}", names(&levels)));
    let choices = PossibleValuesParser::new(levels.iter().flat_map(|level| [level.name.clone(), level.title.clone()]));
    let error = choices.parse_ref(&Command::new(name), None, wanted.as_ref()).err();
    let similar = error.as_ref().and_then(|error| error.get(ContextKind::SuggestedValue));
    Err(similar
        .into_iter()
        .fold(failure, |it, name| it.help(&format!("'{}' is similar", printable(&name.to_string())))))
}

fn read_state(view: &dyn View, text: &str) -> Result<State, Failure> {
    let state = view.parse_state(text).map_err(|error| {
        let failure = Failure::parse_error(text, &error);
        example(view).into_iter().fold(failure, |failure, start| failure.help(&format!("the start is --from {start}")))
    })?;
    // A state of the graph has been through `Admiss`, which might change it again.
    if view.look_up(&state) != Prospect::Unknown {
        return Ok(state);
    }
    view.admit(&state).map_err(|refusal| match refusal {
        Refusal::Fault(fault) => fault.into(),
        Refusal::Impossible | Refusal::Inadmissible => {
            Failure::new(format!("the state `{}` is not admissible", view.show_state(&state)))
                .help("it is well typed, but the puzzle's `Admiss` rules forbid it")
        }
    })
}
