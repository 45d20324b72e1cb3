//! Generates successors on several threads.
//!
//! Workers expand runs of the queue ahead of the search. The calling thread takes their batches in the queue's order
//! and alone decides what is new, what is a goal and when the budget is spent, so no result depends on timing. It
//! expands a run itself whenever the next batch is not ready.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::num::NonZero;
use core::ops::Range;
use core::panic::AssertUnwindSafe;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use super::store::Batch;
use super::workers::{Expander, Workers};
use super::{Position, Rules, Search};

/// More threads than this would only wait for the calling one.
const MAX_THREADS: usize = 64;
/// The most bytes of successors in one job, unless one state has more.
const JOB_BYTES: usize = 256 << 10;
/// The most bytes of successors in all jobs under way, unless two jobs have more.
const AHEAD_BYTES: usize = 64 << 20;
/// A worker's stack: that of a main thread, so that closures that run there run here.
const STACK_BYTES: usize = 8 << 20;

/// The workers of a search after [`Search::threads`].
#[derive(Clone, Copy, Debug)]
pub struct Threads(usize);

impl<P, R, W, T, O> Search<P, R, W, T, O> {
    /// Runs [`breadth_first`](Self::breadth_first) and [`layers`](Self::layers) on up to `count` threads, or on all
    /// cores if it is 0; also [`cheapest`](Self::cheapest), for a puzzle with no `Cost`. Their closures must be `Sync`.
    ///
    /// Solutions, stats and errors do not depend on `count`. No thread starts until there is work enough for it.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let search = solver::Search::new(frog::START);
    /// assert_eq!(search.threads(0).breadth_first(), search.breadth_first());
    /// ```
    pub fn threads(self, count: usize) -> Search<P, R, W, Threads, O> {
        let Self { start, is_admitted, rules, budget, watch, position, .. } = self;
        Search { start, is_admitted, rules, budget, watch, workers: Threads(count), position }
    }
}

impl<P: Position, R: Rules<P> + Sync> Workers<P, R> for Threads {
    fn with_expander<const LINKS: bool, T>(self, rules: &R, search: impl FnOnce(&mut Expander<'_, P>) -> T) -> T {
        let count = NonZero::new(self.0).or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pending = JobQueue { jobs: Mutex::new(Some(VecDeque::new())), posted: Condvar::new() };
        let work = |states: &[P], first, batch: &mut Batch<P>| batch.fill::<LINKS>(rules, states, first, usize::MAX);
        thread::scope(|scope| {
            let mut pool = Pool::new(scope, &pending, &work, count.min(MAX_THREADS));
            search(&mut |queue, range, batch| pool.expand(queue, range, batch))
        })
    }
}

/// Expands states that are numbered from the given one.
type Work<'a, P> = dyn Fn(&[P], usize, &mut Batch<P>) + Sync + 'a;

/// A run of the queue, and then its successors.
struct Job<P> {
    serial: usize,
    first: usize,
    states: Vec<P>,
    batch: Batch<P>,
    /// A panic in a closure is kept until the search comes to this job, which it may never do.
    outcome: thread::Result<()>,
}

impl<P> Job<P> {
    fn done(mut self, work: &Work<'_, P>) -> Self {
        self.outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&self.states, self.first, &mut self.batch)));
        self
    }
}

/// The jobs that nobody has begun; `None` once the search is over.
struct JobQueue<P> {
    jobs: Mutex<Option<VecDeque<Job<P>>>>,
    posted: Condvar,
}

impl<P> JobQueue<P> {
    fn lock(&self) -> MutexGuard<'_, Option<VecDeque<Job<P>>>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for_job(&self) -> Option<Job<P>> {
        let jobs = self.posted.wait_while(self.lock(), |jobs| jobs.as_ref().is_some_and(VecDeque::is_empty));
        jobs.unwrap_or_else(PoisonError::into_inner).as_mut()?.pop_front()
    }
}

