//! What the compiler makes of claims about levels, of bounds and of `next`, and of what is large or vacuous.

use solver_compiler::{Compilation, compile};

fn compiled(rules: &str) -> Compilation {
    compile(rules.parse().unwrap(), |_| ())
}

fn messages(rules: &str) -> Vec<String> {
    compiled(rules).diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
}

/// A line on which `Up` goes on by two, towards 9.
fn line(mode: &str, items: &str) -> String {
    format!(
        "{mode} mod m {{
            state {{ n: 0..=11 }}
            moves {{ Up }}
            start 1;
            goal 9;
            Try {{ Up s.n, if s.n < 10 = [s.n + 2]; e._ = Imposs; }}
            {items}
        }}"
    )
}

const EXPLORING: [&str; 3] = ["", "#[graph(winnable)]", "#[graph(solutions)]"];

#[test]
fn claims_about_levels_hold_in_every_mode_and_are_not_inherited() {
    let items = "level Near = 7; level Even = 2; const FAR = 4;
        assert level Near => shortest == 1; assert level Near => solves Up; assert level Even => unsolvable;
        assert levels => for s.n in 0..=1 => never s.n; assert for s.n in 0..=1 => level Near => never [s.n + FAR];
        assert level Near => needs step Up 7; assert level Even => deadlocks == 1; assert level Near => never 5;
        variant v { level Near = 1; }";
    for mode in EXPLORING {
        let compilation = compiled(&line(mode, items));
        assert_eq!(compilation.diagnostics, [], "{mode}");
        let solutions = &compilation.built[0].explored.as_ref().unwrap().graph.as_ref().unwrap().level_solutions;
        assert!(matches!(solutions[..], [Some(_), None]));
        let failed = messages(&line(mode, "level A = 3; level B = 7; level C = 9; assert levels => needs 5;"));
        let named = Vec::from_iter(failed.iter().map(|message| message.split('`').nth(1).unwrap()));
        assert_eq!(named, ["B", "C"], "{mode}");
    }
}

#[test]
fn a_claim_about_one_level_explores_no_other_in_full() {
    // Past its goal, the level `Endless` has more states than are allowed.
    let rules = "mod m {
        state { n: 0..=999 } moves { Up } start 0; goal 1; goal 101; level Short = 0; level Endless = 100;
        Try { Up s.n, if s.n != 5 && s.n < 999 = [s.n + 1]; e._ = Imposs; }
        Estimate { s.n, if s.n > 102 = Imposs; s._ = 0; }
        assert level Short => states == 6;
    }";
    for mode in ["winnable", "solutions"] {
        assert_eq!(messages(&format!("#[graph({mode}, max_states = 50)] {rules}")), [""; 0]);
    }
}

#[test]
fn needs_is_an_error_where_there_is_no_solution() {
    let lost = |claims| messages(&line("", &format!("level Even = 2; {claims}")));
    let nothing = "the level `Even` has no solution, so `needs` says nothing";
    for claim in ["assert needs 9;", "assert level Even => needs 9;"] {
        let [message] = &lost(format!("assert level Even => unsolvable; {claim}"))[..] else { panic!("{claim}") };
        assert!(message.ends_with(nothing), "{message}");
        assert_eq!(lost(claim.into()), ["no goal can be reached from the level `Even` of `m`"]);
    }
}

#[test]
fn a_variant_inherits_a_bound_or_replaces_it() {
    let items = "bound if state.n < 10;
        #[graph(test)] #[drop_invariants] variant kept { start 11; }
        #[graph(test)] variant replaced { start 11; bound {..}; }";
    assert_eq!(messages(&line("#[graph(test)]", items)), ["the start of `kept` is outside the bound"]);
}

#[test]
fn the_new_words_are_still_names() {
    let rules = "mod m {
        const next = 1;
        state { bound: bound | needs, level: 0..=1 } moves { levels } start bound 0;
        Try { levels bound s._ = needs next; e._ = Imposs; }
        assert always step levels { bound: bound }, if next.level == next;
    }";
    assert_eq!(messages(rules), [""; 0]);
    assert_eq!(messages(&line("", "bound(int) -> int { s.n = s.n; } assert never if <bound state.n> == 0;")), [""; 0]);
}

