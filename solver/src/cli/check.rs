//! `check`.

use std::format;
use std::io::Write;
use std::prelude::rust_2024::*;

use console::style;

use super::Outcome;
use super::failure::Failure;
use super::model::{Finding, Model};
use super::words::counted;
use crate::ViolationKind;
use crate::search::budget::Budget;

pub fn check(model: &dyn Model, budget: Budget, out: &mut dyn Write) -> Result<Outcome, Failure> {
    match model.check(budget) {
        Ok(report) => {
            let verdict = match model.details().claims as u64 {
                0 => "There is no claim to prove, and the rules have no fault".into(),
                1 => "The claim holds".into(),
                claims => format!("All {} hold", counted(claims, "claim")),
            };
            writeln!(out, "{}: {report}.", style(verdict).green().bold())?;
            if model.facts().has_goal && !model.level_names().is_empty() {
                writeln!(out, "Every level can be won.")?;
            }
            Ok(Outcome::Done)
        }
        Err(Finding { kind: ViolationKind::Refuted, text }) => {
            // The verdict stands even if nobody reads why.
            let _ = writeln!(out, "{text}");
            Ok(Outcome::Refuted)
        }
        Err(Finding { kind: ViolationKind::OverBudget, text }) => {
            Err(Failure::new(text).help("here, `--max-states N` and `--max-memory BYTES` set the limits"))
        }
        Err(Finding { kind: ViolationKind::Fault, text }) => Err(Failure::new(text)),
    }
}
