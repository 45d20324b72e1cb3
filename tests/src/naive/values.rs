//! Values, and what a type says of them: which it holds, and in what order.

use solver_compiler::rules::{Atom, AtomType, Form, Kind, Rules, Type, Value};

use super::{Answer, Stop, require, within_reach};

/// One term of a value.
#[derive(Clone, Debug)]
pub enum Datum {
    Atom(Atom),
    Sequence(Vec<Datum>),
    /// Its members, in the order in which a pattern takes them, and their type if it has passed through one.
    Bag(Vec<Datum>, Option<Type>),
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Atom(a), Self::Atom(b)) => a == b,
            (Self::Sequence(a), Self::Sequence(b)) => a == b,
            (Self::Bag(a, _), Self::Bag(b, _)) => a.len() == b.len() && without(a, b).is_some(),
            _ => false,
        }
    }
}

impl Datum {
    pub fn number(value: i64) -> Self {
        Self::Atom(Atom::number(value))
    }

    pub fn atom(&self) -> Option<Atom> {
        if let Self::Atom(atom) = self { Some(*atom) } else { None }
    }

    /// The value of an atom of this kind.
    pub fn of_kind(&self, kind: Kind) -> Answer<i64> {
        self.atom().filter(|atom| atom.kind == kind).map(|atom| atom.value).ok_or(Stop::Fault)
    }

    pub fn contents(&self) -> Answer<&[Self]> {
        if let Self::Sequence(terms) | Self::Bag(terms, _) = self { Ok(terms) } else { Err(Stop::Fault) }
    }

    /// `value`, whose bags have no type.
    pub fn new(rules: &Rules, value: &Value) -> Self {
        let each = |values: &[Value]| values.iter().map(|value| Self::new(rules, value)).collect();
        match value {
            Value::Atom(atom) => Self::Atom(*atom),
            Value::Sequence(terms) => Self::Sequence(each(terms)),
            Value::Bag(terms) => bag(rules, each(terms), None),
        }
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Atom(atom) => Value::Atom(*atom),
            Self::Sequence(terms) => Value::Sequence(terms.iter().map(Self::value).collect()),
            Self::Bag(terms, _) => Value::bag(terms.iter().map(Self::value).collect()),
        }
    }
}

/// `terms`, less one copy of each of `taken`, if it has them all.
pub fn without(terms: &[Datum], taken: &[Datum]) -> Option<Vec<Datum>> {
    let mut left = terms.to_vec();
    for term in taken {
        left.remove(left.iter().position(|other| other == term)?);
    }
    Some(left)
}

/// The bag of `members`, which are of type `element` if there is one.
pub fn bag(rules: &Rules, mut members: Vec<Datum>, element: Option<&Type>) -> Datum {
    let holds_all = |ty: &&Type| members.iter().all(|member| rank(ty, member).is_some());
    match element.or_else(|| rules.member_types.iter().find(holds_all)) {
        Some(order) => members.sort_by_cached_key(|member| rank(order, member)),
        None => members.sort_by_cached_key(Datum::value),
    }
    Datum::Bag(members, element.cloned())
}

/// Which of the type's ranges holds `atom`.
pub fn range_of(ty: &AtomType, atom: Atom) -> Option<usize> {
    ty.ranges.iter().position(|&(low, high)| ty.kind == atom.kind && (low..=high).contains(&atom.value))
}

/// Numbers that sort as the type orders its values; or none, if it does not hold `term`.
pub fn rank(ty: &Type, term: &Datum) -> Option<Vec<i64>> {
    let (terms, min, max) = match (ty.form(), term) {
        (Form::Atom(_), Datum::Atom(atom)) => return Some(vec![range_of(ty.atoms()?, *atom)? as i64, atom.value]),
        (Form::Union(_), _) => {
            let (place, rank) = (0..).zip(ty.members()).find_map(|(place, it)| Some((place, rank(it, term)?)))?;
            return Some([vec![place], rank].concat());
        }
        (Form::Record(len), Datum::Sequence(terms)) => (terms, len, len),
        (Form::Sequence(min, max), Datum::Sequence(terms)) | (Form::Bag(min, max), Datum::Bag(terms, _)) => {
            (terms, min, max)
        }
        (Form::Set, Datum::Bag(terms, _)) => (terms, 0, u32::MAX),
        _ => return None,
    };
    let ranks = terms.iter().zip(ty.members().iter().cycle()).map(|(term, member)| rank(member, term));
    let mut ranks: Vec<_> = ranks.collect::<Option<_>>()?;
    if let Datum::Bag(..) = term {
        ranks.sort();
    }
    if ty.form() == Form::Set {
        ranks.dedup();
    }
    (ranks.len() == terms.len() && (min as usize..=max as usize).contains(&terms.len()))
        .then(|| [vec![terms.len() as i64], ranks.concat()].concat())
}

/// The alternative of a union that holds `term`, or any other type itself.
pub fn alternative<'t>(ty: &'t Type, term: &Datum) -> &'t Type {
    let alternatives = if let Form::Union(_) = ty.form() { ty.members() } else { &[] };
    alternatives.iter().find(|alternative| rank(alternative, term).is_some()).unwrap_or(ty)
}

/// Checks `term` against `ty`, and gives each bag in it its type.
pub fn fit(rules: &Rules, ty: &Type, term: &Datum) -> Answer<Datum> {
    require(rank(ty, term).is_some())?;
    let Ok(terms) = term.contents() else { return Ok(term.clone()) };
    within_reach(terms.len())?;
    let members = alternative(ty, term).members();
    let terms = terms.iter().zip(members.iter().cycle()).map(|(term, member)| fit(rules, member, term));
    let terms = terms.collect::<Answer<_>>()?;
    Ok(if let Datum::Bag(..) = term { bag(rules, terms, members.first()) } else { Datum::Sequence(terms) })
}

/// Every value of `ty`, in its order.
pub fn values(ty: &Type) -> Answer<Vec<Datum>> {
    within_reach(ty.count() as usize)?;
    let members = ty.members().iter().map(values).collect::<Answer<Vec<_>>>()?;
    let (min, max) = match ty.form() {
        Form::Atom(kind) => {
            let ranges = ty.atoms().into_iter().flat_map(|atoms| atoms.ranges.iter());
            return Ok(ranges
                .flat_map(|&(low, high)| low..=high)
                .map(|value| Datum::Atom(Atom { kind, value }))
                .collect());
        }
        Form::Union(_) => return Ok(members.concat()),
        Form::Record(len) => (len, len),
        Form::Sequence(min, max) | Form::Bag(min, max) => (min, max),
        Form::Set => (0, members[0].len() as u32),
    };
    // Lists of places among the values of the members. In a bag they rise, and in a set strictly.
    let (mut all, mut lists) = (Vec::new(), vec![Vec::<usize>::new()]);
    for (len, choices) in (0..=max).zip(members.iter().cycle()) {
        for list in lists.iter().filter(|_| len >= min) {
            let terms = list.iter().zip(members.iter().cycle()).map(|(&place, it)| it[place].clone()).collect();
            all.push(if ty.is_bag() {
                Datum::Bag(terms, Some(ty.members()[0].clone()))
            } else {
                Datum::Sequence(terms)
            });
        }
        let longer = |list: &Vec<usize>| {
            let least =
                list.last().filter(|_| ty.is_bag()).map_or(0, |last| last + usize::from(ty.form() == Form::Set));
            (least..choices.len()).map(|place| [&list[..], &[place]].concat()).collect::<Vec<_>>()
        };
        lists = lists.iter().filter(|_| len < max).flat_map(longer).collect();
    }
    Ok(all)
}
