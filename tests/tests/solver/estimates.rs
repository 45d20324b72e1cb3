//! Rules with an `Estimate`.

use solver::{FaultKind, Means, NoSolution, Search, Solver};

use crate::solve;

solver::puzzle! {
    /// Nothing leads back from past the goal.
    #[graph(runtime)]
    mod climb {
        state { n: 0..=99 }
        moves { Step, Leap }
        start 0;
        goal  50;
        Try {
            Step s.n, if s.n < 99 = [s.n + 1];
            Leap s.n, if s.n < 93 = [s.n + 7];
            e._                   = Imposs;
        }
        Cost { Step s._ = 2; Leap s._ = 7; }
        Estimate { s.n, if s.n <= 50 = [50 - s.n]; s._ = Imposs; }

        #[graph(winnable)]
        variant winnable { start 40; }
        #[graph(solutions)]
        variant solved { level near = 44; }
        #[graph(runtime)]
        variant faulty { Estimate { s.n = [0 / (s.n - 14)]; } }
        /// It shuns 43, a leap from the goal.
        #[graph(runtime)]
        variant dear { Estimate { 43 = 99; s.n, if s.n <= 50 = [50 - s.n]; s._ = Imposs; } }
        #[graph(runtime)]
        variant lost { Estimate { 49 = Imposs; s._ = 0; } }
    }
}

#[test]
fn an_estimate_guides_the_search_and_is_named() {
    for n in [0, 9, 44, 50] {
        let state = climb::State::new(n).unwrap();
        let (guided, plain) = (Solver::new().solve(state).unwrap(), Search::new(state).cheapest().unwrap());
        assert_eq!((guided.cost(), guided.stats().means), (plain.cost(), Means::Estimate));
        assert!(n > 9 || guided.stats().expanded < plain.stats().expanded);
    }
    assert_eq!(solve(&Solver::new(), climb::State::new(51).unwrap()), (Err(NoSolution::Unsolvable), Means::Estimate));
}

#[test]
fn what_is_not_embedded_is_searched() {
    let winnable = |n| solve(&Solver::new(), climb::winnable::State::new(n).unwrap());
    let winnable = [43, 36, 51].map(winnable).map(|(answer, means)| (answer.ok().map(|it| it.cost()), means));
    assert_eq!(winnable, [(Some(7), Means::Graph), (Some(14), Means::Estimate), (None, Means::Estimate)]);

    let solved = [0, 44, 43].map(|n| Solver::new().solve(climb::solved::State::new(n).unwrap()).unwrap());
    let solved = solved.map(|it| (it.cost(), it.stats().means));
    assert_eq!(solved, [(51, Means::Graph), (12, Means::Graph), (7, Means::Estimate)]);
}

#[test]
fn a_fault_in_an_estimate_comes_with_the_way_to_it() {
    for (n, way) in [(0, "Leap Leap"), (14, "")] {
        let Err(NoSolution::Fault(fault)) = Solver::new().solve(climb::faulty::State::new(n).unwrap()) else {
            panic!("no fault from {n}");
        };
        let trace = fault.trace().unwrap();
        assert_eq!((&*trace.state, &*trace.path.join(" ")), ("14", way));
    }
}

#[test]
fn an_estimate_that_the_states_met_refute_is_a_fault() {
    fn refuted_at<T>(answer: Result<T, NoSolution>) -> String {
        let Err(NoSolution::Fault(fault)) = answer else { panic!("the estimate was trusted") };
        assert_eq!(fault.kind(), FaultKind::EstimateTooHigh);
        fault.trace().unwrap().state.clone()
    }
    for n in [36, 42, 43] {
        assert_eq!(refuted_at(Solver::new().solve(climb::dear::State::new(n).unwrap())), "43");
    }
    for n in [42, 48, 49] {
        let state = climb::lost::State::new(n).unwrap();
        assert_eq!(refuted_at(Solver::new().solve(state)), "49");
        assert_eq!(refuted_at(Search::new(state).winnable()), "49");
    }
}
