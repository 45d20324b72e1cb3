//! `info`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::{format, vec};

use console::{Alignment, measure_text_width, pad_str, style, truncate_str};
use solver_analysis::Solved;
use solver_core::words::grouped;

use super::Exit;
use super::answer::Query;
use super::design::{DEFAULT_STATES, Design};
use super::failure::Failure;
use super::origin::Chosen;
use super::progress::watch;
use super::why::quote;
use super::words::{counted, length, printable};
use crate::search::budget::Budget;
use crate::tools::json::{Json, Members};
use crate::tools::view::{Level, Origin, Scope, Size, State, View};
use crate::{NoSolution, Report};

const LABEL_WIDTH: usize = 13;
const MOST_LABEL_WIDTH: usize = 48;
/// The heading and the width of each column of a level, after its name.
const COLUMNS: [(&str, usize); 5] = [("par", 9), ("best", 7), ("states", 9), ("stuck", 6), ("needs lines", 0)];
const UNCOUNTED: &str = "not counted: the transitions do not fit in `--max-memory`";
/// A symmetric graph of more states is counted only by its classes.
const MOST_SYMMETRIC_STATES: u64 = 1_000_000;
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
        let is_bounded = facts.bound.is_some();
        let explored = if is_bounded { "explored at run time, within the bound" } else { "explored at run time" };
        let kind = graph.map_or(explored, |_| kind);
        self.tell("graph", Fact::new("embedded", Json::Bool(graph.is_some()), kind))?;
        self.members.push(("winnable_only", Json::Bool(is_winnable_only)));
        self.members.extend(is_bounded.then_some(("bounded", Json::Bool(true))));
        let (board, events) = (view.show_board(origin.first()), facts.moves - facts.first_event);
        self.tell("start", Fact::text("start", &view.show_state(origin.first())).said_if(board.is_none()))?;
        self.tell("starts", Fact::count("starts", origin.starts.len() as u64).said_if(origin.starts.len() > 1))?;
        self.tell("state size", Fact::new("state_bits", Json::count(facts.bits), counted(facts.bits.into(), "bit")))?;
        self.tell("moves", Fact::count("moves", facts.first_event))?;
        self.tell("events", Fact::count("events", events).said_if(events > 0))?;
        // A search ignores the bound, so its counts would be those of a graph that may have no end.
        let census =
            (is_bounded || graph.is_none() && facts.symmetry.is_some()).then(|| view.census(origin, self.budget));
        let is_large = |report: &Report| report.classes < report.states && report.states > MOST_SYMMETRIC_STATES;
        let is_counted = if let Some(report) = census.filter(|report| is_bounded || report.as_ref().is_ok_and(is_large))
        {
            let report = report.map_err(|finding| Failure::new(finding.text))?;
            self.counts(Size { states: report.states, transitions: report.transitions, depth: report.depth })?;
            self.tell("classes", Fact::count("classes", report.classes).said_if(report.classes < report.states))?;
            self.row("deadlocks", "not counted: `assert deadlocks == 0;` lets `check` look for them")?;
            true
        } else if self.size(origin)? {
            self.ends(origin, is_winnable_only)?;
            true
        } else {
            false
        };
        if is_counted && facts.has_goal && !is_bounded {
            let Fact { words, members } = self.distance(origin.first());
            self.tell("solution", Fact::new("solution", Json::Object(members), words))?;
        }
        if let Some(rows) = board {
            self.heading("start")?;
            writeln!(self.out, "{rows}")?;
            self.members.push(("board", Json::Text(rows)));
        }
        if !origin.levels.is_empty() {
            self.levels(&mut origin.levels.iter().cloned().map(Ok))?;
        }
        if facts.has_goal {
            let means = view.explain();
            self.heading("solver")?;
            writeln!(self.out, "{means}")?;
            self.members.push(("solver", Json::Text(means)));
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
        self.counts(size)?;
        Ok(true)
    }

    fn counts(&mut self, size: Size) -> io::Result<()> {
        let counts = [("states", size.states), ("transitions", size.transitions), ("depth", size.depth)];
        counts.into_iter().try_for_each(|(name, count)| self.tell(name, Fact::count(name, count)))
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
        let (view, levels): (_, Vec<_>) = (self.view, levels.collect());
        let label = |level: &Level| {
            let label = format!("  {}  {}", level.name, printable(&level.title));
            truncate_str(label.trim_end(), MOST_LABEL_WIDTH, "…").into_owned()
        };
        let width = levels.iter().flatten().map(|it| measure_text_width(&label(it))).fold(LABEL_WIDTH, usize::max);
        let line = |label: &str, cells: &[&str]| {
            let cells = cells.iter().zip(COLUMNS).map(|(cell, (heading, width))| match heading {
                "par" => format!(" {cell:width$}"),
                _ => format!("  {cell:>width$}"),
            });
            (pad_str(label, width, Alignment::Left, None).to_string() + &String::from_iter(cells))
                .trim_end()
                .to_string()
        };
        let headings = COLUMNS.map(|(heading, _)| if view.facts().has_goal { heading } else { "" });
        self.heading(&line("levels", &headings))?;
        let (mut objects, mut needed, mut is_cut) = (Vec::new(), BTreeSet::<usize>::new(), false);
        for (level, number) in levels.into_iter().zip(1_u64..) {
            let (label, mut members) = match &level {
                Ok(level) => (label(level), level.members()),
                Err(_) => (format!("  {number}"), vec![("name", Json::Text(number.to_string()))]),
            };
            members.extend(level.iter().map(|level| ("state", Json::Text(view.show_state(&level.state)))));
            let facts = match level {
                Ok(Level { state, .. }) if view.facts().has_goal => match Design::of(view, &state, self.budget) {
                    Ok(design) => {
                        needed.extend(design.needed.iter().flatten());
                        is_cut |= design.states.is_none();
                        self.report(&state, &design)
                    }
                    Err(fault) => vec![self.unknown(fault.into())],
                },
                Ok(Level { state, .. }) => {
                    let words = view.show_board(&state).map_or_else(|| view.show_state(&state), |it| format!("\n{it}"));
                    vec![Fact { words, ..Fact::default() }]
                }
                Err(failure) => vec![self.unknown(failure)],
            };
            writeln!(self.out, "{}", line(&label, &Vec::from_iter(facts.iter().map(|fact| fact.words.as_str()))))?;
            self.out.flush()?;
            members.extend(facts.into_iter().flat_map(|fact| fact.members));
            objects.push(Json::Object(members));
        }
        if is_cut {
            let most = grouped(self.budget.expansions.unwrap_or(DEFAULT_STATES));
            writeln!(
                self.out,
                "  ?: not counted, past {most} states or the memory; see `--max-states` and `--max-memory`"
            )?;
        }
        if let Some(stages) = view.facts().stages.filter(|_| !needed.is_empty()) {
            self.heading("sentences that a level cannot be won without")?;
            needed.into_iter().try_for_each(|place| writeln!(self.out, "  {}", quote(&stages.sentences[place])))?;
        }
        self.members.push(("levels", Json::List(objects)));
        Ok(())
    }

    /// A fact for each of [`COLUMNS`].
    fn report(&mut self, level: &State, design: &Design) -> Vec<Fact> {
        let (facts, mut par) = (self.view.facts(), self.distance(level));
        if design.states.is_some() {
            // The whole level is known, so nothing rests on `Estimate`, which is wrong if it gave another answer.
            let (certain, cost) =
                (self.solution(design.par, ""), |it: &Fact| it.members.get(2).map(|it| it.1.to_string()));
            if facts.has_estimate && self.failure.is_none() && cost(&par) != cost(&certain) {
                let message = format!("`Estimate` is too high: it gives a par of {}, not {}", par.words, certain.words);
                self.failure = Some(Failure::new(message));
            }
            par = certain;
        } else if design.best.is_some() && par.members.iter().all(|(key, _)| *key != "trusts_estimate") {
            par.members.push(("trusts_estimate", Json::Bool(true)));
        }
        let uncounted = |key| Fact::new(key, Json::Null, "?");
        let best = design.best.map(|count| match count {
            u128::MAX => Fact::new("best_solutions", Json::Null, "2^128+"),
            _ => Fact::new("best_solutions", Json::count(count), grouped(count).to_string()),
        });
        let stuck = design.states.map(|(states, stuck)| {
            // Only none is 0%, and only all is 100%.
            let share = ((200 * stuck / states).div_ceil(2)).clamp(stuck.min(1), if stuck < states { 99 } else { 100 });
            Fact::new("stuck", Json::count(stuck), format!("{share}%"))
        });
        let needs = design.needed.as_ref().zip(facts.stages).map(|(needed, stages)| {
            let sentences = needed.iter().map(|&place| stages.sentences[place]);
            let lines: Vec<_> = sentences.clone().map(|sentence| sentence.line.to_string()).collect();
            let objects =
                sentences.map(|it| Json::Object(vec![("line", Json::count(it.line)), ("text", Json::text(it.text))]));
            Fact::new("needs", Json::from_iter(objects), lines.join(", "))
        });
        vec![
            par,
            best.unwrap_or_else(|| uncounted("best_solutions")),
            design.states.map_or_else(|| uncounted("states"), |(states, _)| Fact::count("states", states)),
            stuck.unwrap_or_else(|| uncounted("stuck")),
            needs.unwrap_or_else(|| uncounted("needs").said_if(design.best != Some(0))),
        ]
    }

    /// A solution of this length and cost, or that there is none.
    fn solution(&self, best: Option<(usize, u64)>, proviso: &str) -> Fact {
        let Some((moves, cost)) = best else {
            return Fact::new("status", Json::text("unsolvable"), format!("none{proviso}"));
        };
        let members = vec![("status", Json::text("solved")), ("length", moves.into()), ("cost", Json::count(cost))];
        Fact { words: length(self.view.facts(), moves, cost), members }
    }

    fn distance(&mut self, from: &State) -> Fact {
        let answer = Query::new(from.clone(), self.budget).answer(self.view);
        let mut fact = match answer.proved() {
            Ok(path) => self.solution(path.map(|path| (path.steps.len(), path.cost)), answer.proviso()),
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
