//! What is worked out at compile time: consts, bounds, the start and the levels.

use std::sync::Arc;

use super::evaluate::{Answer, Evaluator, Stop};
use super::scope::{Scope, cut};
use super::variables::{Locals, Place, Wanted};
use crate::diagnostic::Diagnostic;
use crate::rules::{Atom, Constant, ConstantValue, Field, Form, Kind, Mode, Start, Value};
use crate::span::Span;
use crate::syntax::{Const, ConstValue, Formula, Item, Term, Terms};

/// The value of a const.
#[derive(Clone)]
pub(super) enum Known {
    Terms(Arc<[Value]>),
    Truth(bool),
}

impl<'a> Scope<'a> {
    /// Works out every const, and with them the limit on runs.
    pub fn declare_consts(&mut self) {
        let items = self.items;
        for item in &items.consts.list {
            let known = self.constant(item, item.name.span);
            if let Some(Known::Terms(values)) = &known {
                self.spend(values.len(), item.name.span);
            }
            if let Some(export) = items.exports.get(&item.name.text) {
                let value = known.and_then(|known| self.exported(item, &known));
                let written = if item.attributes.passed.is_empty() { export } else { item };
                self.session.uses.export(item.name.span);
                self.rules.constants.push(Constant {
                    name: item.name.clone(),
                    attributes: written.attributes.clone(),
                    value,
                });
            }
        }
    }

    fn exported(&mut self, item: &Item<Const>, known: &Known) -> Option<ConstantValue> {
        let character = |value: &Value| match value {
            Value::Atom(Atom { kind: Kind::Character, value }) => char::from_u32(*value as u32),
            _ => None,
        };
        let value = match known {
            Known::Terms(values) => match values[..] {
                [Value::Atom(Atom { kind: Kind::Number, value })] => Some(ConstantValue::Number(value)),
                _ => values.iter().map(character).collect::<Option<_>>().map(ConstantValue::Text),
            },
            Known::Truth(_) => None,
        };
        value.or_else(|| {
            let error = Diagnostic::error(item.name.span, "a `pub const` must be one number, or characters");
            self.fail(error.note(format!("`{}` is {}", item.name.text, self.describe(known))).help("remove `pub`"))
        })
    }

    /// The value of the const `item`, which is used at `user`.
    pub fn constant(&mut self, item: &'a Item<Const>, user: Span) -> Option<Known> {
        let work = |scope: &mut Self| {
            scope.refuse_reserved(&item.name.text, item.name.span)?;
            match item.body.value.as_ref()? {
                ConstValue::Formula(formula) => scope.known_formula(formula, Wanted::Value),
                ConstValue::Terms(Terms { terms, span }) => scope.known_terms(terms, *span, Wanted::Value),
            }
        };
        self.demand(&item.name, user, |memos| &mut memos.consts, work)
    }

    /// The value of a formula over consts. A lone term may give any number of terms.
    pub fn known(&mut self, formula: &'a Formula) -> Option<Known> {
        match formula.term() {
            Some(term) => self.known_terms(std::slice::from_ref(term), formula.span, Wanted::Const),
            None => self.known_formula(formula, Wanted::Const),
        }
    }

    fn known_formula(&mut self, formula: &'a Formula, wanted: Wanted) -> Option<Known> {
        let formula = self.formula(formula, &mut Locals::new(wanted))?;
        Some(match self.evaluate(|evaluator| evaluator.known_formula(&formula))? {
            Answer::Atom(atom) => Known::Terms(Arc::new([Value::Atom(atom)])),
            Answer::Truth(truth) => Known::Truth(truth),
        })
    }

    fn known_terms(&mut self, terms: &'a [Term], span: Span, wanted: Wanted) -> Option<Known> {
        if let [term] = terms
            && let Some(truth) = self.named_truth(term)
        {
            return truth.map(Known::Truth);
        }
        self.values(terms, span, wanted).map(|values| Known::Terms(values.into()))
    }

    /// The value of an expression over consts.
    pub fn values(&mut self, terms: &'a [Term], span: Span, wanted: Wanted) -> Option<Vec<Value>> {
        let terms = self.terms(terms, Place::EXPRESSION, &mut Locals::new(wanted))?;
        self.evaluate(|evaluator| evaluator.known_terms(&terms, span))
    }

