//! The rules as a small automaton whose edges permute pieces.
//!
//! A *piece* is an atom in a cell that the rules do not read, and a *slot* is a cell that holds one. A *control* is all
//! the rest of a state: for sliding tiles, where the gap is. By the compiler's proof, what a move does depends on the
//! control alone. So it can be learnt by stepping a few probes, which spell each slot's number in binary.
//!
//! An atom whose cell follows from the control, such as the centre of a cube's face, is then counted to the control.

use std::collections::HashMap;
use std::vec::Vec;

use solver_core::bits;
use solver_core::derivation::Place;

use crate::Puzzle;
use crate::solver::linear::gcd;

/// The most that a move counts in a database, whose entries are bytes.
const MAX_WEIGHT: u64 = 15;

/// In a map of cells: no slot, or no piece.
pub const NONE: u8 = u8::MAX;

/// The map that takes each cell to itself.
pub fn identity<const N: usize>() -> [u8; N] {
    core::array::from_fn(|cell| cell as u8)
}

/// A legal move from one control.
pub struct Edge<const N: usize> {
    /// The move's place in move order.
    pub mv: u32,
    pub cost: u32,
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
    /// For each control and slot, the slot of the first control from which those first edges bring its piece.
    pub origins: Vec<[u8; N]>,
    /// For each cell, the least cell of its orbit: no piece ever leaves its orbit.
    pub orbits: [u8; N],
    /// Whether moves differ in cost. If not, each counts as one.
    pub is_weighted: bool,
    /// The cost that counts as one in a database.
    pub unit: u64,
}

/// Why there is no automaton.
pub enum Unlearnt {
    /// It has more edges than were allowed.
    TooLarge,
    /// From the state with these words, the move at this place drops, copies or makes a piece.
    Lossy(Vec<u64>, u64),
    /// A move faults, or the pieces or the goals cannot be listed.
    Unfit,
}

/// The state that stands for each control: that in which every piece is the first probe.
pub struct Controls<S> {
    pub states: Vec<S>,
    numbers: HashMap<S, u32>,
}

impl<S: Puzzle> Controls<S> {
    /// The number of the control of `state`.
    pub fn find<const N: usize>(&self, state: S, automaton: &Automaton<N>) -> Option<u32> {
        let is_alike =
            |&number: &u32| with_probes(state, automaton.slots[number as usize]) == self.states[number as usize];
        self.numbers.get(&control_of(state)).copied().filter(is_alike)
    }

    fn add(&mut self, control: S) -> u32 {
        *self.numbers.entry(control).or_insert_with(|| {
            self.states.push(control);
            self.states.len() as u32 - 1
        })
    }
}

pub fn places<S: Puzzle>() -> &'static [Place] {
    S::facts().derivation.cells.places
}

