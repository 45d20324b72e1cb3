//! What the limits on exploring let through, and what is left unsaid after an error.

use solver_compiler::diagnostic::Diagnostic;

fn diagnostics(rules: &str) -> Vec<Diagnostic> {
    solver_compiler::compile(rules.parse().unwrap(), |_| ()).diagnostics
}

fn messages(rules: &str) -> Vec<String> {
    diagnostics(rules).into_iter().map(|diagnostic| diagnostic.message).collect()
}

/// A module whose states are the numbers below `SIZE`, and whose move `Go(k)` gives `next`.
fn ring(name: &str, size: u64, moves: u64, next: &str, items: &str) -> String {
    format!(
        "mod {name} {{
            const SIZE = {size};
            state {{ n: 0..=SIZE - 1 }}
            moves {{ Go(1..={moves}) }}
            start 0;
            Try {{ Go(s.k) s.n = [({next}) % SIZE]; }}
            {items}
        }}"
    )
}

#[test]
fn the_limit_on_states_is_exact() {
    let limited = |size| messages(&format!("#[graph(max_states = 100)] {}", ring("m", size, 1, "s.n + 1", "")));
    assert_eq!(limited(100), [""; 0]);
    assert_eq!(limited(101), ["`m` has more than 100 states"]);
}

#[test]
fn a_million_states_with_a_few_moves_build() {
    let rules = ring("m", 1_000_000, 3, "s.n + s.k * s.k", "goal 999; assert states == 1_000_000;");
    assert_eq!(messages(&rules), [""; 0]);
}

#[test]
fn fifty_thousand_states_with_two_hundred_moves_build() {
    let rules = ring("m", 50_000, 200, "s.n * 7 + s.k", "goal 999; assert transitions == 10_000_000;");
    assert_eq!(messages(&rules), [""; 0]);
}

#[test]
fn a_runaway_is_paid_for_once_and_hides_no_small_mistake() {
    let variants: String = (0..200).map(|number| format!("variant v{number} {{}}")).collect();
    let runaway = ring("m", 1 << 40, 1, "s.n + 1", &variants);
    let small = ring("small", 5, 1, "s.n + 1", "assert states == 4;");
    let [large, small] = &diagnostics(&(runaway + &small))[..] else { panic!("two errors") };
    assert_eq!(large.message, "`m` has more than 1,000,000 states");
    assert_eq!(small.message, "assertion failed in `small`: the graph has 5 states");
    let unexplored = large.details.last().unwrap();
    assert!((0..200).all(|number| unexplored.contains(&format!("`v{number}`"))), "{unexplored}");
}

#[test]
fn large_variants_hide_no_later_mistake() {
    let items = "goal 3;
        #[graph(max_states = 300_000)] variant a { const SIZE = 900_000; }
        #[graph(max_states = 300_000)] variant b { const SIZE = 900_000; }
        variant lost { const SIZE = 300_000; start 4; }";
    assert_eq!(
        messages(&ring("m", 5, 1, "s.n + 2", items)),
        [
            "no goal can be reached from the start of `lost`",
            "`a` has more than 300,000 states",
            "`b` has more than 300,000 states"
        ]
    );
}

#[test]
fn the_advice_on_steps_is_enough() {
    for (options, steps) in [("", 1), ("", 2_000), ("routes, ", 2_000), ("routes, ", 150_000)] {
        let rules = ring("m", 300, 2, "s.n + s.k", "Cost { Go(s.k) s._ = s.k; }");
        let errors = diagnostics(&format!("#[graph({options}max_steps = {steps})] {rules}"));
        let advice = errors[0].details.iter().find_map(|detail| detail.split('`').find(|it| it.contains("max_steps")));
        assert_eq!(advice.unwrap().contains("routes"), !options.is_empty());
        assert_eq!(messages(&format!("{} {rules}", advice.unwrap())), [""; 0]);
    }
}

