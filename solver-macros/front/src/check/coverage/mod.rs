//! Proves that a function is exhaustive, and finds the sentences that earlier ones shadow.
//!
//! Both ask one question: is there a value that this pattern matches and no earlier one does? A sentence with
//! no such value is shadowed. The function is exhaustive if a catch-all written after its last sentence would be.
//!
//! # The search
//!
//! Each pattern becomes a *row* of tests, in the order of the positions that they look at. A variable tests
//! nothing, so a row is short even if the state has hundreds of cells. The search takes the first position that
//! any row tests, and splits the values there into *classes* that no row can tell apart:
//!
//! - an atom: the atoms that the same rows name, and all the others together;
//! - a union: its symbols, and each of its records;
//! - a sequence: ranges of lengths. In each, a row's tests of the contents take the place of its test of the
//!   bracket. A length is a class of its own only if tests from the front and from the back can meet in it;
//! - a bag: ranges of sizes and then, for each member that a row names, ranges of its number of copies. A class is
//!   left out if the copies so far could not add up to the size.
//!
//! It follows each class with the rows that pass. When the first row has no test left, the classes chosen on the
//! way describe values that it is the first to match. For the added catch-all they are a *gap*, and give the witness.
//!
//! Take `F(L | R, [0..=9; ..=5])` with these sentences, and the added row `?`:
//!
//! ```text
//! 1  L (e._)        position 0   position 1     first of its contents
//! 2  s._ (0 e._)    R: 2 3 ?     empty: 3 ?                              3 is first
//! 3  R ()                        1..=5: 2 ?     not 0: ?                 a gap: R (1)
//! 4  L (7)                                      0: 2                     2 is first
//! ?                 L: 1                                                 1 is first, and hides 2, 4 and ?
//! ```
//!
//! Sentence 4 is never first, so it is shadowed, and `R (1)` is matched by no sentence.
//!
//! # What keeps it small
//!
//! The problem is NP-hard, so steps are counted and bounded. Two things keep real tables far below the bound.
//! A row is *wanted* only until it has been first once, and a branch with no wanted row is left. And where one
//! class passes no test, a row that does not test that position does at least as well there as in any other
//! class, so it is wanted only there. The second idea is that of rustc's `usefulness.rs`.
//!
//! # Sentences that are not counted
//!
//! A sentence that may refuse a value which its row passes hides nothing: see [`uncounted`]. Its row is still
//! searched for, since the sentence is shadowed if even its row is. One whose conditions cannot fail counts toward
//! exhaustiveness but shadows nothing, since a variant's bounds may let them fail.

mod bags;
mod repeats;
mod rows;
mod search;
mod uncounted;
mod witness;

use std::rc::Rc;

pub use repeats::repeats;

use super::declared::{Declared, state_is_known};
use super::fit::includes;
use super::infer::{self, Trial};
use super::shape::{RunShape, TermShape};
use search::{Gap, OutOfSteps, Question, WitnessSearch};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{CurrentState, FunctionId, Role, Rules, Sentence, TermKind};
use solver_model::tokens::Source;
use uncounted::Reason;

/// The steps that one search may take, besides [`STEPS_PER_TOKEN`].
const STEPS: u64 = 4_000_000;
const STEPS_PER_TOKEN: u64 = 32;

/// How many gaps, and how many values from each, are tried on the sentences that were not counted.
const GAPS: usize = 16;
const SAMPLES: u64 = 24;

/// The most terms in a value whose state is written by name. That lists them all.
const NAMED_TERMS: i64 = 1 << 16;

/// How many uncounted sentences an error lists.
const LISTED: usize = 4;

/// The sentences of one function, ready to be searched.
pub struct Table<'a> {
    rules: &'a Rules,
    declared: &'a Declared,
    function: FunctionId,
    sentences: Vec<&'a Sentence>,
    /// Each pattern in brackets, so that it is one term. The last is the added catch-all.
    patterns: Vec<TermShape>,
    /// Why each sentence is not counted.
    reasons: Vec<Option<Reason>>,
    /// The types of the argument, likewise in brackets.
    arguments: Vec<TermShape>,
    /// The steps taken so far.
    pub steps: u64,
}

