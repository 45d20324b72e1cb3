//! Lists that are too long to write out.

use solver::Bag;

use crate::assert_moves_agree;

solver::puzzle! {
    #[graph(runtime)]
    mod most_moves {
        state { x: 0..=1 }
        moves { Go(-128..=127, 0..=255) }
        start 0;
        Try { e._ = Imposs; }

        #[graph(runtime)]
        variant collections {
            type Colour = Red | Green | Blue;
            moves {
                Choose({-5..=-1 | 1000..=1004}),
                Only(7..=7),
                Say('ω'..='ӿ' | 'a'..='z'),
                Spell([Colour; 1..=5], {'b' | 'a'; 3..=4}),
                Take({1..=1; ..=300}),
            }
        }
    }

    mod long_way {
        const END = 100_000;
        state { x: 0..=END }
        moves { Back, Step(0..=1) }
        start 0;
        goal END;
        Try {
            Back s.x, if s.x == END = 0;
            Step(s.n) s.x, if s.n == s.x % 2 && s.x < END = [s.x + 1];
            e._ = Imposs;
        }
    }
}

#[test]
fn the_most_moves_are_all_listed() {
    use most_moves::{Move, State};
    assert_eq!((Move::ALL.len(), Move::ALL[0], Move::ALL[65_535]), (65_536, Move::Go(-128, 0), Move::Go(127, 255)));
    assert_moves_agree::<State>();
}

#[test]
fn many_collections_are_all_listed() {
    use most_moves::collections::{Move, State};
    assert_eq!(Move::ALL.len(), 1024 + 1 + (311 + 26) + 363 * 9 + 301);
    assert_eq!(Move::ALL[12], Move::Choose(Bag::new([-5, -3])));
    assert_moves_agree::<State>();
}

#[test]
fn a_long_solution_is_whole() {
    let expected: Vec<_> = (0..100_000).map(|at| long_way::Move::Step((at % 2) as u8)).collect();
    assert!(long_way::SOLUTION == Some(&expected[..]));
}
