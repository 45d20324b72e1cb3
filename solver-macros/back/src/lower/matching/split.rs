//! Cutting lists of items at places that may not be known until run time.
//!
//! Atoms of one kind are joined into a run, which can be cut anywhere. Where terms differ in shape, each place
//! gets its own copy of the code that follows, so that shapes are always known.

use std::slice::from_ref;

use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow};
use crate::lower::values::items::{Item, Run, Shape};
use crate::plan::Comparison::{Eq, Ge, Gt, Le, Lt};

/// The code that follows a cut, given the items on each side.
pub type Sides<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, &[Item], &[Item]) -> End;

/// The code that follows, given a list of items.
pub type With<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, &[Item]) -> End;

impl<'a> Lowerer<'a> {
    /// Takes the first term, or fails if there is none.
    pub(crate) fn first(&mut self, items: &[Item], then: &mut dyn FnMut(&mut Self, &Item, &[Item]) -> End) -> End {
        let Some((item, rest)) = items.split_first() else { return self.fail() };
        if item.is_single() {
            return then(self, item, rest);
        }
        let (len, zero) = (self.len(from_ref(item)), Linear::default());
        if self.code.proves(&len, Le, &zero) {
            return self.first(rest, then);
        }
        let is_plain = matches!(item.shape, Shape::Run(_)) && (rest.is_empty() || self.code.proves(&len, Gt, &zero));
        if !is_plain && let Some(run) = self.as_one_run(items)? {
            return self.first(&[run], then);
        }
        let Shape::Run(run) = &item.shape else {
            return self.opened(items, &mut |this, items| this.first(items, then));
        };
        let mut take = |this: &mut Self| {
            let (term, others) = (this.element(run, &zero), this.rest(run, &Linear::of(1)));
            let others = this.kept(item, others);
            then(this, &item.reshaped(term.shape), &[&others, rest].concat())
        };
        if rest.is_empty() {
            self.require(&len, Gt, &zero)?;
            return take(self);
        }
        self.case(&len, Gt, &zero, &mut take)?;
        self.first(rest, then)
    }

    /// Takes `count` terms, each as an item of its own, or fails if there are not so many.
    pub(super) fn singles(&mut self, items: &[Item], count: usize, then: Sides<'_, 'a>) -> End {
        let ready = items.iter().take(count).take_while(|item| item.is_single()).count();
        if ready == count {
            return then(self, &items[..count], &items[count..]);
        }
        self.first(&items[ready..], &mut |this, term, rest| {
            this.singles(&[&items[..ready], from_ref(term), rest].concat(), count, then)
        })
    }

    /// Cuts after `count` terms, or fails if there are not so many.
    pub(crate) fn split(&mut self, items: &[Item], count: &Linear, then: Sides<'_, 'a>) -> End {
        let len = self.len(items);
        self.require(count, Ge, &Linear::default())?;
        self.require(count, Le, &len)?;
        if self.code.proves(count, Eq, &len) {
            then(self, items, &[])
        } else {
            self.cut(Vec::new(), items, count.clone(), then)
        }
    }

    fn cut(&mut self, mut head: Vec<Item>, mut items: &[Item], mut count: Linear, then: Sides<'_, 'a>) -> End {
        while let Some((item, rest)) = items.split_first().filter(|_| !self.code.proves(&count, Le, &Linear::default()))
        {
            self.spend_steps(1)?;
            let len = self.len(from_ref(item));
            if !self.code.proves(&count, Ge, &len) {
                let inside = rest.is_empty() || self.code.proves(&count, Le, &len);
                if !(inside && matches!(item.shape, Shape::Run(_)))
                    && let Some(run) = self.as_one_run(items)?
                {
                    return self.cut(head, &[run], count, then);
                }
                match &item.shape {
                    Shape::Run(run) if inside => return self.cut_run(&head, (item, run), rest, &count, then),
                    Shape::Run(run) => {
                        self.case(&count, Lt, &len, &mut |this| this.cut_run(&head, (item, run), rest, &count, then))?
                    }
                    _ if item.is_single() => self.case(&count, Lt, &len, &mut |this| then(this, &head, items))?,
                    _ => {
                        return self
                            .opened(items, &mut |this, items| this.cut(head.clone(), items, count.clone(), then));
                    }
                }
            }
            head.push(item.clone());
            (items, count) = (rest, &count - &len);
            self.code.scope.narrow(&count, Bounds { low: 0, ..Bounds::ANY });
        }
        then(self, &head, items)
    }

    /// Cuts after `count` terms of a run, which stands between `head` and `rest`.
    pub(super) fn cut_run(
        &mut self,
        head: &[Item],
        (item, run): (&Item, &Run),
        rest: &[Item],
        count: &Linear,
        then: Sides<'_, 'a>,
    ) -> End {
        let (before, after) = (self.part(run, &Linear::default(), count.clone()), self.rest(run, count));
        let (before, after) = (self.kept(item, before), self.kept(item, after));
        then(self, &[head, &before].concat(), &[&after, rest].concat())
    }

    /// A part of `item`, unless it is known to be empty.
    fn kept(&self, item: &Item, part: Run) -> Vec<Item> {
        if part.most == 0 { Vec::new() } else { vec![item.reshaped(Shape::Run(part))] }
    }

    /// `items` as one run, if they are atoms of one kind and that makes them simpler.
    pub(super) fn as_one_run(&mut self, items: &[Item]) -> Flow<Option<Item>> {
        if let [Item { shape: Shape::Run(_) | Shape::Atom(_), .. }] = items {
            return Ok(None);
        }
        Ok(self.as_run(items)?.map(Item::from))
    }

    /// The same items, with the copies that come first as a run, or else spelt out for each number of them.
    pub(crate) fn opened(&mut self, items: &[Item], then: With<'_, 'a>) -> End {
        let Shape::Copies { items: copied, count, most } = &items[0].shape else { return self.refuse_order(&items[0]) };
        let mut spelt = Vec::new();
        if let Some(run) = self.as_run(&items[..1])? {
            return then(self, &[&[run.into()], &items[1..]].concat());
        }
        for copies in 0..self.at_most(count, *most) {
            self.case(count, Le, &Linear::of(copies), &mut |this| then(this, &[&spelt, &items[1..]].concat()))?;
            spelt.extend(copied.iter().cloned());
            self.spend_steps(spelt.len() as u64)?;
        }
        then(self, &[&spelt, &items[1..]].concat())
    }
}
