//! Folds: recursive functions whose text shows that the order in which they take a bag's members cannot matter.
//!
//! A *step* takes one member, and calls the function again on the rest. What it does with the member may depend only on
//! that member, and on arguments that every step passes on unchanged. It joins that to the result of the call, or to
//! another argument, by an operation for which order does not matter. Each member then meets the same sentence and
//! adds the same thing whenever its turn comes, so the audit need not try the orders, of which a large bag has too many.

use solver_model::rules::{
    Builtin, Call, Callee, Condition, CurrentState, Formula, FormulaKind, FunctionId, Operator, Role, Rules, Sentence,
    Sort, Term, TermKind, VariableId,
};
use solver_model::span::Span;

use crate::lower::Lowerer;

/// An operation whose uses may change places.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Join {
    Operator(Operator),
    Builtin(Builtin),
    /// Adding to a bag.
    Union,
    /// Terms side by side, if all who are given them ignore their order.
    List,
}

/// The terms of a pattern or of a call, each after its place among the arguments.
type Slots<'a> = Vec<(usize, &'a Term)>;
type IsHole<'t> = &'t dyn Fn(&Term) -> bool;

/// A function that may be a fold.
struct Fold<'l, 'a> {
    lowerer: &'l Lowerer<'a>,
    id: FunctionId,
    /// The place of its current state among its arguments, unless that is its caller's.
    state: Option<usize>,
    /// The place of the bag.
    bag: usize,
    /// The places of the arguments that steps change, the bag among them.
    changing: Vec<usize>,
}

/// A sentence that takes a `member` of the bag at some place, and gives the `rest` to a `call` of its own function.
struct Step<'a> {
    place: usize,
    member: &'a Term,
    call: &'a Term,
    arguments: Slots<'a>,
}

impl Lowerer<'_> {
    /// The member that each step of each fold takes.
    pub(crate) fn folded_members(&self) -> Vec<Span> {
        let recursive = FunctionId::all(self.traits.len()).filter(|&id| self.traits[id].recursive);
        recursive.filter_map(|id| self.members_of_fold(id)).flatten().collect()
    }

    fn members_of_fold(&self, id: FunctionId) -> Option<Vec<Span>> {
        let function = &self.rules.functions[id];
        let state = match function.state {
            CurrentState::Argument(first) => Some(first),
            CurrentState::Given => Some((function.role == Role::Admiss).then_some(0)?),
            CurrentState::Callers => None,
        };
        let mut fold = Fold { lowerer: self, id, state, bag: 0, changing: Vec::new() };
        let steps: Vec<_> = function.sentences.iter().map(|sentence| fold.step(sentence)).collect();
        let last = steps.iter().rposition(Option::is_some)?;
        fold.bag = steps[last].as_ref()?.place;
        for (sentence, step) in function.sentences.iter().zip(&steps) {
            let pattern = fold.slots(&sentence.clause.pattern.terms, sentence);
            for &(place, argument) in step.iter().flat_map(|step| &step.arguments) {
                let is_kept = at(pattern.as_ref()?, place).is_some_and(|term| fold.text(term) == fold.text(argument));
                fold.changing.extend((!is_kept && !fold.is_field(argument, place)).then_some(place));
            }
        }
        // Later sentences see what is left when no step applies, which is the same in any order.
        let (members, mut joins) = (Vec::from_iter(steps.iter().flatten().map(|step| step.member.span)), Vec::new());
        for (sentence, step) in function.sentences.iter().zip(&steps).take(last + 1) {
            match step {
                Some(step) => fold.note_joins(sentence, step, &mut joins)?,
                None if fold.ends_alike(sentence) => {}
                None if members.len() == 1 => {
                    fold.ends_like_step(sentence, (&function.sentences[last], steps[last].as_ref()?))?
                }
                None => return None,
            }
        }
        let uses = |join| joins.iter().any(|it| it.1 == join);
        // `&&` and `||` may stop short of a member that gives `Imposs`.
        let stops_short = uses(Join::Operator(Operator::And)) || uses(Join::Operator(Operator::Or));
        (joins.iter().all(|a| joins.iter().all(|b| a.0 != b.0 || a.1 == b.1))
            && !(stops_short && self.traits[id].has_imposs)
            && (!uses(Join::List) || ordered_uses(self.rules, id) == members.len()))
        .then_some(members)
    }
}

