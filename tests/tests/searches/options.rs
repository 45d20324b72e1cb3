//! The builder's options.

use std::cell::Cell;
use std::rc::Rc;

use reference::{bridge, hanoi, missionaries, sliding};
use solver::{NoSolution, Search};

use crate::every_search;

#[test]
fn options_come_in_any_order() {
    use hanoi::{Move, START, State};
    let (goal, allow) = (|s: State| s.b().len() == 3, |_: State, mv: Move, _: State| mv != Move::Shift(0, 1));
    let order = |_: State| Move::ALL.iter().rev().copied();
    let forwards = Search::new(START).until(goal).allow(allow).order(order).max_states(500).threads(2);
    let backwards = Search::new(START).threads(2).max_states(500).order(order).allow(allow).until(goal);
    assert_eq!(every_search(forwards), every_search(backwards));
    let solution = forwards.breadth_first().unwrap();
    assert!(goal(solution.states()[solution.moves().len()]) && !solution.moves().contains(&Move::Shift(0, 1)));
}

#[test]
fn allows_add_up_and_goals_and_orders_replace() {
    use missionaries::{Move::*, START};
    let search = Search::new(START).until(|_| true).until(|state| state != START).order(|_| [C]).order(|_| [CC, MC, C]);
    assert_eq!(search.breadth_first().unwrap().moves(), [CC]);
    let search = search.allow(|_, mv, _| mv != CC).allow(|_, mv, _| mv != MC);
    assert_eq!(search.breadth_first().unwrap().moves(), [C]);
    assert_eq!(search.order(|_| []).breadth_first(), Err(NoSolution::Unsolvable));
}

#[test]
fn closures_need_not_be_sync_on_one_thread() {
    let calls = Rc::new(Cell::new(0));
    let search = Search::new(missionaries::START).allow(|_, _, _| calls.replace(calls.get() + 1) < u32::MAX);
    assert_eq!(search.layers().unwrap().iter().sum::<u64>(), 16);
    assert_eq!(calls.get(), missionaries::GRAPH.transitions() as u32);
}

#[test]
fn a_repeated_move_is_tried_once() {
    let twice = |_| bridge::Move::ALL.iter().flat_map(|&mv| [mv, mv]).chain(bridge::Move::ALL.to_vec());
    let search = Search::new(bridge::GRAPH.start());
    assert_eq!(every_search(search.order(twice)), every_search(search));
    assert_eq!(search.order(twice).count_best(), Ok(Some(2)));
}

#[test]
fn an_ill_typed_move_is_tried_and_impossible() {
    use hanoi::{GRAPH, Move::Shift, START};
    let order = |_| [Shift(0, 3), Shift(200, 1), Shift(0, 2)];
    let solution = Search::new(START).order(order).until(|state| state != START).backtracking().unwrap();
    assert_eq!((solution.moves(), solution.stats().tried), (&[Shift(0, 2)][..], 3));
    assert_eq!(Search::new(GRAPH.start()).order(order).layers(), Ok(vec![1, 1]));
}

#[test]
fn the_watcher_sees_the_work_grow() {
    let mut seen = Vec::new();
    Search::new(sliding::GRAPH.start()).watch(|stats| seen.push(stats.expanded)).layers().unwrap();
    assert!(seen.len() > 2 && seen.is_sorted());
    assert_eq!(seen.last(), Some(&181_440));
}

#[test]
fn layers_count_from_the_nearest_of_several_starts() {
    let (start, goal) = (hanoi::GRAPH.start(), hanoi::GRAPH.nodes().find(|node| node.is_goal()).unwrap());
    let depth = |from, to: solver::Node<hanoi::State>| {
        Search::new(from).until(|state| state == to.state()).breadth_first().unwrap().moves().len()
    };
    let depths: Vec<_> = hanoi::GRAPH.nodes().map(|node| depth(start, node).min(depth(goal, node))).collect();
    let wanted: Vec<_> = (0..=*depths.iter().max().unwrap())
        .map(|depth| depths.iter().filter(|&&it| it == depth).count() as u64)
        .collect();
    assert_eq!(Search::from_all([start, goal, start]).layers(), Ok(wanted.clone()));
    assert_eq!(Search::from_all([start.state(), goal.state()]).threads(2).layers(), Ok(wanted));
    assert_eq!(Search::<hanoi::State>::from_all([]).layers(), Ok(vec![]));
}
