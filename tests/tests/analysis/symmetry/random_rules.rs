//! Writes random protocols over three nodes and two data.

use fastrand::Rng;

/// For each `$kind`: ways to write one that treat nodes alike, and then ways that do not.
const GRAMMAR: &[(&str, &[&str], &[&str])] = &[
    (
        "node",
        &["s.i", "s.i", "s.j", "state.owner", "state.to[$node]", "<Other $node>"],
        &["0", "LAST", "<After $node>"],
    ),
    ("data", &["state.data", "s.d"], &["<Opposite s.d>"]),
    ("pc", &["A", "B", "B", "state.pc[$node]"], &["<Head state.pc>"]),
    (
        "count",
        &[
            "1",
            "<Count $pc ..$pcs>",
            "<Len ..$set>",
            "<Len ..state.queue>",
            "<Sum [for (Ask s._ s.n) in state.net => s.n]>",
        ],
        &["<Max s.i ..state.set>", "<Wide $node>"],
    ),
    ("pcs", &["state.pc", "state.pc", "<Flipped state.pc>", "<Each $pc>"], &["<Mixed>", "<Sorted state.pc>"]),
    (
        "set",
        &["state.set", "<Insert state.set $node>", "<Remove $set $node>", "<With $pc>", "<Everyone>"],
        &["<Pair>", "<Rest state.set>"],
    ),
    (
        "message",
        &["Stop", "(Ask $node 1)", "(Ask $node 0)", "(Tell $node $node $data)", "(Votes $set)"],
        &["(Ask 1 1)"],
    ),
    (
        "test",
        &[
            "$node == $node",
            "$node != $node",
            "$node in $set",
            "$node in state.queue",
            "$pc == state.pc[$node]",
            "$count < 2",
            "$pcs == state.pc",
            "s.d != state.data",
            "!($test && $test)",
            "($test || $test)",
            "any(for s.k in state.set => state.to[s.k] == $node)",
            "all(for (Ask s.k s._) in state.net => s.k != $node)",
            "all(for s.k in Node => 2 / (3 - <Count s.k ..state.to>) >= 0)",
        ],
        &["$node < $node", "any(for s.k in Node => <Owns s.k>)"],
    ),
    (
        "change",
        &[
            "pc[$node]: $pc",
            "pc: $pcs",
            "to[$node]: $node",
            "owner: $node, data: $data",
            "set: $set",
            "queue: (..state.queue $node)",
            "net: {..state.net $message}",
            "pc[s.i]: B, set: $set",
            "to: ([for s.k in Node => state.to[state.to[s.k]]])",
        ],
        &["queue: ([for s.k in state.set => s.k])", "to: ([0..=N - 1])"],
    ),
    (
        "sentence",
        &[
            "$move {..}, if $test = { $change };",
            "$move {..} = { $change };",
            "$move { pc[s.i]: A } = { $change };",
            "$move { net: {(Ask s.i s._) e.rest} } = { net: {e.rest}, owner: $node };",
            "$move { queue: (s.k e.rest) } = { queue: (e.rest), to[s.k]: $node };",
            "$move { pc: (e._ B e._), set: {s._ e._} } = { $change };",
        ],
        &["$move { set: {s.k e.rest} } = { owner: s.k };", "$move { pc: (e.a A e.b) } = { pc: (e.a B e.b) };"],
    ),
    ("move", &["Go(s.i s.j s.d)", "Lose(s.i s.j s.d)"], &[]),
    (
        "each",
        &[
            "for s.i in Node, s.j in Node, s.d in Data =>",
            "for s.i in Node, s.j in Node, if s.i != s.j, s.d in Data =>",
        ],
        &[],
    ),
    (
        "claim",
        &[
            "assert $each never { pc[s.i]: B }, if $test && $test;",
            "assert $each reachable if $test && $test;",
            "assert $each reachable { pc[s.j]: B }, if $test;",
            "assert $each always if $test || s.i == state.owner;",
            "assert never step $move {..}, if next.owner != state.owner && $test;",
            "assert $each reachable step Go(s.i s.j s.d) {..}, if next.pc[s.j] == B;",
            "assert deadlocks == 1;",
            "assert depth == 1;",
            "assert transitions == 1;",
        ],
        &["assert for s.i in 0..=1 => never { pc[s.i]: B };"],
    ),
    (
        "ending",
        &[
            "goal if <Count B ..state.pc> > 0; assert shortest == 99; assert solutions == 0; assert dead_ends == 1; assert goals == 1;",
            "goal { set: {s._ e._} }; Cost { Go(s.i s.j s.d) {..} = $count; e._ = 1; } assert shortest == 99;",
            "goal { queue: (s._ e._) }; Estimate { {..} = <Len ..state.set>; }",
            "bound if <Len ..state.set> + <Count B ..state.pc> < 2;",
            "",
        ],
        &["goal { owner: 2 };"],
    ),
    (
        "start",
        &[
            "for s.i in Node, s.d in Data => (A^N) (s.i^N) s.i s.d {} () {} 0",
            "for s.i in Node, s.d in Data => (A^N) ([0..=2]) s.i s.d {s.i} () {} 0",
            "for s.i in Node, s.d in Data => (A^N) ([0..=2]) s.i s.d {} () {(Ask s.i 1)} 0",
            "(A B A) (1 1 0) 2 1 {} () {} 0",
        ],
        &[],
    ),
];

