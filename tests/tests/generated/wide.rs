//! Moves that are too many to list, and the largest states.

use solver::{Check, Position, Puzzle, Search, Solver};

solver::puzzle! {
    /// A letter is sent, may be spoilt once, and is answered.
    mod post {
        const LAST = 999_999_999;
        type Id = 0..=LAST;
        type Msg = (Ask, Id, Id) | (Yes, Id);
        state { net: {Msg; ..=2}, sent: bool, got: Id }
        moves { Receive(Msg), Send }
        events { Spoil(Id) }
        fair Send;
        fair Receive((Ask s._ s._));
        fair Receive((Yes s.id));
        start {} false 0;
        goal { got: LAST };
        Try {
            Send { sent: false } = { sent: true, net: {(Ask LAST 7) (Ask 5 LAST)} };
            Receive((Ask s.a s.b)) { net: {(Ask s.a s.b) e.rest} } = { net: {(Yes s.a) e.rest} };
            Receive(t.m) { net: {t.m e.rest} }, t.m: (Yes s.a) = { net: {e.rest}, got: <Max s.a state.got> };
            Spoil(s.b) { net: {(Ask 5 s.b) e.rest} } = { net: {(Ask 6 s.b) e.rest} };
            e._ = Imposs;
        }
        assert eventually { got: LAST };
        assert never step Spoil(s.b) {..}, if s.b != LAST;
        assert solves Send Receive((Ask LAST 7)) Receive((Yes LAST));

        #[graph(test)]
        variant checked { assert solves Send Receive((Ask LAST 7)) Receive((Yes LAST)); }

        #[graph(test)]
        variant priced { Cost { Receive((Yes s.a)) {..} = [s.a % 10]; e._ = 1; } }
    }

    #[graph(runtime)]
    mod messages {
        type Node = 0..=2;
        type Term = 0..=3;
        type Msg = (Vote, Node, Node, Term) | (Append, Node, Node, Term, Term, Term, [Term; ..=2], Term);
        state { net: {Msg; ..=3} }
        moves { Receive(Msg) }
        start {};
        Try { Receive(t.m) {t.m e.rest} = {e.rest}; e._ = Imposs; }
    }

    mod largest {
        state { cells: [0..=255; 8_191], at: 0..=255 }
        moves { Set(0..=255) }
        start (1 2 3 0^8_188) 0;
        goal { at: 3 };
        Try {
            Set(s.to) { at: s.at, cells[s.at]: s.to } = { at: s.to, cells[8_190]: s.to };
            e._ = Imposs;
        }
    }
}

const BEST: &str = "[Send, Receive((Ask 999999999 7)), Receive((Yes 999999999))]";

fn assert_solved<P: Position>(start: P) {
    let search = Search::new(start);
    for found in [search.breadth_first(), search.threads(2).cheapest(), search.a_star(|_| 0), search.ida_star(|_| 0)] {
        let found = found.unwrap();
        assert_eq!(format!("{:?}", found.moves()), BEST);
        assert!(found.stats().tried < 500, "{:?}", found.stats());
    }
}

#[test]
fn searches_and_tables_follow_the_legal_moves() {
    assert_solved(post::START);
    assert_solved(post::GRAPH.start());
    assert_solved(post::priced::START);
    assert_eq!(format!("{:?}", post::SOLUTION.unwrap()), BEST);
    assert_eq!(format!("{:?}", Solver::new().solve(post::priced::START).unwrap().moves()), BEST);
    for node in post::GRAPH.nodes() {
        let edges: Vec<_> = node.edges().map(|(mv, next)| (mv, next.state())).collect();
        assert_eq!(node.state().legal_moves().collect::<Result<Vec<_>, _>>().unwrap(), edges);
        assert!(edges.is_sorted_by_key(|edge| edge.0));
        edges.into_iter().for_each(|edge| crate::assert_round_trip(edge.0));
    }
}

#[test]
fn a_check_finds_the_graph_that_the_macro_does() {
    let report = Check::<post::checked::State>::new().threads(2).run().unwrap();
    assert_eq!((report.states, report.transitions), (post::GRAPH.len() as u64, post::GRAPH.transitions() as u64));
}

#[test]
fn records_are_listed_in_order() {
    assert_eq!(messages::Move::ALL.len(), 48_420);
    for (index, &mv) in messages::Move::ALL.iter().enumerate().step_by(97) {
        assert_eq!((messages::State::move_index(mv), messages::State::move_at(index as u64)), (Some(index), mv));
    }
}

#[test]
fn a_state_may_take_65_536_bits() {
    assert_eq!(size_of::<largest::State>(), 65_536 / 8);
    let solution = Search::new(largest::START).breadth_first().unwrap();
    assert_eq!(Some(solution.moves()), largest::SOLUTION);
    let last = solution.states()[3];
    assert_eq!((last.cells()[8_190], format!("{last:#}").parse()), (3, Ok(last)));
}

#[test]
fn no_solution_mentions_events() {
    let spoilt = Search::new(post::START).until(|state| state.got() == 6);
    assert!(spoilt.breadth_first().unwrap_err().to_string().contains("with_events"));
    assert!(spoilt.with_events().breadth_first().is_ok());

    let in_vain = Search::new(post::START).until(|_| false).with_events().breadth_first();
    assert_eq!(in_vain.unwrap_err().to_string(), "the problem has no solution");
    let eventless = Search::new(largest::START).allow(|_, _, _| false).breadth_first();
    assert_eq!(eventless.unwrap_err().to_string(), "the problem has no solution");
}
