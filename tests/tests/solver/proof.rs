//! The compiler's proof, against the interpreter.

use fastrand::Rng;
use solver_compiler::derive::{Derived, derive};
use solver_compiler::diagnostic::Severity;
use solver_compiler::interpret::{Machine, Outcome};
use solver_compiler::permutation::{Cells, prove};
use solver_compiler::rules::Rules;
use solver_compiler::{Compilation, check, lower, resolved};
use solver_core::bits::{get, put};
use solver_core::derivation::Wanted;

use crate::seeds;

/// The rules of a ring of four with these items, and their interpreter, unless they have an error.
fn compile(items: &str) -> Option<(Rules, Machine, Derived)> {
    let text = format!(
        "#[graph(runtime)] #[allow(unused)] mod m {{
            type Tile = 0..=7; type Low = 0..=2;
            state {{ ring: [Tile; 4], hand: Tile, n: 0..=3 }} moves {{ Go(0..=3), Rest }} start (0 1 2 3) 4 0;
            Same(Tile) -> Tile {{ s.x = s.x; }}
            Narrow(0..=5) -> int {{ s.x = s.x; }}
            Equal(int, int) -> bool {{ s.x s.x = true; s._ s._ = false; }}
            Turn(int, Tile*) -> Tile* {{ s.k s.x e.1, if s.k > 0 = <Turn [s.k - 1] e.1 s.x>; s._ e.1 = e.1; }}
            First(int) -> Tile {{ s._ = [state.ring[0]]; }}
            {items}
        }}"
    );
    let Compilation { source, mut modules, mut diagnostics, .. } = resolved(text.parse().unwrap());
    check::check(&mut modules[0], &source, &mut diagnostics);
    let rules = modules.remove(0).rules;
    diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error).then_some(())?;
    let plan = lower::lower(&rules, &source).ok()?;
    let (machine, derived) = (Machine::new(&plan, &rules), derive(&rules, &plan, &[0], &source)?);
    Some((rules, machine, derived))
}

fn items(goal: &str, sentence: &str) -> String {
    format!("goal {goal}; Try {{ {sentence}; e._ = Imposs; }}")
}

/// The tiles that a rule reads, if the ring qualifies.
fn read(condition: &str) -> Option<Vec<usize>> {
    let sentence = format!("Go(s.k) (s.a s.b e.1) s.h s.n, {condition} = (s.h e.1 s.a) s.b s.n");
    let cells = prove(&compile(&items("(0 1 2 3) e._", &sentence)).expect(condition).0).ok()?;
    Some(cells.read.iter().filter(|read| read.0 == 0).map(|read| read.1.into()).collect())
}

#[test]
fn a_test_against_what_is_known_reads_the_fewer_atoms() {
    for (condition, tiles) in [
        ("if s.k + s.n < <Len e.1>", &[][..]),
        ("<Turn s.k e.1>: s.c s.d", &[]),
        ("e.1: e._ 3 e._", &[3]),
        ("if s.a > 0 && 6 >= s.h", &[0, 7]),
        ("if s.a in Low", &[0, 1, 2]),
        ("<Same s.b>: 1 | 5", &[1, 5]),
        ("<Narrow s.a>: s._", &[6, 7]),
        ("if <Equal 2 <First 0>>", &[2]),
        ("if <Count 4 e.1> == 0 && !(5 in state.ring)", &[4, 5]),
    ] {
        assert_eq!(read(condition).as_deref(), Some(tiles), "{condition}");
    }
}

#[test]
fn any_other_use_of_a_tile_ends_the_proof() {
    for condition in [
        "s.a: s.b",
        "e.1: s.k e._",
        "if s.a < s.b",
        "if s.a % 2 == 0",
        "if <Sum e.1> > 3",
        "if <Equal s.n <First 0>>",
        "if <Count s.a e.1> == 0",
        "if s.h in state.ring",
        "{s.a s.b}: {s.c s._}",
        "e.1: e.2^s.a e._",
        "if state.ring[s.h] == 0",
        "<Turn s.a e.1>: e._",
        "if any(for s.i in 0..=s.a)",
    ] {
        assert_eq!(read(condition), None, "{condition}");
    }
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    random.choice(choices).unwrap()
}

