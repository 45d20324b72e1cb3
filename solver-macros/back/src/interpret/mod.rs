//! Carries a plan out at compile time.

mod audit;
mod fields;
mod flatten;
mod program;
mod run;

use std::sync::Arc;

use program::{Action, ORDINAL, Program, STATE, Segment};
use run::{FEW_WORDS, Halt};
pub use solver_analysis::Successors;
use solver_core::fault::{FaultKind, MAX_DEPTH};
use solver_core::print::Printer;

use crate::plan::{Audit, Piece, Plan, Site};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Rules, Type};
use solver_model::span::Span;

/// A fault, met at compile time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlamedFault {
    /// What went wrong.
    pub kind: FaultKind,
    /// The same in words, at the term or call at fault.
    pub diagnostic: Diagnostic,
}

/// Why the rules gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// They went wrong.
    Fault(Box<BlamedFault>),
    /// The machine's work limit is spent.
    OutOfWork,
}

/// What comes of a move, or of `Admiss` alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The packed state.
    State(Vec<u64>),
    /// `Try` gave `Imposs`.
    Impossible,
    /// `Admiss` gave `Imposs`.
    Inadmissible,
}

/// A plan, ready to run. States are packed words, and moves are places in move order.
#[derive(Clone)]
pub struct Machine {
    /// The work done so far, in instructions.
    pub work: u64,
    /// The work at which the machine gives up.
    pub work_limit: u64,
    program: Program,
    words: usize,
    /// Where each call in progress goes back to, and the registers that recursive ones saved.
    returns: Vec<usize>,
    stack: Vec<u64>,
    maps: Vec<Vec<Piece>>,
    types: Vec<Type>,
    sites: Vec<Site>,
    sentences: Vec<Span>,
    pub(crate) audit: Option<Arc<Audit>>,
    symbols: Vec<String>,
}

impl Machine {
    /// A machine for the plan of `rules`, with no limit on its work.
    pub fn new(plan: &Plan, rules: &Rules) -> Self {
        Self {
            work: 0,
            work_limit: u64::MAX,
            program: Program::new(plan),
            words: plan.state_words,
            // `Admiss` and `Cost` are called too, and count for no depth.
            returns: vec![0; MAX_DEPTH as usize + 1],
            stack: Vec::new(),
            maps: plan.maps.clone(),
            types: plan.types.clone(),
            sites: plan.sites.clone(),
            sentences: plan.sentences.clone(),
            audit: plan.audit.clone().map(Arc::new),
            symbols: rules.symbols.clone(),
        }
    }

    /// A copy for another thread. It shares nothing, since threads that count one reference slow each other down.
    #[must_use]
    pub fn fork(&self) -> Self {
        Self { audit: self.audit.as_deref().cloned().map(Arc::new), ..self.clone() }
    }

    /// Appends every legal move from `state` to `out`. On failure, gives the move at fault.
    pub fn expand(&mut self, state: &[u64], out: &mut Successors) -> Result<(), (u64, Stop)> {
        let (work, len) = (self.work, out.len);
        self.load(state);
        self.program.memory[ORDINAL] = 0;
        match self.run(0, Some(out)) {
            Halt::No => Ok(()),
            Halt::OutOfWork => Err((0, Stop::OutOfWork)),
            Halt::OutOfRoom => {
                (self.work, out.len) = (work, len);
                out.grow(self.words);
                self.expand(state, out)
            }
            Halt::Fault(site, _) if self.sites[site].kind == FaultKind::TooManyTries => {
                let segment = self.program.segments.iter().find(|segment| segment.limit == Some(site));
                let mv = segment.map_or(0, |segment| segment.moves.start) + self.program.memory[ORDINAL];
                Err((mv, self.stop(Halt::Fault(site, 0))))
            }
            _ => {
                // The loop keeps no note of its move, so that it runs faster while all is well.
                self.work = work;
                let mut from = 0;
                while let Some(mv) = self.next_try(state, from) {
                    self.step_and_cost(state, mv).map_err(|stop| (mv, stop))?;
                    from = mv + 1;
                }
                Ok(())
            }
        }
    }

    /// The first move from `from` on that is tried in `state`.
    pub fn next_try(&mut self, state: &[u64], mut from: u64) -> Option<u64> {
        while from < self.program.segments.last()?.moves.end {
            let Segment { moves, next_try: Some(start), .. } = self.aim(state, from) else { return Some(from) };
            // This has no way to say that the work ran out, and its caller soon finds that.
            let limit = std::mem::replace(&mut self.work_limit, u64::MAX);
            let halt = self.run(start, None);
            self.work_limit = limit;
            match halt {
                Halt::Yes(place) => return Some(moves.start + self.program.memory[place]),
                _ => from = moves.end,
            }
        }
        None
    }

    fn step_and_cost(&mut self, state: &[u64], mv: u64) -> Result<(), Stop> {
        if let Outcome::State(_) = self.step(state, mv)? { self.cost(state, mv).map(drop) } else { Ok(()) }
    }

    /// Makes one move.
    pub fn step(&mut self, state: &[u64], mv: u64) -> Result<Outcome, Stop> {
        let Segment { code, .. } = self.aim(state, mv);
        let next_move = std::mem::replace(&mut self.program.code[code.end].action, Action::No);
        let halt = self.run(code.start, None);
        self.program.code[code.end].action = next_move;
        self.outcome(halt, Outcome::Impossible)
    }

    /// Runs `Admiss`, if there is one.
    pub fn admit(&mut self, state: &[u64]) -> Result<Outcome, Stop> {
        let Some(start) = self.program.admit else { return Ok(Outcome::State(state.to_vec())) };
        self.load(state);
        let halt = self.run(start, None);
        self.outcome(halt, Outcome::Inadmissible)
    }

