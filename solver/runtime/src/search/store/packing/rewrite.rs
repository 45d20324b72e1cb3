//! Rewrites parts of a state so that what the rules conserve turns into bits that never change.
//!
//! Some parts are copied to *columns*, one word each, and a few steps are run on those. Every step can be undone,
//! whatever the columns hold. So a rewrite that rests on a wrong guess makes keys longer, but never makes two alike.
//!
//! For three discs on the pegs `a`, `b` and `c`, each listed in order:
//!
//! | Step | `a` | `b` | `c` |
//! |---|---|---|---|
//! | | `(1 3)` | `()` | `(2)` |
//! | tally each | `101` | `000` | `010` |
//! | add `a` and `b` to `c` | `101` | `000` | `111`, as in every state |

use alloc::vec::Vec;

use solver_core::bits::mask;

use super::tally::Tallies;

/// The most columns in a rewrite.
pub const COLUMNS: usize = 16;

/// A run of at most 64 bits of a state.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub at: u64,
    pub width: u64,
}

impl Span {
    /// Reads it from each of `states`, which have so many `words`.
    #[inline(always)]
    pub fn read(self, states: &[u64], words: usize, column: &mut [u64]) {
        let (word, shift, mask) = ((self.at / 64) as usize, self.at % 64, mask(self.width));
        let pairs = column.iter_mut().zip(states.chunks_exact(words));
        if words == 1 {
            pairs.for_each(|(value, state)| *value = state[0] >> shift & mask);
        } else if shift + self.width <= 64 {
            pairs.for_each(|(value, state)| *value = state[word] >> shift & mask);
        } else {
            let join = |pair: &[u64]| (u128::from(pair[1]) << 64 | u128::from(pair[0])) >> shift;
            pairs.for_each(|(value, state)| *value = join(&state[word..]) as u64 & mask);
        }
    }

    /// Sets its bits in each of `states`, where they are zero, to a value of `column`.
    #[inline(always)]
    pub fn write(self, states: &mut [u64], words: usize, column: &[u64]) {
        let (word, shift) = ((self.at / 64) as usize, self.at % 64);
        states.chunks_exact_mut(words).zip(column).for_each(|(state, value)| state[word] |= value << shift);
        if shift + self.width > 64 {
            states
                .chunks_exact_mut(words)
                .zip(column)
                .for_each(|(state, value)| state[word + 1] |= value >> (64 - shift));
        }
    }
}

/// A change to the columns that it names by number.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// Replaces a sequence that is in order by how many it has of each value, with one of [`Rewrite::tallies`].
    Tally { column: usize, tallies: usize },
    /// Adds to the lowest `width` bits of a column, or subtracts from them.
    Add { to: usize, from: usize, width: u64, is_negative: bool },
    /// The same, with how many members a set has.
    Count { to: usize, from: usize, width: u64, is_negative: bool },
    /// Turns three sets that share no member into two, both of which have the members of the third.
    Merge([usize; 3]),
    /// Moves the elements of a sequence to the end of another, which has `length` of them, each of `width` bits.
    Append { to: usize, from: usize, length: usize, width: u64 },
}

impl Step {
    /// A bit for each column that it changes.
    pub fn written(self) -> u64 {
        match self {
            Self::Tally { column: to, .. } | Self::Add { to, .. } | Self::Count { to, .. } => 1 << to,
            Self::Merge([a, b, c]) => 1 << a | 1 << b | 1 << c,
            Self::Append { to, from, .. } => 1 << to | 1 << from,
        }
    }

    /// The same step, with other numbers for its columns.
    pub fn renumbered(mut self, number: &mut dyn FnMut(usize) -> usize) -> Self {
        let columns: &mut [&mut usize] = match &mut self {
            Self::Tally { column, .. } => &mut [column],
            Self::Add { to, from, .. } | Self::Count { to, from, .. } => &mut [to, from],
            Self::Merge([a, b, c]) => &mut [a, b, c],
            Self::Append { to, from, length, .. } => &mut [to, from, length],
        };
        columns.iter_mut().for_each(|column| **column = number(**column));
        self
    }

