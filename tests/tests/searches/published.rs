//! The values of Turchin's program, of the Prolog program, and of the literature on larger puzzles.

use std::collections::BTreeMap;

use reference::orders::permutations;
use reference::tiles::{FIFTEEN_DISTANCES, KORF_12, KORF_42, manhattan};
use reference::{conversion, hanoi, jtag, missionaries, pancakes, sliding};
use solver::{NoSolution, Search};

use crate::{every_search, replay};

#[test]
fn backtracking_finds_turchins_solution_in_33_tries() {
    use missionaries::Move::*;
    let solution = Search::new(missionaries::START).backtracking().unwrap();
    assert_eq!(solution.moves(), [CC, C, CC, C, MM, MC, MM, C, CC, M, MC]);
    assert_eq!(solution.stats().tried, 33);
    assert_eq!(Search::new(missionaries::GRAPH.start()).backtracking(), Ok(solution));
    assert_eq!(Search::new(missionaries::START).all_solutions().map(Result::unwrap).count(), 4);
}

#[test]
fn four_pairs_are_unsolvable_after_100_tries_or_55() {
    let search = Search::new(missionaries::four_pairs::START);
    for (name, found) in every_search(search) {
        assert_eq!(found, Err(NoSolution::Unsolvable), "{name}");
    }
    let mut tried = 0;
    search.watch(|stats| tried = stats.tried).backtracking().unwrap_err();
    assert_eq!(tried, 100);
    search.watch(|stats| tried = stats.tried).depth_first().unwrap_err();
    assert_eq!(tried, 55);
}

#[test]
fn turchins_exercise_takes_from_14_to_56_tries() {
    use missionaries::{Boat, GRAPH, Move, Move::*};
    let orders = permutations(Move::ALL);
    let mut by_tries = BTreeMap::<u64, Vec<_>>::new();
    for left in &orders {
        for right in &orders {
            let search = Search::new(GRAPH.start()).order(|s| if s.boat() == Boat::L { left } else { right }.clone());
            by_tries.entry(search.backtracking().unwrap().stats().tried).or_default().push([&left[..], &right[..]]);
        }
    }
    assert_eq!(by_tries.values().map(Vec::len).sum::<usize>(), 14_400);
    let (fewest, most) = (by_tries.pop_first().unwrap(), by_tries.pop_last().unwrap());
    assert_eq!((fewest.0, fewest.1.len(), most.0, most.1.len()), (14, 36, 56, 4));
    assert!(fewest.1.contains(&[&[CC, MM, MC, M, C], &[C, MC, MM, CC, M]]));
    assert!(most.1.contains(&[&[M, C, MC, MM, CC], &[MM, CC, MC, C, M]]));
}

#[test]
fn the_prolog_programs_searches_agree() {
    use conversion::Move::*;
    let search = Search::new(conversion::START);
    let moves = [MM, M, MM, M, CC, MC, CC, M, MM, M, MM];
    assert_eq!(search.depth_first().unwrap().moves(), moves);
    assert_eq!(search.breadth_first().unwrap().moves(), moves);
    assert_eq!(search.depth_first().unwrap().stats().tried, 25);
    assert_eq!(search.all_solutions().map(Result::unwrap).count(), 4);
    assert_eq!(search.count_best(), Ok(Some(4)));
}

#[test]
fn nine_pancakes_have_the_published_layers() {
    let layers = Search::new(pancakes::nine::START).threads(2).layers().unwrap();
    assert_eq!(layers, [1, 8, 56, 391, 2278, 10666, 38015, 93585, 132697, 79379, 5804]);
}

#[test]
fn ten_discs_on_four_pegs_take_49_moves() {
    let solution = Search::new(hanoi::four_pegs::ten_discs::START).threads(2).breadth_first().unwrap();
    replay(&solution);
    assert_eq!(solution.moves().len(), 49);
}

#[test]
fn two_by_five_tiles_have_the_published_size_and_depth() {
    let layers = Search::new(sliding::two_by_five::START).layers().unwrap();
    assert_eq!((layers.iter().sum::<u64>(), layers.len() - 1), (1_814_400, 55));
}

#[test]
fn korfs_boards_are_solved_within_the_default_budget() {
    let estimate = |state: sliding::fifteen::State| manhattan(&FIFTEEN_DISTANCES, state.board());
    for (board, moves) in [(KORF_12, 45), (KORF_42, 42)] {
        let search = Search::new(sliding::fifteen::State::new(board).unwrap());
        for solution in [search.a_star(estimate), search.ida_star(estimate)] {
            let solution = solution.unwrap();
            replay(&solution);
            assert_eq!((solution.cost(), solution.states()[moves].is_goal()), (moves as u64, Ok(true)));
        }
    }
}

#[test]
fn each_jtag_route_is_unique_and_at_most_8_moves() {
    let mut longest = 0;
    for from in jtag::GRAPH.nodes() {
        for to in jtag::GRAPH.nodes() {
            let search = Search::new(from).until(|state| state == to.state());
            assert_eq!(search.count_best(), Ok(Some(1)));
            longest = longest.max(search.breadth_first().unwrap().moves().len());
        }
    }
    assert_eq!(longest, 8);
}

#[test]
fn a_knight_reaches_the_squares_of_oeis_a018842() {
    let layers = Search::new(reference::leaper::START).layers().unwrap();
    assert_eq!(layers[..10], [1, 8, 32, 68, 96, 120, 148, 176, 204, 232]);
}
