//! Looks for a false claim by random runs, in no more memory than one run takes.
//!
//! The runs have the lengths of Luby's sequence, so that as many steps go to short ones as to long ones. Each shuns
//! some of the moves, which takes it further from the start than even chances would. All here is `#[inline]`, so that
//! only the programs that simulate compile it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use solver_core::table::{finish, mix};

use super::figures::MEND_DEADLOCK;
use super::{Options, Proof, Prover};
use crate::batch::{Batch, Incident};
use crate::model::Model;
use crate::slices::zeros;
use crate::spec::{Scope, Spec};
use crate::trace::Trace;

/// The moves of the shortest runs, and how many times as long the longest are.
const SHORTEST_RUN: u64 = 64;
const LONGEST_SCALE: u64 = 1 << 12;
/// How many times less often a move is made in a run that shuns it.
const SHUNNED: u64 = 16;
/// The most steps that go to shortening a run.
const SHORTENING_STEPS: u64 = 1_000_000;

/// Makes random runs from the roots, of as many steps in all as the limit on states, until one breaks a `never`, an
/// `always` or `deadlocks == 0`, or the rules go wrong. Of the proof, only the failures and the progress mean anything.
#[inline]
pub fn simulate(spec: &Spec<'_>, model: &mut dyn Model, options: Options, seed: u64) -> Proof {
    let mut prover = Prover::new(spec, model, None, options);
    prover.admit_roots();
    if prover.proof.failures.is_empty() {
        let (batch, state) = (Batch::new(spec, false, false), zeros(spec.words));
        Simulation { prover: &mut prover, batch, state, root: 0, deadlock_claim: None, seed, draws: 0 }.search();
    }
    prover.proof
}

/// What is wrong with a state.
enum Flaw {
    Incident(Incident),
    /// It is a deadlock, which the claim at this place forbids.
    Deadlock(usize),
}

struct Simulation<'a, 'b> {
    prover: &'b mut Prover<'a>,
    /// The successors of `state`, once it has been examined.
    batch: Batch,
    state: Box<[u64]>,
    /// The root of the run in hand.
    root: usize,
    deadlock_claim: Option<usize>,
    seed: u64,
    draws: u64,
}

impl Simulation<'_, '_> {
    #[inline]
    fn search(&mut self) {
        let (steps, roots) = (self.prover.options.limits.total.states, self.prover.spec.roots.len());
        let (mut moves, mut runs, mut scale) = (Vec::new(), 1u64, 1);
        while self.prover.proof.progress.states < steps {
            let (root, taste, before) =
                (self.draw(roots as u64) as usize, self.draw(1 << 32), self.prover.proof.progress);
            self.begin(root);
            moves.clear();
            loop {
                if self.examine().is_some() {
                    return self.report(moves);
                }
                let goes_on = (moves.len() as u64) < SHORTEST_RUN * scale && self.prover.proof.progress.states < steps;
                let Some(edge) = goes_on.then(|| self.choose(taste)).flatten() else { break };
                moves.push(self.take(edge));
            }
            let progress = &mut self.prover.proof.progress;
            progress.depth = progress.depth.max(moves.len() as u64);
            if !self.prover.model.advance(
                moves.len() + 1,
                (progress.transitions - before.transitions) as usize,
                progress,
            ) {
                return;
            }
            // Knuth's "reluctant doubling".
            let is_longest = scale == runs & runs.wrapping_neg() || scale == LONGEST_SCALE;
            (runs, scale) = if is_longest { (runs + 1, 1) } else { (runs, 2 * scale) };
        }
    }

    /// A number below `end`.
    #[inline]
    fn draw(&mut self, end: u64) -> u64 {
        self.draws += 1;
        (u64::from(scramble(self.seed, self.draws)) * end) >> 32
    }

    /// Begins a run from the root at this place.
    #[inline]
    fn begin(&mut self, root: usize) {
        let spec = self.prover.spec;
        let applies =
            |claim: usize| spec.claims[claim].scope == Scope::Graph || spec.is_about(&spec.claims[claim], root);
        self.batch.watch_only(&applies);
        self.deadlock_claim =
            (0..spec.claims.len()).find(|&it| spec.claims[it].kind.most_deadlocks() == Some(0) && applies(it));
        self.root = root;
        self.state.copy_from_slice(self.prover.proof.roots[root].as_deref().unwrap_or_default());
    }

