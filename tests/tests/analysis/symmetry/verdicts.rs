//! Random protocols, proved with `symmetric` and without.

use std::collections::BTreeSet;
use std::ops::Range;

use solver_analysis::{ClaimKind, Clause, Culprit, Extent, Limits, Model, Options, Outcome, Proof, Size, Spec};
use solver_analysis::{Failure, Quantifier, WordStore, prove};
use solver_compiler::explore::{with_model, with_spec};
use solver_compiler::interpret::Machine;

use super::random_rules::protocol;

/// `SEEDS=0..5000` tries more.
fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return usual };
    let (first, end) = text.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

fn compiled(items: &str) -> solver_compiler::Compilation {
    solver_compiler::compile(format!("#[graph(test)] mod random {{ {items} }}").parse().unwrap(), |_| ())
}

/// Proves a module's claims on the interpreter, replays each trace, and hands the proof to `visit`.
fn proved<T>(
    compiled: &solver_compiler::Compilation,
    (extent, ends_at_failure): (Extent, bool),
    visit: impl Fn(&Spec<'_>, &mut dyn Model, Proof) -> T,
) -> T {
    let (module, built) = (&compiled.modules[0], &compiled.built[0]);
    let mut machine = Machine::new(built.plan.as_ref().unwrap(), &module.rules);
    let size = Size { states: 1 << 20, transitions: 1 << 30, bytes: 1 << 30 };
    let (limits, reports_counts) = (Limits { each: size, total: size, is_of_memory: false }, extent == Extent::Claims);
    let options = Options { extent, limits, ends_at_failure, known_unsolvable: false, reports_counts, wins: None };
    with_spec(module, &built.explored.as_ref().unwrap().starts, &mut |spec| {
        with_model(&module.rules, &mut machine, &mut |_| (), |model| {
            let proof = prove(spec, model, &mut WordStore::new(spec.words), None, options);
            proof.failures.iter().for_each(|failure| replay(spec, model, failure));
            visit(spec, model, proof)
        })
    })
}

/// What must not depend on symmetry, and how many states were kept.
fn findings(items: &str, extent: Extent) -> (BTreeSet<String>, u64) {
    let compiled = compiled(items);
    assert_eq!(compiled.errors().next(), None, "{items}");
    proved(&compiled, (extent, false), |spec, model, proof| {
        (summary(spec, model, &proof, extent == Extent::Claims), proof.progress.states)
    })
}

fn summary(spec: &Spec<'_>, model: &mut dyn Model, proof: &Proof, counts: bool) -> BTreeSet<String> {
    if proof.is_cut_short {
        return ["a fault".to_string()].into();
    }
    let mut facts = BTreeSet::new();
    for failure in &proof.failures {
        facts.insert(match failure.culprit {
            Culprit::Claim(claim) if spec.claims[claim].kind.is_invariant() => {
                // Of the ways of a `for` that differ only by a permutation, the nearest to fail is the one reported.
                let is_like = |other: &&Failure| {
                    matches!(other.culprit, Culprit::Claim(it) if spec.claims[it].text == spec.claims[claim].text)
                };
                let lengths = proof.failures.iter().filter(is_like).map(|it| it.trace.as_ref().unwrap().moves.len());
                format!("{} fails after {:?}", spec.claims[claim].text, lengths.min())
            }
            Culprit::Claim(claim) => format!("{}: {}", failure.message, spec.claims[claim].values),
            culprit => format!("{culprit:?}"),
        });
    }
    facts.extend(proof.warnings.iter().map(|warning| warning.message.clone()));
    if counts {
        facts.insert(format!("{:?}", (proof.progress.true_counts(), proof.progress.depth, &proof.unused_moves)));
    }
    if let Some(solution) = &proof.solutions[0] {
        let mut state = spec.roots[0].state.to_vec();
        solution
            .moves
            .iter()
            .for_each(|&mv| assert_eq!(model.step(&state.clone(), mv, &mut state), Ok(Outcome::Legal)));
        assert_eq!(model.is_goal(&state), Ok(true));
        facts.insert(format!("solved in {} for {}", solution.moves.len(), solution.cost));
    }
    facts
}

/// Requires that the trace of `failure` is made of real steps from a real start, and breaks the claim that it names.
fn replay(spec: &Spec<'_>, model: &mut dyn Model, failure: &Failure) {
    let Some(trace) = &failure.trace else { return };
    let mut next = spec.roots[trace.root].state.to_vec();
    assert_eq!(trace.state(0), next, "{failure}");
    for (place, &mv) in trace.moves.iter().enumerate() {
        assert_eq!(model.step(trace.state(place), mv, &mut next), Ok(Outcome::Legal), "{failure}");
        assert_eq!(trace.state(place + 1), next, "{failure}");
    }
    let Culprit::Claim(claim) = failure.culprit else { return };
    let (matches, quantifier) = match (spec.claims[claim].kind, &trace.moves[..]) {
        (ClaimKind::States(quantifier), _) => (model.matches(claim, Clause::First, &next), quantifier),
        (ClaimKind::Steps(quantifier), [before @ .., mv]) => {
            (model.matches_step(claim, trace.state(before.len()), *mv, &next), quantifier)
        }
        _ => return,
    };
    assert_eq!(matches, Ok(quantifier == Quantifier::Never), "{failure}");
}

#[test]
fn symmetry_changes_no_verdict_and_no_figure() {
    let (seeds, mut reduced) = (seeds(0..24), 0);
    for seed in seeds.clone() {
        let mut text = protocol(seed, false).text;
        let mut extent = Extent::Claims;
        if seed % 3 == 0 && text.contains("goal") {
            extent = Extent::Solutions;
            // With no claim, a solution is searched for.
            while let Some(at) = text.find("assert").filter(|_| seed % 2 == 1) {
                text.replace_range(at..=at + text[at..].find(';').unwrap(), "");
            }
        }
        let (by_classes, classes) = findings(&text, extent);
        let (plain, states) = findings(&text.replace("symmetric ", ""), extent);
        assert_eq!(by_classes, plain, "seed {seed}: {text}");
        reduced += u64::from(classes < states);
    }
    assert!(2 * reduced >= seeds.end - seeds.start, "only {reduced} graphs were reduced");
}

#[test]
fn each_rule_that_tells_nodes_apart_is_refused() {
    let mut refused = 0;
    for protocol in seeds(0..120).map(|seed| protocol(seed, true)).filter(|protocol| protocol.tells_nodes_apart) {
        let compiled = compiled(&protocol.text);
        let errors: Vec<_> = compiled.errors().collect();
        assert!(matches!(errors[..], [only] if only.message.contains("`symmetric`")), "{errors:?}\n{}", protocol.text);
        refused += 1;
    }
    assert!(refused > 50);
}

#[test]
fn raft_without_its_election_restriction_loses_a_committed_entry() {
    let file = include_str!("../../../../examples/puzzles/raft.rs").replace("LOGS = true", "LOGS = false");
    let rules = file.split_once("puzzle! {").unwrap().1.trim_end().strip_suffix('}').unwrap();
    let compiled = solver_compiler::compile(rules.parse().unwrap(), |_| ());
    let failures = proved(&compiled, (Extent::Claims, true), |_, _, proof| proof.failures);
    let [failure] = &failures[..] else { panic!("{failures:?}") };
    assert!(failure.notes[0].ends_with("A leader has every entry that was committed in an earlier term."));
    assert_eq!(failure.trace.as_ref().unwrap().moves.len(), 14);
}
