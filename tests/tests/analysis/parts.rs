//! The claims about a part of a graph: a level's own, what lies within a bound, and what solutions pass.

use solver_analysis::{ClaimKind, Comparison, Culprit, Ending, Extent, Figure, Quantifier, Scope, Temporal, simulate};

use crate::random::{Set, Table, has, members};
use crate::verdicts::{failed_claims, replay, tables};

const EXTENTS: [Extent; 4] = [Extent::Claims, Extent::Graph, Extent::Winnable, Extent::Solutions];
const RUNS: [Temporal; 3] = [Temporal::Eventually, Temporal::LeadsTo, Temporal::EventuallyAlways];

/// The claims that one state or one step decides.
fn invariants() -> Vec<ClaimKind<'static>> {
    let quantifiers = [Quantifier::Never, Quantifier::Always, Quantifier::Reachable];
    [quantifiers.map(ClaimKind::States), quantifiers.map(ClaimKind::Steps)].concat()
}

impl Table {
    /// The least cost of a solution from `root` that does not meet a `needs`, if there is one.
    fn cost_without(&self, root: usize, of_steps: bool) -> Option<u64> {
        let avoids = |moves: &[u64]| {
            let mut state = root;
            (of_steps || !has(self.test, root))
                && moves.iter().all(|&mv| {
                    let (from, to) = (state, self.next[state][mv as usize].unwrap().0);
                    state = to;
                    !(if of_steps { self.step_matches(from, mv as usize, to) } else { has(self.test, to) })
                })
        };
        self.solutions(root).into_iter().find(|solution| avoids(&solution.moves)).map(|solution| solution.cost)
    }

    /// This table with a random bound that holds its roots, and the states within it that can be reached.
    fn bounded(self, seed: u64) -> (Self, Set) {
        let mut rng = fastrand::Rng::with_seed(!seed);
        let bound = rng.u32(..) | rng.u32(..) | Self::set_of(&self.roots);
        let inside = self.reach(Self::set_of(&self.roots), bound);
        (Self { bound: Some(bound), ..self }, inside)
    }

    /// Whether each of `invariants` fails, where only the states `inside` are expanded.
    fn broken_invariants(&self, inside: Set) -> Vec<bool> {
        let steps = self.steps(inside);
        let met = steps.iter().fold(inside, |met, step| met | 1 << step.2);
        let matches = |&(from, mv, to): &_| self.step_matches(from, mv, to);
        let is_reached = steps.iter().any(|step| has(inside, step.2) && matches(step));
        let of_states = [met & self.test != 0, met & !self.test != 0, inside & self.test == 0];
        [of_states, [steps.iter().any(matches), !steps.iter().all(matches), !is_reached]].concat()
    }

    /// The sets of states among `lasting` that a fair run can keep coming to.
    fn fair_sets(&self, lasting: Set) -> impl Iterator<Item = Set> {
        (1..1 << self.next.len()).filter(move |&set| {
            let inner = || Vec::from_iter(self.steps(set).into_iter().filter(|step| has(set, step.2)));
            set & !lasting == 0 && self.is_fair(set, &inner()) && members(set).all(|it| self.reach(1 << it, set) == set)
        })
    }
}

#[test]
fn needs() {
    let (mut held, mut failed) = (0, 0);
    for (table, seed) in tables(2000).zip(0..).filter(|(it, _)| it.roots.iter().all(|&root| it.best(root).is_some())) {
        for (of_steps, kind) in [ClaimKind::States, ClaimKind::Steps].into_iter().enumerate() {
            let (proof, _) = table.prove(&[kind(Quantifier::Needs)], EXTENTS[seed % 4]);
            let round = table.roots.iter().find_map(|&root| table.cost_without(root, of_steps == 1));
            let cost = |(from, mv, _): (usize, usize, _)| u64::from(table.next[from][mv].unwrap().1);
            let shown = proof.failures.first().map(|it| replay(&table, it.trace.as_ref().unwrap()));
            assert_eq!(shown.map(|steps| steps.into_iter().map(cost).sum()), round, "{of_steps} {table:?}");
            *(if round.is_some() { &mut failed } else { &mut held }) += 1;
        }
    }
    assert!(held > 200 && failed > 200, "{held} {failed}");
}

#[test]
fn a_claim_about_a_level_is_that_of_a_puzzle_with_no_other_start() {
    let figures = [Figure::States, Figure::Depth, Figure::Shortest, Figure::DeadEnds];
    let mut kinds = [invariants(), RUNS.map(ClaimKind::Runs).into()].concat();
    kinds.extend(figures.map(|figure| ClaimKind::Figure(figure, Comparison::Less, 2)));
    kinds.extend([ClaimKind::States(Quantifier::Needs), ClaimKind::Steps(Quantifier::Needs), ClaimKind::Solves(&[0])]);
    let mut failures = 0;
    for (table, seed) in tables(3000).zip(0..).filter(|(it, _)| it.roots.iter().all(|&root| it.best(root).is_some())) {
        let (claim, last) = ([kinds[seed / 8 % kinds.len()]], table.roots.len() - 1);
        let is_each = seed & 4 == 0 || last < table.starts;
        let fails_alone = |&root: &usize| {
            let alone = Table { roots: vec![table.roots[root]], starts: 1, ..table.clone() };
            !alone.prove(&claim, Extent::Claims).0.failures.is_empty()
        };
        let expected = Vec::from_iter((if is_each { table.starts } else { last }..=last).filter(fails_alone));
        let scope = if is_each { Scope::Levels } else { Scope::Level(last) };
        let (proof, _) = Table { scope, ..table.clone() }.prove(&claim, EXTENTS[seed % 4]);
        assert_eq!(Vec::from_iter(proof.failures.iter().map(|it| it.level.unwrap())), expected, "{claim:?} {table:?}");
        proof.failures.iter().flat_map(|failure| &failure.trace).for_each(|trace| _ = replay(&table, trace));
        failures += expected.len();
    }
    assert!(failures > 300, "{failures}");
}

