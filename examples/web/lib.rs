//! The Sokoban pack for JavaScript. Every answer is a lookup in the tables that the compiler embedded.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

include!("../puzzles/sokoban.rs");

use sokoban::{GRAPH, LEVELS, Move, SOLUTIONS, State};

/// The fewest moves that win each level.
#[wasm_bindgen]
pub fn pars() -> Vec<usize> {
    SOLUTIONS.iter().map(|moves| moves.len()).collect()
}

/// One attempt at a level.
#[wasm_bindgen]
pub struct Game {
    state: State,
    earlier: Vec<State>,
}

#[wasm_bindgen]
impl Game {
    /// Starts a level, counted from 0.
    #[wasm_bindgen(constructor)]
    pub fn new(level: usize) -> Result<Self, JsError> {
        let &(_, state) = LEVELS.get(level).ok_or_else(|| JsError::new("there is no such level"))?;
        Ok(Self { state, earlier: Vec::new() })
    }

    /// Makes the move of that name, if it is legal and the level is not yet won.
    pub fn step(&mut self, name: &str) -> Result<(), JsError> {
        let mv: Move = name.parse()?;
        if let (Ok(next), Ok(false)) = (self.state.step(mv), self.state.is_goal()) {
            self.earlier.push(self.state);
            self.state = next;
        }
        Ok(())
    }

    /// Takes back the last move, if there was one.
    pub fn undo(&mut self) {
        self.state = self.earlier.pop().unwrap_or(self.state);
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
