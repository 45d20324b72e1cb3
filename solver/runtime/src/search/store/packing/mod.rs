//! Packs a state into a key that holds only its live bits: those in which some state met differs from the first.
//!
//! The walls of a level, and the squares that no box reaches, are the same in every state, so they take no room. A
//! [`Rewrite`] does the same for what the rules conserve, such as the people on two banks or the discs on four pegs. A
//! key is put together from *pieces*, each some bits of one word or column, rotated to where the key has room for them.
//!
//! A key holds differences from the first state. So a bit that comes to life is zero in every earlier key, and a new
//! piece leaves those as they are. Keys are packed anew only if they have no room left, to merge many small pieces, or
//! when a *review* finds a packing that suits a quicker set.

mod guess;
mod rewrite;
mod tally;

use alloc::vec::Vec;
use core::{mem, slice};

use solver_core::bits::{self, mask, width_of};

pub use self::guess::SAMPLE;
use self::rewrite::{COLUMNS, Rewrite};
use super::key_table::RUN;
use super::{ones, word_count};
use crate::generated::Part;
use crate::puzzle::Words;

/// Live bits that lie in up to this many runs get a piece for each, which leaves no gaps in a key. More get a piece for
/// each word, which is quicker.
const MOST_RUNS: u32 = 12;
/// A layout is renewed only to save more pieces than this, or to shorten the keys.
const SPARE_PIECES: usize = 6;
/// So many states are stored at the first review, and this many times more at each later one.
const FIRST_REVIEW: usize = 2048;
const REVIEW_FACTOR: usize = 4;
/// How many states are rewritten side by side.
pub const BLOCK: usize = 32;

#[derive(Clone, Copy)]
struct Piece {
    mask: u64,
    /// A word of the state or, after those, a column.
    source: u32,
    key_word: u32,
    /// To the left, from the state to the key.
    rotation: u32,
}

/// Adds to each of `words` the piece of one of `values`, in whose source the first state has `first`.
#[inline(always)]
fn add_piece(words: &mut [u64], values: impl Iterator<Item = u64>, first: u64, mask: u64, rotation: u32) {
    let pairs = words.iter_mut().zip(values);
    // Vectors can be shifted, but not rotated.
    if rotation <= mask.leading_zeros() {
        pairs.for_each(|(word, value)| *word |= ((value ^ first) & mask) << rotation);
    } else if 64 - rotation <= mask.trailing_zeros() {
        pairs.for_each(|(word, value)| *word |= ((value ^ first) & mask) >> (64 - rotation));
    } else {
        pairs.for_each(|(word, value)| *word |= ((value ^ first) & mask).rotate_left(rotation));
    }
}

/// How states of the words `W` become keys.
#[derive(Clone)]
pub struct Packing<W> {
    first: W,
    /// The same, with zeros for the bits that the rewrite replaces.
    blank: W,
    /// The bits that may differ from it, among them all that the rewrite replaces.
    live: W,
    /// Whether those are all the bits of a state, as of the last layout.
    is_all_live: bool,
    rewrite: Rewrite,
    /// The first state's value, and the live bits, of each column that is written.
    columns: Vec<(u64, u64)>,
    /// None if the keys are whole states.
    pieces: Option<Vec<Piece>>,
    /// The bits in use of each word of a key.
    used: Vec<u64>,
    /// The bits of a state, which a whole key has.
    bits: u32,
    /// How many states were stored at the last layout, and whether pieces have been added since.
    laid_out_at: usize,
    is_patched: bool,
    next_review: usize,
}

/// A packing that replaces another.
pub struct Revision<W> {
    pub packing: Packing<W>,
    /// Whether the keys of the other must be packed anew.
    pub moves_keys: bool,
}

/// The `rank` of a key as it matters to a store that takes `bytes` of a budget of `max_bytes`. While it fits the
/// caches, a rewrite costs more time than it saves, unless it leads to a bitmap, whose rank is 0.
#[inline]
pub fn rank_for_size(rank: u32, bytes: u64, max_bytes: u64) -> u32 {
    const NEAR_BYTES: u64 = 4 << 20;
    if bytes < NEAR_BYTES.min(max_bytes / 32) { rank.min(1) } else { rank }
}

