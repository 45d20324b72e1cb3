//! Patterns, from left to right. Each match is offered to a continuation, until one is taken.

use solver_compiler::rules::{Atom, Clause, Formula, Sort, Term, TermKind, Value, VariableId};

use super::{Answer, Bindings, Naive, Stop, sorted};

type Found = Answer<Option<Bindings>>;
type Then<'t, 'a> = &'t dyn Fn(&mut Naive<'a>, &Bindings) -> Found;

impl<'a> Naive<'a> {
    pub(super) fn matches(
        &mut self,
        clause: &Clause,
        pattern: &[Term],
        subject: &[Value],
        bound: &Bindings,
        then: Then<'_, 'a>,
    ) -> Found {
        self.step()?;
        let Some((term, rest)) = pattern.split_first() else {
            return if subject.is_empty() { then(self, bound) } else { Ok(None) };
        };
        let after = |this: &mut Self, len, bound: &Bindings| this.matches(clause, rest, &subject[len..], bound, then);
        if let Some((id, count)) = variable(clause, term).filter(|&(id, count)| bound[id].is_none() || count.is_some())
        {
            let lengths = match (clause.variables[id].sort, count, subject.first()) {
                (Sort::Run, Some(count), _) => Vec::from_iter(self.count(count, bound)?),
                (Sort::Run, None, _) if rest.is_empty() => vec![subject.len()],
                (Sort::Run, None, _) => (0..=subject.len()).collect(),
                (Sort::Term, _, Some(_)) | (Sort::Atom, _, Some(Value::Atom(_))) => vec![1],
                _ => Vec::new(),
            };
            for len in lengths.into_iter().filter(|&len| len <= subject.len()) {
                let Some(bound) = bind(bound, id, &subject[..len]) else { continue };
                if let Some(found) = after(self, len, &bound)? {
                    return Ok(Some(found));
                }
            }
            return Ok(None);
        }
        let after_one = |this: &mut Self, bound: &Bindings| after(this, 1, bound);
        match (&term.kind, subject.first()) {
            (TermKind::Sequence(inner), Some(Value::Sequence(terms))) => {
                self.matches(clause, inner, terms, bound, &after_one)
            }
            (TermKind::Bag(inner), Some(Value::Bag(terms))) => {
                self.bag(clause, inner, &super::atoms(terms)?, None, bound, &after_one)
            }
            (TermKind::Sequence(_) | TermKind::Bag(_), _) => Ok(None),
            _ => match self.known(term, bound)? {
                Some(known) if subject.get(..known.len()).is_some_and(|start| same(start, &known)) => {
                    after(self, known.len(), bound)
                }
                _ => Ok(None),
            },
        }
    }

    /// `taker` is the unbound e-variable, once it has been passed, and the number of atoms that it wants.
    fn bag(
        &mut self,
        clause: &Clause,
        pattern: &[Term],
        atoms: &[Atom],
        taker: Option<(VariableId, Option<usize>)>,
        bound: &Bindings,
        then: Then<'_, 'a>,
    ) -> Found {
        self.step()?;
        let Some((term, rest)) = pattern.split_first() else {
            let left: Vec<Value> = atoms.iter().copied().map(Value::Atom).collect();
            let bound = match taker {
                Some((id, count)) if count.is_none_or(|count| count == left.len()) => bind(bound, id, &left),
                None if left.is_empty() => Some(bound.clone()),
                _ => None,
            };
            return bound.map_or(Ok(None), |bound| then(self, &bound));
        };
        let mut choices: Vec<(Vec<Value>, Option<Bindings>)> = Vec::new();
        let mut taker = taker;
        match variable(clause, term) {
            Some((id, count)) if clause.variables[id].sort == Sort::Run => {
                let count = count.map(|count| self.count(count, bound)).transpose()?;
                match (&bound[id], count) {
                    (_, Some(None)) => {}
                    (Some(terms), Some(Some(count))) if terms.len() != count => {}
                    (Some(terms), _) => choices.push((terms.clone(), None)),
                    (None, count) => {
                        taker = Some((id, count.flatten()));
                        choices.push((Vec::new(), None));
                    }
                }
            }
            Some((id, _)) if bound[id].is_none() => {
                let each = atoms.iter().map(|&atom| vec![Value::Atom(atom)]);
                choices.extend(each.map(|taken| (taken.clone(), bind(bound, id, &taken))));
                choices.dedup();
            }
            _ => choices.extend(self.known(term, bound)?.map(|known| (known, None))),
        }
        for (taken, newly_bound) in choices {
            let Some(left) = without(atoms, &taken) else { continue };
            if let Some(found) = self.bag(clause, rest, &left, taker, newly_bound.as_ref().unwrap_or(bound), then)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn known(&mut self, term: &Term, bound: &Bindings) -> Answer<Option<Vec<Value>>> {
        let known = self.term(term, bound);
        self.or_no_match(known)
    }

    fn count(&mut self, count: &Formula, bound: &Bindings) -> Answer<Option<usize>> {
        let count = self.number(count, bound);
        Ok(self.or_no_match(count)?.and_then(|count| count.try_into().ok()))
    }

    /// The product may rule a candidate out before it meets a fault in the pattern, so that fault is optional.
    fn or_no_match<T>(&mut self, answer: Answer<T>) -> Answer<Option<T>> {
        self.may_fault |= matches!(answer, Err(Stop::Fault));
        if let Err(Stop::Imposs | Stop::Fault) = answer { Ok(None) } else { answer.map(Some) }
    }
}

/// A variable, or an e-variable with its `^n`.
fn variable<'t>(clause: &Clause, term: &'t Term) -> Option<(VariableId, Option<&'t Formula>)> {
    match &term.kind {
        TermKind::Variable(id) => Some((*id, None)),
        TermKind::Repeat { term, count } => match term.kind {
            TermKind::Variable(id) if clause.variables[id].sort == Sort::Run => Some((id, Some(count))),
            _ => None,
        },
        _ => None,
    }
}

/// Binds a variable to `terms`, unless it has another value already.
fn bind(bound: &Bindings, id: VariableId, terms: &[Value]) -> Option<Bindings> {
    let mut bound = bound.clone();
    same(bound[id].get_or_insert_with(|| terms.to_vec()), terms).then_some(bound)
}

fn same(left: &[Value], right: &[Value]) -> bool {
    left.iter().map(sorted).eq(right.iter().map(sorted))
}

fn without(atoms: &[Atom], taken: &[Value]) -> Option<Vec<Atom>> {
    let mut left = atoms.to_vec();
    for term in taken {
        left.remove(left.iter().position(|&atom| Value::Atom(atom) == *term)?);
    }
    Some(left)
}
