//! The Sokoban pack for JavaScript. Every answer is a lookup in the tables that the compiler embedded.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

include!("../puzzles/sokoban.rs");

use sokoban::{GRAPH, LEVELS, Move, SOLUTIONS, State, TITLES};

/// The fewest moves that win each level.
#[wasm_bindgen]
pub fn pars() -> Vec<usize> {
    SOLUTIONS.iter().map(|moves| moves.len()).collect()
}

/// The title of each level.
#[wasm_bindgen]
pub fn titles() -> Vec<String> {
    TITLES.iter().map(|&title| title.into()).collect()
}

/// One attempt at a level.
#[wasm_bindgen]
pub struct Game {
    state: State,
    /// Each move, and the state before it.
    earlier: Vec<(Move, State)>,
}

#[wasm_bindgen]
impl Game {
    /// Starts a level, counted from 0, and makes the moves of a save. If the level has been edited since, they end
    /// where one is no longer legal.
    #[wasm_bindgen(constructor)]
    pub fn new(level: usize, save: &str) -> Result<Self, JsError> {
        let &(_, state) = LEVELS.get(level).ok_or_else(|| JsError::new("there is no such level"))?;
        let mut game = Self { state, earlier: Vec::new() };
        for name in save.split_whitespace() {
            if !game.step(name) {
                break;
            }
        }
        Ok(game)
    }

    /// The moves so far. A saved state would hold the walls too, and be in no graph once one of them is edited.
    pub fn save(&self) -> String {
        self.earlier.iter().map(|(mv, _)| mv.to_string() + " ").collect()
    }

    /// Makes the move of that name, if it is legal and the level is not yet won. Tells whether it did.
    pub fn step(&mut self, name: &str) -> bool {
        let Ok(mv) = name.parse() else { return false };
        let (Ok(next), Ok(false)) = (self.state.step(mv), self.state.is_goal()) else { return false };
        self.earlier.push((mv, self.state));
        self.state = next;
        true
    }

    /// Takes back the last move, if there was one.
    pub fn undo(&mut self) {
        self.state = self.earlier.pop().map_or(self.state, |(_, state)| state);
    }

    /// How many moves have been made.
    pub fn moves(&self) -> usize {
        self.earlier.len()
    }

    /// The rows of the board, in the characters of the level file.
    pub fn board(&self) -> String {
        self.state.show().to_string()
    }

    /// The name of the best move, unless the level is won or stuck.
    pub fn hint(&self) -> Option<String> {
        Some(GRAPH.node(self.state)?.hint()?.to_string())
    }

    /// The fewest moves that win from here, unless none do: the graph has only the states that can be won.
    pub fn distance(&self) -> Option<u32> {
        GRAPH.node(self.state)?.distance()?.try_into().ok()
    }
}
