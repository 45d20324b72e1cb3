//! Runs the rules on some states. A batch needs nothing of the graph, so several can be filled at once.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::model::{Model, Outcome, Stop, Successors};
use crate::slices::zeros;
use crate::spec::{ClaimKind, Clause, Quantifier, Spec};
use crate::symmetry::{Census, Classes};

/// The most states in a batch.
const MOST_STATES: usize = 1024;
/// The words that the successors of a batch may take if every try is legal, unless one state needs more.
const ROOM: usize = 32 << 10;
/// How many times larger a batch is if another thread fills it.
const SHARED_SCALE: usize = 4;
/// The work charged for an answer that the rules give outside a whole expansion.
const ANSWER_WORK: u64 = 30;

/// Fills batches on other threads.
pub trait Workers {
    /// How many batches it takes at once.
    fn width(&self) -> usize;

    /// Calls [`Batch::fill`] on each, and gives them back in their order.
    fn fill(&mut self, batches: Vec<Batch>) -> Vec<Batch>;
}

/// What the rules were asked about a state.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Asked {
    Move(u64),
    Admiss,
    Goal,
    Estimate,
    Claim(usize),
    /// A claim about steps, of this move.
    Step(usize, u64),
    /// A bound or a claim, of the state after this move.
    After(usize, u64),
}

/// Something that a proof must know of one state.
#[derive(Debug)]
pub(crate) enum Incident {
    /// The rules gave no answer.
    Stopped(Asked, Stop),
    /// `Admiss` gave back this other state, or none.
    Unstable(Option<Box<[u64]>>),
    /// The state, or this move from it, decides the claim at this place.
    Decides(usize, Option<u64>),
    /// The state after this move lies outside the bound, and breaks the claim at this place.
    BreaksOutside(usize, u64),
}

/// A claim that one state or one transition can decide.
struct Watch {
    claim: usize,
    of_steps: bool,
    /// The result of its test that decides it.
    decisive: bool,
    decided: bool,
    is_invariant: bool,
    /// For a premise, the first of its ways.
    premise: Option<usize>,
}

/// Some states, and what the rules say of them.
pub struct Batch {
    words: usize,
    normalises: bool,
    has_goal: bool,
    /// Whether a state that `Estimate` rules out is left without its moves.
    prunes: bool,
    watches: Box<[Watch]>,
    /// The places of the bounds among the claims.
    bounds: Box<[usize]>,
    /// The node of the first state.
    pub(crate) first: usize,
    /// How many states there are. Filling lowers this if the work runs out.
    pub(crate) len: usize,
    pub(crate) states: Box<[u64]>,
    pub(crate) successors: Successors,
    /// Where each state's successors end. Its length is the most states that the batch takes.
    pub(crate) ends: Box<[u32]>,
    /// The places of the successors that lie outside the bound, rising.
    pub(crate) exits: Vec<usize>,
    pub(crate) goals: Vec<u32>,
    pub(crate) deadlocks: Vec<u32>,
    /// How many states `Estimate` ruled out.
    pub(crate) pruned: u64,
    pub(crate) incidents: Vec<(usize, Incident)>,
    pub(crate) out_of_work: bool,
    scratch: Box<[u64]>,
    /// If states stand for classes: those, and the true counts of this batch.
    pub(crate) classes: Option<Box<Classes>>,
    pub(crate) census: Census,
}

impl Batch {
    /// An empty batch, which is larger if it is to be `shared` with another thread.
    pub(crate) fn new(spec: &Spec<'_>, prunes: bool, shared: bool) -> Self {
        let (mut watches, mut bounds) = (Vec::new(), Vec::new());
        for (claim, item) in spec.claims.iter().enumerate() {
            let (of_steps, quantifier, premise) = match item.kind {
                ClaimKind::States(quantifier) => (false, quantifier, None),
                ClaimKind::Steps(quantifier) => (true, quantifier, None),
                ClaimKind::Premise { first, of_steps } => (of_steps, Quantifier::Reachable, Some(first)),
                kind => {
                    bounds.extend((kind == ClaimKind::Bound).then_some(claim));
                    continue;
                }
            };
            if quantifier != Quantifier::Needs {
                let (decisive, is_invariant) = (quantifier != Quantifier::Always, item.kind.is_invariant());
                watches.push(Watch { claim, of_steps, decisive, decided: false, is_invariant, premise });
            }
        }
        let (words, scale) = (spec.words, if shared { SHARED_SCALE } else { 1 });
        let room = (scale * ROOM / (words + 1)) as u64;
        let states = (room / spec.most_tries.max(1)).clamp(1, (scale * MOST_STATES) as u64) as usize;
        Self {
            words,
            normalises: spec.normalises,
            has_goal: spec.has_goal,
            prunes,
            watches: watches.into(),
            bounds: bounds.into(),
            first: 0,
            len: 0,
            states: zeros(states * words),
            successors: Successors::default(),
            ends: zeros(states),
            exits: Vec::new(),
            goals: Vec::new(),
            deadlocks: Vec::new(),
            pruned: 0,
            incidents: Vec::new(),
            out_of_work: false,
            scratch: zeros(words),
            classes: Classes::of(spec).map(Box::new),
            census: Census::default(),
        }
    }

