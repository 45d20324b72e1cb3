//! Remembers what `Estimate` gave, for states that differ only in fields that it never reads.
//!
//! An estimate is often the dearest part of the rules, and blind to the field that changes most, such as where the
//! player stands.

use solver_analysis::{Store, WordStore};
use solver_core::bits::put;
use solver_model::rules::{Callee, FunctionId, Role, Rules, Sentence, TermKind};

use crate::interpret::{Machine, Stop};

/// The most estimates that are remembered at once.
const MOST_REMEMBERED: usize = 1 << 18;
/// The work charged for looking one up.
const LOOKUP_WORK: u64 = 40;

/// The estimates of some states, each with its unread fields cleared.
pub struct EstimateCache {
    /// Each word that has unread bits, and the mask of its other bits.
    masks: Box<[(usize, u64)]>,
    key: Box<[u64]>,
    keys: WordStore,
    estimates: Vec<Option<u64>>,
}

impl EstimateCache {
    /// An empty cache, if `rules` have an `Estimate` that is sure not to read some field.
    pub fn new(rules: &Rules) -> Option<Self> {
        let (read, words) = (read_fields(rules, rules.function(&Role::Estimate)?)?, rules.state_words());
        let mut unread = vec![0; words];
        for ((ty, at), _) in rules.field_places().zip(read).filter(|(_, is_read)| !is_read) {
            (at..at + ty.bits()).for_each(|bit| put(&mut unread, bit, 1, 1));
        }
        let masks: Box<[_]> = (0..words).filter(|&word| unread[word] != 0).map(|word| (word, !unread[word])).collect();
        let (key, keys) = (unread.into(), WordStore::new(words));
        (!masks.is_empty()).then_some(Self { masks, key, keys, estimates: Vec::new() })
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.keys = WordStore::new(self.key.len());
        self.estimates.clear();
    }

    /// What `machine` gives as the estimate of `state`.
    pub fn estimate(&mut self, machine: &mut Machine, state: &[u64]) -> Result<Option<u64>, Stop> {
        machine.work += LOOKUP_WORK;
        self.key.copy_from_slice(state);
        let (mut masks, mut number) = (&*self.masks, [0]);
        while let [(word, mask), later @ ..] = masks {
            self.key[*word] &= *mask;
            masks = later;
        }
        self.keys.intern(&self.key, &mut number);
        if let Some(known) = self.estimates.get(number[0] as usize) {
            return Ok(*known);
        }
        let answer = machine.estimate(state);
        match answer {
            Ok(estimate) if self.estimates.len() < MOST_REMEMBERED => self.estimates.push(estimate),
            _ => self.clear(),
        }
        answer
    }
}

/// Whether `estimate`, or any function that it calls, may read each field; `None` if it may read all.
fn read_fields(rules: &Rules, estimate: FunctionId) -> Option<Vec<bool>> {
    let mut reads_all = !rules.functions[estimate].sentences.iter().all(takes_state_by_name);
    let (mut read, mut reached, mut next) = (vec![false; rules.state.entries.len()], vec![estimate], 0);
    while let Some(&function) = reached.get(next) {
        for sentence in &rules.functions[function].sentences {
            sentence.walk(&mut |term| match &term.kind {
                TermKind::Field(field) => read[*field] = true,
                TermKind::State(parts) if sentence.matches_with(term) => {
                    parts.iter().for_each(|part| read[part.field] = true);
                }
                TermKind::State(_) => reads_all = true,
                TermKind::Call(call) => match call.callee {
                    Callee::Function(callee) if !reached.contains(&callee) => reached.push(callee),
                    _ => {}
                },
                _ => {}
            });
        }
        next += 1;
    }
    (!reads_all).then_some(read)
}

/// Whether its pattern is `{ … }` or `e._`, and so sees no field that it does not name.
fn takes_state_by_name(sentence: &Sentence) -> bool {
    let [only] = &sentence.clause.pattern.terms[..] else { return false };
    match only.kind {
        TermKind::Variable(variable) => sentence.clause.variables[variable].name == "e._",
        _ => matches!(only.kind, TermKind::State(_)),
    }
}