impl<'a> Fold<'_, 'a> {
    fn text(&self, term: &Term) -> String {
        self.lowerer.source.text(term.span)
    }

    fn is_field(&self, term: &Term, place: usize) -> bool {
        matches!(term.kind, TermKind::Field(field) if self.state.map(|first| first + field.0) == Some(place))
    }

    /// Gives up unless the text shows the place of each term.
    fn slots(&self, terms: &'a [Term], sentence: &Sentence) -> Option<Slots<'a>> {
        let (mut slots, mut place) = (Vec::new(), 0);
        for (index, term) in terms.iter().enumerate() {
            if let TermKind::State(parts) = &term.kind {
                for part in parts {
                    let ([value], []) = (&part.value.terms[..], &part.indexes[..]) else { return None };
                    slots.push((place + part.field.0, value));
                }
                (self.state == Some(place)).then_some(())?;
                place += self.lowerer.rules.state.entries.len();
                continue;
            }
            let is_last_run = index + 1 == terms.len() && is_run(term, sentence);
            (is_single(term, sentence) || is_last_run).then_some(())?;
            slots.push((place, term));
            place += 1;
        }
        Some(slots)
    }

    fn step(&self, sentence: &'a Sentence) -> Option<Step<'a>> {
        let (pattern, mut found) = (self.slots(&sentence.clause.pattern.terms, sentence)?, None);
        sentence.walk(&mut |call| {
            let Some(arguments) = arguments_of(call, self.id).and_then(|it| self.slots(it, sentence)) else { return };
            for &(place, argument) in &arguments {
                if let (TermKind::Bag(given), Some(TermKind::Bag(taken))) =
                    (&argument.kind, at(&pattern, place).map(|term| &term.kind))
                    && let ([rest], [a, b]) = (&given[..], &taken[..])
                    && is_run(rest, sentence)
                    && let Some(member) = [(a, b), (b, a)].iter().find(|it| variable(it.1) == variable(rest))
                    && is_single(member.0, sentence)
                {
                    found = Some(Step { place, member: member.0, call, arguments: arguments.clone() });
                }
            }
        });
        found
    }

    /// How often a sentence, or only its left side, has these variables or reads a field that steps change.
    fn mentions(&self, sentence: &Sentence, variables: &[VariableId], with_result: bool) -> usize {
        let changes = |field: usize| self.state.is_some_and(|first| self.changing.contains(&(first + field)));
        let mut count = 0;
        let visit = &mut |term: &Term| {
            count += usize::from(match &term.kind {
                TermKind::Variable(id) | TermKind::OneOf(id, _) => variables.contains(id),
                TermKind::Field(field) => changes(field.0),
                TermKind::State(_) => !sentence.matches_with(term),
                TermKind::Call(Call { callee: Callee::Function(id), .. }) => {
                    self.lowerer.traits[*id].hidden.iter().any(|field| changes(field.0))
                }
                _ => false,
            });
        };
        if with_result {
            sentence.walk(visit)
        } else {
            sentence.clause.walk(visit)
        }
        count
    }

    /// The variables that stand for what steps change, if the pattern takes that whatever it is.
    fn changing_variables(&self, pattern: &Slots<'a>, sentence: &Sentence) -> Option<Vec<VariableId>> {
        // A last e-variable may stand for several places.
        let changes = |&&(place, term): &&(usize, &Term)| {
            self.changing.iter().any(|&it| it == place || it > place && is_run(term, sentence))
        };
        let one = |&(place, term): &(usize, &Term)| match &term.kind {
            TermKind::Bag(terms) if place == self.bag || terms.len() == 1 => {
                variable(terms.iter().find(|it| is_run(it, sentence))?)
            }
            _ => variable(term),
        };
        pattern.iter().filter(changes).map(one).collect()
    }

    /// Notes by what a step joins at each place, and at the bag's for its result. Gives up if it does anything else.
    fn note_joins(&self, sentence: &'a Sentence, step: &Step<'a>, joins: &mut Vec<(usize, Join)>) -> Option<()> {
        let pattern = self.slots(&sentence.clause.pattern.terms, sentence).filter(|_| step.place == self.bag)?;
        let mut variables = self.changing_variables(&pattern, sentence)?;
        // Each is bound once, and the rest of the bag is passed on once.
        let states = arguments_of(step.call, self.id)?.iter().filter(|it| matches!(it.kind, TermKind::State(_)));
        let mut expected = variables.len() + 1 + states.count();
        for &(place, argument) in step.arguments.iter().filter(|it| it.0 != self.bag && self.changing.contains(&it.0)) {
            let old = at(&pattern, place).and_then(|term| match &term.kind {
                TermKind::Bag(terms) => variable(&terms[0]),
                _ => variable(term),
            });
            let is_old = |term: &Term| old.is_some() && variable(term) == old || self.is_field(term, place);
            joins.extend(path(argument, &is_old)?.into_iter().map(|join| (place, join)));
            expected += 1;
        }
        // The call may stand in a condition that only names its result.
        let named = sentence.clause.conditions.iter().find_map(|condition| match condition {
            Condition::Match { subject, pattern } => match (&subject.terms[..], &pattern.terms[..]) {
                ([call], [name]) if std::ptr::eq(call, step.call) => match &name.kind {
                    TermKind::Bag(all) if all.len() == 1 && is_run(&all[0], sentence) => variable(&all[0]),
                    _ => variable(name),
                },
                _ => None,
            },
            _ => None,
        });
        if let Some(name) = named {
            (!self.lowerer.traits[self.id].has_imposs).then_some(())?;
            variables.push(name);
            expected += 2;
        }
        let is_result = |term: &Term| std::ptr::eq(term, step.call) || named.is_some() && variable(term) == named;
        let mut way = sentence.result.terms.iter().find_map(|term| path(term, &is_result))?;
        if sentence.result.terms.len() > 1 {
            way.push(Join::List);
        }
        joins.extend(way.into_iter().map(|join| (self.bag, join)));
        (self.mentions(sentence, &variables, true) == expected).then_some(())
    }

    /// Whether a sentence before the last step applies only to the empty bag, or else to every bag that has certain
    /// members. It then ends the recursion at the same point in any order.
    fn ends_alike(&self, sentence: &'a Sentence) -> bool {
        let Some(pattern) = self.slots(&sentence.clause.pattern.terms, sentence) else { return false };
        matches!(at(&pattern, self.bag), Some(Term { kind: TermKind::Bag(terms), .. }) if terms.is_empty())
            || self
                .changing_variables(&pattern, sentence)
                .is_some_and(|it| self.mentions(sentence, &it, false) == it.len())
    }

    /// Whether `sentence` is `{x} = f(x)`, and the only other one that takes a member is `{x rest} = f(x) ∘ <F rest>`.
    fn ends_like_step(&self, sentence: &Sentence, (other, step): (&'a Sentence, &Step<'a>)) -> Option<()> {
        let text = |span| self.lowerer.source.text(span).replace(' ', "");
        let bag = text(at(&self.slots(&other.clause.pattern.terms, other)?, self.bag)?.span);
        let alone = text(other.clause.pattern.span).replace(&bag, &format!("{{{}}}", text(step.member.span)));
        let (last, call, result) = (text(sentence.result.span), text(step.call.span), text(other.result.span));
        let bare = last.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(&last);
        let is_call = |a: &str, b: &str| ["Min", "Max"].iter().any(|name| result == format!("<{name}{a}{b}>"));
        let is_formula =
            |a: &str, b: &str| ["+", "*", "&&", "||"].iter().any(|sign| result == format!("[{a}{sign}{b}]"));
        let is_plain =
            self.changing == [self.bag] && [sentence, other].iter().all(|it| it.clause.conditions.is_empty());
        let is_joined =
            is_call(&last, &call) || is_call(&call, &last) || is_formula(bare, &call) || is_formula(&call, bare);
        (is_plain && is_joined && text(sentence.clause.pattern.span) == alone).then_some(())
    }
}

fn arguments_of(term: &Term, id: FunctionId) -> Option<&[Term]> {
    let TermKind::Call(Call { callee, arguments }) = &term.kind else { return None };
    (*callee == Callee::Function(id)).then_some(arguments)
}

fn at<'a>(slots: &Slots<'a>, place: usize) -> Option<&'a Term> {
    slots.iter().find(|slot| slot.0 == place).map(|slot| slot.1)
}

