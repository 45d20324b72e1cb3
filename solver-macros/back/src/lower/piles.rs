//! The contents of bags: counting, adding and removing members, in either packing.

use solver_core::bits::{mask, width_of};
use solver_core::fault::FaultKind;
use solver_core::layout::Packing;

use super::Lowerer;
use super::bits::Bits;
use super::codes::code_type;
use super::control::{End, Flow, Turn};
use super::fit::Blame;
use super::items::{Item, Pile, Run, Shape};
use super::linear::{Bounds, Linear};
use crate::plan::Comparison::{Eq, Ge, Gt, Lt, Ne};
use crate::plan::Operand::{self, Const};
use crate::plan::{Arithmetic, Opcode};
use crate::rules::{Form, Type};

/// Up to this many counts are worked on one by one, with no loop.
const FEW_LANES: u64 = 8;

impl Pile {
    /// The bits that it has room for.
    pub fn size(&self) -> u64 {
        self.lanes.saturating_mul(self.width)
    }

    pub fn counts_alike(&self, other: &Self) -> bool {
        self.counted && other.counted && self.element == other.element
    }

    /// Where its bits can be read with no copy: a word or an array, and the first bit there.
    pub fn readable(&self) -> (Operand, u64) {
        self.home.filter(|home| home.0 == self.bits).map_or((self.bits, 0), |(_, source, at)| (source, at))
    }
}

/// Whether a change adds members to a pile, with what to do if they do not fit, or takes them out.
#[derive(Clone, Copy)]
enum Change {
    Add(Blame),
    Remove,
}

impl<'a> Lowerer<'a> {
    /// An empty pile that is packed as `ty`, with room for `most` members.
    pub(super) fn empty_pile(&mut self, ty: &Type, most: u64) -> Pile {
        let (counted, width, lanes) = match self.packing(ty) {
            Packing::Counted { width, lanes } => (true, width, lanes),
            Packing::Listed { width, .. } => (false, width, most),
        };
        let (element, unique) = (ty.members()[0].clone(), ty.form() == Form::Set);
        Pile { element, width, counted, lanes, unique, bits: Const(0), len: Linear::default(), most, home: None }
    }

    /// How many members a counted pile has.
    pub(super) fn tally(&mut self, pile: &Pile) -> Linear {
        let bounds = Bounds::new(0, pile.most);
        if pile.width == 1 && pile.size() <= 64 {
            return self.op(Opcode::CountOnes, &[pile.bits], bounds).into();
        }
        if pile.lanes <= FEW_LANES || matches!(pile.bits, Const(_)) {
            return (0..pile.lanes)
                .fold(Linear::default(), |sum, code| &sum + &self.copies_of(pile, &Linear::of(code)));
        }
        let words = self.as_array(pile.bits);
        self.op(Opcode::Total, &[words, Const(pile.width)], bounds).into()
    }

    fn count_lane(&mut self, pile: &Pile, code: &Linear) -> Bits {
        Bits::part(pile.bits, self.bits_in(code, pile.lanes, pile.width), pile.width)
    }

    /// [`count_lane`](Self::count_lane), only to be read.
    pub(super) fn count_bits(&mut self, pile: &Pile, code: &Linear) -> Bits {
        let (lane, (source, first)) = (self.count_lane(pile, code), pile.readable());
        if first == 0 && source == pile.bits || !self.proves(code, Lt, &Linear::of(pile.lanes)) {
            return lane;
        }
        Bits { source, at: self.word_of(&Linear::from(lane.at).plus(first)), ..lane }
    }

    /// How many members have `code`, which may be the spare one after the last.
    pub(super) fn copies_of(&mut self, pile: &Pile, code: &Linear) -> Linear {
        if !pile.counted {
            let list = self.list(pile);
            return self.count_code(&list, code);
        }
        let lane = self.count_bits(pile, code);
        let copies = self.get(lane);
        self.within(copies, Bounds::new(0, pile.most)).into()
    }

