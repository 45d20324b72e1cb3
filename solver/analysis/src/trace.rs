//! Paths and runs, and how failures show them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;
use core::ops::Range;

use solver_core::words::grouped;

use crate::changes::describe;
use crate::model::Model;
use crate::spec::Spec;

/// A path of more moves than this has its middle cut; so has one of boards, and a loop.
const WHOLE_MOVES: usize = 24;
const WHOLE_BOARDS: usize = 8;
const WHOLE_LOOP: usize = 60;
/// How many moves, or boards, are kept at each end of one that is cut.
const KEPT_MOVES: usize = 5;
const KEPT_BOARDS: usize = 2;
/// How many characters are kept at each end of a long state, field or move.
const KEPT_CHARACTERS: usize = 150;
/// If a state is longer than this, each move shows only what it changed, and a whole state takes several lines.
const WHOLE_STATE: usize = 100;
/// A field with more changes than this is shown whole, if that is shorter.
const FEW_CHANGES: usize = 4;

/// Moves from a root, with the states that they pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The place of its root.
    pub root: usize,
    /// The moves.
    pub moves: Vec<u64>,
    /// The words of the first state, and of the state after each move.
    pub states: Vec<u64>,
    /// What follows the last state.
    pub ending: Ending,
}

/// How a trace goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It is a path, and its last state or move is the point.
    Stops,
    /// It is a run, which stays in its last state for ever.
    Pauses,
    /// It is a run, which repeats for ever all its moves after so many.
    Loops(usize),
}

impl Trace {
    pub(crate) fn new(root: usize, state: &[u64]) -> Self {
        Self { root, moves: Vec::new(), states: state.into(), ending: Ending::Stops }
    }

    pub(crate) fn push(&mut self, mv: u64, state: &[u64]) {
        self.moves.push(mv);
        self.states.extend_from_slice(state);
    }

    /// The state after so many moves.
    pub fn state(&self, moves: usize) -> &[u64] {
        let words = self.states.len() / (self.moves.len() + 1);
        &self.states[moves * words..][..words]
    }

    /// The last state.
    pub fn last(&self) -> &[u64] {
        self.state(self.moves.len())
    }

    /// Each move and its state on a new line.
    pub(crate) fn show(&self, spec: &Spec<'_>, model: &mut dyn Model) -> String {
        let len = self.moves.len();
        let path = if let Ending::Loops(after) = self.ending { after } else { len };
        let has_boards = model.show_board(self.state(0)).is_some();
        let cuts = if has_boards {
            [cut(0..path, WHOLE_BOARDS, KEPT_BOARDS), cut(path..len, WHOLE_MOVES, KEPT_MOVES)]
        } else {
            [cut(0..path, WHOLE_MOVES, KEPT_MOVES), cut(path..len, WHOLE_LOOP, WHOLE_MOVES)]
        };
        let shown = (0..cuts[0].start).chain(cuts[0].end..cuts[1].start).chain(cuts[1].end..len);
        let moves: Vec<_> = shown.map(|place| (place, show_move(model, self.moves[place]))).collect();
        let origin = match spec.roots[self.root].level {
            Some(name) if name.starts_with(|first: char| first.is_ascii_digit()) => format!("level {name}"),
            name => name.unwrap_or("start").to_string(),
        };
        let width = moves.iter().fold(origin.chars().count(), |width, (_, mv)| width.max(mv.chars().count()));
        let digits = len.to_string().len();
        let line = |text: &mut String, number: &str, mv: &str, state: String| {
            let mut label = format!("  {number:>digits$}  {mv:width$}  ");
            for row in state.split('\n') {
                let _ = write!(text, "\n{}", format!("{label}{row}").trim_end());
                label = " ".repeat(digits + width + 6);
            }
        };
        let mut passed = moves.iter().map(|(place, _)| place + 1).chain([0]);
        let is_long = !has_boards && passed.any(|moves| self.show_state(spec, model, moves).len() > WHOLE_STATE);
        let mut text = String::new();
        let first = self.show_state(spec, model, 0);
        line(&mut text, "", &origin, if is_long { wrapped(&first) } else { first });
        for (place, mv) in &moves {
            let gap = cuts.iter().find(|cut| !cut.is_empty() && cut.end == *place);
            if let Some(gap) = gap {
                let _ = write!(text, "\n  {:digits$}  ... {} more moves", "", grouped(gap.len() as u64));
            }
            if *place == path {
                let _ = write!(text, "\n  {:digits$}  and then, again and again:", "");
            }
            if has_boards {
                text.push('\n');
            }
            let is_whole = gap.is_some() || [path, len].contains(&(place + 1));
            let mut state = self.show_state(spec, model, place + 1);
            if is_long {
                let changes = wrapped(&self.show_changes(spec, model, place + 1));
                state = if is_whole { format!("{changes}\n{}", wrapped(&state)) } else { changes };
            }
            line(&mut text, &(place + 1).to_string(), mv, state);
        }
        text
    }

