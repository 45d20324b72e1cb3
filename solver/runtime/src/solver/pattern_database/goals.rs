//! The pieces of a board, and the goals that those pieces can make.

use std::vec::Vec;

use solver_core::derivation::Wanted;

use super::automaton::{Automaton, Controls, NONE, atom, members, places, with_atoms};
use crate::Puzzle;

/// The most goals that are listed.
const MAX_GOALS: usize = 1 << 14;
/// The most choices that are tried in listing them.
const MAX_CHOICES: usize = 1 << 20;

/// A board's pieces, numbered by orbit and then by atom. Pieces with the same of both are of one *kind*, which has the
/// number of the first of them.
#[derive(PartialEq, Eq)]
pub struct Pieces<const N: usize> {
    /// The orbit and the code of each.
    pub all: Vec<(u8, u16)>,
    /// The kind of each.
    pub kinds: [u8; N],
}

/// A state, as the automaton sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board<const N: usize> {
    pub control: u32,
    /// The piece in each slot.
    pub pieces: [u8; N],
}

impl<const N: usize> Pieces<N> {
    /// The pieces of a state that has this control and this `atom` in each slot, and where they are.
    pub fn of(atom: impl Fn(usize) -> u16, control: u32, automaton: &Automaton<N>) -> (Self, Board<N>) {
        let slots = members(automaton.slots[control as usize]);
        let mut found: Vec<_> = slots.map(|cell| ((automaton.orbits[cell], atom(cell)), cell)).collect();
        found.sort_unstable();
        let (mut kinds, mut pieces) = ([NONE; N], [NONE; N]);
        for (piece, &(key, cell)) in found.iter().enumerate() {
            kinds[piece] = found.partition_point(|&(other, _)| other < key) as u8;
            pieces[cell] = piece as u8;
        }
        (Self { all: found.iter().map(|&(key, _)| key).collect(), kinds }, Board { control, pieces })
    }

    /// The kind of the piece in each slot of `board`.
    pub fn kinds_on(&self, board: &[u8; N]) -> [u8; N] {
        board.map(|piece| self.kinds.get(usize::from(piece)).copied().unwrap_or(NONE))
    }

    /// How many pieces of each kind `wanted` leaves over.
    pub fn spare(&self, wanted: &[u8; N]) -> [u8; N] {
        let mut spare = [0; N];
        self.kinds[..self.all.len()].iter().for_each(|&kind| spare[usize::from(kind)] += 1);
        wanted.iter().filter(|&&kind| kind != NONE).for_each(|&kind| spare[usize::from(kind)] -= 1);
        spare
    }
}

/// Some states that are goals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Goal<const N: usize> {
    pub control: u32,
    /// The kind that each slot must hold, or `NONE` if any will do.
    pub wanted: [u8; N],
}

impl<const N: usize> Goal<N> {
    /// Whether these kinds, in the goal's control, are as it wants.
    pub fn accepts(&self, kinds: &[u8; N]) -> bool {
        self.wanted.iter().zip(kinds).all(|(&wanted, &kind)| wanted == NONE || wanted == kind)
    }

    /// It, with the pieces that are left over in its free slots.
    fn filled(mut self, automaton: &Automaton<N>, pieces: &Pieces<N>) -> Self {
        let mut spare = pieces.spare(&self.wanted);
        for cell in members(automaton.slots[self.control as usize]) {
            let fits = |&kind: &usize| spare[kind] > 0 && pieces.all[kind].0 == automaton.orbits[cell];
            if self.wanted[cell] == NONE
                && let Some(kind) = (0..pieces.all.len()).find(fits)
            {
                (self.wanted[cell], spare[kind]) = (kind as u8, spare[kind] - 1);
            }
        }
        self
    }

    /// One of its states: the slots that are not wanted hold a probe.
    pub fn witness<S: Puzzle>(&self, controls: &Controls<S>, pieces: &Pieces<N>) -> S {
        let wanted = self.wanted.iter().enumerate().filter(|&(_, &kind)| kind != NONE);
        with_atoms(
            controls.states[self.control as usize],
            wanted.map(|(cell, &kind)| (cell, pieces.all[kind as usize].1)),
        )
    }
}

