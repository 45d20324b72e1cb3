//! Registers, and what is known about them at the place where code is being written.
//!
//! An operation is only *defined* when lowering asks for it. It is written out when a statement first needs
//! its result, so that work which a failed test makes needless is never done.

use std::collections::HashMap;

use super::Builder;
use super::linear::{Bounds, Linear};
use crate::plan::{Comparison, Op, Opcode, Operand, Reg, Register, Stmt};

/// The registers of the function being written.
#[derive(Default)]
pub struct Scope {
    pub registers: Vec<Register>,
    definitions: Vec<Definition>,
    /// The register that holds each operation, so that none is done twice.
    results: HashMap<Op, Reg>,
    /// Bounds on sums of several registers, whose first factor is positive.
    sums: HashMap<Vec<(Reg, i128)>, Bounds>,
    /// How to forget what was learnt, last first.
    journal: Vec<Undo>,
    /// How many registers got their value from a statement, and so cannot be worked out again elsewhere.
    pub pinned: usize,
}

struct Definition {
    op: Option<Op>,
    bounds: Bounds,
    written: bool,
}

enum Undo {
    Result(Op),
    Written(Reg),
    Bounds(Reg, Bounds),
    Sum(Vec<(Reg, i128)>, Bounds),
}

/// A moment to which a [`Scope`] can go back.
#[derive(Clone, Copy)]
pub struct Moment(usize);

impl Scope {
    pub fn moment(&self) -> Moment {
        Moment(self.journal.len())
    }

    pub fn rewind(&mut self, moment: Moment) {
        for undo in self.journal.drain(moment.0..).rev() {
            match undo {
                Undo::Result(op) => drop(self.results.remove(&op)),
                Undo::Written(reg) => self.definitions[reg].written = false,
                Undo::Bounds(reg, bounds) => self.definitions[reg].bounds = bounds,
                Undo::Sum(terms, bounds) => drop(self.sums.insert(terms, bounds)),
            }
        }
    }

    /// What has been learnt about numbers since `moment`.
    pub fn learnt_since(&self, moment: Moment) -> Vec<(Linear, Bounds)> {
        let fact = |undo: &Undo| match undo {
            Undo::Bounds(reg, _) => Some((Operand::Reg(*reg).into(), self.definitions[*reg].bounds)),
            Undo::Sum(terms, _) => Some((Linear { constant: 0, terms: terms.clone() }, self.sums[terms])),
            Undo::Result(_) | Undo::Written(_) => None,
        };
        self.journal[moment.0..].iter().filter_map(fact).collect()
    }

    fn register(&mut self, words: usize, op: Option<Op>, bounds: Bounds) -> Reg {
        self.registers.push(Register { words, mutable: false, name: None });
        self.definitions.push(Definition { written: op.is_none(), op, bounds: bounds.meet(Bounds::WORD) });
        Reg(self.registers.len() - 1)
    }

    /// A register that a statement, or the caller, gives its value.
    pub fn pin(&mut self, words: usize, bounds: Bounds) -> Reg {
        self.pinned += 1;
        self.register(words, None, bounds)
    }

    /// The register that holds the result of `op`.
    pub fn define(&mut self, op: Op, words: usize, bounds: Bounds) -> Reg {
        if let Some(&reg) = self.results.get(&op) {
            self.narrow(&Operand::Reg(reg).into(), bounds);
            return reg;
        }
        let reg = self.register(words, Some(op.clone()), bounds);
        self.results.insert(op.clone(), reg);
        self.journal.push(Undo::Result(op));
        reg
    }

    /// The operation that gives `operand`, if one does.
    pub fn definition(&self, operand: Operand) -> Option<&Op> {
        if let Operand::Reg(reg) = operand { self.definitions[reg].op.as_ref() } else { None }
    }

    /// Notes that the operation that gives `reg` has been written.
    pub fn note_written(&mut self, reg: Reg) {
        if !std::mem::replace(&mut self.definitions[reg].written, true) {
            self.journal.push(Undo::Written(reg));
        }
    }

    /// The registers of the operations that are defined here, in the order of their definitions.
    fn defined(&self) -> Vec<Reg> {
        self.journal
            .iter()
            .filter_map(|undo| if let Undo::Result(op) = undo { Some(self.results[op]) } else { None })
            .collect()
    }

    /// Has arrays worked out again when they are next needed, so that a recursive call need not keep them.
    pub fn forget_arrays(&mut self) {
        for reg in self.defined() {
            self.definitions[reg].written &= self.registers[reg].words == 0;
        }
    }

