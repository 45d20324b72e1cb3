//! `info`.

use std::fmt::Display;
use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::{format, vec};

use console::{Alignment, pad_str, style};
use indicatif::HumanCount;

use super::Outcome;
use super::answer::Query;
use super::failure::Failure;
use super::json::{Json, Members};
use super::model::Model;
use super::origin::Chosen;
use super::progress::watch;
use super::words::{counted, length};
use crate::NoSolution;
use crate::search::budget::Budget;
use crate::tools::erased::{Origin, State};

const LABEL_WIDTH: usize = 13;

pub fn info(
    model: &dyn Model,
    chosen: &Chosen,
    budget: Budget,
    json: bool,
    out: &mut dyn Write,
) -> Result<Outcome, Failure> {
    let text: &mut dyn Write = if json { &mut io::sink() } else { out };
    let mut info = Info { model, budget, out: text, members: Members::new(), failure: None };
    row(info.out, "puzzle", model.facts().name)?;
    match chosen {
        Chosen::Origin(origin) => info.describe(origin)?,
        Chosen::Pack(pack) => info.levels(&mut (1_u64..).map(|number| number.to_string()).zip(pack.levels(model)))?,
    }
    let Info { members, failure, .. } = info;
    if !json {
        return failure.map_or(Ok(Outcome::Done), Err);
    }
    let mut all = failure.as_ref().map_or_else(|| vec![("status", Json::text("ok"))], |it| Json::error(it.message()));
    all.push(("puzzle", Json::text(model.facts().name)));
    all.extend(members);
    writeln!(out, "{}", Json::Object(all))?;
    // Reported here, so that the object above is the only one.
    Ok(failure.map(Failure::report).map_or(Outcome::Done, |_| Outcome::Failed))
}

struct Info<'a> {
    model: &'a dyn Model,
    budget: Budget,
    out: &'a mut dyn Write,
    /// The same facts, for `--json`.
    members: Members,
    /// The first thing that could not be found out. The rest is still told.
    failure: Option<Failure>,
}