/// A template with a random atom for each `?`.
fn filled(random: &mut Rng, templates: &[&str]) -> String {
    let atoms = ["s.a", "s.b", "s.h", "s.n", "s.k", "0", "2", "3", "<Same s.a>", "<First s.k>", "<Narrow s.b>"];
    let mut parts = pick(random, templates).split('?');
    let first = parts.next().unwrap().to_string();
    parts.fold(first, |text, part| text + pick(random, &atoms) + part)
}

fn random_items(random: &mut Rng) -> String {
    let goals = [
        "(0 1 2 3) e._",
        "(e._ 1 s._ e._) 5 s._",
        "(s.a e._ s.a) s._ 1",
        "(e.1 e.2) s.h s.n, e.2 e.1: s.h 1 e._, if s.n > 1",
        "(s.a s.b e._) s.h s.n, if s.a == 1 || s.b == s.h && s.n != 0",
        "(s.a e._) s._ s.n, if s.a == s.n",
        "{ ring[2]: 1 | 2 }",
        "if all(for s.i in 0..=1 => state.ring[s.i] == s.i)",
        "if all(for s.i in 0..=1, if s.i < state.n => state.ring[s.i] == s.i)",
        "if all(for s.i in 0..=1 => state.n == s.i || state.ring[s.i] == s.i)",
        "if any(for s.x in state.ring => s.x == state.hand)",
        "if !any(for s.x in state.ring => s.x == 1)",
    ];
    let patterns = [
        "Go(s.k) (s.a s.b e.1) s.h s.n",
        "Go(s.k) (e.1 s.b s.a) s.h s.n",
        "Go(s.k) (e.0^s.k s.a e.2) s.h s.n, e.0 e.2: s.b e.1",
        "Go(s.k) { ring: (s.a e.1 s.b), n: s.n, hand: s.h }",
        "e.0 s.h s.n, e.0: e._ (s.a s.b e.1), <Len e.0>: s.k",
        "Go(s.k) e.0, e.0: (s.a e.1 s.b) s.h s.n",
    ];
    let conditions = [
        "",
        "",
        "",
        ", ?: ?",
        ", if ? != ?",
        ", if ? <= ?",
        ", if ? + 1 == 2",
        ", if ? in Low",
        ", if ? in 1..=?",
        ", ?: 1 | 4",
        ", e.1: e._ ? e._",
        ", if <Equal ? ?>",
        ", if <Count ? e.1> == 0",
        ", if ? in state.ring",
        ", if state.ring[?] != ?",
        ", if any(for s.x in state.ring => s.x == ?)",
        ", if <Max ? 1> == 1",
        ", if <Len [1..=?]> == 2",
        ", (? e.1): (? e._)",
        ", <Try Rest (s.a s.b e.1) ? ?>: e._",
    ];
    let results = [
        "(s.b e.1 s.a) s.h s.n",
        "(<Reverse s.a e.1> s.h) s.b s.k",
        "(<Turn ? s.a s.b e.1>) s.h s.n",
        "(? e.1 ?) ? s.n",
        "(s.a s.b e.1) s.h ?",
        "{ ring[s.k]: ?, hand: ? }",
        "{ ring[?]: s.h }",
        "{ n: ? }",
    ];
    let mut sentences = vec!["Rest t.ring 1 s.n = t.ring 1 s.n".to_string()];
    for _ in 0..random.usize(1..=2) {
        let (pattern, condition) = (pick(random, &patterns), filled(random, &conditions));
        let condition = if pattern.starts_with("e.0") && condition.contains("<Try") { "" } else { &condition };
        sentences.push(format!("{pattern}{condition} = {}", filled(random, &results)));
    }
    items(pick(random, &goals), &sentences.join("; "))
}

