//! `for`, `any` and `all`, which are one loop: a search for every way to satisfy some clauses.
//!
//! Each turn does its work and then fails, so that the search goes on to the next.

use std::slice::from_ref;

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Condition, Domain, Term, TermKind, Terms, Type};
use solver_model::span::Span;

use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow, Then};
use crate::lower::values::codes::WithTerm;
use crate::lower::values::fit::Blame;
use crate::lower::values::items::{Coded, Item, Run, Shape};
use crate::plan::Comparison::{Ge, Gt, Lt};
use crate::plan::{Arithmetic, Exit, Operand, Stmt};

/// Nested loops are unrolled for as long as that makes no more copies of the innermost turn than this.
const UNROLLED: u64 = 16;

/// The most values that the members of a set may have, for a loop to put them straight in.
const GATHERED: u64 = 4096;

/// Stands where a turn gives its terms, while it is not yet known whether every turn is sure to.
const TURN: Stmt = Stmt::Mark(usize::MAX);

/// What is done with the terms of one turn, given the most times that this place is reached.
pub type Sink<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, &[Item], u64) -> Flow;

impl<'a> Lowerer<'a> {
    /// Runs `turn` for each way to satisfy `clauses`, and fails if a turn does. A
    /// [thorough](solver_model::rules::Rules::thorough_loops) loop makes its other turns first.
    pub(super) fn each_turn(&mut self, clauses: &'a [Condition], turn: &mut dyn FnMut(&mut Self) -> Flow) -> Flow {
        if !self.is_thorough(clauses) {
            return self.turns_until_failure(clauses, turn);
        }
        let failed = self.code.variable(Operand::Const(0), "failed");
        self.turns_until_failure(clauses, &mut |this| {
            let noted = &mut |this: &mut Self, done| {
                this.attempt("way", &mut |this| turn(this).and_then(|()| this.exit(Exit::Break(done))))?;
                this.code.write(Stmt::Set(failed, Operand::Const(1)));
                Ok(())
            };
            this.block("done", noted).map(drop)
        })?;
        let failed = self.code.read(failed, Bounds::new(0, 1));
        self.require(&failed.into(), Lt, &Linear::of(1))
    }

    pub(super) fn is_thorough(&self, clauses: &[Condition]) -> bool {
        clauses.first().is_some_and(|first| self.rules.thorough_loops.contains(&first.span()))
    }

    fn turns_until_failure(&mut self, clauses: &'a [Condition], turn: &mut dyn FnMut(&mut Self) -> Flow) -> Flow {
        let (imposs, place) = (self.failure.clone(), self.place);
        let in_pattern = std::mem::take(&mut self.bindings.in_pattern);
        let flow = self.without_picks(|this| {
            this.attempt("each", &mut |this| {
                this.conditions(clauses, &mut |this| {
                    this.place = place;
                    this.failing_to(imposs.clone(), &mut *turn)?;
                    this.fail()
                })
            })
        });
        (self.bindings.in_pattern, self.place) = (in_pattern, place);
        flow
    }

    /// Works `terms` out and hands them to `sink` as they come, so that those of a loop are never stored.
    pub(super) fn stream(&mut self, terms: &'a [Term], sink: Sink<'_, 'a>) -> Flow {
        self.stream_within(terms, self.turns, sink)
    }

    fn stream_within(&mut self, terms: &'a [Term], outer_turns: u64, sink: Sink<'_, 'a>) -> Flow {
        for term in terms {
            if let TermKind::For { clauses, body } = &term.kind {
                self.each_turn(clauses, &mut |this| this.stream_within(body, outer_turns, sink))?;
            } else {
                let items = self.express_term(term, None)?;
                sink(self, &items, if self.turns == u64::MAX { u64::MAX } else { self.turns / outer_turns.max(1) })?;
            }
        }
        Ok(())
    }

    /// The terms of a `[for …]`. A first pass finds their type and number, or the terms themselves.
    pub(super) fn collected(&mut self, term: &'a Term, as_set: bool) -> Flow<Vec<Item>> {
        let (checkpoint, written) = (self.checkpoint(), self.code.body.len());
        let (mut parts, mut types, mut most) = (Vec::new(), Vec::new(), 0u64);
        let first_pass = self.stream(from_ref(term), &mut |this, items, times| {
            if this.most(items) > 0 {
                most = most.saturating_add(this.most(items).saturating_mul(times));
                types.push(this.common_type(items)?);
                parts.push(items.to_vec());
                this.code.body.push(TURN);
            }
            Ok(())
        });
        if first_pass.is_err() {
            // The loop never ends well, so its terms are not needed.
            self.restore(checkpoint);
            return self.stream(from_ref(term), &mut |_, _, _| Ok(())).map(|()| Vec::new());
        }
        let is_turn = |stmt: &Stmt| matches!(stmt, Stmt::Mark(usize::MAX));
        if self.code.body[written..].iter().filter(|stmt| is_turn(stmt)).count() == parts.len() {
            let own = self.code.body.split_off(written);
            self.code.body.extend(own.into_iter().filter(|stmt| !is_turn(stmt)));
            return Ok(parts.concat());
        }
        self.restore(checkpoint);
        let element = self.supertype_of(&types)?;
        if as_set && element.count() <= GATHERED {
            return self.gathered(element, term.span, &mut |this, sink| this.stream(from_ref(term), sink));
        }
        self.appended(term, &element, most).map(|run| vec![run])
    }

