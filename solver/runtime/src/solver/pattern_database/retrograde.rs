//! Fills a database, by retrograde analysis: Dijkstra's search from the goals.
//!
//! A *placing* is a word with the cell of each piece, the first lowest, and then the control. The entries are split
//! into *shards* by the cell of the last piece. Most moves stay within a shard, which fits the cache far better than
//! the whole, and threads take a shard each. What leads to another shard waits in an outbox until the next round.

use core::hint::black_box;
use std::vec::Vec;

use super::run_all;
use crate::search::pool::with_pool;

/// The entry of a placing that has this cost or more, or leads to no goal.
pub const FAR: u8 = u8::MAX;
/// About how many offers are made before they are weighed, so that their loads overlap.
const BATCH: usize = 256;
/// A shard ends its round once it has made an offer for so many of its entries, which bounds the outboxes.
const ENTRIES_PER_OFFER: usize = 16;

/// An edge, backwards.
pub struct Undo<const N: usize> {
    pub control: u32,
    /// What it costs, before its pieces pay.
    pub base: u8,
    /// For each slot, where its piece was, and what it paid.
    pub slots: [(u8, u8); N],
}

/// A way from a placing to a goal.
#[derive(Clone, Copy)]
struct Offer {
    placing: u64,
    /// Its place in its shard.
    index: u32,
    cost: u8,
}

/// Offers, by the cell of their shard.
type Outbox<const N: usize> = [Vec<Offer>; N];

struct Shard<'a, const N: usize> {
    cell: usize,
    entries: &'a mut [u8],
    /// For each cost, the placings that were given it and have yet to be expanded.
    queues: Vec<Vec<u64>>,
    /// The cost whose placings are being expanded.
    cost: usize,
    /// The offers from each shard.
    inbox: Vec<Vec<Offer>>,
    outbox: Outbox<N>,
}

/// The moves of some pieces, backwards.
#[derive(Clone, Copy)]
struct Moves<'a, const N: usize> {
    /// What each piece but the last adds to the index.
    offsets: &'a [[u32; N]],
    /// Those that enter each control.
    undos: &'a [Vec<Undo<N>>],
}

pub struct Retrograde<'a, const N: usize> {
    moves: Moves<'a, N>,
    shards: Vec<Shard<'a, N>>,
}

impl<'a, const N: usize> Retrograde<'a, N> {
    /// The bits of a cell in a placing.
    pub const BITS: usize = N.trailing_zeros() as usize;

    /// `shards` has each cell of the last piece with its entries, which are all `FAR`.
    pub fn new(
        offsets: &'a [[u32; N]],
        undos: &'a [Vec<Undo<N>>],
        shards: impl Iterator<Item = (usize, &'a mut [u8])>,
    ) -> Self {
        let shards = shards
            .map(|(cell, entries)| Shard {
                cell,
                entries,
                queues: Vec::new(),
                cost: 0,
                inbox: std::vec![Vec::new(); N],
                outbox: core::array::from_fn(|_| Vec::new()),
            })
            .collect();
        Self { moves: Moves { offsets: &offsets[..offsets.len() - 1], undos }, shards }
    }

    /// Notes that `placing` is part of a goal.
    pub fn seed(&mut self, placing: u64) {
        let cell = (placing >> (self.moves.offsets.len() * Self::BITS)) as usize % N;
        let shard = self.shards.partition_point(|shard| shard.cell < cell);
        self.shards[shard].weigh(&mut [Offer { placing, index: self.moves.index(placing), cost: 0 }]);
    }

    /// Expands the placings of each cost in turn.
    pub fn run(self, threads: usize) {
        let Self { moves, mut shards } = self;
        with_pool(threads.min(shards.len()), &|shard: &mut Shard<N>| shard.round(moves), |pool| {
            loop {
                shards = run_all(pool, shards);
                let mut is_quiet = true;
                for from in 0..shards.len() {
                    for to in 0..shards.len() {
                        let cell = shards[to].cell;
                        let offers = core::mem::take(&mut shards[from].outbox[cell]);
                        is_quiet &= offers.is_empty();
                        shards[from].outbox[cell] = core::mem::replace(&mut shards[to].inbox[from], offers);
                    }
                }
                if is_quiet {
                    let waiting =
                        shards.iter().filter_map(|shard| shard.queues.iter().position(|queue| !queue.is_empty()));
                    let Some(least) = waiting.min() else { return };
                    shards.iter_mut().for_each(|shard| shard.cost = least);
                }
            }
        });
    }
}

impl<const N: usize> Moves<'_, N> {
    fn index(&self, mut placing: u64) -> u32 {
        let mut index = 0;
        for row in self.offsets {
            index += row[placing as usize % N];
            placing >>= Retrograde::<N>::BITS;
        }
        index + (placing >> Retrograde::<N>::BITS) as u32
    }

