//! Products of moves, where there is one control; and Minkwitz's table of short ones, which solves any such puzzle.
//!
//! A *position* gives the cell of each piece, and a piece has the number of its home. So a solution is a *word* of
//! generators that takes a position to the identity.

use std::collections::HashMap;
use std::vec::Vec;

use super::automaton::{Automaton, NONE, identity};
use super::group::{Group, Permutation, compose, inverse};
use crate::solver::random::Random;

/// The most generators that powers of the moves may make, and the longest order of a move.
const MAX_POWERS: usize = 128;
const MAX_ORDER: usize = 1024;
/// In the table of products: no generator, and nothing at all.
const APART: u16 = u16::MAX;
const UNDONE: u16 = u16::MAX - 1;
/// How many products are sifted to fill the table and to improve it, at most, and how many ways a position is begun.
const SIFTS: (usize, usize) = (20_000_000, 500_000);
const BEGINNINGS: usize = 2000;

pub type Word = Vec<u16>;

/// A move, made once or more.
pub struct Generator<const N: usize> {
    /// Where it takes the piece in each cell.
    pub images: Permutation<N>,
    pub mv: u32,
    pub times: usize,
    pub cost: u64,
    inverse: u16,
}

pub struct Generators<const N: usize> {
    pub all: Vec<Generator<N>>,
    /// For each two in turn, the one that does as much for no more.
    products: Vec<Vec<u16>>,
}

impl<const N: usize> Generators<N> {
    /// The moves and their inverses, with their other powers if those are few.
    pub fn new(automaton: &Automaton<N>) -> Option<Self> {
        let mut powers = Vec::new();
        for edge in &automaton.edges {
            let once =
                inverse(&core::array::from_fn(
                    |cell| if edge.source[cell] == NONE { cell as u8 } else { edge.source[cell] },
                ));
            let own = core::iter::successors(Some(once), |last| Some(compose(&once, last)))
                .take_while(|&it| it != identity());
            let own: Vec<_> = own.take(MAX_ORDER).collect();
            (own.len() < MAX_ORDER).then_some(())?;
            powers.extend(own.iter().zip(1..).map(|(&images, times)| {
                let generator =
                    Generator { images, mv: edge.mv, times, cost: times as u64 * u64::from(edge.cost), inverse: 0 };
                (generator, times == 1 || times == own.len())
            }));
        }
        powers.sort_by_key(|(generator, _)| (generator.cost, generator.times));
        let has_all = powers.iter().map(|it| it.0.images).collect::<std::collections::HashSet<_>>().len() <= MAX_POWERS;
        let (mut all, mut numbers) = (Vec::new(), HashMap::from([(identity(), UNDONE)]));
        for (generator, _) in powers.into_iter().filter(|power| has_all || power.1) {
            numbers.entry(generator.images).or_insert_with(|| (all.len() as u16, all.push(generator)).0);
        }
        (all.len() <= 8 * MAX_POWERS).then_some(())?;
        all.iter_mut().for_each(|generator| generator.inverse = numbers[&inverse(&generator.images)]);
        let product = |a: &Generator<N>, b: &Generator<N>| match numbers.get(&compose(&b.images, &a.images)) {
            Some(&both) if all.get(usize::from(both)).is_none_or(|both| both.cost <= a.cost + b.cost) => both,
            _ => APART,
        };
        let products = all.iter().map(|a| all.iter().map(|b| product(a, b)).collect()).collect();
        Some(Self { all, products })
    }

    /// Whether a shortest word need ever have `second` just after `first`.
    pub fn may_follow(&self, first: u16, second: u16) -> bool {
        let (a, b) = (&self.all[usize::from(first)].images, &self.all[usize::from(second)].images);
        self.products[usize::from(first)][usize::from(second)] == APART
            && (first <= second || compose(a, b) != compose(b, a))
    }

    /// `position` after `word`.
    pub fn apply(&self, word: &[u16], position: Permutation<N>) -> Permutation<N> {
        word.iter().fold(position, |position, &next| compose(&self.all[usize::from(next)].images, &position))
    }

    /// Adds `more` to `word`, merging what can be where they meet.
    pub fn append(&self, word: &mut Word, more: &[u16]) {
        for mut next in more.iter().copied() {
            while let Some(both) =
                word.last().map(|&last| self.products[usize::from(last)][usize::from(next)]).filter(|&it| it != APART)
            {
                (_, next) = (word.pop(), both);
                if next == UNDONE {
                    break;
                }
            }
            word.extend((next != UNDONE).then_some(next));
        }
    }

