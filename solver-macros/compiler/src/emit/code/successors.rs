//! The function that gives all successors of a state, which is where a search spends its time.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Code;
use super::expression::word;
use crate::plan::{MaskRow, Moves, Plan, mask_rows, size};

/// A table of masks pays where so many moves in a row can go in it, and a state has no more words than this.
const FEWEST_MASKS: usize = 16;
const MOST_WORDS: usize = 2;

/// An optimising rustc needs memory in the square of a function's length. So no function offers moves of more
/// statements than this, and each offer counts for some more.
const MOST_WEIGHT: usize = 3_000;
const OFFER_WEIGHT: usize = 20;

/// Moves are not written out in line if they weigh more than this in all.
const MOST_INLINED: usize = 16_000;

impl Code<'_> {
    pub(super) fn successors(&self, state_bits: u64) -> TokenStream {
        let rows = |moves: &Moves| {
            let fits = moves.count == 1 && self.plan.state_words <= MOST_WORDS && self.plan.moves.len() >= FEWEST_MASKS;
            fits.then(|| mask_rows(&self.plan.routines[moves.attempt], state_bits)).flatten()
        };
        let all: Vec<_> = self.plan.moves.iter().map(|moves| (moves, rows(moves))).collect();
        let mut offers = Vec::new();
        for stretch in all.chunk_by(|a, b| a.1.is_some() && b.1.is_some()) {
            let mut table = Vec::new();
            for (moves, rows) in stretch {
                table.extend(rows.iter().flatten().map(|row| mask(moves.first, row)));
            }
            if table.len() < FEWEST_MASKS {
                let possible = stretch.iter().filter(|(_, rows)| rows.as_ref().is_none_or(|rows| !rows.is_empty()));
                offers.extend(possible.map(|(moves, _)| (weight(self.plan, moves), self.offer(moves))));
                continue;
            }
            for rows in table.chunks(u64::BITS as usize) {
                offers.push((OFFER_WEIGHT, quote! { ops::offer_masked(state, &[#(#rows),*], admit, &mut visit)?; }));
            }
        }
        let (mut parts, mut total) = (vec![TokenStream::new()], 0);
        for (weight, offer) in offers {
            if total > 0 && total + weight > MOST_WEIGHT {
                parts.push(TokenStream::new());
                total = 0;
            }
            total += weight;
            parts.last_mut().expect("there is a part").extend(offer);
        }
        let signature = quote! { (state: Packed, mut visit: impl FnMut(usize, Packed)) -> Result<(), (usize, Fault)> };
        if let [offers] = &parts[..] {
            return quote! { #[inline] pub(super) fn successors #signature { #offers Ok(()) } };
        }
        let names: Vec<_> = (0..parts.len()).map(|place| format_ident!("successors_{place}")).collect();
        // What a search does with a successor is then not written out for each move either.
        let shared =
            (!self.inlines_moves).then(|| quote! { let mut visit: &mut dyn FnMut(usize, Packed) = &mut visit; });
        quote! {
            #[inline]
            pub(super) fn successors #signature { #shared #(#names(state, &mut visit)?;)* Ok(()) }
            #(#[inline(never)] fn #names #signature { #parts Ok(()) })*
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

fn weight(plan: &Plan, moves: &Moves) -> usize {
    OFFER_WEIGHT + size(&plan.routines[moves.attempt].body)
}

/// Whether each move is written out wherever it is called.
pub(super) fn inlines_moves(plan: &Plan) -> bool {
    plan.moves.iter().map(|moves| weight(plan, moves)).sum::<usize>() <= MOST_INLINED
}

fn mask(index: usize, MaskRow { mask, wanted, flipped }: &MaskRow) -> TokenStream {
    let words = |words: &[u64]| words.iter().map(|&bits| word(bits, false)).collect::<Vec<_>>();
    let (index, mask, wanted, flipped) = (Literal::usize_unsuffixed(index), words(mask), words(wanted), words(flipped));
    quote! { (#index, [#(#mask),*], [#(#wanted),*], [#(#flipped),*]) }
}