    /// Offers each placing that leads to `placing`, which has this cost. Gives how many there are.
    #[inline(always)]
    fn offer(&self, placing: u64, cost: u8, outbox: &mut Outbox<N>) -> usize {
        let (bits, width) = (Retrograde::<N>::BITS as u32, (self.offsets.len() + 1) * Retrograde::<N>::BITS);
        let undos = &self.undos[(placing >> width) as usize];
        for undo in undos {
            let mut cells = (placing << (64 - width)).rotate_left(bits);
            let (shard, mut paid) = undo.slots[cells as usize % N];
            let (mut before, mut index) = (u64::from(undo.control) << bits | u64::from(shard), undo.control);
            for row in self.offsets.iter().rev() {
                cells = cells.rotate_left(bits);
                let (source, pays) = undo.slots[cells as usize % N];
                before = before << bits | u64::from(source);
                (index, paid) = (index + row[usize::from(source) % N], paid + pays);
            }
            let cost = cost.saturating_add(undo.base + paid);
            outbox[usize::from(shard) % N].push(Offer { placing: before, index, cost });
        }
        undos.len()
    }
}

impl<const N: usize> Shard<'_, N> {
    /// Takes the offers that are better than its entries.
    #[inline]
    fn weigh(&mut self, offers: &mut [Offer]) {
        for offers in offers.chunks_mut(BATCH) {
            let (entries, mut kept) = (&mut *self.entries, 0);
            // The shorter a loop is, the more of its loads are under way at once.
            black_box(offers.iter().fold(0, |read, offer| read | entries[offer.index as usize]));
            for place in 0..offers.len() {
                let offer = offers[place];
                let entry = &mut entries[offer.index as usize];
                offers[kept] = offer;
                kept += usize::from(offer.cost < *entry);
                *entry = offer.cost.min(*entry);
            }
            for offer in &offers[..kept] {
                if self.queues.len() <= offer.cost.into() {
                    self.queues.resize(usize::from(offer.cost) + 1, Vec::new());
                }
                self.queues[usize::from(offer.cost)].push(offer.placing);
            }
        }
    }

    /// Weighs the inbox, and then expands placings until none has the present cost, or the round is over.
    fn round(&mut self, moves: Moves<N>) {
        for mut offers in core::mem::take(&mut self.inbox) {
            self.weigh(&mut offers);
            offers.clear();
            self.inbox.push(offers);
        }
        let (cost, mut offered) = (self.cost, 0);
        while offered <= BATCH + self.entries.len() / ENTRIES_PER_OFFER
            && let Some(queue) = self.queues.get_mut(cost).filter(|queue| !queue.is_empty())
        {
            let batch = offered + BATCH;
            while offered < batch
                && let Some(placing) = queue.pop()
            {
                if usize::from(self.entries[moves.index(placing) as usize]) == cost {
                    offered += moves.offer(placing, cost as u8, &mut self.outbox);
                }
            }
            let mut own = core::mem::take(&mut self.outbox[self.cell]);
            self.weigh(&mut own);
            own.clear();
            self.outbox[self.cell] = own;
        }
        if let Some(queue) = self.queues.get_mut(cost).filter(|queue| queue.is_empty()) {
            queue.shrink_to_fit();
        }
    }
}
