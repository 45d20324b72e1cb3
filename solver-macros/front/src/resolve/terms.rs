//! The terms of patterns and expressions. What depends only on consts is folded.

use std::sync::Arc;

use super::consts::Known;
use super::evaluate::{Evaluator, Stop};
use super::scope::{Scope, TERM_WORK};
use super::variables::{Locals, Mode, Place, Wanted, Within};
use crate::diagnostic::Diagnostic;
use crate::rules::{Atom, Builtin, Call, Callee, Formula, FormulaKind, Kind, Sort, Term, TermKind, Value};
use crate::span::{Name, Span};
use crate::syntax::{self, TermKind as Written};

impl<'a> Scope<'a> {
    pub fn terms(&mut self, terms: &'a [syntax::Term], place: Place, locals: &mut Locals<'a>) -> Option<Vec<Term>> {
        // Every term is looked at, so that independent mistakes come together.
        let resolved: Vec<_> = terms.iter().map(|term| self.term(term, place, locals)).collect();
        resolved.into_iter().collect()
    }

    pub fn term(&mut self, term: &'a syntax::Term, place: Place, locals: &mut Locals<'a>) -> Option<Term> {
        let span = term.span;
        self.spend(TERM_WORK, span)?;
        if !matches!(term.kind, Written::Name(_) | Written::Repeat(..)) {
            locals.pass_move();
        }
        let kind = match &term.kind {
            Written::Number(number) => self.integer(*number, span).map(constant),
            Written::Text(text) => self.spend(8 * text.len(), span).map(|()| {
                let atom =
                    |character: char| Value::Atom(Atom { kind: Kind::Character, value: u32::from(character).into() });
                TermKind::Constant(text.chars().map(atom).collect())
            }),
            Written::Name(name) => self.named(name, span, place, locals),
            Written::Variable(sort, name) => self.variable(*sort, name, span, place, locals).map(TermKind::Variable),
            Written::Sequence(terms) => {
                self.terms(terms, Place { within: Within::Order, ..place }, locals).map(TermKind::Sequence)
            }
            Written::Bag(terms) => self.bag(terms, place, locals),
            Written::Repeat(term, count) => self.repeat(term, count, place, locals),
            Written::Formula(formula) => self.atom_formula(formula, locals).map(TermKind::Formula),
            Written::Range(low, high) => self
                .atom_formula(low, locals)
                .zip(self.atom_formula(high, locals))
                .map(|(low, high)| TermKind::Range(low, high)),
            Written::Call(name, arguments) => self.call(name, arguments, span, locals).map(TermKind::Call),
        };
        locals.pass_move();
        let term = Term { span, kind: kind? };
        if place.within == Within::Bag && is_bracket(&term) {
            let error = Diagnostic::error(span, "a bag holds only atoms, and this is a bracket");
            return self.fail(error.help("write the atoms directly inside the `{ }`"));
        }
        self.fold(term)
    }

    pub fn integer(&mut self, number: i128, span: Span) -> Option<Atom> {
        i64::try_from(number).ok().map(Atom::number).or_else(|| {
            let error = Diagnostic::error(span, "this number does not fit in 64 bits");
            self.fail(error.note(format!("numbers run from {} to {}", i64::MIN, i64::MAX)))
        })
    }

    fn named(&mut self, name: &'a str, span: Span, place: Place, locals: &mut Locals<'a>) -> Option<TermKind> {
        if name == "Imposs" {
            if matches!(place.mode, Mode::Pattern | Mode::Repeated) {
                let error = Diagnostic::error(span, "`Imposs` is not a value, so no pattern can match it");
                let note = "a condition that gives `Imposs` fails, and the next sentence is tried";
                return self.fail(
                    error
                        .note(note)
                        .help("match `e._` for any other result, and deal with `Imposs` in a later sentence"),
                );
            }
            return Some(TermKind::Imposs);
        }
        if let Some(item) = self.items.consts.get(name) {
            self.mark_used(item.name.span);
            return match self.constant(item, span)? {
                Known::Terms(values) => self.spend(values.len(), span).map(|()| TermKind::Constant(values)),
                Known::Truth(_) => self.truth_as_atom(span),
            };
        }
        if let Some(symbol) = self.symbol(name, span) {
            locals.names_lost_symbol |= symbol.lost && matches!(place.mode, Mode::Pattern | Mode::Result);
            return Some(constant(symbol.atom));
        }
        if place.mode == Mode::Result {
            self.refuse_verdict(name, span)?;
        }
        if matches!(name, "true" | "false") && !self.items.excused.contains(name) {
            // The error on the type `bool` has said what to write.
            return if self.session.unknown.contains("bool") { self.needed(None) } else { self.truth_as_atom(span) };
        }
        locals.may_lack_variables |= place.mode == Mode::Pattern && name.starts_with(char::is_lowercase);
        self.unknown(name, |scope| scope.unknown_value(name, span, locals))
    }

