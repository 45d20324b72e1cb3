//! Grows the databases of a domain by steps, each of which is planned, and priced, before it is taken.

use std::sync::Arc;
use std::vec::Vec;

use super::database::{Abstraction, Partitioning};
use super::goals::Board;
use super::heuristic::{Heuristic, Sum, samples};
use super::patterns::Pattern;
use super::symmetry::Symmetry;

/// Up to this much work, a step is taken with every partitioning, and the best is kept.
const TRIAL_WORK: u64 = 8_000_000;

/// Some more databases.
pub struct Step {
    /// The most pieces in a pattern. Unless that has grown, they join the present databases.
    size: usize,
    /// Each partitioning to be tried, with its patterns.
    options: Vec<(Partitioning, Vec<Pattern>)>,
    pub work: u64,
    /// The most bytes that the databases take, the present ones too, while it is taken.
    pub bytes: u64,
}

/// The databases so far, and the bound that they give.
pub struct Selection<const N: usize, const L: usize> {
    symmetries: Vec<Symmetry<N>>,
    size: usize,
    partitioning: Partitioning,
    /// How many times the pieces are covered by patterns.
    covers: usize,
    sums: Vec<Sum<N>>,
    pub heuristic: Option<Arc<Heuristic<N, L>>>,
}

impl<const N: usize, const L: usize> Selection<N, L> {
    pub fn new(abstraction: Abstraction<N>) -> Self {
        Self {
            symmetries: abstraction.symmetries(),
            size: 0,
            partitioning: Partitioning::Whole,
            covers: 0,
            sums: Vec::new(),
            heuristic: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.sums.iter().flatten().map(|database| database.entries.len() as u64).sum()
    }

    /// The next step that fits in `bytes`: a second cover, else larger patterns, else one more cover.
    pub fn next_step(&self, abstraction: Abstraction<N>, bytes: u64) -> Option<Step> {
        let pieces = abstraction.wanted_pieces().len();
        if self.size >= pieces {
            return None;
        }
        let plan = |size, partitionings: &[Partitioning]| self.plan(abstraction, size, partitionings);
        let fits = |step: &Step| step.bytes <= bytes;
        let cover = || {
            let (lanes, step) = (self.heuristic.as_ref()?.lanes.len(), plan(self.size, &[self.partitioning])?);
            (lanes + step.options[0].1.len() <= L && self.covers < L).then_some(step)
        };
        let larger = || {
            let size = (self.size + 1).max(2).min(pieces);
            let partitionings = match Partitioning::Each.per_move(abstraction.automaton) {
                _ if size == pieces => return plan(size, &[Partitioning::Whole]),
                1 => &[Partitioning::Leader, Partitioning::Whole][..],
                _ => &[Partitioning::Leader, Partitioning::Each, Partitioning::Whole],
            };
            let trial = plan(size, partitionings).filter(|trial| trial.work <= TRIAL_WORK || self.size == 0);
            trial.filter(fits).or_else(|| plan(size, &[self.partitioning]))
        };

        let second = (self.covers == 1).then(cover).flatten().filter(|step| step.work > TRIAL_WORK);
        second.filter(fits).or_else(|| larger().filter(fits)).or_else(|| cover().filter(fits))
    }

    fn plan(&self, abstraction: Abstraction<N>, size: usize, partitionings: &[Partitioning]) -> Option<Step> {
        let kept = self.sums.iter().flatten().filter(|_| size == self.size);
        let earlier: Vec<&Pattern> = kept.map(|database| &database.pattern).collect();
        let (mut options, mut work, mut bytes, mut queues) = (Vec::new(), 0, self.bytes(), Vec::new());
        for &partitioning in partitionings {
            let mut patterns: Vec<Pattern> = Vec::new();
            for pattern in abstraction.patterns(size, partitioning, &earlier).into_iter().take(L) {
                let is_twin = |other: &Pattern| self.are_twins(&pattern, other);
                if partitioning != Partitioning::Whole || !patterns.iter().chain(earlier.iter().copied()).any(is_twin) {
                    let size = abstraction.size(&pattern)?;
                    (work, bytes) = (work + size.work, bytes + size.entries);
                    queues.push(size.queue);
                    patterns.push(pattern);
                }
            }
            options.push((partitioning, patterns));
        }
        bytes += queues.iter().max()?;
        Some(Step { size, options, work, bytes })
    }

    /// Whether the database of one pattern can stand in for that of the other.
    fn are_twins(&self, a: &Pattern, b: &Pattern) -> bool {
        self.symmetries.iter().any(|symmetry| a.iter().all(|&piece| b.contains(&symmetry.pieces[usize::from(piece)])))
    }

    /// Takes `step`. Bounds are compared on boards that `start` leads to.
    pub fn take(&mut self, step: &Step, abstraction: Abstraction<N>, start: &Board<N>, threads: usize) {
        let (automaton, joins) = (abstraction.automaton, step.size == self.size);
        let samples = samples(automaton, start);
        let options = step.options.iter().map(|&(partitioning, ref patterns)| {
            let databases =
                patterns.iter().map(|pattern| Arc::new(abstraction.database(pattern, partitioning, threads)));
            let databases: Sum<N> = databases.collect();
            let mut sums = if joins { self.sums.clone() } else { Vec::new() };
            sums.extend(databases.chunks(if partitioning == Partitioning::Whole { 1 } else { L }).map(<[_]>::to_vec));
            (
                Heuristic::new(automaton, &sums, partitioning.per_move(automaton), &self.symmetries, &samples),
                partitioning,
                sums,
            )
        });
        let Some((heuristic, partitioning, sums)) = options.max_by_key(|(heuristic, ..)| heuristic.score) else {
            return;
        };
        self.covers = if joins { self.covers + 1 } else { 1 };
        (self.size, self.partitioning, self.sums, self.heuristic) =
            (step.size, partitioning, sums, Some(Arc::new(heuristic)));
    }
}
