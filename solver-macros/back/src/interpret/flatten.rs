//! Turns the nested statements of a plan into a [`Program`].

use std::collections::HashMap;
use std::ops::Range;

use solver_core::fault::{FaultKind, MAX_CALLS, MAX_TRIES};

use super::fields::{BitField, BitTest, Uses};
use super::program::{Action, CALLS, Instruction, ORDINAL, Program, Rare, Request, STATE, Segment, TRIES};
use crate::lower::MOST_TRIES;
use crate::plan::{
    Arithmetic, Budget, Comparison, Exit, Moves, Op, Opcode, Operand, Plan, Reg, Routine, RoutineId, Stmt, Test,
};

/// How a function that is called takes its arguments and gives its results.
#[derive(Clone, Default)]
struct Port {
    arguments: Vec<usize>,
    results: Vec<usize>,
    label: usize,
}

/// What a function's `Return` and `Imposs` lead to.
#[derive(Clone, Copy)]
enum Continuation<'p> {
    Caller(RoutineId),
    Halt,
    /// To the oracle.
    Task,
    /// To `Admiss`, `Cost` and an offer, and then to the label of the next move.
    Offer(&'p Moves, usize),
}

struct Flattener<'p> {
    plan: &'p Plan,
    program: Program,
    constants: HashMap<Operand, usize>,
    ports: Vec<Port>,
    /// Whether any entry has a roomier version.
    has_roomier: bool,
    /// The place of each label in the code. Jumps hold labels until the end.
    labels: Vec<usize>,
    // The function being flattened.
    routine: &'p Routine,
    continuation: Continuation<'p>,
    places: Vec<usize>,
    uses: Uses,
    first_label: usize,
    /// The first instruction that the next may be merged with.
    barrier: usize,
}

impl Program {
    pub fn new(plan: &Plan) -> Self {
        let program = Self { memory: vec![0; STATE + plan.state_words], ..Self::default() };
        let (routine, continuation) = (&plan.routines[plan.goal], Continuation::Halt);
        let (constants, ports, labels, places, uses) = Default::default();
        Flattener {
            plan,
            program,
            constants,
            ports,
            has_roomier: plan.routines.iter().any(|routine| routine.roomier.is_some()),
            labels,
            routine,
            continuation,
            places,
            uses,
            first_label: 0,
            barrier: 0,
        }
        .finish()
    }
}

impl<'p> Flattener<'p> {
    fn finish(mut self) -> Program {
        let plan = self.plan;
        self.program.marks = self.allocate(plan.sentences.len());
        self.ports = plan.routines.iter().map(|routine| self.port(routine)).collect();
        for moves in &plan.moves {
            self.moves(moves);
        }
        self.push(Action::No, 0, &[]);
        self.program.goal = self.flatten(plan.goal, Continuation::Halt);
        self.program.next = self.allocate(plan.state_words);
        let clauses = |ids: &Vec<RoutineId>| ids.iter().map(|&id| self.flatten(id, Continuation::Halt)).collect();
        self.program.claims = plan.claims.iter().map(clauses).collect();
        self.program.estimate = plan.estimate.map(|id| self.flatten(id, Continuation::Halt));
        self.program.explain = plan.explain.map(|id| self.flatten(id, Continuation::Halt));
        self.program.show = plan.show.map(|id| (self.flatten(id, Continuation::Halt), plan.routines[id].results[0]));
        if let Some(id) = plan.read {
            self.program.read = Some(self.flatten(id, Continuation::Halt));
            self.program.board = self.ports[id].arguments[0];
        }
        self.program.admit = plan.admit.map(|id| self.flatten(id, Continuation::Halt));
        for (place, moves) in plan.moves.iter().enumerate() {
            self.program.segments[place].cost = moves.cost.map(|id| self.flatten(id, Continuation::Halt));
            self.program.segments[place].next_try = moves.narrowing.map(|it| self.flatten(it.next, Continuation::Halt));
        }
        let task =
            |id: usize| if plan.routines[id].is_task { self.flatten(RoutineId(id), Continuation::Task) } else { 0 };
        self.program.tasks = (0..plan.routines.len()).map(task).collect();
        let inner = (0..plan.routines.len()).map(RoutineId).filter(|&id| plan.routines[id].inner);
        let of_moves = plan.moves.iter().flat_map(|moves| [moves.cost, moves.narrowing.map(|it| it.next)]).flatten();
        for id in inner.chain(plan.admit).chain(of_moves) {
            self.place(self.ports[id].label);
            self.flatten(id, Continuation::Caller(id));
        }
        for instruction in &mut self.program.code {
            use Action::{Call, Jump, NextOrdinal, Offer, Refuse, SetRoomier};
            if (Jump..=Call).contains(&instruction.action)
                || matches!(instruction.action, NextOrdinal | Offer | Refuse | SetRoomier)
            {
                instruction.to = self.labels[instruction.to];
            }
        }
        self.program
    }

