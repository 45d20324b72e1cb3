//! The declared types as runs: what each function takes and gives.

use std::collections::HashMap;
use std::rc::Rc;

use super::atoms::{AtomSet, Key, key};
use super::shape::{Length, MANY, Nesting, Piece, RunShape, TermShape};
use solver_model::rules::{
    Builtin, Call, Callee, FieldId, Form, FunctionId, Role, Rules, Slots, TermKind, Type, UNBOUNDED,
};

/// Something that has a type, for errors to name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    State,
    Field(usize),
    /// What follows `name:` in `{ … }`.
    Part(usize),
    /// What `Try` and `Cost` take, with a move that has the arguments of this one.
    MoveAndState(usize),
    Move,
    MoveArguments(usize),
    MoveArgument(usize, usize),
    Slots(FunctionId, Side),
    Slot(FunctionId, Side, usize),
    Cost,
    Estimate,
    Builtin(Builtin),
    /// What stands in a formula.
    Formula,
    /// What an operator on numbers takes.
    Arithmetic,
    /// What follows `^`.
    Copies,
    /// An end of `[a..=b]`.
    Bound,
    /// What stands in `x[…]`.
    Index,
    /// What stands before `in`.
    Sought,
    /// A type after `in`.
    Domain,
}

/// One side of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Arguments,
    Results,
}

/// What a pattern is matched with, or a function is given.
#[derive(Clone)]
pub enum Subject {
    /// A move and a state.
    Step,
    Terms(Rc<RunShape>),
}

/// The types of one module or variant. Whatever has a mistake in its declaration is taken to be anything.
pub struct Declared {
    pub state: Rc<RunShape>,
    /// A move and a state: one run for each list of argument types that moves have.
    steps: Vec<Rc<RunShape>>,
    /// Each move's place in `moves` and in `steps`, and its name and arguments, by its symbol.
    moves: HashMap<Key, (usize, usize, Vec<Piece>)>,
    /// What each function takes and gives.
    functions: Vec<(Subject, Rc<RunShape>)>,
    /// Whether each function may give `Imposs`.
    pub may_refuse: Vec<bool>,
    /// The name of any move, if all are known.
    pub move_name: Option<RunShape>,
}

impl Declared {
    pub fn new(rules: &Rules) -> Self {
        let fields = rules.state.entries.iter().enumerate().map(|(at, field)| typed(&field.ty, Place::Field(at)));
        let state =
            if state_is_known(rules) { RunShape::new(fields.collect()).at(Place::State) } else { RunShape::anything() };
        let state = Rc::new(state);
        let number =
            |atoms, place| Rc::new(RunShape::new(vec![Piece::one(TermShape::Atom(atoms)).at(place)]).at(place));
        let signature = |id: FunctionId| match &rules.functions[id].role {
            Role::Try => (Subject::Step, state.clone()),
            Role::Admiss => (Subject::Terms(state.clone()), state.clone()),
            Role::Cost => (Subject::Step, number(AtomSet::range(0, u32::MAX.into()), Place::Cost)),
            Role::Estimate => (Subject::Terms(state.clone()), number(AtomSet::int(), Place::Estimate)),
            Role::Helper { arguments, results } => {
                (Subject::Terms(slots(arguments, id, Side::Arguments)), slots(results, id, Side::Results))
            }
            Role::Unknown => (Subject::Terms(Rc::new(RunShape::anything())), Rc::new(RunShape::anything())),
        };
        let (functions, may_refuse) =
            (FunctionId::all(rules.functions.len()).map(signature).collect(), may_refuse(rules));
        let mut declared =
            Self { state, steps: Vec::new(), moves: HashMap::new(), functions, may_refuse, move_name: None };
        if moves_are_known(rules) {
            declared.add_moves(rules);
        } else {
            declared.steps.push(Rc::new(RunShape::anything()));
        }
        declared
    }

    fn add_moves(&mut self, rules: &Rules) {
        let mut groups: Vec<Vec<(Key, Key)>> = Vec::new();
        let mut group_of = HashMap::new();
        for (at, entry) in rules.moves.entries.iter().enumerate() {
            let name = key(entry.symbol);
            let mut pieces = vec![Piece::one(TermShape::exactly(name)).at(Place::Move)];
            if !entry.arguments.is_empty() {
                let arguments =
                    entry.arguments.iter().enumerate().map(|(nth, ty)| typed(ty, Place::MoveArgument(at, nth)));
                let arguments = RunShape::new(arguments.collect()).at(Place::MoveArguments(at));
                pieces.push(Piece::one(TermShape::Sequence(Rc::new(arguments))).at(Place::MoveArguments(at)));
            }
            let group = *group_of.entry(&entry.arguments).or_insert(groups.len());
            self.moves.insert(name, (at, group, pieces));
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push((name, name));
        }
        let names = |names| Piece::one(TermShape::Atom(AtomSet::union(names))).at(Place::Move);
        self.move_name = Some(RunShape::new(vec![names(groups.concat()), Piece::anything()]));
        for group in groups {
            let (at, _, mut pieces) = self.moves[&group[0].0].clone();
            pieces[0] = names(group);
            self.steps.push(self.step(at, pieces));
        }
    }

    fn step(&self, at: usize, mut pieces: Vec<Piece>) -> Rc<RunShape> {
        pieces.extend_from_slice(&self.state.pieces);
        let run = RunShape::new(pieces);
        Rc::new(if self.state.place.is_some() { run.at(Place::MoveAndState(at)) } else { run })
    }

