//! Chooses the states and moves to draw, and their words.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Arrow, Picture, PictureError, StateBox, Style};
use crate::Fault;
use crate::puzzle::Prospect;
use crate::search::budget::BYTES;
use crate::tools::survey::Survey;
use crate::tools::view::{Move, Origin, State, View};

/// About how many bytes it takes to draw a state, besides its words, and to draw an arrow.
const STATE_BYTES: u64 = 1_500;
const ARROW_BYTES: u64 = 800;
/// The same for each move on an arrow.
const MOVE_BYTES: u64 = 32;
/// The same for each byte of a board.
const BOARD_COPIES: usize = 8;
/// The most characters in a line, lines in a state or move, and moves on an arrow.
const LINE_WIDTH: usize = 40;
const MOST_LINES: usize = 8;
const MOST_MOVES: usize = 4;
/// Each state of a solution gets at most one neighbour for so many states of the limit, so that rows stay short.
const STATES_PER_NEIGHBOUR: usize = 25;

pub const fn arrow_limit(states: usize) -> usize {
    states.saturating_mul(4)
}

/// The states to draw, numbered as they were added.
pub struct Selection<'a, V: ?Sized> {
    survey: &'a Survey<'a, V>,
    origin: &'a Origin,
    states: Vec<State>,
    numbers: BTreeMap<State, usize>,
    /// The moves to draw from one state to another.
    moves: BTreeMap<(usize, usize), Vec<Move>>,
    /// The states that have other moves too.
    cut: BTreeSet<usize>,
}

impl<'a, V: View + ?Sized> Selection<'a, V> {
    /// Draws what `origin` leads to or, if that is too much, the best solution and its neighbours.
    pub fn draw(mut survey: Survey<'_, V>, origin: &Origin, limit: usize) -> Result<Picture, PictureError> {
        let solution = origin.states().first().map(|first| survey.solution(first)).transpose()?.flatten();
        let solution = solution.map(|path| path.steps);
        if let Some(selection) = Selection::whole(&survey, origin, limit)? {
            let picture = selection.picture(solution.as_deref().unwrap_or_default(), true)?;
            if picture.arrows.len() <= arrow_limit(limit) {
                return Ok(picture);
            }
        }
        let solution = solution.ok_or(PictureError::TooLarge { limit })?;
        if solution.len() >= limit {
            return Err(PictureError::TooLong { states: solution.len() + 1, limit });
        }
        Ok(Selection::around(&survey, origin, &solution, limit)?.picture(&solution, false)?)
    }

    fn new(survey: &'a Survey<'a, V>, origin: &'a Origin) -> Self {
        let (states, numbers, moves, cut) = Default::default();
        Self { survey, origin, states, numbers, moves, cut }
    }