#[test]
fn next_is_the_whole_state_after_a_step() {
    let done = "Done(State) -> bool { 9 = true; {..} = false; }";
    for (claim, holds) in [
        ("always step e._, if <Done next> == (state.n == 7)", true),
        ("reachable step Up 3, next: { n: 5 }", true),
        ("never step s._ next", true),
        ("never step if <Done next>", false),
    ] {
        let messages = messages(&line("", &format!("#[allow(unused)] {done} assert {claim};")));
        assert_eq!(messages.is_empty(), holds, "{claim}: {messages:?}");
    }
}

#[test]
fn only_a_claim_that_tests_nothing_is_called_vacuous() {
    for (claim, warnings) in [
        ("whenever 2 eventually 9", 1),
        ("for s.n in 0..=1 => whenever s.n eventually s.n", 0),
        ("never if any(for s.i in 12..=state.n => s.i == 3)", 1),
        ("never if any(for s.i in 12..=state.n, if s.i == 3)", 1),
        ("never if any(for s.i in 0..=state.n, if s.i == 12)", 0),
        ("reachable if all(for s.i in 0..=3, if s.i > state.n => s.i > 1)", 0),
        ("always if all(for s.i in 1..=0 => all(for s.j in 1..=2 => s.i < s.j))", 1),
        ("always if state.n == 1 || all(for s.i in 0..=4 / (state.n - 1) => s.i < 3)", 0),
    ] {
        // A variant says nothing more of what it inherits.
        let messages = messages(&line("", &format!("assert {claim}; variant v {{ start 3; }}")));
        assert!(
            messages.len() == warnings && messages.iter().all(|it| it.contains("tests nothing")),
            "{claim}: {messages:?}"
        );
    }
    assert_eq!(messages(&line("", "#[allow(unused)] assert whenever 2 eventually 9;")), [""; 0]);
}

#[test]
fn a_false_claim_comes_alone_where_the_graph_is_too_large() {
    for claim in ["never 8", "always step if next.n != 8", "deadlocks == 0"] {
        let rules = format!(
            "#[graph(max_states = 100)] mod m {{
                state {{ n: 0..=999 }} moves {{ Up, Skip }} start 0;
                Try {{ Up 3 = Imposs; Up s.n = [s.n + 1]; Skip 2 = 4; e._ = Imposs; }}
                assert {claim};
            }}"
        );
        assert!(matches!(&messages(&rules)[..], [only] if only.starts_with("assertion failed")), "{claim}");
    }
}

#[test]
fn many_starts_take_work_in_proportion() {
    for (mode, start) in ["", "winnable,", "solutions,"].into_iter().flat_map(|it| [(it, "s.i"), (it, "[N + 1 - s.i]")])
    {
        let rules = format!(
            "#[graph({mode} max_steps = 2_000_000)] mod m {{
                const N = 5000; state {{ n: 0..=N }} moves {{ Down }} start for s.i in 1..=N => {start}; goal 0;
                Try {{ Down 0 = 0; Down s.n = [s.n - 1]; }}
            }}"
        );
        assert_eq!(messages(&rules), [""; 0], "{mode} {start}");
    }
}

#[test]
#[ignore = "slow"]
fn transitions_do_not_earn_steps_for_ever() {
    let rules = "mod m {
        state { n: 0..=999_999 } moves { Go(1..=4) } start 0;
        Try { Go(s.k) s.n = [(s.n + s.k + <Slowly [s.n % 2 + 200]>) % 1_000_000]; }
        Slowly(int) -> int { 0 = 0; s.n = <Slowly [s.n - 1]>; }
    }";
    assert_eq!(messages(rules), ["running the rules of `m` takes more than 2,000,000,000 steps"]);
}

#[test]
fn a_level_that_is_too_large_is_offered_only_what_levels_accept() {
    let compilation = compiled(&line("#[graph(solutions, max_states = 2)]", "level Far = 1;"));
    let advice = compilation.diagnostics[0].to_string();
    assert!(advice.contains("#[graph(test)]") && !advice.contains("runtime"), "{advice}");
}
