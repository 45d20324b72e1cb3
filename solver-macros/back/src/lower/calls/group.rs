//! Functions that call each other, and the room that they are thought to need.

use super::Target;
use super::growth::{Growth, lowest};
use super::room::{Room, needs_room};
use crate::lower::Lowerer;
use crate::lower::builder::linear::Bounds;
use crate::lower::values::items::Item;
use crate::lower::values::store::Cell;
use crate::plan::{Routine, RoutineId};

/// What still grows after this many rounds has no bound.
const PATIENCE: u32 = 4;

/// Runs and numbers up to this size are not worth an instance of their own.
const SMALL: u64 = 64;

/// What an argument may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub room: Room,
    /// Its bounds if it is a number, and otherwise any word.
    pub numbers: Bounds,
}

impl Extent {
    pub fn with_any_numbers(extents: &[Self]) -> Vec<Self> {
        extents.iter().map(|&extent| Self { numbers: Bounds::WORD, ..extent }).collect()
    }

    /// Whether it holds `wanted`, with little to spare.
    pub fn suits(&self, wanted: &Self) -> bool {
        let doubled = wanted.coarse();
        let most = Room { terms: doubled.room.terms.max(SMALL), nested: doubled.room.nested.max(SMALL) };
        let within = |inner: Bounds, outer: Bounds| outer.hull(inner) == outer;
        self.room.holds(wanted.room)
            && most.holds(self.room)
            && within(wanted.numbers, self.numbers)
            && within(self.numbers, doubled.numbers.hull(Bounds::new(0, 0)))
    }

    /// The same, rounded up to powers of two, so that callers of many sizes need few instances.
    fn coarse(&self) -> Self {
        let up = |size: u64| if size == 0 { 0 } else { size.max(SMALL / 4).next_power_of_two() };
        let far = |number: i128| (number.max(i128::from(SMALL) / 4) as u128).next_power_of_two() as i128;
        let Bounds { low, high } = self.numbers;
        let numbers = Bounds::new(if low < 0 { -far(-low) } else { low.min(1) }, far(high)).meet(Bounds::WORD);
        Self { room: Room { terms: up(self.room.terms), nested: up(self.room.nested) }, numbers }
    }
}

/// One function of a group.
#[derive(Clone)]
pub struct Member {
    pub target: Target,
    pub routine: RoutineId,
    /// What it is lowered for.
    pub extents: Vec<Extent>,
    pub results: Vec<Room>,
    /// What it has been seen to take and to give.
    taken: Vec<Extent>,
    pub given: Vec<Room>,
}

impl Member {
    pub fn note_arguments(&mut self, extents: &[Extent]) {
        for (seen, extent) in self.taken.iter_mut().zip(extents) {
            *seen = Extent { room: seen.room.max(extent.room), numbers: seen.numbers.hull(extent.numbers) };
        }
    }
}

/// A function that is called from outside, and those that it leads to which lead back.
pub struct Group {
    pub members: Vec<Member>,
    pub growth: Growth,
    /// Whether its members are lowered for the bounds of their numbers.
    pub by_numbers: bool,
    /// Whether they are tasks of the audit.
    pub is_task: bool,
    /// Whether its `Imposs` refuses a level.
    pub explains: bool,
    /// What the first member is called with from outside.
    entry: Vec<Extent>,
    round: u32,
}

