//! Picks: the places where a sentence takes the first member of a bag that matches, and another might have done.

use super::Lowerer;
use super::control::{End, Next};
use super::linear::Linear;

/// The picks of the routine being written.
#[derive(Default)]
pub struct Picks {
    /// Whether it has any, or calls a routine that has.
    pub any: bool,
    /// Whether a sentence's own patterns are being matched.
    pub active: bool,
}

impl<'a> Lowerer<'a> {
    /// Lowers `body`, in which no search of a bag is a pick of the sentence around it.
    pub(super) fn without_picks<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.context.picks.active);
        let result = body(self);
        self.context.picks.active = outer;
        result
    }

    /// Tries the different members of a bag in turn. It has at most `members`, at `places` places.
    pub(super) fn search_members(
        &mut self,
        (members, places): (u64, u64),
        next: Next<'_, 'a>,
        then: &mut dyn FnMut(&mut Self, Linear) -> End,
    ) -> End {
        self.context.picks.any |= self.context.picks.active && members > 1;
        self.search(&Linear::default(), places, next, then)
    }
}
