//! The contents of bags: counting, adding and removing members, in either packing.

use solver_core::bits::{mask, width_of};
use solver_core::fault::FaultKind;
use solver_core::layout::Packing;
use solver_model::rules::{Form, Type};
use solver_model::span::Span;

use super::codes::code_type;
use super::fit::Blame;
use super::items::{Item, Multiset, Run, Shape};
use crate::lower::Lowerer;
use crate::lower::builder::bits::Bits;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow, Turn};
use crate::lower::expression::Sink;
use crate::plan::Comparison::{Eq, Ge, Gt, Lt, Ne};
use crate::plan::Operand::{self, Const};
use crate::plan::{Arithmetic, Opcode, Stmt};

/// Up to this many counts are worked on one by one, with no loop.
const FEW_LANES: u64 = 8;

impl Multiset {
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

/// Whether a change adds members to a multiset, with what to do if they do not fit, or takes them out.
#[derive(Clone, Copy)]
enum Change {
    Add(Blame),
    Remove,
}

impl<'a> Lowerer<'a> {
    /// An empty multiset that is packed as `ty`, with room for `most` members.
    pub(crate) fn empty_multiset(&mut self, ty: &Type, most: u64) -> Multiset {
        let (counted, width, lanes) = match self.packing(ty) {
            Packing::Counted { width, lanes } => (true, width, lanes),
            Packing::Listed { width, .. } => (false, width, most),
        };
        let (element, unique) = (ty.members()[0].clone(), ty.form() == Form::Set);
        Multiset { element, width, counted, lanes, unique, bits: Const(0), len: Linear::default(), most, home: None }
    }

    /// How many members a counted multiset has.
    pub(crate) fn tally(&mut self, multiset: &Multiset) -> Linear {
        let bounds = Bounds::new(0, multiset.most);
        if multiset.width == 1 && multiset.size() <= 64 {
            return self.code.op(Opcode::CountOnes, &[multiset.bits], bounds).into();
        }
        if multiset.lanes <= FEW_LANES || matches!(multiset.bits, Const(_)) {
            return (0..multiset.lanes)
                .fold(Linear::default(), |sum, code| &sum + &self.copies_of(multiset, &Linear::of(code)));
        }
        if multiset.width == 1 && self.code.words(multiset.bits) > 0 {
            let (source, at) = multiset.readable();
            let operands = [source, Const(at), Const(1), Const(1), Const(multiset.lanes)];
            return self.code.op(Opcode::CountIn, &operands, bounds).into();
        }
        let words = self.code.as_array(multiset.bits);
        self.code.op(Opcode::Total, &[words, Const(multiset.width)], bounds).into()
    }

    fn count_lane(&mut self, multiset: &Multiset, code: &Linear) -> Bits {
        Bits::part(multiset.bits, self.code.bits_in(code, multiset.lanes, multiset.width), multiset.width)
    }

    /// [`count_lane`](Self::count_lane), only to be read.
    pub(crate) fn count_bits(&mut self, multiset: &Multiset, code: &Linear) -> Bits {
        let (lane, (source, first)) = (self.count_lane(multiset, code), multiset.readable());
        if first == 0 && source == multiset.bits || !self.code.proves(code, Lt, &Linear::of(multiset.lanes)) {
            return lane;
        }
        Bits { source, at: self.code.word_of(&Linear::from(lane.at).plus(first)), ..lane }
    }

    /// How many members have `code`, which may be the spare one after the last.
    pub(crate) fn copies_of(&mut self, multiset: &Multiset, code: &Linear) -> Linear {
        if !multiset.counted {
            let list = self.list(multiset);
            return self.count_code(&list, code);
        }
        let lane = self.count_bits(multiset, code);
        let copies = self.code.get(lane);
        self.code.within(copies, Bounds::new(0, multiset.most)).into()
    }

    /// The first code of a counted multiset from `from` on, or a number past the last.
    pub(crate) fn next_code(&mut self, multiset: &Multiset, from: &Linear) -> Linear {
        let (at, (source, first)) = (self.code.bits_in(from, multiset.lanes, multiset.width), multiset.readable());
        let end = 64 * self.code.words(source).max(1) as u64;
        let bit = if self.code.words(source) == 0 {
            let later = self.code.shl(Const(u64::MAX), at);
            let later = self.code.and(source, later);
            self.code.op(Opcode::TrailingZeros, &[later], Bounds::new(0, end))
        } else {
            let at = self.code.word_of(&Linear::from(at).plus(first));
            self.code.op(Opcode::NextSet, &[source, at], Bounds::new(first, end))
        };
        self.digit(&Linear::from(bit).plus(-i128::from(first)), multiset.width, u64::MAX)
    }

