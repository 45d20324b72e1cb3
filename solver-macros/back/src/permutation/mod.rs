//! Proves that the rules only move some atoms about, so that the runtime may learn its moves as permutations.
//!
//! A *cell* is the room for one atom in a field made of sequences of such atoms. `flow` follows the atoms of some cells
//! through `Try` and `Admiss`, and finds the few that the rules can tell apart; `goals` says what the goals ask of each
//! cell. Whatever either does not understand ends the proof. Whether a move drops or copies an atom is left to the
//! runtime, which sees that when it steps its probes.

mod flow;
mod goals;

use solver_model::rules::{AtomType, Form, Role, Rules, Type};

use goals::Symbolic;

/// The most cells: the runtime keeps sets of them in 128 bits.
const MAX_CELLS: usize = 128;
/// The most atoms in the type of a cell.
const MAX_ATOMS: u64 = 1024;
/// The most proofs that are tried.
const MAX_ATTEMPTS: usize = 16;

/// The cells whose atoms the rules only move about.
#[derive(Debug)]
pub struct Cells {
    /// The types of the cells.
    pub alphabets: Vec<Alphabet>,
    /// The cells, in the order of their bits.
    pub places: Vec<Place>,
    /// What each way to be a goal asks of each cell. It may ask more of the other fields, but not of the cells.
    pub goals: Vec<Vec<Wanted>>,
}

/// One cell.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Its first bit.
    pub at: u64,
    /// Its place in [`Cells::alphabets`].
    pub alphabet: usize,
    /// If it may be empty: the first bit and the width of a length, and the index that must be below it.
    pub within: Option<(u64, u64, u64)>,
}

/// The type of some cells.
#[derive(Debug)]
pub struct Alphabet {
    /// Its atoms.
    pub atoms: AtomType,
    /// For each code, whether the rules may tell it from the others. At least two are not read.
    pub read: Vec<bool>,
}

/// What a goal asks of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Nothing.
    Any,
    /// The atom with this code.
    Atom(u64),
    /// The atom of this earlier cell, which is of the same alphabet and is `Any`.
    Like(usize),
}

/// The cells of `rules`, if there are any and the goals are understood. Each move must cost one.
pub fn prove(rules: &Rules) -> Option<Cells> {
    let has_events = rules.moves.entries.iter().any(|name| name.is_event);
    if rules.broken || has_events || rules.goals.is_empty() || rules.function(&Role::Cost).is_some() {
        return None;
    }
    let fields: Vec<_> = rules.state.entries.iter().map(|field| cell_type(&field.ty)).collect();
    let (mut alphabets, mut alphabet_of) = (Vec::new(), vec![None; fields.len()]);
    let mut attempts = 0;
    for (first, atoms) in fields.iter().enumerate() {
        let Some(atoms) = atoms.filter(|_| !fields[..first].contains(atoms)) else { continue };
        // All the fields of this type, or else each sequence alone. A proof takes in those that its atoms flow into.
        let (mut all, mut seeds) = (Vec::new(), Vec::new());
        for (field, entry) in rules.state.entries.iter().enumerate() {
            if fields[field] == Some(atoms) {
                all.push(field);
                seeds.extend(entry.ty.atoms().is_none().then(|| vec![field]));
            }
        }
        if all.len() > 1 {
            seeds.insert(0, all);
        }
        for seed in &seeds {
            attempts += 1;
            if attempts > MAX_ATTEMPTS {
                break;
            }
            if let Some((carriers, read)) = flow::follow(rules, atoms, seed) {
                (0..fields.len())
                    .filter(|&field| carriers[field])
                    .for_each(|field| alphabet_of[field] = Some(alphabets.len()));
                alphabets.push(Alphabet { atoms: atoms.clone(), read });
                break;
            }
        }
    }

    let (mut places, mut state) = (Vec::new(), Vec::new());
    for ((ty, at), alphabet) in rules.field_places().zip(alphabet_of) {
        state.push(match alphabet {
            Some(alphabet) => add_cells(ty, Place { at, alphabet, within: None }, &mut places)?,
            None => Symbolic::Opaque,
        });
    }
    let mut cells = (places.len() >= 2).then_some(Cells { alphabets, places, goals: Vec::new() })?;
    cells.goals = goals::ways(rules, &cells, &state)?;
    Some(cells)
}

/// The type of every atom in `ty`, if that is made of sequences and records alone.
fn cell_type(ty: &Type) -> Option<&AtomType> {
    match ty.form() {
        Form::Atom(_) => ty.atoms().filter(|_| (2..=MAX_ATOMS).contains(&ty.count())),
        Form::Sequence(_, 1..) => cell_type(ty.element()?),
        Form::Record(_) => {
            let atoms = cell_type(ty.members().first()?);
            atoms.filter(|_| ty.members()[1..].iter().all(|member| cell_type(member) == atoms))
        }
        _ => None,
    }
}

/// Adds the cells of a value of `ty` that lies at `place`, and gives that value with unknown atoms.
fn add_cells(ty: &Type, mut place: Place, places: &mut Vec<Place>) -> Option<Symbolic> {
    let mut members = Vec::new();
    match ty.form() {
        Form::Sequence(min, max) => {
            let (element, first) = (ty.element()?, place.at);
            let elements = element.bits() * u64::from(max);
            for index in 0..max.into() {
                let within = if index < min.into() {
                    place.within
                } else {
                    Some((first + elements, ty.bits() - elements, index))
                };
                members.push(add_cells(
                    element,
                    Place { at: first + index * element.bits(), within, ..place },
                    places,
                )?);
            }
            if min < max {
                return Some(Symbolic::Prefix(min as usize, members.into()));
            }
        }
        Form::Record(_) => {
            for member in ty.members() {
                members.push(add_cells(member, place, places)?);
                place.at += member.bits();
            }
        }
        _ => {
            places.push(place);
            return (places.len() <= MAX_CELLS).then(|| Symbolic::Cell(places.len() - 1));
        }
    }
    Some(Symbolic::Sequence(members.into()))
}

/// The steps that a proof may still take.
struct Fuel(u32);

impl Fuel {
    fn burn(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps.try_into().ok()?)?;
        Some(())
    }
}
