//! Puts the nodes of a state in canonical order.
//!
//! The nodes stand in a row that is cut into *cells* of those not yet told apart. A cell is *settled* if its nodes are
//! twins, so that to swap any two leaves the state as it is. With all cells settled, the row gives a state: a *leaf*.
//! Otherwise each node of the first unsettled cell is put first in turn. Nothing here depends on a node's number, so
//! all the states of a class have the same leaves.

use alloc::vec::Vec;
use core::ops::Range;

use super::reading::Reading;
use super::slots::Slots;

#[derive(Clone, Default)]
pub struct Partition {
    row: Vec<u16>,
    /// For each node, where its cell begins.
    cells: Vec<u16>,
}

impl Partition {
    /// The nodes in order, in cells that begin at `firsts`.
    pub fn new(firsts: &[usize]) -> Self {
        let cells: Vec<_> = firsts.windows(2).flat_map(|ends| (ends[0]..ends[1]).map(|_| ends[0] as u16)).collect();
        Self { row: (0..cells.len()).map(|node| node as u16).collect(), cells }
    }

    pub fn len(&self) -> usize {
        self.row.len()
    }

    /// Sorts each cell by `hashes`, and cuts it where they differ. Gives whether any was cut.
    fn split(&mut self, hashes: &[u64]) -> bool {
        let (row, cells) = (&mut self.row[..], &mut self.cells[..]);
        // A successor of a canonical state is nearly sorted already.
        for end in 1..row.len() {
            let (node, mut at) = (row[end], end);
            let (start, hash) = (usize::from(cells[usize::from(node)]), hashes[usize::from(node)]);
            while at > start && hashes[usize::from(row[at - 1])] > hash {
                row[at] = row[at - 1];
                at -= 1;
            }
            row[at] = node;
        }
        let (mut start, mut last, mut is_cut) = (0, 0, false);
        for (at, &node) in row.iter().enumerate() {
            let (cell, hash) = (&mut cells[usize::from(node)], hashes[usize::from(node)]);
            start = if usize::from(*cell) == at || hash != last { at as u16 } else { start };
            is_cut |= start != *cell;
            (*cell, last) = (start, hash);
        }
        is_cut
    }

    /// The same, with the node at `at` cut from the front of its `cell`.
    fn singling_out(&self, cell: &Range<usize>, at: usize) -> Self {
        let mut finer = self.clone();
        finer.row.swap(cell.start, at);
        finer.row[cell.start + 1..cell.end].iter().for_each(|&node| finer.cells[usize::from(node)] += 1);
        finer
    }

    /// In how many ways the nodes of each type can be dealt into its cells, or `u128::MAX` if there are very many.
    fn dealings(&self, types: &[u16]) -> u128 {
        let mut ways = 1u128;
        for (at, &node) in self.row.iter().enumerate() {
            let [of_type, of_cell] = [types, &self.cells].map(|starts| at + 1 - usize::from(starts[usize::from(node)]));
            let Some(more) = ways.checked_mul(of_type as u128) else { return u128::MAX };
            ways = if of_cell == 1 { more } else { more / of_cell as u128 };
        }
        ways
    }
}

#[derive(Default)]
pub struct Canonizer {
    hashes: Vec<u64>,
    places: Vec<u16>,
    /// The state's entries alone, once they are needed, and the same with two nodes swapped.
    unswapped: Vec<u64>,
    swapped: Vec<u64>,
    /// The leaves found so far, side by side.
    leaves: Vec<u64>,
    is_branching: bool,
}

/// A state that has been read, and whether the size of its class is wanted.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub slots: &'a Slots,
    /// The nodes in their own order, with a cell for each type.
    pub by_type: &'a Partition,
    pub reading: &'a Reading,
    pub state: &'a [u64],
    pub counts: bool,
}

impl Canonizer {
    /// Finds the leaves of a state. Gives the size of its class, if that is wanted.
    pub fn run(&mut self, subject: Subject<'_>, row: &mut Partition) -> u128 {
        let Subject { by_type, reading: Reading { profiles, others, .. }, .. } = subject;
        self.is_branching = false;
        self.leaves.clear();
        self.unswapped.clear();
        self.hashes.clear();
        self.hashes.extend(profiles.iter().zip(others).map(|(&profile, &others)| profile.wrapping_add(others)));
        self.places.resize(by_type.len(), 0);
        row.row.clone_from(&by_type.row);
        row.cells.clone_from(&by_type.cells);
        row.split(&self.hashes);
        self.below(subject, row)
    }

    pub fn least_leaf(&self, words: usize) -> &[u64] {
        if self.leaves.len() == words { &self.leaves } else { self.leaves.chunks(words).min().unwrap_or_default() }
    }