/// The calling thread's side of the work.
struct Pool<'scope, 'env, P> {
    scope: &'scope thread::Scope<'scope, 'env>,
    pending: &'env JobQueue<P>,
    work: &'env Work<'env, P>,
    finished: (Sender<Job<P>>, Receiver<Job<P>>),
    threads: usize,
    /// How many more workers may be started.
    unstarted: usize,
    /// A place for each job under way, oldest first, which holds it once it is done.
    under_way: VecDeque<Option<Job<P>>>,
    /// The serial number of the oldest.
    oldest: usize,
    /// The first state of the queue that is in no job.
    unposted: usize,
    spare: Vec<Job<P>>,
}

impl<'scope, 'env, P: Position> Pool<'scope, 'env, P> {
    const JOB_STATES: usize = Batch::<P>::states_within(JOB_BYTES);

    fn new(
        scope: &'scope thread::Scope<'scope, 'env>,
        pending: &'env JobQueue<P>,
        work: &'env Work<'env, P>,
        threads: usize,
    ) -> Self {
        let (finished, under_way, spare) = (channel(), VecDeque::new(), Vec::new());
        Self {
            scope,
            pending,
            work,
            finished,
            threads,
            unstarted: threads - 1,
            under_way,
            oldest: 0,
            unposted: 0,
            spare,
        }
    }

    /// The [`Expander`].
    fn expand(&mut self, queue: &[P], range: Range<usize>, batch: &mut Batch<P>) {
        if !self.under_way.is_empty() {
            self.post(queue, range.end);
            return self.collect(batch);
        }
        self.unposted = range.end.min(range.start + Batch::<P>::STATES);
        let ours = range.start..self.unposted;
        if self.threads > 1 {
            self.post(queue, range.end);
        }
        (self.work)(&queue[ours.clone()], ours.start, batch);
    }

    /// Posts the rest of the queue as jobs, none of which straddles `boundary`, while enough is left to be worth it.
    fn post(&mut self, queue: &[P], boundary: usize) {
        let most = (4 * self.threads).min(AHEAD_BYTES / (Self::JOB_STATES * Batch::<P>::bytes_per_state())).max(2);
        // Jobs are posted several at a time, so that a worker that outruns the search is seldom woken.
        if self.under_way.len() > most / 2 {
            return;
        }
        let size = ((queue.len() - self.unposted) / most).clamp(Batch::<P>::STATES, Self::JOB_STATES);
        while self.under_way.len() < most && queue.len() - self.unposted >= size {
            let first = self.unposted;
            self.unposted = if first < boundary { boundary.min(first + size) } else { first + size };
            let (mut states, batch) =
                self.spare.pop().map_or((Vec::new(), Batch::new()), |job| (job.states, job.batch));
            states.clear();
            states.extend_from_slice(&queue[first..self.unposted]);
            let job = Job { serial: self.oldest + self.under_way.len(), first, states, batch, outcome: Ok(()) };
            self.under_way.push_back(None);
            if let Some(jobs) = self.pending.lock().as_mut() {
                jobs.push_back(job);
            }
            self.pending.posted.notify_one();
            self.start_worker();
        }
    }

    fn start_worker(&mut self) {
        if self.unstarted == 0 {
            return;
        }
        self.unstarted -= 1;
        let (pending, work, finished) = (self.pending, self.work, self.finished.0.clone());
        // If the system refuses a thread, the others take its jobs.
        let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(self.scope, move || {
            while pending.wait_for_job().is_some_and(|job| finished.send(job.done(work)).is_ok()) {}
        });
    }

    /// Swaps `batch` for that of the oldest job.
    fn collect(&mut self, batch: &mut Batch<P>) {
        loop {
            if let Some(mut job) = self.under_way[0].take() {
                self.under_way.pop_front();
                self.oldest += 1;
                if let Err(payload) = job.outcome {
                    panic::resume_unwind(payload);
                }
                core::mem::swap(batch, &mut job.batch);
                return self.spare.push(job);
            }
            let unstarted = || self.pending.lock().as_mut()?.pop_front();
            let finished = &self.finished.1;
            let job = (finished.try_recv().ok())
                .or_else(|| Some(unstarted()?.done(self.work)))
                .unwrap_or_else(|| finished.recv().expect("the pool keeps a sender"));
            let place = job.serial - self.oldest;
            self.under_way[place] = Some(job);
        }
    }
}

impl<P> Drop for Pool<'_, '_, P> {
    fn drop(&mut self) {
        *self.pending.lock() = None;
        self.pending.posted.notify_all();
    }
}
