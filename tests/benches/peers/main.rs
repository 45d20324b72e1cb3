//! Times each search against `pathfinding` with states packed by hand.
//!
//! `cargo bench -p refal-solver-tests --bench peers [-- NAME..]` runs the rows whose names contain any `NAME`.

mod baselines;
mod harness;

use std::hint::black_box;
use std::process::ExitCode;

use baselines::pack;
use harness::Table;
use pathfinding::prelude::{astar, bfs, bfs_reach, dijkstra, idastar};
use reference::tiles::{FIFTEEN_DISTANCES, FIFTEEN_GOAL, KORF_12, KORF_42, distances, manhattan};
use reference::{hanoi, leaper, missionaries, pancakes, pegs, sliding};
use solver::{NoSolution, Puzzle, Search, Solution};

solver::puzzle! {
    /// Nine pancakes, where a flip costs as much as it lifts.
    #[graph(runtime)]
    mod heavy_pancakes {
        state { stack: [1..=9; 9] }
        moves { Flip(2..=9) }
        start (2 4 6 8 1 3 9 5 7);
        goal  ([1..=9]);
        Try {
            Flip(s.n) (e.top^s.n e.rest) = (<Reverse e.top> e.rest);
            e._                          = Imposs;
        }
        Cost { Flip(s.n) t._ = s.n; }
    }

    /// Eighteen people cross a river, alone or in pairs.
    #[graph(runtime)]
    mod crowd {
        type Person = 0..=17;
        state { boat: L | R, left: {Person}, right: {Person} }
        moves { Row({Person; 1..=2}) }
        start L {[0..=17]} {};
        Try {
            Row({e.crew}) L {e.crew e.l} {e.r} = R {e.l} {e.crew e.r};
            Row({e.crew}) R {e.l} {e.crew e.r} = L {e.crew e.l} {e.r};
            e._                                = Imposs;
        }
    }

    /// Seven blocks on three stacks, in any order.
    #[graph(runtime)]
    mod stacks {
        state { piles: [[1..=7; ..=7]; 3] }
        moves { Shift(0..=2, 0..=2) }
        start (([1..=7]) () ());
        Try {
            Shift(s.a s.b) { piles[s.a]: (s.top e.rest), piles[s.b]: (e.below) }, if s.a != s.b
                = { piles[s.a]: (e.rest), piles[s.b]: (s.top e.below) };
            e._ = Imposs;
        }
    }

    /// Five jugs, each of which is poured until it is empty or the other is full.
    #[graph(runtime)]
    mod five_jugs {
        const SIZES = 120 67 53 41 29;
        state { water: [0..=120; 5] }
        moves { Pour(0..=4, 0..=4) }
        start (120 0 0 0 0);
        Try {
            Pour(s.a s.b) { water[s.a]: s.x, water[s.b]: s.y }, <Min s.x [SIZES[s.b] - s.y]>: s.n, if s.a != s.b && s.n > 0
                = { water[s.a]: [s.x - s.n], water[s.b]: [s.y + s.n] };
            e._ = Imposs;
        }
    }
}

const EIGHT_GOAL: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const EIGHT_DISTANCES: [[u8; 16]; 9] = distances(3, EIGHT_GOAL);
const TEN_DISCS: u64 = (1 << 10) - 1;

fn main() -> ExitCode {
    let mut table = Table::default();
    let (eight, stack) = (pack(sliding::START.board()), heavy_pancakes::START.stack());
    let two_by_five = sliding::two_by_five::START;
    let ten_discs = hanoi::four_pegs::ten_discs::START;

    layers(&mut table, "8-puzzle", sliding::START, eight, baselines::sliding::<3, 9>);
    layers(&mut table, "2x5-tiles", two_by_five, pack(two_by_five.board()), baselines::sliding::<5, 10>);
    layers(&mut table, "hanoi", ten_discs, TEN_DISCS, baselines::hanoi);
    layers(&mut table, "pancakes", pancakes::nine::START, pack(1..=9), baselines::pancakes::<9>);
    layers(&mut table, "pegs", pegs::six::START, baselines::triangle(6) - 1, baselines::pegs::<6>);
    layers(&mut table, "knight", leaper::wide::START, 0, baselines::knight::<500>);
    layers(&mut table, "crowd", crowd::START, 0, baselines::crowd::<18>);
    layers(&mut table, "stacks", stacks::START, 0o7_654_321, baselines::stacks);
    layers(&mut table, "jugs", five_jugs::START, 120, baselines::jugs);

    shortest(&mut table, "8-puzzle", sliding::START, [eight, pack(EIGHT_GOAL)], baselines::sliding::<3, 9>);
    shortest(&mut table, "hanoi", ten_discs, [TEN_DISCS, TEN_DISCS << 48], baselines::hanoi);
    let unsorted = pancakes::nine::State::new(stack).unwrap();
    shortest(&mut table, "pancakes", unsorted, [pack(stack), pack(1..=9)], baselines::pancakes::<9>);
    let sorted = pack(1..=9);
    table.add(
        "cheapest/heavy-pancakes",
        move || dijkstra(&pack(stack), |s| baselines::pancakes::<9>(s).zip(2u32..), |&s| s == sorted).unwrap().1.into(),
        || cost(Search::new(heavy_pancakes::START).cheapest()),
    );

    for (name, board) in [("korf-12", KORF_12), ("korf-42", KORF_42)] {
        let start = sliding::fifteen::State::new(board).unwrap();
        let ours = |state: sliding::fifteen::State| manhattan(&FIFTEEN_DISTANCES, state.board());
        let peer = |state: &u64| packed_manhattan(&FIFTEEN_DISTANCES, *state);
        let ends = [pack(board), pack(FIFTEEN_GOAL)];
        guided(&mut table, name, (start, ours), (ends, peer), baselines::sliding::<4, 16>);
    }
    let ours = |state: sliding::State| manhattan(&EIGHT_DISTANCES, state.board());
    let peer = |state: &u64| packed_manhattan(&EIGHT_DISTANCES, *state);
    let ends = [eight, pack(EIGHT_GOAL)];
    guided(&mut table, "8-puzzle", (sliding::START, ours), (ends, peer), baselines::sliding::<3, 9>);

    walk_the_missionaries(&mut table);
    look_up_boards(&mut table, 5_000);
    look_up_boards(&mut table, 50_000);
    table.run()
}

