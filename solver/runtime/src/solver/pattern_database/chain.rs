//! Solves a position in stages, down a chain of the subgroups that some of the moves generate, as Thistlethwaite and
//! Kociemba solve the cube.
//!
//! A stage is over when the position is in the next subgroup. Each orbit of that then holds its own pieces, so where
//! those are is a *coordinate*, and tables of distances for pairs of coordinates guide IDA*. Each stage is searched
//! together with the next, since a longer way through one often makes the two shorter.

use std::collections::HashMap;
use std::vec::Vec;

use super::automaton::identity;
use super::group::{Group, Permutation, compose};
use super::words::{Generators, Word};
use crate::solver::random::Random;

/// The sizes that are tried in turn: the most stages, and the most cosets of one, values of a coordinate and entries of
/// a table.
const SIZES: [Sizes; 2] = [
    Sizes { stages: 2, cosets: 4e10, values: 1 << 17, entries: 1 << 25 },
    Sizes { stages: 128, cosets: 1e8, values: 1 << 14, entries: 1 << 20 },
];
/// The most cosets of a stage for each entry of its largest table.
const COSETS_PER_ENTRY: f64 = 1e5;
/// The most coordinates of a stage.
const COORDINATES: usize = 6;
/// How many nodes are tried to shorten a solution, and the most to find one.
const NODES: (u64, u64) = (6_000_000, 300_000_000);

#[derive(Clone, Copy)]
struct Sizes {
    stages: usize,
    cosets: f64,
    values: usize,
    entries: usize,
}

/// Where the pieces of some orbits are. It is 0 when they are home.
struct Coordinate<const N: usize> {
    /// Each of those pieces, with its orbit.
    pieces: Vec<(u8, u8)>,
    /// The value for each hash of where they are.
    values: HashMap<u64, u32>,
    /// For each value and generator of the stage, the next value.
    next: Vec<u32>,
}

/// The distance of each pair of values of two coordinates, or of each value of one.
struct Table {
    pair: [usize; 2],
    stride: usize,
    entries: Vec<u8>,
}

struct Stage<const N: usize> {
    generators: Word,
    /// For each of those, and then for none, the places of those that may follow it.
    follows: Vec<Vec<usize>>,
    /// The subgroup that it leads into, and which of its generators are in that.
    subgroup: Group<N>,
    is_inner: Vec<bool>,
    coordinates: Vec<Coordinate<N>>,
    tables: Vec<Table>,
}

pub struct Chain<const N: usize> {
    stages: Vec<Stage<N>>,
}

/// What a search may still do: how many nodes it may try, and of how many it may try the children.
pub struct Allowance {
    pub nodes: u64,
    pub expansions: u64,
}

/// For each cell, the least cell of its orbit, once `images` is among the generators.
fn joined<const N: usize>(mut orbits: [u8; N], images: &Permutation<N>) -> [u8; N] {
    for cell in 0..N {
        let (a, b) = (orbits[cell], orbits[usize::from(images[cell])]);
        if a != b {
            orbits = orbits.map(|orbit| if orbit == a.max(b) { a.min(b) } else { orbit });
        }
    }
    orbits
}

/// A subgroup: its generators, its orbits, and the logarithm of its order.
type Link<const N: usize> = (Word, [u8; N], f64);

