//! Runs a routine on every state at once. Where a test can go either way, both ways are run, and they are joined
//! again where they meet.

use solver_model::span::Span;

use super::bdd::{Bdd, Bit, FALSE, TRUE};
use super::words::{self, Value, Wanted, Word};
use crate::plan::{Exit, Label, Op, Opcode, Operand, Plan, Reg, Routine, RoutineId, Stmt, Test, walk};

/// The most calls in progress.
const MAX_DEPTH: usize = 200;

/// The states that have come to one place by some way, and the variables that are in scope there.
#[derive(Clone, Default)]
pub struct Path {
    pub live: Bit,
    pub variables: Vec<(Reg, Value)>,
}

/// A call in progress.
struct Frame<'p> {
    routine: &'p Routine,
    /// The registers that never change.
    constants: Vec<Value>,
    /// What has left for each label, and whether by `Continue`.
    jumps: Vec<(Label, bool, Path)>,
    /// What has returned. Its variables are the results.
    returned: Path,
}

pub struct Run<'p> {
    pub plan: &'p Plan,
    pub bdd: Bdd,
    /// The states in which something has faulted.
    pub faults: Bit,
    /// The first place that may fault.
    pub fault: Option<Span>,
    /// The sentence of `Try` that applied first.
    pub sentence: Option<Span>,
    /// Whether a search for the members of a bag may take a turn for each bit. That is so only of a set, and a run that
    /// finds otherwise clears this and gives up.
    pub scans: bool,
    pub depth: usize,
}

impl<'p> Run<'p> {
    /// The states among `live` for which a routine gives results, with those. `None` if that is beyond its fuel.
    pub fn call(&mut self, routine: RoutineId, arguments: Vec<Value>, live: Bit) -> Option<Path> {
        let routine = &self.plan.routines[self.plan.routines[routine].roomier.unwrap_or(routine)];
        let constants = vec![Vec::new(); routine.registers.len()];
        let mut frame = Frame { routine, constants, jumps: Vec::new(), returned: Path::default() };
        let mut path = Path { live, variables: Vec::new() };
        routine.parameters.iter().zip(arguments).for_each(|(&reg, value)| frame.define(&mut path, reg, value));
        self.depth += 1;
        (self.depth < MAX_DEPTH).then_some(())?;
        self.statements(&routine.body, &mut frame, &mut path)?;
        self.depth -= 1;
        (self.bdd.fuel > 0).then_some(frame.returned)
    }

    fn join(&mut self, path: &mut Path, other: Path) {
        if path.live == FALSE || other.live == FALSE {
            return if path.live == FALSE {
                *path = other
            };
        }
        let (either, mut test) = (self.bdd.or(path.live, other.live), None);
        path.variables.truncate(other.variables.len());
        for ((_, own), (_, value)) in path.variables.iter_mut().zip(other.variables) {
            if own.len() < value.len() {
                own.extend_from_slice(&value[own.len()..]);
            }
            if *own != value {
                let test = *test.get_or_insert_with(|| self.bdd.simplify(path.live, either));
                *own = self.bdd.choose_value(test, own, &value);
            }
        }
        path.live = either;
    }

    /// Leaves in `path` the states where `test` holds, and gives the others.
    fn fork(&mut self, path: &mut Path, test: Bit) -> Path {
        let rest = self.bdd.choose(test, FALSE, path.live);
        path.live = self.bdd.and(test, path.live);
        Path { live: rest, variables: if rest == FALSE { Vec::new() } else { path.variables.clone() } }
    }

    /// Joins to `path` what has jumped to `label`, and leaves it `scope` variables.
    fn land(&mut self, label: Label, continues: bool, scope: usize, frame: &mut Frame<'_>, path: &mut Path) {
        path.variables.truncate(scope);
        while let Some(place) = frame.jumps.iter().position(|jump| jump.0 == label && jump.1 == continues) {
            let mut other = frame.jumps.remove(place).2;
            other.variables.truncate(scope);
            self.join(path, other);
        }
    }

    fn read(&self, operand: Operand, frame: &Frame<'_>, path: &mut Path) -> Value {
        match operand {
            Operand::Const(word) => vec![Word::Known(word)],
            Operand::Table(table) => self.plan.tables[table.0].iter().map(|&word| Word::Known(word)).collect(),
            Operand::Reg(reg) if !frame.constants[reg.0].is_empty() => frame.constants[reg.0].clone(),
            Operand::Reg(reg) => match path.variable(reg) {
                value if value.is_empty() => vec![Word::Known(0); frame.routine.registers[reg].words.max(1)],
                value => value.clone(),
            },
        }
    }