/// Every goal that the pieces can make, in order. `None` if there are too many, or if one faults.
///
/// A way to be a goal may also ask something of the control, so each is held against the real goals. That can only
/// leave too many, where ways overlap, and so a solution must be played to be sure of it.
pub fn list<S: Puzzle, const N: usize>(
    automaton: &Automaton<N>,
    controls: &Controls<S>,
    pieces: &Pieces<N>,
) -> Option<Vec<Goal<N>>> {
    let (mut goals, mut choices) = (Vec::new(), 0);
    for (control, (&state, &slots)) in controls.states.iter().zip(&automaton.slots).enumerate() {
        for way in S::facts().derivation.cells.goals.chunks(places::<S>().len()) {
            let mut pending = std::vec![(0, [NONE; N], pieces.spare(&[NONE; N]))];
            while let Some((cell, wanted, spare)) = pending.pop() {
                choices += 1;
                if choices > MAX_CHOICES || goals.len() > MAX_GOALS {
                    return None;
                }
                let Some(&asked) = way.get(cell) else {
                    let goal = Goal { control: control as u32, wanted };
                    let example = goal.filled(automaton, pieces).witness(controls, pieces);
                    goals.extend(example.is_goal().ok()?.then_some(goal));
                    continue;
                };
                let code = match asked {
                    Wanted::Any if !way.contains(&Wanted::Like(cell as u8)) => {
                        pending.push((cell + 1, wanted, spare));
                        continue;
                    }
                    Wanted::Any => None,
                    Wanted::Atom(code) => Some(code),
                    Wanted::Like(other) => Some(match wanted[usize::from(other)] {
                        NONE => atom(state, other.into()),
                        kind => pieces.all[usize::from(kind)].1,
                    }),
                };
                if slots >> cell & 1 == 0 {
                    pending.extend(code.is_none_or(|code| code == atom(state, cell)).then_some((
                        cell + 1,
                        wanted,
                        spare,
                    )));
                    continue;
                }
                for (kind, &(orbit, own)) in pieces.all.iter().enumerate() {
                    if spare[kind] > 0 && orbit == automaton.orbits[cell] && code.is_none_or(|code| code == own) {
                        let (mut wanted, mut spare) = (wanted, spare);
                        (wanted[cell], spare[kind]) = (kind as u8, spare[kind] - 1);
                        pending.push((cell + 1, wanted, spare));
                    }
                }
            }
        }
    }
    goals.sort_unstable();
    goals.dedup();
    Some(goals)
}

/// For each kind, the kind that stands for it: those of one orbit that no goal wants need not be told apart.
pub fn merged_kinds<const N: usize>(pieces: &Pieces<N>, goals: &[Goal<N>]) -> [u8; N] {
    let wanted = wanted_kinds(goals);
    core::array::from_fn(|kind| {
        let is_twin = |&other: &usize| {
            wanted >> other & 1 == 0
                && usize::from(pieces.kinds[other]) == other
                && pieces.all[other].0 == pieces.all[kind].0
        };
        let is_free = kind < pieces.all.len() && wanted >> kind & 1 == 0;
        is_free.then(|| (0..kind).find(is_twin)).flatten().unwrap_or(kind) as u8
    })
}

/// A bit for each kind that some goal wants somewhere.
pub fn wanted_kinds<const N: usize>(goals: &[Goal<N>]) -> u128 {
    goals.iter().flat_map(|goal| goal.wanted).filter(|&kind| kind != NONE).fold(0, |set, kind| set | 1 << kind)
}

/// `goals` with their free slots filled in every way by the `merged` kinds that are left, unless those are too many.
pub fn completed<const N: usize>(
    automaton: &Automaton<N>,
    pieces: &Pieces<N>,
    goals: &[Goal<N>],
    merged: &[u8; N],
) -> Option<Vec<Goal<N>>> {
    let (mut whole, mut choices) = (Vec::new(), 0);
    for goal in goals {
        let mut spare = [0; N];
        pieces.spare(&goal.wanted).iter().zip(merged).for_each(|(count, &kind)| spare[usize::from(kind)] += count);
        let mut pending = std::vec![(goal.wanted, spare)];
        while let Some((wanted, spare)) = pending.pop() {
            choices += 1;
            if choices > MAX_CHOICES || whole.len() > MAX_GOALS {
                return None;
            }
            let Some(cell) = members(automaton.slots[goal.control as usize]).find(|&cell| wanted[cell] == NONE) else {
                whole.push(Goal { wanted, ..*goal });
                continue;
            };
            for (kind, &(orbit, _)) in pieces.all.iter().enumerate() {
                if spare[kind] > 0 && orbit == automaton.orbits[cell] {
                    let (mut wanted, mut spare) = (wanted, spare);
                    (wanted[cell], spare[kind]) = (kind as u8, spare[kind] - 1);
                    pending.push((wanted, spare));
                }
            }
        }
    }
    Some(whole)
}