/// Subgroups from the trivial one up. Each has a generator that joins few orbits, and all that then join no more.
fn ascend<const N: usize>(generators: &Generators<N>, random: &mut Random) -> Vec<Link<N>> {
    let (mut links, mut group, all) = (std::vec![(Word::new(), identity(), 0.0)], Group::trivial(), &generators.all);
    let spread = |orbits: &[u8; N]| -> f64 {
        let mut sizes = [0.0f64; N];
        orbits.iter().map(|&orbit| (sizes[usize::from(orbit)] += 1.0, sizes[usize::from(orbit)].ln()).1).sum()
    };
    loop {
        let orbits = links[links.len() - 1].1;
        let larger = all.iter().map(|generator| joined(orbits, &generator.images)).filter(|larger| *larger != orbits);
        let growth = |larger| (((spread(&larger) - spread(&orbits)) * (100 + random.below(50)) as f64) as u64, larger);
        let Some((_, orbits)) = larger.map(growth).min() else { return links };
        let own: Word =
            (0..all.len() as u16).filter(|&it| joined(orbits, &all[usize::from(it)].images) == orbits).collect();
        own.iter().for_each(|&it| group.add(all[usize::from(it)].images));
        links.push((own, orbits, group.indexes().map(|index| (index as f64).ln()).sum()));
    }
}

/// Those of `links` at which stages of at most so many `cosets` should end, with about how long a solution then is.
fn cut<const N: usize>(links: &[Link<N>], cosets: f64) -> Option<(u64, Vec<&Link<N>>)> {
    let mut best = std::vec![Some((0, std::vec![&links[0]]))];
    for link in &links[1..] {
        let stage = |(below, known): (&Link<N>, &Option<(u64, Vec<_>)>)| {
            let (length, cuts) = known.as_ref().filter(|_| link.2 - below.2 <= cosets.ln())?;
            let own = 2.0 + (link.2 - below.2) / (link.0.len() as f64 - 1.0).max(1.5).ln();
            Some((length + (100.0 * own) as u64, [&cuts[..], &[link]].concat()))
        };
        best.push(links.iter().zip(&best).filter_map(stage).min_by_key(|it| it.0));
    }
    best.pop()?
}

impl<const N: usize> Chain<N> {
    /// The best of so many `trials`, if there is one whose tables are strong enough and fit in `bytes`.
    pub fn new(generators: &Generators<N>, trials: u64, bytes: u64) -> Option<Self> {
        let mut random = Random::default();
        let ascents: Vec<_> = (0..trials).map(|_| ascend(generators, &mut random)).collect();
        SIZES.into_iter().find_map(|sizes| {
            let cuts = ascents.iter().filter_map(|links| cut(links, sizes.cosets));
            let (_, cuts) = cuts.filter(|it| it.1.len() <= sizes.stages + 1).min_by_key(|it| it.0)?;
            let share = usize::try_from(bytes / (2 * COORDINATES * cuts.len()) as u64).unwrap_or(usize::MAX);
            let (mut subgroup, mut stages) = (Group::trivial(), Vec::new());
            for pair in cuts.windows(2) {
                let (entries, values) =
                    (sizes.entries.min(share), sizes.values.min(share / (4 * pair[1].0.len() + 24)));
                pair[0].0.iter().for_each(|&it| subgroup.add(generators.all[usize::from(it)].images));
                stages.insert(
                    0,
                    Stage::new(generators, pair[1], pair[0], subgroup.clone(), Sizes { entries, values, ..sizes })?,
                );
            }
            Some(Self { stages })
        })
    }

    /// Whether its solutions are about as short as can be had.
    pub fn is_short(&self) -> bool {
        self.stages.len() <= 2
    }

    pub fn bytes(&self) -> usize {
        let of_coordinates =
            self.stages.iter().flat_map(|stage| &stage.coordinates).map(|it| 4 * it.next.len() + 24 * it.values.len());
        of_coordinates.chain(self.stages.iter().flat_map(|stage| &stage.tables).map(|it| it.entries.len())).sum()
    }

    /// A word that solves `position`, unless that takes more than the expansions that are `left`.
    pub fn solve(&self, generators: &Generators<N>, mut position: Permutation<N>, left: &mut u64) -> Option<Word> {
        let (mut word, pairs) = (Word::new(), self.stages.len().saturating_sub(1).max(1));
        for (place, stage) in self.stages[..pairs].iter().enumerate() {
            let mut allowance = Allowance { nodes: NODES.1, expansions: *left };
            let found = stage.with_next(
                self.stages.get(place + 1),
                generators,
                position,
                NODES.0 / pairs as u64,
                &mut allowance,
            );
            *left = allowance.expansions;
            let (own, next) = found?;
            position = generators.apply(&own, position);
            generators.append(&mut word, &own);
            generators.append(&mut word, if place + 1 == pairs { &next } else { &[] });
        }
        Some(word)
    }
}

