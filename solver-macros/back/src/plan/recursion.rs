//! Turns a recursion that may go deep into a loop, which keeps only what each call needs afterwards.
//!
//! A frame has room for whole rows, so a pass over a large state would soon fill the stack. All the routines of a
//! cycle become one, which has a *part* for the start of each and for what follows each call among them:
//!
//! ```text
//! loop {
//!     if part == 0 { …; push a; push 1; arguments = …; part = 0; continue }    the start, up to its call
//!     if part == 1 { pop a; …; results = … }                                   what follows the call
//!     if nothing is pushed { return results }
//!     pop part
//! }
//! ```
//!
//! Generated code cannot allocate, so the stack is an array. When that is full, the loop really calls itself.

use super::resume::{Resumption, reaches_end, resumption};
use super::stack::{LEVEL_BYTES, MAX_FRAME_BYTES};
use super::{
    Comparison, Exit, Label, Op, Opcode, Operand, Plan, Reg, Routine, RoutineId, SiteId, Stack, Stmt, Test, size, walk,
};

/// A recursion that is sure to take less stack than this is left as it is.
const SHALLOW_BYTES: usize = 384 * LEVEL_BYTES;

/// The array is sized so that the frames of a loop take about this much at the depth that it is made for.
const LOOP_FRAMES_BYTES: usize = 256 * 1_024;

/// The greatest depth that an array is sized for.
const MOST_EXPECTED: u64 = 16_384;

/// What follows each call is written again, so a cycle with very many calls is left as it is.
const MOST_STATEMENTS: usize = 20_000;

impl Plan {
    /// Makes a loop of the routines of `cycle`, if a pass over a state of `state_bits` might be too deep for them.
    pub(super) fn make_loop(&mut self, cycle: &[RoutineId], state_bits: u64) {
        let longest = cycle.iter().map(|&id| self.routines[id].longest_run).max().unwrap_or(0);
        let passes = cycle.len() as u64 * longest.max(2 * state_bits);
        let known = cycle.iter().filter_map(|&id| self.routines[id].most_depth).max();
        let depth = known.filter(|&depth| depth <= 4 * MOST_EXPECTED).unwrap_or(passes).min(MOST_EXPECTED) as usize;
        if cycle.iter().all(|&id| self.routines[id].frame_bytes() * depth <= SHALLOW_BYTES) {
            return;
        }
        let id = RoutineId(self.routines.len());
        let Some(merger) = Merger::new(self, cycle, id) else { return };
        let Some(merged) = merger.merged(depth) else { return };
        for (place, &member) in cycle.iter().enumerate() {
            merger.enter_by(&mut self.routines[member], place);
        }
        self.routines.push(merged);
    }
}

/// A call from one member of the cycle to another.
struct CycleCall {
    caller: usize,
    callee: usize,
    after: Resumption,
}

/// The words of each of some registers that the members share, and the one that holds each value of each member.
#[derive(Default)]
struct Shared {
    words: Vec<usize>,
    places: Vec<Vec<usize>>,
}

impl Shared {
    fn add_member(&mut self, values: impl Iterator<Item = usize>) {
        let mut places = Vec::new();
        for words in values {
            let free = (0..self.words.len()).find(|place| self.words[*place] == words && !places.contains(place));
            places.push(free.unwrap_or(self.words.len()));
            self.words.extend(free.is_none().then_some(words));
        }
        self.places.push(places);
    }
}

struct Merger {
    id: RoutineId,
    /// In their bodies, a call among them goes to the routine whose id is `id`, plus its place in `calls`.
    members: Vec<Routine>,
    calls: Vec<CycleCall>,
    too_deep: SiteId,
    parameters: Shared,
    results: Shared,
}

