//! Rules that treat nodes alike must be accepted, and each way to tell them apart refused at its culprit.

use crate::checked;

const COMMON: &str = "
    const N = 3;
    symmetric type Node = 0..=N - 1;
    symmetric type Data = 0..=1;
    type Plain = 0..=N - 1;
    type Pc = A | B;
    type Msg = Stop | (Ask, Node, Plain) | (Tell, Plain, Node);
    state {
        pc: [Pc; Node], to: [Node; Node], row: [Pc; Plain], n: 0..=9, owner: Node, data: Data,
        set: {Node}, net: {Msg; ..=3}, queue: [Node; ..=3], maybe: {Node; ..=1}, links: [[bool; Node]; Node]
    }
    moves { Go, One(Node), Two(Node, Node), Put(Node, Data), Get(Msg), Count(Plain) }
    start (A B A) (0 0 2) (A^N) 0 1 0 {0} {} (2 1) {} ((false^N)^N);
    Wide(int) -> int { s.n = s.n; }
    Length([Pc]) -> int { (e.all) = <Len e.all>; }
    Busy(Node) -> bool { s.i = [state.pc[s.i] == B]; }
    Partial(Node) -> bool { s.i, if s.i == state.owner = true; e._ = Imposs; }
    const ALL = {[for s.i in Node => s.i]};
    const IDLE = (A^N);
    const SOME = {0 1};
    const FIRST = 0;
    const NEXT = (1 2 0);
";

const ALIKE: &[&str] = &[
    "One(s.i) { pc[s.i]: A } = { pc[s.i]: B, owner: s.i }",
    "Two(s.i s.j) {..}, if s.i != s.j && s.j in state.set && s.i in Node = { to[s.i]: s.j, links[s.i][s.j]: true }",
    "One(s.i @ Node) { set: {s.i e.rest} } = { set: {e.rest}, n: <Len e.rest> }",
    "Go {..} = { pc: (A^N), to: (state.owner^N), links: ((false^N)^N) }",
    "Go {..} = { pc: ([for s.i in Node => state.pc[state.to[s.i]]]) }",
    "Go {..} = { links: ([for s.i in Node => ([for s.j in Node => state.links[s.j][s.i]])]) }",
    "Go {..} = { set: {[for s.i in Node, if <Busy s.i> => s.i]}, n: <Count A ..state.pc> }",
    "Go {..}, if B in state.pc && state.pc != IDLE && state.set != ALL = { set: ALL }",
    "Go { pc: (A^N) } = {..}",
    "Go { pc: (e._ B e._ B e._), set: {s._ e._} } = {..}",
    "Go { pc: (e._ B e._), queue: (e._ state.owner e.later) } = { queue: (e.later) }",
    "Go { pc: t.all } = { pc: t.all }",
    "Go { set: {s.only} } = { owner: s.only }",
    "Go { maybe: {s.i e._} } = { owner: s.i }",
    "Go { queue: (s.i e.rest) } = { queue: (e.rest s.i), owner: s.i }",
    "Go {..} = { queue: (<Reverse ..state.queue>), set: <Insert state.set state.queue[0]> }",
    "One(s.i) { net: {(Ask s.i s.n) e.rest} } = { net: {e.rest (Tell s.n s.i)} }",
    "Go { net: {(Ask s.i s._) e._}, n: s.n }, if s.i != state.owner = { n: s.n }",
    "Get(t.m) { net: {t.m e.rest} }, t.m: (Tell s.n s.i) = { net: {e.rest}, owner: s.i, n: s.n }",
    "Go {..}, if all(for s.i in Node => <Busy s.i>) && any(for s.i in Node, <Partial s.i>: true) = {..}",
    "Go {..} = { n: <Sum [for (Ask s._ s.n) in state.net => s.n]> }",
    "Count(s.n) { row[s.n]: A } = { row[s.n]: B, n: <Wide s.n> }",
    "One(s.i) {..}, if N > 5, if s.i == 0 = {..}",
    "s._ t._ e.state = e.state",
];

