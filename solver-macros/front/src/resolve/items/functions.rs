//! Functions: their signatures, their sentences, and calls of them.

use std::ops::Bound;
use std::rc::Rc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    self, Builtin, Callee, Clause, Condition, CurrentState, Function, FunctionId, Role, Sentence, Slots, Terms,
};
use solver_model::span::{Name, Span};
use solver_model::suggest::nearest;

use crate::resolve::resolver::{Progress, Resolver};
use crate::resolve::terms::variables::{Context, Locals, Purpose, Wanted};
use crate::syntax::{self, Item, Signature};

const ROLES: [(&str, Role); 4] =
    [("Try", Role::Try), ("Admiss", Role::Admiss), ("Cost", Role::Cost), ("Estimate", Role::Estimate)];

const BUILTINS: [(&str, Builtin); 9] = [
    ("Len", Builtin::Len),
    ("Count", Builtin::Count),
    ("Sum", Builtin::Sum),
    ("Min", Builtin::Min),
    ("Max", Builtin::Max),
    ("Abs", Builtin::Abs),
    ("Reverse", Builtin::Reverse),
    ("Insert", Builtin::Insert),
    ("Remove", Builtin::Remove),
];

/// Refal-5's functions for arithmetic.
const REFAL_OPERATORS: [(&str, char); 5] = [("Add", '+'), ("Sub", '-'), ("Mul", '*'), ("Div", '/'), ("Mod", '%')];

pub(crate) fn builtin(name: &str) -> Option<Builtin> {
    BUILTINS.iter().find(|(known, _)| *known == name).map(|&(_, builtin)| builtin)
}