fn variable(term: &Term) -> Option<VariableId> {
    if let TermKind::Variable(id) = term.kind { Some(id) } else { None }
}

fn is_run(term: &Term, sentence: &Sentence) -> bool {
    variable(term).is_some_and(|id| sentence.clause.variables[id].sort == Sort::Run)
}

fn is_single(term: &Term, sentence: &Sentence) -> bool {
    match &term.kind {
        TermKind::Constant(values) => values.len() == 1,
        TermKind::Variable(_) => !is_run(term, sentence),
        TermKind::Call(call) => matches!(call.callee, Callee::Builtin(builtin) if builtin != Builtin::Reverse),
        TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::Formula(_) | TermKind::OneOf(..) | TermKind::Field(_) => {
            true
        }
        _ => false,
    }
}

/// The operations on the way from `term` in to the hole, if it is there and they are all joins.
fn path(term: &Term, is_hole: IsHole<'_>) -> Option<Vec<Join>> {
    let (join, terms) = match &term.kind {
        _ if is_hole(term) => return Some(Vec::new()),
        TermKind::Formula(formula) => return formula_path(formula, is_hole),
        TermKind::Bag(terms) => (Join::Union, &terms[..]),
        TermKind::Call(Call { callee: Callee::Builtin(builtin), arguments }) => match builtin {
            Builtin::Sum => (Join::Operator(Operator::Add), &arguments[..]),
            Builtin::Min | Builtin::Max => (Join::Builtin(*builtin), &arguments[..]),
            Builtin::Insert | Builtin::Remove => (Join::Builtin(*builtin), arguments.get(..1)?),
            _ => return None,
        },
        _ => return None,
    };
    let inside = |term: &Term| match &term.kind {
        TermKind::Contents(bag) if join == Join::Union => path(bag, is_hole),
        _ => path(term, is_hole),
    };
    Some([terms.iter().find_map(inside)?, vec![join]].concat())
}

