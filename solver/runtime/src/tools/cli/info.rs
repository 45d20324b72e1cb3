//! `info`.

use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::{format, vec};

use console::{Alignment, measure_text_width, pad_str, style};
use solver_analysis::Solved;
use solver_core::words::grouped;

use super::Exit;
use super::answer::Query;
use super::failure::Failure;
use super::origin::Chosen;
use super::progress::watch;
use super::words::{counted, length, printable};
use crate::NoSolution;
use crate::search::budget::Budget;
use crate::tools::json::{Json, Members};
use crate::tools::view::{Level, Origin, Scope, Size, State, View};

const LABEL_WIDTH: usize = 13;
const UNCOUNTED: &str = "not counted: the transitions do not fit in `--max-memory`";
/// What the compiler has explored fits in memory.
const UNLIMITED: Budget = Budget { expansions: Some(u64::MAX), bytes: Some(u64::MAX) };

pub fn info(
    view: &dyn View,
    chosen: &Chosen,
    budget: Budget,
    json: bool,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let text: &mut dyn Write = if json { &mut io::sink() } else { out };
    let mut info = Info { view, budget, out: text, members: Members::new(), failure: None };
    info.tell("puzzle", Fact::text("puzzle", view.facts().name))?;
    match chosen {
        Chosen::Origin(origin) => info.describe(origin)?,
        Chosen::Pack(pack) => info.levels(&mut pack.levels(view))?,
    }
    let Info { members, failure, .. } = info;
    if !json {
        return failure.map_or(Ok(Exit::Done), Err);
    }
    let mut all = failure.as_ref().map_or_else(|| vec![("status", Json::text("ok"))], |it| Json::error(it.message()));
    all.extend(members);
    writeln!(out, "{}", Json::Object(all))?;
    // Reported here, so that the object above is the only one.
    Ok(failure.map_or(Exit::Done, |failure| failure.report(view).max(Exit::Failed)))
}

/// One thing that was found out: in words, of which there are none if it goes without saying, and as JSON.
#[derive(Default)]
struct Fact {
    words: String,
    members: Members,
}

impl Fact {
    fn new(key: &'static str, value: impl Into<Json>, words: impl Into<String>) -> Self {
        Self { words: words.into(), members: vec![(key, value.into())] }
    }

    fn text(key: &'static str, text: &str) -> Self {
        Self::new(key, Json::text(text), text)
    }

    fn count(key: &'static str, count: u64) -> Self {
        Self::new(key, Json::count(count), grouped(count).to_string())
    }

    /// The same, but in words only if it `is_said`.
    fn said_if(self, is_said: bool) -> Self {
        if is_said { self } else { Self { words: String::new(), ..self } }
    }
}

struct Info<'a> {
    view: &'a dyn View,
    budget: Budget,
    out: &'a mut dyn Write,
    members: Members,
    /// The first thing that could not be found out. The rest is still told.
    failure: Option<Failure>,
}