    fn port(&mut self, routine: &Routine) -> Port {
        let arguments = routine.parameters.iter().map(|&reg| self.allocate(routine.registers[reg].words)).collect();
        Port {
            arguments,
            results: routine.results.iter().map(|&words| self.allocate(words)).collect(),
            label: self.label(),
        }
    }

    fn moves(&mut self, moves: &'p Moves) {
        let (body, done, next) = (self.label(), self.label(), self.label());
        let limit = moves.narrowing.and_then(|it| it.limit).map(|site| (site, self.allocate(1)));
        if let Some((_, left)) = limit {
            self.assign(left, Operand::Const(MOST_TRIES));
        }
        self.place(body);
        if let Some(narrowing) = moves.narrowing {
            let port = self.ports[narrowing.next].clone();
            self.push(Action::Call, port.label, &[]);
            self.push(Action::Jump, done, &[]);
            self.copy(ORDINAL, (port.results[0], 1));
            limit.into_iter().for_each(|(site, left)| self.push(Action::Spend, 0, &[left, site.0]));
        }
        let start = self.flatten(moves.attempt, Continuation::Offer(moves, next));
        let jumps_on = |last: &mut Instruction| last.action == Action::Jump && last.to == next;
        if self.program.code.len() > start && self.program.code.pop_if(jumps_on).is_some() {
            // Labels that stood at the end move back with it.
            let end = self.program.code.len();
            self.labels[next..].iter_mut().for_each(|label| *label = end.min(*label));
        }
        self.place(next);
        self.program.segments.push(Segment {
            moves: moves.first..moves.first + moves.count,
            code: start..self.program.code.len(),
            cost: None,
            next_try: None,
            limit: limit.map(|limit| limit.0),
        });
        if moves.count > 1 {
            let count = self.at(Operand::Const(moves.count));
            self.push(Action::NextOrdinal, body, &[count]);
        }
        if moves.narrowing.is_some() {
            self.place(done);
            self.assign(ORDINAL, Operand::Const(0));
        }
    }

    fn allocate(&mut self, words: usize) -> usize {
        let place = self.program.memory.len();
        self.program.memory.resize(place + words.max(1), 0);
        place
    }

    fn label(&mut self) -> usize {
        self.labels.push(0);
        self.labels.len() - 1
    }

    fn place(&mut self, label: usize) {
        (self.labels[label], self.barrier) = (self.program.code.len(), self.program.code.len());
    }

    fn push(&mut self, action: Action, to: usize, fields: &[usize]) {
        let [a, b, c, d] = std::array::from_fn(|at| fields.get(at).copied().unwrap_or(0));
        self.program.code.push(Instruction { action, to, a, b, c, d });
    }

    /// Where an operand lies, and how many words it has.
    fn locate(&mut self, operand: Operand) -> (usize, usize) {
        let words = match &operand {
            Operand::Reg(reg) => return (self.places[*reg], self.routine.registers[*reg].words.max(1)),
            Operand::Const(word) => std::slice::from_ref(word),
            Operand::Table(table) => &self.plan.tables[*table],
        };
        let memory = &mut self.program.memory;
        let place = self.constants.entry(operand).or_insert_with(|| {
            memory.extend(words);
            memory.len() - words.len()
        });
        (*place, words.len())
    }

    fn at(&mut self, operand: Operand) -> usize {
        self.locate(operand).0
    }

    fn copy(&mut self, to: usize, (from, words): (usize, usize)) {
        match words {
            1 | 2 => (0..words).for_each(|word| self.push(Action::Copy, to + word, &[from + word])),
            _ => self.push(Action::CopyWords, to, &[from, words]),
        }
    }

