//! A lower bound on the moves left: the greatest of several sums of pattern databases.

use core::ops::Range;
use std::sync::Arc;
use std::vec::Vec;

use super::automaton::{Automaton, Edge};
use super::database::Database;
use super::goals::Board;
use super::symmetry::Symmetry;
use crate::solver::random::Random;

/// How many boards are drawn to compare bounds.
const SAMPLES: usize = 256;
/// How many moves apart they are.
const SAMPLE_MOVES: usize = 16;

/// Databases whose entries may be added.
pub type Sum<const N: usize> = Vec<Arc<Database<N>>>;

/// At most `L` look-ups, each in a *lane* of a vector of indexes.
pub struct Heuristic<const N: usize, const L: usize> {
    /// The database of each lane.
    pub lanes: Vec<Arc<Database<N>>>,
    /// The lanes that are added, the strongest sum first.
    pub sums: Vec<Range<usize>>,
    /// The most by which a move lowers a sum.
    pub per_move: u32,
    /// For each piece and cell, what it adds to each index.
    offsets: Vec<[[u32; L]; N]>,
    /// For each control, the same.
    controls: Vec<[u32; L]>,
    /// For each edge, how that changes.
    crossings: Vec<[u32; L]>,
    /// The total of its bounds for the samples.
    pub score: u32,
}

/// Boards along a random walk from `start`.
pub fn samples<const N: usize>(automaton: &Automaton<N>, start: &Board<N>) -> Vec<Board<N>> {
    let (mut board, mut random) = (*start, Random::default());
    let sample = |_| {
        for _ in 0..SAMPLE_MOVES {
            let choice = random.below(automaton.outgoing[board.control as usize].len());
            let edge = automaton.leaving(board.control).nth(choice);
            board = edge.map_or(*start, |edge| Board { control: edge.to, pieces: edge.apply(&board.pieces) });
        }
        board
    };
    (0..SAMPLES).map(sample).collect()
}

impl<const N: usize, const L: usize> Heuristic<N, L> {
    /// Fills the lanes with images of `sums`, each time with that which most raises the bound for the `samples`.
    pub fn new(
        automaton: &Automaton<N>,
        sums: &[Sum<N>],
        per_move: u32,
        symmetries: &[Symmetry<N>],
        samples: &[Board<N>],
    ) -> Self {
        let mut heuristic = Self {
            lanes: Vec::new(),
            sums: Vec::new(),
            per_move,
            offsets: std::vec![[[0; L]; N]; N],
            controls: std::vec![[0; L]; automaton.slots.len()],
            crossings: Vec::new(),
            score: 0,
        };
        let mut candidates = Vec::new();
        for (symmetry, sum) in symmetries.iter().rev().flat_map(|symmetry| sums.iter().map(move |sum| (symmetry, sum)))
        {
            let bound =
                |board| sum.iter().map(|database| database.entry(board, symmetry)).sum::<u32>().div_ceil(per_move);
            candidates.push((sum, symmetry, samples.iter().map(bound).collect::<Vec<_>>()));
        }
        let mut bounds = std::vec![0; samples.len()];
        loop {
            let fitting = candidates.iter().filter(|(sum, ..)| heuristic.lanes.len() + sum.len() <= L);
            let scored = fitting.map(|it| (it.2.iter().zip(&bounds).map(|(a, b)| a.max(b)).sum::<u32>(), it));
            let best = scored.max_by_key(|&(score, _)| score);
            let Some((score, (sum, symmetry, own))) =
                best.filter(|best| best.0 > heuristic.score || heuristic.sums.is_empty())
            else {
                break;
            };
            bounds.iter_mut().zip(own).for_each(|(bound, &own)| *bound = own.max(*bound));
            heuristic.score = score;
            heuristic.add(sum, symmetry);
        }
        let crossing = |from: &[u32; L], to: &[u32; L]| core::array::from_fn(|lane| to[lane].wrapping_sub(from[lane]));
        let controls = &heuristic.controls;
        heuristic.crossings = automaton
            .edges
            .iter()
            .map(|edge| crossing(&controls[edge.from as usize], &controls[edge.to as usize]))
            .collect();
        heuristic
    }

    fn add(&mut self, sum: &Sum<N>, symmetry: &Symmetry<N>) {
        self.sums.push(self.lanes.len()..self.lanes.len() + sum.len());
        for database in sum {
            let lane = self.lanes.len();
            for (offsets, &image) in self.offsets.iter_mut().zip(&symmetry.pieces) {
                (0..N).for_each(|cell| offsets[cell][lane] = database.offset(image, symmetry.cells[cell]));
            }
            self.controls.iter_mut().zip(&symmetry.controls).for_each(|(offsets, &image)| offsets[lane] = image);
            self.lanes.push(database.clone());
        }
    }

    /// The index of a board in each lane.
    pub fn indexes(&self, board: &Board<N>) -> [u32; L] {
        let offsets = (0..N).filter_map(|cell| Some(self.offsets.get(usize::from(board.pieces[cell]))?[cell]));
        offsets.fold(self.controls[board.control as usize], |sum, offsets| {
            core::array::from_fn(|lane| sum[lane] + offsets[lane])
        })
    }

    /// The indexes of a board that has these `pieces`, after the edge at this place.
    #[inline(always)]
    pub fn after(&self, old: [u32; L], pieces: &[u8; N], place: u32, edge: &Edge<N>) -> [u32; L] {
        let (mut indexes, offsets) = (self.crossings[place as usize], &self.offsets[..N]);
        indexes.iter_mut().zip(old).for_each(|(index, old)| *index = index.wrapping_add(old));
        for &(from, to) in &edge.shifts {
            let (from, to) = (usize::from(from) % N, usize::from(to) % N);
            let offsets = &offsets[usize::from(pieces[from]) % N];
            for (lane, index) in indexes.iter_mut().enumerate() {
                *index = index.wrapping_add(offsets[to][lane]).wrapping_sub(offsets[from][lane]);
            }
        }
        indexes
    }

    /// The bound for a board that has these indexes.
    pub fn bound(&self, indexes: &[u32; L]) -> u32 {
        let entry = |lane: usize| u32::from(self.lanes[lane].entries[indexes[lane] as usize]);
        self.sums.iter().map(|lanes| lanes.clone().map(entry).sum::<u32>().div_ceil(self.per_move)).max().unwrap_or(0)
    }
}
