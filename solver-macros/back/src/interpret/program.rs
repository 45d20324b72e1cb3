//! A plan, flattened to instructions on one array of words.
//!
//! Constants, tables and every function's registers have fixed places in that array, so that an instruction
//! needs no decoding. Only a recursive function saves its registers around a call. The moves lie end to end:
//! one run from the first offers every successor of a state.

use std::ops::Range;

use crate::plan::{Opcode, SiteId};

/// Where the budgets are kept, and the place of the move among those that share its code.
pub const CALLS: usize = 0;
pub const TRIES: usize = 1;
pub const ORDINAL: usize = 2;
/// Where the state that is being asked about is kept.
pub const STATE: usize = 3;

/// What an instruction does with its fields. `to` is a place in memory up to `Rare`, and in the code from there to `Call`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Action {
    Copy,
    /// Copies `b` words.
    CopyWords,
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    /// `a >> b & c`.
    ShrAnd,
    /// `a << b & c`, and its trailing zeros.
    ShlAnd,
    ShlAndZeros,
    /// `a << b | c`.
    ShlOr,
    /// `a << b ^ c`.
    ShlXor,
    /// `a * b + c`.
    MulAdd,
    Find,
    /// Division of natural numbers.
    Div,
    Rem,
    Min,
    Max,
    Equal,
    TrailingZeros,
    /// These take the array from `a` up to `d`.
    Get,
    NextSet,
    /// Any other operation, the one at `a` in [`Program::rare`].
    Rare,
    Jump,
    JumpEq,
    JumpNe,
    JumpLt,
    JumpLe,
    /// These compare `a & c` with `b`, with no sign.
    JumpBitsEq,
    JumpBitsNe,
    JumpBitsLt,
    JumpBitsGe,
    /// Jumps back, if work is left.
    Repeat,
    /// Calls, to come back to the next instruction after `Imposs` and otherwise to the one after that.
    Call,
    /// Goes back to the caller, and on by `a`.
    Return,
    /// Saves, or restores, the words from `a` up to `b`.
    Save,
    Restore,
    /// Puts the word at `c` on the stack at `a`, whose height is at `b`; takes one off, to `to`.
    Push,
    Pop,
    /// The same for the `d` words of an array.
    PushArray,
    PopArray,
    /// Takes one from the budget at `a`, or faults at site `b`.
    Spend,
    /// Faults at site `a`, with the value at `b`.
    Fault,
    /// Notes that the roomier version of this entry starts at `to`, or with `a` zero that there is none.
    SetRoomier,
    /// Leaves all calls for that version if there is one, and is otherwise a fault.
    Outgrow,
    /// If only one move is being made, halts with the state at `a`.
    Arrive,
    /// The same; otherwise offers it, for the cost at `b`, as the move at `c` plus the ordinal, and jumps.
    Offer,
    /// If only one move is being made, halts because `Admiss` refused it; otherwise jumps.
    Refuse,
    /// Counts the ordinal up and jumps, until it comes to the count at `a`.
    NextOrdinal,
    /// Halts, to put the request at `a` in [`Program::requests`] to the oracle.
    Ask,
    /// Halts with `Imposs`.
    No,
    /// Halts with the result at `a`.
    Yes,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub action: Action,
    pub to: usize,
    pub a: usize,
    pub b: usize,
    pub c: usize,
    pub d: usize,
}

/// An operation that has no action of its own: the words of each operand, and how many its result has.
#[derive(Clone, Debug)]
pub struct Rare {
    pub code: Opcode,
    pub operands: [(usize, usize); 6],
    pub words: usize,
}

/// What a task asks of the oracle, with the places of its words.
#[derive(Clone, Debug)]
pub enum Request {
    /// Its arguments.
    Begin(Vec<Range<usize>>),
    Open {
        pattern: usize,
        pick: usize,
        start: usize,
    },
    Close {
        pick: usize,
        next: usize,
    },
    Abandon,
    /// It goes on at the next instruction after `Imposs`, and otherwise at the one after that.
    Recall {
        task: usize,
        is_recursive: bool,
        arguments: Vec<Range<usize>>,
        results: Vec<Range<usize>>,
    },
    /// Its results.
    End(Vec<Range<usize>>),
}

/// The code of some moves.
#[derive(Clone, Debug)]
pub struct Segment {
    pub moves: Range<u64>,
    pub code: Range<usize>,
    /// Where to start for the cost alone.
    pub cost: Option<usize>,
    /// Where to start for the next try, unless all are tried.
    pub next_try: Option<usize>,
    /// The fault of too many tries.
    pub limit: Option<SiteId>,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    pub rare: Vec<Rare>,
    pub requests: Vec<Request>,
    /// Where each routine that is a task starts.
    pub tasks: Vec<usize>,
    pub memory: Vec<u64>,
    pub segments: Vec<Segment>,
    pub admit: Option<usize>,
    pub goal: usize,
    pub claims: Vec<Vec<usize>>,
    pub estimate: Option<usize>,
    pub explain: Option<usize>,
    pub read: Option<usize>,
    /// Where `Show` starts, and the words of its board.
    pub show: Option<(usize, usize)>,
    /// Where the state after a step is kept, and the board that is to be read.
    pub next: usize,
    pub board: usize,
    /// Where each sentence of `Try` notes that it applied.
    pub marks: usize,
}
