//! A plan of its own for `why`, which asks how far a move and a state get through each sentence of `Try`.
//!
//! It has a routine for each sentence, in the place of a claim about steps. That takes the number of a stage for the
//! next state, and matches if all up to that stage do. So its size is that of the sentence.

use std::slice;

use solver_core::stages::Subject;
use solver_model::rules::{
    Clause, Condition, Formula, FormulaKind, Operator, Role, Rules, Sentence, Sort, Term, TermKind, Terms, Value,
};
use solver_model::span::Span;
use solver_model::tokens::Source;
use solver_model::words::cut;

use super::builder::linear::{Bounds, Linear};
use super::control::End;
use super::entries::Heading;
use super::matching::members::leading_atom;
use super::values::items::Item;
use super::{Lowerer, STRATEGIES, UNBOUNDED_RUN_BITS, check_frames};
use crate::plan::Comparison::{Eq, Ge};
use crate::plan::{Exit, Plan, RoutineId};

/// The sentences of `Try` in stages, and their plan.
pub struct Staged {
    /// Its `claims` have one routine for each sentence.
    pub plan: Plan,
    /// The sentences.
    pub sentences: Vec<StagedSentence>,
}

/// What a [`solver_core::stages::Sentence`] is made of.
pub struct StagedSentence {
    /// Its tokens.
    pub span: Span,
    /// Their text.
    pub text: String,
    /// Whether it gives only `Imposs`.
    pub refuses: bool,
    /// The text of each stage, and what it is about.
    pub stages: Vec<(String, Subject)>,
}

enum Test {
    /// The term at this place among the move's and the state's.
    One(Term, usize),
    /// All of those from this place on.
    Rest(Vec<Term>, usize),
    Condition(Condition),
}

/// Lowers the sentences of rules that have no mistake, unless that passes a limit.
pub fn staged(rules: &Rules, source: &Source) -> Option<Staged> {
    let sentences = &rules.functions[rules.function(&Role::Try)?].sentences;
    let stages: Vec<_> = sentences.iter().map(|sentence| stages(sentence, rules)).collect();
    // These only declare the variables.
    let bare = |sentence: &Sentence| Clause {
        pattern: Terms { span: sentence.span, terms: Vec::new() },
        conditions: Vec::new(),
        variables: sentence.clause.variables.clone(),
    };
    let (bare, [.., smallest]): (Vec<_>, _) = (sentences.iter().map(bare).collect(), STRATEGIES);
    let plan = UNBOUNDED_RUN_BITS.into_iter().find_map(|run_bits| {
        let mut lowerer = Lowerer::new(rules, source, smallest, run_bits);
        let all = sentences.iter().zip(&bare).zip(&stages);
        let claims = all.map(|((sentence, bare), stages)| vec![lowerer.lower_stages(sentence, bare, stages)]).collect();
        let mut plan = Plan { claims, tables: lowerer.code.tables, ..lowerer.plan };
        lowerer.error.is_none().then(|| plan.finish())?;
        // Every plan has a goal.
        plan.goal = plan.claims.first()?[0];
        check_frames(&plan).ok().map(|()| plan)
    })?;
    let describe = |(sentence, stages): (&Sentence, &Vec<(Test, Span, Subject)>)| StagedSentence {
        span: sentence.span,
        text: cut(source.text(sentence.span)),
        refuses: sentence.result.terms.iter().any(|term| matches!(term.kind, TermKind::Imposs)),
        stages: stages.iter().map(|&(_, span, subject)| (cut(source.text(span)), subject)).collect(),
    };
    Some(Staged { plan, sentences: sentences.iter().zip(&stages).map(describe).collect() })
}

