//! What a check gives.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::{error::Error, fmt};
use std::sync::{Mutex, PoisonError};

use solver_analysis::{Culprit, Ending, Failure, Progress, Proof, Spec};
use solver_core::words::{count, grouped};

use crate::Puzzle;
use crate::search::space::adapters::typed;

/// The size of a graph in which every claim holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Report {
    /// How many states there are.
    pub states: u64,
    /// How many of them were kept: one for each class, if the rules are `symmetric` and that was used, and else all.
    pub classes: u64,
    /// How many legal moves they have, events among them.
    pub transitions: u64,
    /// How many moves the farthest state that a start leads to lies from the nearest start.
    pub depth: u64,
    /// The names of the moves and events that are legal in no state. It is empty if levels were only searched.
    pub unused_moves: &'static [&'static str],
    /// The assertions that hold but test nothing, as they are written: a `whenever` never begins, or a loop has no turn.
    pub vacuous_claims: &'static [&'static str],
    /// Whether the levels were only searched, so that the counts are of what those searches met.
    pub is_partial: bool,
    /// Whether there is a `bound`, outside which nothing is proved or counted.
    pub is_bounded: bool,
    /// Why symmetry was not used, although the state has a `symmetric` type.
    pub why_no_symmetry: Option<&'static str>,
    /// Those of the unused moves that are not marked `#[allow(unused)]`.
    suspect_moves: &'static [&'static str],
    /// How many claims hold.
    pub(crate) claims: u64,
    /// Whether a level is claimed to be `unsolvable`.
    pub(crate) has_lost_levels: bool,
}

impl Report {
    /// The figures so far.
    pub(super) fn new(progress: &Progress) -> Self {
        let (states, transitions) = progress.true_counts();
        // Classes that are found are counted only when they are expanded.
        let [states, transitions] =
            [states.max(progress.states.into()), transitions].map(|it| it.try_into().unwrap_or(u64::MAX));
        Self { states, classes: progress.states, transitions, depth: progress.depth, ..Self::default() }
    }

    /// That of a proof with no failure.
    pub(super) fn of(spec: &Spec<'_>, proof: &Proof, is_partial: bool) -> Self {
        let unused = proof.unused_moves.iter().flatten().map(|&name| spec.move_names[name]);
        let mut vacuous: Vec<_> = proof.warnings.iter().filter_map(|warning| claim_text(spec, warning)).collect();
        vacuous.dedup();
        Self {
            unused_moves: kept(&Vec::from_iter(unused.clone().map(|(name, ..)| name))),
            suspect_moves: kept(&Vec::from_iter(unused.filter_map(|(name, _, allowed)| (!allowed).then_some(name)))),
            vacuous_claims: kept(&vacuous),
            why_no_symmetry: proof.why_no_symmetry,
            is_partial,
            is_bounded: spec.has_bound(),
            claims: spec.claims.iter().filter(|claim| claim.kind.is_assertion()).count() as u64,
            has_lost_levels: (0..spec.roots.len()).any(|root| spec.may_be_lost(root)),
            ..Self::new(&proof.progress)
        }
    }

    /// Each unused move of the module `name` that is not allowed to be, and each vacuous claim, with its warning.
    pub(crate) fn each_warning(&self, name: &str) -> Vec<(&'static str, String)> {
        let (mut all, within) = (Vec::new(), if self.is_bounded { " within the bound" } else { "" });
        for &mv in self.suspect_moves {
            all.push((mv, format!("the move `{mv}` is not legal in any state of `{name}`{within}")));
        }
        for &claim in self.vacuous_claims {
            all.push((claim, format!("`assert {claim};` tests nothing in `{name}`{within}")));
        }
        all
    }

    /// A line for each of those.
    pub(crate) fn warnings(&self, name: &str) -> String {
        self.each_warning(name).iter().fold(String::new(), |text, (_, warning)| text + "warning: " + warning + "\n")
    }
}

