//! Finds the mistakes that show in the rules' shapes and types, and proves each function exhaustive.
//!
//! A shape is a mistake only where no value could fit it: `infer` looks for those, `explain` words them and
//! `coverage` does the proof. This file decides what to report, since an item is checked again in every variant
//! that inherits it.

mod atoms;
mod coverage;
mod declared;
mod explain;
mod fit;
mod infer;
mod mend;
mod renames;
mod shape;

use std::collections::{HashMap, HashSet};

use crate::diagnostic::Diagnostic;
use crate::rules::{
    Atom, Claim, Clause, Function, FunctionId, Kind, Module, Role, Rules, Sentence, Term, TermKind, Value,
};
use crate::span::Span;
use crate::tokens::Source;
use coverage::Table;
use declared::{Declared, moves_are_known, state_is_known};
use explain::Explainer;
use infer::Stop;

/// Checks `module` and its variants. An assertion with an error is dropped, and any other error makes the rules
/// `broken`. A variant loses each inherited sentence that its types or moves rule out.
///
/// Returns the steps that the proofs of coverage took.
pub fn check(module: &mut Module, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> u64 {
    let mut checker = Checker {
        source,
        diagnostics,
        variants: Vec::new(),
        reported: HashMap::new(),
        shadowed: HashMap::new(),
        steps: 0,
    };
    checker.module(module);
    let shadowed = checker.shadowed.into_iter().filter(|&(_, everywhere)| everywhere);
    checker.diagnostics.extend(shadowed.map(|(span, _)| {
        Diagnostic::warning(span, "this sentence is never reached: earlier ones match all that it does")
            .help("sentences are tried from the top, so move it up or remove it")
    }));
    checker.steps
}

struct Checker<'a> {
    source: &'a Source,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The names of the variants that lead to the one in hand.
    variants: Vec<String>,
    /// For each item that has had its error: its place in `diagnostics`, and the last variant that it names.
    reported: HashMap<Span, (usize, Vec<String>)>,
    /// For each sentence, whether it has been shadowed wherever it stands.
    shadowed: HashMap<Span, bool>,
    steps: u64,
}

/// An error, and the item that it is about.
type Errors = Vec<(Span, Diagnostic)>;