#[test]
fn transitions_of_an_ordinary_cost_earn_their_steps() {
    // A low `max_states` leaves 120,000,000 steps, which these rules pass.
    let slowly = "Slowly(int) -> int { 0 = 0; s.n = <Slowly [s.n - 1]>; }";
    let rules = ring("m", 20_000, 4, "s.n + s.k + <Slowly [s.n % 2 + 200]>", slowly);
    assert_eq!(messages(&format!("#[graph(max_states = 20_000)] {rules}")), [""; 0]);
    let limited = messages(&format!("#[graph(max_steps = 120_000_000)] {rules}"));
    assert_eq!(limited, ["running the rules of `m` takes more than 120,000,000 steps"]);
}

#[test]
fn the_limit_on_states_holds_for_each_level() {
    let with = |most| {
        let rules = ring("m", 30, 1, "s.n + 3", "level One = 1; level Two = 2; assert states == 30;");
        messages(&format!("#[graph(max_states = {most})] {rules}"))
    };
    assert_eq!(with(10), [""; 0]);
    assert_eq!(with(9), ["`m` has more than 9 states"]);
}

#[test]
fn variants_that_fail_by_themselves_are_each_named() {
    let items = "goal 3; variant a { const SIZE = 6; start 4; } variant b { const SIZE = 8; start 4; }";
    assert_eq!(
        messages(&ring("m", 5, 1, "s.n + 2", items)),
        ["no goal can be reached from the start of `a`", "no goal can be reached from the start of `b`"]
    );
}

#[test]
fn a_move_is_called_unused_only_if_every_graph_was_explored() {
    let with = |variant| {
        messages(&format!(
            "mod m {{
                state {{ n: 0..=2 }}
                moves {{ Stay, Leave }}
                start 0;
                Try {{ Stay s.n = s.n; Leave 2 = 0; e._ = Imposs; }}
                {variant}
            }}"
        ))
    };
    assert_eq!(
        with("variant v { start 1; }"),
        [
            "the move `Leave` is not legal in any state of `m` or its variants",
            "this sentence does not apply in any state of `m` or its variants"
        ]
    );
    assert_eq!(with("variant v { start 2; }"), [""; 0]);
    assert_eq!(with("#[graph(runtime)] variant v { start 1; }"), [""; 0]);
}

/// The classic Klotski has 25,955 positions, and is solved in 116 steps of one cell.
#[test]
fn a_puzzle_written_with_loose_types_builds() {
    let klotski = r#"mod klotski {
        type Cell = '.' | 'o' | 'T' | 'B' | '<' | '>' | 'a'..='d';
        type Board = [Cell; 20];
        state { board: Board }
        moves { Slide(0..=19, -4 | -1 | 1 | 4) }
        start ("TabT" "BcdB" "T<>T" "BooB" "o..o");
        goal (e._^13 'a' e._);
        Try {
            Slide(s.at s.by) (e.1^s.at s.cell e.2), <Shape s.cell>: t.offsets t.cells, <Stays s.at s.by t.offsets>: T
                = <Put [s.at + s.by] t.offsets t.cells <Clear s.at t.offsets (e.1 s.cell e.2)>>;
            e._ = Imposs;
        }
        Shape(Cell) -> [int], [Cell] {
            'o' = (0) ("o"); 'T' = (0 4) ("TB"); '<' = (0 1) ("<>"); 'a' = (0 1 4 5) ("abcd"); s._ = Imposs;
        }
        Stays(int, int, [int]) -> T | F {
            s.at [-1] t._, if s.at % 4 == 0 = F;
            s.at 1 (e._ s.offset e._), if (s.at + s.offset) % 4 == 3 = F;
            e._ = T;
        }
        Clear(int, [int], Board) -> Board {
            s._ () t.board = t.board;
            s.at (s.offset e.rest) (e.1^[s.at + s.offset] s._ e.2) = <Clear s.at (e.rest) (e.1 '.' e.2)>;
            e._ = Imposs;
        }
        Put(int, [int], [Cell], Board) -> Board {
            s._ () () t.board = t.board;
            s.at (s.offset e.rest) (s.cell e.cells) (e.1^[s.at + s.offset] '.' e.2)
                = <Put s.at (e.rest) (e.cells) (e.1 s.cell e.2)>;
            e._ = Imposs;
        }
        assert states == 25_955;
        assert shortest == 116;
    }"#;
    assert_eq!(messages(klotski), [""; 0]);
}