/// `texts`, for as long as the process lasts, so that a report is `Copy`. Equal lists share one copy.
fn kept(texts: &[&str]) -> &'static [&'static str] {
    static LISTS: Mutex<Vec<&'static [&'static str]>> = Mutex::new(Vec::new());
    let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
    lists.iter().copied().find(|&list| list == texts).unwrap_or_else(|| {
        let list = &*texts.iter().map(|&text| &*Box::leak(Box::<str>::from(text))).collect::<Vec<_>>().leak();
        lists.push(list);
        list
    })
}

fn claim_text<'a>(spec: &Spec<'a>, failure: &Failure) -> Option<&'a str> {
    let (Culprit::Claim(claim) | Culprit::Move(claim, _)) = failure.culprit else { return None };
    Some(spec.claims[claim].text)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, transitions) = (count(self.states, "state"), count(self.transitions, "transition"));
        let within = if self.is_bounded { ", within the bound" } else { "" };
        if self.is_partial {
            return write!(f, "searches met {states}{within}");
        }
        states.fmt(f)?;
        if self.classes < self.states {
            write!(f, " in {} class{}", grouped(self.classes), if self.classes == 1 { "" } else { "es" })?;
        }
        write!(f, ", {transitions}, depth {}{within}", grouped(self.depth))?;
        self.why_no_symmetry.iter().try_for_each(|why| write!(f, "; symmetry was not used, because {why}"))
    }
}

/// Why a [`Check`](crate::Check) did not pass.
///
/// It prints as the compiler's error would, with the claim that failed. If several things were found wrong it prints
/// them all, and its methods speak of the first, which is a false claim if there is one. [`each`](Self::each) parts them.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation<S: Puzzle> {
    pub(crate) failures: Vec<Failure>,
    /// The claim and the level of each failure.
    subjects: Vec<[Option<String>; 2]>,
    unchecked: Vec<String>,
    moves: Vec<S::Move>,
    states: Vec<S>,
}

/// What kind of thing a [`Violation`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViolationKind {
    /// A claim is false, a start or a level cannot be won, or `Estimate` is too high.
    Refuted,
    /// The rules went wrong.
    Fault,
    /// The budget ran out first, so the claims may still hold.
    OverBudget,
}

impl<S: Puzzle> Violation<S> {
    /// There must be a failure.
    pub(super) fn of(spec: &Spec<'_>, Proof { mut failures, unchecked, .. }: Proof) -> Self {
        let (subjects, unchecked) = name_subjects(spec, &mut failures, &unchecked);
        Self::new(failures, subjects, unchecked)
    }

    fn new(failures: Vec<Failure>, subjects: Vec<[Option<String>; 2]>, unchecked: Vec<String>) -> Self {
        let (moves, states) = failures[0].trace.as_ref().map_or_else(Default::default, |trace| {
            let states = (0..=trace.moves.len()).map(|moves| typed::<S>(trace.state(moves)));
            (trace.moves.iter().map(|&mv| S::move_at(mv)).collect(), states.collect())
        });
        Self { failures, subjects, unchecked, moves, states }
    }

    /// Each thing that was found wrong, as a violation of its own, with its own trace.
    pub fn each(&self) -> impl ExactSizeIterator<Item = Self> + '_ {
        let all = self.failures.iter().zip(&self.subjects);
        all.map(|(failure, subject)| Self::new([failure.clone()].into(), [subject.clone()].into(), Vec::new()))
    }

    /// What follows `assert` in the claim that failed, if one did.
    pub fn claim(&self) -> Option<&str> {
        self.subjects[0][0].as_deref()
    }

    /// The name of the level that is at fault or where the trace begins, if there is one.
    pub fn level(&self) -> Option<&str> {
        self.subjects[0][1].as_deref()
    }

    /// What follows `assert` in each claim that was neither proved nor refuted when the check ended.
    pub fn unchecked(&self) -> &[String] {
        &self.unchecked
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ViolationKind {
        kind_of(&self.failures[0])
    }

    /// Every move of the trace, those of its loop too. There are none if no trace shows the violation.
    pub fn moves(&self) -> &[S::Move] {
        &self.moves
    }

    /// The start or level at which the trace begins, and the state after each move; none if there is no trace.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// For a claim about runs, how many moves come before the loop that the run repeats for ever. If that is all of
    /// them, the run stays in its last state.
    pub fn loop_start(&self) -> Option<usize> {
        match self.failures[0].trace.as_ref()?.ending {
            Ending::Stops => None,
            Ending::Pauses => Some(self.moves.len()),
            Ending::Loops(moves) => Some(moves),
        }
    }
}