/// Each sentence, after what the error must underline.
const APART: &[(&str, &str)] = &[
    ("0", "One(0) {..} = {..}"),
    ("0", "One(0 | 1) {..} = {..}"),
    ("1", "One(s.i) {..}, if s.i == 1 = {..}"),
    ("FIRST", "Go {..} = { owner: FIRST }"),
    ("[N - 1]", "Go {..} = { owner: [N - 1] }"),
    ("SOME", "Go {..} = { set: SOME }"),
    ("NEXT", "Go {..}, if state.to[state.owner] in NEXT = {..}"),
    ("2", "Go { pc[2]: A } = {..}"),
    ("0", "Go {..} = { net: {(Ask 0 1)} }"),
    ("1", "Go { net: {(Tell 0 1) e._} } = {..}"),
    ("0", "One(s.i) {..} = { n: <Len ..<Insert {s.i} 0>> }"),
    ("s.n", "Count(s.n) {..} = { pc[s.n]: B }"),
    ("s.i", "One(s.i) {..} = { row[s.i]: B }"),
    ("s.i", "One(s.i) {..} = { n: s.i }"),
    ("s.i", "One(s.i) {..} = { n: <Wide s.i> }"),
    ("s.i", "One(s.i) {..} = { owner: [NEXT[s.i]] }"),
    ("s.i", "One(s.i) {..} = { row: (A^s.i B^[3 - s.i]) }"),
    ("s.d", "Put(s._ s.d) {..} = { owner: s.d }"),
    ("s.x", "Get((s._ s.x s._)) {..} = { owner: s.x }"),
    ("s.i < s.j", "Two(s.i s.j) {..}, if s.i < s.j = {..}"),
    ("(s.i + 1)", "One(s.i) {..} = { owner: [(s.i + 1) % N] }"),
    ("<Max ..state.set>", "Go {..} = { n: <Max ..state.set> }"),
    ("s.i", "Go {..} = { set: {[for s.i in 0..=N - 1, if state.pc[s.i] == A => s.i]} }"),
    ("(A e._)", "Go { pc: (A e._) } = {..}"),
    ("(s.x s._ s._)", "Go { pc: (s.x s._ s._) } = {..}"),
    ("(e.a A e.b)", "Go { pc: (e.a A e.b) } = {..}"),
    ("(e._ A e._ B e._)", "Go { pc: (e._ A e._ B e._) } = {..}"),
    ("(e._ s.i e._)", "Go { to: (e._ s.i e._) } = { owner: s.i }"),
    ("A B A", "Go {..} = { pc: (A B A) }"),
    ("state.row", "Go {..} = { pc: state.row }"),
    ("state.pc", "Go {..} = { row: state.pc }"),
    ("state.pc", "Go {..} = { n: <Length state.pc> }"),
    ("..state.pc", "Go {..} = { pc: (<Reverse ..state.pc>) }"),
    ("..state.to", "Go {..} = { n: <Count ..state.to> }"),
    ("{s.i e._}", "Go { set: {s.i e._} } = { owner: s.i }"),
    ("{s._ e.rest}", "#[first] Go { set: {s._ e.rest} } = { set: {e.rest} }"),
    ("{s.i s._}", "Go { set: {s.i s._} } = { owner: s.i }"),
    ("{(Ask s._ s.n) e._}", "Go { net: {(Ask s._ s.n) e._} } = { n: s.n }"),
    ("{s.i e._}", "Go { set: {s.i e._}, pc[s.i]: s.x } = { row[0]: s.x }"),
    ("{s.i e._}", "Go { set: {s.i e._} }, state.pc[s.i]: s.x = { row[0]: s.x }"),
    ("{s.i e._}", "Go { set: {s.i e._}, queue: (e.a s.i e._) } = { queue: (e.a) }"),
    ("{(Ask s._ s.n) e._}", "Go { net: {(Ask s._ s.n) e._} }, if 6 / s.n > 1 = {..}"),
    ("[for s.i in Node => s.i]", "Go {..} = { queue: ([for s.i in Node => s.i]) }"),
    ("[for s.i in state.set => s.i]", "Go {..} = { queue: ([for s.i in state.set => s.i]) }"),
    ("[for s.i in Node, if <Busy s.i> => A]", "Go {..} = { pc: ([for s.i in Node, if <Busy s.i> => A]) }"),
    ("s.i e._", "Go {..}, [for s.j in Node, if <Busy s.j> => s.j]: s.i e._ = {..}"),
    ("<Partial s.i>", "Go {..}, if any(for s.i in Node => <Partial s.i>) = {..}"),
];

