//! Several starts, events, fairness and claims with a `for`.

use solver_compiler::rules::{Claim, Rules};

use crate::{messages, resolved};

const MACHINE: &str = "state { n: 0..=3 } moves { Probe, Pass(0..=1, bool) } events { Lose(0..=1) } Try { e._ = 0; }";

/// The rules of the innermost first variant.
#[track_caller]
fn rules(items: &str) -> Rules {
    let compilation = resolved(&format!("{MACHINE} {items}"));
    assert_eq!(messages(&compilation), [""; 0]);
    std::iter::successors(compilation.modules.first(), |module| module.variants.first()).last().unwrap().rules.clone()
}

fn groups(items: &str) -> Vec<Vec<u64>> {
    rules(&format!("start 0; {items}")).fairness.into_iter().map(|group| group.moves).collect()
}

#[test]
fn starts_come_in_the_order_written_and_a_variant_replaces_them_all() {
    let starts = |rules: Rules| rules.starts.iter().map(|start| rules.show(&start.state)).collect::<Vec<_>>();
    let written = "start 3; start for s.n in 0..=2, if s.n != 1 => { n: s.n };";
    assert_eq!(starts(rules(written)), ["3", "0", "2"]);
    assert_eq!(starts(rules(&format!("{written} variant v {{ start 1; }}"))), ["1"]);
}

#[test]
fn events_follow_the_moves() {
    let rules = rules("start 0; variant v { moves { Probe } }");
    let entries: Vec<_> = rules.moves.entries.iter().map(|entry| (&*entry.name.text, entry.is_event)).collect();
    assert_eq!(entries, [("Probe", false), ("Lose", true)]);
}

#[test]
fn each_value_of_the_named_variables_makes_a_group() {
    assert_eq!(groups("fair e._;"), [vec![0, 1, 2, 3, 4, 5, 6]]);
    assert_eq!(groups("fair strong Pass(s.p s._);"), [[1, 2], [3, 4]]);
    assert_eq!(groups("fair Probe | Pass(s.p true) | Lose(s.p);"), [[0, 2, 5], [0, 4, 6]]);
    assert_eq!(groups("fair Probe; fair Lose(1); variant v { events {} }"), [[0]]);
    assert_eq!(groups("fair Probe; variant v { fair Lose(0 | 1); }"), [[5, 6]]);
}

#[test]
fn a_claim_with_a_for_is_one_claim_for_each_way() {
    let rules = rules(
        "start 0;\n/// It comes\n/// back.\nassert for s.n in 1..=2 => whenever s.n eventually if state.n < s.n;
         assert reachable step Probe 0; assert always step if next.n == 0; variant v {}",
    );
    let bindings: Vec<_> = rules.assertions.iter().map(|assertion| assertion.bindings.join(", ")).collect();
    assert_eq!(bindings, ["s.n = 1", "s.n = 2", ""]);
    assert_eq!(rules.assertions[0].docs, "It comes\nback.");
}

#[test]
fn a_name_in_one_module_hides_no_keyword_in_another() {
    let first =
        "mod a { state { gait: step | run } moves { Go } start run; Try { e._ = step; } assert reachable step; }";
    let second = format!("mod b {{ {MACHINE} start 0; assert never step if next.n == 1; }}");
    assert_eq!(messages(&solver_compiler::resolved(format!("{first} {second}").parse().unwrap())), [""; 0]);
}

#[test]
fn only_what_a_state_can_hold_hides_the_keyword_step() {
    for (items, is_about_steps) in [
        ("state { n: 0..=1 } moves { step, stop } start 0; fair step | stop; assert reachable step e._;", true),
        ("type Step = [0..=1; 1]; state { n: Step } moves { step } start (0); assert reachable step e._;", true),
        ("state { n: [0..=1; 1], gait: run | step } moves { Go } start (0) run; assert reachable step e._;", false),
        ("type Gait = step; state { gait: Gait } moves { Go } start step; assert reachable step e._;", false),
        ("const step = 1; state { n: 0..=1 } moves { Go } start 0; assert reachable step e._;", false),
    ] {
        let compilation = resolved(&format!("{items} Try {{ s._ e.state = e.state; }}"));
        let claim = &compilation.modules[0].rules.assertions[0].claim;
        assert_eq!(matches!(claim, Claim::Steps(..)), is_about_steps, "{items}");
    }
}
