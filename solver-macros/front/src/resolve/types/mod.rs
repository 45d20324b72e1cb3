//! Types, with their bounds worked out.

mod symmetric;
pub(super) mod unions;

use std::collections::HashSet;

use solver_core::layout::MAX_STATE_BITS;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, AtomType, Form, Kind, Role, Type, TypeItem, UNBOUNDED, Value};
use solver_model::span::Span;
use solver_model::suggest::nearest;
use solver_model::tokens::MAX_NESTING;

use crate::resolve::resolver::{ResolvedType, Resolver, TERM_WORK};
use crate::syntax::{self, Formula, Item, Length, TypeKind};
use unions::atoms;

/// The code points that are not characters.
const SURROGATES: (i64, i64) = (0xD800, 0xDFFF);
/// The most members of a record that becomes a tuple: Rust's traits stop there.
pub(crate) const MAX_MEMBERS: usize = 12;
/// The most types that one type may be made of, at all depths.
const MAX_PARTS: u32 = 65_536;

impl<'a> Resolver<'a> {
    /// Works out the `type` items, the state, the moves and the signatures, and lists the types of members that are
    /// used, in that order.
    pub fn declare_types(&mut self) {
        let items = self.items;
        let mut listed = HashSet::new();
        let mut list = |resolver: &mut Self, ty: &Type| {
            if resolver.spend(ty.node().nodes as usize * TERM_WORK / 4, resolver.module.name.span).is_some() {
                member_types(ty, false, &mut |ty| {
                    resolver.rules.member_types.extend(listed.insert(ty.clone()).then(|| ty.clone()))
                });
            }
        };
        for item in &items.types.list {
            if self.reached.contains(&item.name.span)
                && let Some(ResolvedType { ty, .. }) = self.type_item(item, item.name.span)
            {
                list(self, &ty);
            }
        }
        if let Some(state) = self.state(self.module.name.span) {
            state.entries.iter().for_each(|field| list(self, &field.ty));
            self.rules.state = (*state).clone();
        }
        if let Some(moves) = self.moves(self.module.name.span) {
            moves.entries.iter().flat_map(|entry| &entry.arguments).for_each(|ty| list(self, ty));
            self.rules.moves = (*moves).clone();
        }
        for function in &items.functions.list {
            if self.reached.contains(&function.name.span)
                && let Some(Role::Helper { arguments, results }) = self.role(function, function.name.span)
            {
                let slots =
                    [&arguments, &results].into_iter().flat_map(|slots| slots.fixed.iter().chain(&slots.repeated));
                slots.for_each(|ty| list(self, ty));
            }
        }
        for item in &items.types.list {
            let Some(ResolvedType { ty, .. }) = self.type_item(item, item.name.span) else { continue };
            self.rules.types.push(TypeItem { name: item.name.clone(), attributes: item.attributes.clone(), ty });
        }
        for function in &items.functions.list {
            self.role(function, function.name.span);
        }
    }

    fn type_item(&mut self, item: &'a Item<Option<syntax::Type>>, user: Span) -> Option<ResolvedType> {
        let work = |resolver: &mut Self| {
            if item.name.text == "int" {
                return resolver
                    .fail(Diagnostic::error(item.name.span, "`int` is built in").help("give this type another name"));
            }
            let mut declared = resolver.ty(item.body.as_ref()?)?;
            declared.ty = declared.ty.named(&item.name.text);
            Some(declared)
        };
        self.demand(&item.name, user, |memos| &mut memos.types, work)
    }

    /// The type called `name`. The outer `None` means that there is no such type.
    pub fn named_type(&mut self, name: &str, user: Span) -> Option<Option<ResolvedType>> {
        if let Some(item) = self.items.types.get(name).filter(|_| name != "int") {
            self.mark_used(item.name.span);
            return Some(self.type_item(item, user));
        }
        let atoms = match name {
            "int" => AtomType::int(),
            "bool" if self.items.consts.get(name).is_none() => AtomType::bool(),
            _ => return self.grid_type(name, user),
        };
        Some(Some(ResolvedType { ty: Type::from(atoms).named(name), unbounded: name == "int", depth: 0 }))
    }

