//! A graph that is made at run time.

pub(crate) mod adapters;
mod node;

use alloc::vec::Vec;
use core::fmt;

use solver_analysis::{Limits, Progress, Root, Solved, Spec, Unfinished, Winnable, explore};

use self::adapters::{Generated, spec, spent, trimmed, typed};
pub use self::node::SpaceNode;
use crate::search::faults::traced;
use crate::search::store::StateTable;
use crate::search::{Roots, Rules, Running};
use crate::{Fault, NoSolution, Puzzle, Search, Stats};

/// Some states with their moves and their best solutions, like a [`Graph`](crate::Graph) but made at run time, by
/// [`Search::explore`] or [`Search::winnable`].
///
/// ```
#[doc = include_str!("../example.rs")]
/// let space = solver::Search::new(frog::START).explore()?;
/// assert_eq!(space.len(), 5);
///
/// let hardest = space.hardest().unwrap();
/// assert_eq!(hardest.state(), frog::START);
/// assert_eq!(hardest.distance(), frog::GRAPH.start().distance());
/// # Ok::<(), solver::NoSolution>(())
/// ```
pub struct Space<S: Puzzle> {
    states: StateTable<S>,
    pub(crate) solved: Solved,
    roots: Vec<S>,
}

impl<S: Puzzle> Space<S> {
    /// How many states there are.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Whether there are none, as when no start can be won.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many legal moves there are between them.
    pub fn transitions(&self) -> usize {
        self.solved.graph.targets.len()
    }

    /// The states that the search began at, after `Admiss`, in the order given.
    pub fn starts(&self) -> &[S] {
        &self.roots
    }

    /// Every node, by rising [`index`](SpaceNode::index): the nearer to a start, the earlier.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = SpaceNode<'_, S>> + DoubleEndedIterator + Clone {
        (0..self.len() as u32).map(|index| SpaceNode::at(self, index))
    }

    /// The node with this [`index`](SpaceNode::index), if there are so many.
    pub fn get(&self, index: usize) -> Option<SpaceNode<'_, S>> {
        (index < self.len()).then(|| SpaceNode::at(self, index as u32))
    }

    /// The node of `state`, or `None` if it is not in the space.
    pub fn node(&self, state: S) -> Option<SpaceNode<'_, S>> {
        self.states.find(state).map(|index| SpaceNode::at(self, index))
    }

    /// The node whose best solution costs the most and, of those, is the longest; `None` if no goal can be reached.
    pub fn hardest(&self) -> Option<SpaceNode<'_, S>> {
        let best = &self.solved.best;
        best.order[..best.reached].last().map(|&index| SpaceNode::at(self, index))
    }
}

impl<S: Puzzle> fmt::Debug for Space<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Space");
        fields
            .field("puzzle", &S::facts().name)
            .field("states", &self.len())
            .field("transitions", &self.transitions())
            .finish()
    }
}

impl<S: Puzzle, R: Rules<S>, W: FnMut(Stats), T, O: Roots<S>> Search<S, R, W, T, O> {
    /// Explores every state that can be reached, past goals and by events too, and works out each one's best solution.
    ///
    /// It remembers every state and every transition.
    ///
    /// # Errors
    ///
    /// If the budget is spent, the rules fault or a start is not admissible. That no goal can be reached is no error.
    pub fn explore(self) -> Result<Space<S>, NoSolution> {
        self.space(false, 1)
    }

    /// Keeps only the states from which a goal can be reached, and the moves between them, as `#[graph(winnable)]`
    /// does. It goes no further where `Estimate` gives `Imposs`, unless there are events or the goal is another.
    ///
    /// # Errors
    ///
    /// As for [`explore`](Self::explore). If no start can be won, the space is empty.
    pub fn winnable(self) -> Result<Space<S>, NoSolution> {
        let Space { states: all, solved, roots } =
            self.space(S::facts().has_estimate && !S::facts().has_events() && R::HAS_OWN_GOAL, 2)?;
        let mut states = StateTable::new(&[]);
        let mut winnable = Winnable::new(&mut states, S::facts().words(), S::facts().has_cost);
        winnable.add(&solved, &all, &[], false);
        let solved = winnable.finish();
        Ok(Space { states, solved, roots })
    }

    /// The graph, if so many `copies` of it fit the budget.
    fn space(self, prunes: bool, copies: u64) -> Result<Space<S>, NoSolution> {
        let (Running { start, rules, mut meter }, _) = self.begin()?;
        let words: Vec<_> = start.roots().iter().map(|root| root.to_words()).collect();
        let roots: Vec<_> =
            words.iter().map(|root| Root { state: trimmed::<S>(root), level: None, title: "", source: None }).collect();
        let spec = Spec {
            claims: &[],
            move_names: &[],
            has_goal: true,
            normalises: false,
            ..spec::<S>(&[], &roots, roots.len())
        };
        let (limit, bytes) =
            (&Limits::of_budget(meter.max_expansions, meter.max_bytes / copies, true), meter.max_bytes);
        let watch = &mut |progress: &Progress| {
            meter.store(progress.states as usize);
            meter.stats.tried = progress.tried;
            // The limit on states ends the exploration, and there are never fewer of those than expansions.
            _ = meter.expand(progress.expanded - meter.stats.expanded);
        };
        let (mut model, mut states) = (Generated::new(&rules, watch), StateTable::new(&[]));
        match explore(&spec, &mut model, &mut states, prunes, limit) {
            Ok(solved) => Ok(Space { states, solved, roots: start.roots().into() }),
            Err(Unfinished::Limit(limit)) => Err(meter.stop_at(spent(limit, bytes))),
            Err(Unfinished::Estimate(trace)) => Err(along::<S>(Fault::ESTIMATE, &trace, None)),
            Err(Unfinished::Fault { site, trace, mv }) => Err(along::<S>(model.faults[site], &trace, mv)),
        }
    }
}

/// The error for `fault`, met at the end of `trace`.
fn along<S: Puzzle>(fault: Fault, trace: &solver_analysis::Trace, mv: Option<u64>) -> NoSolution {
    let steps = trace.moves.iter().zip(1..).map(|(&mv, after)| (mv, typed::<S>(trace.state(after))));
    traced(fault, typed(trace.state(0)), steps, mv).into()
}