fn formula_path(formula: &Formula, is_hole: IsHole<'_>) -> Option<Vec<Join>> {
    use Operator::{Add, And, Multiply, Or, Subtract};
    let (way, operator) = match &formula.kind {
        FormulaKind::Term(term) => return path(term, is_hole),
        FormulaKind::Binary(Subtract, left, _) => (formula_path(left, is_hole)?, Add),
        FormulaKind::Binary(operator @ (Add | Multiply | And | Or), left, right) => {
            (formula_path(left, is_hole).or_else(|| formula_path(right, is_hole))?, *operator)
        }
        _ => return None,
    };
    Some([way, vec![Join::Operator(operator)]].concat())
}

/// How many calls of a function give their terms to something that may see their order.
fn ordered_uses(rules: &Rules, id: FunctionId) -> usize {
    let is_call = |term: &&Term| arguments_of(term, id).is_some();
    let (mut calls, mut unordered) = (0, 0);
    let visit = &mut |term: &Term| {
        calls += usize::from(is_call(&term));
        let terms = match &term.kind {
            TermKind::Bag(terms) => terms,
            TermKind::Call(Call { callee: Callee::Builtin(builtin), arguments }) => match builtin {
                Builtin::Len | Builtin::Sum | Builtin::Min | Builtin::Max => &arguments[..],
                Builtin::Count | Builtin::Insert | Builtin::Remove => arguments.get(1..).unwrap_or_default(),
                Builtin::Abs | Builtin::Reverse => &[],
            },
            _ => &[][..],
        };
        unordered += terms.iter().filter(is_call).count();
    };
    rules.functions.iter().flat_map(|function| &function.sentences).for_each(|sentence| sentence.walk(visit));
    let claims = rules.assertions.iter().flat_map(|assertion| assertion.claim.clauses());
    claims.chain(rules.goals.iter().map(|goal| &goal.clause)).for_each(|clause| clause.walk(visit));
    calls - unordered
}