impl<'a> Table<'a> {
    pub fn new(rules: &'a Rules, declared: &'a Declared, function: FunctionId, sentences: &[&'a Sentence]) -> Self {
        let rows = sentences.iter().map(|it| infer::row(declared, &it.clause).unwrap_or_else(RunShape::anything));
        let patterns = rows.map(|row| TermShape::Sequence(Rc::new(row))).chain([TermShape::Any]).collect();
        let reasons = sentences.iter().map(|sentence| uncounted::reason(&sentence.clause)).collect();
        let arguments = declared.runs(declared.subject(function)).iter().cloned().map(TermShape::Sequence).collect();
        Self { rules, declared, function, sentences: sentences.to_vec(), patterns, reasons, arguments, steps: 0 }
    }

    /// For each sentence, whether earlier ones shadow it. None is said to be if that takes too long to tell.
    pub fn shadowed(&mut self) -> Vec<bool> {
        let count = self.sentences.len();
        self.search(Question::Shadowed, false).map_or_else(
            |OutOfSteps| vec![false; count],
            |(mut unseen, _)| {
                unseen.truncate(count);
                unseen
            },
        )
    }

    /// Proves that the function is exhaustive, now that so many of its sentences are `dropped`.
    pub fn exhaustive(&mut self, source: &Source, dropped: usize) -> Result<(), Diagnostic> {
        let function = &self.rules.functions[self.function];
        let (name, span) = (&function.name.text, function.name.span);
        self.count_sure_sentences();
        let error = match self.gaps(1, false) {
            Ok(gaps) if gaps.is_empty() => return Ok(()),
            Ok(gaps) => match self.witness() {
                Some(value) => {
                    Diagnostic::error(span, format!("`{name}` is not exhaustive: no sentence matches {value}"))
                }
                None => {
                    let value = self.quote(&witness::sample(&gaps[0], 0), Some(&gaps[0]));
                    let message =
                        format!("`{name}` is not provably exhaustive: no sentence that counts matches {value}");
                    self.list_uncounted(Diagnostic::error(span, message), &gaps[0], source)
                }
            },
            Err(OutOfSteps) => {
                let message = format!("`{name}` is too intricate to prove exhaustive");
                Diagnostic::error(span, message)
                    .note(format!("the proof stopped at its limit of {} steps", self.limit()))
            }
        };
        let error = match dropped {
            0 => error,
            _ => error.note(format!("the variant's types rule out {dropped} of the sentences that it inherits")),
        };
        Err(error.help(match function.role {
            Role::Try => "to make every other move impossible, end it with `e._ = Imposs;`",
            Role::Admiss => {
                "end it with `e.state = e.state;` to admit every other state, or `e._ = Imposs;` to refuse it"
            }
            Role::Estimate => "to claim nothing of every other state, end it with `e._ = 0;`",
            Role::Cost => "to give every other move a cost, end it with a sentence such as `e._ = 1;`",
            _ => "add the missing sentences, or end it with a catch-all such as `e._ = Imposs;`",
        }))
    }

    /// Counts the sentences that cannot fail once their rows pass, unless a catch-all makes that needless.
    fn count_sure_sentences(&mut self) {
        if let ([.., last, _], Some(None)) = (&self.patterns[..], self.reasons.last())
            && self.arguments.iter().all(|argument| includes(last, argument))
        {
            return;
        }
        let subject = self.declared.subject(self.function);
        for ((sentence, pattern), reason) in self.sentences.iter().zip(&self.patterns).zip(&mut self.reasons) {
            if matches!(reason, Some(Reason::Condition(_) | Reason::Lookup(_)))
                && uncounted::has_exact_row(&sentence.clause)
                && pattern
                    .contents()
                    .is_some_and(|row| infer::cannot_fail(self.declared, &sentence.clause, subject, row))
            {
                *reason = None;
            }
        }
    }

    /// A value that surely no sentence matches.
    fn witness(&mut self) -> Option<String> {
        if let Some(gap) = self.gaps(1, true).ok()?.first() {
            return Some(self.quote(&witness::sample(gap, 0), Some(gap)));
        }
        let gaps = self.gaps(GAPS, false).ok()?;
        let uncounted: Vec<_> = self.uncounted().map(|(sentence, _)| sentence).collect();
        let trial = Trial::new(self.rules, self.declared);
        let mut values = (0..SAMPLES).flat_map(|seed| gaps.iter().map(move |gap| witness::sample(gap, seed)));
        let value = values.find(|value| uncounted.iter().all(|it| trial.refuses(self.function, &it.clause, value)))?;
        Some(self.quote(&value, None))
    }

    /// `value`, written as the function's own patterns are. It stands for all of its `gap`, if that is given.
    fn quote(&self, value: &RunShape, gap: Option<&Gap>) -> String {
        let mut terms = self.sentences.iter().flat_map(|sentence| &sentence.clause.pattern.terms);
        let has_names = terms.any(|term| matches!(term.kind, TermKind::State(_))) && state_is_known(self.rules);
        let first = match self.rules.functions[self.function].state {
            CurrentState::Given if has_names => value.length.min as usize - self.rules.state.entries.len(),
            CurrentState::Argument(first) if has_names && value.length.max <= NAMED_TERMS => first,
            _ => return witness::quote(self.rules, value),
        };
        witness::quote_by_name(self.rules, value, first, gap)
    }

    fn uncounted(&self) -> impl Iterator<Item = (&'a Sentence, Reason)> {
        self.sentences.iter().zip(&self.reasons).filter_map(|(sentence, reason)| Some((*sentence, (*reason)?)))
    }

    /// Says why the sentences that may match the value in `gap` were not counted.
    fn list_uncounted(&self, mut error: Diagnostic, gap: &Gap, source: &Source) -> Diagnostic {
        let (value, trial) = (witness::sample(gap, 0), Trial::new(self.rules, self.declared));
        let near: Vec<_> =
            self.uncounted().filter(|(it, _)| !trial.refuses(self.function, &it.clause, &value)).collect();
        for (sentence, reason) in near.iter().take(LISTED) {
            let pattern = source.text(sentence.clause.pattern.span);
            error =
                error.note(format!("the sentence for `{pattern}` is not counted, because {}", reason.words(source)));
        }
        if near.len() > LISTED { error.note(format!("nor are {} more", near.len() - LISTED)) } else { error }
    }

    fn gaps(&mut self, most: usize, count_all: bool) -> Result<Vec<Gap>, OutOfSteps> {
        Ok(self.search(Question::Gaps(most), count_all)?.1)
    }

    /// Which rows were wanted but never first, and the gaps found.
    fn search(&mut self, question: Question, count_all: bool) -> Result<(Vec<bool>, Vec<Gap>), OutOfSteps> {
        let counted: Vec<_> = self.reasons.iter().map(Option::is_none).chain([true]).collect();
        let mut search =
            WitnessSearch::new(question, counted.len(), (!count_all).then_some(&counted[..]), self.limit());
        let outcome = self.arguments.iter().try_for_each(|argument| search.run(&self.patterns, argument));
        self.steps += search.steps;
        for &sentence in search.too_wide.iter().filter(|_| !count_all && matches!(question, Question::Gaps(_))) {
            self.reasons[sentence] = Some(Reason::WideBag);
        }
        outcome.map(|()| (search.wanted, search.gaps))
    }

    fn limit(&self) -> u64 {
        let tokens = self.sentences.iter().map(|sentence| u64::from(sentence.span.last - sentence.span.first));
        STEPS + STEPS_PER_TOKEN * tokens.sum::<u64>()
    }
}
