//! States of several words, which are stored by the bits that change.

use std::cell::Cell;

use solver::search::Limit;
use solver::{NoSolution, Puzzle, Search};

use crate::large::check_against_peers;

solver::puzzle! {
    /// A counter of 15 bits, whose copies come to life one after another in far-apart words, beside constant ones.
    #[graph(runtime)]
    mod copies {
        const SIZE = 20_011;
        const COPIES = 2;
        const SPREAD = 1;
        type Word = 0..=1_099_511_627_775;
        state { place: 0..=SIZE - 1, copies: [Word; COPIES], fixed: [Word; 30] }
        moves { Go(1..=3) }
        start 1 (0^COPIES) (987_654_321_987^30);
        Try {
            Go(s.way) s.place t._ t.fixed, [(s.place * 3 + s.way) % SIZE]: s.to = s.to (<Copy s.to>^COPIES) t.fixed;
            e._ = Imposs;
        }
        Copy(int) -> Word { s.n, if s.n < 9_000 = 0; s.n = [s.n * SPREAD]; }
        Cost { Go(s.way) s.place e._ = [(s.place + s.way) % 4]; }

        /// Keys that outgrow one word when thousands are stored.
        #[graph(runtime)]
        variant long { const COPIES = 14; }

        /// Live bits in too many runs for a piece each.
        #[graph(runtime)]
        variant scattered {
            const COPIES = 5;
            Copy(int) -> Word { s.n = [s.n % 2 + s.n / 2 % 2 * 16 + s.n / 4_096 % 2 * 256 + s.n / 16_384 * 4_096]; }
        }

        /// Nearly every bit comes to life.
        #[graph(runtime)]
        variant whole {
            const SPREAD = 54_321_987;
            state { place: 0..=SIZE - 1, copies: [Word; COPIES], fixed: [0..=1; 20] }
            start 1 (0^COPIES) (1^20);
        }
    }

    /// One word of 40 bits, most of them in use.
    #[graph(runtime)]
    mod strided {
        const STRIDE = 9_999_991;
        state { place: 0..=1_099_511_627_775 }
        moves { Go(1..=3) }
        start 0;
        Try { Go(s.way) s.place = [(s.place / STRIDE * 3 + s.way) % 20_011 * STRIDE]; }
    }
}

#[test]
fn short_keys_agree_with_peers() {
    check_against_peers(copies::START);
    check_against_peers(strided::START);
}

#[test]
fn long_keys_agree_with_peers() {
    check_against_peers(copies::long::START);
    check_against_peers(copies::whole::START);
}

#[test]
fn scattered_bits_agree_with_peers() {
    check_against_peers(copies::scattered::START);
}

#[test]
fn bits_that_never_change_take_no_memory() {
    // Less than the states alone would take whole.
    let search = Search::new(copies::START).max_memory(20_011 * 140).until(|_| false);
    assert!(size_of::<copies::State>() > 140);
    assert_eq!(search.layers().map(|layers| layers.iter().sum()), Ok(20_011u64));
    assert_eq!(search.breadth_first(), Err(NoSolution::Unsolvable));
    assert_eq!(search.depth_first(), Err(NoSolution::Unsolvable));
    assert_eq!(search.cheapest(), Err(NoSolution::Unsolvable));
    assert_eq!(search.a_star(|_| 0), Err(NoSolution::Unsolvable));
}

#[test]
fn memory_runs_out_at_the_same_state_on_any_threads() {
    fn check(start: impl Puzzle, bytes: u64) {
        let [alone, shared] = [1, 3].map(|threads| {
            let last = Cell::default();
            let _ = Search::new(start).max_memory(bytes).threads(threads).watch(|stats| last.set(stats)).layers();
            last.get()
        });
        assert_eq!((alone, alone.limit), (shared, Some(Limit::Bytes(bytes))));
    }
    check(copies::START, 300_000);
    check(copies::long::START, 700_000);
    check(copies::scattered::START, 300_000);
}
