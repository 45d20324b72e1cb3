//! The code that the macro emits, compiled for real, against the interpreter.

use std::collections::HashSet;
use std::iter::successors;

use fastrand::Rng;
use refal_solver_tests::random;
use solver::__private::Words;
use solver::{FaultKind, Puzzle, Refusal};
use solver_compiler::interpret::{Machine, Stop};
use solver_compiler::lower::lower;
use solver_compiler::rules::Rules;
use solver_compiler::tokens::Source;

use crate::census::Census;
use crate::compare::{Question, Verdict, ask};
use crate::table::Table;

/// The work at which a question about a random table is dropped. The limits have tests of their own.
const PATIENCE: u64 = 200_000;

/// Compares one puzzle's code with the interpreter's plan of the same rules.
pub type Check = fn(&Rules, &Source, &mut Census);

/// Compiles modules, and lists the text of each with its [`Check`] as `TABLES`.
macro_rules! tables {
    ($($(#[$attribute:meta])* pub mod $name:ident { $($item:tt)* })*) => {
        $(solver::puzzle! { $(#[$attribute])* #[graph(runtime)] #[allow(unused)] pub mod $name { $($item)* } })*

        pub const TABLES: &[(&str, $crate::emitted::Check)] =
            &[$((stringify!(mod $name { $($item)* }), $crate::emitted::check::<$name::State>)),*];
    };
}
pub(crate) use tables;

/// Compares on random states and, if the graph is embedded, on all of its states.
pub fn check<S: Puzzle>(rules: &Rules, source: &Source, census: &mut Census) {
    let mut machine = Machine::new(&lower(rules, source).expect("the rules compile"), rules);
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        agree::<S>(&mut machine, state_of(&rules.pack(&random::state(rules, &mut rng))), census);
    }
    let starts = rules.starts.iter().filter(|start| start.origin.is_none());
    let starts = starts.filter_map(|start| state_of::<S>(&rules.pack(&start.state)).admit().ok());
    let mut waiting: Vec<S> = S::LEVELS.iter().map(|level| level.1).chain(starts).chain([S::START]).collect();
    let mut seen: HashSet<S> = waiting.iter().copied().collect();
    let is_whole = S::NODE_COUNT > 0 && !S::WINNABLE_ONLY;
    while let Some(state) = waiting.pop().filter(|_| is_whole || seen.len() < 100) {
        waiting.extend(agree(&mut machine, state, census).into_iter().filter(|&next| seen.insert(next)));
    }
    assert!(!is_whole || S::NODE_COUNT == seen.len(), "{} has {} states", S::NAME, seen.len());
}

pub fn state_of<S: Puzzle>(words: &[u64]) -> S {
    let mut array = S::Words::ZERO;
    array.as_mut().copy_from_slice(words);
    S::from_words(array)
}

fn verdict<S: Puzzle>(result: Result<S, Refusal>) -> Result<Verdict, FaultKind> {
    match result {
        Ok(state) => Ok(Verdict::State(state.to_words().as_ref().to_vec())),
        Err(Refusal::Impossible) => Ok(Verdict::Impossible),
        Err(Refusal::Inadmissible) => Ok(Verdict::Inadmissible),
        Err(Refusal::Fault(fault)) => Err(fault.kind()),
    }
}

/// The emitted code's answer.
pub fn run<S: Puzzle>(state: S, question: Question) -> Result<Verdict, FaultKind> {
    match question {
        Question::Step(mv) => verdict(state.step(S::MOVES[mv])),
        Question::Cost(mv) => {
            state.cost(S::MOVES[mv]).map(|cost| Verdict::Number(cost.into())).map_err(|fault| fault.kind())
        }
        Question::Admit => verdict(state.admit()),
        Question::Goal => state.is_goal().map(Verdict::Truth).map_err(|fault| fault.kind()),
        Question::Estimate => {
            let estimate = state.estimate().map_err(|fault| fault.kind())?;
            Ok(estimate.map_or(Verdict::Impossible, Verdict::Number))
        }
        Question::Claim(..) | Question::StepClaim(..) => {
            unreachable!("a module with a run-time graph has no claims")
        }
    }
}

/// What comes of a move, both ways, on a thread with the stack that Rust gives one by default.
pub fn step<S: Puzzle>(tables: &[(&str, Check)], state: &str, mv: &str) -> Result<String, FaultKind> {
    let text = tables.iter().map(|table| table.0).find(|text| text.split_whitespace().nth(1) == Some(S::NAME)).unwrap();
    let (table, state) = (Table::sound(text), state.parse::<S>().unwrap());
    let (rules, question) = (table.rules(), Question::Step(S::move_index(mv.parse().unwrap()).unwrap()));
    let mut machine = Machine::new(&lower(rules, &table.source).unwrap(), rules);
    let interpreted = ask(&mut machine, state.to_words().as_ref(), question).map_err(|stop| match stop {
        Stop::Fault(fault) => fault.kind,
        Stop::OutOfWork => unreachable!("the machine has no limit of its own"),
    });
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    assert_eq!(thread.spawn(move || run(state, question)).unwrap().join().unwrap(), interpreted);
    interpreted.map(|verdict| match verdict {
        Verdict::State(words) => rules.show_state(&rules.unpack(&words)),
        refusal => format!("{refusal:?}"),
    })
}

/// Asks all that can be asked about `state`, and gives the states that follow it.
fn agree<S: Puzzle>(machine: &mut Machine, state: S, census: &mut Census) -> Vec<S> {
    let words = state.to_words();
    let tries = |next: &mut dyn FnMut(u64) -> Option<u64>| Vec::from_iter(successors(next(0), |mv| next(mv + 1)));
    let tried = tries(&mut |from| machine.next_try(words.as_ref(), from));
    assert_eq!(tries(&mut |from| state.next_try(from)), tried, "{}: the tries of {state}", S::NAME);
    let mut both = |question| {
        machine.work_limit = machine.work + PATIENCE;
        let expected = match ask(machine, state.to_words().as_ref(), question) {
            Ok(verdict) => Ok(verdict),
            Err(Stop::Fault(fault)) => Err(fault.kind),
            Err(Stop::OutOfWork) => return None,
        };
        assert_eq!(run(state, question), expected, "{}: {question:?} from {state}", S::NAME);
        Some(expected)
    };
    both(Question::Admit);
    both(Question::Goal);
    both(Question::Estimate);
    let (mut legal, mut ending) = (Vec::new(), Ok(()));
    for mv in 0..S::MOVES.len() {
        match both(Question::Step(mv)) {
            None => return Vec::new(),
            Some(Ok(Verdict::State(words))) => {
                census.add("legal moves");
                both(Question::Cost(mv));
                legal.extend(ending.is_ok().then(|| (mv, state_of::<S>(&words))));
            }
            Some(Ok(_)) => {}
            Some(Err(kind)) => {
                census.add("faults");
                if tried.contains(&(mv as u64)) {
                    ending = ending.and(Err((mv, kind)));
                }
            }
        }
    }
    let mut visited = Vec::new();
    let ended = state.successors(|mv, next| visited.push((mv as usize, next)));
    let ended = ended.map_err(|(mv, fault)| (mv as usize, fault.kind()));
    assert_eq!((&visited, ended), (&legal, ending), "{}: `successors` of {state}", S::NAME);
    legal.into_iter().map(|(_, next)| next).collect()
}
