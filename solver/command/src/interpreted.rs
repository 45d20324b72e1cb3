//! A `Puzzle` whose rules the interpreter runs, so that the runtime's searches, proofs and commands serve as they are.
//!
//! Generic code asks a state's *type* for its rules, so these are those of the thread: the ones that were loaded when
//! it first asked. The type's consts cannot be given, and to use one is an error when this crate is built.

use std::cell::RefCell;
use std::fmt::{self, Debug, Display, Formatter, Write};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use solver_compiler::explore::analysis::{Model, Progress, Spec, Successors};
use solver_compiler::explore::{with_model, with_spec};
use solver_compiler::interpret::{Machine, Outcome, Stop};
use solver_runtime::__private::boards::{Board, BoardType, Boards};
use solver_runtime::__private::claims::Claims;
use solver_runtime::__private::command::{self, Reporter, Request};
use solver_runtime::__private::generated::{Part, pad, parse_move, parse_state, write_state};
use solver_runtime::__private::{Compiled, Facts, FaultSite, Prospect};
use solver_runtime::{Fault, ParseError, Puzzle, Refusal};

use crate::load::Loaded;

const MOST_WORDS: usize = 1024;

static LATEST: Mutex<Option<&'static Loaded>> = Mutex::new(None);

thread_local! {
    static LOADED: &'static Loaded = LATEST.lock().unwrap_or_else(PoisonError::into_inner).expect("rules are loaded");
    static STAGED: RefCell<Machine> = loaded().staged.clone().expect("stages are loaded").into();
    /// There are several, since what is done with one machine's answer may need another.
    static IDLE: RefCell<Vec<(Machine, Successors)>> = const { RefCell::new(Vec::new()) };
}

/// Runs a command on `loaded`, and gives its exit code. The thread must not have run one before.
pub fn execute(loaded: &'static Loaded, request: Request<'_>, reporter: Reporter<'_>) -> u8 {
    *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(loaded);
    // Each size is another copy of every search, and the stores leave out the zeros that fill a state up.
    match loaded.facts.words() {
        ..=4 => command::execute::<State<4>>(request, reporter),
        5..=64 => command::execute::<State<64>>(request, reporter),
        _ => command::execute::<State<MOST_WORDS>>(request, reporter),
    }
}

fn loaded() -> &'static Loaded {
    LOADED.with(|loaded| *loaded)
}

fn with_machine<T>(work: impl FnOnce(&mut Machine, &mut Successors) -> T) -> T {
    let idle = IDLE.with_borrow_mut(Vec::pop);
    let mut busy = idle.unwrap_or_else(|| (loaded().machine.fork(), Successors::default()));
    let result = work(&mut busy.0, &mut busy.1);
    IDLE.with_borrow_mut(|idle| idle.push(busy));
    result
}

fn ask<T>(question: impl FnOnce(&mut Machine) -> Result<T, Stop>) -> Result<T, Fault> {
    with_machine(|machine, _| question(machine).map_err(|stop| fault(machine, stop)))
}

/// The fault that generated code would give. Faults end a command, so few are ever made.
fn fault(machine: &Machine, stop: Stop) -> Fault {
    let Stop::Fault(fault) = stop else { unreachable!("the machine has no limit on its work") };
    let site = machine.sites().iter().find(|site| site.span == fault.diagnostic.span).expect("a fault has a site");
    Box::leak(Box::new(FaultSite { kind: fault.kind, culprit: site.culprit.clone().leak() })).fault()
}

/// What `Stages::passes` asks.
pub fn passes(state: &[u64], mv: u64, sentence: usize, last: usize) -> Result<bool, Fault> {
    STAGED.with_borrow_mut(|machine| {
        machine.matches_step(sentence, state, mv, &[last as u64]).map_err(|stop| fault(machine, stop))
    })
}

/// A state of up to `N` words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State<const N: usize>([u64; N]);

/// A move's place in move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Move(u64);

impl<const N: usize> State<N> {
    fn new(words: &[u64]) -> Self {
        let mut state = [0; N];
        state[..words.len()].copy_from_slice(words);
        Self(state)
    }

    fn words(&self) -> &[u64] {
        &self.0[..Self::facts().words()]
    }

    fn of_outcome(outcome: Outcome) -> Result<Self, Refusal> {
        match outcome {
            Outcome::State(words) => Ok(Self::new(&words)),
            Outcome::Impossible => Err(Refusal::Impossible),
            Outcome::Inadmissible => Err(Refusal::Inadmissible),
        }
    }
}

macro_rules! unknown {
    ($($name:ident: $ty:ty),*) => {$(
        const $name: $ty = panic!("generic code must ask `facts()` or `with_spec`, and not the consts");
    )*};
}

impl<const N: usize> Puzzle for State<N> {
    type Move = Move;