const COMMON: &str = "
    const N = 3; const LAST = N - 1; const PAIR = {0 2}; const MIXED = (A B B);
    symmetric type Node = 0..=N - 1;
    symmetric type Data = 0..=1;
    type Pc = A | B;
    type Msg = Stop | (Ask, Node, 0..=1) | (Tell, Node, Node, Data) | (Votes, {Node});
    state { pc: [Pc; Node], to: [Node; Node], owner: Node, data: Data, set: {Node}, queue: [Node; ..=3], net: {Msg; ..=3}, n: 0..=2 }
    moves { Go(Node, Node, Data) }
    events { Lose(Node, Node, Data) }
    Other(Node) -> Node { s.i, if s.i == state.owner = state.to[s.i]; s._ = state.owner; }
    Flipped([Pc; Node]) -> [Pc; Node] { t.all = ([for s.i in Node => <Flip [t.all[s.i]]>]); }
    Flip(Pc) -> Pc { A = B; B = A; }
    Each(Pc) -> [Pc; Node] { s.p = (s.p^N); }
    With(Pc) -> {Node} { s.p = {[for s.i in Node, if state.pc[s.i] == s.p => s.i]}; }
    Everyone() -> {Node} { = {[for s.i in Node => s.i]}; }
    Head([Pc; Node]) -> Pc { (s.p e._) = s.p; }
    Sorted([Pc; Node]) -> [Pc; Node] { t.all = (A^<Count A ..t.all> B^<Count B ..t.all>); }
    Rest({Node}) -> {Node} { {s._ e.rest} = {e.rest}; t.none = t.none; }
    After(Node) -> Node { s.i = [(s.i + 1) % N]; }
    Opposite(Data) -> Data { s.d = [1 - s.d]; }
    Pair() -> {Node} { = PAIR; }
    Mixed() -> [Pc; Node] { = MIXED; }
    Wide(int) -> int { s.n = s.n; }
    Owns(Node) -> bool { s.i, if s.i == state.owner = true; e._ = Imposs; }
    Try { s.m t.a e.old s.n, if s.n < 2, <Step s.m t.a e.old s.n>: e.new s._ = e.new [s.n + 1]; e._ = Imposs; }
";

pub struct Protocol {
    /// The items of a module.
    pub text: String,
    pub tells_nodes_apart: bool,
}

/// A protocol whose runs have two steps. If it `may_tell_apart`, it has at most one phrase that does.
pub fn protocol(seed: u64, may_tell_apart: bool) -> Protocol {
    let mut rng = Rng::with_seed(seed);
    let step = "Step(Go | Lose, (Node, Node, Data), State) -> State { $sentence $sentence $sentence e._ = Imposs; }";
    let (mut text, mut tells_nodes_apart) = (format!("{COMMON} {step} start $start; $claim $claim $ending"), false);
    while let Some(at) = text.find('$') {
        let end = text[at + 1..].find(|it: char| !it.is_alphabetic()).map_or(text.len(), |len| at + 1 + len);
        let &(_, alike, apart) = GRAMMAR.iter().find(|rule| rule.0 == &text[at + 1..end]).unwrap();
        let is_apart = may_tell_apart && !tells_nodes_apart && !apart.is_empty() && rng.u8(..16) == 0;
        tells_nodes_apart |= is_apart;
        text.replace_range(at..end, rng.choice(if is_apart { apart } else { alike }).unwrap());
    }
    Protocol { text, tells_nodes_apart }
}
