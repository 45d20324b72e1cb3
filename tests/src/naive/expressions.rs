//! Expressions, from left to right.

use solver_compiler::rules::{Builtin, Call, Callee, Kind, Part, Term, TermKind, Type};

use super::values::{Datum, alternative, bag, fit, without};
use super::{Answer, Bindings, Naive, Stop, leaving, only, require, within_reach};

impl Naive<'_> {
    pub(super) fn terms(&mut self, terms: &[Term], bound: &Bindings) -> Answer<Vec<Datum>> {
        terms.iter().try_fold(Vec::new(), |before, term| Ok([before, self.term(term, bound)?].concat()))
    }

    pub(super) fn term(&mut self, term: &Term, bound: &Bindings) -> Answer<Vec<Datum>> {
        let terms = match &term.kind {
            TermKind::Constant(values) => values.iter().map(|value| Datum::new(self.rules, value)).collect(),
            TermKind::Variable(id) => bound.values[*id].clone().expect("the variable is bound"),
            TermKind::Sequence(terms) => vec![Datum::Sequence(self.terms(terms, bound)?)],
            TermKind::Bag(terms) => vec![self.terms(terms, bound).and_then(|members| self.bag_of(members, None))?],
            TermKind::Repeat { term, count } => {
                let once = self.term(term, bound)?;
                let copies = usize::try_from(self.number(count, bound)?).map_err(|_| Stop::Outside)?;
                let len = once.len().saturating_mul(copies);
                within_reach(len)?;
                once.iter().cycle().take(len).cloned().collect()
            }
            TermKind::Formula(formula) => vec![self.formula(formula, bound)?],
            TermKind::Range(low, high) => self.range(low, high, bound)?,
            TermKind::Call(call) => self.evaluate(call, bound)?,
            TermKind::Imposs => return Err(Stop::Imposs),
            TermKind::Field(field) => vec![bound.state.ok_or(Stop::Fault)?[*field].clone()],
            TermKind::NextField(field) => vec![bound.next.ok_or(Stop::Fault)?[*field].clone()],
            TermKind::Contents(term) => only(self.term(term, bound)?)?.contents()?.to_vec(),
            TermKind::State(parts) => self.updated(parts, bound)?,
            TermKind::For { clauses, body } => {
                let mut all = Vec::new();
                self.conditions(clauses, bound, &mut |this, bound| {
                    all.extend(this.terms(body, bound)?);
                    within_reach(all.len()).map(|()| false)
                })
                .map_err(leaving)?;
                all
            }
            TermKind::OneOf(..) => unreachable!("alternatives stand only in patterns"),
        };
        self.evaluated.insert(term.span);
        Ok(terms)
    }

    fn bag_of(&self, members: Vec<Datum>, element: Option<&Type>) -> Answer<Datum> {
        let kinds: Vec<Kind> = members.iter().filter_map(Datum::atom).map(|atom| atom.kind).collect();
        require(kinds.iter().all(|&kind| kind == kinds[0]))?;
        Ok(bag(self.rules, members, element))
    }

    /// The current state, with `parts` replaced.
    fn updated(&mut self, parts: &[Part], bound: &Bindings) -> Answer<Vec<Datum>> {
        let rules = self.rules;
        let mut fields: Vec<_> =
            (0..rules.state.entries.len()).map(|field| bound.state.map(|state| state[field].clone())).collect();
        let mut replaced: Vec<Vec<usize>> = Vec::new();
        for part in parts {
            let (mut ty, mut path) = (&rules.state.entries[part.field].ty, vec![part.field.0]);
            let mut old = bound.state.map(|state| &state[part.field]);
            let indexes = part.indexes.iter().map(|index| self.number(index, bound)).collect::<Answer<Vec<_>>>()?;
            let new = only(self.terms(&part.value.terms, bound)?)?;
            for index in indexes {
                let Some(whole @ Datum::Sequence(terms)) = old else { return Err(Stop::Fault) };
                let index = usize::try_from(index).ok().filter(|&index| index < terms.len()).ok_or(Stop::Outside)?;
                let members = alternative(ty, whole).members();
                (ty, old) = (&members[index % members.len()], Some(&terms[index]));
                path.push(index);
            }
            require(replaced.iter().all(|other| !other.starts_with(&path) && !path.starts_with(other)))?;
            let new = fit(rules, ty, &new)?;
            let mut place = fields[part.field].get_or_insert(new.clone());
            for &index in &path[1..] {
                let Datum::Sequence(terms) = place else { unreachable!("no part above it was replaced") };
                place = &mut terms[index];
            }
            *place = new;
            replaced.push(path);
        }
        fields.into_iter().collect::<Option<_>>().ok_or(Stop::Fault)
    }

    fn evaluate(&mut self, call: &Call, bound: &Bindings) -> Answer<Vec<Datum>> {
        let terms = self.terms(&call.arguments, bound)?;
        let numbers = || terms.iter().map(|term| term.of_kind(Kind::Number)).collect::<Answer<Vec<i64>>>();
        let result = match call.callee {
            Callee::Function(id) => return self.call(id, &terms, bound.state),
            Callee::Builtin(Builtin::Reverse) => return Ok(terms.into_iter().rev().collect()),
            Callee::Builtin(builtin @ (Builtin::Insert | Builtin::Remove)) => {
                let [Datum::Bag(members, element), others @ ..] = &terms[..] else { return Err(Stop::Fault) };
                let mut members = members.clone();
                for other in others {
                    match (builtin, without(&members, std::slice::from_ref(other)), element) {
                        (Builtin::Remove, Some(fewer), _) => members = fewer,
                        (Builtin::Insert, None, Some(element)) => members.push(fit(self.rules, element, other)?),
                        (Builtin::Insert, None, None) => members.push(other.clone()),
                        _ => {}
                    }
                }
                return Ok(vec![self.bag_of(members, element.as_ref())?]);
            }
            Callee::Builtin(Builtin::Len) => Some(terms.len() as i64),
            Callee::Builtin(Builtin::Count) => {
                terms.split_first().map(|(first, rest)| rest.iter().filter(|term| *term == first).count() as i64)
            }
            Callee::Builtin(Builtin::Sum) => self.sum(&numbers()?),
            Callee::Builtin(Builtin::Min) => numbers()?.into_iter().min(),
            Callee::Builtin(Builtin::Max) => numbers()?.into_iter().max(),
            Callee::Builtin(Builtin::Abs) => only(numbers()?)?.checked_abs(),
        };
        Ok(vec![Datum::number(result.ok_or(Stop::Fault)?)])
    }

    /// A sum that overflows on the way in some order, but not in the end, may fault or not.
    fn sum(&mut self, numbers: &[i64]) -> Option<i64> {
        let total = |part: fn(i64) -> i64| i64::try_from(numbers.iter().map(|&n| i128::from(part(n))).sum::<i128>());
        self.may_fault |= total(|n| n.max(0)).is_err() || total(|n| n.min(0)).is_err();
        total(|n| n).ok()
    }
}
