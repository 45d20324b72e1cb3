//! Runs: reading their terms, cutting them, and packing items into a new row.

use std::rc::Rc;

use solver_core::bits::{copy, put};
use solver_core::lanes::ONES;
use solver_model::rules::{Form, Type};

use super::items::{Item, Row, Run, Shape, common_kind};
use crate::lower::Lowerer;
use crate::lower::builder::bits::{Bits, words_for};
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{Flow, Turn};
use crate::plan::Comparison::Eq;
use crate::plan::Operand::{self, Const, Table};
use crate::plan::{Arithmetic, Opcode};

impl<'a> Lowerer<'a> {
    /// A row of `len` terms, at most `capacity`, that has `bits` to itself.
    pub(crate) fn row(&mut self, element: &Type, bits: Operand, len: Linear, capacity: u64) -> Row {
        let width = self.size_of(element).max(1);
        self.code.scope.narrow(&len, Bounds::new(0, capacity));
        Row { element: element.clone(), width, bits, at: 0, len, capacity, last: true }
    }

    /// The `len` terms of a run from `start` on, which are known to be there.
    pub(crate) fn part(&mut self, run: &Run, start: &Linear, len: Linear) -> Run {
        let most = run.most - self.code.scope.bounds(start).meet(Bounds::new(0, run.most)).low as u64;
        self.code.scope.narrow(&len, Bounds::new(0, most));
        Run { row: run.row.clone(), start: &run.start + start, most: self.at_most(&len, most), len }
    }

    /// The terms of a run from `start` on.
    pub(crate) fn rest(&mut self, run: &Run, start: &Linear) -> Run {
        self.part(run, start, &run.len - start)
    }

    /// The bits of a run.
    pub(crate) fn bits_of(&mut self, run: &Run) -> Bits {
        let (row, most) = (&run.row, self.at_most(&run.len, run.most));
        let skipped = row.capacity - self.code.scope.bounds(&run.len).meet(Bounds::new(0, row.capacity)).low as u64;
        let offset = self.code.bits_in(&run.start, skipped, row.width);
        let at = self.code.word_of(&Linear::from(offset).plus(row.at));
        let last = row.last && self.code.proves(&(&run.start + &run.len), Eq, &row.len);
        Bits { source: row.bits, at, size: self.code.bits_in(&run.len, most, row.width), most: most * row.width, last }
    }

    /// The bits of the term at `index`, which is known to be there.
    pub(crate) fn lane(&mut self, run: &Run, index: &Linear) -> Bits {
        let lane = self.part(run, index, Linear::of(1));
        Bits { size: Const(run.row.width), most: run.row.width, ..self.bits_of(&lane) }
    }

    /// The term at `index`, which is known to be there.
    pub(crate) fn element(&mut self, run: &Run, index: &Linear) -> Item {
        let lane = self.lane(run, index);
        let bits = self.code.isolate(lane, lane.most);
        self.unpack(&run.row.element, bits, 0, true)
    }

    /// The first place in a run's row, from `from` on, that holds `code`; else a place past the run's end.
    pub(crate) fn find(&mut self, run: &Run, code: &Linear, from: Operand) -> Linear {
        let (row, code) = (&run.row, self.code.word_of(code));
        let least = self.code.scope.bounds_of(from).low.min(row.capacity.into());
        let found = if self.code.words(row.bits) == 0 {
            self.code.op(Opcode::Find, &[row.bits, Const(row.width), code, from], Bounds::new(least, 64 / row.width))
        } else {
            let operands = [row.bits, Const(row.at), Const(row.width), code, from, Const(row.capacity)];
            self.code.op(Opcode::FindIn, &operands, Bounds::new(least, row.capacity))
        };
        self.code.scope.name(found, "found");
        found.into()
    }

