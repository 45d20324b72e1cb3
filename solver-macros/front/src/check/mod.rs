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
mod misfit;
mod renames;
mod shape;
mod suggestions;
mod symmetry;
mod words;

use std::collections::{HashMap, HashSet};

use crate::resolve::cut;
use coverage::Table;
use declared::{Declared, Subject, moves_are_known, state_is_known};
use explain::Explainer;
use infer::{Helpers, Inferred, NoValue};
use misfit::Spoilt;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Assertion, Atom, Claim, Clause, CurrentState, Function, FunctionId, Kind, Module, Role, Rules, Sentence, Term,
    TermKind, Value,
};
use solver_model::span::Span;
use solver_model::tokens::Source;

/// Through how many calls a value of an `assert for` is followed.
const HELPER_DEPTH: usize = 8;

/// Checks `module` and its variants. An assertion with an error is dropped, and any other error makes the rules
/// `broken`. A variant loses each inherited sentence that its types or moves rule out, and any module each
/// sentence that needs an atom which is missing from a type made of a const.
///
/// Returns the steps that the proofs of coverage took.
pub fn check(module: &mut Module, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> u64 {
    let mut checker = Checker {
        source,
        diagnostics,
        variants: Vec::new(),
        reported: HashMap::new(),
        shadowed: HashMap::new(),
        choices: HashSet::new(),
        steps: 0,
    };
    checker.module(module);
    let shadowed = checker.shadowed.into_iter().filter(|&(_, everywhere)| everywhere);
    checker.diagnostics.extend(shadowed.map(|(span, _)| {
        Diagnostic::warning(span, "this sentence is never reached: earlier ones match all that it does")
            .help(match checker.choices.contains(&span) {
                true => "only the first sentence that applies is taken, so all choice lies in the move: give each outcome a move, or an argument, of its own",
                false => "sentences are tried from the top, so move it up or remove it",
            })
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
    /// The sentences of `Try` that repeat an earlier one's left side, as if either could be taken.
    choices: HashSet<Span>,
    steps: u64,
}

/// An error, and the item that it is about.
type Errors = Vec<(Span, Diagnostic)>;

/// What is wrong in one module or variant.
#[derive(Default)]
struct Findings {
    /// The first error of each item.
    errors: Errors,
    /// The errors that spoil only a part of their item. They are never repeated in a variant.
    local: Errors,
    /// The inherited items of which a part is ruled out.
    narrowed: HashSet<Span>,
}

impl Findings {
    fn add_local(&mut self, explainer: Explainer, item: Span, is_inherited: bool, outcome: &Inferred) {
        let mut local = outcome.local.iter().filter(|local| {
            local.spoilt == Spoilt::Term || !local.misfit.is_missing_from(&explainer.rules.const_types)
        });
        match is_inherited {
            true => self.narrowed.extend(local.next().map(|_| item)),
            false => self.local.extend(local.map(|local| (item, explainer.explain_local(local)))),
        }
    }
}

impl Checker<'_> {
    /// Returns the inherited items of which a part is ruled out.
    fn module(&mut self, module: &mut Module) -> HashSet<Span> {
        let rules = &mut module.rules;
        let declared = Declared::new(rules);
        let mut findings = Findings::default();
        for id in FunctionId::all(rules.functions.len()) {
            let dropped = self.function(rules, &declared, id, &mut findings);
            rules.functions[id].sentences.retain(|sentence| !dropped.contains(&sentence.span));
        }
        claims(Explainer::new(rules, self.source), &declared, &mut findings);
        let Findings { mut errors, local, narrowed } = findings;
        // The rules can be explored without an assertion, but not without any other item.
        let faulty: HashSet<_> = errors.iter().chain(&local).map(|&(item, _)| item).collect();
        let assertions: HashSet<_> = rules.assertions.iter().map(|assertion| assertion.span).collect();
        rules.assertions.retain(|assertion| !faulty.contains(&assertion.span));
        rules.broken |= !faulty.is_subset(&assertions);
        if !rules.broken {
            let asymmetries = symmetry::prove(rules, &declared.may_refuse, self.source);
            rules.broken = !asymmetries.is_empty();
            errors.extend(asymmetries);
        }
        for (item, error) in errors {
            self.report(item, error);
        }
        for (_, error) in local {
            self.diagnostics.push(self.in_variant(error));
        }
        for variant in &mut module.variants {
            self.variants.push(variant.name.text.clone());
            let narrowed = self.module(variant);
            for (item, error) in renames::errors(&module.rules, &variant.rules, &narrowed, self.source) {
                variant.rules.broken = true;
                self.report(item, error);
            }
            self.variants.pop();
        }
        narrowed
    }

    fn in_variant(&self, mut error: Diagnostic) -> Diagnostic {
        if !self.variants.is_empty() {
            error.message = format!("in variant `{}`, {}", self.variants.join("::"), error.message);
        }
        error
    }

    /// Gives `item` one error, however many variants it fails in. Only those beside the first are mentioned.
    fn report(&mut self, item: Span, error: Diagnostic) {
        let error = self.in_variant(error);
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
    fn function(
        &mut self,
        rules: &Rules,
        declared: &Declared,
        id: FunctionId,
        findings: &mut Findings,
    ) -> HashSet<Span> {
        let (function, explainer) = (&rules.functions[id], Explainer::new(rules, self.source));
        let (mut rows, mut faults, mut dropped) = (Vec::new(), Vec::new(), HashSet::new());
        let mut is_whole = is_provable(rules, function);
        for sentence in &function.sentences {
            let outcome = infer::sentence(declared, id, sentence);
            findings.add_local(explainer, sentence.span, function.inherited, &outcome);
            match outcome.result {
                Err(NoValue::Pattern(misfit) | NoValue::Condition(misfit))
                    if function.inherited || misfit.is_missing_from(&rules.const_types) =>
                {
                    dropped.insert(sentence.span);
                    continue;
                }
                Err(NoValue::Pattern(misfit) | NoValue::Condition(misfit)) => {
                    findings
                        .errors
                        .push((sentence.span, never_matches("sentence", explainer.explain_pattern(&misfit))));
                    is_whole = false;
                }
                Err(NoValue::Fault(misfit)) => {
                    faults.push((rows.len(), sentence.span, misfit));
                    is_whole &= infer::row(declared, &sentence.clause).is_some();
                }
                Ok(()) | Err(NoValue::Off | NoValue::Imposs) => {}
            }
            rows.push(sentence);
        }
        let mut shadowed = vec![false; rows.len()];
        if is_whole {
            let mut table = Table::new(rules, declared, id, &rows);
            shadowed = table.shadowed();
            for (row, _) in coverage::repeats(&rows, self.source.tokens()).iter().enumerate().filter(|it| *it.1) {
                shadowed[row] = true;
                self.choices.extend((function.role == Role::Try).then_some(rows[row].span));
            }
            let error = table.exhaustive(self.source, if function.inherited { dropped.len() } else { 0 }).err();
            findings.errors.extend(error.map(|error| (function.name.span, error)));
            self.steps += table.steps;
        }
        for (row, span, misfit) in faults {
            if function.inherited && shadowed[row] {
                dropped.insert(span);
            } else {
                let error = explainer.explain(&misfit);
                let is_verdict = function.role == Role::Admiss && gives_a_verdict(&function.sentences, span);
                findings.errors.push((span, if is_verdict { error.help(crate::ADMISS_HELP) } else { error }));
                shadowed[row] = false;
            }
        }
        for (sentence, shadowed) in rows.into_iter().zip(shadowed) {
            *self.shadowed.entry(sentence.span).or_insert(true) &= shadowed;
        }
        dropped
    }
}

/// Checks the goals, and the assertions that have a pattern.
fn claims(explainer: Explainer, declared: &Declared, findings: &mut Findings) {
    let mut report = |item: Span, outcome: Inferred, noun, help: Option<&str>, values: &[String]| {
        let name_values = |error: Diagnostic| match values {
            [] => error,
            _ if item.contains(error.span) => error.note(format!("this is so for `{}`", values.join(", "))),
            _ => error.note(format!(
                "this is so for `{}` in `assert {}`",
                values.join(", "),
                cut(explainer.source.text(item))
            )),
        };
        let known = findings.local.len();
        findings.add_local(explainer, item, help.is_some(), &outcome);
        findings.local[known..].iter_mut().for_each(|(_, error)| *error = name_values(error.clone()));
        let mut error = match outcome.result {
            Err(NoValue::Pattern(misfit) | NoValue::Condition(misfit)) => {
                never_matches(noun, explainer.explain_pattern(&misfit))
            }
            Err(NoValue::Fault(misfit)) => explainer.explain(&misfit),
            Ok(()) | Err(NoValue::Off | NoValue::Imposs) => return,
        };
        if let Some(help) = help {
            error.details.retain(|detail| !detail.starts_with("help"));
            error = error.help(help);
        }
        findings.errors.push((item, name_values(error)));
    };
    let state = Subject::Terms(declared.state.clone());
    for goal in &explainer.rules.goals {
        let help = goal.inherited.then_some("give the variant a `goal` of its own");
        report(goal.span, infer::clause(declared, &goal.clause, &state), "goal", help, &[]);
    }
    for ways in explainer.rules.assertions.chunk_by(|left, right| left.span == right.span) {
        let first = &ways[0];
        let subject = if matches!(first.claim, Claim::Steps(..)) { &Subject::Step } else { &state };
        let help = first.inherited.then_some(match first.claim {
            Claim::States(..) | Claim::Steps(..) => {
                "a variant inherits `never` and `always`: mark it `#[drop_invariants]`, and assert its own"
            }
            Claim::Bound(_) => "give the variant a `bound` of its own",
            _ => "a variant inherits claims about runs: mark it `#[drop_invariants]`, and assert its own",
        });
        for test in 0..first.claim.clauses().len() {
            // A fault or a stray index for one value of a `for` is a mistake. To match nothing is one only for all.
            let (mut worst, mut values) = (None::<Inferred>, &[][..]);
            let mut helpers = Helpers { rules: explainer.rules, declared, followed: HashSet::new() };
            for way in ways {
                let clause = way.claim.clauses()[test];
                let mut outcome = infer::clause(declared, clause, subject);
                let (calls, given) = (std::mem::take(&mut outcome.calls), first_uses(way, clause, explainer.source));
                if outcome.result.is_ok()
                    && let Some(misfit) = helpers.stray_index(calls, &given, HELPER_DEPTH)
                {
                    outcome.result = Err(NoValue::Fault(misfit));
                }
                if outcome.has_stray_index() || matches!(outcome.result, Err(NoValue::Fault(_))) {
                    (worst, values) = (Some(outcome), &way.bindings);
                    break;
                }
                worst = Some(worst.into_iter().fold(outcome, |next, all| all.or(next)));
            }
            let noun = if let Claim::Bound(_) = first.claim { "bound" } else { "assertion" };
            worst.into_iter().for_each(|outcome| report(first.span, outcome, noun, help, values));
        }
    }
}

/// Where `clause` first has each variable of the `for` of `way` as a term.
fn first_uses(way: &Assertion, clause: &Clause, source: &Source) -> Vec<Span> {
    let (mut unused, mut uses) =
        (Vec::from_iter(way.bindings.iter().filter_map(|it| it.split(' ').next())), Vec::new());
    clause.walk(&mut |term| {
        let is_constant = matches!(term.kind, TermKind::Constant(_));
        let found = unused.iter().position(|name| is_constant && *name == source.text(term.span));
        uses.extend(found.map(|at| unused.swap_remove(at)).map(|_| term.span));
    });
    uses
}

/// Whether all of the function's sentences, and the types that it takes, are known.
fn is_provable(rules: &Rules, function: &Function) -> bool {
    !function.broken
        && match function.role {
            Role::Try | Role::Cost => state_is_known(rules) && moves_are_known(rules),
            Role::Admiss | Role::Estimate => state_is_known(rules),
            Role::Helper { .. } => function.state == CurrentState::Callers || state_is_known(rules),
            Role::Unknown => false,
        }
}

/// Whether the sentence at `span` gives one constant symbol, or a truth value.
fn gives_a_verdict(sentences: &[Sentence], span: Span) -> bool {
    match &sentences[sentences.partition_point(|sentence| sentence.span < span)].result.terms[..] {
        [Term { kind: TermKind::Constant(values), .. }] => {
            matches!(values[..], [Value::Atom(Atom { kind: Kind::Symbol | Kind::Bool, .. })])
        }
        [Term { kind: TermKind::Formula(formula), .. }] => formula.is_truth(),
        _ => false,
    }
}

fn never_matches(noun: &str, error: Diagnostic) -> Diagnostic {
    Diagnostic { message: format!("this {noun} can never match: {}", error.message), ..error }
}