#[test]
fn a_level_that_is_claimed_unsolvable_must_be_so() {
    for (table, seed) in tables(1000).zip(0..) {
        let (proof, _) =
            Table { scope: Scope::Levels, ..table.clone() }.prove(&[ClaimKind::Unsolvable], EXTENTS[seed % 4]);
        let blamed = proof.failures.iter().filter(|failure| failure.culprit != Culprit::Goal).map(|it| it.level);
        let won = (table.starts..table.roots.len()).filter(|&root| table.best(table.roots[root]).is_some());
        assert!(blamed.eq(won.map(Some)), "{table:?}");
    }
}

#[test]
fn a_bound_checks_what_lies_just_outside_and_counts_what_lies_inside() {
    for (table, seed) in tables(1000).zip(0..) {
        let (table, inside) = Table { goals: 0, ..table }.bounded(seed);
        let steps = table.steps(inside);
        let figures = [
            (Figure::States, members(inside).count()),
            (Figure::Transitions, steps.iter().filter(|step| has(inside, step.2)).count()),
            (Figure::Deadlocks, members(inside).filter(|state| table.steps(1 << state).is_empty()).count()),
        ];
        let figures = figures.map(|(figure, value)| ClaimKind::Figure(figure, Comparison::Equal, value as i64));
        let (proof, _) = table.prove(&[invariants(), figures.into()].concat(), Extent::Claims);
        let (mut failed, broken) = (failed_claims(&proof), table.broken_invariants(inside));
        failed.sort();
        assert_eq!(failed, Vec::from_iter((0..6).filter(|&claim| broken[claim])), "{table:?}");
        for trace in proof.failures.iter().flat_map(|failure| &failure.trace) {
            assert!(replay(&table, trace).iter().all(|step| has(inside, step.0)));
        }
    }
}

#[test]
fn a_goal_must_be_reached_within_the_bound() {
    for (table, seed) in tables(1000).zip(0..) {
        let (table, inside) = Table { first_event: table.moves(), ..table }.bounded(seed);
        let is_won = table.roots.iter().all(|&root| table.reach(1 << root, inside) & table.goals != 0);
        assert_eq!(table.prove(&[], Extent::Claims).0.failures.is_empty(), is_won, "{table:?}");
    }
}

#[test]
fn no_claim_about_runs_holds_just_because_they_leave_the_bound() {
    let mut seen = [0; 3];
    for (table, seed) in tables(2000).zip(0..) {
        let (table, inside) = Table { goals: 0, ..table }.bounded(seed);
        for claim in RUNS {
            let open = inside & !table.test;
            let waiting = match claim {
                Temporal::Eventually => table.reach(Table::set_of(&table.roots) & open, open),
                Temporal::LeadsTo => table.reach(table.trigger & open, open),
                Temporal::EventuallyAlways => inside,
            };
            let lasting = table.fair_sets(inside).fold(0, |all, set| all | set);
            let is_false = table.fair_sets(waiting).any(|set| set & open != 0);
            let is_stranded = |state: usize| {
                let leaves = table.steps(1 << state).iter().any(|step| !has(inside, step.2));
                has(waiting, state) && leaves && table.reach(1 << state, inside) & lasting == 0
            };
            let (proof, _) = table.prove(&[ClaimKind::Runs(claim)], Extent::Claims);
            let trace = proof.failures.first().map(|failure| failure.trace.as_ref().unwrap());
            let verdict = trace.map_or(0, |trace| if trace.ending == Ending::Stops { 1 } else { 2 });
            let expected = if is_false { 2 } else { usize::from(members(inside).any(is_stranded)) };
            assert_eq!(verdict, expected, "{claim:?} {table:?}");
            if let Some(trace) = trace {
                assert!(replay(&table, trace).iter().all(|step| has(inside, step.2)));
                assert!(is_false || is_stranded(Table::unpack(trace.last())));
            }
            seen[verdict] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn simulation_finds_only_what_is_false_and_nearly_all_of_that() {
    let (mut found, mut missed) = (0, 0);
    for (table, seed) in tables(300).zip(0..) {
        let (table, inside) = table.bounded(seed);
        let claim = [0, 1, 3, 4][seed as usize % 4];
        let run = || {
            table.analyse(&invariants()[claim..=claim], Extent::Roots, &mut |spec, model, it| {
                simulate(spec, model, it, seed)
            })
        };
        let (failures, is_false) = (run().failures, table.broken_invariants(inside)[claim]);
        let Some(failure) = failures.first() else {
            missed += usize::from(is_false);
            continue;
        };
        let trace = failure.trace.as_ref().unwrap();
        let steps = replay(&table, trace);
        let matches = match steps.last() {
            Some(&(from, mv, to)) if claim >= 3 => table.step_matches(from, mv, to),
            _ => has(table.test, Table::unpack(trace.last())),
        };
        assert!(is_false && matches == (claim % 3 == 0) && steps.len() <= table.next.len(), "{failure}\n{table:?}");
        assert_eq!(run().failures, failures);
        found += 1;
    }
    assert!(found > 100 && missed < 3, "{found} {missed}");
}
