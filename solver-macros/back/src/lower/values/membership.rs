//! Whether, and how often, a term is among others: `in`, `Count`, `Insert` and `Remove`.

use std::slice::from_ref;

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::span::Span;

use super::fit::Blame;
use super::items::{Item, Multiset, Shape};
use crate::lower::Lowerer;
use crate::lower::builder::bits::Bits;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::Flow;
use crate::plan::Comparison::{Eq, Gt};
use crate::plan::Operand::{self, Const};
use crate::plan::{Arithmetic, Exit, Stmt};

impl Lowerer<'_> {
    /// Fails unless one term is among `items`.
    pub(crate) fn require_among(&mut self, term: &Item, items: &[Item]) -> Flow {
        let copies = match items {
            [Item { shape: Shape::Multiset(_), .. }] => self.copies_in(term, &items[0])?,
            _ => self.count_term(term, items)?,
        };
        self.require(&copies, Gt, &Linear::default())
    }

    /// How many of `items` equal one term.
    pub(crate) fn count_term(&mut self, term: &Item, items: &[Item]) -> Flow<Linear> {
        items.iter().try_fold(Linear::default(), |total, item| {
            let count = match (&term.shape, &item.shape) {
                (_, Shape::Copies { items, count, most }) => {
                    let each = self.count_term(term, items)?;
                    self.product(&each, count, *most)
                }
                (Shape::Atom(a), Shape::Atom(b)) => {
                    let [a, b] = self.comparable(a, b);
                    self.equality(&a, &b)
                }
                (Shape::Atom(atom), _) if item.kind().is_some_and(|kind| kind != atom.kind) => return Ok(total),
                (Shape::Atom(atom), Shape::Run(run)) if item.is_atoms() => {
                    let code = self.code_or_spare(atom, run.row.element.atoms().expect("they are atoms"));
                    self.count_code(run, &code)
                }
                (Shape::Atom(atom), Shape::Multiset(multiset)) if item.is_atoms() => {
                    let code = self.code_or_spare(atom, multiset.element.atoms().expect("they are atoms"));
                    self.copies_of(multiset, &code)
                }
                _ => {
                    let (copies, most) = (self.code.variable(Const(0), "copies"), self.most(from_ref(item)));
                    self.block("absent", &mut |this, label| {
                        let found = this.failing_to(Exit::Break(label), |this| this.copies_in(term, item))?;
                        let found = this.code.word_of(&found);
                        this.code.write(Stmt::Set(copies, found));
                        Ok(())
                    })?;
                    self.code.read(copies, Bounds::new(0, most)).into()
                }
            };
            Ok(&total + &count)
        })
    }

    /// How many terms of one item equal `term`. It may fail if there are none.
    fn copies_in(&mut self, term: &Item, item: &Item) -> Flow<Linear> {
        match &item.shape {
            Shape::Multiset(multiset) => {
                self.code_of(term, &multiset.element, Blame::Fail).map(|code| self.copies_of(multiset, &code))
            }
            Shape::Run(run) => {
                let term = self.fit(term, &run.row.element, Blame::Fail)?;
                let (packed, width) = (self.pack(&term, &run.row.element)?, run.row.width);
                if width <= 64 {
                    return Ok(self.count_code(run, &packed.into()));
                }
                let bounds = [Bounds::new(0, run.most)];
                let counted =
                    self.repeat((&run.len, run.most), vec![Const(0)], &bounds, &mut |this, index, carried| {
                        let lane = this.lane(run, &index);
                        let [a, b] = this.code.compared(lane, Bits::whole(packed, width));
                        let count = &this.equality(&a, &b) + &carried[0].into();
                        Ok(vec![this.code.word_of(&count)])
                    })?;
                Ok(counted[0].into())
            }
            _ => self.equal_terms(term, item).map(|()| Linear::of(1)),
        }
    }

    /// `Insert` if the `change` adds, and else `Remove`.
    pub(crate) fn edited_bag(&mut self, items: &[Item], change: Arithmetic, span: Span) -> Flow<Item> {
        let terms = match items.split_first() {
            Some((first, terms)) if first.is_single() => terms,
            Some(_) => {
                let error = Diagnostic::error(span, "the bag must be a term of its own, before the others");
                return self.refuse(error.help("match it with a t-variable, and pass that"));
            }
            None => return self.fault(FaultKind::Misfit, span, "needs a bag"),
        };
        let bag = self.by_alternative(&items[0], &mut |this, term| match term.shape {
            Shape::Bag { .. } => Ok(term.clone()),
            Shape::Atom(_) => this.fault(FaultKind::Misfit, span, "needs a bag, but gets an atom"),
            _ => this.fault(FaultKind::Misfit, span, "needs a bag, but gets a sequence"),
        })?;
        let Shape::Bag { parts, typed } = bag.shape else { return self.fault(FaultKind::Misfit, span, "needs a bag") };
        let added = if change == Arithmetic::Add { terms } else { &[] };
        let mut multiset = match (typed, &parts[..]) {
            (true, [Item { shape: Shape::Multiset(multiset), .. }]) => multiset.clone(),
            _ => {
                let all = self.of_one_kind([&parts, added].concat(), span)?;
                let element = self.member_type(&all)?;
                self.loose_multiset(&parts, element)?
            }
        };
        multiset.most = multiset.most.saturating_add(self.most(added));
        if multiset.counted {
            multiset.most = multiset.most.min(multiset.lanes.saturating_mul((1 << multiset.width) - 1));
        } else {
            let old = Bits::whole(multiset.bits, multiset.size());
            multiset.lanes = multiset.most;
            self.require_room(multiset.size())?;
            multiset.bits = self.code.isolate(old, multiset.size());
        }
        let multiset = self.edited_multiset(&multiset, terms, change, span)?;
        Ok(Shape::Bag { parts: [Shape::Multiset(multiset).into()].into(), typed }.into())
    }

    fn edited_multiset(
        &mut self,
        multiset: &Multiset,
        terms: &[Item],
        change: Arithmetic,
        span: Span,
    ) -> Flow<Multiset> {
        let bounds = [Bounds::of_width(multiset.size()), Bounds::new(0, multiset.most)];
        let is_added = change == Arithmetic::Add;
        if multiset.counted && multiset.width == 1 && (is_added || self.all_of(terms, &multiset.element)) {
            let bits = self.each(terms, vec![multiset.bits], &bounds, &mut |this, term, carried| {
                let code = this.code_of(&term, &multiset.element, Blame::At(span))?;
                let at = this.code.bits_in(&code, multiset.lanes - 1, 1);
                Ok(vec![match is_added {
                    true => this.code.fill(carried[0], at, Bits::whole(Const(1), 1)),
                    false => this.code.put(carried[0], at, Bits::whole(Const(0), 1)),
                }])
            })?;
            let multiset = Multiset { bits: self.within_size(bits[0], multiset), ..multiset.clone() };
            return Ok(Multiset { len: self.tally(&multiset), ..multiset });
        }
        let carried = vec![multiset.bits, self.code.word_of(&multiset.len)];
        let carried = self.each(terms, carried, &bounds, &mut |this, term, carried| {
            let old = Multiset { bits: carried[0], len: carried[1].into(), ..multiset.clone() };
            let variables = [this.code.variable(carried[0], "members"), this.code.variable(carried[1], "len")];
            this.attempt("edit", &mut |this| {
                let blame = if change == Arithmetic::Add { Blame::At(span) } else { Blame::Fail };
                let (code, one) = (this.code_of(&term, &multiset.element, blame)?, Linear::of(1));
                let new = if change == Arithmetic::Add {
                    let there = this.copies_of(&old, &code);
                    this.require(&there, Eq, &Linear::default())?;
                    this.add_code(&old, &code, &one)?
                } else {
                    this.remove_code(&old, &code, &one)?
                };
                let len = this.code.word_of(&new.len);
                this.code.write(Stmt::Set(variables[0], new.bits));
                this.code.write(Stmt::Set(variables[1], len));
                this.fail()
            })?;
            Ok(variables.into_iter().zip(bounds).map(|(variable, bounds)| this.code.read(variable, bounds)).collect())
        })?;
        Ok(Multiset { bits: carried[0], len: carried[1].into(), ..multiset.clone() })
    }

    fn within_size(&mut self, bits: Operand, multiset: &Multiset) -> Operand {
        if self.code.words(bits) == 0 { self.code.within(bits, Bounds::of_width(multiset.size())) } else { bits }
    }
}
