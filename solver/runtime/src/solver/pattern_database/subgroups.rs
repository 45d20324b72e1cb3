//! Some solution of a board, where there is one control: the group gives a product of the moves that leads to a goal,
//! and that is spelt out in moves.

use core::any::Any;
use std::vec::Vec;

use solver_core::derivation::Effects;

use super::chain::Chain;
use super::goals::Board;
use super::group::{Group, Reach};
use super::words::{Generators, ShortWords};
use super::{AnyDomain, Domain, Options};
use crate::facts::known;
use crate::{Means, Puzzle, Stats};

/// The work of looking for chains, and the most that are looked at.
const CHAINS: (u64, u64) = (60_000_000, 8);

/// How products are spelt.
pub enum Spelling<const N: usize> {
    Chain(Generators<N>, Chain<N>),
    ShortWords(Generators<N>, ShortWords<N>),
}

impl<const N: usize> Spelling<N> {
    pub fn bytes(&self) -> u64 {
        if let Self::Chain(_, chain) = self { chain.bytes() as u64 } else { 0 }
    }
}

/// Moves that lead from `state`, which is no goal, to one, if the group of its `domain` gives any; and whether they are
/// about as few as can be had. It is no method of the domain's, so that a program that only calls `solve` lacks it.
pub fn spell<S: Puzzle>(
    domain: &dyn AnyDomain<S>,
    state: S,
    options: Options,
    watch: &mut dyn FnMut(Stats),
) -> Option<(Vec<u32>, bool)> {
    macro_rules! try_size {
        ($cells:pat, $n:literal, $l:literal) => {
            if known!(S, |facts| matches!(facts.derivation.cells.places.len(), $cells)
                || $n >= 64 && matches!(facts.derivation.effects, Effects::Moving))
                && let Some(domain) = (domain as &dyn Any).downcast_ref::<Domain<S, $n, $l>>()
            {
                return domain.spell(domain.board(state)?, options, watch);
            }
        };
    }
    try_size!(1..=16, 16, 12);
    try_size!(17..=32, 32, 12);
    try_size!(33..=64, 64, 16);
    try_size!(65.., 128, 16);
    None
}

impl<S: Puzzle, const N: usize, const L: usize> Domain<S, N, L> {
    fn spell(&self, start: Board<N>, options: Options, watch: &mut dyn FnMut(Stats)) -> Option<(Vec<u32>, bool)> {
        let Self { automaton, pieces, goals, .. } = self;
        let most = options.max_expansions.unwrap_or(u64::MAX);
        (automaton.slots.len() == 1 && most > 0).then_some(())?;
        let (group, kinds, mut cosets) =
            (self.group.get_or_init(|| Group::new(automaton)), pieces.kinds_on(&start.pieces), 0);
        let position = goals.iter().find_map(|goal| match group.reach(kinds, &goal.wanted, &mut cosets) {
            Reach::By(sources) => Some(sources),
            Reach::Never | Reach::Unknown => None,
        })?;
        let spelling = self.spelling.get_or_init(|| {
            let generators = Generators::new(automaton)?;
            let trials = (CHAINS.0 / Group::work(automaton)).clamp(1, CHAINS.1);
            Some(match Chain::new(&generators, trials, options.memory / 2) {
                Some(chain) => Spelling::Chain(generators, chain),
                None => ShortWords::new(&generators, group).map(|words| Spelling::ShortWords(generators, words))?,
            })
        });
        let mut left = most;
        let (generators, word, is_short) = match spelling.as_ref()? {
            Spelling::Chain(generators, chain) => {
                (generators, chain.solve(generators, position, &mut left), chain.is_short())
            }
            Spelling::ShortWords(generators, words) => (generators, words.solve(generators, position), false),
        };
        let expanded = most - left;
        watch(Stats {
            means: Means::Subgroups,
            expanded,
            tried: expanded * generators.all.len() as u64,
            ..Stats::default()
        });
        let moves = word?
            .into_iter()
            .map(|it| &generators.all[usize::from(it)])
            .flat_map(|it| core::iter::repeat_n(it.mv, it.times));
        Some((moves.collect(), is_short))
    }
}
