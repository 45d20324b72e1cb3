//! Cuts a very long routine into parts, since an optimising rustc needs memory in the square of a function's length.
//!
//! A part is a run of statements, such as the sentences of a long table, that leave only by ending the routine. Its
//! first result tells whether they did.

use solver_core::fault::FaultKind;
use solver_model::sorting::sort;

use super::resume::{free_registers, reaches_end};
use super::{Comparison, Exit, Label, Op, Operand, Plan, Reg, Routine, RoutineId, Site, SiteId, Stmt, Test, walk};

/// A list with more statements than the first is cut into parts of about the second.
const LONG: usize = 1_500;
const PART: usize = 600;

/// How many statements `body` has, at any depth.
pub fn size(body: &[Stmt]) -> usize {
    let mut size = 0;
    walk(body, &mut |_| size += 1);
    size
}

impl Plan {
    pub(super) fn outline_long_routines(&mut self) {
        for id in (0..self.routines.len()).map(RoutineId) {
            if self.routines[id].is_task || size(&self.routines[id].body) <= LONG {
                continue;
            }
            let mut whole = std::mem::take(&mut self.routines[id]);
            let (culprit, message) = (whole.name.clone(), "calls nest too deep for 2 MiB of stack".to_owned());
            self.sites.push(Site { kind: FaultKind::TooDeep, span: whole.span, culprit, message, witness: None });
            let (body, too_deep) = (std::mem::take(&mut whole.body), SiteId(self.sites.len() - 1));
            let read = vec![false; whole.registers.len()];
            whole.body = Outliner { plan: self, whole: &mut whole, too_deep, read }.outlined(body);
            self.routines[id] = whole;
        }
    }
}

/// Goes through a routine from its end.
struct Outliner<'p> {
    plan: &'p mut Plan,
    whole: &'p mut Routine,
    too_deep: SiteId,
    /// Whether each register is read by what has been gone through.
    read: Vec<bool>,
}

