//! E-variables of unknown length.
//!
//! If the terms that follow have a known length, the variable takes what they leave. Otherwise it tries each
//! length, shortest first, jumping straight to the places where an atom that must follow is found.

use solver_model::rules::{Atom, Builtin, Call, Callee, Formula, FormulaKind, Kind, Sort, Term, TermKind, Value};

use super::split::Sides;
use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::End;
use crate::lower::expression::formula::arithmetic_of;
use crate::lower::values::items::{Coded, Item, Run, Shape};
use crate::plan::Arithmetic;
use crate::plan::Comparison::{Ge, Le};

impl<'a> Lowerer<'a> {
    /// Tries each way to cut `subject` that leaves enough for the `later` terms.
    pub(super) fn match_open(&mut self, later: &'a [Term], subject: &[Item], then: Sides<'_, 'a>) -> End {
        let ((least, exact), len) = (self.least_len(later), self.len(subject));
        self.require(&len, Ge, &least)?;
        if exact {
            self.split(subject, &(&len - &least), then)
        } else {
            self.each_cut(Vec::new(), subject, later, then)
        }
    }

    fn each_cut(&mut self, mut head: Vec<Item>, mut items: &[Item], later: &'a [Term], then: Sides<'_, 'a>) -> End {
        while let Some((item, rest)) = items.split_first() {
            if let Some(run) = self.as_one_run(items)? {
                return self.each_cut(head, &[run], later, then);
            }
            match &item.shape {
                Shape::Run(run) if rest.is_empty() => {
                    let last = &run.len - &self.least_len(later).0;
                    let anchor = item.kind().and_then(|_| self.anchor(later));
                    return self.each_place(run, &last, anchor, &mut |this, at| {
                        this.cut_run(&head, (item, run), rest, &at, then)
                    });
                }
                Shape::Run(run) => self.attempt("cut", &mut |this| {
                    this.each_place(run, &run.len.plus(-1), None, &mut |this, at| {
                        this.cut_run(&head, (item, run), rest, &at, then)
                    })
                })?,
                _ if item.is_single() => self.attempt("cut", &mut |this| then(this, &head, items))?,
                _ => return self.opened(items, &mut |this, items| this.each_cut(head.clone(), items, later, then)),
            }
            head.push(item.clone());
            items = rest;
        }
        then(self, &head, &[])
    }

    /// Tries each place in a run from 0 to `last`, or only those that have an atom at a given distance.
    fn each_place(
        &mut self,
        run: &Run,
        last: &Linear,
        anchor: Option<(Linear, Coded)>,
        then: &mut dyn FnMut(&mut Self, Linear) -> End,
    ) -> End {
        self.require(last, Ge, &Linear::default())?;
        let Some((distance, atom)) = anchor else {
            let next = &mut |this: &mut Self, from| {
                let at = Linear::from(from);
                this.require(&at, Le, last).map(|()| (at.clone(), at.plus(1)))
            };
            return self.search(&Linear::default(), run.most + 1, next, then);
        };
        let atoms = run.row.element.atoms().expect("only a run of atoms has an anchor");
        self.require_of(&atom, atoms, &mut Self::fail)?;
        let (code, first) = (self.code(&atom, atoms), &run.start + &distance);
        let next = &mut |this: &mut Self, from| {
            let found = this.find(run, &code, from);
            this.require(&found, Le, &(&first + last))?;
            let at = &found - &first;
            this.code.scope.narrow(&at, Bounds::new(0, run.most));
            let lane = this.lane(run, &(&at + &distance));
            let there = this.code.get(lane);
            this.code.within(there, this.code.scope.bounds(&code));
            Ok((at, found.plus(1)))
        };
        self.search(&first, run.most + 1, next, then)
    }

