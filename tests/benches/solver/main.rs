//! Races `Solver`, with a new one for each run, so that all that it prepares is counted.
//!
//! `korf100.txt` has the hundred boards of Richard Korf's "Depth-first iterative-deepening" (1985), each after its
//! fewest moves.

mod any;
mod by_hand;
mod goals;
#[path = "../peers/harness.rs"]
mod harness;
mod others;

use std::process::ExitCode;

use harness::Table;
use refal_solver_tests::scrambled;
use reference::sliding::fifteen;
use solver::{NoSolution, Puzzle, Search, Solver};

solver::puzzle! {
    #[graph(runtime)]
    mod top_spin {
        const N = 14;
        state { ring: [1..=N; N] }
        moves { Spin(0..=N - 1) }
        start ([1..=N]);
        goal  ([1..=N]);
        Try {
            Spin(s.at) (e.1^s.at e.2), e.2 e.1: e.turned^4 e.rest, <Reverse e.turned> e.rest: e.3^[N - s.at] e.4
                = (e.4 e.3);
            e._ = Imposs;
        }
    }

    #[graph(runtime)]
    mod pancakes {
        const N = 13;
        state { stack: [1..=N; N] }
        moves { Flip(2..=N) }
        start ([1..=N]);
        goal  ([1..=N]);
        Try {
            Flip(s.n) (e.top^s.n e.rest) = (<Reverse e.top> e.rest);
            e._                          = Imposs;
        }
    }
}

/// Korf's boards, and the fewest moves of each.
fn korf() -> (Vec<[u8; 16]>, Vec<u64>) {
    let board = |line: &str| {
        let numbers: Vec<u8> = line.split_whitespace().map(|number| number.parse().unwrap()).collect();
        (<[u8; 16]>::try_from(&numbers[1..]).unwrap(), u64::from(numbers[0]))
    };
    include_str!("korf100.txt").lines().map(board).unzip()
}

fn solve_korf(threads: usize) -> u64 {
    let ((boards, fewest), solver) = (korf(), Solver::new().threads(threads).memory(256_000_000));
    let solve = |&board| solver.solve(fifteen::State::new(board).unwrap()).unwrap().cost();
    assert_eq!(boards.iter().map(solve).collect::<Vec<_>>(), fewest);
    fewest.iter().sum()
}

fn solve_ten<S: Puzzle>(threads: usize) -> u64 {
    let (solver, mut random) = (Solver::new().threads(threads), fastrand::Rng::with_seed(1));
    (0..10).map(|walk| solver.solve(scrambled(S::START, 1000 + walk, &mut random)).unwrap().cost()).sum()
}

fn refute(threads: usize) -> u64 {
    let swapped = fifteen::State::new([0, 2, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]).unwrap();
    assert_eq!(Solver::new().threads(threads).solve(swapped), Err(NoSolution::Unsolvable));
    0
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(("any", arguments)) = arguments.split_first().map(|(first, rest)| (first.as_str(), rest)) {
        any::run(arguments);
        return ExitCode::SUCCESS;
    }
    let mut table = Table::default();
    table.add("by hand/Korf's 100", || by_hand::fewest_moves(&korf().0).iter().sum(), || solve_korf(1));

    // The peer of these rows is `Solver` on one thread.
    table.add("threads/Korf's 100", || solve_korf(1), || solve_korf(2));
    table.add("threads/Top-Spin 14", || solve_ten::<top_spin::State>(1), || solve_ten::<top_spin::State>(2));
    table.add("threads/13 pancakes", || solve_ten::<pancakes::State>(1), || solve_ten::<pancakes::State>(2));
    table.add("threads/unsolvable", || refute(1), || refute(2));

    let mut random = fastrand::Rng::with_seed(1);
    let mut boards = std::iter::repeat_with(|| scrambled(fifteen::START, 50, &mut random));
    for moves in [4, 8, 10, 12, 16, 20] {
        let board = boards.find(|&board| Solver::new().solve(board).unwrap().cost() == moves).unwrap();
        let plain = move || Search::new(board).cheapest().unwrap().cost();
        table.add(format!("cheapest/{moves} moves"), plain, move || Solver::new().solve(board).unwrap().cost());
    }
    table.run()
}
