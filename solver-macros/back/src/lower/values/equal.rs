//! Tests that two values are equal.

use super::fit::Blame;
use super::items::{Item, Multiset, Run, Shape};
use crate::lower::Lowerer;
use crate::lower::builder::bits::Bits;
use crate::lower::builder::linear::Linear;
use crate::lower::control::{End, Flow, Then};
use crate::plan::Comparison::Eq;
use crate::plan::Operand::Const;

impl<'a> Lowerer<'a> {
    /// Fails unless two lists are the same terms.
    pub(crate) fn require_equal(&mut self, left: &[Item], right: &[Item]) -> Flow {
        let (left_len, right_len) = (self.len(left), self.len(right));
        self.require(&left_len, Eq, &right_len)?;
        self.confirm(&mut |this, then| this.equal_lists(left, right, then))
    }

    /// The same, for lists that are known to be equally long.
    fn equal_lists(&mut self, mut left: &[Item], mut right: &[Item], then: Then<'_, 'a>) -> End {
        loop {
            match (left, right) {
                ([], _) | (_, []) => return then(self),
                ([a, ..], [b, ..]) if a.is_single() && b.is_single() => self.equal_terms(a, b)?,
                ([Item { shape: Shape::Run(run), .. }], other) | (other, [Item { shape: Shape::Run(run), .. }]) => {
                    self.equal_run(run, other)?;
                    return then(self);
                }
                _ => break,
            }
            (left, right) = (&left[1..], &right[1..]);
        }
        let (uneven, other) = if left[0].is_single() { (right, left) } else { (left, right) };
        let Shape::Run(run) = &uneven[0].shape else {
            return self.opened(uneven, &mut |this, uneven| this.equal_lists(uneven, other, then));
        };
        self.split(other, &run.len, &mut |this, head, tail| {
            this.equal_run(run, head)?;
            this.equal_lists(&uneven[1..], tail, then)
        })
    }

    fn equal_run(&mut self, run: &Run, items: &[Item]) -> Flow {
        if let [term] = items
            && term.is_single()
        {
            let element = self.element(run, &Linear::default());
            return self.equal_terms(&element, term);
        }
        self.fit_all(items, &run.row.element, Blame::Fail)?;
        let other = self.join(items, &run.row.element, run.most)?;
        let (own, other) = (self.bits_of(run), self.bits_of(&other));
        let [a, b] = self.code.compared(own, other);
        self.require(&a, Eq, &b)
    }

    pub(super) fn equal_terms(&mut self, left: &Item, right: &Item) -> Flow {
        match (&left.shape, &right.shape) {
            (Shape::Atom(a), Shape::Atom(b)) => {
                let [a, b] = self.comparable(a, b);
                self.require(&a, Eq, &b)
            }
            (Shape::Sequence(a), Shape::Sequence(b)) => self.require_equal(a, b),
            (Shape::Union(variant), _) | (_, Shape::Union(variant)) => {
                let other = if matches!(left.shape, Shape::Union(_)) { right } else { left };
                let code = self.code_of(other, &variant.ty, Blame::Fail)?;
                self.require(&variant.code, Eq, &code)
            }
            (Shape::Bag { parts: a, .. }, Shape::Bag { parts: b, .. }) => match (&a[..], &b[..]) {
                ([Item { shape: Shape::Multiset(a), .. }], [Item { shape: Shape::Multiset(b), .. }])
                    if a.counts_alike(b) && a.width == b.width =>
                {
                    let counts = |multiset: &Multiset| {
                        let (source, at) = multiset.readable();
                        Bits::part(source, Const(at), multiset.size())
                    };
                    let [a, b] = self.code.compared(counts(a), counts(b));
                    self.require(&a, Eq, &b)
                }
                // The side that is packed already has a type for the members of both.
                (_, [Item { shape: Shape::Multiset(_), .. }])
                    if !matches!(a[..], [Item { shape: Shape::Multiset(_), .. }]) =>
                {
                    self.equal_terms(right, left)
                }
                _ => self.confirm(&mut |this, then| {
                    this.in_order(a, true, &mut |this, multiset| {
                        let rest = this.take_out(multiset, b)?;
                        this.require_empty(&rest)?;
                        then(this)
                    })
                }),
            },
            _ => self.fail(),
        }
    }
}
