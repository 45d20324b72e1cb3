//! `info`.

use std::fmt::Display;
use std::format;
use std::io::{self, Write};
use std::prelude::rust_2024::*;

use console::{Alignment, pad_str, style};
use indicatif::HumanCount;

use super::Outcome;
use super::answer::Query;
use super::failure::Failure;
use super::model::Model;
use super::origin::Chosen;
use super::progress::watch;
use super::words::{counted, length};
use crate::NoSolution;
use crate::erased::{Origin, State};
use crate::search::budget::Budget;

const LABEL_WIDTH: usize = 13;

pub fn info(model: &dyn Model, chosen: &Chosen, budget: Budget, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let mut info = Info { model, budget, out, failure: None };
    row(info.out, "puzzle", model.facts().name)?;
    match chosen {
        Chosen::Origin(origin) => info.describe(origin)?,
        Chosen::Pack(pack) => info.levels(&mut (1_u64..).map(|number| number.to_string()).zip(pack.levels(model)))?,
    }
    info.failure.map_or(Ok(Outcome::Done), Err)
}

struct Info<'a> {
    model: &'a dyn Model,
    budget: Budget,
    out: &'a mut dyn Write,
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
        if self.size(origin)? {
            self.ends(origin, is_winnable_only)?;
            if model.facts().has_goal {
                let solution = self.distance(origin.first());
                row(self.out, "solution", solution)?;
            }
        }
        if let Some(rows) = board {
            writeln!(self.out, "\n{}\n{rows}", style("start").bold())?;
        }
        if origin.is_whole && !origin.levels.is_empty() {
            self.levels(&mut origin.levels.iter().map(|(name, state)| (name.clone(), Ok(state.clone()))))?;
        }
        Ok(tables.map_or(Ok(()), |tables| write_tables(tables, self.out))?)
    }

    /// Tells how large the graph is. Gives whether the budget was enough for that.
    fn size(&mut self, origin: &Origin) -> Result<bool, Failure> {
        let (size, work) = watch(self.model, self.budget, None, |options| self.model.size(origin, options));
        match size {
            Ok(size) => {
                row(self.out, "states", HumanCount(size.states))?;
                row(self.out, "transitions", HumanCount(size.transitions))?;
                row(self.out, "depth", HumanCount(size.depth))?;
                Ok(true)
            }
            Err(NoSolution::OverBudget) => {
                row(self.out, "states", format!("at least {}", HumanCount(work.stats.stored)))?;
                self.failure = Some(Failure::of_search(NoSolution::OverBudget, work.stats.limit));
                Ok(false)
            }
            Err(error) => Err(Failure::new(error)),
        }
    }

    fn ends(&mut self, origin: &Origin, is_winnable_only: bool) -> Result<(), Failure> {
        const UNCOUNTED: &str = "not counted: the transitions do not fit in `--max-memory`";
        let ends = match watch(self.model, self.budget, None, |options| self.model.ends(origin, options)).0 {
            Ok(ends) => [ends.goals, ends.dead_ends, ends.deadlocks].map(|count| HumanCount(count).to_string()),
            Err(NoSolution::OverBudget) => [UNCOUNTED; 3].map(String::from),
            Err(error) => return Err(Failure::new(error)),
        };
        let [goals, dead_ends, deadlocks] = ends.each_ref().map(String::as_str);
        let unless_left_out = |count| if is_winnable_only { "left out" } else { count };
        if self.model.facts().has_goal {
            row(self.out, "goals", goals)?;
            row(self.out, "dead ends", unless_left_out(dead_ends))?;
        } else {
            row(self.out, "goals", "none: this is a state machine")?;
        }
        Ok(row(self.out, "deadlocks", unless_left_out(deadlocks))?)
    }

    fn levels(&mut self, levels: &mut dyn Iterator<Item = (String, Result<State, Failure>)>) -> io::Result<()> {
        writeln!(self.out, "\n{}", style("levels").bold())?;
        for (name, level) in levels {
            let about = match level {
                Ok(state) if self.model.facts().has_goal => self.distance(&state),
                Ok(state) => match self.model.show_board(&state) {
                    Some(rows) => {
                        writeln!(self.out, "  {name}\n{rows}")?;
                        continue;
                    }
                    None => self.model.show_state(&state),
                },
                Err(failure) => self.unknown(failure),
            };
            row(self.out, &format!("  {name}"), about)?;
        }
        Ok(())
    }

    fn distance(&mut self, from: &State) -> String {
        let answer = Query::new(from.clone(), self.budget).answer(self.model);
        match answer.proved() {
            Ok(Some(path)) => length(&self.model.facts(), path.steps.len(), path.cost),
            Ok(None) => format!("none{}", answer.proviso()),
            Err(failure) => self.unknown(failure),
        }
    }

    fn unknown(&mut self, failure: Failure) -> String {
        let text = format!("unknown: {}", failure.message().lines().next().unwrap_or_default());
        self.failure.get_or_insert(failure);
        text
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
