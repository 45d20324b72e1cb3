//! Moves that add fixed numbers to leaves, modulo their counts, as a linear system. Flipping bits is the case of two.
//!
//! Such moves commute, so a solution is how often each is made. A row holds what some moves add to each leaf that a
//! goal wants, and then how often each is made. Once the rows are in Howell's echelon form, those that begin among the
//! leaves give one solution, and the others span the null space, in which branch and bound finds the best.

use core::cmp::Reverse;
use std::vec::Vec;

use super::effects::Table;
use super::goal::code;
use crate::Puzzle;

/// The greatest modulus, so that products fit.
const MAX_MODULUS: u32 = 1 << 15;

/// A solution's cost, its moves, and how often it makes each. The best is the least.
type Rank = (u64, u64, Reverse<Vec<u32>>);

pub struct Outcome {
    /// The best moves that were found, by their places in move order.
    pub moves: Option<Vec<u64>>,
    /// Whether there are no better.
    pub is_complete: bool,
    pub expanded: u64,
}

#[inline]
pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[inline]
fn add(row: &mut [u32], times: u32, other: &[u32], modulus: u32) {
    let pairs = row.iter_mut().zip(other);
    if modulus.is_power_of_two() {
        pairs.for_each(|(own, other)| *own = (*own + times * other) & (modulus - 1));
    } else {
        pairs.for_each(|(own, other)| *own = (*own + times * other) % modulus);
    }
}

/// Rows that span the same, each with the first column in which it has no zero.
#[inline]
fn echelon(mut rows: Vec<Vec<u32>>, columns: usize, modulus: u32) -> Vec<(usize, Vec<u32>)> {
    let mut pivots = Vec::new();
    for column in 0..columns {
        let Some(first) = rows.iter().position(|row| row[column] != 0) else { continue };
        let mut pivot = rows.swap_remove(first);
        for row in &mut rows {
            // Euclid's algorithm.
            while row[column] != 0 {
                let times = row[column] / pivot[column];
                add(&mut row[column..], modulus - times, &pivot[column..], modulus);
                if row[column] != 0 {
                    core::mem::swap(row, &mut pivot);
                }
            }
        }
        let order = modulus / gcd(modulus, pivot[column]);
        rows.extend((order < modulus).then(|| pivot.iter().map(|entry| entry * order % modulus).collect()));
        pivots.push((column, pivot));
    }
    pivots
}

/// About how much work an expansion is.
pub fn price<S: Puzzle>() -> u64 {
    60 + 3 * S::facts().moves
}

/// What is found from `start` in about so many expansions, if the moves only add.
pub fn solve<S: Puzzle>(start: S, max_expansions: u64) -> Option<Outcome> {
    let table = Table::learn(start)?;
    let (leaves, effects, mut modulus) = (&table.goals.leaves, &table.effects, 1);
    for &leaf in &table.varying {
        let count = leaves[leaf].count as u32;
        let adds =
            |codes: &[u8]| (0..count).zip(codes).all(|(old, &new)| (old + u32::from(codes[0])) % count == new.into());
        modulus *= count / gcd(modulus, count);
        (modulus <= MAX_MODULUS && effects.iter().all(|effect| adds(&effect.fills[leaf].1))).then_some(())?;
    }
    let scaled = |leaf: usize, code: u64| (code * u64::from(modulus) / leaves[leaf].count) as u32 % modulus;

    let (mut best, mut expanded): (Option<Rank>, _) = (None, table.expanded);
    for way in table.ways(start)? {
        let row = |place: usize| {
            let added = way.iter().map(|&(leaf, _)| scaled(leaf, effects[place].fills[leaf].1[0].into()));
            added.chain((0..effects.len()).map(|other| u32::from(other == place) % modulus)).collect()
        };
        let rows = echelon((0..effects.len()).map(row).collect(), way.len() + effects.len(), modulus);
        let (basis, null_space) = rows.split_at(rows.partition_point(|row| row.0 < way.len()));
        let excess =
            |&(leaf, wanted): &(usize, u64)| scaled(leaf, code(start, &leaves[leaf]) + leaves[leaf].count - wanted);
        let mut sum: Vec<u32> = way.iter().map(excess).chain(effects.iter().map(|_| 0)).collect();
        for (column, row) in basis {
            let times = (0..modulus).find(|times| (sum[*column] + times * row[*column]).is_multiple_of(modulus));
            add(&mut sum, times.unwrap_or(0), row, modulus);
        }
        let counts = sum.split_off(way.len());
        let mut pending = Vec::from_iter(sum.iter().all(|&left| left == 0).then_some((0, counts)));
        // The first solution is always finished.
        while let Some((depth, mut counts)) = pending.pop().filter(|_| expanded <= max_expansions || best.is_none()) {
            expanded += 1;
            let settled = null_space.get(depth).map_or(counts.len(), |row| row.0 - way.len());
            let made = counts[..settled]
                .iter()
                .zip(effects)
                .map(|(&count, effect)| (u64::from(count), u64::from(effect.cost)));
            let (cost, moves) = made.fold((0, 0), |(cost, moves), (count, each)| (cost + count * each, moves + count));
            if best.as_ref().is_some_and(|best| (cost, moves) > (best.0, best.1)) {
                continue;
            }
            let Some((column, row)) = null_space.get(depth) else {
                best = best.into_iter().chain([(cost, moves, Reverse(counts))]).min();
                continue;
            };
            let first = pending.len();
            for _ in 0..modulus / gcd(modulus, row[*column]) {
                pending.push((depth + 1, counts.clone()));
                add(&mut counts, 1, &row[way.len()..], modulus);
            }
            pending[first..].sort_unstable_by_key(|(_, counts)| Reverse(counts[settled]));
        }
    }
    let moves = best.map(|(_, _, Reverse(counts))| {
        effects
            .iter()
            .zip(counts)
            .flat_map(|(effect, count)| core::iter::repeat_n(effect.mv.into(), count as usize))
            .collect()
    });
    Some(Outcome { moves, is_complete: expanded <= max_expansions, expanded: expanded.min(max_expansions) })
}
