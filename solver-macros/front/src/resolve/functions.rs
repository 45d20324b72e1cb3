//! Functions: their signatures, their sentences, and calls of them.

use std::ops::Bound;
use std::rc::Rc;

use super::scope::{Progress, Scope};
use super::variables::{Locals, Place, Wanted};
use crate::diagnostic::Diagnostic;
use crate::rules::{
    Builtin, Callee, Clause, Condition, CurrentState, Function, FunctionId, Role, Sentence, Slots, Terms,
};
use crate::span::{Name, Span};
use crate::suggest::nearest;
use crate::syntax::{self, Item, Signature};

const ROLES: [(&str, Role); 3] = [("Try", Role::Try), ("Admiss", Role::Admiss), ("Cost", Role::Cost)];

const BUILTINS: [(&str, Builtin); 7] = [
    ("Len", Builtin::Len),
    ("Count", Builtin::Count),
    ("Sum", Builtin::Sum),
    ("Min", Builtin::Min),
    ("Max", Builtin::Max),
    ("Abs", Builtin::Abs),
    ("Reverse", Builtin::Reverse),
];

/// Refal-5's functions for arithmetic.
const REFAL_OPERATORS: [(&str, char); 5] = [("Add", '+'), ("Sub", '-'), ("Mul", '*'), ("Div", '/'), ("Mod", '%')];

pub(super) fn builtin(name: &str) -> Option<Builtin> {
    BUILTINS.iter().find(|(known, _)| *known == name).map(|&(_, builtin)| builtin)
}

impl<'a> Scope<'a> {
    /// Resolves every function. It comes last, to leave out the sentences in which evaluation found a mistake:
    /// checking would find it again.
    pub fn declare_functions(&mut self) {
        for item in &self.items.functions.list {
            self.function(item, item.name.span);
        }
        for item in &self.items.functions.list {
            let mut function = match self.memos.functions.remove(&item.name.span) {
                Some(Progress::Done(Some(function))) => Rc::unwrap_or_clone(function),
                _ => Function { broken: true, ..self.empty_function(item, Role::Unknown) },
            };
            let has_mistake = |span: Span| {
                let after =
                    self.mistakes.range((Bound::Included(Span::token(span.first as usize)), Bound::Unbounded)).next();
                after.is_some_and(|mistake| span.contains(*mistake))
            };
            let count = function.sentences.len();
            function.sentences.retain(|sentence| !has_mistake(sentence.span));
            function.broken |= function.sentences.len() < count || has_mistake(function.name.span);
            self.rules.broken |= function.broken;
            self.rules.functions.push(function);
        }
    }

    fn empty_function(&self, item: &Item<syntax::Function>, role: Role) -> Function {
        Function {
            name: item.name.clone(),
            attributes: item.attributes.clone(),
            broken: item.body.broken || role == Role::Unknown || self.items.doubled.contains(item.name.text.as_str()),
            state: if matches!(role, Role::Helper { .. }) { CurrentState::Callers } else { CurrentState::Given },
            role,
            sentences: Vec::new(),
            inherited: self.is_inherited(item.name.span),
        }
    }

    pub fn function(&mut self, item: &'a Item<syntax::Function>, user: Span) -> Option<Rc<Function>> {
        let role = self.role(item, user).unwrap_or(Role::Unknown);
        let work = |scope: &mut Self| {
            let wanted = if matches!(role, Role::Try | Role::Cost) { Wanted::Move } else { Wanted::Value };
            let mut function = scope.empty_function(item, role);
            for written in &item.body.sentences {
                let mut locals = Locals::new(wanted);
                match scope.sentence(written, &mut locals) {
                    _ if locals.names_lost_symbol => {}
                    Some(sentence) => function.sentences.push(sentence),
                    None => function.broken = true,
                }
            }
            Some(Rc::new(function))
        };
        self.demand(&item.name, user, |memos| &mut memos.functions, work)
    }

