//! What is worked out while resolving: consts and bounds.

use std::sync::Arc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{self, Atom, Constant, Kind, TermKind, Value};
use solver_model::span::Span;

use crate::resolve::evaluate::{Evaluator, NoValue};
use crate::resolve::resolver::{Resolver, cut};
use crate::resolve::terms::variables::{Context, Locals, Wanted};
use crate::syntax::{Const, ConstValue, Formula, Item, Term, Terms};

impl<'a> Resolver<'a> {
    /// Works out every const.
    pub fn declare_consts(&mut self) {
        let items = self.items;
        for item in &items.consts.list {
            let values = self.constant(item, item.name.span);
            self.spend(values.as_ref().map_or(0, |values| values.len()), item.name.span);
            if let Some(export) = items.exports.get(&item.name.text) {
                let value = values.and_then(|values| self.exported(&item.name, &values));
                let attributes = if item.attributes.passed.is_empty() { export } else { item }.attributes.clone();
                self.session.uses.export(item.name.span);
                self.rules.constants.push(Constant { name: item.name.clone(), attributes, value });
            }
        }
    }

    /// The value of the const `item`, which is used at `user`.
    pub fn constant(&mut self, item: &'a Item<Const>, user: Span) -> Option<Arc<[Value]>> {
        let work = |resolver: &mut Self| {
            resolver.refuse_reserved(&item.name.text, item.name.span)?;
            let locals = Locals::stateless(Wanted::Value);
            let values = match item.body.value.as_ref()? {
                ConstValue::Formula(formula) => resolver.formula_value(formula, locals),
                ConstValue::Terms(Terms { terms, span }) => resolver.values(terms, *span, locals),
            };
            values.map(Arc::from)
        };
        self.demand(&item.name, user, |memos| &mut memos.consts, work)
    }

    /// The value of a formula over consts. A lone term may give any number of terms.
    pub fn known(&mut self, formula: &'a Formula) -> Option<Vec<Value>> {
        let locals = Locals::stateless(Wanted::Const);
        match formula.term() {
            Some(term) => self.values(std::slice::from_ref(term), formula.span, locals),
            None => self.formula_value(formula, locals),
        }
    }

    pub fn formula_value(&mut self, formula: &'a Formula, mut locals: Locals<'a>) -> Option<Vec<Value>> {
        let (span, formula) = (formula.span, self.formula(formula, &mut locals)?);
        let terms = [rules::Term { span, kind: TermKind::Formula(formula) }];
        self.evaluate(|evaluator| evaluator.known_terms(&terms, &locals.variables, span))
    }

    /// The value of an expression over consts.
    pub fn values(&mut self, terms: &'a [Term], span: Span, mut locals: Locals<'a>) -> Option<Vec<Value>> {
        let terms = self.terms(terms, Context::EXPRESSION, &mut locals)?;
        self.evaluate(|evaluator| evaluator.known_terms(&terms, &locals.variables, span))
    }

    /// Runs the evaluator, and reports why if it gives no value.
    pub fn evaluate<T>(&mut self, run: impl FnOnce(&mut Evaluator<'_, 'a>) -> Result<T, NoValue>) -> Option<T> {
        let error = match run(&mut Evaluator::new(self)) {
            Ok(value) => return Some(value),
            Err(NoValue::Reported | NoValue::StackFull) => return self.needed(None),
            Err(NoValue::Fault(error) | NoValue::Outside(error) | NoValue::Limit(error)) => *error,
            Err(NoValue::Imposs(span)) => {
                let refusal = self.memos.grid.refusal.take().filter(|refusal| refusal.span == span);
                refusal.unwrap_or_else(|| Diagnostic::error(span, "expected a value, but this gives `Imposs`"))
            }
        };
        // A fault in a function lies far from what called it.
        let user = self.waiting.last().filter(|user| !self.is_within_item(error.span, user.span));
        self.fail(match user {
            Some(user) => error.note(format!("while working out `{}`", user.text)),
            None => error,
        })
    }

    /// Whether `span` follows the name at `item` with no `;` or function's body between them.
    fn is_within_item(&self, span: Span, item: Span) -> bool {
        let between = self.source.tokens().get(item.last as usize..span.first as usize);
        between.is_some_and(|tokens| tokens.iter().all(|token| token.text != ";"))
    }

    /// The one atom that a formula over consts gives.
    pub fn atom(&mut self, formula: &'a Formula) -> Option<Atom> {
        let known = self.known(formula)?;
        self.only(&known, formula.span, "one atom", Some)
    }

    /// The one number that a formula over consts gives, which is to be `what`.
    pub fn number(&mut self, formula: &'a Formula, what: &str) -> Option<i64> {
        let known = self.known(formula)?;
        self.only(&known, formula.span, what, number)
    }

    /// What `accept` makes of the one atom that is `known`, which is to be `what`.
    pub fn only<T>(&mut self, known: &[Value], span: Span, what: &str, accept: fn(Atom) -> Option<T>) -> Option<T> {
        if let [Value::Atom(atom)] = known[..]
            && let Some(accepted) = accept(atom)
        {
            return Some(accepted);
        }
        self.fail(Diagnostic::error(span, format!("expected {what}, found {}", self.describe(known))))
    }

    pub fn describe(&self, values: &[Value]) -> String {
        if values.is_empty() { "nothing".into() } else { format!("`{}`", cut(self.rules.show(values))) }
    }

    pub fn declare_limits(&mut self) {
        let options = &self.module.options;
        self.rules.graph.max_states = self.limit("max_states", options.max_states.as_ref(), u32::MAX.into());
        self.rules.graph.max_steps = self.limit("max_steps", options.max_steps.as_ref(), i64::MAX);
    }

    fn limit(&mut self, option: &str, formula: Option<&'a Formula>, most: i64) -> Option<u64> {
        let formula = formula?;
        let limit = self.number(formula, "a number");
        let limit = self.needed(limit)?;
        if (1..=most).contains(&limit) {
            return Some(limit as u64);
        }
        let error = Diagnostic::error(formula.span, format!("`{option}` cannot be {limit}"));
        self.fail(error.note(format!("it is from 1 to {most}")))
    }
}

pub(crate) fn number(atom: Atom) -> Option<i64> {
    (atom.kind == Kind::Number).then_some(atom.value)
}
