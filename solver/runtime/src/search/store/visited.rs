//! The memory of a breadth-first search: the set of the states met, and the two layers that are its queue.
//!
//! The set is cut into *shards* by a hash of the keys, so that threads can add to it side by side. Each shard takes its
//! keys in the order that they were generated, so the same ones are new however many shards there are.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::batch::{Batch, Successor};
use super::key_set::KeySet;
use super::key_table::RUN;
use super::packing::{Packing, Revision};
use super::{ones, word_count};
use crate::puzzle::{Place, Words};
use crate::search::{Position, Rules};

/// The longer keys that some states need would pass the budget.
pub struct OutOfRoom;

/// A batch of successors on its way into the set.
pub struct Chunk<P: Position> {
    pub batch: Batch<P>,
    /// Whether the targets have bits that the packing lacks, and so have no keys yet.
    has_unknown: bool,
    keys: Vec<u64>,
    /// The shard of each key, if there are several.
    owners: Vec<u8>,
    /// A bit for each target that was new to the set.
    pub new: Vec<u64>,
}

impl<P: Position> Chunk<P> {
    pub const fn new() -> Self {
        Self { batch: Batch::new(), has_unknown: false, keys: Vec::new(), owners: Vec::new(), new: Vec::new() }
    }

    /// The places in the batch of the states that were new.
    #[inline]
    pub fn new_places(&self) -> impl Iterator<Item = usize> {
        self.new.iter().enumerate().flat_map(|(run, &new)| ones(new).map(move |place| run * RUN + place))
    }