impl Merger {
    fn new(plan: &Plan, cycle: &[RoutineId], id: RoutineId) -> Option<Self> {
        let (members, calls, too_deep, parameters, results) = Default::default();
        let (mut this, mut statements) = (Self { id, members, calls, too_deep, parameters, results }, 0);
        for (caller, &member) in cycle.iter().enumerate() {
            let (mut routine, mut callees) = (plan.routines[member].clone(), Vec::new());
            number_calls(&mut routine.body, &mut |callee, site| {
                let Some(place) = cycle.iter().position(|member| member == callee) else { return };
                (*callee, this.too_deep) = (RoutineId(id.0 + this.calls.len() + callees.len()), site);
                callees.push(place);
            });
            for callee in callees {
                let number = RoutineId(id.0 + this.calls.len());
                let is_call = |stmt: &Stmt| matches!(stmt, Stmt::Call { routine, .. } if *routine == number);
                let after = resumption(&mut routine, &is_call)?;
                statements += size(&after.body);
                this.calls.push((statements <= MOST_STATEMENTS).then_some(CycleCall { caller, callee, after })?);
            }
            this.parameters.add_member(routine.parameters.iter().map(|&reg| routine.registers[reg].words));
            this.results.add_member(routine.results.iter().copied());
            this.members.push(routine);
        }
        Some(this)
    }

    /// Whether every call passes each shared parameter on as it is, so that it need not be kept.
    fn unchanging(&self) -> Vec<bool> {
        let mut unchanging = vec![true; self.parameters.words.len()];
        for (member, places) in self.members.iter().zip(&self.parameters.places) {
            let own = |place| places.iter().position(|it| *it == place).map(|at| Operand::Reg(member.parameters[at]));
            walk(&member.body, &mut |stmt| {
                if let Stmt::Call { routine, arguments, .. } = stmt
                    && let Some(number) = routine.0.checked_sub(self.id.0)
                {
                    for (&place, &argument) in self.parameters.places[self.calls[number].callee].iter().zip(arguments) {
                        unchanging[place] &= own(place) == Some(argument);
                    }
                }
            });
        }
        unchanging
    }

    /// The loop, with an array for calls `depth` deep, unless its frame would be too large.
    fn merged(&self, depth: usize) -> Option<Routine> {
        let may_nest = Writer::new(self, 1).routine(0, true).frame_bytes() <= 2 * LOOP_FRAMES_BYTES;
        let bytes = Writer::new(self, 1).routine(0, may_nest).frame_bytes();
        let kept = Writer::new(self, 1).most_kept();
        let wanted = (depth.div_ceil((LOOP_FRAMES_BYTES / bytes).max(1)) + 1) * kept;
        let words = wanted.min(MAX_FRAME_BYTES.checked_sub(bytes + LEVEL_BYTES)? / 10).max(kept);
        let merged = Writer::new(self, words).routine((words - kept) as u64, may_nest);
        (merged.frame_bytes() <= MAX_FRAME_BYTES).then_some(merged)
    }

    /// Makes the member at `place` a call of the loop.
    fn enter_by(&self, member: &mut Routine, place: usize) {
        let (mut body, mut arguments) = (Vec::new(), vec![Operand::Const(place as u64)]);
        for (shared, &words) in self.parameters.words.iter().enumerate() {
            let own = self.parameters.places[place].iter().position(|&it| it == shared);
            arguments.push(Operand::Reg(own.map(|at| member.parameters[at]).unwrap_or_else(|| {
                let reg = member.register(words, false, "unused");
                body.push(Stmt::Let(reg, Op::SCRATCH));
                reg
            })));
        }
        let results: Vec<_> = self.results.words.iter().map(|&words| member.register(words, false, "result")).collect();
        let given = self.results.places[place].iter().map(|&shared| Operand::Reg(results[shared])).collect();
        body.push(Stmt::Call { routine: self.id, arguments, results, imposs: Exit::Imposs, too_deep: self.too_deep });
        body.push(Stmt::Exit(Exit::Return(given)));
        member.body = body;
    }
}

