//! Proves what `Solver` builds on, and says what in the rules stands in the way of each proof.
//!
//! [`permutation`] reads the text of the rules, to find atoms that they only move about. The other two proofs run the
//! plan on every state at once, so they do not depend on how the rules are written. One gives the goals as a decision
//! diagram, and the other finds that moves have [fixed effects](Effects).

mod bdd;
mod effects;
mod run;
mod words;

use solver_core::derivation::{Cells, Derivation, Effects, ONLY_MOVES, Obstacle};
use solver_core::leaves::{self, Leaf};
use solver_model::rules::{Mode, Rules};
use solver_model::sorting::sort_by_key;
use solver_model::span::Span;
use solver_model::tokens::Source;
use solver_model::words::shortened;

use crate::lower::lower_for_proof;
use crate::permutation;
use crate::plan::{Plan, RoutineId};
use bdd::{Bdd, Bit, FALSE, TRUE};
use run::{Path, Run};
use words::{Value, Word};

/// The most bits of a state whose plan is run.
const MAX_BITS: u64 = 8192;
/// The most steps for the goals, and the most nodes that their diagram may have.
const GOAL_STEPS: u32 = 150_000;
const MAX_NODES: usize = 16_384;
/// The most characters of the rules that a reason quotes.
const QUOTED: usize = 60;

/// What ended a proof: the tokens at fault, if there are any, and what to say of them.
#[derive(Clone, Debug)]
pub struct Refusal(pub Option<Span>, pub String);

impl Refusal {
    pub(crate) fn at(span: Span, reason: impl Into<String>) -> Self {
        Self(Some(span), reason.into())
    }

    pub(crate) fn of(reason: impl Into<String>) -> Self {
        Self(None, reason.into())
    }
}

/// The parts of a [`Derivation`].
pub struct Derived {
    cells: Result<permutation::Cells, Refusal>,
    effects: Result<(Effects, Vec<u64>), Refusal>,
    goal: Result<Vec<u8>, Refusal>,
}

impl Derived {
    /// What is proved. `line` gives the line of some tokens.
    pub fn view(&self, line: &dyn Fn(Span) -> u32) -> Derivation<'_> {
        let mut view = Derivation::NONE;
        if let Ok(cells) = &self.cells {
            view.cells = Cells { places: &cells.places, read: &cells.read, goals: &cells.goals };
        }
        if let Ok((effects, varying)) = &self.effects {
            (view.effects, view.varying) = (*effects, varying);
        }
        view.goal = self.goal.as_deref().unwrap_or_default();
        view.obstacles = [self.cells.as_ref().err(), self.effects.as_ref().err(), self.goal.as_ref().err()]
            .map(|refusal| refusal.map(|Refusal(span, reason)| Obstacle { reason, line: span.map_or(0, line) }));
        view
    }
}

/// What can be proved of `rules`, unless they have no goal. `start` is any of their states.
pub fn derive(rules: &Rules, plan: &Plan, start: &[u64], source: &Source) -> Option<Derived> {
    let (first_goal, cells) = (rules.goals.first()?.span, permutation::prove(rules));
    let skipped = match rules.graph.mode {
        Mode::Whole => Some("no more was looked for, since the whole graph is embedded".to_owned()),
        _ => (rules.state_bits() > MAX_BITS).then(|| format!("a state has more than {MAX_BITS} bits")),
    };
    let mut derived = if let Some(reason) = skipped {
        Derived { cells, effects: Err(Refusal::of(&reason)), goal: Err(Refusal::of(reason)) }
    } else {
        let mut states = States::new(rules, plan);
        let goal = states.goal().ok_or(Refusal::at(first_goal, "has too many cases to tell how near a state is to it"));
        let is_covered = |cells: &permutation::Cells| cells.places.len() == states.leaves.len();
        let effects = match (&goal, states.run.fault) {
            _ if cells.as_ref().is_ok_and(is_covered) => Err(Refusal::of(ONLY_MOVES)),
            (Err(refusal), _) => Err(refusal.clone()),
            (_, Some(span)) => Err(Refusal::at(span, "may fault")),
            _ => states.effects(rules, start).or_else(|refusal| {
                let plan = if states.is_spent { lower_for_proof(rules, source).ok() } else { None };
                plan.map_or(Err(refusal), |plan| States::new(rules, &plan).effects(rules, start))
            }),
        };
        Derived { cells, effects, goal }
    };
    for refusal in [derived.cells.as_mut().err(), derived.effects.as_mut().err(), derived.goal.as_mut().err()] {
        if let Some(Refusal(Some(span), reason)) = refusal {
            *reason = format!("`{}` {reason}", shortened(source.text(*span), QUOTED));
        }
    }
    Some(derived)
}

