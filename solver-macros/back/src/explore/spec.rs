//! Describes a module to the analysis.

use std::collections::HashMap;

use solver_analysis::{
    self as analysis, ClaimKind, Comparison, Digit, FairGroup, MovePattern, Root, Spec, Symmetry, Temporal,
};
use solver_model::rules::{Claim, Module, Operator, Role, Rules, Scope, Sentence, Start, Term, TermKind};

/// The starts, and then the levels. A level that stands in for a missing start is listed once.
pub(super) fn roots(rules: &Rules) -> impl Iterator<Item = &Start> {
    rules.starts.iter().filter(|start| start.origin.is_none()).chain(&rules.levels)
}

/// Whether it gives `{..}` or `Imposs`. An `Admiss` of such sentences is sure to accept its own result.
fn only_filters(sentence: &Sentence) -> bool {
    match &sentence.result.terms[..] {
        [Term { kind: TermKind::State(parts), .. }] => parts.is_empty(),
        terms => matches!(terms, [Term { kind: TermKind::Imposs, .. }]),
    }
}

/// Calls `visit` with the description of `module`, whose starts and levels have these `states`.
pub fn with_spec<T>(module: &Module, states: &[Vec<u64>], visit: &mut dyn FnMut(&Spec<'_>) -> T) -> T {
    let rules = &module.rules;
    let fields: Vec<_> = rules.state.entries.iter().map(|field| &*field.name.text).collect();
    let source = |root: &Start| root.origin.as_ref().map(|origin| origin.describe(&root.name.text));
    let sources: Vec<_> = roots(rules).map(source).collect();
    let mut described = Vec::new();
    for (place, root) in roots(rules).enumerate() {
        let level = (place + rules.levels.len() >= sources.len()).then_some(&*root.name.text);
        described.push(Root {
            state: states.get(place).map_or(&[], |it| it),
            level,
            title: root.title(),
            source: sources[place].as_deref(),
        });
    }
    let digit = |&[count, stride, weight]: &[u64; 3]| Digit { count, stride, weight };
    let all_patterns = || rules.fairness.iter().flat_map(|group| &group.patterns);
    let digits: Vec<Vec<_>> = all_patterns().map(|(_, digits)| digits.iter().map(digit).collect()).collect();
    let patterns: Vec<_> =
        all_patterns().zip(&digits).map(|(&(first, _), digits)| MovePattern { first, digits }).collect();
    let mut later = &patterns[..];
    let fairness = rules.fairness.iter().map(|group| {
        let patterns = later.split_off(..group.patterns.len()).unwrap_or_default();
        FairGroup { strong: group.is_strong, moves: &group.moves, patterns }
    });
    let solves = |claim: &Claim| match claim {
        Claim::Solves(moves) => moves.iter().map(|&(_, mv)| mv).collect(),
        _ => Vec::new(),
    };
    let mut texts = Vec::new();
    for assertion in rules.claims() {
        let doc = assertion.docs.split_whitespace().collect::<Vec<_>>().join(" ");
        texts.push((solves(&assertion.claim), doc, assertion.bindings.join(", ")));
    }
    let (mut claims, mut first_premises) = (Vec::new(), HashMap::new());
    for (place, (assertion, (script, doc, values))) in rules.claims().zip(&texts).enumerate() {
        let kind = if place < rules.assertions.len() {
            kind(&assertion.claim, script)
        } else {
            let first = *first_premises.entry(assertion.span).or_insert(place);
            ClaimKind::Premise { first, of_steps: matches!(assertion.claim, Claim::Steps(..)) }
        };
        let scope = match assertion.scope {
            Scope::Graph => analysis::Scope::Graph,
            Scope::Levels => analysis::Scope::Levels,
            Scope::Level(level) => analysis::Scope::Level(described.len() - rules.levels.len() + level),
        };
        claims.push(analysis::Claim {
            kind,
            scope,
            text: &assertion.text,
            doc,
            values,
            inherited: assertion.inherited,
            behind_its_like: assertion.behind_its_like,
        });
    }
    let moves = rules.move_count();
    let move_names: Vec<_> =
        rules.move_places().map(|(entry, first)| (&*entry.name.text, first, entry.allows_unused)).collect();
    let marked = rules.symmetry_marks();
    let layouts: Vec<_> = marked.iter().flat_map(|_| &rules.state.entries).map(|field| field.ty.layout()).collect();
    let symmetry = marked.as_ref().map(|(counts, marks)| Symmetry { counts, fields: &layouts, marks });
    visit(&Spec {
        name: &module.name.text,
        fields: &fields,
        words: rules.state_words(),
        moves,
        move_names: &move_names,
        most_tries: crate::lower::count_tries(rules).1,
        first_event: rules.move_places().find(|(entry, _)| entry.is_event).map_or(moves, |(_, first)| first),
        fairness: &fairness.collect::<Vec<_>>(),
        roots: &described,
        starts: rules.starts.len(),
        claims: &claims,
        has_goal: !rules.goals.is_empty(),
        has_cost: rules.function(&Role::Cost).is_some(),
        normalises: rules
            .function(&Role::Admiss)
            .is_some_and(|id| !rules.functions[id].sentences.iter().all(only_filters)),
        has_estimate: rules.function(&Role::Estimate).is_some(),
        symmetry: symmetry.as_ref(),
        by_classes: false,
    })
}

fn kind<'a>(claim: &Claim, script: &'a [u64]) -> ClaimKind<'a> {
    match *claim {
        Claim::Figure { figure, comparison, value } => ClaimKind::Figure(figure, comparison_of(comparison), value),
        Claim::States(quantifier, _) => ClaimKind::States(quantifier),
        Claim::Solves(_) => ClaimKind::Solves(script),
        Claim::Steps(quantifier, _) => ClaimKind::Steps(quantifier),
        Claim::Eventually(_) => ClaimKind::Runs(Temporal::Eventually),
        Claim::LeadsTo(..) => ClaimKind::Runs(Temporal::LeadsTo),
        Claim::EventuallyAlways(_) => ClaimKind::Runs(Temporal::EventuallyAlways),
        Claim::Bound(_) => ClaimKind::Bound,
        Claim::Unsolvable => ClaimKind::Unsolvable,
    }
}

fn comparison_of(operator: Operator) -> Comparison {
    match operator {
        Operator::Equal => Comparison::Equal,
        Operator::NotEqual => Comparison::NotEqual,
        Operator::Less => Comparison::Less,
        Operator::LessOrEqual => Comparison::LessOrEqual,
        Operator::Greater => Comparison::Greater,
        _ => Comparison::GreaterOrEqual,
    }
}
