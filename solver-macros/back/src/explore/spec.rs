//! Describes a module to the analysis.

use solver_analysis::{self as analysis, ClaimKind, Comparison, Root, Spec};

use crate::rules::{Claim, Figure, Module, Operator, Quantifier, Role, Rules, Start};

/// The starts, and then the levels.
pub(super) fn roots(rules: &Rules) -> impl Iterator<Item = &Start> {
    rules.starts.iter().chain(&rules.levels)
}

/// Calls `visit` with the description of `module`, which must have a start.
pub fn with_spec<T>(module: &Module, visit: &mut dyn FnMut(&Spec<'_>) -> T) -> T {
    let rules = &module.rules;
    let fields: Vec<_> = rules.state.entries.iter().map(|field| &*field.name.text).collect();
    let states: Vec<_> = roots(rules).map(|root| rules.pack(&root.state)).collect();
    let mut described = Vec::new();
    for (place, root) in roots(rules).enumerate() {
        described.push(Root { state: &states[place], level: (place > 0).then_some(&*root.name.text), source: None });
    }
    let solves = |claim: &Claim| match claim {
        Claim::Solves(moves) => moves.iter().map(|&(_, mv)| mv as u32).collect(),
        _ => Vec::new(),
    };
    let scripts: Vec<_> = rules.assertions.iter().map(|assertion| solves(&assertion.claim)).collect();
    let mut claims = Vec::new();
    for (assertion, script) in rules.assertions.iter().zip(&scripts) {
        let kind = kind(&assertion.claim, script);
        claims.push(analysis::Claim { kind, doc: "", values: "", inherited: assertion.inherited });
    }
    let moves = rules.move_count() as usize;
    visit(&Spec {
        name: &module.name.text,
        fields: &fields,
        words: rules.state_words(),
        moves,
        first_event: moves,
        fairness: &[],
        roots: &described,
        starts: 1,
        claims: &claims,
        has_goal: !rules.goals.is_empty(),
        has_cost: rules.function(&Role::Cost).is_some(),
        has_admiss: rules.function(&Role::Admiss).is_some(),
        has_estimate: false,
    })
}

fn kind<'a>(claim: &Claim, script: &'a [u32]) -> ClaimKind<'a> {
    match *claim {
        Claim::Figure { figure, comparison, value } => {
            ClaimKind::Figure(figure_of(figure), comparison_of(comparison), value)
        }
        Claim::States(quantifier, _) => ClaimKind::States(quantifier_of(quantifier)),
        Claim::Solves(_) => ClaimKind::Solves(script),
        Claim::Steps(..) | Claim::Eventually(_) | Claim::LeadsTo(..) | Claim::EventuallyAlways(_) => todo!(),
        Claim::Unsolvable => ClaimKind::Unsolvable,
    }
}

fn figure_of(figure: Figure) -> analysis::Figure {
    match figure {
        Figure::States => analysis::Figure::States,
        Figure::Transitions => analysis::Figure::Transitions,
        Figure::Goals => analysis::Figure::Goals,
        Figure::Shortest => analysis::Figure::Shortest,
        Figure::Solutions => analysis::Figure::Solutions,
        Figure::Depth => analysis::Figure::Depth,
        Figure::DeadEnds => analysis::Figure::DeadEnds,
        Figure::Deadlocks => analysis::Figure::Deadlocks,
    }
}

fn quantifier_of(quantifier: Quantifier) -> analysis::Quantifier {
    match quantifier {
        Quantifier::Never => analysis::Quantifier::Never,
        Quantifier::Always => analysis::Quantifier::Always,
        Quantifier::Reachable => analysis::Quantifier::Reachable,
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
