//! The plan: what the rules mean, as small routines over packed words.
//!
//! Lowering decides here which tests run, in what order, on which bits. The interpreter and the emitter only
//! carry that out, so they cannot disagree about the language.

mod cycles;
mod hoisting;
mod ids;
mod in_place;
mod masks;
mod op;
mod outline;
mod recursion;
mod resume;
mod stack;

pub use cycles::{components, is_cycle};
pub use ids::*;
pub use masks::{MaskRow, mask_rows};
pub use op::*;
pub use outline::size;
use solver_core::fault::FaultKind;
use solver_core::picks::MoveTask;
pub use stack::MAX_FRAME_BYTES;

use solver_model::rules::{Kind, Type};
use solver_model::span::Span;

/// The compiled rules of one module.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The words in a state.
    pub state_words: usize,
    /// Every routine.
    pub routines: Vec<Routine>,
    /// All moves, in move order.
    pub moves: Vec<Moves>,
    /// From a state to the state that `Admiss` gives.
    pub admit: Option<RoutineId>,
    /// From a state to nothing, or to `Imposs` if it is no goal.
    pub goal: RoutineId,
    /// The same for each clause of each assertion. One about steps also takes a move and the next state.
    pub claims: Vec<Vec<RoutineId>>,
    /// From a state to what `Estimate` gives.
    pub estimate: Option<RoutineId>,
    /// From a packed board to a state.
    pub read: Option<RoutineId>,
    /// `Admiss` for a level, which gives only its reason, as a fault. So does `read` if it has one.
    pub explain: Option<RoutineId>,
    /// From a state to a packed board.
    pub show: Option<RoutineId>,
    /// Known arrays.
    pub tables: Vec<Vec<u64>>,
    /// Maps between the codes of atom types.
    pub maps: Vec<Vec<Piece>>,
    /// Types whose codes are worked out at run time.
    pub types: Vec<Type>,
    /// Places that can fault.
    pub sites: Vec<Site>,
    /// The sentences of `Try`, which [`Stmt::Mark`] counts from 0.
    pub sentences: Vec<Span>,
    /// The tasks, if the rules have claims and may pick from a bag.
    pub audit: Option<Audit>,
}

/// What [`solver_core::picks::Tasks`] is made of. The number of a task is its place among the routines.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// For steps and costs.
    pub moves: Vec<MoveTask>,
    /// For `Admiss`.
    pub admiss: Option<usize>,
    /// For the goals.
    pub goal: Option<usize>,
    /// For each clause of each assertion.
    pub claims: Vec<[Option<usize>; 2]>,
    /// The patterns that pick.
    pub patterns: Vec<SiteId>,
}

impl Audit {
    /// The tasks that no other task need call.
    pub fn entries(&self) -> Vec<RoutineId> {
        let others = self.claims.as_flattened().iter().chain([&self.admiss, &self.goal]).flatten().copied();
        self.moves.iter().map(|moves| moves.task).chain(others).map(RoutineId).collect()
    }
}

/// Consecutive moves of one name that share their code.
#[derive(Clone, Debug)]
pub struct Moves {
    /// Their place among the entries of `moves`.
    pub name: usize,
    /// The place of the first in move order.
    pub first: u64,
    /// How many they are. If more than one, their routines take a move's place among them after the state.
    pub count: u64,
    /// From a state to the state that `Try` gives.
    pub attempt: RoutineId,
    /// From a state to the cost.
    pub cost: Option<RoutineId>,
    /// What picks out those to try, unless all are.
    pub narrowing: Option<Narrowing>,
}

/// How the state decides which of some [`Moves`] are tried. The others are not legal.
#[derive(Clone, Copy, Debug)]
pub struct Narrowing {
    /// From a state and a place among them to the first try from there on, or `Imposs`. It never faults.
    pub next: RoutineId,
    /// The fault of a state that needs too many tries, if exploring can meet one.
    pub limit: Option<SiteId>,
}

/// A place in the rules that can fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// What goes wrong.
    pub kind: FaultKind,
    /// The term or call at fault.
    pub span: Span,
    /// Its text.
    pub culprit: String,
    /// What is wrong, up to the value at fault if there is one.
    pub message: String,
    /// The kind of that value, and the rest of the message.
    pub witness: Option<(Kind, String)>,
}

