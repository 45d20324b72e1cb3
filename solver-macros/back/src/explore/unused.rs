//! Warns of sentences of `Try` that never apply, and of moves that are never legal.

use std::collections::HashSet;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Module, Role, TermKind};
use solver_model::span::Span;

use super::History;
use crate::interpret::Machine;

/// What was used in one graph.
#[derive(Debug)]
pub struct Usage {
    /// The name of its module.
    module: Span,
    /// The sentences of `Try` that applied.
    sentences: Vec<Span>,
    /// The names of the moves that were legal.
    moves: Vec<String>,
}

impl Usage {
    /// What `machine` has used in the whole graph of `module`, where the moves at these places are `unused`.
    pub(super) fn new(module: &Module, machine: &Machine, unused: &[usize]) -> Self {
        let used =
            module.rules.moves.entries.iter().enumerate().filter(|(place, _)| unused.binary_search(place).is_err());
        let moves = used.map(|(_, entry)| entry.name.text.clone()).collect();
        Self { module: module.name.span, sentences: machine.applied(), moves }
    }
}

/// Warns of what never applies in an outermost module or any of its variants, once they have all been explored.
pub fn unused(module: &Module, history: &History, diagnostics: &mut Vec<Diagnostic>) {
    let mut family = Vec::new();
    gather(module, &mut family);
    let Some(first) = history.usage.iter().rposition(|usage| usage.module == module.name.span) else { return };
    let Some(usage) = history.usage.get(first..first + family.len()) else { return };
    if usage.iter().zip(&family).any(|(usage, member)| usage.module != member.name.span) {
        return;
    }
    // A sentence that has a warning already, as a shadowed one does, gets no other.
    let mut settled: HashSet<Span> = diagnostics.iter().map(|diagnostic| diagnostic.span).collect();
    settled.extend(usage.iter().flat_map(|usage| &usage.sentences));
    let mut legal: HashSet<&str> = usage.iter().flat_map(|usage| &usage.moves).map(String::as_str).collect();

    for member in family {
        let variants = if member.variants.is_empty() { "" } else { " or its variants" };
        let anywhere = format!("in any state of `{}`{variants}", member.name.text);
        let moves = &member.rules.moves;
        for entry in &moves.entries {
            if legal.insert(&entry.name.text) {
                let message = format!("the move `{}` is not legal {anywhere}", entry.name.text);
                let help = "check its sentences in `Try`, remove it, or mark it `#[allow(unused)]`";
                diagnostics.push(Diagnostic::warning(entry.name.span, message).help(help));
            }
        }
        for function in member.rules.functions.iter().filter(|function| function.role == Role::Try) {
            for sentence in &function.sentences {
                let refuses = sentence.result.terms.iter().any(|term| matches!(term.kind, TermKind::Imposs));
                if settled.insert(sentence.span) && !refuses {
                    let message = format!("this sentence does not apply {anywhere}");
                    let help = "check its pattern and conditions, remove it, or mark `Try` `#[allow(unused)]`";
                    diagnostics.push(Diagnostic::warning(sentence.span, message).help(help));
                }
            }
        }
    }
}

/// Lists `module` and all its variants, in the order in which they are explored.
fn gather<'a>(module: &'a Module, family: &mut Vec<&'a Module>) {
    family.push(module);
    for variant in &module.variants {
        gather(variant, family);
    }
}
