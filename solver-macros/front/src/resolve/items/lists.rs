//! The state's fields and the moves, within their limits.

use std::rc::Rc;

use solver_core::layout::MAX_STATE_BITS;
use solver_model::attribute::allows_unused;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{AtomType, Attributes, Field, Form, Kind, List, MAX_LISTED_MOVES, MoveName, Type};
use solver_model::span::Span;

use crate::resolve::inherit::distinct;
use crate::resolve::resolver::{Resolver, TERM_WORK};
use crate::syntax::{self, Entries, Item};

const MAX_MOVES: u64 = 1 << 62;
/// How many atoms the arguments of all moves may hold together, if every move is listed; and else those of one move.
const MAX_MOVE_ATOMS: u64 = 1 << 22;

impl<'a> Resolver<'a> {
    pub fn state(&mut self, user: Span) -> Option<Rc<List<Field>>> {
        let item = self.items.state?;
        let work = |resolver: &mut Self| {
            let mut state = resolver.list(&[item], "field", Self::field);
            resolver.limit_bits(&mut state);
            state.broken |= state.entries.iter().any(|field| field.broken);
            resolver.rules.broken |= state.broken;
            Some(Rc::new(state))
        };
        self.demand(&item.name, user, |memos| &mut memos.state, work)
    }

    pub fn moves(&mut self, user: Span) -> Option<Rc<List<MoveName>>> {
        let (listed, events) = (self.items.moves, self.items.events);
        let item = listed.or(events)?;
        let work = |resolver: &mut Self| {
            let lists: Vec<_> = listed.into_iter().chain(events).collect();
            let mut moves = resolver.list(&lists, "move", Self::move_name);
            for entry in &mut moves.entries {
                entry.is_event = events.is_some_and(|events| events.span.contains(entry.name.span));
            }
            resolver.limit_moves(&mut moves);
            moves.broken |= moves.entries.iter().any(|entry| entry.broken);
            resolver.rules.broken |= moves.broken;
            Some(Rc::new(moves))
        };
        self.demand(&item.name, user, |memos| &mut memos.moves, work)
    }

