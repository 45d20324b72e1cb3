//! `solve` and `hint`.

use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::{format, vec};

use console::style;
use solver_core::words::grouped;

use super::Exit;
use super::answer::{AT_GOAL, Answer, Query, distance_left, doubt, is_event, write_steps};
use super::failure::Failure;
use super::origin::{Chosen, Pack};
use super::progress::Work;
use super::words::{counted, length, note, printable};
use crate::NoSolution;
use crate::search::budget::Budget;
use crate::tools::json::{Json, Members};
use crate::tools::view::{Algorithm, Level, Move, Path, State, View};

/// The most levels of one kind that the summary of a pack names.
const LISTED: usize = 50;

/// The command `solve`, with its options.
pub struct Solve<'a> {
    pub view: &'a dyn View,
    pub algorithm: Option<Algorithm>,
    pub is_any: bool,
    pub budget: Budget,
    pub stats: bool,
    pub json: bool,
}

impl Solve<'_> {
    pub fn run(&self, chosen: &Chosen, out: &mut dyn Write) -> Result<Exit, Failure> {
        match chosen {
            Chosen::Origin(origin) => self.one(origin.first(), out),
            Chosen::Pack(pack) => self.pack(pack, out),
        }
    }

    fn answer(&self, from: &State) -> Answer {
        Query { algorithm: self.algorithm, is_any: self.is_any, ..Query::new(from.clone(), self.budget) }
            .answer(self.view)
    }

    fn solved_in(&self, solved: &str, path: &Path) -> String {
        let facts = self.view.facts();
        format!("{solved} in {}.{}", length(facts, path.steps.len(), path.cost), doubt(facts, path))
    }

    fn one(&self, from: &State, out: &mut dyn Write) -> Result<Exit, Failure> {
        let answer = self.answer(from);
        if self.json {
            writeln!(out, "{}", Json::Object(self.members(from, &answer)?))?;
            return Ok(exit(&answer));
        }
        match answer.proved() {
            Ok(Some(path)) => {
                self.write_solution(from, &answer, out)?;
                out.flush()?;
                let solved = self.solved_in("Solved", path);
                note(if path.steps.is_empty() { AT_GOAL } else { &solved });
            }
            Ok(None) => writeln!(out, "{}", answer.no_solution(self.view, from))?,
            Err(_) => (),
        }
        self.write_stats(&answer, out)?;
        if answer.path.as_ref().is_err_and(|&error| error == NoSolution::OverBudget) && self.algorithm.is_none() {
            let advice = if self.is_any { "" } else { "`--any` looks for a solution that need not be the best.\n" };
            return answer
                .proved()
                .map(|_| Exit::Failed)
                .map_err(|failure| failure.help(&format!("{advice}{}", self.view.explain())));
        }
        answer.proved()?;
        Ok(exit(&answer))
    }

    /// Each level in turn, whatever becomes of the others, and then how they fared.
    fn pack(&self, pack: &Pack, out: &mut dyn Write) -> Result<Exit, Failure> {
        let (mut unsolvable, mut over_budget, mut faulty, mut count) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let mut worst = Exit::Done;
        for level in pack.levels(self.view) {
            count += 1;
            let level = level.map(|level| (self.answer(&level.state), level));
            match level.as_ref().map(|(answer, _)| &answer.path) {
                Ok(Ok(_)) => (),
                Ok(Err(NoSolution::Unsolvable)) => unsolvable.push(count),
                Ok(Err(NoSolution::OverBudget)) => over_budget.push(count),
                _ => faulty.push(count),
            }
            worst = worst.max(level.as_ref().map_or(Exit::Failed, |(answer, _)| exit(answer)));
            if self.json { self.write_level_json(count, level, out) } else { self.write_level(count, level, out) }?;
            out.flush()?;
        }
        let solved = count - (unsolvable.len() + over_budget.len() + faulty.len()) as u64;
        note(&format!("Solved {} of {}.", grouped(solved), counted(count, "level")));
        let lists = [("No solution", unsolvable), ("Over budget, so unknown", over_budget), ("In error", faulty)];
        for (verdict, levels) in lists.into_iter().filter(|(_, levels)| !levels.is_empty()) {
            let names: Vec<_> = levels.iter().take(LISTED).map(u64::to_string).collect();
            note(&format!(
                "{verdict}: {}{}.",
                names.join(", "),
                if levels.len() > LISTED { " and others" } else { "" }
            ));
        }
        Ok(worst)
    }

    fn write_level(&self, number: u64, level: Result<(Answer, Level), Failure>, out: &mut dyn Write) -> io::Result<()> {
        let label = level.as_ref().map_or_else(|_| number.to_string(), |(_, level)| printable(&level.label()));
        let heading = format!("{}{}", if number > 1 { "\n" } else { "" }, style(format!("Level {label}:")).bold());
        let (answer, Level { state: from, .. }) = match level {
            Ok(level) => level,
            Err(failure) => {
                writeln!(out, "{heading} not read.")?;
                out.flush()?;
                failure.report(self.view);
                return Ok(());
            }
        };
        match answer.proved() {
            Ok(Some(path)) => {
                writeln!(out, "{heading} {}", self.solved_in("solved", path))
            }
            Ok(None) => writeln!(out, "{heading} no solution{}.", answer.proviso()),
            Err(failure) => writeln!(out, "{heading} not solved: {}.", failure.message()),
        }?;
        match answer.proved().err().and_then(|failure| failure.board(self.view)) {
            Some(board) => writeln!(out, "{board}"),
            None => self.write_solution(&from, &answer, out),
        }?;
        self.write_stats(&answer, out)
    }

    fn write_level_json(
        &self,
        number: u64,
        level: Result<(Answer, Level), Failure>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let title = level.iter().flat_map(|(_, level)| level.members().split_off(1)).collect::<Members>();
        let members = level.and_then(|(answer, level)| self.members(&level.state, &answer));
        let mut members = members.unwrap_or_else(|failure| Json::error(failure.message()));
        members.splice(..0, [("level", Json::Text(number.to_string()))].into_iter().chain(title));
        writeln!(out, "{}", Json::Object(members))
    }

    /// The first board, if there is a `Show`, and the steps, if there are any.
    fn write_solution(&self, from: &State, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        self.view.show_board(from).into_iter().try_for_each(|rows| writeln!(out, "{rows}"))?;
        answer.path.iter().try_for_each(|path| write_steps(self.view, path, out))
    }

    fn write_stats(&self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        if !self.stats {
            return Ok(());
        }
        let Some((name, Work { stats, time })) = &answer.search else {
            let reason = if self.view.facts().has_goal { "the compiler found this answer" } else { "there is no goal" };
            return writeln!(out, "\nsearch    none: {reason}\ntried     0\nexpanded  0\nstored    0");
        };
        writeln!(out, "\nsearch    {name}")?;
        writeln!(out, "tried     {}", grouped(stats.tried))?;
        writeln!(out, "expanded  {}", grouped(stats.expanded))?;
        writeln!(out, "stored    {}", grouped(stats.stored))?;
        writeln!(out, "time      {time:.1?}")
    }

    fn members(&self, from: &State, answer: &Answer) -> Result<Members, Failure> {
        let step = |(mv, state): &_| {
            let mut members = move_members(self.view, *mv);
            members.push(("state", Json::Text(self.view.show_state(state))));
            members.extend(board_member(self.view, state));
            Json::Object(members)
        };
        let steps = answer.proved()?.map_or(Json::Null, |path| Json::List(path.steps.iter().map(step).collect()));
        let mut members = answer_members(self.view, from, answer);
        let lower_bound =
            answer.path.as_ref().map_or(Json::Null, |path| Json::count(path.lower_bound.unwrap_or(path.cost)));
        members.extend(self.is_any.then_some(("lower_bound", lower_bound)));
        members.push(("steps", steps));
        members.extend(self.stats.then(|| ("stats", stats_json(answer))));
        Ok(members)
    }
}

