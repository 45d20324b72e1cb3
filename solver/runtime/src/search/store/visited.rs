//! The memory of a breadth-first search: the set of the states met, and the two layers that are its queue.
//!
//! The set is cut into *shards* by a hash of the keys, so that threads can add to it side by side. Each shard takes its
//! keys in the order that they were generated, so the same ones are new however many shards there are.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use solver_core::bits::{mask, width_of};

use super::batch::Batch;
use super::buckets::BYTES_PER_KEY;
use super::key_set::KeySet;
use super::key_table::RUN;
use super::packing::{BLOCK, Packing, Revision, SAMPLE, rank_for_size};
use super::{ones, push_chosen};
use crate::puzzle::Words;
use crate::search::{Position, Rules};

/// The longer keys that some states need would pass the budget.
pub struct OutOfRoom;

/// A batch of successors on its way into the set.
pub struct Chunk<P: Position> {
    pub batch: Batch<P>,
    /// Whether the targets have bits that the packing lacks, and so have no keys yet.
    has_unknown: bool,
    /// What the packing needs to give their keys.
    buffer: Vec<u64>,
    /// If there are several shards, then for each run of targets, and each shard, a bit for each that belongs there.
    owned: Vec<u64>,
    /// A bit for each target that was new to the set. Until they are added, for each that may be.
    pub new: Vec<u64>,
    /// Some states of the layer, on their way to being expanded.
    block: Vec<P::Packed>,
}

impl<P: Position> Chunk<P> {
    pub const fn new() -> Self {
        Self {
            batch: Batch::new(),
            has_unknown: false,
            buffer: Vec::new(),
            owned: Vec::new(),
            new: Vec::new(),
            block: Vec::new(),
        }
    }

    /// The places in the batch of the states that were new.
    #[inline]
    pub fn new_places(&self) -> impl Iterator<Item = usize> {
        self.new.iter().enumerate().flat_map(|(run, &new)| ones(new).map(move |place| run * RUN + place))
    }

    /// Adds its keys to `shard`, if they belong to that `owner`, and sets the bits in `new` of those that were new.
    pub fn add_to(&self, shard: &mut KeySet<P::Packed>, owner: usize, packing: &Packing<P::Packed>, new: &mut [u64]) {
        add_owned(shard, owner, packing, (packing.keys(self.batch.targets(), &self.buffer), &self.owned), new);
    }
}

/// [`Chunk::add_to`], for these keys and their owners.
fn add_owned<W: Words>(
    shard: &mut KeySet<W>,
    owner: usize,
    packing: &Packing<W>,
    (keys, owned): (&[u64], &[u64]),
    new: &mut [u64],
) {
    let (key_len, shards, mut own, mut places) =
        (packing.key_len(), owned.len() / new.len().max(1), Vec::new(), Vec::new());
    for (run, owned) in owned.iter().skip(owner).step_by(shards.max(1)).enumerate() {
        let mut chosen = ones(*owned);
        places.extend((0..owned.count_ones()).map(|_| run * RUN + chosen.next().unwrap_or(0)));
    }
    for places in places.chunks(RUN) {
        own.resize(places.len() * key_len, 0);
        for word in 0..key_len {
            own.chunks_exact_mut(key_len).zip(places).for_each(|(key, place)| key[word] = keys[place * key_len + word]);
        }
        for place in ones(shard.insert_run(&own, packing)).map(|own| places[own]) {
            new[place / RUN] |= 1 << (place % RUN);
        }
    }
}

pub struct Visited<P: Position> {
    pub packing: Packing<P::Packed>,
    pub shards: Vec<KeySet<P::Packed>>,
    /// How many keys of each shard have been queued, if they have several words.
    queued: Vec<u32>,
    /// The layer being expanded, and the next. An entry is a key of one word, or else a key's shard and its number
    /// there.
    layer: Vec<u64>,
    next_layer: Vec<u64>,
    /// The number of the first state of `layer`. States are numbered as they are queued.
    first: usize,
    max_bytes: u64,
}

impl<P: Position> Visited<P> {
    /// The most bytes that one more state takes.
    pub const BYTES_PER_STATE: usize = size_of::<(P::Packed, u64)>() + BYTES_PER_KEY as usize;

    /// The set of `roots`, which are its next layer.
    pub fn new(roots: &[P], max_bytes: u64) -> Self {
        let packing = Packing::new(roots.first().map_or(Words::ZERO, |root| root.pack()), P::packed_bits());
        let (shards, queued) = (alloc::vec![KeySet::new(&packing, RUN)], alloc::vec![0]);
        let (layer, next_layer) = (Vec::new(), Vec::new());
        let mut visited = Self { packing, shards, queued, layer, next_layer, first: 0, max_bytes: u64::MAX };
        let mut chunk = Chunk { batch: Batch::of(roots), ..Chunk::new() };
        visited.encode(&mut chunk);
        let _always_fits = visited.insert(&mut chunk);
        visited.queue(&chunk);
        Self { max_bytes, ..visited }
    }

    /// How many states have been queued.
    pub const fn len(&self) -> usize {
        self.first + self.layer.len() + self.next_layer.len()
    }