/// Checks what the proof claims, for a random state and a random replacement of its unread atoms.
fn check_claims(cells: &Cells, machine: &mut Machine, random: &mut Rng) {
    let read = |alphabet| [0, 1, 2, 3, 4, 5, 6, 7].map(|code| cells.read.contains(&(alphabet, code)));
    let places: Vec<(u64, [bool; 8], u64)> =
        cells.places.iter().map(|place| (place.at.into(), read(place.alphabet), place.width.into())).collect();
    let atoms = |state: &[u64]| places.iter().map(|&(at, _, width)| get(state, at, width)).collect::<Vec<_>>();
    let (state, mut other) = ([random.u64(..1 << 17)], [0]);
    other[0] = state[0];
    for &(at, read, width) in places.iter().filter(|&&(at, read, width)| !read[get(&state, at, width) as usize]) {
        let unread: Vec<u64> = (0..1 << width).zip(read).filter(|(_, read)| !read).map(|(code, _)| code).collect();
        put(&mut other, at, width, random.choice(unread).unwrap());
    }

    let before: Vec<_> = atoms(&state).into_iter().zip(atoms(&other)).collect();
    for mv in 0..5 {
        match (machine.step(&state, mv), machine.step(&other, mv)) {
            (Ok(Outcome::State(mut next)), Ok(Outcome::State(mut other))) => {
                for (pair, &(at, _, width)) in atoms(&next).into_iter().zip(atoms(&other)).zip(&places) {
                    assert!(pair.0 == pair.1 || before.contains(&pair), "a cell is filled from a cell, or alike");
                    [&mut next, &mut other].into_iter().for_each(|state| put(state, at, width, 0));
                }
                assert_eq!(next, other);
            }
            (Err(_), Err(_)) => {}
            (outcome, other) => assert_eq!(outcome, other),
        }
    }

    let held = atoms(&state);
    let holds = |(cell, wanted): (usize, &Wanted)| match *wanted {
        Wanted::Any => true,
        Wanted::Atom(code) => held[cell] == code.into(),
        Wanted::Like(other) => held[cell] == held[usize::from(other)],
    };
    assert!(
        machine.is_goal(&state) != Ok(true)
            || cells.goals.chunks(held.len()).any(|way| way.iter().enumerate().all(holds))
    );
}

/// Whether the diagram of the goals leads `state` to a goal.
fn accepts(diagram: &[u8], state: u64) -> bool {
    let number = |node: usize, part: usize| {
        usize::from(u16::from_le_bytes([0, 1].map(|at| diagram[6 * (node - 2) + 2 * part + at])))
    };
    let mut node = diagram.len() / 6 + 1;
    while node > 1 {
        node = number(node, 1 + (state >> number(node, 0) & 1) as usize);
    }
    node == 1
}

#[test]
fn what_is_proved_of_random_rules_is_true() {
    let (mut proved, mut refused) = (0, 0);
    for seed in seeds(300) {
        let mut random = Rng::with_seed(seed);
        let items = random_items(&mut random);
        let Some((rules, mut machine, derived)) = compile(&items) else { continue };
        let diagram = derived.view(&|_| 0).goal;
        for state in (0..200).map(|_| random.u64(..1 << 17)) {
            assert_eq!(accepts(diagram, state), machine.is_goal(&[state]) == Ok(true), "{items}");
        }
        let Ok(cells) = prove(&rules) else {
            refused += 1;
            continue;
        };
        println!("seed {seed}: {items}");
        (0..200).for_each(|_| check_claims(&cells, &mut machine, &mut random));
        proved += 1;
    }
    assert!(proved > 50 && refused > 50, "{proved} proved, {refused} refused");
}