/// The pattern term by term, as far as each is one, and then the conditions.
fn stages(Sentence { clause, .. }: &Sentence, rules: &Rules) -> Vec<(Test, Span, Subject)> {
    let is_one = |term: &&Term| match &term.kind {
        TermKind::Variable(id) => clause.variables[*id].sort != Sort::Run,
        TermKind::Constant(values) => values.len() == 1,
        kind => matches!(kind, TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::Formula(_) | TermKind::OneOf(..)),
    };
    let (terms, mut stages) = (&clause.pattern.terms, Vec::new());
    let (ones, rest) = terms.split_at(terms.iter().take_while(is_one).count());
    // Only the whole pattern tells whether the second term is the move's arguments or the first field.
    let first_field = match rest {
        [] => ones.len().checked_sub(rules.state.entries.len()),
        [Term { kind: TermKind::State(_), .. }] => Some(ones.len()),
        _ => {
            let named =
                rules.moves.entries.iter().find(|entry| leading_atom(terms) == Some(&Value::Atom(entry.symbol)));
            named.map(|entry| 1 + usize::from(!entry.arguments.is_empty()))
        }
    };
    if ones.is_empty() {
        stages.push((Test::Rest(Vec::new(), usize::MAX), clause.pattern.span, Subject::Move));
    }
    for (place, term) in ones.iter().enumerate() {
        let subject = match first_field.map(|first| place.checked_sub(first)) {
            Some(Some(field)) => Subject::Field(field),
            None if place > 0 => Subject::Rest,
            _ => Subject::Move,
        };
        let span = if subject == Subject::Move { ones[0].span.to(term.span) } else { term.span };
        stages.push((Test::One(term.clone(), place), span, subject));
    }
    match rest {
        [] => {}
        [Term { span, kind: TermKind::State(parts) }] => stages.extend(parts.iter().map(|part| {
            let term = Term { span: *span, kind: TermKind::State(vec![part.clone()]) };
            (Test::Rest(vec![term], ones.len()), part.span.to(part.value.span), Subject::Field(part.field.0))
        })),
        [first, ..] => {
            let span = first.span.to(clause.pattern.span);
            stages.push((
                Test::Rest(rest.to_vec(), ones.len()),
                Span { first: first.span.first, ..span },
                Subject::Rest,
            ));
        }
    }
    for condition in &clause.conditions {
        let span = match condition {
            Condition::If(formula) => {
                conjuncts(formula, &mut stages);
                continue;
            }
            Condition::Match { subject, pattern } => subject.span.to(pattern.span),
            Condition::Each { pattern, span, .. } => pattern.span.to(*span),
        };
        stages.push((Test::Condition(condition.clone()), span, Subject::Rest));
    }
    // A line of a grid is written as a pattern, whatever conditions it becomes.
    let is_in_pattern =
        |stage: &&mut (Test, Span, Subject)| stage.2 == Subject::Condition && clause.pattern.span.contains(stage.1);
    stages.iter_mut().filter(is_in_pattern).for_each(|stage| stage.2 = Subject::Rest);
    stages
}

fn conjuncts(formula: &Formula, stages: &mut Vec<(Test, Span, Subject)>) {
    if let FormulaKind::Binary(Operator::And, left, right) = &formula.kind {
        conjuncts(left, stages);
        conjuncts(right, stages);
    } else {
        stages.push((Test::Condition(Condition::If(formula.clone())), formula.span, Subject::Condition));
    }
}

impl<'a> Lowerer<'a> {
    fn lower_stages(
        &mut self,
        sentence: &'a Sentence,
        bare: &'a Clause,
        stages: &'a [(Test, Span, Subject)],
    ) -> RoutineId {
        let summary = "Whether a step gets through a sentence up to a stage.";
        let heading = Heading { moves: Some(self.rules.move_count()), ..Heading::new("stages", summary, Vec::new()) };
        self.entry(Heading { fields: self.fields_of_clause(&sentence.clause, 1), ..heading }, &mut |this, input| {
            let last = this.parameter("last", 0, Bounds::new(0, stages.len() as u64));
            this.context.parameters.push(last);
            this.context.state = input.fields.iter().cloned().map(Some).collect();
            this.each_step(&sentence.clause, input, &mut |this, subject| {
                this.match_clause(bare, &[], &mut |this| {
                    let ((least, is_exact), len) = (this.least_len(&sentence.clause.pattern.terms), this.len(subject));
                    this.require(&len, if is_exact { Eq } else { Ge }, &least)?;
                    this.test_stages(stages, 0, &Linear::from(crate::plan::Operand::from(last)), subject)
                })
            })
        })
    }

    fn test_stages(&mut self, stages: &'a [(Test, Span, Subject)], at: usize, last: &Linear, subject: &[Item]) -> End {
        let then = &mut |this: &mut Self| {
            if at + 1 == stages.len() {
                return this.exit(Exit::Return(Vec::new()));
            }
            this.case(last, Eq, &Linear::of(at as u64), &mut |this| this.exit(Exit::Return(Vec::new())))?;
            this.test_stages(stages, at + 1, last, subject)
        };
        match &stages[at].0 {
            Test::One(term, place) => self.match_list(slice::from_ref(term), &subject[*place..=*place], then),
            Test::Rest(terms, place) => self.match_list(terms, subject.get(*place..).unwrap_or_default(), then),
            Test::Condition(condition) => self.conditions(slice::from_ref(condition), then),
        }
    }
}
