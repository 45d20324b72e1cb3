//! Stores once what all the states of a level have in common.

use std::ops::Range;

use solver_analysis::slices::zeros;
use solver_analysis::{Store, read_in_runs};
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

/// Shortens the states of so many `bits`, with one template for the nodes from each of `parts` to the next. Gives `None`
/// unless they have several words and that saves a quarter, since a shortened state is slower to read.
pub fn shorten(store: &dyn Store, bits: u32, parts: &[usize]) -> Option<Shortened> {
    let words = bits.div_ceil(64) as usize;
    if words < 2 {
        return None;
    }
    let nodes = store.count();
    let levels = parts.iter().zip(parts.iter().skip(1).chain([&nodes])).filter(|(first, end)| first < end);
    let levels: Vec<_> = levels.map(|(&first, &end)| Level::new(store, first..end, words)).collect();
    let number_bits = width_of(levels.len() as u64 - 1);
    let open_bits = |level: &Level| level.open.iter().map(|word| word.count_ones()).sum();
    let short = number_bits + levels.iter().map(open_bits).max().unwrap_or(0);
    if 4 * (nodes * short as usize + 2 * levels.len() * bits as usize + 8 * PADDING) > 3 * nodes * bits as usize {
        return None;
    }

    let short_words = short.div_ceil(64).max(1) as usize;
    let (mut templates, mut shortened, mut at) = (Packer::new(2 * levels.len(), bits), zeros(nodes * short_words), 0);
    for (number, level) in levels.into_iter().enumerate() {
        templates.push_rows(&level.fixed);
        templates.push_rows(&level.open);
        let runs = runs_of(&level.open);
        read_in_runs(store, level.nodes, words, &mut |states| {
            let mut from = 0;
            while from < states.len() {
                let row = &mut shortened[at..at + short_words];
                let (mut runs, mut to) = (&*runs, number_bits as u64);
                row[0] = number as u64;
                while let [(word, shift, len), later @ ..] = runs {
                    bits::put(row, to, *len, states[from + *word] >> *shift & bits::mask(*len));
                    (to, runs) = (to + *len, later);
                }
                (from, at) = (from + words, at + short_words);
            }
        });
    }
    Some(Shortened { templates, number_bits, bits: short, states: shortened })
}

/// Some nodes, the bits that are set in all their states, and those in which any two differ.
struct Level {
    nodes: Range<usize>,
    fixed: Box<[u64]>,
    open: Box<[u64]>,
}

impl Level {
    fn new(store: &dyn Store, nodes: Range<usize>, words: usize) -> Self {
        let (mut fixed, mut open) = (zeros(words), zeros::<u64>(words));
        store.read(nodes.start, &mut fixed);
        read_in_runs(store, nodes.clone(), words, &mut |states| {
            let (mut at, mut word) = (0, 0);
            while at < states.len() {
                open[word] |= states[at] ^ fixed[word];
                (at, word) = (at + 1, if word + 1 == words { 0 } else { word + 1 });
            }
        });
        fixed.iter_mut().zip(&open).for_each(|(fixed, open)| *fixed &= !open);
        Self { nodes, fixed, open }
    }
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
