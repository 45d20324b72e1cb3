//! Types for terms that no declaration gives one: those of a bag, of a `for`, or of a const that is indexed.

use solver_core::layout::MAX_STATE_BITS;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{AtomType, Form, Kind, Type};
use solver_model::sorting::sort_by_key;

use super::atoms;
use super::codes::alternatives;
use super::items::{Item, Shape, common_kind};
use crate::lower::Lowerer;
use crate::lower::control::Flow;

/// Whether every value of `inner` is surely one of `outer`.
pub fn is_subtype(inner: &Type, outer: &Type) -> bool {
    if inner == outer {
        return true;
    }
    match (inner.form(), outer.form()) {
        (Form::Union(_), _) => alternatives(inner).iter().all(|(_, alternative)| is_subtype(alternative, outer)),
        (_, Form::Union(_)) => alternatives(outer).iter().any(|(_, alternative)| is_subtype(inner, alternative)),
        (Form::Atom(_), _) | (_, Form::Atom(_)) => {
            inner.atoms().zip(outer.atoms()).is_some_and(|(inner, outer)| atoms::is_subtype(inner, outer))
        }
        (Form::Bag(..), Form::Set) => false,
        _ => {
            let ((least, most), (min, max)) = (lengths(inner), lengths(outer));
            let mut pairs = inner.members().iter().cycle().zip(outer.members().iter().cycle());
            let count = if most == 0 { 0 } else { inner.members().len().max(outer.members().len()) };
            inner.is_bag() == outer.is_bag()
                && min <= least
                && most <= max
                && pairs.by_ref().take(count).all(|(inner, outer)| is_subtype(inner, outer))
        }
    }
}

/// The fewest and the most terms inside a record or a collection.
pub fn lengths(ty: &Type) -> (u64, u64) {
    let members = ty.members().len() as u64;
    ty.packing().map_or((members, members), |collection| (collection.min, collection.max))
}

/// Whether a bag is in `ty`, at any depth at which terms are kept apart.
pub fn holds_bag(ty: &Type) -> bool {
    ty.is_bag() || !ty.node().is_stored_as_code() && ty.members().iter().any(holds_bag)
}

/// Which of the four kinds of atom and two kinds of bracket a type has, in the order of their values.
fn class(ty: &Type) -> u8 {
    match ty.form() {
        Form::Atom(kind) => kind as u8,
        _ => Kind::Number as u8 + 1 + u8::from(ty.is_bag()),
    }
}

/// A type that holds the values of all `types`, unless there are none or its values are too many to code.
pub fn supertype(types: &[Type]) -> Option<Type> {
    let widest = types.iter().max_by_key(|ty| ty.count())?;
    if types.iter().all(|ty| is_subtype(ty, widest)) {
        return Some(widest.clone());
    }
    let flat = |ty: &Type| if let Form::Union(_) = ty.form() { ty.members().to_vec() } else { vec![ty.clone()] };
    let mut all: Vec<_> = types.iter().flat_map(flat).collect();
    sort_by_key(&mut all, class);
    let mut merged = all.chunk_by(|a, b| class(a) == class(b)).map(merged).collect::<Option<Vec<_>>>()?;
    if merged.len() == 1 {
        return merged.pop();
    }
    Some(Type::union(merged)).filter(|ty| [ty].into_iter().chain(ty.members()).all(|it| it.count() < 1 << 62))
}

/// [`supertype`] of types of one class.
fn merged(types: &[Type]) -> Option<Type> {
    let first = &types[0];
    if let Some(atoms) = first.atoms() {
        let ranges = types.iter().filter_map(Type::atoms).flat_map(|atoms| atoms.ranges.iter().copied());
        return Some(atoms::covering(atoms.kind, ranges.collect()).into());
    }
    if matches!(first.form(), Form::Record(_)) && types.iter().all(|ty| ty.form() == first.form()) {
        let column = |place| supertype(&types.iter().map(|ty| Type::clone(&ty.members()[place])).collect::<Vec<_>>());
        return (0..first.members().len()).map(column).collect::<Option<_>>().map(Type::record);
    }
    let inside: Vec<_> = types.iter().filter(|ty| lengths(ty).1 > 0).flat_map(Type::members).cloned().collect();
    let element = if inside.is_empty() { nothing() } else { supertype(&inside)? };
    let (min, max) = types.iter().map(lengths).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let is_set = types.iter().all(|ty| ty.form() == Form::Set || lengths(ty).1 == 0);
    let ty = collection(first.is_bag(), is_set, (min, max), element)?;
    let keeps_type = types.iter().all(|it| is_declared(it) && it.members() == ty.members());
    Some(if keeps_type { Type::collection(ty.form(), ty.members()[0].clone()) } else { ty })
}

fn collection(is_bag: bool, is_set: bool, (min, max): (u64, u64), element: Type) -> Option<Type> {
    let (min, max) = (u32::try_from(min).ok()?, u32::try_from(max).ok()?);
    let form = match is_bag {
        true if is_set && element.count() <= MAX_STATE_BITS => Form::Set,
        true => Form::Bag(min, max),
        false => Form::Sequence(min, max),
    };
    let ty = (!is_bag || element.node().has_codes()).then(|| Type::collection(form, element))?;
    Some(if is_bag { ty.named(INFERRED) } else { ty })
}

/// The name of a type that only stores bags which have none. It neither orders their members nor limits `Insert`.
const INFERRED: &str = "{…}";

/// Whether a bag that is stored as `ty` has that type.
pub fn is_declared(ty: &Type) -> bool {
    ty.name.as_deref() != Some(INFERRED)
}

