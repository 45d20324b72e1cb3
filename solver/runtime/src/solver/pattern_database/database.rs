//! A pattern database: the least cost of bringing a few pieces to a goal, from wherever they are.
//!
//! An entry's index is the control, plus an offset for each piece that depends on its cell alone. That leaves entries
//! unused, where two pieces would share a cell, but lets a move update an index with two additions a piece.

use std::vec::Vec;

use super::automaton::{Automaton, NONE, members};
use super::goals::{Board, Goal, Pieces};
use super::retrograde::{FAR, Retrograde, Undo};
use super::symmetry::Symmetry;

/// A database with fewer entries is filled by one thread.
const THREAD_ENTRIES: u32 = 1 << 20;

/// How the cost of a move is partitioned among databases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Partitioning {
    /// Every database pays it all, so they cannot be added.
    Whole,
    /// One of the pieces that it shifts pays: that from the cell that most moves shift.
    Leader,
    /// Each piece that it shifts pays it all.
    Each,
}

impl Partitioning {
    /// How many times all databases together may pay for one move, if they have no piece in common.
    pub fn per_move<const N: usize>(self, automaton: &Automaton<N>) -> u32 {
        let widest = || automaton.edges.iter().map(|edge| edge.shifts.len() as u32).max().unwrap_or(0);
        if self == Self::Each { widest().max(1) } else { 1 }
    }
}

/// What all the databases of some pieces are made from.
#[derive(Clone, Copy)]
pub struct Abstraction<'a, const N: usize> {
    pub automaton: &'a Automaton<N>,
    pub pieces: &'a Pieces<N>,
    pub goals: &'a [Goal<N>],
}

/// The database of some pieces.
pub struct Database<const N: usize> {
    pub pattern: Vec<u8>,
    /// For each piece of the pattern and each cell, what it adds to the index.
    offsets: Vec<[u32; N]>,
    pub entries: Vec<u8>,
}

impl<const N: usize> Database<N> {
    /// What a piece in a cell adds to the index.
    pub fn offset(&self, piece: u8, cell: u8) -> u32 {
        self.pattern.iter().position(|&own| own == piece).map_or(0, |place| self.offsets[place][usize::from(cell)])
    }

    /// The entry of the image of `board`.
    pub fn entry(&self, board: &Board<N>, symmetry: &Symmetry<N>) -> u32 {
        let offset = |(&piece, &cell)| Some(self.offset(*symmetry.pieces.get(usize::from(piece))?, cell));
        let offsets = board.pieces.iter().zip(&symmetry.cells).filter_map(offset);
        self.entries[(symmetry.controls[board.control as usize] + offsets.sum::<u32>()) as usize].into()
    }
}

/// What a database would take.
pub struct Size {
    pub entries: u64,
    /// The bytes of the queues and outboxes that fill it.
    pub queue: u64,
    pub work: u64,
}

