//! Times the public calls that have no peer, on small and large inputs.
//!
//! `cargo bench -p refal-solver-tests --bench calls [-- NAME..]` runs the rows whose names contain any `NAME`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use reference::{bridge, hanoi, jtag, leaper, missionaries, pegs, queens, river, sliding, sokoban, two_phase_commit};
use solver::{Explored, Picture, Search};

struct Bench(Vec<String>);

impl Bench {
    /// Prints the best time of `work`, for each of the things that it says it did.
    fn time(&self, name: &str, each: &str, mut work: impl FnMut() -> usize) {
        if !self.0.is_empty() && !self.0.iter().any(|part| name.contains(part)) {
            return;
        }
        let (began, mut best) = (Instant::now(), f64::MAX);
        while began.elapsed() < Duration::from_millis(300) {
            let (round, mut count) = (Instant::now(), 0);
            for _ in 0..if best < 1e3 { 8 } else { 1 } {
                count += black_box(work());
            }
            best = best.min(round.elapsed().as_secs_f64() * 1e9 / count as f64);
        }
        println!("{name:36}{best:14.1} ns per {each}");
    }

    /// The calls on single states and on the whole graph.
    fn graph<S: Explored>(&self) {
        let (graph, name) = (S::GRAPH, |call: &str| format!("{call}/{}", S::NAME));
        let states: Vec<S> =
            graph.nodes().map(|node| node.state()).cycle().take(graph.len().clamp(1_000, 20_000)).collect();
        let texts: Vec<_> = states.iter().map(S::to_string).collect();
        let steps = |&state: &S| S::MOVES.iter().map(move |&mv| black_box(state.step(black_box(mv)).is_ok()));
        self.time(&name("step"), "move", || states.iter().flat_map(steps).count());
        self.time(&name("is_goal"), "state", || states.iter().map(|state| state.is_goal()).map(black_box).count());
        self.time(&name("print"), "state", || states.iter().map(|state| state.to_string()).map(black_box).count());
        self.time(&name("parse"), "state", || texts.iter().map(|text| text.parse::<S>()).map(black_box).count());
        self.time(&name("node"), "state", || states.iter().map(|&state| graph.node(state)).map(black_box).count());
        self.time(&name("edges"), "edge", || graph.nodes().flat_map(|node| node.edges()).map(black_box).count());
        let (search, mut scratch) = (Search::new(graph.start()), vec![0; graph.scratch_len()]);
        let whole = |found: bool| graph.len() + usize::from(black_box(found));
        self.time(&name("breadth_first_in"), "state", || whole(search.breadth_first_in(&mut scratch).is_ok()));
        self.time(&name("cheapest_in"), "state", || whole(search.cheapest_in(&mut scratch).is_ok()));
        self.time(&name("depth_first"), "state", || whole(search.depth_first().is_ok()));
        self.time(&name("count_best"), "state", || whole(search.count_best().is_ok()));
        self.time(&name("best_solutions"), "state", || whole(search.best_solutions().take(10).count() > 0));
        self.time(&name("picture"), "picture", || {
            [Picture::of::<S>().map(|it| it.dot() + &it.mermaid())].map(black_box).len()
        });
    }
}

fn main() {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    // Only `cargo bench` passes this.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    arguments.retain(|argument| !argument.starts_with('-'));
    let bench = Bench(arguments);
    bench.graph::<missionaries::State>();
    bench.graph::<bridge::State>();
    bench.graph::<river::crowd::State>();
    bench.graph::<queens::State>();
    bench.graph::<pegs::State>();
    bench.graph::<leaper::State>();
    bench.graph::<hanoi::four_pegs::State>();
    bench.graph::<two_phase_commit::five::State>();
    bench.graph::<sokoban::State>();
    bench.graph::<sliding::State>();

    let taps: Vec<_> = jtag::GRAPH.nodes().map(|node| node.state()).collect();
    let routes = |&from| taps.iter().map(move |&to| black_box(jtag::ROUTES.path(from, to).unwrap().count()));
    bench.time("route/jtag", "route", || taps.iter().flat_map(routes).count());
    let look_up = |node| sliding::GRAPH.node(node).unwrap().solution().unwrap().map(black_box).count();
    let boards: Vec<_> = sliding::GRAPH.nodes().map(|node| node.state()).collect();
    let shuffled: Vec<_> = (0..boards.len()).map(|place| boards[place * 7_919 % boards.len()]).collect();
    bench.time("solution/sliding", "board", || shuffled.iter().map(|&board| look_up(board)).map(black_box).count());
    for millions in [2, 20] {
        let search = Search::new(sliding::fifteen::START).max_states(millions * 1_000_000);
        bench.time(&format!("layers/fifteen, {millions} million"), "state", || {
            search.layers().map_or(millions as usize * 1_000_000, |_| 1)
        });
    }
}
