//! `Solver`, against `cheapest`.

mod any;
mod effects;
mod estimates;
mod lookalikes;
mod options;
mod proof;
mod puzzles;
mod random;

use std::collections::HashSet;

use solver::{Means, NoSolution, Puzzle, Search, Solution, Solver};

/// So little memory that the search from both ends gives way to the databases.
const SCANT: [usize; 2] = [3_000, 10_000];

/// The answer, and what it rests on.
fn solve<S: Puzzle>(solver: &Solver<S>, state: S) -> (Result<Solution<S>, NoSolution>, Means) {
    let mut means = None;
    let answer = solver.solve_watched(state, |stats| means = Some(stats.means));
    (answer, means.expect("the watcher hears of the end"))
}

/// Checks that solvers with much memory and with little give what `cheapest` gives, and tells by which means.
fn agree<S: Puzzle>(states: impl IntoIterator<Item = S>) -> HashSet<Means> {
    let (ample, scant) = (Solver::new(), SCANT.map(|bytes| Solver::new().memory(bytes).max_states(20_000).threads(2)));
    let steps =
        |answer: Result<Solution<S>, _>| answer.map(|it| (it.moves().to_vec(), it.states().to_vec(), it.cost()));
    let mut used = HashSet::new();
    for state in states {
        let expected = steps(Search::new(state).cheapest());
        for (solver, may_give_up) in [(&ample, false), (&scant[0], true), (&scant[1], true)] {
            let (answer, means) = solve(solver, state);
            if !may_give_up || answer != Err(NoSolution::OverBudget) {
                assert_eq!(steps(answer), expected, "{} from {state}, by {means:?}", S::NAME);
                used.insert(means);
            }
        }
    }
    used
}

/// Some states that the start leads to.
fn scrambles<S: Puzzle>(count: usize) -> Vec<S> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|walk| refal_solver_tests::scrambled(S::START, 200 + walk, &mut random)).collect()
}

fn seeds(default: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else { return 0..default };
    let (first, end) = range.split_once("..").expect("SEEDS is a range");
    first.parse().unwrap()..end.parse().unwrap()
}
