//! The canonical form and the size of a class, against the values that permutations really give.

use std::collections::BTreeSet;

use fastrand::Rng;
use solver_analysis::Classes;
use solver_compiler::explore::with_spec;
use solver_compiler::rules::{Atom, Form, Module, Rules, Type, Value};

fn module(nodes: usize, fields: &str) -> Module {
    let types = format!("symmetric type Node = 0..={}; symmetric type Data = 5..=6;", nodes - 1);
    let text = format!("mod shape {{ {types} state {{ {fields} }} }}");
    let module = solver_compiler::resolved(text.parse().unwrap()).modules.remove(0);
    assert!(!module.rules.state.broken, "{fields}");
    module
}

fn classes(module: &Module) -> Classes {
    with_spec(module, &[], &mut |spec| Classes::new(spec.symmetry.unwrap(), spec.words))
}

/// A value that is often its type's first, so that many nodes are alike.
fn random_value(ty: &Type, rng: &mut Rng, variety: f32) -> Value {
    match (ty.form(), ty.packing()) {
        (Form::Atom(_), _) => ty.value_at(if rng.f32() < variety { rng.u64(..ty.count()) } else { 0 }),
        (Form::Union(_), _) => random_value(&ty.members()[rng.usize(..ty.members().len())], rng, variety),
        (_, None) => Value::Sequence(ty.members().iter().map(|it| random_value(it, rng, variety)).collect()),
        (form, Some(lengths)) => {
            let len = rng.u64(lengths.min..=lengths.max.min(lengths.min + 5));
            let members = (0..len).map(|_| random_value(&ty.members()[0], rng, variety));
            match form {
                Form::Sequence(..) => Value::Sequence(members.collect()),
                Form::Set => Value::Bag(members.collect::<BTreeSet<_>>().into_iter().collect()),
                _ => Value::bag(members.collect()),
            }
        }
    }
}

/// Every state that permutations make of `state`, packed.
fn orbit(rules: &Rules, state: Vec<Value>) -> BTreeSet<Vec<u64>> {
    let (mut orbit, mut pending) = (BTreeSet::new(), vec![state]);
    while let Some(state) = pending.pop() {
        for symmetric in rules.symmetric_types().into_iter().filter(|_| !orbit.contains(&rules.pack(&state))) {
            for images in symmetric.generators() {
                let fields = rules.state.entries.iter().zip(&state);
                pending.push(fields.map(|(field, value)| field.ty.permuted(value, symmetric, &images)).collect());
            }
        }
        orbit.insert(rules.pack(&state));
    }
    orbit
}

#[test]
fn each_class_has_one_form_and_its_true_size() {
    const STATES: [&str; 12] = [
        "a: [0..=2; Node], b: Node, c: 0..=9",
        "a: [Node; Node], b: [Data; Node]",
        "a: [{Node}; Node], b: {Data}",
        "a: [[bool; Node]; Node], b: {(Node, Node)}",
        "a: [Node; ..=3], b: [[Data; ..=2]; Node], c: [[Node; 2]; ..=2]",
        "a: [Free | (Held, Data, Node) | (Lost, 0..=2); Node]",
        "a: {Stop | (Ask, Node, Node, 0..=99); ..=4}, b: {Node; ..=7}",
        "a: {(Node, Node, 0..=20)}, b: [{(Node, 0..=30); 1..=2}; Node]",
        "a: {(Vote, {Node}) | (Clock, [0..=1; Node], Node); ..=3}",
        "a: {{Node; ..=2}; ..=3}, b: Idle | (Queue, [Node; ..=2], Data)",
        "a: [(0..=4000000000000, [0..=999999; 4], bool); Node], b: [0..=1; Node]",
        "a: [(bool, [Node; ..=1]); ..=2], b: [[0..=1; Node]; ..=2]",
    ];
    let mut rng = Rng::with_seed(7);
    for (fields, nodes) in STATES.into_iter().flat_map(|fields| [1, 3, 4].map(|nodes| (fields, nodes))) {
        let module = module(nodes, fields);
        let (rules, mut classes) = (&module.rules, classes(&module));
        for round in 0..15 {
            let variety = [0.2, 0.6, 1.0][round % 3];
            let state: Vec<_> = rules.state.entries.iter().map(|it| random_value(&it.ty, &mut rng, variety)).collect();
            let (shown, orbit) = (rules.show_state(&state), orbit(rules, state));
            let mut forms = BTreeSet::new();
            for mut member in orbit.iter().cloned() {
                assert_eq!(classes.size(&member), orbit.len() as u128, "{fields}: {shown}");
                classes.represent(&mut member);
                forms.insert(member);
            }
            assert!(forms.len() == 1 && forms.is_subset(&orbit), "{fields}: {shown}");
        }
    }
}

/// In these graphs every node looks like every other, so sorting tells none apart.
#[test]
fn regular_graphs_have_their_known_automorphisms() {
    type Edges = fn(usize, usize) -> bool;
    let petersen: Edges = |a, b| {
        let pairs = [3, 5, 6, 9, 10, 12, 17, 18, 20, 24];
        pairs[a] & pairs[b] == 0
    };
    let graphs: [(usize, Edges, u128); 7] = [
        (12, |_, _| false, 479_001_600),
        (12, |a, b| a ^ 1 == b, 46_080),
        (12, |a, b| (a + 1) % 12 == b, 12),
        (12, |a, b| a != b && a / 3 == b / 3, 31_104),
        // A ring of six, and two of three.
        (12, |a, b| if a < 6 { (a + 1) % 6 == b } else { a / 3 * 3 + (a + 1) % 3 == b }, 6 * 18),
        (10, petersen, 120),
        (16, |a, b| (a ^ b).is_power_of_two(), 384),
    ];
    let mut rng = Rng::with_seed(1);
    for (nodes, has_edge, automorphisms) in graphs {
        let module = module(nodes, "edges: [[bool; Node]; Node]");
        let (mut classes, mut names, mut forms) = (classes(&module), Vec::from_iter(0..nodes), BTreeSet::new());
        for _ in 0..3 {
            rng.shuffle(&mut names);
            let row = |&a| Value::Sequence(names.iter().map(|&b| Value::Atom(Atom::bool(has_edge(a, b)))).collect());
            let mut state = module.rules.pack(&[Value::Sequence(names.iter().map(row).collect())]);
            assert_eq!(classes.size(&state), (1..=nodes as u128).product::<u128>() / automorphisms);
            classes.represent(&mut state);
            forms.insert(state);
        }
        assert_eq!(forms.len(), 1);
    }
}
