//! Learns moves that have fixed effects. By the compiler's proof each leaf that changes follows one other, so trying
//! each code in each leaf by itself shows all that a move does.

use std::vec::Vec;

use solver_core::bits;

use super::goal::{Goals, Way, code, with_code};
use crate::Puzzle;

/// The most ways to be a goal.
const MAX_WAYS: usize = 1 << 12;

/// A legal move.
pub struct Effect {
    /// Its place in move order.
    pub mv: u32,
    pub cost: u32,
    /// For each leaf that varies, the leaf that it follows, and the code that it gets for each of that one's.
    pub fills: Vec<(usize, Vec<u8>)>,
}

/// The moves from one state, and from all that it leads to.
pub struct Table<S> {
    pub goals: Goals<S>,
    /// The places of the leaves that vary, and whether each leaf does.
    pub varying: Vec<usize>,
    vary: Vec<bool>,
    pub effects: Vec<Effect>,
    /// For each leaf that varies, and each code there, a number that it shares with all that moves turn it into.
    classes: Vec<Vec<usize>>,
    /// How many states were expanded to learn it.
    pub expanded: u64,
}

impl<S: Puzzle> Table<S> {
    /// That of `start`, unless a move loses something, and so could not be undone by making it again and again.
    pub fn learn(start: S) -> Option<Self> {
        let (goals, mask) = (Goals::new(), S::facts().derivation.varying);
        let vary: Vec<bool> = goals.leaves.iter().map(|leaf| bits::get(mask, leaf.at, 1) == 1).collect();
        let varying: Vec<usize> = (0..vary.len()).filter(|&leaf| vary[leaf]).collect();
        let (mut usual, mut effects, mut expanded) = (Vec::new(), Vec::new(), 1);
        start.successors(|mv, next| usual.push((mv, next))).ok()?;
        for &(mv, _) in &usual {
            let fills = std::vec![(usize::MAX, Vec::new()); vary.len()];
            effects.push(Effect { mv: mv as u32, cost: start.cost_at(mv).ok()?, fills });
        }
        for &source in &varying {
            let leaf = &goals.leaves[source];
            for other in (0..leaf.count).filter(|&other| other != code(start, leaf)) {
                let mut moves = usual.iter().zip(&mut effects);
                let compare = |_, next: S| {
                    let Some((&(_, usual), effect)) = moves.next() else { return };
                    for &place in &varying {
                        let [usual, new] = [usual, next].map(|state| code(state, &goals.leaves[place]) as u8);
                        if new != usual {
                            let (from, codes) = &mut effect.fills[place];
                            codes.resize(leaf.count as usize, usual);
                            (*from, codes[other as usize]) = (source, new);
                        }
                    }
                };
                with_code(start, leaf, other).successors(compare).ok()?;
                expanded += 1;
            }
        }

        let first = |leaf: usize| leaf << 8;
        let own = |leaf: usize| (0..goals.leaves[leaf].count as usize).map(move |code| first(leaf) + code);
        let mut classes: Vec<Vec<usize>> =
            (0..vary.len()).map(|leaf| if vary[leaf] { own(leaf).collect() } else { Vec::new() }).collect();
        let root = |classes: &[Vec<usize>], mut fact: usize| {
            while classes[fact >> 8][fact & 255] != fact {
                fact = classes[fact >> 8][fact & 255];
            }
            fact
        };
        for effect in &effects {
            let mut is_source = std::vec![false; vary.len()];
            for &place in &varying {
                let (source, codes) = &effect.fills[place];
                let is_onto =
                    own(place).all(|fact| codes.contains(&(fact as u8))) && codes.len() == classes[place].len();
                (is_onto && !core::mem::replace(&mut is_source[*source], true)).then_some(())?;
                for (before, &after) in own(*source).zip(codes) {
                    let (a, b) = (root(&classes, before), root(&classes, first(place) + usize::from(after)));
                    classes[a.max(b) >> 8][a.max(b) & 255] = a.min(b);
                }
            }
        }
        let classes = classes.iter().map(|facts| facts.iter().map(|&fact| root(&classes, fact)).collect()).collect();
        Some(Self { goals, varying, vary, effects, classes, expanded })
    }

    /// What no move changes: the other leaves of `state`, and the classes of what is in those that vary.
    pub fn invariant(&self, state: S) -> (S, Vec<usize>) {
        let class = |&leaf: &usize| self.classes[leaf][code(state, &self.goals.leaves[leaf]) as usize];
        let mut classes: Vec<usize> = self.varying.iter().map(class).collect();
        classes.sort_unstable();
        (self.varying.iter().fold(state, |state, &leaf| with_code(state, &self.goals.leaves[leaf], 0)), classes)
    }

    /// The ways to be a goal that keep the invariant of `state`, unless they are too many.
    pub fn ways(&self, state: S) -> Option<Vec<Way>> {
        let (present, class) =
            (self.invariant(state).1, |&(leaf, code): &(usize, u64)| self.classes[leaf][code as usize]);
        let has_enough = |way: &Way| {
            let last = class(&way[way.len() - 1]);
            way.iter().filter(|it| class(it) == last).count() <= present.iter().filter(|&&it| it == last).count()
        };
        self.goals.ways(state, &self.vary, &has_enough, MAX_WAYS)
    }
}