    /// [`each`](Self::each) for a multiset, in order.
    pub(super) fn each_in_multiset(
        &mut self,
        multiset: &Multiset,
        mut carried: Vec<Operand>,
        bounds: &[Bounds],
        turn: Turn<'_, 'a, Item>,
    ) -> Flow<Vec<Operand>> {
        if !multiset.counted {
            let list = self.list(multiset);
            return self.repeat((&list.len, list.most), carried, bounds, &mut |this, place, carried| {
                let code = this.listed_code(&list, &place);
                let member = this.term_of(code, &multiset.element);
                turn(this, member, carried)
            });
        }
        if self.keeps_sets && multiset.unique {
            let variables: Vec<_> = carried.into_iter().map(|value| self.code.variable(value, "carried")).collect();
            let read =
                |this: &mut Self| variables.iter().zip(bounds).map(|(&reg, &it)| this.code.read(reg, it)).collect();
            let failure = self.failure.clone();
            self.attempt("each", &mut |this| {
                this.each_member(multiset, &[], &mut |this, member| {
                    let carried = read(this);
                    let carried = this.failing_to(failure.clone(), |this| turn(this, member.clone(), carried))?;
                    variables.iter().zip(carried).for_each(|(&reg, value)| this.code.write(Stmt::Set(reg, value)));
                    this.fail()
                })
            })?;
            return Ok(read(self));
        }
        carried.push(multiset.bits);
        let bounds = [bounds, &[Bounds::of_width(multiset.size())]].concat();
        let mut carried =
            self.repeat((&multiset.len, multiset.most), carried, &bounds, &mut |this, _, mut carried| {
                let left =
                    Multiset { bits: carried.pop().expect("it was pushed"), len: Linear::of(1), ..multiset.clone() };
                let code = this.next_code(&left, &Linear::default());
                let member = this.term_of(code.clone(), &multiset.element);
                let mut carried = turn(this, member, carried)?;
                carried.push(this.recounted(&left, &code, &Linear::of(1), Arithmetic::Sub).bits);
                Ok(carried)
            })?;
        carried.pop();
        Ok(carried)
    }

    /// A counted multiset with `copies` of `code` added or taken away, which it is known to allow.
    pub(crate) fn recounted(
        &mut self,
        multiset: &Multiset,
        code: &Linear,
        copies: &Linear,
        operator: Arithmetic,
    ) -> Multiset {
        let (lane, amount) = (self.count_lane(multiset, code), self.code.word_of(copies));
        let bits = if self.code.words(multiset.bits) > 0 {
            let count = match (multiset.width, amount) {
                (1, Const(1)) => Const((operator == Arithmetic::Add).into()),
                _ => {
                    let count = self.code.get(lane);
                    self.code.arithmetic(operator, count, amount, Bounds::of_width(multiset.width))
                }
            };
            self.code.put(multiset.bits, lane.at, Bits::whole(count, multiset.width))
        } else {
            let change = self.code.shl(amount, lane.at);
            self.combined(multiset, change, operator)
        };
        self.changed(multiset, bits, copies, operator)
    }

    /// A word of counts, plus or minus another, where no count carries into the next.
    fn combined(&mut self, multiset: &Multiset, change: Operand, operator: Arithmetic) -> Operand {
        let bounds = if multiset.size() < 64 { Bounds::of_width(multiset.size()) } else { Bounds::ANY };
        let bits = if multiset.width == 1 {
            self.code.xor(multiset.bits, change)
        } else {
            self.code.arithmetic(operator, multiset.bits, change, bounds)
        };
        self.code.within(bits, bounds)
    }

    fn changed(&mut self, multiset: &Multiset, bits: Operand, by: &Linear, operator: Arithmetic) -> Multiset {
        let len = if operator == Arithmetic::Add { &multiset.len + by } else { &multiset.len - by };
        Multiset { bits, len, ..multiset.clone() }
    }

    /// A listed multiset of `items`, which are in order.
    fn relisted(&mut self, multiset: &Multiset, list: &Run, items: &[Item]) -> Flow<Multiset> {
        let joined = self.join(items, &list.row.element, multiset.lanes)?;
        let bits = self.bits_of(&joined);
        Ok(Multiset { bits: self.code.isolate(bits, multiset.size()), len: joined.len, ..multiset.clone() })
    }

    pub(crate) fn without_place(&mut self, multiset: &Multiset, list: &Run, place: &Linear) -> Flow<Multiset> {
        let parts = [self.part(list, &Linear::default(), place.clone()), self.rest(list, &place.plus(1))];
        self.relisted(multiset, list, &parts.map(Item::from))
    }

