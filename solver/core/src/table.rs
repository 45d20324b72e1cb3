//! The format of an embedded graph, for the compiler that writes it and the runtime that reads it.
//!
//! A graph is a few *columns*. A column is a string of bytes that holds numbers of one width, lowest bit first and
//! with no gaps, then [`PADDING`]. So 5, 0, 6 at three bits each are `0b10_000_101, 0b1`, on any host and target.
//! A column of zeros has no width and no bytes.
//!
//! | Column | A row for each | Holds |
//! |---|---|---|
//! | states | node | its packed state, which may be wider than a word; or, with templates, its template's number and then its open bits |
//! | templates | level, twice | the bits that all its states share, and then the mask of the others, which are open |
//! | buckets | bucket, and one more | where its nodes begin: see [`bucket_start`] |
//! | diagram | fork and digit | how many states the lesser digits lead to, then the next fork: see [`rank`] |
//! | hints | node | [`DEAD_END`], [`GOAL`], or [`FIRST_MOVE`] plus the best move, or its place among those that are hints if the puzzle has thousands |
//! | next | node | where the best move leads, then its hint again in [`hint_width`] bits, so that a walk reads one column |
//! | distances | node | the cost of the best solution |
//! | edge starts | node, and one more | where its edges begin |
//! | edge moves, targets, costs | edge | a node's edges are in move order; costs only if the rules have a `Cost` |
//! | routes | pair, at `to * nodes + from` | 0, or 1 plus the first move of the best path |
//!
//! Nodes are numbered by the [`bucket`] of their states, so finding a state needs no index: it is among the few
//! neighbouring rows of its bucket, or it is not in the graph.
//!
//! Where states are dense, a *diagram* takes the place of the buckets, and nodes are numbered by rising state. It is
//! the tree of the states' digits, highest first, with equal subtrees stored once. A lookup then reads no states.
//! For 0x13, 0x15, 0x43 and 0x45 there are two forks: the root leads by 1 and by 4 to the other, with 0 and 2 states
//! before, and that has 3 and 5, with 0 and 1 before. So 0x45 is node 2 + 1.

use crate::bits::{mask, width_of};

/// The zero bytes after a column's last number, which let any number be read with one load.
pub const PADDING: usize = 8;

/// The hint of a node with no way to a goal.
pub const DEAD_END: u64 = 0;
/// The hint of a goal.
pub const GOAL: u64 = 1;
/// The hint for the first move in move order; the others follow.
pub const FIRST_MOVE: u64 = 2;

/// How many states share a bucket, on average.
pub const BUCKET_SIZE: usize = 6;

/// The bits of a state that one fork of a diagram reads.
pub const DIGIT_BITS: u32 = 4;
/// The rows of a fork.
pub const RADIX: usize = 1 << DIGIT_BITS;
/// The first fork of a diagram. Fork 0 is where a state outside the graph ends up, and leads only to itself.
pub const ROOT: usize = 1;

/// Numbers of one width, packed.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    /// The bits in a row.
    pub width: u32,
    /// The rows, then the padding.
    pub bytes: &'a [u8],
}

impl Column<'_> {
    /// A column of zeros.
    pub const EMPTY: Self = Self { width: 0, bytes: &[] };

    /// The number in `row`. Rows past the end are zero.
    #[inline(always)]
    pub const fn get(self, row: usize) -> u64 {
        self.word(row, 0)
    }

    /// One word of a row that may have several.
    #[inline(always)]
    pub const fn word(self, row: usize, word: usize) -> u64 {
        let skipped = 64 * word as u64;
        self.bits(row, skipped, (self.width as u64).saturating_sub(skipped))
    }

    /// So many bits of a row, but at most 64, from bit `first` on.
    #[inline(always)]
    pub const fn bits(self, row: usize, first: u64, width: u64) -> u64 {
        let at = row as u64 * self.width as u64 + first;
        let (byte, shift) = ((at / 8) as usize, at % 8);
        if self.bytes.len() < PADDING || byte >= self.bytes.len() - PADDING {
            return 0;
        }
        let Some((low, rest)) = self.bytes.split_at(byte).1.split_first_chunk() else { return 0 };
        let high = if width > 57 { (rest[0] as u64) << 1 << (63 - shift) } else { 0 };
        (u64::from_le_bytes(*low) >> shift | high) & mask(width)
    }
}