    /// The first code of a counted pile from `from` on, or a number past the last.
    pub(super) fn next_code(&mut self, pile: &Pile, from: &Linear) -> Linear {
        let (at, (source, first)) = (self.bits_in(from, pile.lanes, pile.width), pile.readable());
        let end = 64 * self.words(source).max(1) as u64;
        let bit = if self.words(source) == 0 {
            let later = self.shl(Const(u64::MAX), at);
            let later = self.and(source, later);
            self.op(Opcode::TrailingZeros, &[later], Bounds::new(0, end))
        } else {
            let at = self.word_of(&Linear::from(at).plus(first));
            self.op(Opcode::NextSet, &[source, at], Bounds::new(first, end))
        };
        self.digit(&Linear::from(bit).plus(-i128::from(first)), pile.width, u64::MAX)
    }

    /// [`each`](Self::each) for a pile, in order.
    pub(super) fn each_in_pile(
        &mut self,
        pile: &Pile,
        mut carried: Vec<Operand>,
        bounds: &[Bounds],
        turn: Turn<'_, 'a, Item>,
    ) -> Flow<Vec<Operand>> {
        if !pile.counted {
            let list = self.list(pile);
            return self.repeat((&list.len, list.most), carried, bounds, &mut |this, place, carried| {
                let code = this.listed_code(&list, &place);
                let member = this.term_of(code, &pile.element);
                turn(this, member, carried)
            });
        }
        carried.push(pile.bits);
        let bounds = [bounds, &[Bounds::of_width(pile.size())]].concat();
        let mut carried = self.repeat((&pile.len, pile.most), carried, &bounds, &mut |this, _, mut carried| {
            let left = Pile { bits: carried.pop().expect("it was pushed"), len: Linear::of(1), ..pile.clone() };
            let code = this.next_code(&left, &Linear::default());
            let member = this.term_of(code.clone(), &pile.element);
            let mut carried = turn(this, member, carried)?;
            carried.push(this.recounted(&left, &code, &Linear::of(1), Arithmetic::Sub).bits);
            Ok(carried)
        })?;
        carried.pop();
        Ok(carried)
    }

    /// A counted pile with `copies` of `code` added or taken away, which it is known to allow.
    pub(super) fn recounted(&mut self, pile: &Pile, code: &Linear, copies: &Linear, operator: Arithmetic) -> Pile {
        let (lane, amount) = (self.count_lane(pile, code), self.word_of(copies));
        let bits = if self.words(pile.bits) > 0 {
            let count = match (pile.width, amount) {
                (1, Const(1)) => Const((operator == Arithmetic::Add).into()),
                _ => {
                    let count = self.get(lane);
                    self.arithmetic(operator, count, amount, Bounds::of_width(pile.width))
                }
            };
            self.put(pile.bits, lane.at, Bits::whole(count, pile.width))
        } else {
            let change = self.shl(amount, lane.at);
            self.combined(pile, change, operator)
        };
        self.changed(pile, bits, copies, operator)
    }

    /// A word of counts, plus or minus another, where no count carries into the next.
    fn combined(&mut self, pile: &Pile, change: Operand, operator: Arithmetic) -> Operand {
        let bounds = if pile.size() < 64 { Bounds::of_width(pile.size()) } else { Bounds::ANY };
        let bits = if pile.width == 1 {
            self.xor(pile.bits, change)
        } else {
            self.arithmetic(operator, pile.bits, change, bounds)
        };
        self.within(bits, bounds)
    }

    fn changed(&mut self, pile: &Pile, bits: Operand, by: &Linear, operator: Arithmetic) -> Pile {
        let len = if operator == Arithmetic::Add { &pile.len + by } else { &pile.len - by };
        Pile { bits, len, ..pile.clone() }
    }

    /// A listed pile of `items`, which are in order.
    fn relisted(&mut self, pile: &Pile, list: &Run, items: &[Item]) -> Flow<Pile> {
        let joined = self.join(items, &list.row.element, pile.lanes)?;
        let bits = self.bits_of(&joined);
        Ok(Pile { bits: self.isolate(bits, pile.size()), len: joined.len, ..pile.clone() })
    }