    /// `parts` as the contents of a bag of type `ty`, whose length has been checked.
    pub(super) fn multiset_up(&mut self, parts: &[Item], ty: &Type, blame: Blame) -> Flow<Multiset> {
        let most = self.most(parts).min(self.lengths(ty).1);
        let mut multiset = self.empty_multiset(ty, most);
        self.require_room(multiset.size())?;
        let same = |other: &Multiset| {
            (other.counted, other.width, &other.element) == (multiset.counted, multiset.width, &multiset.element)
        };
        let usable = |part: &Item| match &part.shape {
            Shape::Multiset(other) => same(other) && (other.unique || !multiset.unique),
            _ => false,
        };
        let mut parts = parts.to_vec();
        if let Some(Shape::Multiset(first)) = parts.iter().position(usable).map(|place| parts.remove(place).shape) {
            multiset.bits = self.code.isolate(Bits::whole(first.bits, first.size()), multiset.size());
            (multiset.len, multiset.home) = (first.len, first.home);
        } else {
            multiset.bits = self.code.zeros(multiset.size());
        }
        let multiset = self.change_multiset(multiset, &parts, Change::Add(blame))?;
        self.code.scope.narrow(&multiset.len, Bounds::new(0, most));
        Ok(multiset)
    }

    /// The set of the terms of `element` that `stream` gives. A second copy of one is a fault at `span`.
    pub(crate) fn gathered(
        &mut self,
        element: Type,
        span: Span,
        stream: &mut dyn FnMut(&mut Self, Sink<'_, 'a>) -> Flow,
    ) -> Flow<Vec<Item>> {
        let most = element.count();
        let set = self.empty_multiset(&Type::collection(Form::Set, element), most);
        let zeros = self.code.zeros(set.size());
        let members = self.code.variable(zeros, "members");
        let read = |this: &mut Self| Multiset { bits: this.code.read(members, Bounds::of_width(most)), ..set.clone() };
        stream(self, &mut |this, items, _| {
            let set = read(this);
            let bits = this.change_multiset(set, items, Change::Add(Blame::At(span)))?.bits;
            this.code.write(Stmt::Set(members, bits));
            Ok(())
        })?;
        let set = read(self);
        Ok(vec![Shape::Multiset(Multiset { len: self.tally(&set), ..set }).into()])
    }

    /// `parts` as a multiset of `element`, which holds them all.
    pub(crate) fn loose_multiset(&mut self, parts: &[Item], element: Type) -> Flow<Multiset> {
        let most = self.most(parts).max(1);
        // Counts are quicker than a list, and a bag that is roomy enough is counted.
        let counts = element.count().saturating_mul(width_of(most).into());
        let max = if counts <= 64 { mask(width_of(most).into()) } else { most };
        let ty = Type::collection(Form::Bag(0, max.min(u32::MAX.into()) as u32), element);
        self.multiset_up(parts, &ty, Blame::Fail)
    }

    /// A multiset without `items`; fails unless it has them all.
    pub(crate) fn take_out(&mut self, multiset: Multiset, items: &[Item]) -> Flow<Multiset> {
        self.change_multiset(multiset, items, Change::Remove)
    }

    fn change_multiset(&mut self, mut multiset: Multiset, items: &[Item], change: Change) -> Flow<Multiset> {
        let mut rest = items;
        while let Some(item) = rest.first() {
            let known = |item: &Item| if let Shape::Atom(atom) = &item.shape { self.known_atom(atom) } else { None };
            let first = known(item).filter(|_| multiset.counted && !multiset.unique);
            let same = 1 + rest[1..].iter().take_while(|next| first.is_some() && known(next) == first).count();
            multiset = match &item.shape {
                _ if item.is_single() => self.change_member(&multiset, item, &Linear::of(same as u64), change)?,
                _ => self.change_many(multiset, item, change)?,
            };
            rest = &rest[same..];
        }
        Ok(multiset)
    }