    /// The last instruction, if it made `operand` and nothing else reads that.
    fn maker(&mut self, operand: Operand) -> Option<&mut Instruction> {
        let Operand::Reg(reg) = operand else { return None };
        let alone = self.uses.reads[reg] == 1
            && self.routine.registers[reg].words == 0
            && self.program.code.len() > self.barrier;
        self.program.code.last_mut().filter(|last| {
            alone && last.to == self.places[reg] && last.action <= Action::Rare && last.action != Action::CopyWords
        })
    }

    fn assign(&mut self, to: usize, operand: Operand) {
        match self.maker(operand) {
            Some(last) => last.to = to,
            None => {
                let from = self.locate(operand);
                self.copy(to, from);
            }
        }
        self.barrier = self.program.code.len();
    }

    fn define(&mut self, reg: Reg) -> usize {
        self.places[reg] = self.allocate(self.routine.registers[reg].words);
        self.places[reg]
    }

    fn define_all(&mut self, registers: &[Reg]) -> Vec<Range<usize>> {
        registers.iter().for_each(|&reg| _ = self.define(reg));
        self.locate_all(&registers.iter().copied().map(Operand::Reg).collect::<Vec<_>>())
    }

    fn locate_all(&mut self, operands: &[Operand]) -> Vec<Range<usize>> {
        operands.iter().map(|&operand| self.locate(operand)).map(|(place, words)| place..place + words).collect()
    }

    fn ask(&mut self, request: Request) {
        self.push(Action::Ask, 0, &[self.program.requests.len()]);
        self.program.requests.push(request);
    }

    fn flatten(&mut self, id: RoutineId, continuation: Continuation<'p>) -> usize {
        let (start, routine) = (self.program.code.len(), &self.plan.routines[id]);
        let own_arguments = routine.inner
            || Some(id) == self.plan.read
            || matches!(continuation, Continuation::Caller(id) if Some(id) == self.plan.admit);
        let arguments =
            if own_arguments { self.ports[id].arguments.clone() } else { vec![STATE, ORDINAL, self.program.next] };
        if let Some(roomier) = routine.roomier {
            let again = self.label();
            self.push(Action::SetRoomier, again, &[1]);
            self.flatten_body(id, continuation, &arguments);
            self.place(again);
            self.push(Action::SetRoomier, again, &[0]);
            self.flatten_body(roomier, continuation, &arguments);
            return start;
        }
        if !routine.inner && self.has_roomier {
            self.push(Action::SetRoomier, 0, &[0]);
        }
        self.flatten_body(id, continuation, &arguments);
        start
    }

    fn flatten_body(&mut self, id: RoutineId, continuation: Continuation<'p>, arguments: &[usize]) {
        let (routine, start, frame) = (&self.plan.routines[id], self.program.code.len(), self.program.memory.len());
        (self.routine, self.continuation, self.first_label, self.barrier) =
            (routine, continuation, self.labels.len(), start);
        self.labels.resize(self.first_label + 2 * routine.labels.len(), 0);
        (self.places, self.uses) = (vec![0; routine.registers.len()], Uses::of(routine));
        for (&reg, &place) in routine.parameters.iter().zip(arguments) {
            self.places[reg] = place;
            if routine.cycle.is_some() && !routine.is_task {
                let from = self.locate(Operand::Reg(reg));
                let to = self.define(reg);
                self.copy(to, from);
            }
        }
        if routine.is_task {
            let arguments = self.define_all(&routine.parameters);
            self.ask(Request::Begin(arguments));
        }
        if routine.metered && !routine.inner {
            self.assign(CALLS, Operand::Const(MAX_CALLS.into()));
            self.assign(TRIES, Operand::Const(MAX_TRIES.into()));
        }
        self.statements(&routine.body);
        for instruction in &mut self.program.code[start..] {
            if let Action::Save | Action::Restore = instruction.action {
                (instruction.a, instruction.b) = (frame, self.program.memory.len());
            }
        }
    }

