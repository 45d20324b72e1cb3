//! Types, with their bounds worked out.

use std::collections::{BTreeMap, HashSet};

use super::consts::Known;
use super::scope::{Progress, Scope, TERM_WORK};
use crate::diagnostic::Diagnostic;
use crate::rules::{Atom, AtomType, Form, Kind, Role, Type, TypeItem, UNBOUNDED, Value};
use crate::sorting::sort;
use crate::span::Span;
use crate::suggest::nearest;
use crate::syntax::{self, Formula, Item, Length, Member, Shape};

/// The code points that are not characters.
const SURROGATES: (i64, i64) = (0xD800, 0xDFFF);

/// A type that the user wrote.
#[derive(Clone)]
pub(super) struct Declared {
    pub ty: Type,
    /// Whether it is made with `int` or `[T]`, which only a signature may use.
    pub unbounded: bool,
}

impl<'a> Scope<'a> {
    /// Works out the `type` items, the state, the moves and the signatures, and lists the used atom types in that order.
    pub fn declare_types(&mut self) {
        let items = self.items;
        let mut listed = HashSet::new();
        let mut list = |scope: &mut Self, ty: &Type| {
            if listed.insert(leaves(ty).clone()) {
                scope.rules.member_types.push(leaves(ty).clone().into());
            }
        };
        for item in &items.types.list {
            if self.reached.contains(&item.name.span)
                && let Some(Declared { ty, .. }) = self.type_item(item, item.name.span)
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
            let Some(Declared { ty, .. }) = self.type_item(item, item.name.span) else { continue };
            self.rules.types.push(TypeItem { name: item.name.clone(), attributes: item.attributes.clone(), ty });
        }
        for function in &items.functions.list {
            self.role(function, function.name.span);
        }
    }

    fn type_item(&mut self, item: &'a Item<Option<syntax::Type>>, user: Span) -> Option<Declared> {
        let work = |scope: &mut Self| {
            if item.name.text == "int" {
                return scope
                    .fail(Diagnostic::error(item.name.span, "`int` is built in").help("give this type another name"));
            }
            let mut declared = scope.ty(item.body.as_ref()?)?;
            declared.ty = declared.ty.named(&item.name.text);
            Some(declared)
        };
        self.demand(&item.name, user, |memos| &mut memos.types, work)
    }

    /// The type called `name`. The outer `None` means that there is no such type.
    pub fn named_type(&mut self, name: &str, user: Span) -> Option<Option<Declared>> {
        if name == "int" {
            let ty = Type::from(AtomType::int()).named(name);
            return Some(Some(Declared { ty, unbounded: true }));
        }
        let item = self.items.types.get(name)?;
        self.mark_used(item.name.span);
        Some(self.type_item(item, user))
    }

