//! The rules as a small automaton whose edges permute pieces.
//!
//! A *piece* is an atom in a cell that the rules do not read, and a *slot* is a cell that holds one. A *control* is all
//! the rest of a state: for sliding tiles, where the gap is. By the compiler's proof, what a move does depends on the
//! control alone. So it can be learnt by stepping a few probes, which spell each slot's number in binary.

use std::collections::HashMap;
use std::vec::Vec;

use solver_core::bits;

use crate::Puzzle;

/// In a map of cells: no slot, or no piece.
pub const NONE: u8 = u8::MAX;

/// A legal move from one control.
pub struct Edge<const N: usize> {
    /// The move's place in move order.
    pub mv: u32,
    pub from: u32,
    pub to: u32,
    /// For each slot of `to`, the slot of `from` whose piece it gets.
    pub source: [u8; N],
    /// Where each piece that moves comes from, and where it goes.
    pub shifts: Vec<(u8, u8)>,
}

impl<const N: usize> Edge<N> {
    /// What is in each cell after the move.
    pub fn apply(&self, before: &[u8; N]) -> [u8; N] {
        self.source.map(|source| before.get(usize::from(source)).copied().unwrap_or(NONE))
    }
}

/// Every control that can be reached from the first, and the moves between them. There are at most `N` cells.
pub struct Automaton<const N: usize> {
    /// For each control, a bit for each slot.
    pub slots: Vec<u128>,
    /// By `from`, and then in move order. The first edge into a control comes from an earlier control.
    pub edges: Vec<Edge<N>>,
    /// The places in `edges` of those that leave each control.
    pub outgoing: Vec<Vec<u32>>,
    /// The same for those that enter it.
    pub incoming: Vec<Vec<u32>>,
    /// For each cell, the least cell of its orbit: no piece ever leaves its orbit.
    pub orbits: [u8; N],
}

/// Why there is no automaton.
pub enum Unlearnt {
    /// It has more edges than were allowed.
    TooLarge,
    /// A move faults, or drops, copies or makes a piece; or the goals cannot be listed.
    Unfit,
}

/// The state that stands for each control: that in which every piece is the first probe.
pub struct Controls<S> {
    pub states: Vec<S>,
    numbers: HashMap<S, u32>,
}

impl<S: Puzzle> Controls<S> {
    /// The number of the control of `state`.
    pub fn find(&self, state: S) -> Option<u32> {
        self.numbers.get(&control_of(state)).copied()
    }

    fn add(&mut self, control: S) -> u32 {
        *self.numbers.entry(control).or_insert_with(|| {
            self.states.push(control);
            self.states.len() as u32 - 1
        })
    }
}

/// The first bit of a cell, and its width.
pub fn place<S: Puzzle>(cell: usize) -> (u64, u64) {
    let (at, alphabet) = S::CELLS.places[cell];
    (at.into(), S::CELLS.alphabets[usize::from(alphabet)].width.into())
}

/// The code of the atom in a cell.
pub fn atom<S: Puzzle>(state: S, cell: usize) -> u16 {
    let (at, width) = place::<S>(cell);
    bits::get(state.to_words().as_ref(), at, width) as u16
}

/// `state` with other codes in some cells.
pub fn with_atoms<S: Puzzle>(state: S, atoms: impl IntoIterator<Item = (usize, u16)>) -> S {
    let mut words = state.to_words();
    for (cell, code) in atoms {
        let (at, width) = place::<S>(cell);
        bits::put(words.as_mut(), at, width, code.into());
    }
    S::from_words(words)
}

/// The cells of a set, ascending.
#[inline]
pub fn members(mut set: u128) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

fn probes<S: Puzzle>(cell: usize) -> [u16; 2] {
    S::CELLS.alphabets[usize::from(S::CELLS.places[cell].1)].probes
}

fn slots_of<S: Puzzle>(state: S) -> u128 {
    S::CELLS.places.iter().enumerate().fold(0, |slots, (cell, &(_, alphabet))| {
        let read = S::CELLS.alphabets[usize::from(alphabet)].read;
        slots | u128::from(read.binary_search(&atom(state, cell)).is_err()) << cell
    })
}

