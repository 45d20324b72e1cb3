//! Finds the inherited sentences that a variant would lose by renaming an atom.
//!
//! A variant drops the sentences that its types rule out. Where a type only shrinks, that is what the user means.
//! Where it also gains atoms, the sentence most likely ought to speak of those. So too for a part of a sentence, a
//! goal or a claim, such as an alternative.

use std::collections::{HashMap, HashSet};

use super::Errors;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Atom, AtomType, Clause, Condition, Domain, Form, Formula, FormulaKind, Kind, Role, Rules, Term, TermKind, Type,
    Value,
};
use solver_model::span::Span;
use solver_model::tokens::Source;

/// One error for each function, goal or claim of `parent` that `variant` inherits and spoils. It has ruled out a part
/// of those that are `narrowed`.
pub fn errors(parent: &Rules, variant: &Rules, narrowed: &HashSet<Span>, source: &Source) -> Errors {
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
        Some((&name.0, old, new, gain(old, new)?))
    });
    let grown: Vec<_> = grown.collect();
    if grown.is_empty() {
        return Errors::new();
    }
    // Another map has other tiles, and renames none.
    let is_edited = |atom| parent.const_types.iter().any(|ty| ty.holds(atom));
    let error = |item: Span, noun: &str, atoms: Vec<Atom>, is_dropped: bool| {
        let is_ruled_out = is_dropped || narrowed.contains(&item);
        let (lost, (name, .., gained)) = atoms.into_iter().filter(|&atom| !is_edited(atom)).find_map(|atom| {
            let is_of = |ty: &AtomType| in_variant(atom).is_some_and(|atom| ty.holds(atom));
            // An item that stays is still spoilt if it tests for a symbol that nothing can be.
            let is_gone = atom.kind == Kind::Symbol && !new_types.iter().any(|(_, ty)| is_of(ty));
            let loser = grown.iter().find(|(_, old, new, _)| old.holds(atom) && !is_of(new));
            Some((atom, loser.filter(|_| is_ruled_out || is_gone)?))
        })?;
        let (lost, gained) = (parent.show_atom(lost), variant.show_atom(*gained));
        Some(Diagnostic::error(
            item,
            format!("{name} loses `{lost}` and gains `{gained}`, but this {noun} still has `{lost}`"),
        ))
    };
    let or_const = "or name the atom with a const that it replaces";
    let mut errors = Errors::new();
    for (old, new) in parent.functions.iter().zip(&variant.functions).filter(|(_, new)| new.inherited && !new.broken) {
        let kept: HashSet<_> = new.sentences.iter().map(|sentence| sentence.span).collect();
        errors.extend(old.sentences.iter().find_map(|sentence| {
            let atoms = atoms(&[&sentence.clause], &sentence.result.terms);
            let error = error(sentence.span, "sentence", atoms, !kept.contains(&sentence.span))?
                .note(format!(
                    "the variant would go without the rule for `{}`",
                    source.text(sentence.clause.pattern.span)
                ))
                .help(format!("give the variant its own `{}`, {or_const}", new.name.text));
            Some((sentence.span, error))
        }));
    }
    for goal in parent.goals.iter().filter(|goal| variant.goals.iter().any(|own| own.span == goal.span)) {
        let error = error(goal.span, "goal", atoms(&[&goal.clause], &[]), false);
        errors
            .extend(error.map(|error| (goal.span, error.help(format!("give the variant its own `goal`, {or_const}")))));
    }
    // The values of a `for` follow the variant's types, so only what all its ways have is written in a claim.
    let inherited: HashSet<_> = variant.assertions.iter().map(|assertion| assertion.span).collect();
    for ways in parent.assertions.chunk_by(|a, b| a.span == b.span).filter(|ways| inherited.contains(&ways[0].span)) {
        let (span, mut written) = (ways[0].span, atoms(&ways[0].claim.clauses(), &[]));
        for way in &ways[1..] {
            let own = atoms(&way.claim.clauses(), &[]);
            written.retain(|atom| own.contains(atom));
        }
        written.retain(|&atom| ways[0].bindings.iter().all(|binding| !binding.contains(&parent.show_atom(atom))));
        let help = format!("mark the variant `#[drop_invariants]` and assert its own, {or_const}");
        errors.extend(error(span, "assertion", written, false).map(|error| (span, error.help(help))));
    }
    errors
}

