//! The language's meaning, as plainly as it can be written: a matcher that walks the syntax tree.
//!
//! It shares no logic with the product.

mod expressions;
mod formulas;
pub mod lines;
mod patterns;
mod text;
mod values;

use std::collections::BTreeSet;

use solver_compiler::rules::{
    Atom, AtomType, Clause, CurrentState, FunctionId, Role, Rules, Slots, Term, Value, Variable, VariableId,
};
use solver_compiler::span::Span;
pub use text::fields;
use values::{Datum, fit, values};

/// Far below the product's limits, which have tests of their own.
const MAX_DEPTH: u32 = 40;
const MAX_STEPS: u32 = 2_000;
const MAX_TERMS: usize = 1_000;

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// `Imposs`.
    Imposs,
    /// A fault of any kind.
    Fault,
    /// An index that finds no term, or a negative count. A pattern around it does not match; if it leaves its
    /// sentence or a loop, it becomes a fault.
    Outside,
    /// No sentence applies, which the checker should have foreseen.
    NoSentence,
    /// This matcher gave up.
    TooLong,
}

/// A value, or why there is none.
pub type Answer<T> = Result<T, Stop>;

/// All that the terms of one clause can name.
#[derive(Clone)]
struct Bindings<'c> {
    variables: &'c [Variable],
    /// The value of each variable that is bound.
    values: Vec<Option<Vec<Datum>>>,
    /// The current state, and the one after a step.
    state: Option<&'c [Datum]>,
    next: Option<&'c [Datum]>,
    is_claim: bool,
}

impl<'c> Bindings<'c> {
    fn new(clause: &'c Clause, state: Option<&'c [Datum]>) -> Self {
        let variables = &clause.variables;
        Self { variables, values: vec![None; variables.len()], state, next: None, is_claim: false }
    }

    /// Binds a variable to `terms`, unless it has another value already.
    fn with(&self, id: VariableId, terms: &[Datum]) -> Option<Self> {
        let mut bound = self.clone();
        (bound.values[id].get_or_insert_with(|| terms.to_vec()) == terms).then_some(bound)
    }
}

/// Evaluates one set of rules.
pub struct Naive<'a> {
    rules: &'a Rules,
    /// Whether it has gone past a fault that the product is free to raise or not.
    pub may_fault: bool,
    /// The sentences whose pattern and conditions have held.
    pub applied: BTreeSet<Span>,
    /// The terms and formulas that have given a value, in the last question.
    pub evaluated: BTreeSet<Span>,
    depth: u32,
    steps: u32,
}