/// A compiled function, or one move of `Try`. It gives its results, or `Imposs`, or a fault.
#[derive(Clone, Debug, Default)]
pub struct Routine {
    /// A name in snake case, not always unique.
    pub name: String,
    /// What it was compiled from, for people.
    pub summary: String,
    /// Its parameters.
    pub parameters: Vec<Reg>,
    /// The words in each result, 0 meaning a word rather than an array.
    pub results: Vec<usize>,
    /// Its registers.
    pub registers: Vec<Register>,
    /// What each label is for.
    pub labels: Vec<&'static str>,
    /// Its statements, which never run off the end.
    pub body: Vec<Stmt>,
    /// Whether it spends its caller's budgets. Otherwise it is called from outside, and starts with full ones.
    pub inner: bool,
    /// Whether it is a task of the audit. One is never inner, and a call of it asks the oracle for its outcome.
    pub is_task: bool,
    /// For an entry, whether it may pick from a bag.
    pub picks: bool,
    /// For an entry that gives its unbounded runs little room, to be quick: the entry that takes over from the start if
    /// one outgrows that, with [`FaultKind::RunTooLong`] or [`FaultKind::TooDeep`].
    pub roomier: Option<RoutineId>,
    /// Whether it spends any budget.
    pub metered: bool,
    /// If it may be called again before it returns, a number that it shares with the routines that lead back to it.
    pub cycle: Option<usize>,
    /// The most calls of it, and of the others of its cycle, that can be in progress at once, if that is known.
    pub most_depth: Option<u64>,
    /// The most terms in a run that it gives. It may take a call for each.
    pub longest_run: u64,
    /// Where it is written.
    pub span: Span,
}

/// A word or an array of words.
#[derive(Clone, Debug)]
pub struct Register {
    /// The words in the array, or 0 for a word.
    pub words: usize,
    /// Whether it changes after it is first given a value.
    pub mutable: bool,
    /// What it holds, in snake case, where that is known.
    pub name: Option<String>,
}

/// A statement. Registers are scoped as in Rust.
#[derive(Clone, Debug)]
pub enum Stmt {
    /// Defines a register.
    Let(Reg, Op),
    /// Defines a register whose value comes later.
    Declare(Reg),
    /// Gives a register a value.
    Set(Reg, Operand),
    /// Gives a register the result of [`Opcode::Put`] or [`Opcode::Splice`] on itself.
    Update(Reg, Op),
    /// Runs statements if a test holds.
    If(Test, Vec<Stmt>),
    /// Statements that [`Exit::Break`] leaves.
    Block(Label, Vec<Stmt>),
    /// Statements that repeat.
    Loop(Label, Vec<Stmt>),
    /// Calls a routine, and defines registers for its results.
    Call {
        /// What is called.
        routine: RoutineId,
        /// Its arguments.
        arguments: Vec<Operand>,
        /// Its results.
        results: Vec<Reg>,
        /// Where to go if it gives `Imposs`.
        imposs: Exit,
        /// The fault if there is no stack left for it.
        too_deep: SiteId,
    },
    /// Puts a value on a stack, which has room for it.
    Push(Stack, Operand),
    /// Defines a register as the value that was pushed last, and takes that off.
    Pop(Stack, Reg),
    /// Defines the two registers that [`Oracle::open`](solver_core::picks::Oracle::open) gives for a pattern.
    OpenPick(usize, [Reg; 2]),
    /// [`Oracle::close`](solver_core::picks::Oracle::close).
    ClosePick([Operand; 2]),
    /// [`Oracle::abandon`](solver_core::picks::Oracle::abandon).
    Abandon,
    /// Takes one from a budget, or faults if it is spent.
    Spend(Budget, SiteId),
    /// Notes that a sentence of `Try` applies.
    Mark(usize),
    /// Goes elsewhere.
    Exit(Exit),
}

/// The registers of a stack, as [`solver_core::call_stack`] keeps it.
#[derive(Clone, Copy, Debug)]
pub struct Stack {
    /// Its array.
    pub words: Reg,
    /// How much of that is in use. It is defined just after the array.
    pub top: Reg,
}

/// What one step has a limited supply of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// Calls.
    Calls,
    /// Turns of loops.
    Tries,
}

/// A way out of a list of statements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// To the end of a block or loop.
    Break(Label),
    /// To the start of a loop.
    Continue(Label),
    /// Out of the routine, with its results.
    Return(Vec<Operand>),
    /// Out of the routine, with `Imposs`.
    Imposs,
    /// Out of the step, with the value at fault if its site shows one.
    Fault(SiteId, Option<Operand>),
}

/// A comparison of two words.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// How they are compared.
    pub comparison: Comparison,
    /// The left word.
    pub left: Operand,
    /// The right word.
    pub right: Operand,
    /// Whether either may be a negative number.
    pub signed: bool,
}