    fn add(&mut self, state: State) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    /// Everything, breadth first, unless there are more than `limit` states or than the default budget has room for.
    fn whole(survey: &'a Survey<'a, V>, origin: &'a Origin, limit: usize) -> Result<Option<Self>, Fault> {
        let mut selection = Self::new(survey, origin);
        let (mut from, mut moves) = (0, 0);
        for root in origin.states() {
            let board_bytes = survey.view.show_board(root).map_or(0, |rows| BOARD_COPIES * rows.len());
            let state_bytes = STATE_BYTES + (2 * size_of_val(&*root.0) + board_bytes) as u64;
            selection.add(root.clone());
            while let Some(state) = selection.states.get(from) {
                let bytes = selection.states.len() as u64 * state_bytes
                    + selection.moves.len() as u64 * ARROW_BYTES
                    + moves * MOVE_BYTES;
                if selection.states.len() > limit || bytes > BYTES {
                    return Ok(None);
                }
                for (mv, next) in survey.edges(state)? {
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
    fn around(
        survey: &'a Survey<'a, V>,
        origin: &'a Origin,
        solution: &[(Move, State)],
        limit: usize,
    ) -> Result<Self, Fault> {
        let mut selection = Self::new(survey, origin);
        for state in [origin.first()].into_iter().chain(solution.iter().map(|(_, state)| state)) {
            selection.add(state.clone());
        }
        let on_path = selection.states.len();
        let share = ((limit - on_path) / on_path).min(limit.div_ceil(STATES_PER_NEIGHBOUR));
        let mut drawn: BTreeSet<_> = (1..on_path).map(|to| (to - 1, to)).collect();
        for from in 0..on_path {
            let mut room = share;
            for (_, next) in survey.edges(&selection.states[from])? {
                if room > 0 && selection.numbers.get(&next).is_none_or(|&to| to >= on_path) {
                    room -= usize::from(drawn.insert((from, selection.add(next))));
                }
            }
        }
        for (from, state) in selection.states.iter().enumerate() {
            for (mv, next) in survey.edges(state)? {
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

    fn picture(&self, solution: &[(Move, State)], whole: bool) -> Result<Picture, Fault> {
        let mut from = 0;
        let mut steps = BTreeMap::new();
        for (place, (mv, state)) in solution.iter().enumerate() {
            let to = self.numbers[state];
            steps.insert((from, to), (place + 1, *mv));
            from = to;
        }
        let on_path = steps.keys().map(|&(_, to)| to).collect();
        let name = self.survey.view.facts().name;
        let kind = if self.survey.is_winnable_only { "winnable states" } else { "states" };
        let title = match (whole, self.survey.size) {
            (true, _) if self.survey.is_winnable_only => format!("{name}: {kind}"),
            (true, _) => name.to_string(),
            (false, size) => {
                let all = size.map(|size| format!(" of {size}")).unwrap_or_default();
                format!("{name}: {}{all} {kind}, around the best solution", self.states.len())
            }
        };
        Ok(Picture { title, whole, boxes: self.boxes(&on_path)?, arrows: self.arrows(&steps)? })
    }

    fn boxes(&self, on_path: &BTreeSet<usize>) -> Result<Vec<StateBox>, Fault> {
        let mut roots: BTreeMap<_, _> = self.origin.starts.iter().map(|it| (it, vec!["start".to_string()])).collect();
        for level in &self.origin.levels {
            roots.entry(&level.state).or_default().push(format!("level {}", level.label()));
        }
        let boxes = self.states.iter().enumerate().map(|(number, state)| {
            let prospect = self.survey.prospect(state)?;
            let (is_goal, is_dead_end) = (prospect == Prospect::GOAL, prospect == Prospect::DeadEnd);
            let mut roles = roots.remove(state).unwrap_or_default();
            let style = match () {
                () if is_goal => Style::Goal,
                () if !roles.is_empty() => Style::Root,
                () if is_dead_end => Style::DeadEnd,
                () if on_path.contains(&number) => Style::Solution,
                () => Style::Plain,
            };
            roles.extend(is_goal.then(|| "goal".to_string()));
            roles.extend(is_dead_end.then(|| "dead end".to_string()));
            let board = self.survey.view.show_board(state);
            let mut lines = match &board {
                Some(rows) => rows.split('\n').map(String::from).collect(),
                None => wrap(&self.survey.view.show_state(state)),
            };
            lines.extend(wrap(&roles.join(", ")));
            Ok(StateBox { lines, style, is_goal, is_cut: self.cut.contains(&number), is_board: board.is_some() })
        });
        boxes.collect()
    }

    /// `steps` gives the number and the move of each step of the best solution.
    fn arrows(&self, steps: &BTreeMap<(usize, usize), (usize, Move)>) -> Result<Vec<Arrow>, Fault> {
        let mut priced = BTreeMap::new();
        for (&(from, to), moves) in &self.moves {
            let price = |&mv| Ok((mv, self.survey.view.cost(&self.states[from], mv)?));
            priced.insert((from, to), moves.iter().map(price).collect::<Result<Vec<_>, Fault>>()?);
        }
        let mut arrows = Vec::new();
        for (&(from, to), moves) in &priced {
            let step = steps.get(&(from, to));
            let two_way = from != to && priced.get(&(to, from)) == Some(moves);
            if two_way && (steps.contains_key(&(to, from)) || step.is_none() && to < from) {
                continue;
            }
            let is_event = moves.iter().all(|&(mv, _)| mv >= self.survey.view.facts().first_event);
            let (lines, in_solution) = (self.label(moves, step), step.is_some());
            arrows.push(Arrow { from, to, lines, two_way, in_solution, is_event });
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
            let cost = if self.survey.view.facts().has_cost { format!(", cost {cost}") } else { String::new() };
            lines.extend(wrap(&format!("{number}{}{cost}", self.survey.view.show_move(mv))));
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
