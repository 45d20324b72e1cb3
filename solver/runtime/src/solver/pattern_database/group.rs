//! Proves that a goal cannot be reached, by the method of Schreier and Sims.
//!
//! A spanning tree carries the slots of the first control to those of every other. Each edge, with the tree's paths to
//! and from it, then permutes the first control's slots, and every run of moves is a product of such permutations. So
//! a goal that nothing in their group leads to cannot be reached. The converse fails where moves have no inverse.

use std::vec::Vec;

use super::automaton::{Automaton, NONE, identity};
use super::goals::Goal;

/// The most cosets that are tried for one board. Where all pieces differ, each goal takes one for each cell.
const MAX_COSETS: usize = 1 << 17;

/// The image of each cell.
pub type Permutation<const N: usize> = [u8; N];

/// What `outer` has in the cell that `inner` gives for each cell.
pub fn compose<const N: usize>(outer: &[u8; N], inner: &Permutation<N>) -> [u8; N] {
    inner.map(|cell| outer[usize::from(cell) % N])
}

pub fn inverse<const N: usize>(permutation: &Permutation<N>) -> Permutation<N> {
    let mut inverse = [0; N];
    permutation.iter().enumerate().for_each(|(cell, &image)| inverse[usize::from(image) % N] = cell as u8);
    inverse
}

/// What is in the slots of `control`, carried back along the tree.
fn at_first<const N: usize>(automaton: &Automaton<N>, control: u32, contents: &[u8; N]) -> [u8; N] {
    let mut carried = [NONE; N];
    for (&origin, &content) in automaton.origins[control as usize].iter().zip(contents) {
        if origin != NONE {
            carried[usize::from(origin)] = content;
        }
    }
    carried
}

/// Whether a goal can be reached.
pub enum Reach<const N: usize> {
    /// By the member that fills each cell from this one.
    By(Permutation<N>),
    Never,
    Unknown,
}

/// The subgroup that fixes every cell before its own.
#[derive(Clone)]
struct Level<const N: usize> {
    generators: Vec<Permutation<N>>,
    /// For each cell, a member that takes the level's cell there, and its inverse.
    cosets: Vec<Option<(Permutation<N>, Permutation<N>)>>,
}

/// The group of an automaton, as a chain of stabilisers.
#[derive(Clone)]
pub struct Group<const N: usize> {
    levels: Vec<Level<N>>,
    /// For each cell, the first level that never moves it.
    settled: [usize; N],
}

impl<const N: usize> Group<N> {
    /// About how much work [`new`](Self::new) is.
    pub fn work(automaton: &Automaton<N>) -> u64 {
        let slots = u64::from(automaton.slots[0].count_ones());
        slots * slots * (slots * slots + automaton.edges.len() as u64)
    }

    pub fn trivial() -> Self {
        let level = |cell| Level {
            generators: Vec::new(),
            cosets: (0..N).map(|image| (image == cell).then(|| (identity(), identity()))).collect(),
        };
        Self { levels: (0..N).map(level).collect(), settled: [0; N] }
    }

    pub fn new(automaton: &Automaton<N>) -> Self {
        let mut group = Self::trivial();
        for edge in &automaton.edges {
            let permuted = at_first(automaton, edge.to, &edge.apply(&automaton.origins[edge.from as usize]));
            group.add(
                identity()
                    .map(|cell| if permuted[usize::from(cell)] == NONE { cell } else { permuted[usize::from(cell)] }),
            );
        }
        for (depth, level) in group.levels.iter().enumerate() {
            for generator in &level.generators {
                (0..N)
                    .filter(|&cell| usize::from(generator[cell]) != cell)
                    .for_each(|cell| group.settled[cell] = depth + 1);
            }
        }
        group
    }

    /// How many cosets each level has.
    pub fn indexes(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().map(|level| level.cosets.iter().flatten().count())
    }

    /// Whether `member`, which fixes the cells before `depth`, is one.
    pub fn holds(&self, depth: usize, mut member: Permutation<N>) -> bool {
        (depth..N).all(|cell| {
            let image = usize::from(member[cell]);
            image == cell
                || self.levels[cell].cosets[image].as_ref().map(|(_, back)| member = compose(back, &member)).is_some()
        })
    }

    /// Knuth's form of the algorithm. Deeper levels are finished first, so `holds` is exact whenever it is asked.
    pub fn add(&mut self, generator: Permutation<N>) {
        enum Task {
            Generator,
            Product,
        }
        let mut tasks = std::vec![(Task::Generator, 0, generator)];
        while let Some((task, depth, member)) = tasks.pop() {
            match task {
                Task::Generator if self.holds(depth, member) => {}
                Task::Generator => {
                    let level = &mut self.levels[depth];
                    level.generators.push(member);
                    let cosets = level.cosets.iter().flatten();
                    tasks.extend(cosets.map(|(coset, _)| (Task::Product, depth, compose(&member, coset))));
                }
                Task::Product => {
                    let level = &mut self.levels[depth];
                    let coset = &mut level.cosets[usize::from(member[depth])];
                    if let Some((_, back)) = coset {
                        tasks.push((Task::Generator, depth + 1, compose(back, &member)));
                    } else {
                        *coset = Some((member, inverse(&member)));
                        tasks
                            .extend(level.generators.iter().map(|next| (Task::Product, depth, compose(next, &member))));
                    }
                }
            }
        }
    }

    /// `goals`, less those that are proved out of reach from these `kinds` in the slots of `control`.
    pub fn within_reach(
        &self,
        automaton: &Automaton<N>,
        control: u32,
        kinds: &[u8; N],
        goals: &[Goal<N>],
    ) -> Vec<Goal<N>> {
        let (start, mut cosets) = (at_first(automaton, control, kinds), 0);
        let may_reach = |goal: &&Goal<N>| {
            !matches!(self.reach(start, &at_first(automaton, goal.control, &goal.wanted), &mut cosets), Reach::Never)
        };
        goals.iter().filter(may_reach).copied().collect()
    }

    /// Whether some member takes the kinds of `start` to where they are `wanted`. It counts the `cosets` that it tries.
    pub fn reach(&self, start: [u8; N], wanted: &[u8; N], cosets: &mut usize) -> Reach<N> {
        let mut pending = std::vec![(0, identity())];
        while let Some((depth, member)) = pending.pop() {
            let kinds = compose(&start, &member);
            if (0..N).any(|cell| self.settled[cell] <= depth && ![NONE, kinds[cell]].contains(&wanted[cell])) {
                continue;
            }
            *cosets += 1;
            if depth == N || *cosets > MAX_COSETS {
                return if depth == N { Reach::By(member) } else { Reach::Unknown };
            }
            // A piece that may stay where it is is tried there first.
            for (coset, &kind) in self.levels[depth].cosets.iter().zip(&kinds).rev() {
                if let Some((coset, _)) = coset
                    && [NONE, kind].contains(&wanted[depth])
                {
                    pending.push((depth + 1, compose(&member, coset)));
                }
            }
        }
        Reach::Never
    }
}