    fn read_all(&self, operands: &[Operand], frame: &Frame<'_>, path: &mut Path) -> Vec<Value> {
        let mut values = Vec::with_capacity(operands.len());
        for &operand in operands {
            values.push(self.read(operand, frame, path));
        }
        values
    }

    fn operation(&mut self, reg: Reg, op: &Op, frame: &Frame<'_>, path: &mut Path) -> Value {
        let (mut operands, words) = (self.read_all(&op.operands, frame, path), frame.routine.registers[reg].words);
        let ceiling = if op.code == Opcode::CountIn { ceiling(frame.routine, reg) } else { None };
        self.bdd.apply(self.plan, op.code, &mut operands, Wanted { words: words.max(1), ceiling }, path.live)
    }

    fn statements(&mut self, body: &[Stmt], frame: &mut Frame<'_>, path: &mut Path) -> Option<()> {
        for stmt in body {
            if path.live == FALSE {
                break;
            }
            self.bdd.fuel = self.bdd.fuel.checked_sub(1)?;
            let scope = path.variables.len();
            match stmt {
                Stmt::Let(reg, op) => {
                    let value = self.operation(*reg, op, frame, path);
                    frame.define(path, *reg, value);
                }
                Stmt::Declare(reg) => path.variables.push((*reg, Vec::new())),
                Stmt::Set(reg, value) => *path.variable(*reg) = self.read(*value, frame, path),
                Stmt::Update(reg, op) => *path.variable(*reg) = self.operation(*reg, op, frame, path),
                Stmt::If(test, body) => {
                    let (left, right) = (self.read(test.left, frame, path), self.read(test.right, frame, path));
                    let holds = self.bdd.compare(test.comparison, &left[0], &right[0]);
                    if holds != FALSE {
                        let rest = self.fork(path, holds);
                        self.statements(body, frame, path)?;
                        path.variables.truncate(scope);
                        self.join(path, rest);
                    }
                }
                Stmt::Block(label, body) => {
                    self.statements(body, frame, path)?;
                    self.land(*label, false, scope, frame, path);
                }
                Stmt::Loop(label, body) => {
                    let (scan, mut expected) =
                        (scan_of(body).filter(|_| frame.routine.labels[label.0] == "search"), None);
                    while path.live != FALSE {
                        let head = match scan {
                            Some(scan) if self.scans => self.scan(*label, body, scan, &mut expected, frame, path)?,
                            _ => 0,
                        };
                        self.statements(&body[head..], frame, path)?;
                        self.land(*label, true, scope, frame, path);
                    }
                    self.land(*label, false, scope, frame, path);
                }
                Stmt::Call { routine, arguments, results, imposs, .. } => {
                    let given = self.call(*routine, self.read_all(arguments, frame, path), path.live)?;
                    if given.live != path.live {
                        let mut refused = self.fork(path, given.live);
                        refused.live = self.bdd.choose(self.faults, FALSE, refused.live);
                        self.exit(imposs, frame, &mut refused);
                    }
                    results.iter().zip(given.variables).for_each(|(&reg, (_, value))| frame.define(path, reg, value));
                }
                Stmt::Push(stack, operand) => {
                    let (value, Word::Known(top)) =
                        (self.read(*operand, frame, path), path.variable(stack.top)[0].clone())
                    else {
                        return None;
                    };
                    let end = top as usize + value.len() + usize::from(frame.routine.is_array(*operand));
                    path.variable(stack.words).get_mut(top as usize..end)?[..value.len()].clone_from_slice(&value);
                    path.variable(stack.top)[0] = Word::Known(end as u64);
                }
                Stmt::Pop(stack, reg) => {
                    let (words, Word::Known(top)) =
                        (frame.routine.registers[*reg].words, path.variable(stack.top)[0].clone())
                    else {
                        return None;
                    };
                    let first = (top as usize).checked_sub(words + 1)?;
                    let value = path.variable(stack.words)[first..first + words.max(1)].to_vec();
                    path.variable(stack.top)[0] = Word::Known(first as u64);
                    frame.define(path, *reg, value);
                }
                // The fuel is far less than any budget.
                Stmt::Spend(..) => {}
                Stmt::Mark(sentence) => self.sentence = self.sentence.or(Some(self.plan.sentences[*sentence])),
                Stmt::Exit(exit) => self.exit(exit, frame, path),
                _ => return None,
            }
        }
        Some(())
    }