    /// Names a register for people, unless it has a name.
    pub fn name(&mut self, operand: Operand, name: &str) {
        if let Operand::Reg(reg) = operand {
            self.registers[reg].name.get_or_insert_with(|| crate::lower::snake_case(name));
        }
    }

    pub fn bounds_of(&self, word: Operand) -> Bounds {
        match word {
            Operand::Const(word) => Bounds::new(word as i64, word as i64),
            Operand::Reg(reg) => self.definitions[reg].bounds,
            Operand::Table(_) => Bounds::WORD,
        }
    }

    pub fn bounds(&self, number: &Linear) -> Bounds {
        let mut sum = Bounds::new(0, 0);
        for &(reg, factor) in &number.terms {
            sum = sum.plus(self.definitions[reg].bounds.scaled(factor));
        }
        if number.terms.len() > 1 {
            let sign = number.terms[0].1.signum();
            if let Some(known) = self.sums.get(&(number * sign).terms) {
                sum = sum.meet(known.scaled(sign));
            }
        }
        sum.plus(Bounds::new(number.constant, number.constant))
    }

    /// Learns that `number` is within `bounds` from here on.
    pub fn narrow(&mut self, number: &Linear, bounds: Bounds) {
        let Some(&(first, factor)) = number.terms.first() else { return };
        let offset = number.constant.saturating_neg();
        let known = bounds.meet(self.bounds(number)).plus(Bounds::new(offset, offset)).scaled(factor.signum());
        if number.terms.len() == 1 {
            let (before, factor) = (self.definitions[first].bounds, factor.saturating_abs());
            let low = -known.low.saturating_neg().div_euclid(factor);
            let after = Bounds::new(low, known.high.div_euclid(factor)).meet(before);
            if after != before {
                self.definitions[first].bounds = after;
                self.journal.push(Undo::Bounds(first, before));
            }
        } else {
            let terms = (number * factor.signum()).terms;
            let before = self.sums.insert(terms.clone(), known);
            self.journal.push(Undo::Sum(terms, before.unwrap_or(Bounds::ANY)));
        }
    }

    /// Learns that `difference` compares so with zero from here on.
    pub fn assume(&mut self, difference: &Linear, comparison: Comparison) {
        self.narrow(difference, comparison.narrowed(self.bounds(difference)));
    }
}

impl Builder {
    /// Whether `left` is known to compare so with `right`.
    pub fn proves(&self, left: &Linear, comparison: Comparison, right: &Linear) -> bool {
        comparison.holds_within(self.scope.bounds(&(left - right)))
    }

    /// The value of `number`, if it is known.
    pub fn known(&self, number: &Linear) -> Option<i128> {
        self.scope.bounds(number).only()
    }

    /// Writes a statement, after the operations that it needs.
    pub fn write(&mut self, stmt: Stmt) {
        for operand in stmt.operands() {
            self.work_out(operand);
        }
        self.steps += 1;
        self.body.push(stmt);
    }

    /// Writes the operations that give `operand`, if they are not written yet.
    pub fn work_out(&mut self, operand: Operand) {
        // A chain of operations may be far longer than the rules, so it is not followed by recursion.
        let mut waiting = vec![(operand, false)];
        while let Some((operand, is_ready)) = waiting.pop() {
            let Operand::Reg(reg) = operand else { continue };
            let Definition { op: Some(op), written: false, .. } = &self.scope.definitions[reg] else {
                continue;
            };
            if is_ready {
                self.body.push(Stmt::Let(reg, op.clone()));
                self.scope.note_written(reg);
                self.steps += 1;
            } else {
                waiting.push((operand, true));
                waiting.extend(op.operands.iter().rev().map(|&operand| (operand, false)));
            }
        }
    }

    /// Writes every operation that gives a word, so that a recursive call can keep those, and not their arrays.
    pub fn work_out_words(&mut self) {
        for reg in self.scope.defined() {
            if self.scope.registers[reg].words == 0 {
                self.work_out(Operand::Reg(reg));
            }
        }
    }

    /// A new register that can change, and starts as `value`.
    pub fn variable(&mut self, value: Operand, name: &str) -> Reg {
        let reg = self.copy(value, Bounds::WORD);
        self.scope.registers[reg].mutable = true;
        self.scope.name(Operand::Reg(reg), name);
        reg
    }

    /// The value that a variable has now.
    pub fn read(&mut self, variable: Reg, bounds: Bounds) -> Operand {
        Operand::Reg(self.copy(Operand::Reg(variable), bounds))
    }

    fn copy(&mut self, value: Operand, bounds: Bounds) -> Reg {
        let reg = self.scope.pin(self.words(value), bounds);
        self.write(Stmt::Let(reg, Op { code: Opcode::Copy, operands: vec![value] }));
        reg
    }
}