    fn bag(&mut self, terms: &'a [syntax::Term], place: Place, locals: &mut Locals<'a>) -> Option<TermKind> {
        let is_pattern = place.mode == Mode::Pattern;
        let outer = locals.rest.take_if(|_| is_pattern);
        let terms = self.terms(terms, Place { within: Within::Bag, ..place }, locals);
        if is_pattern {
            locals.rest = outer;
        }
        terms.map(TermKind::Bag)
    }

    fn repeat(
        &mut self,
        term: &'a syntax::Term,
        count: &'a syntax::Formula,
        place: Place,
        locals: &mut Locals<'a>,
    ) -> Option<TermKind> {
        // The count is needed before the term is matched, so it cannot use what that binds.
        let wanted = std::mem::replace(&mut locals.wanted, Wanted::Const);
        let count = self.atom_formula(count, locals);
        locals.wanted = wanted;
        let mode = match (place.mode, &term.kind) {
            (Mode::Pattern, Written::Variable(Sort::Run, _)) => Mode::Pattern,
            (Mode::Pattern | Mode::Repeated, _) => Mode::Repeated,
            _ => Mode::Expression,
        };
        let term = self.term(term, Place { mode, ..place }, locals);
        Some(TermKind::Repeat { term: Box::new(term?), count: count? })
    }

    pub fn call(
        &mut self,
        name: &Name,
        arguments: &'a [syntax::Term],
        span: Span,
        locals: &mut Locals<'a>,
    ) -> Option<Call> {
        let callee = self.callee(name);
        let (ordered, tallied) = arguments.split_at(match callee {
            Some(Callee::Builtin(Builtin::Count)) => arguments.len().min(1),
            Some(Callee::Builtin(Builtin::Len | Builtin::Sum | Builtin::Min | Builtin::Max)) | None => 0,
            _ => arguments.len(),
        });
        let wanted = std::mem::replace(&mut locals.wanted, Wanted::Value);
        let ordered = self.terms(ordered, Place::EXPRESSION, locals);
        let tallied = self.terms(tallied, Place { within: Within::Tally, ..Place::EXPRESSION }, locals);
        locals.wanted = wanted;
        let call = Call { callee: callee?, arguments: ordered?.into_iter().chain(tallied?).collect() };
        if let Callee::Builtin(builtin) = call.callee
            && !call.arguments.iter().all(is_constant)
        {
            self.warn_of_idle_call(builtin, arguments, span);
        }
        Some(call)
    }

    fn fold(&mut self, term: Term) -> Option<Term> {
        let is_known = |formula: &Formula| matches!(formula.kind, FormulaKind::Constant(_));
        let is_foldable = match &term.kind {
            TermKind::Formula(formula) => is_known(formula),
            TermKind::Range(low, high) => is_known(low) && is_known(high),
            TermKind::Repeat { term, count } => is_known(count) && is_constant(term),
            TermKind::Call(call) => matches!(call.callee, Callee::Builtin(_)) && call.arguments.iter().all(is_constant),
            _ => false,
        };
        if !is_foldable {
            return Some(term);
        }
        let values = self.try_evaluate(|evaluator| evaluator.known_terms(std::slice::from_ref(&term), term.span))?;
        Some(Term { span: term.span, kind: values.map_or(term.kind, |values| TermKind::Constant(values.into())) })
    }

    /// Evaluates what is to be folded. A fault gives `Some(None)`: it is a mistake only if it is ever reached.
    pub fn try_evaluate<T>(
        &mut self,
        run: impl FnOnce(&mut Evaluator<'_, 'a>) -> Result<T, Stop>,
    ) -> Option<Option<T>> {
        match run(&mut Evaluator::new(self)) {
            Ok(value) => Some(Some(value)),
            Err(Stop::Fault(_) | Stop::Imposs(_)) => Some(None),
            Err(Stop::Limit(error)) => self.fail(*error),
            Err(Stop::Reported | Stop::StackFull) => None,
        }
    }
}

fn constant(atom: Atom) -> TermKind {
    TermKind::Constant(Arc::new([Value::Atom(atom)]))
}

fn is_constant(term: &Term) -> bool {
    match &term.kind {
        TermKind::Constant(_) => true,
        TermKind::Sequence(terms) | TermKind::Bag(terms) => terms.iter().all(is_constant),
        _ => false,
    }
}

fn is_bracket(term: &Term) -> bool {
    match &term.kind {
        TermKind::Constant(values) => values.iter().any(|value| !matches!(value, Value::Atom(_))),
        kind => matches!(kind, TermKind::Sequence(_) | TermKind::Bag(_)),
    }
}
