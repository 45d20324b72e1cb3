//! Calls of the user's functions, whose arguments and results must fit their signatures.

use std::borrow::Cow;
use std::sync::Arc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    AtomType, Call, Callee, CurrentState, Form, Function, FunctionId, Role, Sentence, Slots, Term, TermKind, Type,
    Value,
};
use solver_model::span::Span;

use super::matching::Frame;
use super::rope::{Leaf, Rope};
use super::{Evaluated, Evaluator, NODE_WORK, NoValue, STEP_WORK, sequence};

impl Evaluator<'_, '_> {
    pub(super) fn call(&mut self, call: &Call, span: Span, frame: &Frame) -> Evaluated<Rope> {
        let argument = self.terms(&call.arguments, frame)?;
        match call.callee {
            Callee::Builtin(builtin) => self.builtin(builtin, &argument, span),
            Callee::Function(id) => self.counted_call(id, argument, frame.state.clone(), span),
        }
    }

    pub(super) fn call_function(
        &mut self,
        id: FunctionId,
        argument: Rope,
        state: Option<Rope>,
        span: Span,
    ) -> Evaluated<Rope> {
        let function = self.resolver.function_of(id, span);
        let Some(function) = function.filter(|function| !function.broken) else { return Err(NoValue::Reported) };
        self.apply(id, &function, argument.clone(), state.as_ref(), span).map_err(|stop| match stop {
            NoValue::Imposs(_) if self.resolver.is_read_of_legend(id) => {
                self.resolver.memos.grid.refusal = self.resolver.refusal_of(&argument.values(), span);
                NoValue::Imposs(span)
            }
            NoValue::Fault(error) if self.resolver.is_read_of_legend(id) => {
                NoValue::Fault(self.resolver.refusal_of(&argument.values(), span).map_or(error, Box::new))
            }
            NoValue::Imposs(at) if function.role == Role::Cost => {
                NoValue::Fault(Box::new(Diagnostic::error(at, "`Cost` must give a number, but this gives `Imposs`")))
            }
            NoValue::Imposs(_) => NoValue::Imposs(span),
            NoValue::Outside(error) => NoValue::Fault(error),
            other => other,
        })
    }