/// The first bit of a cell, and its width.
pub fn place<S: Puzzle>(cell: usize) -> (u64, u64) {
    (places::<S>()[cell].at.into(), places::<S>()[cell].width.into())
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

fn slots_of<S: Puzzle>(state: S) -> u128 {
    let is_filled = |(at, width, index): (u16, u8, u8)| {
        bits::get(state.to_words().as_ref(), at.into(), width.into()) > index.into()
    };
    places::<S>().iter().enumerate().fold(0, |slots, (cell, place)| {
        let is_unread = S::facts().derivation.cells.read.binary_search(&(place.alphabet, atom(state, cell))).is_err();
        slots | u128::from(is_unread && place.within.is_none_or(is_filled)) << cell
    })
}

fn with_probes<S: Puzzle>(state: S, slots: u128) -> S {
    with_atoms(state, members(slots).map(|cell| (cell, places::<S>()[cell].probes[0])))
}

fn control_of<S: Puzzle>(state: S) -> S {
    with_probes(state, slots_of(state))
}

impl<const N: usize> Automaton<N> {
    /// One whose origins are yet to be traced, and whose shifts are yet to be listed.
    pub fn new(slots: Vec<u128>, edges: Vec<Edge<N>>) -> Self {
        let (mut outgoing, incoming) = (std::vec![Vec::new(); slots.len()], std::vec![Vec::new(); slots.len()]);
        edges.iter().zip(0..).for_each(|(edge, number)| outgoing[edge.from as usize].push(number));
        let is_weighted = edges.iter().any(|edge| edge.cost != edges[0].cost);
        let (divisor, most) =
            edges.iter().fold((0, 0), |(divisor, most), edge| (gcd(divisor, edge.cost), edge.cost.max(most)));
        let unit = u64::from(divisor) * u64::from(most / divisor.max(1)).div_ceil(MAX_WEIGHT);
        Self { slots, edges, outgoing, incoming, origins: Vec::new(), orbits: identity(), is_weighted, unit }
    }

    /// What a move counts in a database.
    pub fn weight(&self, edge: &Edge<N>) -> u8 {
        if self.is_weighted { (u64::from(edge.cost) / self.unit) as u8 } else { 1 }
    }

    /// Learns the automaton from the control of `start`.
    pub fn learn<S: Puzzle>(start: S, max_edges: usize) -> Result<(Self, Controls<S>), Unlearnt> {
        let mut controls = Controls { states: Vec::new(), numbers: HashMap::new() };
        controls.add(control_of(start));
        let (mut slots, mut edges) = (Vec::new(), Vec::new());
        while let Some(&control) = controls.states.get(slots.len()) {
            let from = slots.len() as u32;
            for (mv, next, source) in probe::<S, N>(control)? {
                let cost = control.cost_at(mv).or(Err(Unlearnt::Unfit))?;
                let mv = u32::try_from(mv).or(Err(Unlearnt::Unfit))?;
                edges.push(Edge { mv, cost, from, to: controls.add(next), source, shifts: Vec::new() });
            }
            if edges.len() > max_edges {
                return Err(Unlearnt::TooLarge);
            }
            slots.push(slots_of(control));
        }

        let mut automaton = Self::new(slots, edges);
        let mobile = automaton.trace_origins();
        for ((slots, origins), state) in
            automaton.slots.iter_mut().zip(&mut automaton.origins).zip(&mut controls.states)
        {
            for cell in members(*slots) {
                if mobile >> origins[cell] & 1 == 0 {
                    *state = with_atoms(*state, [(cell, atom(start, origins[cell].into()))]);
                    (*slots, origins[cell]) = (*slots ^ 1 << cell, NONE);
                }
            }
        }
        automaton.list_shifts();
        Ok((automaton, controls))
    }

    /// Fills `origins`. Gives the slots of the first control whose pieces can come back to it elsewhere.
    pub fn trace_origins(&mut self) -> u128 {
        let mut mobile = 0;
        self.origins.push(self.unmoved(0));
        for edge in &self.edges {
            let carried = edge.apply(&self.origins[edge.from as usize]);
            match self.origins.get(edge.to as usize) {
                None => self.origins.push(carried),
                Some(known) => carried.iter().zip(known).filter(|(a, b)| a != b).for_each(|(a, _)| mobile |= 1 << a),
            }
        }
        mobile
    }

    /// Fills `incoming`, `orbits` and the shifts, now that the slots are final.
    pub fn list_shifts(&mut self) {
        for (number, edge) in self.edges.iter_mut().enumerate() {
            self.incoming[edge.to as usize].push(number as u32);
            for (cell, source) in edge.source.iter_mut().enumerate() {
                if self.slots[edge.to as usize] >> cell & 1 == 0 {
                    *source = NONE;
                } else if usize::from(*source) != cell {
                    edge.shifts.push((*source, cell as u8));
                    let (a, b) = (self.orbits[usize::from(*source)], self.orbits[cell]);
                    if a != b {
                        self.orbits = self.orbits.map(|orbit| if orbit == a.max(b) { a.min(b) } else { orbit });
                    }
                }
            }
        }
    }

    /// The map that takes each slot of a control to itself.
    pub fn unmoved(&self, control: usize) -> [u8; N] {
        identity().map(|cell| if self.slots[control] >> cell & 1 == 1 { cell } else { NONE })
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
fn probe<S: Puzzle, const N: usize>(control: S) -> Result<Vec<(u64, S, [u8; N])>, Unlearnt> {
    let (slots, mut moves) = (slots_of(control), Vec::new());
    let lossy = |mv| Unlearnt::Lossy(control.to_words().as_ref()[..S::facts().words()].to_vec(), mv);
    control.successors(|mv, next| moves.push((mv, next, [0u8; N]))).or(Err(Unlearnt::Unfit))?;

    // Slots are numbered from one, so that a piece that comes from nowhere has no source.
    for bit in 0..bits::width_of(places::<S>().len() as u64) {
        let spelt = members(slots).map(|cell| (cell, places::<S>()[cell].probes[(cell + 1) >> bit & 1]));
        let mut results = Vec::with_capacity(moves.len());
        with_atoms(control, spelt).successors(|mv, next| results.push((mv, next))).or(Err(Unlearnt::Unfit))?;
        if results.len() != moves.len() {
            return Err(Unlearnt::Unfit);
        }
        for ((mv, next, source), (probed, result)) in moves.iter_mut().zip(results) {
            if *mv != probed || control_of(result) != *next {
                return Err(lossy(*mv));
            }
            for (cell, source) in source[..places::<S>().len()].iter_mut().enumerate() {
                *source |= u8::from(atom(result, cell) == places::<S>()[cell].probes[1]) << bit;
            }
        }
    }

    for (mv, next, source) in &mut moves {
        *source = source.map(|number| number.wrapping_sub(1));
        let mut unused = slots;
        for cell in members(slots_of(*next)) {
            let from = 1u128.checked_shl(source[cell].into()).filter(|from| unused & from != 0);
            unused ^= from.ok_or_else(|| lossy(*mv))?;
        }
        if unused != 0 {
            return Err(lossy(*mv));
        }
    }
    Ok(moves)
}
