//! Runs the tasks of an audit, which leave the interpreter's loop to ask the oracle.

use std::ops::Range;

use solver_core::picks::{Oracle, TaskEnd};

use super::Machine;
use super::program::Request;
use super::run::Halt;
use crate::plan::Site;

/// The work charged for what the auditor does for one run, and for one request.
const RUN_WORK: u64 = 30;
const REQUEST_WORK: u64 = 15;

impl Machine {
    /// The pattern that an audit has blamed.
    pub fn pattern(&self, place: usize) -> &Site {
        &self.sites[self.audit.as_ref().expect("there was an audit").patterns[place]]
    }

    /// Runs the task with this number.
    pub fn run_task(&mut self, task: usize, oracle: &mut dyn Oracle) -> TaskEnd {
        let mut pc = self.program.tasks[task];
        self.work += RUN_WORK;
        if self.work > self.work_limit {
            return TaskEnd::OutOfWork;
        }
        loop {
            let request = match self.run(pc, None) {
                Halt::Ask(request, next) => (request, pc = next).0,
                Halt::No => return TaskEnd::Imposs,
                Halt::OutOfWork => return TaskEnd::OutOfWork,
                _ => return TaskEnd::Stopped,
            };
            self.work += REQUEST_WORK;
            let m: &mut [u64] = &mut self.program.memory;
            match &self.program.requests[request] {
                Request::Begin(arguments) => get(oracle, m, arguments),
                &Request::Open { pattern, pick, start } => (m[pick], m[start]) = oracle.open(pattern),
                &Request::Close { pick, next } => oracle.close(m[pick], m[next]),
                Request::Abandon => oracle.abandon(),
                Request::Recall { task, is_recursive, arguments, results } => {
                    put(oracle, m, arguments);
                    match oracle.recall(*task, *is_recursive) {
                        TaskEnd::Gave => get(oracle, m, results),
                        TaskEnd::Imposs => continue,
                        stopped => return stopped,
                    }
                    pc += 1;
                }
                Request::End(results) => {
                    put(oracle, m, results);
                    return TaskEnd::Gave;
                }
            }
        }
    }
}

fn get(oracle: &mut dyn Oracle, m: &mut [u64], mut places: &[Range<usize>]) {
    while let [place, later @ ..] = places {
        oracle.get(&mut m[place.start..place.end]);
        places = later;
    }
}

fn put(oracle: &mut dyn Oracle, m: &[u64], mut places: &[Range<usize>]) {
    while let [place, later @ ..] = places {
        oracle.put(&m[place.start..place.end]);
        places = later;
    }
}
