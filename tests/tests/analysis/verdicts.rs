//! Every verdict equals that of brute force, and every trace replays.

use solver_analysis::{
    ClaimKind, Comparison, Culprit, Ending, Extent, Figure, Proof, Quantifier, Store, Temporal, Trace,
};

use crate::brute_force::Step;
use crate::random::{Table, has, members};

pub fn tables(count: u64) -> impl Iterator<Item = Table> {
    (0..count).map(Table::random)
}

/// The steps of a trace, which must be legal and begin at its root.
pub fn replay(table: &Table, trace: &Trace) -> Vec<Step> {
    let state = |moves| Table::unpack(trace.state(moves));
    assert_eq!(state(0), table.roots[trace.root]);
    let steps = trace.moves.iter().enumerate().map(|(place, &mv)| (state(place), mv as usize, state(place + 1)));
    steps.inspect(|step| assert!(table.steps(1 << step.0).contains(step), "{table:?}")).collect()
}

pub fn failed_claims(proof: &Proof) -> Vec<usize> {
    let claim = |culprit| if let Culprit::Claim(claim) = culprit { Some(claim) } else { None };
    proof.failures.iter().filter_map(|failure| claim(failure.culprit)).collect()
}

#[test]
fn claims_about_runs() {
    let (mut held, mut paused, mut looped) = (0, 0, 0);
    for table in tables(3000).map(|table| Table { goals: 0, ..table }) {
        for claim in [Temporal::Eventually, Temporal::LeadsTo, Temporal::EventuallyAlways] {
            let (proof, _) = table.prove(&[ClaimKind::Runs(claim)], Extent::Claims);
            assert_eq!(proof.failures.is_empty(), table.every_fair_run(claim), "{claim:?} of {table:?}");
            let Some(failure) = proof.failures.first() else {
                held += usize::from(table.reachable() & !table.test & table.trigger != 0);
                continue;
            };
            let trace = failure.trace.as_ref().unwrap();
            let steps = replay(&table, trace);
            let states: Vec<_> = (0..=steps.len()).map(|moves| Table::unpack(trace.state(moves))).collect();
            let entry = if let Ending::Loops(entry) = trace.ending { entry } else { steps.len() };
            *(if trace.ending == Ending::Pauses { &mut paused } else { &mut looped }) += 1;
            assert_eq!(states[entry], states[steps.len()]);
            assert!(table.is_fair(Table::set_of(&states[entry..]), &steps[entry..]), "{failure}\n{table:?}");
            let avoids_from = |first: usize| Table::set_of(&states[first..]) & table.test == 0;
            let is_broken = match claim {
                Temporal::Eventually => avoids_from(0),
                Temporal::LeadsTo => (0..=entry).any(|first| has(table.trigger, states[first]) && avoids_from(first)),
                Temporal::EventuallyAlways => Table::set_of(&states[entry..]) & !table.test != 0,
            };
            assert!(is_broken, "{failure}\n{table:?}");
        }
    }
    assert!(held > 500 && paused > 500 && looped > 500, "{held} {paused} {looped}");
}

#[test]
fn claims_about_states_and_steps() {
    let quantifiers = [Quantifier::Never, Quantifier::Always, Quantifier::Reachable];
    let claims = [quantifiers.map(ClaimKind::States), quantifiers.map(ClaimKind::Steps)].concat();
    for table in tables(500).map(|table| Table { goals: 0, ..table }) {
        let states: Vec<_> = members(table.reachable()).map(|state| has(table.test, state)).collect();
        let steps = table.steps(table.reachable()).into_iter().map(|(from, mv, to)| table.step_matches(from, mv, to));
        let fails =
            [states, steps.collect()].map(|all| [all.contains(&true), all.contains(&false), !all.contains(&true)]);
        let [kept, streamed] = [Extent::Graph, Extent::Claims].map(|extent| table.prove(&claims, extent).0);
        assert_eq!(kept.failures, streamed.failures);
        let mut failed = failed_claims(&kept);
        failed.sort();
        assert_eq!(failed, Vec::from_iter((0..6).filter(|claim| fails[claim / 3][claim % 3])), "{table:?}");
        for failure in &kept.failures {
            let (Culprit::Claim(claim), Some(trace)) = (failure.culprit, &failure.trace) else { continue };
            let matches = match replay(&table, trace).last() {
                Some(&(from, mv, to)) if claim >= 3 => table.step_matches(from, mv, to),
                _ => has(table.test, Table::unpack(trace.last())),
            };
            assert_eq!(matches, claim % 3 == 0, "{failure}\n{table:?}");
        }
    }
}

#[test]
fn figures() {
    for table in tables(500) {
        let (all, solutions) = (table.reachable(), table.solutions(table.roots[0]));
        let Some(best) = solutions.first() else { continue };
        let ties = solutions.iter().filter(|other| (other.cost, other.moves.len()) == (best.cost, best.moves.len()));
        let figures = [
            (Figure::States, members(all).count()),
            (Figure::Transitions, table.steps(all).len()),
            (Figure::Goals, members(all & table.goals).count()),
            (Figure::Shortest, best.cost as usize),
            (Figure::Solutions, ties.count()),
            (Figure::Depth, table.depth()),
            (Figure::DeadEnds, members(all).filter(|&state| table.best(state).is_none()).count()),
            (Figure::Deadlocks, members(all & !table.goals).filter(|state| table.steps(1 << state).is_empty()).count()),
        ];
        for (figure, value) in figures {
            let claims =
                [Comparison::Equal, Comparison::NotEqual].map(|is| ClaimKind::Figure(figure, is, value as i64));
            let (proof, _) = table.prove(&claims, Extent::Claims);
            assert_eq!(failed_claims(&proof), [1], "{figure:?} of {table:?}");
            proof.failures.iter().flat_map(|failure| &failure.trace).for_each(|trace| _ = replay(&table, trace));
        }
    }
}

