//! The room for runs that have no declared bound: `T*`, `[T]`, ranges and repeats.
//!
//! It follows from types and bounds. Only where they give none, or one too large for a stack, is it a fixed limit.
//! Work grows with room, and most such runs are short: so a step is first tried with little, and again with all of it.

use solver_core::fault::FaultKind;
use solver_core::layout::MAX_STATE_BITS;
use solver_model::rules::{Form, Type, UNBOUNDED};
use solver_model::span::Span;

use crate::lower::Lowerer;
use crate::lower::builder::linear::Linear;
use crate::lower::control::{End, Flow};
use crate::lower::values::items::{Item, Multiset, Shape};
use crate::lower::values::store::{Cell, lane_width};
use crate::plan::Comparison::Gt;
use crate::plan::Operand;

/// The most terms that a bound may ask room for.
pub const MAX_RUN: u64 = 1 << 16;

/// The fewest terms that a run with no bound has room for.
const LEAST_RUN: u64 = 64;

/// Whether a type is `[T]`.
pub fn is_open(ty: &Type) -> bool {
    matches!(ty.form(), Form::Sequence(_, UNBOUNDED))
}

/// Whether the room of a cell of a signature is still to be found.
pub fn needs_room(cell: &Cell) -> bool {
    cell.repeated.is_some() || is_open(&cell.ty) || is_vast_set(&cell.ty)
}

/// Whether a type is a set, such as `{int}`, that is too large to have a bit for each atom.
fn is_vast_set(ty: &Type) -> bool {
    ty.form() == Form::Set && ty.members()[0].count() > MAX_STATE_BITS
}

/// How much a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Room {
    /// The terms of a `T*`, or those inside a `[T]`.
    pub terms: u64,
    /// The terms inside each sequence of a `[T]*`.
    pub nested: u64,
}

impl Room {
    pub fn max(self, other: Self) -> Self {
        Self { terms: self.terms.max(other.terms), nested: self.nested.max(other.nested) }
    }

    pub fn holds(self, other: Self) -> bool {
        self.max(other) == self
    }
}

/// The terms that a cell's length counts: those of a `T*`, or those inside its one bracket.
pub fn counted<'i>(cell: &Cell, items: &'i [Item]) -> Option<&'i [Item]> {
    match items {
        _ if cell.repeated.is_some() => Some(items),
        _ if cell.ty.node().is_stored_as_code() => None,
        [Item { shape: Shape::Sequence(inside) | Shape::Bag { parts: inside, .. }, .. }] => Some(inside),
        _ => None,
    }
}

/// A cell of a signature, with its room.
pub fn with_room(cell: &Cell, room: Room) -> Cell {
    let mut sized = Cell { repeated: cell.repeated.map(|_| room.terms), ..cell.clone() };
    // A value of one length is packed without it, which would be no use here.
    let max = if cell.repeated.is_some() { room.nested } else { room.terms }.max(1) as u32;
    if is_open(&cell.ty) {
        sized.ty = Type::collection(Form::Sequence(0, max), cell.ty.members()[0].clone());
    } else if is_vast_set(&cell.ty) && cell.repeated.is_none() {
        sized.ty = Type::collection(Form::Bag(0, max), cell.ty.members()[0].clone());
    }
    sized
}

