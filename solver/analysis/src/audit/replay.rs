//! One run of a task: the oracle that answers it from a trail of choices, and extends the trail.

use alloc::vec::Vec;

use solver_core::picks::{Oracle, TaskEnd};

use super::Job;
use super::memo::{CallId, Memo, Orders};

/// A pick, or the outcome that is taken for a call.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The place in the bag to search from, or in the list of outcomes. The usual order has 0.
    place: u64,
    /// The place to try next, or 0 if there is none. It outlasts a run that a later pick abandons.
    next: u64,
    /// Whether other places are to be tried.
    is_open: bool,
}

/// Moves a trail on to the next run, if there is one.
pub fn advance(trail: &mut Vec<Choice>) -> bool {
    while let Some(last) = trail.pop() {
        if last.is_open && last.next != 0 {
            trail.push(Choice { place: last.next, next: 0, ..last });
            return true;
        }
    }
    false
}

/// Why a run was told to stop.
#[derive(Clone, Copy)]
pub enum Interruption {
    /// It must wait for the outcomes of this call.
    Needs(CallId, Orders),
    /// It stands for no order: a pick has no more members.
    Abandoned,
}

pub struct Replay<'a> {
    memo: &'a mut Memo,
    job: &'a mut Job,
    passed: &'a mut Vec<u64>,
    /// How many choices it has made.
    made: usize,
    /// Whether it follows at most one departure from the usual order.
    is_sparing: bool,
    /// What `get` reads: the arguments, or an outcome of a call; and how much has been read.
    source: Option<(CallId, usize)>,
    read: usize,
    /// The last pattern that took another member than its first.
    pub pattern: Option<usize>,
    pub interruption: Option<Interruption>,
}

impl<'a> Replay<'a> {
    pub fn new(memo: &'a mut Memo, job: &'a mut Job, passed: &'a mut Vec<u64>) -> Self {
        let is_sparing = memo.task(job.call).1 && !matches!(job.orders, Orders::All);
        Self { memo, job, passed, made: 0, is_sparing, source: None, read: 0, pattern: None, interruption: None }
    }

    /// The orders that are still to be followed from here.
    fn orders(&self) -> Orders {
        if self.is_sparing && self.pattern.is_some() { Orders::Usual } else { self.job.orders }
    }

    fn choose(&mut self) -> &mut Choice {
        if self.made == self.job.trail.len() {
            let is_open = !matches!(self.orders(), Orders::Usual);
            self.job.trail.push(Choice { place: 0, next: 0, is_open });
        }
        self.made += 1;
        &mut self.job.trail[self.made - 1]
    }
}

impl Oracle for Replay<'_> {
    fn get(&mut self, words: &mut [u64]) {
        let source = match self.source {
            Some((call, place)) => &self.memo.outcomes(call)[place].words,
            None => self.memo.arguments(self.job.call),
        };
        words.copy_from_slice(&source[self.read..self.read + words.len()]);
        self.read += words.len();
    }

    fn put(&mut self, words: &[u64]) {
        self.passed.extend_from_slice(words);
    }

    fn open(&mut self, pattern: usize) -> (u64, u64) {
        let stops_at_second = self.is_sparing && matches!(self.job.orders, Orders::OneSwapped);
        let choice = self.choose();
        let place = choice.place;
        if place != 0 {
            choice.is_open = !stops_at_second;
            self.pattern = Some(pattern);
        }
        (self.made as u64 - 1, place)
    }

    fn close(&mut self, pick: u64, next: u64) {
        self.job.trail[pick as usize].next = next;
    }

    fn abandon(&mut self) {
        self.interruption = Some(Interruption::Abandoned);
    }

    fn recall(&mut self, task: usize, is_recursive: bool) -> TaskEnd {
        // A call with no arguments needs a word to be found by.
        self.passed.push(0);
        let (call, orders) = (self.memo.call(task, is_recursive, self.passed), self.orders());
        self.passed.clear();
        if !self.memo.covers(call, orders) {
            // A call that waits for itself never ends, which is a fault.
            self.interruption = (!self.memo.is_busy(call)).then_some(Interruption::Needs(call, orders));
            return TaskEnd::Stopped;
        }
        let count = self.memo.outcomes(call).len() as u64;
        let choice = self.choose();
        let place = choice.place;
        choice.next = if place + 1 < count { place + 1 } else { 0 };
        let outcome = &self.memo.outcomes(call)[place as usize];
        if place != 0 {
            self.pattern = outcome.pattern;
        }
        (self.source, self.read) = (Some((call, place as usize)), 0);
        outcome.ending
    }
}

/// An oracle for the usual order, which only notes whether `Try` comes to any choice.
pub struct Probe<'a> {
    /// The arguments that are still to be read.
    state: Option<&'a [u64]>,
    ordinal: u64,
    pub has_choice: bool,
}

impl<'a> Probe<'a> {
    pub fn new(state: &'a [u64], ordinal: u64) -> Self {
        Self { state: Some(state), ordinal, has_choice: false }
    }
}

impl Oracle for Probe<'_> {
    fn get(&mut self, words: &mut [u64]) {
        match self.state.take() {
            Some(state) => words.copy_from_slice(state),
            None => words[0] = self.ordinal,
        }
    }

    fn put(&mut self, _: &[u64]) {}

    fn open(&mut self, _: usize) -> (u64, u64) {
        (0, 0)
    }

    fn close(&mut self, _: u64, _: u64) {
        self.has_choice = true;
    }

    fn abandon(&mut self) {}

    fn recall(&mut self, _: usize, _: bool) -> TaskEnd {
        self.has_choice = true;
        TaskEnd::Stopped
    }
}
