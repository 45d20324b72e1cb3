//! Prints Turchin's solution of Missionaries and Cannibals. Nothing is searched here: the compiler solved the puzzle
//! in `../puzzles/missionaries.rs`, and this program walks the graph that it embedded.

include!("../puzzles/missionaries.rs");

use missionaries::{GRAPH, State};

fn main() {
    print!("{}", solution());
}

fn solution() -> String {
    let start = GRAPH.start();
    let Some(crossings) = start.solution() else { return "The problem has no solution\n".to_string() };
    let mut text = format!("The initial state: {}\n", show(start.state()));
    for (crew, node) in crossings {
        let state = node.state();
        text += &format!("{:2} crossing to {} bank: state {}\n", crew.to_string(), state.boat(), show(state));
    }
    text
}

/// A state as Turchin's program prints it.
fn show(state: State) -> String {
    format!("{} ({})({})", state.boat(), String::from_iter(&*state.left()), String::from_iter(&*state.right()))
}

#[test]
fn prints_what_turchins_program_does() {
    assert_eq!(solution(), include_str!("../../tests/expected/missionaries.txt"));
}