impl Group {
    pub fn new(first: Member, by_numbers: bool, is_task: bool) -> Self {
        Self {
            entry: first.extents.clone(),
            members: vec![first],
            growth: Growth::default(),
            by_numbers,
            is_task,
            explains: false,
            round: 0,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn extents_of(&mut self, target: Target, terms: &[Vec<Item>]) -> Vec<Extent> {
        let cells = self.argument_cells(target);
        let extent = |(cell, items): (&Cell, &Vec<Item>)| {
            let numbers = self.number_of(cell, items).map_or(Bounds::WORD, |number| self.code.scope.bounds(&number));
            Extent { room: self.room_needed(cell, items), numbers: numbers.meet(Bounds::WORD) }
        };
        cells.iter().zip(terms).map(extent).collect()
    }

    /// What to make an instance for. Most functions have only one, which gets no more room than it needs.
    pub(super) fn rounded(&self, target: Target, wanted: &[Extent], is_first: bool) -> Vec<Extent> {
        let round = |(cell, wanted): (&Cell, &Extent)| {
            let mut extent = wanted.coarse();
            if is_first || extent.room.terms.saturating_mul(self.term_width(cell, extent.room)) > 1 << 16 {
                extent.room = wanted.room;
            }
            if needs_room(cell) {
                extent.room.terms = extent.room.terms.max(64 / self.term_width(cell, extent.room));
            }
            extent
        };
        self.argument_cells(target).iter().zip(wanted).map(round).collect()
    }

    /// The most that the lengths of the arguments come to.
    fn total(&self, target: Target, extents: &[Extent]) -> u64 {
        let most = |(cell, extent): (&Cell, &Extent)| match needs_room(cell) {
            true => extent.room.terms,
            false => self.most_inside(cell),
        };
        self.argument_cells(target).iter().zip(extents).map(most).sum()
    }

    /// Whether the results of a member have far more room than its arguments.
    pub(super) fn gives_much_more(&self, member: &Member) -> bool {
        let most = 2 * self.total(member.target, &member.extents) + SMALL / 4;
        member.results.iter().any(|room| room.terms > most)
    }

    /// A new member. The first guess is that its results are as long as its arguments.
    pub(crate) fn member(&mut self, target: Target, extents: Vec<Extent>) -> Member {
        let (routine, cells) = (RoutineId(self.plan.routines.len()), self.result_cells(target.function));
        self.plan.routines.push(Routine::default());
        let guess = Room { terms: self.total(target, &extents), nested: 0 };
        let results =
            cells.iter().map(|cell| if needs_room(cell) { self.granted(cell, guess) } else { Room::default() });
        let (results, given) = (results.collect(), vec![Room::default(); cells.len()]);
        Member { target, routine, taken: extents.clone(), extents, results, given }
    }

    /// Changes the room of a group to what its last round has shown. Gives whether it must be lowered again.
    pub(super) fn revise(&mut self, group: &mut Group, depth: Option<u64>) -> bool {
        let (growth, round) = (std::mem::take(&mut group.growth), group.round);
        let entering = self.total(group.members[0].target, &group.entry);
        let (lines, arguments) = (growth.lines(depth), growth.arguments(entering, depth));
        let mut changed = false;
        for member in &mut group.members {
            let (before, total) = (member.clone(), self.total(member.target, &member.extents));
            let (cells, limits) = (self.argument_cells(member.target), (round, entering));
            for ((cell, extent), seen) in cells.iter().zip(&mut member.extents).zip(&member.taken) {
                let terms = if seen.room.terms > extent.room.terms { arguments } else { 0 };
                extent.room = self.regrown(cell, extent.room, Room { terms, ..seen.room }, limits);
                extent.numbers = widened(extent.numbers, seen.numbers, round);
            }
            let (cells, terms) = (self.result_cells(member.target.function), lowest(lines, total).at(total));
            for ((cell, room), seen) in cells.iter().zip(&mut member.results).zip(&member.given) {
                if !needs_room(cell) {
                    continue;
                }
                let (fits, width) = (seen.terms <= room.terms, self.term_width(cell, *room));
                let needed = Room { terms: if fits { terms.min(seen.terms) } else { terms }, ..*seen };
                // The first guess may have been too much.
                if round == 0 && (needed.terms * width).div_ceil(64).max(1) < (room.terms * width).div_ceil(64) {
                    room.terms = 0;
                }
                *room = self.regrown(cell, *room, needed, limits);
            }
            changed |= before.extents != member.extents || before.results != member.results;
            member.taken.clone_from(&member.extents);
            member.given.fill(Room::default());
        }
        group.round += 1;
        changed
    }

    /// The room for a cell that has `room` and needs `needed`, in a group whose first arguments total `entering`.
    fn regrown(&mut self, cell: &Cell, room: Room, mut needed: Room, (round, entering): (u32, u64)) -> Room {
        if room.holds(needed) {
            return room;
        }
        if round >= PATIENCE && needed.terms > room.terms {
            needed.terms = u64::MAX;
        }
        if round >= PATIENCE && needed.nested > room.nested {
            needed.nested = entering.max(SMALL);
        }
        // However little is known, a function may give back as much as it was given.
        let least = Room { terms: entering.min(needed.terms), ..needed };
        let room = room.max(self.granted(cell, needed)).max(self.granted(cell, least));
        self.granted(cell, room)
    }
}

/// Bounds that hold `seen`. An end that moves more than once is given up.
fn widened(bounds: Bounds, seen: Bounds, round: u32) -> Bounds {
    let far = if round == 0 { seen } else { Bounds::WORD };
    Bounds::new(
        if seen.low < bounds.low { far.low } else { bounds.low },
        if seen.high > bounds.high { far.high } else { bounds.high },
    )
}
