//! The terms of patterns and expressions. What depends only on consts is folded.

mod alternatives;
mod fields;
mod formulas;
mod idle_calls;
mod loops;
pub(super) mod variables;

use std::sync::Arc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, Builtin, Call, Callee, Formula, FormulaKind, Kind, Sort, Term, TermKind, Value};
use solver_model::span::{Name, Span};

use crate::resolve::evaluate::{Evaluator, NoValue};
use crate::resolve::resolver::{Resolver, TERM_WORK};
use crate::syntax::{self, TermKind as Written};
use variables::{Context, Locals, Purpose, StateAccess, Wanted, Within};

impl<'a> Resolver<'a> {
    pub fn terms(&mut self, terms: &'a [syntax::Term], context: Context, locals: &mut Locals<'a>) -> Option<Vec<Term>> {
        // Every term is looked at, so that independent mistakes come together.
        let resolved: Vec<_> = terms.iter().map(|term| self.term(term, context, locals)).collect();
        terms.windows(2).for_each(|pair| self.warn_of_false_index(&pair[0], &pair[1]));
        resolved.into_iter().collect()
    }

    pub fn term(&mut self, term: &'a syntax::Term, context: Context, locals: &mut Locals<'a>) -> Option<Term> {
        let span = term.span;
        self.spend(TERM_WORK, span)?;
        if !matches!(term.kind, Written::Name(_) | Written::Repeat(..) | Written::OneOf(..)) {
            locals.pass_move();
        }
        let kind = match &term.kind {
            Written::Number(number) => self.integer(*number, span).map(constant),
            Written::Text(text) => self.spend(8 * text.len(), span).map(|()| {
                let atom =
                    |character: char| Value::Atom(Atom { kind: Kind::Character, value: u32::from(character).into() });
                TermKind::Constant(text.chars().map(atom).collect())
            }),
            Written::Name(name) => self.named(name, span, context, locals),
            Written::Variable(sort, name) => self.variable(*sort, name, span, context, locals),
            Written::Sequence(terms) => {
                self.terms(terms, Context { within: Within::Order, ..context }, locals).map(TermKind::Sequence)
            }
            Written::Bag(terms) => self.bag(terms, context, locals),
            Written::Repeat(term, count) => self.repeat(term, count, context, locals),
            Written::Formula(formula) => self.formula(formula, locals).map(TermKind::Formula),
            Written::Range(low, high) => self
                .number_formula(low, locals)
                .zip(self.number_formula(high, locals))
                .map(|(low, high)| TermKind::Range(low, high)),
            Written::Call(name, arguments) => self.call(name, arguments, span, locals).map(TermKind::Call),
            Written::OneOf(variable, alternatives) => {
                self.one_of(variable.as_deref(), alternatives, span, context, locals)
            }
            Written::Field { is_next, path } => self.field_term(*is_next, path, span, locals),
            Written::Contents(inner) => self.contents(inner, locals),
            Written::State(parts) => self.state_term(parts, span, context, locals),
            Written::Lined(parts, lines) => self.laid_state((parts, lines), span, context, locals),
            Written::For(clauses, body) => {
                let context = Context { purpose: Purpose::Expression, ..context };
                let (clauses, body) =
                    self.in_loop(clauses, locals, |this, locals| this.terms(body, context, locals))?;
                Some(TermKind::For { clauses, body })
            }
        };
        locals.pass_move();
        self.fold(Term { span, kind: kind? })
    }

    /// Warns of `t.x[i]` among terms, where it is two of them.
    fn warn_of_false_index(&mut self, first: &syntax::Term, second: &syntax::Term) {
        let is_list = match &first.kind {
            Written::Variable(sort, _) => *sort != Sort::Atom,
            Written::Name(name) => self.items.consts.get(name).is_some(),
            _ => false,
        };
        let at = second.span.first as usize;
        let is_joined = !self.source.spaced[at] && self.source.tokens()[at].text == "[";
        if is_list && is_joined && matches!(second.kind, Written::Formula(_)) {
            let (span, [list, index]) = (first.span.to(second.span), [first, second].map(|term| self.text(term.span)));
            let warning = Diagnostic::warning(span, format!("`{list}{index}` is two terms here and no index"));
            let help = format!("write `[{list}{index}]` for the term at that index, or `{list} {index}` for two terms");
            self.session.diagnostics.push(warning.note("only a formula takes an index").help(help));
        }
    }

