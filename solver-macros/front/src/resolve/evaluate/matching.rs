//! Matches patterns from left to right, going back for the next match whenever something later fails.

use std::cell::RefCell;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{AtomType, Clause, Condition, Formula, Part, Sort, Term, TermKind, Variable, VariableId};
use solver_model::span::Span;

use super::rope::{Leaf, Rope};
use super::{Evaluated, Evaluator, NODE_WORK, NoValue, STEP_WORK};

/// The variables of one sentence.
#[derive(Clone)]
pub(super) struct Frame<'c> {
    /// The current state, if there is one.
    pub state: Option<Rope>,
    pub variables: &'c [Variable],
    /// Whether these are the clauses of `assert for`, whose `if` must not skip a claim because of `Imposs`.
    pub is_claim: bool,
    /// The part of a run that each is bound to. It is sliced only when it is used.
    values: Vec<Option<(Rope, usize, usize)>>,
    /// Those that are bound, in the order that they were.
    trail: Vec<VariableId>,
}

impl<'c> Frame<'c> {
    pub fn new(variables: &'c [Variable], state: Option<Rope>) -> Self {
        Self { state, variables, is_claim: false, values: vec![None; variables.len()], trail: Vec::new() }
    }

    fn bind(&mut self, id: VariableId, run: &Rope, from: usize, to: usize) {
        self.values[id] = Some((run.clone(), from, to));
        self.trail.push(id);
    }

    /// Unbinds all but the first `kept`.
    fn undo(&mut self, kept: usize) {
        for id in self.trail.drain(kept..) {
            self.values[id] = None;
        }
    }

    /// The variable that `term` is, if that is not bound yet.
    fn free(&self, term: &Term) -> Option<(VariableId, Sort)> {
        match term.kind {
            TermKind::Variable(id) | TermKind::OneOf(id, _) if self.values[id].is_none() => {
                Some((id, self.variables[id].sort))
            }
            _ => None,
        }
    }

    fn is_run(&self, term: &Term) -> bool {
        matches!(term.kind, TermKind::Variable(id) if self.variables[id].sort == Sort::Run)
    }

    /// How many terms `pattern` takes, if that is plain to see.
    fn width(&self, pattern: &Term) -> Option<usize> {
        match &pattern.kind {
            TermKind::Constant(values) => Some(values.len()),
            TermKind::Variable(id) if self.is_run(pattern) => self.values[*id].as_ref().map(|(_, from, to)| to - from),
            TermKind::Variable(_)
            | TermKind::Sequence(_)
            | TermKind::Bag(_)
            | TermKind::Formula(_)
            | TermKind::OneOf(..) => Some(1),
            _ => None,
        }
    }
}

