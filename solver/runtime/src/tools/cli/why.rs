//! `why`, and which sentence makes a move.

use std::format;
use std::io::Write;
use std::prelude::rust_2024::*;

use console::style;
use solver_core::stages::{Sentence, Subject};

use super::answer::board_or_text;
use super::failure::Failure;
use super::words::printable;
use crate::facts::Stages;
use crate::tools::view::{Move, State, View};
use crate::{Fault, Refusal};

/// Says what each sentence of `mv` makes of `state`.
pub fn why(view: &dyn View, state: &State, mv: Move, out: &mut dyn Write) -> Result<(), Failure> {
    let (facts, name, result) = (view.facts(), view.show_move(mv), view.step(state, mv));
    let stages = facts.stages.ok_or_else(|| {
        Failure::new("these rules were compiled without their sentences")
            .help("`refal-solver why` reads them from their source")
    })?;
    let verdict = match result {
        Ok(_) => "is legal",
        Err(Refusal::Impossible) => "is impossible",
        Err(Refusal::Inadmissible) => "is refused by `Admiss`",
        Err(Refusal::Fault(_)) => "makes the rules go wrong",
    };
    let fields = facts.fields.iter().map(|field| format!("{}: {}", field.owner.name(), field.show(&state.0)));
    let shown = view.show_board(state).unwrap_or_else(|| format!("{{ {} }}", fields.collect::<Vec<_>>().join(", ")));
    writeln!(out, "{} in\n{shown}", style(format!("{name} {verdict}")).bold())?;
    let mut is_settled = false;
    for (place, sentence) in stages.sentences.iter().enumerate() {
        let passes = |stage| (stages.passes)(&state.0, mv, place, stage);
        if passes(0) == Ok(false) {
            continue;
        }
        let stop = (0..sentence.stages.len()).map(|stage| (stage, passes(stage))).find(|(_, it)| *it != Ok(true));
        let finding = match (stop, &result) {
            _ if is_settled => "is not tried, since an earlier sentence settles the move".into(),
            (Some((stage, Ok(_))), _) => mismatch(view, sentence.stages[stage], state, &name),
            (Some((_, Err(fault))), _) => format!("goes wrong: {fault}"),
            (None, Ok(next)) => format!("applies, and gives\n{}", board_or_text(view, next)),
            (None, Err(Refusal::Impossible)) if sentence.refuses => "applies, and gives `Imposs`".into(),
            (None, Err(Refusal::Impossible)) => "applies, but a call in its result gives `Imposs`".into(),
            (None, Err(Refusal::Inadmissible)) => "applies, but `Admiss` refuses the state that it gives".into(),
            (None, Err(Refusal::Fault(fault))) => {
                format!("applies, and then {}, at `{}`", fault.kind(), fault.culprit())
            }
        };
        is_settled |= stop.is_none_or(|(_, passes)| passes.is_err());
        writeln!(out, "\n{}\n  {}", quote(sentence), finding.replace('\n', "\n    "))?;
    }
    if let Err(Refusal::Fault(fault)) = result { Err(fault.into()) } else { Ok(()) }
}

fn mismatch(view: &dyn View, (text, subject): (&str, Subject), state: &State, mv: &str) -> String {
    let text = style(printable(text)).yellow();
    match subject {
        Subject::Move => format!("`{text}` does not match {mv}"),
        Subject::Field(place) => {
            let field = &view.facts().fields[place];
            format!("`{text}` does not match: `{}` is {}", field.owner.name(), field.show(&state.0))
        }
        Subject::Rest => format!("`{text}` does not match"),
        Subject::Condition => format!("`{text}` does not hold"),
    }
}

/// A sentence after its line.
pub fn quote(sentence: &Sentence<'_>) -> String {
    format!("{} {}", style(format!("line {}:", sentence.line)).dim(), printable(sentence.text))
}

impl Stages {
    /// The place of the sentence that makes a legal move.
    pub(super) fn applied(&self, state: &State, mv: Move) -> Result<Option<usize>, Fault> {
        for (place, sentence) in self.sentences.iter().enumerate().filter(|(_, sentence)| !sentence.refuses) {
            if (self.passes)(&state.0, mv, place, sentence.stages.len() - 1)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
