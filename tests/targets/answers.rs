//! The questions. Each adds its answers to one text.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{Debug, Write};

use solver::{Explored, Node, Puzzle, Search};

use crate::puzzles::{bridge, depot, drive, missionaries, relay, sokoban, top_spin};

/// About how many nodes of each graph are printed.
const SAMPLE: usize = 60;

#[derive(Default)]
struct Answers(String);

pub fn all() -> String {
    let mut answers = Answers::default();
    answers.tables::<missionaries::State>();
    answers.tables::<bridge::State>();
    answers.tables::<drive::State>();
    answers.tables::<depot::State>();
    answers.tables::<sokoban::State>();
    answers.scratch_searches::<bridge::State>();
    answers.scratch_searches::<depot::State>();
    answers.heap_searches(bridge::START);
    answers.heap_searches(sokoban::LEVELS[2].1);
    answers.heap_searches(relay::START);
    answers.wide_moves();
    answers.routes();
    answers.values();
    answers.boards();
    answers.permutations();
    answers.0
}

impl Answers {
    fn say(&mut self, label: &str, answer: &dyn Debug) {
        writeln!(self.0, "{label}: {answer:?}").unwrap();
    }

    /// What the embedded tables and the generated code say of a sample of states, and their text form.
    fn tables<S: Explored>(&mut self) {
        self.say(S::NAME, &(S::GRAPH.len(), S::GRAPH.transitions(), S::GRAPH.table_sizes()));
        for node in S::GRAPH.nodes().step_by(S::GRAPH.len().div_ceil(SAMPLE)) {
            let state = node.state();
            let read = state.to_string().parse().ok();
            self.say("state", &format_args!("{state:#}"));
            self.say("read and looked up", &read.and_then(|state| S::GRAPH.node(state)).map(Node::index));
            self.say("hint", &(node.hint(), node.distance(), node.is_goal(), state.is_goal()));
            self.say("solution", &node.solution().map(moves));
            for &mv in S::MOVES {
                self.say("step", &(mv, state.step(mv), node.step(mv).map(Node::index), node.cost(mv)));
            }
        }
    }

    fn scratch_searches<S: Explored>(&mut self) {
        let mut scratch = vec![0; S::GRAPH.scratch_len()];
        for banned in S::MOVES {
            let search = || Search::new(S::GRAPH.start()).allow(move |_, mv, _| mv != *banned);
            self.say("breadth_first_in", &search().breadth_first_in(&mut scratch).map(moves));
            self.say("cheapest_in", &search().cheapest_in(&mut scratch).map(moves));
        }
    }

    fn heap_searches<S: Puzzle>(&mut self, start: S) {
        let search = || Search::new(start);
        for found in [search().breadth_first(), search().a_star(|_| 0)] {
            self.say("found", &found.as_ref().map(|found| (found.moves(), found.cost(), found.stats().expanded)));
        }
        self.say("layers", &search().layers());
        self.say("winnable", &search().winnable().map(|space| (space.len(), space.transitions())));
    }

    fn wide_moves(&mut self) {
        for node in relay::GRAPH.nodes() {
            self.say("legal", &(node.hint(), Vec::from_iter(node.state().legal_moves())));
            self.say("edges", &Vec::from_iter(node.edges().map(|(mv, next)| (mv, next.index()))));
        }
    }

    fn routes(&mut self) {
        let states = || drive::GRAPH.nodes().map(Node::state);
        for (from, to) in states().flat_map(|from| states().map(move |to| (from, to))) {
            self.say("route", &(from, to, drive::ROUTES.path(from, to).map(Vec::from_iter)));
        }
    }

    /// Fields as Rust values, a state built from them, and mistakes in text.
    fn values(&mut self) {
        for (_, node) in depot::GRAPH.start().solution().unwrap() {
            let state = node.state();
            let (sign, belt, sent) = (state.sign(), state.belt(), state.sent());
            self.say("fields", &(state.balance(), &sign[..], &belt[..], state.shelves(), &sent[..]));
            self.say("new", &depot::State::new(state.balance() * -3, &sign, &belt, state.shelves(), &sent));
        }
        for text in ["-4_294_967_297 () () ({} {}) {}", "0x2_0000_0000 () () ({} {}) {}", "0 (\"é🐍\")"] {
            self.say("parse", &text.parse::<depot::State>().map_err(|error| error.to_string()));
        }
    }

    fn boards(&mut self) {
        for (&(name, level), solution) in sokoban::LEVELS.iter().zip(sokoban::SOLUTIONS) {
            let rows = level.show().to_string();
            self.say(name, &(&rows, solution, sokoban::State::read(&rows) == Ok(level)));
        }
        for level in sokoban::State::read_levels("\u{feff}; Good\r\n#@$.#\r\n\r\n; Stray\r\n#@$é.#\r\n") {
            self.say("read", &level.map_err(|error| error.to_string()));
        }
    }

    /// Rules that only move things about, whose code works on lanes of a word.
    fn permutations(&mut self) {
        let mut state = top_spin::START;
        for at in [0, 5, 2, 9, 4, 11, 7, 1, 8, 3] {
            state = state.step(top_spin::Move::Spin(at)).unwrap();
            self.say("spin", &state);
        }
        #[cfg(feature = "std")]
        {
            let found = solver::Solver::new().solve(state);
            self.say("with std", &found.as_ref().map(|found| (found.cost(), found.stats().means)));
        }
    }
}

fn moves<M, N>(steps: impl Iterator<Item = (M, N)>) -> Vec<M> {
    steps.map(|(mv, _)| mv).collect()
}