const ITEMS_ALIKE: &[&str] = &[
    "assert for s.i in Node, s.j in Node, if s.i != s.j => never { pc[s.i]: B, pc[s.j]: B };",
    "assert for s.i in Node => whenever { pc[s.i]: A } eventually { pc[s.i]: B };",
    "assert for t.m in Msg, s.p in Pc => reachable { net: {t.m e._}, row[0]: s.p | A };",
    "assert for s.i in Node => never step One(s.i) {..}, if next.owner == s.i;",
    "assert never { net: {(Ask s.i s.n) e._} }, if 6 / s.n > 1 && <Busy s.i>;",
    "fair One(s.i) | Put(s.i s._); fair strong Get((Ask e._)); fair Count(0);",
    "goal { pc: (B^N) }; assert solves One(0) Two(1 2); level odd = (A A B) (1 1 1) (A^N) 0 1 0 {} {} () {} ((true^N)^N);",
    "Unused(Node) -> int { s.i = [s.i + 1]; }",
    "variant plain { type Node = 0..=N - 1; goal { owner: 0 }; }",
];

const ITEMS_APART: &[(&str, &str)] = &[
    ("0", "goal { owner: 0 };"),
    ("0", "assert never { pc[0]: B };"),
    ("s.i < s.j", "assert for s.i in Node, s.j in Node, if s.i < s.j => never { pc[s.i]: B, pc[s.j]: B };"),
    ("(s.i + 1)", "assert for s.i in Node => never { pc[(s.i + 1) % N]: B };"),
    ("s.i", "assert for s.i in 0..=1 => never { pc[s.i]: B };"),
    ("1", "assert eventually if state.owner == 1;"),
    ("0", "fair One(0);"),
    ("Count(s.i)", "fair One(s.i) | Count(s.i);"),
    ("s.i", "Cost { One(s.i) {..} = s.i; e._ = 1; }"),
    ("state.owner", "Estimate { {..} = state.owner; } goal { n: 1 };"),
    ("0", "Admiss { {..} = { owner: 0 }; }"),
    ("0", "Least(Pc) -> Node { s._ = 0; } assert never if <Least A> == state.owner;"),
    (
        "{((e._) s.n) e._}",
        "First({([Pc; Node], Plain); ..=2}) -> int { {((e._) s.n) e._} = s.n; e._ = 0; } goal if <First {}> == 0;",
    ),
    ("0", "variant odd { goal { owner: 0 }; }"),
];

fn with_try(sentence: &str) -> String {
    format!("{COMMON} Try {{ {sentence}; e._ = Imposs; }}")
}

fn with_items(items: &str) -> String {
    format!("{COMMON} Try {{ e._ = Imposs; }} {items}")
}

#[test]
fn rules_that_treat_nodes_alike_are_accepted() {
    let cases =
        ALIKE.iter().map(|case| (case, with_try(case))).chain(ITEMS_ALIKE.iter().map(|it| (it, with_items(it))));
    let refusals = cases.filter_map(|(case, rules)| Some(format!("{case}\n{}", checked(&rules).errors.first()?)));
    assert_eq!(refusals.collect::<String>(), "");
}

#[test]
fn each_way_to_tell_nodes_apart_is_underlined() {
    let sentences = APART.iter().map(|case| (case, with_try(case.1)));
    let mut wrong = String::new();
    for ((culprit, case), rules) in sentences.chain(ITEMS_APART.iter().map(|case| (case, with_items(case.1)))) {
        let errors = checked(&rules).errors;
        let bare = |text: &str| text.replace(' ', "");
        if !matches!(&errors[..], [only] if bare(&only.culprit) == bare(culprit) && only.message.contains("`symmetric`"))
        {
            wrong += &format!("{case}\n{}", errors.iter().map(ToString::to_string).collect::<String>());
        }
        let plain = checked(&rules.replace("symmetric ", "")).errors;
        wrong.extend(plain.first().map(|error| format!("without `symmetric`: {case}\n{error}")));
    }
    assert!(wrong.is_empty(), "{wrong}");
}
