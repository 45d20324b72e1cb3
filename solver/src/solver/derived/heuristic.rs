//! A lower bound on the moves left: the greatest of several sums of pattern databases. It grows by steps.

use core::ops::Range;
use std::sync::Arc;
use std::vec::Vec;

use super::database::{Abstraction, Charge, Database};
use super::goals::Board;
use super::patterns::{Pattern, Random};
use super::threads;

/// Up to this much work, a step is made with every charge, and the best is kept.
const TRIAL_WORK: u64 = 8_000_000;
/// How many boards are drawn to compare charges, and how many moves apart.
const SAMPLES: (usize, usize) = (256, 16);

/// The next step: some more databases.
pub struct Step {
    size: usize,
    /// Each charge to be tried, with its patterns.
    options: Vec<(Charge, Vec<Pattern>)>,
    /// Whether they join the present databases, or replace them.
    joins: bool,
    pub work: u64,
    /// The most bytes that the databases take, the present ones too, while it is made.
    pub bytes: u64,
}

/// At most `L` databases, each in a *lane* of a vector of indexes.
pub struct Heuristic<const N: usize, const L: usize> {
    /// The most pieces in a pattern.
    size: usize,
    charge: Charge,
    /// How many times the pieces are covered.
    covers: usize,
    pub databases: Vec<Arc<Database<N>>>,
    /// The lanes that may be added.
    pub sums: Vec<Range<usize>>,
    /// The most by which a move lowers a sum.
    pub per_move: u32,
    /// For each piece and cell, what it adds to each index.
    pub offsets: Vec<[[u32; L]; N]>,
}

impl<const N: usize, const L: usize> Heuristic<N, L> {
    /// The bound that is always zero.
    pub fn new() -> Self {
        let (databases, sums, offsets) = (Vec::new(), Vec::new(), std::vec![[[0; L]; N]; N]);
        Self { size: 0, charge: Charge::Whole, covers: 0, databases, sums, per_move: 1, offsets }
    }

    pub fn bytes(&self) -> u64 {
        self.databases.iter().map(|database| database.entries.len() as u64).sum()
    }

    /// The indexes of a board, less its control.
    pub fn indexes(&self, pieces: &[u8; N]) -> [u32; L] {
        let offsets =
            pieces.iter().enumerate().filter_map(|(cell, &piece)| Some(self.offsets.get(usize::from(piece))?[cell]));
        offsets.fold([0; L], |sum, offsets| core::array::from_fn(|lane| sum[lane] + offsets[lane]))
    }

    /// The bound for a board.
    pub fn moves_left(&self, board: &Board<N>) -> u32 {
        let indexes = self.indexes(&board.pieces);
        let entry = |lane: usize| u32::from(self.databases[lane].entries[(indexes[lane] + board.control) as usize]);
        self.sums.iter().map(|lanes| lanes.clone().map(entry).sum::<u32>().div_ceil(self.per_move)).max().unwrap_or(0)
    }

    /// The next step that fits in `bytes`: a second cover, else larger patterns, else one more cover.
    pub fn next_step(&self, abstraction: Abstraction<N>, bytes: u64, threads: usize) -> Option<Step> {
        let pieces = abstraction.wanted_pieces().len();
        if self.size >= pieces {
            return None;
        }
        let cover = || {
            let earlier: Vec<_> = self.databases.iter().map(|database| &database.pattern).collect();
            let patterns = abstraction.patterns(self.size, self.charge, &earlier);
            (self.databases.len() + patterns.len() <= L).then_some(())?;
            self.step(abstraction, self.size, std::vec![(self.charge, patterns)], threads)
        };
        let larger = || {
            let size = (self.size + 1).max(2).min(pieces);
            let option = |charge| (charge, abstraction.patterns(size, charge, &[]).into_iter().take(L).collect());
            let step = |charges: &[Charge]| {
                self.step(abstraction, size, charges.iter().copied().map(option).collect(), threads)
            };
            if size == pieces {
                return step(&[Charge::Whole]);
            }
            let all = [Charge::Leader, Charge::Whole, Charge::Each];
            let trial = step(&all[..if Charge::Each.per_move(abstraction.automaton) == 1 { 2 } else { 3 }]);
            trial.filter(|trial| trial.work <= TRIAL_WORK || self.size == 0).or_else(|| step(&[self.charge]))
        };
        let fits = |step: &Step| step.bytes <= bytes;
        let second = || cover().filter(|step| step.work > TRIAL_WORK).filter(fits);
        let more = || (self.covers > 0).then(cover).flatten().filter(fits);
        (self.covers == 1).then(second).flatten().or_else(|| larger().filter(fits)).or_else(more)
    }

    fn step(
        &self,
        abstraction: Abstraction<N>,
        size: usize,
        options: Vec<(Charge, Vec<Pattern>)>,
        threads: usize,
    ) -> Option<Step> {
        let (mut work, mut bytes, mut queues) = (0, self.bytes(), Vec::new());
        for pattern in options.iter().flat_map(|(_, patterns)| patterns) {
            let size = abstraction.size(pattern)?;
            (work, bytes) = (work + size.work, bytes + size.entries);
            queues.push(size.queue);
        }
        bytes += queues.iter().max()? * threads.min(queues.len()) as u64;
        Some(Step { size, options, joins: size == self.size, work, bytes })
    }

    /// This bound after `step`. Charges are compared on boards near `start`.
    pub fn after(&self, step: &Step, abstraction: Abstraction<N>, start: &Board<N>, threads: usize) -> Self {
        let options = step.options.iter().map(|(charge, patterns)| {
            let mut databases = if step.joins { self.databases.clone() } else { Vec::new() };
            let (mut sums, covers) = if step.joins { (self.sums.clone(), self.covers + 1) } else { (Vec::new(), 1) };
            let lanes = databases.len()..databases.len() + patterns.len();
            databases
                .extend(threads::map(threads, patterns, |pattern| Arc::new(abstraction.database(pattern, *charge))));
            if *charge == Charge::Whole {
                sums.extend(lanes.map(|lane| lane..lane + 1))
            } else {
                sums.push(lanes)
            }

            let mut offsets = std::vec![[[0; L]; N]; N];
            for (lane, database) in databases.iter().enumerate() {
                for (&piece, row) in database.pattern.iter().zip(&database.offsets) {
                    (0..N).for_each(|cell| offsets[usize::from(piece)][cell][lane] = row[cell]);
                }
            }
            let per_move = charge.per_move(abstraction.automaton);
            Self { size: step.size, charge: *charge, covers, databases, sums, per_move, offsets }
        });
        options.max_by_key(|option| option.score(abstraction, start)).expect("a step has an option")
    }

    /// The sum of the bounds along a random walk.
    fn score(&self, abstraction: Abstraction<N>, start: &Board<N>) -> u32 {
        let (automaton, mut board, mut random) = (abstraction.automaton, *start, Random::default());
        let sample = |_| {
            for _ in 0..SAMPLES.1 {
                let choice = random.below(automaton.outgoing[board.control as usize].len());
                let edge = automaton.leaving(board.control).nth(choice);
                board = edge.map_or(*start, |edge| Board { control: edge.to, pieces: edge.apply(&board.pieces) });
            }
            self.moves_left(&board)
        };
        (0..SAMPLES.0).map(sample).sum()
    }
}