impl Lowerer<'_> {
    /// The room for a run that nothing bounds, in terms of `width` bits.
    pub(crate) fn run_limit(&self, width: u64) -> u64 {
        (self.run_bits / width.max(16)).max(LEAST_RUN)
    }

    /// The room for a run of at most `most` terms of `width` bits.
    pub(crate) fn room_for(&self, most: u64, width: u64) -> u64 {
        let is_granted = most <= MAX_RUN && most.saturating_mul(width) <= 8 * self.run_bits;
        match (is_granted, self.is_first_try) {
            (true, _) => most,
            (false, true) => most.min(LEAST_RUN),
            (false, false) => most.min(self.run_limit(width)),
        }
    }

    /// The bits of each term that [`Room::terms`] counts.
    pub(super) fn term_width(&self, cell: &Cell, room: Room) -> u64 {
        match cell.ty.element() {
            Some(_) if cell.repeated.is_none() => lane_width(&cell.ty),
            _ => self.size_of(&with_room(cell, room).ty).max(1),
        }
    }

    /// The most that [`counted`] can count in a cell that has a declared bound.
    pub(super) fn most_inside(&self, cell: &Cell) -> u64 {
        if cell.ty.node().is_stored_as_code() { 0 } else { self.lengths(&cell.ty).1 }
    }

    /// As much of `room` as a cell can have.
    pub(super) fn granted(&mut self, cell: &Cell, room: Room) -> Room {
        let nested = if room.nested == 0 { 0 } else { self.room_for(room.nested, lane_width(&cell.ty)) };
        let terms = self.room_for(room.terms, self.term_width(cell, Room { nested, ..room }));
        self.unbounded_runs += u64::from(Room { terms, nested } != room);
        Room { terms, nested }
    }

    /// The room that `items` need in a cell of a signature. A length that is certain is never cut down.
    pub(super) fn room_needed(&mut self, cell: &Cell, items: &[Item]) -> Room {
        let Some(terms) = counted(cell, items).filter(|_| needs_room(cell)) else { return Room::default() };
        let nested = if cell.repeated.is_some() && is_open(&cell.ty) { self.longest_inside(items) } else { 0 };
        let (len, room) = (self.len(terms), Room { terms: self.most(terms), nested });
        if self.code.known(&len).is_some() && nested == 0 { room } else { self.granted(cell, room) }
    }

    /// The most terms inside any of the sequences that `items` are.
    fn longest_inside(&mut self, items: &[Item]) -> u64 {
        let inside = |item: &Item| match &item.shape {
            Shape::Sequence(inside) => self.most(inside),
            Shape::Run(run) => self.lengths(&run.row.element).1,
            Shape::Copies { items, .. } => self.longest_inside(items),
            _ => 0,
        };
        items.iter().map(inside).max().unwrap_or(0)
    }

    /// The registers of `cells`, which [`with_room`] made of `declared`, for terms that fit `declared`.
    pub(super) fn store_in_room(
        &mut self,
        terms: &[Vec<Item>],
        (declared, cells): (&[Cell], &[Cell]),
        span: Span,
    ) -> Flow<Vec<Operand>> {
        for ((items, declared), cell) in terms.iter().zip(declared).zip(cells) {
            if let Some(room) = cell.repeated {
                self.require_length(items, room, span)?;
            }
            let room = self.lengths(&cell.ty).1;
            if let Some(atoms) = counted(cell, items).filter(|_| cell.repeated.is_none() && is_vast_set(&declared.ty)) {
                self.require_length(atoms, room, span)?;
            }
            if is_open(&declared.ty) && self.longest_inside(items) > room {
                self.each(items, Vec::new(), &[], &mut |this, term, carried| match &term.shape {
                    Shape::Sequence(inside) => this.require_length(inside, room, span).map(|()| carried),
                    _ => Ok(carried),
                })?;
            }
        }
        self.store_cells(terms, cells)
    }

    /// The terms that [`store_in_room`](Self::store_in_room) put in registers.
    pub(super) fn load_from_room(
        &mut self,
        values: &[Operand],
        (declared, cells): (&[Cell], &[Cell]),
    ) -> Vec<Vec<Item>> {
        let mut terms = self.load_cells(values, cells);
        // A vast set is stored as a bag, but need not be searched for copies again.
        for (items, _) in terms.iter_mut().zip(declared).filter(|(_, cell)| is_vast_set(&cell.ty)) {
            if let [Item { shape: Shape::Bag { parts, .. }, .. }] = &mut items[..]
                && let [Item { shape: Shape::Multiset(multiset), .. }] = &parts[..]
            {
                *parts = [Shape::Multiset(Multiset { unique: true, ..multiset.clone() }).into()].into();
            }
        }
        terms
    }

    fn require_length(&mut self, items: &[Item], room: u64, span: Span) -> Flow {
        if self.most(items) <= room {
            return Ok(());
        }
        let len = self.len(items);
        self.case(&len, Gt, &Linear::of(room), &mut |this| this.too_many_terms(span, room))
    }

    /// The fault of a range or repeat that nothing bounds, and that is longer than `limit`.
    pub(crate) fn past_run_limit(&mut self, span: Span, limit: u64) -> End {
        self.unbounded_runs += 1;
        self.too_many_terms(span, limit)
    }

    fn too_many_terms(&mut self, span: Span, limit: u64) -> End {
        let message = format!(
            "makes more than {limit} terms, the room for a run that has no useful bound; \
             write a bound, such as `0..=5000` for an `int` or `[T; ..=5000]` for a `T*`"
        );
        self.fault(FaultKind::RunTooLong, span, &message)
    }
}