/// Visits all the keys of a store, some at a time.
pub type Keys<'a> = &'a dyn Fn(&mut dyn FnMut(&[u64]));

impl<W: Words> Packing<W> {
    const WORDS: usize = word_count::<W>();

    /// The packing for states of `bits` bits, of which only `first` has been met. One word is its own key at first.
    pub fn new(first: W, bits: u32) -> Self {
        Self {
            first,
            blank: first,
            live: W::ZERO,
            is_all_live: false,
            rewrite: Rewrite::default(),
            columns: Vec::new(),
            pieces: (Self::WORDS > 1).then(Vec::new),
            used: alloc::vec![if Self::WORDS == 1 { mask(bits.into()) } else { 0 }],
            bits,
            laid_out_at: 0,
            is_patched: false,
            next_review: FIRST_REVIEW,
        }
    }

    /// The words in a key.
    #[inline(always)]
    pub fn key_len(&self) -> usize {
        if Self::WORDS == 1 { 1 } else { self.used.len() }
    }

    /// How many of the lowest bits of a key may be set.
    #[inline]
    pub fn key_bits(&self) -> u32 {
        64 * (self.used.len() as u32 - 1) + width_of(self.used[self.used.len() - 1])
    }

    /// The [`key_bits`](Self::key_bits) of a fresh layout, which do not depend on the order in which bits came to life.
    pub fn settled_key_bits(&self) -> u32 {
        if self.is_patched { self.clone().laid_out(0).key_bits() } else { self.key_bits() }
    }

    /// Whether each state is its own key.
    #[inline(always)]
    pub const fn is_whole(&self) -> bool {
        self.pieces.is_none()
    }

    /// Whether a key takes more than a few operations to make or to read.
    #[inline(always)]
    pub const fn rewrites(&self) -> bool {
        self.rewrite.written > 0
    }

    /// The keys of `states`, once [`encode`](Self::encode) has filled `buffer` for them.
    #[inline(always)]
    pub fn keys<'a>(&self, states: &'a [W], buffer: &'a [u64]) -> &'a [u64] {
        if self.is_whole() { W::flatten(states) } else { &buffer[..states.len() * self.key_len()] }
    }

    /// Prepares the [`keys`](Self::keys) of `states`. Says that it has not if any of them brings a bit to life.
    #[inline]
    #[must_use]
    pub fn encode(&self, states: &[W], buffer: &mut Vec<u64>) -> bool {
        let Some(pieces) = &self.pieces else { return true };
        if buffer.len() < states.len() * self.key_len() {
            buffer.resize(states.len() * self.key_len(), 0);
        }
        match states.len() {
            1 => self.encode_blocks::<1>(pieces, states, buffer),
            _ => self.encode_blocks::<BLOCK>(pieces, states, buffer),
        }
    }

    #[inline(never)]
    fn encode_blocks<const N: usize>(&self, pieces: &[Piece], states: &[W], keys: &mut [u64]) -> bool {
        let (key_len, mut columns) = (self.key_len(), [[0; N]; COLUMNS]);
        let (blocks, rest) = states.as_chunks::<N>();
        let mut unknown = if self.is_all_live { 0 } else { self.unknown(states) };
        let (keys, last_keys) = keys[..states.len() * key_len].split_at_mut(blocks.len() * N * key_len);
        // A whole block has loops of a known length, which is much quicker.
        for (block, keys) in blocks.iter().zip(keys.chunks_exact_mut(N * key_len)) {
            unknown |= self.encode_block(pieces, block, keys, &mut columns);
        }
        if !rest.is_empty() {
            unknown |= self.encode_block(pieces, rest, last_keys, &mut columns);
        }
        unknown == 0
    }

