//! Matches patterns from left to right, going back for the next match whenever something later fails.

use super::run::{Item, Run};
use super::{Evaluated, Evaluator, NODE_WORK, STEP_WORK, Stop};
use crate::rules::{Atom, AtomType, Clause, Condition, Sort, Term, TermKind, Variable, VariableId};
use crate::sorting::sort_by_key;
use crate::span::Span;

/// The variables of one sentence.
#[derive(Default)]
pub(super) struct Frame<'c> {
    variables: &'c [Variable],
    /// The part of a run that each is bound to. It is sliced only when it is used.
    values: Vec<Option<(Run, usize, usize)>>,
    /// Those that are bound, in the order that they were.
    trail: Vec<VariableId>,
}

impl Frame<'_> {
    fn bind(&mut self, id: VariableId, run: &Run, from: usize, to: usize) {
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
            TermKind::Variable(id) if self.values[id].is_none() => Some((id, self.variables[id].sort)),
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
            TermKind::Variable(_) | TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::Formula(_) => Some(1),
            _ => None,
        }
    }
}

/// What must still match.
#[derive(Clone, Copy)]
enum Then<'t> {
    /// These patterns, against this run from this place to its end, and then more.
    Terms(&'t [Term], &'t Run, usize, &'t Then<'t>),
    Conditions(&'t [Condition]),
}

/// What one term of a pattern asks for, unless it is a bracket or a lone unbound variable.
enum Demand {
    /// These very terms.
    Exactly(Run),
    /// So many terms, for this variable.
    Any(VariableId, usize),
}

/// A bag, part of which has been matched.
#[derive(Clone)]
struct Bag {
    /// The atoms that are left, in the order that s-variables take them.
    atoms: Vec<Atom>,
    /// The variable that takes the rest, and how many atoms it must take.
    rest: Option<(VariableId, Option<usize>)>,
}