    /// An atom that `terms` need at a known distance. The rarest in the start is likely to be found least often.
    fn anchor(&mut self, terms: &[Term]) -> Option<(Linear, Coded)> {
        let (mut distance, mut candidates) = (Linear::default(), Vec::new());
        for term in terms {
            match &term.kind {
                TermKind::Constant(values) => {
                    candidates.extend(values.iter().zip(0..64).filter_map(|(value, place)| {
                        if let Value::Atom(atom) = value {
                            Some((distance.plus(place), Coded::from(*atom)))
                        } else {
                            None
                        }
                    }))
                }
                TermKind::Formula(formula) => {
                    candidates.extend(self.safe_number(formula).map(|it| (distance.clone(), Coded::number(it))))
                }
                &TermKind::Variable(id) => {
                    if let Some([Item { shape: Shape::Atom(atom), .. }]) = self.bindings.value(id) {
                        candidates.push((distance.clone(), atom.clone()));
                    }
                }
                _ => {}
            }
            let Some(len) = self.known_len(term) else { break };
            distance = &distance + &len;
        }
        let frequency = |atom: Atom| {
            self.start_atoms.partition_point(|it| *it <= atom) - self.start_atoms.partition_point(|it| *it < atom)
        };
        candidates.into_iter().min_by_key(|(_, atom)| self.known_atom(atom).map_or(1, frequency))
    }

    /// The fewest terms that `terms` can match, as far as is known now, and whether they match just so many.
    pub(crate) fn least_len(&mut self, terms: &[Term]) -> (Linear, bool) {
        self.code.steps += terms.len() as u64 / 4;
        terms.iter().fold((Linear::default(), true), |(least, exact), term| match self.known_len(term) {
            Some(len) => (&least + &len, exact),
            None => (least, false),
        })
    }

    fn known_len(&mut self, term: &Term) -> Option<Linear> {
        match &term.kind {
            TermKind::Constant(values) => Some(Linear::of(values.len() as u64)),
            &TermKind::Variable(id) if self.bindings.sort(id) == Sort::Run => {
                let items = self.bindings.value(id)?.to_vec();
                Some(self.len(&items))
            }
            TermKind::Variable(_)
            | TermKind::Sequence(_)
            | TermKind::Bag(_)
            | TermKind::Formula(_)
            | TermKind::OneOf(..)
            | TermKind::Field(_)
            | TermKind::NextField(_) => Some(Linear::of(1)),
            TermKind::State(_) => Some(Linear::of(self.rules.state.entries.len() as u64)),
            TermKind::Repeat { term, count } => {
                let each = if self.is_run_variable(term) { Linear::of(1) } else { self.known_len(term)? };
                let len = &self.safe_number(count)? * self.code.known(&each)?;
                let bounds = self.code.scope.bounds(&len);
                (0 <= bounds.low && bounds.high <= u16::MAX.into()).then_some(len)
            }
            TermKind::Range(..)
            | TermKind::Call(_)
            | TermKind::Contents(_)
            | TermKind::For { .. }
            | TermKind::Imposs => None,
        }
    }

    /// The value of a formula, if its variables are bound and working it out early cannot fault.
    pub(super) fn safe_number(&mut self, formula: &Formula) -> Option<Linear> {
        let number = match &formula.kind {
            FormulaKind::Constant(Atom { kind: Kind::Number, value }) => Linear::of(*value),
            FormulaKind::Term(term) => match &term.kind {
                &TermKind::Variable(id) => {
                    let items = self.bindings.value(id)?.to_vec();
                    self.number_among(&items)?
                }
                TermKind::Field(id) => self.number_among(&[self.context.state.get(id.0)?.clone()?])?,
                TermKind::Call(Call { callee: Callee::Builtin(Builtin::Len), arguments }) => match &arguments[..] {
                    [term @ Term { kind: TermKind::Variable(_), .. }] => self.known_len(term)?,
                    _ => return None,
                },
                _ => return None,
            },
            FormulaKind::Binary(operator, a, b) => {
                let (operator, a, b) = (arithmetic_of(*operator)?, self.safe_number(a)?, self.safe_number(b)?);
                match operator {
                    Arithmetic::Div | Arithmetic::Rem if self.code.proves(&b, Ge, &Linear::of(1)) => {
                        self.calculate(operator, &a, &b, formula.span).ok()?
                    }
                    _ => self.linear(operator, &a, &b)?,
                }
            }
            _ => return None,
        };
        Some(number)
    }

    fn number_among(&mut self, items: &[Item]) -> Option<Linear> {
        match items {
            [Item { shape: Shape::Atom(atom), .. }] if atom.kind == Kind::Number => Some(self.value(atom)),
            _ => None,
        }
    }
}