impl Checker<'_> {
    fn module(&mut self, module: &mut Module) {
        let rules = &mut module.rules;
        let declared = Declared::new(rules);
        let mut errors = Errors::new();
        for id in FunctionId::all(rules.functions.len()) {
            let dropped = self.function(rules, &declared, id, &mut errors);
            rules.functions[id].sentences.retain(|sentence| !dropped.contains(&sentence.span));
        }
        self.claims(rules, &declared, &mut errors);
        // The rules can be explored without an assertion, but not without any other item.
        let (faulty, count): (HashSet<_>, _) = (errors.iter().map(|&(item, _)| item).collect(), rules.assertions.len());
        rules.assertions.retain(|assertion| !faulty.contains(&assertion.span));
        rules.broken |= faulty.len() > count - rules.assertions.len();
        for (item, error) in errors {
            self.report(item, error);
        }
        for variant in &mut module.variants {
            self.variants.push(variant.name.text.clone());
            self.module(variant);
            for (item, error) in renames::errors(&module.rules, &variant.rules, self.source) {
                variant.rules.broken = true;
                self.report(item, error);
            }
            self.variants.pop();
        }
    }

    /// Gives `item` one error, however many variants it fails in. Only those beside the first are mentioned.
    fn report(&mut self, item: Span, mut error: Diagnostic) {
        if !self.variants.is_empty() {
            error.message = format!("in variant `{}`, {}", self.variants.join("::"), error.message);
        }
        match self.reported.get_mut(&item) {
            Some((_, last)) if self.variants.starts_with(last) => {}
            Some((at, last)) => {
                last.clone_from(&self.variants);
                let details = &mut self.diagnostics[*at].details;
                let notes = details.partition_point(|detail| detail.starts_with("note"));
                details.insert(notes, format!("note: also {}", error.message));
            }
            None => {
                self.reported.insert(item, (self.diagnostics.len(), self.variants.clone()));
                self.diagnostics.push(error);
            }
        }
    }

    /// Checks one function, and returns the sentences to drop.
    fn function(&mut self, rules: &Rules, declared: &Declared, id: FunctionId, errors: &mut Errors) -> HashSet<Span> {
        let (function, explainer) = (&rules.functions[id], Explainer { rules, source: self.source });
        let (mut rows, mut faults, mut dropped) = (Vec::new(), Vec::new(), HashSet::new());
        let mut is_whole = is_provable(rules, function);
        for sentence in &function.sentences {
            let (pattern, outcome) = infer::sentence(declared, id, sentence);
            match outcome {
                Err(Stop::Pattern(_) | Stop::Condition(_)) if function.inherited => {
                    dropped.insert(sentence.span);
                    continue;
                }
                Err(Stop::Pattern(misfit) | Stop::Condition(misfit)) => {
                    errors.push((sentence.span, never_matches("sentence", explainer.explain_pattern(&misfit))));
                    is_whole = false;
                }
                Err(Stop::Fault(misfit)) => faults.push((rows.len(), sentence.span, misfit)),
                Ok(()) | Err(Stop::Off | Stop::Imposs) => {}
            }
            is_whole &= pattern.is_some();
            rows.push((sentence, pattern));
        }
        let spans: Vec<_> = rows.iter().map(|(sentence, _)| sentence.span).collect();
        let mut shadowed = vec![false; rows.len()];
        if is_whole {
            let rows = rows.into_iter().filter_map(|(sentence, pattern)| Some((sentence, pattern?))).collect();
            let mut table = Table::new(rules, declared, id, rows);
            errors.extend(table.exhaustive(self.source, dropped.len()).err().map(|error| (function.name.span, error)));
            shadowed = table.shadowed();
            self.steps += table.steps;
        }
        for (row, span, misfit) in faults {
            if function.inherited && shadowed[row] {
                dropped.insert(span);
            } else {
                let error = explainer.explain(&misfit);
                let is_verdict = function.role == Role::Admiss && is_one_symbol(&function.sentences, span);
                errors.push((span, if is_verdict { error.help(crate::ADMISS_HELP) } else { error }));
                shadowed[row] = false;
            }
        }
        for (span, shadowed) in spans.into_iter().zip(shadowed) {
            *self.shadowed.entry(span).or_insert(true) &= shadowed;
        }
        dropped
    }

    /// Checks the goals, and the assertions that have a pattern.
    fn claims(&self, rules: &Rules, declared: &Declared, errors: &mut Errors) {
        let explainer = Explainer { rules, source: self.source };
        let mut check = |item, clause: &Clause, noun, help: Option<&str>| {
            let error = match infer::clause(declared, clause, &declared.state) {
                Err(Stop::Pattern(misfit) | Stop::Condition(misfit)) => {
                    never_matches(noun, explainer.explain_pattern(&misfit))
                }
                Err(Stop::Fault(misfit)) => explainer.explain(&misfit),
                Ok(()) | Err(Stop::Off | Stop::Imposs) => return,
            };
            errors.push((
                item,
                help.into_iter().fold(error, |mut error, help| {
                    error.details.retain(|detail| !detail.starts_with("help"));
                    error.help(help)
                }),
            ));
        };
        for goal in &rules.goals {
            check(goal.span, &goal.clause, "goal", goal.inherited.then_some("give the variant a `goal` of its own"));
        }
        for assertion in &rules.assertions {
            if let Claim::States(_, clause) = &assertion.claim {
                let help = "a variant inherits `never` and `always`: mark it `#[drop_invariants]`, and assert its own";
                check(assertion.span, clause, "assertion", assertion.inherited.then_some(help));
            }
        }
    }
}

/// Whether all of the function's sentences, and the types that it takes, are known.
fn is_provable(rules: &Rules, function: &Function) -> bool {
    !function.broken
        && match function.role {
            Role::Try | Role::Cost => state_is_known(rules) && moves_are_known(rules),
            Role::Admiss | Role::Estimate => state_is_known(rules),
            Role::Helper { .. } => true,
            Role::Unknown => false,
        }
}

/// Whether the sentence at `span` gives one constant symbol.
fn is_one_symbol(sentences: &[Sentence], span: Span) -> bool {
    let sentence = &sentences[sentences.partition_point(|sentence| sentence.span < span)];
    matches!(&sentence.result.terms[..], [Term { kind: TermKind::Constant(values), .. }]
        if matches!(values[..], [Value::Atom(Atom { kind: Kind::Symbol, .. })]))
}

fn never_matches(noun: &str, error: Diagnostic) -> Diagnostic {
    Diagnostic { message: format!("this {noun} can never match: {}", error.message), ..error }
}
