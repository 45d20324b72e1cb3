//! The user's functions, and calls of them. A small one that is not recursive is lowered in line, where it can
//! use all that is known of its arguments.

pub(super) mod call_graph;
pub(super) mod group;
pub(super) mod growth;
pub(super) mod instances;
pub(super) mod room;

use solver_core::fault::FaultKind;
use solver_model::rules::{
    AtomType, Call, Callee, CurrentState, FunctionId, Kind, MoveName, Role, Sentence, Term, TermKind, Terms, Type,
    Value,
};
use solver_model::span::Span;

use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow};
use crate::lower::values::fit::{Blame, Give};
use crate::lower::values::items::{Coded, Item, Shape};
use crate::lower::values::parts::Fields;
use crate::lower::values::store::Cell;
use crate::plan::Comparison::{Eq, Le};
use crate::plan::{Exit, Operand, Reg, Stmt};
use growth::Growth;
use instances::TailLoop;
use room::{Room, needs_room, with_room};

/// A function and, for `Try` and `Cost`, the entry of `moves` that it is called with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub function: FunctionId,
    pub move_name: Option<usize>,
}

/// What a function is applied to.
pub struct Subject {
    /// What its patterns match.
    terms: Vec<Item>,
    state: Fields,
}

/// The code that follows the check of a call's arguments.
type Checked<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, Target, Vec<Vec<Item>>) -> End;

/// Code that may give its terms in several ways.
type Ways<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, Give<'_, 'a>) -> End;

/// The arguments of a sentence's result, if that is just a call of `function`.
pub fn tail_call(sentence: &Sentence, function: FunctionId) -> Option<&[Term]> {
    match &sentence.result.terms[..] {
        [Term { kind: TermKind::Call(Call { callee, arguments }), .. }] if *callee == Callee::Function(function) => {
            Some(arguments)
        }
        _ => None,
    }
}

/// A move as patterns see it: its name, then any arguments in one pair of parentheses.
pub fn move_terms(name: &MoveName, arguments: Vec<Item>) -> Vec<Item> {
    let arguments = (!arguments.is_empty()).then(|| Shape::Sequence(arguments.into()).into());
    [Coded::from(name.symbol).into()].into_iter().chain(arguments).collect()
}

impl<'a> Lowerer<'a> {
    pub(crate) fn call_function(&mut self, function: FunctionId, arguments: &[Item], span: Span) -> Flow<Vec<Item>> {
        let in_claim = std::mem::take(&mut self.context.in_claim);
        // A condition that cannot be worked out must not pass for a false one, or the claim would hold unchecked.
        let imposs = if in_claim && self.bindings.in_if && !self.bindings.in_pattern {
            let message = "gives `Imposs` in the `if` of an assertion, which is then neither true nor false";
            Exit::Fault(self.site(FaultKind::ImpossibleInClaim, span, message, None), None)
        } else {
            self.failure.clone()
        };
        let results = self.failing_to(imposs, |this| this.results_of(function, arguments, span));
        self.context.in_claim = in_claim;
        results
    }

    fn results_of(&mut self, function: FunctionId, arguments: &[Item], span: Span) -> Flow<Vec<Item>> {
        let (cells, mut growth) = (self.result_cells(function), Growth::default());
        // The total length of the arguments, if they are shared out among their cells in only one way.
        let (mut totals, is_open) = (Vec::new(), cells.iter().any(needs_room));
        let (terms, merged) = self.gather_terms(&cells, &mut |this, give| {
            (growth, totals) = Default::default();
            this.check_arguments(function, arguments, span, &mut |this, target, terms| {
                let total =
                    if is_open { this.sizes_of(&this.argument_cells(target), &terms).total } else { Linear::default() };
                totals.push(total.clone());
                let give: Give<'_, 'a> = &mut |this, terms| {
                    this.open_lengths(&cells, &terms).iter().for_each(|len| this.note_result(&mut growth, len, &total));
                    give(this, terms)
                };
                if !this.is_inlined(function, &terms) {
                    let results = this.call_instance(target, &terms, span)?;
                    return give(this, results);
                }
                let subject = this.subject(target, terms);
                this.sentences(function, &subject, None, give)
            })
        })?;
        if let (true, [total]) = (merged && growth.is_plain(), &totals[..]) {
            let bound = self.known_bound(growth.lines(None), total);
            self.open_lengths(&cells, &terms).iter().for_each(|len| self.bound_result(len, bound.clone()));
        }
        Ok(terms.concat())
    }