    pub(super) fn without_place(&mut self, pile: &Pile, list: &Run, place: &Linear) -> Flow<Pile> {
        let parts = [self.part(list, &Linear::default(), place.clone()), self.rest(list, &place.plus(1))];
        self.relisted(pile, list, &parts.map(Item::from))
    }

    /// `parts` as the contents of a bag of type `ty`, whose length has been checked.
    pub(super) fn pile_up(&mut self, parts: &[Item], ty: &Type, blame: Blame) -> Flow<Pile> {
        let most = self.most(parts).min(self.lengths(ty).1);
        let mut pile = self.empty_pile(ty, most);
        self.require_room(pile.size())?;
        let same =
            |other: &Pile| (other.counted, other.width, &other.element) == (pile.counted, pile.width, &pile.element);
        let usable =
            |part: &Item| matches!(&part.shape, Shape::Pile(other) if same(other) && (other.unique || !pile.unique));
        let mut parts = parts.to_vec();
        if let Some(Shape::Pile(first)) = parts.iter().position(usable).map(|place| parts.remove(place).shape) {
            pile.bits = self.isolate(Bits::whole(first.bits, first.size()), pile.size());
            (pile.len, pile.home) = (first.len, first.home);
        } else {
            pile.bits = self.zeros(pile.size());
        }
        let pile = self.change_pile(pile, &parts, Change::Add(blame))?;
        self.scope.narrow(&pile.len, Bounds::new(0, most));
        Ok(pile)
    }

    /// `parts` as a pile of `element`, which holds them all.
    pub(super) fn loose_pile(&mut self, parts: &[Item], element: Type) -> Flow<Pile> {
        let most = self.most(parts).max(1);
        // Counts are quicker than a list, and a bag that is roomy enough is counted.
        let counts = element.count().saturating_mul(width_of(most).into());
        let max = if counts <= 64 { mask(width_of(most).into()) } else { most };
        let ty = Type::collection(Form::Bag(0, max.min(u32::MAX.into()) as u32), element);
        self.pile_up(parts, &ty, Blame::Fail)
    }

    /// A pile without `items`; fails unless it has them all.
    pub(super) fn take_out(&mut self, pile: Pile, items: &[Item]) -> Flow<Pile> {
        self.change_pile(pile, items, Change::Remove)
    }

    fn change_pile(&mut self, mut pile: Pile, items: &[Item], change: Change) -> Flow<Pile> {
        let mut rest = items;
        while let Some(item) = rest.first() {
            let known = |item: &Item| if let Shape::Atom(atom) = &item.shape { self.known_atom(atom) } else { None };
            let first = known(item).filter(|_| pile.counted && !pile.unique);
            let same = 1 + rest[1..].iter().take_while(|next| first.is_some() && known(next) == first).count();
            pile = match &item.shape {
                _ if item.is_single() => self.change_member(&pile, item, &Linear::of(same as u64), change)?,
                _ => self.change_many(pile, item, change)?,
            };
            rest = &rest[same..];
        }
        Ok(pile)
    }

