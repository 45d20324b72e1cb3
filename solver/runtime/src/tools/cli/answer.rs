//! Finds the solution from one state, and puts it in words.

use std::format;
use std::io::{self, Write};
use std::prelude::rust_2024::*;

use console::{Alignment, measure_text_width, pad_str, style};

use super::design::DEFAULT_STATES;
use super::failure::Failure;
use super::progress::{Work, watch};
use super::words::{counted, length};
use crate::facts::Facts;
use crate::puzzle::Prospect;
use crate::search::budget::Budget;
use crate::tools::view::{Algorithm, Move, Path, Scope, SearchOptions, State, View};
use crate::{Means, NoSolution};

pub const AT_GOAL: &str = "This state is a goal already: 0 moves left.";

/// Where a solution must start, and how to find it.
#[derive(Clone)]
pub struct Query {
    pub from: State,
    /// `None`: the best solution, by the best means.
    pub algorithm: Option<Algorithm>,
    /// Whether any solution will do.
    pub is_any: bool,
    /// Whether the best is then still worth some seconds.
    pub is_patient: bool,
    pub budget: Budget,
}

pub struct Answer {
    pub path: Result<Path, NoSolution>,
    /// The name and the work of the search that gave it, if it took one.
    pub search: Option<(&'static str, Work)>,
    /// Whether it is only as true as `Estimate`.
    pub trusts_estimate: bool,
}

impl Query {
    pub const fn new(from: State, budget: Budget) -> Self {
        Self { from, algorithm: None, is_any: false, is_patient: false, budget }
    }

    pub fn answer(&self, view: &dyn View) -> Answer {
        if !view.facts().has_goal {
            return Answer { path: Err(NoSolution::Unsolvable), search: None, trusts_estimate: false };
        }
        let (has_program_estimate, has_rules_estimate) = (view.has_own_estimate(), view.facts().has_estimate);
        let is_guided = has_program_estimate && !self.is_any && view.look_up(&self.from) == Prospect::Unknown;
        let algorithm = self.algorithm.or(is_guided.then_some(Algorithm::AStar));
        let (path, mut work) = watch(view, self.budget, algorithm, |options| match algorithm {
            Some(algorithm) => view.search(&self.from, algorithm, options),
            None if self.is_any => view.solve_any(&self.from, self.is_patient, options),
            None => view.solve(&self.from, options),
        });
        if has_rules_estimate
            && !has_program_estimate
            && matches!(algorithm, Some(Algorithm::AStar | Algorithm::IdaStar))
        {
            work.stats.means = Means::Estimate;
        }
        let trusts_estimate = view.facts().trusts_estimate(work.stats.means);
        let name = match (algorithm, work.stats.means) {
            (Some(algorithm), _) => algorithm.description().0,
            (None, Means::Graph) => return Answer { path, search: None, trusts_estimate },
            (None, Means::Search) => Algorithm::Cheapest.description().0,
            (None, Means::Estimate) => Algorithm::AStar.description().0,
            (None, Means::BothEnds) => "both-ends",
            (None, Means::PatternDatabases) => "pattern-databases",
            (None, Means::Group) => "group",
            (None, Means::LinearAlgebra) => "linear-algebra",
            (None, Means::Subgroups) => "subgroups",
            (None, Means::Guided) => "guided",
        };
        Answer { path, search: Some((name, work)), trusts_estimate }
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

    /// What to add to the verdict that there is no solution.
    pub fn proviso(&self) -> &'static str {
        if self.trusts_estimate { ", if `Estimate` is right" } else { "" }
    }

    pub fn no_solution(&self, view: &dyn View, from: &State) -> String {
        let (&Facts { name, has_goal, .. }, proviso) = (view.facts(), self.proviso());
        if !has_goal {
            return format!("There is no solution, because `{name}` has no goal. It can still be played and drawn.");
        }
        let events = match view.facts().has_events() && events_may_win(view, from) {
            true => "\nEvents that may never come are not counted on. `Search::with_events` counts on them.",
            false => "",
        };
        match view.show_board(from) {
            Some(rows) => format!("The problem has no solution: this is a dead end{proviso}.{events}\n{rows}"),
            None => format!("The problem has no solution: `{}` is a dead end{proviso}.{events}", view.show_state(from)),
        }
    }
}

/// Whether a goal lies beyond `from` if every event counts, or may lie where a short search does not reach.
fn events_may_win(view: &dyn View, from: &State) -> bool {
    let options =
        SearchOptions { budget: Budget { expansions: Some(DEFAULT_STATES), bytes: None }, watch: &mut |_| () };
    view.explore(&[from], Scope::All, options).ok().is_none_or(|nodes| nodes.solved().best.reached > 0)
}

pub fn is_event(view: &dyn View, mv: Move) -> bool {
    mv >= view.facts().first_event
}

/// The state's board, or else its text form.
pub fn board_or_text(view: &dyn View, state: &State) -> String {
    view.show_board(state).unwrap_or_else(|| view.show_state(state))
}

pub fn distance_left(facts: &Facts, path: &Path) -> String {
    format!("{} left, counting this one.{}", length(facts, path.steps.len(), path.cost), doubt(facts, path))
}

/// What to add of a solution that may not be the best.
pub fn doubt(facts: &Facts, path: &Path) -> String {
    let least = |bound| {
        if facts.has_cost {
            format!("costs at least {bound}")
        } else {
            format!("takes at least {}", counted(bound, "move"))
        }
    };
    path.lower_bound.map_or_else(String::new, |bound| format!(" That may not be the best, which {}.", least(bound)))
}

/// Each move, with its state beside it or its board below it.
pub fn write_steps(view: &dyn View, path: &Path, out: &mut dyn Write) -> io::Result<()> {
    let name = |mv| view.show_move(mv) + if is_event(view, mv) { " (wait)" } else { "" };
    let moves: Vec<String> = path.steps.iter().map(|&(mv, _)| name(mv)).collect();
    let width = moves.iter().map(|mv| measure_text_width(mv)).max().unwrap_or(0);
    for (mv, (_, state)) in moves.iter().zip(&path.steps) {
        if let Some(rows) = view.show_board(state) {
            writeln!(out, "\n{}\n{rows}", style(mv).bold())?;
        } else {
            writeln!(out, "{}  {}", style(pad_str(mv, width, Alignment::Left, None)).bold(), view.show_state(state))?;
        }
    }
    Ok(())
}