impl Info<'_> {
    fn tell(&mut self, label: &str, Fact { words, members }: Fact) -> io::Result<()> {
        self.members.extend(members);
        if words.is_empty() { Ok(()) } else { self.row(label, &words) }
    }

    /// Each row is shown at once, because the next may take a long search.
    fn row(&mut self, label: &str, words: &str) -> io::Result<()> {
        writeln!(self.out, "{} {words}", style(pad_str(label, LABEL_WIDTH, Alignment::Left, None)).dim())?;
        self.out.flush()
    }

    fn heading(&mut self, heading: &str) -> io::Result<()> {
        writeln!(self.out, "\n{}", style(heading).bold())
    }

    fn describe(&mut self, origin: &Origin) -> Result<(), Failure> {
        let (view, facts) = (self.view, self.view.facts());
        let graph = facts.graph.filter(|_| origin.is_whole);
        let is_winnable_only = graph.is_some_and(|graph| graph.is_winnable_only);
        let kind = if is_winnable_only { "embedded: only the states that can be won" } else { "embedded" };
        let kind = graph.map_or("explored at run time", |_| kind);
        self.tell("graph", Fact::new("embedded", Json::Bool(graph.is_some()), kind))?;
        self.members.push(("winnable_only", Json::Bool(is_winnable_only)));
        let (board, events) = (view.show_board(origin.first()), facts.moves - facts.first_event);
        self.tell("start", Fact::text("start", &view.show_state(origin.first())).said_if(board.is_none()))?;
        self.tell("starts", Fact::count("starts", origin.starts.len() as u64).said_if(origin.starts.len() > 1))?;
        self.tell("state size", Fact::new("state_bits", Json::count(facts.bits), counted(facts.bits.into(), "bit")))?;
        self.tell("moves", Fact::count("moves", facts.first_event))?;
        self.tell("events", Fact::count("events", events).said_if(events > 0))?;
        if self.size(origin)? {
            self.ends(origin, is_winnable_only)?;
            if facts.has_goal {
                let Fact { words, members } = self.distance(origin.first());
                self.tell("solution", Fact::new("solution", Json::Object(members), words))?;
            }
        }
        if let Some(rows) = board {
            self.heading("start")?;
            writeln!(self.out, "{rows}")?;
            self.members.push(("board", Json::Text(rows)));
        }
        if !origin.levels.is_empty() {
            self.levels(&mut origin.levels.iter().cloned().map(Ok))?;
        }
        Ok(self.tables(graph.map(|graph| graph.tables))?)
    }

    /// The states that the counts are of, and what counting them may take.
    fn scope(&self, origin: &Origin) -> (Scope, Budget) {
        match self.view.facts().graph.filter(|_| origin.is_whole) {
            Some(graph) => (if graph.is_winnable_only { Scope::Embedded } else { Scope::All }, UNLIMITED),
            None => (Scope::All, self.budget),
        }
    }

    /// Tells how large the graph is. Gives whether the budget was enough for that.
    fn size(&mut self, origin: &Origin) -> Result<bool, Failure> {
        let (view, (scope, budget)) = (self.view, self.scope(origin));
        let graph = view.facts().graph.filter(|_| origin.is_whole);
        let (size, work) = watch(view, budget, None, |options| match graph {
            Some(graph) => Ok(Size { states: graph.states as u64, transitions: graph.transitions as u64, depth: 0 }),
            None => view.size(&origin.states(), scope, options),
        });
        let mut size = match size {
            Err(NoSolution::OverBudget) => {
                let met = work.stats.stored;
                self.tell("states", Fact::new("states_met", Json::count(met), format!("at least {}", grouped(met))))?;
                self.failure = Some(Failure::of_search(NoSolution::OverBudget, work.stats.limit));
                return Ok(false);
            }
            size => size?,
        };
        // Depth counts from the starts alone.
        if graph.is_some() || !origin.starts.is_empty() && !origin.levels.is_empty() {
            let starts: Vec<_> = origin.starts.iter().collect();
            size.depth = watch(view, budget, None, |options| view.size(&starts, scope, options)).0?.depth;
        }
        for (name, count) in [("states", size.states), ("transitions", size.transitions), ("depth", size.depth)] {
            self.tell(name, Fact::count(name, count))?;
        }
        Ok(true)
    }

    fn ends(&mut self, origin: &Origin, is_winnable_only: bool) -> Result<(), Failure> {
        let (view, (scope, budget)) = (self.view, self.scope(origin));
        // An event may lead from a dead end to a goal. Where there are any, the compiler explored everything.
        let scope = if view.facts().has_events() { Scope::All } else { scope };
        let nodes = match watch(view, budget, None, |options| view.explore(&origin.states(), scope, options)).0 {
            Err(NoSolution::OverBudget) => None,
            nodes => Some(nodes?),
        };
        let count = |key, test: fn(&Solved, usize) -> bool| match nodes.as_ref().map(|nodes| nodes.solved()) {
            _ if is_winnable_only && key != "goals" => Fact::new(key, Json::Null, "left out"),
            Some(solved) => Fact::count(key, (0..solved.graph.nodes()).filter(|&it| test(solved, it)).count() as u64),
            None => Fact::new(key, Json::Null, UNCOUNTED),
        };
        let goals = count("goals", |solved, node| solved.best.lengths[node] == 1);
        if view.facts().has_goal {
            self.tell("goals", goals)?;
            self.tell("dead ends", count("dead_ends", |solved, node| !solved.best.solves(node)))?;
        } else {
            self.tell("goals", Fact { words: "none: this is a state machine".into(), ..goals })?;
            self.members.push(("dead_ends", Json::Null));
        }
        let is_deadlock = |it: &Solved, node| it.graph.edges_of(node).is_empty() && it.best.lengths[node] != 1;
        Ok(self.tell("deadlocks", count("deadlocks", is_deadlock))?)
    }

    fn levels(&mut self, levels: &mut dyn Iterator<Item = Result<Level, Failure>>) -> io::Result<()> {
        self.heading("levels")?;
        let (view, mut objects) = (self.view, Vec::new());
        for (level, number) in levels.zip(1_u64..) {
            let (label, mut members) = match &level {
                Ok(level) => (printable(&level.label()), level.members()),
                Err(_) => (number.to_string(), vec![("name", Json::Text(number.to_string()))]),
            };
            members.extend(level.iter().map(|level| ("state", Json::Text(view.show_state(&level.state)))));
            let fact = match level {
                Ok(level) if view.facts().has_goal => self.distance(&level.state),
                Ok(Level { state, .. }) => {
                    let words = view.show_board(&state).map_or_else(|| view.show_state(&state), |it| format!("\n{it}"));
                    Fact { words, ..Fact::default() }
                }
                Err(failure) => self.unknown(failure),
            };
            self.row(&format!("  {label}"), &fact.words)?;
            members.extend(fact.members);
            objects.push(Json::Object(members));
        }
        self.members.push(("levels", Json::List(objects)));
        Ok(())
    }

    fn distance(&mut self, from: &State) -> Fact {
        let answer = Query::new(from.clone(), self.budget).answer(self.view);
        let mut fact = match answer.proved() {
            Ok(Some(path)) => {
                let words = length(self.view.facts(), path.steps.len(), path.cost);
                let mut fact = Fact::new("status", Json::text("solved"), words);
                fact.members.extend([("length", path.steps.len().into()), ("cost", Json::count(path.cost))]);
                fact
            }
            Ok(None) => Fact::new("status", Json::text("unsolvable"), format!("none{}", answer.proviso())),
            Err(failure) => return self.unknown(failure),
        };
        fact.members.extend(Json::flag("trusts_estimate", answer.trusts_estimate));
        fact
    }

    fn unknown(&mut self, failure: Failure) -> Fact {
        let words = format!("unknown: {}", failure.message().lines().next().unwrap_or_default());
        let members = Json::error(failure.message());
        self.failure.get_or_insert(failure);
        Fact { words, members }
    }

    fn tables(&mut self, tables: Option<&[(&'static str, usize)]>) -> io::Result<()> {
        let sizes = tables.map(|tables| Json::Object(tables.iter().map(|&(name, size)| (name, size.into())).collect()));
        self.members.push(("tables", sizes.into()));
        let Some(tables) = tables else { return Ok(()) };
        self.heading("tables")?;
        let total = ("total", tables.iter().map(|&(_, bytes)| bytes).sum::<usize>());
        let width = measure_text_width(&grouped(total.1 as u64).to_string());
        for &(name, bytes) in tables.iter().filter(|&&(_, bytes)| bytes > 0).chain([&total]) {
            self.row(&format!("  {name}"), &format!("{:>width$} bytes", grouped(bytes as u64).to_string()))?;
        }
        Ok(())
    }
}
