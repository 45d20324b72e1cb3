//! Breadth-first search from the start and from the goals at once.
//!
//! Both sides share one table, and take turns to add a whole layer. So a layer is a range of numbers, and the sides
//! have met when a state turns out to have a number in the other's last layer.

use core::ops::Range;
use std::vec::Vec;

use super::automaton::{Automaton, NONE, members, place, with_atoms};
use super::goals::{self, Board, Goal};
use super::{Domain, Progress, Reading};
use crate::Puzzle;
use crate::puzzle::Words;
use crate::search::store::{StateTable, table::RUN};

/// Bits that go together from one word of a state to one word of the next.
struct Field {
    mask: u64,
    rotation: u8,
    from: u8,
    to: u8,
}

/// An edge, forwards or backwards, as it acts on packed states.
pub struct Shuffle<S: Puzzle> {
    mv: u32,
    control: u32,
    /// The next state, with zeros in its slots.
    frame: S::Words,
    fields: Vec<Field>,
}

impl<S: Puzzle> Shuffle<S> {
    /// For each direction and control, its moves: forwards and in move order, then backwards.
    pub fn all<const N: usize>(automaton: &Automaton<N>, controls: &[S]) -> [Vec<Vec<Self>>; 2] {
        [false, true].map(|backwards| {
            let shuffle = |&edge: &u32| {
                let edge = &automaton.edges[edge as usize];
                let control = if backwards { edge.from } else { edge.to };
                let emptied = members(automaton.slots[control as usize]).map(|cell| (cell, 0));
                let frame = with_atoms(controls[control as usize], emptied).to_words();
                let mut shuffle = Self { mv: edge.mv, control, frame, fields: Vec::new() };
                for cell in members(automaton.slots[edge.to as usize]) {
                    let source = usize::from(edge.source[cell]);
                    if backwards { shuffle.carry(cell, source) } else { shuffle.carry(source, cell) }
                }
                shuffle
            };
            let edges = if backwards { &automaton.incoming } else { &automaton.outgoing };
            edges.iter().map(|edges| edges.iter().map(shuffle).collect()).collect()
        })
    }

    fn carry(&mut self, source: usize, cell: usize) {
        let ((source, width), (target, _)) = (place::<S>(source), place::<S>(cell));
        for (from, to) in (source..source + width).zip(target..) {
            let (mask, rotation) = (1 << (from % 64), (to.wrapping_sub(from) % 64) as u8);
            let (from, to) = ((from / 64) as u8, (to / 64) as u8);
            match self.fields.iter_mut().find(|field| (field.rotation, field.from, field.to) == (rotation, from, to)) {
                Some(field) => field.mask |= mask,
                None => self.fields.push(Field { mask, rotation, from, to }),
            }
        }
    }

    #[inline(always)]
    fn apply(&self, before: S::Words) -> S::Words {
        let mut after = self.frame;
        let word = |number: u8| if size_of::<S::Words>() == 8 { 0 } else { usize::from(number) };
        for field in &self.fields {
            let bits = before.as_ref()[word(field.from)] & field.mask;
            after.as_mut()[word(field.to)] |= bits.rotate_left(field.rotation.into());
        }
        after
    }
}

#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    control: u32,
}

const FORWARDS: usize = 0;
const BACKWARDS: usize = 1;

/// The search, which can be put down and taken up again.
pub struct BothEnds<'a, S: Puzzle> {
    shuffles: &'a [Vec<Vec<Shuffle<S>>>; 2],
    table: StateTable<S>,
    links: Vec<Link>,
    /// The finished layers of each side. The backward side has none if the goals are too many to list.
    layers: [Vec<Range<u32>>; 2],
    /// In that case, each goal's control, the bits that it asks for, and what they must be.
    masks: Vec<(u32, S::Words, S::Words)>,
    /// The side that is adding a layer, what it has yet to expand, and the first number of the new layer.
    side: usize,
    pending: Range<u32>,
    first_new: u32,
    /// The first state of the forward side that the backward side has met.
    meeting: Option<u32>,
}

