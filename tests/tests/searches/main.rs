//! The searches, on nodes and on states.

mod conserved;
mod events;
mod faults;
mod large;
mod limits;
mod options;
mod panics;
mod published;
mod random;
mod wide;

use solver::search::{Rules, Workers};
use solver::{NoSolution, Position, Puzzle, Search, Solution, Stats};

type Found<S> = Result<Solution<S>, NoSolution>;

/// What each search for one solution gives, after its name. The guided ones get no guidance.
fn every_search<P, R, T>(search: Search<P, R, fn(Stats), T>) -> [(&'static str, Found<P::State>); 9]
where
    P: Position,
    R: Rules<P> + Copy,
    T: Workers<P, R> + Copy,
{
    let none = Err(NoSolution::Unsolvable);
    [
        ("backtracking", search.backtracking()),
        ("depth_first", search.depth_first()),
        ("breadth_first", search.breadth_first()),
        ("iterative_deepening", search.iterative_deepening()),
        ("cheapest", search.cheapest()),
        ("a_star", search.a_star(|_| 0)),
        ("ida_star", search.ida_star(|_| 0)),
        ("best_solutions", search.best_solutions().next().unwrap_or(none.clone())),
        ("all_solutions", search.all_solutions().next().unwrap_or(none)),
    ]
}

/// Checks that each move of `solution` leads to its next state, and that their costs add up.
fn replay<S: Puzzle>(solution: &Solution<S>) {
    assert_eq!(solution.states().len(), solution.moves().len() + 1);
    let mut cost = 0;
    for (pair, &mv) in solution.states().windows(2).zip(solution.moves()) {
        assert_eq!(pair[0].step(mv), Ok(pair[1]));
        cost += u64::from(pair[0].cost(mv).unwrap());
    }
    assert_eq!(solution.cost(), cost);
}