    fn evaluate<T>(&mut self, run: impl FnOnce(&mut Evaluator<'_, 'a>) -> Result<T, Stop>) -> Option<T> {
        let error = match run(&mut Evaluator::new(self)) {
            Ok(value) => return Some(value),
            Err(Stop::Reported | Stop::StackFull) => return self.needed(None),
            Err(Stop::Fault(error) | Stop::Limit(error)) => *error,
            Err(Stop::Imposs(span)) => Diagnostic::error(span, "expected a value, but this gives `Imposs`"),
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
        self.one(formula, "one atom", Some)
    }

    /// The one number that a formula over consts gives, which is to be `what`.
    pub fn number(&mut self, formula: &'a Formula, what: &str) -> Option<i64> {
        self.one(formula, what, |atom| (atom.kind == Kind::Number).then_some(atom.value))
    }

    fn one<T>(&mut self, formula: &'a Formula, what: &str, accept: fn(Atom) -> Option<T>) -> Option<T> {
        let known = self.known(formula)?;
        if let Known::Terms(values) = &known
            && let [Value::Atom(atom)] = values[..]
            && let Some(accepted) = accept(atom)
        {
            return Some(accepted);
        }
        self.fail(Diagnostic::error(formula.span, format!("expected {what}, found {}", self.describe(&known))))
    }

    pub fn describe(&self, known: &Known) -> String {
        match known {
            Known::Terms(values) if values.is_empty() => "nothing".into(),
            Known::Terms(values) => format!("`{}`", cut(self.rules.show(values))),
            Known::Truth(_) => "a truth value".into(),
        }
    }

    pub fn declare_limits(&mut self) {
        let options = &self.module.options;
        if let Some(limit) = self.limit("max_states", options.max_states.as_ref(), u32::MAX.into()) {
            self.rules.graph.max_states = limit;
        }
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

    pub fn declare_starts(&mut self) {
        let items = self.items;
        self.rules.starts = items.start.and_then(|start| self.start(start, "the start")).into_iter().collect();
        for level in &items.levels {
            if self.rules.graph.mode == Mode::Runtime {
                let error = Diagnostic::error(level.name.span, "a level cannot be checked on a run-time graph");
                self.error(error.help("remove `#[graph(runtime)]`, or give this state to a search at run time"));
                continue;
            }
            let level = self.start(level, &format!("the level `{}`", level.name.text));
            self.rules.levels.extend(level);
        }
    }

    fn start(&mut self, item: &'a Item<Option<Terms>>, what: &str) -> Option<Start> {
        self.waiting.push(&item.name);
        let state = item.body.as_ref().and_then(|terms| self.values(&terms.terms, terms.span, Wanted::Value));
        self.waiting.pop();
        let state = self.needed(state).filter(|_| !self.rules.state.broken)?;
        let fields = &self.rules.state.entries;
        let error = |message: String| Diagnostic::error(item.name.span, message);
        if state.len() != fields.len() {
            let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
            let error = error(format!(
                "{what} has {}, but a state has {}",
                count(state.len(), "term"),
                count(fields.len(), "field")
            ));
            let shape: Vec<_> = fields
                .iter()
                .map(|field| format!("{}: {}", field.name.text, self.rules.show_type(&field.ty)))
                .collect();
            let found = format!("{what} is {}", self.describe(&Known::Terms(state.into())));
            let help = "give one term for each field, with a sequence in `( )` and a bag or set in `{ }`";
            return self.fail(error.note(found).note(format!("the fields are `{}`", cut(shape.join(", ")))).help(help));
        }
        if let Some((field, value)) = fields.iter().zip(&state).find(|(field, value)| !field.ty.holds(value)) {
            let shown = cut(self.rules.show(std::slice::from_ref(value)));
            let error =
                error(format!("{what} gives `{shown}` to the field `{}`, which cannot hold it", field.name.text));
            let ty = format!("`{}` is `{}`", field.name.text, cut(self.rules.spell_type(&field.ty)));
            return self.fail(error.note(format!("{ty}, but {}", self.misfit(field, value))));
        }
        Some(Start { name: item.name.clone(), attributes: item.attributes.clone(), state, origin: None })
    }

    /// Why `value` is not of the type of `field`.
    fn misfit(&self, field: &Field, value: &Value) -> String {
        match (field.ty.form(), value) {
            (Form::Atom(_), Value::Sequence(_) | Value::Bag(_)) => return "an atom is written with no brackets".into(),
            (Form::Sequence { .. }, Value::Atom(_) | Value::Bag(_)) => return "a sequence is written in `( )`".into(),
            (Form::Bag { .. } | Form::Set, Value::Atom(_) | Value::Sequence(_)) => {
                return "a bag or set is written in `{ }`".into();
            }
            _ => {}
        }
        let Some(atoms) = value.atoms() else { return "this has brackets inside it".into() };
        if let Some(&atom) =
            atoms.iter().find(|&&atom| !field.ty.element().unwrap_or(&field.ty).holds(&Value::Atom(atom)))
        {
            return format!("`{}` is not among its atoms", self.rules.show_atom(atom));
        }
        match atoms.windows(2).find(|pair| pair[0] == pair[1] && field.ty.form() == Form::Set) {
            Some(pair) => format!("this has `{}` twice, which a set cannot", self.rules.show_atom(pair[0])),
            None => format!("the length of this is {}", atoms.len()),
        }
    }
}
