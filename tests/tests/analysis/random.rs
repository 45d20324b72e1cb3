//! A puzzle that is a table: each state is a number, spread over several words.

use fastrand::Rng;
use solver_analysis::{
    Batch, Claim, ClaimKind, Clause, Extent, FairGroup, Limits, Model, Options, Outcome, Proof, Root, Scope, Size,
    Spec, Stop, Successors, Temporal, WordStore, prove,
};

/// A set of states, or of moves.
pub type Set = u32;

pub fn members(set: Set) -> impl Iterator<Item = usize> + Clone {
    (0..32).filter(move |&member| has(set, member))
}

pub fn has(set: Set, member: usize) -> bool {
    set >> member & 1 == 1
}

#[derive(Clone, Debug)]
pub struct Table {
    pub words: usize,
    /// For each state and move, where it leads and what it costs.
    pub next: Vec<Vec<Option<(usize, u32)>>>,
    pub has_cost: bool,
    pub first_event: usize,
    /// Whether each group is strong, and its moves.
    pub groups: Vec<(bool, Vec<u32>)>,
    pub roots: Vec<usize>,
    pub starts: usize,
    pub goals: Set,
    pub estimates: Option<Vec<Option<u64>>>,
    /// What the tests of every claim match. A step matches if its move and both its states do.
    pub test: Set,
    pub trigger: Set,
    pub moves_matched: Set,
    /// Whether the claim in hand is a `whenever`.
    pub has_trigger: bool,
    /// The graphs that every claim is about.
    pub scope: Scope,
    /// The states within the bound, if there is one. It comes after the claims, of which there are so many.
    pub bound: Option<Set>,
    pub claims: usize,
}

