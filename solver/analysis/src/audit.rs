//! Finds answers of the rules that depend on which member of a bag a pattern takes.
//!
//! A task is run once for each way to make its choices: the member that each pick takes, and the outcome of each task
//! that it calls. The outcomes of calls are remembered, so a recursion over a bag costs a few runs for each sub-bag
//! rather than for each order. A run that meets a call with no outcomes yet is stopped, and made again once it has them.
//!
//! Every choice is followed, or the audit refuses. That must not hang on what was audited before, or on which thread.
//! So each outermost recursive call has a *scope* of its own, whose calls are shared with no other and are counted.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use solver_core::picks::{MoveTask, Oracle, Question, TaskEnd};

use crate::model::{Model, Stop};
use crate::store::{Store, WordStore};
use crate::trace::show_state;

/// The most runs of one scope, or of one call outside any, and the most outcomes of one call.
const MOST_RUNS: u32 = 100_000;
const MOST_OUTCOMES: usize = 1_000;
/// About how many words are remembered at most, and how many a call takes beside its arguments.
const MOST_WORDS: usize = 8 << 20;
const CALL_WORDS: usize = 24;

/// Why an audit ends early.
#[derive(Debug)]
pub enum Finding {
    /// The pick of the pattern at this place gives these two outcomes or, with none, has too many to try.
    Pick(usize, Option<Box<[CallOutcome; 2]>>),
    /// The host's limit on work is spent.
    OutOfWork,
}

/// One way in which a call can end.
#[derive(Clone, Debug)]
pub struct CallOutcome {
    ending: TaskEnd,
    words: Box<[u64]>,
    /// The last pattern that took another member than its first, on the way to it.
    pattern: Option<usize>,
}

/// What is wrong with the `outcomes` of a [`Finding`] for `pattern`, in words.
pub fn pick_message(
    pattern: &str,
    question: Question,
    outcomes: Option<&[CallOutcome; 2]>,
    model: &mut dyn Model,
) -> String {
    let mut show = |outcome: &CallOutcome| match (outcome.ending, question) {
        (TaskEnd::Gave, Question::Step | Question::Admiss) => format!("`{}`", show_state(model, &outcome.words)),
        (TaskEnd::Gave, Question::Cost) => format!("{}", outcome.words[0]),
        (TaskEnd::Imposs, Question::Step | Question::Admiss) => "`Imposs`".into(),
        (TaskEnd::Gave | TaskEnd::Imposs, _) => format!("`{}`", outcome.ending == TaskEnd::Gave),
        (TaskEnd::Stopped | TaskEnd::OutOfWork, _) => "a fault".into(),
    };
    let subject = match question {
        Question::Step => "the step",
        Question::Cost => "`Cost`",
        Question::Admiss => "`Admiss`",
        Question::Test => "the test",
    };
    let trouble = match outcomes {
        Some([first, other]) => {
            format!("{subject} gives {}, but with another member it would give {}", show(first), show(other))
        }
        None => format!("there are too many orders to check that {subject} gives the same in each"),
    };
    format!("`{pattern}` takes only the first member of a bag that matches: {trouble}")
}

/// A state, a move and the next state, of which a task takes as many as it needs.
pub type Arguments<'a> = (&'a [u64], u64, &'a [u64]);

