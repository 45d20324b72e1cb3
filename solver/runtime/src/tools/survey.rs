//! What is known of the states that an origin leads to: from the embedded graph, or else by exploring, or else from
//! `Solver`.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::view::{Exploration, Move, Nodes, Origin, Path, Scope, SearchOptions, State, View};
use crate::puzzle::Prospect;
use crate::search::budget::{BYTES, Budget};
use crate::{Fault, NoSolution};

/// So many states are explored even if fewer are wanted, so that their distances are known.
const LEAST_EXPLORED: u64 = 100_000;

type Solve<'a, V> = &'a dyn Fn(&V, &State, SearchOptions<'_>) -> Result<Path, NoSolution>;

pub struct Survey<'a, V: ?Sized> {
    pub view: &'a V,
    known: Known<'a>,
    /// How many states there are, if that is known.
    pub size: Option<usize>,
    /// Whether it leaves dead ends out.
    pub is_winnable_only: bool,
    /// Whether any of it is only as true as `Estimate`.
    pub trusts_estimate: bool,
    /// The states whose hints and distances are those of a solution that may not be the best.
    pub unproved: BTreeSet<State>,
}

enum Known<'a> {
    Tables,
    Explored(Box<dyn Nodes>),
    /// A graph of the user's, which may have other moves and goals than the rules.
    Given(&'a dyn Nodes),
    /// Only some states.
    Some(BTreeMap<State, Prospect>),
}

impl<'a, V: View + ?Sized> Survey<'a, V> {
    /// Explores up to about `states` states, unless the embedded graph holds the origin.
    pub fn new(view: &'a V, origin: &Origin, states: u64) -> Result<Self, Fault> {
        let (facts, roots, mut survey) = (view.facts(), origin.states(), Self::blank(view));
        if let Some(graph) = facts.graph
            && (origin.is_whole || roots.iter().all(|root| view.look_up(root) != Prospect::Unknown))
        {
            let (size, is_winnable_only) = (origin.is_whole.then_some(graph.states), graph.is_winnable_only);
            let trusts_estimate = facts.embeds_estimated();
            return Ok(Self { known: Known::Tables, size, is_winnable_only, trusts_estimate, ..survey });
        }
        if let Some(nodes) = finished(survey.explore(&roots, Scope::All, states, 1))? {
            (survey.size, survey.known) = (Some(nodes.solved().graph.nodes()), Known::Explored(nodes));
        }
        Ok(survey)
    }

    /// One that knows nothing yet.
    pub fn blank(view: &'a V) -> Self {
        let (known, unproved) = (Known::Some(BTreeMap::new()), BTreeSet::new());
        Self { view, known, size: None, is_winnable_only: false, trusts_estimate: false, unproved }
    }

    pub fn of_nodes(view: &'a V, nodes: &'a dyn Nodes) -> Self {
        Self { known: Known::Given(nodes), size: Some(nodes.solved().graph.nodes()), ..Self::blank(view) }
    }

    /// Explores within one of so many `shares` of the budget.
    fn explore(&self, roots: &[&State], scope: Scope, states: u64, shares: u64) -> Exploration {
        let states = states.max(LEAST_EXPLORED).min(Budget::DEFAULT.expansions_for(self.view.facts()));
        let budget = Budget { expansions: Some(states / shares), bytes: Some(BYTES / shares) };
        self.view.explore(roots, scope, SearchOptions { budget, watch: &mut |_| () })
    }

    fn nodes(&self) -> Option<&dyn Nodes> {
        match &self.known {
            Known::Explored(nodes) => Some(&**nodes),
            Known::Given(nodes) => Some(*nodes),
            Known::Tables | Known::Some(_) => None,
        }
    }

    /// The moves from `state` that stay in the graph.
    pub fn edges(&self, state: &State) -> Result<Vec<(Move, State)>, Fault> {
        if let Some(nodes) = self.nodes() {
            let (graph, mut edges) = (&nodes.solved().graph, Vec::new());
            for edge in nodes.find(state).map_or(0..0, |node| graph.edges_of(node)) {
                edges.push((graph.mv(edge), nodes.state(graph.targets[edge] as usize)));
            }
            return Ok(edges);
        }
        let mut edges = self.view.successors(state)?;
        edges.retain(|(_, next)| !self.is_winnable_only || self.view.look_up(next) != Prospect::Unknown);
        Ok(edges)
    }

