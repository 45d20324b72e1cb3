//! Makes the interpreter notice a wrong bound. It wraps where emitted code would panic, or would compare wrongly.

use solver_compiler::plan::{
    Arithmetic, Comparison, Exit, Op, Opcode, Operand, Plan, Reg, Register, Site, SiteId, Stmt, Test,
};
use solver_compiler::span::Span;
use solver_core::fault::FaultKind;

pub const BROKEN: &str = "a bound that lowering relies on does not hold";

/// The same plan, with a fault wherever an operand is not what its operation is promised.
pub fn guarded(mut plan: Plan) -> Plan {
    let (kind, span, culprit) = (FaultKind::Overflow, Span::default(), String::new());
    plan.sites.push(Site { kind, span, culprit, message: BROKEN.into(), witness: None });
    let fault = Stmt::Exit(Exit::Fault(SiteId(plan.sites.len() - 1), None));
    for routine in &mut plan.routines {
        guard(&mut routine.body, &mut routine.registers, &fault);
    }
    plan
}

fn guard(body: &mut Vec<Stmt>, registers: &mut Vec<Register>, fault: &Stmt) {
    let unless = |left, comparison: Comparison, right| {
        let test = Test { comparison: comparison.negated(), left, right: Operand::Const(right), signed: true };
        Stmt::If(test, vec![fault.clone()])
    };
    let natural = |operand| unless(operand, Comparison::Ge, 0);
    for mut stmt in std::mem::take(body) {
        match &mut stmt {
            Stmt::Let(_, Op { code: Opcode::Natural(operator), operands }) => {
                body.extend([natural(operands[0]), natural(operands[1])]);
                for (code, comparison) in
                    [(Opcode::Overflows(*operator), Comparison::Eq), (Opcode::Signed(*operator), Comparison::Ge)]
                {
                    registers.push(Register { words: 0, mutable: false, name: None });
                    body.push(Stmt::Let(Reg(registers.len() - 1), Op { code, operands: operands.clone() }));
                    body.push(unless(Operand::Reg(Reg(registers.len() - 1)), comparison, 0));
                }
            }
            Stmt::Let(_, Op { code: Opcode::Signed(Arithmetic::Div | Arithmetic::Rem), operands }) => {
                body.push(unless(operands[1], Comparison::Ne, 0));
            }
            Stmt::Let(_, Op { code: Opcode::Shl | Opcode::Shr, operands }) => {
                body.extend([natural(operands[1]), unless(operands[1], Comparison::Lt, 64)]);
            }
            Stmt::If(test, inside) => {
                if !test.signed && !matches!(test.comparison, Comparison::Eq | Comparison::Ne) {
                    body.extend([natural(test.left), natural(test.right)]);
                }
                guard(inside, registers, fault);
            }
            Stmt::Block(_, inside) | Stmt::Loop(_, inside) => guard(inside, registers, fault),
            _ => {}
        }
        body.push(stmt);
    }
}
