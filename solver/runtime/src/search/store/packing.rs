//! Packs a wide state into a key that holds only its live bits: those in which some state met differs from the first.
//!
//! The walls of a level, and the squares that no box reaches, are the same in every state, so they take no room. A key
//! is put together from *pieces*, each some bits of one word, rotated to where the key has room for them.
//!
//! A key holds differences from the first state. So a bit that comes to life is zero in every earlier key, and a new
//! piece leaves those as they are. Keys are packed anew only if they have no room left, or to merge many small pieces.

use alloc::vec::Vec;
use core::iter;

use solver_core::bits::width_of;

use super::{ones, word_count};
use crate::puzzle::Words;

/// Live bits that lie in up to this many runs get a piece for each, which leaves no gaps in a key. More get a piece for
/// each word, which is quicker.
const MOST_RUNS: u32 = 12;

/// Some packed states.
pub trait States<'a, W: 'a>: ExactSizeIterator<Item = &'a W> + Clone {}

impl<'a, W: 'a, I: ExactSizeIterator<Item = &'a W> + Clone> States<'a, W> for I {}

#[derive(Clone, Copy)]
struct Piece {
    mask: u64,
    word: u32,
    key_word: u32,
    /// To the left, from the state to the key.
    rotation: u32,
}

/// How states of the words `W` become keys. A state of one word is its own key.
#[derive(Clone)]
pub struct Packing<W> {
    first: W,
    live: W,
    /// None if the keys are whole states.
    pieces: Option<Vec<Piece>>,
    /// The bits in use of each word of a key.
    used: Vec<u64>,
    /// How many states were stored at the last layout, and whether pieces have been added since.
    laid_out_at: usize,
    is_patched: bool,
}

/// A packing that replaces another.
pub struct Revision<W> {
    pub packing: Packing<W>,
    /// Whether the keys of the other must be packed anew.
    pub moves_keys: bool,
}

impl<W: Words> Packing<W> {
    const WORDS: usize = word_count::<W>();

    /// The packing for states of `bits` bits, of which only `first` has been met.
    pub fn new(first: W, bits: u32) -> Self {
        let used = alloc::vec![if Self::WORDS == 1 { solver_core::bits::mask(bits.into()) } else { 0 }];
        let pieces = (Self::WORDS > 1).then(Vec::new);
        Self { first, live: W::ZERO, pieces, used, laid_out_at: 0, is_patched: false }
    }

    /// The words in a key.
    #[inline(always)]
    pub fn key_len(&self) -> usize {
        if Self::WORDS == 1 { 1 } else { self.used.len() }
    }

    /// How many of the lowest bits of a key may be set.
    #[inline]
    pub fn key_bits(&self) -> u32 {
        64 * (self.key_len() as u32 - 1) + width_of(self.used[self.key_len() - 1])
    }

    /// The [`key_bits`](Self::key_bits) of a fresh layout, which do not depend on the order in which bits came to life.
    pub fn settled_key_bits(&self) -> u32 {
        if self.is_patched { self.laid_out(self.live, 0).key_bits() } else { self.key_bits() }
    }

    #[inline(always)]
    fn pieces(&self) -> Option<&[Piece]> {
        if Self::WORDS == 1 { None } else { self.pieces.as_deref() }
    }

