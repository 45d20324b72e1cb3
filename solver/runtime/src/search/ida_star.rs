//! Iterative deepening, on moves or on estimated cost.
//!
//! Each round searches depth first up to a bound, and the next round's bound is the least that was cut off. A round
//! that cuts nothing off has tried every path that repeats no state, which proves that there is no solution.
//!
//! When all of a round's cuts lie behind one first move, every solution begins with it, so later rounds start after it.
//! A long forced line then takes linear time, not quadratic.

use alloc::vec::Vec;

use super::a_star::estimated_total;
use super::rules::Edge;
use super::store::{OnPath, Path};
use super::{NoSolution, PlaceOf, Position, Rules, Running, Search, Solution, Stats};
use crate::{Fault, Puzzle};

impl<P: Position, R: Rules<P>, W: FnMut(Stats), T> Search<P, R, W, T> {
    /// Finds the solution with the fewest moves, and of those the first in move order: that of
    /// [`breadth_first`](Self::breadth_first).
    ///
    /// It backtracks to depth 1, then 2, and so on, and remembers only the path and the moves still to be made from it.
    /// Its time grows with the number of paths, not of states: it proves a puzzle unsolvable only by trying every path
    /// that repeats no state.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).iterative_deepening()?;
    /// assert_eq!(solution.moves(), [frog::Move::Leap; 2]);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn iterative_deepening(self) -> Result<Solution<P::State>, NoSolution> {
        deepen(self.begin_path_only()?, Measure { least_step: 1, step: |_: P, _| Ok(1), estimate: |_| 0 })
            .map(Solution::of_fewest_moves)
    }

    /// Finds a solution of least cost, and of those that repeat no state the first in move order, if `estimate` never
    /// exceeds the true cost from a state to a goal. It need not be consistent.
    ///
    /// This is [`iterative_deepening`](Self::iterative_deepening) on the cost so far plus the estimate, in the same
    /// small memory. It suits huge spaces with a good estimate and few different costs. An estimate that is too high
    /// may give a dearer solution, but never a wrong `Unsolvable`.
    ///
    /// ```
    #[doc = include_str!("example.rs")]
    /// let solution = solver::Search::new(frog::START).ida_star(|state| 4 - u64::from(state.stone()))?;
    /// assert_eq!(solution.cost(), 4);
    /// # Ok::<(), solver::NoSolution>(())
    /// ```
    pub fn ida_star(self, mut estimate: impl FnMut(P::State) -> u64) -> Result<Solution<P::State>, NoSolution> {
        let least_step = u64::from(!P::State::facts().has_cost);
        let estimate = |at: P| estimate(at.to_state());
        deepen(self.begin_path_only()?, Measure { least_step, step: P::edge_cost, estimate })
    }
}

/// What the bound is on.
struct Measure<C, E> {
    /// No move costs less.
    least_step: u64,
    step: C,
    estimate: E,
}

/// What a round has cut off.
struct Cuts<P> {
    least: u64,
    /// The round's first move on the way to the last cut, and the cost after it.
    branch: Option<(Edge<P>, u64)>,
    /// Whether any cut lies behind another first move.
    forked: bool,
}

/// The path, with the cost of reaching each state on it.
struct CostedPath<P: Position> {
    path: Path<P, PlaceOf<P>>,
    on_path: OnPath<P>,
    costs: Vec<u64>,
}

impl<P: Position> CostedPath<P> {
    #[inline]
    fn cost(&self) -> u64 {
        self.costs[self.path.depth()]
    }

    #[inline(always)]
    fn enter(&mut self, edge: Edge<P>, cost: u64) {
        self.path.enter(edge);
        self.on_path.push(edge.to);
        self.costs.push(cost);
    }

    #[inline]
    fn leave(&mut self) {
        self.path.leave();
        self.on_path.pop();
        self.costs.pop();
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.path.bytes() + self.on_path.bytes() + size_of_val(self.costs.as_slice())
    }
}

fn deepen<P: Position, R: Rules<P>, W: FnMut(Stats)>(
    mut run: Running<P, R, W>,
    mut measure: Measure<impl Fn(P, u64) -> Result<u64, Fault>, impl FnMut(P) -> u64>,
) -> Result<Solution<P::State>, NoSolution> {
    let mut trail = CostedPath { path: Path::new(run.start), on_path: OnPath::new(run.start), costs: alloc::vec![0] };
    let mut bound = estimated_total(0, (measure.estimate)(run.start)).max(measure.least_step);
    while let Some(cuts) = round(&mut run, &mut measure, &mut trail, bound)? {
        let (edge, cost) = cuts.branch.ok_or(NoSolution::Unsolvable)?;
        if !cuts.forked {
            trail.enter(edge, cost);
        }
        bound = cuts.least;
    }
    trail.path.solution(run.meter.stats)
}

/// Searches on from the end of `trail`, within `bound`. Gives `None` when the trail has come to a goal.
fn round<P: Position, R: Rules<P>, W: FnMut(Stats)>(
    Running { rules, meter, .. }: &mut Running<P, R, W>,
    measure: &mut Measure<impl Fn(P, u64) -> Result<u64, Fault>, impl FnMut(P) -> u64>,
    trail: &mut CostedPath<P>,
    bound: u64,
) -> Result<Option<Cuts<P>>, NoSolution> {
    let root = trail.path.depth();
    let mut cuts = Cuts { least: u64::MAX, branch: None, forked: false };
    // The first move of the round that the search is behind, and whether anything behind it has been cut off.
    let (mut branch, mut cut) = (None, false);
    loop {
        meter.hold(trail.on_path.len(), trail.bytes())?;
        if trail.path.is_at_goal(rules)? {
            return Ok(None);
        }
        let onward = trail.cost() + measure.least_step;
        if onward <= bound || trail.path.depth() == root {
            trail.path.expand(rules, meter)?;
        } else {
            (cuts.least, cut) = (cuts.least.min(onward), true);
        }
        loop {
            let at_root = trail.path.depth() == root;
            if at_root && core::mem::take(&mut cut) {
                cuts.forked = cuts.branch.is_some();
                cuts.branch = branch;
            }
            let Some(edge) = trail.path.next_edge(&mut meter.stats)? else {
                if at_root {
                    return Ok(Some(cuts));
                }
                trail.leave();
                continue;
            };
            if trail.on_path.contains(edge.to) {
                continue;
            }
            let step = (measure.step)(trail.path.last(), edge.mv);
            let cost = trail.cost() + step.map_err(|fault| trail.path.trace(fault, Some(edge.mv)))?;
            if at_root {
                branch = Some((edge, cost));
            }
            let total = estimated_total(cost, (measure.estimate)(edge.to));
            if total <= bound {
                trail.enter(edge, cost);
                break;
            }
            (cuts.least, cut) = (cuts.least.min(total), true);
        }
    }
}
