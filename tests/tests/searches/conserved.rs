//! Keys that leave out what the rules conserve, and rules that stop conserving it when thousands of states are stored.

use solver::{Check, Puzzle, Search};

use crate::large::check_against_peers;

solver::puzzle! {
    /// Towers that are in order, and that share out the same discs.
    #[graph(runtime)]
    mod towers {
        const DISCS = 7;
        /// The disc that, from the last peg, may be put on a smaller one if there are just two there.
        const CHEAT = 0;
        type Peg = 0..=3;
        state { pegs: [[0..=DISCS; ..=10]; 4], has_cheated: bool }
        moves { Shift(Peg, Peg) }
        start (([1..=DISCS]) () () ()) false;
        Try {
            Shift(3 1) { pegs[3]: (CHEAT), pegs[1]: (s.x s.y), has_cheated: false }
                = { pegs[3]: (), pegs[1]: (CHEAT s.x s.y), has_cheated: true };
            Shift(s.a s.b) { pegs[s.a]: (s.d e.r), pegs[s.b]: (e.t), has_cheated: false },
                if s.a != s.b && (<Len e.t> == 0 || s.d < e.t[0])
                = { pegs[s.a]: (e.r), pegs[s.b]: (s.d e.t) };
            e._ = Imposs;
        }

        #[graph(runtime)]
        variant cheating { const CHEAT = DISCS; }
    }

    /// A bank, and a head count, that the other bank determines.
    #[graph(runtime)]
    mod banks {
        /// So many on the right bank let one of them be on both.
        const CROWD = 16;
        type Person = 0..=14;
        state { left: {Person}, gone: 0..=16, stayed: 0..=16, right: {Person} }
        moves { Cross(Person), Split }
        start {[0..=14]} 0 15 {};
        Try {
            Cross(s.p) { left: {s.p e.l} }
                = { left: {e.l}, right: <Insert state.right s.p>, gone: [state.gone + 1], stayed: [state.stayed - 1] };
            Split { gone: CROWD, right: {0 e._} }, if state.gone + state.stayed == 15
                = { left: <Insert state.left 0>, stayed: [state.stayed + 1] };
            e._ = Imposs;
        }

        #[graph(runtime)]
        variant splitting { const CROWD = 11; }
    }

    /// Stacks in any order, which are short taken together.
    #[graph(runtime)]
    mod stacks {
        /// A last stack so high can have a block put on it.
        const HEIGHT = 7;
        state { piles: [[0..=15; ..=12]; 3], has_grown: bool }
        moves { Shift(0..=2, 0..=2), Grow }
        start ((1 2 4 8 11 15) () ()) false;
        Try {
            Shift(s.a s.b) { piles[s.a]: (s.x e.r), piles[s.b]: (e.t), has_grown: false }, if s.a != s.b
                = { piles[s.a]: (e.r), piles[s.b]: (s.x e.t) };
            Grow { piles[2]: (e.t^HEIGHT) } = { piles[2]: (9 9 9 e.t), has_grown: true };
            e._ = Imposs;
        }

        #[graph(runtime)]
        variant growing { const HEIGHT = 6; }
    }

    /// Queues that are in falling order, with repeats.
    #[graph(runtime)]
    mod queues {
        type Queue = [0..=3; ..=26];
        state { a: Queue, b: Queue, c: Queue }
        moves { First(0..=3), Second(0..=3) }
        start (3^3 2^3 1^4 0^4) () ();
        Try {
            First(s.x)  (e.1 s.x e.2) t.b t.c = (e.1 e.2) <Join s.x t.b> t.c;
            Second(s.x) t.a (e.1 s.x e.2) t.c = t.a (e.1 e.2) <Join s.x t.c>;
            e._ = Imposs;
        }
        Join(0..=3, Queue) -> Queue { s.x (e.1 s.y e.2), if s.y < s.x = (e.1 s.x s.y e.2); s.x (e.1) = (e.1 s.x); }
    }
}

#[test]
fn keys_without_what_is_conserved_agree_with_peers() {
    check_against_peers(towers::START);
    check_against_peers(banks::START);
    check_against_peers(stacks::START);
    check_against_peers(queues::START);
}

#[test]
fn a_guess_that_fails_late_loses_no_state() {
    check_against_peers(towers::cheating::START);
    check_against_peers(banks::splitting::START);
    check_against_peers(stacks::growing::START);
}

/// The least memory for each state, in steps of four bytes, within which a search meets them all.
fn bytes_per_state(start: impl Puzzle, states: u64) -> u64 {
    let search = Search::new(start);
    let fits =
        |bytes: &u64| search.max_memory(bytes * states).layers().is_ok_and(|all| all.iter().sum::<u64>() == states);
    (1..).map(|steps| 4 * steps).find(fits).unwrap()
}

#[test]
fn what_is_conserved_takes_no_memory() {
    assert_eq!(size_of::<towers::State>(), 24);
    assert!(bytes_per_state(towers::START, 1 << 14) <= 16);
    assert!(bytes_per_state(banks::START, 1 << 15) <= 16);
    assert!(bytes_per_state(stacks::START, 20_160) <= 28);
    assert!(bytes_per_state(queues::START, 22_500) <= 28);
}

#[test]
fn a_check_counts_what_a_search_does() {
    fn check<S: Puzzle>(start: S) {
        let states = Search::new(start).layers().unwrap().iter().sum::<u64>();
        assert_eq!([1, 3].map(|threads| Check::<S>::new().threads(threads).run().unwrap().states), [states; 2]);
    }
    check(towers::cheating::START);
    check(banks::splitting::START);
    check(stacks::growing::START);
}
