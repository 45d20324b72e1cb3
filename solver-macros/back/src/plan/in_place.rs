//! Has a loop change the array that it builds in place, rather than copy it at every turn.

use super::{Op, Opcode, Operand, Reg, Routine, Stmt, walk};

impl Routine {
    /// Makes one [`Stmt::Update`] of each `old = variable; …; new = put(old, …); variable = new`.
    pub(super) fn update_in_place(&mut self) {
        if !self.registers.iter().any(|register| register.mutable && register.words > 0) {
            return;
        }
        let mut reads = vec![0; self.registers.len()];
        walk(&self.body, &mut |stmt| {
            for operand in stmt.operands() {
                if let Operand::Reg(reg) = operand {
                    reads[reg] += 1;
                }
            }
        });
        rewrite(&mut self.body, &|reg| reads[reg] == 1);
    }
}

fn rewrite(body: &mut Vec<Stmt>, is_read_once: &dyn Fn(Reg) -> bool) {
    for mut stmt in std::mem::take(body) {
        if let Stmt::If(_, inside) | Stmt::Block(_, inside) | Stmt::Loop(_, inside) = &mut stmt {
            rewrite(inside, is_read_once);
        }
        if let Stmt::Set(variable, Operand::Reg(new)) = stmt
            && let Some(Stmt::Let(defined, op @ Op { code: Opcode::Put | Opcode::Splice, operands })) = body.last()
            && let Operand::Reg(old) = operands[0]
            && *defined == new
            && is_read_once(new)
            && is_read_once(old)
            && !operands.contains(&variable.into())
            && let Some(place) = copy_of(body, variable, old)
        {
            stmt =
                Stmt::Update(variable, Op { code: op.code, operands: [&[variable.into()], &operands[1..]].concat() });
            body.pop();
            body.remove(place);
        }
        body.push(stmt);
    }
}

/// The place where `variable` is copied to `copy`, if it has not changed since.
fn copy_of(body: &[Stmt], variable: Reg, copy: Reg) -> Option<usize> {
    let place = body.iter().rposition(|stmt| stmt.defined().contains(&copy))?;
    let mut is_same =
        matches!(&body[place], Stmt::Let(_, Op { code: Opcode::Copy, operands }) if operands[0] == variable.into());
    walk(&body[place..], &mut |stmt| {
        is_same &= !matches!(stmt, Stmt::Set(reg, _) | Stmt::Update(reg, _) if *reg == variable)
    });
    is_same.then_some(place)
}