    /// How many atoms of a run have `code`.
    pub(super) fn count_code(&mut self, run: &Run, code: &Linear) -> Linear {
        let (bits, bounds) = (self.bits_of(run), Bounds::new(0, run.most));
        let (width, code, len) = (Const(run.row.width), self.code.word_of(code), self.code.word_of(&run.len));
        if bits.most > 64 {
            return self.code.op(Opcode::CountIn, &[bits.source, bits.at, width, code, len], bounds).into();
        }
        let word =
            if self.code.words(bits.source) == 0 { self.code.shr(bits.source, bits.at) } else { self.code.get(bits) };
        self.code.op(Opcode::Count, &[word, width, code, len], bounds).into()
    }

    /// Runs `turn` on each term of `items`, carrying values that stay within `bounds`.
    pub(crate) fn each(
        &mut self,
        items: &[Item],
        carried: Vec<Operand>,
        bounds: &[Bounds],
        turn: Turn<'_, 'a, Item>,
    ) -> Flow<Vec<Operand>> {
        items.iter().try_fold(carried, |carried, item| match &item.shape {
            Shape::Run(run) => self.repeat((&run.len, run.most), carried, bounds, &mut |this, index, carried| {
                let element = this.element(run, &index);
                turn(this, item.reshaped(element.shape), carried)
            }),
            Shape::Copies { items, count, most } => {
                self.repeat((count, *most), carried, bounds, &mut |this, _, carried| {
                    this.each(items, carried, bounds, turn)
                })
            }
            Shape::Multiset(multiset) => {
                self.each_in_multiset(multiset, carried, bounds, &mut |this, atom, carried| {
                    turn(this, item.reshaped(atom.shape), carried)
                })
            }
            _ => turn(self, item.clone(), carried),
        })
    }

    /// The run of `len` terms, at most `most`, that `term` gives for each index. They must be of type `element`.
    pub(crate) fn build(
        &mut self,
        element: &Type,
        (len, most): (&Linear, u64),
        term: &mut dyn FnMut(&mut Self, &Linear) -> Flow<Item>,
    ) -> Flow<Run> {
        let (most, width) = (self.at_most(len, most), self.size_of(element).max(1));
        self.require_room(most.saturating_mul(width))?;
        let zeros = self.code.zeros(most * width);
        let bounds = [Bounds::of_width(most * width)];
        let bits = self.repeat((len, most), vec![zeros], &bounds, &mut |this, index, carried| {
            let term = term(this, &index)?;
            let (packed, at) = (this.pack(&term, element)?, this.code.bits_in(&index, most.saturating_sub(1), width));
            Ok(vec![this.code.fill(carried[0], at, Bits::whole(packed, width))])
        })?;
        Ok(self.row(element, bits[0], len.clone(), most).into())
    }

    pub(crate) fn reversed(&mut self, run: &Run) -> Flow<Run> {
        let (bits, Row { element, width, .. }) = (self.bits_of(run), &*run.row);
        if bits.most > 64 || *width > 64 {
            let last = run.len.plus(-1);
            return self
                .build(element, (&run.len, run.most), &mut |this, index| Ok(this.element(run, &(&last - index))));
        }
        let operands = [self.code.get(bits), Const(*width), self.code.bits_in(&run.len, bits.most / width, 1)];
        let reversed = self.code.op(Opcode::Reverse, &operands, Bounds::of_width(bits.most));
        Ok(self.row(element, reversed, run.len.clone(), bits.most / width).into())
    }

    /// `items` as one run, if they are atoms of one kind.
    pub(crate) fn as_run(&mut self, items: &[Item]) -> Flow<Option<Run>> {
        let Some(kind) = common_kind(items) else { return Ok(None) };
        let element = self.type_holding(items, kind).into();
        self.join(items, &element, u64::MAX).map(Some)
    }