    /// What a legal move costs.
    pub fn cost(&mut self, state: &[u64], mv: u64) -> Result<u32, Stop> {
        let Some(start) = self.aim(state, mv).cost else { return Ok(1) };
        match self.run(start, None) {
            Halt::Yes(place) => Ok(self.program.memory[place] as u32),
            halt => Err(self.stop(halt)),
        }
    }

    /// Whether any goal matches.
    pub fn is_goal(&mut self, state: &[u64]) -> Result<bool, Stop> {
        self.holds(self.program.goal, state)
    }

    /// Whether `state` matches the clause at this place in the assertion at this place.
    pub fn matches(&mut self, assertion: usize, clause: usize, state: &[u64]) -> Result<bool, Stop> {
        self.holds(self.program.claims[assertion][clause], state)
    }

    /// Whether a step matches the assertion at this place.
    pub fn matches_step(&mut self, assertion: usize, state: &[u64], mv: u64, next: &[u64]) -> Result<bool, Stop> {
        self.program.memory[ORDINAL] = mv;
        self.load_at(self.program.next, next);
        self.holds(self.program.claims[assertion][0], state)
    }

    /// What `Estimate` gives, or `None` for `Imposs`. Without one it is 0.
    pub fn estimate(&mut self, state: &[u64]) -> Result<Option<u64>, Stop> {
        let Some(start) = self.program.estimate else { return Ok(Some(0)) };
        self.load(state);
        match self.run(start, None) {
            Halt::Yes(place) => Ok(Some(self.program.memory[place])),
            Halt::No => Ok(None),
            halt => Err(self.stop(halt)),
        }
    }

    /// The state that `Read` makes of a packed board, before `Admiss`. `None` stands for `Imposs`, or for no `Read`.
    pub fn read(&mut self, board: &[u64]) -> Result<Option<Vec<u64>>, Stop> {
        let Some(start) = self.program.read else { return Ok(None) };
        self.load_at(self.program.board, board);
        self.words_from(start, self.words)
    }

    /// Faults with [`FaultKind::Reason`] if `Admiss` refuses `state`, and says why.
    pub fn explain(&mut self, state: &[u64]) -> Result<(), Stop> {
        let Some(start) = self.program.explain else { return Ok(()) };
        self.holds(start, state).map(drop)
    }

    /// The packed board that `Show` draws. `None` stands for `Imposs`, or for no `Show`.
    pub fn show(&mut self, state: &[u64]) -> Result<Option<Vec<u64>>, Stop> {
        let Some((start, words)) = self.program.show else { return Ok(None) };
        self.load(state);
        self.words_from(start, words)
    }

    fn words_from(&mut self, start: usize, words: usize) -> Result<Option<Vec<u64>>, Stop> {
        match self.run(start, None) {
            Halt::Yes(place) => Ok(Some(self.program.memory[place..][..words].to_vec())),
            Halt::No => Ok(None),
            halt => Err(self.stop(halt)),
        }
    }

    /// The places in the rules that can fault.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The sentences of `Try` that have applied so far, other than those that give only `Imposs`.
    pub fn applied(&self) -> Vec<Span> {
        let marks = &self.program.memory[self.program.marks..];
        self.sentences.iter().zip(marks).filter(|&(_, &mark)| mark != 0).map(|(&span, _)| span).collect()
    }

    #[inline(always)]
    fn load(&mut self, state: &[u64]) {
        self.load_at(STATE, state);
    }

    #[inline(always)]
    fn load_at(&mut self, place: usize, state: &[u64]) {
        let (memory, mut word): (&mut [u64], _) = (&mut self.program.memory, 0);
        if state.len() > FEW_WORDS {
            return memory[place..place + state.len()].copy_from_slice(state);
        }
        while word < state.len() {
            memory[place + word] = state[word];
            word += 1;
        }
    }

    /// Loads a state and a move, and gives the move's code.
    fn aim(&mut self, state: &[u64], mv: u64) -> Segment {
        self.load(state);
        let segments = &self.program.segments;
        let segment = segments[segments.partition_point(|segment| segment.moves.start <= mv) - 1].clone();
        self.program.memory[ORDINAL] = mv - segment.moves.start;
        segment
    }

    fn holds(&mut self, start: usize, state: &[u64]) -> Result<bool, Stop> {
        self.load(state);
        match self.run(start, None) {
            Halt::Yes(_) => Ok(true),
            Halt::No => Ok(false),
            halt => Err(self.stop(halt)),
        }
    }

    fn outcome(&self, halt: Halt, imposs: Outcome) -> Result<Outcome, Stop> {
        match halt {
            Halt::Yes(place) => Ok(Outcome::State(self.program.memory[place..][..self.words].to_vec())),
            Halt::No => Ok(imposs),
            Halt::Inadmissible => Ok(Outcome::Inadmissible),
            halt => Err(self.stop(halt)),
        }
    }

    fn stop(&self, halt: Halt) -> Stop {
        let Halt::Fault(site, value) = halt else { return Stop::OutOfWork };
        let Site { kind, span, message, witness, .. } = &self.sites[site];
        let mut message = message.clone();
        if let Some((kind, after)) = witness {
            Printer { symbols: &self.symbols }
                .atom(&mut message, *kind, value as i64)
                .expect("a string takes any text");
            message.push_str(after);
        }
        Stop::Fault(Box::new(BlamedFault { kind: *kind, diagnostic: Diagnostic::error(*span, message) }))
    }
}
