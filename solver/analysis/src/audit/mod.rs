//! Finds steps whose result depends on which member of a bag a pattern takes.
//!
//! A task is run once for each way to make its choices: the member that each pick takes, and the outcome of each task
//! that it calls. The outcomes of those calls are remembered, so a fold over a bag costs a few runs for each sub-bag
//! rather than for each order. A run that meets a call with no outcomes yet is stopped, and made again once it has them.
//!
//! A large bag has too many sub-bags. So a *recursive* function is tried in fewer [`Orders`] once a fund of runs is
//! spent. Every other choice is always followed.

mod memo;
mod replay;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use solver_core::fault::MAX_CALLS;
use solver_core::picks::{Oracle, TaskEnd, Tasks};

use self::memo::{CallId, CallOutcome, Memo, Orders};
use self::replay::{Choice, Interruption, Probe, Replay};
use crate::model::Model;
use crate::trace::show_state;

/// Runs the task with this number.
pub type RunTask<'a> = &'a mut dyn FnMut(usize, &mut dyn Oracle) -> TaskEnd;

/// The runs that each fund starts with, the most that one step may take of it, and the fewest that are worth a try.
const FUND: u64 = 60_000;
const MOST_SPENT: u64 = 20_000;
const LEAST_SPENT: u64 = 2_000;
/// The runs that each step adds to each fund.
const INCOME: u64 = 8;

/// Why an audit ends early.
#[derive(Debug)]
pub enum Finding {
    /// A step depends on a pick.
    Depends(Dependence),
    /// The host's limit on work is spent.
    OutOfWork,
}

/// A step that has two outcomes.
#[derive(Debug)]
pub struct Dependence {
    /// The move.
    pub mv: usize,
    /// The place in [`Tasks::patterns`] of a pattern whose pick tells them apart.
    pub pattern: usize,
    outcomes: [CallOutcome; 2],
}

impl Dependence {
    /// What is wrong, in words.
    pub fn message(&self, pattern: &str, model: &mut dyn Model) -> String {
        let [first, other] = self.outcomes.each_ref().map(|outcome| match outcome.ending {
            TaskEnd::Gave => format!("`{}`", show_state(model, &outcome.words)),
            TaskEnd::Imposs => "`Imposs`".into(),
            TaskEnd::Stopped | TaskEnd::OutOfWork => "a fault".into(),
        });
        format!(
            "`{pattern}` takes only the first member of a bag that matches: \
             the step gives {first}, but with another member it would give {other}"
        )
    }
}

/// A call whose choices are being gone through.
struct Job {
    call: CallId,
    orders: Orders,
    /// The choices of its next run, as far as they are settled.
    trail: Vec<Choice>,
}

/// Audits the steps of one puzzle.
pub struct Auditor {
    memo: Memo,
    /// Each job waits for the one after it.
    jobs: Vec<Job>,
    /// The runs that are left for [`Orders::All`] and for [`Orders::OneMoved`].
    funds: [u64; 2],
    /// What a run has [`put`](Oracle::put).
    passed: Vec<u64>,
}

impl Default for Auditor {
    fn default() -> Self {
        Self { memo: Memo::default(), jobs: Vec::new(), funds: [FUND; 2], passed: Vec::new() }
    }
}

impl Auditor {
    /// Audits each move from `state`. None of them may fault in the usual order.
    pub fn audit(&mut self, tasks: &Tasks<'_>, state: &[u64], rules: RunTask<'_>) -> Result<(), Finding> {
        self.memo.forget_if_full();
        let admiss_picks = matches!(tasks.admiss, Some((_, true)));
        for moves in tasks.moves {
            let mut ordinal = 0;
            while ordinal < moves.count {
                // Most moves are not legal, and get to make no choice.
                let mut probe = Probe::new(state, ordinal as u64);
                if admiss_picks || rules(moves.task, &mut probe) as u8 == TaskEnd::OutOfWork as u8 || probe.has_choice {
                    self.memo.begin(CallId::TRY, moves.task, state, Some(ordinal as u64));
                    self.settle(CallId::TRY, rules)?;
                    if admiss_picks || self.memo.outcomes(CallId::TRY).len() > 1 {
                        self.compare(moves.first + ordinal, tasks, rules)?;
                    }
                }
                ordinal += 1;
            }
        }
        Ok(())
    }

