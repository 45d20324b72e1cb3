//! Makes a solution cheaper by replacing moves, and in the two ways of Nakhost and Müller: by dropping them, and by
//! searching near it.

use core::cmp::Reverse;
use std::collections::BinaryHeap;
use std::vec::Vec;

use super::{Path, Runner, Step, ancestry, cost};
use crate::generated::claims::is_sure;
use crate::search::store::StateTable;
use crate::{NoSolution, Puzzle};

/// Drops each move that can be done without, for about so much `work`. What is left of that goes on putting another move
/// in a move's place, where later ones can then be dropped.
pub fn drop_moves<S: Puzzle>(path: &mut Path<S>, work: u64, runner: &mut Runner<'_, S>) -> Result<(), NoSolution> {
    let (end, mut place, mut others) = (runner.work + work, 0, Vec::new());
    drop_from(0, path, end, runner);
    while place + 1 < path.len() && runner.work < end {
        runner.expand(place.checked_sub(1).map_or(runner.start, |before| path[before].to), &mut others)?;
        for other in others.drain(..) {
            if runner.work >= end || path.get(place).is_none_or(|own| own.mv == other.mv) {
                continue;
            }
            let Some(rest) = follow(other.to, &path[place + 1..], &mut runner.work) else { continue };
            let mut changed = [&path[..place], &[other], &rest].concat();
            drop_from(place + 1, &mut changed, end, runner);
            if cost(&changed) < cost(path) {
                *path = changed;
            }
        }
        place += 1;
    }
    Ok(())
}

/// Drops what it can from the move at `place` on, until the work comes to `end`.
fn drop_from<S: Puzzle>(mut place: usize, path: &mut Path<S>, end: u64, runner: &mut Runner<'_, S>) {
    while place < path.len() && runner.work < end {
        let state = place.checked_sub(1).map_or(runner.start, |before| path[before].to);
        match follow(state, &path[place + 1..], &mut runner.work).filter(|rest| cost(rest) <= cost(&path[place..])) {
            Some(rest) => drop(path.splice(place.., rest)),
            None => place += 1,
        }
    }
}

/// Those of the moves of `steps` that are legal in turn from `state`, if they come to a goal.
fn follow<S: Puzzle>(mut state: S, steps: &[Step<S>], work: &mut u64) -> Option<Path<S>> {
    let (mut path, mut steps, mut is_goal) = (Path::new(), steps.iter(), state.is_goal() == Ok(true));
    while !is_goal {
        let mv = steps.next()?.mv;
        *work += 40;
        let step = || Some(Step { mv, to: state.step_at(mv).ok()?, cost: state.cost_at(mv).ok()?.into() });
        if let Some(step) = step().filter(|_| is_sure(state, mv) == Ok(true)) {
            path.push(step);
            (state, is_goal) = (step.to, step.to.is_goal() == Ok(true));
        }
    }
    Some(path)
}

/// What the states near a solution show.
pub struct Neighbourhood {
    /// No solution costs less: each stays among those states, or leaves them somewhere.
    pub bound: u64,
    /// Whether all ways to each of them cost the same, as where each move uses something up.
    pub is_graded: bool,
}

impl Neighbourhood {
    /// Searches breadth first from all of `path` for about so much `work`, and makes that the cheapest way through what
    /// it has seen.
    pub fn search<S: Puzzle>(path: &mut Path<S>, work: u64, runner: &mut Runner<'_, S>) -> Result<Self, NoSolution> {
        let (mut table, mut steps) = (StateTable::new(&[runner.start]), Vec::new());
        path.iter().for_each(|step| _ = table.insert(step.to));
        let (on_path, end, mut ends, mut edges) = (table.len(), runner.work + work, std::vec![0], Vec::new());
        let bytes = |table: &StateTable<S>, edges: usize| (table.bytes() + 32 * table.len() + 12 * edges) as u64;
        // The way that is found must still be traced.
        let has_expansions =
            |runner: &Runner<'_, S>| runner.meter.stats.expanded + 2 * (on_path as u64) < runner.meter.max_expansions;
        while ends.len() <= table.len()
            && (ends.len() <= on_path
                || runner.work < end && has_expansions(runner) && bytes(&table, edges.len()) < runner.meter.max_bytes)
        {
            runner.expand(table.state(ends.len() as u32 - 1), &mut steps)?;
            runner.work += 70 * steps.len() as u64;
            for run in steps.chunks(crate::search::store::table::RUN) {
                table.insert_run(&run.iter().map(|step| step.to.to_words()).collect::<Vec<_>>());
                edges.extend(table.numbers().iter().zip(run).map(|(&to, step)| (to, step.cost as u32)));
            }
            steps.clear();
            ends.push(edges.len());
        }
        runner.meter.store(table.len());

        let (mut costs, mut parents) = (std::vec![(u64::MAX, 0); table.len()], std::vec![0; table.len()]);
        let (mut queue, mut found) =
            (BinaryHeap::from([Reverse(((0, 0u32), 0))]), Self { bound: u64::MAX, is_graded: true });
        costs[0] = (0, 0);
        while let Some(Reverse(((cost, moves), number))) = queue.pop() {
            let (state, at) = (table.state(number), number as usize);
            if costs[at] != (cost, moves) {
                continue;
            }
            if runner.is_goal(state)? {
                found.bound = found.bound.min(cost);
                let landmarks = runner.landmarks.take();
                let shorter = runner.path(ancestry(state, parents[at], &table, &parents));
                runner.landmarks = landmarks;
                *path = shorter?;
                break;
            }
            let Some(&end) = ends.get(at + 1) else {
                if cost < found.bound {
                    found.bound = found.bound.min(cost.saturating_add(runner.estimate(state)?.unwrap_or(u64::MAX)));
                }
                continue;
            };
            for &(to, step) in &edges[ends[at]..end] {
                let (own, known) = ((cost + u64::from(step), moves + 1), &mut costs[to as usize]);
                found.is_graded &= known.0 == u64::MAX || known.0 == own.0;
                if own < *known {
                    (*known, parents[to as usize]) = (own, number);
                    queue.push(Reverse((own, to)));
                }
            }
        }
        Ok(found)
    }
}