    /// Tests each state and finds its successors. A move that faults is noted and left out.
    #[inline]
    pub fn fill(&mut self, model: &mut impl Model) {
        self.exits.clear();
        self.goals.clear();
        self.deadlocks.clear();
        (self.successors.len, self.pruned, self.out_of_work) = (0, 0, false);
        let states = core::mem::take(&mut self.states);
        let (mut unexpanded, mut place) = (&*states, 0);
        while place < self.len {
            let (node, before, state) = (self.first + place, self.successors.len, &unexpanded[..self.words]);
            unexpanded = &unexpanded[self.words..];
            if self.normalises
                && let Some(incident) = instability(model, state, &mut self.scratch)
            {
                self.note(model, node, incident);
            }
            let mut is_goal = false;
            if self.has_goal {
                match model.is_goal(state) {
                    Ok(matches) => is_goal = matches,
                    Err(stop) => self.note(model, node, Incident::Stopped(Asked::Goal, stop)),
                }
            }
            if self.prunes && !is_goal && self.is_ruled_out(model, node, state) {
                self.pruned += 1;
            } else if let Err((mv, stop)) = model.expand(state, &mut self.successors) {
                self.successors.len = before;
                self.note(model, node, Incident::Stopped(Asked::Move(mv), stop));
                self.expand_around_faults(model, node, state, mv);
            } else if self.successors.len == before && !is_goal {
                self.deadlocks.push(node as u32);
            }
            if let [_, ..] = *self.bounds {
                self.find_exits(model, node, before);
            }
            if let [_, ..] = *self.watches {
                self.watch(model, node, state, before);
            }
            if self.out_of_work {
                (self.len, self.successors.len) = (place, before);
                self.exits.retain(|&exit| exit < before);
                break;
            }
            if is_goal {
                self.goals.push(node as u32);
            }
            self.ends[place] = self.successors.len as u32;
            place += 1;
        }
        self.states = states;
        if self.classes.is_some() {
            self.reduce(model);
        }
    }

    /// Counts what the classes of the states hold, and replaces each successor by the state that stands for its class.
    fn reduce(&mut self, model: &mut dyn Model) {
        let (Some(classes), words) = (&mut self.classes, self.words) else { return };
        let (mut first, mut exits, mut deadlocks) = (0, &self.exits[..], &self.deadlocks[..]);
        self.census = Census::default();
        for (place, state) in self.states.chunks(words).take(self.len).enumerate() {
            let (states, end) = (classes.size(state), self.ends[place] as usize);
            let outside = exits.iter().take_while(|&&exit| exit < end).count();
            let is_deadlock = deadlocks.first() == Some(&((self.first + place) as u32));
            let transitions = states.saturating_mul((end - first - outside) as u128);
            self.census.add(Census { states, transitions, deadlocks: if is_deadlock { states } else { 0 } });
            (first, exits, deadlocks) = (end, &exits[outside..], &deadlocks[usize::from(is_deadlock)..]);
        }
        self.successors.states[..first * words].chunks_mut(words).for_each(|next| classes.represent(next));
        self.out_of_work |= !model.spend(classes.work() * (self.len + first) as u64);
    }

    #[cold]
    fn note(&mut self, model: &mut dyn Model, node: usize, incident: Incident) {
        if let Incident::Stopped(_, Stop::OutOfWork) = incident {
            self.out_of_work = true;
        } else {
            model.give_up();
            self.incidents.push((node, incident));
        }
    }

    fn is_ruled_out(&mut self, model: &mut dyn Model, node: usize, state: &[u64]) -> bool {
        match model.estimate(state) {
            Ok(Some(_)) => return false,
            Ok(None) => {}
            Err(stop) => self.note(model, node, Incident::Stopped(Asked::Estimate, stop)),
        }
        true
    }

    /// Notes which successors of `node`, from `edge` on, lie outside the bound, and holds those to the invariants.
    fn find_exits(&mut self, model: &mut impl Model, node: usize, mut edge: usize) {
        let (states, words) = (core::mem::take(&mut self.successors.states), self.words);
        while edge < self.successors.len {
            let (mv, next) = (self.successors.moves[edge], &states[edge * words..(edge + 1) * words]);
            let mut fails = |batch: &mut Self, claim, unless| {
                let answer = model.matches(claim, Clause::First, next);
                let noted = answer.map_err(|stop| Incident::Stopped(Asked::After(claim, mv), stop));
                noted.map_err(|incident| batch.note(model, node, incident)).is_ok_and(|matches| matches != unless)
            };
            if (0..self.bounds.len()).any(|place| {
                let bound = self.bounds[place];
                fails(self, bound, true)
            }) {
                self.exits.push(edge);
                for place in 0..self.watches.len() {
                    let Watch { claim, of_steps, decisive, decided, is_invariant, .. } = self.watches[place];
                    if is_invariant && !of_steps && !decided && fails(self, claim, !decisive) {
                        self.incidents.push((node, Incident::BreaksOutside(claim, mv)));
                    }
                }
            }
            edge += 1;
        }
        self.successors.states = states;
    }