    /// Requires that all the outcomes of `Try` are the same after `Admiss`.
    fn compare(&mut self, mv: usize, tasks: &Tasks<'_>, rules: RunTask<'_>) -> Result<(), Finding> {
        let mut first: Option<CallOutcome> = None;
        for place in 0..self.memo.outcomes(CallId::TRY).len() {
            let tried = &self.memo.outcomes(CallId::TRY)[place];
            let (pattern, mut ends) = (tried.pattern, core::slice::from_ref(tried));
            if let (Some((admiss, _)), TaskEnd::Gave) = (tasks.admiss, tried.ending) {
                let state: Box<[u64]> = tried.words.clone();
                self.memo.begin(CallId::ADMISS, admiss, &state, None);
                self.settle(CallId::ADMISS, rules)?;
                ends = self.memo.outcomes(CallId::ADMISS);
            }
            for end in ends {
                let first = first.get_or_insert_with(|| end.clone());
                if let (false, Some(pattern)) = (first.is(end.ending, &end.words), end.pattern.or(pattern)) {
                    return Err(Finding::Depends(Dependence { mv, pattern, outcomes: [first.clone(), end.clone()] }));
                }
            }
        }
        Ok(())
    }

    /// Finds the outcomes of a call, in as many orders as the funds allow.
    fn settle(&mut self, call: CallId, rules: RunTask<'_>) -> Result<(), Finding> {
        self.funds = [self.funds[0] + INCOME, self.funds[1] + INCOME];
        let mut place = 0;
        while place < self.funds.len() {
            let granted = if self.funds[place] < MOST_SPENT { self.funds[place] } else { MOST_SPENT };
            if granted >= LEAST_SPENT {
                let mut left = granted;
                let is_done = self.work(call, [Orders::All, Orders::OneMoved][place], &mut left, rules)?;
                self.funds[place] -= granted - left;
                if is_done {
                    return Ok(());
                }
            }
            place += 1;
        }
        self.work(call, Orders::OneSwapped, &mut { u64::MAX }, rules).map(drop)
    }

    /// Goes through the choices of a call, unless recursive functions need more runs than are `left`.
    fn work(&mut self, call: CallId, orders: Orders, left: &mut u64, rules: RunTask<'_>) -> Result<bool, Finding> {
        self.start(call, orders);
        while let [.., job] = &mut *self.jobs {
            let (task, is_recursive) = self.memo.task(job.call);
            if is_recursive && *left == 0 {
                self.drop_jobs();
                return Ok(false);
            }
            *left -= is_recursive as u64;
            self.passed.clear();
            let mut run = Replay::new(&mut self.memo, job, &mut self.passed);
            let ending = rules(task, &mut run);
            let (interruption, pattern) = (run.interruption, run.pattern);
            match (interruption, ending) {
                (_, TaskEnd::OutOfWork) => {
                    self.drop_jobs();
                    return Err(Finding::OutOfWork);
                }
                (Some(Interruption::Needs(call, orders)), _) if self.jobs.len() <= MAX_CALLS as usize => {
                    self.start(call, orders);
                    continue;
                }
                (Some(Interruption::Abandoned), _) => {}
                (_, TaskEnd::Gave) => self.memo.add(self.jobs[self.jobs.len() - 1].call, ending, &self.passed, pattern),
                _ => self.memo.add(self.jobs[self.jobs.len() - 1].call, ending, &[], pattern),
            }
            if let Some(job) = self.jobs.pop_if(|job| !replay::advance(&mut job.trail)) {
                self.memo.finish(job.call, Some(job.orders));
            }
        }
        Ok(true)
    }

    fn start(&mut self, call: CallId, orders: Orders) {
        self.memo.set_busy(call);
        self.jobs.push(Job { call, orders, trail: Vec::new() });
    }

    fn drop_jobs(&mut self) {
        self.jobs.drain(..).for_each(|job| self.memo.finish(job.call, None));
    }
}
