//! A solution that a search has found.

use alloc::vec::Vec;

use super::faults::traced;
use super::{NoSolution, Position, Stats};
use crate::Puzzle;

/// A start, and then each move's place in move order with where it leads.
pub(crate) type Route<P> = (P, Vec<(u64, P)>);

/// The route to the state numbered `end`. `origin` gives the state and the move that lead to each state but a start.
pub(crate) fn route_to<P>(
    end: u32,
    state: impl Fn(u32) -> P,
    mut origin: impl FnMut(u32) -> Option<(u32, u64)>,
) -> Route<P> {
    let (mut steps, mut at) = (Vec::new(), end);
    while let Some((parent, mv)) = origin(at) {
        steps.push((mv, state(at)));
        at = parent;
    }
    steps.reverse();
    (state(at), steps)
}

/// The moves from a search's start to a goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<S: Puzzle> {
    moves: Vec<S::Move>,
    states: Vec<S>,
    cost: u64,
    lower_bound: u64,
    stats: Stats,
}

impl<S: Puzzle> Solution<S> {
    /// The solution that takes `steps` from `start`. Each is a move's place in move order, and where it leads.
    pub(crate) fn new<P: Position<State = S>>(
        start: P,
        steps: impl ExactSizeIterator<Item = (u64, P)>,
        stats: Stats,
    ) -> Result<Self, NoSolution> {
        let (mut moves, mut states) = (Vec::with_capacity(steps.len()), Vec::with_capacity(steps.len() + 1));
        let (mut from, mut at, mut cost) = (start, start, 0);
        states.push(start.to_state());
        for step in steps {
            let (mv, to) = from.real_step(step, at);
            cost += at.edge_cost(mv).map_err(|fault| {
                let places = moves.iter().filter_map(|&mv| S::move_place(mv));
                traced(fault, states[0], places.zip(states[1..].iter().copied()), Some(mv))
            })?;
            moves.push(S::move_at(mv));
            states.push(to.to_state());
            (from, at) = (step.1, to);
        }
        Ok(Self { moves, states, cost, lower_bound: cost, stats })
    }

    /// The same, when all that is proved is that none has fewer moves.
    pub(crate) fn of_fewest_moves(self) -> Self {
        if S::facts().has_cost { self.bounded_by(0) } else { self }
    }

    #[cfg(feature = "std")]
    pub(crate) fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// The solution that follows a route.
    pub(crate) fn along<P: Position<State = S>>((start, steps): Route<P>, stats: Stats) -> Result<Self, NoSolution> {
        Self::new(start, steps.into_iter(), stats)
    }

    /// The same, when all that is proved is that none costs less than `bound`.
    pub(crate) fn bounded_by(self, bound: u64) -> Self {
        let least = u64::from(!S::facts().has_cost);
        Self { lower_bound: bound.max(least).min(self.cost), ..self }
    }

    /// The moves; none if the start is a goal.
    pub fn moves(&self) -> &[S::Move] {
        &self.moves
    }

    /// The start, as `Admiss` gave it back, and then the state after each move.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The sum of the moves' costs. Without a `Cost`, that is the number of moves.
    pub const fn cost(&self) -> u64 {
        self.cost
    }

    /// No solution costs less. It is [`cost`](Self::cost) where this one is proved to be of least cost.
    ///
    /// It speaks of the goals and moves that the search was given, and is as true as any estimate that guided it.
    pub const fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The work that the search had done when it found this solution.
    pub const fn stats(&self) -> Stats {
        self.stats
    }
}
