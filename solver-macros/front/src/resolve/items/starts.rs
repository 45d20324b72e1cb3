//! Starts and levels.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Field, Form, Kind, Mode, Start, Type, Value};
use solver_model::span::Span;
use solver_model::words::count;

use crate::resolve::resolver::{Resolver, cut};
use crate::resolve::terms::variables::{Context, Locals, Wanted};
use crate::syntax::{self, Item};

const MAX_STARTS: usize = 65_536;

impl<'a> Resolver<'a> {
    pub fn declare_starts(&mut self) {
        let items = self.items;
        for item in items.starts {
            self.waiting.push(&item.name);
            let states = item.body.as_ref().and_then(|start| self.start_states(start));
            self.waiting.pop();
            let starts = states.and_then(|states| {
                states.into_iter().map(|state| self.start(item, "the start", state)).collect::<Option<Vec<_>>>()
            });
            let starts = self.needed(starts);
            self.rules.starts.extend(starts.into_iter().flatten());
            if self.rules.starts.len() > MAX_STARTS {
                let message = format!("there are {} starts, and the limit is {MAX_STARTS}", self.rules.starts.len());
                self.error(
                    Diagnostic::error(item.name.span, message)
                        .help("start from one state, and let the first moves choose the rest"),
                );
                return self.rules.starts.clear();
            }
        }
        if let Some(first) = items.starts.first().filter(|_| self.rules.starts.is_empty() && !self.rules.broken) {
            let error = Diagnostic::error(first.name.span, "there is no start: nothing satisfies this `for`");
            self.error(error.help("check its ranges and conditions"));
        }
        for item in &items.levels {
            if self.rules.graph.mode == Mode::Runtime {
                let error = Diagnostic::error(item.name.span, "a level cannot be checked on a run-time graph");
                self.error(
                    error.help(
                        "write `#[graph(test)]` in place of `runtime`, or give this state to a search at run time",
                    ),
                );
                continue;
            }
            self.waiting.push(&item.name);
            let state =
                item.body.as_ref().and_then(|it| self.values(&it.terms, it.span, Locals::stateless(Wanted::Value)));
            self.waiting.pop();
            let level = state.and_then(|state| self.start(item, &format!("the level `{}`", item.name.text), state));
            let level = self.needed(level);
            self.rules.levels.extend(level);
        }
    }

    fn start_states(&mut self, start: &'a syntax::Start) -> Option<Vec<Vec<Value>>> {
        let mut locals = Locals::stateless(Wanted::Value);
        let clauses = self.conditions(&start.clauses, &mut locals);
        let (clauses, state) = clauses.zip(self.terms(&start.state.terms, Context::EXPRESSION, &mut locals))?;
        self.evaluate(|evaluator| evaluator.known_turns(&clauses, &state, &locals.variables, start.state.span))
    }

    /// The start or level `item`, if `state` is one.
    fn start<T>(&mut self, item: &Item<T>, what: &str, state: Vec<Value>) -> Option<Start> {
        let fields = &Some(&self.rules.state).filter(|state| !state.broken)?.entries;
        let error = |message: String| Diagnostic::error(item.name.span, message);
        if state.len() != fields.len() {
            let (terms, wanted) = (count(state.len() as u64, "term"), count(fields.len() as u64, "field"));
            let error = error(format!("{what} has {terms}, but a state has {wanted}"));
            let shape: Vec<_> = fields
                .iter()
                .map(|field| format!("{}: {}", field.name.text, self.rules.show_type(&field.ty)))
                .collect();
            let found = format!("{what} is {}", self.describe(&state));
            let help = "give one term for each field, with a sequence in `( )` and a bag or set in `{ }`";
            return self.fail(error.note(found).note(format!("the fields are `{}`", cut(shape.join(", ")))).help(help));
        }
        if let Some((field, value)) = fields.iter().zip(&state).find(|(field, value)| !field.ty.holds(value)) {
            return self.fail(self.misfit_of_field(field, value, what, item.name.span));
        }
        Some(Start { name: item.name.clone(), attributes: item.attributes.clone(), state, origin: None })
    }

    /// The error for `what`, which gives `field` a `value` that is not of its type.
    pub fn misfit_of_field(&self, field: &Field, value: &Value, what: &str, span: Span) -> Diagnostic {
        let (name, shown) = (&field.name.text, self.describe(std::slice::from_ref(value)));
        let ty = cut(self.rules.spell_type(&field.ty));
        Diagnostic::error(span, format!("{what} gives {shown} to the field `{name}`, which cannot hold it"))
            .note(format!("`{name}` is `{ty}`, but {}", self.misfit(&field.ty, value, "this")))
    }

    /// Why `value`, which is called `this`, is not of type `ty`.
    fn misfit(&self, ty: &Type, value: &Value, this: &str) -> String {
        let show = |value| self.describe(std::slice::from_ref(value));
        let terms = match (ty.form(), value) {
            (Form::Atom(Kind::Bool), Value::Atom(_)) if matches!(&*show(value), "`true`" | "`false`") => {
                return format!("a type lists {} as a symbol, which hides the truth value", show(value));
            }
            (Form::Atom(_), Value::Atom(_)) => return format!("{} is not among its atoms", show(value)),
            (Form::Atom(_), _) => return "an atom is written with no brackets".into(),
            (Form::Union(_), _) => {
                return match ty.members().iter().find(|alternative| Some(alternative.tag()) == value.tag()) {
                    Some(alternative) => self.misfit(alternative, value, this),
                    None => format!("{} is not among its alternatives", show(value)),
                };
            }
            (Form::Record(_) | Form::Sequence(..), Value::Sequence(terms))
            | (Form::Bag(..) | Form::Set, Value::Bag(terms)) => terms,
            (Form::Record(_), _) => return "a record is written in `( )`".into(),
            (Form::Sequence(..), _) => return "a sequence is written in `( )`".into(),
            (Form::Bag(..) | Form::Set, _) => return "a bag or set is written in `{ }`".into(),
        };
        let is_aligned = ty.element().is_some() || terms.len() == ty.members().len();
        if let Some((member, term)) =
            ty.members().iter().cycle().zip(terms).find(|(ty, term)| is_aligned && !ty.holds(term))
        {
            return self.misfit(member, term, &show(term));
        }
        match terms.windows(2).find(|pair| pair[0] == pair[1] && ty.form() == Form::Set) {
            Some(pair) => format!("{this} has {} twice, which a set cannot", show(&pair[0])),
            None => format!("the length of {this} is {}", terms.len()),
        }
    }
}
