//! A graph made at run time, against the embedded one.

use reference::{bridge, missionaries, pegs};
use solver::{Explored, NoSolution, Search};

use crate::puzzles::{islands, tangle, wide};

fn check<S: Explored>() {
    let roots = || S::LEVELS.iter().map(|level| level.1).chain([S::START]);
    let (all, winnable) = (Search::from_all(roots()).explore().unwrap(), Search::from_all(roots()).winnable().unwrap());
    assert_eq!((all.len(), all.transitions()), (S::GRAPH.len(), S::GRAPH.transitions()));
    assert_eq!(winnable.len(), S::GRAPH.nodes().filter(|node| node.distance().is_some()).count());
    for embedded in S::GRAPH.nodes() {
        let edges = embedded.edges().map(|(mv, to)| (mv, to.state()));
        let node = all.node(embedded.state()).unwrap();
        assert!(node.edges().map(|(mv, to)| (mv, to.state())).eq(edges));
        assert!(S::MOVES.iter().all(|&mv| node.cost(mv) == embedded.cost(mv)));
        assert_eq!(winnable.node(embedded.state()).is_some(), embedded.distance().is_some());
        for node in winnable.node(embedded.state()).into_iter().chain([node]) {
            assert_eq!((node.state(), node.is_goal()), (embedded.state(), embedded.is_goal()));
            assert_eq!((node.hint(), node.distance()), (embedded.hint(), embedded.distance()));
            let solution = node.solution().map(|steps| Vec::from_iter(steps.map(|(mv, to)| (mv, to.state()))));
            assert_eq!(solution, embedded.solution().map(|steps| steps.map(|(mv, to)| (mv, to.state())).collect()));
        }
    }
    assert_eq!(
        all.hardest().and_then(|node| node.distance()),
        S::GRAPH.nodes().filter_map(|node| node.distance()).max()
    );
}

#[test]
fn a_space_is_the_embedded_graph() {
    check::<missionaries::State>();
    check::<bridge::State>();
    check::<pegs::State>();
    check::<crate::mazes::whole::State>();
    check::<tangle::State>();
    check::<islands::State>();
    check::<wide::State>();
}

#[test]
fn a_space_follows_the_options_of_its_search() {
    let search = Search::new(missionaries::START);
    let back = search.until(|state| state == missionaries::START).explore().unwrap();
    assert!(back.node(missionaries::START).unwrap().is_goal());
    let lost = search.allow(|_, mv, _| mv != missionaries::Move::MM).winnable().unwrap();
    assert!(lost.is_empty() && lost.hardest().is_none() && lost.node(missionaries::START).is_none());
    assert_eq!(search.max_states(15).explore().unwrap_err(), NoSolution::OverBudget);
    assert_eq!(search.max_states(16).explore().unwrap().len(), 16);
    assert!(Search::from_all([missionaries::START; 0]).explore().unwrap().is_empty());
}