    /// Writes the `keys` of up to `N` `states`, and gives the bits that they bring to life in any column.
    #[inline(always)]
    fn encode_block<const N: usize>(
        &self,
        pieces: &[Piece],
        states: &[W],
        keys: &mut [u64],
        columns: &mut [[u64; N]; COLUMNS],
    ) -> u64 {
        let (key_len, mut unknown, mut word) = (self.key_len(), 0, [0; N]);
        self.rewrite.apply(W::flatten(states), Self::WORDS, columns);
        for (column, &(first, live)) in columns.iter().zip(&self.columns) {
            unknown |= column[..states.len()].iter().fold(0, |all, value| all | value ^ first) & !live;
        }
        for (place, &Piece { mask, source, key_word, rotation }) in pieces.iter().enumerate() {
            if let Some(column) = (source as usize).checked_sub(Self::WORDS) {
                add_piece(&mut word, columns[column].iter().copied(), self.columns[column].0, mask, rotation);
            } else {
                let part = |state: &W| state.as_ref()[source as usize];
                add_piece(&mut word, states.iter().map(part), part(&self.first), mask, rotation);
            }
            if key_len > 1 && pieces.get(place + 1).is_none_or(|next| next.key_word != key_word) {
                let keys = keys[key_word as usize..].iter_mut().step_by(key_len);
                keys.zip(&mut word).for_each(|(key, word)| *key = mem::take(word));
            }
        }
        if key_len == 1 {
            keys[..states.len()].copy_from_slice(&word[..states.len()]);
        }
        unknown
    }

    /// The bits of any word that `states` bring to life, outside the columns.
    #[inline(always)]
    fn unknown(&self, states: &[W]) -> u64 {
        let mut changed = W::ZERO;
        for state in states {
            for ((changed, word), first) in changed.as_mut().iter_mut().zip(state.as_ref()).zip(self.first.as_ref()) {
                *changed |= word ^ first;
            }
        }
        changed.as_ref().iter().zip(self.live.as_ref()).fold(0, |unknown, (changed, live)| unknown | changed & !live)
    }

    /// The state that has this key.
    #[inline(always)]
    pub fn decode(&self, key: &[u64]) -> W {
        let mut state = self.first;
        match &self.pieces {
            None => state.as_mut().copy_from_slice(&key[..size_of::<W>() / 8]),
            Some(_) if self.rewrites() => self.decode_block::<1>(|_| key, slice::from_mut(&mut state)),
            Some(pieces) => {
                for &Piece { mask, source, key_word, rotation } in pieces {
                    state.as_mut()[source as usize] ^= key[key_word as usize].rotate_right(rotation) & mask;
                }
            }
        }
        state
    }

