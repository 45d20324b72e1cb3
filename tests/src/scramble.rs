//! Random boards.

use solver::Puzzle;

/// `state` after so many `tries` of a random move. One that is not legal changes nothing.
pub fn scrambled<S: Puzzle>(state: S, tries: usize, random: &mut fastrand::Rng) -> S {
    (0..tries).fold(state, |state, _| state.step(S::MOVES[random.usize(..S::MOVES.len())]).unwrap_or(state))
}