/// The six comparisons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Comparison {
    /// The comparison that holds when this one does not.
    #[must_use]
    pub fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Le => Self::Gt,
            Self::Gt => Self::Le,
            Self::Ge => Self::Lt,
        }
    }

    /// The same comparison, with its sides swapped.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
        }
    }
}

impl Routine {
    /// Whether an operand is an array rather than a word.
    pub fn is_array(&self, operand: Operand) -> bool {
        match operand {
            Operand::Const(_) => false,
            Operand::Reg(reg) => self.registers[reg].words > 0,
            Operand::Table(_) => true,
        }
    }
}

impl Exit {
    /// The operands that it reads.
    pub fn operands(&self) -> &[Operand] {
        match self {
            Self::Return(results) => results,
            Self::Fault(_, witness) => witness.as_slice(),
            Self::Break(_) | Self::Continue(_) | Self::Imposs => &[],
        }
    }
}

impl Stmt {
    /// The operands that it reads, apart from those of the statements inside it.
    pub fn operands(&self) -> Vec<Operand> {
        match self {
            Self::Let(_, Op { operands, .. })
            | Self::Update(_, Op { operands, .. })
            | Self::Call { arguments: operands, .. } => operands.clone(),
            Self::Set(_, value) | Self::Push(_, value) => vec![*value],
            Self::If(test, _) => vec![test.left, test.right],
            Self::Exit(exit) => exit.operands().to_vec(),
            Self::ClosePick(operands) => operands.to_vec(),
            Self::OpenPick(..) | Self::Abandon => Vec::new(),
            Self::Declare(_) | Self::Pop(..) | Self::Block(..) | Self::Loop(..) | Self::Spend(..) | Self::Mark(_) => {
                Vec::new()
            }
        }
    }

    /// The registers that it defines.
    pub fn defined(&self) -> &[Reg] {
        match self {
            Self::Let(reg, _) | Self::Declare(reg) | Self::Pop(_, reg) => std::slice::from_ref(reg),
            Self::Call { results, .. } => results,
            Self::OpenPick(_, results) => results,
            _ => &[],
        }
    }

    /// The same with other registers, and without the statements inside it.
    fn renamed(&self, name: &dyn Fn(Reg) -> Reg) -> Self {
        let one = |operand: &Operand| if let Operand::Reg(reg) = *operand { name(reg).into() } else { *operand };
        let (operands, defined) = (self.operands().iter().map(one).collect::<Vec<_>>(), self.defined().iter());
        let stack = |stack: &Stack| Stack { words: name(stack.words), top: name(stack.top) };
        match self {
            Self::Let(reg, op) => Self::Let(name(*reg), Op { code: op.code, operands }),
            Self::Update(reg, op) => Self::Update(name(*reg), Op { code: op.code, operands }),
            Self::Declare(reg) => Self::Declare(name(*reg)),
            Self::Set(reg, value) => Self::Set(name(*reg), one(value)),
            Self::If(test, _) => Self::If(Test { left: operands[0], right: operands[1], ..*test }, Vec::new()),
            Self::Block(label, _) => Self::Block(*label, Vec::new()),
            Self::Loop(label, _) => Self::Loop(*label, Vec::new()),
            &Self::Call { routine, ref imposs, too_deep, .. } => {
                let results = defined.map(|&reg| name(reg)).collect();
                Self::Call { routine, arguments: operands, results, imposs: imposs.clone(), too_deep }
            }
            Self::Push(onto, value) => Self::Push(stack(onto), one(value)),
            Self::Pop(from, reg) => Self::Pop(stack(from), name(*reg)),
            Self::Exit(Exit::Return(_)) => Self::Exit(Exit::Return(operands)),
            Self::Exit(Exit::Fault(site, witness)) => Self::Exit(Exit::Fault(*site, witness.as_ref().map(one))),
            Self::Spend(..) | Self::Mark(_) | Self::Exit(_) => self.clone(),
            Self::OpenPick(..) | Self::ClosePick(_) | Self::Abandon => unreachable!("a task never becomes a loop"),
        }
    }

    /// The statements inside it.
    pub fn inside(&self) -> &[Stmt] {
        match self {
            Self::If(_, body) | Self::Block(_, body) | Self::Loop(_, body) => body,
            _ => &[],
        }
    }
}

/// Visits every statement of `body`, each before those inside it.
pub fn walk<'a>(body: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for stmt in body {
        visit(stmt);
        walk(stmt.inside(), visit);
    }
}