    fn list<S, T>(
        &mut self,
        lists: &[&'a Item<Entries<S>>],
        what: &str,
        entry: fn(&mut Self, &'a Item<S>) -> T,
    ) -> List<T> {
        let mut errors = Vec::new();
        let (item, lacks_entries) = (lists[0], lists.iter().any(|list| list.body.broken));
        let entries =
            distinct(lists.iter().flat_map(|list| &list.body.entries), |entry| &entry.name, what, &mut errors);
        if entries.is_empty() && !lacks_entries {
            errors.push(
                Diagnostic::error(item.name.span, format!("`{}` is empty", item.name.text))
                    .help(format!("list at least one {what}")),
            );
        }
        self.spend(entries.len() * 2 * TERM_WORK, item.name.span);
        let broken = lacks_entries || !errors.is_empty();
        errors.into_iter().for_each(|error| self.error(error));
        let entries = entries.into_iter().map(|item| entry(self, item)).collect();
        let passed = lists.iter().flat_map(|list| list.attributes.passed.iter().copied()).collect();
        List { span: item.name.span, attributes: Attributes { passed }, entries, broken }
    }

    fn field(&mut self, item: &'a Item<Option<syntax::Type>>) -> Field {
        let ty = item.body.as_ref().and_then(|ty| self.bounded(ty, "field"));
        let attributes = item.attributes.clone();
        Field { name: item.name.clone(), attributes, broken: ty.is_none(), ty: ty.unwrap_or_else(guess) }
    }

    fn move_name(&mut self, item: &'a Item<Option<Vec<syntax::Type>>>) -> MoveName {
        let arguments: Vec<_> = item.body.iter().flatten().map(|ty| self.argument(ty)).collect();
        let list = self.items.moves.iter().chain(&self.items.events).filter(|list| list.span.contains(item.span));
        let mut attributes = list.map(|list| &list.attributes).chain([&item.attributes]);
        MoveName {
            allows_unused: self.items.allows_unused
                || attributes.any(|it| allows_unused(self.source.tokens(), &it.passed)),
            name: item.name.clone(),
            attributes: item.attributes.clone(),
            is_event: false,
            symbol: self.symbols[item.name.text.as_str()].atom,
            broken: item.body.is_none() || arguments.contains(&None),
            arguments: arguments.into_iter().map(|ty| ty.unwrap_or_else(guess)).collect(),
        }
    }

    fn argument(&mut self, written: &'a syntax::Type) -> Option<Type> {
        let ty = self.bounded(written, "move")?;
        let atoms = ty.element().unwrap_or(&ty);
        if atoms.form() == Form::Atom(Kind::Symbol) && atoms.name.is_none() {
            let symbols = self.rules.spell_type(atoms);
            let error = Diagnostic::error(written.span, "a type of symbols in `moves` needs a name");
            return self.fail(
                error.note("it becomes a Rust enum").help(format!("declare `type Name = {symbols};` and use `Name`")),
            );
        }
        Some(ty)
    }

    fn bounded(&mut self, written: &'a syntax::Type, what: &str) -> Option<Type> {
        let declared = self.ty(written)?;
        if declared.unbounded {
            let error = Diagnostic::error(written.span, format!("the type of a {what} must be bounded"));
            let help = "give numbers a range, such as `0..=9`, and a sequence a length, such as `[T; ..=9]`";
            return self.fail(error.note("only a signature may use `int` or `[T]`").help(help));
        }
        Some(declared.ty)
    }

    fn limit_bits(&mut self, state: &mut List<Field>) {
        let bits = |fields: &[Field]| fields.iter().map(|field| u128::from(field.ty.bits())).sum::<u128>();
        let total = bits(&state.entries);
        let Some(widest) = state.entries.iter().max_by_key(|field| field.ty.bits()) else { return };
        if total <= MAX_STATE_BITS.into() {
            return;
        }
        let error =
            Diagnostic::error(state.span, format!("a state takes {total} bits, and the limit is {MAX_STATE_BITS}"));
        let note = format!("the widest field is `{}`, with {} bits", widest.name.text, widest.ty.bits());
        let help = match widest.ty.form() {
            Form::Set => "a set takes a bit for each possible member: narrow those, or use a bag such as `{T; ..=8}`",
            _ => "narrow its atoms or shorten it",
        };
        self.error(error.note(note).help(help));
        // Later passes may list the atoms of any type, even of a broken field.
        for field in state.entries.iter_mut().filter(|field| field.ty.bits() > MAX_STATE_BITS) {
            (field.ty, field.broken) = (guess(), true);
        }
        state.broken = true;
    }

    fn limit_moves(&mut self, moves: &mut List<MoveName>) {
        let sum = |figure: &dyn Fn(&MoveName) -> u64| moves.entries.iter().map(figure).fold(0, u64::saturating_add);
        let count = sum(&MoveName::count);
        let atoms_in = |entry: &MoveName| {
            most_atoms(&entry.arguments).saturating_mul(if count <= MAX_LISTED_MOVES { entry.count() } else { 1 })
        };
        let atoms = sum(&atoms_in);
        let figure = |figure: u64| if figure == u64::MAX { "over 10^19".into() } else { figure.to_string() };
        let (message, largest) = if count > MAX_MOVES {
            let message = format!("there are {} moves, and the limit is 2^62", figure(count));
            (message, moves.entries.iter().max_by_key(|entry| entry.count()))
        } else if atoms > MAX_MOVE_ATOMS {
            let message =
                format!("the moves hold up to {} atoms in all, and the limit is {MAX_MOVE_ATOMS}", figure(atoms));
            (message, moves.entries.iter().max_by_key(|entry| atoms_in(entry)))
        } else {
            return;
        };
        let Some(largest) = largest else { return };
        let error =
            Diagnostic::error(if largest.arguments.is_empty() { moves.span } else { largest.name.span }, message);
        let note =
            format!("each choice of arguments is a move, and `{}` has {}", largest.name.text, figure(largest.count()));
        self.error(error.note(note).help("narrow the types of the arguments, or make one move of several steps"));
        for entry in moves.entries.iter_mut().filter(|entry| !entry.arguments.is_empty()) {
            entry.arguments.fill_with(guess);
            entry.broken = true;
        }
        moves.broken = true;
    }
}

/// The most atoms in one value of each of `types`.
pub(super) fn most_atoms<'t>(types: impl IntoIterator<Item = &'t Type>) -> u64 {
    types.into_iter().map(most_atoms_in).fold(0, u64::saturating_add)
}

fn most_atoms_in(ty: &Type) -> u64 {
    let members = ty.members().iter().map(most_atoms_in);
    match (ty.form(), ty.packing()) {
        (Form::Record(_), _) => members.fold(0, u64::saturating_add),
        (_, packing) => members.max().unwrap_or(1).saturating_mul(packing.map_or(1, |it| it.max.max(1))),
    }
}

/// What stands in for a type that has a mistake.
fn guess() -> Type {
    AtomType::numbers(0, 0).into()
}
