//! What is true of a table, straight from the definitions.

use solver_analysis::{Solution, Temporal};

use crate::random::{Set, Table, has, members};

/// A state, a move and the state that it leads to.
pub type Step = (usize, usize, usize);

impl Table {
    /// The legal moves from some states.
    pub fn steps(&self, from: Set) -> Vec<Step> {
        let all = members(from).flat_map(|state| (0..self.moves()).map(move |mv| (state, mv)));
        all.filter_map(|(state, mv)| Some((state, mv, self.next[state][mv]?.0))).collect()
    }

    /// What `from` leads to without leaving `within`.
    pub fn reach(&self, from: Set, within: Set) -> Set {
        let further = self.steps(from).iter().fold(from, |set, step| set | 1 << step.2 & within);
        if further == from { from } else { self.reach(further, within) }
    }

    pub fn set_of(states: &[usize]) -> Set {
        states.iter().fold(0, |set, state| set | 1 << state)
    }

    pub fn reachable(&self) -> Set {
        self.reach(Self::set_of(&self.roots), !0)
    }

    pub fn depth(&self) -> usize {
        let grow =
            |&set: &Set| Some(self.steps(set).iter().fold(set, |set, step| set | 1 << step.2)).filter(|&it| it != set);
        std::iter::successors(Some(Self::set_of(&self.roots[..self.starts])), grow).count() - 1
    }

    /// The moves of `group` that change `state`.
    fn possible(&self, state: usize, group: &[u32]) -> Vec<usize> {
        let steps = self.steps(1 << state).into_iter();
        steps.filter(|&(_, mv, next)| next != state && group.contains(&(mv as u32))).map(|step| step.1).collect()
    }

    /// Whether it is fair to come again and again to just these `states`, by just these `steps`.
    pub fn is_fair(&self, states: Set, steps: &[Step]) -> bool {
        self.groups.iter().all(|(strong, group)| {
            let is_possible = |state| !self.possible(state, group).is_empty();
            let is_due = if *strong { members(states).any(is_possible) } else { members(states).all(is_possible) };
            !is_due || steps.iter().any(|&(from, mv, to)| from != to && group.contains(&(mv as u32)))
        })
    }

    /// Tries every set of states as the one that a run keeps coming to.
    pub fn every_fair_run(&self, claim: Temporal) -> bool {
        let lasting = match claim {
            Temporal::Eventually => self.reach(Self::set_of(&self.roots) & !self.test, !self.test),
            Temporal::LeadsTo => self.reach(self.reachable() & self.trigger & !self.test, !self.test),
            Temporal::EventuallyAlways => self.reachable(),
        };
        !(1..1 << self.next.len()).filter(|set| set & !lasting == 0 && set & !self.test != 0).any(|set| {
            let inner: Vec<_> = self.steps(set).into_iter().filter(|step| has(set, step.2)).collect();
            self.is_fair(set, &inner) && members(set).all(|state| self.reach(1 << state, set) == set)
        })
    }

    pub fn is_certain(&self, state: usize, mv: usize) -> bool {
        mv < self.first_event || self.groups.iter().any(|(_, group)| self.possible(state, group) == [mv])
    }

    /// Every solution that passes no state twice, the best first.
    pub fn solutions(&self, state: usize) -> Vec<Solution> {
        let mut all = self.solutions_avoiding(state, 1 << state);
        all.sort_by_key(|solution| (solution.cost, solution.moves.len(), solution.moves.clone()));
        all
    }

    fn solutions_avoiding(&self, state: usize, passed: Set) -> Vec<Solution> {
        if has(self.goals, state) {
            return vec![Solution { moves: Vec::new(), cost: 0 }];
        }
        let mut all = Vec::new();
        for (_, mv, next) in self.steps(1 << state) {
            if !has(passed, next) && self.is_certain(state, mv) {
                for Solution { moves, cost } in self.solutions_avoiding(next, passed | 1 << next) {
                    let cost = cost + u64::from(self.next[state][mv].unwrap().1);
                    all.push(Solution { moves: [vec![mv as u64], moves].concat(), cost });
                }
            }
        }
        all
    }

    pub fn best(&self, state: usize) -> Option<Solution> {
        self.solutions(state).into_iter().next()
    }
}
