//! Chooses the states that JSON and the page hold, and numbers them.
//!
//! The starts and levels come first, then their best solutions, then the other states, breadth first from all of
//! those. What lies beyond a dead end comes last. A state brings its best solution along, so hints lead to a goal.

use std::collections::{HashMap, VecDeque};
use std::format;
use std::prelude::rust_2024::*;

use solver_analysis::Model as _;

use super::prospects::{Prospect, Prospects};
use crate::search::AsWritten;
use crate::search::space::adapters::Generated;
use crate::tables::graph::graph;
use crate::tools::erased::{Erased, Facts, Move, Origin, State};
use crate::{Fault, Puzzle};

/// How many states are listed unless a limit is given.
pub const DEFAULT_LIMIT: usize = 200_000;
/// About how many bytes of a page each state of the limit may take, which is what stops states that are very wide.
const BYTES_PER_STATE: usize = 400;
/// About how many a move takes, and a mention of a text.
const EDGE_BYTES: usize = 10;
const MENTION_BYTES: usize = 4;

/// A state's place in [`Listing::entries`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StateId(pub usize);

/// A text's place in [`Listing::texts`].
#[derive(Clone, Copy)]
pub struct TextId(pub usize);

/// Some or all of the states that an origin leads to, each with every legal move.
pub struct Listing {
    pub facts: Facts,
    pub field_names: Vec<&'static str>,
    pub move_names: Vec<String>,
    pub starts: Vec<StateId>,
    pub levels: Vec<(String, StateId)>,
    pub entries: Vec<Entry>,
    /// The fields' values and the boards' rows, each once.
    pub texts: Vec<String>,
    /// The states of the run that was to be included.
    pub run: Vec<StateId>,
    /// How many states the whole graph has, if that is known.
    pub total: Option<usize>,
    pub is_whole: bool,
}

/// One state.
pub struct Entry {
    pub fields: Vec<TextId>,
    /// None without a `Show`.
    pub rows: Vec<TextId>,
    pub is_goal: bool,
    pub prospect: Prospect,
    pub edges: Vec<Edge>,
}

pub struct Edge {
    pub mv: Move,
    pub cost: u32,
    /// `None` if that state is not listed.
    pub to: Option<StateId>,
}

/// The trace of a false claim.
#[derive(Default)]
pub struct Run {
    /// The first state, and the state after each move. None if no trace shows the claim to be false.
    pub states: Vec<State>,
    pub moves: Vec<Move>,
    /// As [`Violation::loop_start`](crate::Violation::loop_start).
    pub loop_start: Option<usize>,
}

impl Listing {
    /// Lists the states of `run`, and others up to `limit` in all.
    pub fn of<S: Puzzle>(origin: &Origin, run: &[State], limit: usize) -> Result<Self, Fault> {
        let prospects = Prospects::find::<S>(origin, limit)?;
        let puzzle = &graph::<S>();
        let listing = Self {
            facts: puzzle.facts(),
            field_names: S::FIELDS.iter().map(|field| field.owner.name()).collect(),
            move_names: (0..S::MOVES.len()).map(|mv| puzzle.show_move(mv)).collect(),
            starts: Vec::new(),
            levels: Vec::new(),
            entries: Vec::new(),
            texts: Vec::new(),
            run: Vec::new(),
            total: prospects.states,
            is_whole: true,
        };
        let show_fields = |state: &State| {
            Generated::<S, _>::new(&AsWritten, &mut |_| ()).show_fields(state.typed::<S>().to_words().as_ref())
        };
        let (ids, text_ids, successors, open, dead_ends, bytes) = Default::default();
        Lister { puzzle, show_fields, prospects, limit, listing, ids, text_ids, successors, open, dead_ends, bytes }
            .list(origin, run)
    }

    /// What it holds, if that is not everything: `1,000 of 181,440 states`.
    pub fn share(&self) -> Option<String> {
        let (listed, all) = (self.entries.len() as u64, solver_core::words::count);
        (!self.is_whole).then(|| match self.total {
            Some(total) => format!("{} of {}", solver_core::words::grouped(listed), all(total as u64, "state")),
            None => format!("{} of a larger graph", all(listed, "state")),
        })
    }
}

