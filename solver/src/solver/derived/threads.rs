//! Shares jobs among threads.

use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use std::{panic, thread};

/// The result of `work` for each job, in order, from up to `threads` threads of which the caller's is one.
pub fn map<J: Send, R: Send>(
    threads: usize,
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let jobs: Vec<J> = jobs.into_iter().collect();
    let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
    let helpers = threads.min(jobs.len()).saturating_sub(1);
    let queue = Mutex::new(jobs.into_iter().zip(&mut results));
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = || core::iter::from_fn(take).for_each(|(job, result)| *result = Some(work(job)));
    thread::scope(|scope| {
        // A thread that cannot be had leaves its jobs to the others.
        let helpers: Vec<_> = (0..helpers).flat_map(|_| thread::Builder::new().spawn_scoped(scope, run)).collect();
        run();
        helpers.into_iter().for_each(|helper| helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
    });
    results.into_iter().flatten().collect()
}
