//! Chooses the states and moves to draw, and their words.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::iter;

use super::{Arrow, Picture, PictureError, StateBox, Style};
use crate::erased::{Erased, Facts, Move, Path, State};
use crate::search::budget::BYTES;
use crate::{Fault, Graph, NoSolution, Puzzle, Search};

/// About how many bytes it takes to draw a state, besides its words, and to draw an arrow.
const STATE_BYTES: u64 = 1_500;
const ARROW_BYTES: u64 = 800;
/// The same for each move on an arrow.
const MOVE_BYTES: u64 = 32;
/// The most characters in a line, lines in a state or move, and moves on an arrow.
const LINE_WIDTH: usize = 40;
const MOST_LINES: usize = 8;
const MOST_MOVES: usize = 4;
/// Each state of a solution gets at most one neighbour for so many states of the limit, so that rows stay short.
const STATES_PER_NEIGHBOUR: usize = 25;

pub const fn arrow_limit(states: usize) -> usize {
    states.saturating_mul(4)
}

pub fn draw<S: Puzzle>(limit: usize) -> Result<Picture, PictureError> {
    let puzzle = &crate::graph::graph::<S>();
    let solution = if const { Graph::<S>::embedded().is_none() && S::HAS_GOAL } {
        match Search::new(S::START).admitted().cheapest() {
            Err(NoSolution::Fault(fault)) => return Err(fault.into()),
            found => found.ok().as_ref().map(Path::of),
        }
    } else {
        puzzle.look_up(&State::of(S::START)).and_then(Result::ok)
    };
    draw_with::<dyn Erased>(puzzle, solution.map(|path| path.steps), limit)
}

/// `P` is always `dyn Erased`. As a parameter, it keeps this code out of every build that draws no picture.
fn draw_with<P: Erased + ?Sized>(
    puzzle: &P,
    solution: Option<Vec<(Move, State)>>,
    limit: usize,
) -> Result<Picture, PictureError> {
    if let Some(selection) = Selection::whole(puzzle, limit)? {
        let picture = selection.picture(solution.as_deref().unwrap_or_default(), true)?;
        if picture.arrows.len() <= arrow_limit(limit) {
            return Ok(picture);
        }
    }
    let solution = solution.ok_or(PictureError::TooLarge { limit })?;
    if solution.len() >= limit {
        return Err(PictureError::TooLong { states: solution.len() + 1, limit });
    }
    Ok(Selection::around(puzzle, &solution, limit)?.picture(&solution, false)?)
}

/// The states to draw, numbered as they were added.
struct Selection<'a, P: ?Sized> {
    puzzle: &'a P,
    facts: Facts,
    states: Vec<State>,
    numbers: BTreeMap<State, usize>,
    /// The moves to draw from one state to another.
    moves: BTreeMap<(usize, usize), Vec<Move>>,
    /// The states that have other moves too.
    cut: BTreeSet<usize>,
}

impl<'a, P: Erased + ?Sized> Selection<'a, P> {
    fn new(puzzle: &'a P, path: &[(Move, State)]) -> Self {
        let (states, numbers, moves, cut) = Default::default();
        let mut selection = Self { puzzle, facts: puzzle.facts(), states, numbers, moves, cut };
        selection.add(selection.facts.start.clone());
        for (_, state) in path {
            selection.add(state.clone());
        }
        selection
    }

    fn add(&mut self, state: State) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    /// Everything, breadth first, unless there are more than `limit` states or than the default budget has room for.
    fn whole(puzzle: &'a P, limit: usize) -> Result<Option<Self>, Fault> {
        let mut selection = Self::new(puzzle, &[]);
        let (Facts { start, levels, .. }, mut from) = (puzzle.facts(), 0);
        let (state_bytes, mut moves) = (STATE_BYTES + 2 * start.bytes() as u64, 0);
        for root in iter::once(start).chain(levels.into_iter().map(|(_, level)| level)) {
            selection.add(root);
            while let Some(state) = selection.states.get(from) {
                let bytes = selection.states.len() as u64 * state_bytes
                    + selection.moves.len() as u64 * ARROW_BYTES
                    + moves * MOVE_BYTES;
                if selection.states.len() > limit || bytes > BYTES {
                    return Ok(None);
                }
                for (mv, next) in puzzle.successors(state)? {
                    let to = selection.add(next);
                    selection.moves.entry((from, to)).or_default().push(mv);
                    moves += 1;
                }
                from += 1;
            }
        }
        Ok(Some(selection))
    }

    /// The solution, and as many neighbours of each of its states as leave room for the others'.
    fn around(puzzle: &'a P, solution: &[(Move, State)], limit: usize) -> Result<Self, Fault> {
        let mut selection = Self::new(puzzle, solution);
        let on_path = selection.states.len();
        let share = ((limit - on_path) / on_path).min(limit.div_ceil(STATES_PER_NEIGHBOUR));
        let mut drawn: BTreeSet<_> = (1..on_path).map(|to| (to - 1, to)).collect();
        for from in 0..on_path {
            let mut room = share;
            for (_, next) in puzzle.successors(&selection.states[from])? {
                if room > 0 && selection.numbers.get(&next).is_none_or(|&to| to >= on_path) {
                    room -= usize::from(drawn.insert((from, selection.add(next))));
                }
            }
        }
        for (from, state) in selection.states.iter().enumerate() {
            for (mv, next) in puzzle.successors(state)? {
                match selection.numbers.get(&next) {
                    Some(&to) if drawn.contains(&(from, to)) || drawn.contains(&(to, from)) => {
                        selection.moves.entry((from, to)).or_default().push(mv);
                    }
                    _ => _ = selection.cut.insert(from),
                }
            }
        }
        Ok(selection)
    }