impl<const N: usize> Coordinate<N> {
    fn hash(pieces: &[(u8, u8)], cell_of: impl Fn(usize) -> u8) -> u64 {
        let mixed = |&(piece, orbit): &(u8, u8)| {
            let spread = (u64::from(orbit) << 8 | u64::from(cell_of(piece.into())) | 1 << 16)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (spread ^ spread >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(27).wrapping_mul(spread | 1)
        };
        pieces.iter().map(mixed).fold(0, u64::wrapping_add)
    }

    /// That of some `pieces`, if it has at most so many values. With it, the `orbits` whose places seem not to follow.
    fn new(
        pieces: Vec<(u8, u8)>,
        moves: &[&Permutation<N>],
        orbits: &[u8; N],
        most: usize,
    ) -> Option<(Self, [bool; N])> {
        let (mut positions, mut next, mut is_loose) = (std::vec![identity::<N>()], Vec::new(), [false; N]);
        let mut values = HashMap::from([(Self::hash(&pieces, |piece| piece as u8), 0)]);
        while let Some(&position) = positions.get(next.len() / moves.len()) {
            for images in moves {
                let hash = Self::hash(&pieces, |piece| images[usize::from(position[piece % N]) % N]);
                let value = *values
                    .entry(hash)
                    .or_insert_with(|| (positions.len() as u32, positions.push(compose(images, &position))).0);
                if next.len() < 4096 || next.len() % 61 == 0 {
                    let (mut held, own) = ([0; N], compose(images, &position));
                    (0..N).for_each(|piece| held[usize::from(positions[value as usize][piece])] = orbits[piece]);
                    (0..N).for_each(|piece| {
                        is_loose[usize::from(orbits[piece])] |= held[usize::from(own[piece])] != orbits[piece]
                    });
                }
                next.push(value);
            }
            (positions.len() <= most).then_some(())?;
        }
        Some((Self { pieces, values, next }, is_loose))
    }
}

impl Table {
    /// Fills it breadth first. Generators have inverses, so the distance from home is that to it.
    fn new<const N: usize>(coordinates: &[Coordinate<N>], pair: [usize; 2], moves: usize) -> Self {
        let (rows, columns) = (&coordinates[pair[0]].next, &coordinates[pair[1]].next);
        let (rows, stride) = if pair[0] == pair[1] { (&std::vec![0; moves], 0) } else { (rows, columns.len() / moves) };
        let (width, mut layer) = (columns.len() / moves, Vec::new());
        let mut entries = std::vec![u8::MAX; rows.len() / moves * width];
        let by_move: Vec<Vec<u32>> =
            (0..moves).map(|mv| columns[mv..].iter().step_by(moves).copied().collect()).collect();
        entries[0] = 0;
        for distance in 0..u8::MAX - 1 {
            let mut is_done = true;
            for (row, onward) in rows.chunks(moves).enumerate() {
                layer.clear();
                layer.extend((0..width).filter(|column| entries[row * width + column] == distance));
                is_done &= layer.is_empty();
                for (&to, columns) in onward.iter().zip(&by_move) {
                    let entries = &mut entries[to as usize * width..][..width];
                    layer
                        .iter()
                        .map(|&column| columns[column] as usize)
                        .for_each(|at| entries[at] = entries[at].min(distance + 1));
                }
            }
            if is_done {
                break;
            }
        }
        Self { pair, stride, entries }
    }
}

/// What is done with each word that ends a stage. It gives whether to stop.
type Visit<'a> = &'a mut dyn FnMut(&[usize], &mut Allowance) -> bool;

impl<const N: usize> Stage<N> {
    /// The stage from one subgroup down to another, if it can have tables that are strong enough.
    fn new(generators: &Generators<N>, from: &Link<N>, to: &Link<N>, subgroup: Group<N>, sizes: Sizes) -> Option<Self> {
        let (own, (inner, orbits, _)) = (&from.0, to);
        let moves: Vec<_> = own.iter().map(|&it| &generators.all[usize::from(it)].images).collect();
        let mut waiting: Vec<u8> = (0..N as u8)
            .filter(|&cell| {
                orbits[usize::from(cell)] == cell && orbits.map(|it| it == cell) != from.1.map(|it| it == cell)
            })
            .collect();
        waiting.sort_by_key(|&orbit| (from.1[usize::from(orbit)], orbits.iter().filter(|&&it| it == orbit).count()));
        // A coordinate takes in more orbits from the same orbit of the larger group, for as long as it stays small.
        let (mut coordinates, mut is_open): (Vec<Coordinate<N>>, _) = (Vec::new(), false);
        while let Some(&orbit) = waiting.first() {
            let last = coordinates
                .last()
                .filter(|last| is_open && from.1[usize::from(last.pieces[0].0)] == from.1[usize::from(orbit)]);
            let (grows, mut pieces) = (last.is_some(), last.map_or_else(Vec::new, |last| last.pieces.clone()));
            pieces
                .extend((0..N as u8).filter(|&piece| orbits[usize::from(piece)] == orbit).map(|piece| (piece, orbit)));
            if !grows && coordinates.len() == COORDINATES {
                break;
            }
            let larger = Coordinate::new(pieces, &moves, orbits, sizes.values);
            is_open = larger.is_some();
            if let Some((coordinate, is_loose)) = larger {
                coordinates.truncate(coordinates.len() - usize::from(grows));
                coordinates.push(coordinate);
                waiting.retain(|&orbit| is_loose[usize::from(orbit)]);
            } else if !grows {
                waiting.remove(0);
            }
        }

        let size = |coordinate: usize| coordinates[coordinate].values.len();
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        for first in 0..coordinates.len() {
            let fitting = (0..coordinates.len())
                .filter(|&other| other != first && size(first).saturating_mul(size(other)) <= sizes.entries);
            let mut pair = [first, fitting.max_by_key(|&other| size(other)).unwrap_or(first)];
            pair.sort_by_key(|&coordinate| (size(coordinate), coordinate));
            pairs.extend((!pairs.contains(&pair)).then_some(pair));
        }
        let largest = pairs.iter().map(|&[a, b]| if a == b { size(a) } else { size(a) * size(b) }).max()?;
        ((from.2 - to.2).exp() <= COSETS_PER_ENTRY * largest as f64).then_some(())?;
        let tables = pairs.into_iter().map(|pair| Table::new(&coordinates, pair, own.len())).collect();
        let follows = |last: Option<&u16>| {
            (0..own.len()).filter(|&next| last.is_none_or(|&last| generators.may_follow(last, own[next]))).collect()
        };
        let (follows, is_inner) = (
            own.iter().map(Some).chain([None]).map(follows).collect(),
            own.iter().map(|it| inner.contains(it)).collect(),
        );
        Some(Self { generators: own.clone(), follows, subgroup, is_inner, coordinates, tables })
    }