impl<'a, S: Puzzle> BothEnds<'a, S> {
    /// A search from `start`, which is none of `goals`, unless the cells are stickers.
    pub fn new<const N: usize, const L: usize>(
        domain: &'a Domain<S, N, L>,
        start: &Board<N>,
        goals: &[Goal<N>],
    ) -> Option<Self> {
        let Domain { automaton, pieces, reading: Reading::Cells(controls, shuffles), .. } = domain else { return None };
        let merged = goals::merged_kinds(pieces, goals);
        let wanted = pieces.kinds_on(&start.pieces).map(|kind| merged.get(usize::from(kind)).copied().unwrap_or(NONE));
        let mut search = Self {
            shuffles,
            table: StateTable::new(&[Goal { control: start.control, wanted }.witness(controls, pieces)]),
            links: std::vec![Link { parent: 0, control: start.control }],
            layers: [Vec::from([Range { start: 0, end: 1 }]), Vec::new()],
            masks: Vec::new(),
            side: FORWARDS,
            pending: 0..1,
            first_new: 1,
            meeting: None,
        };
        if let Some(whole) = goals::completed(automaton, pieces, goals, &merged) {
            for goal in whole {
                if search.table.insert(goal.witness(controls, pieces)) {
                    search.links.push(Link { parent: 0, control: goal.control });
                }
            }
            search.first_new = search.links.len() as u32;
            search.layers[BACKWARDS].push(1..search.first_new);
        } else {
            let mut ones = S::Words::ZERO;
            ones.as_mut().fill(u64::MAX);
            for goal in goals {
                let free = members(automaton.slots[goal.control as usize]).filter(|&cell| goal.wanted[cell] == NONE);
                let mask = with_atoms(S::from_words(ones), free.map(|cell| (cell, 0)));
                search.masks.push((goal.control, mask.to_words(), goal.witness(controls, pieces).to_words()));
            }
        }
        Some(search)
    }

    /// There is no solution of fewer moves.
    pub fn bound(&self) -> u64 {
        (self.layers[FORWARDS].len() + self.layers[BACKWARDS].len().saturating_sub(1)) as u64
    }

    /// About how much work an expansion is.
    pub fn price<const N: usize>(automaton: &Automaton<N>) -> u64 {
        automaton.branching() * (12 + 8 * S::facts().words() as u64 + automaton.mean_shifts())
    }

    pub fn stored(&self) -> usize {
        self.links.len()
    }

    /// The bytes that it takes, with room for its vectors to grow.
    pub fn bytes(&self) -> u64 {
        (self.table.bytes() + size_of_val(&self.links[..])) as u64 * 3 / 2
    }

    /// Whether it cannot go on within `bytes`, or could not number more states.
    pub fn is_full(&self, bytes: u64) -> bool {
        self.bytes() > bytes || self.stored() > 1 << 30
    }

    /// Makes at most `quota` expansions, and adds them to `expanded`. It stops when it is full.
    pub fn advance(&mut self, quota: u64, bytes: u64, expanded: &mut u64) -> Progress {
        let (mut states, mut links) = (Vec::new(), Vec::new());
        let last = *expanded + quota;
        while *expanded < last && !self.is_full(bytes) {
            states.clear();
            links.clear();
            while states.len() < 4 * RUN
                && *expanded < last
                && let Some(parent) = self.pending.next()
            {
                *expanded += 1;
                let state = self.state(parent);
                let shuffles = &self.shuffles[self.side][self.links[parent as usize].control as usize];
                states.extend(shuffles.iter().map(|shuffle| shuffle.apply(state)));
                links.extend(shuffles.iter().map(|shuffle| Link { parent, control: shuffle.control }));
            }
            for (states, links) in states.chunks(RUN).zip(links.chunks(RUN)) {
                if let Some(place) = self.add(states, links) {
                    let mut moves = self.moves_to(links[place].parent);
                    moves.push(self.move_between(links[place].parent, states[place]));
                    self.descend(states[place], links[place].control, 1, &mut moves);
                    return Progress::Solved(moves);
                }
            }
            if !self.pending.is_empty() {
                continue;
            }
            if let Some(meeting) = self.meeting {
                let mut moves = self.moves_to(meeting);
                self.descend(self.state(meeting), self.links[meeting as usize].control, 0, &mut moves);
                return Progress::Solved(moves);
            }
            if !self.turn() {
                return Progress::Exhausted;
            }
        }
        Progress::Paused
    }

