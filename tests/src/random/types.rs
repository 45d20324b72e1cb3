//! The types of a random table.

use fastrand::Rng;
use solver_compiler::rules::{Atom, AtomType, Form, Kind, Slots, Type, UNBOUNDED};

use super::Generator;
use super::values::spell_atom;

/// The symbols of every table.
pub const SYMBOLS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

/// The most bits in a field, so that any five fit a state.
const FIELD_BITS: u64 = 800;

pub fn int() -> Type {
    Type::from(AtomType::int()).named("int")
}

pub fn boolean() -> Type {
    Type::from(AtomType::bool()).named("bool")
}

pub fn kind(ty: &Type) -> Option<Kind> {
    ty.atoms().map(|atoms| atoms.kind)
}

/// Whether `ty` is one symbol of a union, which can be spelt nowhere else.
pub fn is_tag(ty: &Type) -> bool {
    kind(ty) == Some(Kind::Symbol) && ty.name.is_none()
}

pub fn slots(fixed: &[Type]) -> Slots {
    Slots { fixed: fixed.to_vec(), repeated: None }
}

pub fn brackets(ty: &Type) -> (&'static str, &'static str) {
    if ty.is_bag() { ("{", "}") } else { ("(", ")") }
}

/// A type of atoms of this kind.
pub fn atom_type(kind: Kind, rng: &mut Rng) -> Type {
    let ranges = match kind {
        Kind::Bool => return boolean(),
        Kind::Symbol => some_symbols(1, rng).into_iter().map(|value| (value, value)).collect(),
        Kind::Character => character_ranges(rng),
        Kind::Number => number_ranges(rng),
    };
    AtomType::in_order(kind, ranges).into()
}

fn number_ranges(rng: &mut Rng) -> Vec<(i64, i64)> {
    let low = rng.i64(-4..=3);
    match rng.u8(..18) {
        0..=3 => vec![(low, low + rng.i64(0..=8))],
        4 | 5 => vec![(-rng.i64(1..=3), -1), (1, rng.i64(1..=3))],
        6 | 7 => vec![(low, low + 1), (5, 5), (rng.i64(7..=10), 10)],
        8 | 16 => vec![(low, rng.i64(58..=135))],
        9 | 17 => vec![(low, rng.i64(9..=35))],
        10 => vec![(0, 2), (1 << 40, (1 << 40) + 2)],
        11 => vec![(low, 1 << rng.u8(8..=62))],
        12 => vec![(i64::MIN, i64::MAX)],
        13 => vec![(i64::MIN + rng.i64(0..=1), -2), (low.max(0), i64::MAX)],
        14 => vec![(low.min(0), i64::MAX)],
        _ => vec![(i64::MIN, i64::MIN + 1), (i64::MAX - 1, i64::MAX)],
    }
}

fn character_ranges(rng: &mut Rng) -> Vec<(i64, i64)> {
    let mut ranges = vec![('a', 'a'), ('b', 'c'), ('d', 'f'), ('.', '.'), ('\'', '\''), ('é', 'é'), ('🦀', '🦀')];
    rng.shuffle(&mut ranges);
    ranges.truncate(rng.usize(1..=3));
    if rng.u8(..8) == 0 {
        ranges.push(('Ā', 'Ő'));
    }
    ranges.into_iter().map(|(low, high)| (low as i64, high as i64)).collect()
}

fn some_symbols(least: usize, rng: &mut Rng) -> Vec<i64> {
    let mut chosen: Vec<_> = (0..SYMBOLS.len() as i64).collect();
    rng.shuffle(&mut chosen);
    chosen.truncate(rng.usize(least..=5));
    chosen
}

impl Generator {
    /// Declares a few numbers from 0, a wide range of them, some more atoms, and types that are made of those.
    pub(super) fn declare_types(&mut self) {
        let small = AtomType::numbers(0, self.rng.i64(1..=7));
        self.name_type(&small.into());
        for _ in 0..self.rng.usize(1..=4) {
            let kinds = [Kind::Symbol, Kind::Symbol, Kind::Character, Kind::Character, Kind::Number, Kind::Number];
            let ty = atom_type(kinds[self.rng.usize(..6)], &mut self.rng);
            self.name_type(&ty);
        }
        for _ in 0..[0, 1, 1, 2, 2, 3][self.rng.usize(..6)] {
            let ty = if self.chance(60) { self.union() } else { self.retrying(|this| this.bracket_type(1), is_light) };
            self.name_type(&ty);
        }
    }

