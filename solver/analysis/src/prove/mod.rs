//! Explores as much of a puzzle as is asked for, and holds it to its claims.

mod classes;
mod estimate;
mod figures;
mod invariants;
mod liveness;
mod mistakes;
mod needs;
mod scopes;
mod search;
mod simulate;
mod solvable;
mod solves;
mod whole;
mod winning;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use solver_core::fault::FaultKind;

pub use self::scopes::prove;
pub use self::simulate::simulate;
use crate::batch::Workers;
use crate::best::{Solution, Solved};
use crate::failure::{Culprit, Failure};
use crate::limits::{Limit, Limits, Size};
use crate::model::{Model, Progress};
use crate::slices::zeros;
use crate::spec::Spec;
use crate::store::{Store, WordStore};
use crate::trace::{self, Trace};
use crate::winnable::Winnable;

/// How many levels may be too large before the later ones are left unexplored.
const OVERSIZED_LEVELS: usize = 3;

/// How much is explored and kept. Whatever it is, everything is explored if a claim needs that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Nothing: only the roots and `solves` are checked.
    Roots,
    /// Everything, and no more is kept than the claims need.
    Claims,
    /// Everything, and the graph is kept.
    Graph,
    /// All that `Estimate` does not rule out. The states from which a goal can be reached are kept.
    Winnable,
    /// Enough to find the best solution of each root.
    Solutions,
}

/// How a proof goes about it.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How much is explored and kept.
    pub extent: Extent,
    /// How large that may be.
    pub limits: Limits,
    /// Whether exploring ends at the first state that shows a failure, rather than look for others.
    pub ends_at_failure: bool,
    /// Whether the user has been told that the start cannot reach a goal, so that what follows from that goes unsaid.
    pub known_unsolvable: bool,
    /// Whether the host tells the user how large the graph is, so that [`Proof::progress`] must be true.
    pub reports_counts: bool,
    /// Where a root that is searched only has to be winnable: whether the host finds any solution within a limit.
    pub wins: Option<fn(&[u64], Size) -> bool>,
}

/// All that a proof found.
#[derive(Default)]
pub struct Proof {
    /// What is wrong. If there is nothing, every claim holds.
    pub failures: Vec<Failure>,
    /// The assertions that hold, but test nothing.
    pub warnings: Vec<Failure>,
    /// The places of the claims whose graphs were left unfinished. Some of them may have failed.
    pub unchecked: Vec<usize>,
    /// Why every state was kept, although the state has a symmetric type.
    pub why_no_symmetry: Option<&'static str>,
    /// Whether the rules went wrong or a limit was passed, so that nothing below is complete.
    pub is_cut_short: bool,
    /// The state of each root after `Admiss`, if it was admitted.
    pub roots: Vec<Option<Box<[u64]>>>,
    /// How much was explored.
    pub progress: Progress,
    /// The graph that was to be kept. Its first node is the first start.
    pub solved: Option<Solved>,
    /// Where in that graph the nodes of another level begin.
    pub parts: Vec<usize>,
    /// The best solution of the first start and of each level, by their roots, unless none were to be kept.
    pub solutions: Vec<Option<Solution>>,
    /// The places in [`Spec::move_names`] of the moves that are legal nowhere, if the whole graph was explored.
    pub unused_moves: Option<Vec<usize>>,
}

/// A proof under way.
struct Prover<'a> {
    spec: &'a Spec<'a>,
    model: &'a mut dyn Model,
    workers: Option<&'a mut dyn Workers>,
    options: Options,
    proof: Proof,
    /// Whether each root has been explored as part of an earlier one.
    settled: Box<[bool]>,
    /// The kinds of fault that have been reported; `None` stands for an unstable `Admiss`.
    seen: Vec<Option<FaultKind>>,
    /// How many starts have been found to reach no goal.
    lost_starts: usize,
    /// Whether each root is a level that is claimed `unsolvable`.
    may_be_lost: Box<[bool]>,
    /// Whether a state or a step has decided each claim.
    witnessed: Box<[bool]>,
    /// Whether this is the proof of the claims about one level, which is the only root.
    is_of_one_level: bool,
}

