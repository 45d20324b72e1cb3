//! `check`.

use std::format;
use std::io::Write;
use std::prelude::rust_2024::*;

use console::style;
use solver_analysis::{Culprit, Limit, Root};

use super::Exit;
use super::failure::Failure;
use super::origin::Pack;
use super::words::{counted, note, printable};
use crate::ViolationKind;
use crate::check::many_tries;
use crate::search::budget::Budget;
use crate::tools::page::{self, Listing, Verdict};
use crate::tools::view::{Finding, Level, Origin, View};

const LIMITS: &str = "here, `--max-states N` and `--max-memory BYTES` set the limits";

/// How far a page's check looks past its first failure.
const FURTHER_STATES: u64 = 1_000_000;

/// Takes the verdict, or the failures, in place of the output. The command shows those beside the rules' source.
pub type Reporter<'a> = &'a dyn Fn(Result<Pass<'_>, &[solver_analysis::Failure]>);

/// A verdict and its warnings, each after the name of the move or the text of the claim that it is about.
type Pass<'a> = (&'a str, &'a [(&'static str, String)]);

/// Proves the claims or, with a `seed`, simulates. A `pack` takes the place of the starts and the levels.
pub fn check(
    view: &dyn View,
    pack: Option<Pack>,
    budget: Budget,
    seed: Option<u64>,
    as_page: bool,
    reporter: Option<Reporter<'_>>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let fruitless = || {
        Failure::new(format!("the random runs of `{}` broke no claim, which proves nothing", view.facts().name))
            .help("try another `--seed N`, or more steps with `--max-states N`; only `check` alone proves the claims")
    };
    let file = pack.as_ref().map(|pack| pack.name.clone());
    let (mut origin, mut worst) = (if pack.is_some() { Origin::default() } else { view.origin() }, Exit::Done);
    for level in pack.iter().flat_map(|pack| pack.levels(view)) {
        match level {
            Ok(level) => origin.levels.push(level),
            // The command refuses what the macro would, where a program calls it bad input.
            Err(failure) => worst = failure.report(view).min(reporter.map_or(Exit::Failed, |_| Exit::Refuted)),
        }
    }
    if origin.states().is_empty() {
        return Ok(worst);
    }
    let source = |level: &Level| match level.title.as_str() {
        "" => file.clone(),
        title => Some(format!("{}, \"{}\"", file.as_ref()?, printable(title))),
    };
    let sources: Vec<_> = origin.levels.iter().map(source).collect();
    let boards = origin.levels.iter().zip(&sources).map(|(Level { name, title, state }, source)| Root {
        state: &state.0,
        level: Some(name),
        title,
        source: source.as_deref(),
    });
    let boards = file.is_some().then(|| boards.collect::<Vec<_>>());
    if seed.is_none() {
        many_tries(view.facts()).inspect(|why| note(&format!("note: this may take long, because {why}")));
    }
    let outcome = match seed {
        Some(seed) => Err(view.simulate(budget, seed).ok_or_else(fruitless)?),
        None => view.check(boards.as_deref(), budget, false).map_err(|first| match as_page {
            true => with_later_failures(view, boards.as_deref(), budget, first),
            false => first,
        }),
    };
    let mut warnings = Vec::new();
    let (exit, text, runs, unchecked) = match outcome {
        Ok(_) if worst != Exit::Done => return Ok(worst),
        Ok(report) => {
            if boards.is_some() {
                note("note: only the claims that speak of every level, state, step or run apply to other boards");
            }
            let verdict = match report.claims {
                0 => "There is no claim to prove, and no fault was met".into(),
                1 => "The claim holds".into(),
                claims => format!("All {} hold", counted(claims, "claim")),
            };
            let verdict = if as_page { style(verdict) } else { style(verdict).green().bold() };
            let has_levels = view.facts().has_goal && !origin.levels.is_empty();
            let levels = match (has_levels, report.has_lost_levels) {
                (true, true) => "\nEvery level that is not claimed unsolvable can be won.",
                (true, false) => "\nEvery level can be won.",
                (false, _) => "",
            };
            match reporter {
                Some(_) if !as_page => warnings = report.each_warning(view.facts().name),
                _ => report.warnings(view.facts().name).lines().for_each(note),
            }
            (Exit::Done, format!("{verdict}: {report}.{levels}"), Vec::new(), Vec::new())
        }
        Err(Finding { kind, mut failures, unchecked, .. })
            if reporter.is_some() && !(as_page && kind == ViolationKind::Refuted) =>
        {
            // A board that cannot be won has no place in the rules' source.
            let lost = failures.iter_mut().filter(|it| boards.is_some() && matches!(it.culprit, Culprit::Root(_)));
            lost.for_each(|failure| failure.culprit = Culprit::Goal);
            reporter.inspect(|report| report(Err(&failures)));
            unchecked.iter().for_each(|claim| note(&format!("note: `assert {claim};` was left unchecked")));
            if failures.iter().any(|it| matches!(it.culprit, Culprit::Limit(limit, _) if limit != Limit::Count)) {
                note(LIMITS);
            }
            return Ok(if kind == ViolationKind::OverBudget { Exit::Failed } else { Exit::Refuted });
        }
        Err(Finding { kind: ViolationKind::Refuted, text, runs, unchecked, .. }) => {
            (Exit::Refuted, text, runs, unchecked)
        }
        Err(Finding { kind: ViolationKind::OverBudget, text, .. }) => {
            return Err(Failure::new(text).help(LIMITS));
        }
        Err(Finding { kind: ViolationKind::Fault, text, .. }) => return Err(Failure::new(text)),
    };
    let written = if as_page {
        note(&text);
        let listing = Listing::of(view, &origin, &runs, page::DEFAULT_LIMIT)?;
        page::write_html(&listing, Some(&Verdict { text: &text, failures: &runs, unchecked: &unchecked }), out)
    } else if let Some(report) = reporter {
        report(Ok((&text, &warnings)));
        Ok(())
    } else {
        writeln!(out, "{text}")
    };
    match written.map_err(Failure::from) {
        // The verdict stands even if nobody reads why.
        Ok(()) | Err(Failure::ClosedPipe) => Ok(exit.max(worst)),
        Err(failure) => Err(failure),
    }
}

/// The `first` finding, or one that refutes more claims by looking further.
fn with_later_failures(view: &dyn View, boards: Option<&[Root<'_>]>, budget: Budget, first: Finding) -> Finding {
    if first.kind != ViolationKind::Refuted || first.unchecked.is_empty() {
        return first;
    }
    let budget = Budget { expansions: Some(budget.expansions.unwrap_or(u64::MAX).min(FURTHER_STATES)), ..budget };
    let refuted = |finding: &Finding| finding.runs.iter().filter(|run| run.claim.is_some()).count();
    view.check(boards, budget, true).err().filter(|further| refuted(further) > refuted(&first)).unwrap_or(first)
}