    fn values(&self, position: &Permutation<N>) -> [u32; COORDINATES] {
        let value =
            |it: &Coordinate<N>| it.values.get(&Coordinate::<N>::hash(&it.pieces, |piece| position[piece])).copied();
        core::array::from_fn(|place| self.coordinates.get(place).and_then(value).unwrap_or(0))
    }

    #[inline]
    fn is_within(&self, values: &[u32; COORDINATES], moves: usize) -> bool {
        let entry = |it: &Table| it.entries[values[it.pair[0]] as usize * it.stride + values[it.pair[1]] as usize];
        self.tables.iter().all(|table| usize::from(entry(table)) <= moves)
    }

    /// Visits the words that go on from `word` by `left` generators and bring all coordinates home, until `visit` or
    /// the allowance stops it. Gives whether one did.
    fn search(
        &self,
        values: [u32; COORDINATES],
        left: usize,
        word: &mut Vec<usize>,
        allowance: &mut Allowance,
        visit: Visit<'_>,
    ) -> bool {
        if left == 0 {
            return word.last().is_none_or(|&last| !self.is_inner[last]) && visit(word, allowance);
        }
        let follows = &self.follows[word.last().map_or(self.generators.len(), |&last| last)];
        if allowance.nodes < follows.len() as u64 || allowance.expansions == 0 {
            allowance.nodes = 0;
            return true;
        }
        (allowance.nodes, allowance.expansions) = (allowance.nodes - follows.len() as u64, allowance.expansions - 1);
        follows.iter().any(|&next| {
            let mut after = values;
            for (value, coordinate) in after.iter_mut().zip(&self.coordinates) {
                *value = coordinate.next[*value as usize * self.generators.len() + next];
            }
            self.is_within(&after, left - 1) && {
                word.push(next);
                (self.search(after, left - 1, word, allowance, visit), word.pop()).0
            }
        })
    }