    fn is_inlined(&self, function: FunctionId, terms: &[Vec<Item>]) -> bool {
        let known = |item: &Item| match &item.shape {
            Shape::Atom(atom) => self.known_atom(atom).is_some(),
            Shape::Union(variant) => self.code.known(&variant.code).is_some(),
            _ => false,
        };
        // A large table shrinks to little when it is given a known atom.
        let most =
            if terms.iter().flatten().any(known) { self.strategy.inlined_if_known } else { self.strategy.inlined };
        !self.traits[function].recursive && self.traits[function].weight < most && !self.is_recalled(function)
    }

    fn argument_cells(&self, target: Target) -> Vec<Cell> {
        if let Role::Helper { arguments, .. } = &self.rules.functions[target.function].role {
            let hidden = self.traits[target.function].hidden.iter();
            return hidden
                .map(|&id| Cell::from(&self.rules.state.entries[id].ty))
                .chain(self.cells(arguments))
                .collect();
        }
        let arguments = target.move_name.iter().flat_map(|&name| &self.rules.moves.entries[name].arguments);
        arguments.map(Cell::from).chain(self.state_cells()).collect()
    }

    pub(crate) fn result_cells(&self, function: FunctionId) -> Vec<Cell> {
        match &self.rules.functions[function].role {
            Role::Helper { results, .. } => self.cells(results),
            Role::Cost => vec![Cell::from(&Type::cost())],
            Role::Estimate => vec![Cell::from(&Type::from(AtomType::numbers(0, i64::MAX)))],
            Role::Try | Role::Admiss | Role::Unknown => self.state_cells(),
        }
    }

    /// What a function's patterns match, given the terms of its cells.
    pub(crate) fn subject(&self, target: Target, mut terms: Vec<Vec<Item>>) -> Subject {
        let (hidden, count) = (&self.traits[target.function].hidden, self.rules.state.entries.len());
        let mut state = vec![None; count];
        terms.drain(..hidden.len()).flatten().zip(hidden).for_each(|(term, &id)| state[id] = Some(term));
        let own = match self.rules.functions[target.function].state {
            CurrentState::Given => &terms[terms.len() - count..],
            CurrentState::Argument(first) => &terms[first..first + count],
            CurrentState::Callers => &[],
        };
        own.iter().flatten().zip(&mut state).for_each(|(term, field)| *field = Some(term.clone()));
        let state = state.into();
        let Some(name) = target.move_name.map(|name| &self.rules.moves.entries[name]) else {
            return Subject { terms: terms.concat(), state };
        };
        let arguments = terms.drain(..name.arguments.len()).flatten().collect();
        Subject { terms: [move_terms(name, arguments), terms.concat()].concat(), state }
    }

    fn check_arguments(&mut self, function: FunctionId, items: &[Item], span: Span, then: Checked<'_, 'a>) -> End {
        if !matches!(self.rules.functions[function].role, Role::Try | Role::Cost) {
            let target = Target { function, move_name: None };
            let (state, hidden) = (self.context.state.clone(), self.traits[function].hidden.clone());
            let fields = hidden.iter().map(|&id| Ok(vec![self.field(&state, id, span)?])).collect::<Flow<Vec<_>>>()?;
            return self.conform(items, &self.argument_cells(target)[hidden.len()..], span, &mut |this, terms| {
                then(this, target, [fields.clone(), terms].concat())
            });
        }
        self.first_of_move(items, span, &mut |this, first, rest| {
            let names = this.rules.moves.entries.iter().map(|entry| (entry.symbol.value, entry.symbol.value));
            let first = match &first.shape {
                Shape::Union(_) => {
                    this.fit(first, &AtomType::ascending(Kind::Symbol, names.collect()).into(), Blame::At(span))?
                }
                _ => first.clone(),
            };
            let Shape::Atom(atom) = &first.shape else { return this.not_a_move(span) };
            for (name, entry) in this.rules.moves.entries.iter().enumerate() {
                let [a, b] = this.comparable(atom, &entry.symbol.into());
                let target = Target { function, move_name: Some(name) };
                this.case(&a, Eq, &b, &mut |this| this.check_move(target, entry.arguments.len(), rest, span, then))?;
            }
            this.not_a_move(span)
        })
    }