fn number_calls(body: &mut [Stmt], visit: &mut dyn FnMut(&mut RoutineId, SiteId)) {
    for stmt in body {
        match stmt {
            Stmt::Call { routine, too_deep, .. } => visit(routine, *too_deep),
            Stmt::If(_, inside) | Stmt::Block(_, inside) | Stmt::Loop(_, inside) => number_calls(inside, visit),
            _ => {}
        }
    }
}

/// The loop, the end of a part that gives its results, and the end of one that gives `Imposs`.
const NEXT_PART: Label = Label(0);
const GAVE: Label = Label(1);
const REFUSED: Label = Label(2);

/// Writes the loop.
struct Writer<'m> {
    merger: &'m Merger,
    routine: Routine,
    /// What comes before the loop.
    prologue: Vec<Stmt>,
    stack: Stack,
    part: Reg,
    refused: Reg,
    /// The shared registers. A parameter that never changes is not mutable.
    arguments: Vec<Reg>,
    results: Vec<Reg>,
    /// What each register of each member is here.
    registers: Vec<Vec<Reg>>,
    // The part being written.
    member: usize,
    labels: Vec<Label>,
    /// Whether its first call has been made already.
    resuming: bool,
}

impl<'m> Writer<'m> {
    fn new(merger: &'m Merger, stack_words: usize) -> Self {
        let Routine { name, summary, span, .. } = &merger.members[0];
        let mut routine = Routine {
            name: format!("{name}_loop"),
            summary: format!("{summary} Its recursion, as a loop."),
            span: *span,
            results: merger.results.words.clone(),
            labels: vec!["part", "gave", "refused"],
            inner: true,
            ..Routine::default()
        };
        let mut prologue = Vec::new();
        let mut variable = |routine: &mut Routine, words, name, first: Op| {
            let reg = routine.register(words, true, name);
            prologue.push(Stmt::Let(reg, first));
            reg
        };
        let mut arguments = Vec::new();
        let shared = merger.parameters.words.iter().copied().zip(merger.unchanging());
        for (place, (words, is_unchanging)) in [(0, false)].into_iter().chain(shared).enumerate() {
            let given = routine.register(words, false, &format!("given{place}"));
            routine.parameters.push(given);
            let name = if place == 0 { "part" } else { "argument" };
            arguments.push(if is_unchanging { given } else { variable(&mut routine, words, name, copy(given)) });
        }
        let results =
            merger.results.words.iter().map(|&it| variable(&mut routine, it, "result", Op::SCRATCH)).collect();
        let words = variable(&mut routine, stack_words, "stack", Op::SCRATCH);
        let [top, refused] = ["top", "refused"].map(|name| variable(&mut routine, 0, name, copy(Operand::Const(0))));
        let stack = Stack { words, top };
        let (part, mut registers) = (arguments.remove(0), Vec::new());
        for (member, places) in merger.members.iter().zip(&merger.parameters.places) {
            let mut own: Vec<_> = (0..member.registers.len()).map(|at| Reg(routine.registers.len() + at)).collect();
            routine.registers.extend_from_slice(&member.registers);
            for (&reg, &place) in member.parameters.iter().zip(places) {
                if !routine.registers[arguments[place]].mutable {
                    own[reg] = arguments[place];
                }
            }
            registers.push(own);
        }
        let (member, labels, resuming) = Default::default();
        Self {
            merger,
            routine,
            prologue,
            stack,
            part,
            refused,
            arguments,
            results,
            registers,
            member,
            labels,
            resuming,
        }
    }

    /// The registers that a call pushes.
    fn kept(&self, call: &CycleCall) -> Vec<Reg> {
        let kept = call.after.kept.iter().map(|&reg| self.registers[call.caller][reg]);
        kept.filter(|reg| !self.routine.parameters.contains(reg)).collect()
    }