    fn name_type(&mut self, ty: &Type) {
        self.types.push(ty.named(&format!("Ty{}", self.types.len())));
    }

    /// The first type of `make` that is `wanted` or, at last, the small numbers.
    pub(super) fn retrying(&mut self, make: impl Fn(&mut Self) -> Type, wanted: impl Fn(&Type) -> bool) -> Type {
        let small = self.types[0].clone();
        (0..20).map(|_| make(self)).find(wanted).unwrap_or(small)
    }

    pub(super) fn union(&mut self) -> Type {
        let most = if self.chance(85) { 12 } else { 1 << 18 };
        let tags = some_symbols(2, &mut self.rng);
        let record = self.rng.usize(..tags.len());
        let alternative = |(place, value)| {
            let mut members = vec![Type::from(AtomType::only(Atom { kind: Kind::Symbol, value }))];
            for _ in 0..if place == record || self.chance(40) { [1, 1, 1, 2, 2, 3][self.rng.usize(..6)] } else { 0 } {
                members.push(self.retrying(|this| this.inner_type(1), |ty| ty.count() <= most && ty.bits() < 100));
            }
            if members.len() == 1 { members.remove(0) } else { Type::record(members) }
        };
        Type::union(tags.into_iter().enumerate().map(alternative).collect())
    }

    /// A type that has a name, or is made of such types, `depth` levels deep at most.
    fn inner_type(&mut self, depth: u8) -> Type {
        match self.rng.u8(..20) {
            0 | 1 => boolean(),
            2..=6 if depth > 0 => self.bracket_type(depth - 1),
            7..=10 => self.types[self.types.len() - 1].clone(),
            _ => self.types[self.rng.usize(..self.types.len())].clone(),
        }
    }

    fn bracket_type(&mut self, depth: u8) -> Type {
        let element = self.inner_type(depth);
        if self.chance(20) {
            let others: Vec<_> = (0..self.rng.usize(1..=2)).map(|_| self.inner_type(depth)).collect();
            return Type::record([vec![element], others].concat());
        }
        let (count, is_coded) = (element.count(), element.node().has_codes());
        let max = match self.rng.u8(..12) {
            _ if depth == 0 && self.chance(85) => self.rng.u32(1..=3),
            0 if count < 200 => self.rng.u32(20..=70),
            0 if self.chance(30) => self.rng.u32(15..=18),
            1 | 2 => self.rng.u32(6..=17).min(if count < 200 { 17 } else { 7 }),
            3 | 4 => self.len,
            _ => self.rng.u32(1..=5),
        };
        let min = if self.chance(70) { 0 } else { self.rng.u32(0..=max) };
        let form = match self.rng.u8(..12) {
            0..=2 if (58..200).contains(&count) => Form::Set,
            4..=6 if depth > 0 && (9..40).contains(&count) && self.chance(50) => Form::Bag(0, self.rng.u32(60..=130)),
            0..=3 => Form::Sequence(max, max),
            8 | 9 if count < 200 => Form::Set,
            10 if count < 200 && self.chance(25) => Form::Bag(0, (count as u32 * 2).clamp(20, 300)),
            7.. if is_coded => Form::Bag(min, max),
            _ => Form::Sequence(min, max),
        };
        Type::collection(form, element)
    }

    pub(super) fn field_type(&mut self) -> Type {
        let make = |this: &mut Self| match this.rng.u8(..20) {
            0..=4 => this.inner_type(0),
            5 => this.union(),
            6..=8 => this.bracket_type(2),
            _ => this.bracket_type(1),
        };
        self.retrying(make, |ty| ty.bits() <= FIELD_BITS)
    }

