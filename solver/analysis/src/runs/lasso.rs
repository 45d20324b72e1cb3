//! Builds a fair run into one of the fair components: a shortest path, and then a pause or a short loop.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::tally::Tally;
use super::{Lasso, Question};
use crate::graph::{Graph, NONE};
use crate::slices::zeros;
use crate::spec::Temporal;

/// A run that comes to one of `seeds`, passes no `avoided` node from there on, and keeps to one of `components`.
pub(super) fn build(question: &Question<'_>, avoided: &[bool], seeds: &[usize], components: &[u32]) -> Lasso {
    let stem = stem(question, avoided, seeds, &|node| components[node] != 0 && !question.wanted[node]);
    let stem = stem.expect("the seeds lead to each component");
    let entry = stem.path.last().map_or(stem.root, |&edge| question.graph.targets[edge] as usize);
    let cycle = fair_cycle(question, &mut PathSearch::new(avoided.len()), components, entry);
    Lasso { cycle: cycle.expect("a fair component has a fair loop"), ..stem }
}

/// A shortest path, if there is one, that comes to one of `seeds` and from there, by no `avoided` node, to an end.
pub(super) fn stem(
    question: &Question<'_>,
    avoided: &[bool],
    seeds: &[usize],
    is_end: &dyn Fn(usize) -> bool,
) -> Option<Lasso> {
    let (graph, mut is_seed) = (question.graph, zeros::<bool>(avoided.len()));
    seeds.iter().for_each(|&seed| is_seed[seed] = !avoided[seed]);
    // A place of the search is a node, doubled, plus 1 once the run has come to a seed.
    let mut search = PathSearch::new(2 * avoided.len());
    let roots = question.roots.iter().filter(|&&root| question.claim == Temporal::LeadsTo || is_seed[root]);
    let roots: Vec<_> = roots.flat_map(|&root| [2 * root, 2 * root + is_seed[root] as usize]).collect();
    let next = |place: usize, visit: &mut dyn FnMut(usize, usize)| {
        for edge in graph.edges_of(place / 2) {
            let target = graph.targets[edge] as usize;
            if place & 1 == 0 && question.claim == Temporal::LeadsTo {
                visit(edge, 2 * target);
                visit(edge, 2 * target + is_seed[target] as usize);
            } else if place & 1 == 1 && !avoided[target] {
                visit(edge, 2 * target + 1);
            }
        }
    };
    let (first, steps) = search.find(&roots, &next, &|place| place % 2 == 1 && is_end(place / 2))?;
    let trigger = usize::from(first % 2 == 0) + steps.iter().filter(|step| step.1 % 2 == 0).count();
    Some(Lasso { root: first / 2, path: steps.iter().map(|step| step.0).collect(), trigger, cycle: Vec::new() })
}

/// A fair loop from `entry` within its component, which is empty if the run may pause there. It goes each time to the
/// nearest place where it can settle with a group that it owes, and home when it owes none.
fn fair_cycle(
    question: &Question<'_>,
    search: &mut PathSearch,
    components: &[u32],
    entry: usize,
) -> Option<Vec<usize>> {
    let Question { graph, fairness, .. } = *question;
    let is_inside = |edge: &usize| components[graph.targets[*edge] as usize] == components[entry];
    let next = |node: usize, visit: &mut dyn FnMut(usize, usize)| {
        graph.edges_of(node).filter(is_inside).for_each(|edge| visit(edge, graph.targets[edge] as usize));
    };
    let (mut tally, mut cycle, mut at) = (Tally::new(graph, fairness), Vec::new(), entry);
    tally.visit(entry, components, 0);
    loop {
        let owed = tally.owed(true).or_else(|| tally.owed(false));
        let steps = match owed {
            None if at == entry => return Some(cycle),
            None => search.find(&[at], &next, &|node| node == entry)?.1,
            Some(group) => {
                let of_group = move |edge: &usize| fairness.groups_of(graph.edge_labels[*edge]).contains(&group);
                let possible = |node| changing_edges(graph, node).filter(of_group);
                let is_weak = !fairness.strong[group as usize];
                let settles =
                    |node| possible(node).any(|edge| is_inside(&edge)) || is_weak && possible(node).count() == 0;
                let mut steps = search.find(&[at], &next, &settles)?.1;
                let made = possible(steps.last().map_or(at, |step| step.1)).find(is_inside);
                steps.extend(made.map(|edge| (edge, graph.targets[edge] as usize)));
                steps
            }
        };
        for (edge, node) in steps {
            tally.make(graph.edge_labels[edge]);
            tally.visit(node, components, 0);
            cycle.push(edge);
            at = node;
        }
    }
}

/// The edges of `node` that lead to another.
pub(crate) fn changing_edges(graph: &Graph, node: usize) -> impl Iterator<Item = usize> {
    graph.edges_of(node).filter(move |&edge| graph.targets[edge] as usize != node)
}

/// Visits each edge out of a place, with the place that it leads to.
type Next<'a> = dyn Fn(usize, &mut dyn FnMut(usize, usize)) + 'a;

/// Breadth-first searches, each of which takes time only for the places that it meets.
struct PathSearch {
    /// For each place: the search that last met it, and the place and the edge that it came by.
    met: Box<[[u32; 3]]>,
    searches: u32,
}

impl PathSearch {
    fn new(places: usize) -> Self {
        Self { met: zeros(places), searches: 0 }
    }

    /// A shortest path from one of `sources` to an end, if there is one: its first place, and each of its edges
    /// with the place that it leads to.
    fn find(
        &mut self,
        sources: &[usize],
        next: &Next<'_>,
        is_end: &dyn Fn(usize) -> bool,
    ) -> Option<(usize, Vec<(usize, usize)>)> {
        self.searches += 1;
        let (mut queue, mut taken) = (sources.to_vec(), 0);
        sources.iter().for_each(|&source| self.met[source] = [self.searches, NONE, NONE]);
        while !is_end(*queue.get(taken)?) {
            let from = queue[taken];
            next(from, &mut |edge, to| {
                if self.met[to][0] != self.searches {
                    self.met[to] = [self.searches, from as u32, edge as u32];
                    queue.push(to);
                }
            });
            taken += 1;
        }
        let (mut steps, mut place) = (Vec::new(), queue[taken]);
        while self.met[place][1] != NONE {
            let [_, from, edge] = self.met[place];
            steps.push((edge as usize, place));
            place = from as usize;
        }
        steps.reverse();
        Some((place, steps))
    }
}
