//! Proves that the rules only move some atoms about, so that the runtime may learn its moves as permutations.
//!
//! A *cell* is an atom of a field whose shape is fixed. `flow` follows the atoms of some cells through `Try` and
//! `Admiss`, and finds the few that the rules can tell apart; `goals` says what the goals ask of each cell. Whatever
//! either does not understand ends the proof. Whether a move drops or copies an atom is left to the runtime, which sees
//! that when it steps its probes.

mod flow;
mod goals;

use crate::rules::{AtomType, Form, Role, Rules, Type};

/// The most cells: the runtime keeps sets of them in 128 bits.
const MAX_CELLS: u64 = 128;
/// The most atoms in the type of a cell.
const MAX_ATOMS: u64 = 1024;
/// The most proofs that are tried.
const MAX_ATTEMPTS: usize = 16;

/// The cells whose atoms the rules only move about.
#[derive(Debug)]
pub struct Cells {
    /// The types of the cells.
    pub alphabets: Vec<Alphabet>,
    /// The first bit of each cell, and its place in `alphabets`.
    pub places: Vec<(u64, usize)>,
    /// What each way to be a goal asks of each cell. It may ask more of the other fields, but not of the cells.
    pub goals: Vec<Vec<Wanted>>,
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
        if all.len() > seeds.len().min(1) + usize::from(seeds.is_empty()) {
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

    let mut places = Vec::new();
    for ((ty, at), alphabet) in rules.field_places().zip(&alphabet_of) {
        let Some(alphabet) = *alphabet else { continue };
        let width = u64::from(alphabets[alphabet].atoms.layout().width());
        places.extend((0..ty.bits() / width).map(|cell| (at + cell * width, alphabet)));
    }
    let mut cells = Cells { alphabets, places, goals: Vec::new() };
    if !(2..=MAX_CELLS).contains(&(cells.places.len() as u64)) {
        return None;
    }
    cells.goals = goals::ways(rules, &cells, &alphabet_of)?;
    Some(cells)
}

/// The type of every atom in `ty`, if that is nothing but cells side by side.
fn cell_type(ty: &Type) -> Option<&AtomType> {
    match ty.form() {
        Form::Atom(_) => ty.atoms().filter(|_| (2..=MAX_ATOMS).contains(&ty.count())),
        Form::Sequence(min, max) if min == max => cell_type(ty.element()?),
        Form::Record(_) => {
            let atoms = cell_type(ty.members().first()?);
            atoms.filter(|_| ty.members()[1..].iter().all(|member| cell_type(member) == atoms))
        }
        _ => None,
    }
}

/// The steps that a proof may still take.
struct Fuel(u32);

impl Fuel {
    fn burn(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps.try_into().ok()?)?;
        Some(())
    }
}