/// The lowest bit and the length of the lowest run of set bits in `word`, which must not be zero.
#[inline]
pub const fn lowest_run(word: u64) -> (u32, u64) {
    (word.trailing_zeros(), (word >> word.trailing_zeros()).trailing_ones() as u64)
}

/// The words of the state in `row` of `states`, whose first `number_bits` bits name one of `templates`.
#[inline]
pub fn templated_words<'a>(
    states: Column<'a>,
    templates: Column<'a>,
    number_bits: u64,
    row: usize,
) -> impl Iterator<Item = u64> + 'a {
    let (template, mut at) = (2 * states.bits(row, 0, number_bits) as usize, number_bits);
    (0..templates.width.div_ceil(64) as usize).map(move |place| {
        let (mut word, mut open) = (templates.word(template, place), templates.word(template + 1, place));
        while open != 0 {
            let (shift, len) = lowest_run(open);
            word |= states.bits(row, at, len) << shift;
            open &= !(mask(len) << shift);
            at += len;
        }
        word
    })
}

/// The bits in a hint, for a puzzle with so many moves.
#[inline]
pub const fn hint_width(moves: usize) -> u32 {
    width_of(FIRST_MOVE - 1 + moves as u64)
}

/// The bits in a diagram's counts of states, for a graph of `nodes`.
#[inline]
pub const fn rank_width(nodes: usize) -> u32 {
    width_of(nodes as u64 - 1)
}

/// How many of the `nodes` in `diagram` are less than `state`, which has so many `bits`, if it is one of them.
#[inline(always)]
pub const fn rank(diagram: Column<'_>, nodes: usize, bits: u32, state: u64) -> Option<usize> {
    let (mut fork, mut sum, mut shift) = (ROOT, 0u64, bits.next_multiple_of(DIGIT_BITS));
    while shift > 0 {
        shift -= DIGIT_BITS;
        let row = diagram.get(fork * RADIX + (state >> shift) as usize % RADIX);
        // The counts never carry into the forks, so those are masked off just once.
        (fork, sum) = ((row >> rank_width(nodes)) as usize, sum.wrapping_add(row));
    }
    if fork == 0 { None } else { Some((sum & mask(rank_width(nodes) as u64)) as usize) }
}

/// How many buckets a graph of `nodes` has.
#[inline]
pub const fn bucket_count(nodes: usize) -> usize {
    nodes.div_ceil(BUCKET_SIZE)
}

/// 2^64 over the golden ratio.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Adds one word of a state to its hash, which begins at zero.
#[inline(always)]
pub const fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_mul(MULTIPLIER);
    product ^ product >> 32
}

/// The best bits of a hash.
#[inline(always)]
pub const fn finish(hash: u64) -> u32 {
    (hash.wrapping_mul(MULTIPLIER) >> 32) as u32
}

/// The bucket of a packed state, among `buckets`.
#[inline]
pub const fn bucket(state: &[u64], buckets: usize) -> usize {
    let (mut hash, mut rest) = (0, state);
    while let [word, later @ ..] = rest {
        hash = mix(hash, *word);
        rest = later;
    }
    ((finish(hash) as u64 * buckets as u64) >> 32) as usize
}

/// The first node of `bucket`. The column holds only how far that is from where buckets of equal size would put it,
/// plus `bias`, which takes about half the bits.
#[inline(always)]
pub const fn bucket_start(column: Column<'_>, bias: usize, bucket: usize) -> usize {
    bucket * BUCKET_SIZE + column.get(bucket) as usize - bias
}
