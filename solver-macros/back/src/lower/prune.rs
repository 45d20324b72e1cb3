//! Drops what a finished function works out and never uses, and copies that it can do without.

use crate::plan::{Exit, Op, Opcode, Operand, Reg, Routine, Stmt, walk};

pub fn prune(routine: &mut Routine) {
    drop_unread(routine);
    let mut copies = Copies {
        of: vec![None; routine.registers.len()],
        open: Vec::new(),
        stale: vec![false; routine.registers.len()],
    };
    let mut is_set = vec![false; routine.registers.len()];
    walk(&routine.body, &mut |stmt| {
        if let Stmt::Set(reg, _) = stmt {
            is_set[*reg] = true
        }
    });
    routine.registers.iter_mut().zip(is_set).for_each(|(register, is_set)| register.mutable &= is_set);
    walk(&routine.body, &mut |stmt| copies.note(stmt, routine));
    copies.replace(&mut routine.body);
    drop_unread(routine);
}

/// The copies whose reads can go to the original, because that has not changed in between.
struct Copies {
    of: Vec<Option<Operand>>,
    /// Copies of variables that have not been set since.
    open: Vec<Reg>,
    stale: Vec<bool>,
}

impl Copies {
    /// Statements come in the order written, which is enough: a variable is set only on the way round its own loop.
    fn note(&mut self, stmt: &Stmt, routine: &Routine) {
        for operand in stmt.operands() {
            if let Operand::Reg(reg) = operand
                && self.stale[reg]
            {
                self.of[reg] = None;
            }
        }
        match stmt {
            Stmt::Let(reg, Op { code: Opcode::Copy, operands }) if !routine.registers[*reg].mutable => {
                let changes = matches!(operands[0], Operand::Reg(original) if routine.registers[original].mutable);
                let is_copy = matches!(operands[0], Operand::Reg(original) if self.of[original].is_some());
                // The words of an array are read in place, long after it is named.
                if !is_copy && (!changes || routine.registers[*reg].words == 0) {
                    self.of[*reg] = Some(operands[0]);
                    self.open.extend(changes.then_some(*reg));
                }
            }
            Stmt::Set(variable, _) => self.open.retain(|&copy| {
                self.stale[copy] = self.of[copy] == Some(Operand::Reg(*variable));
                !self.stale[copy]
            }),
            _ => {}
        }
    }

    fn replace(&self, body: &mut [Stmt]) {
        let original = |operand: &mut Operand| {
            if let Operand::Reg(reg) = *operand {
                *operand = self.of[reg].unwrap_or(*operand);
            }
        };
        for stmt in body {
            match stmt {
                Stmt::Let(_, Op { operands, .. })
                | Stmt::Call { arguments: operands, .. }
                | Stmt::Exit(Exit::Return(operands)) => {
                    operands.iter_mut().for_each(original);
                }
                Stmt::Set(_, value) | Stmt::Exit(Exit::Fault(_, Some(value))) => original(value),
                Stmt::If(test, inside) => {
                    [&mut test.left, &mut test.right].into_iter().for_each(original);
                    self.replace(inside);
                }
                Stmt::Block(_, inside) | Stmt::Loop(_, inside) => self.replace(inside),
                _ => {}
            }
        }
    }
}

fn drop_unread(routine: &mut Routine) {
    loop {
        let mut read = vec![false; routine.registers.len()];
        walk(&routine.body, &mut |stmt| note_reads(stmt, &mut read));
        let mut wanted = vec![false; read.len()];
        if !sweep(&mut routine.body, &read, &mut wanted) {
            return;
        }
    }
}

fn note_reads(stmt: &Stmt, marks: &mut [bool]) {
    for operand in stmt.operands() {
        if let Operand::Reg(reg) = operand {
            marks[reg.0] = true;
        }
    }
}

/// Sweeps from the end, with the registers that are `read` anywhere and those `wanted` by what follows.
/// Gives whether a register that is set lost a reader, so that another sweep may find more.
fn sweep(body: &mut Vec<Stmt>, read: &[bool], wanted: &mut [bool]) -> bool {
    let mut again = false;
    body.reverse();
    body.retain_mut(|stmt| {
        let kept = match stmt {
            Stmt::Let(reg, _) => std::mem::take(&mut wanted[reg.0]),
            Stmt::Set(reg, value) if *value == Operand::Reg(*reg) => false,
            Stmt::Declare(reg) | Stmt::Set(reg, _) => {
                wanted[reg.0] |= read[reg.0];
                read[reg.0]
            }
            Stmt::If(_, inside) | Stmt::Block(_, inside) | Stmt::Loop(_, inside) => {
                again |= sweep(inside, read, wanted);
                !inside.is_empty()
            }
            _ => true,
        };
        if kept {
            note_reads(stmt, wanted);
        }
        again |= !kept;
        kept
    });
    body.reverse();
    again
}
