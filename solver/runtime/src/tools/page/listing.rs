//! Chooses the states that JSON and the page hold, and numbers them.
//!
//! The starts and levels come first, then their best solutions, then the other states, breadth first from all of
//! those. What lies beyond a dead end comes last. A state brings its best solution along, so hints lead to a goal.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::format;
use std::prelude::rust_2024::*;

use crate::Fault;
use crate::facts::Facts;
use crate::puzzle::Prospect;
use crate::tools::survey::Survey;
use crate::tools::view::{Level, Move, Origin, Run, State, View};

/// How many states are listed unless a limit is given.
pub const DEFAULT_LIMIT: usize = 200_000;
/// So many states are explored for each that is listed, so that their distances are known.
const EXPLORED_PER_LISTED: u64 = 10;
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
    pub facts: &'static Facts,
    /// The names in `moves` and `events`.
    pub declared_moves: Vec<String>,
    /// The moves that are legal in any of its states.
    pub move_names: BTreeMap<Move, String>,
    pub starts: Vec<StateId>,
    pub levels: Vec<(Level, StateId)>,
    pub entries: Vec<Entry>,
    /// The fields' values and the boards' rows, each once.
    pub texts: Vec<String>,
    /// The states of each run that was to be included.
    pub runs: Vec<Vec<StateId>>,
    /// How many states the whole graph has, if that is known.
    pub total: Option<usize>,
    pub is_whole: bool,
    /// Whether its dead ends and distances are only as true as `Estimate`.
    pub trusts_estimate: bool,
    /// Beside a run, the states in which the rules go wrong. They lack the move at fault, and may lack later ones.
    pub faults: Vec<(StateId, Fault)>,
}

/// One state.
pub struct Entry {
    pub fields: Vec<TextId>,
    /// None without a `Show`.
    pub rows: Vec<TextId>,
    pub is_goal: bool,
    pub prospect: Prospect,
    /// Whether its distance and hint are of a solution that may not be the best.
    pub is_unproved: bool,
    pub edges: Vec<Edge>,
}

pub struct Edge {
    pub mv: Move,
    pub cost: u32,
    /// `None` if that state is not listed.
    pub to: Option<StateId>,
}

impl Listing {
    /// Lists the states of `runs`, and others up to `limit` in all. With runs, a fault is listed too, and is no error.
    pub fn of(view: &dyn View, origin: &Origin, runs: &[Run], limit: usize) -> Result<Self, Fault> {
        let explored = (limit as u64).saturating_mul(EXPLORED_PER_LISTED);
        let survey = Survey::new(view, origin, explored).and_then(|mut it| it.deepen(origin, explored).map(|()| it));
        let survey = survey.or_else(|fault| runs.first().map(|_| Survey::blank(view)).ok_or(fault))?;
        let listing = Self {
            facts: view.facts(),
            declared_moves: view.move_names(),
            move_names: BTreeMap::new(),
            starts: Vec::new(),
            levels: Vec::new(),
            entries: Vec::new(),
            texts: Vec::new(),
            runs: Vec::new(),
            total: survey.size.filter(|_| !survey.is_winnable_only),
            is_whole: true,
            trusts_estimate: survey.trusts_estimate,
            faults: Vec::new(),
        };
        let (ids, text_ids, successors, open, dead_ends, bytes) = Default::default();
        Lister { view, survey, runs, limit, listing, ids, text_ids, successors, open, dead_ends, bytes }.list(origin)
    }