impl<'a> Naive<'a> {
    /// A matcher for `rules`.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, may_fault: false, applied: BTreeSet::new(), evaluated: BTreeSet::new(), depth: 0, steps: 0 }
    }

    /// Forgets the work and the faults of the last question.
    pub fn afresh(&mut self) -> &mut Self {
        (self.may_fault, self.steps) = (false, 0);
        self.evaluated.clear();
        self
    }

    /// Every move as `Try` sees it, in move order.
    pub fn moves(&self) -> Answer<Vec<Vec<Value>>> {
        let mut moves = Vec::new();
        for entry in &self.rules.moves.entries {
            let name = Value::Atom(entry.symbol);
            if entry.arguments.is_empty() {
                moves.push(vec![name]);
            } else {
                let lists = values(&entry.argument_type())?;
                moves.extend(lists.iter().map(|arguments| vec![name.clone(), arguments.value()]));
            }
        }
        Ok(moves)
    }

    /// Calls `Try`, `Admiss`, `Cost` or `Estimate`, or does what stands in for a missing one.
    pub fn run(&mut self, role: &Role, argument: Vec<Value>) -> Answer<Vec<Value>> {
        match self.rules.function(role) {
            Some(id) => self.function(id, &argument, None),
            None if *role == Role::Cost => Ok(vec![Value::Atom(Atom::number(1))]),
            None if *role == Role::Estimate => Ok(vec![Value::Atom(Atom::number(0))]),
            None => Ok(argument),
        }
    }

    /// Calls any function, from one whose current state is `state`.
    pub fn function(&mut self, id: FunctionId, argument: &[Value], state: Option<&[Value]>) -> Answer<Vec<Value>> {
        let state = state.map(|state| self.fit_state(&self.data(state))).transpose()?;
        Ok(self.call(id, &self.data(argument), state.as_deref())?.iter().map(Datum::value).collect())
    }

    /// Whether the clause of an assertion matches `state` or, given a move and the state after it, that step.
    pub fn claim(&mut self, clause: &Clause, state: &[Value], step: Option<(&[Value], &[Value])>) -> Answer<bool> {
        let state = self.fit_state(&self.data(state))?;
        let (subject, next) = match step {
            Some((mv, next)) => {
                let subject = self.fit_move_and_state(&[self.data(mv), state.clone()].concat())?;
                (subject, Some(self.fit_state(&self.data(next))?))
            }
            None => (state.clone(), None),
        };
        let bound = Bindings { next: next.as_deref(), is_claim: true, ..Bindings::new(clause, Some(&state)) };
        Ok(self.clause(clause, &subject, &bound, &[])?.is_some())
    }

    /// Whether any of `clauses` matches `state`.
    pub fn any<'c>(&mut self, clauses: impl IntoIterator<Item = &'c Clause>, state: &[Value]) -> Answer<bool> {
        let state = self.fit_state(&self.data(state))?;
        for clause in clauses {
            if self.clause(clause, &state, &Bindings::new(clause, Some(&state)), &[])?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn data(&self, values: &[Value]) -> Vec<Datum> {
        values.iter().map(|value| Datum::new(self.rules, value)).collect()
    }

    fn call(&mut self, id: FunctionId, argument: &[Datum], callers: Option<&[Datum]>) -> Answer<Vec<Datum>> {
        let function = &self.rules.functions[id];
        let number = |most| Slots { fixed: vec![AtomType::numbers(0, most).into()], repeated: None };
        let (argument, results) = match &function.role {
            Role::Try => (self.fit_move_and_state(argument)?, self.state_slots()),
            Role::Cost => (self.fit_move_and_state(argument)?, number(u32::MAX.into())),
            Role::Admiss => (self.fit_state(argument)?, self.state_slots()),
            Role::Estimate => (self.fit_state(argument)?, number(i64::MAX)),
            Role::Helper { arguments, results } => (self.fit(arguments, argument)?, results.clone()),
            Role::Unknown => unreachable!("the rules have no mistake"),
        };
        let fields = self.rules.state.entries.len();
        let state = match function.state {
            CurrentState::Given => Some(&argument[argument.len() - fields..]),
            CurrentState::Argument(slot) => Some(&argument[slot..slot + fields]),
            CurrentState::Callers => callers,
        };
        self.depth += 1;
        let result = self.first_sentence(id, &argument, state);
        self.depth -= 1;
        match result {
            Err(Stop::Imposs) if function.role == Role::Cost => Err(Stop::Fault),
            result => self.fit(&results, &result?),
        }
    }

    fn first_sentence(&mut self, id: FunctionId, argument: &[Datum], state: Option<&[Datum]>) -> Answer<Vec<Datum>> {
        for sentence in &self.rules.functions[id].sentences {
            let unbound = Bindings::new(&sentence.clause, state);
            if let Some(result) = self.clause(&sentence.clause, argument, &unbound, &sentence.result.terms)? {
                self.applied.insert(sentence.span);
                return result;
            }
        }
        Err(Stop::NoSentence)
    }

    /// What `result` comes to at the first match of `clause`, if there is one.
    fn clause(
        &mut self,
        clause: &Clause,
        subject: &[Datum],
        unbound: &Bindings,
        result: &[Term],
    ) -> Answer<Option<Answer<Vec<Datum>>>> {
        let mut found = None;
        let matched = self.matches(&clause.pattern.terms, subject, unbound, &mut |this, bound| {
            this.conditions(&clause.conditions, bound, &mut |this, bound| {
                found = Some(this.terms(result, bound).map_err(leaving));
                Ok(true)
            })
        });
        matched.map(|_| found).map_err(leaving)
    }

    fn step(&mut self) -> Answer<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH { Err(Stop::TooLong) } else { Ok(()) }
    }

    fn state_slots(&self) -> Slots {
        Slots { fixed: self.rules.state.entries.iter().map(|field| field.ty.clone()).collect(), repeated: None }
    }

    fn fit_state(&self, terms: &[Datum]) -> Answer<Vec<Datum>> {
        self.fit(&self.state_slots(), terms)
    }

    fn fit_move_and_state(&self, terms: &[Datum]) -> Answer<Vec<Datum>> {
        let mut names = self.rules.moves.entries.iter();
        let name = names.find(|name| terms.first() == Some(&Datum::Atom(name.symbol))).ok_or(Stop::Fault)?;
        let mut fitted = vec![Datum::Atom(name.symbol)];
        if !name.arguments.is_empty() {
            fitted.push(fit(self.rules, &name.argument_type(), terms.get(1).ok_or(Stop::Fault)?)?);
        }
        fitted.extend(self.fit_state(&terms[fitted.len()..])?);
        Ok(fitted)
    }

    fn fit(&self, slots: &Slots, terms: &[Datum]) -> Answer<Vec<Datum>> {
        require(terms.len() == slots.fixed.len() || terms.len() > slots.fixed.len() && slots.repeated.is_some())?;
        within_reach(terms.len())?;
        let types = slots.fixed.iter().chain(slots.repeated.iter().cycle());
        terms.iter().zip(types).map(|(term, ty)| fit(self.rules, ty, term)).collect()
    }
}

/// What comes of `stop` beyond the reach of any pattern.
fn leaving(stop: Stop) -> Stop {
    if stop == Stop::Outside { Stop::Fault } else { stop }
}

fn require(holds: bool) -> Answer<()> {
    if holds { Ok(()) } else { Err(Stop::Fault) }
}

fn within_reach(terms: usize) -> Answer<()> {
    if terms <= MAX_TERMS { Ok(()) } else { Err(Stop::TooLong) }
}

fn only<T>(mut list: Vec<T>) -> Answer<T> {
    list.pop().filter(|_| list.is_empty()).ok_or(Stop::Fault)
}
