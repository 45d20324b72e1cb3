//! Copies a field out of the state before a loop that reads it, rather than at every turn.

use super::{Op, Opcode, Operand, Routine, Stmt};

impl Routine {
    /// Lowering reads a field where it is first needed, which for a collection that is searched is inside the search.
    pub(super) fn hoist_copies(&mut self) {
        let is_fixed = |operand: &Operand| match *operand {
            Operand::Reg(reg) => self.parameters.contains(&reg) && !self.registers[reg].mutable,
            Operand::Const(_) | Operand::Table(_) => true,
        };
        let is_invariant = |stmt: &Stmt| match stmt {
            Stmt::Let(reg, Op { code: Opcode::Splice, operands }) => {
                !self.registers[*reg].mutable && operands.iter().all(is_fixed)
            }
            _ => false,
        };
        hoist(&mut self.body, &is_invariant);
    }
}

fn hoist(body: &mut Vec<Stmt>, is_invariant: &dyn Fn(&Stmt) -> bool) {
    for mut stmt in std::mem::take(body) {
        if let Stmt::If(_, inside) | Stmt::Block(_, inside) | Stmt::Loop(_, inside) = &mut stmt {
            hoist(inside, is_invariant);
        }
        if let Stmt::Loop(_, inside) = &mut stmt {
            body.extend(inside.extract_if(.., |stmt| is_invariant(stmt)));
        }
        body.push(stmt);
    }
}
