//! Moves that only test some bits of the state and flip others, as a table of masks.
//!
//! Moves on sets, and on boards at known places, are mostly of this kind. A search can test a whole table with no
//! branch, where it would guess wrong at several of each move's own.
//!
//! A move's code is run on a state of which only some bits are known. Whenever it needs another, it is run again for
//! each value of that bit.

use solver_core::bits;

use super::{Comparison, Exit, Op, Opcode, Operand, Reg, Routine, SiteId, Stmt, Test};

/// The most runs of one move's code, and the most rows that it may take for its legal cases.
const MOST_RUNS: usize = 40;
const MOST_ROWS: usize = 2;

/// A state whose bits under `mask` are `wanted` goes to itself with `flipped` flipped, unless there is a `fault`.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "described together")]
pub struct MaskRow {
    pub mask: Vec<u64>,
    pub wanted: Vec<u64>,
    pub flipped: Vec<u64>,
    pub fault: Option<SiteId>,
}

/// The rows of one move, of which no state matches two. There are none if it needs many.
pub fn mask_rows(attempt: &Routine, state_bits: u64) -> Option<Vec<MaskRow>> {
    if attempt.roomier.is_some() {
        return None;
    }
    let words = state_bits.div_ceil(64).max(1) as usize;
    let zeros = vec![0; words];
    let (mut waiting, mut rows) =
        (vec![MaskRow { mask: zeros.clone(), wanted: zeros.clone(), flipped: zeros, fault: None }], Vec::new());
    for _ in 0..MOST_RUNS {
        let Some(mut row) = waiting.pop() else { return is_few(&rows).then_some(rows) };
        let word = |at: usize| {
            let used = bits::mask(state_bits - 64 * at as u64);
            Word { unknown: used & !row.mask[at], flipped: row.wanted[at], origin: 64 * at as i64 }
        };
        let mut run = SymbolicRun { values: vec![Vec::new(); attempt.registers.len()], state: attempt.parameters[0] };
        run.values[run.state] = (0..words).map(word).collect();
        match run.statements(&attempt.body) {
            Err(PathEnd::Flips(flipped)) => rows.push(MaskRow { flipped, ..row }),
            Err(PathEnd::Exit(Exit::Imposs)) => {}
            Err(PathEnd::Exit(Exit::Fault(site, _))) => rows.push(MaskRow { fault: Some(site), ..row }),
            Err(PathEnd::Needs(bit)) => {
                row.mask[bit / 64] |= 1 << (bit % 64);
                waiting.push(row.clone());
                row.wanted[bit / 64] |= 1 << (bit % 64);
                waiting.push(row);
            }
            _ => return None,
        }
    }
    None
}

fn is_few(rows: &[MaskRow]) -> bool {
    rows.len() <= 3 * MOST_ROWS && rows.iter().filter(|row| row.fault.is_none()).count() <= MOST_ROWS
}

/// The bits of the state from bit `origin` on, kept where `unknown` is set and zero elsewhere, xor `flipped`.
#[derive(Clone, Copy)]
struct Word {
    unknown: u64,
    flipped: u64,
    origin: i64,
}

impl Word {
    fn of(value: u64) -> Self {
        Self { unknown: 0, flipped: value, origin: 0 }
    }

    /// Its value, or else the first bit of the state that it depends on.
    fn known(self) -> Result<u64, PathEnd> {
        if self.unknown == 0 {
            return Ok(self.flipped);
        }
        Err(PathEnd::Needs((self.origin + i64::from(self.unknown.trailing_zeros())) as usize))
    }
}

/// Why a run does not go on.
enum PathEnd {
    /// The move is legal, and flips these bits.
    Flips(Vec<u64>),
    Exit(Exit),
    Needs(usize),
    /// The code does something that no mask can.
    Beyond,
}

struct SymbolicRun {
    /// The words of each register.
    values: Vec<Vec<Word>>,
    state: Reg,
}

impl SymbolicRun {
    fn words(&self, operand: Operand) -> Result<Vec<Word>, PathEnd> {
        match operand {
            Operand::Const(value) => Ok(vec![Word::of(value)]),
            Operand::Reg(reg) => Ok(self.values[reg].clone()),
            Operand::Table(_) => Err(PathEnd::Beyond),
        }
    }

