//! A puzzle with its types erased, so that a program compiles pictures and commands once, however many puzzles it has.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::iter;

use crate::boards::draw;
use crate::generated::claims::Claims;
use crate::puzzle::{Compiled, Words};
use crate::search::faults::traced;
use crate::{Fault, Graph, NoSolution, Node, Puzzle, Solution};

/// A state's packed words.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(Box<[u64]>);

/// A move's place in move order.
pub type Move = usize;

/// Moves to a goal, each with the state that it leads to.
pub struct Path {
    pub steps: Vec<(Move, State)>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line reads it"))]
    pub cost: u64,
}

/// What is known of a puzzle without running it.
#[derive(Clone, Copy)]
pub struct Facts {
    pub name: &'static str,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line reads it"))]
    pub has_goal: bool,
    pub has_cost: bool,
    /// This move and all later ones are events.
    pub first_event: Move,
}

/// Where a graph begins. Each state has been through `Admiss`, and there is at least one.
#[derive(Clone, Default)]
pub struct Origin {
    pub starts: Vec<State>,
    pub levels: Vec<(String, State)>,
    /// Whether these are all the starts and levels of the rules.
    pub is_whole: bool,
}

impl Origin {
    pub fn of<S: Puzzle>() -> Self {
        let starts = S::STARTS.iter().map(|&start| State::of(start)).collect();
        let levels = S::LEVELS.iter().map(|&(name, state)| (name.to_string(), State::of(state))).collect();
        Self { starts, levels, is_whole: true }
    }

    /// The starts, and then the levels.
    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.starts.iter().chain(self.levels.iter().map(|(_, state)| state))
    }

    /// The state whose solution counts as the solution.
    pub fn first(&self) -> &State {
        self.states().next().expect("an origin has a state")
    }

    /// The embedded graph, if it holds every one of these states.
    pub fn graph<S: Puzzle>(&self) -> Option<Graph<S>> {
        Graph::embedded().filter(|_| self.is_whole || self.states().all(|state| state.node::<S>().is_some()))
    }
}

/// The rules and tables of some puzzle.
pub trait Erased {
    fn facts(&self) -> Facts;
    /// The state's text form.
    fn show_state(&self, state: &State) -> String;
    /// Its rows, if the rules draw it, with nothing in them that a terminal would obey.
    fn show_board(&self, state: &State) -> Option<String>;
    fn show_move(&self, mv: Move) -> String;
    fn is_goal(&self, state: &State) -> Result<bool, Fault>;
    fn successors(&self, state: &State) -> Result<Vec<(Move, State)>, Fault>;
    /// What a legal move costs.
    fn cost(&self, state: &State, mv: Move) -> Result<u32, Fault>;
    /// What the tables give as the state's distance, if they hold it.
    fn look_up_distance(&self, state: &State) -> Option<Option<u64>>;
    /// What the tables give as the state's best solution, if they hold it.
    fn look_up(&self, state: &State) -> Option<Result<Path, NoSolution>>;
}

/// A type that stands for one puzzle, and so can be [`Erased`].
pub trait Typed {
    type State: Puzzle;
}

impl<S: Puzzle> Typed for Graph<S> {
    type State = S;
}

impl State {
    pub fn of<S: Puzzle>(state: S) -> Self {
        Self(state.to_words().as_ref().into())
    }

    pub fn typed<S: Puzzle>(&self) -> S {
        let mut words = S::Words::ZERO;
        words.as_mut().copy_from_slice(&self.0);
        S::from_words(words)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    /// `fault`, as met in this state or in its move `mv`.
    pub fn trace<S: Puzzle>(&self, fault: Fault, mv: Option<Move>) -> Fault {
        traced(fault, self.typed::<S>(), [], mv.map(|mv| mv as u32))
    }

    pub fn node<S: Puzzle>(&self) -> Option<Node<S>> {
        Graph::embedded()?.node(self.typed())
    }
}

pub fn place<S: Puzzle>(mv: S::Move) -> Move {
    S::move_index(mv).expect("a move that was parsed or found is of its type")
}

impl Path {
    pub fn of<S: Puzzle>(found: &Solution<S>) -> Self {
        let mut steps = Vec::new();
        for (&mv, &to) in iter::zip(found.moves(), &found.states()[1..]) {
            steps.push((place::<S>(mv), State::of(to)));
        }
        Self { steps, cost: found.cost() }
    }
}

impl<T: Typed> Erased for T {
    fn facts(&self) -> Facts {
        let (name, first_event) = (T::State::NAME, T::State::FIRST_EVENT);
        Facts { name, has_goal: T::State::HAS_GOAL, has_cost: T::State::HAS_COST, first_event }
    }

    fn show_board(&self, state: &State) -> Option<String> {
        let rows = draw(state.typed::<T::State>())?;
        Some(rows.trim_end().replace(|character: char| character.is_control() && character != '\n', "\u{fffd}"))
    }

    fn show_state(&self, state: &State) -> String {
        state.typed::<T::State>().to_string()
    }

    fn show_move(&self, mv: Move) -> String {
        T::State::MOVES[mv].to_string()
    }

    fn is_goal(&self, state: &State) -> Result<bool, Fault> {
        state.typed::<T::State>().is_goal().map_err(|fault| state.trace::<T::State>(fault, None))
    }

    fn successors(&self, state: &State) -> Result<Vec<(Move, State)>, Fault> {
        let mut found = Vec::new();
        state
            .typed::<T::State>()
            .successors(|mv, next| found.push((mv, State::of(next))))
            .map_err(|(mv, fault)| state.trace::<T::State>(fault, Some(mv)))?;
        Ok(found)
    }

    fn cost(&self, state: &State, mv: Move) -> Result<u32, Fault> {
        state.typed::<T::State>().cost_at(mv).map_err(|fault| state.trace::<T::State>(fault, Some(mv)))
    }

    fn look_up_distance(&self, state: &State) -> Option<Option<u64>> {
        state.node::<T::State>().map(Node::distance)
    }

    fn look_up(&self, state: &State) -> Option<Result<Path, NoSolution>> {
        let node = state.node::<T::State>()?;
        let (Some(solution), Some(cost)) = (node.solution(), node.distance()) else {
            return Some(Err(NoSolution::Unsolvable));
        };
        let mut steps = Vec::new();
        for (mv, node) in solution {
            steps.push((place::<T::State>(mv), State::of(node.state())));
        }
        Some(Ok(Path { steps, cost }))
    }
}