    /// The terms of a `[for …]` as a run of `element`, of which there are at most `most`.
    fn appended(&mut self, term: &'a Term, element: &Type, most: u64) -> Flow<Item> {
        let width = self.size_of(element).max(1);
        let room = self.room_for(most, width);
        self.require_room(room.saturating_mul(width))?;
        let (zeros, sizes) = (self.code.zeros(room * width), Bounds::of_width(room * width));
        let (bits, len) = (self.code.variable(zeros, "terms"), self.code.variable(Operand::Const(0), "len"));
        self.stream(from_ref(term), &mut |this, items, _| {
            let (before, added) = (Linear::from(this.code.read(len, Bounds::new(0, room))), this.len(items));
            let after = &before + &added;
            if room < most {
                this.case(&after, Gt, &Linear::of(room), &mut |this| this.past_run_limit(term.span, room))?;
            }
            this.code.scope.narrow(&after, Bounds::new(0, room));
            this.fit_all(items, element, Blame::At(term.span))?;
            let (run, at) = (this.join(items, element, room)?, this.code.bits_in(&before, room, width));
            let (old, new) = (this.code.read(bits, sizes), this.bits_of(&run));
            let (filled, after) = (this.code.fill(old, at, new), this.code.word_of(&after));
            this.code.write(Stmt::Set(bits, filled));
            this.code.write(Stmt::Set(len, after));
            Ok(())
        })?;
        let (bits, len) = (self.code.read(bits, sizes), self.code.read(len, Bounds::new(0, room)));
        Ok(Run::from(self.row(element, bits, len.into(), room)).into())
    }

    /// Matches `pattern` with each term of `domain` in turn.
    pub(crate) fn match_each(&mut self, pattern: &'a Terms, domain: &'a Domain, span: Span, then: Then<'_, 'a>) -> End {
        let mut take = |this: &mut Self, term: &Item| this.match_list(&pattern.terms, from_ref(term), then);
        match domain {
            Domain::Type(ty) if ty.node().has_codes() && ty.count() <= u32::MAX.into() => {
                self.each_index(&Linear::of(ty.count()), &mut |this, code| {
                    let term = this.term_of(code, ty);
                    take(this, &term)
                })
            }
            Domain::Type(_) => {
                let error = Diagnostic::error(span, "this type has too many values to try each of them");
                self.refuse(error.help("loop over a narrower type, or over a range"))
            }
            Domain::Range(low, high) => {
                let (low, high) = self.in_condition(true, |this| Ok((this.number(low)?, this.number(high)?)))?;
                self.require(&high, Ge, &low)?;
                let too_long =
                    &mut |this: &mut Self| this.fault(FaultKind::TooLong, span, "has too many numbers to try");
                let last = self.checked(Arithmetic::Sub, &high, &low, too_long)?;
                self.case(&last, Ge, &Linear::of(u32::MAX), too_long)?;
                self.each_index(&last.plus(1), &mut |this, offset| {
                    let number = &low + &offset;
                    this.code.scope.narrow(&number, this.code.scope.bounds(&low).hull(this.code.scope.bounds(&high)));
                    take(this, &Coded::number(number).into())
                })
            }
            Domain::Terms(terms) => {
                let bracket = self.in_condition(true, |this| this.bracket_around(terms))?;
                self.opened_term(&bracket, &|_| true, &mut |this, term| match &term.shape {
                    Shape::Bag { parts, typed } => this.in_order(parts, *typed, &mut |this, multiset| {
                        this.each_member(&multiset, &pattern.terms, &mut take)
                    }),
                    _ => this.inside(term, terms.span).and_then(|it| this.each_term(&it, &pattern.terms, &mut take)),
                })
            }
        }
    }

    /// Tries each term of `items` that may match `pattern`.
    pub(crate) fn each_term(&mut self, items: &[Item], pattern: &'a [Term], then: WithTerm<'_, 'a>) -> End {
        let is_orderly = !items.iter().any(|item| matches!(item.shape, Shape::Multiset(_)));
        if is_orderly && items.len() > 1 && self.context.copies.max(1) * items.len() as u64 > UNROLLED {
            let element = self.common_type(items)?;
            let run = self.join(items, &element, u64::MAX)?;
            return self.each_term(&[run.into()], pattern, then);
        }
        self.unrolled(items.len() as u64, &mut |this, place| match &items[place as usize].shape {
            Shape::Run(run) => {
                this.code.scope.narrow(&run.len, Bounds::new(0, run.most));
                this.each_index(&run.len, &mut |this, index| {
                    let term = this.element(run, &index);
                    then(this, &term)
                })
            }
            Shape::Multiset(multiset) => this.each_member(multiset, pattern, then),
            Shape::Copies { items, count, .. } => {
                this.each_index(count, &mut |this, _| this.each_term(items, pattern, then))
            }
            _ => then(this, &items[place as usize]),
        })
    }

    /// Tries each number from 0 up to `count`, but not that.
    pub(crate) fn each_index(&mut self, count: &Linear, then: &mut dyn FnMut(&mut Self, Linear) -> End) -> End {
        let most = self.at_most(count, u32::MAX.into());
        if self.code.known(count).is_some() && self.context.copies.max(1) * most <= UNROLLED {
            return self.unrolled(most, &mut |this, index| then(this, Linear::of(index)));
        }
        let next = &mut |this: &mut Self, from| {
            let index = Linear::from(from);
            this.require(&index, Lt, count)?;
            this.code.scope.narrow(&index, Bounds::new(0, most.saturating_sub(1)));
            Ok((index.clone(), index.plus(1)))
        };
        self.search(&Linear::default(), most, next, then)
    }

    fn unrolled(&mut self, count: u64, then: &mut dyn FnMut(&mut Self, u64) -> End) -> End {
        let outer = self.context.copies;
        self.context.copies = outer.max(1).saturating_mul(count);
        let flow = (0..count).try_for_each(|index| self.attempt("turn", &mut |this| then(this, index)));
        self.context.copies = outer;
        flow.and_then(|()| self.fail())
    }
}
