//! Calls of the user's functions, whose arguments and results must fit their signatures.

use std::borrow::Cow;
use std::sync::Arc;

use super::matching::Frame;
use super::run::{Item, Run};
use super::{Evaluated, Evaluator, STEP_WORK, Stop, sequence};
use crate::diagnostic::Diagnostic;
use crate::rules::{AtomType, Call, Callee, Form, Function, FunctionId, Role, Sentence, Slots, Term, TermKind, Type};
use crate::span::Span;

impl Evaluator<'_, '_> {
    pub(super) fn call(&mut self, call: &Call, span: Span, frame: &Frame) -> Evaluated<Run> {
        let argument = self.terms(&call.arguments, frame)?;
        match call.callee {
            Callee::Builtin(builtin) => self.builtin(builtin, &argument, span),
            Callee::Function(id) => self.counted_call(id, argument, span),
        }
    }

    pub(super) fn call_function(&mut self, id: FunctionId, argument: Run, span: Span) -> Evaluated<Run> {
        let function = self.scope.function(self.scope.items.functions.list[id], span);
        let Some(function) = function.filter(|function| !function.broken) else { return Err(Stop::Reported) };
        self.apply(id, &function, argument, span)
            .map_err(|stop| if let Stop::Imposs(_) = stop { Stop::Imposs(span) } else { stop })
    }

    /// Applies `function`, whose tail calls to itself take no depth.
    fn apply(&mut self, id: FunctionId, function: &Function, mut argument: Run, mut span: Span) -> Evaluated<Run> {
        loop {
            let (sentence, frame) = self.select(function, &argument, span)?;
            let result = &sentence.result;
            match &result.terms[..] {
                [Term { kind: TermKind::Call(call), span: tail }] if call.callee == Callee::Function(id) => {
                    (argument, span) = (self.terms(&call.arguments, &frame)?, *tail);
                }
                terms => return self.terms(terms, &frame).and_then(|run| self.result(function, &run, result.span)),
            }
        }
    }

