//! Sets of atoms of any kinds, as ranges.

use std::rc::Rc;

use solver_model::interval::Bounds;

use solver_model::rules::{Atom, AtomType, Kind};
use solver_model::sorting::sort;

/// An atom's place on one line that holds all the kinds, with gaps between them. A number is its own key.
pub type Key = i128;

const KINDS: [Kind; 4] = [Kind::Bool, Kind::Symbol, Kind::Character, Kind::Number];
const BOOLS: Key = -3 << 66;
const SYMBOLS: Key = -2 << 66;
const CHARACTERS: Key = -1 << 66;

pub fn key(atom: Atom) -> Key {
    let origin = match atom.kind {
        Kind::Bool => BOOLS,
        Kind::Symbol => SYMBOLS,
        Kind::Character => CHARACTERS,
        Kind::Number => 0,
    };
    origin + atom.value as Key
}

pub fn atom(key: Key) -> Atom {
    let kind = KINDS[((key - BOOLS + (1 << 65)) >> 66) as usize];
    Atom { kind, value: key as i64 }
}

fn whole_kind(kind: Kind) -> (Key, Key) {
    (key(Atom { kind, value: i64::MIN }), key(Atom { kind, value: i64::MAX }))
}

/// Inclusive ranges that ascend and do not touch. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AtomSet(Rc<[(Key, Key)]>);

impl AtomSet {
    pub fn one(key: Key) -> Self {
        Self::range(key, key)
    }

    pub fn range(low: Key, high: Key) -> Self {
        Self(Rc::new([(low, high)]))
    }

    /// Every atom.
    pub fn all() -> Self {
        Self::range(whole_kind(Kind::Bool).0, i64::MAX.into())
    }

    /// Every number.
    pub fn int() -> Self {
        Self::range(i64::MIN.into(), i64::MAX.into())
    }

    /// `false` and `true`.
    pub fn bool() -> Self {
        Self::range(BOOLS, BOOLS + 1)
    }

    pub fn of_type(ty: &AtomType) -> Self {
        let key = |value| key(Atom { kind: ty.kind, value });
        Self::union(ty.ranges.iter().map(|&(low, high)| (key(low), key(high))).collect())
    }

    /// The atoms in any of `ranges`, of which there must be one.
    pub fn union(mut ranges: Vec<(Key, Key)>) -> Self {
        sort(&mut ranges);
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(ranges.into())
    }

    pub fn ranges(&self) -> &[(Key, Key)] {
        &self.0
    }

    pub fn count(&self) -> i128 {
        self.0.iter().map(|(low, high)| high - low + 1).sum()
    }

    /// Its atom, if it has just one.
    pub fn only(&self) -> Option<Key> {
        match *self.0 {
            [(low, high)] if low == high => Some(low),
            _ => None,
        }
    }

    /// The least atom that is not below `from`.
    pub fn first_from(&self, from: Key) -> Option<Key> {
        self.range_from(from).map(|(low, _)| low.max(from))
    }

    pub fn holds(&self, key: Key) -> bool {
        self.first_from(key) == Some(key)
    }

    pub fn meets(&self, other: &Self) -> bool {
        let (few, many) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        few.0.iter().any(|&range| many.meets_range(range))
    }

    pub fn includes(&self, other: &Self) -> bool {
        other.0.iter().all(|&(low, high)| self.range_from(low).is_some_and(|own| own.0 <= low && high <= own.1))
    }

    /// The atoms that are in both, if there are any.
    pub fn meet(&self, other: &Self) -> Option<Self> {
        if other.includes(self) {
            return Some(self.clone());
        }
        let mut ranges = Vec::new();
        for &(mut low, high) in self.ranges() {
            while let Some(range) = other.range_from(low).filter(|range| range.0.max(low) <= high) {
                ranges.push((range.0.max(low), range.1.min(high)));
                low = range.1 + 1;
            }
        }
        (!ranges.is_empty()).then(|| Self(ranges.into()))
    }

    /// Its atoms that are not in `other`, if there are any.
    pub fn without(&self, other: &Self) -> Option<Self> {
        let (mut gaps, mut next) = (Vec::new(), Key::MIN);
        for &(low, high) in other.ranges() {
            gaps.push((next, low - 1));
            next = high + 1;
        }
        gaps.push((next, Key::MAX - 1));
        self.meet(&Self(gaps.into()))
    }

    /// Its atoms, ascending.
    pub fn keys(&self) -> impl Iterator<Item = Key> + '_ {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }

    /// The least and the greatest of its numbers, if it has any.
    pub fn numbers(&self) -> Option<Bounds> {
        Some(Bounds { low: self.first_from(i64::MIN.into())?, high: self.0[self.0.len() - 1].1 })
    }

    pub fn kinds(&self) -> Vec<Kind> {
        KINDS.into_iter().filter(|&kind| self.meets_range(whole_kind(kind))).collect()
    }

    /// The same atoms as a type, if they are of one kind.
    pub fn to_type(&self) -> Option<AtomType> {
        let [kind] = self.kinds()[..] else { return None };
        Some(AtomType { kind, ranges: self.0.iter().map(|&(low, high)| (low as i64, high as i64)).collect() })
    }

    fn meets_range(&self, (low, high): (Key, Key)) -> bool {
        self.range_from(low).is_some_and(|own| own.0 <= high)
    }

    /// The first range that ends at `from` or later.
    fn range_from(&self, from: Key) -> Option<(Key, Key)> {
        match *self.0 {
            [only] => (only.1 >= from).then_some(only),
            _ => self.0.get(self.0.partition_point(|range| range.1 < from)).copied(),
        }
    }
}
