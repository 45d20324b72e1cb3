//! Finds the registers that hold only some bits of another, so that a chain of shifts and masks, and the test at its
//! end, can be one instruction.

use crate::plan::{Arithmetic, Comparison, Op, Opcode, Operand, Reg, Routine, Stmt, Test, walk};

/// `word >> shift & mask`, of a register that never changes.
#[derive(Clone, Copy)]
pub struct BitField {
    pub word: Reg,
    pub shift: u64,
    pub mask: u64,
}

/// Whether `word & mask`, with no sign, is equal to `bound`, or not, or less, or not less.
pub struct BitTest {
    pub word: Reg,
    pub mask: u64,
    pub comparison: Comparison,
    pub bound: u64,
}

/// How the registers of a routine are used.
#[derive(Default)]
pub struct Uses {
    pub fields: Vec<Option<BitField>>,
    /// How often each is read. A field that is only tested, or cut smaller, is never read.
    pub reads: Vec<usize>,
    /// Whether a field is read once, after a test that may spare the work of cutting it out.
    pub is_late: Vec<bool>,
}

impl Uses {
    pub fn of(routine: &Routine) -> Self {
        let count = routine.registers.len();
        let mut uses = Self { fields: vec![None; count], reads: vec![0; count], is_late: vec![false; count] };
        let (mut all, mut tests, mut tests_after_read) = (Vec::new(), 0, vec![0; count]);
        let mut changes: Vec<_> = routine.registers.iter().map(|register| register.mutable).collect();
        let mut is_defined = vec![false; count];
        walk(&routine.body, &mut |stmt| {
            all.push(stmt);
            // A recursion that has become a loop defines registers again when it resumes.
            stmt.defined().iter().for_each(|&reg| changes[reg] |= std::mem::replace(&mut is_defined[reg], true));
            if let Stmt::Set(reg, _) | Stmt::Update(reg, _) | Stmt::Pop(_, reg) = *stmt {
                changes[reg] = true;
            }
        });
        for &stmt in &all {
            match stmt {
                // The word of an array has no place of its own.
                Stmt::Let(reg, Op { code: Opcode::Word, operands }) => {
                    changes[*reg] |= matches!(operands[0], Operand::Reg(array) if changes[array]);
                }
                Stmt::Let(reg, op) if !changes[*reg] => {
                    uses.fields[*reg] = uses.field(op).filter(|field| !changes[field.word]);
                }
                _ => {}
            }
        }
        while let Some(stmt) = all.pop() {
            if let Stmt::Let(reg, _) = *stmt
                && let Some(field) = uses.fields[reg]
            {
                uses.is_late[reg] = uses.reads[reg] == 1 && tests_after_read[reg] < tests;
                uses.reads[field.word] += usize::from(uses.reads[reg] > 0);
            } else if let Stmt::If(test, _) = *stmt
                && let Some(test) = uses.bit_test(test)
            {
                // More than once, so that nothing is merged into the instruction that makes it.
                uses.reads[test.word] += 2;
            }
            tests += usize::from(matches!(stmt, Stmt::If(..)));
            for reg in uses.read_by(stmt) {
                (uses.reads[reg], tests_after_read[reg]) = (uses.reads[reg] + 1, tests);
            }
        }
        uses
    }

    /// The registers that `stmt` reads, unless it defines a field or tests one.
    pub fn read_by(&self, stmt: &Stmt) -> Vec<Reg> {
        let mut read = Vec::new();
        match *stmt {
            Stmt::Let(reg, _) if self.fields[reg].is_some() => {}
            Stmt::If(test, _) if self.bit_test(test).is_some() => {}
            _ => {
                for operand in stmt.operands() {
                    if let Operand::Reg(reg) = operand {
                        read.push(reg);
                    }
                }
            }
        }
        read
    }

    fn field(&self, Op { code, operands }: &Op) -> Option<BitField> {
        let (word, number) = match operands[..] {
            [Operand::Reg(word), Operand::Const(number)] => (word, number),
            [Operand::Const(number), Operand::Reg(word)] if *code == Opcode::And => (word, number),
            _ => return None,
        };
        let (by, kept) = match code {
            Opcode::And => (0, number),
            Opcode::Shr | Opcode::ShrAny if number < 64 => (number, u64::MAX),
            Opcode::Natural(Arithmetic::Div) if number.is_power_of_two() => (number.ilog2().into(), u64::MAX),
            Opcode::Natural(Arithmetic::Rem) if number.is_power_of_two() => (0, number - 1),
            _ => return None,
        };
        let BitField { word, shift, mask } = self.fields[word].unwrap_or(BitField { word, shift: 0, mask: u64::MAX });
        (shift + by < 64).then(|| BitField { word, shift: shift + by, mask: mask >> by & kept })
    }

    /// `test`, if it compares a field with a constant within its range.
    pub fn bit_test(&self, Test { comparison, left, right, .. }: Test) -> Option<BitTest> {
        let (reg, comparison, number) = match (left, right) {
            (Operand::Reg(reg), Operand::Const(number)) => (reg, comparison, number),
            (Operand::Const(number), Operand::Reg(reg)) => (reg, comparison.mirrored(), number),
            _ => return None,
        };
        let BitField { word, shift, mask } = self.fields[reg]?;
        let (comparison, bound) = match comparison {
            Comparison::Le => (Comparison::Lt, number.checked_add(1)?),
            Comparison::Gt => (Comparison::Ge, number.checked_add(1)?),
            _ => (comparison, number),
        };
        (bound <= mask && mask <= i64::MAX as u64).then(|| BitTest {
            word,
            mask: mask << shift,
            comparison,
            bound: bound << shift,
        })
    }
}