    /// The first sentence that applies, and what it binds.
    fn select<'f>(
        &mut self,
        function: &'f Function,
        argument: &Run,
        span: Span,
    ) -> Evaluated<(&'f Sentence, Frame<'f>)> {
        let argument = self.argument(function, argument, span)?;
        for sentence in &function.sentences {
            if let Some(frame) = self.clause(&sentence.clause, &argument)? {
                return Ok((sentence, frame));
            }
        }
        Err(self.unmatched(function, &argument))
    }

    fn unmatched(&self, function: &Function, argument: &Run) -> Stop {
        let name = &function.name;
        let error =
            Diagnostic::error(name.span, format!("no sentence of `{}` matches {}", name.text, self.show(argument)));
        Stop::Fault(Box::new(error.help("add a sentence for it, or end with the catch-all `e._ = Imposs;`")))
    }

    fn argument(&mut self, function: &Function, argument: &Run, span: Span) -> Evaluated<Run> {
        let slots = match &function.role {
            Role::Helper { arguments, .. } => Cow::Borrowed(arguments),
            _ => Cow::Owned(self.state_slots(span)?),
        };
        let takes_move = matches!(function.role, Role::Try | Role::Cost);
        let typed =
            if takes_move { self.with_move(argument, &slots, span)? } else { self.conform(argument, &slots, span)? };
        typed.ok_or_else(|| {
            self.misfit(function, if takes_move { "takes a move and" } else { "takes" }, &slots, argument, span)
        })
    }

    fn result(&mut self, function: &Function, result: &Run, span: Span) -> Evaluated<Run> {
        let slots = match &function.role {
            Role::Helper { results, .. } => Cow::Borrowed(results),
            Role::Cost => Cow::Owned(fixed(vec![Type::cost()])),
            _ => Cow::Owned(self.state_slots(span)?),
        };
        self.conform(result, &slots, span)?.ok_or_else(|| self.misfit(function, "gives", &slots, result, span))
    }

    fn misfit(&self, function: &Function, verb: &str, slots: &Slots, found: &Run, span: Span) -> Stop {
        let spell = |ty| self.scope.rules.spell_type(ty);
        let types: Vec<_> =
            slots.fixed.iter().map(spell).chain(slots.repeated.iter().map(|ty| spell(ty) + "*")).collect();
        let name = &function.name.text;
        let error = Diagnostic::error(span, format!("{} does not fit the signature of `{name}`", self.show(found)));
        Stop::Fault(Box::new(error.note(format!("`{name}` {verb} `({})`", types.join(", ")))))
    }

    fn state_slots(&mut self, span: Span) -> Evaluated<Slots> {
        let state = self.scope.state(span).filter(|state| !state.broken).ok_or(Stop::Reported)?;
        Ok(fixed(state.entries.iter().map(|field| field.ty.clone()).collect()))
    }

    /// As [`conform`](Self::conform), for a move and then a state.
    fn with_move(&mut self, run: &Run, state: &Slots, span: Span) -> Evaluated<Option<Run>> {
        let moves = self.scope.moves(span).filter(|moves| !moves.broken).ok_or(Stop::Reported)?;
        self.spend(moves.entries.len(), span)?;
        let name = run.get(0).and_then(Item::atom);
        let Some(entry) = moves.entries.iter().find(|entry| Some(entry.symbol) == name) else { return Ok(None) };
        let mut head = run.slice(0, 1);
        if !entry.arguments.is_empty() {
            let Some(Item::Sequence(arguments)) = run.get(1) else { return Ok(None) };
            let Some(arguments) = self.conform(arguments, &fixed(entry.arguments.clone()), span)? else {
                return Ok(None);
            };
            head = head.join(&sequence(arguments, span)?);
        }
        Ok(self.conform(&run.slice(head.len(), run.len()), state, span)?.map(|state| head.join(&state)))
    }

    /// `run` with each bag given its slot's type, if it fits `slots`.
    fn conform(&mut self, run: &Run, slots: &Slots, span: Span) -> Evaluated<Option<Run>> {
        let count = slots.fixed.len();
        if run.len() < count || run.len() > count && slots.repeated.is_none() {
            return Ok(None);
        }
        // Repeated atoms are checked as one run, which remembers that it passed.
        let repeated_atoms = slots.repeated.as_ref().filter(|ty| ty.atoms().is_some());
        let one_by_one = if repeated_atoms.is_some() { count } else { run.len() };
        let mut typed = run.clone();
        for (at, ty) in slots.fixed.iter().chain(slots.repeated.iter().cycle()).take(one_by_one).enumerate() {
            let Some(item) = run.get(at) else { return Ok(None) };
            if !self.holds(ty, item, span)? {
                return Ok(None);
            }
            if let Item::Bag(atoms, _) = item {
                let (before, after) = (self.slice(&typed, 0, at, span)?, self.slice(&typed, at + 1, run.len(), span)?);
                typed = before.join(&Item::Bag(atoms.clone(), Some(leaves(ty).clone())).into()).join(&after);
            }
        }
        let Some(ty) = repeated_atoms else { return Ok(Some(typed)) };
        let rest = self.slice(run, count, run.len(), span)?;
        Ok(self.fits(&rest, leaves(ty), span)?.then_some(typed))
    }

    fn holds(&mut self, ty: &Type, item: &Item, span: Span) -> Evaluated<bool> {
        self.spend(STEP_WORK + leaves(ty).ranges.len(), span)?;
        let atoms = match (ty.form(), item) {
            (Form::Atom(_), Item::Atom(atom)) => return Ok(leaves(ty).holds(*atom)),
            (Form::Sequence { .. }, Item::Sequence(atoms)) | (Form::Bag { .. } | Form::Set, Item::Bag(atoms, _)) => {
                atoms
            }
            _ => return Ok(false),
        };
        if ty.form() == Form::Set {
            self.spend(STEP_WORK * atoms.len(), span)?;
            if atoms.items().windows(2).any(|pair| pair[0].equals(pair[1])) {
                return Ok(false);
            }
        }
        let (min, max) = ty.packing().map_or((1, 1), |it| (it.min, it.max));
        Ok((min..=max).contains(&(atoms.len() as u64)) && self.fits(atoms, leaves(ty), span)?)
    }

    fn fits(&mut self, run: &Run, ty: &AtomType, span: Span) -> Evaluated<bool> {
        let bit = self.marked.iter().position(|marked| Arc::ptr_eq(marked, &ty.ranges)).unwrap_or(self.marked.len());
        if bit == self.marked.len() && bit < u64::BITS as usize {
            self.marked.push(ty.ranges.clone());
        }
        let mut visits = 0;
        let fits = run.fits(ty, 1u64.checked_shl(bit as u32).unwrap_or(0), &mut visits);
        self.spend(visits * (STEP_WORK + ty.ranges.len()) / 2, span).map(|()| fits)
    }
}

fn leaves(ty: &Type) -> &AtomType {
    ty.element().unwrap_or(ty).atoms().unwrap_or_else(|| todo!())
}

fn fixed(fixed: Vec<Type>) -> Slots {
    Slots { fixed, repeated: None }
}