    /// Visits the words that end the stage from `position`, with where they lead, the shortest first. `visit` gives how
    /// many generators a word must now stay below.
    fn each(
        &self,
        generators: &Generators<N>,
        position: Permutation<N>,
        mut below: usize,
        allowance: &mut Allowance,
        visit: &mut dyn FnMut(Word, Permutation<N>, &mut Allowance) -> usize,
    ) {
        let (values, mut len) = (self.values(&position), 0);
        while len < below && allowance.nodes > 0 {
            let mut end = |word: &[usize], allowance: &mut Allowance| {
                let word: Word = word.iter().map(|&place| self.generators[place]).collect();
                let position = generators.apply(&word, position);
                allowance.nodes = allowance.nodes.saturating_sub(20);
                if self.subgroup.holds(0, position) {
                    below = visit(word, position, allowance);
                }
                len >= below
            };
            if self.is_within(&values, len) {
                self.search(values, len, &mut Vec::new(), allowance, &mut end);
            }
            len += 1;
        }
    }

    /// Words for this stage and the `next` that are short together. Once it has some, it tries so many more `nodes`.
    fn with_next(
        &self,
        next: Option<&Self>,
        generators: &Generators<N>,
        position: Permutation<N>,
        nodes: u64,
        allowance: &mut Allowance,
    ) -> Option<(Word, Word)> {
        const LONGEST: usize = 200;
        let (mut best, mut patience): (Option<(Word, Word)>, u64) = (None, 20_000);
        self.each(generators, position, LONGEST, allowance, &mut |own, position, allowance| {
            let total = |best: &Option<(Word, Word)>| best.as_ref().map_or(LONGEST, |best| best.0.len() + best.1.len());
            let (mut rest, lent) = (next.is_none().then(Word::new), patience.min(allowance.nodes));
            let mut inner = Allowance { nodes: lent, expansions: allowance.expansions };
            if let Some(next) = next {
                next.each(generators, position, total(&best) - own.len(), &mut inner, &mut |word, _, _| {
                    (rest = Some(word), 0).1
                });
            }
            (allowance.nodes, allowance.expansions) = (allowance.nodes - (lent - inner.nodes), inner.expansions);
            match rest {
                Some(rest) => (best, allowance.nodes) = (Some((own, rest)), allowance.nodes.min(nodes)),
                None if best.is_none() => patience += patience / 8,
                None => {}
            }
            total(&best)
        });
        best
    }
}
