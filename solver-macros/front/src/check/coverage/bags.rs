//! What a pattern asks of a bag, as numbers of copies.
//!
//! A member that is not one known value, such as `(Ready s._)` or `A | B`, is spelt out: the pattern becomes one row
//! for each value that the member can be.

use super::rows::{self, Verdict};
use crate::check::atoms::{AtomSet, Key, atom, key};
use crate::check::shape::{Length, RunShape, TermShape};
use solver_model::rules::{Form, Type, Value};
use solver_model::sorting::sort;

/// The most rows that one bag in a pattern becomes.
pub const MAX_ROWS: usize = 1_024;

/// Members, ascending, each with the copies that are asked of it.
pub type Copies = Vec<(Key, i64)>;

/// The ways in which a bag can have what a pattern asks.
pub struct Demands {
    pub ways: Vec<Copies>,
    /// Whether no member of the pattern was left out, for having too many values.
    pub is_exact: bool,
}

/// The type of the members of the declared `bag`, unless they are atoms.
fn coded(bag: &RunShape) -> Option<&Type> {
    bag.ty.as_ref()?.element().filter(|element| element.atoms().is_none())
}

/// A key for each value that `bag` may hold: that of an atom, or else the value's code.
pub fn members(bag: &RunShape) -> AtomSet {
    match coded(bag) {
        Some(ty) => AtomSet::range(0, i128::from(ty.count()) - 1),
        None => bag.pieces[0].shape.atoms().unwrap_or_else(AtomSet::all),
    }
}

/// The member of `bag` that has `key`.
pub fn member(bag: &RunShape, key: Key) -> Value {
    coded(bag).map_or_else(|| Value::Atom(atom(key)), |ty| ty.value_at(key as u64))
}

/// What `pattern` asks of `bag`. Members with several values are spelt out only if that `is_worthwhile`.
pub fn demands(pattern: &RunShape, bag: &RunShape, is_worthwhile: bool) -> Demands {
    let (mut known, mut ways, mut is_exact) = (Copies::new(), vec![Copies::new()], true);
    let Some(ty) = bag.ty.as_ref().and_then(Type::element) else { return Demands { ways, is_exact: false } };
    let key = |value: &Value| if ty.atoms().is_some() { value.atom().map(key) } else { ty.code(value).map(Key::from) };
    for piece in pattern.pieces.iter().filter(|piece| piece.count.min > 0) {
        let values = match (rows::verdict(&piece.shape, &bag.pieces[0].shape), piece.shape.value()) {
            (Verdict::Always, _) => continue,
            (Verdict::Never, _) => Some(Vec::new()),
            (_, Some(value)) => Some(vec![value]),
            _ => is_worthwhile.then(|| values(&piece.shape, ty)).flatten(),
        };
        match values.map(|values| values.iter().filter_map(key).collect::<Vec<_>>()).as_deref() {
            Some([]) => return Demands { ways: Vec::new(), is_exact },
            Some(&[only]) => known.push((only, piece.count.min)),
            Some(keys) => match (0..piece.count.min).try_fold(ways.clone(), |ways, _| with_one_of(&ways, keys)) {
                Some(more) => ways = more,
                None => is_exact = false,
            },
            None => is_exact = false,
        }
    }
    Demands { ways: ways.into_iter().map(|way| merged([way, known.clone()].concat())).collect(), is_exact }
}

/// Each of `ways` with one more copy of each of `keys`, unless there are too many.
fn with_one_of(ways: &[Copies], keys: &[Key]) -> Option<Vec<Copies>> {
    if ways.len() * keys.len() > MAX_ROWS {
        return None;
    }
    let mut more: Vec<_> =
        ways.iter().flat_map(|way| keys.iter().map(|&key| merged([&way[..], &[(key, 1)]].concat()))).collect();
    sort(&mut more);
    more.dedup();
    Some(more)
}

fn merged(mut copies: Copies) -> Copies {
    sort(&mut copies);
    copies.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
        next.0 == kept.0
    });
    copies
}

/// The values of `ty` that `pattern` matches, unless there are too many.
fn values(pattern: &TermShape, ty: &Type) -> Option<Vec<Value>> {
    let mut found = Vec::new();
    match (pattern, ty.form()) {
        (TermShape::Any | TermShape::Union(_), _) => {
            return (ty.count() <= MAX_ROWS as u64).then(|| ty.values().collect());
        }
        (_, Form::Union(_)) => {
            for alternative in ty.members() {
                found.append(&mut values(pattern, alternative)?);
            }
        }
        (TermShape::Atom(atoms), _) => {
            let both = ty.atoms().and_then(|ty| atoms.meet(&AtomSet::of_type(ty)));
            found.extend(both.iter().flat_map(AtomSet::keys).take(MAX_ROWS + 1).map(|key| Value::Atom(atom(key))));
        }
        (TermShape::Sequence(inside), Form::Record(_) | Form::Sequence(..))
        | (TermShape::Bag(inside), Form::Bag(..) | Form::Set) => {
            let members = Length::exactly(ty.members().len() as i64);
            let lengths = ty.packing().map_or(members, |it| Length::between(it.min.into(), it.max.into()));
            let Some(lengths) = lengths.meet(inside.length) else { return Some(found) };
            for length in lengths.min..=lengths.max {
                if found.len() > MAX_ROWS || length > MAX_ROWS as i64 {
                    return None;
                }
                let bracket = if ty.is_bag() { Value::bag } else { Value::Sequence };
                found.extend(lists(inside, ty, length)?.into_iter().map(bracket).filter(|value| ty.holds(value)));
            }
            sort(&mut found);
            found.dedup();
        }
        _ => {}
    }
    (found.len() <= MAX_ROWS).then_some(found)
}

/// The lists of `length` terms inside a `ty` that `pattern` matches, unless there are too many.
fn lists(pattern: &RunShape, ty: &Type, length: i64) -> Option<Vec<Vec<Value>>> {
    let mut shapes = vec![&TermShape::Any; length as usize];
    rows::placed(pattern, length).for_each(|(at, piece)| shapes[at as usize] = &piece.shape);
    let mut lists = vec![Vec::new()];
    for (shape, member) in shapes.into_iter().zip(ty.members().iter().cycle()) {
        let ends = values(shape, member).filter(|ends| lists.len() * ends.len() <= MAX_ROWS)?;
        lists =
            lists.iter().flat_map(|start| ends.iter().map(|end| [start, std::slice::from_ref(end)].concat())).collect();
        if lists.is_empty() {
            break;
        }
    }
    Some(lists)
}
