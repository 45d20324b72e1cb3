//! Values to and from the bits of their types: in a state, in a row, or in the registers of a call.

use solver_core::bits::width_of;
use solver_core::layout::{MAX_STATE_BITS, Packing, code_width};
use solver_model::rules::{Field, Form, Slots, Type, UNBOUNDED};

use super::atoms::codes;
use super::fit::Blame;
use super::items::{Item, Multiset, Row, Run, Shape};
use super::types::{is_declared, lengths};
use crate::lower::Lowerer;
use crate::lower::builder::bits::{Bits, words_for};
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::Flow;
use crate::lower::fields::UsedFields;
use crate::plan::Comparison::Eq;
use crate::plan::Operand::{self, Const};

/// Room for an argument or a result: one term of a type or, if `repeated`, up to that many.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub ty: Type,
    pub repeated: Option<u64>,
}

impl From<&Type> for Cell {
    fn from(ty: &Type) -> Self {
        Self { ty: ty.clone(), repeated: None }
    }
}

/// The state that an entry of the plan was given, which its result is mostly a copy of.
pub struct Given {
    words: Operand,
    parts: Vec<(u64, Bits)>,
}

/// The bits that each element of a collection takes in a list.
pub fn lane_width(collection: &Type) -> u64 {
    let element = &collection.members()[0];
    if collection.is_bag() { code_width(element.count()) } else { element.bits().max(1) }
}

