//! Tests, blocks and loops.
//!
//! Matching is written as straight code that leaves by [`Lowerer::fail`] when a test fails. What is known
//! while lowering is decided then: a test that must hold is not written, and after one that cannot, lowering
//! returns [`Unreachable`] up to the nearest place that control can still reach.

use std::convert::Infallible;

use solver_core::fault::{FaultKind, MAX_TRIES};

use super::Lowerer;
use super::builder::linear::{Bounds, Linear};
use super::builder::scope::Moment;
use crate::plan::Comparison::{self, Ge};
use crate::plan::{Budget, Exit, Label, Operand, Stmt, Test};

/// The code so far always jumps away, so nothing after it could run.
pub struct Unreachable;

/// A value, unless the code that gives it always jumps away.
pub type Flow<T = ()> = Result<T, Unreachable>;

/// The result of code that always leaves.
pub type End = Flow<Infallible>;

/// The code that follows a match. It is lowered once for each way to reach it.
pub type Then<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>) -> End;

/// One turn of a loop: from its number and the values carried in, to those carried on.
pub type Turn<'t, 'a, T> = &'t mut dyn FnMut(&mut Lowerer<'a>, T, Vec<Operand>) -> Flow<Vec<Operand>>;

/// From a place to the first candidate there or after, and the place that follows that. Fails if there is none.
pub type Next<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, Operand) -> Flow<(Linear, Linear)>;

/// Loops that are known to turn no more often than this are unrolled.
const UNROLLED: i128 = 16;

/// Nested loops that may turn more often than this, in all, spend the step's budget.
pub const FREE_TURNS: u64 = 65_536;

/// What is known of the jumps to a label.
pub struct Target {
    pub purpose: &'static str,
    pub jumps: usize,
    /// What holds after the last jump that a test alone decided.
    reason: Option<(Linear, Comparison)>,
}

/// A moment to which lowering can go back, and forget all that it has written since.
pub struct Checkpoint {
    moment: Moment,
    written: usize,
    jumps: Vec<usize>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn checkpoint(&self) -> Checkpoint {
        let jumps = self.targets.iter().map(|target| target.jumps).collect();
        Checkpoint { moment: self.code.scope.moment(), written: self.code.body.len(), jumps }
    }

    pub(super) fn restore(&mut self, Checkpoint { moment, written, jumps }: Checkpoint) {
        self.code.scope.rewind(moment);
        self.code.body.truncate(written);
        self.targets.truncate(jumps.len());
        for (target, jumps) in self.targets.iter_mut().zip(jumps).filter(|(target, jumps)| target.jumps != *jumps) {
            // Its reason may be that of a jump which is forgotten.
            (target.jumps, target.reason) = (jumps, None);
        }
    }

    pub(super) fn label(&mut self, purpose: &'static str) -> Label {
        self.targets.push(Target { purpose, jumps: 0, reason: None });
        Label(self.targets.len() - 1)
    }

    pub(super) fn count_jump(&mut self, exit: &Exit) {
        if let Exit::Break(label) | Exit::Continue(label) = *exit {
            self.targets[label].jumps += 1;
        }
    }

    pub(super) fn exit<T>(&mut self, exit: Exit) -> Flow<T> {
        self.count_jump(&exit);
        self.code.write(Stmt::Exit(exit));
        Err(Unreachable)
    }

    /// Gives up this match, or gives `Imposs` if a result is being worked out.
    pub(super) fn fail<T>(&mut self) -> Flow<T> {
        self.exit(self.failure.clone())
    }

