//! The checker against a matcher that tries every value of small types.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::model::{Bindings, Blur, Slot, TYPES, Term, evaluate, join, matches, parse, show, values};
use crate::{Checked, checked};

/// A function's place in a puzzle, and all that it takes.
struct Subject {
    /// The puzzle's text up to the function's first sentence.
    opening: String,
    values: Vec<Vec<Term>>,
    /// How many of its last terms are a state.
    fields: usize,
}

/// Up to `most` slots, which have few enough values together.
fn slots(rng: &mut Rng, most: usize, most_values: usize) -> Vec<Slot> {
    loop {
        let depth = rng.usize(1..=2);
        let slots: Vec<_> = (0..rng.usize(1..=most)).map(|_| Slot::random(rng, depth)).collect();
        if slots.iter().map(|slot| slot.values().len()).product::<usize>() <= most_values {
            return slots;
        }
    }
}

fn helper(arguments: &[Slot], results: &[Slot]) -> Subject {
    let opening = format!(
        "{TYPES} state {{ x: Of1 }} moves {{ Go }} start A; Try {{ e._ = Imposs; }} F({}) -> {} {{",
        join(arguments),
        join(results)
    );
    Subject { opening, values: values(arguments), fields: 0 }
}

fn subject(rng: &mut Rng) -> Subject {
    match rng.u8(..6) {
        0 | 2 => {
            let (fields, arguments) = (slots(rng, 3, 40), slots(rng, 2, 6));
            let states = values(&fields);
            let state: String = fields.iter().enumerate().map(|(at, field)| format!("f{at}: {field},")).collect();
            let (moves, start) = (format!("P, Q({}), R", join(&arguments)), show(&states[0]));
            let opening = format!("{TYPES} state {{ {state} }} moves {{ {moves} }} start {start}; Try {{");
            let with_arguments =
                values(&arguments).into_iter().map(|terms| vec![Term::Symbol('Q'), Term::Sequence(terms)]);
            let moves = with_arguments.chain(['P', 'R'].map(|name| vec![Term::Symbol(name)]));
            let values = moves.flat_map(|it| states.iter().map(move |state| [&it[..], state].concat()));
            Subject { opening, values: values.collect(), fields: fields.len() }
        }
        1 => {
            let last = if rng.bool() { Slot::Repeated } else { Slot::Unbounded };
            helper(&[&[Slot::Set(Slot::Atom(2).into())][..rng.usize(..2)], &[last]].concat(), &[Slot::Atom(1)])
        }
        _ => helper(&slots(rng, 3, 300), &[Slot::Atom(1)]),
    }
}

/// A pattern for one of `values`, whose last terms may be so many `fields`.
struct Pattern {
    terms: Vec<Term>,
    /// Whether the proof counts it.
    is_plain: bool,
    alternatives: Vec<(usize, char)>,
}

impl Pattern {
    fn random(rng: &mut Rng, values: &[Vec<Term>], fields: usize) -> Self {
        let (value, is_named) = (&values[rng.usize(..values.len())], fields > 0 && rng.bool());
        let mut blur = Blur::new(rng);
        let (front, state) = value.split_at(value.len() - if is_named { fields } else { 0 });
        let mut terms = blur.terms(front, false);
        terms.extend(is_named.then(|| blur.state(state)));
        Self { terms, is_plain: blur.is_plain, alternatives: blur.alternatives }
    }

    fn matches(&self, values: &[Vec<Term>]) -> Vec<Bindings> {
        values.iter().flat_map(|value| matches(&self.terms, value, &Vec::new())).collect()
    }

    /// Whether it has `matches`, and each of its alternatives is in one of them.
    fn is_live(&self, matches: &[Bindings]) -> bool {
        let is_taken =
            |&(name, symbol): &(usize, char)| matches.iter().any(|bound| bound[name] == [Term::Symbol(symbol)]);
        !matches.is_empty() && self.alternatives.iter().all(is_taken)
    }
}

fn takes(pattern: &[Term], value: &[Term]) -> bool {
    !matches(pattern, value, &Vec::new()).is_empty()
}

/// A pattern for all the values that `witness` stands for. It may end in some of so many `fields`, by name.
fn witness_pattern(witness: &str, fields: usize) -> Vec<Term> {
    let Some(start) = witness.find("{ f").or(witness.find("{..}")) else { return parse(&mut witness.chars()) };
    let parts = witness[start + 1..witness.len() - 1].split(',').filter_map(|part| part.trim().split_once(": "));
    let parts = parts.map(|(name, value)| (vec![name[1..].parse().unwrap()], parse(&mut value.chars()).remove(0)));
    [parse(&mut witness[..start].chars()), vec![Term::State(fields, parts.collect())]].concat()
}

/// Fails unless each outcome came up often enough for the test to mean something.
fn assert_varied(tally: &BTreeMap<&str, usize>, outcomes: usize) {
    assert!(tally.len() == outcomes && tally.values().all(|&count| count >= 10), "{tally:?}");
}

fn cases() -> u64 {
    std::env::var("CHECK_CASES").map_or(500, |cases| cases.parse().unwrap())
}