impl Lowerer<'_> {
    /// The cells of a signature. Those of `T*` and `[T]` get their room from `room`, before anything is stored.
    pub(crate) fn cells(&self, slots: &Slots) -> Vec<Cell> {
        let repeated = slots.repeated.iter().map(|ty| Cell { ty: ty.clone(), repeated: Some(0) });
        slots.fixed.iter().map(Cell::from).chain(repeated).collect()
    }

    pub(crate) fn state_cells(&self) -> Vec<Cell> {
        self.rules.state.entries.iter().map(|field| Cell::from(&field.ty)).collect()
    }

    /// The fewest and the most terms inside a value of `ty`. Where it sets no useful bound, the limit on runs does.
    pub(crate) fn lengths(&self, ty: &Type) -> (u64, u64) {
        match (ty.form(), lengths(ty)) {
            (Form::Sequence(_, UNBOUNDED), (min, _)) => (min, self.run_limit(lane_width(ty))),
            (Form::Set, (_, max)) if max > MAX_STATE_BITS => (0, self.run_limit(lane_width(ty))),
            (_, lengths) => lengths,
        }
    }

    /// How a collection is packed. Any other type is one lane.
    pub(super) fn packing(&self, ty: &Type) -> Packing {
        match (ty.packing(), self.lengths(ty)) {
            (None, _) => Packing::Listed { width: ty.bits(), capacity: 1, length_width: 0 },
            (Some(collection), (_, max)) if max == collection.max => collection.packing,
            (_, (min, max)) => Packing::listed(lane_width(ty), min, max),
        }
    }

    pub(crate) fn size_of(&self, ty: &Type) -> u64 {
        self.packing(ty).bits()
    }

    /// The bits of a value that hold its terms, and those that hold its length.
    fn sizes(&self, ty: &Type) -> (u64, u64) {
        match self.packing(ty) {
            packing @ Packing::Listed { length_width, .. } => (packing.bits() - length_width, length_width),
            packing => (packing.bits(), 0),
        }
    }

    /// The term of type `ty` at bit `at` of `source`, which is `last` if nothing follows it there.
    pub(crate) fn unpack(&mut self, ty: &Type, source: Operand, at: u64, last: bool) -> Item {
        let (size, length_width) = self.sizes(ty);
        let len = (length_width > 0)
            .then(|| self.code.get(Bits { last, ..Bits::part(source, Const(at + size), length_width) }));
        self.load(ty, Bits { last: last && len.is_none(), ..Bits::part(source, Const(at), size) }, len)
    }

    /// The term of type `ty` whose terms are `bits`, at a known place, and whose length is `len` if that is stored.
    fn load(&mut self, ty: &Type, bits: Bits, len: Option<Operand>) -> Item {
        let (min, max) = self.lengths(ty);
        let len = len.map_or(Linear::of(max), |len| self.code.within(len, Bounds::new(min, max)).into());
        match ty.form() {
            Form::Atom(_) | Form::Union(_) => {
                let code = self.code.get(bits);
                self.term_of(code.into(), ty)
            }
            Form::Record(_) => {
                let Const(mut at) = bits.at else { unreachable!("the place is known") };
                let end = at + bits.most;
                let member = |member: &Type| {
                    at += member.bits();
                    self.unpack(member, bits.source, at - member.bits(), bits.last && at == end)
                };
                Shape::Sequence(ty.members().iter().map(member).collect()).into()
            }
            Form::Sequence(..) => {
                let row = self.row(&ty.members()[0], bits.source, len, max);
                let row = match bits.at {
                    Const(at) if bits.most > 64 => Row { at, last: bits.last, ..row },
                    _ => Row { bits: self.code.get(bits), ..row },
                };
                Shape::Sequence([Run::from(row).into()].into()).into()
            }
            Form::Bag(..) | Form::Set => {
                let mut multiset =
                    Multiset { bits: self.code.isolate(bits, bits.most), len, ..self.empty_multiset(ty, max) };
                if let (Const(at), 65..) = (bits.at, bits.most) {
                    multiset.home = Some((multiset.bits, bits.source, at));
                }
                if multiset.counted && min < max {
                    multiset.len = self.tally(&multiset);
                    self.code.scope.narrow(&multiset.len, Bounds::new(min, max));
                }
                Shape::Bag { parts: [Shape::Multiset(multiset).into()].into(), typed: is_declared(ty) }.into()
            }
        }
    }

    /// The bits of a term that is known to be of type `ty`, at a known place, and its length if that is stored.
    fn stored(&mut self, term: &Item, ty: &Type) -> Flow<(Bits, Option<Operand>)> {
        let ((size, length_width), (min, max)) = (self.sizes(ty), self.lengths(ty));
        self.require_room(size)?;
        let blame = Blame::At(self.place);
        let (bits, len) = match (&term.shape, ty.form()) {
            (Shape::Atom(atom), Form::Atom(_)) => {
                let code = self.code(atom, ty.atoms().expect("it is a type of atoms"));
                (Bits::whole(self.code.word_of(&code), size), Linear::of(1))
            }
            (_, Form::Union(_)) => {
                let code = self.code_of(term, ty, blame)?;
                (Bits::whole(self.code.word_of(&code), size), Linear::of(1))
            }
            (Shape::Sequence(_), Form::Record(_)) => {
                let (mut parts, mut at) = (Vec::new(), 0);
                for (term, member) in self.members_of(term, ty, ty.members(), blame)?.iter().zip(ty.members()) {
                    parts.append(&mut self.parts_of(term, member, at)?);
                    at += member.bits();
                }
                let zeros = self.code.zeros(size);
                (Bits::whole(self.code.assemble(zeros, &parts), size), Linear::of(1))
            }
            (Shape::Sequence(items), Form::Sequence(..)) => self.stored_run(items, &ty.members()[0], max)?,
            (Shape::Bag { parts, .. }, Form::Bag(..) | Form::Set) => {
                let multiset = self.multiset_up(parts, ty, blame)?;
                (Bits::whole(multiset.bits, size), multiset.len)
            }
            _ => return self.fit(term, ty, blame).and_then(|term| self.stored(&term, ty)),
        };
        let len = (length_width > 0).then(|| self.code.word_of(&len));
        Ok((bits, len.map(|len| self.code.within(len, Bounds::new(min, max)))))
    }

    fn stored_run(&mut self, items: &[Item], element: &Type, capacity: u64) -> Flow<(Bits, Linear)> {
        let run = self.join(items, element, capacity)?;
        let (row, size) = (&run.row, capacity.saturating_mul(run.row.width));
        self.require_room(size)?;
        if self.code.proves(&run.len, Eq, &row.len) && (row.last || row.capacity >= capacity) {
            return Ok((Bits { last: row.last, ..Bits::part(row.bits, Const(row.at), size) }, run.len));
        }
        let bits = self.bits_of(&run);
        Ok((Bits::whole(self.code.isolate(bits, size), size), run.len))
    }

    /// The bits of a term that is known to be of type `ty`, each with its place when the term begins at `at`.
    fn parts_of(&mut self, term: &Item, ty: &Type, at: u64) -> Flow<Vec<(u64, Bits)>> {
        let (bits, len) = self.stored(term, ty)?;
        let len = len.map(|len| (at + bits.most, Bits::whole(len, width_of(self.lengths(ty).1).into())));
        Ok([(at, bits)].into_iter().chain(len).collect())
    }

    /// A term that is known to be of type `ty`, in a word or an array of its own.
    pub(crate) fn pack(&mut self, term: &Item, ty: &Type) -> Flow<Operand> {
        let parts = self.parts_of(term, ty, 0)?;
        if ty.element().is_none() {
            return Ok(parts[0].1.source);
        }
        let zeros = self.code.zeros(self.size_of(ty));
        Ok(self.code.assemble(zeros, &parts))
    }

    /// The fields of a packed state, as far as they are `used`.
    pub(crate) fn unpack_state(&mut self, words: Operand, used: &UsedFields) -> Flow<(Vec<Item>, Given)> {
        let (rules, bits) = (self.rules, self.rules.state_bits());
        let last_word = self.code.word(words, self.plan.state_words - 1);
        self.code.within(last_word, Bounds::of_width(bits - 64 * (self.plan.state_words as u64 - 1)));
        let (mut fields, mut parts, mut at) = (Vec::new(), Vec::new(), 0);
        for (place, Field { name, ty, .. }) in rules.state.entries.iter().enumerate() {
            if used.as_ref().is_none_or(|used| used[place]) {
                let term = self.unpack(ty, words, at, at + ty.bits() == bits);
                for (part, suffix) in self.parts_of(&term, ty, at)?.into_iter().zip(["", "_len"]) {
                    self.code.scope.name(part.1.source, &format!("{}{suffix}", name.text));
                    parts.push(part);
                }
                fields.push(term);
            } else {
                fields.push(Shape::Sequence(self.unused.clone()).into());
            }
            at += ty.bits();
        }
        Ok((fields, Given { words, parts }))
    }

    fn state_parts(&mut self, fields: &[Item]) -> Flow<Vec<(u64, Bits)>> {
        let mut parts = Vec::new();
        for ((ty, at), term) in self.rules.field_places().zip(fields) {
            if !self.is_unused(term) {
                parts.extend(self.parts_of(term, ty, at)?);
            }
        }
        Ok(parts)
    }

    /// The packed state whose fields are known to be well typed.
    pub(crate) fn pack_state(&mut self, fields: &[Item], given: &Given) -> Flow<Operand> {
        let parts = self.state_parts(fields)?.into_iter().zip(&given.parts);
        let same =
            |new: &Bits, old: &Bits| new.at == old.at && self.code.settled(new.source) == self.code.settled(old.source);
        let mut changed: Vec<_> = parts.filter(|(new, old)| !same(&new.1, &old.1)).collect();
        // A large set that gains or loses a few members is changed where it lies, and never copied out.
        let mut puts = Vec::new();
        changed.retain(|((at, new), (_, old))| {
            let own = self.code.puts_between(*old, *new).filter(|_| old.source != given.words);
            own.map(|own| puts.extend(own.into_iter().map(|(offset, bits)| (*at, offset, bits)))).is_none()
        });
        let changed: Vec<_> = changed.into_iter().map(|(new, _)| new).collect();
        let mut state = match changed[..] {
            [] => given.words,
            [(0, bits)]
                if fields.len() == 1
                    && given.parts.len() == 1
                    && bits.last
                    && bits.at == Const(0)
                    && self.code.words(bits.source) == self.plan.state_words =>
            {
                bits.source
            }
            _ => self.code.assemble(given.words, &changed),
        };
        for (at, offset, bits) in puts {
            let at = self.code.word_of(&Linear::from(offset).plus(at));
            state = self.code.put(state, at, bits);
        }
        Ok(state)
    }

    /// The words in each register of a cell, and its bounds.
    pub(crate) fn registers_of(&self, cell: &Cell) -> Vec<(usize, Bounds)> {
        let (size, lengths) = match cell.repeated {
            Some(most) => (most.saturating_mul(self.size_of(&cell.ty).max(1)), Some((0, most))),
            None if cell.ty.node().is_stored_as_code() => {
                return vec![(0, cell.ty.atoms().map_or(Bounds::new(0, cell.ty.count() - 1), codes))];
            }
            None => {
                let (size, length_width) = self.sizes(&cell.ty);
                (size, (length_width > 0).then(|| self.lengths(&cell.ty)))
            }
        };
        let len = lengths.map(|(min, max)| (0, Bounds::new(min, max)));
        [(words_for(size), Bounds::of_width(size))].into_iter().chain(len).collect()
    }

    /// The registers of `cells`, for terms that are known to fit them.
    pub(crate) fn store_cells(&mut self, terms: &[Vec<Item>], cells: &[Cell]) -> Flow<Vec<Operand>> {
        let mut operands = Vec::new();
        for (items, cell) in terms.iter().zip(cells) {
            let (bits, len) = match cell.repeated {
                Some(most) => {
                    self.stored_run(items, &cell.ty, most).map(|(bits, len)| (bits, Some(self.code.word_of(&len))))?
                }
                None => self.stored(&items[0], &cell.ty)?,
            };
            operands.push(self.code.isolate(bits, bits.most));
            operands.extend(len);
        }
        Ok(operands)
    }

    /// The terms of each cell, from their registers.
    pub(crate) fn load_cells(&mut self, mut operands: &[Operand], cells: &[Cell]) -> Vec<Vec<Item>> {
        let mut load = |cell: &Cell| {
            let own = operands.split_off(..self.registers_of(cell).len()).expect("each cell has its registers");
            vec![match cell.repeated {
                Some(most) => Run::from(self.row(&cell.ty, own[0], own[1].into(), most)).into(),
                None => self.load(&cell.ty, Bits::whole(own[0], self.sizes(&cell.ty).0), own.get(1).copied()),
            }]
        };
        cells.iter().map(&mut load).collect()
    }
}