    /// The most words that one call pushes.
    fn most_kept(&self) -> usize {
        let words = |call| self.kept(call).into_iter().map(|reg| self.routine.registers[reg].words + 1).sum::<usize>();
        1 + self.merger.calls.iter().map(words).max().unwrap_or(0)
    }

    /// The whole routine, whose stack is full when it has more than `full` words. It then calls itself if it
    /// `may_nest`; a frame that is too large for that does better with a longer array.
    fn routine(mut self, full: u64, may_nest: bool) -> Routine {
        let (members, calls) = (self.merger.members.len(), &self.merger.calls);
        let deeper =
            if may_nest { self.real_call() } else { vec![Stmt::Exit(Exit::Fault(self.merger.too_deep, None))] };
        let deeper = when(self.stack.top, Comparison::Gt, full, deeper);
        let mut parts = vec![when(self.part, Comparison::Lt, members as u64, vec![deeper])];
        for part in 0..members + calls.len() {
            let mut body = if part < members { self.start(part) } else { self.resume(&calls[part - members]) };
            if part + 1 < members + calls.len() {
                body = vec![when(self.part, Comparison::Eq, part as u64, body)];
            }
            parts.append(&mut body);
        }
        let results = self.results.iter().copied().map(Operand::Reg).collect();
        let imposs = when(self.refused, Comparison::Ne, 0, vec![Stmt::Exit(Exit::Imposs)]);
        let next = self.routine.register(0, false, "next");
        let turn = vec![
            Stmt::Block(GAVE, vec![Stmt::Block(REFUSED, parts), Stmt::Set(self.refused, Operand::Const(1))]),
            when(self.stack.top, Comparison::Eq, 0, vec![imposs, Stmt::Exit(Exit::Return(results))]),
            Stmt::Pop(self.stack, next),
            Stmt::Set(self.part, Operand::Reg(next)),
            Stmt::Exit(Exit::Continue(NEXT_PART)),
        ];
        self.prologue.push(Stmt::Loop(NEXT_PART, turn));
        Routine { body: self.prologue, ..self.routine }
    }

    fn real_call(&mut self) -> Vec<Stmt> {
        let (routine, too_deep) = (self.merger.id, self.merger.too_deep);
        let arguments = [self.part].iter().chain(&self.arguments).copied().map(Operand::Reg).collect();
        let results: Vec<_> =
            self.merger.results.words.iter().map(|&it| self.routine.register(it, false, "deep")).collect();
        let sets: Vec<_> = self.results.iter().zip(&results).map(|(&to, &from)| Stmt::Set(to, from.into())).collect();
        let call = Stmt::Call { routine, arguments, results, imposs: Exit::Break(REFUSED), too_deep };
        [vec![call], sets, vec![Stmt::Exit(Exit::Break(GAVE))]].concat()
    }

    fn start(&mut self, member: usize) -> Vec<Stmt> {
        let (routine, mut body) = (&self.merger.members[member], Vec::new());
        for (&reg, &place) in routine.parameters.iter().zip(&self.merger.parameters.places[member]) {
            let (own, shared) = (self.registers[member][reg], self.arguments[place]);
            body.extend((own != shared).then(|| Stmt::Let(own, copy(shared))));
        }
        (self.member, self.labels, self.resuming) = (member, vec![Label::default(); routine.labels.len()], false);
        self.statements(&routine.body, body)
    }

    fn resume(&mut self, call: &CycleCall) -> Vec<Stmt> {
        let labels = vec![Label::default(); self.merger.members[call.caller].labels.len()];
        (self.member, self.labels, self.resuming) = (call.caller, labels, true);
        let pops = self.kept(call).into_iter().rev().map(|reg| Stmt::Pop(self.stack, reg));
        let body = pops.chain(call.after.declared.iter().map(|&reg| Stmt::Declare(self.reg(reg)))).collect();
        self.statements(&call.after.body, body)
    }