    /// Lowers `body` with `failure` as the way to fail.
    pub(super) fn failing_to<T>(&mut self, failure: Exit, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.failure, failure);
        let result = body(self);
        self.failure = outer;
        result
    }

    /// The statements that `body` writes, and whether control reaches their end.
    fn apart(&mut self, body: &mut dyn FnMut(&mut Self) -> Flow) -> (Vec<Stmt>, bool) {
        let outer = std::mem::take(&mut self.code.body);
        let reached = body(self).is_ok();
        (std::mem::replace(&mut self.code.body, outer), reached)
    }

    /// Leaves by `then` if `left` compares so with `right`, and otherwise goes on.
    pub(super) fn case(&mut self, left: &Linear, comparison: Comparison, right: &Linear, then: Then<'_, 'a>) -> Flow {
        self.spend_steps(1)?;
        let difference = left - right;
        let bounds = self.code.scope.bounds(&difference);
        if comparison.holds_within(bounds) {
            return then(self).map(drop);
        }
        if comparison.negated().holds_within(bounds) {
            return Ok(());
        }
        let test = self.test(left, comparison, right);
        self.code.work_out(test.left);
        self.code.work_out(test.right);
        let moment = self.code.scope.moment();
        self.code.scope.assume(&difference, comparison);
        let (body, _) = self.apart(&mut |this| then(this).map(drop));
        self.code.scope.rewind(moment);
        self.code.scope.assume(&difference, comparison.negated());
        if let [Stmt::Exit(Exit::Break(label))] = body[..] {
            self.targets[label].reason = Some((difference, comparison));
        }
        self.code.write(Stmt::If(test, body));
        Ok(())
    }

    /// Fails unless `left` compares so with `right`.
    pub(super) fn require(&mut self, left: &Linear, comparison: Comparison, right: &Linear) -> Flow {
        self.case(left, comparison.negated(), right, &mut Self::fail)
    }

    fn test(&mut self, left: &Linear, comparison: Comparison, right: &Linear) -> Test {
        let difference = left - right;
        let (left, comparison, right) = match difference.terms[..] {
            [(reg, 1)] => (Operand::Reg(reg), comparison, Operand::Const(-difference.constant as u64)),
            [(reg, -1)] => (Operand::Reg(reg), comparison.mirrored(), Operand::Const(difference.constant as u64)),
            _ => (self.code.word_of(left), comparison, self.code.word_of(right)),
        };
        let signed = self.code.scope.bounds_of(left).low < 0 || self.code.scope.bounds_of(right).low < 0;
        Test { comparison, left, right, signed }
    }

    /// Lowers `body`, which may break to its label. Gives whether the block was needed: if it was not, its
    /// statements stand in line, and all that they taught still holds.
    pub(super) fn block(
        &mut self,
        purpose: &'static str,
        body: &mut dyn FnMut(&mut Self, Label) -> Flow,
    ) -> Flow<bool> {
        self.spend_steps(1)?;
        let (label, moment) = (self.label(purpose), self.code.scope.moment());
        let (mut body, mut reached) = self.apart(&mut |this| body(this, label));
        let breaks = |stmt: &Stmt| matches!(stmt, Stmt::Exit(Exit::Break(to)) if *to == label);
        if body.pop_if(|last| breaks(last)).is_some() {
            self.targets[label].jumps -= 1;
            reached = true;
        }
        if self.targets[label].jumps == 0 {
            self.code.body.append(&mut body);
            return if reached { Ok(false) } else { Err(Unreachable) };
        }
        self.code.scope.rewind(moment);
        if let (Target { jumps: 1, reason: Some((difference, comparison)), .. }, false) =
            (&self.targets[label], reached)
        {
            self.code.scope.assume(difference, *comparison);
        }
        let is_guard = |stmt: &Stmt| matches!(stmt, Stmt::If(_, body) if matches!(&body[..], [only] if breaks(only)));
        let guards = body.iter().filter(|stmt| is_guard(stmt)).count();
        if guards < self.targets[label].jumps || guards > 4 {
            self.code.write(Stmt::Block(label, body));
            return Ok(true);
        }
        // A few plain guards read better as nested `if`s.
        while let Some(place) = body.iter().rposition(is_guard) {
            let rest = body.split_off(place + 1);
            if let Some(Stmt::If(test, _)) = body.pop().filter(|_| !rest.is_empty()) {
                body.push(Stmt::If(Test { comparison: test.comparison.negated(), ..test }, rest));
            }
        }
        // What was worked out before the first guard now stands outside, for later code to use.
        body.iter().for_each(|stmt| {
            if let Stmt::Let(reg, _) = stmt {
                self.code.scope.note_written(*reg)
            }
        });
        self.code.body.append(&mut body);
        Ok(true)
    }

    /// Lowers one alternative, and goes on here if it fails.
    pub(super) fn attempt(&mut self, purpose: &'static str, body: Then<'_, 'a>) -> Flow {
        self.block(purpose, &mut |this, label| this.failing_to(Exit::Break(label), |this| body(this).map(drop)))
            .map(drop)
    }

    /// Lowers a test that may succeed in several ways, and goes on here after any of them.
    pub(super) fn confirm(&mut self, test: &mut dyn FnMut(&mut Self, Then<'_, 'a>) -> End) -> Flow {
        self.block("holds", &mut |this, label| test(this, &mut |this| this.exit(Exit::Break(label))).map(drop))
            .map(drop)
    }

    /// Lowers a loop of at most `most` turns. One that nothing jumps in or out of stands in line.
    pub(super) fn looping(&mut self, purpose: &'static str, most: u64, body: &mut dyn FnMut(&mut Self, Label) -> Flow) {
        let (label, moment, outer_turns) = (self.label(purpose), self.code.scope.moment(), self.turns);
        self.turns = outer_turns.saturating_mul(most);
        let (mut body, _) = self.apart(&mut |this| body(this, label));
        self.turns = outer_turns;
        if self.targets[label].jumps == 0 {
            self.code.body.append(&mut body);
        } else {
            self.code.scope.rewind(moment);
            self.code.write(Stmt::Loop(label, body));
        }
    }

    /// Counts a turn of the innermost loop, where the loops could otherwise keep a step busy for long.
    fn count_turn(&mut self) {
        if self.turns > FREE_TURNS {
            let message = format!("tries more than {MAX_TRIES} matches in one step");
            let site = self.site(FaultKind::TooLong, self.place, &message, None);
            self.code.write(Stmt::Spend(Budget::Tries, site));
        }
    }

    /// Tries candidates in turn, from `first` on, of which there are at most `most`.
    pub(super) fn search(
        &mut self,
        first: &Linear,
        most: u64,
        next: Next<'_, 'a>,
        then: &mut dyn FnMut(&mut Self, Linear) -> End,
    ) -> End {
        let reach = self.code.scope.bounds(first).meet(Bounds::new(0, u32::MAX)).plus(Bounds::new(0, most));
        let first = self.code.word_of(first);
        let cursor = self.code.variable(first, "cursor");
        self.looping("search", most, &mut |this, label| {
            let from = this.code.read(cursor, reach);
            let (candidate, after) = next(this, from)?;
            let after = this.code.word_of(&after);
            this.code.write(Stmt::Set(cursor, after));
            let advance = this.code.body.len() - 1;
            this.count_turn();
            let end = this.failing_to(Exit::Continue(label), |this| then(this, candidate).map(drop));
            if this.targets[label].jumps == 0 {
                this.code.body.remove(advance);
            }
            end
        });
        Err(Unreachable)
    }

    /// Runs `turn` `count` times, which is at most `most`, carrying values that stay within `bounds`.
    pub(super) fn repeat(
        &mut self,
        (count, most): (&Linear, u64),
        carried: Vec<Operand>,
        bounds: &[Bounds],
        turn: Turn<'_, 'a, Linear>,
    ) -> Flow<Vec<Operand>> {
        if let Some(count @ ..=UNROLLED) = self.code.known(count) {
            self.spend_steps(1)?;
            return (0..count).try_fold(carried, |carried, index| turn(self, Linear::of(index), carried));
        }
        let counter = self.code.variable(Operand::Const(0), "turn");
        let variables: Vec<_> = carried.into_iter().map(|value| self.code.variable(value, "carried")).collect();
        let read =
            |this: &mut Self| variables.iter().zip(bounds).map(|(&reg, &bounds)| this.code.read(reg, bounds)).collect();
        self.looping("each", most, &mut |this, label| {
            let index = this.code.read(counter, Bounds::new(0, most)).into();
            this.case(&index, Ge, count, &mut |this| this.exit(Exit::Break(label)))?;
            this.code.scope.narrow(&index, Bounds::new(0, most.saturating_sub(1)));
            this.count_turn();
            let (carried, next) = (read(this), this.code.word_of(&index.plus(1)));
            for (&reg, value) in variables.iter().zip(turn(this, index, carried)?) {
                this.code.write(Stmt::Set(reg, value));
            }
            this.code.write(Stmt::Set(counter, next));
            this.exit(Exit::Continue(label))
        });
        Ok(read(self))
    }
}