    /// `..inner`.
    fn contents(&mut self, written: &'a syntax::Term, locals: &mut Locals<'a>) -> Option<TermKind> {
        let inner = self.term(written, Context::EXPRESSION, locals)?;
        let text = self.text(inner.span);
        let problem = match (&written.kind, &inner.kind) {
            (Written::Variable(Sort::Atom, _), _) => "is an atom".into(),
            (Written::Variable(Sort::Run, _), _) => "is terms side by side already".into(),
            (_, TermKind::Constant(values)) if !is_bracket(values) => format!("is {}", self.describe(values)),
            _ => return Some(TermKind::Contents(Box::new(inner))),
        };
        let error =
            Diagnostic::error(inner.span, format!("`..` takes what is inside a bracket, but `{text}` {problem}"));
        self.fail(error.help("remove the `..` or, for a range of numbers, write `[a..=b]`"))
    }

    pub fn integer(&mut self, number: i128, span: Span) -> Option<Atom> {
        i64::try_from(number).ok().map(Atom::number).or_else(|| {
            let error = Diagnostic::error(span, "this number does not fit in 64 bits");
            self.fail(error.note(format!("numbers run from {} to {}", i64::MIN, i64::MAX)))
        })
    }

    fn named(&mut self, name: &'a str, span: Span, context: Context, locals: &mut Locals<'a>) -> Option<TermKind> {
        if name == "Imposs" {
            if matches!(context.purpose, Purpose::Pattern | Purpose::Repeated) {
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
            let values = self.constant(item, span)?;
            return self.spend(values.len(), span).map(|()| TermKind::Constant(values));
        }
        if let Some(symbol) = self.symbol(name, span) {
            locals.names_lost_symbol |= symbol.lost && matches!(context.purpose, Purpose::Pattern | Purpose::Result);
            return Some(constant(symbol.atom));
        }
        if context.purpose == Purpose::Result {
            self.refuse_verdict(name, span)?;
        }
        if let Ok(truth) = name.parse() {
            return Some(constant(Atom::bool(truth)));
        }
        if context.purpose == Purpose::Pattern
            && let Some(atoms) = self.named_type(name, span)
        {
            return Some(TermKind::OneOf(locals.anonymous(), vec![(span, self.atoms_of(&atoms?.ty, span)?)]));
        }
        if name == "next" && (locals.state == StateAccess::Step || self.field_id(name).is_none() && locals.is_claim) {
            return self.next_state(span, locals);
        }
        locals.may_lack_variables |= context.purpose == Purpose::Pattern && name.starts_with(char::is_lowercase);
        self.unknown(name, |resolver| resolver.unknown_value(name, span, locals))
    }

    fn bag(&mut self, terms: &'a [syntax::Term], context: Context, locals: &mut Locals<'a>) -> Option<TermKind> {
        let is_pattern = context.purpose == Purpose::Pattern;
        let outer = locals.rest.take_if(|_| is_pattern);
        let terms = self.terms(terms, Context { within: Within::Bag, ..context }, locals);
        if is_pattern {
            locals.rest = outer;
        }
        terms.map(TermKind::Bag)
    }

    fn repeat(
        &mut self,
        term: &'a syntax::Term,
        count: &'a syntax::Formula,
        context: Context,
        locals: &mut Locals<'a>,
    ) -> Option<TermKind> {
        // The count is needed before the term is matched, so it cannot use what that binds.
        let wanted = std::mem::replace(&mut locals.wanted, Wanted::Const);
        let count = self.number_formula(count, locals);
        locals.wanted = wanted;
        let purpose = match (context.purpose, &term.kind) {
            (Purpose::Pattern, Written::Variable(Sort::Run, _)) => Purpose::Pattern,
            (Purpose::Pattern | Purpose::Repeated, _) => Purpose::Repeated,
            _ => Purpose::Expression,
        };
        let term = self.term(term, Context { purpose, ..context }, locals);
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
        // The arguments are resolved in two parts, between which the first two may fall.
        arguments.first_chunk().into_iter().for_each(|[first, second]| self.warn_of_false_index(first, second));
        let (ordered, tallied) = arguments.split_at(match callee {
            Some(Callee::Builtin(Builtin::Count | Builtin::Insert | Builtin::Remove)) => arguments.len().min(1),
            Some(Callee::Builtin(Builtin::Len | Builtin::Sum | Builtin::Min | Builtin::Max)) | None => 0,
            _ => arguments.len(),
        });
        let wanted = std::mem::replace(&mut locals.wanted, Wanted::Value);
        let ordered = self.terms(ordered, Context::EXPRESSION, locals);
        let tallied = self.terms(tallied, Context { within: Within::Tally, ..Context::EXPRESSION }, locals);
        locals.wanted = wanted;
        let call = Call { callee: callee?, arguments: ordered?.into_iter().chain(tallied?).collect() };
        if let Callee::Builtin(builtin) = call.callee
            && !call.arguments.iter().all(is_constant)
        {
            self.warn_of_idle_call(builtin, arguments, span, locals);
        }
        Some(call)
    }

    pub fn fold(&mut self, term: Term) -> Option<Term> {
        let is_foldable = match &term.kind {
            TermKind::Formula(formula) => is_known(formula),
            TermKind::Contents(inner) => is_ordered_constant(inner),
            TermKind::Range(low, high) => is_known(low) && is_known(high),
            TermKind::Repeat { term, count } => is_known(count) && is_constant(term),
            TermKind::Call(call) => matches!(call.callee, Callee::Builtin(_)) && call.arguments.iter().all(is_constant),
            _ => false,
        };
        if !is_foldable {
            return Some(term);
        }
        let values =
            self.try_evaluate(|evaluator| evaluator.known_terms(std::slice::from_ref(&term), &[], term.span))?;
        Some(Term { span: term.span, kind: values.map_or(term.kind, |values| TermKind::Constant(values.into())) })
    }

    /// Evaluates what is to be folded. A fault gives `Some(None)`: it is a mistake only if it is ever reached.
    pub fn try_evaluate<T>(
        &mut self,
        run: impl FnOnce(&mut Evaluator<'_, 'a>) -> Result<T, NoValue>,
    ) -> Option<Option<T>> {
        match run(&mut Evaluator::new(self)) {
            Ok(value) => Some(Some(value)),
            Err(NoValue::Fault(_) | NoValue::Outside(_) | NoValue::Imposs(_)) => Some(None),
            Err(NoValue::Limit(error)) => self.fail(*error),
            Err(NoValue::Reported | NoValue::StackFull) => None,
        }
    }
}

pub(crate) fn constant(atom: Atom) -> TermKind {
    TermKind::Constant(Arc::new([Value::Atom(atom)]))
}

fn is_constant(term: &Term) -> bool {
    match &term.kind {
        TermKind::Constant(_) => true,
        TermKind::Sequence(terms) | TermKind::Bag(terms) => terms.iter().all(is_constant),
        _ => false,
    }
}

/// Whether `term` is a constant sequence. A bag's contents are not folded, since they have no order of their own.
fn is_ordered_constant(term: &Term) -> bool {
    matches!(&term.kind, TermKind::Constant(values) if matches!(values[..], [Value::Sequence(_)]))
}

fn is_known(formula: &Formula) -> bool {
    match &formula.kind {
        FormulaKind::Term(term) => is_constant(term),
        kind => matches!(kind, FormulaKind::Constant(_)),
    }
}

fn is_bracket(values: &[Value]) -> bool {
    matches!(values, [Value::Sequence(_) | Value::Bag(_)])
}
