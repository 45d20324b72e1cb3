//! The types of a random table.

use fastrand::Rng;
use solver_compiler::rules::{Kind, UNBOUNDED};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Atom,
    Sequence { min: u32, max: u32 },
    Bag { min: u32, max: u32 },
    Set,
}

use super::Generator;

/// The places among the atom types of `int`, of a wide range of numbers, and of a few numbers from 0.
pub const INT: usize = 0;
pub const WIDE: usize = 1;
pub const SMALL: usize = 2;

/// A named atom type.
pub struct Atoms {
    pub name: String,
    pub kind: Kind,
    /// The right side of its `type` item.
    pub spelling: String,
    pub count: u128,
    /// Atoms as a formula spells them: those at the ends of its ranges, which random states favour too.
    pub favourites: Vec<String>,
    /// For numbers, one of its ranges.
    pub range: (i64, i64),
}

/// The type of one term.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub atoms: usize,
    pub form: Form,
}

impl Slot {
    pub fn atom(atoms: usize) -> Self {
        Self { atoms, form: Form::Atom }
    }
}

/// One side of a signature.
#[derive(Clone, Default)]
pub struct Slots {
    pub fixed: Vec<Slot>,
    pub repeated: Option<Slot>,
}

/// Those three types, and a few more.
pub fn atom_types(rng: &mut Rng) -> Vec<Atoms> {
    let mut types = vec![numbers(&[(-1, 3)]), numbers(&[(-1 << 20, 1 << 20)]), numbers(&[(0, rng.i64(1..=7))])];
    types.extend((0..rng.usize(1..=4)).map(|_| match rng.u8(..7) {
        0 | 1 => symbols(rng),
        2 | 3 => characters(rng),
        _ => numbers(&number_ranges(rng)),
    }));
    for (place, ty) in types.iter_mut().enumerate() {
        ty.name = if place == INT { "int".into() } else { format!("Ty{place}") };
    }
    types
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

/// A number as a formula spells it.
pub fn number(value: i64) -> String {
    if value == i64::MIN { format!("(-{} - 1)", i64::MAX) } else { value.to_string() }
}

/// The values that are likeliest to matter in a range.
pub fn ends(low: i64, high: i64) -> Vec<i64> {
    let mut ends = vec![low, low.saturating_add(1), 0, 1, 2, high];
    ends.retain(|value| (low..=high).contains(value));
    ends.sort_unstable();
    ends.dedup();
    ends
}

fn numbers(ranges: &[(i64, i64)]) -> Atoms {
    Atoms { range: ranges[0], ..of_ranges(Kind::Number, ranges, number) }
}

fn characters(rng: &mut Rng) -> Atoms {
    let mut ranges = vec![('a', 'a'), ('b', 'c'), ('d', 'f'), ('.', '.'), ('\'', '\''), ('é', 'é'), ('🦀', '🦀')];
    rng.shuffle(&mut ranges);
    ranges.truncate(rng.usize(1..=3));
    if rng.u8(..8) == 0 {
        ranges.push(('Ā', 'Ő'));
    }
    let ranges: Vec<_> = ranges.into_iter().map(|(low, high)| (low as i64, high as i64)).collect();
    of_ranges(Kind::Character, &ranges, |value| format!("{:?}", char::from_u32(value as u32).expect("a character")))
}

fn symbols(rng: &mut Rng) -> Atoms {
    let mut chosen: Vec<_> = (0..6).map(|value| (value, value)).collect();
    rng.shuffle(&mut chosen);
    chosen.truncate(rng.usize(1..=5));
    of_ranges(Kind::Symbol, &chosen, |value| char::from(b'A' + value as u8).to_string())
}

fn of_ranges(kind: Kind, ranges: &[(i64, i64)], spell: fn(i64) -> String) -> Atoms {
    let range = |&(low, high): &_| if low == high { spell(low) } else { format!("{}..={}", spell(low), spell(high)) };
    Atoms {
        name: String::new(),
        kind,
        spelling: ranges.iter().map(range).collect::<Vec<_>>().join(" | "),
        count: ranges.iter().map(|&(low, high)| u128::from(high.abs_diff(low)) + 1).sum(),
        favourites: ranges.iter().flat_map(|&(low, high)| ends(low, high)).map(spell).collect(),
        range: (0, 0),
    }
}

impl Generator {
    /// A type that a field may have.
    pub(super) fn field_slot(&mut self) -> Slot {
        let atoms = self.rng.usize(SMALL..self.types.len());
        let count = self.types[atoms].count;
        let max = match self.rng.u8(..12) {
            0 if count < 200 => self.rng.u32(20..=70),
            0 if self.chance(30) => self.rng.u32(15..=18),
            1 | 2 => self.rng.u32(6..=17).min(if count < 200 { 17 } else { 7 }),
            _ => self.rng.u32(1..=5),
        };
        let min = if self.chance(70) { 0 } else { self.rng.u32(0..=max) };
        let form = match self.rng.u8(..12) {
            0..=2 if (58..200).contains(&count) => Form::Set,
            roll if (3..6).contains(&roll) && (9..40).contains(&count) => {
                Form::Bag { min: 0, max: self.rng.u32(60..=130) }
            }
            0..=2 => Form::Atom,
            3 | 4 => Form::Sequence { min: max, max },
            5..=7 => Form::Sequence { min, max },
            8 | 9 if count < 200 => Form::Set,
            10 if count < 200 && self.chance(25) => Form::Bag { min: 0, max: (count as u32 * 2).clamp(20, 300) },
            _ => Form::Bag { min, max },
        };
        Slot { atoms, form }
    }

    /// A type with few enough values to be a move's argument.
    pub(super) fn move_slot(&mut self) -> Slot {
        let atoms = self.rng.usize(SMALL..self.types.len());
        let (count, min) = (self.types[atoms].count, self.rng.u32(0..=2));
        match self.rng.u8(..8) {
            0 if count <= 4 => Slot { atoms, form: Form::Sequence { min, max: 2 } },
            1 if count <= 5 => Slot { atoms, form: Form::Bag { min, max: 2 } },
            2 if count <= 4 => Slot { atoms, form: Form::Set },
            _ => Slot::atom(if count <= 12 { atoms } else { SMALL }),
        }
    }

    /// A type for a signature, which is often a field's.
    pub(super) fn any_slot(&mut self) -> Slot {
        let field = self.state[self.rng.usize(..self.state.len())];
        match self.rng.u8(..12) {
            0..=3 => field,
            4..=6 => Slot::atom(field.atoms),
            7 | 8 => Slot::atom(INT),
            9 => {
                let atoms = if self.chance(85) { field.atoms } else { INT };
                Slot { atoms, form: Form::Sequence { min: 0, max: UNBOUNDED } }
            }
            10 if self.chance(40) => Slot { atoms: if self.chance(70) { field.atoms } else { INT }, form: Form::Set },
            _ => self.field_slot(),
        }
    }

    pub(super) fn any_slots(&mut self, least: usize) -> Slots {
        let repeated = self.chance(30).then(|| match self.any_slot() {
            slot if self.chance(25) && self.lengths(slot).1 <= 8 => slot,
            slot => Slot::atom(slot.atoms),
        });
        let count = if repeated.is_some() { self.rng.usize(0..=1) } else { self.rng.usize(least..=least + 1) };
        Slots { fixed: (0..count).map(|_| self.any_slot()).collect(), repeated }
    }

    pub(super) fn lengths(&self, slot: Slot) -> (usize, usize) {
        match slot.form {
            Form::Atom => (1, 1),
            Form::Sequence { min, max } | Form::Bag { min, max } => (min as usize, max as usize),
            Form::Set => (0, self.types[slot.atoms].count.min(200) as usize),
        }
    }

    pub(super) fn spell_slot(&self, slot: Slot) -> String {
        let name = &self.types[slot.atoms].name;
        match slot.form {
            Form::Atom => name.clone(),
            Form::Sequence { max: UNBOUNDED, .. } => format!("[{name}]"),
            Form::Sequence { min, max } if min == max => format!("[{name}; {max}]"),
            Form::Sequence { min: 0, max } => format!("[{name}; ..={max}]"),
            Form::Sequence { min, max } => format!("[{name}; {min}..={max}]"),
            Form::Bag { min, max } => format!("{{{name}; {min}..={max}}}"),
            Form::Set => format!("{{{name}}}"),
        }
    }

    pub(super) fn spell_slots(&self, slots: &Slots) -> String {
        let fixed = slots.fixed.iter().map(|&slot| self.spell_slot(slot));
        fixed.chain(slots.repeated.map(|slot| self.spell_slot(slot) + "*")).collect::<Vec<_>>().join(", ")
    }
}