    fn change_many(&mut self, pile: Pile, item: &Item, change: Change) -> Flow<Pile> {
        let in_bulk = pile.counted && (!pile.unique || matches!(change, Change::Remove));
        match &item.shape {
            Shape::Pile(other)
                if pile.counts_alike(other)
                    && pile.width == other.width
                    && pile.size() <= 64
                    && (pile.width == 1 || matches!(change, Change::Add(..))) =>
            {
                let shared = self.and(pile.bits, other.bits);
                let operator = match change {
                    Change::Remove => self.require(&shared.into(), Eq, &other.bits.into()).map(|()| Arithmetic::Sub)?,
                    Change::Add(..) if !pile.unique => Arithmetic::Add,
                    Change::Add(blame) => {
                        self.case(&shared.into(), Ne, &Linear::default(), &mut |this| {
                            let code = this.op(Opcode::TrailingZeros, &[shared], Bounds::new(0, 63));
                            let member = this.term_of(code.into(), &pile.element);
                            this.duplicate(&member, blame.on(item))
                        })?;
                        Arithmetic::Add
                    }
                };
                let bits = self.combined(&pile, other.bits, operator);
                Ok(self.changed(&pile, bits, &other.len, operator))
            }
            Shape::Pile(other) if in_bulk && pile.counts_alike(other) && pile.lanes <= FEW_LANES => (0..pile.lanes)
                .try_fold(pile.clone(), |pile, code| {
                    let (copies, member) =
                        (self.copies_of(other, &Linear::of(code)), self.term_of(Linear::of(code), &other.element));
                    self.change_member(&pile, &member, &copies, change)
                }),
            Shape::Copies { items, count, .. }
                if in_bulk && items.len() == 1 && items[0].is_single() && self.all_of(items, &pile.element) =>
            {
                self.change_member(&pile, &items[0], count, change)
            }
            _ => {
                let items = std::slice::from_ref(item);
                let (bounds, by) = ([Bounds::of_width(pile.size()), Bounds::new(0, pile.most)], self.len(items));
                // A list must know its length as it changes; counts need not.
                let len = if pile.counted { None } else { Some(self.word_of(&pile.len)) };
                let carried = [pile.bits].into_iter().chain(len).collect();
                let carried = self.each(items, carried, &bounds, &mut |this, term, carried| {
                    let len = carried.get(1).map_or(Linear::default(), |&len| len.into());
                    let next = this.change_member(
                        &Pile { bits: carried[0], len, ..pile.clone() },
                        &term,
                        &Linear::of(1),
                        change,
                    )?;
                    Ok([next.bits].into_iter().chain((!pile.counted).then(|| this.word_of(&next.len))).collect())
                })?;
                let operator = if matches!(change, Change::Remove) { Arithmetic::Sub } else { Arithmetic::Add };
                Ok(self.changed(&pile, carried[0], &by, operator))
            }
        }
    }

    /// Adds or removes `copies` of one term. There is one copy unless the pile is counted.
    fn change_member(&mut self, pile: &Pile, term: &Item, copies: &Linear, change: Change) -> Flow<Pile> {
        let Change::Add(blame) = change else {
            let code = self.code_of(term, &pile.element, Blame::Fail)?;
            return self.remove_code(pile, &code, copies);
        };
        let code = self.code_of(term, &pile.element, blame)?;
        if pile.unique {
            let there = self.copies_of(pile, &code);
            self.case(&there, Ne, &Linear::default(), &mut |this| this.duplicate(term, blame.on(term)))?;
        }
        self.add_code(pile, &code, copies)
    }

    /// A pile that has room for them, with `copies` more of `code`.
    pub(super) fn add_code(&mut self, pile: &Pile, code: &Linear, copies: &Linear) -> Flow<Pile> {
        if pile.counted {
            return Ok(self.recounted(pile, code, copies, Arithmetic::Add));
        }
        let list = self.list(pile);
        let operands = [self.as_array(pile.bits), Const(pile.width), self.word_of(code), self.word_of(&pile.len)];
        let place = self.op(Opcode::Rank, &operands, Bounds::new(0, self.at_most(&pile.len, list.most))).into();
        let (before, after) = (self.part(&list, &Linear::default(), Linear::clone(&place)), self.rest(&list, &place));
        let lane = self.term_of(code.clone(), &code_type(&pile.element));
        self.relisted(pile, &list, &[before.into(), lane, after.into()])
    }

    pub(super) fn remove_code(&mut self, pile: &Pile, code: &Linear, copies: &Linear) -> Flow<Pile> {
        if pile.counted {
            let there = self.copies_of(pile, code);
            self.require(&there, Ge, copies)?;
            return Ok(self.recounted(pile, code, copies, Arithmetic::Sub));
        }
        let list = self.list(pile);
        let place = self.find(&list, code, Const(0));
        self.require(&pile.len, Gt, &place)?;
        self.without_place(pile, &list, &place)
    }

    fn duplicate(&mut self, member: &Item, blame: Blame) -> End {
        let Blame::At(span) = blame else { return self.fail() };
        match &member.shape {
            Shape::Atom(atom) => self.fault_showing(FaultKind::Duplicate, span, ("puts a second ", atom, " in a set")),
            _ => self.fault(FaultKind::Duplicate, span, "puts a second copy of a member in a set"),
        }
    }
}