impl Table {
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (states, moves, density, has_cost) = (rng.usize(1..=8), rng.usize(1..=5), rng.f32(), rng.bool());
        let mut edge = |_| {
            let edge = (rng.usize(..states), if has_cost { rng.u32(..4) } else { 1 });
            (rng.f32() < 0.3 + 0.6 * density).then_some(edge)
        };
        let next = (0..states).map(|_| (0..moves).map(&mut edge).collect()).collect();
        let group = |rng: &mut Rng| {
            let set = 1 << rng.usize(..moves) | rng.u32(..1 << moves) & rng.u32(..);
            (rng.bool(), members(set).map(|mv| mv as u32).collect())
        };
        let starts = rng.usize(1..=2);
        Self {
            words: [1, 2, 5][rng.usize(..3)],
            next,
            has_cost,
            first_event: if rng.bool() { moves } else { rng.usize(..=moves) },
            groups: (0..rng.usize(..=5)).map(|_| group(&mut rng)).collect(),
            roots: (0..starts + rng.usize(..=2)).map(|_| rng.usize(..states)).collect(),
            starts,
            goals: 1 << rng.usize(..states) | rng.u32(..) & rng.u32(..) & rng.u32(..),
            estimates: None,
            test: if rng.bool() { rng.u32(..) } else { rng.u32(..) & rng.u32(..) },
            trigger: rng.u32(..),
            moves_matched: rng.u32(..) | rng.u32(..),
            has_trigger: false,
            scope: Scope::Graph,
            bound: None,
            claims: 0,
        }
    }

    pub fn moves(&self) -> usize {
        self.next[0].len()
    }

    pub fn pack(&self, state: usize) -> Vec<u64> {
        let mut words = vec![64; self.words];
        words[state % self.words] += state as u64;
        words
    }

    pub fn unpack(words: &[u64]) -> usize {
        words.iter().map(|word| *word as usize - 64).sum()
    }

    pub fn step_matches(&self, state: usize, mv: usize, next: usize) -> bool {
        has(self.trigger, state) && has(self.moves_matched, mv) && has(self.test, next)
    }

    pub fn prove(&self, claims: &[ClaimKind<'_>], extent: Extent) -> (Proof, WordStore) {
        let mut store = WordStore::new(self.words);
        (self.analyse(claims, extent, &mut |spec, model, options| prove(spec, model, &mut store, None, options)), store)
    }

    pub fn analyse(
        &self,
        claims: &[ClaimKind<'_>],
        extent: Extent,
        analyse: &mut dyn FnMut(&Spec<'_>, &mut dyn Model, Options) -> Proof,
    ) -> Proof {
        let has_trigger = claims == [ClaimKind::Runs(Temporal::LeadsTo)];
        let mut model = Self { has_trigger, claims: claims.len(), ..self.clone() };
        let states: Vec<_> = self.roots.iter().map(|&root| self.pack(root)).collect();
        let root = |place: usize| Root {
            title: "",
            state: &states[place],
            level: (place >= self.starts).then_some("level"),
            source: (place >= self.starts).then_some("file:1"),
        };
        let moves = Vec::from_iter(self.groups.iter().map(|group| Vec::from_iter(group.1.iter().map(|&mv| mv.into()))));
        let groups = self.groups.iter().zip(&moves).map(|(it, moves)| FairGroup { strong: it.0, moves, patterns: &[] });
        let claims = claims.iter().copied().chain(self.bound.map(|_| ClaimKind::Bound)).map(|kind| Claim {
            kind,
            scope: if kind == ClaimKind::Bound { Scope::Graph } else { self.scope },
            text: "",
            doc: "",
            values: "",
            inherited: false,
            behind_its_like: 0,
        });
        let spec = Spec {
            symmetry: None,
            by_classes: false,
            name: "table",
            fields: &["state"],
            words: self.words,
            moves: self.moves() as u64,
            move_names: &[],
            most_tries: self.moves() as u64,
            first_event: self.first_event as u64,
            fairness: &Vec::from_iter(groups),
            roots: &Vec::from_iter((0..states.len()).map(root)),
            starts: self.starts,
            claims: &Vec::from_iter(claims),
            has_goal: self.goals != 0,
            has_cost: self.has_cost,
            normalises: false,
            has_estimate: self.estimates.is_some(),
        };
        let size = Size { states: 2000, transitions: 1000, bytes: 10_000 };
        let limits = Limits { each: size, total: size, is_of_memory: false };
        let options = Options {
            extent,
            limits,
            ends_at_failure: false,
            known_unsolvable: false,
            reports_counts: false,
            wins: None,
        };
        analyse(&spec, &mut model, options)
    }
}

impl Model for Table {
    fn fill(&mut self, batch: &mut Batch) {
        batch.fill(self);
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors) -> Result<(), (u64, Stop)> {
        for (mv, edge) in self.next[Self::unpack(state)].iter().enumerate() {
            let Some((next, cost)) = *edge else { continue };
            out.push(mv as u64, &self.pack(next));
            out.costs[out.len - 1] = cost;
        }
        Ok(())
    }

    fn next_try(&mut self, _: &[u64], from: u64) -> Option<u64> {
        (from < self.moves() as u64).then_some(from)
    }

    fn step(&mut self, state: &[u64], mv: u64, next: &mut [u64]) -> Result<Outcome, Stop> {
        let Some((to, _)) = self.next[Self::unpack(state)][mv as usize] else { return Ok(Outcome::Impossible) };
        next.copy_from_slice(&self.pack(to));
        Ok(Outcome::Legal)
    }

    fn admit(&mut self, state: &[u64], admitted: &mut [u64]) -> Result<Outcome, Stop> {
        admitted.copy_from_slice(state);
        Ok(Outcome::Legal)
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Stop> {
        Ok(has(self.goals, Self::unpack(state)))
    }

    fn estimate(&mut self, state: &[u64]) -> Result<Option<u64>, Stop> {
        Ok(self.estimates.as_ref().unwrap()[Self::unpack(state)])
    }

    fn matches(&mut self, claim: usize, clause: Clause, state: &[u64]) -> Result<bool, Stop> {
        if let Some(inside) = self.bound.filter(|_| claim == self.claims) {
            return Ok(has(inside, Self::unpack(state)));
        }
        Ok(has(if self.has_trigger && clause == Clause::First { self.trigger } else { self.test }, Self::unpack(state)))
    }

    fn matches_step(&mut self, _: usize, state: &[u64], mv: u64, next: &[u64]) -> Result<bool, Stop> {
        Ok(self.step_matches(Self::unpack(state), mv as usize, Self::unpack(next)))
    }

    fn show_fields(&mut self, state: &[u64]) -> Vec<String> {
        vec![Self::unpack(state).to_string()]
    }

    fn show_move(&mut self, mv: u64) -> String {
        format!("M{mv}")
    }

    fn show_board(&mut self, _: &[u64]) -> Option<String> {
        None
    }
}