pub fn hint(view: &dyn View, query: &Query, json: bool, out: &mut dyn Write) -> Result<Exit, Failure> {
    let answer = query.answer(view);
    let path = answer.proved()?;
    match (path, path.and_then(|path| path.steps.first())) {
        (_, first) if json => {
            let mut members = answer_members(view, &query.from, &answer);
            members.extend(first.map_or_else(|| vec![("move", Json::Null)], |&(mv, _)| move_members(view, mv)));
            writeln!(out, "{}", Json::Object(members))
        }
        (Some(path), Some((mv, next))) => {
            let wait = if is_event(view, *mv) { "Wait for " } else { "" };
            writeln!(out, "{wait}{}\n{}", style(view.show_move(*mv)).bold(), distance_left(view.facts(), path))?;
            view.show_board(next).into_iter().try_for_each(|rows| writeln!(out, "\nAfter it:\n{rows}"))
        }
        (Some(_), None) => writeln!(out, "{AT_GOAL}"),
        (None, _) => writeln!(out, "{}", answer.no_solution(view, &query.from)),
    }?;
    Ok(exit(&answer))
}

const fn exit(answer: &Answer) -> Exit {
    match answer.path {
        Ok(_) => Exit::Done,
        Err(NoSolution::Unsolvable) => Exit::Refuted,
        Err(_) => Exit::Failed,
    }
}

/// What the JSON of both commands holds.
fn answer_members(view: &dyn View, from: &State, answer: &Answer) -> Members {
    let path = answer.path.as_ref();
    let mut members = vec![
        ("status", Json::text(if path.is_ok() { "solved" } else { "unsolvable" })),
        ("puzzle", Json::text(view.facts().name)),
        ("from", Json::Text(view.show_state(from))),
        ("length", path.map_or(Json::Null, |path| Json::count(path.steps.len() as u64))),
        ("cost", path.map_or(Json::Null, |path| Json::count(path.cost))),
    ];
    members.extend(board_member(view, from));
    members.extend(Json::flag("trusts_estimate", answer.trusts_estimate));
    members
}

fn move_members(view: &dyn View, mv: Move) -> Members {
    let mut members = vec![("move", Json::Text(view.show_move(mv)))];
    members.extend(Json::flag("wait", is_event(view, mv)));
    members
}

fn board_member(view: &dyn View, state: &State) -> Option<(&'static str, Json)> {
    view.show_board(state).map(|rows| ("board", Json::Text(rows)))
}

fn stats_json(answer: &Answer) -> Json {
    let (stats, time) = answer.search.as_ref().map(|(_, work)| (work.stats, work.time)).unwrap_or_default();
    Json::Object(vec![
        ("search", answer.search.as_ref().map_or(Json::Null, |(name, _)| Json::text(name))),
        ("tried", Json::count(stats.tried)),
        ("expanded", Json::count(stats.expanded)),
        ("stored", Json::count(stats.stored)),
        ("seconds", Json::Seconds(time.as_secs_f64())),
    ])
}