    /// Watches only the invariants for which `applies` holds, and those afresh.
    pub(crate) fn watch_only(&mut self, applies: &dyn Fn(usize) -> bool) {
        self.watches.iter_mut().for_each(|watch| watch.decided = !(watch.is_invariant && applies(watch.claim)));
    }

    /// Tests the open claims on a state, and on its successors, which begin at `first_edge`.
    #[inline(always)]
    fn watch(&mut self, model: &mut impl Model, node: usize, state: &[u64], first_edge: usize) {
        let mut place = 0;
        while place < self.watches.len() {
            let Watch { claim, of_steps, decisive, decided, .. } = self.watches[place];
            if decided {
            } else if of_steps {
                self.watch_steps(model, place, node, state, first_edge);
            } else {
                match model.matches(claim, Clause::First, state) {
                    Ok(matches) if matches == decisive => self.decide(place, node, None),
                    Ok(_) => {}
                    Err(stop) => self.stop_watch(model, place, node, Asked::Claim(claim), stop),
                }
            }
            place += 1;
        }
    }

    fn watch_steps(&mut self, model: &mut impl Model, place: usize, node: usize, state: &[u64], mut edge: usize) {
        let Watch { claim, decisive, is_invariant, .. } = self.watches[place];
        let (moves, states): (&[_], &[_]) = (&self.successors.moves, &self.successors.states);
        while edge < self.successors.len {
            let (mv, next) = (moves[edge], &states[edge * self.words..(edge + 1) * self.words]);
            match model.matches_step(claim, state, mv, next) {
                Ok(matches) if matches == decisive && (is_invariant || !self.exits.contains(&edge)) => {
                    return self.decide(place, node, Some(mv));
                }
                Ok(_) => edge += 1,
                Err(stop) => return self.stop_watch(model, place, node, Asked::Step(claim, mv), stop),
            }
        }
    }

    #[cold]
    fn decide(&mut self, place: usize, node: usize, mv: Option<u64>) {
        let Watch { claim, premise, .. } = self.watches[place];
        self.watches[place].decided = true;
        if premise.is_some() {
            self.watches.iter_mut().for_each(|watch| watch.decided |= watch.premise == premise);
        }
        self.incidents.push((node, Incident::Decides(premise.unwrap_or(claim), mv)));
    }

    /// A premise lacks the `&&` and `||` that guard its loop in the claim, so a fault in it is no mistake.
    #[cold]
    fn stop_watch(&mut self, model: &mut dyn Model, place: usize, node: usize, asked: Asked, stop: Stop) {
        match (self.watches[place].premise, stop) {
            (Some(_), Stop::Fault(_)) => self.decide(place, node, None),
            (_, stop) => self.note(model, node, Incident::Stopped(asked, stop)),
        }
    }

    /// Tries one by one the moves other than `faulty`, so that mistakes beyond it are found in the same proof.
    fn expand_around_faults(&mut self, model: &mut dyn Model, node: usize, state: &[u64], faulty: u64) {
        let mut from = 0;
        while let Some(mv) = model.next_try(state, from) {
            from = mv + 1;
            self.out_of_work |= !model.spend(ANSWER_WORK);
            if self.out_of_work {
                return;
            }
            if mv == faulty {
                continue;
            }
            match model.step(state, mv, &mut self.scratch) {
                Ok(Outcome::Legal) => self.successors.push(mv, &self.scratch),
                Ok(Outcome::Impossible | Outcome::Inadmissible) => {}
                Err(stop) => self.note(model, node, Incident::Stopped(Asked::Move(mv), stop)),
            }
        }
    }
}

/// What goes wrong if `Admiss` is given a state that it gave before, which it must give back unchanged.
pub(crate) fn instability(model: &mut (impl Model + ?Sized), state: &[u64], scratch: &mut [u64]) -> Option<Incident> {
    match model.admit(state, scratch) {
        Ok(Outcome::Legal) if *scratch == *state => None,
        Ok(Outcome::Legal) => Some(Incident::Unstable(Some((*scratch).into()))),
        Ok(Outcome::Impossible | Outcome::Inadmissible) => Some(Incident::Unstable(None)),
        Err(stop) => Some(Incident::Stopped(Asked::Admiss, stop)),
    }
}