    fn statements(&mut self, body: &[Stmt]) -> Result<(), PathEnd> {
        for stmt in body {
            match stmt {
                Stmt::Let(reg, op) => self.values[*reg] = self.operation(op)?,
                Stmt::Set(reg, value) => self.values[*reg] = self.words(*value)?,
                Stmt::If(test, body) if self.holds(*test)? => self.statements(body)?,
                Stmt::If(..) | Stmt::Declare(_) | Stmt::Mark(_) => {}
                Stmt::Block(label, body) => match self.statements(body) {
                    Err(PathEnd::Exit(Exit::Break(to))) if to == *label => {}
                    other => other?,
                },
                Stmt::Exit(Exit::Return(results)) => return self.give(results[0]),
                Stmt::Exit(exit) => return Err(PathEnd::Exit(exit.clone())),
                _ => return Err(PathEnd::Beyond),
            }
        }
        Ok(())
    }

    /// Ends the run, if each bit of the new state is known from the same bit of the old.
    fn give(&self, state: Operand) -> Result<(), PathEnd> {
        let mut flipped = Vec::new();
        for (new, old) in self.words(state)?.into_iter().zip(&self.values[self.state]) {
            flipped.push(bitwise(Opcode::Xor, new, *old)?.known()?);
        }
        Err(PathEnd::Flips(flipped))
    }

    fn holds(&self, Test { comparison, left, right, .. }: Test) -> Result<bool, PathEnd> {
        let (left, right) = (self.words(left)?[0], self.words(right)?[0]);
        let differ = (left.flipped ^ right.flipped) & !(left.unknown | right.unknown) != 0;
        if differ && matches!(comparison, Comparison::Eq | Comparison::Ne) {
            return Ok(comparison == Comparison::Ne);
        }
        let order = (left.known()? as i64).cmp(&(right.known()? as i64));
        Ok(match comparison {
            Comparison::Eq => order.is_eq(),
            Comparison::Ne => order.is_ne(),
            Comparison::Lt => order.is_lt(),
            Comparison::Le => order.is_le(),
            Comparison::Gt => order.is_gt(),
            Comparison::Ge => order.is_ge(),
        })
    }

    fn operation(&self, Op { code, operands }: &Op) -> Result<Vec<Word>, PathEnd> {
        let mut words = Vec::new();
        for &operand in operands {
            words.append(&mut self.words(operand)?);
        }
        let word = match (code, &operands[..]) {
            (Opcode::Copy | Opcode::Array, _) => return Ok(words),
            (Opcode::Word, &[_, Operand::Const(at)]) => words[at as usize],
            (Opcode::And | Opcode::Or | Opcode::Xor, _) => bitwise(*code, words[0], words[1])?,
            (Opcode::Shl | Opcode::Shr, &[_, Operand::Const(by)]) => {
                let shift = |bits| if *code == Opcode::Shl { bits << by } else { bits >> by };
                let origin = words[0].origin + if *code == Opcode::Shl { -(by as i64) } else { by as i64 };
                Word { unknown: shift(words[0].unknown), flipped: shift(words[0].flipped), origin }
            }
            _ if code.apply([1; 4]).is_none() => return Err(PathEnd::Beyond),
            _ => {
                let mut known = [0; 4];
                for (known, word) in known.iter_mut().zip(words) {
                    *known = word.known()?;
                }
                Word::of(code.apply(known).ok_or(PathEnd::Beyond)?)
            }
        };
        Ok(vec![word])
    }
}

fn bitwise(code: Opcode, a: Word, b: Word) -> Result<Word, PathEnd> {
    if a.origin != b.origin && a.unknown != 0 {
        b.known()?;
    }
    // Each bit of the result depends on one bit of the state at most, so two values of the state tell it all.
    let at = |state: u64| {
        code.apply([state & a.unknown ^ a.flipped, state & b.unknown ^ b.flipped, 0, 0]).ok_or(PathEnd::Beyond)
    };
    Ok(Word {
        unknown: at(0)? ^ at(u64::MAX)?,
        flipped: at(0)?,
        origin: if a.unknown == 0 { b.origin } else { a.origin },
    })
}