    pub fn ty(&mut self, written: &'a syntax::Type) -> Option<ResolvedType> {
        let span = written.span;
        self.spend(TERM_WORK, span)?;
        let of_atoms = |ty| ResolvedType { ty, unbounded: false, depth: 0 };
        let resolved = match &written.kind {
            TypeKind::One(formula) => match formula.name() {
                Some(name) => {
                    self.named_type(name, span).unwrap_or_else(|| self.named_atoms(name, formula).map(of_atoms))?
                }
                None => of_atoms(self.listed_atoms(formula)?),
            },
            TypeKind::Range(low, high) => of_atoms(self.range(low, high)?),
            TypeKind::Symmetric(name, range) => self.symmetric_type(name, range)?,
            TypeKind::Union(alternatives) => self.union(alternatives, span)?,
            TypeKind::Record(members) if members.len() > MAX_MEMBERS => {
                let error = Diagnostic::error(
                    span,
                    format!("a record has {} members, and the limit is {MAX_MEMBERS}", members.len()),
                );
                return self
                    .fail(error.note("it becomes a Rust tuple").help("group some of them in a record of their own"));
            }
            TypeKind::Record(members) => {
                let first = self.first_member(&members[0], span);
                self.record(first, &members[1..])?
            }
            TypeKind::Sequence(element, length) => self.collection(element, length.as_ref(), false)?,
            TypeKind::Bag(element, length) => self.collection(element, length.as_ref(), true)?,
        };
        let message = match resolved.ty.node().nodes {
            _ if resolved.depth > MAX_NESTING => format!("this type nests more than {MAX_NESTING} deep"),
            ..=MAX_PARTS => return Some(resolved),
            _ => format!("this type is made of more than {MAX_PARTS} types"),
        };
        self.fail(Diagnostic::error(span, message).help("use a sequence for parts that are alike"))
    }

    /// The atoms of a const, or a symbol alone.
    fn named_atoms(&mut self, name: &str, formula: &'a Formula) -> Option<Type> {
        if self.is_declared_symbol(name) && self.items.consts.get(name).is_none() {
            return Some(AtomType::only(self.symbols[name].atom).into());
        }
        if self.items.consts.get(name).is_some() || matches!(name, "true" | "false") {
            let ty = self.listed_atoms(formula)?;
            self.rules.const_types.extend(ty.atoms().filter(|_| ty.count() > 1).cloned());
            return Some(ty);
        }
        self.refuse_reserved(name, formula.span)?;
        self.unknown_type(name, formula.span)
    }

    /// A type that stands inside another, and so must have a size.
    pub fn inner_type(&mut self, written: &'a syntax::Type) -> Option<ResolvedType> {
        // Here `[N]` is the number in square brackets.
        if let TypeKind::Sequence(element, None) = &written.kind
            && element
                .name()
                .is_some_and(|name| self.items.consts.get(name).is_some() && self.items.types.get(name).is_none())
        {
            return self.ty(element);
        }
        let inner = self.ty(written)?;
        let help = match inner.ty.form() {
            Form::Sequence(_, UNBOUNDED) => "give it a length, such as `[T; ..=9]`",
            Form::Set if inner.ty.bits() > MAX_STATE_BITS => {
                "give it a size, such as `{T; ..=9}`, or fewer possible members"
            }
            _ => return Some(inner),
        };
        let message =
            format!("`{}` has no bound on its size, so it cannot stand inside another type", self.text(written.span));
        self.fail(Diagnostic::error(written.span, message).help(help))
    }

    /// The first member of a record that stands alone, which may have been meant as a tag.
    fn first_member(&mut self, written: &'a syntax::Type, record: Span) -> Option<ResolvedType> {
        let items = self.items;
        let is_unknown = |name: &&str| {
            let mut known =
                items.types.names().into_iter().chain(items.consts.names()).chain(["int", "bool", "true", "false"]);
            !self.is_declared_symbol(name) && known.all(|known| known != *name && nearest(name, [known]).is_none())
        };
        let Some(name) = written
            .name()
            .filter(|name| items.types.get(name).is_none() && !items.is_grid_type(name))
            .filter(is_unknown)
        else {
            return self.inner_type(written);
        };
        self.symbols_missing = true;
        let error = Diagnostic::error(written.span, format!("unknown type `{name}`"))
            .note("a record has a tag only in a union; in one that stands alone, every member is a type")
            .help(format!("for a union of one, write `| {}`", self.text(record)));
        self.unknown(name, |_| Some(error))
    }

    pub fn record(&mut self, first: Option<ResolvedType>, others: &'a [syntax::Type]) -> Option<ResolvedType> {
        let members: Vec<_> = [first].into_iter().chain(others.iter().map(|member| self.inner_type(member))).collect();
        let members = members.into_iter().collect::<Option<Vec<_>>>()?;
        Some(ResolvedType {
            unbounded: members.iter().any(|member| member.unbounded),
            depth: members.iter().map(|member| member.depth + 1).max()?,
            ty: Type::record(members.into_iter().map(|member| member.ty).collect()),
        })
    }