impl Outliner<'_> {
    fn outlined(&mut self, mut body: Vec<Stmt>) -> Vec<Stmt> {
        // Both of these are in reverse.
        let (mut written, mut run, mut run_size) = (Vec::new(), Vec::new(), 0);
        while let Some(mut stmt) = body.pop() {
            let stmt_size = 1 + size(stmt.inside());
            let joins = stmt_size <= LONG && self.stands_alone(&stmt);
            if !joins || run_size >= PART {
                self.write(std::mem::take(&mut run), std::mem::take(&mut run_size), &mut written);
            }
            if joins {
                run.push(stmt);
                run_size += stmt_size;
                continue;
            }
            if let (Stmt::If(_, inside) | Stmt::Block(_, inside) | Stmt::Loop(_, inside), true) =
                (&mut stmt, stmt_size > LONG)
            {
                *inside = self.outlined(std::mem::take(inside));
            }
            self.write(vec![stmt], 0, &mut written);
        }
        self.write(run, run_size, &mut written);
        written.reverse();
        written
    }

    /// Whether a statement neither jumps out of itself nor changes anything outside, and can be repeated if it defines
    /// a register.
    fn stands_alone(&self, stmt: &Stmt) -> bool {
        let (mut labels, mut own, mut alone): (Vec<Label>, Vec<Reg>, _) = (Vec::new(), Vec::new(), true);
        walk(std::slice::from_ref(stmt), &mut |stmt| {
            match stmt {
                Stmt::Block(label, _) | Stmt::Loop(label, _) => labels.push(*label),
                Stmt::Set(reg, _) => alone &= own.contains(reg),
                Stmt::Push(..) | Stmt::Pop(..) => alone = false,
                Stmt::Exit(Exit::Break(label) | Exit::Continue(label))
                | Stmt::Call { imposs: Exit::Break(label) | Exit::Continue(label), .. } => {
                    alone &= labels.contains(label)
                }
                _ => {}
            }
            own.extend(stmt.defined());
        });
        alone && stmt.defined().iter().all(|&reg| matches!(stmt, Stmt::Let(..)) && !self.whole.registers[reg].mutable)
    }

    /// Writes a run of statements, as a part if it is long enough to be one.
    fn write(&mut self, mut run: Vec<Stmt>, size: usize, written: &mut Vec<Stmt>) {
        if size < PART / 4 {
            walk(&run, &mut |stmt| self.note_reads(stmt));
            return written.append(&mut run);
        }
        // What later statements need of the part is worked out again.
        for stmt in &run {
            if matches!(stmt, Stmt::Let(reg, _) if self.read[*reg]) {
                self.note_reads(stmt);
                written.push(stmt.clone());
            }
        }
        run.reverse();
        let (goes_on, (part, arguments)) = (reaches_end(&run), self.part(&run));
        arguments.iter().for_each(|&reg| self.read[reg] = true);
        let results: Vec<_> = part.results.iter().map(|&words| self.whole.register(words, false, "part")).collect();
        let ends = Stmt::Exit(Exit::Return(results[1..].iter().copied().map(Operand::Reg).collect()));
        let test =
            Test { comparison: Comparison::Ne, left: results[0].into(), right: Operand::Const(0), signed: false };
        written.push(if goes_on { Stmt::If(test, vec![ends]) } else { ends });
        let (routine, arguments) =
            (RoutineId(self.plan.routines.len()), arguments.into_iter().map(Operand::Reg).collect());
        written.push(Stmt::Call { routine, arguments, results, imposs: Exit::Imposs, too_deep: self.too_deep });
        self.whole.metered = true;
        self.plan.routines.push(part);
    }

    fn note_reads(&mut self, stmt: &Stmt) {
        for operand in stmt.operands() {
            if let Operand::Reg(reg) = operand
                && let Some(read) = self.read.get_mut(reg.0)
            {
                *read = true;
            }
        }
    }

    /// The routine that a run becomes, and the registers of the whole that it takes.
    fn part(&self, run: &[Stmt]) -> (Routine, Vec<Reg>) {
        let Routine { name, summary, span, results, .. } = &*self.whole;
        let (mut originals, mut labels) = (Vec::new(), Vec::new());
        walk(run, &mut |stmt| {
            let read =
                stmt.operands().into_iter().filter_map(|it| if let Operand::Reg(reg) = it { Some(reg) } else { None });
            originals.extend(read.chain(stmt.defined().iter().copied()));
            if let Stmt::Block(label, _) | Stmt::Loop(label, _) = stmt {
                labels.push(*label);
            }
        });
        sort(&mut originals);
        originals.dedup();
        sort(&mut labels);
        let mut part = Routine {
            name: format!("{name}_part"),
            summary: format!("{summary} A part of it."),
            span: *span,
            results: [&[0], &results[..]].concat(),
            registers: originals.iter().map(|&reg| self.whole.registers[reg].clone()).collect(),
            labels: labels.iter().map(|&label| self.whole.labels[label]).collect(),
            inner: true,
            ..Routine::default()
        };
        let mut body = moved(run, &originals, &labels);
        part.parameters = free_registers(&part, &body);
        // Two of them may have had one name.
        part.parameters.iter().for_each(|&reg| part.registers[reg].name = None);
        if reaches_end(&body) {
            let unused: Vec<_> = results.iter().map(|&words| part.register(words, false, "unused")).collect();
            body.extend(unused.iter().map(|&reg| Stmt::Let(reg, Op::SCRATCH)));
            let results = [Operand::Const(0)].into_iter().chain(unused.into_iter().map(Operand::Reg));
            body.push(Stmt::Exit(Exit::Return(results.collect())));
        }
        let arguments = part.parameters.iter().map(|&reg| originals[reg]).collect();
        (Routine { body, ..part }, arguments)
    }
}

/// Statements as they are in a part, whose registers and labels are these of the whole, in order.
fn moved(body: &[Stmt], registers: &[Reg], labels: &[Label]) -> Vec<Stmt> {
    let relabel = |label: &mut Label| *label = Label(labels.partition_point(|it| it < label));
    let moved = |stmt: &Stmt| {
        let mut own = stmt.renamed(&|reg| Reg(registers.partition_point(|&it| it < reg)));
        match &mut own {
            Stmt::Exit(Exit::Return(results)) => results.insert(0, Operand::Const(1)),
            Stmt::Exit(Exit::Break(label) | Exit::Continue(label))
            | Stmt::Call { imposs: Exit::Break(label) | Exit::Continue(label), .. } => relabel(label),
            Stmt::If(_, inside) => *inside = moved(stmt.inside(), registers, labels),
            Stmt::Block(label, inside) | Stmt::Loop(label, inside) => {
                relabel(label);
                *inside = moved(stmt.inside(), registers, labels);
            }
            _ => {}
        }
        own
    };
    body.iter().map(moved).collect()
}
