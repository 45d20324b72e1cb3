//! Graphs large enough for batches, growing tables and threads, against `pathfinding` and the compiler's own tables.

use std::collections::{HashSet, VecDeque};
use std::sync::Mutex;

use fastrand::Rng;
use pathfinding::prelude::{bfs_reach, dijkstra};
use solver::{NoSolution, Position, Puzzle, Search, Stats};

use crate::replay;

solver::puzzle! {
    /// Edges and costs that are as good as random.
    mod tangle {
        const SIZE = 20_011;
        const COSTS = 4;
        type Way = 1..=4;
        state { place: 0..=SIZE - 1 }
        moves { Go(Way) }
        start 1;
        goal  s.place, if s.place % 9_001 == 9_000;
        Try {
            Go(s.way) s.place, if (s.place / 3 + s.way) % 5 > 0 = [(s.place * (s.place % 97 + s.way) + s.way) % SIZE];
            e._ = Imposs;
        }
        Cost { Go(s.way) s.place = [(s.place * 7_919 + s.way * s.place / 5) % COSTS]; }

        /// Nearly every cost is different, and the states are too many for a bitmap.
        #[graph(runtime)]
        variant sparse {
            const COSTS = 100_003;
            state { place: 0..=1_000_000_000_000 }
        }
    }
}

fn successors<S: Puzzle>(&state: &S) -> impl Iterator<Item = (S, u64)> + use<S> {
    S::MOVES.iter().filter_map(move |&mv| Some((state.step(mv).ok()?, state.cost(mv).unwrap().into())))
}

/// Breadth-first search, one move at a time: whether it meets a goal, and its tried, expanded and stored.
fn plain_search<S: Puzzle>(goal: impl Fn(S) -> bool, budget: u64) -> (Result<(), NoSolution>, [u64; 3]) {
    let (mut seen, mut queue) = (HashSet::from([S::START]), VecDeque::from([S::START]));
    let (mut tried, mut expanded) = (0, 0);
    let outcome = 'search: loop {
        let Some(state) = queue.pop_front() else { break Err(NoSolution::Unsolvable) };
        if expanded == budget {
            break Err(NoSolution::OverBudget);
        }
        expanded += 1;
        for &mv in S::MOVES {
            tried += 1;
            if let Some(next) = state.step(mv).ok().filter(|&next| seen.insert(next)) {
                if goal(next) {
                    break 'search Ok(());
                }
                queue.push_back(next);
            }
        }
    };
    (outcome, [tried, expanded, seen.len() as u64])
}

pub fn check_against_peers<P: Position>(start: P) {
    let states: Vec<_> = bfs_reach(P::State::START, |state| successors(state).map(|(next, _)| next)).collect();
    assert!(states.len() > 15_000);
    // With little memory, keys are rewritten as in a large search.
    let search = Search::new(start).max_memory(6 << 20);
    assert_eq!(search.layers().unwrap().iter().sum::<u64>(), states.len() as u64);

    let mut rng = Rng::with_seed(3);
    for _ in 0..4 {
        let goal = states[rng.usize(1..states.len())];
        let search = search.until(|state| state == goal);
        let (_, cost) = dijkstra(&P::State::START, successors, |&state| state == goal).unwrap();
        for solution in [search.cheapest().unwrap(), search.a_star(|_| 0).unwrap()] {
            replay(&solution);
            assert_eq!((solution.cost(), solution.states().last()), (cost, Some(&goal)));
        }

        let budget = rng.u64(..2 * states.len() as u64);
        let (expected, alone) =
            (plain_search::<P::State>(|state| state == goal, budget), search.max_states(budget).breadth_first());
        for threads in [1, 2, 5] {
            let mut last = Stats::default();
            let found = search.max_states(budget).watch(|stats| last = stats).threads(threads).breadth_first();
            assert_eq!(found, alone);
            assert_eq!((found.map(|found| replay(&found)), [last.tried, last.expanded, last.stored]), expected);
        }
    }
}

#[test]
fn nodes_agree_with_peers() {
    check_against_peers(tangle::GRAPH.start());
}

#[test]
fn narrow_states_agree_with_peers() {
    check_against_peers(tangle::START);
}

#[test]
fn sparse_states_agree_with_peers() {
    check_against_peers(tangle::sparse::START);
}

#[test]
fn searches_agree_with_the_embedded_solutions() {
    let mut scratch = vec![0; tangle::GRAPH.scratch_len()];
    let distance = |state| tangle::GRAPH.node(state).unwrap().distance().unwrap_or(u64::MAX);
    for node in tangle::GRAPH.nodes().step_by(2_000) {
        let best: Vec<_> = node.solution().unwrap().collect();
        assert!(Search::new(node).cheapest_in(&mut scratch).unwrap().eq(best.iter().copied()));
        assert!(Search::new(node.state()).cheapest().unwrap().moves().iter().eq(best.iter().map(|step| &step.0)));
        let patchy = |state: tangle::State| distance(state) * u64::from(state.place() % 3) / 2;
        assert_eq!(Search::new(node).a_star(patchy).ok().map(|found| found.cost()), node.distance());
        assert_eq!(Search::new(node).ida_star(distance).ok().map(|found| found.cost()), node.distance());
    }
}

#[test]
fn threads_share_the_work_and_keep_the_layers() {
    let threads = Mutex::new(HashSet::new());
    let search = Search::new(tangle::sparse::START).threads(4).allow(|_, _, _| {
        threads.lock().unwrap().insert(std::thread::current().id());
        true
    });
    let layers = Search::new(tangle::sparse::START).layers();
    // A helper is not sure to get a turn in any one search.
    let shared = (0..100).any(|_| {
        assert_eq!(search.layers(), layers);
        threads.lock().unwrap().len() > 1
    });
    assert!(shared);
    assert_eq!(search.threads(0).layers(), layers);
    assert_eq!(search.threads(usize::MAX).layers(), layers);
}

#[test]
#[should_panic(expected = "a closure's own panic")]
fn a_panic_on_any_thread_reaches_the_caller() {
    let states = bfs_reach(tangle::START, |state| successors(state).map(|(next, _)| next));
    let doomed = { states }.nth(10_000).unwrap();
    let search = Search::new(tangle::START).allow(|state, _, _| state != doomed || panic!("a closure's own panic"));
    search.threads(4).layers().unwrap();
}