    pub fn subject(&self, function: FunctionId) -> &Subject {
        &self.functions[function].0
    }

    /// Runs that together hold all the values of `subject`.
    pub fn runs<'a>(&'a self, subject: &'a Subject) -> &'a [Rc<RunShape>] {
        if let Subject::Terms(run) = subject { std::slice::from_ref(run) } else { &self.steps }
    }

    /// Those of [`Self::runs`] that can begin as `found` does. There are none only if it begins with no move.
    pub fn runs_like(&self, subject: &Subject, found: &RunShape) -> Vec<Rc<RunShape>> {
        let (Subject::Step, Some(_), Some(first)) = (subject, &self.move_name, found.first()) else {
            return self.runs(subject).to_vec();
        };
        if let Some(name) = first.only() {
            return self.moves.get(&name).map(|(_, group, _)| self.steps[*group].clone()).into_iter().collect();
        }
        let begins =
            |step: &&Rc<RunShape>| first.atoms().zip(step.pieces[0].shape.atoms()).is_some_and(|(a, b)| a.meets(&b));
        self.steps.iter().filter(begins).cloned().collect()
    }

    /// The step of the very move that `found` begins with. It is dearer than [`Self::runs_like`], and names that move.
    pub fn own_step(&self, subject: &Subject, found: &RunShape) -> Option<Rc<RunShape>> {
        let (at, _, pieces) = self.moves.get(&found.first()?.only()?).filter(|_| matches!(subject, Subject::Step))?;
        Some(self.step(*at, pieces.clone()))
    }

    pub fn field(&self, field: FieldId) -> Piece {
        if self.state.is_flat { self.state.pieces[field].clone() } else { Piece::one(TermShape::Any) }
    }

    pub fn results(&self, function: FunctionId) -> &RunShape {
        &self.functions[function].1
    }
}

pub fn state_is_known(rules: &Rules) -> bool {
    !rules.state.broken && rules.state.entries.iter().all(|field| !field.broken)
}

pub fn moves_are_known(rules: &Rules) -> bool {
    let entries = &rules.moves.entries;
    !rules.moves.broken && !entries.is_empty() && entries.iter().all(|entry| !entry.broken)
}

fn slots(slots: &Slots, function: FunctionId, side: Side) -> Rc<RunShape> {
    let piece = |(at, ty)| {
        let count = if at < slots.fixed.len() { Length::ONE } else { Length::ANY };
        Piece { count, ..typed(ty, Place::Slot(function, side, at)) }
    };
    let pieces = slots.fixed.iter().chain(&slots.repeated).enumerate().map(piece).collect();
    Rc::new(RunShape::new(pieces).at(Place::Slots(function, side)))
}

/// For each function, whether a result of it has `Imposs`, or calls a function of which that holds.
fn may_refuse(rules: &Rules) -> Vec<bool> {
    let count = rules.functions.len();
    let (mut refuses, mut callers, mut pending) = (vec![false; count], vec![Vec::new(); count], Vec::new());
    for (id, function) in FunctionId::all(count).zip(&rules.functions) {
        for term in function.sentences.iter().flat_map(|sentence| &sentence.result.terms) {
            term.walk(&mut |term| match term.kind {
                TermKind::Imposs => pending.push(id),
                TermKind::Call(Call { callee: Callee::Function(callee), .. }) => callers[callee].push(id),
                _ => {}
            });
        }
    }
    while let Some(id) = pending.pop() {
        refuses[id] = true;
        pending.append(&mut callers[id]);
    }
    refuses
}

/// One term of type `ty`.
pub fn typed(ty: &Type, place: Place) -> Piece {
    Piece::one(shape(ty, place, false)).at(place)
}

fn shape(ty: &Type, place: Place, is_nested: bool) -> TermShape {
    let piece = |member, count, nesting: Option<Nesting>| Piece {
        nesting: nesting.map(Rc::new),
        ..Piece::new(shape(member, place, true), count).at(place)
    };
    let bracket = |pieces| {
        let mut run = RunShape::new(pieces).at(place);
        (run.ty, run.is_nested, run.distinct) = (Some(ty.clone()), is_nested, ty.form() == Form::Set);
        if ty.is_bag() { TermShape::Bag(Rc::new(run)) } else { TermShape::Sequence(Rc::new(run)) }
    };
    let collection = |min: u32, max: i128| {
        let element = &ty.members()[0];
        let nesting = (is_nested || element.atoms().is_none()).then_some(Nesting::Element);
        bracket(vec![piece(element, Length::between(min.into(), max), nesting)])
    };
    match ty.form() {
        Form::Atom(_) => ty.atoms().map_or(TermShape::Any, |atoms| TermShape::Atom(AtomSet::of_type(atoms))),
        Form::Record(_) => {
            let member = |(at, member)| piece(member, Length::ONE, Some(Nesting::Member(ty.clone(), at)));
            bracket(ty.members().iter().enumerate().map(member).collect())
        }
        Form::Union(_) => {
            let alternatives: Vec<_> = ty.members().iter().map(|it| shape(it, place, is_nested)).collect();
            TermShape::union(&alternatives.iter().collect::<Vec<_>>(), Some(ty))
        }
        Form::Sequence(min, UNBOUNDED) => collection(min, MANY.into()),
        Form::Sequence(min, max) | Form::Bag(min, max) => collection(min, max.into()),
        Form::Set => collection(0, ty.members()[0].count().into()),
    }
}
