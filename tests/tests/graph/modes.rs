//! What each mode embeds, and what it says of a pack's bad levels.

use solver::{Check, Graph, Search};

use crate::mazes::whole::{self, solutions, tested, winnable};

fn text<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

#[test]
fn every_mode_has_the_same_solutions() {
    for (place, &(_, level)) in whole::LEVELS.iter().enumerate() {
        let best = Search::new(level).cheapest().unwrap();
        assert_eq!(whole::SOLUTIONS[place], best.moves());
        assert_eq!(text(winnable::SOLUTIONS[place]), text(best.moves()));
        assert_eq!(text(solutions::SOLUTIONS[place]), text(best.moves()));
    }
    assert_eq!(solutions::SOLUTION, Some(solutions::SOLUTIONS[0]));
    assert_eq!(whole::STARTS, [whole::LEVELS[0].1]);
    assert_eq!(Graph::<solutions::State>::embedded(), None);
    assert_eq!(Check::<tested::State>::new().run().unwrap().depth as usize, whole::SOLUTIONS[1].len());
}

#[test]
fn winnable_leaves_out_just_the_dead_ends() {
    let mut kept = 0;
    for node in whole::GRAPH.nodes() {
        let twin = winnable::GRAPH.node(node.state().to_string().parse().unwrap());
        assert_eq!(twin.map(|twin| twin.distance()), node.distance().map(Some));
        let Some(twin) = twin else { continue };
        kept += 1;
        assert_eq!(text(twin.hint()), text(node.hint()));
        let edges = node.edges().filter(|(_, to)| to.distance().is_some());
        assert_eq!(text(twin.edges().map(|(_, to)| to.state())), text(edges.map(|(_, to)| to.state())));
    }
    assert!(kept == winnable::GRAPH.len() && kept < whole::GRAPH.len());
    assert!(winnable::GRAPH.is_winnable_only() && !whole::GRAPH.is_winnable_only());
}

#[test]
fn walls_are_stored_once_for_each_level() {
    let state_bytes = size_of::<whole::State>();
    let [("states", bytes), ..] = whole::GRAPH.table_sizes() else { panic!("states come first") };
    assert!(*bytes <= 2 * state_bytes * whole::LEVELS.len() + 2 * whole::GRAPH.len(), "{bytes}");
}

#[test]
fn every_bad_level_is_named_in_one_build() {
    let source = include_str!("mazes.rs").replace("mazes.txt", "bad_mazes.txt");
    let rules = &source[source.find("pub mod").unwrap()..source.find("#[graph(winnable)]").unwrap()];
    for mode in ["", "#[graph(winnable)]", "#[graph(solutions)]"] {
        let compilation = solver_compiler::compile(format!("{mode} {rules} }}").parse().unwrap(), |_| ());
        let mut named = text(compilation.errors().map(|error| {
            let (_, level) = error.message.split_once("the level ").expect("every error is about a level");
            level.split(')').next().unwrap().replace(" of `whole` (tests/graph/packs/", " ")
        }));
        named.sort();
        // Two levels have a gap in the wall, past which a search for their best solution never looks.
        let levels = [(2, 5), (3, 9), (4, 13), (5, 17), (6, 21)].into_iter();
        let bad = levels.filter(|(level, _)| !(mode.contains("solutions") && [2, 5].contains(level)));
        assert_eq!(named, text(bad.map(|(level, line)| format!("`{level}` bad_mazes.txt:{line}"))), "{mode}");
    }
}

solver::puzzle! {
    /// The short way counts on a failure; the long one waits for a timer that is sure to run out.
    #[graph(routes)]
    mod timer {
        pub const SOLUTIONS = 2;

        state { phase: Idle | Armed | Waiting | Done }
        moves { Arm, Start }
        events { Failure, Timeout }
        start Idle;
        start Armed;
        goal Done;

        Try {
            Arm Idle        = Armed;
            Start Armed     = Waiting;
            Timeout Waiting = Done;
            Failure s._     = Done;
            e._             = Imposs;
        }

        fair Timeout;
        assert whenever Waiting eventually Done;
        assert depth == 1;
    }
}

#[test]
fn a_solution_waits_only_for_an_event_that_is_sure_to_come() {
    use timer::Move::{Arm, Failure, Start, Timeout};

    let done = timer::START.step(Failure).unwrap();
    assert_eq!(timer::SOLUTION, Some(&[Arm, Start, Timeout][..]));
    assert!(timer::ROUTES.path(timer::STARTS[1], done).unwrap().eq([Start, Timeout]));
    assert_eq!(timer::GRAPH.start().step(Failure).map(|node| node.state()), Some(done));
    assert_eq!(Search::new(timer::START).explore().unwrap().node(timer::START).unwrap().distance(), Some(3));
    assert_eq!([Start.is_event(), Timeout.is_event()], [false, true]);
    assert_eq!(timer::SOLUTIONS, 2, "a const of the rules hides the generated one");
}
