//! The goals, from the compiler's decision diagram: the ways to be one, and how near a state is to the nearest.

use core::marker::PhantomData;
use std::vec::Vec;

use solver_core::bits;
use solver_core::leaves::{self, Leaf};

use crate::Puzzle;

/// The most codes that are tried in listing ways.
const MAX_CHOICES: usize = 1 << 21;
/// The nodes that end the diagram.
const NO_GOAL: usize = 0;
const GOAL: usize = 1;

/// Some leaves by their places, each with a code. Any state that has those is a goal.
pub type Way = Vec<(usize, u64)>;

#[derive(Clone, Copy)]
struct Node {
    at: u64,
    leaf: usize,
    children: [usize; 2],
}

pub struct Goals<S> {
    /// All the leaves of a state, lowest first.
    pub leaves: Vec<Leaf>,
    /// The root is last. There are only the two ends if the compiler gave no diagram.
    nodes: Vec<Node>,
    puzzle: PhantomData<S>,
}

/// The code in a leaf of `state`.
#[inline]
pub fn code<S: Puzzle>(state: S, leaf: &Leaf) -> u64 {
    bits::get(state.to_words().as_ref(), leaf.at, leaf.width)
}

/// `state` with another code in a free leaf.
pub fn with_code<S: Puzzle>(state: S, leaf: &Leaf, code: u64) -> S {
    let mut words = state.to_words();
    bits::put(words.as_mut(), leaf.at, leaf.width, code);
    S::from_words(words)
}

impl<S: Puzzle> Goals<S> {
    pub fn new() -> Self {
        let mut leaves = Vec::new();
        S::facts()
            .fields
            .iter()
            .for_each(|field| leaves::visit(field.layout, field.first_bit(), &mut |it| leaves.push(it)));
        let mut nodes = std::vec![Node { at: 0, leaf: usize::MAX, children: [NO_GOAL; 2] }; 2];
        for bytes in S::facts().derivation.goal.chunks(6) {
            let [at, low, high] = [0, 2, 4].map(|at| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
            let leaf = leaves.partition_point(|leaf| leaf.at <= at as u64) - 1;
            nodes.push(Node { at: at as u64, leaf, children: [low, high] });
        }
        Self { leaves, nodes, puzzle: PhantomData }
    }

    /// How many nodes the diagram has.
    pub fn size(&self) -> usize {
        self.nodes.len() - 2
    }

    /// The leaves that the goals look at, some more than once.
    pub fn tested(&self) -> impl Iterator<Item = usize> {
        self.nodes[2..].iter().map(|node| node.leaf)
    }

    /// Every way to be a goal that keeps the leaves of `state` but those that `vary`, and each of whose beginnings
    /// `may_be`. `None` if there are more than `most`, or they are not known.
    pub fn ways(&self, state: S, vary: &[bool], may_be: &dyn Fn(&Way) -> bool, most: usize) -> Option<Vec<Way>> {
        let (mut ways, mut way, mut choices) = (Vec::new(), Way::new(), 0);
        let mut pending = std::vec![(self.size().checked_sub(1)? + 2, 0, None)];
        while let Some((node, len, choice)) = pending.pop() {
            way.truncate(len);
            way.extend(choice);
            if choice.is_some() && !may_be(&way) {
                continue;
            }
            if node == GOAL {
                ways.push(way.clone());
                (ways.len() <= most).then_some(())?;
                continue;
            }
            let (place, mut codes) = (self.nodes[node].leaf, std::vec![(0, node)]);
            let (leaf, own) = (&self.leaves[place], code(state, &self.leaves[place]));
            for offset in (0..leaf.width).rev() {
                let extended = codes.iter().flat_map(|&(code, node)| {
                    let Node { at, leaf: tested, children } = self.nodes[node];
                    let is_tested = tested == place && at == leaf.at + offset;
                    [0, 1].map(|bit| (code | (bit as u64) << offset, if is_tested { children[bit] } else { node }))
                });
                let fits = |code: u64| if vary[place] { code < leaf.count } else { (code ^ own) >> offset == 0 };
                codes = extended.filter(|&(code, node)| node != NO_GOAL && fits(code)).collect();
                choices += 1 + codes.len();
                (choices <= MAX_CHOICES).then_some(())?;
            }
            pending.extend(
                codes.iter().rev().map(|&(code, node)| (node, way.len(), vary[place].then_some((place, code)))),
            );
        }
        Some(ways)
    }

    /// The fewest leaves of `state` that must change for it to be a goal, if only those that `vary` can.
    pub fn distance(&self, state: S, vary: &[bool], scratch: &mut Vec<[u32; 3]>) -> u32 {
        const FAR: u32 = 1 << 20;
        // For each node, the distance from there: as it is, with the rest of its leaf kept, and with that changed.
        scratch.clear();
        scratch.extend([[FAR; 3], [0; 3]]);
        let words = state.to_words();
        for node in &self.nodes[2..] {
            let onward =
                |child: usize, how: usize| scratch[child][if self.nodes[child].leaf == node.leaf { how } else { 0 }];
            let kept = onward(node.children[bits::get(words.as_ref(), node.at, 1) as usize], 1);
            let changed = onward(node.children[0], 2).min(onward(node.children[1], 2));
            scratch.push([if vary[node.leaf] { kept.min(changed + 1) } else { kept }, kept, changed]);
        }
        scratch[scratch.len() - 1][0]
    }
}