/// What must still match.
#[derive(Clone, Copy)]
pub(super) enum Then<'t> {
    /// These patterns, against this run from this place to its end, and then more.
    Terms(&'t [Term], &'t Rope, usize, &'t Then<'t>),
    /// These patterns, against a bag less the member that is taken, and then more.
    Members {
        patterns: &'t [Term],
        bag: &'t OpenBag,
        taken: usize,
        then: &'t Then<'t>,
    },
    /// These parts, against this state, and then more.
    Parts(&'t [Part], &'t Rope, &'t Then<'t>),
    Conditions(&'t [Condition], &'t Then<'t>),
    /// The test of an `any`.
    Test(&'t Formula),
    /// The body of a `for`, which gives a value and then asks for the next match.
    Collect(&'t [Term], &'t RefCell<Vec<Rope>>, usize),
    Nothing,
}

/// What one term of a pattern asks for, unless it is a bracket or a lone unbound variable.
enum Demand {
    /// These very terms.
    Exactly(Rope),
    /// So many terms, for this variable.
    Any(VariableId, usize),
}

/// A bag, part of which has been matched.
#[derive(Clone)]
pub(super) struct OpenBag {
    /// The members that are left, in the order that patterns take them.
    members: Vec<Leaf>,
    /// The variable that takes the rest, and how many members it must take.
    rest: Option<(VariableId, Option<usize>)>,
}

/// As [`possible`], and the same for an index that lies outside or a negative count.
pub(super) fn in_pattern<T>(evaluated: Evaluated<T>) -> Evaluated<Option<T>> {
    if let Err(NoValue::Outside(_)) = evaluated { Ok(None) } else { possible(evaluated) }
}

/// Whether `leaf` is of the kind that `pattern` takes, as far as its sort or its alternatives say.
fn admits(pattern: &Term, sort: Sort, leaf: &Leaf) -> bool {
    let holds = |atoms: &AtomType| leaf.atom().is_some_and(|atom| atoms.holds(atom));
    match &pattern.kind {
        TermKind::OneOf(_, alternatives) => alternatives.iter().any(|(_, atoms)| holds(atoms)),
        _ => sort != Sort::Atom || leaf.atom().is_some(),
    }
}

/// Turns `Imposs` into no match.
pub(super) fn possible<T>(evaluated: Evaluated<T>) -> Evaluated<Option<T>> {
    match evaluated {
        Err(NoValue::Imposs(_)) => Ok(None),
        other => other.map(Some),
    }
}

fn undecided(call: Span) -> NoValue {
    let message = "this gives `Imposs` in the `if` of an assertion, which is then neither true nor false";
    let help = "have the function give a value here, or skip such values with `<…>: s.x` before the `if`";
    NoValue::Fault(Box::new(Diagnostic::error(call, message).help(help)))
}

impl Evaluator<'_, '_> {
    /// The first match of `clause` for which all its conditions hold.
    pub(super) fn clause<'c>(
        &mut self,
        clause: &'c Clause,
        argument: &Rope,
        state: Option<Rope>,
    ) -> Evaluated<Option<Frame<'c>>> {
        let variables = &clause.variables;
        self.spend(STEP_WORK * (2 + variables.len()), clause.pattern.span)?;
        let mut frame = Frame::new(variables, state);
        let conditions = Then::Conditions(&clause.conditions, &Then::Nothing);
        let then = Then::Terms(&clause.pattern.terms, argument, 0, &conditions);
        Ok(self.proceed(then, clause.pattern.span, &mut frame)?.then_some(frame))
    }

    pub(super) fn variable(&mut self, id: VariableId, span: Span, frame: &Frame) -> Evaluated<Rope> {
        let (run, from, to) = frame.values[id].as_ref().expect("resolution lets only bound variables be used");
        self.slice(run, *from, *to, span)
    }

    /// Whether all that is left matches. If not, nothing new stays bound.
    pub(super) fn proceed(&mut self, then: Then, span: Span, frame: &mut Frame) -> Evaluated<bool> {
        let kept = frame.trail.len();
        let matched = self.nested(span, |this| match then {
            Then::Terms(patterns, run, at, then) => this.match_terms(patterns, run, at, then, span, frame),
            Then::Members { patterns, bag, taken, then } => {
                let mut others = bag.clone();
                others.members.remove(taken);
                this.spend(4 * others.members.len(), span)?;
                this.match_bag(patterns, others, *then, span, frame)
            }
            Then::Parts(parts, state, then) => this.match_parts(parts, state, then, span, frame),
            Then::Conditions([], Then::Nothing) | Then::Nothing => Ok(true),
            Then::Conditions(conditions, then) => this.conditions(conditions, then, span, frame),
            Then::Test(test) => this.truth(test, frame),
            Then::Collect(body, turns, most) => {
                this.terms(body, frame).map(|turn| turns.borrow_mut().push(turn)).map(|()| turns.borrow().len() > most)
            }
        })?;
        if !matched {
            frame.undo(kept);
        }
        Ok(matched)
    }

    fn conditions(
        &mut self,
        mut conditions: &[Condition],
        then: &Then,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        while let [condition, rest @ ..] = conditions {
            match condition {
                Condition::If(formula) => match self.truth(formula, frame) {
                    Ok(true) => conditions = rest,
                    Err(NoValue::Imposs(call)) if frame.is_claim => return Err(undecided(call)),
                    Ok(false) | Err(NoValue::Imposs(_)) => return Ok(false),
                    stopped => return stopped,
                },
                Condition::Each { pattern, domain, .. } => {
                    return self.each(pattern, domain, &Then::Conditions(rest, then), frame);
                }
                Condition::Match { subject, pattern } => {
                    let Some(run) = possible(self.terms(&subject.terms, frame))? else { return Ok(false) };
                    return self.proceed(
                        Then::Terms(&pattern.terms, &run, 0, &Then::Conditions(rest, then)),
                        pattern.span,
                        frame,
                    );
                }
            }
        }
        self.proceed(*then, span, frame)
    }

    fn match_terms(
        &mut self,
        mut patterns: &[Term],
        run: &Rope,
        mut at: usize,
        then: &Then,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        while let [pattern, rest @ ..] = patterns {
            let after = Then::Terms(rest, run, at + 1, then);
            match (&pattern.kind, run.get(at), frame.free(pattern)) {
                (.., Some((id, Sort::Run))) => {
                    return self.open(id, pattern.span, Then::Terms(rest, run, at, then), frame);
                }
                (TermKind::Sequence(inner), Some(Leaf::Sequence(contents)), _) => {
                    return self.proceed(Then::Terms(inner, contents, 0, &after), pattern.span, frame);
                }
                (TermKind::Bag(inner), Some(Leaf::Bag(contents, order)), _) => {
                    let bag = OpenBag { members: self.ordered(contents, order.as_ref(), pattern.span)?, rest: None };
                    return self.nested(span, |this| this.match_bag(inner, bag, after, pattern.span, frame));
                }
                (TermKind::State(parts), ..) => {
                    let end = at + self.resolver.field_ids.len();
                    let (state, after) = (self.slice(run, at, end, span)?, Then::Terms(rest, run, end, then));
                    return Ok(
                        end <= run.len() && self.proceed(Then::Parts(parts, &state, &after), pattern.span, frame)?
                    );
                }
                _ => match self.step(pattern, run, at, frame)? {
                    Some(width) => at += width,
                    None => return Ok(false),
                },
            }
            patterns = rest;
        }
        if at == run.len() { self.proceed(*then, span, frame) } else { Ok(false) }
    }

    /// Matches a term that leaves no choice, and tells how many terms it took.
    fn step(&mut self, pattern: &Term, run: &Rope, at: usize, frame: &mut Frame) -> Evaluated<Option<usize>> {
        self.spend(STEP_WORK + usize::from(run.height()), pattern.span)?;
        let demand = match (&pattern.kind, frame.free(pattern)) {
            (TermKind::Sequence(_) | TermKind::Bag(_), _) => None,
            (_, Some((_, sort))) if !run.get(at).is_some_and(|leaf| admits(pattern, sort, leaf)) => None,
            (_, Some((id, _))) => Some(Demand::Any(id, 1)),
            _ => self.demand(pattern, run.len() - at, frame)?,
        };
        Ok(match demand {
            Some(Demand::Any(id, width)) if at + width <= run.len() => {
                frame.bind(id, run, at, at + width);
                Some(width)
            }
            Some(Demand::Exactly(known)) if at + known.len() <= run.len() => {
                self.spend(known.size() * (STEP_WORK + usize::from(run.height())), pattern.span)?;
                run.has_at(at, &known).then_some(known.len())
            }
            _ => None,
        })
    }

    /// What `pattern` asks for, unless it cannot match within `room` terms.
    fn demand(&mut self, pattern: &Term, room: usize, frame: &Frame) -> Evaluated<Option<Demand>> {
        let TermKind::Repeat { term, count } = &pattern.kind else {
            let is_admitted = |known: &Rope| known.get(0).is_none_or(|leaf| admits(pattern, Sort::Term, leaf));
            return Ok(in_pattern(self.term(pattern, frame))?.filter(is_admitted).map(Demand::Exactly));
        };
        let free = frame.free(term);
        let unit = if free.is_some() { Some(Rope::default()) } else { in_pattern(self.term(term, frame))? };
        let Some(unit) = unit else { return Ok(None) };
        let Some(Ok(count)) = in_pattern(self.number(count, frame))?.map(u64::try_from) else { return Ok(None) };
        if let Some((id, _)) = free {
            return Ok((count <= room as u64).then_some(Demand::Any(id, count as usize)));
        }
        if frame.is_run(term) {
            return Ok((unit.len() as u64 == count).then_some(Demand::Exactly(unit)));
        }
        if count.saturating_mul(unit.len() as u64) > room as u64 {
            return Ok(None);
        }
        self.repeat(&unit, count, pattern.span).map(|run| Some(Demand::Exactly(run)))
    }

    /// Gives the e-variable `id` ever more terms, until what follows it matches.
    fn open(&mut self, id: VariableId, span: Span, following: Then, frame: &mut Frame) -> Evaluated<bool> {
        let Then::Terms(rest, run, at, then) = following else { return Ok(false) };
        self.spend(rest.len(), span)?;
        let ends = match rest.iter().map(|pattern| frame.width(pattern)).sum::<Option<usize>>() {
            Some(width) if at + width > run.len() => return Ok(false),
            Some(width) => run.len() - width..=run.len() - width,
            None => at..=run.len(),
        };
        let kept = frame.trail.len();
        for end in ends {
            frame.bind(id, run, at, end);
            if self.proceed(Then::Terms(rest, run, end, then), span, frame)? {
                return Ok(true);
            }
            frame.undo(kept);
        }
        Ok(false)
    }

    fn match_bag(
        &mut self,
        mut patterns: &[Term],
        mut bag: OpenBag,
        then: Then,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        while let [pattern, rest @ ..] = patterns {
            self.spend(STEP_WORK, pattern.span)?;
            match frame.free(pattern) {
                Some((id, Sort::Run)) => bag.rest = Some((id, None)),
                Some(_) => return self.choose(patterns, &bag, then, span, frame),
                None if matches!(pattern.kind, TermKind::Sequence(_) | TermKind::Bag(_)) => {
                    return self.choose(patterns, &bag, then, span, frame);
                }
                None => match self.demand(pattern, bag.members.len(), frame)? {
                    Some(Demand::Any(id, count)) => bag.rest = Some((id, Some(count))),
                    Some(Demand::Exactly(known)) => {
                        self.spend(known.len() * (STEP_WORK + bag.members.len()), pattern.span)?;
                        for item in known.items() {
                            let Some(at) = bag.members.iter().position(|member| item.equals(member)) else {
                                return Ok(false);
                            };
                            bag.members.remove(at);
                        }
                    }
                    None => return Ok(false),
                },
            }
            patterns = rest;
        }
        let left = bag.members.len();
        match bag.rest {
            Some((id, count)) if count.is_none_or(|count| count == left) => {
                self.spend(2 * NODE_WORK * left, span)?;
                frame.bind(id, &Rope::of_leaves(&bag.members), 0, left);
            }
            None if left == 0 => {}
            _ => return Ok(false),
        }
        self.proceed(then, span, frame)
    }

    /// Matches the first of `patterns` with each different member of `bag` in turn, until the rest matches.
    fn choose(
        &mut self,
        patterns: &[Term],
        bag: &OpenBag,
        then: Then,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        let (first, rest) = patterns.split_at(1);
        for at in (0..bag.members.len()).filter(|&at| at == 0 || !bag.members[at].equals(&bag.members[at - 1])) {
            self.spend(NODE_WORK, span)?;
            let after = Then::Members { patterns: rest, bag, taken: at, then: &then };
            if self.proceed(Then::Terms(first, &bag.members[at].clone().into(), 0, &after), span, frame)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