/// Every state at once.
struct States<'p> {
    run: Run<'p>,
    leaves: Vec<Leaf>,
    /// For each variable from 1, its bit of the state and that bit's leaf.
    variables: Vec<(u64, usize)>,
    /// The state. A number that is too great for its leaf stands for 0.
    state: Value,
    /// Whether the last call gave up.
    is_spent: bool,
}

impl<'p> States<'p> {
    fn new(rules: &Rules, plan: &'p Plan) -> Self {
        // Diagrams stay small if an index is tested first, and then the like elements of all fields together. The last
        // come first, so that a loop adds each of its turns at the top.
        let mut leaves = Vec::new();
        for (ty, at) in rules.field_places() {
            let (first, is_alone) = (leaves.len(), ty.node().is_stored_as_code());
            leaves::visit(ty.layout(), at, &mut |leaf| leaves.push(((is_alone, leaves.len() - first), leaf)));
        }
        sort_by_key(&mut leaves, |&(rank, _)| rank);
        let leaves: Vec<Leaf> = leaves.into_iter().map(|(_, leaf)| leaf).collect();

        let (mut bdd, mut variables, mut bits) = (Bdd::new(u32::MAX), Vec::new(), vec![FALSE; 64 * plan.state_words]);
        for (place, leaf) in leaves.iter().enumerate() {
            let raw = Word::of(leaf.width, &mut |offset| {
                variables.push((leaf.at + offset, place));
                bdd.node(variables.len() as u32, FALSE, TRUE)
            });
            let is_valid = match leaf.width {
                64 => TRUE,
                _ => bdd.compare(crate::plan::Comparison::Le, &raw, &Word::Known(leaf.count - 1)),
            };
            (0..leaf.width).for_each(|offset| bits[(leaf.at + offset) as usize] = bdd.and(raw.bit(offset), is_valid));
        }
        let state = bits.chunks(64).map(|bits| Word::of(64, &mut |at| bits[at as usize])).collect();
        let run = Run { plan, bdd, faults: FALSE, fault: None, sentence: None, scans: true, depth: 0 };
        Self { run, leaves, variables, state, is_spent: false }
    }

    /// Calls a routine, for at most so many steps.
    fn call(&mut self, routine: RoutineId, arguments: Vec<Value>, live: Bit, steps: u32) -> Option<Path> {
        let scanned = self.run.scans;
        (self.run.bdd.fuel, self.run.depth) = (steps, 0);
        let given = self.run.call(routine, arguments.clone(), live);
        self.is_spent = given.is_none();
        if scanned && !self.run.scans { self.call(routine, arguments, live, steps) } else { given }
    }

    /// The bytes of [`Derivation::goal`].
    fn goal(&mut self) -> Option<Vec<u8>> {
        let root = self.call(self.run.plan.goal, vec![self.state.clone()], TRUE, GOAL_STEPS)?.live;
        let nodes = self.run.bdd.below(&[root]);
        (nodes.len() <= MAX_NODES).then_some(())?;
        let (mut numbers, mut bytes) = (vec![0; self.run.bdd.nodes.len()], Vec::new());
        numbers[TRUE as usize] = 1;
        // A goal that holds everywhere or nowhere still gets a node.
        for (&bit, number) in nodes.iter().chain((root <= TRUE).then_some(&root)).zip(2u16..) {
            let node = self.run.bdd.nodes[bit as usize];
            let at = node.variable.checked_sub(1).map_or(0, |variable| self.variables[variable as usize].0 as u16);
            bytes.extend([at, numbers[node.low as usize], numbers[node.high as usize]].map(u16::to_le_bytes).concat());
            numbers[bit as usize] = number;
        }
        Some(bytes)
    }
}