    pub fn prospect(&self, state: &State) -> Result<Prospect, Fault> {
        // The search that made a graph of the user's may have had a goal of its own.
        if !self.view.facts().has_goal && self.nodes().is_none_or(|nodes| nodes.solved().best.reached == 0) {
            return Ok(Prospect::Unknown);
        }
        if let Some(nodes) = self.nodes()
            && let Some(node) = nodes.find(state)
        {
            return Ok(Prospect::of_node(nodes.solved(), node));
        }
        Ok(match &self.known {
            Known::Given(_) => Prospect::DeadEnd,
            _ if self.view.is_goal(state)? => Prospect::GOAL,
            Known::Explored(_) => Prospect::DeadEnd,
            Known::Tables => {
                Some(self.view.look_up(state)).filter(|&it| it != Prospect::Unknown).unwrap_or(Prospect::DeadEnd)
            }
            Known::Some(known) => match known.get(state) {
                Some(&prospect) => prospect,
                None if self.edges(state)?.iter().all(|(_, next)| next == state) => Prospect::DeadEnd,
                None => Prospect::Unknown,
            },
        })
    }

    /// The best solution from `from`, if one can be found. Without a graph, `Solver` is asked.
    pub fn solution(&mut self, from: &State) -> Result<Option<Path>, Fault> {
        if self.view.facts().has_goal && self.prospect(from)? == Prospect::Unknown {
            self.ask_solver(from, &V::solve)?;
        }
        let Prospect::Winnable { distance, mut hint } = self.prospect(from)? else { return Ok(None) };
        let mut steps: Vec<(Move, State)> = Vec::new();
        while let Some(mv) = hint {
            let edges = self.edges(steps.last().map_or(from, |step| &step.1))?;
            let step = edges.into_iter().find(|edge| edge.0 == mv).expect("a hint is legal");
            hint = if let Prospect::Winnable { hint, .. } = self.prospect(&step.1)? { hint } else { None };
            steps.push(step);
        }
        Ok(Some(Path { steps, cost: distance, lower_bound: self.unproved.contains(from).then_some(0) }))
    }

    fn ask_solver(&mut self, from: &State, solve: Solve<'_, V>) -> Result<(), Fault> {
        let (view, mut means) = (self.view, crate::Means::Search);
        let Known::Some(known) = &mut self.known else { return Ok(()) };
        match solve(view, from, SearchOptions { budget: Budget::DEFAULT, watch: &mut |stats| means = stats.means }) {
            Ok(Path { steps, cost: mut distance, lower_bound }) => {
                let mut state = from.clone();
                for (mv, next) in steps {
                    let cost = view.cost(&state, mv)?;
                    if lower_bound.is_some() && !known.contains_key(&state) {
                        self.unproved.insert(state.clone());
                    }
                    known.entry(state).or_insert(Prospect::Winnable { distance, hint: Some(mv) });
                    (state, distance) = (next, distance - u64::from(cost));
                }
            }
            Err(NoSolution::Unsolvable) => _ = known.insert(from.clone(), Prospect::DeadEnd),
            Err(NoSolution::Fault(fault)) => return Err(fault),
            Err(_) => return Ok(()),
        }
        self.trusts_estimate |= view.facts().trusts_estimate(means);
        Ok(())
    }

    /// Learns more of a graph that was too large: what can be won, if `Estimate` makes that small. Or else all of each
    /// level that is small, and the best solutions of the first start and the other levels, up to one that is too hard.
    /// From there on it takes any solution, up to one that has none in reach.
    #[cfg(feature = "cli")]
    pub fn deepen(&mut self, origin: &Origin, states: u64) -> Result<(), Fault> {
        if !matches!(self.known, Known::Some(_)) || !self.view.facts().has_goal {
            return Ok(());
        }
        if self.view.facts().has_estimate
            && let Some(nodes) = finished(self.explore(&origin.states(), Scope::Winnable, states, 1))?
        {
            (self.known, self.is_winnable_only, self.trusts_estimate) = (Known::Explored(nodes), true, true);
            return Ok(());
        }
        let roots: Vec<_> = origin.starts.iter().take(1).chain(origin.levels.iter().map(|it| &it.state)).collect();
        let mut known = BTreeMap::new();
        // One root alone has been tried.
        for &root in roots.iter().filter(|_| roots.len() > 1) {
            if let Some(nodes) = finished(self.explore(&[root], Scope::All, states, roots.len() as u64))? {
                let solved = nodes.solved();
                known
                    .extend((0..solved.graph.nodes()).map(|node| (nodes.state(node), Prospect::of_node(solved, node))));
            }
        }
        self.known = Known::Some(known);
        for root in roots {
            if self.prospect(root)? == Prospect::Unknown {
                let is_patient = self.unproved.is_empty();
                self.ask_solver(root, &|view, from, options| view.solve_any(from, is_patient, options))?;
            }
            if self.prospect(root)? == Prospect::Unknown {
                break;
            }
        }
        Ok(())
    }
}

/// The graph, unless the budget was spent.
#[inline]
fn finished(exploration: Exploration) -> Result<Option<Box<dyn Nodes>>, Fault> {
    if let Err(NoSolution::Fault(fault)) = exploration { Err(fault) } else { Ok(exploration.ok()) }
}