/// The table with an estimate that is never too high, but may be anything below that.
fn with_estimate(table: &Table, seed: u64) -> Table {
    let mut rng = fastrand::Rng::with_seed(seed);
    let estimate = |state| match table.best(state) {
        Some(best) => Some(rng.u64(..=best.cost)),
        None => rng.bool().then(|| rng.u64(..9)),
    };
    Table { estimates: Some((0..table.next.len()).map(estimate).collect()), ..table.clone() }
}

#[test]
fn every_extent_finds_the_best_solutions_and_the_lost_roots() {
    for table in tables(600).zip(0..).flat_map(|(table, seed)| [with_estimate(&table, seed), table]) {
        let best: Vec<_> = table.roots.iter().map(|&root| table.best(root)).collect();
        let lost_start = best[..table.starts].contains(&None).then_some(Culprit::Goal);
        let lost_levels = (table.starts..best.len()).filter(|&root| best[root].is_none()).map(Culprit::Root);
        let lost: Vec<_> = lost_start.into_iter().chain(lost_levels).collect();
        for extent in [Extent::Claims, Extent::Graph, Extent::Winnable, Extent::Solutions] {
            let (proof, _) = table.prove(&[], extent);
            let found: Vec<_> = proof.failures.iter().map(|failure| failure.culprit).collect();
            assert!(found.len() == lost.len() && lost.iter().all(|it| found.contains(it)), "{extent:?} {table:?}");
            let mut kept = [0].into_iter().chain(table.starts..best.len());
            assert!(extent == Extent::Claims || kept.all(|it| proof.solutions[it] == best[it]), "{extent:?} {table:?}");
        }
        let (proof, _) = table.prove(&[ClaimKind::Unsolvable], Extent::Claims);
        assert_eq!(failed_claims(&proof).is_empty(), best[..table.starts].iter().all(Option::is_none));
    }
}

#[test]
fn the_winnable_graph_holds_just_the_states_that_can_win() {
    let any_size = [ClaimKind::Figure(Figure::States, Comparison::Greater, 0)];
    for (table, seed) in tables(600).zip(0..) {
        let table = with_estimate(&table, seed);
        let (proof, store) = table.prove(&any_size[..seed as usize % 2], Extent::Winnable);
        let mut words = vec![0; store.count() * table.words];
        store.read(0, &mut words);
        let (states, solved): (Vec<_>, _) =
            (words.chunks(table.words).map(Table::unpack).collect(), proof.solved.unwrap());
        let is_kept = |&state: &usize| table.best(state).is_some() || state == table.roots[0];
        assert_eq!(Table::set_of(&states), Table::set_of(&Vec::from_iter(members(table.reachable()).filter(is_kept))));
        for (node, &state) in states.iter().enumerate() {
            assert_eq!(solved.solution(node), table.best(state), "{table:?}");
            let edges = solved.graph.edges_of(node);
            let edges =
                edges.map(|edge| (state, solved.graph.mv(edge) as usize, states[solved.graph.targets[edge] as usize]));
            assert!(edges.eq(table.steps(1 << state).into_iter().filter(|step| table.best(step.2).is_some())));
        }
    }
}

#[test]
fn an_estimate_that_is_too_high_is_refuted() {
    for (table, seed) in tables(300).zip(0..) {
        let mut table = with_estimate(&table, seed);
        let Some((state, best)) = members(table.reachable()).filter_map(|it| Some((it, table.best(it)?))).last() else {
            continue;
        };
        table.estimates.as_mut().unwrap()[state] = (seed % 2 == 0).then_some(best.cost + 1);
        let (proof, _) = table.prove(&[], Extent::Graph);
        let failure = proof.failures.iter().find(|failure| failure.culprit == Culprit::Estimate).unwrap();
        assert_eq!(Table::unpack(failure.trace.as_ref().unwrap().last()), state);
    }
}

#[test]
fn an_estimate_that_spoils_a_solution_by_one_move_is_refuted() {
    let (mut refuted, mut trusted) = (0, 0);
    for (table, seed) in tables(3000).zip(0..) {
        let mut table = with_estimate(&Table { roots: vec![table.roots[0]], starts: 1, ..table }, seed);
        let Some(best) = table.best(table.roots[0]).filter(|best| !best.moves.is_empty()) else { continue };
        // The state that is wronged lies on the best solution, one move before its end or else anywhere.
        let is_last = seed % 4 < 2;
        let way = &best.moves[..if is_last { best.moves.len() - 1 } else { 0 }];
        let state = way.iter().fold(table.roots[0], |state, &mv| table.next[state][mv as usize].unwrap().0);
        table.estimates.as_mut().unwrap()[state] = (seed % 2 == 0).then_some(50);
        for extent in [Extent::Winnable, Extent::Solutions] {
            let (proof, _) = table.prove(&[], extent);
            let is_refuted = proof.failures.iter().any(|failure| failure.culprit == Culprit::Estimate);
            assert!(is_refuted || !is_last, "{extent:?} {table:?}");
            *(if is_refuted { &mut refuted } else { &mut trusted }) += 1;
        }
    }
    assert!(refuted > 1000 && trusted > 10, "{refuted} {trusted}");
}
