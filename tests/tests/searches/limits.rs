//! Budgets, scratch memory, long solutions and large counts.

use reference::{bridge, missionaries};
use solver::search::Limit;
use solver::{NoSolution, Position, Search, Stats};

use crate::every_search;

solver::puzzle! {
    mod corridor {
        const END = 100_000;
        state { n: 0..=END }
        moves { Back, On }
        start 0;
        goal  END;
        Try {
            Back s.n, if s.n > 0   = [s.n - 1];
            On   s.n, if s.n < END = [s.n + 1];
            e._                    = Imposs;
        }
        Cost { Back s._ = 0; On s._ = 4_000_000_000; }
    }

    /// Each step can be made in two ways.
    mod doubling {
        state { n: 0..=128 }
        moves { Left, Right }
        start 0;
        goal  128;
        Try { s._ 128 = Imposs; s._ s.n = [s.n + 1]; }
    }

    /// So many moves and words that the default budgets are small.
    #[graph(runtime)]
    mod heavy {
        state { n: 0..=18, ballast: [0..=4_294_967_295; 127] }
        moves { Add(0..=2047) }
        start 0 (0^127);
        Try { Add(s.k) s.n t.ballast, if s.n + s.k <= 18 = [s.n + s.k] t.ballast; e._ = Imposs; }
    }

    /// States of 4,096 bits, which never run out.
    #[graph(runtime)]
    mod endless {
        type Word = 0..=4_294_967_295;
        state { n: Word, ballast: [Word; 127] }
        moves { Branch(1..=8) }
        start 0 (0^127);
        Try { Branch(s.k) s.n t.ballast = [(s.n * 69_069 + s.k) % 4_294_967_296] t.ballast; }
    }
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

fn walks_the_corridor(start: impl Position) {
    for (name, found) in every_search(Search::new(start).max_states(200_000)) {
        let solution = found.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!((solution.moves().len(), solution.cost()), (100_000, 400_000_000_000_000), "{name}");
    }
    assert_eq!(Search::new(start).count_best(), Ok(Some(1)));
    assert_eq!(Search::new(start).threads(2).layers(), Ok(vec![1; 100_001]));
}

#[test]
fn a_solution_of_100_000_moves_is_found_on_a_small_stack() {
    on_a_small_stack(|| {
        walks_the_corridor(corridor::START);
        walks_the_corridor(corridor::GRAPH.start());
        let (search, mut scratch) = (Search::new(corridor::GRAPH.start()), vec![0; corridor::GRAPH.scratch_len()]);
        assert_eq!(search.breadth_first_in(&mut scratch).unwrap().count(), 100_000);
        assert_eq!(search.cheapest_in(&mut scratch).unwrap().count(), 100_000);
    });
}

#[test]
fn the_widest_states_are_searched_on_a_small_stack() {
    on_a_small_stack(|| {
        for (name, found) in every_search(Search::new(endless::START).until(|state| state.n() == 69_070)) {
            assert_eq!(found.unwrap().moves().len(), 2, "{name}");
        }
    });
}

#[test]
fn a_budget_counts_expansions_exactly() {
    let search = Search::new(bridge::START);
    for (place, (name, found)) in every_search(search).into_iter().enumerate() {
        let needed = found.as_ref().unwrap().stats().expanded;
        assert_eq!(every_search(search.max_states(needed))[place].1, found, "{name}");
        assert_eq!(every_search(search.max_states(needed - 1))[place].1, Err(NoSolution::OverBudget), "{name}");
    }
    for (name, found) in every_search(search.max_states(0).until(|_| true)) {
        assert_eq!(found.unwrap().states(), [bridge::START], "{name}");
    }
}

#[test]
fn a_spent_budget_is_never_taken_for_a_proof() {
    use missionaries::four_pairs::{GRAPH, START};
    let (enough, short) = (Search::new(START).max_states(11), Search::new(START).max_states(10));
    assert_eq!(enough.depth_first(), Err(NoSolution::Unsolvable));
    assert_eq!(enough.breadth_first(), Err(NoSolution::Unsolvable));
    assert_eq!(enough.count_best(), Ok(Some(0)));
    assert_eq!(enough.layers().unwrap().iter().sum::<u64>(), 11);
    for (name, found) in every_search(short) {
        assert_eq!(found, Err(NoSolution::OverBudget), "{name}");
    }
    assert_eq!(short.layers(), Err(NoSolution::OverBudget));
    assert_eq!(short.count_best(), Err(NoSolution::OverBudget));
    assert_eq!(short.all_solutions().count(), 1);

    let mut scratch = [0; GRAPH.scratch_len()];
    let mut within = |budget| Search::new(GRAPH.start()).max_states(budget).cheapest_in(&mut scratch).err();
    assert_eq!((within(10), within(11)), (Some(NoSolution::OverBudget), Some(NoSolution::Unsolvable)));
}

#[test]
fn the_default_limit_on_memory_outlasts_a_smaller_budget_of_expansions() {
    let mut last = Stats::default();
    let found = Search::new(endless::START).max_states(500_000).watch(|stats| last = stats).backtracking();
    assert_eq!((found, last.limit), (Err(NoSolution::OverBudget), Some(Limit::Bytes(1_200_000_000))));
    // Each state on the path keeps its eight successors, and a growing vector may take three times its length.
    assert!(last.stored > 100_000 && last.stored * 9 * 512 * 3 < 4_000_000_000, "{last:?}");
}

#[test]
fn a_spent_budget_names_its_limit_and_its_option() {
    let limit = |expansions, bytes| {
        let (search, last) =
            (Search::new(endless::START).max_states(expansions).max_memory(bytes), std::cell::Cell::new(None));
        let search = search.watch(|stats| last.set(stats.limit));
        let limits = [search.layers().err().and(last.take()), search.a_star(|_| 0).err().and(last.take())];
        assert_eq!(limits, [search.depth_first().err().and(last.take()); 2]);
        limits[0]
    };
    assert_eq!(limit(10, u64::MAX), Some(Limit::Expansions(10)));
    assert_eq!(limit(u64::MAX, 50_000), Some(Limit::Bytes(50_000)));
    let text = NoSolution::OverBudget.to_string();
    assert!(["max_states", "50 million", "max_memory", "1.2 GB"].iter().all(|part| text.contains(part)));
}

#[test]
fn a_search_that_keeps_only_its_path_has_a_larger_default_budget() {
    let expanded = std::cell::Cell::new(0);
    let search =
        Search::new(heavy::START).order(|_| (1..5).map(heavy::Move::Add)).watch(|stats| expanded.set(stats.expanded));
    assert_eq!(search.depth_first(), Err(NoSolution::Unsolvable));
    assert_eq!(search.backtracking(), Err(NoSolution::Unsolvable));
    // The default for other searches is 50 million times 200, over 2,048 moves and 64 words.
    assert!(expanded.get() > 76_294);
}

#[test]
fn scratch_that_is_too_small_is_an_error() {
    let (search, needed) = (Search::new(bridge::GRAPH.start()), bridge::GRAPH.scratch_len());
    let mut scratch = vec![0; needed + 1];
    assert_eq!(search.cheapest_in(&mut scratch).unwrap().len(), 5);
    for short in [0, needed - 1] {
        assert_eq!(search.cheapest_in(&mut scratch[..short]).err(), Some(NoSolution::ScratchTooSmall { needed }));
        assert_eq!(search.breadth_first_in(&mut scratch[..short]).err(), Some(NoSolution::ScratchTooSmall { needed }));
    }
}

#[test]
fn a_count_overflows_only_if_the_best_solutions_do() {
    let search = Search::new(doubling::START);
    assert_eq!(search.until(|state| state.n() == 127).count_best(), Ok(Some(1 << 127)));
    assert_eq!(search.count_best(), Ok(None));
    assert_eq!(search.until(|_| false).count_best(), Ok(Some(0)));
    assert_eq!((search.best_solutions().take(5).count(), search.all_solutions().take(5).count()), (5, 5));
}