    /// Tests the state in hand, and finds its successors.
    #[inline]
    fn examine(&mut self) -> Option<Flaw> {
        let (batch, progress) = (&mut self.batch, &mut self.prover.proof.progress);
        batch.len = 1;
        batch.states[..self.state.len()].copy_from_slice(&self.state);
        self.prover.model.fill(batch);
        progress.states += 1;
        progress.transitions += batch.successors.len as u64;
        // A false claim comes before a fault in the moves after it.
        let incident = batch.incidents.drain(..).min_by_key(|(_, it)| !matches!(it, Incident::Decides(..)));
        let deadlock = self.deadlock_claim.filter(|_| !batch.deadlocks.is_empty());
        incident.map(|(_, incident)| Flaw::Incident(incident)).or(deadlock.map(Flaw::Deadlock))
    }

    /// The place of a random successor within the bound, if there is one. `taste` decides which moves are shunned.
    #[inline]
    fn choose(&mut self, taste: u64) -> Option<usize> {
        let count = self.batch.successors.len;
        while self.batch.exits.len() < count {
            let edge = self.draw(count as u64) as usize;
            let is_shunned = taste & 1 == 1 && scramble(taste, self.batch.successors.moves[edge]) & 1 == 1;
            if !self.batch.exits.contains(&edge) && (!is_shunned || self.draw(SHUNNED) == 0) {
                return Some(edge);
            }
        }
        None
    }

    /// Goes on to the successor at this place, and gives its move.
    #[inline]
    fn take(&mut self, edge: usize) -> u64 {
        let words = self.state.len();
        self.state.copy_from_slice(&self.batch.successors.states[edge * words..][..words]);
        self.batch.successors.moves[edge]
    }

    #[inline]
    fn edge_of(&self, mv: u64) -> Option<usize> {
        self.batch.successors.moves[..self.batch.successors.len].iter().position(|&legal| legal == mv)
    }

    /// Makes in turn those of `moves` that are legal, up to the first flaw. `visit` gets each and the state after it.
    #[inline]
    fn replay(&mut self, moves: &[&[u64]], visit: &mut dyn FnMut(u64, &[u64])) -> Option<Flaw> {
        self.begin(self.root);
        let mut flaw = self.examine();
        for &mv in moves.iter().copied().flatten() {
            if flaw.is_some() {
                break;
            }
            if let Some(edge) = self.edge_of(mv).filter(|edge| !self.batch.exits.contains(edge)) {
                visit(self.take(edge), &self.state);
                flaw = self.examine();
            }
        }
        flaw
    }

    /// `moves`, which lead to a flaw, without each stretch that some flaw can be reached without.
    #[inline]
    fn shortened(&mut self, mut moves: Vec<u64>) -> Vec<u64> {
        let end = self.prover.proof.progress.states + SHORTENING_STEPS;
        let (mut width, mut known) = (moves.len(), moves.len());
        while width > 0 {
            let mut first = 0;
            while first + width <= moves.len() && self.prover.proof.progress.states < end {
                let mut made = Vec::new();
                match self.replay(&[&moves[..first], &moves[first + width..]], &mut |mv, _| made.push(mv)) {
                    Some(_) => moves = made,
                    None => first += if width > SHORTEST_RUN as usize { width } else { 1 },
                }
            }
            width = if width > 8 { width / 2 } else { width - 1 }.min(moves.len());
            if width == 0 && moves.len() < known {
                (width, known) = (moves.len(), moves.len());
            }
        }
        moves
    }

    #[inline]
    fn report(&mut self, moves: Vec<u64>) {
        const PATH: &str = "a random path, shortened,";
        let moves = self.shortened(moves);
        self.begin(self.root);
        let mut trace = Trace::new(self.root, &self.state);
        match self.replay(&[&moves], &mut |mv, state| trace.push(mv, state)).expect("the rules repeat themselves") {
            Flaw::Incident(Incident::Decides(claim, None)) => self.prover.report_invariant(claim, PATH, trace),
            Flaw::Incident(Incident::Decides(claim, Some(mv)) | Incident::BreaksOutside(claim, mv)) => {
                let edge = self.edge_of(mv).expect("the move was found among the successors");
                trace.push(self.take(edge), &self.state);
                self.prover.report_invariant(claim, PATH, trace);
            }
            Flaw::Incident(incident) => self.prover.report_incident(incident, &mut |_| trace.clone()),
            Flaw::Deadlock(claim) => {
                let failure = self.prover.failed_claim(claim, "the graph has a deadlock");
                let words = [PATH, "to a state that has no legal move and is not a goal is"].join(" ");
                let failure = self.prover.with_trace(failure, &words, trace);
                self.prover.report(self.prover.with_help(failure, claim, MEND_DEADLOCK));
            }
        }
    }
}

#[inline]
fn scramble(seed: u64, number: u64) -> u32 {
    finish(mix(mix(mix(1, seed), number), number))
}