#[test]
fn coverage_agrees_with_brute_force() {
    let mut tally = BTreeMap::new();
    for seed in 0..cases() {
        let rng = &mut Rng::with_seed(seed);
        let Subject { opening, values, fields } = subject(rng);
        let mut rows: Vec<_> = (0..rng.usize(1..=12)).map(|_| Pattern::random(rng, &values, fields)).collect();
        rows.retain(|row| row.is_live(&row.matches(&values)));
        let rows: Vec<_> = rows.into_iter().map(|row| (row.terms, row.is_plain)).collect();
        let sentences: Vec<_> = rows.iter().map(|(pattern, ..)| format!("{} = Imposs;", show(pattern))).collect();
        let text = format!("{opening}\n{}\n}}", sentences.join("\n"));
        let Checked { errors, warnings, .. } = checked(&text);

        let mut uncovered: Vec<_> = values.iter().collect();
        for (at, (pattern, is_plain)) in rows.iter().enumerate() {
            let is_shadowed = !uncovered.iter().any(|value| takes(pattern, value));
            let is_reported = warnings.iter().any(|warning| warning.line == at + 2);
            assert!(is_reported == is_shadowed || is_shadowed && !is_plain, "sentence {at} of seed {seed}: {text}");
            *tally.entry(if is_reported { "shadowed" } else { "reached" }).or_default() += 1;
            uncovered.retain(|value| !(*is_plain && takes(pattern, value)));
        }

        assert_eq!(errors.len(), usize::from(!uncovered.is_empty()), "seed {seed}: {text}\n{errors:?}");
        let Some(error) = errors.first() else {
            *tally.entry("exhaustive").or_default() += 1;
            continue;
        };
        let witness = error.message.split('`').nth(3).unwrap_or_default();
        if error.message.contains("is not exhaustive") {
            uncovered.retain(|value| !rows.iter().any(|(pattern, ..)| takes(pattern, value)));
            *tally.entry("witness").or_default() += 1;
        } else {
            assert!(rows.iter().any(|(_, is_plain)| !is_plain), "seed {seed}: {text}\n{error:?}");
        }
        // A sample may be longer than any value that is listed.
        let is_listed =
            witness.matches(['A', 'B']).count() <= 6 || !opening.contains("Of2*") && !opening.contains("[Of2]");
        let witness = witness_pattern(witness, fields);
        let meant: Vec<_> = values.iter().filter(|value| takes(&witness, value)).collect();
        let is_uncovered = !meant.is_empty() && meant.iter().all(|value| uncovered.contains(value));
        assert!(is_uncovered || !is_listed, "seed {seed}: {text}\n{error:?}");
    }
    assert_varied(&tally, 4);
}

/// An expression like `pattern`, with a slip here and there.
fn rewrite(rng: &mut Rng, pattern: &[Term]) -> Vec<Term> {
    let mut result = Vec::new();
    for term in pattern {
        let term = match term {
            Term::Sequence(inner) => Term::Sequence(rewrite(rng, inner)),
            Term::Bag(inner) => Term::Bag(rewrite(rng, inner)),
            &Term::Variable(sort, name, _) => Term::Variable(sort, name, (rng.u8(..12) == 0).then(|| rng.usize(..3))),
            &Term::OneOf(name, _) => Term::Variable('s', name, None),
            Term::Symbol(_) | Term::State(..) => term.clone(),
        };
        match rng.u8(..24) {
            0 => {}
            1 => result.extend([term.clone(), term]),
            2 => result.extend([Term::Symbol('C'), term]),
            3 => result.insert(0, term),
            _ => result.push(term),
        }
    }
    result
}

#[test]
fn a_shape_is_refused_only_if_no_value_fits() {
    let mut tally = BTreeMap::new();
    for seed in 0..cases() {
        let rng = &mut Rng::with_seed(seed);
        let slots = slots(rng, 3, 300);
        let Subject { opening, values, .. } = helper(&slots, &slots);
        let others = if rng.u8(..4) == 0 { self::values(&self::slots(rng, 3, 300)) } else { values.clone() };
        let pattern = Pattern::random(rng, &others, 0);
        let result = rewrite(rng, &pattern.terms);
        let text = format!("{opening} {} = {}; e._ = Imposs; }}", show(&pattern.terms), show(&result));
        let all = pattern.matches(&values);
        let can_fit = all.iter().any(|bound| values.contains(&evaluate(&result, bound)));
        let mut errors = checked(&text).errors;
        errors.retain(|error| pattern.is_live(&all) || !error.message.starts_with("this alternative"));
        assert!(errors.len() <= usize::from(!can_fit), "seed {seed}: {text}\n{errors:?}");
        let never_matches = errors.iter().any(|error| error.message.contains("can never match"));
        // What the members of a bag ask together is not followed, unless they are known atoms.
        let is_exact = pattern.is_plain && pattern.alternatives.is_empty() && slots.iter().all(Slot::is_flat);
        assert!(never_matches == all.is_empty() || all.is_empty() && !is_exact, "seed {seed}: {text}\n{errors:?}");
        *tally
            .entry(if never_matches {
                "pattern"
            } else if errors.is_empty() {
                "accepted"
            } else {
                "result"
            })
            .or_default() += 1;
    }
    assert_varied(&tally, 3);
}

#[test]
fn a_condition_counts_only_if_it_cannot_fail() {
    let mut tally = BTreeMap::new();
    for seed in 0..cases() {
        let rng = &mut Rng::with_seed(seed);
        let slots = slots(rng, 2, 40);
        let Subject { opening, values, .. } = helper(&slots, &[Slot::Atom(1)]);
        let tested = Pattern::random(rng, &values, 0);
        if !tested.is_live(&tested.matches(&values)) {
            continue;
        }
        let text = format!("{opening} e.all, e.all: {} = A; }}", show(&tested.terms));
        let errors = checked(&text).errors;
        let can_fail = values.iter().any(|value| !takes(&tested.terms, value));
        assert!(errors.len() == 1 || errors.is_empty() && !can_fail, "seed {seed}: {text}\n{errors:?}");
        assert!(
            can_fail || errors.iter().all(|it| it.message.contains("not provably")),
            "seed {seed}: {text}\n{errors:?}"
        );
        *tally.entry(if errors.is_empty() { "counted" } else { "not counted" }).or_default() += 1;
    }
    assert_varied(&tally, 2);
}
