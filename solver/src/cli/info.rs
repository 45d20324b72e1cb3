//! `info`.

use std::fmt::Display;
use std::format;
use std::io::{self, Write};
use std::prelude::rust_2024::*;

use console::{Alignment, pad_str, style};
use indicatif::HumanCount;

use super::Outcome;
use super::failure::Failure;
use super::model::Model;
use super::progress::watch;
use super::solve::Query;
use super::words::{counted, length};
use crate::NoSolution;
use crate::erased::State;
use crate::search::budget::Budget;

const LABEL_WIDTH: usize = 13;

pub fn info(model: &dyn Model, budget: Budget, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let (facts, details) = (model.facts(), model.details());
    row(out, "puzzle", facts.name)?;
    row(out, "graph", if details.tables.is_some() { "embedded" } else { "explored at run time" })?;
    row(out, "start", model.show_state(&facts.start))?;
    row(out, "state size", counted(details.bits.into(), "bit"))?;
    row(out, "moves", HumanCount(details.moves as u64))?;

    let (counts, work) = watch(model, budget, None, |options| model.counts(options));
    if let Err(NoSolution::OverBudget) = counts {
        row(out, "states", format!("at least {}", HumanCount(work.stats.stored)))?;
    }
    let counts = counts.map_err(|error| Failure::of_search(error, work.stats.limit))?;
    row(out, "states", HumanCount(counts.states))?;
    row(out, "transitions", HumanCount(counts.transitions))?;
    row(out, "depth", HumanCount(counts.depth))?;
    if !facts.has_goal {
        row(out, "goals", "none: this is a state machine")?;
    } else {
        if let Some((goals, dead_ends)) = counts.ends {
            row(out, "goals", HumanCount(goals))?;
            row(out, "dead ends", HumanCount(dead_ends))?;
        } else {
            row(out, "dead ends", "counted only in an embedded graph")?;
        }
        row(out, "solution", distance(model, &facts.start, budget)?)?;
    }

    if !facts.levels.is_empty() {
        writeln!(out, "\n{}", style("levels").bold())?;
    }
    for (name, state) in &facts.levels {
        let about = if facts.has_goal { distance(model, state, budget)? } else { model.show_state(state) };
        row(out, &format!("  {name}"), about)?;
    }
    if let Some(tables) = details.tables {
        write_tables(tables, out)?;
    }
    Ok(Outcome::Done)
}

fn distance(model: &dyn Model, from: &State, budget: Budget) -> Result<String, Failure> {
    let answer = Query { from: from.clone(), algorithm: None, budget }.answer(model);
    Ok(answer.proved()?.map_or("none".to_string(), |path| length(&model.facts(), path.steps.len(), path.cost)))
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
