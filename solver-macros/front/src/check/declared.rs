//! The declared types as runs: what each function takes and gives.

use std::collections::HashMap;
use std::rc::Rc;

use super::atoms::{AtomSet, Key, key};
use super::shape::{Length, MANY, Piece, Run, Shape};
use crate::rules::{Builtin, Form, FunctionId, Role, Rules, Slots, Type, UNBOUNDED};

/// Something that has a type, for errors to name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    State,
    Field(usize),
    /// What `Try` and `Cost` take, with a move that has the arguments of this one.
    MoveAndState(usize),
    Move,
    MoveArguments(usize),
    MoveArgument(usize, usize),
    Slots(FunctionId, Side),
    Slot(FunctionId, Side, usize),
    Cost,
    Builtin(Builtin),
    /// What stands in a formula.
    Formula,
    /// What an operator on numbers takes.
    Arithmetic,
    /// What follows `^`.
    Copies,
    /// An end of `[a..=b]`.
    Bound,
    /// What stands in `{ … }`.
    Bag,
}

/// One side of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Arguments,
    Results,
}

/// The types of one module or variant. Whatever has a mistake in its declaration is taken to be anything.
pub struct Declared {
    pub state: Rc<Run>,
    /// A move and a state: one run for each list of argument types that moves have.
    steps: Vec<Rc<Run>>,
    /// Each move's name and arguments, by its symbol.
    moves: HashMap<Key, (usize, Vec<Piece>)>,
    /// What each function takes, unless that is a move and a state, and what it gives.
    functions: Vec<(Option<Rc<Run>>, Rc<Run>)>,
    /// The name of any move, if all are known.
    pub move_name: Option<Run>,
}

impl Declared {
    pub fn new(rules: &Rules) -> Self {
        let fields = rules.state.entries.iter().enumerate().map(|(at, field)| typed(&field.ty, Place::Field(at)));
        let state = if state_is_known(rules) { Run::new(fields.collect()).at(Place::State) } else { Run::anything() };
        let state = Rc::new(state);
        let signature = |id, role: &Role| match role {
            Role::Try => (None, state.clone()),
            Role::Admiss => (Some(state.clone()), state.clone()),
            Role::Estimate => todo!(),
            Role::Cost => {
                let cost = Piece::one(Shape::Atom(AtomSet::range(0, u32::MAX.into()))).at(Place::Cost);
                (None, Rc::new(Run::new(vec![cost]).at(Place::Cost)))
            }
            Role::Helper { arguments, results } => {
                (Some(slots(arguments, id, Side::Arguments)), slots(results, id, Side::Results))
            }
            Role::Unknown => (Some(Rc::new(Run::anything())), Rc::new(Run::anything())),
        };
        let functions = rules
            .functions
            .iter()
            .enumerate()
            .map(|(id, function)| signature(FunctionId(id), &function.role))
            .collect();
        let mut declared = Self { state, steps: Vec::new(), moves: HashMap::new(), functions, move_name: None };
        if moves_are_known(rules) {
            declared.add_moves(rules);
        } else {
            declared.steps.push(Rc::new(Run::anything()));
        }
        declared
    }

    fn add_moves(&mut self, rules: &Rules) {
        let mut groups: Vec<Vec<(Key, Key)>> = Vec::new();
        let mut group_of = HashMap::new();
        for (at, entry) in rules.moves.entries.iter().enumerate() {
            let name = key(entry.symbol);
            let mut pieces = vec![Piece::one(Shape::exactly(name)).at(Place::Move)];
            if !entry.arguments.is_empty() {
                let arguments =
                    entry.arguments.iter().enumerate().map(|(nth, ty)| typed(ty, Place::MoveArgument(at, nth)));
                let arguments = Run::new(arguments.collect()).at(Place::MoveArguments(at));
                pieces.push(Piece::one(Shape::Sequence(Rc::new(arguments))).at(Place::MoveArguments(at)));
            }
            self.moves.insert(name, (at, pieces));
            let group = *group_of.entry(&entry.arguments).or_insert(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push((name, name));
        }
        let names = |names| Piece::one(Shape::Atom(AtomSet::union(names))).at(Place::Move);
        self.move_name = Some(Run::new(vec![names(groups.concat()), Piece::anything()]));
        for group in groups {
            let (at, mut pieces) = self.moves[&group[0].0].clone();
            pieces[0] = names(group);
            self.steps.push(self.step(at, pieces));
        }
    }

    fn step(&self, at: usize, mut pieces: Vec<Piece>) -> Rc<Run> {
        pieces.extend_from_slice(&self.state.pieces);
        let run = Run::new(pieces);
        Rc::new(if self.state.place.is_some() { run.at(Place::MoveAndState(at)) } else { run })
    }

    pub fn takes_a_move(&self, function: FunctionId) -> bool {
        self.functions[function].0.is_none()
    }

    /// Runs that together hold all that `function` takes.
    pub fn arguments(&self, function: FunctionId) -> &[Rc<Run>] {
        self.functions[function].0.as_ref().map_or(&self.steps, std::slice::from_ref)
    }

    /// Those of [`Self::arguments`] that can begin as `found` does. There are none only if it begins with no move.
    pub fn arguments_like(&self, function: FunctionId, found: &Run) -> Vec<Rc<Run>> {
        let first = found.pieces.first().filter(|first| first.count.min > 0);
        let (true, Some(_), Some(first)) = (self.takes_a_move(function), &self.move_name, first) else {
            return self.arguments(function).to_vec();
        };
        if let Some(name) = first.shape.only() {
            return self.moves.get(&name).map(|(at, pieces)| self.step(*at, pieces.clone())).into_iter().collect();
        }
        let begins = |step: &&Rc<Run>| match (&first.shape, &step.pieces[0].shape) {
            (Shape::Atom(found), Shape::Atom(names)) => found.meets(names),
            (found, names) => found.is_like(names),
        };
        self.steps.iter().filter(begins).cloned().collect()
    }

    pub fn results(&self, function: FunctionId) -> &Run {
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

fn slots(slots: &Slots, function: FunctionId, side: Side) -> Rc<Run> {
    let piece = |(at, ty)| {
        let count = if at < slots.fixed.len() { Length::ONE } else { Length::ANY };
        Piece { count, ..typed(ty, Place::Slot(function, side, at)) }
    };
    let pieces = slots.fixed.iter().chain(&slots.repeated).enumerate().map(piece).collect();
    Rc::new(Run::new(pieces).at(Place::Slots(function, side)))
}

/// One term of type `ty`.
fn typed(ty: &Type, place: Place) -> Piece {
    let atoms = AtomSet::of_type(ty.element().unwrap_or(ty).atoms().unwrap_or_else(|| todo!()));
    let contents = |length| {
        let mut run = Run::new(vec![Piece::new(Shape::Atom(atoms.clone()), length).at(place)]).at(place);
        run.distinct = ty.form() == Form::Set;
        Rc::new(run)
    };
    let length = |min: u32, max: u32| Length { min: min.into(), max: if max == UNBOUNDED { MANY } else { max.into() } };
    let shape = match ty.form() {
        Form::Record(_) | Form::Union(_) => todo!(),
        Form::Atom(_) => Shape::Atom(atoms.clone()),
        Form::Sequence(min, max) => Shape::Sequence(contents(length(min, max))),
        Form::Bag(min, max) => Shape::Bag(contents(length(min, max))),
        Form::Set => Shape::Bag(contents(Length::between(0, atoms.count()))),
    };
    Piece::one(shape).at(place)
}
