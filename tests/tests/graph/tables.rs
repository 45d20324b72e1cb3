//! The tables against the generated `step`, for every state and move.

use reference::{
    bridge, bulgarian, cellar, conversion, hanoi, jtag, jugs, knight, leaper, lights_out, missionaries, pancakes, pegs,
    quarry, queens, river, sliding, two_phase_commit, wolf_goat_cabbage,
};
use solver::{Explored, Graph, Puzzle};

use crate::mazes::whole;
use crate::oracle::{best_paths, explore, follow};
use crate::puzzles::{corners, islands, point, streets, tangle, wide};

solver::puzzle! {
    /// Dense states whose fields straddle the digits of a diagram: every other square of a board.
    mod bishop {
        const FILL = 1;

        state { x: 0..=100, fill: 0..=FILL, y: 0..=100 }
        moves { Go(0..=1, 0..=1) }
        start 0 FILL 0;
        goal 100 FILL 40;

        Try {
            Go(s.i s.j) s.x s.f s.y, if s.x != 100 * s.i && s.y != 100 * s.j
                = [s.x + 2 * s.i - 1] s.f [s.y + 2 * s.j - 1];
            e._ = Imposs;
        }

        /// States of exactly 64 bits.
        variant whole_word { const FILL = 1_125_899_906_842_623; }
    }

    /// So few holes that a sample takes the states for dense, but too many for a small diagram.
    mod sieve {
        state { at: 0..=16_383 }
        moves { Go(0..=3) }
        start 7;

        Try {
            Go(s.k) s.n = [(2 * s.n + s.k) % 16_384];
        }

        Admiss {
            s.n, if s.n * s.n % 16_411 % 25 == 0 = Imposs;
            s.n = s.n;
        }
    }
}

fn check<S: Explored>() {
    let rows = explore::<S>();
    let best = best_paths(&rows, |state| state.is_goal().unwrap());
    let nodes: Vec<_> = rows.iter().map(|row| S::GRAPH.node(row.0).expect("every state is found")).collect();
    assert_eq!(S::GRAPH.len(), rows.len(), "{}", S::NAME);
    assert_eq!(S::GRAPH.transitions(), rows.iter().map(|row| row.1.len()).sum::<usize>());
    assert_eq!(S::GRAPH.start().state(), S::START);
    assert!(S::GRAPH.nodes().map(|node| node.index()).eq(0..rows.len()));

    for (row, (state, edges)) in rows.iter().enumerate() {
        let node = nodes[row];
        assert_eq!((node.state(), Ok(node.is_goal())), (*state, state.is_goal()));
        assert!(node.edges().eq(edges.iter().map(|&(mv, to, _)| (mv, nodes[to]))), "{node:?}");
        for &mv in S::MOVES {
            let expected = edges.iter().find(|edge| edge.0 == mv).map(|&(_, to, cost)| (nodes[to], cost));
            assert_eq!((node.step(mv), node.cost(mv)), expected.unzip(), "{mv} from {state}");
        }
        assert_eq!(node.distance(), best[row].map(|path| path.0), "{node:?}");
        assert_eq!(node.hint(), best[row].and_then(|path| Some(path.2?.0)), "{node:?}");
        let solution = follow::<S>(&best, row).map(|steps| steps.iter().map(|&(mv, to)| (mv, nodes[to])).collect());
        assert_eq!(node.solution().map(Vec::from_iter), solution, "{node:?}");
    }
}

/// One test for each puzzle, which also holds its `SOLUTION` against its graph.
macro_rules! check {
    ($($test:ident: $($module:ident)::+;)*) => {$(
        #[test]
        fn $test() {
            use $($module)::+::{GRAPH, SOLUTION, State};
            check::<State>();
            let walked: Option<Vec<_>> = GRAPH.start().solution().map(|steps| steps.map(|step| step.0).collect());
            assert_eq!(SOLUTION, walked.as_deref());
        }
    )*};
}