impl Info<'_> {
    fn describe(&mut self, origin: &Origin) -> Result<(), Failure> {
        let (model, details) = (self.model, self.model.details());
        let tables = details.tables.filter(|_| origin.is_whole);
        let is_winnable_only = details.is_winnable_only && origin.is_whole;
        let embedded = if is_winnable_only { "embedded: only the states that can be won" } else { "embedded" };
        row(self.out, "graph", tables.map_or("explored at run time", |_| embedded))?;
        let board = model.show_board(origin.first());
        if board.is_none() {
            row(self.out, "start", model.show_state(origin.first()))?;
        }
        if origin.starts.len() > 1 {
            row(self.out, "starts", HumanCount(origin.starts.len() as u64))?;
        }
        row(self.out, "state size", counted(details.bits.into(), "bit"))?;
        let moves = details.moves.min(model.facts().first_event);
        row(self.out, "moves", HumanCount(moves as u64))?;
        if moves < details.moves {
            row(self.out, "events", HumanCount((details.moves - moves) as u64))?;
        }
        self.members.extend([
            ("embedded", Json::Bool(tables.is_some())),
            ("winnable_only", Json::Bool(is_winnable_only)),
            ("start", Json::Text(model.show_state(origin.first()))),
            ("starts", origin.starts.len().into()),
            ("state_bits", Json::Count(details.bits.into())),
            ("moves", moves.into()),
            ("events", (details.moves - moves).into()),
        ]);
        self.members.extend(board.as_deref().map(|rows| ("board", Json::text(rows))));
        if self.size(origin)? {
            self.ends(origin, is_winnable_only)?;
            if model.facts().has_goal {
                let (solution, members) = self.distance(origin.first());
                row(self.out, "solution", solution)?;
                self.members.push(("solution", Json::Object(members)));
            }
        }
        if let Some(rows) = board {
            writeln!(self.out, "\n{}\n{rows}", style("start").bold())?;
        }
        if origin.is_whole && !origin.levels.is_empty() {
            self.levels(&mut origin.levels.iter().map(|(name, state)| (name.clone(), Ok(state.clone()))))?;
        }
        let sizes =
            tables.map(|tables| Json::Object(tables.iter().map(|&(name, bytes)| (name, bytes.into())).collect()));
        self.members.push(("tables", sizes.into()));
        Ok(tables.map_or(Ok(()), |tables| write_tables(tables, self.out))?)
    }

    /// Tells how large the graph is. Gives whether the budget was enough for that.
    fn size(&mut self, origin: &Origin) -> Result<bool, Failure> {
        let (size, work) = watch(self.model, self.budget, None, |options| self.model.size(origin, options));
        match size {
            Ok(size) => {
                for (name, count) in [("states", size.states), ("transitions", size.transitions), ("depth", size.depth)]
                {
                    row(self.out, name, HumanCount(count))?;
                    self.members.push((name, Json::Count(count)));
                }
                Ok(true)
            }
            Err(NoSolution::OverBudget) => {
                row(self.out, "states", format!("at least {}", HumanCount(work.stats.stored)))?;
                self.members.push(("states_met", Json::Count(work.stats.stored)));
                self.failure = Some(Failure::of_search(NoSolution::OverBudget, work.stats.limit));
                Ok(false)
            }
            Err(error) => Err(Failure::new(error)),
        }
    }

    fn ends(&mut self, origin: &Origin, is_winnable_only: bool) -> Result<(), Failure> {
        const UNCOUNTED: &str = "not counted: the transitions do not fit in `--max-memory`";
        let ends = match watch(self.model, self.budget, None, |options| self.model.ends(origin, options)).0 {
            Ok(ends) => [ends.goals, ends.dead_ends, ends.deadlocks].map(Some),
            Err(NoSolution::OverBudget) => [None; 3],
            Err(error) => return Err(Failure::new(error)),
        };
        let (has_goal, [goals, dead_ends, deadlocks]) = (self.model.facts().has_goal, ends);
        self.members.extend([
            ("goals", goals.map(Json::Count).into()),
            ("dead_ends", dead_ends.filter(|_| has_goal && !is_winnable_only).map(Json::Count).into()),
            ("deadlocks", deadlocks.filter(|_| !is_winnable_only).map(Json::Count).into()),
        ]);
        let ends = ends.map(|count| count.map_or_else(|| UNCOUNTED.into(), |count| HumanCount(count).to_string()));
        let [goals, dead_ends, deadlocks] = ends.each_ref().map(String::as_str);
        let unless_left_out = |count| if is_winnable_only { "left out" } else { count };
        if has_goal {
            row(self.out, "goals", goals)?;
            row(self.out, "dead ends", unless_left_out(dead_ends))?;
        } else {
            row(self.out, "goals", "none: this is a state machine")?;
        }
        Ok(row(self.out, "deadlocks", unless_left_out(deadlocks))?)
    }

    fn levels(&mut self, levels: &mut dyn Iterator<Item = (String, Result<State, Failure>)>) -> io::Result<()> {
        writeln!(self.out, "\n{}", style("levels").bold())?;
        let mut objects = Vec::new();
        for (name, level) in levels {
            let mut members = vec![("name", Json::text(&name))];
            members.extend(level.iter().map(|state| ("state", Json::Text(self.model.show_state(state)))));
            let (about, solution) = match level {
                Ok(state) if self.model.facts().has_goal => self.distance(&state),
                Ok(state) => match self.model.show_board(&state) {
                    Some(rows) => {
                        writeln!(self.out, "  {name}\n{rows}")?;
                        objects.push(Json::Object(members));
                        continue;
                    }
                    None => (self.model.show_state(&state), Members::new()),
                },
                Err(failure) => self.unknown(failure),
            };
            row(self.out, &format!("  {name}"), about)?;
            members.extend(solution);
            objects.push(Json::Object(members));
        }
        self.members.push(("levels", Json::List(objects)));
        Ok(())
    }

    fn distance(&mut self, from: &State) -> (String, Members) {
        let answer = Query::new(from.clone(), self.budget).answer(self.model);
        match answer.proved() {
            Ok(Some(path)) => (
                length(&self.model.facts(), path.steps.len(), path.cost),
                vec![
                    ("status", Json::text("solved")),
                    ("length", path.steps.len().into()),
                    ("cost", Json::Count(path.cost)),
                ],
            ),
            Ok(None) => (format!("none{}", answer.proviso()), vec![("status", Json::text("unsolvable"))]),
            Err(failure) => self.unknown(failure),
        }
    }

    fn unknown(&mut self, failure: Failure) -> (String, Members) {
        let text = format!("unknown: {}", failure.message().lines().next().unwrap_or_default());
        let members = Json::error(failure.message());
        self.failure.get_or_insert(failure);
        (text, members)
    }
}

fn write_tables(tables: &[(&str, usize)], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n{}", style("tables").bold())?;
    let total = ("total", tables.iter().map(|&(_, bytes)| bytes).sum::<usize>());
    let width = HumanCount(total.1 as u64).to_string().len();
    for &(name, bytes) in tables.iter().filter(|&&(_, bytes)| bytes > 0).chain([&total]) {
        row(out, &format!("  {name}"), format!("{:>width$} bytes", HumanCount(bytes as u64).to_string()))?;
    }
    Ok(())
}

/// Each row is shown at once, because the next may take a long search.
fn row(out: &mut dyn Write, label: &str, value: impl Display) -> io::Result<()> {
    writeln!(out, "{} {value}", style(pad_str(label, LABEL_WIDTH, Alignment::Left, None)).dim())?;
    out.flush()
}
