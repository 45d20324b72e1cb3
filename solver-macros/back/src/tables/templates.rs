//! Stores once what all the states of a level have in common.

use solver_analysis::slices::zeros;
use solver_core::bits::{self, width_of};
use solver_core::table::{PADDING, lowest_run};

use super::packer::Packer;

/// States, each as the number of its template and then the bits that its template leaves open.
pub struct Shortened {
    /// Two rows for each template: its fixed bits, and the mask of the open ones.
    pub templates: Packer,
    /// The bits in the number of a template.
    pub number_bits: u32,
    /// The bits in a shortened state, and the words of each.
    pub bits: u32,
    pub states: Box<[u64]>,
}

/// Shortens `states` of so many `bits`, with one template for the nodes from each of `parts` to the next. Gives `None`
/// unless they have several words and that saves a quarter, since a shortened state is slower to read.
pub fn shorten(states: &[u64], bits: u32, parts: &[usize]) -> Option<Shortened> {
    let words = bits.div_ceil(64) as usize;
    if words < 2 {
        return None;
    }
    let nodes = states.len() / words;
    let ends = parts.iter().skip(1).chain([&nodes]);
    let levels = parts.iter().zip(ends).map(|(first, end)| &states[first * words..end * words]);
    let levels: Vec<_> =
        levels.filter(|level| !level.is_empty()).map(|level| (level, open_bits(level, words))).collect();
    let number_bits = width_of(levels.len() as u64 - 1);
    let short =
        number_bits + levels.iter().map(|(_, open)| open.iter().map(|word| word.count_ones()).sum()).max().unwrap_or(0);
    if 4 * (nodes * short as usize + 2 * levels.len() * bits as usize + 8 * PADDING) > 3 * nodes * bits as usize {
        return None;
    }

    let short_words = short.div_ceil(64).max(1) as usize;
    let (mut templates, mut shortened, mut at) = (Packer::new(2 * levels.len(), bits), zeros(nodes * short_words), 0);
    for (number, (level, open)) in levels.iter().enumerate() {
        let fixed: Vec<_> = level.iter().zip(open).map(|(word, open)| word & !open).collect();
        templates.push_rows(&fixed);
        templates.push_rows(open);
        let (runs, mut from) = (runs_of(open), 0);
        while from < level.len() {
            let row = &mut shortened[at..at + short_words];
            let (mut runs, mut to) = (&*runs, number_bits as u64);
            row[0] = number as u64;
            while let [(word, shift, len), later @ ..] = runs {
                bits::put(row, to, *len, level[from + *word] >> *shift & bits::mask(*len));
                (to, runs) = (to + *len, later);
            }
            (from, at) = (from + words, at + short_words);
        }
    }
    Some(Shortened { templates, number_bits, bits: short, states: shortened })
}

/// The bits in which any two of `states` differ.
fn open_bits(states: &[u64], words: usize) -> Box<[u64]> {
    let (mut open, mut at) = (zeros(words), 0);
    while at < states.len() {
        let mut word = 0;
        while word < words {
            open[word] |= states[at + word] ^ states[word];
            word += 1;
        }
        at += words;
    }
    open
}

/// The word, the lowest bit and the length of each run of set bits.
fn runs_of(mask: &[u64]) -> Vec<(usize, u32, u64)> {
    let mut runs = Vec::new();
    for (word, mut left) in mask.iter().copied().enumerate() {
        while left != 0 {
            let (shift, len) = lowest_run(left);
            runs.push((word, shift, len));
            left &= !(bits::mask(len) << shift);
        }
    }
    runs
}
