//! How large an exploration may grow. Everything is counted, never timed, so that a result repeats.

/// An amount of graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// States.
    pub states: u64,
    /// Transitions.
    pub transitions: u64,
    /// The bytes that the states take in their store.
    pub bytes: u64,
}

/// The limits on an exploration.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// On what the starts lead to, and on what each level adds.
    pub each: Size,
    /// On all of it.
    pub total: Size,
}

/// What can be too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The states, of which there may be so many.
    States(u64),
    /// The transitions, of which there may be so many.
    Transitions(u64),
    /// The states, which may take so many bytes.
    Bytes(u64),
    /// The work, which the host counts.
    Work,
}

impl Size {
    /// As many as can be numbered in 32 bits, with room for a batch more.
    pub const MOST_NUMBERED: u64 = 1 << 31;

    /// The part of this limit that the growth from `before` to `now` passes, if any.
    #[inline(always)]
    pub(crate) fn passed_by(&self, before: &Self, now: &Self) -> Option<Limit> {
        if now.states - before.states > self.states {
            Some(Limit::States(self.states))
        } else if now.transitions - before.transitions > self.transitions {
            Some(Limit::Transitions(self.transitions))
        } else if now.bytes - before.bytes > self.bytes {
            Some(Limit::Bytes(self.bytes))
        } else {
            None
        }
    }
}