    pub fn ty(&mut self, ty: &'a syntax::Type) -> Option<Declared> {
        let union = self.union(&ty.members, matches!(ty.shape, Shape::Atom));
        let form = match &ty.shape {
            Shape::Atom => return union,
            Shape::Sequence(None) => Form::Sequence(0, UNBOUNDED),
            Shape::Bag(None) => Form::Set,
            Shape::Sequence(Some(length)) => self.lengths(length).map(|(min, max)| Form::Sequence(min, max))?,
            Shape::Bag(Some(length)) => self.lengths(length).map(|(min, max)| Form::Bag(min, max))?,
        };
        let Declared { ty: element, unbounded } = union?;
        let unbounded = unbounded || matches!(ty.shape, Shape::Sequence(None));
        Some(Declared { ty: Type::collection(form, element), unbounded })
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

    /// The type of atoms that `members` make. If it is all of a type, a lone name may stand for any type.
    fn union(&mut self, members: &'a [Member], is_whole: bool) -> Option<Declared> {
        let parts: Vec<_> = members.iter().map(|member| self.member(member, is_whole && members.len() == 1)).collect();
        let mut parts = parts.into_iter().collect::<Option<Vec<_>>>()?;
        if parts.len() == 1 {
            return parts.pop();
        }
        let kind = leaves(&parts[0].ty).kind;
        if let Some(other) = parts.iter().position(|part| leaves(&part.ty).kind != kind) {
            return self.two_kinds((&members[0], kind), (&members[other], leaves(&parts[other].ty).kind));
        }
        let ranges = parts.iter().flat_map(|part| leaves(&part.ty).ranges.iter().copied()).collect();
        Some(Declared { unbounded: parts.iter().any(|part| part.unbounded), ..atoms(kind, ranges) })
    }

    fn member(&mut self, member: &'a Member, may_be_bracket: bool) -> Option<Declared> {
        let span = member.span();
        let declared = match (member, member.name()) {
            (_, Some((name, _))) if self.items.types.get(name).is_some() || name == "int" => {
                self.named_type(name, span)??
            }
            (_, Some((name, _))) if self.items.consts.get(name).is_none() => match self.symbols.get(name) {
                Some(symbol) if !symbol.lost => atoms(Kind::Symbol, vec![(symbol.atom.value, symbol.atom.value)]),
                _ if name == "Imposs" => return self.refuse_reserved(name, span).and(None),
                _ => return self.unknown_type(name, span),
            },
            (Member::One(formula), _) => self.listed_atoms(formula)?,
            (Member::Range(low, high), _) => self.range(low, high)?,
        };
        self.spend(TERM_WORK * leaves(&declared.ty).ranges.len(), span)?;
        if declared.ty.atoms().is_none() && !may_be_bracket {
            let error = Diagnostic::error(span, format!("`{}` is not a type of atoms", self.text(span)));
            let note = format!(
                "it is `{}`, and only atoms go in a union, a sequence or a bag",
                self.rules.spell_type(&declared.ty)
            );
            return self.fail(error.note(note));
        }
        Some(declared)
    }

    /// The atoms of a number, a string or a const.
    fn listed_atoms(&mut self, formula: &'a Formula) -> Option<Declared> {
        let values = match self.known(formula)? {
            Known::Terms(values) => values,
            Known::Truth(_) => [].into(),
        };
        match Value::Sequence(values.to_vec()).atoms().as_deref() {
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

    fn range(&mut self, low: &'a Formula, high: &'a Formula) -> Option<Declared> {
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

    fn two_kinds<T>(&mut self, first: (&Member, Kind), second: (&Member, Kind)) -> Option<T> {
        let mut help = "make two types, or write all the atoms in one way".to_owned();
        for ((member, kind), (other, other_kind)) in [(first, second), (second, first)] {
            let Some((name, span)) = member.name().filter(|(name, _)| self.items.types.get(name).is_none()) else {
                continue;
            };
            if let Some(constant) = self.items.consts.get(name).filter(|_| other_kind == Kind::Symbol) {
                self.memos.consts.insert(constant.name.span, Progress::Done(None));
                let error = Diagnostic::error(span, format!("`{name}` is both a const and a symbol"));
                let places = format!(
                    "it is declared by `const {name} = …;`, and is listed here with `{}`",
                    self.text(other.span())
                );
                return self.fail(error.note(places).help("rename one of them"));
            }
            let declared = self.items.types.names().into_iter().chain(self.items.consts.names());
            if let Some(meant) = nearest(name, declared).filter(|_| kind == Kind::Symbol) {
                help = format!("did you mean `{meant}` for `{name}`?");
            }
        }
        let describe =
            |(member, kind): (&Member, Kind)| format!("`{}` is of {}", self.text(member.span()), plural(kind));
        let message = format!("one type cannot hold both {} and {}", plural(first.1), plural(second.1));
        let error =
            Diagnostic::error(second.0.span(), message).note(format!("{}, but {}", describe(first), describe(second)));
        self.fail(error.help(help))
    }
}

fn plural(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "truth values",
        Kind::Symbol => "symbols",
        Kind::Character => "characters",
        Kind::Number => "numbers",
    }
}

/// The type of the atoms in `ranges`. Numbers ascend; any other atom stands where it is first listed.
fn atoms(kind: Kind, mut ranges: Vec<(i64, i64)>) -> Declared {
    if kind == Kind::Number {
        sort(&mut ranges);
    } else {
        ranges = without_repeats(&ranges);
    }
    ranges.dedup_by(|next, last| {
        let touches = last.0 <= next.0 && next.0 <= last.1.saturating_add(1);
        if touches {
            last.1 = last.1.max(next.1);
        }
        touches
    });
    Declared { ty: AtomType { kind, ranges: ranges.into() }.into(), unbounded: false }
}

fn without_repeats(ranges: &[(i64, i64)]) -> Vec<(i64, i64)> {
    let mut fresh = Vec::new();
    let mut seen: BTreeMap<i64, i64> = BTreeMap::new();
    for &(low, high) in ranges {
        let overlaps: Vec<_> =
            seen.range(..=high).rev().map(|(&a, &b)| (a, b)).take_while(|&(_, b)| b >= low).collect();
        let (mut least, mut next) = (low, low);
        for &(first, last) in overlaps.iter().rev() {
            fresh.extend((next < first).then_some((next, first - 1)));
            (least, next) = (least.min(first), last + 1);
            seen.remove(&first);
        }
        fresh.extend((next <= high).then_some((next, high)));
        seen.insert(least, high.max(next - 1));
    }
    fresh
}

fn leaves(ty: &Type) -> &AtomType {
    ty.element().unwrap_or(ty).atoms().unwrap_or_else(|| todo!())
}
