//! The groups of moves that `fair` items make.

/// Moves of which a fair run must keep making one: a group that is listed, or one for each key of some patterns.
#[derive(Clone, Copy, Debug)]
pub struct FairGroup<'a> {
    /// Whether that holds if one is possible again and again, and not only if one stays possible.
    pub strong: bool,
    /// The moves, rising.
    pub moves: &'a [u64],
    /// What stands in their place if they are too many to list.
    pub patterns: &'a [MovePattern<'a>],
}

/// The moves `first + v * stride + …`, for each value `v` of each digit. Each has the key `v * weight + …`.
#[derive(Clone, Copy, Debug)]
pub struct MovePattern<'a> {
    /// The first move.
    pub first: u64,
    /// The digits. Each one's stride is more than all later ones can add.
    pub digits: &'a [Digit],
}

/// What a variable of a [`MovePattern`] stands for.
#[derive(Clone, Copy, Debug)]
pub struct Digit {
    /// How many values it has.
    pub count: u64,
    /// What its next value adds to the move.
    pub stride: u64,
    /// What that adds to the key.
    pub weight: u64,
}

impl MovePattern<'_> {
    /// The key of `mv`, if it is one of these moves.
    #[inline]
    pub fn key_of(&self, mv: u64) -> Option<u64> {
        let (mut rest, mut key) = (mv.checked_sub(self.first)?, 0);
        for digit in self.digits {
            let value = Some(rest / digit.stride).filter(|&value| value < digit.count)?;
            (rest, key) = (rest % digit.stride, key + value * digit.weight);
        }
        (rest == 0).then_some(key)
    }
}

impl FairGroup<'_> {
    /// Whether `event` is the one possible move of this group, or of one of these. Only then is it sure to come unless
    /// something else comes first, and so only then may a solution count on it.
    ///
    /// A move is possible if it is legal and changes the state: fairness never asks for a pause. `next_try` gives the
    /// first move from some one on that may be legal.
    #[inline]
    pub fn ensures(
        &self,
        event: u64,
        next_try: &dyn Fn(u64) -> Option<u64>,
        is_possible: &mut dyn FnMut(u64) -> bool,
    ) -> bool {
        let mut is_alone = |first: u64, next_member: &dyn Fn(u64) -> Option<u64>, holds: &dyn Fn(u64) -> bool| {
            let mut from = first;
            while let Some(mv) = next_member(from).and_then(next_try) {
                if holds(mv) && is_possible(mv) != (mv == event) {
                    return false;
                }
                from = mv + 1;
            }
            true
        };
        let is_listed = |mv| self.moves.binary_search(&mv).is_ok();
        if is_listed(event) {
            let next_listed = |from| self.moves.get(self.moves.partition_point(|&mv| mv < from)).copied();
            return is_alone(0, &next_listed, &is_listed);
        }
        self.patterns.iter().filter_map(|pattern| pattern.key_of(event)).any(|key| {
            self.patterns.iter().all(|pattern| {
                let last = pattern.first + pattern.digits.iter().map(|it| (it.count - 1) * it.stride).sum::<u64>();
                is_alone(pattern.first, &|from| (from <= last).then_some(from), &|mv| pattern.key_of(mv) == Some(key))
            })
        })
    }
}