    /// A type with few enough values to be a move's argument.
    pub(super) fn move_type(&mut self, most: u64) -> Type {
        let make = |this: &mut Self| match this.rng.u8(..4) {
            0 => this.inner_type(1),
            1 => this.types[0].clone(),
            _ => this.part_type(),
        };
        self.retrying(make, |ty| ty.count() <= most)
    }

    /// The type of a field, or of something in it.
    pub(super) fn part_type(&mut self) -> Type {
        let mut ty = self.state[self.rng.usize(..self.state.len())].clone();
        while self.chance(55) {
            let mut members = ty.members().to_vec();
            if let Form::Union(_) = ty.form() {
                members = members.iter().flat_map(Type::members).cloned().collect();
            }
            members.retain(|member| !is_tag(member));
            ty = self.pick(&members).unwrap_or(ty);
        }
        ty
    }

    /// A type for a signature, which is often found in the state.
    pub(super) fn any_type(&mut self) -> Type {
        let part = self.part_type();
        match self.rng.u8(..14) {
            0..=7 => part,
            8 | 9 => int(),
            10 => Type::collection(Form::Sequence(0, UNBOUNDED), if self.chance(85) { part } else { int() }),
            11 if part.node().has_codes() && self.chance(40) => {
                Type::collection(Form::Set, if self.chance(70) { part } else { int() })
            }
            12 => boolean(),
            _ => self.field_type(),
        }
    }

    pub(super) fn any_slots(&mut self) -> Slots {
        let repeated = self.chance(30).then(|| self.retrying(Self::part_type, is_light));
        let count = self.rng.usize(0..=1) + usize::from(repeated.is_none());
        Slots { fixed: (0..count).map(|_| self.any_type()).collect(), repeated }
    }

    pub(super) fn spell_type(&self, ty: &Type) -> String {
        ty.name.as_deref().map_or_else(|| self.define_type(ty), Into::into)
    }

    /// The right side of a `type` item. Each length that equals `LEN` is spelt so.
    pub(super) fn define_type(&self, ty: &Type) -> String {
        let members: Vec<_> = ty.members().iter().map(|member| self.spell_type(member)).collect();
        let len = |len: u32| if len == self.len { "LEN".into() } else { len.to_string() };
        match ty.form() {
            Form::Atom(kind) => {
                let atom = |value| spell_atom(&SYMBOLS, Atom { kind, value });
                let ranges = ty.atoms().into_iter().flat_map(|atoms| atoms.ranges.iter());
                let range = |&(low, high): &(i64, i64)| match kind {
                    Kind::Number | Kind::Character if low < high => format!("{}..={}", atom(low), atom(high)),
                    _ => (low..=high).map(atom).collect::<Vec<_>>().join(" | "),
                };
                ranges.map(range).collect::<Vec<_>>().join(" | ")
            }
            Form::Record(_) => format!("({})", members.join(", ")),
            Form::Union(_) => members.join(" | "),
            Form::Sequence(_, UNBOUNDED) => format!("[{}]", members[0]),
            Form::Sequence(min, max) if min == max => format!("[{}; {}]", members[0], len(max)),
            Form::Sequence(0, max) => format!("[{}; ..={}]", members[0], len(max)),
            Form::Sequence(min, max) => format!("[{}; {}..={}]", members[0], len(min), len(max)),
            Form::Bag(min, max) => format!("{{{}; {}..={}}}", members[0], len(min), len(max)),
            Form::Set => format!("{{{}}}", members[0]),
        }
    }

    /// One side of a signature, with `State` for the types of the fields, where it has those.
    pub(super) fn spell_slots(&self, slots: &Slots, has_state: bool) -> String {
        let mut fixed: Vec<_> = slots.fixed.iter().map(|ty| self.spell_type(ty)).collect();
        if let Some(at) = slots.fixed.windows(self.state.len()).position(|types| has_state && types == self.state) {
            fixed.splice(at..at + self.state.len(), ["State".into()]);
        }
        fixed.extend(slots.repeated.iter().map(|ty| self.spell_type(ty) + "*"));
        fixed.join(", ")
    }
}

fn is_light(ty: &Type) -> bool {
    ty.bits() <= 100
}
