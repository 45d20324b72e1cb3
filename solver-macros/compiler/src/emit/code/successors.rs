//! The function that gives all successors of a state, which is where a search spends its time.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use solver_back::plan::{MaskRow, Moves, Plan, mask_rows, size};
use solver_model::rules::Rules;

use super::expression::word;
use super::{Code, move_function};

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
    /// `successors`; and `next_try` and `step_at`, if the moves are many or the state decides which are tried.
    pub(super) fn successors(&mut self, rules: &Rules) -> TokenStream {
        let successors = self.offer_all(rules.state_bits());
        if self.plan.moves.iter().all(|moves| moves.narrowing.is_none()) && !rules.is_wide() {
            return successors;
        }
        let bounds = |first: u64, count: u64| [first, first + count - 1, first + count].map(Literal::u64_unsuffixed);
        let skips = self.plan.moves.iter().filter_map(|moves| {
            let ([first, last, end], next) = (bounds(moves.first, moves.count), &self.names[moves.narrowing?.next]);
            Some(quote! {
                let from = match from {
                    #first..=#last => match #next(state, from - #first) {
                        Ok(ordinal) => return Some(#first + ordinal),
                        Err(_) => #end,
                    },
                    _ => from,
                };
            })
        });
        let steps = rules.move_places().enumerate().map(|(place, (entry, first))| {
            let ([first, last, _], step) = (bounds(first, entry.count()), move_function(entry, place));
            quote! { #first..=#last => #step(state, index - #first) }
        });
        let count = Literal::u64_unsuffixed(rules.move_count());
        let by_place = quote! {
            #[inline]
            pub(super) const fn next_try(state: Packed, from: u64) -> Option<u64> {
                #(#skips)*
                if from < #count { Some(from) } else { None }
            }

            #[inline]
            pub(super) const fn step_at(state: Packed, index: u64) -> Result<Packed, Refusal> {
                match index { #(#steps,)* _ => Err(Refusal::Impossible) }
            }
        };
        quote! { #by_place #successors }
    }

    fn offer_all(&mut self, state_bits: u64) -> TokenStream {
        let plan = self.plan;
        let rows = |moves: &Moves| {
            let fits = moves.count == 1 && plan.state_words <= MOST_WORDS && plan.moves.len() >= FEWEST_MASKS;
            fits.then(|| mask_rows(&plan.routines[moves.attempt], state_bits)).flatten()
        };
        let all: Vec<_> = plan.moves.iter().map(|moves| (moves, rows(moves))).collect();
        let mut offers = Vec::new();
        for stretch in all.chunk_by(|a, b| a.1.is_some() && b.1.is_some()) {
            let mut table = Vec::new();
            for (moves, rows) in stretch {
                table.extend(rows.iter().flatten().map(|row| (moves.first, row)));
            }
            if table.len() < FEWEST_MASKS {
                let possible = stretch.iter().filter(|(_, rows)| rows.as_ref().is_none_or(|rows| !rows.is_empty()));
                offers.extend(possible.map(|(moves, _)| (weight(plan, moves), self.offer(moves))));
                continue;
            }
            for rows in table.chunks(u64::BITS as usize) {
                offers.push((OFFER_WEIGHT, self.offer_masked(rows, state_bits)));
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
        let signature = quote! { (state: Packed, mut visit: impl FnMut(u64, Packed)) -> Result<(), (u64, Fault)> };
        if let [offers] = &parts[..] {
            return quote! { #[inline] pub(super) fn successors #signature { #offers Ok(()) } };
        }
        let names: Vec<_> = (0..parts.len()).map(|place| format_ident!("successors_{place}")).collect();
        // What a search does with a successor is then not written out for each move either.
        let shared = (!self.inlines_moves).then(|| quote! { let mut visit: &mut dyn FnMut(u64, Packed) = &mut visit; });
        quote! {
            #[inline]
            pub(super) fn successors #signature { #shared #(#names(state, &mut visit)?;)* Ok(()) }
            #(#[inline(never)] fn #names #signature { #parts Ok(()) })*
        }
    }

    /// Offers up to 64 rows, each after its move's place in move order.
    fn offer_masked(&mut self, rows: &[(u64, &MaskRow)], state_bits: u64) -> TokenStream {
        let allowed = (0..state_bits.div_ceil(4) as usize).map(|nibble| allowed(rows, nibble));
        let faulty =
            word(rows.iter().rev().fold(0, |faulty, (_, row)| faulty << 1 | u64::from(row.fault.is_some())), false);
        let faults: Vec<_> = rows.iter().filter_map(|(_, row)| row.fault).map(|site| self.fault(site)).collect();
        let rows = rows.iter().map(|(index, row)| {
            let (index, flipped) = (Literal::u64_unsuffixed(*index), row.flipped.iter().map(|&bits| word(bits, false)));
            quote! { (#index, [#(#flipped),*]) }
        });
        quote! { ops::offer_masked(state, &[#(#allowed),*], &[#(#rows),*], (#faulty, &[#(#faults),*]), admit, &mut visit)?; }
    }

    fn offer(&self, moves: &Moves) -> TokenStream {
        let (first, count) = (Literal::u64_unsuffixed(moves.first), Literal::u64_unsuffixed(moves.count));
        let step = self.attempt(moves, quote! { ordinal });
        match (moves.count, moves.narrowing.map(|it| &self.names[it.next])) {
            (_, Some(next)) => quote! {
                let mut from = 0;
                while from < #count {
                    let Ok(ordinal) = #next(state, from) else { break };
                    ops::offer(#first + ordinal, #step, &mut visit)?;
                    from = ordinal + 1;
                }
            },
            (1, _) => quote! { ops::offer(#first, #step, &mut visit)?; },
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

/// For one nibble of the state and each of its values, a bit for every row that it does not rule out.
fn allowed(rows: &[(u64, &MaskRow)], nibble: usize) -> TokenStream {
    let (at, shift, mut allowed) = (nibble / 16, nibble % 16 * 4, [0; 16]);
    for (place, (_, row)) in rows.iter().enumerate() {
        let (mask, wanted) = (row.mask[at] >> shift & 15, row.wanted[at] >> shift & 15);
        for value in 0..16 {
            allowed[value as usize] |= u64::from(value & mask == wanted) << place;
        }
    }
    let allowed = allowed.map(|rows| word(rows, false));
    quote! { [#(#allowed),*] }
}
