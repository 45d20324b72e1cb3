//! The choice of means, and the limits.

use reference::sliding::{self, fifteen};
use reference::tiles::KORF_42;
use reference::{bridge, missionaries};
use solver::search::Limit;
use solver::{Means, NoSolution, Search, Solver};

use crate::{agree, scrambles, solve};

#[test]
fn the_graph_answers_for_its_states() {
    assert_eq!(agree(missionaries::GRAPH.nodes().map(|node| node.state())), [Means::Graph].into());
    assert_eq!(agree([bridge::START]), [Means::Graph].into());
}

#[test]
fn a_state_outside_the_graph_gets_other_means() {
    let swapped: sliding::State = "(2 1 3 4 5 6 7 8 0)".parse().unwrap();
    assert_eq!(solve(&Solver::new(), swapped), (Err(NoSolution::Unsolvable), Means::Group));
}

#[test]
fn an_easy_board_costs_what_a_plain_search_does() {
    let board: fifteen::State = "(1 5 2 3 4 6 0 7 8 9 10 11 12 13 14 15)".parse().unwrap();
    assert_eq!(Solver::new().solve(board), Search::new(board).cheapest());
}

#[test]
fn a_limit_ends_the_search_and_is_named() {
    let board = fifteen::State::new(KORF_42).unwrap();
    let end = |solver: Solver<_>| {
        let mut last = None;
        assert_eq!(solver.solve_watched(board, |stats| last = Some(stats)), Err(NoSolution::OverBudget));
        last.unwrap()
    };
    for expansions in [0, 100, 5_000] {
        let stats = end(Solver::new().max_states(expansions));
        assert_eq!((stats.expanded, stats.limit), (expansions, Some(Limit::Expansions(expansions))));
    }
    assert_eq!(end(Solver::new().memory(1_000)).limit, Some(Limit::Bytes(1_000)));
}

#[test]
fn threads_may_share_a_solver() {
    let (shared, boards) = (&Solver::new(), scrambles::<fifteen::State>(4));
    std::thread::scope(|scope| {
        let answers: Vec<_> = boards.iter().map(|&board| scope.spawn(move || shared.solve(board).unwrap())).collect();
        for (answer, &board) in answers.into_iter().zip(&boards) {
            assert_eq!(answer.join().unwrap().moves(), Solver::new().solve(board).unwrap().moves());
        }
    });
}