    /// `items`, which are known to be at most `most` terms of type `element`, as one run.
    pub(crate) fn join(&mut self, items: &[Item], element: &Type, most: u64) -> Flow<Run> {
        self.spend_steps(items.len() as u64 / 4)?;
        let (len, most) = (self.len(items), self.most(items).min(most));
        let parts = self.alike(items, element, most)?;
        if let [(_, Item { shape: Shape::Run(run), .. })] = &parts[..] {
            return Ok(Run { most: run.most.min(most), ..run.clone() });
        }
        let parts = self.bunched(parts, element)?;
        let in_place = |this: &Self, at: &Linear, item: &Item| match &item.shape {
            Shape::Run(run) if this.code.proves(&run.start, Eq, at) && this.code.proves(&run.row.len, Eq, &len) => {
                Some(run.row.clone())
            }
            _ => None,
        };
        // Most rules give back the row that they took, with a few terms changed.
        let Some(base) = parts.iter().find_map(|(at, item)| in_place(self, at, item)) else {
            return self.concatenate(&parts, element, len, most);
        };
        let mut row = Row::clone(&base);
        let original = Run::from(row.clone());
        for (at, item) in &parts {
            if in_place(self, at, item).is_some_and(|row| Rc::ptr_eq(&row, &base)) {
                continue;
            }
            let (new, count) = (self.bits_of_part(item, element)?, self.len(std::slice::from_ref(item)));
            let old = self.part(&original, at, count);
            let old = if item.is_single() { self.lane(&original, at) } else { self.bits_of(&old) };
            row.bits = if self.code.words(row.bits) > 0 {
                self.code.put(row.bits, old.at, new)
            } else {
                let [old_word, new_word] =
                    [old, new].map(|bits| self.code.get(Bits { most: bits.most.min(old.most), ..bits }));
                let change = self.code.xor(old_word, new_word);
                let change = self.code.shl(change, old.at);
                self.code.xor(row.bits, change)
            };
        }
        Ok(Run { most: most.min(row.capacity), ..row.into() })
    }

    /// Single terms and runs of `element`, each with its place, and with neighbours in one row made one.
    fn alike(&mut self, items: &[Item], element: &Type, most: u64) -> Flow<Vec<(Linear, Item)>> {
        let (mut parts, mut at): (Vec<(Linear, Item)>, _) = (Vec::new(), Linear::default());
        for item in items {
            let len = self.len(std::slice::from_ref(item));
            // What could not be of the type has been found to be empty.
            if self.code.known(&len) == Some(0) || !could_be(item, element) {
                continue;
            }
            let item = match &item.shape {
                Shape::Run(run) if run.row.element == *element => item.clone(),
                Shape::Run(run) => self
                    .build(element, (&len, run.most.min(most)), &mut |this, index| Ok(this.element(run, index)))?
                    .into(),
                Shape::Copies { items, most: all, .. } => self.copies(items, element, &len, most.min(*all))?.into(),
                Shape::Multiset(_) => return self.refuse_order(item),
                _ => item.clone(),
            };
            match (parts.last_mut(), &item.shape) {
                (Some((_, Item { shape: Shape::Run(last), .. })), Shape::Run(next))
                    if Rc::ptr_eq(&last.row, &next.row)
                        && self.code.proves(&(&last.start + &last.len), Eq, &next.start) =>
                {
                    last.len = &last.len + &next.len;
                    last.most = last.most.saturating_add(next.most).min(next.row.capacity);
                }
                _ => parts.push((at.clone(), item)),
            }
            at = &at + &len;
        }
        Ok(parts)
    }

    /// The same parts, with known atoms that stand together at an unknown place made one run, to be written at once.
    fn bunched(&mut self, parts: Vec<(Linear, Item)>, element: &Type) -> Flow<Vec<(Linear, Item)>> {
        let floats = |(at, item): &(Linear, Item)| {
            self.code.known(at).is_none() && matches!(&item.shape, Shape::Atom(atom) if self.known_atom(atom).is_some())
        };
        let bunches: Vec<_> = parts.chunk_by(|a, b| floats(a) && floats(b)).collect();
        let join = |bunch: &[(Linear, Item)]| {
            if let [part] = bunch {
                return Ok(part.clone());
            }
            let atoms: Vec<_> = bunch.iter().map(|(_, atom)| atom.clone()).collect();
            Ok((bunch[0].0.clone(), self.join(&atoms, element, u64::MAX)?.into()))
        };
        bunches.into_iter().map(join).collect()
    }