    /// Adds each different leaf that `partition` leads to. Gives the size of the class, times the number of ways in
    /// which the permutations that keep the state can move the nodes that were singled out.
    fn below(&mut self, subject: Subject<'_>, partition: &mut Partition) -> u128 {
        let Some(cell) = self.refine(subject, partition) else {
            // A lone leaf is compared with none.
            if !subject.counts || self.is_branching {
                self.add_leaf(subject, partition);
            }
            return if subject.counts { partition.dealings(&subject.by_type.cells) } else { 0 };
        };
        self.is_branching = true;
        let start = self.leaves.len();
        let size = self.below(subject, &mut partition.singling_out(&cell, cell.start));
        let (of_first, mut like_first) = (self.leaves.len() - start, 1);
        for at in cell.start + 1..cell.end {
            // One leaf shows whether a permutation that keeps the state takes this node to one that was tried.
            let (mut probe, end) = (partition.singling_out(&cell, at), self.leaves.len());
            while let Some(cell) = self.refine(subject, &mut probe) {
                probe = probe.singling_out(&cell, cell.start);
            }
            self.add_leaf(subject, &probe);
            let (known, leaf) = self.leaves[start..].split_at(end - start);
            let found = known.chunks(leaf.len()).position(|other| other == leaf);
            self.leaves.truncate(end);
            match found {
                Some(place) => like_first += u128::from(place * subject.state.len() < of_first),
                None => _ = self.below(subject, &mut partition.singling_out(&cell, at)),
            }
        }
        if size == u128::MAX { size } else { size / like_first }
    }

    /// Cuts the cells by their nodes' links for as long as that helps. Gives the first that is still unsettled.
    fn refine(&mut self, subject: Subject<'_>, partition: &mut Partition) -> Option<Range<usize>> {
        self.unsettled(subject, partition, false)?;
        loop {
            subject.reading.hash_links(&partition.cells, &mut self.hashes);
            let is_cut = partition.split(&self.hashes);
            let cell = self.unsettled(subject, partition, true)?;
            if !is_cut {
                return Some(cell);
            }
        }
    }

    /// The first cell whose nodes are not twins by their profiles alone nor, if it `swaps`, by trial.
    #[inline(always)]
    fn unsettled(&mut self, subject: Subject<'_>, partition: &Partition, swaps: bool) -> Option<Range<usize>> {
        let (Partition { row, cells }, Reading { profiles, others, .. }) = (partition, subject.reading);
        for at in 1..row.len() {
            let (before, node) = (usize::from(row[at - 1]), usize::from(row[at]));
            let start = cells[node];
            if start != cells[before] {
                continue;
            }
            let is_plain = others[node] | others[before] == 0;
            if profiles[node] != profiles[before] || !(is_plain || swaps && self.keeps_entries(subject, before, node)) {
                let len =
                    row[usize::from(start)..].iter().take_while(|&&node| cells[usize::from(node)] == start).count();
                return Some(start.into()..usize::from(start) + len);
            }
        }
        None
    }

    /// Whether to swap two nodes leaves the entries as they are.
    fn keeps_entries(&mut self, subject: Subject<'_>, left: usize, right: usize) -> bool {
        let Subject { slots, by_type, reading, state, .. } = subject;
        self.place(by_type, by_type);
        if self.unswapped.is_empty() {
            self.unswapped.resize(state.len(), 0);
            reading.write_entries(slots, &self.places, &mut self.unswapped);
        }
        self.places.swap(left, right);
        self.swapped.clear();
        self.swapped.resize(state.len(), 0);
        reading.write_entries(slots, &self.places, &mut self.swapped);
        self.swapped.iter().zip(&self.unswapped).all(|(swapped, word)| swapped == word)
    }

    /// Notes each node's place among those of its type in the row.
    #[inline(always)]
    fn place(&mut self, partition: &Partition, by_type: &Partition) {
        for (at, (&node, first)) in partition.row.iter().zip(&by_type.cells).enumerate() {
            self.places[usize::from(node)] = at as u16 - first;
        }
    }

    fn add_leaf(&mut self, Subject { slots, by_type, reading, state, .. }: Subject<'_>, partition: &Partition) {
        if partition.row.iter().enumerate().all(|(at, &node)| at == usize::from(node)) {
            return self.leaves.extend(state.iter().copied());
        }
        let end = self.leaves.len();
        self.place(partition, by_type);
        self.leaves.extend(state.iter().zip(&slots.fixed).map(|(word, fixed)| word & fixed));
        reading.write_profiles(slots, &partition.row, &mut self.leaves[end..]);
        reading.write_entries(slots, &self.places, &mut self.leaves[end..]);
    }
}
