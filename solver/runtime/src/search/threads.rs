//! Runs a breadth-first search on several threads.
//!
//! It goes in rounds. First the threads expand stretches of the layer, each into a chunk. Then each adds the chunks'
//! keys to a shard of the set. Last, the calling thread goes through the chunks in order, and alone decides what is a
//! goal and when the budget is spent. So no result depends on timing.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::mem;
use core::ops::Range;
use std::panic;
use std::sync::{PoisonError, RwLock};

use super::events::EventFilter;
use super::pool::{Finished, Pool, thread_count, with_pool};
use super::store::{Batch, Chunk, KeySet, Visited};
use super::workers::{Expander, Workers, expand_alone};
use super::{OneThread, Position, Rules, Search};

/// The bytes of successors that a chunk should have, and the most that all those of a round could.
const CHUNK_BYTES: usize = 128 << 10;
const ROUND_BYTES: usize = 256 << 20;
/// Chunks for each thread in a round, so that they end at about the same time.
const CHUNKS_PER_THREAD: usize = 4;

/// The workers of a search after [`Search::threads`].
#[derive(Clone, Copy, Debug)]
pub struct Threads(pub(crate) usize);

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
        let Self { start, is_admitted, with_events, rules, budget, watch, position, .. } = self;
        Search { start, is_admitted, with_events, rules, budget, watch, workers: Threads(count), position }
    }
}

impl<P: Position, R: Rules<P> + Sync> Workers<P, R> for Threads {
    fn with_expander<T>(self, rules: &EventFilter<R>, search: impl FnOnce(&mut Expander<'_, P>) -> T) -> T {
        let threads = thread_count(self.0);
        if threads == 1 {
            return OneThread.with_expander(rules, search);
        }
        let lent = RwLock::new((Visited::new(&[], 0), Vec::<Chunk<P>>::new()));
        let work = |task: &mut Task<P>| {
            let (visited, chunks) = &*lent.read().unwrap_or_else(PoisonError::into_inner);
            match task {
                Task::Expand(numbers, chunk) => visited.expand(rules, numbers.clone(), usize::MAX, chunk),
                Task::Insert { shard, owner, new } => {
                    for chunk in chunks {
                        let first = new.len();
                        new.resize(first + chunk.new.len(), 0);
                        chunk.add_to(shard, *owner, &visited.packing, &mut new[first..]);
                    }
                }
            }
        };
        with_pool(threads, &work, |pool| {
            let mut rounds = Rounds { pool, lent: &lent, threads, branching: 1, spare: Vec::new(), panic: None };
            search(&mut |visited, numbers, chunks| {
                if let Some(payload) = rounds.panic.take() {
                    panic::resume_unwind(payload);
                }
                if numbers.len() < 2 * Batch::<P>::states() {
                    return expand_alone(rules, visited, numbers, chunks);
                }
                let shards = if visited.suits_one_shard() { 1 } else { threads };
                if visited.shards.len() != shards {
                    visited.rebuild(visited.packing.clone(), shards);
                }
                rounds.expand(visited, numbers, chunks);
                visited.make_room(chunks)?;
                rounds.insert(visited, chunks);
                Ok(chunks.len())
            })
        })
    }
}

enum Task<P: Position> {
    Expand(Range<usize>, Chunk<P>),
    /// `new` gets the masks of all the chunks, one after another.
    Insert {
        shard: KeySet<P::Packed>,
        owner: usize,
        new: Vec<u64>,
    },
}

/// The calling thread's side of the work.
struct Rounds<'a, 'scope, 'env, P: Position> {
    pool: &'a mut Pool<'scope, 'env, Task<P>>,
    /// Where the search's memory lies while tasks run.
    lent: &'a RwLock<(Visited<P>, Vec<Chunk<P>>)>,
    threads: usize,
    /// How many successors a state had in the last round, rounded up.
    branching: usize,
    spare: Vec<Chunk<P>>,
    /// A panic in a closure is kept until the search comes to its chunk, which it may never do.
    panic: Option<Box<dyn Any + Send>>,
}

impl<P: Position> Rounds<'_, '_, '_, P> {
    fn run(
        &mut self,
        visited: &mut Visited<P>,
        chunks: &mut Vec<Chunk<P>>,
        tasks: Vec<Task<P>>,
    ) -> impl Iterator<Item = Finished<Task<P>>> + use<P> {
        let mut swap = || {
            let lent = &mut *self.lent.write().unwrap_or_else(PoisonError::into_inner);
            mem::swap(visited, &mut lent.0);
            mem::swap(chunks, &mut lent.1);
        };
        swap();
        let finished = self.pool.run(tasks);
        swap();
        finished
    }

    /// Replaces `chunks` by the successors of some of the states with these `numbers`, up to the first fault or panic.
    fn expand(&mut self, visited: &mut Visited<P>, numbers: Range<usize>, chunks: &mut Vec<Chunk<P>>) {
        let count = CHUNKS_PER_THREAD * self.threads;
        let usual = CHUNK_BYTES.div_ceil(self.branching * (size_of::<P::Packed>() + 8));
        let most = usual.min(Batch::<P>::states_within(ROUND_BYTES / count));
        let size = numbers.len().div_ceil(count).max(Batch::<P>::states()).min(most).min(u16::MAX.into());
        let stretches = numbers.clone().step_by(size).take(count).map(|first| first..numbers.end.min(first + size));
        self.spare.append(chunks);
        let tasks =
            stretches.map(|stretch| Task::Expand(stretch, self.spare.pop().unwrap_or_else(Chunk::new))).collect();
        for (task, outcome) in self.run(visited, chunks, tasks) {
            match (task, outcome) {
                (_, Err(payload)) if chunks.is_empty() => panic::resume_unwind(payload),
                (_, Err(payload)) => self.panic = Some(payload),
                (Task::Expand(_, chunk), Ok(())) => chunks.push(chunk),
                (Task::Insert { .. }, Ok(())) => {}
            }
            if self.panic.is_some() || chunks.last().is_some_and(|chunk| chunk.batch.fault.is_some()) {
                break;
            }
        }
        self.branching = chunks[0].batch.targets().len() / chunks[0].batch.sources.len() + 1;
    }

    /// Adds the keys of `chunks` to their shards.
    fn insert(&mut self, visited: &mut Visited<P>, chunks: &mut Vec<Chunk<P>>) {
        if visited.shards.len() == 1 {
            return chunks.iter_mut().for_each(|chunk| visited.insert_keys(chunk));
        }
        let task = |(owner, shard)| Task::Insert { shard, owner, new: Vec::new() };
        let tasks = visited.shards.drain(..).enumerate().map(task).collect();
        for (task, outcome) in self.run(visited, chunks, tasks) {
            outcome.unwrap_or_else(|payload| panic::resume_unwind(payload));
            let Task::Insert { shard, new, .. } = task else { continue };
            visited.shards.push(shard);
            chunks.iter_mut().flat_map(|chunk| &mut chunk.new).zip(new).for_each(|(all, own)| *all |= own);
        }
    }
}