    fn statements(&mut self, body: &[Stmt]) {
        for stmt in body {
            self.uses.read_by(stmt).into_iter().for_each(|reg| self.cut_field(reg, true));
            match stmt {
                Stmt::Let(reg, _) if self.uses.fields[*reg].is_some() => self.cut_field(*reg, false),
                Stmt::Let(reg, op) => self.operation(*reg, op),
                Stmt::Update(reg, Op { code, operands }) => {
                    let located: Vec<_> = operands.iter().map(|&operand| self.locate(operand)).collect();
                    self.rare(*code, &located, *reg);
                }
                Stmt::Declare(reg) => drop(self.define(*reg)),
                Stmt::Set(reg, value) => self.assign(self.places[*reg], *value),
                Stmt::If(test, body) => self.conditional(*test, body),
                Stmt::Block(label, body) | Stmt::Loop(label, body) => {
                    self.place(self.first_label + 2 * label.0 + 1);
                    self.statements(body);
                    self.place(self.first_label + 2 * label.0);
                }
                Stmt::Call { routine, arguments, results, imposs, .. } if self.plan.routines[*routine].is_task => {
                    self.recall(*routine, arguments, results, imposs);
                }
                Stmt::Call { routine, arguments, results, imposs, .. } => {
                    self.call(*routine, arguments, results, imposs)
                }
                Stmt::Push(stack, value) => {
                    let (from, words) = self.locate(*value);
                    let action = if self.routine.is_array(*value) { Action::PushArray } else { Action::Push };
                    self.push(action, 0, &[self.places[stack.words], self.places[stack.top], from, words]);
                }
                Stmt::Pop(stack, reg) => {
                    let (to, words) = (self.define(*reg), self.routine.registers[*reg].words);
                    let action = if words > 0 { Action::PopArray } else { Action::Pop };
                    self.push(action, to, &[self.places[stack.words], self.places[stack.top], 0, words]);
                }
                &Stmt::OpenPick(pattern, [pick, start]) => {
                    let (pick, start) = (self.define(pick), self.define(start));
                    self.ask(Request::Open { pattern, pick, start });
                }
                &Stmt::ClosePick([pick, next]) => {
                    let (pick, next) = (self.at(pick), self.at(next));
                    self.ask(Request::Close { pick, next });
                }
                Stmt::Abandon => self.ask(Request::Abandon),
                Stmt::Spend(budget, site) => {
                    self.push(Action::Spend, 0, &[if *budget == Budget::Calls { CALLS } else { TRIES }, site.0])
                }
                Stmt::Mark(sentence) => self.assign(self.program.marks + sentence, Operand::Const(1)),
                Stmt::Exit(exit) => self.exit(exit),
            }
        }
    }

    /// Defines `reg`, if it is a field that is due where it is read, or else where it is written.
    fn cut_field(&mut self, reg: Reg, is_read: bool) {
        let field = self.uses.fields[reg].filter(|_| self.uses.reads[reg] > 0 && self.uses.is_late[reg] == is_read);
        let Some(BitField { word, shift, mask }) = field else { return };
        let [word, by, kept] = [word.into(), Operand::Const(shift), Operand::Const(mask)];
        if shift == 0 {
            self.operation(reg, &Op { code: Opcode::And, operands: vec![word, kept] });
        } else {
            let (fields, to) = ([self.at(word), self.at(by), self.at(kept)], self.define(reg));
            self.push(Action::ShrAnd, to, &fields);
        }
    }