/// Turns `Imposs` into no match.
fn possible<T>(evaluated: Evaluated<T>) -> Evaluated<Option<T>> {
    match evaluated {
        Err(Stop::Imposs(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl Evaluator<'_, '_> {
    /// The first match of `clause` for which all its conditions hold.
    pub(super) fn clause<'c>(&mut self, clause: &'c Clause, argument: &Run) -> Evaluated<Option<Frame<'c>>> {
        let variables = &clause.variables;
        self.spend(STEP_WORK * (2 + variables.len()), clause.pattern.span)?;
        let mut frame = Frame { variables, values: vec![None; variables.len()], trail: Vec::new() };
        let conditions = Then::Conditions(&clause.conditions);
        let then = Then::Terms(&clause.pattern.terms, argument, 0, &conditions);
        Ok(self.proceed(then, clause.pattern.span, &mut frame)?.then_some(frame))
    }

    pub(super) fn variable(&mut self, id: VariableId, span: Span, frame: &Frame) -> Evaluated<Run> {
        let (run, from, to) = frame.values[id].as_ref().expect("resolution lets only bound variables be used");
        self.slice(run, *from, *to, span)
    }

    /// Whether all that is left matches. If not, nothing new stays bound.
    fn proceed(&mut self, then: Then, span: Span, frame: &mut Frame) -> Evaluated<bool> {
        let kept = frame.trail.len();
        let matched = self.nested(span, |this| match then {
            Then::Terms(patterns, run, at, then) => this.match_terms(patterns, run, at, then, span, frame),
            Then::Conditions(conditions) => this.conditions(conditions, frame),
        })?;
        if !matched {
            frame.undo(kept);
        }
        Ok(matched)
    }

    fn conditions(&mut self, mut conditions: &[Condition], frame: &mut Frame) -> Evaluated<bool> {
        while let [condition, rest @ ..] = conditions {
            match condition {
                Condition::If(formula) if possible(self.truth(formula, frame))? == Some(true) => conditions = rest,
                Condition::If(_) => return Ok(false),
                Condition::Each { .. } => todo!(),
                Condition::Match { subject, pattern } => {
                    let Some(run) = possible(self.terms(&subject.terms, frame))? else { return Ok(false) };
                    return self.proceed(
                        Then::Terms(&pattern.terms, &run, 0, &Then::Conditions(rest)),
                        pattern.span,
                        frame,
                    );
                }
            }
        }
        Ok(true)
    }

    fn match_terms(
        &mut self,
        mut patterns: &[Term],
        run: &Run,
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
                (TermKind::Sequence(inner), Some(Item::Sequence(contents)), _) => {
                    return self.proceed(Then::Terms(inner, contents, 0, &after), pattern.span, frame);
                }
                (TermKind::Bag(inner), Some(Item::Bag(contents, order)), _) => {
                    let bag = self.ordered(contents, order.as_ref(), pattern.span)?;
                    return self.nested(span, |this| this.match_bag(inner, bag, after, pattern.span, frame));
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
    fn step(&mut self, pattern: &Term, run: &Run, at: usize, frame: &mut Frame) -> Evaluated<Option<usize>> {
        self.spend(STEP_WORK + usize::from(run.height()), pattern.span)?;
        let demand = match (&pattern.kind, frame.free(pattern)) {
            (TermKind::Sequence(_) | TermKind::Bag(_), _) => None,
            (_, Some((_, Sort::Atom))) if run.get(at).and_then(Item::atom).is_none() => None,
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
            return Ok(possible(self.term(pattern, frame))?.map(Demand::Exactly));
        };
        let Some(Ok(count)) = possible(self.number(count, frame))?.map(u64::try_from) else { return Ok(None) };
        if let Some((id, _)) = frame.free(term) {
            return Ok((count <= room as u64).then_some(Demand::Any(id, count as usize)));
        }
        let Some(unit) = possible(self.term(term, frame))? else { return Ok(None) };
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

    fn ordered(&mut self, contents: &Run, ty: Option<&AtomType>, span: Span) -> Evaluated<Bag> {
        let searched = if ty.is_some() { 0 } else { self.scope.rules.member_types.len() };
        self.spend((contents.len() + 1) * (NODE_WORK + searched), span)?;
        let mut atoms = contents.atoms().unwrap_or_default();
        if let Some(order) = ty.or_else(|| self.scope.rules.order_of(&contents.values())?.atoms()) {
            sort_by_key(&mut atoms, |atom| order.layout().code(atom.value).map(u64::cast_signed));
        }
        Ok(Bag { atoms, rest: None })
    }

    fn match_bag(
        &mut self,
        mut patterns: &[Term],
        mut bag: Bag,
        then: Then,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        while let [pattern, rest @ ..] = patterns {
            self.spend(STEP_WORK, pattern.span)?;
            match frame.free(pattern) {
                Some((id, Sort::Run)) => bag.rest = Some((id, None)),
                Some((id, _)) => return self.choose(id, rest, &bag, then, span, frame),
                None => match self.demand(pattern, bag.atoms.len(), frame)? {
                    Some(Demand::Any(id, count)) => bag.rest = Some((id, Some(count))),
                    Some(Demand::Exactly(known)) => {
                        self.spend(known.len() * (STEP_WORK + bag.atoms.len()), pattern.span)?;
                        for item in known.items() {
                            let Some(at) = bag.atoms.iter().position(|&atom| item.atom() == Some(atom)) else {
                                return Ok(false);
                            };
                            bag.atoms.remove(at);
                        }
                    }
                    None => return Ok(false),
                },
            }
            patterns = rest;
        }
        let left = bag.atoms.len();
        match bag.rest {
            Some((id, count)) if count.is_none_or(|count| count == left) => {
                self.spend(2 * NODE_WORK * left, span)?;
                frame.bind(id, &Run::of_atoms(&bag.atoms), 0, left);
            }
            None if left == 0 => {}
            _ => return Ok(false),
        }
        self.proceed(then, span, frame)
    }

    /// Gives the variable `id` each atom of `bag` in turn, until the rest matches.
    fn choose(
        &mut self,
        id: VariableId,
        rest: &[Term],
        bag: &Bag,
        then: Then,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        let kept = frame.trail.len();
        for at in (0..bag.atoms.len()).filter(|&at| at == 0 || bag.atoms[at] != bag.atoms[at - 1]) {
            self.spend(NODE_WORK + 4 * bag.atoms.len(), span)?;
            let mut others = bag.clone();
            frame.bind(id, &Item::Atom(others.atoms.remove(at)).into(), 0, 1);
            if self.nested(span, |this| this.match_bag(rest, others, then, span, frame))? {
                return Ok(true);
            }
            frame.undo(kept);
        }
        Ok(false)
    }
}
