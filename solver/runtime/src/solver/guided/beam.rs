//! Beam search: breadth first, but each layer keeps only the states that look nearest to a goal.

use std::vec::Vec;

use super::{Guide, Path, Prints, Runner, ancestry, fingerprint, print};
use crate::search::store::StateTable;
use crate::{NoSolution, Puzzle};

/// A beam ends when it has come no nearer for so many layers, or for as many as it took to get there.
const PATIENCE: u64 = 48;

/// What a beam goes by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beam {
    Distance,
    Breaks,
    Estimate,
    /// The fewest moves left open, in a beam of one state: Warnsdorff's rule for the knight.
    Cramped,
}

impl Beam {
    /// Those that mean something in this puzzle.
    pub fn all<S: Puzzle>(guide: &Guide<S>) -> Vec<Self> {
        let all = [
            (Self::Distance, true),
            (Self::Breaks, guide.has_breaks),
            (Self::Estimate, S::facts().has_estimate),
            (Self::Cramped, guide.runs_out),
        ];
        all.into_iter().filter_map(|(beam, applies)| applies.then_some(beam)).collect()
    }

    /// A solution that costs at most `most`, from a beam of `width` states that may have `bytes`.
    pub fn search<S: Puzzle>(
        self,
        (width, bytes): (usize, u64),
        most: u64,
        guide: &mut Guide<S>,
        runner: &mut Runner<'_, S>,
    ) -> Result<Option<Path<S>>, NoSolution> {
        let (mut table, mut parents, mut regions) = (StateTable::new(&[runner.start]), std::vec![0], Prints::default());
        let (mut layer, mut steps, mut children, mut ranks) =
            (std::vec![(0, runner.start, 0)], Vec::new(), Vec::new(), Vec::new());
        let (mut depth, mut nearest, mut onward) = (0, (u64::MAX, 0), Vec::new());
        let kept = if self == Self::Cramped { 1 } else { width };
        // Moves that use something up mostly run out within as many layers as a state has bits.
        let patience = PATIENCE.max(if guide.runs_out { 64 * S::facts().words() as u64 } else { 0 });
        while !layer.is_empty() && depth < nearest.1 + patience.max(nearest.1) {
            // What a move has cost so far stands for what one will.
            let unit = (layer[0].2 / depth.max(1)).max(1);
            depth += 1;
            for (parent, state, cost) in layer.drain(..) {
                let before = table.state(parents[parent as usize]);
                runner.leap(state, &mut regions, &mut steps)?;
                for step in steps.iter().filter(|step| step.to != before && cost + step.cost <= most) {
                    if runner.is_goal(step.to)? {
                        return runner.path(ancestry(step.to, parent, &table, &parents)).map(Some);
                    }
                    let Some(estimate) = runner.estimate(step.to)? else { continue };
                    let measures = guide.measure(step.to, &mut runner.work);
                    let (far, scale) = match self {
                        Self::Distance => (measures.distance.into(), unit),
                        Self::Breaks => (guide.breaks(measures).into(), unit),
                        Self::Estimate => (estimate.min(u32::MAX.into()), 1),
                        Self::Cramped => {
                            onward.clear();
                            runner.expand(step.to, &mut onward)?;
                            (onward.len().checked_sub(1).map_or(u32::MAX.into(), |more| more as u64), unit)
                        }
                    };
                    nearest = nearest.min((far, depth));
                    let rank = (2 * far).saturating_mul(scale).saturating_add(cost + step.cost);
                    // By move order, a whole beam would walk into one dead end.
                    let tie = if guide.runs_out { fingerprint(&[print(step.to) ^ width as u64]) as u32 } else { 0 };
                    ranks.push((rank, tie, children.len() as u32));
                    children.push((parent, step.to, cost + step.cost));
                }
                if (table.bytes() + 16 * parents.len() + 2 * size_of_val(&children[..])) as u64 > bytes {
                    return Ok(None);
                }
            }
            runner.work += 50 * children.len() as u64 + 100 * kept.min(children.len()) as u64;
            ranks.sort_unstable();
            for (parent, state, cost) in ranks.drain(..).map(|(.., child)| children[child as usize]) {
                if layer.len() < kept && table.insert(state) {
                    layer.push((parents.len() as u32, state, cost));
                    parents.push(parent);
                }
            }
            children.clear();
            runner.meter.store(table.len());
        }
        Ok(None)
    }
}
