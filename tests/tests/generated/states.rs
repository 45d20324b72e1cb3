//! `State::new`, the readers and the consts.

use reference::{bridge, hanoi, lights_out, missionaries, river, sliding, sokoban, two_phase_commit};
use solver::{Bag, Explored, Misfit, Puzzle, Sequence};

use crate::kinds::{self, Colour, Side, State};
use crate::states;

#[test]
fn readers_give_back_what_new_took_in_the_smallest_types() {
    let paints = [Colour::Blue, Colour::Red];
    let state =
        State::new(Side::Right, '🦀', -1, [-128, 5, 127], &['b', 'z'], &[1000, 1, 1000], &['a', 'z'], &paints, 7);
    let state = state.unwrap();
    let atoms: (Side, char, i8, [i8; 3], u64) = (state.side(), state.mark(), state.level(), state.row(), state.wide());
    assert_eq!(atoms, (Side::Right, '🦀', -1, [-128, 5, 127], 7));
    let (word, purse): (Sequence<char, 12>, Bag<u16, 40>) = (state.word(), state.purse());
    assert_eq!((&*word, &*purse), (&['b', 'z'][..], &[1, 1000, 1000][..]));
    assert_eq!(*state.letters(), ['z', 'a']);
    assert_eq!(*state.paints(), [Colour::Red, Colour::Blue]);
}

#[test]
fn new_rebuilds_reference_states_from_their_readers() {
    macro_rules! check {
        ($ty:ty, |$state:ident| $($field:expr),*) => {
            for $state in states::<$ty>() {
                assert_eq!(<$ty>::new($($field),*), Ok($state));
            }
        };
    }
    check!(bridge::State, |s| s.torch(), &s.left(), &s.right());
    check!(hanoi::four_pegs::ten_discs::State, |s| &s.a(), &s.b(), &s.c(), &s.d());
    check!(missionaries::State, |s| s.boat(), &s.left(), &s.right());
    check!(river::crowd::State, |s| s.boat(), &s.left(), &s.right());
    check!(sliding::fifteen::State, |s| s.board());
    check!(sokoban::State, |s| s.man(), &s.boxes(), &s.walls(), &s.targets(), s.size());
    check!(two_phase_commit::State, |s| s.rms(), s.deciding(), &s.heard(), &s.sent());
}

#[test]
fn new_names_the_field_and_the_cause() {
    let refusal = |level, word: &[char], paints: &[Colour], wide| {
        let error = State::new(Side::Left, 'z', level, [0; 3], word, &[], &[], paints, wide).unwrap_err();
        (error.field(), error.kind(), error.to_string())
    };
    let cases = [
        (refusal(0, &['a'], &[], 0), "level", Misfit::Outside, "expected `-3..=-1 | 1..=3`, found `0`"),
        (refusal(1, &[], &[], 0), "word", Misfit::TooFew, "expected at least 1 atom, found 0"),
        (refusal(1, &['a'; 14], &[], 0), "word", Misfit::TooMany, "expected at most 12 atoms, found 14"),
        (
            refusal(1, &['a'], &[Colour::Blue; 2], 0),
            "paints",
            Misfit::Duplicate,
            "a set holds each atom once, found a second `Blue`",
        ),
        (
            refusal(1, &['a'], &[], u64::MAX),
            "wide",
            Misfit::Outside,
            "expected `0..=9223372036854775807`, found `18446744073709551615`",
        ),
    ];
    for (found, field, kind, cause) in cases {
        assert_eq!(found, (field, kind, format!("field `{field}`: {cause}")));
    }
}

#[test]
fn it_all_works_in_consts() {
    use missionaries::{Boat, Move, START, State};
    const NEXT: State = match START.step(Move::MC) {
        Ok(next) => next,
        Err(_) => START,
    };
    const BUILT: Result<State, solver::InvalidState> = State::new(Boat::R, &['M', 'M', 'C', 'C'], &['M', 'C']);
    const FACTS: (Boat, usize, bool) = (NEXT.boat(), NEXT.left().as_slice().len(), matches!(NEXT.is_goal(), Ok(false)));
    assert_eq!(BUILT, Ok(NEXT));
    assert_eq!(FACTS, (Boat::R, 4, true));
    assert!(matches!(BUILT, Ok(NEXT)));
}

#[test]
fn consts_and_levels_are_exported() {
    assert_eq!((lights_out::SIDE, kinds::LOWEST, kinds::TITLE), (4, i64::MIN, "a \"quoted\"\né"));
    let names: Vec<_> = lights_out::LEVELS.iter().map(|(name, _)| *name).collect();
    assert_eq!(names, ["Cross", "Block", "Frame"]);
    assert_eq!(lights_out::LEVELS[1].1.to_string(), "{5 6 9 10}");
    assert_eq!(missionaries::four_pairs::SOLUTION, None);
}

#[test]
fn solutions_are_those_of_the_graphs() {
    fn check<S: Explored>(solution: Option<&[S::Move]>) {
        let walked: Vec<_> = S::GRAPH.start().solution().unwrap().map(|(mv, _)| mv).collect();
        assert_eq!(solution, Some(&walked[..]), "{}", S::NAME);
    }
    check::<bridge::State>(bridge::SOLUTION);
    check::<hanoi::State>(hanoi::SOLUTION);
    check::<river::State>(river::SOLUTION);
    check::<river::crowd::State>(river::crowd::SOLUTION);
    check::<sliding::State>(sliding::SOLUTION);
}

#[test]
fn a_variant_has_its_own_types() {
    use std::any::TypeId;
    assert_ne!(TypeId::of::<missionaries::Boat>(), TypeId::of::<missionaries::four_pairs::Boat>());
    assert_eq!(missionaries::four_pairs::State::NAME, "four_pairs");
    assert_eq!(missionaries::four_pairs::START.left().len(), 8);
}
