//! Looks for a fair run that breaks a claim.
//!
//! A run is endless and may pause at any time, so in the end it keeps to some strongly connected set of nodes, which
//! may be one node. It is *fair* if it keeps making a move of each weak group that is possible in all of that set, and
//! of each strong group that is possible anywhere in it. A move is *possible* if it is legal and changes the state.
//!
//! | Claim | Is broken by a fair run that |
//! |---|---|
//! | `eventually Q` | avoids `Q` from its root on |
//! | `whenever P eventually Q` | avoids `Q` from some state that matches `P` on |
//! | `eventually always Q` | keeps coming to states that do not match `Q` |
//!
//! So [`components`] finds the sets that a fair run can keep to, and [`lasso`] builds a run into one. Both take time
//! in proportion to the graph, and to the number of strong groups at worst.

mod components;
mod lasso;
mod tally;

use alloc::boxed::Box;
use alloc::vec::Vec;

use self::components::fair_components;
pub(crate) use self::lasso::changing_edges;
use crate::best::{Best, Reversed};
use crate::fairness::Fairness;
use crate::graph::Graph;
use crate::slices::zeros;
use crate::spec::Temporal;

/// A claim about runs, as far as it concerns a graph.
pub(crate) struct Question<'a> {
    pub graph: &'a Graph,
    pub fairness: &'a Fairness,
    pub roots: &'a [usize],
    pub claim: Temporal,
    /// Whether each node matches the test after `eventually`.
    pub wanted: &'a [bool],
    /// The nodes that match the test after `whenever`, and not the other.
    pub triggers: &'a [usize],
}

/// A fair run.
pub(crate) struct Lasso {
    /// Its first node.
    pub root: usize,
    /// The edges from there to where it pauses or loops.
    pub path: Vec<usize>,
    /// How many of those lie before the state that matches `whenever`.
    pub trigger: usize,
    /// The edges of its loop; none if it pauses.
    pub cycle: Vec<usize>,
}

impl Question<'_> {
    /// The nodes that a run which breaks the claim avoids, of which there may be `none`, and those from which it does.
    fn waiting<'a>(&'a self, none: &'a [bool]) -> (&'a [bool], &'a [usize]) {
        match self.claim {
            Temporal::Eventually => (self.wanted, self.roots),
            Temporal::LeadsTo => (self.wanted, self.triggers),
            Temporal::EventuallyAlways => (none, self.roots),
        }
    }

    /// A fair run that breaks the claim, if there is one.
    pub fn counterexample(&self) -> Option<Lasso> {
        let none: Box<[bool]> = zeros(self.wanted.len());
        let (avoided, seeds) = self.waiting(&none);
        let components = fair_components(self, avoided, seeds)?;
        Some(lasso::build(self, avoided, seeds, &components))
    }

    /// A path to a node from which every fair run leaves the bound, and one does so while the claim is still waiting.
    /// The last node, which counts as wanted, is the outside.
    pub fn stranded(&self) -> Option<Lasso> {
        let (graph, outside, mut only_outside) = (self.graph, self.wanted.len() - 1, zeros::<bool>(self.wanted.len()));
        only_outside[outside] = true;
        let lasting = fair_components(&Question { wanted: &only_outside, ..*self }, &only_outside, self.roots);
        let lasts = |&node: &u32| lasting.as_ref().is_some_and(|components| components[node as usize] != 0);
        let mut staying = Best::new(self.wanted.len());
        staying.search(&Reversed::without(graph, &[]), &(0..outside as u32).filter(lasts).collect::<Vec<_>>());
        let (avoided, seeds) = self.waiting(&only_outside);
        let leaves = |node| graph.edges_of(node).any(|edge| graph.targets[edge] as usize == outside);
        lasso::stem(self, avoided, seeds, &|node| !staying.solves(node) && leaves(node))
    }
}
