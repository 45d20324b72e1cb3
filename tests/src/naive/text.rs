//! A state as the rules write it, and as `{:?}` shows its fields in Rust.

use solver_compiler::rules::{Atom, Form, Kind, Rules, Type, Value};

use super::values::{Datum, alternative, fit};

/// Each field of a well-typed state, in the notation of the rules and then in that of Rust.
pub fn fields(rules: &Rules, state: &[Value]) -> Vec<(String, String)> {
    let field = |(ty, value): (&Type, &Value)| {
        let term = fit(rules, ty, &Datum::new(rules, value)).expect("the state is well typed");
        (in_rules(rules, ty, &term), in_rust(rules, ty, &term))
    };
    rules.state.entries.iter().map(|field| &field.ty).zip(state).map(field).collect()
}

fn character(atom: Atom) -> Option<char> {
    char::from_u32(atom.value as u32).filter(|_| atom.kind == Kind::Character)
}

/// What `show` makes of each term inside `term`.
fn members(rules: &Rules, ty: &Type, term: &Datum, show: fn(&Rules, &Type, &Datum) -> String) -> Vec<String> {
    let types = alternative(ty, term).members().iter().cycle();
    types.zip(term.contents().unwrap_or_default()).map(|(ty, term)| show(rules, ty, term)).collect()
}

fn in_rules(rules: &Rules, ty: &Type, term: &Datum) -> String {
    let inside = |terms: &[Datum]| match terms.iter().map(|it| character(it.atom()?)).collect::<Option<String>>() {
        Some(text) if !text.is_empty() && ty.element().is_some() => format!("{text:?}"),
        _ => members(rules, ty, term, in_rules).join(" "),
    };
    match term {
        Datum::Sequence(terms) => format!("({})", inside(terms)),
        Datum::Bag(terms, _) => format!("{{{}}}", inside(terms)),
        Datum::Atom(atom) => match atom.kind {
            Kind::Bool => (atom.value == 1).to_string(),
            Kind::Symbol => rules.symbols[atom.value as usize].clone(),
            Kind::Character => format!("{:?}", character(*atom).expect("it is one")),
            Kind::Number => atom.value.to_string(),
        },
    }
}

fn in_rust(rules: &Rules, ty: &Type, term: &Datum) -> String {
    let members = members(rules, ty, term, in_rust);
    match ty.form() {
        _ if term.atom().is_some() => in_rules(rules, ty, term),
        Form::Union(_) => format!("{}({})", members[0], members[1..].join(", ")),
        Form::Record(_) => format!("({})", members.join(", ")),
        _ => format!("[{}]", members.join(", ")),
    }
}
