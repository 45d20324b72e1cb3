//! The function that gives all successors of a state, which is where a search spends its time.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Code;
use super::expression::word;
use crate::plan::{MaskRow, Moves, mask_rows};

/// A table of masks pays where so many moves in a row can go in it, and a state has no more words than this.
const FEWEST_MASKS: usize = 16;
const MOST_WORDS: usize = 2;

impl Code<'_> {
    pub(super) fn successors(&self, state_bits: u64) -> TokenStream {
        let rows = |moves: &Moves| {
            let fits = moves.count == 1 && self.plan.state_words <= MOST_WORDS && self.plan.moves.len() >= FEWEST_MASKS;
            fits.then(|| mask_rows(&self.plan.routines[moves.attempt], state_bits)).flatten()
        };
        let all: Vec<_> = self.plan.moves.iter().map(|moves| (moves, rows(moves))).collect();
        let mut offers = TokenStream::new();
        for stretch in all.chunk_by(|a, b| a.1.is_some() && b.1.is_some()) {
            let mut table = Vec::new();
            for (moves, rows) in stretch {
                table.extend(rows.iter().flatten().map(|row| mask(moves.first, row)));
            }
            if table.len() < FEWEST_MASKS {
                let possible = stretch.iter().filter(|(_, rows)| rows.as_ref().is_none_or(|rows| !rows.is_empty()));
                offers.extend(possible.map(|(moves, _)| self.offer(moves)));
                continue;
            }
            for rows in table.chunks(u64::BITS as usize) {
                offers.extend(quote! { ops::offer_masked(state, &[#(#rows),*], admit, &mut visit)?; });
            }
        }
        quote! {
            #[inline]
            pub(super) fn successors(state: Packed, mut visit: impl FnMut(usize, Packed)) -> Result<(), (usize, Fault)> {
                #offers
                Ok(())
            }
        }
    }

    fn offer(&self, moves: &Moves) -> TokenStream {
        let (first, count) = (Literal::usize_unsuffixed(moves.first), Literal::usize_unsuffixed(moves.count));
        let step = self.attempt(moves, quote! { ordinal as u64 });
        match moves.count {
            1 => quote! { ops::offer(#first, #step, &mut visit)?; },
            _ => quote! { for ordinal in 0..#count { ops::offer(#first + ordinal, #step, &mut visit)?; } },
        }
    }
}

fn mask(index: usize, MaskRow { mask, wanted, flipped }: &MaskRow) -> TokenStream {
    let words = |words: &[u64]| words.iter().map(|&bits| word(bits, false)).collect::<Vec<_>>();
    let (index, mask, wanted, flipped) = (Literal::usize_unsuffixed(index), words(mask), words(wanted), words(flipped));
    quote! { (#index, [#(#mask),*], [#(#wanted),*], [#(#flipped),*]) }
}
