//! Threads that run a list of tasks together, many times over.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::num::NonZero;
use core::panic::AssertUnwindSafe;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

/// More threads than this would only wait for the calling one.
const MAX_THREADS: usize = 64;
/// A worker's stack: that of a main thread, so that closures that run there run here.
const STACK_BYTES: usize = 8 << 20;
/// How often a thread with nothing to do yields before it sleeps. Waking takes longer than most waits do.
const YIELDS: usize = 1_000;

/// A task that has run, and whether it panicked.
pub(crate) type Finished<T> = (T, thread::Result<()>);

/// How many threads to use when `count` are asked for: all cores if that is 0.
pub(crate) fn thread_count(count: usize) -> usize {
    NonZero::new(count).or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get).min(MAX_THREADS)
}

/// Calls `body` with a pool of up to `threads` threads, the calling one among them, whose tasks are done by `work`.
pub(crate) fn with_pool<T: Send, U>(
    threads: usize,
    work: &(dyn Fn(&mut T) + Sync),
    body: impl FnOnce(&mut Pool<'_, '_, T>) -> U,
) -> U {
    let lists = Mutex::new(Lists { waiting: VecDeque::new(), finished: Vec::new(), is_closed: false, sleepers: 0 });
    let shared = Shared { lists, changed: Condvar::new(), work };
    thread::scope(|scope| body(&mut Pool { scope, shared: &shared, unstarted: threads - 1 }))
}

/// Tasks, each after its place in the list.
struct Lists<T> {
    waiting: VecDeque<(usize, T)>,
    finished: Vec<(usize, Finished<T>)>,
    is_closed: bool,
    sleepers: usize,
}

struct Shared<'a, T> {
    lists: Mutex<Lists<T>>,
    changed: Condvar,
    work: &'a (dyn Fn(&mut T) + Sync),
}

impl<T> Shared<'_, T> {
    fn lock(&self) -> MutexGuard<'_, Lists<T>> {
        self.lists.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_when(&self, is_ready: impl Fn(&Lists<T>) -> bool) -> MutexGuard<'_, Lists<T>> {
        for _ in 0..YIELDS {
            if let Some(lists) = self.lists.try_lock().ok().filter(|lists| is_ready(lists)) {
                return lists;
            }
            thread::yield_now();
        }
        let mut lists = self.lock();
        lists.sleepers += 1;
        lists = self.changed.wait_while(lists, |lists| !is_ready(lists)).unwrap_or_else(PoisonError::into_inner);
        lists.sleepers -= 1;
        lists
    }

    fn update(&self, change: impl FnOnce(&mut Lists<T>)) {
        let mut lists = self.lock();
        change(&mut lists);
        if lists.sleepers > 0 {
            drop(lists);
            self.changed.notify_all();
        }
    }

    /// Runs the tasks that `next` gives.
    fn work_through(&self, next: impl Fn() -> Option<(usize, T)>) {
        while let Some((place, mut task)) = next() {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| (self.work)(&mut task)));
            self.update(|lists| lists.finished.push((place, (task, outcome))));
        }
    }
}

pub(crate) struct Pool<'scope, 'env, T> {
    scope: &'scope thread::Scope<'scope, 'env>,
    shared: &'env Shared<'env, T>,
    /// How many more workers may be started.
    unstarted: usize,
}

impl<T: Send> Pool<'_, '_, T> {
    /// Runs `tasks`, and gives them back in their order.
    pub(crate) fn run(&mut self, tasks: Vec<T>) -> impl Iterator<Item = Finished<T>> + use<T> {
        let (shared, count) = (self.shared, tasks.len());
        shared.update(|lists| lists.waiting.extend(tasks.into_iter().enumerate()));
        // Workers take from the back, so that a task tends to come to the thread that last had its data.
        let next = move || shared.lock_when(|lists| lists.is_closed || !lists.waiting.is_empty()).waiting.pop_back();
        for _ in 0..core::mem::take(&mut self.unstarted) {
            // If the system refuses a thread, the others take its tasks.
            let _ = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(self.scope, move || shared.work_through(next));
        }
        shared.work_through(|| shared.lock().waiting.pop_front());
        let mut finished = core::mem::take(&mut shared.lock_when(|lists| lists.finished.len() == count).finished);
        finished.sort_unstable_by_key(|&(place, _)| place);
        finished.into_iter().map(|(_, task)| task)
    }
}

impl<T> Drop for Pool<'_, '_, T> {
    fn drop(&mut self) {
        self.shared.update(|lists| lists.is_closed = true);
    }
}
