//! Two-phase commit for stateright, with the states and the moves of `examples/puzzles/two_phase_commit.rs`.
//!
//! Its sets are packed by hand, and no state allocates.

use stateright::{Checker, Model, Property};

/// A set of resource managers.
type Set = u16;

#[derive(Clone, Debug, Default, Hash, PartialEq)]
struct State {
    prepared: Set,
    committed: Set,
    aborted: Set,
    ready: Set,
    heard: Set,
    /// Whether the order is to commit, once there is one.
    order: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
enum Action {
    Prepare(Set),
    GiveUp(Set),
    Obey(Set),
    Hear(Set),
    Decide(bool),
}

struct Commit {
    managers: u32,
}

impl Model for Commit {
    type State = State;
    type Action = Action;

    fn init_states(&self) -> Vec<State> {
        vec![State::default()]
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        for manager in (0..self.managers).map(|place| 1 << place) {
            if (state.prepared | state.committed | state.aborted) & manager == 0 {
                actions.extend([Action::Prepare(manager), Action::GiveUp(manager)]);
            }
            if state.order.is_some() {
                actions.push(Action::Obey(manager));
            } else if state.ready & manager != 0 {
                actions.push(Action::Hear(manager));
            }
        }
        if state.order.is_none() {
            actions.push(Action::Decide(false));
            actions.extend((state.heard.count_ones() == self.managers).then_some(Action::Decide(true)));
        }
    }

    fn next_state(&self, state: &State, action: Action) -> Option<State> {
        let State { prepared, committed, aborted, ready, heard, order } = *state;
        Some(match action {
            Action::Prepare(it) => State { prepared: prepared | it, ready: ready | it, ..*state },
            Action::GiveUp(it) => State { aborted: aborted | it, ..*state },
            Action::Obey(it) if order? => State { prepared: prepared & !it, committed: committed | it, ..*state },
            Action::Obey(it) => State { prepared: prepared & !it, aborted: aborted | it, ..*state },
            Action::Hear(it) => State { heard: heard | it, ..*state },
            Action::Decide(commit) => State { order: Some(commit), ..*state },
        })
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("agreement", |_, state: &State| state.committed == 0 || state.aborted == 0)]
    }
}

/// Checks the model on one thread, and gives its number of states.
pub fn check(managers: u32) -> u64 {
    let checker = Commit { managers }.checker().spawn_bfs().join();
    checker.assert_properties();
    checker.unique_state_count() as u64
}
