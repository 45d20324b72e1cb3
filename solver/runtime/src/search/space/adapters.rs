//! Generated code and the searches' table of states, as the analysis sees them.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::marker::PhantomData;

use solver_analysis::{
    self as analysis, Arguments, Auditor, Batch, Clause, Finding, Limit, Model, Outcome, Progress, Root, Size, Spec,
    Stop, Store, Successors, audit_moves, pick_message,
};
use solver_core::picks::{Question, Tasks};
use solver_core::tree::Packed;

use crate::generated::Part;
use crate::puzzle::Words;
use crate::search::store::StateTable;
use crate::search::store::table::{KeyStore, RUN};
use crate::search::{self, AsWritten, Rules};
use crate::{Fault, FaultKind, Puzzle, Refusal};

#[inline(always)]
fn packed<S: Puzzle>(state: &[u64]) -> S::Words {
    let mut words = S::Words::ZERO;
    words.as_mut()[..S::facts().words()].copy_from_slice(state);
    words
}

/// The words that a state takes, of those that `to_words` gives.
#[inline(always)]
pub(crate) fn trimmed<S: Puzzle>(words: &S::Words) -> &[u64] {
    &words.as_ref()[..S::facts().words()]
}

/// The state with these words.
#[inline(always)]
pub(crate) fn typed<S: Puzzle>(state: &[u64]) -> S {
    S::from_words(packed::<S>(state))
}