    unknown!(NAME: &'static str, START: Self, STARTS: &'static [Self], MOVES: &'static [Move]);
    unknown!(LEVELS: &'static [(&'static str, Self)], TITLES: &'static [&'static str]);
    const FACTS: Option<&'static Facts> = None;

    fn facts() -> &'static Facts {
        &loaded().facts
    }

    fn step(self, Move(mv): Move) -> Result<Self, Refusal> {
        Self::of_outcome(ask(|machine| machine.step(self.words(), mv))?)
    }

    fn is_goal(self) -> Result<bool, Fault> {
        ask(|machine| machine.is_goal(self.words()))
    }

    fn admit(self) -> Result<Self, Refusal> {
        Self::of_outcome(ask(|machine| machine.admit(self.words()))?)
    }

    fn move_at(place: u64) -> Move {
        Move(place)
    }

    fn move_place(Move(place): Move) -> Option<u64> {
        Some(place)
    }

    fn next_try(self, from: u64) -> Option<u64> {
        with_machine(|machine, _| machine.next_try(self.words(), from))
    }

    fn embedded_prospect(state: Self) -> Prospect {
        loaded().prospect(state.words())
    }

    fn embedded_solution(state: Self) -> Option<Option<Vec<Move>>> {
        Some(loaded().solution(state.words())?.map(|moves| moves.into_iter().map(Move).collect()))
    }

    fn with_spec<T>(visit: impl FnOnce(&Spec<'_>) -> T) -> T {
        let mut visit = Some(visit);
        with_spec(loaded().module, &loaded().roots, &mut |spec| visit.take().expect("it is called once")(spec))
    }

    fn with_model<T>(watch: &mut dyn FnMut(&Progress), visit: impl FnOnce(&mut dyn Model) -> T) -> T {
        with_machine(|machine, _| with_model(&loaded().module.rules, machine, watch, visit))
    }
}

impl<const N: usize> Compiled for State<N> {
    type Words = [u64; N];
    type Place = u64;

    unknown!(MOVE_COUNT: u64, BITS: u32, HAS_COST: bool, HAS_GOAL: bool, HAS_ESTIMATE: bool, NODE_COUNT: usize);

    fn to_words(self) -> [u64; N] {
        self.0
    }

    fn from_words(words: [u64; N]) -> Self {
        Self(words)
    }

    fn successors(self, mut visit: impl FnMut(u64, Self)) -> Result<(), (u64, Fault)> {
        with_machine(|machine, found| {
            found.len = 0;
            let expanded = machine.expand(self.words(), found);
            for (&mv, next) in found.moves[..found.len].iter().zip(found.states.chunks(self.words().len())) {
                visit(mv, Self::new(next));
            }
            expanded.map_err(|(mv, stop)| (mv, fault(machine, stop)))
        })
    }

    fn cost_at(self, mv: u64) -> Result<u32, Fault> {
        ask(|machine| machine.cost(self.words(), mv))
    }

    fn estimate(self) -> Result<Option<u64>, Fault> {
        ask(|machine| machine.estimate(self.words()))
    }
}

/// Claims are proved on the model that [`Puzzle::with_model`] gives.
impl<const N: usize> Claims for State<N> {
    unknown!(FIELDS: &'static [Part], FIRST_EVENT: u64);

    fn claim_matches(self, claim: usize, test: usize) -> Result<bool, Fault> {
        ask(|machine| machine.matches(claim, test, self.words()))
    }
}

impl<const N: usize> Boards for State<N> {
    unknown!(READ_TYPE: Option<&'static BoardType<'static>>, HAS_SHOW: bool);

    fn run_read(board: &Board<'_>) -> Result<Self, Refusal> {
        let read = loaded().module.rules.read.as_ref().ok_or(Refusal::Impossible)?;
        let mut words = vec![0; read.board.bits().div_ceil(64).max(1) as usize];
        board.pack(&mut words);
        ask(|machine| machine.read(&words))?.map(|state| Self::new(&state)).ok_or(Refusal::Impossible)
    }

    fn run_explain(self) -> Option<Fault> {
        ask(|machine| machine.explain(self.words())).err()
    }

    fn run_show(self, out: &mut dyn Write) -> Result<fmt::Result, Refusal> {
        let drawn = loaded().module.rules.show.as_ref().zip(ask(|machine| machine.show(self.words()))?);
        drawn.map(|(show, words)| BoardType::new(show.board.layout()).write(&words, out)).ok_or(Refusal::Impossible)
    }
}

impl<const N: usize> Display for State<N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let named = f.alternate();
        pad(f, &|out| write_state(out, Self::facts().fields, &self.0, named))
    }
}

impl<const N: usize> Debug for State<N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<const N: usize> FromStr for State<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_state(text, Self::facts().fields).map(Self)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rules = &loaded().module.rules;
        f.pad(&rules.show_move(&rules.move_at(self.0)))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_move::<State<MOST_WORDS>>(text, loaded().move_names, &mut [0; MOST_WORDS])
    }
}
