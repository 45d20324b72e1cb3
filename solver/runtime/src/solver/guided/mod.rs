//! Searches that go where states look nearer to a goal. They know only the rules' successors, the layout of a state and
//! the goals' diagram. What they find is a solution, and no more: they prove nothing by failing.
//!
//! *Work* is counted, not timed, so that answers repeat. Its unit is about a nanosecond.

mod beam;
mod facts;
mod guide;
mod shortening;
mod width;

use core::hash::{BuildHasherDefault, Hasher};
use std::collections::HashSet;
use std::vec::Vec;

pub use beam::Beam;
pub use guide::Guide;
pub use shortening::{Neighbourhood, drop_moves};
pub use width::WidthSearch;

use crate::generated::claims::is_sure;
use crate::search::budget::Meter;
use crate::search::faults::traced;
use crate::search::store::StateTable;
use crate::{NoSolution, Puzzle, Stats};

/// The most states that one leap passes through.
const MAX_REGION: usize = 1024;

/// A move by its place in move order, or the last of several; what they cost; and where they lead.
#[derive(Clone, Copy)]
pub struct Step<S> {
    pub mv: u64,
    pub cost: u64,
    pub to: S,
}

/// The steps of a solution.
pub type Path<S> = Vec<Step<S>>;

pub fn cost<S>(path: &[Step<S>]) -> u64 {
    path.iter().map(|step| step.cost).sum()
}

/// Runs the rules, within a budget.
pub struct Runner<'a, S> {
    pub start: S,
    pub meter: Meter<&'a mut dyn FnMut(Stats)>,
    pub work: u64,
    /// If moves that change none of these bits are merged with the next that does, those bits.
    pub landmarks: Option<Vec<u64>>,
    /// The states that the last leap passed through, each with the place of the one before, and their fingerprints.
    region: Vec<(Step<S>, usize)>,
    passed: Prints,
    /// For each step that the last leap gave, the place in `region` of the state before it.
    origins: Vec<usize>,
}