    /// Whether each state is known to have no way to a goal.
    fn dead_ends(&self, goals: &[bool]) -> Vec<bool> {
        if self.facts.nodes.is_some() {
            let is_dead = |state| self.facts.has_goal && self.puzzle.look_up_distance(state) == Some(None);
            return self.states.iter().map(is_dead).collect();
        }
        let arrivals: BTreeSet<_> = self.moves.keys().map(|&(from, to)| (to, from)).collect();
        let mut dead = vec![self.facts.has_goal; goals.len()];
        let mut alive: Vec<_> = (0..goals.len()).filter(|state| goals[*state] || self.cut.contains(state)).collect();
        while let Some(state) = alive.pop() {
            if core::mem::replace(&mut dead[state], false) {
                alive.extend(arrivals.range((state, 0)..(state + 1, 0)).map(|&(_, from)| from));
            }
        }
        dead
    }

    fn picture(&self, solution: &[(Move, State)], whole: bool) -> Result<Picture, Fault> {
        let mut from = 0;
        let mut steps = BTreeMap::new();
        for (place, (mv, state)) in solution.iter().enumerate() {
            let to = self.numbers[state];
            steps.insert((from, to), (place + 1, *mv));
            from = to;
        }
        let on_path = steps.keys().map(|&(_, to)| to).collect();
        let title = match (whole, self.facts.nodes) {
            (true, _) => self.facts.name.to_string(),
            (false, nodes) => {
                let all = nodes.map(|nodes| format!(" of {nodes}")).unwrap_or_default();
                format!("{}: {}{all} states, around the best solution", self.facts.name, self.states.len())
            }
        };
        Ok(Picture { title, whole, boxes: self.boxes(&on_path)?, arrows: self.arrows(&steps)? })
    }

    fn boxes(&self, on_path: &BTreeSet<usize>) -> Result<Vec<StateBox>, Fault> {
        let goals = self.states.iter().map(|state| self.puzzle.is_goal(state)).collect::<Result<Vec<_>, _>>()?;
        let dead_ends = self.dead_ends(&goals);
        let mut roots = BTreeMap::from([(&self.facts.start, vec!["start".to_string()])]);
        for (name, level) in &self.facts.levels {
            roots.entry(level).or_default().push(format!("level {name}"));
        }
        let boxes = self.states.iter().enumerate().map(|(number, state)| {
            let mut roles = roots.remove(state).unwrap_or_default();
            let style = match () {
                () if goals[number] => Style::Goal,
                () if !roles.is_empty() => Style::Root,
                () if dead_ends[number] => Style::DeadEnd,
                () if on_path.contains(&number) => Style::Solution,
                () => Style::Plain,
            };
            roles.extend(goals[number].then(|| "goal".to_string()));
            roles.extend(dead_ends[number].then(|| "dead end".to_string()));
            let mut lines = wrap(&self.puzzle.show_state(state));
            lines.extend(wrap(&roles.join(", ")));
            StateBox { lines, style, is_goal: goals[number], is_cut: self.cut.contains(&number) }
        });
        Ok(boxes.collect())
    }

    /// `steps` gives the number and the move of each step of the best solution.
    fn arrows(&self, steps: &BTreeMap<(usize, usize), (usize, Move)>) -> Result<Vec<Arrow>, Fault> {
        let mut priced = BTreeMap::new();
        for (&(from, to), moves) in &self.moves {
            let price = |&mv| Ok((mv, self.puzzle.cost(&self.states[from], mv)?));
            priced.insert((from, to), moves.iter().map(price).collect::<Result<Vec<_>, Fault>>()?);
        }
        let mut arrows = Vec::new();
        for (&(from, to), moves) in &priced {
            let step = steps.get(&(from, to));
            let two_way = from != to && priced.get(&(to, from)) == Some(moves);
            if two_way && (steps.contains_key(&(to, from)) || step.is_none() && to < from) {
                continue;
            }
            arrows.push(Arrow { from, to, lines: self.label(moves, step), two_way, in_solution: step.is_some() });
        }
        Ok(arrows)
    }

    /// The words on an arrow: its moves with their costs, the solution's first and with its number.
    fn label(&self, moves: &[(Move, u32)], step: Option<&(usize, Move)>) -> Vec<String> {
        let (taken, others): (Vec<_>, Vec<_>) =
            moves.iter().partition(|(mv, _)| step.is_some_and(|step| step.1 == *mv));
        let mut lines = Vec::new();
        for (place, (mv, cost)) in taken.into_iter().chain(others).enumerate().take(MOST_MOVES) {
            let number = step.filter(|_| place == 0).map(|(number, _)| format!("{number}. ")).unwrap_or_default();
            let cost = if self.facts.has_cost { format!(", cost {cost}") } else { String::new() };
            lines.extend(wrap(&format!("{number}{}{cost}", self.puzzle.show_move(mv))));
        }
        if moves.len() > MOST_MOVES {
            lines.push(format!("and {} more", moves.len() - MOST_MOVES));
        }
        lines
    }
}

/// `text` in lines of a readable width, broken after a space where there is one, and with the middle of many cut.
fn wrap(mut text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let end = text.char_indices().nth(LINE_WIDTH).map_or(text.len(), |(end, _)| {
            text[..end].rfind(' ').filter(|&space| space > end / 2).map_or(end, |space| space + 1)
        });
        lines.push(text[..end].to_string());
        text = &text[end..];
    }
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2..=lines.len() - MOST_LINES / 2, ["...".to_string()]);
    }
    lines
}