/// The type of the elements of an empty collection.
fn nothing() -> Type {
    AtomType::numbers(0, 0).into()
}

impl Lowerer<'_> {
    /// Whether each term of `items` is known to be of type `ty`.
    pub(crate) fn all_of(&mut self, items: &[Item], ty: &Type) -> bool {
        items.iter().all(|item| match (&item.shape, ty.form()) {
            (Shape::Run(run), _) => is_subtype(&run.row.element, ty),
            (Shape::Multiset(multiset), _) => is_subtype(&multiset.element, ty),
            (Shape::Union(variant), _) => is_subtype(&variant.ty, ty),
            (Shape::Copies { items, .. }, _) => self.all_of(items, ty),
            (_, Form::Union(_)) => alternatives(ty).iter().any(|it| self.all_of(std::slice::from_ref(item), &it.1)),
            (Shape::Atom(atom), _) => ty.atoms().is_some_and(|atoms| self.is_of(atom, atoms)),
            (Shape::Sequence(inside), Form::Record(_)) => {
                let mut pairs = inside.chunks(1).zip(ty.members());
                inside.len() == ty.members().len() && pairs.all(|(it, ty)| it[0].is_single() && self.all_of(it, ty))
            }
            (Shape::Bag { parts, .. }, Form::Set) => is_distinct(parts) && self.all_of(parts, &ty.members()[0]),
            (Shape::Sequence(inside), Form::Sequence(..)) | (Shape::Bag { parts: inside, .. }, Form::Bag(..)) => {
                let ((least, most), (min, max)) = (self.length_range(inside), lengths(ty));
                min <= least && most <= max && self.all_of(inside, &ty.members()[0])
            }
            _ => false,
        })
    }

    /// The fewest and the most terms that `items` can be.
    fn length_range(&mut self, items: &[Item]) -> (u64, u64) {
        let (len, most) = (self.len(items), self.most(items));
        (self.code.scope.bounds(&len).low.clamp(0, most.into()) as u64, most)
    }

    /// A type that holds each term of `items`. For brackets it is a declared one, if any will do.
    pub(crate) fn common_type(&mut self, items: &[Item]) -> Flow<Type> {
        self.spend_steps(items.len() as u64 / 4)?;
        if let Some(kind) = common_kind(items).or(items.is_empty().then_some(Kind::Number)) {
            return Ok(self.type_holding(items, kind).into());
        }
        // A bag keeps its own type, or stays without one.
        if let Some(declared) = self.rules.member_types.iter().find(|ty| !holds_bag(ty) && self.all_of(items, ty)) {
            return Ok(declared.clone());
        }
        let types = items.iter().map(|item| self.type_of(item)).collect::<Flow<Vec<_>>>()?;
        self.supertype_of(&types)
    }

    /// [`supertype`], without which the rules are refused.
    pub(crate) fn supertype_of(&mut self, types: &[Type]) -> Flow<Type> {
        self.or_too_varied(supertype(types))
    }

    pub(crate) fn or_too_varied(&mut self, ty: Option<Type>) -> Flow<Type> {
        ty.map_or_else(
            || {
                let error = Diagnostic::error(self.place, "the terms that are kept together here have too many values");
                let note = "the members of a bag, and a run of terms of different shapes, may have at most 2^62";
                self.refuse(
                    error.note(note).help("give their numbers a range in place of `int`, or give them one shape"),
                )
            },
            Ok,
        )
    }

    /// The type of each term of one item.
    pub(super) fn type_of(&mut self, item: &Item) -> Flow<Type> {
        let (inside, is_bag) = match &item.shape {
            Shape::Atom(atom) => return Ok(self.type_holding(std::slice::from_ref(item), atom.kind).into()),
            Shape::Union(variant) => return Ok(variant.ty.clone()),
            Shape::Run(run) => return Ok(run.row.element.clone()),
            Shape::Multiset(multiset) => return Ok(multiset.element.clone()),
            Shape::Copies { items, .. } => return self.common_type(items),
            Shape::Sequence(inside) => (inside, false),
            Shape::Bag { parts, .. } => (parts, true),
        };
        if !is_bag && inside.iter().all(Item::is_single) && common_kind(inside).is_none() {
            let members = inside.iter().map(|item| self.type_of(item)).collect::<Flow<Vec<_>>>()?;
            if members.windows(2).any(|pair| class(&pair[0]) != class(&pair[1])) {
                return Ok(Type::record(members));
            }
            let (element, len) =
                (if members.is_empty() { nothing() } else { self.supertype_of(&members)? }, members.len());
            return self.or_too_varied(collection(false, false, (len as u64, len as u64), element));
        }
        let (element, lengths) = (self.common_type(inside)?, self.length_range(inside));
        if let (Shape::Bag { typed: true, .. }, [Item { shape: Shape::Multiset(multiset), .. }]) =
            (&item.shape, &inside[..])
        {
            let ty = self.or_too_varied(collection(true, multiset.unique, lengths, multiset.element.clone()))?;
            return Ok(Type::collection(ty.form(), multiset.element.clone()));
        }
        self.or_too_varied(collection(is_bag, is_distinct(inside), lengths, element))
    }
}

/// Whether the parts of a bag surely hold no term twice.
fn is_distinct(parts: &[Item]) -> bool {
    match parts {
        [Item { shape: Shape::Multiset(multiset), .. }] => multiset.unique,
        [only] => only.is_single(),
        _ => parts.is_empty(),
    }
}