/// What is known of `S`, with these names of fields and these roots, of which so many are starts.
pub(crate) fn spec<'a, S: Puzzle>(fields: &'a [&'a str], roots: &'a [Root<'a>], starts: usize) -> Spec<'a> {
    Spec {
        name: S::facts().name,
        fields,
        words: S::facts().words(),
        moves: S::facts().moves,
        move_names: S::MOVE_STARTS,
        most_tries: S::facts().most_tries,
        first_event: S::facts().first_event,
        fairness: S::facts().fairness,
        roots,
        starts,
        claims: S::CLAIMS,
        has_goal: S::facts().has_goal,
        has_cost: S::facts().has_cost,
        normalises: S::NORMALISES,
        has_estimate: S::facts().has_estimate,
        symmetry: S::SYMMETRY,
        by_classes: false,
    }
}

/// Calls `visit` with all that the generated code of `S` declares.
pub(crate) fn with_spec<S: Puzzle, T>(visit: impl FnOnce(&Spec<'_>) -> T) -> T {
    let starts = if S::STARTS_AT_LEVEL { &[] } else { S::STARTS };
    let words: Vec<_> = starts.iter().chain(S::LEVELS.iter().map(|level| &level.1)).map(|it| it.to_words()).collect();
    let root = |place: usize| {
        let level = place.checked_sub(starts.len());
        let source = level.and_then(|level| *S::LEVEL_SOURCES.get(level)?);
        let title = level.map_or("", |level| S::TITLES[level]);
        Root { state: words[place].as_ref(), level: level.map(|level| S::LEVELS[level].0), title, source }
    };
    let roots: Vec<_> = (0..words.len()).map(root).collect();
    let fields: Vec<_> = S::facts().fields.iter().map(|field| field.owner.name()).collect();
    visit(&spec::<S>(&fields, &roots, S::STARTS.len()))
}

impl Part {
    /// The text of this field of `state`.
    #[inline]
    pub(crate) fn show(&self, state: &[u64]) -> String {
        let (mut text, value) = (String::new(), Packed { layout: self.layout, words: state, at: self.first_bit() });
        self.printer().term(&mut text, &value).expect("a string takes any text");
        text
    }
}

/// The part of a budget of so many `bytes` that was spent.
pub(crate) fn spent(limit: Limit, bytes: u64) -> search::Limit {
    match limit {
        Limit::States(Size::MOST_NUMBERED) | Limit::Transitions(Size::MOST_NUMBERED) => {
            search::Limit::Stored(Size::MOST_NUMBERED)
        }
        Limit::States(states) => search::Limit::Expansions(states),
        Limit::Transitions(_) | Limit::Bytes(_) | Limit::Work | Limit::Count => search::Limit::Bytes(bytes),
    }
}

/// The generated code of `S`, with the goals and moves of `rules`.
pub(crate) struct Generated<'a, S, R> {
    rules: &'a R,
    watch: &'a mut dyn FnMut(&Progress),
    /// The faults met so far, by their sites.
    pub(crate) faults: Vec<Fault>,
    /// What requires that no answer depends on which member of a bag it takes, if claims are being checked.
    auditor: Option<Auditor>,
    tried: u64,
    puzzle: PhantomData<S>,
}

impl<'a, S: Puzzle> Generated<'a, S, AsWritten> {
    /// The rules as they are written, for checking their claims.
    #[cfg(feature = "std")]
    pub(crate) fn audited(watch: &'a mut dyn FnMut(&Progress)) -> Self {
        Self { auditor: S::AUDIT.map(|_| Auditor::default()), ..Self::new(&AsWritten, watch) }
    }
}

impl<'a, S: Puzzle, R: Rules<S>> Generated<'a, S, R> {
    pub(crate) fn new(rules: &'a R, watch: &'a mut dyn FnMut(&Progress)) -> Self {
        Self { rules, watch, faults: Vec::new(), auditor: None, tried: 0, puzzle: PhantomData }
    }

    #[cold]
    fn stop(&mut self, fault: Fault) -> Stop {
        self.faults.push(fault);
        let message = alloc::format!("{}, at `{}`", fault.kind(), fault.culprit());
        Stop::Fault(Box::new(analysis::Fault { kind: fault.kind(), message, site: self.faults.len() - 1 }))
    }

    fn audit(&mut self, task: Option<usize>, question: Question, arguments: Arguments<'_>) -> Result<(), Stop> {
        let (Some((tasks, mut run)), Some(auditor), Some(task)) = (S::AUDIT, &mut self.auditor, task) else {
            return Ok(());
        };
        let Err(finding) = auditor.audit(task, arguments, &mut run) else { return Ok(()) };
        let Finding::Pick(pattern, outcomes) = finding else { return Err(Stop::OutOfWork) };
        let message = pick_message(tasks.patterns[pattern], question, outcomes.as_deref(), self);
        Err(Stop::Fault(Box::new(analysis::Fault { kind: FaultKind::FirstMember, message, site: 0 })))
    }

    /// The answer of a test, once the `task` for it has passed the audit.
    #[inline(always)]
    fn audited_test(
        &mut self,
        answer: Result<bool, Fault>,
        task: impl Fn(Tasks<'_>) -> Option<usize>,
        arguments: Arguments<'_>,
    ) -> Result<bool, Stop> {
        let answer = answer.map_err(|fault| self.stop(fault))?;
        if let Some((tasks, _)) = S::AUDIT {
            self.audit(task(tasks), Question::Test, arguments)?;
        }
        Ok(answer)
    }

    fn outcome(&mut self, result: Result<S, Refusal>, out: &mut [u64]) -> Result<Outcome, Stop> {
        match result {
            Ok(state) => out.copy_from_slice(trimmed::<S>(&state.to_words())),
            Err(Refusal::Impossible) => return Ok(Outcome::Impossible),
            Err(Refusal::Inadmissible) => return Ok(Outcome::Inadmissible),
            Err(Refusal::Fault(fault)) => return Err(self.stop(fault)),
        }
        Ok(Outcome::Legal)
    }
}

impl<S: Puzzle, R: Rules<S>> Model for Generated<'_, S, R> {
    fn fill(&mut self, batch: &mut Batch) {
        batch.fill(self);
    }

    #[inline]
    fn expand(&mut self, words: &[u64], out: &mut Successors) -> Result<(), (u64, Stop)> {
        let (state, first) = (typed::<S>(words), out.len);
        let expansion = self.rules.expand(state, |edge| out.push(edge.mv, trimmed::<S>(&edge.to.to_words())));
        self.tried += u64::from(expansion.tried);
        if S::facts().has_cost {
            for (&mv, cost) in out.moves[first..out.len].iter().zip(&mut out.costs[first..]) {
                *cost = state.cost_at(mv).map_err(|fault| (mv, self.stop(fault)))?;
            }
        }
        if let Some(fault) = expansion.fault {
            return Err((expansion.last_move, self.stop(fault)));
        }
        let (Some((tasks, _)), Some(_)) = (S::AUDIT, &self.auditor) else { return Ok(()) };
        audit_moves(self, tasks.moves, (words, &out.moves[first..out.len]), Self::audit)
    }

    fn next_try(&mut self, state: &[u64], from: u64) -> Option<u64> {
        typed::<S>(state).next_try(from)
    }

    fn step(&mut self, state: &[u64], mv: u64, next: &mut [u64]) -> Result<Outcome, Stop> {
        self.outcome(typed::<S>(state).step_at(mv), next)
    }

    fn admit(&mut self, state: &[u64], admitted: &mut [u64]) -> Result<Outcome, Stop> {
        let outcome = self.outcome(typed::<S>(state).admit(), admitted)?;
        if let Some((tasks, _)) = S::AUDIT {
            self.audit(tasks.admiss, Question::Admiss, (state, 0, &[]))?;
        }
        Ok(outcome)
    }

    #[inline]
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Stop> {
        self.audited_test(self.rules.is_goal(typed(state)), |tasks| tasks.goal, (state, 0, &[]))
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Option<u64>, Stop> {
        typed::<S>(state).estimate().map_err(|fault| self.stop(fault))
    }

    #[inline]
    fn matches(&mut self, claim: usize, clause: Clause, state: &[u64]) -> Result<bool, Stop> {
        let answer = typed::<S>(state).claim_matches(claim, clause as usize);
        self.audited_test(answer, |tasks| tasks.claims[claim][clause as usize], (state, 0, &[]))
    }

    #[inline]
    fn matches_step(&mut self, claim: usize, state: &[u64], mv: u64, next: &[u64]) -> Result<bool, Stop> {
        let answer = typed::<S>(state).claim_matches_step(claim, mv, typed(next));
        self.audited_test(answer, |tasks| tasks.claims[claim][0], (state, mv, next))
    }

    fn show_fields(&mut self, state: &[u64]) -> Vec<String> {
        S::facts().fields.iter().map(|field| field.show(state)).collect()
    }

    fn show_move(&mut self, mv: u64) -> String {
        S::move_at(mv).to_string()
    }

    fn show_board(&mut self, state: &[u64]) -> Option<String> {
        crate::boards::draw(typed::<S>(state))
    }

    fn advance(&mut self, _: usize, _: usize, progress: &Progress) -> bool {
        (self.watch)(&Progress { tried: self.tried, ..*progress });
        true
    }
}

impl<S: Puzzle, K: KeyStore<S::Words>> Store for StateTable<S, K> {
    fn count(&self) -> usize {
        self.len()
    }

    fn bytes_per_state(&self) -> usize {
        self.bytes() / self.len().max(1)
    }

    fn peak_bytes_per_state(&self) -> usize {
        self.peak_bytes_per_state()
    }

    fn intern(&mut self, states: &[u64], nodes: &mut [u32]) {
        // A run of wide states would fill the stack.
        let (words, mut run) = (S::facts().words(), alloc::vec![S::Words::ZERO; RUN.min(nodes.len())]);
        for (states, nodes) in states.chunks(RUN * words).zip(nodes.chunks_mut(RUN)) {
            run.iter_mut().zip(states.chunks_exact(words)).for_each(|(slot, state)| *slot = packed::<S>(state));
            self.insert_run(&run[..nodes.len()]);
            if let Some(numbers) = self.known_numbers() {
                nodes.copy_from_slice(&numbers[..nodes.len()]);
            }
        }
    }

    fn find(&self, state: &[u64]) -> Option<u32> {
        Self::find(self, typed(state))
    }

    fn read(&self, first: usize, states: &mut [u64]) {
        let (words, mut read) = (S::facts().words(), Vec::new());
        Self::read(self, first, states.len() / words, &mut read);
        for (state, read) in states.chunks_exact_mut(words).zip(&read) {
            state.copy_from_slice(trimmed::<S>(read));
        }
    }
}
