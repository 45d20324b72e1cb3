//! Random well-typed states.

use fastrand::Rng;
use solver_compiler::rules::{Atom, AtomType, Form, Kind, Rules, Type, Value};

use super::types::{ends, number};

/// A state whose atoms repeat, and lie at the ends of their ranges, more often than chance would have it.
pub fn state(rules: &Rules, rng: &mut Rng) -> Vec<Value> {
    rules.state.entries.iter().map(|field| value(&field.ty, rng)).collect()
}

fn value(ty: &Type, rng: &mut Rng) -> Value {
    let Some((min, max)) = ty.packing().map(|it| (it.min, it.max)) else {
        return Value::Atom(atom(ty.atoms().unwrap(), rng));
    };
    let len = match rng.u8(..8) {
        0 => max,
        1 | 2 => rng.u64(min..=max),
        _ => rng.u64(min..=max.min(min + 4)),
    };
    let mut atoms: Vec<Atom> = Vec::new();
    for _ in 0..len {
        let again = rng.choice(&atoms).copied().filter(|_| ty.form() != Form::Set && rng.u8(..4) == 0);
        atoms.push(again.unwrap_or_else(|| atom(ty.members()[0].atoms().unwrap(), rng)));
    }
    if ty.form() == Form::Set {
        atoms.sort();
        atoms.dedup();
    }
    let terms = atoms.into_iter().map(Value::Atom).collect();
    if ty.is_bag() { Value::bag(terms) } else { Value::Sequence(terms) }
}

fn atom(ty: &AtomType, rng: &mut Rng) -> Atom {
    let (low, high) = ty.ranges[rng.usize(..ty.ranges.len())];
    let end = rng.choice(ends(low, high)).filter(|_| rng.u8(..3) > 0);
    Atom { kind: ty.kind, value: end.unwrap_or_else(|| rng.i64(low..=high)) }
}

/// `terms` as an expression spells them.
pub fn spell(rules: &Rules, terms: &[Value]) -> String {
    let atom = |atom: &Atom| match atom.kind {
        Kind::Number => format!("[{}]", number(atom.value)),
        _ => rules.show_atom(*atom),
    };
    let term = |term: &Value| match term {
        Value::Atom(one) => atom(one),
        Value::Sequence(terms) => format!("({})", spell(rules, terms)),
        Value::Bag(terms) => format!("{{{}}}", spell(rules, terms)),
    };
    terms.iter().map(term).collect::<Vec<_>>().join(" ")
}