impl<'a> Prover<'a> {
    fn new(
        spec: &'a Spec<'a>,
        model: &'a mut dyn Model,
        workers: Option<&'a mut dyn Workers>,
        options: Options,
    ) -> Self {
        Self {
            spec,
            model,
            workers,
            options,
            proof: Proof { solutions: vec![None; spec.roots.len()], ..Proof::default() },
            settled: zeros(spec.roots.len()),
            seen: Vec::new(),
            lost_starts: 0,
            may_be_lost: zeros(spec.roots.len()),
            witnessed: zeros(spec.claims.len()),
            is_of_one_level: false,
        }
    }

    fn run(&mut self, store: &mut dyn Store) {
        self.admit_roots();
        if self.proof.roots[0].is_some() || self.spec.roots[0].level.is_some() {
            self.explore(store);
            self.make_solutions_real();
        }
        self.check_solves();
    }

    fn admit_roots(&mut self) {
        self.proof.roots = (0..self.spec.roots.len()).map(|root| self.admit_root(root)).collect();
    }

    fn explore(&mut self, store: &mut dyn Store) {
        let (spec, extent, admitted) = (self.spec, self.options.extent, self.proof.failures.len());
        self.explore_as_asked(store);
        let was_whole =
            matches!(extent, Extent::Claims | Extent::Graph) || spec.claims_whole_graph() && extent != Extent::Roots;
        let is_local = |failure: &Failure| match failure.culprit {
            Culprit::Fault(..) => true,
            Culprit::Limit(limit, root) => limit != Limit::Work && root.is_some(),
            _ => false,
        };
        // One level has ended the walk of them all, so the others are explored one by one, to name every bad one.
        if was_whole
            && spec.has_level_file()
            && !self.options.ends_at_failure
            && !self.is_of_one_level
            && self.proof.failures[admitted..].iter().any(is_local)
        {
            let together = self.proof.failures.split_off(admitted);
            self.each_root(&mut |prover, root| _ = prover.explore_root(root, &mut WordStore::new(spec.words), false));
            if self.proof.failures.len() == admitted {
                self.proof.failures.extend(together);
            }
        }
    }

    fn explore_as_asked(&mut self, store: &mut dyn Store) {
        let spec = self.spec;
        match self.options.extent {
            Extent::Roots => {}
            Extent::Claims | Extent::Graph => self.proof.solved = self.explore_whole(store),
            Extent::Solutions if spec.claims_whole_graph() => _ = self.explore_whole(store),
            Extent::Solutions if !spec.has_goal => {}
            Extent::Solutions => self.search_roots(),
            Extent::Winnable => {
                let mut winnable = Winnable::new(store, spec.words, spec.has_cost);
                if spec.claims_whole_graph() {
                    let mut all = WordStore::new(spec.words);
                    let Some(solved) = self.explore_whole(&mut all) else { return };
                    winnable.add(&solved, &all, &self.proof.parts, true);
                } else {
                    self.each_root(&mut |prover, root| prover.explore_winnable(root, &mut winnable));
                }
                self.proof.parts = core::mem::take(&mut winnable.parts);
                self.proof.solved = Some(winnable.finish());
            }
        }
    }

    /// Calls `explore` on each root that was admitted, until the limits say that it is in vain.
    fn each_root(&mut self, explore: &mut dyn FnMut(&mut Self, usize)) {
        let mut oversized = 0;
        for root in 0..self.spec.roots.len() {
            if self.proof.roots[root].is_none() || self.settled[root] {
                continue;
            }
            if self.spec.roots[root].source.is_some() {
                self.seen.retain(Option::is_none);
                self.model.begin_level();
            } else if root >= self.spec.starts && self.seen.is_empty() {
                self.model.begin_level();
            }
            let reported = self.proof.failures.len();
            self.settle(root, explore);
            match self.proof.failures[reported..].last().map(|failure| failure.culprit) {
                Some(Culprit::Limit(Limit::Work, _) | Culprit::Limit(_, None)) => oversized = OVERSIZED_LEVELS,
                Some(Culprit::Limit(..)) => oversized += 1,
                _ if self.proof.is_cut_short && !self.model.spend(0) => oversized = OVERSIZED_LEVELS,
                _ => {}
            }
            if oversized == OVERSIZED_LEVELS {
                return self.name_unexplored(root + 1);
            }
        }
    }