    /// Runs it on `N` states side by side, or undoes it.
    #[inline(always)]
    pub fn run<const N: usize>(self, columns: &mut [[u64; N]], all_tallies: &[Tallies], undoes: bool) {
        const DISTINCT: &str = "a step names different columns";
        match self {
            Self::Tally { column, tallies } if undoes => {
                columns[column].iter_mut().for_each(|value| *value = all_tallies[tallies].sequence(*value));
            }
            Self::Tally { column, tallies } => all_tallies[tallies].tally(&mut columns[column]),
            Self::Count { to, from, width, is_negative } => {
                let [to, from] = columns.get_disjoint_mut([to, from]).expect(DISTINCT);
                add(to, &from.map(|set| set.count_ones().into()), width, is_negative != undoes);
            }
            Self::Add { to, from, width, is_negative } => {
                let [to, from] = columns.get_disjoint_mut([to, from]).expect(DISTINCT);
                add(to, from, width, is_negative != undoes);
            }
            Self::Merge(sets) => {
                let [a, b, c] = columns.get_disjoint_mut(sets).expect(DISTINCT);
                for ((a, b), c) in a.iter_mut().zip(b).zip(c) {
                    *c ^= if undoes { *a & *b } else { 0 };
                    (*a, *b) = (*a ^ *c, *b ^ *c);
                    *c ^= if undoes { 0 } else { *a & *b };
                }
            }
            Self::Append { to, from, length, width } => {
                let [to, from, length] = columns.get_disjoint_mut([to, from, length]).expect(DISTINCT);
                for ((to, from), length) in to.iter_mut().zip(from).zip(length) {
                    let shift = length.wrapping_mul(width).min(63);
                    *from ^= if undoes { *to >> shift } else { 0 };
                    *to ^= *from << shift;
                    *from ^= if undoes { 0 } else { *to >> shift };
                }
            }
        }
    }
}

/// Adds each of `from` to the lowest `width` bits of one of `to`, or subtracts it.
#[inline(always)]
fn add<const N: usize>(to: &mut [u64; N], from: &[u64; N], width: u64, subtracts: bool) {
    let (pairs, mask) = (to.iter_mut().zip(from), mask(width));
    if subtracts {
        pairs.for_each(|(to, from)| *to = *to & !mask | to.wrapping_sub(*from) & mask);
    } else {
        pairs.for_each(|(to, from)| *to = *to & !mask | to.wrapping_add(*from) & mask);
    }
}

/// Where the columns come from, and what is done to them.
#[derive(Clone, Default, PartialEq)]
pub struct Rewrite {
    /// The parts that the steps change come first. The others are only read, and stay in the state.
    pub spans: Vec<Span>,
    pub written: usize,
    pub steps: Vec<Step>,
    pub tallies: Vec<Tallies>,
}

impl Rewrite {
    /// The bits in the tally that a column begins as, or 0 if it does not.
    pub fn tally_bits(&self, wanted: usize) -> u64 {
        let bits = |step: &Step| match *step {
            Step::Tally { column, tallies } if column == wanted => Some(self.tallies[tallies].ordered.bits()),
            _ => None,
        };
        self.steps.iter().find_map(bits).unwrap_or(0)
    }

    /// Fills the columns for up to `N` states of so many `words`.
    #[inline(always)]
    pub fn apply<const N: usize>(&self, states: &[u64], words: usize, columns: &mut [[u64; N]; COLUMNS]) {
        for (span, column) in self.spans.iter().zip(&mut *columns) {
            // What is left of earlier states would be slow to tally.
            if states.len() < N * words {
                *column = [0; N];
            }
            span.read(states, words, column);
        }
        for step in &self.steps {
            step.run(columns, &self.tallies, false);
        }
    }

    /// Completes up to `N` states, whose bits in the columns that are written are zero, from those columns.
    #[inline(always)]
    pub fn undo<const N: usize>(&self, states: &mut [u64], words: usize, columns: &mut [[u64; N]; COLUMNS]) {
        for (span, column) in self.spans.iter().zip(&mut *columns).skip(self.written) {
            span.read(states, words, column);
        }
        for step in self.steps.iter().rev() {
            step.run(columns, &self.tallies, true);
        }
        for (span, column) in self.spans[..self.written].iter().zip(columns) {
            span.write(states, words, column);
        }
    }
}