impl<S: Puzzle> fmt::Display for Violation<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_violation(f, &self.failures, &self.subjects, &self.unchecked)
    }
}

fn write_violation(
    f: &mut fmt::Formatter<'_>,
    failures: &[Failure],
    subjects: &[[Option<String>; 2]],
    unchecked: &[String],
) -> fmt::Result {
    for (place, (failure, [claim, _])) in failures.iter().zip(subjects).enumerate() {
        let mut failure = failure.clone();
        claim.iter().for_each(|claim| failure.notes.insert(0, format!("the assertion is `{claim}`")));
        write!(f, "{}{failure}", if place == 0 { "" } else { "\n\n" })?;
    }
    if !unchecked.is_empty() {
        write!(f, "\n\nthe check ended there, and left unchecked:")?;
    }
    unchecked.iter().try_for_each(|claim| write!(f, "\n  assert {claim};"))
}

fn kind_of(failure: &Failure) -> ViolationKind {
    match failure.culprit {
        Culprit::Claim(_) | Culprit::Move(..) | Culprit::Root(_) | Culprit::Goal | Culprit::Estimate => {
            ViolationKind::Refuted
        }
        Culprit::Fault(..) | Culprit::Admiss => ViolationKind::Fault,
        Culprit::Limit(..) => ViolationKind::OverBudget,
    }
}

/// Puts the false claims first among `failures`. Gives the claim and the level of each, and those of the `open` claims
/// that have not failed.
fn name_subjects(
    spec: &Spec<'_>,
    failures: &mut Vec<Failure>,
    open: &[usize],
) -> (Vec<[Option<String>; 2]>, Vec<String>) {
    // An assertion with a `for` is a claim for each of its ways, and the first that fails speaks for all.
    let mut told = Vec::new();
    failures.retain(|failure| {
        let assertion = claim_text(spec, failure).map(|text| (text, failure.level));
        let is_new = assertion.is_none() || !told.contains(&assertion);
        told.push(assertion);
        is_new
    });
    let (refuted, others): (Vec<_>, _) = failures.drain(..).partition(|it| kind_of(it) == ViolationKind::Refuted);
    *failures = [refuted, others].concat();
    let subject = |failure: &Failure| {
        let root = match failure.culprit {
            Culprit::Root(root) | Culprit::Limit(_, Some(root)) => Some(root),
            _ => failure.level.or(failure.trace.as_ref().map(|trace| trace.root)),
        };
        [claim_text(spec, failure), root.and_then(|root| spec.roots[root].level)].map(|text| text.map(String::from))
    };
    let has_failed = |text: &&str| failures.iter().any(|failure| claim_text(spec, failure) == Some(text));
    let mut unchecked: Vec<_> = open.iter().map(|&claim| spec.claims[claim].text).collect();
    unchecked.dedup();
    (
        failures.iter().map(subject).collect(),
        unchecked.into_iter().filter(|it| !has_failed(it)).map(String::from).collect(),
    )
}

/// The same as `Display`, so that `unwrap` and `?` in a test show the trace in lines.
impl<S: Puzzle> fmt::Debug for Violation<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Puzzle> Error for Violation<S> {}
