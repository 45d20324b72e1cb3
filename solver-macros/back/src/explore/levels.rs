//! Turns the boards of a file of levels into states.

use solver_analysis::{Culprit, Failure, Limit};
use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Start;

use super::Explorer;
use super::history::Mistake;
use super::interpreter::draw;
use super::limits::limit_error;
use crate::interpret::Stop;

impl Explorer<'_> {
    /// Adds to `failure` why `Admiss` refuses a root, given the written `states` of them all.
    pub(super) fn explain(&mut self, failure: &mut Failure, states: &[Vec<u64>]) {
        if let Culprit::Root(root) = failure.culprit
            && !states[root].is_empty()
            && let Err(Stop::Fault(fault)) = self.interpreter.machine.explain(&states[root])
            && fault.kind == FaultKind::Reason
        {
            failure.notes.insert(0, fault.diagnostic.message);
        }
    }

    /// The state of a start or a level before `Admiss`, unless `Read` gives none, which is reported.
    pub(super) fn written_state(&mut self, root: &Start) -> Option<Vec<u64>> {
        let rules = &self.module.rules;
        let (Some(origin), Some(read)) = (&root.origin, &rules.read) else { return Some(rules.pack(&root.state)) };
        let board = read.board.packed(&root.state[0]);
        let (name, module) = (&root.name.text, &self.module.name.text);
        let level = format!("the level `{name}` of `{module}` ({})", origin.describe(name));
        let refused = || {
            let error = Diagnostic::error(root.name.span, format!("`Read` gives `Imposs` for {level}"));
            error.help("change this board, or add a sentence to `Read` that accepts it")
        };
        let error = match self.interpreter.machine.read(&board) {
            Ok(Some(state)) => return Some(state),
            Ok(None) => refused(),
            Err(Stop::Fault(fault)) if fault.kind == FaultKind::Reason => refused().note(fault.diagnostic.message),
            Err(Stop::Fault(fault)) => {
                let Diagnostic { span, message, .. } = fault.diagnostic;
                Diagnostic::error(span, format!("`Read` goes wrong on {level}: {message}"))
                    .help("change this board, or make `Read` give `Imposs` for it")
            }
            Err(Stop::OutOfWork) => {
                let culprit = Culprit::Limit(Limit::Work, None);
                let failure = Failure::new(culprit, format!("reading {level} takes more than"));
                self.report_limit(limit_error(self.module, &self.interpreter, failure, Limit::Work, true), None, true);
                return None;
            }
        };
        if self.is_new(Mistake::Level(root.name.span, origin.line)) {
            let rows = draw(&read.board, &board).replace('\n', "\n  ");
            self.diagnostics.push(error.note(format!("its board is:\n  {rows}")));
        }
        None
    }
}