    /// The numbers of the states of the layer.
    pub const fn layer(&self) -> Range<usize> {
        self.first..self.first + self.layer.len()
    }

    pub fn begin_next_layer(&mut self) {
        // Only here, so that the sample does not depend on the batches.
        if self.packing.is_due_for_review(self.len()) && !self.layer.is_empty() && !self.next_layer.is_empty() {
            self.review();
        }
        self.first += self.layer.len();
        mem::swap(&mut self.layer, &mut self.next_layer);
        self.next_layer.clear();
    }

    #[cold]
    fn review(&mut self) {
        let (count, shards) = (self.len(), &self.shards);
        // From both layers, since a count of moves is the same in all of one.
        let entry = |place: usize| {
            let layer = [&self.layer, &self.next_layer][place % 2];
            &layer[layer.len() * place / SAMPLE]
        };
        let sample: Vec<_> = (0..SAMPLE).map(|place| self.packing.decode(self.key(entry(place)))).collect();
        let stored = |visit: &mut dyn FnMut(&[u64])| shards.iter().for_each(|shard| shard.for_each_run(&mut *visit));
        let bytes = self.bytes();
        let rank = |bits| rank_for_size(KeySet::<P::Packed>::rank(bits, count), bytes, self.max_bytes);
        let packing = self.packing.review((P::fields(), &sample), (&stored, count), &rank);
        if let Some(packing) = packing {
            self.rebuild(packing, self.shards.len());
        }
    }

    /// Whether the set is, or soon will be, a bitmap, where a lookup costs less than choosing its shard.
    #[cfg(feature = "std")]
    pub fn suits_one_shard(&self) -> bool {
        KeySet::<P::Packed>::rank(self.packing.key_bits(), self.len()) == 0
    }

    /// The most bytes in use, by a measure that depends only on which states have been met.
    pub fn bytes(&self) -> u64 {
        KeySet::<P::Packed>::bytes(self.len(), self.packing.settled_key_bits()) + 8 * (self.len() - self.first) as u64
    }

    /// The state of the layer that has this number.
    #[inline(always)]
    pub fn state(&self, number: usize) -> P {
        P::unpack(self.packing.decode(self.key(&self.layer[number - self.first])))
    }

    #[inline(always)]
    fn key<'a>(&'a self, entry: &'a u64) -> &'a [u64] {
        if self.packing.key_len() == 1 {
            core::slice::from_ref(entry)
        } else {
            self.shards[(entry >> 32) as usize].table().key(*entry as u32)
        }
    }

    #[inline(always)]
    fn shard_of(&self, key: &[u64]) -> usize {
        // Another hash than those of the sets, so that a shard uses all of its buckets.
        let code =
            key.iter().fold(0, |code: u64, word| (code.rotate_left(32) ^ word).wrapping_mul(0xd6e8_feb8_6659_fd93));
        (((code >> 32) * self.shards.len() as u64) >> 32) as usize
    }

    /// Fills `chunk` with the successors of states of the layer, as [`Batch::fill`] does.
    pub fn expand(&self, rules: &impl Rules<P>, numbers: Range<usize>, enough: usize, chunk: &mut Chunk<P>) {
        let entries = &self.layer[numbers.start - self.first..numbers.end - self.first];
        let state = |place: usize| {
            if !self.packing.rewrites() {
                return P::unpack(self.packing.decode(self.key(&entries[place])));
            }
            if place.is_multiple_of(BLOCK) {
                chunk.block.resize(BLOCK.min(entries.len() - place), Words::ZERO);
                self.packing.decode_block::<BLOCK>(|next| self.key(&entries[place + next]), &mut chunk.block);
            }
            P::unpack(chunk.block[place % BLOCK])
        };
        chunk.batch.fill(rules, numbers.start as u32..numbers.end as u32, state, enough);
        self.encode(chunk);
    }

    fn encode(&self, chunk: &mut Chunk<P>) {
        chunk.has_unknown = !self.packing.encode(chunk.batch.targets(), &mut chunk.buffer);
        if !chunk.has_unknown {
            self.split(self.packing.keys(chunk.batch.targets(), &chunk.buffer), &mut chunk.owned, &mut chunk.new);
        }
    }

    /// Fills a chunk's `owned` and `new` for its `keys`.
    fn split(&self, keys: &[u64], owned: &mut Vec<u64>, new: &mut Vec<u64>) {
        let (key_len, shards) = (self.packing.key_len(), self.shards.len());
        let runs = keys.chunks(RUN * key_len);
        new.clear();
        owned.clear();
        if let [shard] = &self.shards[..] {
            return new.extend(runs.map(|run| shard.sift(run)));
        }
        new.resize(runs.len(), 0);
        owned.resize(runs.len() * shards, 0);
        for (run, owned) in runs.zip(owned.chunks_mut(shards)) {
            let mut owners = [0; RUN];
            owners
                .iter_mut()
                .zip(run.chunks_exact(key_len))
                .for_each(|(owner, key)| *owner = self.shard_of(key) as u64);
            owned.fill(mask((run.len() / key_len) as u64));
            // One bit of the shards' numbers at a time, so that a mask is made in a register.
            for bit in 0..width_of(shards as u64 - 1) {
                let ones = owners.iter().rev().fold(0, |ones, owner| ones << 1 | owner >> bit & 1);
                for (shard, owned) in owned.iter_mut().enumerate() {
                    *owned &= if shard >> bit & 1 == 1 { ones } else { !ones };
                }
            }
        }
    }

