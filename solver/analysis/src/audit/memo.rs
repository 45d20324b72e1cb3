//! The calls of tasks that have been met, and their outcomes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use solver_core::picks::TaskEnd;

use crate::store::{Store, WordStore};

/// The most outcomes that are followed for one call of a recursive function, such as one that lists a bag.
const MOST_OUTCOMES: usize = 24;

/// About how many words are remembered at most, and how many a call takes beside its arguments.
const MOST_WORDS: usize = 8 << 20;
const CALL_WORDS: usize = 24;

/// The orders in which a recursive function is made to take members. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Orders {
    /// Every pick takes its first member.
    Usual,
    /// One pick takes its second.
    OneSwapped,
    /// One pick takes any member.
    OneMoved,
    /// Every pick takes any member.
    All,
}

/// A task with its arguments.
#[derive(Clone, Copy, Debug)]
pub struct CallId(usize);

impl CallId {
    /// The two calls of the step that is being audited, which are not remembered.
    pub const TRY: Self = Self(0);
    pub const ADMISS: Self = Self(1);
}

/// One way in which a call can end.
#[derive(Clone, Debug)]
pub struct CallOutcome {
    pub ending: TaskEnd,
    pub words: Box<[u64]>,
    /// The last pattern that took another member than its first, on the way to it.
    pub pattern: Option<usize>,
}

impl CallOutcome {
    pub fn is(&self, ending: TaskEnd, words: &[u64]) -> bool {
        self.ending as u8 == ending as u8 && *self.words == *words
    }
}

#[derive(Default)]
struct MemoEntry {
    task: usize,
    is_recursive: bool,
    arguments: Vec<u64>,
    /// The first is that of the usual order. The list only grows, since runs refer to places in it.
    outcomes: Vec<CallOutcome>,
    /// The orders whose outcomes are all there.
    covered: Option<Orders>,
    /// Whether a job is finding its outcomes.
    is_busy: bool,
}

pub struct Memo {
    calls: Vec<MemoEntry>,
    /// For each task, its arguments so far, and the call that each is.
    arguments: Vec<Option<(WordStore, Vec<CallId>)>>,
    words: usize,
}

impl Default for Memo {
    fn default() -> Self {
        Self { calls: [MemoEntry::default(), MemoEntry::default()].into(), arguments: Vec::new(), words: 0 }
    }
}

impl Memo {
    pub fn forget_if_full(&mut self) {
        if self.words > MOST_WORDS {
            *self = Self::default();
        }
    }

    /// Makes one of the calls of a step anew.
    pub fn begin(&mut self, id: CallId, task: usize, state: &[u64], ordinal: Option<u64>) {
        let call = &mut self.calls[id.0];
        call.task = task;
        call.outcomes.clear();
        call.arguments.clear();
        call.arguments.extend_from_slice(state);
        if let Some(ordinal) = ordinal {
            call.arguments.push(ordinal);
        }
    }

    /// The call of `task` with `arguments`, which are at least one word.
    pub fn call(&mut self, task: usize, is_recursive: bool, arguments: &[u64]) -> CallId {
        if self.arguments.len() <= task {
            self.arguments.resize_with(task + 1, || None);
        }
        let (store, ids) = self.arguments[task].get_or_insert_with(|| (WordStore::new(arguments.len()), Vec::new()));
        let mut place = [0];
        store.intern(arguments, &mut place);
        if place[0] as usize == ids.len() {
            ids.push(CallId(self.calls.len()));
            self.calls.push(MemoEntry { task, is_recursive, arguments: arguments.into(), ..MemoEntry::default() });
            self.words += CALL_WORDS + 2 * arguments.len();
        }
        ids[place[0] as usize]
    }

    /// A call's task, and whether that is recursive.
    pub fn task(&self, id: CallId) -> (usize, bool) {
        let call = &self.calls[id.0];
        (call.task, call.is_recursive)
    }

    pub fn arguments(&self, id: CallId) -> &[u64] {
        &self.calls[id.0].arguments
    }

    pub fn outcomes(&self, id: CallId) -> &[CallOutcome] {
        &self.calls[id.0].outcomes
    }

    pub fn covers(&self, id: CallId, orders: Orders) -> bool {
        matches!(self.calls[id.0].covered, Some(covered) if covered as u8 >= orders as u8)
    }

    pub fn is_busy(&self, id: CallId) -> bool {
        self.calls[id.0].is_busy
    }

    pub fn set_busy(&mut self, id: CallId) {
        self.calls[id.0].is_busy = true;
    }

    /// Ends the job of a call, which has covered these orders.
    pub fn finish(&mut self, id: CallId, covered: Option<Orders>) {
        let call = &mut self.calls[id.0];
        (call.is_busy, call.covered) = (false, call.covered.max(covered));
    }

    pub fn add(&mut self, id: CallId, ending: TaskEnd, words: &[u64], pattern: Option<usize>) {
        let call = &mut self.calls[id.0];
        let mut known = &*call.outcomes;
        while let [outcome, later @ ..] = known {
            if outcome.is(ending, words) {
                return;
            }
            known = later;
        }
        if !call.is_recursive || call.outcomes.len() < MOST_OUTCOMES {
            call.outcomes.push(CallOutcome { ending, words: words.into(), pattern });
            self.words += if id.0 > CallId::ADMISS.0 { words.len() } else { 0 };
        }
    }
}
