//! The built-in functions.

use solver_core::fault::FaultKind;
use solver_model::rules::{Builtin, Kind, Term, TermKind};
use solver_model::span::Span;

use super::formula::int;
use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow};
use crate::lower::values::atoms::hull;
use crate::lower::values::fit::Blame;
use crate::lower::values::items::{Coded, Item, Shape};
use crate::plan::Comparison::Le;
use crate::plan::Operand::Const;
use crate::plan::{Arithmetic, Opcode, Stmt};

/// More terms than the loops of one step can give.
const MANY: u64 = 1 << 60;

impl<'a> Lowerer<'a> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &'a [Term], span: Span) -> Flow<Vec<Item>> {
        let is_fold = matches!(builtin, Builtin::Len | Builtin::Sum | Builtin::Min | Builtin::Max);
        if is_fold && arguments.iter().any(|term| matches!(term.kind, TermKind::For { .. })) {
            return Ok(vec![Coded::number(self.fold_loops(builtin, arguments, span)?).into()]);
        }
        let items = self.express(arguments)?;
        let number = match builtin {
            Builtin::Reverse => return self.reverse(&items),
            Builtin::Count => return self.count(&items, span),
            Builtin::Insert => return Ok(vec![self.edited_bag(&items, Arithmetic::Add, span)?]),
            Builtin::Remove => return Ok(vec![self.edited_bag(&items, Arithmetic::Sub, span)?]),
            Builtin::Len => self.len(&items),
            Builtin::Sum => self.sum(&items, span)?,
            Builtin::Min => self.best(Opcode::Min, &items, span)?,
            Builtin::Max => self.best(Opcode::Max, &items, span)?,
            Builtin::Abs => {
                let term = self.one_term(items, span)?;
                let number = self.number_in(term, span)?;
                let negated = self.calculate(Arithmetic::Sub, &Linear::default(), &number, span)?;
                let size = self.extreme(Opcode::Max, &number, &negated);
                self.code.scope.narrow(&size, Bounds::new(0, i64::MAX));
                size
            }
        };
        Ok(vec![Coded::number(number).into()])
    }

    fn reverse(&mut self, items: &[Item]) -> Flow<Vec<Item>> {
        let reverse = |item: &Item| match &item.shape {
            Shape::Run(run) => self.reversed(run).map(Item::from),
            Shape::Copies { items, count, most } => {
                Ok(Shape::Copies { items: self.reverse(items)?.into(), count: count.clone(), most: *most }.into())
            }
            Shape::Multiset(_) => self.refuse_order(item),
            _ => Ok(item.clone()),
        };
        items.iter().rev().map(reverse).collect()
    }

    fn count(&mut self, items: &[Item], span: Span) -> Flow<Vec<Item>> {
        let (len, message) = (self.len(items), "needs a term to count, before the terms to count it in");
        self.case(&len, Le, &Linear::default(), &mut |this| this.fault(FaultKind::Misfit, span, message))?;
        let count = self.merged(&int(), &mut |this, give| {
            this.first(items, &mut |this, first, rest| {
                let count = this.count_term(first, rest)?;
                give(this, &Coded::number(count).into())
            })
        });
        Ok(vec![count?])
    }

    /// The bounds of the terms of `items`, which must be numbers.
    fn numbers(&mut self, items: &[Item], span: Span) -> Flow<Bounds> {
        self.fit_all(items, &int(), Blame::At(span))?;
        let are_plain = items.iter().all(Item::is_atoms);
        Ok(if are_plain { hull(&self.type_holding(items, Kind::Number)) } else { Bounds::WORD })
    }

    /// Combines the numbers of `items` with `first`, in turn. Every result on the way is within `bounds`.
    fn fold(
        &mut self,
        items: &[Item],
        (first, bounds): (Linear, Bounds),
        span: Span,
        combine: &mut dyn FnMut(&mut Self, &Linear, &Linear) -> Flow<Linear>,
    ) -> Flow<Linear> {
        let first = self.code.word_of(&first);
        let last = self.each(items, vec![first], &[bounds], &mut |this, term, carried| {
            let number = this.number_in(vec![term], span)?;
            let next = combine(this, &carried[0].into(), &number)?;
            Ok(vec![this.code.word_of(&next)])
        })?;
        Ok(self.code.within(last[0], bounds).into())
    }

    fn sum(&mut self, items: &[Item], span: Span) -> Flow<Linear> {
        let bounds = self.numbers(items, span)?.times(Bounds::new(0, self.most(items))).meet(Bounds::WORD);
        self.fold(items, (Linear::default(), bounds), span, &mut |this, sum, number| {
            this.calculate(Arithmetic::Add, sum, number, span)
        })
    }

    fn best(&mut self, code: Opcode, items: &[Item], span: Span) -> Flow<Linear> {
        let (bounds, len) = (self.numbers(items, span)?, self.len(items));
        self.case(&len, Le, &Linear::default(), &mut |this| this.no_numbers(span))?;
        let worst = Linear::of(if code == Opcode::Min { bounds.high } else { bounds.low });
        self.fold(items, (worst, bounds), span, &mut |this, best, number| Ok(this.extreme(code, best, number)))
    }

    fn no_numbers(&mut self, span: Span) -> End {
        self.fault(FaultKind::Empty, span, "has no numbers to choose from")
    }

    /// `Len`, `Sum`, `Min` or `Max` of terms with a loop among them, kept up to date in each turn.
    fn fold_loops(&mut self, builtin: Builtin, terms: &'a [Term], span: Span) -> Flow<Linear> {
        let (extreme, first) = match builtin {
            Builtin::Min => (Some(Opcode::Min), i64::MAX),
            Builtin::Max => (Some(Opcode::Max), i64::MIN),
            _ => (None, 0),
        };
        let (len, result) = (self.code.variable(Const(0), "len"), self.code.variable(Const(first as u64), "result"));
        let (mut most, mut seen) = (0u64, None::<Bounds>);
        self.stream(terms, &mut |this, items, times| {
            most = most.saturating_add(this.most(items).saturating_mul(times));
            if builtin != Builtin::Sum {
                let longer = &Linear::from(this.code.read(len, Bounds::new(0, MANY))) + &this.len(items);
                let longer = this.code.word_of(&longer);
                this.code.write(Stmt::Set(len, longer));
            }
            if builtin == Builtin::Len {
                return Ok(());
            }
            let (bounds, before) = (this.numbers(items, span)?, this.code.read(result, Bounds::WORD).into());
            seen = Some(seen.map_or(bounds, |seen| seen.hull(bounds)));
            let after = this.fold(items, (before, Bounds::WORD), span, &mut |this, before, number| match extreme {
                Some(code) => Ok(this.extreme(code, before, number)),
                None => this.calculate(Arithmetic::Add, before, number, span),
            })?;
            let after = this.code.word_of(&after);
            this.code.write(Stmt::Set(result, after));
            Ok(())
        })?;
        let (lengths, seen) = (Bounds::new(0, most.min(MANY)), seen.unwrap_or(Bounds::new(0, 0)));
        if builtin == Builtin::Sum {
            return Ok(self.code.read(result, seen.times(lengths).meet(Bounds::WORD)).into());
        }
        let len = self.code.read(len, lengths).into();
        if builtin == Builtin::Len {
            return Ok(len);
        }
        self.case(&len, Le, &Linear::default(), &mut |this| this.no_numbers(span))?;
        Ok(self.code.read(result, seen).into())
    }
}
