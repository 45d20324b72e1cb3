//! `solve` and `hint`.

use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::{format, vec};

use console::{Alignment, measure_text_width, pad_str, style};
use indicatif::HumanCount;

use super::Outcome;
use super::failure::Failure;
use super::json::{Json, Members};
use super::model::{Algorithm, Model};
use super::progress::{Work, watch};
use super::words::{length, note};
use crate::NoSolution;
use crate::erased::{Facts, Path, State};
use crate::search::budget::Budget;

/// Where a solution must start, and how to find it.
#[derive(Clone)]
pub struct Query {
    pub from: State,
    /// `None`: the best solution, from the tables if they hold it.
    pub algorithm: Option<Algorithm>,
    pub budget: Budget,
}

pub struct Answer {
    pub path: Result<Path, NoSolution>,
    /// The search that gave it, if it took one.
    search: Option<(Algorithm, Work)>,
}

impl Query {
    pub fn answer(&self, model: &dyn Model) -> Answer {
        if !model.facts().has_goal {
            return Answer { path: Err(NoSolution::Unsolvable), search: None };
        }
        if self.algorithm.is_none()
            && let Some(path) = model.look_up(&self.from)
        {
            return Answer { path, search: None };
        }
        let usual = if model.details().has_estimate { Algorithm::AStar } else { Algorithm::Cheapest };
        let algorithm = self.algorithm.unwrap_or(usual);
        let (path, work) =
            watch(model, self.budget, Some(algorithm), |options| model.search(&self.from, algorithm, options));
        Answer { path, search: Some((algorithm, work)) }
    }
}

impl Answer {
    /// The solution, or `None` if there is proof that there is none.
    pub fn proved(&self) -> Result<Option<&Path>, Failure> {
        match self.path {
            Ok(ref path) => Ok(Some(path)),
            Err(NoSolution::Unsolvable) => Ok(None),
            Err(error) => Err(Failure::of_search(error, self.search.as_ref().and_then(|(_, work)| work.stats.limit))),
        }
    }

    fn outcome(&self) -> Outcome {
        if self.path.is_ok() { Outcome::Done } else { Outcome::NoSolution }
    }

    /// What the JSON of both commands holds.
    fn json(&self, model: &dyn Model, query: &Query) -> Members {
        let path = self.path.as_ref();
        vec![
            ("status", Json::text(if path.is_ok() { "solved" } else { "unsolvable" })),
            ("puzzle", Json::text(model.facts().name)),
            ("from", Json::Text(model.show_state(&query.from))),
            ("length", path.map_or(Json::Null, |path| Json::Count(path.steps.len() as u64))),
            ("cost", path.map_or(Json::Null, |path| Json::Count(path.cost))),
        ]
    }

    fn json_stats(&self) -> Json {
        let (stats, time) = self.search.as_ref().map(|(_, work)| (work.stats, work.time)).unwrap_or_default();
        Json::Object(vec![
            ("search", self.search.as_ref().map_or(Json::Null, |(algorithm, _)| Json::text(algorithm.description().0))),
            ("tried", Json::Count(stats.tried)),
            ("expanded", Json::Count(stats.expanded)),
            ("stored", Json::Count(stats.stored)),
            ("seconds", Json::Seconds(time.as_secs_f64())),
        ])
    }

    fn write_stats(&self, facts: &Facts, out: &mut dyn Write) -> io::Result<()> {
        let Some((algorithm, Work { stats, time })) = &self.search else {
            let reason = if facts.has_goal { "the compiler found this answer" } else { "there is no goal" };
            return writeln!(out, "\nsearch    none: {reason}\ntried     0\nexpanded  0\nstored    0");
        };
        writeln!(out, "\nsearch    {}", algorithm.description().0)?;
        writeln!(out, "tried     {}", HumanCount(stats.tried))?;
        writeln!(out, "expanded  {}", HumanCount(stats.expanded))?;
        writeln!(out, "stored    {}", HumanCount(stats.stored))?;
        writeln!(out, "time      {time:.1?}")
    }
}

pub fn solve(
    model: &dyn Model,
    query: &Query,
    stats: bool,
    json: bool,
    out: &mut dyn Write,
) -> Result<Outcome, Failure> {
    let (facts, answer) = (model.facts(), query.answer(model));
    if json {
        let step = |(mv, state): &_| {
            Json::Object(vec![
                ("move", Json::Text(model.show_move(*mv))),
                ("state", Json::Text(model.show_state(state))),
            ])
        };
        let steps = answer.proved()?.map_or(Json::Null, |path| Json::List(path.steps.iter().map(step).collect()));
        let mut members = answer.json(model, query);
        members.push(("steps", steps));
        members.extend(stats.then(|| ("stats", answer.json_stats())));
        writeln!(out, "{}", Json::Object(members))?;
        return Ok(answer.outcome());
    }
    match answer.proved() {
        Ok(Some(path)) => {
            write_steps(model, path, out)?;
            out.flush()?;
            let solved = format!("Solved in {}.", length(&facts, path.steps.len(), path.cost));
            note(if path.steps.is_empty() { AT_GOAL } else { &solved });
        }
        Ok(None) => writeln!(out, "{}", no_solution(model, &query.from))?,
        Err(_) => (),
    }
    if stats {
        answer.write_stats(&facts, out)?;
    }
    answer.proved()?;
    Ok(answer.outcome())
}

pub fn hint(model: &dyn Model, query: &Query, json: bool, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let answer = query.answer(model);
    let path = answer.proved()?;
    let first = path.and_then(|path| path.steps.first()).map(|&(mv, _)| model.show_move(mv));
    match (path, first) {
        (_, first) if json => {
            let mut members = answer.json(model, query);
            members.push(("move", first.map_or(Json::Null, Json::Text)));
            writeln!(out, "{}", Json::Object(members))
        }
        (Some(path), Some(first)) => writeln!(out, "{}\n{}", style(first).bold(), distance_left(&model.facts(), path)),
        (Some(_), None) => writeln!(out, "{AT_GOAL}"),
        (None, _) => writeln!(out, "{}", no_solution(model, &query.from)),
    }?;
    Ok(answer.outcome())
}

pub const AT_GOAL: &str = "This state is a goal already: 0 moves left.";

pub fn distance_left(facts: &Facts, path: &Path) -> String {
    format!("{} left, counting this one.", length(facts, path.steps.len(), path.cost))
}

pub fn no_solution(model: &dyn Model, from: &State) -> String {
    let facts = model.facts();
    if facts.has_goal {
        format!("The problem has no solution: `{}` is a dead end.", model.show_state(from))
    } else {
        format!("There is no solution, because `{}` has no goal. It can still be played and drawn.", facts.name)
    }
}

pub fn write_steps(model: &dyn Model, path: &Path, out: &mut dyn Write) -> io::Result<()> {
    let moves: Vec<String> = path.steps.iter().map(|&(mv, _)| model.show_move(mv)).collect();
    let width = moves.iter().map(|mv| measure_text_width(mv)).max().unwrap_or(0);
    for (mv, (_, state)) in moves.iter().zip(&path.steps) {
        writeln!(out, "{}  {}", style(pad_str(mv, width, Alignment::Left, None)).bold(), model.show_state(state))?;
    }
    Ok(())
}
