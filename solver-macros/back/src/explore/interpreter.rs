//! The machine, as the analysis sees it, with the count of its work.

use solver_analysis::{
    Arguments, Auditor, Batch, Clause, Fault, Finding, Model, Outcome, Progress, Stop, Successors, audit_moves,
    pick_message,
};
use solver_core::levels::BoardType;
use solver_core::picks::Question;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Rules, Type};

use super::estimates::EstimateCache;
use super::limits::{Budget, SPARE_WORK};
use crate::interpret::{self, Machine};
use crate::plan::{Audit, Site};

/// The work charged for what is done outside the machine: for a state, a transition, each word of a transition's
/// state, an answer that the machine allocates, and the words of a fault.
const STATE_WORK: u64 = 20;
const TRANSITION_WORK: u64 = 10;
const WORD_WORK: u64 = 2;
const ANSWER_WORK: u64 = 30;
const FAULT_WORK: u64 = 5_000;

/// Runs the rules of one module within a budget.
pub struct Interpreter<'a> {
    rules: &'a Rules,
    pub machine: &'a mut Machine,
    pub budget: Budget,
    /// Whether only spare work is left, since the rules went wrong.
    has_given_up: bool,
    /// The work at which the starts, or the level in hand, have had their share.
    level_end: u64,
    transition_work: u64,
    /// How many states have been expanded.
    pub expanded: u64,
    /// Who is told how far a proof has come.
    pub watch: Option<&'a mut dyn FnMut(&Progress)>,
    auditor: Auditor,
    estimates: Option<EstimateCache>,
}

impl<'a> Interpreter<'a> {
    pub fn new(rules: &'a Rules, machine: &'a mut Machine, budget: Budget) -> Self {
        (machine.work, machine.work_limit) = (0, budget.work);
        let transition_work = TRANSITION_WORK + WORD_WORK * rules.state_words() as u64;
        Self {
            rules,
            machine,
            budget,
            has_given_up: false,
            level_end: budget.per_level,
            transition_work,
            expanded: 0,
            watch: None,
            auditor: Auditor::default(),
            estimates: EstimateCache::new(rules),
        }
    }

    /// The limit on work that is the nearer: that on all of it, or that on the level in hand.
    pub fn allowance(&self) -> u64 {
        if self.budget.work < self.level_end { self.budget.work } else { self.budget.per_level }
    }

    /// Requires that what a task gives does not depend on which member of a bag it takes.
    fn audit(&mut self, task: Option<usize>, question: Question, arguments: Arguments<'_>) -> Result<(), Stop> {
        let Some(task) = task else { return Ok(()) };
        let (pattern, outcomes) =
            match self.auditor.audit(task, arguments, &mut |task, oracle| self.machine.run_task(task, oracle)) {
                Ok(()) => return Ok(()),
                Err(Finding::OutOfWork) => return Err(Stop::OutOfWork),
                Err(Finding::Pick(pattern, outcomes)) => (pattern, outcomes),
            };
        let Site { kind, span, culprit, .. } = self.machine.pattern(pattern).clone();
        let diagnostic = Diagnostic::error(span, pick_message(&culprit, question, outcomes.as_deref(), self));
        Err(self.stop(interpret::Stop::Fault(Box::new(interpret::BlamedFault { kind, diagnostic }))))
    }

    /// The answer of a test, once the `task` for it has passed the audit.
    #[inline(always)]
    fn audited(
        &mut self,
        answer: Result<bool, interpret::Stop>,
        task: &dyn Fn(&Audit) -> Option<usize>,
        arguments: Arguments<'_>,
    ) -> Result<bool, Stop> {
        if let (Ok(_), Some(audit)) = (&answer, &self.machine.audit) {
            self.audit(task(audit), Question::Test, arguments)?;
        }
        self.answer(answer)
    }

    fn stop(&mut self, stop: interpret::Stop) -> Stop {
        let interpret::Stop::Fault(fault) = stop else { return Stop::OutOfWork };
        self.machine.work += FAULT_WORK;
        let site = self.machine.sites().iter().position(|site| site.span == fault.diagnostic.span);
        Stop::Fault(Box::new(Fault {
            kind: fault.kind,
            message: fault.diagnostic.message,
            site: site.expect("a fault has a site"),
        }))
    }

    #[inline(always)]
    fn answer<T>(&mut self, answer: Result<T, interpret::Stop>) -> Result<T, Stop> {
        match answer {
            Ok(answer) => Ok(answer),
            Err(stop) => Err(self.stop(stop)),
        }
    }

    fn outcome(
        &mut self,
        answer: Result<interpret::Outcome, interpret::Stop>,
        next: &mut [u64],
    ) -> Result<Outcome, Stop> {
        self.machine.work += ANSWER_WORK;
        Ok(match self.answer(answer)? {
            interpret::Outcome::State(state) => {
                next.copy_from_slice(&state);
                Outcome::Legal
            }
            interpret::Outcome::Impossible => Outcome::Impossible,
            interpret::Outcome::Inadmissible => Outcome::Inadmissible,
        })
    }
}