    /// A move that shows `Estimate` to be wrong, if that was trusted: it leads to a better solution than its state has.
    pub fn contradiction(&self) -> Option<String> {
        let distance = |entry: &Entry| match entry.prospect {
            Prospect::Winnable { distance, .. } => Some(distance),
            Prospect::DeadEnd => Some(u64::MAX),
            Prospect::Unknown => None,
        };
        self.entries.iter().filter(|entry| self.trusts_estimate && !entry.is_unproved).find_map(|entry| {
            entry.edges.iter().filter(|edge| edge.mv < self.facts.first_event).find_map(|edge| {
                let cost = distance(&self.entries[edge.to?.0])?.saturating_add(edge.cost.into());
                (cost < distance(entry)?).then(|| {
                    let state: Vec<_> = entry.fields.iter().map(|id| &*self.texts[id.0]).collect();
                    let (state, mv) = (state.join(" "), &self.move_names[&edge.mv]);
                    format!("`Estimate` is too high: it hides a solution from `{state}` that begins with `{mv}` and costs {cost}")
                })
            })
        })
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
    view: &'a dyn View,
    survey: Survey<'a, dyn View + 'a>,
    runs: &'a [Run],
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
    fn list(mut self, origin: &Origin) -> Result<Listing, Fault> {
        for run in self.runs {
            let states = run.states.iter().map(|state| self.add(state)).collect::<Result<_, _>>()?;
            self.listing.runs.push(states);
        }
        for start in &origin.starts {
            let id = self.add_if_room(start)?;
            self.listing.starts.extend(id);
        }
        for level in &origin.levels {
            let id = self.add_if_room(&level.state)?;
            self.listing.levels.extend(id.map(|id| (level.clone(), id)));
        }
        (0..self.listing.entries.len()).try_for_each(|root| self.add_solution(StateId(root)))?;
        while let Some(StateId(from)) = self.open.pop_front().or_else(|| self.dead_ends.pop_front()) {
            for (edge, next) in std::mem::take(&mut self.successors[from]).iter().enumerate() {
                let known = self.listing.entries.len();
                let to = if self.view.is_inside(next) { self.add_if_room(next)? } else { self.ids.get(next).copied() };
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
        let (id, view) = (StateId(self.listing.entries.len()), self.view);
        let (mut legal, mut edges, mut successors) = (Vec::new(), Vec::new(), Vec::new());
        if self.unless_faulty(id, view.legal_moves(state, &mut legal))?.is_none() {
            // The run may go on by a later move than the one at fault.
            let steps = self.runs.iter().flat_map(|run| run.moves.iter().zip(run.states.windows(2)));
            legal.extend(steps.filter(|(_, ends)| ends[0] == *state).map(|(&mv, ends)| (mv, ends[1].clone())));
            legal.sort();
            legal.dedup();
        }
        for (mv, next) in legal {
            let cost = self.unless_faulty(id, view.cost(state, mv))?.unwrap_or(0);
            edges.push(Edge { mv, cost, to: None });
            successors.push(next);
            self.listing.move_names.entry(mv).or_insert_with(|| view.show_move(mv));
        }
        // A successor that waits takes memory, though it takes no room on the page.
        self.bytes += edges.len() * (EDGE_BYTES + size_of_val(&*state.0) / 16);
        let fields = view.facts().fields.iter().map(|field| self.intern(&field.show(&state.0))).collect();
        let board = view.show_board(state);
        let rows = board.iter().flat_map(|rows| rows.split('\n')).map(|row| self.intern(row)).collect();
        let prospect = self.unless_faulty(id, self.survey.prospect(state))?.unwrap_or(Prospect::Unknown);
        let is_goal = prospect == Prospect::GOAL;
        if prospect == Prospect::DeadEnd { &mut self.dead_ends } else { &mut self.open }.push_back(id);
        let is_unproved = self.survey.unproved.contains(state);
        self.listing.entries.push(Entry { fields, rows, is_goal, prospect, is_unproved, edges });
        self.successors.push(successors);
        self.ids.insert(state.clone(), id);
        Ok(id)
    }

    fn unless_faulty<T>(&mut self, id: StateId, result: Result<T, Fault>) -> Result<Option<T>, Fault> {
        let Err(fault) = result else { return result.map(Some) };
        self.runs.first().ok_or(fault)?;
        self.listing.is_whole = false;
        if self.listing.faults.last().is_none_or(|last| last.0 != id) {
            self.listing.faults.push((id, fault));
        }
        Ok(None)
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
