//! Finds the inherited sentences that a variant would lose by renaming an atom.
//!
//! A variant drops the sentences that its types rule out. Where a type only shrinks, that is what the user means.
//! Where it also gains atoms, the sentence most likely ought to speak of those.

use std::collections::{HashMap, HashSet};

use super::Errors;
use crate::diagnostic::Diagnostic;
use crate::rules::{
    Atom, AtomType, Condition, Formula, FormulaKind, Kind, Role, Rules, Sentence, TermKind, Type, Value,
};
use crate::tokens::Source;

/// One error for each function of `parent` that `variant` inherits and spoils.
pub fn errors(parent: &Rules, variant: &Rules, source: &Source) -> Errors {
    if parent.state.broken || variant.state.broken || parent.moves.broken || variant.moves.broken {
        return Errors::new();
    }
    let symbols: HashMap<_, _> = variant.symbols.iter().map(String::as_str).zip(0..).collect();
    let in_variant = |atom: Atom| match atom.kind {
        Kind::Symbol => symbols.get(&*parent.symbols[atom.value as usize]).map(|&value| Atom { value, ..atom }),
        _ => Some(atom),
    };
    let (old_types, new_types) = (declared(parent), declared(variant));
    let new_by_name: HashMap<_, _> = new_types.iter().map(|(name, ty)| (name, ty)).collect();
    let gain = |old: &AtomType, new: &AtomType| {
        if old.kind == Kind::Symbol {
            let kept: HashSet<_> = old.atoms().filter_map(in_variant).collect();
            return new.atoms().find(|atom| !kept.contains(atom));
        }
        // The first atom gained begins a new range, or follows an old one.
        let edges =
            new.ranges.iter().map(|range| range.0).chain(old.ranges.iter().map(|range| range.1.saturating_add(1)));
        edges.map(|value| Atom { kind: new.kind, value }).find(|&atom| new.holds(atom) && !old.holds(atom))
    };
    let grown = old_types.iter().filter_map(|(name, old)| {
        let new = *new_by_name.get(name)?;
        Some((name, old, new, gain(old, new)?))
    });
    let grown: Vec<_> = grown.collect();
    let mut errors = Errors::new();
    for (old, new) in parent.functions.iter().zip(&variant.functions) {
        if grown.is_empty() || !new.inherited || new.broken {
            continue;
        }
        let kept: HashSet<_> = new.sentences.iter().map(|sentence| sentence.span).collect();
        let error = |sentence: &Sentence| {
            let is_dropped = !kept.contains(&sentence.span);
            let (lost, (name, .., gained)) = atoms(sentence).into_iter().find_map(|atom| {
                let is_of = |ty: &AtomType| in_variant(atom).is_some_and(|atom| ty.holds(atom));
                // A sentence that stays is still spoilt if it tests for a symbol that nothing can be.
                let is_gone = atom.kind == Kind::Symbol && (is_dropped || !new_types.iter().any(|(_, ty)| is_of(ty)));
                let loser = grown.iter().find(|(_, old, new, _)| old.holds(atom) && !is_of(new));
                Some((atom, loser.filter(|_| is_dropped || is_gone)?))
            })?;
            let (lost, gained, function) = (parent.show_atom(lost), variant.show_atom(*gained), &new.name.text);
            let message = format!("{name} loses `{lost}` and gains `{gained}`, but this sentence still has `{lost}`");
            let error = Diagnostic::error(sentence.span, message)
                .note(format!(
                    "the variant would go without the rule for `{}`",
                    source.text(sentence.clause.pattern.span)
                ))
                .help(format!("give the variant its own `{function}`, or name the atom with a const that it replaces"));
            Some((sentence.span, error))
        };
        errors.extend(old.sentences.iter().find_map(error));
    }
    errors
}

/// Each declared type of atoms, after the words for it.
fn declared(rules: &Rules) -> Vec<(String, AtomType)> {
    let mut types = Vec::new();
    let mut add =
        |words: String, ty: &Type| ty.walk(&mut |ty| types.extend(ty.atoms().map(|it| (words.clone(), it.clone()))));
    rules.types.iter().for_each(|item| add(format!("`{}`", item.name.text), &item.ty));
    rules.state.entries.iter().for_each(|field| add(format!("the field `{}`", field.name.text), &field.ty));
    let names = rules.moves.entries.iter().map(|entry| (entry.symbol.value, entry.symbol.value));
    add("`moves`".into(), &AtomType { kind: Kind::Symbol, ranges: names.collect() }.into());
    let moves = rules.moves.entries.iter().map(|entry| (&entry.name, entry.arguments.iter().collect::<Vec<_>>()));
    let functions = rules.functions.iter().filter_map(|function| match &function.role {
        Role::Helper { arguments, .. } => {
            Some((&function.name, arguments.fixed.iter().chain(&arguments.repeated).collect()))
        }
        _ => None,
    });
    for (name, arguments) in moves.chain(functions) {
        let numbered = arguments.into_iter().zip(1..);
        numbered.for_each(|(ty, nth)| add(format!("argument {nth} of `{}`", name.text), ty));
    }
    types
}

/// The atoms that `sentence` names.
fn atoms(sentence: &Sentence) -> Vec<Atom> {
    let mut found = Vec::new();
    sentence.walk(&mut |term| match &term.kind {
        TermKind::Constant(values) => add_values(values, &mut found),
        TermKind::Formula(formula) => add_formula(formula, &mut found),
        _ => {}
    });
    for condition in &sentence.clause.conditions {
        if let Condition::If(formula) = condition {
            add_formula(formula, &mut found);
        }
    }
    found
}

fn add_values(values: &[Value], found: &mut Vec<Atom>) {
    for value in values {
        found.extend(value.atom());
        add_values(value.contents().unwrap_or_default(), found);
    }
}

fn add_formula(formula: &Formula, found: &mut Vec<Atom>) {
    match &formula.kind {
        FormulaKind::Constant(atom) => found.push(*atom),
        FormulaKind::Not(operand) => add_formula(operand, found),
        FormulaKind::Binary(_, left, right) => [left, right].iter().for_each(|side| add_formula(side, found)),
        _ => {}
    }
}