struct Lister<'a> {
    puzzle: &'a dyn Erased,
    show_fields: fn(&State) -> Vec<String>,
    prospects: Prospects,
    limit: usize,
    listing: Listing,
    ids: HashMap<State, StateId>,
    text_ids: HashMap<String, TextId>,
    /// Where the edges of each state lead, until it is expanded.
    successors: Vec<Vec<State>>,
    /// The states that wait to be expanded.
    open: VecDeque<StateId>,
    dead_ends: VecDeque<StateId>,
    bytes: usize,
}

impl Lister<'_> {
    fn list(mut self, origin: &Origin, run: &[State]) -> Result<Listing, Fault> {
        self.listing.run = run.iter().map(|state| self.add(state)).collect::<Result<_, _>>()?;
        for start in &origin.starts {
            let id = self.add_if_room(start)?;
            self.listing.starts.extend(id);
        }
        for (name, level) in &origin.levels {
            let id = self.add_if_room(level)?;
            self.listing.levels.extend(id.map(|id| (name.clone(), id)));
        }
        (0..self.listing.entries.len()).try_for_each(|root| self.add_solution(StateId(root)))?;
        while let Some(StateId(from)) = self.open.pop_front().or_else(|| self.dead_ends.pop_front()) {
            for (edge, next) in std::mem::take(&mut self.successors[from]).iter().enumerate() {
                let known = self.listing.entries.len();
                let to = self.add_if_room(next)?;
                self.listing.entries[from].edges[edge].to = to;
                if to == Some(StateId(known)) {
                    self.add_solution(StateId(known))?;
                }
            }
        }
        if self.listing.is_whole {
            self.listing.total = Some(self.listing.entries.len());
        }
        Ok(self.listing)
    }

    /// Follows hints from a state that is not yet expanded, until they come to one that was listed before.
    fn add_solution(&mut self, mut from: StateId) -> Result<(), Fault> {
        while let Entry { prospect: Prospect::Winnable { hint: Some(hint), .. }, edges, .. } =
            &self.listing.entries[from.0]
        {
            let edge = edges.iter().position(|edge| edge.mv == *hint).expect("a hint is legal");
            let (next, known) = (self.successors[from.0][edge].clone(), self.listing.entries.len());
            if self.add_if_room(&next)? != Some(StateId(known)) {
                break;
            }
            from = StateId(known);
        }
        Ok(())
    }

    fn add_if_room(&mut self, state: &State) -> Result<Option<StateId>, Fault> {
        let max_bytes = self.limit.max(DEFAULT_LIMIT).saturating_mul(BYTES_PER_STATE);
        if self.listing.entries.len() < self.limit.max(1) && self.bytes < max_bytes {
            return self.add(state).map(Some);
        }
        let id = self.ids.get(state).copied();
        self.listing.is_whole &= id.is_some();
        Ok(id)
    }

    fn add(&mut self, state: &State) -> Result<StateId, Fault> {
        if let Some(&id) = self.ids.get(state) {
            return Ok(id);
        }
        let (id, is_goal) = (StateId(self.listing.entries.len()), self.puzzle.is_goal(state)?);
        let (mut edges, mut successors) = (Vec::new(), Vec::new());
        for (mv, next) in self.puzzle.successors(state)? {
            edges.push(Edge { mv, cost: self.puzzle.cost(state, mv)?, to: None });
            successors.push(next);
        }
        // A successor that waits takes memory, though it takes no room on the page.
        self.bytes += edges.len() * (EDGE_BYTES + state.bytes() / 16);
        let fields = (self.show_fields)(state).iter().map(|value| self.intern(value)).collect();
        let board = self.puzzle.show_board(state);
        let rows = board.iter().flat_map(|rows| rows.split('\n')).map(|row| self.intern(row)).collect();
        let prospect =
            if is_goal { Prospect::Winnable { distance: 0, hint: None } } else { (self.prospects.of)(state) };
        if prospect == Prospect::DeadEnd { &mut self.dead_ends } else { &mut self.open }.push_back(id);
        self.listing.entries.push(Entry { fields, rows, is_goal, prospect, edges });
        self.successors.push(successors);
        self.ids.insert(state.clone(), id);
        Ok(id)
    }

    fn intern(&mut self, text: &str) -> TextId {
        self.bytes += MENTION_BYTES;
        self.text_ids.get(text).copied().unwrap_or_else(|| {
            let id = TextId(self.listing.texts.len());
            self.bytes += text.len();
            self.listing.texts.push(text.into());
            self.text_ids.insert(text.into(), id);
            id
        })
    }
}
