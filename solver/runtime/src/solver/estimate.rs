//! A* on the rules' own `Estimate`.

use core::cell::Cell;

use crate::search::budget::Budget;
use crate::search::faults::traced;
use crate::{Means, NoSolution, Position, Puzzle, Search, Solution, Stats};

/// A solution from `start`, which has passed through `Admiss`. It is of least cost if `Estimate` is true, and a
/// fault if the states that were met show that it is not.
pub(crate) fn a_star<S: Puzzle>(
    from: impl Position<State = S>,
    budget: Budget,
    watch: &mut dyn FnMut(Stats),
) -> Result<Solution<S>, NoSolution> {
    let labelled = |stats| Stats { means: Means::Estimate, ..stats };
    let (start, mut search) = (from.to_state(), Search::new(from).admitted());
    search.budget = budget;
    let first = start.estimate().map_err(|fault| traced(fault, start, [], None));
    let first = first.inspect_err(|_| watch(labelled(Stats::default())))?;

    // After a fault every state is ruled out, which soon ends the search. A second then finds the way to the fault.
    let faulty = Cell::new(None);
    let estimate = |state: S| {
        let left = faulty.get().is_none().then(|| state.estimate())?;
        left.map_err(|fault| faulty.set(Some((state, fault)))).ok()?
    };
    let answer = search.watch(|stats| watch(labelled(stats))).a_star_checked(first.is_none(), estimate);
    let Some((state, fault)) = faulty.get() else {
        return answer.and_then(|found| Solution::new(start, steps(&found), labelled(found.stats())));
    };
    let way = search.until(|other| other == state).a_star_pruned(|other| other.estimate().unwrap_or(Some(0)));
    Err(way.map_or(fault, |way| traced(fault, start, steps(&way), None)).into())
}

fn steps<S: Puzzle>(solution: &Solution<S>) -> impl ExactSizeIterator<Item = (u64, S)> {
    let place = |&mv| S::move_place(mv).expect("a move that was made is of its type");
    solution.moves().iter().map(place).zip(solution.states()[1..].iter().copied())
}
