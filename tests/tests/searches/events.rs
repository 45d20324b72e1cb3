//! Events that a solution may count on, and those that it may not.

use solver::{NoSolution, Position, Search};

use crate::every_search;

solver::puzzle! {
    /// Luck would reach the goal at once. A bus is sure to come, but at stop 2 either of two may.
    mod journey {
        state { at: 0..=5 }
        moves { Walk }
        events { Luck, Bus(1..=2) }
        fair Bus(s._);
        start 0;
        goal 5;
        Try {
            Walk 0   = 1;
            Walk 2   = 3;
            Luck 0   = 5;
            Bus(1) 1 = 2;
            Bus(1) 2 = 5;
            Bus(2) 2 = 4;
            Bus(2) 3 = 5;
            e._      = Imposs;
        }

        variant priced { Cost { e._ = 2; } }
    }
}

fn names<M: ToString>(moves: impl IntoIterator<Item = M>) -> String {
    moves.into_iter().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

const SURE: &str = "Walk Bus(1) Walk Bus(2)";

fn check(start: impl Position) {
    let search = Search::new(start);
    for (name, found) in every_search(search).into_iter().chain(every_search(search.threads(2))) {
        assert_eq!(names(found.unwrap().moves()), SURE, "{name}");
    }
    assert_eq!((search.all_solutions().count(), search.with_events().all_solutions().count()), (1, 3));
    assert_eq!(names(search.with_events().threads(2).allow(|_, _, _| true).cheapest().unwrap().moves()), "Luck");
    assert_eq!(search.layers(), Ok(vec![1, 2, 1, 2]));
}

#[test]
fn a_solution_counts_only_on_events_that_are_sure_to_come() {
    assert_eq!(names(journey::SOLUTION.unwrap()), SURE);
    check(journey::START);
    check(journey::GRAPH.start());
    check(journey::priced::START);
}

#[test]
fn the_searches_with_no_heap_follow_the_same_rule() {
    let (search, mut scratch) =
        (Search::new(journey::priced::GRAPH.start()), [0; journey::priced::GRAPH.scratch_len()]);
    assert_eq!(names(search.breadth_first_in(&mut scratch).unwrap().map(|step| step.0)), SURE);
    assert_eq!(names(search.cheapest_in(&mut scratch).unwrap().map(|step| step.0)), SURE);
    assert_eq!(names(search.with_events().cheapest_in(&mut scratch).unwrap().map(|step| step.0)), "Luck");
}

#[test]
fn forbidding_one_event_does_not_make_another_sure() {
    use journey::{Move::*, State};
    let search = Search::new(State::new(2).unwrap());
    assert_eq!(search.order(|_| [Bus(1)]).breadth_first(), Err(NoSolution::Unsolvable));
    assert_eq!(search.allow(|_, mv, _| mv == Bus(1)).breadth_first(), Err(NoSolution::Unsolvable));
    assert_eq!(search.order(|_| [Bus(1)]).with_events().breadth_first().unwrap().moves(), [Bus(1)]);
}
