//! Random well-typed values, and their spelling.

use fastrand::Rng;
use solver_compiler::rules::{Atom, AtomType, Form, Kind, Rules, Slots, Type, Value};

/// A state whose terms repeat, and lie at the ends of their ranges, more often than chance would have it.
pub fn state(rules: &Rules, rng: &mut Rng) -> Vec<Value> {
    rules.state.entries.iter().map(|field| value(&field.ty, 8, rng)).collect()
}

/// An argument for a helper.
pub fn argument(slots: &Slots, rng: &mut Rng) -> Vec<Value> {
    let repeated = slots.repeated.iter().cycle().take(rng.usize(..5));
    slots.fixed.iter().chain(repeated).map(|ty| value(ty, 8, rng)).collect()
}

/// A value of `ty`. One collection in `rarity` is full, and two have any length; the rest are short.
pub(super) fn value(ty: &Type, rarity: u8, rng: &mut Rng) -> Value {
    let members = ty.members();
    let (min, max) = match (ty.atoms(), ty.form()) {
        (Some(atoms), _) => return Value::Atom(atom(atoms, rng)),
        (_, Form::Union(_)) => return value(&members[rng.usize(..members.len())], rarity, rng),
        (_, Form::Record(_)) => return Value::Sequence(members.iter().map(|it| value(it, rarity, rng)).collect()),
        _ => lengths(ty),
    };
    let len = match rng.u8(..rarity) {
        0 => max,
        1 | 2 => rng.usize(min..=max),
        _ => rng.usize(min..=max.min(min + 4)),
    };
    let mut terms: Vec<Value> = Vec::new();
    for _ in 0..len {
        let again = rng.choice(&terms).filter(|_| ty.form() != Form::Set && rng.u8(..4) == 0).cloned();
        terms.push(again.unwrap_or_else(|| value(&members[0], rarity, rng)));
    }
    if ty.form() == Form::Set {
        terms.sort();
        terms.dedup();
    }
    if ty.is_bag() { Value::bag(terms) } else { Value::Sequence(terms) }
}

/// The fewest elements that a collection has, and the most that are worth making.
pub(super) fn lengths(ty: &Type) -> (usize, usize) {
    ty.packing().map_or((1, 1), |it| (it.min as usize, if it.max > 300 { 12 } else { it.max as usize }))
}

pub(super) fn atom(ty: &AtomType, rng: &mut Rng) -> Atom {
    let (low, high) = ty.ranges[rng.usize(..ty.ranges.len())];
    let mut ends = vec![low, low.saturating_add(1), 0, 1, 2, high];
    ends.retain(|value| (low..=high).contains(value));
    let end = rng.choice(ends).filter(|_| rng.u8(..4) > 0);
    Atom { kind: ty.kind, value: end.unwrap_or_else(|| rng.i64(low..=high)) }
}

/// An atom as a formula spells it.
pub(super) fn spell_atom(symbols: &[impl AsRef<str>], Atom { kind, value }: Atom) -> String {
    match kind {
        Kind::Bool => (value == 1).to_string(),
        Kind::Symbol => symbols[value as usize].as_ref().into(),
        Kind::Character => format!("{:?}", char::from_u32(value as u32).expect("a character")),
        Kind::Number if value == i64::MIN => format!("(-{} - 1)", i64::MAX),
        Kind::Number => value.to_string(),
    }
}

/// `terms` as an expression spells them.
pub fn spell(symbols: &[impl AsRef<str>], terms: &[Value]) -> String {
    let term = |term: &Value| match term {
        Value::Atom(atom) if atom.value < 0 => format!("[{}]", spell_atom(symbols, *atom)),
        Value::Atom(atom) => spell_atom(symbols, *atom),
        Value::Sequence(terms) => format!("({})", spell(symbols, terms)),
        Value::Bag(terms) => format!("{{{}}}", spell(symbols, terms)),
    };
    terms.iter().map(term).collect::<Vec<_>>().join(" ")
}