check! {
    bridge: bridge;
    bridge_quicker: bridge::quicker;
    bulgarian: bulgarian;
    cellar: cellar;
    conversion: conversion;
    hanoi: hanoi;
    hanoi_four_pegs: hanoi::four_pegs;
    jtag: jtag;
    jugs: jugs;
    knight: knight;
    leaper: leaper;
    lights_out: lights_out;
    missionaries: missionaries;
    missionaries_four_pairs: missionaries::four_pairs;
    pancakes: pancakes;
    pegs: pegs;
    quarry: quarry;
    queens: queens;
    queens_three: queens::three;
    river: river;
    river_four_in_two: river::four_in_two;
    river_four_in_three: river::four_in_three;
    river_five_in_three: river::five_in_three;
    river_six_in_three: river::six_in_three;
    river_crowd: river::crowd;
    sliding: sliding;
    two_phase_commit: two_phase_commit;
    two_phase_commit_five: two_phase_commit::five;
    wolf_goat_cabbage: wolf_goat_cabbage;
    costs_with_zeros_and_ties: tangle;
    costs_all_zero: tangle::free;
    distances_past_32_bits: tangle::dear;
    costs_over_many_states: tangle::large;
    no_goal: streets;
    levels_apart_from_the_start: islands;
    states_of_several_words: wide;
    states_in_templates: whole;
    ranked_states: bishop;
    ranked_states_of_a_whole_word: bishop::whole_word;
    states_with_a_few_holes: sieve;
    one_state_of_no_bits: point;
    parallel_moves: corners;
    parallel_moves_with_costs: corners::priced;
}

#[test]
fn states_outside_the_graph_are_not_found() {
    for node in sliding::GRAPH.nodes().step_by(7) {
        // Swapping two tiles gives a board of the other parity.
        let mut board = node.state().board();
        let tiles = if board[..2].contains(&0) { 2 } else { 0 };
        board.swap(tiles, tiles + 1);
        assert_eq!(sliding::GRAPH.node(sliding::State::new(board).unwrap()), None);
    }
    let found = (0..=40).filter(|&at| islands::GRAPH.node(islands::State::new(at).unwrap()).is_some());
    assert_eq!(Vec::from_iter(found), [0, 1, 2, 3, 20, 21, 22, 23, 24, 25, 30, 31]);
}

#[test]
fn a_diagram_finds_only_the_states_of_the_graph() {
    use bishop::whole_word;
    for (x, y, fill) in (0..=100).flat_map(|x| (0..=100).flat_map(move |y| [(x, y, 0), (x, y, 1)])) {
        let is_inside = (x + y) % 2 == 0 && fill == 1;
        assert_eq!(bishop::GRAPH.node(bishop::State::new(x, fill, y).unwrap()).is_some(), is_inside);
        let state = whole_word::State::new(x, (1 << 50) - 2 + u64::from(fill), y).unwrap();
        assert_eq!(whole_word::GRAPH.node(state).is_some(), is_inside);
    }
}

#[test]
fn only_dense_states_are_ranked() {
    fn is_ranked<S: Explored>() -> bool {
        S::GRAPH.nodes().map(|node| node.state().to_words().as_ref()[0]).is_sorted()
    }
    assert!(is_ranked::<sliding::State>() && is_ranked::<bishop::State>() && is_ranked::<bishop::whole_word::State>());
    assert!(!is_ranked::<tangle::large::State>() && !is_ranked::<sieve::State>() && !is_ranked::<queens::State>());
}

#[test]
fn a_move_outside_its_type_is_not_legal() {
    assert_eq!(hanoi::GRAPH.start().step(hanoi::Move::Shift(0, 3)), None);
}

#[test]
fn the_graph_can_be_read_in_a_const() {
    const START: (usize, Option<u64>, Option<missionaries::Move>, bool) = {
        let start = missionaries::GRAPH.start();
        (missionaries::GRAPH.len(), start.distance(), start.hint(), start.is_goal())
    };
    assert_eq!(START, (16, Some(11), Some(missionaries::Move::CC), false));
}

#[test]
fn generic_code_can_ask_for_the_graph() {
    assert_eq!(Graph::<pancakes::State>::embedded().map(Graph::len), Some(5040));
    assert_eq!(Graph::<pancakes::nine::State>::embedded(), None);
    assert_eq!(missionaries::GRAPH.get(15).map(|node| node.index()), Some(15));
    assert_eq!(missionaries::GRAPH.get(16), None);
}

fn bytes<S: Puzzle>(graph: Graph<S>, except: &[&str]) -> usize {
    graph.table_sizes().iter().filter(|table| !except.contains(&table.0)).map(|table| table.1).sum()
}

#[test]
fn tables_are_small() {
    assert!((1..=1024).contains(&bytes(missionaries::GRAPH, &[])));
    for unread in ["solutions", "distances"] {
        assert!(bytes(sliding::GRAPH, &["edges", unread]) <= 8 * sliding::GRAPH.len());
    }
    assert!(bytes(sliding::GRAPH, &["states", "solutions", "distances", "edges"]) <= sliding::GRAPH.len());
    assert!(bytes(sliding::GRAPH, &[]) <= 18 * sliding::GRAPH.len());
}