    /// Adds its keys to `shard`, if they belong to that `owner`, and sets the bits in `new` of those that were new.
    pub fn add_to(&self, shard: &mut KeySet<P::Packed>, owner: usize, packing: &Packing<P::Packed>, new: &mut [u64]) {
        let (key_len, mut keys, mut places) = (packing.key_len(), Vec::new(), [0u32; RUN]);
        let mut owners = self.owners.iter().zip(0..);
        loop {
            let mut count = 0;
            while count < RUN
                && let Some((&other, place)) = owners.next()
            {
                places[count] = place;
                count += usize::from(usize::from(other) == owner);
            }
            if count == 0 {
                return;
            }
            keys.resize(count * key_len, 0);
            for word in 0..key_len {
                for (key, &place) in keys.chunks_exact_mut(key_len).zip(&places) {
                    key[word] = self.keys[place as usize * key_len + word];
                }
            }
            for place in ones(shard.insert_run(&keys, packing)).map(|own| places[own] as usize) {
                new[place / RUN] |= 1 << (place % RUN);
            }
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
    /// The set of `roots`, which are its next layer.
    pub fn new(roots: &[P], max_bytes: u64) -> Self {
        let packing = Packing::new(roots.first().map_or(Words::ZERO, |root| root.pack()), P::packed_bits());
        let (shards, queued) = (alloc::vec![KeySet::new(&packing, RUN)], alloc::vec![0]);
        let (layer, next_layer) = (Vec::new(), Vec::new());
        let mut visited = Self { packing, shards, queued, layer, next_layer, first: 0, max_bytes: u64::MAX };
        let mut chunk = Chunk::new();
        chunk.batch.successors.extend(roots.iter().map(|root| Successor {
            target: root.pack(),
            source: 0,
            mv: Place::FIRST,
            tried: 0,
        }));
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
        self.first += self.layer.len();
        mem::swap(&mut self.layer, &mut self.next_layer);
        self.next_layer.clear();
    }

    /// The bytes in use, by a measure that depends only on which states have been met.
    pub fn bytes(&self) -> u64 {
        let set = self.len() as u64 * KeySet::<P::Packed>::bytes_per_key(self.packing.settled_key_bits()) as u64;
        set + 8 * (self.len() - self.first) as u64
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
        chunk.batch.fill(
            rules,
            numbers.start as u32..numbers.end as u32,
            |place| self.state(numbers.start + place),
            enough,
        );
        self.encode(chunk);
    }

    fn encode(&self, chunk: &mut Chunk<P>) {
        chunk.has_unknown = self.packing.has_unknown(chunk.batch.targets());
        if !chunk.has_unknown {
            self.packing.encode(chunk.batch.targets(), &mut chunk.keys);
            self.split(chunk);
        }
    }

    fn split(&self, chunk: &mut Chunk<P>) {
        let keys = chunk.keys.chunks_exact(self.packing.key_len());
        chunk.new.clear();
        chunk.new.resize(keys.len().div_ceil(RUN), 0);
        chunk.owners.clear();
        if self.shards.len() > 1 {
            chunk.owners.extend(keys.map(|key| self.shard_of(key) as u8));
        }
    }

    /// Gives all of `chunks` their keys, with another packing if they need one.
    pub fn make_room(&mut self, chunks: &mut [Chunk<P>]) -> Result<(), OutOfRoom> {
        if word_count::<P::Packed>() == 1
            || !self.packing.is_stale(self.len()) && !chunks.iter().any(|chunk| chunk.has_unknown)
        {
            return Ok(());
        }
        let targets = chunks.iter().flat_map(|chunk| chunk.batch.targets());
        let Revision { packing, moves_keys } = self.packing.revised(targets, self.len());
        if !moves_keys {
            self.packing = packing;
        } else if self.len() as u64 * 8 * packing.key_len() as u64 > self.max_bytes {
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
        if let [shard] = &mut self.shards[..] {
            let runs = chunk.keys.chunks(RUN * self.packing.key_len());
            return runs.zip(&mut chunk.new).for_each(|(run, new)| *new = shard.insert_run(run, &self.packing));
        }
        let mut new = mem::take(&mut chunk.new);
        for (owner, shard) in self.shards.iter_mut().enumerate() {
            chunk.add_to(shard, owner, &self.packing, &mut new);
        }
        chunk.new = new;
    }

    /// Puts the states of `chunk` that were new to the set at the end of the next layer.
    pub fn queue(&mut self, chunk: &Chunk<P>) {
        super::reserve(&mut self.next_layer, chunk.batch.successors.len());
        if self.packing.key_len() == 1 {
            for (keys, &new) in chunk.keys.chunks(RUN).zip(&chunk.new) {
                // An iterator of known length, so that the vector checks its room once.
                let mut places = ones(new);
                self.next_layer.extend((0..new.count_ones()).map(|_| keys[places.next().unwrap_or(0)]));
            }
            return;
        }
        for shard in chunk.new_places().map(|place| chunk.owners.get(place).copied().unwrap_or(0)) {
            self.next_layer.push(u64::from(shard) << 32 | u64::from(self.queued[usize::from(shard)]));
            self.queued[usize::from(shard)] += 1;
        }
    }

    /// Moves every state to `shards` new shards, as a key of `packing`.
    #[cold]
    pub fn rebuild(&mut self, packing: Packing<P::Packed>, shards: usize) {
        let sets = (0..shards).map(|_| KeySet::new(&packing, self.len() / shards + RUN)).collect();
        let (layer, next_layer) = (Vec::new(), Vec::new());
        let mut new = Self { packing, shards: sets, queued: alloc::vec![0; shards], layer, next_layer, ..*self };
        let mut chunk = Chunk::new();
        for shard in &self.shards {
            shard.for_each_run(|run| {
                new.packing.recode(&self.packing, run, &mut chunk.keys);
                new.split(&mut chunk);
                new.insert_keys(&mut chunk);
            });
        }
        [new.layer, new.next_layer] = [&self.layer, &self.next_layer].map(|entries| {
            let entry = |old| {
                new.packing.encode([self.packing.decode(self.key(old))].iter(), &mut chunk.keys);
                if let [word] = chunk.keys[..] {
                    return word;
                }
                let shard = new.shard_of(&chunk.keys);
                (shard as u64) << 32 | u64::from(new.shards[shard].number(&chunk.keys))
            };
            entries.iter().map(entry).collect()
        });
        if new.packing.key_len() > 1 {
            new.queued = new.shards.iter().map(|shard| shard.table().len() as u32).collect();
        }
        *self = new;
    }
}
