//! Routes, against brute force and against published values.

use reference::jtag::{self, Move::*, Tap};
use solver::{Puzzle, Routes};

use crate::oracle::{best_paths, explore, follow};
use crate::puzzles::{point, streets, tangle};

solver::puzzle! {
    /// More pairs of states than 16 bits can count.
    #[graph(routes)]
    mod ring {
        state { at: 0..=258 }
        moves { On, Back }
        start 0;
        Try { On s.n = [(s.n + 1) % 259]; Back s.n = [(s.n + 258) % 259]; }
    }
}

#[test]
fn every_row_of_a_long_table_of_routes_is_found() {
    for (from, to) in (0..259).flat_map(|from| (0..259).map(move |to| (from, to))) {
        let ahead = (to + 259 - from) % 259;
        let wanted = (ahead > 0).then_some(if ahead < 130 { ring::Move::On } else { ring::Move::Back });
        assert_eq!(ring::ROUTES.next(ring::State::new(from).unwrap(), ring::State::new(to).unwrap()), wanted);
    }
}

fn check<S: Puzzle>(routes: Routes<S>) {
    let rows = explore::<S>();
    for &(to, _) in &rows {
        let best = best_paths(&rows, |state| state == to);
        for (row, &(from, _)) in rows.iter().enumerate() {
            let path: Option<Vec<_>> = follow::<S>(&best, row).map(|steps| steps.iter().map(|step| step.0).collect());
            assert_eq!(routes.path(from, to).map(Vec::from_iter), path, "{from} to {to}");
            assert_eq!(routes.next(from, to), path.and_then(|path| path.first().copied()), "{from} to {to}");
        }
    }
}

#[test]
fn routes_are_the_best_paths() {
    check(jtag::ROUTES);
    check(streets::ROUTES);
    check(tangle::ROUTES);
    check(tangle::free::ROUTES);
    check(tangle::dear::ROUTES);
    check(point::ROUTES);
}

#[test]
fn a_state_outside_the_graph_has_no_route() {
    let mut states = (0..97).map(|at| tangle::State::new(at).unwrap());
    let outside = states.find(|&state| tangle::GRAPH.node(state).is_none()).unwrap();
    for (from, to) in [(outside, tangle::START), (tangle::START, outside), (outside, outside)] {
        assert!(tangle::ROUTES.path(from, to).is_none());
        assert_eq!(tangle::ROUTES.next(from, to), None);
    }
}

#[test]
fn jtag_routes_are_unique_and_at_most_eight_moves() {
    let mut longest = 0;
    for (from, to) in jtag::GRAPH.nodes().flat_map(|from| jtag::GRAPH.nodes().map(move |to| (from, to))) {
        let len = jtag::ROUTES.path(from.state(), to.state()).unwrap().count();
        let ends =
            (0..len).fold(vec![from], |ends, _| ends.iter().flat_map(|end| end.edges()).map(|edge| edge.1).collect());
        assert_eq!(ends.iter().filter(|&&end| end == to).count(), 1, "{from:?} to {to:?}");
        longest = longest.max(len);
    }
    assert_eq!(longest, 8);

    let [idle, shift_ir] = [Tap::Idle, Tap::ShiftIr].map(|tap| jtag::State::new(tap).unwrap());
    assert!(jtag::ROUTES.path(idle, shift_ir).unwrap().eq([High, High, Low, Low]));
}