    fn cost(&self, word: &[u16]) -> u64 {
        word.iter().map(|&it| self.all[usize::from(it)].cost.max(1)).sum()
    }

    fn random_word(&self, len: usize, random: &mut Random) -> Word {
        let mut word = Word::new();
        (0..len).for_each(|_| self.append(&mut word, &[random.below(self.all.len()) as u16]));
        word
    }
}

/// A word, what it does, and its cost.
type Entry<const N: usize> = (Word, Permutation<N>, u64);

/// For each piece and each cell that it can be in once those before it are home, a word that brings it home too.
pub struct ShortWords<const N: usize> {
    levels: Vec<Vec<Option<Entry<N>>>>,
}

impl<const N: usize> ShortWords<N> {
    /// Sifts random words, and products of the entries, until the table is full and for a while after.
    pub fn new(generators: &Generators<N>, group: &Group<N>) -> Option<Self> {
        let (mut table, mut random) = (Self { levels: std::vec![std::vec![None; N]; N] }, Random::default());
        let (mut missing, mut limit) =
            (group.indexes().sum::<usize>() - N, 8 * generators.all.iter().map(|it| it.cost.max(1)).min()?);
        let (mut filled, mut sifts, mut end) = (Vec::new(), 0, SIFTS.0 * 16 / N);
        while sifts < end {
            let (before, was_missing) = (filled.len(), missing);
            for _ in 0..2000 + 4 * before {
                let pick = |random: &mut Random| {
                    let &(level, cell): &(usize, usize) = filled.get(random.below(before))?;
                    table.levels[level][cell].as_ref()
                };
                let (word, effect) = match (pick(&mut random).zip(pick(&mut random)), sifts % 4) {
                    (Some((first, second)), 1..) => {
                        let mut word = first.0.clone();
                        generators.append(&mut word, &second.0);
                        (word, compose(&second.1, &first.1))
                    }
                    _ => {
                        let word = generators.random_word(1 + random.below(16), &mut random);
                        (word.clone(), generators.apply(&word, identity()))
                    }
                };
                table.sift(generators, (word, effect), limit, &mut filled);
                sifts += 1;
            }
            missing -= filled.len() - before;
            limit += if missing > 0 { limit.div_ceil(8) } else { 0 };
            end = if missing == 0 && was_missing > 0 { sifts + SIFTS.1 * 16 / N } else { end };
        }
        (missing == 0).then_some(table)
    }

    /// Offers a word to each level in turn, times the entry there that undoes it, for as long as it is within `limit`.
    fn sift(
        &mut self,
        generators: &Generators<N>,
        (mut word, mut effect): (Word, Permutation<N>),
        limit: u64,
        filled: &mut Vec<(usize, usize)>,
    ) {
        for (level, entries) in self.levels.iter_mut().enumerate() {
            let (cell, cost) = (
                usize::from(effect[level]),
                if usize::from(effect[level]) == level { continue } else { generators.cost(&word) },
            );
            if cost > limit {
                return;
            }
            let old = entries[cell].clone();
            let undo = word.iter().rev().map(|&it| generators.all[usize::from(it)].inverse).collect::<Word>();
            let back = inverse(&effect);
            for (cell, word, effect) in [(cell, &undo, back), (usize::from(back[level]), &word, effect)] {
                let cost = generators.cost(word);
                if entries[cell].as_ref().is_none_or(|entry| cost < entry.2) {
                    filled
                        .extend(entries[cell].replace((word.clone(), effect, cost)).is_none().then_some((level, cell)));
                }
            }
            let Some((more, undoes, _)) = old else { return };
            generators.append(&mut word, &more);
            effect = compose(&undoes, &effect);
        }
    }

    /// The cheapest of the words that solve `position` after some random beginnings.
    pub fn solve(&self, generators: &Generators<N>, position: Permutation<N>) -> Option<Word> {
        let mut random = Random::default();
        let attempt = |turn: usize| {
            let mut word = generators.random_word(turn.min(2 + turn % 8), &mut random);
            let mut position = generators.apply(&word, position);
            for (level, entries) in self.levels.iter().enumerate() {
                if let Some((more, effect, _)) = &entries[usize::from(position[level])] {
                    generators.append(&mut word, more);
                    position = compose(effect, &position);
                }
            }
            word
        };
        (0..BEGINNINGS).map(attempt).min_by_key(|word| generators.cost(word))
    }
}
