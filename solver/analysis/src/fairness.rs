//! The fair groups of each move, and the rule for which events a solution may count on.

use alloc::boxed::Box;

use crate::slices::{running_totals, zeros};
use crate::spec::FairGroup;

/// A puzzle's fair groups, indexed by move.
#[derive(Clone, Debug)]
pub struct Fairness {
    first_event: u32,
    /// Whether each group is strong.
    pub(crate) strong: Box<[bool]>,
    /// Where the groups of each move begin in `groups`, and where the last one's end.
    pub(crate) starts: Box<[u32]>,
    pub(crate) groups: Box<[u32]>,
    /// How many moves of each group are possible in the state in hand; zeros between calls.
    possible: Box<[u32]>,
}

impl Fairness {
    /// Indexes `groups` for a puzzle with so many `moves`, of which those from `first_event` on are events.
    pub fn new(moves: usize, first_event: usize, groups: &[FairGroup<'_>]) -> Self {
        let (mut starts, mut strong) = (zeros::<u32>(moves + 1), zeros(groups.len()));
        for group in groups {
            group.moves.iter().for_each(|&mv| starts[mv as usize] += 1);
        }
        running_totals(&mut starts);
        let mut by_move = zeros(starts[moves] as usize);
        for (place, group) in groups.iter().enumerate() {
            strong[place] = group.strong;
            for &mv in group.moves {
                starts[mv as usize] -= 1;
                by_move[starts[mv as usize] as usize] = place as u32;
            }
        }
        Self { first_event: first_event as u32, strong, starts, groups: by_move, possible: zeros(groups.len()) }
    }

    /// The groups that `mv` is in.
    pub(crate) fn groups_of(&self, mv: u32) -> &[u32] {
        &self.groups[self.starts[mv as usize] as usize..self.starts[mv as usize + 1] as usize]
    }

    /// Says of each legal move of one state whether it is an event that a solution may not count on. It may count on
    /// one only where that is the one possible move of a fair group, and so is sure to come unless something else
    /// comes first.
    ///
    /// `moves` are in move order. `changes` tells whether the move at a place changes the state: one that does not is
    /// a pause, which fairness never asks for.
    pub fn mark_uncertain(&mut self, moves: &[u32], changes: &dyn Fn(usize) -> bool, uncertain: &mut [bool]) {
        uncertain.fill(false);
        if !matches!(moves, [.., last] if *last >= self.first_event) {
            return;
        }
        self.count_possible(moves, changes, 1);
        let mut place = moves.len();
        while place > 0 && moves[place - 1] >= self.first_event {
            place -= 1;
            let is_alone = self.groups_of(moves[place]).iter().any(|&group| self.possible[group as usize] == 1);
            uncertain[place] = !(is_alone && changes(place));
        }
        self.count_possible(moves, changes, -1);
    }

    fn count_possible(&mut self, moves: &[u32], changes: &dyn Fn(usize) -> bool, by: i32) {
        let mut place = 0;
        while place < moves.len() {
            let mv = moves[place] as usize;
            let (mut at, end) = (self.starts[mv] as usize, self.starts[mv + 1] as usize);
            if at < end && changes(place) {
                while at < end {
                    let possible = &mut self.possible[self.groups[at] as usize];
                    *possible = possible.wrapping_add_signed(by);
                    at += 1;
                }
            }
            place += 1;
        }
    }
}