    pub fn role(&mut self, item: &'a Item<syntax::Function>, user: Span) -> Option<Role> {
        let Name { text: name, span } = &item.name;
        let fixed = ROLES.into_iter().find(|(known, _)| known == name).map(|(_, role)| role);
        let work = |scope: &mut Self| match (&item.body.signature, fixed) {
            (Signature::Given { span, .. }, Some(role)) => {
                let error = Diagnostic::error(*span, format!("`{name}` takes no signature"));
                scope.error(error.help("remove it: `state` and `moves` say what it takes and gives"));
                Some(role)
            }
            (Signature::Unread, role) => scope.needed(None).or(role),
            (_, Some(role)) => Some(role),
            (Signature::Given { arguments, results, .. }, None) => {
                let (arguments, results) = scope.slots(arguments).zip(scope.slots(results))?;
                Some(Role::Helper { arguments, results })
            }
            (Signature::Absent, None) => {
                // The symbols that it gives would have been declared there.
                scope.symbols_missing = true;
                let error = Diagnostic::error(*span, format!("the function `{name}` needs a signature"));
                let error = error.note("only `Try`, `Admiss` and `Cost` have none");
                scope.fail(match nearest(name, ROLES.map(|(role, _)| role)) {
                    Some(meant) => error.suggest(meant),
                    None => {
                        error.help(format!("say what it takes and gives: `{name}(int, int) -> T | F`, for example"))
                    }
                })
            }
        };
        self.demand(&item.name, user, |memos| &mut memos.roles, work)
    }

    fn slots(&mut self, slots: &'a syntax::Slots) -> Option<Slots> {
        let types: Vec<_> = slots.types.iter().map(|ty| self.ty(ty).map(|declared| declared.ty)).collect();
        let mut fixed = types.into_iter().collect::<Option<Vec<_>>>()?;
        let repeated = fixed.pop_if(|_| slots.repeats);
        Some(Slots { fixed, repeated })
    }

    fn sentence(&mut self, sentence: &'a syntax::Sentence, locals: &mut Locals<'a>) -> Option<Sentence> {
        let clause = self.clause(&sentence.clause, locals);
        let result = self.side(&sentence.result, Place::RESULT, locals);
        let clause = Clause { variables: locals.variables.clone(), ..clause? };
        Some(Sentence { span: sentence.span, first: sentence.first, clause, result: result? })
    }

    pub fn clause(&mut self, clause: &'a syntax::Clause, locals: &mut Locals<'a>) -> Option<Clause> {
        let pattern = self.side(&clause.pattern, Place::PATTERN, locals);
        let conditions: Vec<_> = clause.conditions.iter().map(|condition| self.condition(condition, locals)).collect();
        let conditions = conditions.into_iter().collect::<Option<_>>()?;
        Some(Clause { pattern: pattern?, conditions, variables: locals.variables.clone() })
    }

    fn condition(&mut self, condition: &'a syntax::Condition, locals: &mut Locals<'a>) -> Option<Condition> {
        match condition {
            syntax::Condition::If(formula) => self.truth(formula, locals).map(Condition::If),
            syntax::Condition::Match { subject, pattern } => {
                self.refuse_reversed(subject, pattern, locals)?;
                let subject = self.side(subject, Place::EXPRESSION, locals);
                let pattern = self.side(pattern, Place::PATTERN, locals);
                Some(Condition::Match { subject: subject?, pattern: pattern? })
            }
        }
    }

    fn side(&mut self, side: &'a syntax::Terms, place: Place, locals: &mut Locals<'a>) -> Option<Terms> {
        let terms = self.terms(&side.terms, place, locals);
        locals.wanted = Wanted::Value;
        Some(Terms { span: side.span, terms: terms? })
    }

    /// The function called `name`. The user's own hides a built-in.
    pub fn callee(&mut self, Name { text: name, span }: &Name) -> Option<Callee> {
        let functions = &self.items.functions;
        if let Some(id) = functions.place(name) {
            self.mark_used(functions.list[id].name.span);
            return Some(Callee::Function(FunctionId(id)));
        }
        builtin(name).map(Callee::Builtin).or_else(|| {
            self.unknown(name, |_| {
                let error = Diagnostic::error(*span, format!("unknown function `{name}`"));
                let known: Vec<_> = functions.names().into_iter().chain(BUILTINS.map(|(name, _)| name)).collect();
                Some(match REFAL_OPERATORS.iter().find(|(known, _)| known == name) {
                    Some((_, operator)) => {
                        error.help(format!("arithmetic goes in square brackets: `[a {operator} b]`"))
                    }
                    None => error.suggest_among(name, "functions", &known),
                })
            })
        })
    }
}