    fn change_many(&mut self, multiset: Multiset, item: &Item, change: Change) -> Flow<Multiset> {
        let in_bulk = multiset.counted && (!multiset.unique || matches!(change, Change::Remove));
        match &item.shape {
            Shape::Multiset(other)
                if multiset.counts_alike(other)
                    && multiset.width == other.width
                    && multiset.size() <= 64
                    && (multiset.width == 1 || matches!(change, Change::Add(..))) =>
            {
                let shared = self.code.and(multiset.bits, other.bits);
                let operator = match change {
                    Change::Remove => self.require(&shared.into(), Eq, &other.bits.into()).map(|()| Arithmetic::Sub)?,
                    Change::Add(..) if !multiset.unique => Arithmetic::Add,
                    Change::Add(blame) => {
                        self.case(&shared.into(), Ne, &Linear::default(), &mut |this| {
                            let code = this.code.op(Opcode::TrailingZeros, &[shared], Bounds::new(0, 63));
                            let member = this.term_of(code.into(), &multiset.element);
                            this.duplicate(&member, blame.on(item))
                        })?;
                        Arithmetic::Add
                    }
                };
                let bits = self.combined(&multiset, other.bits, operator);
                Ok(self.changed(&multiset, bits, &other.len, operator))
            }
            Shape::Multiset(other) if in_bulk && multiset.counts_alike(other) && multiset.lanes <= FEW_LANES => {
                (0..multiset.lanes).try_fold(multiset.clone(), |multiset, code| {
                    let (copies, member) =
                        (self.copies_of(other, &Linear::of(code)), self.term_of(Linear::of(code), &other.element));
                    self.change_member(&multiset, &member, &copies, change)
                })
            }
            Shape::Copies { items, count, .. }
                if in_bulk && items.len() == 1 && items[0].is_single() && self.all_of(items, &multiset.element) =>
            {
                self.change_member(&multiset, &items[0], count, change)
            }
            _ => {
                let items = std::slice::from_ref(item);
                let (bounds, by) =
                    ([Bounds::of_width(multiset.size()), Bounds::new(0, multiset.most)], self.len(items));
                // A list must know its length as it changes; counts need not.
                let len = if multiset.counted { None } else { Some(self.code.word_of(&multiset.len)) };
                let carried = [multiset.bits].into_iter().chain(len).collect();
                let carried = self.each(items, carried, &bounds, &mut |this, term, carried| {
                    let len = carried.get(1).map_or(Linear::default(), |&len| len.into());
                    let next = this.change_member(
                        &Multiset { bits: carried[0], len, ..multiset.clone() },
                        &term,
                        &Linear::of(1),
                        change,
                    )?;
                    Ok([next.bits]
                        .into_iter()
                        .chain((!multiset.counted).then(|| this.code.word_of(&next.len)))
                        .collect())
                })?;
                let operator = if matches!(change, Change::Remove) { Arithmetic::Sub } else { Arithmetic::Add };
                Ok(self.changed(&multiset, carried[0], &by, operator))
            }
        }
    }

    /// Adds or removes `copies` of one term. There is one copy unless the multiset is counted.
    fn change_member(&mut self, multiset: &Multiset, term: &Item, copies: &Linear, change: Change) -> Flow<Multiset> {
        let Change::Add(blame) = change else {
            let code = self.code_of(term, &multiset.element, Blame::Fail)?;
            return self.remove_code(multiset, &code, copies);
        };
        let code = self.code_of(term, &multiset.element, blame)?;
        if multiset.unique {
            let there = self.copies_of(multiset, &code);
            self.case(&there, Ne, &Linear::default(), &mut |this| this.duplicate(term, blame.on(term)))?;
        }
        self.add_code(multiset, &code, copies)
    }

    /// A multiset that has room for them, with `copies` more of `code`.
    pub(super) fn add_code(&mut self, multiset: &Multiset, code: &Linear, copies: &Linear) -> Flow<Multiset> {
        if multiset.counted {
            return Ok(self.recounted(multiset, code, copies, Arithmetic::Add));
        }
        let list = self.list(multiset);
        let operands = [
            self.code.as_array(multiset.bits),
            Const(multiset.width),
            self.code.word_of(code),
            self.code.word_of(&multiset.len),
        ];
        let place =
            self.code.op(Opcode::Rank, &operands, Bounds::new(0, self.at_most(&multiset.len, list.most))).into();
        let (before, after) = (self.part(&list, &Linear::default(), Linear::clone(&place)), self.rest(&list, &place));
        let lane = self.term_of(code.clone(), &code_type(&multiset.element));
        self.relisted(multiset, &list, &[before.into(), lane, after.into()])
    }

    pub(super) fn remove_code(&mut self, multiset: &Multiset, code: &Linear, copies: &Linear) -> Flow<Multiset> {
        if multiset.counted {
            let there = self.copies_of(multiset, code);
            self.require(&there, Ge, copies)?;
            return Ok(self.recounted(multiset, code, copies, Arithmetic::Sub));
        }
        let list = self.list(multiset);
        let place = self.find(&list, code, Const(0));
        self.require(&multiset.len, Gt, &place)?;
        self.without_place(multiset, &list, &place)
    }

    fn duplicate(&mut self, member: &Item, blame: Blame) -> End {
        let Blame::At(span) = blame else { return self.fail() };
        match &member.shape {
            Shape::Atom(atom) => self.fault_showing(FaultKind::Duplicate, span, ("puts a second ", atom, " in a set")),
            _ => self.fault(FaultKind::Duplicate, span, "puts a second copy of a member in a set"),
        }
    }
}
