//! The fair groups of each move.

use alloc::boxed::Box;

use crate::slices::{running_totals, zeros};
use crate::spec::{FairGroup, Spec};

/// A puzzle's fair groups, indexed by move.
pub(crate) struct Fairness<'a> {
    first_event: u32,
    pub all: &'a [FairGroup<'a>],
    /// Where the groups of each move begin in `groups`, and where the last one's end.
    pub starts: Box<[u32]>,
    pub groups: Box<[u32]>,
    /// Whether each move is possible in the state in hand; none is between calls.
    possible: Box<[bool]>,
}

impl<'a> Fairness<'a> {
    pub fn new(spec: &Spec<'a>) -> Self {
        let Spec { moves, first_event, fairness: groups, .. } = *spec;
        let mut starts = zeros::<u32>(moves + 1);
        for group in groups {
            group.moves.iter().for_each(|&mv| starts[mv as usize] += 1);
        }
        running_totals(&mut starts);
        let mut by_move = zeros(starts[moves] as usize);
        for (place, group) in groups.iter().enumerate() {
            for &mv in group.moves {
                starts[mv as usize] -= 1;
                by_move[starts[mv as usize] as usize] = place as u32;
            }
        }
        Self { first_event: first_event as u32, all: groups, starts, groups: by_move, possible: zeros(moves) }
    }

    /// The groups that `mv` is in.
    pub fn groups_of(&self, mv: u32) -> &[u32] {
        &self.groups[self.starts[mv as usize] as usize..self.starts[mv as usize + 1] as usize]
    }

    /// Says of each of the legal `moves` of one state whether it is an event that a solution may not count on.
    /// `changes` tells whether the move at a place changes the state.
    pub fn mark_uncertain(&mut self, moves: &[u32], changes: &dyn Fn(usize) -> bool, uncertain: &mut [bool]) {
        let mut place = 0;
        while place < moves.len() {
            self.possible[moves[place] as usize] = changes(place);
            place += 1;
        }
        while place > 0 {
            place -= 1;
            let (mv, is_possible) = (moves[place], &mut |mv| self.possible[mv as usize]);
            uncertain[place] = mv >= self.first_event
                && !self.groups_of(mv).iter().any(|&group| self.all[group as usize].ensures(mv, is_possible));
        }
        while place < moves.len() {
            self.possible[moves[place] as usize] = false;
            place += 1;
        }
    }
}