    /// The state after so many moves: its board, or else its fields, with a star on those that the last move changed.
    fn show_state(&self, spec: &Spec<'_>, model: &mut dyn Model, moves: usize) -> String {
        if let Some(board) = model.show_board(self.state(moves)) {
            return board;
        }
        let fields = model.show_fields(self.state(moves));
        let before = (moves > 0 && fields.len() > 1).then(|| model.show_fields(self.state(moves - 1)));
        let mut parts = Vec::new();
        for (place, (name, value)) in spec.fields.iter().zip(fields).enumerate() {
            let mark = if before.as_ref().is_some_and(|before| before[place] != value) { "*" } else { "" };
            parts.push(format!("{mark}{name}: {}", shortened(value)));
        }
        if parts.is_empty() { "{}".into() } else { format!("{{ {} }}", parts.join(", ")) }
    }

    /// What the last of so many moves changed.
    fn show_changes(&self, spec: &Spec<'_>, model: &mut dyn Model, moves: usize) -> String {
        let (before, after) = (model.show_fields(self.state(moves - 1)), model.show_fields(self.state(moves)));
        let mut parts = Vec::new();
        for (place, name) in spec.fields.iter().enumerate() {
            let mut changes = Vec::new();
            describe(name, &before[place], &after[place], &mut changes);
            let (listed, whole) = (changes.join(", "), format!("{name} → {}", after[place]));
            let is_rewritten = changes.len() > FEW_CHANGES && whole.len() < listed.len();
            parts.extend((!changes.is_empty()).then(|| shortened(if is_rewritten { whole } else { listed })));
        }
        if parts.is_empty() { "(no change)".into() } else { parts.join(", ") }
    }
}

/// `text` in lines of about [`WHOLE_STATE`] characters, which end after a field or a record where they can.
fn wrapped(text: &str) -> String {
    let (mut lines, mut width) = (String::new(), 0);
    for part in text.split_inclusive(", ") {
        let gap = if part.len() <= WHOLE_STATE {
            ", "
        } else if part.contains(") (") {
            ") "
        } else {
            " "
        };
        for piece in part.split_inclusive(gap) {
            if width > 0 && width + piece.len() > WHOLE_STATE {
                (lines, width) = (lines + "\n  ", 2);
            }
            (lines, width) = (lines + piece, width + piece.len());
        }
    }
    lines
}

/// The moves that are left out of `moves`, if it has more than `whole`.
fn cut(moves: Range<usize>, whole: usize, kept: usize) -> Range<usize> {
    if moves.len() > whole { moves.start + kept..moves.end - kept } else { moves.end..moves.end }
}

/// A state on one line, as the rules write it.
pub(crate) fn show_state(model: &mut dyn Model, state: &[u64]) -> String {
    shortened(model.show_fields(state).join(" "))
}

pub(crate) fn show_move(model: &mut dyn Model, mv: u64) -> String {
    shortened(model.show_move(mv))
}

fn shortened(text: String) -> String {
    solver_core::words::abridged(&text, KEPT_CHARACTERS, " ... ", KEPT_CHARACTERS + 1).concat()
}