    /// `items` over and over, to `len` terms.
    fn copies(&mut self, items: &[Item], element: &Type, len: &Linear, most: u64) -> Flow<Run> {
        let width = self.size_of(element).max(1);
        if let ([item @ Item { shape: Shape::Atom(_), .. }], ..=64) = (items, most.saturating_mul(width))
            && self.all_of(items, element)
        {
            let (code, size) = (self.pack(item, element)?, self.code.bits_in(len, most, width));
            let everywhere = self.code.arithmetic(Arithmetic::Mul, code, Const(ONES[width as usize]), Bounds::ANY);
            let bits = self.code.low_bits(everywhere, size);
            return Ok(self.row(element, bits, len.clone(), most).into());
        }
        self.build(element, (len, most), &mut |this, index| {
            // Only here, where there is a copy, are the items known to be of the type.
            let once = this.join(items, element, most)?;
            let (index, period) = (this.code.word_of(index), this.code.word_of(&once.len));
            let index =
                this.code.arithmetic(Arithmetic::Rem, index, period, Bounds::new(0, once.most.saturating_sub(1)));
            Ok(this.element(&once, &index.into()))
        })
    }

    fn bits_of_part(&mut self, item: &Item, element: &Type) -> Flow<Bits> {
        Ok(match &item.shape {
            Shape::Run(run) => self.bits_of(run),
            _ => Bits::whole(self.pack(item, element)?, self.size_of(element).max(1)),
        })
    }

    /// A new row of `parts`.
    fn concatenate(&mut self, parts: &[(Linear, Item)], element: &Type, len: Linear, most: u64) -> Flow<Run> {
        let width = self.size_of(element).max(1);
        self.require_room(most.saturating_mul(width))?;
        let (mut known, mut unknown) = (vec![0; words_for(most * width).max(1)], Vec::new());
        for (at, item) in parts {
            let bits = self.bits_of_part(item, element)?;
            let at = self.code.bits_in(at, most.saturating_sub(item.is_single().into()), width);
            match (at, item.is_single(), bits.source) {
                (Const(at), true, Const(code)) => put(&mut known, at, width, code),
                (Const(at), true, Table(table)) => copy(&mut known, at, &self.code.tables[table], 0, width),
                _ => unknown.push((at, bits)),
            }
        }
        let base = if most * width <= 64 { Const(known[0]) } else { self.code.table(known) };
        let bits = unknown.into_iter().fold(base, |row, (at, bits)| self.code.fill(row, at, bits));
        let bits =
            if self.code.words(bits) == 0 { self.code.within(bits, Bounds::of_width(most * width)) } else { bits };
        Ok(self.row(element, bits, len, most).into())
    }
}

/// Whether the terms of `item` have the bracket, or the kind of atom, that those of `ty` have.
fn could_be(item: &Item, ty: &Type) -> bool {
    let own = match &item.shape {
        Shape::Atom(atom) => Form::Atom(atom.kind),
        Shape::Sequence(_) => Form::Record(0),
        Shape::Bag { .. } => Form::Set,
        Shape::Union(variant) => variant.ty.form(),
        Shape::Run(run) => run.row.element.form(),
        Shape::Multiset(multiset) => multiset.element.form(),
        Shape::Copies { items, .. } => return items.iter().all(|item| !item.is_single() || could_be(item, ty)),
    };
    match (own, ty.form()) {
        (Form::Union(_), _) | (_, Form::Union(_)) => true,
        (Form::Record(_) | Form::Sequence(..), other) => matches!(other, Form::Record(_) | Form::Sequence(..)),
        (Form::Bag(..) | Form::Set, _) => ty.is_bag(),
        (atom, other) => atom == other,
    }
}
