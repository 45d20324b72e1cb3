//! A panic in a closure unwinds the calling thread, and no more. An abort would end all of these tests.

use std::panic::{UnwindSafe, catch_unwind};

use reference::sliding::{GRAPH, Move, START, State};
use solver::{Search, Stats};

fn message<T>(search: impl FnOnce() -> T + UnwindSafe) -> &'static str {
    *catch_unwind(search).err().expect("a panic").downcast().unwrap()
}

fn watch(_: Stats) {
    panic!("watch")
}

/// Panics far enough from the start for threads to be at work.
fn trap(state: State) -> bool {
    assert!(GRAPH.node(state).unwrap().distance() != Some(12), "trap");
    true
}

#[test]
fn a_watcher_may_panic_at_any_call() {
    for threads in [1, 2] {
        let search = Search::new(START).threads(threads).watch(watch);
        assert_eq!(message(|| search.layers()), "watch");
        assert_eq!(message(|| search.max_states(5).breadth_first()), "watch");
    }
    assert_eq!(message(|| Search::new(START).watch(watch).iterative_deepening()), "watch");
}

#[test]
fn the_first_panic_wins_when_the_watcher_panics_too() {
    let near = GRAPH.start().solution().unwrap().nth(5).unwrap().1.state();
    for threads in [1, 2] {
        let search = Search::new(near).threads(threads).watch(watch);
        assert_eq!(message(|| search.until(|state| !trap(state)).breadth_first()), "trap");
        assert_eq!(message(|| search.allow(|_, _, next| trap(next)).layers()), "trap");
        assert_eq!(
            message(|| search.order(|state| Move::ALL.iter().copied().filter(move |_| trap(state))).layers()),
            "trap"
        );
    }
    let search = Search::new(near).watch(watch);
    assert_eq!(message(|| search.a_star(|_| panic!("estimate"))), "estimate");
    assert_eq!(message(|| search.ida_star(|_| panic!("estimate"))), "estimate");
    assert_eq!(
        message(|| search.until(|_| true).all_solutions().for_each(|it| assert!(it.is_err(), "reader"))),
        "reader"
    );
}