    /// Gives all of `chunks` their keys, with another packing if they need one.
    pub fn make_room(&mut self, chunks: &mut [Chunk<P>]) -> Result<(), OutOfRoom> {
        if !self.packing.is_stale(self.len()) && !chunks.iter().any(|chunk| chunk.has_unknown) {
            return Ok(());
        }
        let Revision { packing, moves_keys } =
            self.packing.revised(&mut chunks.iter().map(|chunk| chunk.batch.targets()), self.len());
        if !moves_keys {
            self.packing = packing;
        } else if KeySet::<P::Packed>::bytes(self.len(), packing.key_bits()) + 8 * self.len() as u64 > self.max_bytes {
            return Err(OutOfRoom);
        } else {
            self.rebuild(packing, self.shards.len());
        }
        chunks.iter_mut().for_each(|chunk| self.encode(chunk));
        Ok(())
    }

    /// Adds the targets of `chunk` to the set.
    pub fn insert(&mut self, chunk: &mut Chunk<P>) -> Result<(), OutOfRoom> {
        self.make_room(core::slice::from_mut(chunk))?;
        self.insert_keys(chunk);
        Ok(())
    }

    /// [`insert`](Self::insert), for a chunk that has its keys.
    pub fn insert_keys(&mut self, chunk: &mut Chunk<P>) {
        self.insert_split(self.packing.keys(chunk.batch.targets(), &chunk.buffer), &chunk.owned, &mut chunk.new);
    }

    fn insert_split(&mut self, keys: &[u64], owned: &[u64], new: &mut [u64]) {
        if let [shard] = &mut self.shards[..] {
            let runs = keys.chunks(RUN * self.packing.key_len()).zip(new).filter(|(_, sifted)| **sifted != 0);
            return runs.for_each(|(run, new)| *new = shard.insert_sifted(run, *new, &self.packing));
        }
        for (owner, shard) in self.shards.iter_mut().enumerate() {
            add_owned(shard, owner, &self.packing, (keys, owned), new);
        }
    }

    /// Puts the states of `chunk` that were new to the set at the end of the next layer.
    pub fn queue(&mut self, chunk: &Chunk<P>) {
        let (keys, key_len) = (self.packing.keys(chunk.batch.targets(), &chunk.buffer), self.packing.key_len());
        super::reserve(&mut self.next_layer, chunk.batch.targets().len());
        if key_len == 1 {
            return keys
                .chunks(RUN)
                .zip(&chunk.new)
                .for_each(|(run, &new)| push_chosen(&mut self.next_layer, run, new));
        }
        for place in chunk.new_places() {
            let shard = if self.shards.len() == 1 { 0 } else { self.shard_of(&keys[place * key_len..][..key_len]) };
            self.next_layer.push((shard as u64) << 32 | u64::from(self.queued[shard]));
            self.queued[shard] += 1;
        }
    }

    /// The entry in a layer for a key that is in the set.
    fn entry(&mut self, key: &[u64]) -> u64 {
        if let [word] = *key {
            return word;
        }
        let shard = self.shard_of(key);
        (shard as u64) << 32 | u64::from(self.shards[shard].number(key))
    }

    /// Moves every state to `shards` new shards, as a key of `packing`.
    #[cold]
    pub fn rebuild(&mut self, packing: Packing<P::Packed>, shards: usize) {
        let (count, layers) = (self.len(), [mem::take(&mut self.layer), mem::take(&mut self.next_layer)]);
        let layers = layers.map(|entries| match self.packing.key_len() {
            1 => entries,
            _ => entries.iter().flat_map(|entry| self.key(entry)).copied().collect(),
        });
        // The old sets go before the new ones come, so that the two never take memory together.
        let stored: Vec<_> = self.shards.drain(..).map(KeySet::into_keys).collect();
        self.shards.extend((0..shards).map(|_| KeySet::new(&packing, count / shards + RUN)));
        let (old, mut owned, mut sifted) = (mem::replace(&mut self.packing, packing.clone()), Vec::new(), Vec::new());
        for keys in stored {
            packing.recode(&old, keys, &mut |keys| {
                self.split(keys, &mut owned, &mut sifted);
                self.insert_split(keys, &owned, &mut sifted);
            });
        }
        [self.layer, self.next_layer] = layers.map(|keys| {
            let mut entries = Vec::with_capacity(keys.len() / old.key_len());
            packing.recode(&old, keys, &mut |keys| {
                entries.extend(keys.chunks(packing.key_len()).map(|key| self.entry(key)))
            });
            entries
        });
        let len = |shard: &KeySet<_>| if packing.key_len() > 1 { shard.table().len() as u32 } else { 0 };
        self.queued = self.shards.iter().map(len).collect();
    }
}
