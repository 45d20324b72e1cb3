//! The graphs that can be drawn: one that is embedded, a `Space`, and one that is too large to explore.

use alloc::vec::Vec;

use super::selection::Selection;
use super::{Picture, PictureError};
use crate::search::budget::{BYTES, Budget};
use crate::tables::graph::graph;
use crate::tools::erased::{Erased, Move, Origin, Path, State, place};
use crate::{Fault, Graph, NoSolution, Puzzle, Search, Space};

/// A graph of up to so many states is explored even if fewer are drawn, so that its dead ends are known.
const EXPLORED_STATES: u64 = 100_000;

/// States and the moves between them.
pub trait Region {
    fn puzzle(&self) -> &dyn Erased;
    fn edges(&self, state: &State) -> Result<Vec<(Move, State)>, Fault>;
    fn is_goal(&self, state: &State) -> Result<bool, Fault>;
    /// Whether it is known that no goal can be reached from `state`.
    fn is_dead_end(&self, state: &State) -> Result<bool, Fault>;
    /// The best solution from `state`, if one can be found.
    fn solution(&self, state: &State) -> Result<Option<Vec<(Move, State)>>, Fault>;
    /// How many states there are, if that is known.
    fn size(&self) -> Option<usize>;
    /// Whether it is known that dead ends were left out.
    fn is_winnable_only(&self) -> bool {
        false
    }
}

pub fn draw<S: Puzzle>(origin: &Origin, limit: usize) -> Result<Picture, PictureError> {
    if let Some(graph) = origin.graph::<S>() {
        return Selection::<dyn Region>::draw(&Embedded { graph, is_whole: origin.is_whole }, origin, limit);
    }
    let states = (limit as u64).max(EXPLORED_STATES).min(Budget::DEFAULT.max_expansions::<S>());
    let search = Search::from_all(origin.states().map(State::typed::<S>)).admitted();
    match search.max_states(states).max_memory(BYTES).explore() {
        Ok(space) => Selection::<dyn Region>::draw(&space, origin, limit),
        Err(NoSolution::Fault(fault)) => Err(fault.into()),
        Err(_) => Selection::<dyn Region>::draw(&Unexplored(graph::<S>()), origin, limit),
    }
}

pub fn draw_space<S: Puzzle>(space: &Space<S>, limit: usize) -> Result<Picture, PictureError> {
    let origin = Origin { starts: space.starts().iter().map(|&start| State::of(start)).collect(), ..Origin::default() };
    Selection::<dyn Region>::draw(space, &origin, limit)
}

struct Embedded<S> {
    graph: Graph<S>,
    /// Whether all of it is to be drawn, and not only what some state leads to.
    is_whole: bool,
}

impl<S: Puzzle> Region for Embedded<S> {
    fn puzzle(&self) -> &dyn Erased {
        &self.graph
    }

    fn edges(&self, state: &State) -> Result<Vec<(Move, State)>, Fault> {
        let mut edges = self.graph.successors(state)?;
        edges.retain(|(_, next)| next.node::<S>().is_some());
        Ok(edges)
    }

    fn is_goal(&self, state: &State) -> Result<bool, Fault> {
        self.graph.is_goal(state)
    }

    fn is_dead_end(&self, state: &State) -> Result<bool, Fault> {
        Ok(S::HAS_GOAL && self.graph.look_up_distance(state) == Some(None))
    }

    fn solution(&self, state: &State) -> Result<Option<Vec<(Move, State)>>, Fault> {
        Ok(self.graph.look_up(state).and_then(Result::ok).map(|path| path.steps))
    }

    fn size(&self) -> Option<usize> {
        self.is_whole.then(|| self.graph.len())
    }

    fn is_winnable_only(&self) -> bool {
        self.graph.is_winnable_only()
    }
}

impl<S: Puzzle> Region for Space<S> {
    fn puzzle(&self) -> &dyn Erased {
        const { &graph::<S>() }
    }

    fn edges(&self, state: &State) -> Result<Vec<(Move, State)>, Fault> {
        let edges = self.node(state.typed()).into_iter().flat_map(|node| node.edges());
        Ok(edges.map(|(mv, next)| (place::<S>(mv), State::of(next.state()))).collect())
    }

    fn is_goal(&self, state: &State) -> Result<bool, Fault> {
        Ok(self.node(state.typed()).is_some_and(|node| node.is_goal()))
    }

    fn is_dead_end(&self, state: &State) -> Result<bool, Fault> {
        // The search that made the space may have had a goal of its own.
        let has_goal = S::HAS_GOAL || self.hardest().is_some();
        Ok(has_goal && self.node(state.typed()).is_none_or(|node| node.distance().is_none()))
    }

    fn solution(&self, state: &State) -> Result<Option<Vec<(Move, State)>>, Fault> {
        let steps = self.node(state.typed()).and_then(|node| node.solution());
        Ok(steps.map(|steps| steps.map(|(mv, next)| (place::<S>(mv), State::of(next.state()))).collect()))
    }

    fn size(&self) -> Option<usize> {
        Some(self.len())
    }
}

/// The rules alone.
struct Unexplored<S>(Graph<S>);

impl<S: Puzzle> Region for Unexplored<S> {
    fn puzzle(&self) -> &dyn Erased {
        &self.0
    }

    fn edges(&self, state: &State) -> Result<Vec<(Move, State)>, Fault> {
        self.0.successors(state)
    }

    fn is_goal(&self, state: &State) -> Result<bool, Fault> {
        self.0.is_goal(state)
    }

    fn is_dead_end(&self, state: &State) -> Result<bool, Fault> {
        Ok(S::HAS_GOAL && !self.is_goal(state)? && self.edges(state)?.iter().all(|(_, next)| next == state))
    }

    fn solution(&self, state: &State) -> Result<Option<Vec<(Move, State)>>, Fault> {
        if !S::HAS_GOAL {
            return Ok(None);
        }
        #[cfg(feature = "std")]
        let found = crate::Solver::<S>::new().answer(state.typed(), &mut |_| ());
        #[cfg(not(feature = "std"))]
        let found = Search::new(state.typed::<S>()).admitted().cheapest();
        match found {
            Err(NoSolution::Fault(fault)) => Err(fault),
            found => Ok(found.ok().map(|solution| Path::of(&solution).steps)),
        }
    }

    fn size(&self) -> Option<usize> {
        None
    }
}
