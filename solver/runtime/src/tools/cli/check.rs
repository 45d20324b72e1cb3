//! `check`.

use std::format;
use std::io::Write;
use std::prelude::rust_2024::*;

use console::style;

use super::Outcome;
use super::failure::Failure;
use super::model::{Finding, Model};
use super::words::{counted, note};
use crate::ViolationKind;
use crate::search::budget::Budget;
use crate::tools::page::{self, Run, Verdict};

pub fn check(model: &dyn Model, budget: Budget, as_page: bool, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let (outcome, text, run) = match model.check(budget) {
        Ok(report) => {
            let verdict = match model.details().claims as u64 {
                0 => "There is no claim to prove, and no fault was met".into(),
                1 => "The claim holds".into(),
                claims => format!("All {} hold", counted(claims, "claim")),
            };
            let verdict = if as_page { style(verdict) } else { style(verdict).green().bold() };
            let has_levels = model.facts().has_goal && !model.level_names().is_empty();
            let levels = if has_levels { "\nEvery level can be won." } else { "" };
            (Outcome::Done, format!("{verdict}: {report}.{levels}"), Run::default())
        }
        Err(Finding { kind: ViolationKind::Refuted, text, run }) => (Outcome::Refuted, text, run),
        Err(Finding { kind: ViolationKind::OverBudget, text, .. }) => {
            return Err(Failure::new(text).help("here, `--max-states N` and `--max-memory BYTES` set the limits"));
        }
        Err(Finding { kind: ViolationKind::Fault, text, .. }) => return Err(Failure::new(text)),
    };
    let written = if as_page {
        note(&text);
        let listing = model.listing(&model.origin(), &run.states, page::DEFAULT_LIMIT)?;
        page::write_html(&listing, Some(&Verdict { holds: outcome == Outcome::Done, text: &text, run: &run }), out)
    } else {
        writeln!(out, "{text}")
    };
    match written.map_err(Failure::from) {
        // The verdict stands even if nobody reads why.
        Ok(()) | Err(Failure::ClosedPipe) => Ok(outcome),
        Err(failure) => Err(failure),
    }
}