    fn collection(
        &mut self,
        written: &'a syntax::Type,
        length: Option<&'a Length>,
        is_bag: bool,
    ) -> Option<ResolvedType> {
        let element = self.inner_type(written);
        if let Some((name, span)) = self.index_name(length).filter(|_| !is_bag) {
            return self.indexed(element, name, span);
        }
        let form = match length {
            None if is_bag => Form::Set,
            None => Form::Sequence(0, UNBOUNDED),
            Some(length) => {
                let (min, max) = self.lengths(length)?;
                if is_bag { Form::Bag(min, max) } else { Form::Sequence(min, max) }
            }
        };
        let ResolvedType { ty, unbounded, depth } = element?;
        if is_bag {
            self.require_codes(&ty, written.span, "a bag or set")?;
        }
        let unbounded = unbounded || form == Form::Sequence(0, UNBOUNDED);
        Some(ResolvedType { ty: Type::collection(form, ty), unbounded, depth: depth + 1 })
    }

    fn lengths(&mut self, length: &'a Length) -> Option<(u32, u32)> {
        match length {
            Length::Exactly(exact) => self.length(exact).map(|length| (length, length)),
            Length::Between(None, max) => self.length(max).map(|max| (0, max)),
            Length::Between(Some(low), high) => {
                let (min, max) = self.length(low).zip(self.length(high))?;
                if min > max {
                    self.empty_range(low, high, &min.to_string(), &max.to_string())
                } else {
                    Some((min, max))
                }
            }
        }
    }

    fn length(&mut self, formula: &'a Formula) -> Option<u32> {
        let length = self.number(formula, "a length")?;
        let fitting = u32::try_from(length).ok().filter(|&length| length < UNBOUNDED);
        fitting.or_else(|| {
            let error = Diagnostic::error(formula.span, format!("a length cannot be {length}"));
            self.fail(error.note(format!("a length is from 0 to {}", UNBOUNDED - 1)))
        })
    }

    fn empty_range<T>(&mut self, low: &Formula, high: &Formula, least: &str, most: &str) -> Option<T> {
        let error =
            Diagnostic::error(low.span.to(high.span), format!("this range is empty: it runs from {least} to {most}"));
        self.fail(error.help("a type needs at least one value, so its lower bound must not pass its upper"))
    }

    /// The atoms of a number, a string or a const.
    fn listed_atoms(&mut self, formula: &'a Formula) -> Option<Type> {
        match self.known(formula)?.iter().map(Value::atom).collect::<Option<Vec<_>>>().as_deref() {
            Some(all @ [first, ..]) if all.iter().all(|atom| atom.kind == first.kind) => {
                self.spend(TERM_WORK * all.len(), formula.span)?;
                Some(atoms(first.kind, all.iter().map(|atom| (atom.value, atom.value)).collect()))
            }
            _ => {
                let error = Diagnostic::error(formula.span, format!("`{}` is not a type", self.text(formula.span)));
                self.fail(error.note("a value in a type must be one or more atoms of one kind"))
            }
        }
    }

    pub fn range(&mut self, low: &'a Formula, high: &'a Formula) -> Option<Type> {
        let (first, last) = self.atom(low).zip(self.atom(high))?;
        let [least, most] = [first, last].map(|atom| self.rules.show_atom(atom));
        let Atom { kind, value } = first;
        if kind != last.kind || kind == Kind::Symbol {
            let error = Diagnostic::error(low.span.to(high.span), format!("there is no range from {least} to {most}"));
            return self
                .fail(error.note("a range runs between two numbers or two characters").help("list symbols with `|`"));
        }
        if value > last.value {
            return self.empty_range(low, high, &least, &most);
        }
        let is_split = kind == Kind::Character && value < SURROGATES.0 && SURROGATES.1 < last.value;
        let split = vec![(value, SURROGATES.0 - 1), (SURROGATES.1 + 1, last.value)];
        Some(atoms(kind, if is_split { split } else { vec![(value, last.value)] }))
    }
}

/// Visits the types that may order a bag: those of atoms, unions, and the elements of bags.
fn member_types(ty: &Type, is_in_bag: bool, visit: &mut dyn FnMut(&Type)) {
    let is_union = matches!(ty.form(), Form::Union(_));
    if is_in_bag || is_union || ty.atoms().is_some() {
        visit(ty);
    }
    for member in ty.members() {
        match is_union {
            true => member.members().iter().skip(1).for_each(|inner| member_types(inner, false, visit)),
            false => member_types(member, ty.is_bag(), visit),
        }
    }
}
