//! How far each state is from a goal, by the best means at hand.

use std::collections::HashMap;
use std::prelude::rust_2024::*;

use crate::search::budget::{BYTES, Budget};
use crate::tools::erased::{Move, Origin, State, place};
use crate::{Fault, NoSolution, Puzzle, Search, Solver};

/// More states are explored than are listed, so that their distances are known: so many for each, and at least so many.
const EXPLORED_PER_LISTED: u64 = 10;
const LEAST_EXPLORED: u64 = 100_000;

/// What is known of the way from a state to a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    Unknown,
    DeadEnd,
    /// There is a hint unless the state is a goal.
    Winnable {
        distance: u64,
        hint: Option<Move>,
    },
}

impl Prospect {
    fn new<S: Puzzle>(distance: Option<u64>, hint: Option<S::Move>) -> Self {
        distance.map_or(Self::DeadEnd, |distance| Self::Winnable { distance, hint: hint.map(place::<S>) })
    }
}

type Lookup = Box<dyn Fn(&State) -> Prospect>;

/// The prospects of the states that an origin leads to.
pub struct Prospects {
    pub of: Lookup,
    /// How many such states there are, if that is known.
    pub states: Option<usize>,
}

impl Prospects {
    /// Asks the embedded graph, or else explores everything, or else only what can be won, or else takes each level alone.
    pub fn find<S: Puzzle>(origin: &Origin, limit: usize) -> Result<Self, Fault> {
        let graph = origin.graph::<S>();
        let states = graph.filter(|graph| origin.is_whole && !graph.is_winnable_only()).map(|graph| graph.len());
        if !S::HAS_GOAL {
            return Ok(Self { of: Box::new(|_| Prospect::Unknown), states });
        }
        if graph.is_some() {
            let of = |state: &State| {
                state.node::<S>().map_or(Prospect::DeadEnd, |node| Prospect::new::<S>(node.distance(), node.hint()))
            };
            return Ok(Self { of: Box::new(of), states });
        }
        let budget = (limit as u64).saturating_mul(EXPLORED_PER_LISTED).max(LEAST_EXPLORED);
        let budget = budget.min(Budget::DEFAULT.max_expansions::<S>()).max(limit as u64);
        let search = || {
            let roots = origin.states().map(State::typed::<S>);
            Search::from_all(roots).admitted().max_states(budget).max_memory(BYTES)
        };
        let (space, is_whole) = match search().explore() {
            Err(NoSolution::OverBudget) if S::HAS_ESTIMATE => (search().winnable(), false),
            space => (space, true),
        };
        match space {
            Ok(space) => {
                let states = is_whole.then(|| space.len());
                let of = move |state: &State| {
                    let node = space.node(state.typed());
                    node.map_or(Prospect::DeadEnd, |node| Prospect::new::<S>(node.distance(), node.hint()))
                };
                Ok(Self { of: Box::new(of), states })
            }
            Err(NoSolution::Fault(fault)) => Err(fault),
            Err(_) => Ok(Self { of: level_by_level::<S>(origin, budget)?, states: None }),
        }
    }
}

/// Knows all of each level that is small. Of the first start and the other levels it knows the best solutions, up to
/// the first that is too hard.
fn level_by_level<S: Puzzle>(origin: &Origin, budget: u64) -> Result<Lookup, Fault> {
    let roots: Vec<_> = origin.starts.iter().take(1).chain(origin.levels.iter().map(|(_, level)| level)).collect();
    let (solver, mut known, shares) = (Solver::<S>::new().threads(0), HashMap::new(), roots.len() as u64);
    // One root alone has been tried.
    for root in roots.iter().filter(|_| shares > 1) {
        let search = Search::new(root.typed::<S>()).admitted();
        match search.max_states(budget / shares).max_memory(BYTES / shares).explore() {
            Ok(space) => known.extend(
                space.nodes().map(|node| (State::of(node.state()), Prospect::new::<S>(node.distance(), node.hint()))),
            ),
            Err(NoSolution::Fault(fault)) => return Err(fault),
            Err(_) => {}
        }
    }
    for root in roots {
        if known.contains_key(root) {
            continue;
        }
        match solver.answer(root.typed(), &mut |_| ()) {
            Ok(solution) => {
                let mut distance = solution.cost();
                for (step, &state) in solution.states().iter().enumerate() {
                    let hint = solution.moves().get(step).map(|&mv| place::<S>(mv));
                    known.entry(State::of(state)).or_insert(Prospect::Winnable { distance, hint });
                    distance -= u64::from(hint.map_or(Ok(0), |mv| state.cost_at(mv))?);
                }
            }
            Err(NoSolution::Unsolvable) => _ = known.insert(root.clone(), Prospect::DeadEnd),
            Err(NoSolution::Fault(fault)) => return Err(fault),
            Err(_) => break,
        }
    }
    Ok(Box::new(move |state| known.get(state).copied().unwrap_or(Prospect::Unknown)))
}
