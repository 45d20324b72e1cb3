//! The Rust types of `pub const`s.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, AtomType, ConstantValue, Form, Kind, Type, Value};
use solver_model::span::Name;

use crate::resolve::resolver::Resolver;
use crate::resolve::types::MAX_MEMBERS;
use crate::resolve::types::unions::atoms;

impl Resolver<'_> {
    pub fn exported(&mut self, name: &Name, values: &[Value]) -> Option<ConstantValue> {
        let character = |value: &Value| match value {
            Value::Atom(Atom { kind: Kind::Character, value }) => char::from_u32(*value as u32),
            _ => None,
        };
        if let Some(text) = values.iter().map(character).collect() {
            return Some(ConstantValue::Text(text));
        }
        let one = |value: Value| Some(ConstantValue::Term(self.type_of(&[&value])?, value));
        let exported = match values {
            [Value::Atom(Atom { kind: Kind::Number, value })] => Some(ConstantValue::Number(*value)),
            [only] => one(only.clone()),
            _ => match self.type_of(&values.iter().collect::<Vec<_>>()) {
                Some(ty) => Some(ConstantValue::Terms(ty, values.to_vec())),
                None => one(Value::Sequence(values.to_vec())),
            },
        };
        exported.or_else(|| {
            let error = Diagnostic::error(
                name.span,
                format!("no type holds the value of `{}`, so it cannot be `pub`", name.text),
            );
            let note = format!("it is {}", self.describe(values));
            self.fail(error.note(note).help("declare a type for its terms, or remove `pub`"))
        })
    }

    /// A type that holds all of `values`: a declared one, or else one that is made for them. Numbers are `int`.
    fn type_of(&self, values: &[&Value]) -> Option<Type> {
        let Some(first) = values.first() else { return Some(AtomType::int().into()) };
        if let Some(Atom { kind, .. }) = first.atom().filter(|atom| atom.kind != Kind::Symbol) {
            let own: Vec<_> =
                values.iter().map(|value| value.atom().filter(|atom| atom.kind == kind)).collect::<Option<_>>()?;
            return Some(match kind {
                Kind::Number => AtomType::int().into(),
                Kind::Bool => AtomType::bool().into(),
                _ => atoms(kind, own.iter().map(|atom| (atom.value, atom.value)).collect()),
            });
        }
        let used = self.rules.types.iter().filter(|item| self.reached.contains(&item.name.span)).map(|item| &item.ty);
        let mut declared =
            used.chain(self.rules.state.entries.iter().map(|field| &field.ty)).chain(&self.rules.member_types);
        let is_bounded = |ty: &Type| ty.bits() <= solver_core::layout::MAX_STATE_BITS;
        if let Some(ty) = declared.find(|ty| is_bounded(ty) && values.iter().all(|value| ty.holds(value))) {
            return Some(ty.clone());
        }
        if first.atom().is_some() {
            let symbol =
                |value: &&Value| value.atom().filter(|atom| atom.kind == Kind::Symbol).map(|it| (it.value, it.value));
            return Some(atoms(Kind::Symbol, values.iter().map(symbol).collect::<Option<_>>()?));
        }
        let is_bag = matches!(first, Value::Bag(_));
        let lists = values.iter().map(|value| value.contents().filter(|_| matches!(value, Value::Bag(_)) == is_bag));
        let lists: Vec<_> = lists.collect::<Option<_>>()?;
        let lengths = || lists.iter().map(|list| list.len() as u32);
        let (min, max) = (lengths().min()?, lengths().max()?);
        match self.type_of(&lists.iter().copied().flatten().collect::<Vec<_>>()) {
            Some(element) if is_bag => {
                element.node().has_codes().then(|| Type::collection(Form::Bag(min, max), element))
            }
            Some(element) => Some(Type::collection(Form::Sequence(min, max), element)),
            None if !is_bag && min == max && (2..=MAX_MEMBERS).contains(&(max as usize)) => {
                let column = |at| self.type_of(&lists.iter().map(|list| &list[at as usize]).collect::<Vec<_>>());
                (0..max).map(column).collect::<Option<_>>().map(Type::record)
            }
            None => None,
        }
    }
}