    /// Adds a run of states. Going forwards, gives the place of the first that reaches the other side.
    fn add(&mut self, states: &[S::Words], links: &[Link]) -> Option<usize> {
        let new = self.table.insert_run(states);
        self.links.extend(members(new.into()).map(|place| links[place]));
        let Some(other) = self.layers[1 - self.side].last() else {
            return members(new.into()).find(|&place| self.matches_a_mask(states[place], links[place].control));
        };
        let numbers = &self.table.numbers()[..states.len()];
        if !numbers.iter().fold(false, |met, number| met | other.contains(number)) {
            return None;
        }
        if self.side == FORWARDS {
            return numbers.iter().position(|number| other.contains(number));
        }
        self.meeting = numbers.iter().copied().filter(|number| other.contains(number)).chain(self.meeting).min();
        None
    }

    fn matches_a_mask(&self, words: S::Words, control: u32) -> bool {
        let masks = self.masks[self.masks.partition_point(|mask| mask.0 < control)..].iter();
        masks.take_while(|mask| mask.0 == control).any(|(_, mask, wanted)| {
            (words.as_ref().iter().zip(mask.as_ref()).zip(wanted.as_ref())).all(|((a, mask), b)| (a ^ b) & mask == 0)
        })
    }

    /// Ends a layer, and begins one on the side that has less to expand. False if a side has run out.
    fn turn(&mut self) -> bool {
        let layer = self.first_new..self.stored() as u32;
        self.first_new = layer.end;
        self.layers[self.side].push(layer);
        let size = |side: usize| self.layers[side].last().map_or(usize::MAX, Range::len);
        self.side = if size(FORWARDS) <= size(BACKWARDS) { FORWARDS } else { BACKWARDS };
        self.pending = self.layers[self.side].last().cloned().unwrap_or_default();
        !self.pending.is_empty()
    }

    fn state(&self, number: u32) -> S::Words {
        self.table.state(number).to_words()
    }

    fn move_between(&self, parent: u32, child: S::Words) -> u32 {
        let (state, control) = (self.state(parent), self.links[parent as usize].control);
        let found = self.shuffles[FORWARDS][control as usize].iter().find(|shuffle| shuffle.apply(state) == child);
        found.expect("a state was made from its parent").mv
    }

    /// The moves from the start to a state of the forward side.
    fn moves_to(&self, mut number: u32) -> Vec<u32> {
        let mut moves = Vec::new();
        while number != 0 {
            let parent = self.links[number as usize].parent;
            moves.push(self.move_between(parent, self.state(number)));
            number = parent;
        }
        moves.reverse();
        moves
    }

    /// Adds the first moves that lead from `state` through each backward layer, but for the last `passed` of them.
    fn descend(&self, mut state: S::Words, mut control: u32, passed: usize, moves: &mut Vec<u32>) {
        for layer in self.layers[BACKWARDS].iter().rev().skip(passed) {
            let leads_on = |shuffle: &&Shuffle<S>| {
                self.table.find(S::from_words(shuffle.apply(state))).is_some_and(|number| layer.contains(&number))
            };
            let found = self.shuffles[FORWARDS][control as usize].iter().find(leads_on);
            let shuffle = found.expect("a state of the backward side leads to the layer before");
            moves.push(shuffle.mv);
            (state, control) = (shuffle.apply(state), shuffle.control);
        }
    }
}