    /// Whether any of `states` brings a bit to life.
    #[inline]
    pub fn has_unknown<'a>(&self, mut states: impl States<'a, W>) -> bool {
        self.pieces().is_some() && states.any(|state| self.unknown(state) != 0)
    }

    /// Not inlined, since the compiler then takes the masks apart into scalars.
    #[inline(never)]
    fn unknown(&self, state: &W) -> u64 {
        let words = state.as_ref().iter().zip(self.first.as_ref()).zip(self.live.as_ref());
        words.fold(0, |unknown, ((word, first), live)| unknown | (word ^ first) & !live)
    }

    /// Replaces `keys` by those of `states`, which must have no unknown bits.
    #[inline]
    pub fn encode<'a>(&self, states: impl States<'a, W>, keys: &mut Vec<u64>) {
        if Self::WORDS == 1 {
            keys.clear();
            return keys.extend(states.map(|state| state.as_ref().first().copied().unwrap_or(0)));
        }
        let Some(pieces) = self.pieces() else {
            keys.resize(states.len() * Self::WORDS, 0);
            return keys
                .chunks_exact_mut(Self::WORDS)
                .zip(states)
                .for_each(|(key, state)| key.copy_from_slice(state.as_ref()));
        };
        keys.clear();
        keys.resize(states.len() * self.key_len(), 0);
        for &Piece { mask, word, key_word, rotation } in pieces {
            let first = self.first.as_ref()[word as usize];
            for (key, state) in keys.chunks_exact_mut(self.key_len()).zip(states.clone()) {
                key[key_word as usize] |= ((state.as_ref()[word as usize] ^ first) & mask).rotate_left(rotation);
            }
        }
    }

    #[inline(always)]
    pub fn decode(&self, key: &[u64]) -> W {
        let mut state = self.first;
        match self.pieces() {
            None => state.as_mut().copy_from_slice(&key[..size_of::<W>() / 8]),
            Some(pieces) => {
                for &Piece { mask, word, key_word, rotation } in pieces {
                    state.as_mut()[word as usize] ^= key[key_word as usize].rotate_right(rotation) & mask;
                }
            }
        }
        state
    }

    /// Replaces `keys` by what `old` packed as `old_keys`.
    pub fn recode(&self, old: &Self, old_keys: &[u64], keys: &mut Vec<u64>) {
        self.encode(old_keys.chunks(old.key_len()).map(|key| old.decode(key)).collect::<Vec<_>>().iter(), keys);
    }

    /// Whether a fresh layout is worth packing so many `stored` states anew.
    #[inline]
    pub fn is_stale(&self, stored: usize) -> bool {
        Self::WORDS > 1 && self.is_patched && stored / 2 > self.laid_out_at
    }

    /// A packing that also has the bits that `states` bring to life.
    #[cold]
    pub fn revised<'a>(&self, states: impl IntoIterator<Item = &'a W>, stored: usize) -> Revision<W> {
        let mut live = self.live;
        for state in states {
            for ((live, word), first) in live.as_mut().iter_mut().zip(state.as_ref()).zip(self.first.as_ref()) {
                *live |= word ^ first;
            }
        }
        let mut patched = Self { live, is_patched: true, ..self.clone() };
        let words = iter::zip(live.as_ref(), self.live.as_ref()).enumerate();
        let mut bits = words.flat_map(|(word, (live, known))| ones(live ^ known).map(move |bit| (word, bit)));
        if !self.is_stale(stored) && bits.all(|(word, bit)| patched.place(word, 1 << bit)) {
            Revision { packing: patched, moves_keys: false }
        } else {
            Revision { packing: self.laid_out(live, stored), moves_keys: true }
        }
    }

    fn laid_out(&self, live: W, stored: usize) -> Self {
        let mut packing = Self { live, laid_out_at: stored, ..Self::new(self.first, 0) };
        let runs: u32 = live.as_ref().iter().map(|word| (word & !(word << 1)).count_ones()).sum();
        for (word, &mask) in live.as_ref().iter().enumerate() {
            let mut rest = mask;
            while rest != 0 {
                let lowest_run = rest & !rest.wrapping_add(1 << rest.trailing_zeros());
                let piece = if runs <= MOST_RUNS { lowest_run } else { rest };
                while !packing.place(word, piece) {
                    packing.used.push(0);
                }
                rest ^= piece;
            }
        }
        if packing.key_len() >= Self::WORDS {
            (packing.pieces, packing.used) = (None, alloc::vec![u64::MAX; Self::WORDS]);
        }
        packing
    }

    /// Adds a piece in the first place where it fits, and says whether there is one.
    fn place(&mut self, word: usize, mask: u64) -> bool {
        let rotations = (0..64).map(|lowest| (lowest + 64 - mask.trailing_zeros()) % 64);
        let found = self.used.iter().enumerate().find_map(|(key_word, used)| {
            Some((key_word, rotations.clone().find(|&rotation| mask.rotate_left(rotation) & used == 0)?))
        });
        let (Some((key_word, rotation)), Some(pieces)) = (found, &mut self.pieces) else { return false };
        self.used[key_word] |= mask.rotate_left(rotation);
        pieces.push(Piece { mask, word: word as u32, key_word: key_word as u32, rotation });
        true
    }
}