    fn operation(&mut self, reg: Reg, Op { code, operands }: &Op) {
        use Arithmetic::{Add, Div, Mul, Rem, Sub};
        let action = match (code, &operands[..]) {
            (Opcode::Word, &[array, Operand::Const(word)]) => {
                (self.places[reg], self.uses.reads[reg]) = (self.at(array) + word as usize, usize::MAX);
                return;
            }
            (Opcode::Copy | Opcode::Scratch | Opcode::Array, _) => {
                let to = self.define(reg);
                return operands.iter().enumerate().for_each(|(word, &operand)| self.assign(to + word, operand));
            }
            (Opcode::Natural(Add) | Opcode::Signed(Add), _) => Action::Add,
            (Opcode::Natural(Sub) | Opcode::Signed(Sub), _) => Action::Sub,
            (Opcode::Natural(Mul) | Opcode::Signed(Mul), _) => Action::Mul,
            (Opcode::And, _) => Action::And,
            (Opcode::Or, _) => Action::Or,
            (Opcode::Xor, _) => Action::Xor,
            (Opcode::Shl | Opcode::ShlAny, _) => Action::Shl,
            (Opcode::Shr | Opcode::ShrAny, _) => Action::Shr,
            (Opcode::Find, _) => Action::Find,
            (Opcode::Natural(Div), _) => Action::Div,
            (Opcode::Natural(Rem), _) => Action::Rem,
            (Opcode::Min, _) => Action::Min,
            (Opcode::Max, _) => Action::Max,
            (Opcode::Equal, _) => Action::Equal,
            (Opcode::TrailingZeros, _) => Action::TrailingZeros,
            (Opcode::Get, _) => Action::Get,
            (Opcode::NextSet, _) => Action::NextSet,
            _ => Action::Rare,
        };
        let (located, to): (Vec<_>, _) =
            (operands.iter().map(|&operand| self.locate(operand)).collect(), self.define(reg));
        if action == Action::Rare {
            return self.rare(*code, &located, reg);
        }
        if let Action::Get | Action::NextSet = action {
            let ((array, words), last) = (located[0], located[located.len() - 1]);
            return self.push(action, to, &[array, located[1].0, last.0, array + words]);
        }
        if action == Action::TrailingZeros
            && let Some(last) = self.maker(operands[0]).filter(|last| last.action == Action::ShlAnd)
        {
            return (last.action, last.to) = (Action::ShlAndZeros, to);
        }
        for (inner, other) in [(0, 1), (1, 0)].into_iter().filter(|_| operands.len() == 2) {
            let merged = |last: Action| match (last, action) {
                (Action::Shr, Action::And) => Some(Action::ShrAnd),
                (Action::Shl, Action::And) => Some(Action::ShlAnd),
                (Action::Shl, Action::Or) => Some(Action::ShlOr),
                (Action::Shl, Action::Xor) => Some(Action::ShlXor),
                (Action::Mul, Action::Add) => Some(Action::MulAdd),
                _ => None,
            };
            if let Some(last) = self.maker(operands[inner])
                && let Some(action) = merged(last.action)
            {
                (last.action, last.to, last.c) = (action, to, located[other].0);
                return;
            }
        }
        self.push(action, to, &located.iter().map(|&(place, _)| place).collect::<Vec<_>>());
    }

    /// An operation that has no action of its own, on operands at these places, whose result goes to `reg`.
    fn rare(&mut self, code: Opcode, located: &[(usize, usize)], reg: Reg) {
        let operands =
            std::array::from_fn(|at| located.get(at).map_or((0, 0), |&(place, words)| (place, place + words)));
        self.program.rare.push(Rare { code, operands, words: self.routine.registers[reg].words });
        self.push(Action::Rare, self.places[reg], &[self.program.rare.len() - 1]);
    }

    /// The label that `exit` goes to, if that is all it does.
    fn destination(&self, exit: &Exit) -> Option<usize> {
        match (exit, self.continuation) {
            (Exit::Break(label), _) => Some(self.first_label + 2 * label.0),
            (Exit::Imposs, Continuation::Offer(_, next)) => Some(next),
            _ => None,
        }
    }

    fn conditional(&mut self, test: Test, body: &[Stmt]) {
        if let [Stmt::Exit(exit)] = body
            && let Some(label) = self.destination(exit)
        {
            return self.jump_if(test, label);
        }
        let after = self.label();
        self.jump_if(Test { comparison: test.comparison.negated(), ..test }, after);
        self.statements(body);
        self.place(after);
    }

    fn jump_if(&mut self, test: Test, label: usize) {
        if let Some(BitTest { word, mask, comparison, bound }) = self.uses.bit_test(test) {
            let action = match comparison {
                Comparison::Eq => Action::JumpBitsEq,
                Comparison::Ne => Action::JumpBitsNe,
                Comparison::Lt => Action::JumpBitsLt,
                _ => Action::JumpBitsGe,
            };
            let fields = [word.into(), Operand::Const(bound), Operand::Const(mask)].map(|operand| self.at(operand));
            return self.push(action, label, &fields);
        }
        let (a, b) = (self.at(test.left), self.at(test.right));
        match test.comparison {
            Comparison::Eq => self.push(Action::JumpEq, label, &[a, b]),
            Comparison::Ne => self.push(Action::JumpNe, label, &[a, b]),
            Comparison::Lt => self.push(Action::JumpLt, label, &[a, b]),
            Comparison::Le => self.push(Action::JumpLe, label, &[a, b]),
            Comparison::Gt => self.push(Action::JumpLt, label, &[b, a]),
            Comparison::Ge => self.push(Action::JumpLe, label, &[b, a]),
        }
    }