impl<'a> Resolver<'a> {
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
            state: match &item.body.signature {
                Signature::Given { arguments, .. } if matches!(role, Role::Helper { .. }) => arguments
                    .types
                    .iter()
                    .position(|ty| self.items.is_state(ty))
                    .map_or(CurrentState::Callers, CurrentState::Argument),
                _ => CurrentState::Given,
            },
            role,
            sentences: Vec::new(),
            inherited: self.is_inherited(item.name.span),
        }
    }

    pub fn function(&mut self, item: &'a Item<syntax::Function>, user: Span) -> Option<Rc<Function>> {
        let role = self.role(item, user).unwrap_or(Role::Unknown);
        let work = |resolver: &mut Self| {
            let wanted = if matches!(role, Role::Try | Role::Cost) { Wanted::Move } else { Wanted::Value };
            let mut function = resolver.empty_function(item, role);
            for written in &item.body.sentences {
                let mut locals = Locals::new(wanted);
                match resolver.sentence(written, &mut locals) {
                    _ if locals.names_lost_symbol => {}
                    Some(sentence) => function.sentences.push(sentence),
                    None => function.broken = true,
                }
            }
            Some(Rc::new(function))
        };
        self.demand(&item.name, user, |memos| &mut memos.functions, work)
    }

    /// The function `id`, which may be one that the grid supplies.
    pub fn function_of(&mut self, id: FunctionId, user: Span) -> Option<Rc<Function>> {
        match self.items.functions.list.get(id.0) {
            Some(item) => self.function(item, user),
            None => self.supplied_function(id, user),
        }
    }

    pub fn role_of(&mut self, id: FunctionId, user: Span) -> Option<Role> {
        match self.items.functions.list.get(id.0) {
            Some(item) => self.role(item, user),
            None => self.supplied_function(id, user).map(|function| function.role.clone()),
        }
    }

    pub fn role(&mut self, item: &'a Item<syntax::Function>, user: Span) -> Option<Role> {
        let Name { text: name, span } = &item.name;
        let fixed = ROLES.into_iter().find(|(known, _)| known == name).map(|(_, role)| role);
        let fixed = fixed.filter(|role| *role != Role::Estimate || matches!(item.body.signature, Signature::Absent));
        let work = |resolver: &mut Self| match (&item.body.signature, fixed) {
            (Signature::Given { span, .. }, Some(role)) => {
                let error = Diagnostic::error(*span, format!("`{name}` takes no signature"));
                resolver.error(error.help("remove it: `state` and `moves` say what it takes and gives"));
                Some(role)
            }
            (Signature::Unread, role) => resolver.needed(None).or(role),
            (_, Some(role)) => Some(role),
            (Signature::Given { arguments, results, .. }, None) => {
                let (arguments, results) = resolver.slots(arguments).zip(resolver.slots(results))?;
                Some(Role::Helper { arguments, results })
            }
            (Signature::Absent, None) => {
                // The symbols that it gives would have been declared there.
                resolver.symbols_missing = true;
                let error = Diagnostic::error(*span, format!("the function `{name}` needs a signature"));
                let error = error.note("only `Try`, `Admiss`, `Cost` and `Estimate` have none");
                resolver.fail(match nearest(name, ROLES.map(|(role, _)| role)) {
                    _ if name == "Read" => error.help("to read boards, write `Read(Board) -> State`"),
                    _ if name == "Show" => error.help("to draw states, write `Show(State) -> Board`"),
                    Some(meant) => error.suggest(meant),
                    None => error.help(format!("say what it takes and gives: `{name}(int, int) -> bool`, for example")),
                })
            }
        };
        self.demand(&item.name, user, |memos| &mut memos.roles, work)
    }

    fn slots(&mut self, slots: &'a syntax::Slots) -> Option<Slots> {
        let mut types = Vec::new();
        for (at, written) in slots.types.iter().enumerate() {
            if !self.items.is_state(written) {
                types.push(self.ty(written).map(|declared| declared.ty));
            } else if slots.repeats && at + 1 == slots.types.len() {
                let error = Diagnostic::error(written.span, "`State` cannot repeat");
                types.push(self.fail(error.note("it stands for all the fields side by side, and not for one term")));
            } else {
                let state = self.state(written.span).filter(|state| !state.broken)?;
                types.extend(state.entries.iter().map(|field| Some(field.ty.clone())));
            }
        }
        let mut fixed = types.into_iter().collect::<Option<Vec<_>>>()?;
        let repeated = fixed.pop_if(|_| slots.repeats);
        Some(Slots { fixed, repeated })
    }

    fn sentence(&mut self, sentence: &'a syntax::Sentence, locals: &mut Locals<'a>) -> Option<Sentence> {
        let clause = self.clause(&sentence.clause, locals);
        let result = self.side(&sentence.result, Context::RESULT, locals);
        let clause = Clause { variables: locals.variables.clone(), ..clause? };
        let result = result?;
        let mut may_refuse = false;
        let visit = &mut |term: &rules::Term| {
            may_refuse |= matches!(
                term.kind,
                rules::TermKind::Imposs | rules::TermKind::Call(rules::Call { callee: Callee::Function(_), .. })
            );
        };
        result.terms.iter().for_each(|term| term.walk(visit));
        let reason = if may_refuse { sentence.docs.replace('\n', " ") } else { String::new() };
        Some(Sentence { span: sentence.span, first: sentence.first, reason, clause, result })
    }

    pub fn clause(&mut self, clause: &'a syntax::Clause, locals: &mut Locals<'a>) -> Option<Clause> {
        let pattern = self.side(&clause.pattern, Context::PATTERN, locals);
        let mut conditions = locals.lines.end_pattern();
        conditions.extend(self.conditions(&clause.conditions, locals)?);
        Some(Clause { pattern: pattern?, conditions, variables: locals.variables.clone() })
    }

    pub fn conditions(
        &mut self,
        conditions: &'a [syntax::Condition],
        locals: &mut Locals<'a>,
    ) -> Option<Vec<Condition>> {
        let mut resolved = Vec::new();
        for condition in conditions {
            resolved.push(self.condition(condition, locals));
            resolved.extend(locals.lines.pending.drain(..).map(Some));
        }
        resolved.into_iter().collect()
    }

    fn condition(&mut self, condition: &'a syntax::Condition, locals: &mut Locals<'a>) -> Option<Condition> {
        match condition {
            syntax::Condition::If(formula) => self.truth(formula, locals).map(Condition::If),
            syntax::Condition::Each { pattern, domain } => self.each(pattern, domain, locals),
            syntax::Condition::Match { subject, pattern } => {
                self.refuse_reversed(subject, pattern, locals)?;
                let subject = self.side(subject, Context::EXPRESSION, locals);
                let pattern = self.side(pattern, Context::PATTERN, locals);
                Some(Condition::Match { subject: subject?, pattern: pattern? })
            }
        }
    }

    pub fn side(&mut self, side: &'a syntax::Terms, context: Context, locals: &mut Locals<'a>) -> Option<Terms> {
        if context.purpose == Purpose::Pattern && side.terms.iter().any(syntax::Term::has_line) {
            return self.lined_pattern(&side.terms, side.span, locals);
        }
        let terms = self.terms(&side.terms, context, locals);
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
        builtin(name).map(Callee::Builtin).or(self.items.supplied_id(name).map(Callee::Function)).or_else(|| {
            self.refuse_gridless(name)?;
            let supplied = self.items.supplied();
            self.unknown(name, |_| {
                let error = Diagnostic::error(*span, format!("unknown function `{name}`"));
                let known: Vec<_> = functions
                    .names()
                    .into_iter()
                    .chain(BUILTINS.map(|(name, _)| name))
                    .chain(supplied.into_iter().filter(|name| !name.contains(' ')))
                    .collect();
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
