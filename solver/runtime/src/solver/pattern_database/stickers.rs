//! Moves that twist what they carry, as moves that only carry: a piece with a twist is a piece with several stickers.
//!
//! A *sticker* is a way to look at some leaves, each through a map of its codes, and its *colour* is what is seen. The
//! first stickers look straight at the leaves that the goals want. Whatever a sticker shows after a move, another
//! showed before it, and those are the rest. So moves permute colours. A corner of a cube gets three stickers, each of
//! which shows the corner's piece with one of 0, 1 or 2 added to its twist.

use std::collections::HashMap;
use std::vec::Vec;

use super::automaton::{Automaton, Edge, NONE};
use super::goals::{Goal, Pieces};
use crate::Puzzle;
use crate::solver::effects::Table;
use crate::solver::goal::{Way, code};

/// The most stickers: sets of them are kept in 128 bits.
const MAX_STICKERS: usize = 128;

/// Some leaves, each with a map of its codes.
type Sticker = Vec<(usize, Vec<u8>)>;

pub struct Stickers<S> {
    table: Table<S>,
    invariant: (S, Vec<usize>),
    ways: Vec<Way>,
    pub all: Vec<Sticker>,
    /// How many look straight at leaves.
    straight: usize,
    /// For each sticker and move, the sticker whose colour it gets.
    sources: Vec<Vec<u8>>,
}

impl<S: Puzzle> Stickers<S> {
    /// Those of the states that `start` leads to, if moves can be undone and stickers and goals are few enough.
    pub fn learn(start: S) -> Option<Self> {
        let table = Table::learn(start)?;
        let ways = table.ways(start)?;
        // Leaves that travel together but twist apart make more stickers together than alone.
        let (all, straight, sources) = [true, false].into_iter().find_map(|pairs| Self::list(&table, &ways, pairs))?;
        Some(Self { invariant: table.invariant(start), table, ways, all, straight, sources })
    }

    /// The stickers, how many of them are straight, and their sources. Unless it `pairs` leaves, each has its own.
    fn list(table: &Table<S>, ways: &[Way], pairs: bool) -> Option<(Vec<Sticker>, usize, Vec<Vec<u8>>)> {
        let is_wanted = |leaf: usize, way: &Way| way.iter().any(|wanted| wanted.0 == leaf);
        let orbit = |first: [usize; 2]| {
            let (mut met, mut next) = (std::vec![first], 0);
            while let Some(&pair) = met.get(next).filter(|_| next <= MAX_STICKERS) {
                for source in table.effects.iter().map(|effect| pair.map(|leaf| effect.fills[leaf].0)) {
                    met.extend((!met.contains(&source)).then_some(source));
                }
                next += 1;
            }
            met
        };
        // Leaves that travel together and are wanted together, as a piece and its twist do, share their stickers.
        let mut all: Vec<Sticker> = Vec::new();
        for &leaf in table.varying.iter().filter(|&&leaf| ways.iter().any(|way| is_wanted(leaf, way))) {
            let (own, count) = (orbit([leaf; 2]), table.goals.leaves[leaf].count as usize);
            let is_partner = |sticker: &&mut Sticker| {
                let (other, colours) = (sticker[0].0, sticker.iter().map(|part| part.1.len()).product::<usize>());
                pairs
                    && colours * count <= usize::from(u16::MAX)
                    && sticker.iter().all(|part| !own.contains(&[part.0; 2]))
                    && ways.iter().all(|way| is_wanted(leaf, way) == is_wanted(other, way))
                    && [orbit([other; 2]).len(), orbit([leaf, other]).len()] == [own.len(); 2]
            };
            let part = (leaf, (0..count).map(|code| code as u8).collect());
            match all.iter_mut().find(is_partner) {
                Some(sticker) => sticker.push(part),
                None => all.push(std::vec![part]),
            }
            (all.len() <= MAX_STICKERS).then_some(())?;
        }

        let (straight, mut sources) = (all.len(), Vec::new());
        let mut numbers: HashMap<Sticker, u8> = all.iter().cloned().zip(0..).collect();
        while let Some(sticker) = all.get(sources.len()).cloned() {
            let mut own = Vec::new();
            for effect in &table.effects {
                let before = |(leaf, map): &(usize, Vec<u8>)| {
                    let (source, codes) = &effect.fills[*leaf];
                    (*source, codes.iter().map(|&code| map[usize::from(code)]).collect())
                };
                own.push(*numbers.entry(sticker.iter().map(before).collect()).or_insert_with_key(|source| {
                    all.push(source.clone());
                    all.len() as u8 - 1
                }));
                (all.len() <= MAX_STICKERS).then_some(())?;
            }
            sources.push(own);
        }
        Some((all, straight, sources))
    }

    /// Whether they serve for `state`.
    pub fn hold(&self, state: S) -> bool {
        self.table.invariant(state) == self.invariant
    }

    /// What a sticker shows, if `code` gives the codes of its leaves.
    fn shown(&self, sticker: usize, code: impl Fn(usize) -> Option<u64>) -> Option<u16> {
        let parts = &self.all[sticker];
        parts
            .iter()
            .try_fold(0, |colour, (leaf, map)| Some(colour * map.len() as u16 + u16::from(map[code(*leaf)? as usize])))
    }

    pub fn colour(&self, state: S, sticker: usize) -> u16 {
        self.shown(sticker, |leaf| Some(code(state, &self.table.goals.leaves[leaf]))).unwrap_or(0)
    }

    /// The moves, as an automaton of one control.
    pub fn automaton<const N: usize>(&self) -> Automaton<N> {
        let edges = self.table.effects.iter().enumerate().map(|(place, effect)| {
            let source = core::array::from_fn(|sticker| self.sources.get(sticker).map_or(NONE, |own| own[place]));
            Edge { mv: effect.mv, cost: effect.cost, from: 0, to: 0, source, shifts: Vec::new() }
        });
        let slots = (0..self.all.len()).fold(0, |slots, sticker| slots | 1 << sticker);
        let mut automaton = Automaton::new(std::vec![slots], edges.collect());
        automaton.trace_origins();
        automaton.list_shifts();
        automaton
    }

    /// Every goal that the pieces can make, in order.
    pub fn goals<const N: usize>(&self, automaton: &Automaton<N>, pieces: &Pieces<N>) -> Vec<Goal<N>> {
        let goal = |way: &Way| {
            let (mut wanted, mut spare) = ([NONE; N], pieces.spare(&[NONE; N]));
            for (sticker, wanted) in wanted[..self.straight].iter_mut().enumerate() {
                let code = |leaf| way.iter().find(|wanted| wanted.0 == leaf).map(|wanted| wanted.1);
                if let Some(colour) = self.shown(sticker, code) {
                    let kind = pieces.all.iter().position(|&piece| piece == (automaton.orbits[sticker], colour))?;
                    (*wanted, spare[kind]) = (kind as u8, spare[kind].checked_sub(1)?);
                }
            }
            Some(Goal { control: 0, wanted })
        };
        let mut goals: Vec<_> = self.ways.iter().filter_map(goal).collect();
        goals.sort_unstable();
        goals
    }
}