fn cost<S: Puzzle>(found: Result<Solution<S>, NoSolution>) -> u64 {
    found.unwrap().cost()
}

fn packed_manhattan<const CELLS: usize>(distances: &[[u8; 16]; CELLS], state: u64) -> u32 {
    (0..CELLS).map(|cell| u32::from(distances[cell][(state >> (4 * cell) & 15) as usize])).sum()
}

/// Counts all states, on one thread and on two.
fn layers<N, I>(table: &mut Table, name: &str, start: impl Puzzle, packed: N, next: impl Fn(&N) -> I + Copy + 'static)
where
    N: Copy + Eq + std::hash::Hash + 'static,
    I: Iterator<Item = N>,
{
    let peer = move || bfs_reach(packed, next).count() as u64;
    table.add(format!("layers/{name}"), peer, move || Search::new(start).layers().unwrap().iter().sum());
    table
        .add(format!("two-threads/{name}"), peer, move || Search::new(start).threads(2).layers().unwrap().iter().sum());
}

/// Solves a puzzle whose moves all cost 1, with no estimate.
fn shortest<I: Iterator<Item = u64>>(
    table: &mut Table,
    name: &str,
    start: impl Puzzle,
    [packed, goal]: [u64; 2],
    next: impl Fn(&u64) -> I + Copy + 'static,
) {
    table.add(
        format!("breadth_first/{name}"),
        move || bfs(&packed, next, |&state| state == goal).unwrap().len() as u64 - 1,
        move || cost(Search::new(start).breadth_first()),
    );
    table.add(
        format!("cheapest/{name}"),
        move || dijkstra(&packed, |state| next(state).map(|to| (to, 1u32)), |&state| state == goal).unwrap().1.into(),
        move || cost(Search::new(start).cheapest()),
    );
}

/// Solves a puzzle whose moves all cost 1, where each side has its own form of one estimate.
fn guided<S: Puzzle, I: Iterator<Item = u64>>(
    table: &mut Table,
    name: &str,
    (start, our_estimate): (S, impl Fn(S) -> u64 + Copy + 'static),
    ([packed, goal], estimate): ([u64; 2], impl Fn(&u64) -> u32 + Copy + 'static),
    next: impl Fn(&u64) -> I + Copy + 'static,
) {
    let next = move |state: &u64| next(state).map(|to| (to, 1));
    table.add(
        format!("a_star/{name}"),
        move || astar(&packed, next, estimate, |&state| state == goal).unwrap().1.into(),
        move || cost(Search::new(start).a_star(our_estimate)),
    );
    table.add(
        format!("ida_star/{name}"),
        move || idastar(&packed, next, estimate, |&state| state == goal).unwrap().1.into(),
        move || cost(Search::new(start).ida_star(our_estimate)),
    );
}

/// Goes through the solution of Missionaries and Cannibals, many times over.
fn walk_the_missionaries(table: &mut Table) {
    const TIMES: usize = 20_000;
    let search = || bfs(&black_box((3, 3, true)), baselines::missionaries, |&state| state == (0, 0, false)).unwrap();
    let walk = || black_box(missionaries::GRAPH.start()).solution().unwrap().map(black_box).count();
    table.add(
        "walk/missionaries",
        move || (0..TIMES).map(|_| black_box(search()).len() as u64 - 1).sum(),
        move || (0..TIMES).map(|_| walk() as u64).sum(),
    );
}

/// Solves random boards of the 8-puzzle. The peer's turn leaves the tables out of the cache, which a short run shows.
fn look_up_boards(table: &mut Table, count: usize) {
    let mut rng = fastrand::Rng::with_seed(8);
    let mut board = || sliding::GRAPH.get(rng.usize(..sliding::GRAPH.len())).unwrap().state();
    let boards: Vec<_> = (0..count).map(|_| board()).collect();
    let (packed, goal): (Vec<_>, _) = (boards.iter().map(|board| pack(board.board())).collect(), pack(EIGHT_GOAL));
    let search = move |board| {
        let next = |state: &u64| baselines::sliding::<3, 9>(state).map(|to| (to, 1));
        astar(&board, next, |&state| packed_manhattan(&EIGHT_DISTANCES, state), |&state| state == goal).unwrap().1
    };
    let look_up = |board| sliding::GRAPH.node(board).unwrap().solution().unwrap().map(black_box).count();
    table.add(
        format!("lookup/{count}-boards"),
        move || packed.iter().map(|&board| u64::from(search(board))).sum(),
        move || boards.iter().map(|&board| look_up(board) as u64).sum(),
    );
}
