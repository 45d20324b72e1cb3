//! Ranks states by a decision diagram, where they are dense enough for it to be small.

use std::mem::swap;

use solver_analysis::Store;
use solver_analysis::slices::{running_totals, zeros};
use solver_core::bits::{mask, width_of};
use solver_core::table::{DIGIT_BITS, RADIX, ROOT, finish, mix, rank_width};

use super::packer::Packer;

/// A diagram may take about one part in so many of the table of states, which a program may need as well.
const SHARE: usize = 4;
/// The usual bits in a fork of a diagram.
const FORK_BITS: usize = 32 * RADIX;
/// What follows the last digit of a state. Any fork but 0 will do, since it is not read.
const FOUND: u32 = ROOT as u32;

/// The states in rising order, and the diagram that gives the place of each.
pub struct Ranked {
    /// The explorer's node for each rank.
    pub nodes: Box<[u32]>,
    pub diagram: Packer,
}

/// Ranks states of so many `bits`. Gives `None` unless they fit a word and their diagram is small.
pub fn rank(store: &dyn Store, bits: u32) -> Option<Ranked> {
    let (max_forks, digits) = (store.count() * bits as usize / (SHARE * FORK_BITS), bits.div_ceil(DIGIT_BITS));
    if bits > u64::BITS || max_forks <= digits as usize || !seems_dense(store, digits, max_forks) {
        return None;
    }
    let (mut states, nodes) = sorted(store, bits);
    let forks = merge(&mut states, digits, max_forks)?;

    let rank_width = rank_width(nodes.len());
    let width = (rank_width + width_of(forks.len() as u64 - 1)).next_multiple_of(8);
    let mut diagram = Packer::new(forks.len() * RADIX, width);
    let mut branches = forks.as_flattened();
    while let [Branch { to, before }, later @ ..] = branches {
        diagram.push_word((*to as u64) << rank_width | *before as u64, width);
        branches = later;
    }
    Some(Ranked { nodes, diagram })
}

/// Whether the diagram may have at most `max_forks`, by a sample that spares other graphs the sorting.
///
/// If a digit has `n` forks, two random states pass through the same one at least once in `n` tries. Then any later
/// digits give a state of the graph after both of them, or after neither.
fn seems_dense(store: &dyn Store, digits: u32, max_forks: usize) -> bool {
    const SUCCESSES: usize = 2;
    const PROBES: usize = 64;
    let mut seed = 0;
    let mut random_state = || {
        let mut state = [0];
        seed += 1;
        store.read(finish(mix(0, seed)) as usize % store.count(), &mut state);
        state[0]
    };
    let mut tries = 0..SUCCESSES * max_forks;
    (1..digits).all(|digit| {
        let later = mask((digit * DIGIT_BITS).into());
        let joins = |start: u64, end: u64| store.find(&[start & !later | end & later]).is_some();
        let mut pair_shares_fork = || {
            let (one, other) = (random_state(), random_state());
            joins(one, other) && (0..PROBES).map(|_| random_state()).all(|end| joins(one, end) == joins(other, end))
        };
        (0..SUCCESSES).all(|_| tries.any(|_| pair_shares_fork()))
    })
}

/// The states in rising order, and the node of each, by a radix sort.
fn sorted(store: &dyn Store, bits: u32) -> (Box<[u64]>, Box<[u32]>) {
    const PASS_BITS: u32 = 12;
    const LOW: usize = (1 << PASS_BITS) - 1;
    let len = store.count();
    let (mut from, mut to) = ((zeros::<u64>(len), zeros::<u32>(len)), (zeros(len), zeros(len)));
    store.read(0, &mut from.0);
    for shift in (0..bits).step_by(PASS_BITS as usize) {
        let (mut ends, mut states, mut at) = (zeros::<u32>(LOW + 1), &*from.0, len);
        while let [state, later @ ..] = states {
            ends[(*state >> shift) as usize & LOW] += 1;
            states = later;
        }
        running_totals(&mut ends);
        while at > 0 {
            at -= 1;
            let state = from.0[at];
            let end = &mut ends[(state >> shift) as usize & LOW];
            *end -= 1;
            to.0[*end as usize] = state;
            to.1[*end as usize] = if shift == 0 { at as u32 } else { from.1[at] };
        }
        swap(&mut from, &mut to);
    }
    from
}

/// The fork that a digit leads to, and how many states the lesser digits lead to.
#[derive(Clone, Copy, Default)]
struct Branch {
    to: u32,
    before: u32,
}

/// The forks for some sorted states, unless there are more than `max_forks`.
///
/// Each round takes the last digit off the `prefixes`. Those that become equal are the branches of one fork, which is
/// made only if there is none like it.
fn merge(prefixes: &mut [u64], digits: u32, max_forks: usize) -> Option<Vec<[Branch; RADIX]>> {
    // Each fork, and how many states it leads to. The root's place is kept for it.
    let (mut forks, mut sizes) = (vec![[Branch::default(); RADIX]; ROOT + 1], vec![0, 1]);
    // An open-addressed set of lists of branches, at most half full. Each is its last branch and the slot of the rest.
    let last_slot = (2 * RADIX * (max_forks + 1)).next_power_of_two() - 1;
    let (mut lists, mut list_forks) = (zeros::<u64>(last_slot + 1), zeros::<u32>(last_slot + 1));
    let mut len = prefixes.len();
    let mut targets = vec![FOUND; len].into_boxed_slice();
    for _ in 0..digits {
        let (mut at, mut first, mut kept, mut rest) = (0, 0, 0, 0);
        while at < len {
            let (prefix, digit) = (prefixes[at] >> DIGIT_BITS, prefixes[at] & (RADIX as u64 - 1));
            let list = rest | (targets[at] as u64) << DIGIT_BITS | digit;
            let mut slot = finish(list ^ list >> 29) as usize & last_slot;
            while lists[slot] != list {
                if lists[slot] == 0 { lists[slot] = list } else { slot = (slot + 1) & last_slot }
            }
            at += 1;
            if at < len && prefixes[at] >> DIGIT_BITS == prefix {
                rest = (slot as u64 + 1) << 32;
                continue;
            }
            if list_forks[slot] == 0 {
                if forks.len() > max_forks {
                    return None;
                }
                let (mut fork, mut size) = ([Branch::default(); RADIX], 0);
                for at in first..at {
                    fork[prefixes[at] as usize % RADIX] = Branch { to: targets[at], before: size };
                    size += sizes[targets[at] as usize];
                }
                list_forks[slot] = forks.len() as u32;
                forks.push(fork);
                sizes.push(size);
            }
            (prefixes[kept], targets[kept]) = (prefix, list_forks[slot]);
            (kept, first, rest) = (kept + 1, at, 0);
        }
        len = kept;
    }
    forks.swap_remove(ROOT);
    Some(forks)
}