    /// Adds to the last failure that the levels from this root on were not explored.
    fn name_unexplored(&mut self, root: usize) {
        let left = &self.spec.roots[root.max(self.spec.starts)..];
        let Some(failure) = self.proof.failures.last_mut() else { return };
        let mut names = left.iter().filter_map(|root| root.level);
        failure.notes.extend(match (names.next(), names.next_back()) {
            (Some(first), Some(last)) => Some(format!("the levels from `{first}` to `{last}` were not explored")),
            (Some(only), None) => Some(format!("the level `{only}` was not explored")),
            _ => None,
        });
    }

    fn report(&mut self, failure: Failure) {
        self.proof.failures.push(failure);
    }

    /// The failure of the claim at this place, with what the user wrote about it.
    fn failed_claim(&self, claim: usize, fact: &str) -> Failure {
        let graph = if self.is_of_one_level { self.root_name(0) } else { self.name() };
        let mut failure = Failure::new(Culprit::Claim(claim), format!("assertion failed in {graph}: {fact}"));
        let claim = &self.spec.claims[claim];
        if !claim.doc.is_empty() {
            failure = failure.note(format!("the claim is: {}", claim.doc));
        }
        if !claim.values.is_empty() {
            failure = failure.note(format!("it fails for `{}`", claim.values));
        }
        failure
    }

    /// Adds `help`, or else how a variant gets rid of a claim that it inherits.
    fn with_help(&self, failure: Failure, claim: usize, help: &str) -> Failure {
        if !self.spec.claims[claim].inherited {
            return failure.help(help);
        }
        let name = self.name();
        failure.help(format!("{name} inherits this assertion; if it should not, write `#[drop_invariants]` above it"))
    }

    /// Adds `trace`, and a note that shows it after `words`.
    fn with_trace(&mut self, failure: Failure, words: &str, trace: Trace) -> Failure {
        let Some(trace) = self.real_trace(trace) else { return failure };
        let note = format!("{words}:{}", trace.show(self.spec, self.model));
        Failure { trace: Some(trace), ..failure.note(note) }
    }

    /// The name of the level whose own graph this is.
    fn own_level(&self) -> Option<&'a str> {
        self.spec.roots[0].level.filter(|_| self.is_of_one_level)
    }

    /// What follows a word about the graph.
    fn within_bound(&self) -> &'static str {
        if self.spec.has_bound() { " within the bound" } else { "" }
    }

    /// The module's name, in backticks.
    fn name(&self) -> String {
        format!("`{}`", self.spec.name)
    }

    /// "the start", or "the level `3`".
    fn root_noun(&self, root: usize) -> String {
        match self.spec.roots[root].level {
            Some(level) => format!("the level `{level}`"),
            None if self.spec.starts == 1 => "the start".into(),
            None => "a start".into(),
        }
    }

    /// "the level `3` of `pack` (levels.txt:20)".
    fn root_name(&self, root: usize) -> String {
        let source = self.spec.roots[root].source.map(|source| format!(" ({source})"));
        format!("{} of {}{}", self.root_noun(root), self.name(), source.unwrap_or_default())
    }

    /// A state within a sentence, and what has to follow that sentence: its board, if it has one.
    fn quote_state(&mut self, state: &[u64]) -> (String, String) {
        match self.model.show_board(state) {
            Some(board) => ("this board".into(), format!(":\n  {}", board.replace('\n', "\n  "))),
            None => (format!("`{}`", trace::show_state(self.model, state)), String::new()),
        }
    }

    fn show_move(&mut self, mv: u64) -> String {
        trace::show_move(self.model, mv)
    }
}