    /// Fills up to `N` `states` from the `key` for each place, under a packing that [`rewrites`](Self::rewrites).
    #[inline(never)]
    pub fn decode_block<'a, const N: usize>(&self, key: impl Fn(usize) -> &'a [u64], states: &mut [W]) {
        let mut columns = [[0; N]; COLUMNS];
        columns.iter_mut().zip(&self.columns).for_each(|(column, &(first, _))| column.fill(first));
        states.fill(self.blank);
        for pieces in self.pieces.as_deref().unwrap_or_default().chunk_by(|a, b| a.key_word == b.key_word) {
            let mut words = [0; N];
            (0..states.len()).for_each(|place| words[place] = key(place)[pieces[0].key_word as usize]);
            for &Piece { mask, source, rotation, .. } in pieces {
                let mut bits = [0; N];
                add_piece(&mut bits, words.into_iter(), 0, mask.rotate_left(rotation), (64 - rotation) % 64);
                match (source as usize).checked_sub(Self::WORDS) {
                    Some(column) => columns[column].iter_mut().zip(bits).for_each(|(value, bits)| *value ^= bits),
                    None => {
                        states.iter_mut().zip(bits).for_each(|(state, bits)| state.as_mut()[source as usize] ^= bits)
                    }
                }
            }
        }
        self.rewrite.undo(W::flatten_mut(states), Self::WORDS, &mut columns);
    }

    /// Replaces `states` by those that have `keys`.
    pub fn decode_all(&self, keys: &[u64], states: &mut Vec<W>) {
        let key_len = self.key_len();
        states.clear();
        if !self.rewrites() {
            return states.extend(keys.chunks(key_len).map(|key| self.decode(key)));
        }
        states.resize(keys.len() / key_len, W::ZERO);
        for (keys, states) in keys.chunks(BLOCK * key_len).zip(states.chunks_mut(BLOCK)) {
            self.decode_block::<BLOCK>(|place| &keys[place * key_len..], states);
        }
    }

    /// Visits the `keys` of the packing `old` in order, as keys of this one. Their memory is freed on the way.
    pub fn recode(&self, old: &Self, mut keys: Vec<u64>, visit: &mut dyn FnMut(&[u64])) {
        let (mut states, mut buffer) = (Vec::new(), Vec::new());
        keys.reverse();
        while !keys.is_empty() {
            let rest = keys.len().saturating_sub(RUN * old.key_len());
            keys[rest..].reverse();
            old.decode_all(&keys[rest..], &mut states);
            assert!(self.encode(&states, &mut buffer), "a packing has the bits of every state stored");
            visit(self.keys(&states, &buffer));
            keys.truncate(rest);
            if keys.capacity() - rest > rest / 16 + (1 << 16) {
                keys.shrink_to_fit();
            }
        }
    }

    /// Whether a fresh layout may be worth packing so many `stored` states anew.
    #[inline]
    pub const fn is_stale(&self, stored: usize) -> bool {
        self.is_patched && stored / 2 > self.laid_out_at
    }

    /// A packing that also has the bits that `states` bring to life.
    #[cold]
    pub fn revised(&self, states: &mut dyn Iterator<Item = &[W]>, stored: usize) -> Revision<W> {
        let mut patched = Self { is_patched: true, ..self.clone() };
        states.for_each(|states| patched.meet(states));
        let born: Vec<_> = patched.sources().zip(self.sources()).map(|(live, known)| live ^ known).collect();
        let mut bits = born.iter().enumerate().flat_map(|(source, &born)| ones(born).map(move |bit| (source, bit)));
        let fits = bits.all(|(source, bit)| patched.place(source, 1 << bit));
        if fits && !self.is_stale(stored) {
            return Revision { packing: patched, moves_keys: false };
        }
        let fresh = patched.clone().laid_out(stored);
        let pieces = |packing: &Self| packing.pieces.as_ref().map_or(0, Vec::len);
        if fits && fresh.key_bits() >= patched.key_bits() && pieces(&fresh) + SPARE_PIECES >= pieces(&patched) {
            return Revision { packing: Self { laid_out_at: stored, ..patched }, moves_keys: false };
        }
        Revision { packing: fresh, moves_keys: true }
    }

    /// Whether it is time for a [`review`](Self::review).
    #[inline]
    pub const fn is_due_for_review(&self, stored: usize) -> bool {
        stored >= self.next_review
    }

    /// A packing for the `stored` keys, of which there are `count`, whose keys have a lower `rank` than this one's. It
    /// is guessed from the `fields` of a state and from a `sample` of [`SAMPLE`] states.
    #[cold]
    pub fn review(
        &mut self,
        (fields, sample): (&[Part], &[W]),
        (stored, count): (Keys<'_>, usize),
        rank: &dyn Fn(u32) -> u32,
    ) -> Option<Self> {
        self.next_review = count.saturating_mul(REVIEW_FACTOR);
        let to_beat = rank(self.settled_key_bits());
        if to_beat == rank(0) {
            return None;
        }
        let [plain, rewritten] = [Rewrite::default(), guess::guess(fields, W::flatten(sample))].map(|rewrite| {
            let mut packing = self.with_rewrite(rewrite);
            packing.meet(sample);
            (rank(packing.clone().laid_out(0).key_bits()), packing)
        });
        let (hoped, mut packing) = if rewritten.0 < plain.0 { rewritten } else { plain };
        if hoped >= to_beat || !self.is_whole() && packing.rewrite == self.rewrite {
            return None;
        }
        packing.rewrite.tallies.iter_mut().for_each(tally::Tallies::tabulate);
        let mut states = Vec::new();
        stored(&mut |keys| {
            self.decode_all(keys, &mut states);
            packing.meet(&states);
        });
        // The last disc moves late. Room for it now spares a piece for each bit, and a new layout.
        let mut roomy = packing.clone();
        for (column, (_, live)) in roomy.columns.iter_mut().enumerate().filter(|(_, column)| column.1 != 0) {
            *live |= mask(packing.rewrite.tally_bits(column));
        }
        if rank(roomy.clone().laid_out(count).key_bits()) == hoped {
            packing = roomy;
        }
        Some(packing.laid_out(count)).filter(|packing| rank(packing.key_bits()) < to_beat)
    }

    /// A packing that has met only the first state, and is yet to be laid out.
    fn with_rewrite(&self, rewrite: Rewrite) -> Self {
        let mut columns = [[0; BLOCK]; COLUMNS];
        rewrite.apply(self.first.as_ref(), Self::WORDS, &mut columns);
        let columns = columns[..rewrite.written].iter().map(|column| (column[0], 0)).collect();
        let mut packing = Self { rewrite, columns, next_review: self.next_review, ..Self::new(self.first, self.bits) };
        packing.live = packing.replaced();
        packing.blank.as_mut().iter_mut().zip(packing.live.as_ref()).for_each(|(word, replaced)| *word &= !replaced);
        packing
    }

    /// The bits of a state that columns stand for.
    fn replaced(&self) -> W {
        let mut replaced = W::ZERO;
        self.rewrite.spans[..self.rewrite.written]
            .iter()
            .for_each(|span| span.write(replaced.as_mut(), Self::WORDS, &[mask(span.width)]));
        replaced
    }

    /// Brings the bits of `states` to life.
    fn meet(&mut self, states: &[W]) {
        let mut columns = [[0; BLOCK]; COLUMNS];
        for states in states.chunks(BLOCK) {
            for state in states {
                for ((live, word), first) in self.live.as_mut().iter_mut().zip(state.as_ref()).zip(self.first.as_ref())
                {
                    *live |= word ^ first;
                }
            }
            self.rewrite.apply(W::flatten(states), Self::WORDS, &mut columns);
            for (column, (first, live)) in columns.iter().zip(&mut self.columns) {
                *live |= column[..states.len()].iter().fold(0, |all, value| all | value ^ *first);
            }
        }
    }

    /// The bits that need a piece, of each word and then of each column.
    fn sources(&self) -> impl Iterator<Item = u64> {
        let replaced = self.replaced();
        let words = (0..Self::WORDS).map(move |word| self.live.as_ref()[word] & !replaced.as_ref()[word]);
        words.chain(self.columns.iter().map(|&(_, live)| live))
    }

    fn laid_out(mut self, stored: usize) -> Self {
        (self.pieces, self.used, self.laid_out_at, self.is_patched) = (Some(Vec::new()), alloc::vec![0], stored, false);
        self.is_all_live = (0..self.bits).all(|bit| bits::get(self.live.as_ref(), bit.into(), 1) == 1);
        let sources: Vec<_> = self.sources().collect();
        let runs: u32 = sources.iter().map(|live| (live & !(live << 1)).count_ones()).sum();
        for (source, mut rest) in sources.into_iter().enumerate() {
            while rest != 0 {
                let lowest_run = rest & !rest.wrapping_add(1 << rest.trailing_zeros());
                let piece = if runs <= MOST_RUNS { lowest_run } else { rest };
                while !self.place(source, piece) {
                    self.used.push(0);
                }
                rest ^= piece;
            }
        }
        if if Self::WORDS == 1 { self.key_bits() >= self.bits } else { self.used.len() >= Self::WORDS } {
            let used = alloc::vec![if Self::WORDS == 1 { mask(self.bits.into()) } else { u64::MAX }; Self::WORDS];
            return Self { pieces: None, used, ..self.with_rewrite(Rewrite::default()) };
        }
        self
    }

    /// Adds a piece in the first place where it fits, and says whether there is one. Pieces go by their key's word.
    fn place(&mut self, source: usize, mask: u64) -> bool {
        let rotations = (0..64).map(|lowest| (lowest + 64 - mask.trailing_zeros()) % 64);
        let found = self.used.iter().zip(0..).find_map(|(used, key_word)| {
            Some((key_word, rotations.clone().find(|&rotation| mask.rotate_left(rotation) & used == 0)?))
        });
        let (Some((key_word, rotation)), Some(pieces)) = (found, &mut self.pieces) else { return false };
        self.used[key_word as usize] |= mask.rotate_left(rotation);
        let piece = Piece { mask, source: source as u32, key_word, rotation };
        pieces.insert(pieces.partition_point(|other| other.key_word <= key_word), piece);
        true
    }
}