/// A hash that is long enough to stand for a state, where a collision could only lose a solution.
#[inline]
fn fingerprint(words: &[u64]) -> u64 {
    let mixed = |(&word, place): (&u64, u64)| {
        let product = u128::from(word ^ place.wrapping_mul(0xd6e8_feb8_6659_fd93)) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    words.iter().zip(1..).map(mixed).fold(0, u64::wrapping_add)
}

fn print<S: Puzzle>(state: S) -> u64 {
    fingerprint(&state.to_words().as_ref()[..S::facts().words()])
}

/// Some fingerprints, which need no more hashing.
pub type Prints = HashSet<u64, BuildHasherDefault<Verbatim>>;

#[derive(Default)]
pub struct Verbatim(u64);

impl Hasher for Verbatim {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("a fingerprint is a word"));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl<'a, S: Puzzle> Runner<'a, S> {
    pub fn new(start: S, meter: Meter<&'a mut dyn FnMut(Stats)>) -> Self {
        Self {
            start,
            meter,
            work: 0,
            landmarks: None,
            region: Vec::new(),
            passed: Prints::default(),
            origins: Vec::new(),
        }
    }

    pub fn is_goal(&self, state: S) -> Result<bool, NoSolution> {
        Ok(state.is_goal().map_err(|fault| traced(fault, state, [], None))?)
    }

    /// What `Estimate` gives.
    pub fn estimate(&mut self, state: S) -> Result<Option<u64>, NoSolution> {
        self.work += if S::facts().has_estimate { 300 } else { 0 };
        Ok(state.estimate().map_err(|fault| traced(fault, state, [], None))?)
    }

    /// Adds the moves that a solution may make from `state`.
    pub fn expand(&mut self, state: S, steps: &mut Vec<Step<S>>) -> Result<(), NoSolution> {
        self.meter.expand(1)?;
        let (facts, first, mut fault) = (S::facts(), steps.len(), None);
        let visit = |mv, to| match is_sure(state, mv).and_then(|is_sure| Ok(is_sure.then_some(state.cost_at(mv)?))) {
            Ok(cost) => steps.extend(cost.map(|cost| Step { mv, cost: cost.into(), to })),
            Err(own) => fault = fault.or(Some((mv, own))),
        };
        if let Some((mv, fault)) = state.successors(visit).err().or(fault) {
            return Err(traced(fault, state, [], Some(mv)).into());
        }
        let (legal, words) = ((steps.len() - first) as u64, facts.words() as u64);
        self.meter.stats.tried += facts.least_tries.max(legal);
        self.work += 20 + 4 * facts.least_tries + legal * (10 + 2 * words);
        Ok(())
    }

    /// Gives the steps from `state`. Where there are landmarks, each is some moves that keep them, and one that does
    /// not. There are none from a region that has been `seen`. Gives whether the region is small enough to pass whole.
    pub fn leap(&mut self, state: S, seen: &mut Prints, steps: &mut Vec<Step<S>>) -> Result<bool, NoSolution> {
        steps.clear();
        if self.landmarks.is_some() && seen.contains(&print(state)) {
            return Ok(true);
        }
        let Some(landmarks) = self.landmarks.take() else { return self.expand(state, steps).map(|()| true) };
        let passed = self.pass_region(state, &landmarks, steps);
        self.landmarks = Some(landmarks);
        if !seen.insert(self.passed.iter().fold(0, |sum, &own| sum.wrapping_add(own))) {
            steps.clear();
        }
        // Other leaps mostly come in where this one can go out, and then need not pass the region to know it.
        seen.extend(self.origins.chunk_by(|a, b| a == b).map(|origin| print(self.region[origin[0]].0.to)));
        passed.map(|()| self.region.len() < MAX_REGION)
    }

    fn pass_region(&mut self, state: S, landmarks: &[u64], exits: &mut Vec<Step<S>>) -> Result<(), NoSolution> {
        let (words, mut steps, mut next) = (state.to_words(), Vec::new(), 0);
        self.region.clear();
        self.passed.clear();
        self.origins.clear();
        self.region.push((Step { mv: 0, cost: 0, to: state }, 0));
        self.passed.insert(print(state));
        while let Some(&(Step { cost, to: from, .. }, _)) = self.region.get(next) {
            self.expand(from, &mut steps)?;
            self.work += steps.len() as u64 * (20 + 2 * landmarks.len() as u64);
            for step in &mut steps {
                step.cost += cost;
                let changes = step.to.to_words();
                let changes = changes.as_ref().iter().zip(words.as_ref()).zip(landmarks);
                if self.region.len() == MAX_REGION || changes.fold(0, |all, ((a, b), mask)| all | (a ^ b) & mask) != 0 {
                    exits.push(*step);
                    self.origins.push(next);
                } else if self.passed.insert(print(step.to)) {
                    self.region.push((*step, next));
                }
            }
            steps.clear();
            next += 1;
        }
        Ok(())
    }

    /// The moves that lead from the start through `states`, which are given last first, each a leap from the next.
    fn path(&mut self, states: Vec<S>) -> Result<Path<S>, NoSolution> {
        let (mut path, mut steps, mut from) = (Path::new(), Vec::new(), self.start);
        for &to in states.iter().rev() {
            self.leap(from, &mut Prints::default(), &mut steps)?;
            let place = (0..steps.len()).filter(|&place| steps[place].to == to).min_by_key(|&place| steps[place].cost);
            let (place, first) = (place.expect("a state was made from its parent"), path.len());
            let (mut step, mut origin) = (steps[place], self.landmarks.as_ref().map_or(0, |_| self.origins[place]));
            while origin > 0 {
                path.push(Step { cost: step.cost - self.region[origin].0.cost, ..step });
                (step, origin) = self.region[origin];
            }
            path.push(step);
            path[first..].reverse();
            from = to;
        }
        Ok(path)
    }
}

/// `last`, and then the states from the one numbered `number` back to the start, but not that.
fn ancestry<S: Puzzle>(last: S, mut number: u32, table: &StateTable<S>, parents: &[u32]) -> Vec<S> {
    let mut states = std::vec![last];
    while number != 0 {
        states.push(table.state(number));
        number = parents[number as usize];
    }
    states
}