    /// Checks what follows a move's name: its `count` arguments in parentheses, if it has any, and a state.
    fn check_move(&mut self, target: Target, count: usize, items: &[Item], span: Span, then: Checked<'_, 'a>) -> End {
        let cells = self.argument_cells(target);
        if count == 0 {
            return self.conform(items, &cells, span, &mut |this, terms| then(this, target, terms));
        }
        self.first_of_move(items, span, &mut |this, first, state| {
            let Shape::Sequence(arguments) = &first.shape else { return this.not_a_move(span) };
            this.conform(arguments, &cells[..count], span, &mut |this, arguments| {
                this.conform(state, &cells[count..], span, &mut |this, fields| {
                    then(this, target, [&arguments[..], &fields].concat())
                })
            })
        })
    }

    fn first_of_move(
        &mut self,
        items: &[Item],
        span: Span,
        then: &mut dyn FnMut(&mut Self, &Item, &[Item]) -> End,
    ) -> End {
        let len = self.len(items);
        self.case(&len, Le, &Linear::default(), &mut |this| this.not_a_move(span))?;
        self.first(items, then)
    }

    fn not_a_move(&mut self, span: Span) -> End {
        self.fault(FaultKind::Misfit, span, "is not given a move, then a state")
    }

    /// Tries a function's sentences from the top. `Imposs` leaves by [`Lowerer::fail`].
    pub(crate) fn sentences(
        &mut self,
        id: FunctionId,
        subject: &Subject,
        tail: Option<&TailLoop>,
        give: Give<'_, 'a>,
    ) -> End {
        let outer = std::mem::replace(&mut self.context.state, subject.state.clone());
        let end = self.noting_picks(id, &mut |this| this.each_sentence(id, &subject.terms, tail, give));
        self.context.state = outer;
        end
    }

    fn each_sentence(&mut self, id: FunctionId, subject: &[Item], tail: Option<&TailLoop>, give: Give<'_, 'a>) -> End {
        let (function, cells, imposs) = (&self.rules.functions[id], self.result_cells(id), self.failure.clone());
        let leading = if let Some(Item { shape: Shape::Atom(atom), .. }) = subject.first() {
            self.known_atom(atom)
        } else {
            None
        };
        // The reason of an inner sentence goes before its caller's.
        let is_refusal = imposs == Exit::Imposs
            || matches!(imposs, Exit::Fault(site, _) if self.plan.sites[site].kind == FaultKind::Reason);
        self.spend_steps(function.sentences.len() as u64 / 64)?;
        for (place, sentence) in function.sentences.iter().enumerate() {
            // Most sentences of a long table are for other moves.
            if let (Some(leading), Some(Term { kind: TermKind::Constant(values), .. })) =
                (leading, sentence.clause.pattern.terms.first())
                && matches!(values.first(), Some(Value::Atom(atom)) if *atom != leading)
            {
                continue;
            }
            self.attempt("sentence", &mut |this| {
                this.match_sentence(sentence, subject, &mut |this| {
                    let span = sentence.result.span;
                    this.place = span;
                    let imposs = match function.role {
                        Role::Cost => Exit::Fault(
                            this.site(FaultKind::ImpossibleCost, span, "gives no cost for a legal move", None),
                            None,
                        ),
                        _ if this.context.explains && is_refusal && !sentence.reason.is_empty() => {
                            Exit::Fault(this.reason_site(sentence), None)
                        }
                        _ => imposs.clone(),
                    };
                    if function.role == Role::Try
                        && !this.context.picks.is_task
                        && !matches!(sentence.result.terms[..], [Term { kind: TermKind::Imposs, .. }])
                    {
                        this.code.write(Stmt::Mark(place));
                    }
                    this.failing_to(imposs, |this| match tail.zip(tail_call(sentence, id)) {
                        Some((tail, arguments)) => {
                            let items = this.express(arguments)?;
                            this.check_arguments(id, &items, span, &mut |this, target, terms| {
                                this.call_again(tail, target, &terms, span, give)
                            })
                        }
                        None => this.give_result(&sentence.result, &cells, give),
                    })
                })
            })?;
        }
        self.fault(FaultKind::Misfit, function.name.span, "has no sentence for its argument")
    }