/// The words for a declaration, and the way from there to a type inside it.
type Path = (String, String);

/// Adds the types of atoms in `ty`. The symbols and tags of a union count as one.
fn add_atom_types(rules: &Rules, ty: &Type, path: Path, types: &mut Vec<(Path, AtomType)>) {
    let is_union = matches!(ty.form(), Form::Union(_));
    for (at, member) in ty.members().iter().enumerate() {
        let step = if is_union { rules.show_atom(member.tag()) } else { at.to_string() };
        add_atom_types(rules, member, (path.0.clone(), format!("{}.{step}", path.1)), types);
    }
    let tags = ty.members().iter().filter(|_| is_union).map(|member| (member.tag().value, member.tag().value));
    let tags = is_union.then(|| AtomType { kind: Kind::Symbol, ranges: tags.collect() });
    types.extend(ty.atoms().cloned().or(tags).map(|atoms| (path, atoms)));
}

/// Each declared type of atoms.
fn declared(rules: &Rules) -> Vec<(Path, AtomType)> {
    let mut types = Vec::new();
    let mut add = |words: String, ty: &Type| add_atom_types(rules, ty, (words, String::new()), &mut types);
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

/// The atoms that `clauses` and `result` name.
fn atoms(clauses: &[&Clause], result: &[Term]) -> Vec<Atom> {
    let mut found = Vec::new();
    clauses.iter().for_each(|clause| add_conditions(&clause.conditions, &mut found));
    let mut add = |term: &Term| match &term.kind {
        TermKind::Constant(values) => add_values(values, &mut found),
        // A named type follows the variant.
        TermKind::OneOf(_, alternatives) => {
            found.extend(alternatives.iter().filter(|(_, ty)| ty.layout().count() == 1).flat_map(|(_, ty)| ty.atoms()));
        }
        TermKind::Formula(formula) => add_formula(formula, &mut found),
        TermKind::For { clauses, .. } => add_conditions(clauses, &mut found),
        TermKind::Repeat { count, .. } => add_number(count, &mut found),
        TermKind::Range(low, high) => [low, high].iter().for_each(|end| add_number(end, &mut found)),
        TermKind::State(parts) => parts.iter().flat_map(|part| &part.indexes).for_each(|it| add_number(it, &mut found)),
        _ => {}
    };
    clauses.iter().for_each(|clause| clause.walk(&mut add));
    result.iter().for_each(|term| term.walk(&mut add));
    found
}

fn add_values(values: &[Value], found: &mut Vec<Atom>) {
    for value in values {
        found.extend(value.atom());
        add_values(value.contents().unwrap_or_default(), found);
    }
}

/// Adds the atoms that stand in `conditions` outside all terms.
fn add_conditions(conditions: &[Condition], found: &mut Vec<Atom>) {
    for condition in conditions {
        match condition {
            Condition::If(formula) => add_formula(formula, found),
            Condition::Each { domain, .. } => add_domain(domain, found),
            Condition::Match { .. } => {}
        }
    }
}

fn add_formula(formula: &Formula, found: &mut Vec<Atom>) {
    match &formula.kind {
        FormulaKind::Constant(atom) => found.push(*atom),
        FormulaKind::Term(_) => {}
        FormulaKind::Not(operand) => add_formula(operand, found),
        FormulaKind::Negate(operand) | FormulaKind::Index(_, operand) => add_number(operand, found),
        FormulaKind::Binary(_, left, right) => [left, right].iter().for_each(|side| add_formula(side, found)),
        FormulaKind::In(sought, domain) => {
            add_formula(sought, found);
            add_domain(domain, found);
        }
        FormulaKind::Any { clauses, test } => {
            add_conditions(clauses, found);
            add_formula(test, found);
        }
    }
}

fn add_domain(domain: &Domain, found: &mut Vec<Atom>) {
    if let Domain::Range(low, high) = domain {
        [low, high].iter().for_each(|end| add_number(end, found));
    }
}

/// Adds the atoms in a count, an index or a bound. Its numbers only count, and name no value of a type.
fn add_number(formula: &Formula, found: &mut Vec<Atom>) {
    let mut atoms = Vec::new();
    add_formula(formula, &mut atoms);
    found.extend(atoms.into_iter().filter(|atom| atom.kind != Kind::Number));
}
