//! Keeps the calls of one step within 2 MiB of stack, in a debug build too.
//!
//! Each routine that is called takes the *depth* so far as its first argument. A unit of depth stands for
//! [`LEVEL_BYTES`], so a large frame counts for several.

use solver_core::fault::MAX_DEPTH;

use super::{
    Arithmetic, Audit, Comparison, Exit, Op, Opcode, Operand, Plan, Reg, Register, Routine, RoutineId, Stmt, Test,
    components, is_cycle, walk,
};

pub(super) const LEVEL_BYTES: usize = 1_920;

/// The most bytes of stack that one routine may take.
pub const MAX_FRAME_BYTES: usize = 900 * 1_024;

impl Plan {
    /// Reshapes the routines that would be too deep or too long, and makes every call test its depth. This comes
    /// last, once all routines are written.
    pub fn finish(&mut self) {
        self.drop_uncalled();
        for cycle in self.cycles() {
            if !self.routines[cycle[0]].is_task {
                self.make_loop(&cycle, 64 * self.state_words as u64);
            }
        }
        self.drop_uncalled();
        self.routines.iter_mut().for_each(Routine::hoist_copies);
        self.outline_long_routines();
        self.routines.iter_mut().for_each(Routine::update_in_place);
        for (number, cycle) in self.cycles().into_iter().enumerate() {
            cycle.into_iter().for_each(|id| self.routines[id].cycle = Some(number));
        }
        let levels_of = |routine: &Routine| routine.frame_bytes().div_ceil(LEVEL_BYTES) as u64;
        let levels: Vec<_> = self.routines.iter().map(|it| if it.is_task { 0 } else { levels_of(it) }).collect();
        for routine in &mut self.routines {
            let mut depth = Operand::Const(levels_of(routine) - 1);
            if routine.inner {
                let parameter = routine.register(0, false, "depth");
                routine.parameters.insert(0, parameter);
                depth = Operand::Reg(parameter);
            }
            let body = std::mem::take(&mut routine.body);
            routine.body = routine.with_depth_tests(body, depth, &levels);
        }
    }

    /// The routines that call each other, cycle by cycle.
    fn cycles(&self) -> Vec<Vec<RoutineId>> {
        let callees: Vec<_> = self.routines.iter().map(|it| it.callees().iter().map(|id| id.0).collect()).collect();
        let cycles = components(&callees).into_iter().filter(|component| is_cycle(component, &callees));
        cycles.map(|cycle| cycle.into_iter().map(RoutineId).collect()).collect()
    }

    /// Whether each routine is among `roots`, or is called by one that is.
    pub fn reached_from(&self, mut roots: Vec<RoutineId>) -> Vec<bool> {
        let mut reached = vec![false; self.routines.len()];
        while let Some(id) = roots.pop() {
            if !std::mem::replace(&mut reached[id], true) {
                roots.append(&mut self.routines[id].callees());
            }
        }
        reached
    }

    fn drop_uncalled(&mut self) {
        let is_entry = |&id: &RoutineId| !self.routines[id].inner && !self.routines[id].is_task;
        let entries = (0..self.routines.len()).map(RoutineId).filter(is_entry);
        let entries = entries.chain(self.audit.iter().flat_map(Audit::entries));
        for (reached, routine) in self.reached_from(entries.collect()).into_iter().zip(&mut self.routines) {
            if !reached {
                *routine = Routine { name: "uncalled".to_owned(), ..Routine::default() };
            }
        }
    }
}

impl Routine {
    /// More bytes than its frame takes in a debug build, where each value and each copy has its own slot.
    pub fn frame_bytes(&self) -> usize {
        let size = |reg: Reg| 8 * self.registers[reg].words.max(1);
        let mut bytes = 72 + self.parameters.iter().map(|&reg| size(reg)).sum::<usize>();
        walk(&self.body, &mut |stmt| {
            bytes += match stmt {
                Stmt::Let(reg, Op { code, .. }) if self.registers[*reg].words > 0 => match code {
                    Opcode::Scratch | Opcode::Copy => size(*reg) * 5 / 4 + 8,
                    Opcode::Put | Opcode::Splice => size(*reg) * 9 / 4 + 32,
                    _ => 3 * size(*reg),
                },
                Stmt::Let(reg, _) | Stmt::Declare(reg) | Stmt::Pop(_, reg) | Stmt::Set(reg, _) => {
                    size(*reg) * 5 / 4 + 6
                }
                Stmt::Call { arguments, results, .. } => {
                    let passed = arguments.iter().map(|it| if let Operand::Reg(reg) = it { size(*reg) } else { 8 });
                    96 + 2 * passed.sum::<usize>() + 4 * results.iter().map(|&reg| size(reg)).sum::<usize>()
                }
                Stmt::Exit(Exit::Return(_)) => 16 * self.results.iter().map(|&words| words.max(1)).sum::<usize>(),
                Stmt::Push(..) | Stmt::Update(..) => 48,
                _ => 8,
            }
        });
        bytes
    }

    fn callees(&self) -> Vec<RoutineId> {
        let mut callees = Vec::new();
        walk(&self.body, &mut |stmt| {
            if let Stmt::Call { routine, .. } = stmt {
                callees.push(*routine);
            }
        });
        callees
    }

    /// A new register.
    pub(super) fn register(&mut self, words: usize, mutable: bool, name: &str) -> Reg {
        self.registers.push(Register { words, mutable, name: Some(name.to_owned()) });
        Reg(self.registers.len() - 1)
    }

    fn with_depth_tests(&mut self, body: Vec<Stmt>, depth: Operand, levels: &[u64]) -> Vec<Stmt> {
        let mut tested = Vec::with_capacity(body.len());
        for mut stmt in body {
            match &mut stmt {
                Stmt::If(_, inside) | Stmt::Block(_, inside) | Stmt::Loop(_, inside) => {
                    *inside = self.with_depth_tests(std::mem::take(inside), depth, levels);
                }
                // A task is not called, but recalled.
                Stmt::Call { routine, .. } if levels[routine.0] == 0 => {}
                // No two frames pass the limit, so the first call of a step needs no test.
                Stmt::Call { routine, arguments, .. } if !self.inner => {
                    let Operand::Const(own) = depth else { unreachable!("an entry knows its depth") };
                    arguments.insert(0, Operand::Const(own + levels[routine.0]));
                }
                Stmt::Call { routine, arguments, too_deep, .. } => {
                    let deeper = self.register(0, false, "deeper");
                    let (left, right) = (Operand::Reg(deeper), Operand::Const(MAX_DEPTH.into()));
                    let operands = vec![depth, Operand::Const(levels[routine.0])];
                    tested.push(Stmt::Let(deeper, Op { code: Opcode::Natural(Arithmetic::Add), operands }));
                    let test = Test { comparison: Comparison::Gt, left, right, signed: false };
                    tested.push(Stmt::If(test, vec![Stmt::Exit(Exit::Fault(*too_deep, None))]));
                    arguments.insert(0, left);
                }
                _ => {}
            }
            tested.push(stmt);
        }
        tested
    }
}
