//! Pictures of a puzzle's graph, as text for Graphviz and Mermaid.

mod dot;
mod mermaid;
mod selection;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{error::Error, fmt};

use self::selection::Selection;
use super::program::Program;
use super::survey::Survey;
use super::view::{Origin, State, View};
use crate::{Fault, Puzzle, Space};

/// A drawing of a puzzle's graph, with its starts, levels, goals, dead ends and best solution marked.
///
/// A graph that is too large to read is cut to the best solution and as many of the states one move from it as fit.
/// A graph that is not embedded is explored as far as that takes, within the default budget of a search. Under
/// `#[graph(winnable)]`, only the states that can be won are drawn. With a `Show`, states are drawn as boards.
///
/// ```
/// solver::puzzle! {
///     mod stairs {
///         state { height: 0..=2 }
///         moves { Up }
///         start 0;
///         goal 2;
///         Try { Up s.n, if s.n < 2 = [s.n + 1]; e._ = Imposs; }
///     }
/// }
///
/// let picture = solver::Picture::of::<stairs::State>()?;
/// assert!(picture.dot().starts_with("digraph"));
/// assert!(picture.mermaid().contains("flowchart"));
/// # Ok::<(), solver::PictureError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    whole: bool,
    boxes: Vec<StateBox>,
    arrows: Vec<Arrow>,
}

/// One state.
#[derive(Clone, Debug)]
struct StateBox {
    /// The state, then what it is to the puzzle.
    lines: Vec<String>,
    style: Style,
    is_goal: bool,
    /// Whether it has moves that are not drawn.
    is_cut: bool,
    /// Whether it is drawn in rows, which must line up.
    is_board: bool,
}

/// How a state is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Plain,
    Solution,
    Root,
    Goal,
    DeadEnd,
}

/// All the moves from one state to another, and back if those are the same.
#[derive(Clone, Debug)]
struct Arrow {
    from: usize,
    to: usize,
    lines: Vec<String>,
    two_way: bool,
    in_solution: bool,
    /// Whether all its moves are events.
    is_event: bool,
}

const SOLUTION_COLOUR: &str = "#1d4ed8";
const ARROW_COLOUR: &str = "#6b7280";
const TEXT_COLOUR: &str = "#111827";

impl Style {
    /// The colours of the inside and of the outline.
    const fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("#ffffff", ARROW_COLOUR),
            Self::Solution => ("#dbeafe", SOLUTION_COLOUR),
            Self::Root => ("#fef3c7", "#b45309"),
            Self::Goal => ("#dcfce7", "#15803d"),
            Self::DeadEnd => ("#fee2e2", "#b91c1c"),
        }
    }
}

impl Picture {
    /// How many states [`of`](Self::of) draws at most.
    pub const DEFAULT_LIMIT: usize = 100;

    /// Draws the puzzle whose state is `S`.
    pub fn of<S: Puzzle>() -> Result<Self, PictureError> {
        Self::with_limit::<S>(Self::DEFAULT_LIMIT)
    }

    /// Draws at most `states` states, and four times as many arrows.
    ///
    /// Unless it is configured otherwise, Mermaid refuses more than 500 arrows, which more than 125 states may have.
    pub fn with_limit<S: Puzzle>(states: usize) -> Result<Self, PictureError> {
        let view = Program::<S>::new(1, None);
        Self::of_origin(&view, &view.origin(), states)
    }

    /// Draws a graph that was made at run time. The solution that is marked is its first start's.
    pub fn of_space<S: Puzzle>(space: &Space<S>) -> Result<Self, PictureError> {
        Self::of_space_with_limit(space, Self::DEFAULT_LIMIT)
    }

    /// Draws at most `states` states of `space`, as [`with_limit`](Self::with_limit) does.
    pub fn of_space_with_limit<S: Puzzle>(space: &Space<S>, states: usize) -> Result<Self, PictureError> {
        let origin = Origin { starts: space.starts().iter().map(|&it| State::of(it)).collect(), ..Origin::default() };
        Selection::draw(Survey::of_nodes(&Program::<S>::new(1, None), space), &origin, states)
    }

    pub(crate) fn of_origin<V: View + ?Sized>(view: &V, origin: &Origin, states: usize) -> Result<Self, PictureError> {
        Selection::draw(Survey::new(view, origin, states as u64)?, origin, states)
    }

    /// Whether every state and move of the graph is drawn.
    pub const fn is_whole(&self) -> bool {
        self.whole
    }

    /// The picture in Graphviz's DOT language.
    pub fn dot(&self) -> String {
        dot::Dot(self).to_string()
    }

    /// The picture as a Mermaid flowchart, which GitHub shows in Markdown. Long labels lose their middles, if that
    /// brings it within the 50,000 characters that Mermaid takes.
    pub fn mermaid(&self) -> String {
        mermaid::render(self)
    }
}

/// Why a graph was not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureError {
    /// The graph is too large, and no solution was found to cut it to.
    TooLarge {
        /// The most states that were to be drawn.
        limit: usize,
    },
    /// Even the best solution has too many states.
    TooLong {
        /// How many states it has.
        states: usize,
        /// The most states that were to be drawn.
        limit: usize,
    },
    /// The rules of a run-time graph went wrong.
    Fault(Fault),
}

impl From<Fault> for PictureError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl fmt::Display for PictureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooLarge { limit } => write!(
                f,
                "the graph is too large to read (over {limit} states or {} arrows), and no solution was found to \
                 cut it to within the default budget of a search: draw a smaller variant of the puzzle, or raise the limit on states",
                selection::arrow_limit(limit)
            ),
            Self::TooLong { states, limit } => write!(
                f,
                "the best solution alone has {states} states, and at most {limit} are drawn: \
                 draw a smaller variant of the puzzle, or raise the limit on states"
            ),
            Self::Fault(fault) => write!(f, "the rules have a fault: {fault}"),
        }
    }
}

impl Error for PictureError {}
