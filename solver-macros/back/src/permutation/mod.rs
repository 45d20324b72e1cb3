//! Proves that the rules only move some atoms about, so that the runtime may learn its moves as permutations.
//!
//! A *cell* is the room for one atom in a field made of sequences of such atoms. `flow` follows the atoms of some cells
//! through `Try`, `Admiss` and `Cost`, and finds the few that the rules can tell apart; `goals` says what the goals ask of each
//! cell. Whatever either does not understand ends the proof. Whether a move drops or copies an atom is left to the
//! runtime, which sees that when it steps its probes.

mod flow;
mod goals;

use solver_core::derivation::{Place, Wanted};
use solver_model::rules::{AtomType, Form, Rules, Type};

use crate::derive::Refusal;
use goals::Symbolic;

/// The most cells: the runtime keeps sets of them in 128 bits.
const MAX_CELLS: usize = 128;
/// The most atoms in the type of a cell.
const MAX_ATOMS: u64 = 1024;
/// The most proofs that are tried.
const MAX_ATTEMPTS: usize = 16;

/// The parts of [`solver_core::derivation::Cells`].
#[derive(Debug, Default)]
#[expect(missing_docs, reason = "described there")]
pub struct Cells {
    pub places: Vec<Place>,
    pub read: Vec<(u8, u16)>,
    pub goals: Vec<Wanted>,
}

/// The cells of `rules`, if there are any and the goals are understood.
pub fn prove(rules: &Rules) -> Result<Cells, Refusal> {
    if let Some(event) = rules.moves.entries.iter().find(|name| name.is_event) {
        return Err(Refusal::at(event.name.span, "is an event"));
    }
    let fields: Vec<_> = rules.state.entries.iter().map(|field| cell_type(&field.ty)).collect();
    let (mut cells, mut alphabets, mut place_of) = (Cells::default(), Vec::new(), vec![None; fields.len()]);
    let (mut attempts, mut refusal) = (0, None);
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
            let (carriers, read) = match flow::follow(rules, atoms, seed) {
                Ok(found) => found,
                Err(own) => {
                    refusal.get_or_insert(own);
                    continue;
                }
            };
            let (alphabet, width) = (alphabets.len() as u8, atoms.layout().width() as u8);
            let (read, unread): (Vec<_>, Vec<_>) = (0..read.len() as u16).partition(|&code| read[usize::from(code)]);
            let place = Place { at: 0, width, alphabet, probes: [unread[0], unread[1]], within: None };
            (0..fields.len()).filter(|&field| carriers[field]).for_each(|field| place_of[field] = Some(place));
            cells.read.extend(read.into_iter().map(|code| (alphabet, code)));
            alphabets.push(atoms);
            break;
        }
    }

    let mut state = Vec::new();
    for (((ty, at), place), field) in rules.field_places().zip(place_of).zip(&rules.state.entries) {
        let value = place.map_or(Some(Symbolic::Opaque), |place| add_cells(ty, at, place, &mut cells.places));
        state.push(value.ok_or_else(|| Refusal::at(field.name.span, format!("makes more than {MAX_CELLS} cells")))?);
    }
    if cells.places.len() < 2 {
        return Err(refusal.unwrap_or(Refusal::at(rules.state.span, "has no sequence or record of atoms of one type")));
    }
    cells.goals = goals::ways(rules, &cells.places, &alphabets, &state)?.concat();
    Ok(cells)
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

/// Adds the cells of a value of `ty` that begins at bit `at`, each like `place`, and gives that value with unknown atoms.
fn add_cells(ty: &Type, mut at: u64, place: Place, places: &mut Vec<Place>) -> Option<Symbolic> {
    let mut members = Vec::new();
    match ty.form() {
        Form::Sequence(min, max) => {
            let element = ty.element()?;
            let elements = element.bits() * u64::from(max);
            for index in 0..max {
                let length = ((at + elements) as u16, (ty.bits() - elements) as u8, index as u8);
                let within = if index < min { place.within } else { Some(length) };
                members.push(add_cells(
                    element,
                    at + u64::from(index) * element.bits(),
                    Place { within, ..place },
                    places,
                )?);
            }
            if min < max {
                return Some(Symbolic::Prefix(min as usize, members.into()));
            }
        }
        Form::Record(_) => {
            for member in ty.members() {
                members.push(add_cells(member, at, place, places)?);
                at += member.bits();
            }
        }
        _ => {
            places.push(Place { at: at as u16, ..place });
            return (places.len() <= MAX_CELLS).then(|| Symbolic::Cell(places.len() - 1));
        }
    }
    Some(Symbolic::Sequence(members.into()))
}

/// The steps that a proof may still take.
struct Fuel(u32);

impl Fuel {
    fn burn(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(steps.try_into().unwrap_or(u32::MAX));
        (self.0 > 0).then_some(())
    }
}