impl Model for Interpreter<'_> {
    fn fill(&mut self, batch: &mut Batch) {
        batch.fill(self);
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors) -> Result<(), (u64, Stop)> {
        if self.machine.work > self.machine.work_limit {
            return Err((0, Stop::OutOfWork));
        }
        let first = out.len;
        match self.machine.expand(state, out) {
            Ok(()) => match &self.machine.audit {
                Some(audit) => {
                    let audit = audit.clone();
                    audit_moves(self, &audit.moves, (state, &out.moves[first..out.len]), Self::audit)
                }
                None => Ok(()),
            },
            Err((mv, stop)) => Err((mv, self.stop(stop))),
        }
    }

    fn next_try(&mut self, state: &[u64], from: u64) -> Option<u64> {
        self.machine.next_try(state, from)
    }

    fn step(&mut self, state: &[u64], mv: u64, next: &mut [u64]) -> Result<Outcome, Stop> {
        let answer = self.machine.step(state, mv);
        self.outcome(answer, next)
    }

    fn admit(&mut self, state: &[u64], admitted: &mut [u64]) -> Result<Outcome, Stop> {
        let answer = self.machine.admit(state);
        if let (Ok(_), Some(audit)) = (&answer, &self.machine.audit) {
            self.audit(audit.admiss, Question::Admiss, (state, 0, &[]))?;
        }
        self.outcome(answer, admitted)
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Stop> {
        let answer = self.machine.is_goal(state);
        self.audited(answer, &|audit| audit.goal, (state, 0, &[]))
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Option<u64>, Stop> {
        let answer = match &mut self.estimates {
            Some(cache) => cache.estimate(self.machine, state),
            None => self.machine.estimate(state),
        };
        self.answer(answer)
    }

    fn matches(&mut self, claim: usize, clause: Clause, state: &[u64]) -> Result<bool, Stop> {
        let answer = self.machine.matches(claim, clause as usize, state);
        self.audited(answer, &|audit| audit.claims[claim][clause as usize], (state, 0, &[]))
    }

    fn matches_step(&mut self, claim: usize, state: &[u64], mv: u64, next: &[u64]) -> Result<bool, Stop> {
        let answer = self.machine.matches_step(claim, state, mv, next);
        self.audited(answer, &|audit| audit.claims[claim][0], (state, mv, next))
    }

    fn show_fields(&mut self, state: &[u64]) -> Vec<String> {
        let rules = self.rules;
        rules.field_places().map(|(ty, at)| rules.show_packed(ty, state, at)).collect()
    }

    fn show_move(&mut self, mv: u64) -> String {
        self.rules.show_move(&self.rules.move_at(mv))
    }

    fn show_board(&mut self, state: &[u64]) -> Option<String> {
        let show = self.rules.show.as_ref()?;
        // A trace is drawn even when the work is spent.
        let (work, limit) = (self.machine.work, self.machine.work_limit);
        self.machine.work_limit = work + SPARE_WORK;
        let board = self.machine.show(state);
        (self.machine.work, self.machine.work_limit) = (work, limit);
        Some(draw(&show.board, &board.ok()??))
    }

    fn advance(&mut self, states: usize, transitions: usize, progress: &Progress) -> bool {
        if let Some(watch) = &mut self.watch {
            watch(progress);
        }
        // Another level has begun, whose states would only make the cache's keys longer.
        if progress.expanded == states as u64
            && let Some(cache) = &mut self.estimates
        {
            cache.clear();
        }
        let earned = transitions as u64 * self.budget.per_transition;
        self.budget.work += earned;
        if !self.has_given_up {
            self.machine.work_limit = self.budget.work.min(self.level_end);
        }
        self.expanded += states as u64;
        self.spend(states as u64 * STATE_WORK + transitions as u64 * self.transition_work)
    }

    fn spend(&mut self, steps: u64) -> bool {
        self.machine.work += steps;
        self.machine.work <= self.machine.work_limit
    }

    fn begin_level(&mut self) {
        self.level_end = self.machine.work.saturating_add(self.budget.per_level);
        (self.has_given_up, self.machine.work_limit) = (false, self.budget.work.min(self.level_end));
    }

    fn give_up(&mut self) {
        self.has_given_up = true;
        self.machine.work_limit = self.machine.work_limit.min(self.machine.work + SPARE_WORK);
    }
}

/// The rows of a packed board of this type.
pub fn draw(ty: &Type, board: &[u64]) -> String {
    let mut rows = String::new();
    BoardType::new(ty.layout()).write(board, &mut rows).expect("a string takes any text");
    rows
}
