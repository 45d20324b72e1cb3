//! What Rust sees of a table's values: readers, `State::new`, the text form and the order of moves.

use fastrand::Rng;
use refal_solver_tests::naive::{self, Naive};
use refal_solver_tests::random;
use solver::{InvalidState, Puzzle};
use solver_compiler::rules::Rules;

use crate::emitted::state_of;

/// Each field of a state as its reader gives it, and the state that `State::new` makes of those.
pub type Fields<S> = (Vec<String>, Result<S, InvalidState>);

pub fn check_surface<S: Puzzle>(rules: &Rules, read: fn(S) -> Fields<S>) {
    let mut rng = Rng::with_seed(2);
    for _ in 0..30 {
        let values = random::state(rules, &mut rng);
        let state = state_of::<S>(&rules.pack(&values));
        let (in_rules, in_rust): (Vec<_>, Vec<_>) = naive::fields(rules, &values).into_iter().unzip();
        let named: Vec<_> = in_rules.iter().enumerate().map(|(place, text)| format!("f{place}: {text}")).collect();
        assert_eq!(state.to_string(), in_rules.join(" "), "{}", S::NAME);
        assert_eq!(format!("{state:#}"), format!("{{ {} }}", named.join(", ")), "{}", S::NAME);
        let backwards = format!("{{ {} }}", named.into_iter().rev().collect::<Vec<_>>().join(", "));
        // The last has each bag in the order of its values, which need not be its type's.
        for text in [state.to_string(), backwards, rules.show(&values)] {
            assert_eq!(text.parse::<S>().ok(), Some(state), "{}: {text}", S::NAME);
        }
        let (fields, rebuilt) = read(state);
        assert_eq!((fields, rebuilt.ok()), (in_rust, Some(state)), "{}", S::NAME);
    }
    let moves = Naive::new(rules).moves().expect("there are few moves");
    assert_eq!(moves.len(), S::MOVES.len(), "{}", S::NAME);
    for (place, (terms, &mv)) in moves.iter().zip(S::MOVES).enumerate() {
        for text in [mv.to_string(), rules.show(terms)] {
            assert_eq!(text.parse().ok().and_then(S::move_index), Some(place), "{}: {text}", S::NAME);
        }
    }
}