    /// Applies `function`, whose tail calls to itself take no depth.
    fn apply(
        &mut self,
        id: FunctionId,
        function: &Function,
        mut argument: Rope,
        state: Option<&Rope>,
        mut span: Span,
    ) -> Evaluated<Rope> {
        loop {
            let (sentence, frame) = self.select(function, &argument, state, span)?;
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
        argument: &Rope,
        callers_state: Option<&Rope>,
        span: Span,
    ) -> Evaluated<(&'f Sentence, Frame<'f>)> {
        let argument = self.argument(function, argument, span)?;
        let fields = self.resolver.field_ids.len();
        let state = match function.state {
            CurrentState::Given => Some(self.slice(&argument, argument.len() - fields, argument.len(), span)?),
            CurrentState::Argument(first) => Some(self.slice(&argument, first, first + fields, span)?),
            CurrentState::Callers => callers_state.cloned(),
        };
        for sentence in &function.sentences {
            if let Some(frame) = self.clause(&sentence.clause, &argument, state.clone())? {
                return Ok((sentence, frame));
            }
        }
        Err(self.unmatched(function, &argument))
    }

    fn unmatched(&self, function: &Function, argument: &Rope) -> NoValue {
        let name = &function.name;
        let error =
            Diagnostic::error(name.span, format!("no sentence of `{}` matches {}", name.text, self.show(argument)));
        NoValue::Fault(Box::new(error.help("add a sentence for it, or end with the catch-all `e._ = Imposs;`")))
    }

    fn argument(&mut self, function: &Function, argument: &Rope, span: Span) -> Evaluated<Rope> {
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

    fn result(&mut self, function: &Function, result: &Rope, span: Span) -> Evaluated<Rope> {
        let slots = match &function.role {
            Role::Helper { results, .. } => Cow::Borrowed(results),
            Role::Cost => Cow::Owned(fixed(vec![Type::cost()])),
            Role::Estimate => Cow::Owned(fixed(vec![AtomType::numbers(0, i64::MAX).into()])),
            _ => Cow::Owned(self.state_slots(span)?),
        };
        self.conform(result, &slots, span)?.ok_or_else(|| self.misfit(function, "gives", &slots, result, span))
    }

    fn misfit(&self, function: &Function, verb: &str, slots: &Slots, found: &Rope, span: Span) -> NoValue {
        let spell = |ty| self.resolver.rules.spell_type(ty);
        let types: Vec<_> =
            slots.fixed.iter().map(spell).chain(slots.repeated.iter().map(|ty| spell(ty) + "*")).collect();
        let name = &function.name.text;
        let error = Diagnostic::error(span, format!("{} does not fit the signature of `{name}`", self.show(found)));
        NoValue::Fault(Box::new(error.note(format!("`{name}` {verb} `({})`", types.join(", ")))))
    }

    fn state_slots(&mut self, span: Span) -> Evaluated<Slots> {
        let state = self.resolver.state(span).filter(|state| !state.broken).ok_or(NoValue::Reported)?;
        Ok(fixed(state.entries.iter().map(|field| field.ty.clone()).collect()))
    }

    /// As [`conform`](Self::conform), for a move and then a state.
    fn with_move(&mut self, run: &Rope, state: &Slots, span: Span) -> Evaluated<Option<Rope>> {
        let moves = self.resolver.moves(span).filter(|moves| !moves.broken).ok_or(NoValue::Reported)?;
        self.spend(moves.entries.len(), span)?;
        let name = run.get(0).and_then(Leaf::atom);
        let Some(entry) = moves.entries.iter().find(|entry| Some(entry.symbol) == name) else { return Ok(None) };
        let mut head = run.slice(0, 1);
        if !entry.arguments.is_empty() {
            let Some(Leaf::Sequence(arguments)) = run.get(1) else { return Ok(None) };
            let Some(arguments) = self.conform(arguments, &fixed(entry.arguments.clone()), span)? else {
                return Ok(None);
            };
            head = head.join(&sequence(arguments, span)?);
        }
        Ok(self.conform(&run.slice(head.len(), run.len()), state, span)?.map(|state| head.join(&state)))
    }

    /// `run` with each bag given its slot's type, if it fits `slots`.
    fn conform(&mut self, run: &Rope, slots: &Slots, span: Span) -> Evaluated<Option<Rope>> {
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
            let Some(leaf) = self.typed(ty, item, span)? else { return Ok(None) };
            if has_bag(ty) {
                self.spend(4 * NODE_WORK * usize::from(run.height()), span)?;
                typed = typed.with(at, leaf);
            }
        }
        let Some(atoms) = repeated_atoms.and_then(Type::atoms) else { return Ok(Some(typed)) };
        let rest = self.slice(run, count, run.len(), span)?;
        Ok(self.fits(&rest, atoms, span)?.then_some(typed))
    }

    /// `leaf` with each bag given its type, if it is of type `ty`.
    pub(super) fn typed(&mut self, ty: &Type, leaf: &Leaf, span: Span) -> Evaluated<Option<Leaf>> {
        self.spend(STEP_WORK + ty.node().ranges as usize, span)?;
        let terms = match (ty.form(), leaf) {
            (Form::Atom(_), Leaf::Atom(atom)) => return Ok(ty.holds(&Value::Atom(*atom)).then(|| leaf.clone())),
            (Form::Union(_), _) => {
                let tag = if let Leaf::Sequence(terms) = leaf { terms.get(0) } else { Some(leaf) }.and_then(Leaf::atom);
                let alternative = ty.members().iter().find(|alternative| Some(alternative.tag()) == tag);
                return alternative.map_or(Ok(None), |alternative| self.typed(alternative, leaf, span));
            }
            (Form::Record(_) | Form::Sequence(..), Leaf::Sequence(terms))
            | (Form::Bag(..) | Form::Set, Leaf::Bag(terms, _)) => terms,
            _ => return Ok(None),
        };
        if ty.form() == Form::Set {
            self.spend(STEP_WORK * terms.size(), span)?;
            if terms.items().windows(2).any(|pair| pair[0].equals(pair[1])) {
                return Ok(None);
            }
        }
        if ty.packing().is_some_and(|it| !(it.min..=it.max).contains(&(terms.len() as u64))) {
            return Ok(None);
        }
        let slots = match ty.element() {
            Some(element) => Slots { fixed: Vec::new(), repeated: Some(element.clone()) },
            None => fixed(ty.members().to_vec()),
        };
        let bracket =
            |terms| if ty.is_bag() { Leaf::Bag(terms, slots.repeated.clone()) } else { Leaf::Sequence(terms) };
        Ok(self.conform(terms, &slots, span)?.map(bracket))
    }

    fn fits(&mut self, run: &Rope, ty: &AtomType, span: Span) -> Evaluated<bool> {
        let bit = self.marked.iter().position(|marked| Arc::ptr_eq(marked, &ty.ranges)).unwrap_or(self.marked.len());
        if bit == self.marked.len() && bit < u64::BITS as usize {
            self.marked.push(ty.ranges.clone());
        }
        let mut visits = 0;
        let fits = run.fits(ty, 1u64.checked_shl(bit as u32).unwrap_or(0), &mut visits);
        self.spend(visits * (STEP_WORK + ty.ranges.len()) / 2, span).map(|()| fits)
    }
}

fn has_bag(ty: &Type) -> bool {
    ty.is_bag() || ty.members().iter().any(has_bag)
}

fn fixed(fixed: Vec<Type>) -> Slots {
    Slots { fixed, repeated: None }
}
