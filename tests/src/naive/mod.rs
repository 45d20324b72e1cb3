//! The language's meaning, as plainly as it can be written: a matcher that walks the syntax tree.
//!
//! It shares no logic with the product. A bag here lists its atoms in the order in which a pattern takes them.

mod expressions;
mod patterns;

use std::collections::BTreeSet;

use solver_compiler::rules::{
    Atom, AtomType, Clause, Condition, Form, FunctionId, Role, Rules, Slots, Type, UNBOUNDED, Value,
};
use solver_compiler::span::Span;

/// Far below the product's limits, which have tests of their own.
const MAX_DEPTH: u32 = 40;
const MAX_STEPS: u32 = 5_000;
const MAX_TERMS: usize = 1_000;

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// `Imposs`.
    Imposs,
    /// A fault of any kind.
    Fault,
    /// No sentence applies, which the checker should have foreseen.
    NoSentence,
    /// This matcher gave up.
    TooLong,
}

/// A value, or why there is none.
pub type Answer<T> = Result<T, Stop>;

/// The value of each variable that is bound.
type Bindings = Vec<Option<Vec<Value>>>;

/// Evaluates one set of rules.
pub struct Naive<'a> {
    rules: &'a Rules,
    /// Whether it has gone past a fault that the product is free to raise or not.
    pub may_fault: bool,
    /// The sentences whose pattern and conditions have held.
    pub applied: BTreeSet<Span>,
    in_claim: bool,
    depth: u32,
    steps: u32,
}

