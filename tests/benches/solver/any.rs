//! `solve_any` on puzzles that are beyond any search for the best, each with a new `Solver` on one thread.
//!
//! `cargo bench -p refal-solver-tests --bench solver -- any [FILE] [NAME..]` runs the rows whose names hold one of the
//! names, or all. `FILE` is the full path of some Sokoban levels, and a name may then be the number of one.

use std::time::Instant;
use std::{fs, iter};

use fastrand::Rng;
use reference::sokoban;
use solver::{Puzzle, Solver};

use crate::goals::{blocks, cube, cube_pieces, hanoi4, lights_out, solitaire, tiles24};
use crate::others::{ball_sort, burnt_pancakes, deliveries, knights, top_spin};

const STARTS: usize = 9;

pub fn run(arguments: &[String]) {
    let (files, names): (Vec<_>, Vec<_>) = arguments.iter().partition(|argument| argument.contains(['/', '\\']));
    let wants = |name: &str| names.is_empty() || names.iter().any(|part| name.contains(*part));
    println!("{:16}{:>8}{:>8}{:>8}{:>10}{:>10}{:>10}", "", "solved", "mean", "median", "first s", "later s", "most s");
    row(&wants, scrambles::<cube::State>(200));
    row(&wants, scrambles::<cube_pieces::State>(200));
    row(&wants, scrambles::<tiles24::State>(20_000));
    let towers: Vec<_> = scrambles::<blocks::twenty::State>(500).collect();
    let ratios = row(&wants, towers.iter().copied()).into_iter().zip(&towers);
    if let Some(most) = ratios.map(|(cost, towers)| cost as f64 / fewest_moves(&towers.on())).reduce(f64::max) {
        println!("  at most {most:.2} times the best");
    }
    row(&wants, iter::once(solitaire::START));
    row(&wants, iter::once(hanoi4::START));
    row(&wants, iter::once(lights_out::seven::START));
    row(&wants, scrambles::<burnt_pancakes::State>(200));
    row(&wants, scrambles::<top_spin::State>(5000));
    row(&wants, iter::once(ball_sort::START));
    row(&wants, iter::once(deliveries::START));
    row(&wants, iter::once(knights::START));

    for file in files {
        let text = fs::read_to_string(file).expect("the path of a file of levels");
        let (mut solved, mut count, mut most) = (0, 0, 0.0f64);
        for (level, number) in sokoban::State::read_levels(&text).zip(1..) {
            if wants("levels") || names.contains(&&number.to_string()) {
                let began = Instant::now();
                let cost = Solver::new().solve_any(level.unwrap()).map(|solution| solution.cost());
                let seconds = began.elapsed().as_secs_f64();
                if seconds > 3.0 {
                    println!("  level {number}: {cost:?} in {seconds:.1} s");
                }
                count += 1;
                (solved, most) = if cost.is_ok() { (solved + 1, most.max(seconds)) } else { (solved, most) };
            }
        }
        println!("levels: {solved} of {count}, the slowest in {most:.1} s");
    }
}

/// The ends of some random walks.
fn scrambles<S: Puzzle>(moves: usize) -> impl Iterator<Item = S> {
    let mut random = Rng::with_seed(1);
    let mut step = move |state: S| random.choice(state.legal_moves().collect::<Vec<_>>()).unwrap().unwrap().1;
    (0..STARTS).map(move |walk| (0..moves + walk).fold(S::START, |state, _| step(state)))
}

/// Prints how one solver fares from `starts`, and gives the costs of its solutions.
fn row<S: Puzzle>(wants: &dyn Fn(&str) -> bool, starts: impl Iterator<Item = S>) -> Vec<u64> {
    if !wants(S::NAME) {
        return Vec::new();
    }
    let (solver, mut costs, mut times) = (Solver::new(), Vec::new(), Vec::new());
    for start in starts {
        let began = Instant::now();
        costs.extend(solver.solve_any(start).map(|solution| solution.cost()));
        times.push(began.elapsed().as_secs_f64());
    }
    let (mut sorted, solved) = (costs.clone(), format!("{}/{}", costs.len(), times.len()));
    sorted.sort_unstable();
    let (mean, median) =
        (costs.iter().sum::<u64>() as f64 / costs.len() as f64, sorted.get(costs.len() / 2).unwrap_or(&0));
    let later = times[1..].iter().sum::<f64>() / (times.len() - 1).max(1) as f64;
    let (first, most) = (times[0], times.iter().copied().fold(0.0, f64::max));
    println!("{:16}{solved:>8}{mean:8.1}{median:8}{first:10.3}{later:10.3}{most:10.3}", S::NAME);
    costs
}

/// The fewest moves that build the one tower. A block that is not yet in it moves once, and first goes to the table if
/// it is above one that comes lower in the tower.
fn fewest_moves(on: &[u8]) -> f64 {
    let below = |block: usize| iter::successors(Some(block), |&above| on.get(above).map(|&it| it.into()));
    let moves = |block: usize| match below(block).eq(block..=on.len()) {
        true => 0,
        false => 1 + u8::from(below(block).any(|other| block < other && other < on.len())),
    };
    (0..on.len()).map(moves).map(f64::from).sum()
}