/// Has the model `audit` the steps and the costs of `state`, whose `legal` moves are in move order.
pub fn audit_moves<M: Model>(
    model: &mut M,
    mut tasks: &[MoveTask],
    (state, legal): (&[u64], &[u64]),
    audit: fn(&mut M, Option<usize>, Question, Arguments<'_>) -> Result<(), Stop>,
) -> Result<(), (u64, Stop)> {
    let mut place = 0;
    while let &[MoveTask { first, count, task, is_cost, only_legal }, ref later @ ..] = tasks {
        while place < legal.len() && legal[place] < first {
            place += 1;
        }
        let (mut from, mut place) = (first, place);
        while from < first + count {
            let next = if !only_legal {
                model.next_try(state, from)
            } else if place < legal.len() {
                Some(legal[place])
            } else {
                None
            };
            let Some(mv) = next.filter(|&mv| mv < first + count) else { break };
            let question = if is_cost { Question::Cost } else { Question::Step };
            audit(model, Some(task), question, (state, mv - first, &[])).map_err(|stop| (mv, stop))?;
            (from, place) = (mv + 1, place + 1);
        }
        tasks = later;
    }
    Ok(())
}

/// A task with its arguments.
#[derive(Default)]
struct Call {
    task: usize,
    arguments: Vec<u64>,
    /// The call whose scope it is in, or 0.
    scope: usize,
    runs: u32,
    /// The first is that of the usual order.
    outcomes: Vec<CallOutcome>,
    is_done: bool,
}

/// Audits the answers of one puzzle.
#[derive(Default)]
pub struct Auditor {
    /// The first is the question itself.
    calls: Vec<Call>,
    /// For each task, its arguments so far, and the call that each is.
    known: Vec<Option<(WordStore, Vec<usize>)>>,
    words: usize,
    /// The calls that are under way, each of which waits for the next, and where their choices begin.
    jobs: Vec<(usize, usize)>,
    /// Each choice of their next runs, as a place in a bag or among outcomes; and the place after it, or 0.
    choices: Vec<(u64, u64)>,
    run: Run,
    /// What the run has [`put`](Oracle::put).
    passed: Vec<u64>,
    /// The pattern of the last pick.
    picked: usize,
}

/// How far the last job's run has come.
#[derive(Default)]
struct Run {
    next_choice: usize,
    /// What `get` reads: an outcome of a call, or else the arguments; and how much of that has been read.
    source: Option<(usize, usize)>,
    read: usize,
    /// The last pattern that took another member than its first.
    pattern: Option<usize>,
    /// The call whose outcomes it must wait for.
    needs: Option<usize>,
    is_abandoned: bool,
}

/// Runs the task with this number.
pub type RunTask<'a> = &'a mut dyn FnMut(usize, &mut dyn Oracle) -> TaskEnd;

impl Auditor {
    /// Requires that `task` has one outcome.
    pub fn audit(&mut self, task: usize, (state, mv, next): Arguments<'_>, rules: RunTask<'_>) -> Result<(), Finding> {
        if self.words > MOST_WORDS || !self.jobs.is_empty() || self.calls.is_empty() {
            *self = Self { calls: [Call::default()].into(), ..Self::default() };
        }
        let question = &mut self.calls[0];
        (question.task, question.runs) = (task, 0);
        question.outcomes.clear();
        question.arguments.clear();
        question.arguments.extend_from_slice(state);
        question.arguments.push(mv);
        question.arguments.extend_from_slice(next);
        self.jobs.push((0, 0));
        while let [.., (id, first_choice)] = *self.jobs {
            self.run = Run { next_choice: first_choice, ..Run::default() };
            self.passed.clear();
            let Call { task, scope, .. } = self.calls[id];
            let ending = rules(task, self);
            // Outside a scope, a run waits only if no earlier question has made the same call.
            let counted = &mut self.calls[if scope == 0 { id } else { scope }];
            counted.runs += (scope != 0 || self.run.needs.is_none()) as u32;
            if let TaskEnd::OutOfWork = ending {
                return Err(Finding::OutOfWork);
            } else if counted.runs > MOST_RUNS || self.calls[id].outcomes.len() > MOST_OUTCOMES {
                return Err(Finding::Pick(self.run.pattern.unwrap_or(self.picked), None));
            } else if let Some(call) = self.run.needs {
                self.jobs.push((call, self.choices.len()));
                continue;
            }
            let is_last = !self.advance(first_choice);
            // Most questions come to no choice, and need no outcome.
            if !self.run.is_abandoned && (id != 0 || !is_last || !self.calls[0].outcomes.is_empty()) {
                self.add_outcome(id, ending);
            }
            if let (0, [first, other]) = (id, &*self.calls[0].outcomes) {
                let pattern = other.pattern.unwrap_or(self.picked);
                return Err(Finding::Pick(pattern, Some(Box::new([first.clone(), other.clone()]))));
            } else if is_last {
                self.calls[id].is_done = true;
                self.jobs.pop();
            }
        }
        Ok(())
    }

    fn add_outcome(&mut self, id: usize, ending: TaskEnd) {
        let words = if let TaskEnd::Gave = ending { &*self.passed } else { &[] };
        let outcomes = &mut self.calls[id].outcomes;
        if !outcomes.iter().any(|known| known.ending == ending && *known.words == *words) {
            outcomes.push(CallOutcome { ending, words: words.into(), pattern: self.run.pattern });
            self.words += if id == 0 { 0 } else { words.len() };
        }
    }

    /// Moves the choices from `first` on to those of the next run, if there is one.
    fn advance(&mut self, first: usize) -> bool {
        while self.choices.len() > first {
            if let Some((_, next @ 1..)) = self.choices.pop() {
                self.choices.push((next, 0));
                return true;
            }
        }
        false
    }

    /// The number of the run's next choice, and what it takes.
    fn choose(&mut self) -> (u64, u64) {
        let choice = self.run.next_choice;
        if choice == self.choices.len() {
            self.choices.push((0, 0));
        }
        self.run.next_choice += 1;
        (choice as u64, self.choices[choice].0)
    }

    fn job(&self) -> &Call {
        &self.calls[self.jobs[self.jobs.len() - 1].0]
    }
}

impl Oracle for Auditor {
    fn get(&mut self, words: &mut [u64]) {
        let source = match self.run.source {
            Some((call, place)) => &*self.calls[call].outcomes[place].words,
            None => &self.job().arguments,
        };
        words.copy_from_slice(&source[self.run.read..self.run.read + words.len()]);
        self.run.read += words.len();
    }

    fn put(&mut self, words: &[u64]) {
        self.passed.extend_from_slice(words);
    }

    fn open(&mut self, pattern: usize) -> (u64, u64) {
        let (choice, place) = self.choose();
        (self.picked, self.run.pattern) = (pattern, if place == 0 { self.run.pattern } else { Some(pattern) });
        (choice, place)
    }

    fn close(&mut self, pick: u64, next: u64) {
        self.choices[pick as usize].1 = next;
    }

    fn abandon(&mut self) {
        self.run.is_abandoned = true;
    }

    fn recall(&mut self, task: usize, is_recursive: bool) -> TaskEnd {
        let (scope, mut place) = (self.job().scope, [0]);
        self.passed.push(scope as u64);
        self.known.resize_with(self.known.len().max(task + 1), || None);
        let (store, ids) = self.known[task].get_or_insert_with(|| (WordStore::new(self.passed.len()), Vec::new()));
        store.intern(&self.passed, &mut place);
        if place[0] as usize == ids.len() {
            let (id, arguments) = (self.calls.len(), self.passed.clone());
            ids.push(id);
            (self.words, self.run.needs) = (self.words + CALL_WORDS + 2 * arguments.len(), Some(id));
            let scope = if scope == 0 && is_recursive { id } else { scope };
            self.calls.push(Call { task, arguments, scope, ..Call::default() });
        }
        let id = ids[place[0] as usize];
        self.passed.clear();
        // It is new, or else it waits for itself and never ends, which is a fault.
        if !self.calls[id].is_done {
            return TaskEnd::Stopped;
        }
        let ((choice, place), count) = (self.choose(), self.calls[id].outcomes.len() as u64);
        self.close(choice, if place + 1 < count { place + 1 } else { 0 });
        let outcome = &self.calls[id].outcomes[place as usize];
        (self.run.source, self.run.read) = (Some((id, place as usize)), 0);
        self.run.pattern = outcome.pattern.or(self.run.pattern);
        outcome.ending
    }
}