impl<'a> Naive<'a> {
    /// A matcher for `rules`.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, may_fault: false, applied: BTreeSet::new(), in_claim: false, depth: 0, steps: 0 }
    }

    /// Forgets the work and the faults of the last question.
    pub fn afresh(&mut self) -> &mut Self {
        (self.may_fault, self.steps) = (false, 0);
        self
    }

    /// Calls `Try`, `Admiss` or `Cost`, or does what stands in for a missing one.
    pub fn run(&mut self, role: &Role, argument: Vec<Value>) -> Answer<Vec<Value>> {
        match self.rules.function(role) {
            Some(id) => Ok(self.call(id, argument)?.iter().map(sorted).collect()),
            None if *role == Role::Cost => Ok(vec![Value::Atom(Atom::number(1))]),
            None => Ok(argument),
        }
    }

    /// Whether the clause of an assertion matches `state`.
    pub fn claim(&mut self, clause: &Clause, state: &[Value]) -> Answer<bool> {
        self.in_claim = true;
        let matches = self.any([clause], state);
        self.in_claim = false;
        matches
    }

    /// Whether any of `clauses` matches `state`.
    pub fn any<'c>(&mut self, clauses: impl IntoIterator<Item = &'c Clause>, state: &[Value]) -> Answer<bool> {
        let state = self.fit(&self.state_slots(), state)?;
        for clause in clauses {
            if self.clause(clause, &state)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn call(&mut self, id: FunctionId, argument: Vec<Value>) -> Answer<Vec<Value>> {
        let function = &self.rules.functions[id];
        let cost = Type::from(AtomType::numbers(0, u32::MAX.into()));
        let (argument, results) = match &function.role {
            Role::Try => (self.fit_move_and_state(&argument)?, self.state_slots()),
            Role::Cost => (self.fit_move_and_state(&argument)?, Slots { fixed: vec![cost], repeated: None }),
            Role::Admiss => (self.fit(&self.state_slots(), &argument)?, self.state_slots()),
            Role::Helper { arguments, results } => (self.fit(arguments, &argument)?, results.clone()),
            Role::Unknown | Role::Estimate => unreachable!("the rules have no mistake"),
        };
        self.depth += 1;
        let result = self.first_sentence(id, &argument);
        self.depth -= 1;
        match result {
            Err(Stop::Imposs) if function.role == Role::Cost => Err(Stop::Fault),
            result => self.fit(&results, &result?),
        }
    }

    fn first_sentence(&mut self, id: FunctionId, argument: &[Value]) -> Answer<Vec<Value>> {
        for sentence in &self.rules.functions[id].sentences {
            if let Some(bound) = self.clause(&sentence.clause, argument)? {
                self.applied.insert(sentence.span);
                return self.terms(&sentence.result.terms, &bound);
            }
        }
        Err(Stop::NoSentence)
    }

    fn clause(&mut self, clause: &Clause, subject: &[Value]) -> Answer<Option<Bindings>> {
        let unbound = vec![None; clause.variables.len()];
        self.matches(clause, &clause.pattern.terms, subject, &unbound, &|this, bound| {
            this.conditions(clause, &clause.conditions, bound)
        })
    }

    fn conditions(&mut self, clause: &Clause, conditions: &[Condition], bound: &Bindings) -> Answer<Option<Bindings>> {
        let Some((first, rest)) = conditions.split_first() else { return Ok(Some(bound.clone())) };
        let then = |this: &mut Self, bound: &Bindings| this.conditions(clause, rest, bound);
        let found = match first {
            Condition::If(formula) => match self.truth(formula, bound) {
                Err(Stop::Imposs) if self.in_claim && self.depth == 0 => Err(Stop::Fault),
                holds => holds.and_then(|holds| if holds { then(self, bound) } else { Ok(None) }),
            },
            Condition::Each { .. } => todo!(),
            Condition::Match { subject, pattern } => self
                .terms(&subject.terms, bound)
                .and_then(|subject| self.matches(clause, &pattern.terms, &subject, bound, &then)),
        };
        if found == Err(Stop::Imposs) { Ok(None) } else { found }
    }

    fn step(&mut self) -> Answer<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH { Err(Stop::TooLong) } else { Ok(()) }
    }

    fn state_slots(&self) -> Slots {
        Slots { fixed: self.rules.state.entries.iter().map(|field| field.ty.clone()).collect(), repeated: None }
    }

    fn fit_move_and_state(&self, terms: &[Value]) -> Answer<Vec<Value>> {
        let mut names = self.rules.moves.entries.iter();
        let name = names.find(|name| terms.first() == Some(&Value::Atom(name.symbol))).ok_or(Stop::Fault)?;
        let mut fitted = vec![Value::Atom(name.symbol)];
        if !name.arguments.is_empty() {
            let Some(Value::Sequence(arguments)) = terms.get(1) else { return Err(Stop::Fault) };
            let slots = Slots { fixed: name.arguments.clone(), repeated: None };
            fitted.push(Value::Sequence(self.fit(&slots, arguments)?));
        }
        fitted.extend(self.fit(&self.state_slots(), &terms[fitted.len()..])?);
        Ok(fitted)
    }

    /// Checks `terms` against `slots`, and puts each bag in the order of its type.
    fn fit(&self, slots: &Slots, terms: &[Value]) -> Answer<Vec<Value>> {
        require(terms.len() == slots.fixed.len() || terms.len() > slots.fixed.len() && slots.repeated.is_some())?;
        within_reach(terms.len())?;
        let types = slots.fixed.iter().chain(slots.repeated.iter().cycle());
        terms.iter().zip(types).map(|(term, ty)| self.fit_term(ty, term)).collect()
    }

    fn fit_term(&self, ty: &Type, term: &Value) -> Answer<Value> {
        let (atoms, min, max) = match (ty.form(), term) {
            (Form::Atom(_), Value::Atom(atom)) => (vec![*atom], 1, 1),
            (Form::Sequence(min, max), Value::Sequence(terms)) => (atoms(terms)?, min, max),
            (Form::Bag(min, max), Value::Bag(terms)) => (atoms(terms)?, min, max),
            (Form::Set, Value::Bag(terms)) => {
                let atoms = atoms(terms)?;
                require(atoms.iter().collect::<BTreeSet<_>>().len() == atoms.len())?;
                (atoms.clone(), 0, UNBOUNDED)
            }
            _ => return Err(Stop::Fault),
        };
        require((min as usize..=max as usize).contains(&atoms.len()))?;
        within_reach(atoms.len())?;
        require(atoms.iter().all(|atom| place(ty.element().unwrap_or(ty).atoms().unwrap(), atom).is_some()))?;
        Ok(if let Value::Bag(_) = term {
            bag(atoms, Some(ty.element().unwrap_or(ty).atoms().unwrap()))
        } else {
            term.clone()
        })
    }

    /// A bag that has no type.
    fn loose_bag(&self, atoms: Vec<Atom>) -> Value {
        let order = self
            .rules
            .member_types
            .iter()
            .filter_map(Type::atoms)
            .find(|ty| atoms.iter().all(|atom| place(ty, atom).is_some()));
        bag(atoms, order)
    }
}

fn require(holds: bool) -> Answer<()> {
    if holds { Ok(()) } else { Err(Stop::Fault) }
}

fn within_reach(terms: usize) -> Answer<()> {
    if terms <= MAX_TERMS { Ok(()) } else { Err(Stop::TooLong) }
}

/// Which of the type's ranges holds `atom`.
fn place(ty: &AtomType, atom: &Atom) -> Option<usize> {
    ty.ranges.iter().position(|&(low, high)| ty.kind == atom.kind && (low..=high).contains(&atom.value))
}

fn bag(mut atoms: Vec<Atom>, order: Option<&AtomType>) -> Value {
    atoms.sort_by_key(|atom| (order.and_then(|ty| place(ty, atom)), atom.value));
    Value::Bag(atoms.into_iter().map(Value::Atom).collect())
}

fn atoms(terms: &[Value]) -> Answer<Vec<Atom>> {
    terms.iter().map(|term| if let Value::Atom(atom) = term { Ok(*atom) } else { Err(Stop::Fault) }).collect()
}

/// `term` with its bags sorted by value, so that equal terms are `==`.
fn sorted(term: &Value) -> Value {
    match term {
        Value::Atom(_) => term.clone(),
        Value::Sequence(terms) => Value::Sequence(terms.iter().map(sorted).collect()),
        Value::Bag(terms) => Value::bag(terms.clone()),
    }
}