    fn reg(&self, reg: Reg) -> Reg {
        self.registers[self.member][reg]
    }

    /// `written`, and then a member's statements as they are here.
    fn statements(&mut self, body: &[Stmt], mut written: Vec<Stmt>) -> Vec<Stmt> {
        for stmt in body {
            let mut own = stmt.renamed(&|reg| self.reg(reg));
            match &mut own {
                Stmt::If(_, inside) => *inside = self.statements(stmt.inside(), Vec::new()),
                Stmt::Block(label, inside) | Stmt::Loop(label, inside) => {
                    self.routine.labels.push(self.merger.members[self.member].labels[*label]);
                    self.labels[*label] = Label(self.routine.labels.len() - 1);
                    (*label, *inside) = (self.labels[*label], self.statements(stmt.inside(), Vec::new()));
                }
                Stmt::Call { routine, arguments, results, imposs, .. } if *routine >= self.merger.id => {
                    let number = routine.0 - self.merger.id.0;
                    if std::mem::take(&mut self.resuming) {
                        written.append(&mut self.arrival(number, results, imposs));
                        continue;
                    }
                    written.append(&mut self.departure(number, arguments));
                    own = Stmt::Exit(Exit::Continue(NEXT_PART));
                }
                Stmt::Exit(Exit::Return(values)) => {
                    let shared = self.merger.results.places[self.member].iter().map(|&place| self.results[place]);
                    written.extend(shared.zip(values).map(|(reg, value)| Stmt::Set(reg, *value)));
                    own = Stmt::Exit(Exit::Break(GAVE));
                }
                Stmt::Exit(exit) | Stmt::Call { imposs: exit, .. } => *exit = self.exit(exit),
                _ => {}
            }
            written.push(own);
            if !reaches_end(&written) {
                break;
            }
        }
        written
    }

    fn exit(&self, exit: &Exit) -> Exit {
        match *exit {
            Exit::Break(label) => Exit::Break(self.labels[label]),
            Exit::Continue(label) => Exit::Continue(self.labels[label]),
            Exit::Imposs => Exit::Break(REFUSED),
            _ => exit.clone(),
        }
    }

    /// What stands for a call as it is made.
    fn departure(&self, number: usize, arguments: &[Operand]) -> Vec<Stmt> {
        let call = &self.merger.calls[number];
        let resumed = Operand::Const((self.merger.members.len() + number) as u64);
        let pushes =
            self.kept(call).into_iter().map(Operand::Reg).chain([resumed]).map(|it| Stmt::Push(self.stack, it));
        let shared = self.merger.parameters.places[call.callee].iter().map(|&place| self.arguments[place]);
        let changing = shared.zip(arguments).filter(|&(reg, _)| self.routine.registers[reg].mutable);
        let sets = changing.map(|(reg, &value)| Stmt::Set(reg, value));
        pushes.chain(sets).chain([Stmt::Set(self.part, Operand::Const(call.callee as u64))]).collect()
    }

    /// What stands for a call as it comes back.
    fn arrival(&self, number: usize, results: &[Reg], imposs: &Exit) -> Vec<Stmt> {
        let refusal = vec![Stmt::Set(self.refused, Operand::Const(0)), Stmt::Exit(self.exit(imposs))];
        let shared = self.merger.results.places[self.merger.calls[number].callee].iter();
        let copies = results.iter().zip(shared).map(|(&reg, &place)| Stmt::Let(reg, copy(self.results[place])));
        [when(self.refused, Comparison::Ne, 0, refusal)].into_iter().chain(copies).collect()
    }
}

fn copy(value: impl Into<Operand>) -> Op {
    Op { code: Opcode::Copy, operands: vec![value.into()] }
}

fn when(reg: Reg, comparison: Comparison, value: u64, body: Vec<Stmt>) -> Stmt {
    Stmt::If(Test { comparison, left: reg.into(), right: Operand::Const(value), signed: false }, body)
}