    fn exit(&mut self, exit: &Exit, frame: &mut Frame<'_>, path: &mut Path) {
        match exit {
            _ if path.live == FALSE => {}
            Exit::Break(label) => frame.jumps.push((*label, false, std::mem::take(path))),
            Exit::Continue(label) => frame.jumps.push((*label, true, std::mem::take(path))),
            Exit::Return(results) => {
                let variables = self.read_all(results, frame, path).into_iter().map(|value| (Reg(0), value)).collect();
                self.join(&mut frame.returned, Path { live: path.live, variables });
            }
            Exit::Imposs => {}
            Exit::Fault(site, _) => {
                self.faults = self.bdd.or(self.faults, path.live);
                self.fault = self.fault.or(Some(self.plan.sites[*site].span));
            }
        }
        path.live = FALSE;
    }

    /// Begins a turn of a search for the next member of a set, and gives how many statements it has run.
    ///
    /// It asks only whether the first bit that may be set is. States where it is not go on to the next turn with the
    /// same cursor as the others, which so stays known. That skips no member if the next turn comes to the next such
    /// bit, which is `expected`.
    fn scan(
        &mut self,
        label: Label,
        body: &[Stmt],
        (find, advance): (usize, usize),
        expected: &mut Option<(u64, Bit)>,
        frame: &mut Frame<'_>,
        path: &mut Path,
    ) -> Option<usize> {
        let (Stmt::Let(found, op), Stmt::Set(cursor, _)) = (&body[find], &body[advance]) else { return None };
        self.statements(&body[..find], frame, path)?;
        let operands = self.read_all(&op.operands, frame, path);
        let from = operands.get(1).map_or(&Word::Known(0), |from| &from[0]);
        let (Word::Known(from), Word::Known(_)) = (from, &path.variable(*cursor)[0]) else {
            self.scans = expected.is_none();
            return self.scans.then_some(find);
        };
        let end = 64 * operands[0].len() as u64;
        let next = |from| (from..end).map(|at| (at, words::bit(&operands[0], at))).find(|&(_, bit)| bit != FALSE);
        let (at, bit) = next(*from).unwrap_or((end, TRUE));
        let following = next(at + 1).unwrap_or((end, TRUE));
        self.scans = expected.replace(following).is_none_or(|expected| expected == (at, bit));
        self.scans.then_some(())?;
        frame.define(path, *found, vec![Word::Known(at)]);
        self.statements(&body[find + 1..=advance], frame, path)?;
        let absent = self.fork(path, bit);
        frame.jumps.push((label, true, absent));
        Some(advance + 1)
    }
}

/// A number above all that `count` is compared with, if nothing else is done with it.
fn ceiling(routine: &Routine, count: Reg) -> Option<u64> {
    let mut ceiling = Some(0);
    walk(&routine.body, &mut |stmt| match *stmt {
        Stmt::If(Test { left, right: Operand::Const(number), .. }, _) if left == count.into() => {
            ceiling = ceiling.map(|most| (number as i64).saturating_add(1).max(most));
        }
        _ if stmt.operands().contains(&count.into()) => ceiling = None,
        _ => {}
    });
    ceiling.map(i64::cast_unsigned)
}

/// Where the body of a search finds the next set bit and where it advances its cursor, if it does nothing else by then
/// but leave when that bit is past the end.
fn scan_of(body: &[Stmt]) -> Option<(usize, usize)> {
    let is_find = |stmt: &Stmt| matches!(stmt, Stmt::Let(_, Op { code: Opcode::TrailingZeros | Opcode::NextSet, .. }));
    let advance = body.iter().position(|stmt| matches!(stmt, Stmt::Set(..)))?;
    let find = body[..advance].iter().position(is_find)?;
    let mut tests = body[..advance].iter().filter(|stmt| !matches!(stmt, Stmt::Let(..)));
    let is_end = tests.next().is_none_or(|test| matches!(test.inside(), [Stmt::Exit(_)]));
    (is_end && tests.next().is_none()).then_some((find, advance))
}

impl Frame<'_> {
    fn define(&mut self, path: &mut Path, reg: Reg, value: Value) {
        if self.routine.registers[reg].mutable {
            path.variables.push((reg, value));
        } else {
            self.constants[reg.0] = value;
        }
    }
}

impl Path {
    fn variable(&mut self, reg: Reg) -> &mut Value {
        let place = self.variables.iter().rposition(|(own, _)| own.0 == reg.0);
        &mut self.variables[place.expect("a register is defined before it is used")].1
    }
}