    fn exit(&mut self, exit: &Exit) {
        if let Some(label) = self.destination(exit) {
            return self.push(Action::Jump, label, &[]);
        }
        match (exit, self.continuation) {
            (Exit::Continue(label), _) => self.push(Action::Repeat, self.first_label + 2 * label.0 + 1, &[]),
            (Exit::Fault(site, witness), _) => {
                let witness = witness.map_or(0, |witness| self.at(witness));
                let outgrows = matches!(self.plan.sites[*site].kind, FaultKind::RunTooLong | FaultKind::TooDeep);
                self.push(if outgrows { Action::Outgrow } else { Action::Fault }, 0, &[site.0, witness]);
            }
            (Exit::Return(results), Continuation::Offer(moves, next)) => self.offer(results[0], moves, next),
            (Exit::Return(results), Continuation::Task) => {
                let results = self.locate_all(results);
                self.ask(Request::End(results));
            }
            (Exit::Return(results), Continuation::Halt) => {
                let result = results.first().map_or(0, |&result| self.at(result));
                self.push(Action::Yes, 0, &[result]);
            }
            (Exit::Return(results), Continuation::Caller(id)) => {
                results
                    .iter()
                    .enumerate()
                    .rev()
                    .for_each(|(at, &result)| self.assign(self.ports[id].results[at], result));
                self.push(Action::Return, 0, &[1]);
            }
            (_, Continuation::Caller(_)) => self.push(Action::Return, 0, &[0]),
            _ => self.push(Action::No, 0, &[]),
        }
    }

    fn offer(&mut self, state: Operand, moves: &Moves, next: usize) {
        let (mut arrived, mut cost) = (self.at(state), 0);
        if let Some(admit) = self.plan.admit {
            self.assign(self.ports[admit].arguments[0], state);
            self.push(Action::Call, self.ports[admit].label, &[]);
            self.push(Action::Refuse, next, &[]);
            arrived = self.ports[admit].results[0];
        }
        if let Some(routine) = moves.cost {
            self.push(Action::Arrive, 0, &[arrived]);
            self.push(Action::Call, self.ports[routine].label, &[]);
            // `Cost` faults rather than give `Imposs`, so this place is only stepped over.
            self.push(Action::No, 0, &[]);
            cost = self.ports[routine].results[0];
        }
        let first = self.at(Operand::Const(moves.first));
        self.push(Action::Offer, next, &[arrived, cost, first]);
    }

    fn recall(&mut self, task: RoutineId, arguments: &[Operand], results: &[Reg], imposs: &Exit) {
        let (arguments, results) = (self.locate_all(arguments), self.define_all(results));
        let is_recursive = self.plan.routines[task].cycle.is_some();
        self.ask(Request::Recall { task: task.0, is_recursive, arguments, results });
        self.exit(imposs);
        self.barrier = self.program.code.len();
    }

    fn call(&mut self, callee: RoutineId, arguments: &[Operand], results: &[Reg], imposs: &Exit) {
        let (port, cycle) = (self.ports[callee].clone(), self.routine.cycle);
        let saves = cycle.is_some() && cycle == self.plan.routines[callee].cycle;
        let (refused, after) = (self.label(), self.label());
        arguments.iter().zip(&port.arguments).rev().for_each(|(&argument, &place)| self.assign(place, argument));
        let around = |this: &mut Self, action| {
            if saves {
                this.push(action, 0, &[])
            }
        };
        around(self, Action::Save);
        self.push(Action::Call, port.label, &[]);
        self.push(Action::Jump, refused, &[]);
        around(self, Action::Restore);
        for (&reg, &from) in results.iter().zip(&port.results) {
            let to = self.define(reg);
            self.copy(to, (from, self.routine.registers[reg].words.max(1)));
        }
        self.push(Action::Jump, after, &[]);
        self.place(refused);
        around(self, Action::Restore);
        self.exit(imposs);
        self.place(after);
    }
}