    /// Gives the terms of a sentence's result. If that is a call which gives a state, each of its ways does so by
    /// itself, so that the fields which it leaves alone are never copied.
    fn give_result(&mut self, result: &'a Terms, cells: &[Cell], give: Give<'_, 'a>) -> End {
        if let [Term { kind: TermKind::Call(Call { callee: Callee::Function(id), arguments }), span }] =
            &result.terms[..]
            && cells == self.state_cells()
            && cells == self.result_cells(*id)
            && self.is_inlined(*id, &[])
        {
            let items = self.express(arguments)?;
            return self.check_arguments(*id, &items, *span, &mut |this, target, terms| {
                this.sentences(*id, &this.subject(target, terms), None, give)
            });
        }
        let items = self.express(&result.terms)?;
        self.conform(&items, cells, result.span, give)
    }

    /// The terms that `body` gives, by whichever of its ways. They pass through registers only if they must.
    pub(crate) fn gather(&mut self, cells: &[Cell], body: Ways<'_, 'a>) -> Flow<Vec<Item>> {
        Ok(self.gather_terms(cells, body)?.0.concat())
    }

    /// [`gather`](Self::gather), which gives the terms of each cell, and whether they passed through registers.
    fn gather_terms(&mut self, cells: &[Cell], body: Ways<'_, 'a>) -> Flow<(Vec<Vec<Item>>, bool)> {
        let mut rooms = vec![Room::default(); cells.len()];
        if cells.iter().any(needs_room) {
            // A first pass finds the room that the registers need, unless it shows that none are needed.
            let checkpoint = self.checkpoint();
            let sole = self.join_ways(body, &mut |this, terms| {
                for ((room, cell), items) in rooms.iter_mut().zip(cells).zip(terms) {
                    *room = room.max(this.room_needed(cell, items));
                }
                Ok(())
            })?;
            if let Some(terms) = sole {
                return Ok((terms, false));
            }
            self.restore(checkpoint);
        }
        let sized: Vec<_> = cells.iter().zip(rooms).map(|(cell, room)| with_room(cell, room)).collect();
        let registers = self.pin_cells(&sized);
        registers.iter().for_each(|&reg| self.code.write(Stmt::Declare(reg)));
        let mut seen = vec![None; registers.len()];
        let sole = self.join_ways(body, &mut |this, terms| {
            let values = this.store_in_room(terms, (cells, &sized), this.place)?;
            for ((&reg, value), seen) in registers.iter().zip(values).zip(&mut seen) {
                let bounds = this.code.scope.bounds_of(value);
                *seen = Some(seen.map_or(bounds, |seen: Bounds| seen.hull(bounds)));
                this.code.write(Stmt::Set(reg, value));
            }
            Ok(())
        })?;
        if let Some(terms) = sole {
            return Ok((terms, false));
        }
        let within =
            |(&reg, seen): (&Reg, Option<Bounds>)| self.code.within(Operand::Reg(reg), seen.unwrap_or(Bounds::WORD));
        let values: Vec<_> = registers.iter().zip(seen).map(within).collect();
        Ok((self.load_from_room(&values, (cells, &sized)), true))
    }

    /// Lowers `body`, and goes on here after `store` on each of its ways.
    /// Gives the terms, if there is only one way and they can still be read.
    fn join_ways(
        &mut self,
        body: Ways<'_, 'a>,
        store: &mut dyn FnMut(&mut Self, &[Vec<Item>]) -> Flow,
    ) -> Flow<Option<Vec<Vec<Item>>>> {
        let (pinned, moment, mut ways, mut facts) =
            (self.code.scope.pinned, self.code.scope.moment(), Vec::new(), Vec::new());
        let needed = self.block("call", &mut |this, label| {
            let give: Give<'_, 'a> = &mut |this, terms| {
                let portable = this.code.scope.pinned == pinned;
                store(this, &terms)?;
                facts = if ways.is_empty() { this.code.scope.learnt_since(moment) } else { Vec::new() };
                ways.push((terms, portable));
                this.exit(Exit::Break(label))
            };
            body(this, give).map(drop)
        })?;
        // What held on the only way out still holds.
        facts.iter().for_each(|(number, bounds)| self.code.scope.narrow(number, *bounds));
        Ok(ways.pop().filter(|(_, portable)| ways.is_empty() && (*portable || !needed)).map(|(terms, _)| terms))
    }
}
