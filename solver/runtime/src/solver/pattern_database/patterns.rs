//! Chooses which pieces share a database. Any choice is sound; pieces that get in each other's way make the best.

use std::vec::Vec;

use super::automaton::NONE;
use super::database::{Abstraction, Partitioning};
use super::goals::wanted_kinds;
use crate::solver::random::Random;

/// Some pieces, which have a database.
pub type Pattern = Vec<u8>;

/// How many starts the search for compact patterns has.
const RESTARTS: usize = 24;

impl<const N: usize> Abstraction<'_, N> {
    /// The pieces that the goals want, each with the first cell that wants its kind, in the order of those cells.
    pub fn wanted_pieces(&self) -> Vec<(usize, u8)> {
        let wanted = wanted_kinds(self.goals);
        let kind = |piece: u8| self.pieces.kinds[usize::from(piece)];
        let home =
            |piece| self.goals.iter().find_map(|goal| goal.wanted.iter().position(|&wanted| wanted == kind(piece)));
        let pieces = (0..self.pieces.all.len() as u8).filter(|&piece| wanted >> kind(piece) & 1 == 1);
        let mut pieces: Vec<_> = pieces.filter_map(|piece| Some((home(piece)?, piece))).collect();
        pieces.sort_unstable();
        pieces
    }

    /// Patterns of up to `size` pieces that cover the wanted pieces, unlike the `earlier` ones. They have no piece in
    /// common, unless each pays the whole cost.
    pub fn patterns(&self, size: usize, partitioning: Partitioning, earlier: &[&Pattern]) -> Vec<Pattern> {
        let mut order = self.wanted_pieces();
        let (count, size) = (order.len(), size.min(order.len()));
        let kind = |piece: u8| self.pieces.kinds[usize::from(piece)];
        let round = earlier.len().div_ceil(count.div_ceil(size));
        order.rotate_left((round * size.div_ceil(2) + round / 2) % count);
        if partitioning == Partitioning::Whole {
            let patterns = count.div_ceil(size);
            let window =
                |first: usize| (0..size).map(|place| order[(first * count / patterns + place) % count].1).collect();
            return (0..patterns).map(window).collect();
        }
        let is_alone = |pair: &[(usize, u8)]| kind(pair[0].1) != kind(pair[1].1);
        if order.windows(2).all(is_alone) && self.automaton.mean_shifts() == 1 {
            self.make_compact(&mut order, size, earlier);
        }
        // Pieces that are alike stay together, or each pattern would count on the nearest homes.
        let mut patterns: Vec<Pattern> = Vec::new();
        for alike in order.chunk_by(|a, b| kind(a.1) == kind(b.1)).flat_map(|alike| alike.chunks(size)) {
            let pieces = alike.iter().map(|&(_, piece)| piece);
            match patterns.iter_mut().find(|pattern| pattern.len() + alike.len() <= size) {
                Some(pattern) => pattern.extend(pieces),
                None => patterns.push(pieces.collect()),
            }
        }
        patterns
    }

    /// Orders the pieces so that the homes of each `size` in turn are near each other, by swaps from several starts.
    fn make_compact(&self, order: &mut Vec<(usize, u8)>, size: usize, earlier: &[&Pattern]) {
        let distances = self.distances();
        let mut strain = std::vec![[0u32; N]; N];
        for &(home, piece) in order.iter() {
            for &(other_home, other) in order.iter() {
                let together = earlier.iter().filter(|pattern| pattern.contains(&piece) && pattern.contains(&other));
                let distance = u32::from(distances[home][other_home].min(distances[other_home][home]));
                strain[usize::from(piece)][usize::from(other)] = distance + together.count() as u32;
            }
        }
        let strain_at = |order: &[(usize, u8)], place: usize| -> u32 {
            let pattern = order.iter().skip(place / size * size).take(size).filter(|&other| *other != order[place]);
            pattern.map(|&(_, other)| strain[usize::from(order[place].1)][usize::from(other)]).sum()
        };
        let (mut trial, mut least, mut random) = (order.clone(), u32::MAX, Random::default());
        for _ in 0..(RESTARTS * 16 * 16 / (N * N)).max(2) {
            let mut improved = true;
            while core::mem::take(&mut improved) {
                for a in 0..trial.len() {
                    for b in (a / size + 1) * size..trial.len() {
                        let before = strain_at(&trial, a) + strain_at(&trial, b);
                        trial.swap(a, b);
                        if strain_at(&trial, a) + strain_at(&trial, b) < before {
                            improved = true;
                        } else {
                            trial.swap(a, b);
                        }
                    }
                }
            }
            let total = (0..trial.len()).map(|place| strain_at(&trial, place)).sum();
            if total < least {
                (least, *order) = (total, trial.clone());
            }
            (1..trial.len()).for_each(|place| trial.swap(place, random.below(place + 1)));
        }
    }

    /// The fewest shifts that take a piece from each cell to each other.
    fn distances(&self) -> Vec<[u8; N]> {
        let mut distances = std::vec![[NONE; N]; N];
        for &(from, to) in self.automaton.edges.iter().flat_map(|edge| &edge.shifts) {
            distances[usize::from(from)][usize::from(to)] = 1;
        }
        for via in 0..N {
            let onward = distances[via];
            for row in &mut distances {
                let first = row[via];
                row.iter_mut().zip(onward).for_each(|(known, rest)| *known = first.saturating_add(rest).min(*known));
            }
        }
        distances
    }
}
