//! The fair groups of each move of a graph.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::graph::Graph;
use crate::groups::FairGroup;
use crate::slices::{running_totals, zeros};
use crate::spec::Spec;
use crate::store::{Store, WordStore};

/// A puzzle's fair groups, indexed by the labels of one graph.
pub(crate) struct Fairness {
    /// Whether each group is strong.
    pub strong: Box<[bool]>,
    /// Where the groups of each label begin in `groups`, and where the last one's end.
    pub starts: Box<[u32]>,
    pub groups: Box<[u32]>,
}

impl Fairness {
    /// Of the groups that patterns make, it has those with a move in `graph`.
    pub fn new(spec: &Spec<'_>, graph: &Graph) -> Self {
        let (mut strong, mut members, mut keys) = (Vec::new(), Vec::new(), WordStore::new(2));
        for group in spec.fairness {
            let labels = group.moves.iter().filter_map(|&mv| graph.labels.find(mv));
            members.extend(labels.map(|label| (label, strong.len() as u32)));
            strong.push(group.strong);
        }
        let has_patterns = spec.fairness.iter().any(|group| !group.patterns.is_empty());
        let used = if has_patterns { graph.used_labels() } else { Vec::new() };
        for (place, group) in spec.fairness.iter().enumerate() {
            for pattern in group.patterns {
                for &label in &used {
                    let (Some(key), mut number) = (pattern.key_of(graph.labels.mv(label)), [0]) else { continue };
                    keys.intern(&[place as u64, key], &mut number);
                    strong.resize(spec.fairness.len() + keys.count(), group.strong);
                    members.push((label, spec.fairness.len() as u32 + number[0]));
                }
            }
        }
        let (mut starts, mut groups) = (zeros::<u32>(graph.labels.count() + 1), zeros(members.len()));
        members.iter().for_each(|&(label, _)| starts[label as usize] += 1);
        running_totals(&mut starts);
        for (label, group) in members {
            starts[label as usize] -= 1;
            groups[starts[label as usize] as usize] = group;
        }
        Self { strong: strong.into(), starts, groups }
    }

    /// The groups that the move with this label is in. One may come twice.
    pub fn groups_of(&self, label: u32) -> &[u32] {
        &self.groups[self.starts[label as usize] as usize..self.starts[label as usize + 1] as usize]
    }
}

impl Graph {
    /// Fills in [`uncertain`](Self::uncertain), by the rule of [`FairGroup::ensures`].
    pub(crate) fn mark_events(&mut self, spec: &Spec<'_>) {
        const SEVERAL: usize = usize::MAX;
        let (fairness, mut uncertain) = (Fairness::new(spec, self), zeros::<bool>(self.targets.len()));
        // For each group, the last node at which it was possible, plus one, and its one possible edge there.
        let (mut possible, mut node) = (zeros::<(usize, usize)>(fairness.strong.len()), 0);
        while node < self.edge_starts.len() - 1 {
            let (mut edge, end) = (self.edge_starts[node] as usize, self.edge_starts[node + 1] as usize);
            while edge < end {
                let mut groups = fairness.groups_of(self.edge_labels[edge]);
                while let [group, later @ ..] = groups
                    && self.targets[edge] as usize != node
                {
                    let (at, only) = possible[*group as usize];
                    possible[*group as usize] = (node + 1, if at <= node || only == edge { edge } else { SEVERAL });
                    groups = later;
                }
                edge += 1;
            }
            while edge > self.edge_starts[node] as usize && self.mv(edge - 1) >= spec.first_event {
                edge -= 1;
                let is_only = |&group: &u32| possible[group as usize] == (node + 1, edge);
                uncertain[edge] = !fairness.groups_of(self.edge_labels[edge]).iter().any(is_only);
            }
            node += 1;
        }
        self.uncertain = uncertain;
    }
}

/// Whether a solution may count on `mv`, one of the `legal` moves of a state. `changes` tells whether the move at a
/// place among those changes the state.
pub(crate) fn is_sure(spec: &Spec<'_>, mv: u64, legal: &[u64], changes: &dyn Fn(usize) -> bool) -> bool {
    let ensures = |group: &FairGroup<'_>| {
        let next_try = &|from| legal.get(legal.partition_point(|&mv| mv < from)).copied();
        group.ensures(mv, next_try, &mut |mv| legal.binary_search(&mv).is_ok_and(changes))
    };
    mv < spec.first_event || spec.fairness.iter().any(ensures)
}
