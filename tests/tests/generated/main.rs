//! The items that `puzzle!` generates, as a user meets them.

mod cbor;
mod expansion;
mod guest;
mod large;
mod moves;
mod nested;
mod states;
mod stored;
mod text;
mod wide;

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use solver::{ParseError, Puzzle};

solver::puzzle! {
    /// A field of every kind of type, and a move with every kind of argument.
    #[graph(runtime)]
    pub mod kinds {
        pub const LOWEST = [-9223372036854775808];
        pub const TITLE = "a \"quoted\"\n" 'é';

        type Colour = Red | Green | Blue;
        type Mark = 'z' | 'a'..='c' | '\'' | '"' | '\\' | '\n' | ' ' | ',' | ')' | 'é' | '🦀';

        state {
            side: Left | Right,
            mark: Mark,
            level: -3..=-1 | 1..=3,
            row: [-128..=127; 3],
            word: [Mark; 1..=12],
            purse: {1 | 5 | 1000; ..=40},
            letters: {Mark; ..=3},
            paints: {Colour},
            wide: 0..=9223372036854775807,
        }
        moves {
            Wait,
            Paint(Colour),
            Shift(-1..=1, 2 | 7 | 300),
            Write('M' | 'C' | 'A'),
            Pair(['y' | 'x'; 2], 0..=1),
            Spell([Colour; ..=3]),
            Row({'M' | 'C' | 'A'; 1..=4}),
            Few({0..=20; 2..=2}),
            Mix({Colour}, {5 | 3 | 9 | 1}),
            Rest,
        }

        start Left 'z' [-3] ([-128] 0 127) ("z") {} {} {} 0;

        Try {
            Wait e.state                = e.state;
            Paint(s.c) e.1 {e.p} s.wide = e.1 {s.c e.p} s.wide;
            Row({'A' 'M'}) s._ e.rest   = Right e.rest;
            Shift(s._ s._) e.1 s._      = e.1 1;
            e._                         = Imposs;
        }

        Admiss {
            e._ 1   = Imposs;
            e.state = e.state;
        }
    }
}

/// Calls `check::<State>()` for each reference puzzle and variant.
macro_rules! for_each_reference {
    ($check:ident) => {
        $crate::for_each_reference!($check:
            ball_sort, bridge, bridge::quicker, bulgarian, knight, leaper, paxos_commit, pegs, queens, top_spin, conversion,
            hanoi, hanoi::four_pegs, hanoi::four_pegs::ten_discs, jtag, jugs,
            lights_out, missionaries, missionaries::four_pairs, pancakes, pancakes::nine, river, river::four_in_two,
            river::four_in_three, river::five_in_three, river::six_in_three, river::crowd, sliding,
            sliding::two_by_five, sliding::fifteen, sokoban, quarry, two_phase_commit,
            two_phase_commit::five, wolf_goat_cabbage
        )
    };
    ($check:ident: $($($module:ident)::+),*) => {
        $($check::<reference::$($module)::+::State>();)*
    };
}
use for_each_reference;

/// The whole embedded graph or, without one, the first states that the start leads to.
fn states<S: Puzzle>() -> Vec<S> {
    if let Some(graph) = solver::Graph::<S>::embedded() {
        return graph.nodes().map(|node| node.state()).collect();
    }
    let (mut states, mut seen) = (vec![S::START], HashSet::from([S::START]));
    for at in 0..500 {
        let Some(&state) = states.get(at) else { break };
        states.extend(S::MOVES.iter().filter_map(|&mv| state.step(mv).ok()).filter(|&next| seen.insert(next)));
    }
    states
}

#[track_caller]
fn assert_round_trip<T: Display + Debug + PartialEq + FromStr<Err = ParseError>>(value: T) {
    assert_eq!(value.to_string().parse(), Ok(value));
}

/// `MOVES` ascends, and each move knows its place in it and reads back from its text.
fn assert_moves_agree<S: Puzzle>() {
    assert!(S::MOVES.windows(2).all(|pair| pair[0] < pair[1]), "{}", S::NAME);
    for (index, &mv) in S::MOVES.iter().enumerate() {
        assert_eq!(S::move_index(mv), Some(index), "{mv}");
        assert_round_trip(mv);
    }
}