impl<const N: usize> Abstraction<'_, N> {
    pub fn is_goal(&self, board: &Board<N>) -> bool {
        let kinds = self.pieces.kinds_on(&board.pieces);
        let goals = self.goals[self.goals.partition_point(|goal| goal.control < board.control)..].iter();
        goals.take_while(|goal| goal.control == board.control).any(|goal| goal.accepts(&kinds))
    }

    fn orbit(&self, piece: u8) -> impl Iterator<Item = usize> {
        let orbit = self.pieces.all[usize::from(piece)].0;
        (0..N).filter(move |&cell| self.automaton.orbits[cell] == orbit)
    }

    /// The cells in which each piece of `pattern` may be, in a state of `goal`.
    fn homes(&self, goal: &Goal<N>, pattern: &[u8]) -> Vec<u128> {
        let spare = self.pieces.spare(&goal.wanted);
        let homes = |&piece: &u8| {
            let kind = self.pieces.kinds[usize::from(piece)];
            let fits =
                |&cell: &usize| goal.wanted[cell] == kind || goal.wanted[cell] == NONE && spare[kind as usize] > 0;
            self.orbit(piece).filter(fits).fold(0, |set, cell| set | 1 << cell)
                & self.automaton.slots[goal.control as usize]
        };
        pattern.iter().map(homes).collect()
    }

    /// The size of the database of `pattern`, if it can have one.
    pub fn size(&self, pattern: &[u8]) -> Option<Size> {
        let controls = self.automaton.slots.len() as u64;
        let (mut entries, mut placings) = (controls, controls);
        for (place, &piece) in pattern.iter().enumerate() {
            let in_orbit = |other: u8| self.pieces.all[usize::from(other)].0 == self.pieces.all[usize::from(piece)].0;
            let peers = (0..self.pieces.all.len() as u8).filter(|&other| in_orbit(other)).count();
            let taken = pattern[..place].iter().filter(|&&other| in_orbit(other)).count();
            entries = entries.checked_mul(self.orbit(piece).count() as u64).filter(|&entries| entries < 1 << 31)?;
            placings *= (peers - taken) as u64;
        }
        if pattern.len() * Retrograde::<N>::BITS + controls.ilog2() as usize >= 63 {
            return None;
        }
        let seeds = |goal| self.homes(goal, pattern).iter().map(|homes| u64::from(homes.count_ones())).product::<u64>();
        let seeds: u64 = self.goals.iter().map(seeds).sum();
        let work = placings * self.automaton.branching() * (3 + pattern.len() as u64) + entries / 4 + seeds * 8;
        Some(Size { entries, queue: placings * 6 + entries, work })
    }

    fn undos(&self, partitioning: Partitioning) -> Vec<Vec<Undo<N>>> {
        let mut uses = [0usize; N];
        self.automaton.edges.iter().flat_map(|edge| &edge.shifts).for_each(|&(from, _)| uses[usize::from(from)] += 1);
        let undo = |&edge: &u32| {
            let edge = &self.automaton.edges[edge as usize];
            let leader = edge.shifts.iter().max_by_key(|&&(from, _)| (uses[usize::from(from)], NONE - from));
            let (mut slots, weight) = (edge.source.map(|source| (source, 0)), self.automaton.weight(edge));
            for shift in &edge.shifts {
                let pays =
                    partitioning == Partitioning::Each || partitioning == Partitioning::Leader && Some(shift) == leader;
                slots[usize::from(shift.1)].1 = weight * u8::from(pays);
            }
            Undo { control: edge.from, base: weight * u8::from(partitioning == Partitioning::Whole), slots }
        };
        self.automaton.incoming.iter().map(|edges| edges.iter().map(undo).collect()).collect()
    }

    /// Visits each placing of `pattern` that is part of a goal.
    fn goal_placings(&self, pattern: &[u8], mut visit: impl FnMut(u64)) {
        for goal in self.goals {
            let homes = self.homes(goal, pattern);
            let mut pending = std::vec![(u64::from(goal.control), 0u128, pattern.len())];
            while let Some((placing, taken, left)) = pending.pop() {
                match left.checked_sub(1) {
                    None => visit(placing),
                    Some(piece) => pending.extend(
                        members(homes[piece] & !taken)
                            .map(|cell| (placing << Retrograde::<N>::BITS | cell as u64, taken | 1 << cell, piece)),
                    ),
                }
            }
        }
    }

    /// The database of `pattern`, which must have a [`size`](Self::size).
    pub fn database(&self, pattern: &[u8], partitioning: Partitioning, threads: usize) -> Database<N> {
        let (mut offsets, mut len, mut stride) = (Vec::new(), self.automaton.slots.len() as u32, 0);
        for &piece in pattern {
            let mut row = [0; N];
            stride = core::mem::take(&mut len);
            for cell in self.orbit(piece) {
                (row[cell], len) = (len, len + stride);
            }
            offsets.push(row);
        }
        let mut entries = std::vec![FAR; len as usize];
        let cells = self.orbit(pattern[pattern.len() - 1]);
        let undos = self.undos(partitioning);
        let mut analysis = Retrograde::new(&offsets, &undos, cells.zip(entries.chunks_mut(stride as usize)));
        self.goal_placings(pattern, |placing| analysis.seed(placing));
        analysis.run(if len < THREAD_ENTRIES { 1 } else { threads });
        Database { pattern: pattern.to_vec(), offsets, entries }
    }
}