fn control_of<S: Puzzle>(state: S) -> S {
    with_atoms(state, members(slots_of(state)).map(|cell| (cell, probes::<S>(cell)[0])))
}

impl<const N: usize> Automaton<N> {
    /// Learns the automaton from the control of `start`.
    pub fn learn<S: Puzzle>(start: S, max_edges: usize) -> Result<(Self, Controls<S>), Unlearnt> {
        let mut controls = Controls { states: Vec::new(), numbers: HashMap::new() };
        controls.add(control_of(start));
        let (mut slots, mut edges, mut outgoing) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(&control) = controls.states.get(slots.len()) {
            let (from, first) = (slots.len() as u32, edges.len() as u32);
            for (mv, next, source) in probe::<S, N>(control).ok_or(Unlearnt::Unfit)? {
                let moved = (0..N as u8).filter(|&cell| ![cell, NONE].contains(&source[usize::from(cell)]));
                let shifts = moved.map(|cell| (source[usize::from(cell)], cell)).collect();
                edges.push(Edge { mv: mv as u32, from, to: controls.add(next), source, shifts });
            }
            if edges.len() > max_edges {
                return Err(Unlearnt::TooLarge);
            }
            slots.push(slots_of(control));
            outgoing.push((first..edges.len() as u32).collect());
        }

        let mut incoming = std::vec![Vec::new(); slots.len()];
        let mut orbits: [u8; N] = core::array::from_fn(|cell| cell as u8);
        for (number, edge) in edges.iter().enumerate() {
            incoming[edge.to as usize].push(number as u32);
            for &(from, to) in &edge.shifts {
                let (a, b) = (orbits[usize::from(from)], orbits[usize::from(to)]);
                if a != b {
                    orbits = orbits.map(|orbit| if orbit == a.max(b) { a.min(b) } else { orbit });
                }
            }
        }
        Ok((Self { slots, edges, outgoing, incoming, orbits }, controls))
    }

    /// The edges that leave a control, in move order.
    pub fn leaving(&self, control: u32) -> impl Iterator<Item = &Edge<N>> {
        self.outgoing[control as usize].iter().map(|&edge| &self.edges[edge as usize])
    }

    /// How many moves a control has, on average and rounded up.
    pub fn branching(&self) -> u64 {
        self.edges.len().div_ceil(self.slots.len()).max(1) as u64
    }

    /// How many pieces a move shifts, on average and rounded up.
    pub fn mean_shifts(&self) -> u64 {
        self.edges.iter().map(|edge| edge.shifts.len()).sum::<usize>().div_ceil(self.edges.len().max(1)) as u64
    }
}

/// Each legal move of a control, the next control, and the source of each of its slots; if all are permutations.
fn probe<S: Puzzle, const N: usize>(control: S) -> Option<Vec<(usize, S, [u8; N])>> {
    let slots = slots_of(control);
    let mut moves = Vec::new();
    control.successors(|mv, next| moves.push((mv, next, [0u8; N]))).ok()?;

    // Slots are numbered from one, so that a piece that comes from nowhere has no source.
    for bit in 0..bits::width_of(S::CELLS.places.len() as u64) {
        let spelt = members(slots).map(|cell| (cell, probes::<S>(cell)[(cell + 1) >> bit & 1]));
        let mut results = Vec::with_capacity(moves.len());
        with_atoms(control, spelt).successors(|mv, next| results.push((mv, next))).ok()?;
        if results.len() != moves.len() {
            return None;
        }
        for ((mv, next, source), (probed, result)) in moves.iter_mut().zip(results) {
            if *mv != probed || control_of(result) != *next {
                return None;
            }
            for (cell, source) in source[..S::CELLS.places.len()].iter_mut().enumerate() {
                *source |= u8::from(atom(result, cell) == probes::<S>(cell)[1]) << bit;
            }
        }
    }

    for (_, next, source) in &mut moves {
        *source = source.map(|number| number.wrapping_sub(1));
        let mut unused = slots;
        for cell in members(slots_of(*next)) {
            let from = 1u128.checked_shl(source[cell].into()).filter(|from| unused & from != 0)?;
            unused ^= from;
        }
        if unused != 0 {
            return None;
        }
    }
    Some(moves)
}
