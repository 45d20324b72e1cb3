//! The interpreter's loop.
//!
//! Cargo builds this without optimisation, where each iterator, range and small function is a real call. So it is
//! written with plain loops and indexes into slices, and must stay so.

use solver_core::code::{decode, encode};
use solver_core::{bits, call_stack, lanes};
use solver_model::rules::Type;

use super::program::{Action, Instruction, ORDINAL, Program, Rare};
use super::{Machine, Successors};
use crate::plan::{Opcode, Piece, SiteId, recode};

/// The work of an operation that has no action of its own, beyond that of any instruction.
const RARE_WORK: u64 = 4;
/// That of taking a collection to or from its code.
const CODING_WORK: u64 = 200;

/// Up to this many words are copied faster one by one.
pub const FEW_WORDS: usize = 8;

/// Why the loop ended.
pub enum Halt {
    /// With the result at this place.
    Yes(usize),
    No,
    Inadmissible,
    Fault(SiteId, u64),
    OutOfWork,
    /// There is no room for another successor.
    OutOfRoom,
    /// With a request to the oracle, and the place of the next instruction.
    Ask(usize, usize),
}

impl Machine {
    /// Runs from `pc`. With `out`, it goes on through all later moves and appends their successors.
    pub(super) fn run(&mut self, mut pc: usize, out: Option<&mut Successors>) -> Halt {
        let Program { code, rare, memory, .. } = &mut self.program;
        let (code, rare, m, returns): (&[_], &[_], &mut [_], &mut [_]) = (code, rare, memory, &mut self.returns);
        let (stepping, mut no_len) = (out.is_none(), 0);
        let (len, moves, costs, states): (_, &mut [_], &mut [_], &mut [_]) = match out {
            Some(out) => (&mut out.len, &mut out.moves, &mut out.costs, &mut out.states),
            None => (&mut no_len, &mut [], &mut [], &mut []),
        };
        let (words, limit, mut work, mut depth, mut saved) = (self.words, self.work_limit, self.work, 0, 0);
        let mut roomier = None;
        let halt = loop {
            let i = &code[pc];
            pc += 1;
            work += 1;
            match i.action {
                Action::Copy => m[i.to] = m[i.a],
                Action::Add => m[i.to] = m[i.a].wrapping_add(m[i.b]),
                Action::Sub => m[i.to] = m[i.a].wrapping_sub(m[i.b]),
                Action::Mul => m[i.to] = m[i.a].wrapping_mul(m[i.b]),
                Action::MulAdd => m[i.to] = m[i.a].wrapping_mul(m[i.b]).wrapping_add(m[i.c]),
                Action::And => m[i.to] = m[i.a] & m[i.b],
                Action::Or => m[i.to] = m[i.a] | m[i.b],
                Action::Xor => m[i.to] = m[i.a] ^ m[i.b],
                Action::Shl => m[i.to] = bits::shl(m[i.a], m[i.b]),
                Action::Shr => m[i.to] = bits::shr(m[i.a], m[i.b]),
                Action::ShrAnd => m[i.to] = bits::shr(m[i.a], m[i.b]) & m[i.c],
                Action::ShlAnd => m[i.to] = bits::shl(m[i.a], m[i.b]) & m[i.c],
                Action::ShlAndZeros => m[i.to] = (bits::shl(m[i.a], m[i.b]) & m[i.c]).trailing_zeros() as u64,
                Action::ShlOr => m[i.to] = bits::shl(m[i.a], m[i.b]) | m[i.c],
                Action::ShlXor => m[i.to] = bits::shl(m[i.a], m[i.b]) ^ m[i.c],
                Action::Find => {
                    m[i.to] = lanes::find(m[i.a], m[i.b], m[i.c], m[i.d]);
                    work += 2;
                }
                Action::Div => m[i.to] = m[i.a] / m[i.b],
                Action::Rem => m[i.to] = m[i.a] % m[i.b],
                Action::Min => m[i.to] = if (m[i.a] as i64) < m[i.b] as i64 { m[i.a] } else { m[i.b] },
                Action::Max => m[i.to] = if (m[i.a] as i64) < m[i.b] as i64 { m[i.b] } else { m[i.a] },
                Action::Equal => m[i.to] = (m[i.a] == m[i.b]) as u64,
                Action::TrailingZeros => m[i.to] = m[i.a].trailing_zeros() as u64,
                Action::Get => (m[i.to], work) = (bits::get(&m[i.a..i.d], m[i.b], m[i.c]), work + 3),
                Action::NextSet => {
                    m[i.to] = bits::next_set(&m[i.a..i.d], m[i.b]);
                    work += (i.d - i.a) as u64;
                }
                Action::Jump => pc = i.to,
                Action::JumpEq => pc = if m[i.a] == m[i.b] { i.to } else { pc },
                Action::JumpNe => pc = if m[i.a] != m[i.b] { i.to } else { pc },
                Action::JumpLt => pc = if (m[i.a] as i64) < m[i.b] as i64 { i.to } else { pc },
                Action::JumpLe => pc = if m[i.a] as i64 <= m[i.b] as i64 { i.to } else { pc },
                Action::JumpBitsEq => pc = if m[i.a] & m[i.c] == m[i.b] { i.to } else { pc },
                Action::JumpBitsNe => pc = if m[i.a] & m[i.c] != m[i.b] { i.to } else { pc },
                Action::JumpBitsLt => pc = if m[i.a] & m[i.c] < m[i.b] { i.to } else { pc },
                Action::JumpBitsGe => pc = if m[i.a] & m[i.c] >= m[i.b] { i.to } else { pc },
                Action::Repeat | Action::Call if work > limit => break Halt::OutOfWork,
                Action::Repeat => pc = i.to,
                Action::Call => (returns[depth], depth, pc) = (pc, depth + 1, i.to),
                Action::Return => (depth, pc) = (depth - 1, returns[depth - 1] + i.a),
                Action::Spend if m[i.a] == 0 => break Halt::Fault(SiteId(i.b), 0),
                Action::Spend => m[i.a] -= 1,
                Action::Arrive | Action::Offer if stepping => break Halt::Yes(i.a),
                Action::Arrive => {}
                Action::Offer if *len == moves.len() => break Halt::OutOfRoom,
                Action::Offer => {
                    let (place, mut word) = (*len, 0);
                    moves[place] = m[i.c] + m[ORDINAL];
                    if i.b != 0 {
                        costs[place] = m[i.b] as u32;
                    }
                    if words > FEW_WORDS {
                        states[place * words..(place + 1) * words].copy_from_slice(&m[i.a..i.a + words]);
                        word = words;
                    }
                    while word < words {
                        states[place * words + word] = m[i.a + word];
                        word += 1;
                    }
                    (*len, pc) = (place + 1, i.to);
                }
                Action::Refuse if stepping => break Halt::Inadmissible,
                Action::Refuse => pc = i.to,
                Action::NextOrdinal if m[ORDINAL] + 1 < m[i.a] => (m[ORDINAL], pc) = (m[ORDINAL] + 1, i.to),
                Action::NextOrdinal => m[ORDINAL] = 0,
                Action::CopyWords => work += copy_words(m, i.to, i.a, i.b),
                Action::Rare => work += RARE_WORK + run_rare(&rare[i.a], i.to, m, &self.maps, &self.types),
                Action::Save => {
                    self.stack.truncate(saved);
                    self.stack.extend_from_slice(&m[i.a..i.b]);
                    (saved, work) = (saved + i.b - i.a, work + 2 * RARE_WORK + (i.b - i.a) as u64 / 16);
                }
                Action::Restore => {
                    saved -= i.b - i.a;
                    m[i.a..i.b].copy_from_slice(&self.stack[saved..saved + i.b - i.a]);
                    work += 2 * RARE_WORK + (i.b - i.a) as u64 / 16;
                }
                Action::Push => (m[i.a + m[i.b] as usize], m[i.b]) = (m[i.c], m[i.b] + 1),
                Action::Pop => (m[i.to], m[i.b]) = (m[i.a + m[i.b] as usize - 1], m[i.b] - 1),
                Action::PushArray | Action::PopArray => work += 4 * RARE_WORK + move_array(m, i),
                Action::SetRoomier => roomier = if i.a == 0 { None } else { Some((i.to, depth)) },
                Action::Outgrow => match roomier {
                    Some(start) => ((pc, depth), saved) = (start, 0),
                    None => break Halt::Fault(SiteId(i.a), 0),
                },
                Action::Fault => break Halt::Fault(SiteId(i.a), m[i.b]),
                Action::Ask => break Halt::Ask(i.a, pc),
                Action::No => break Halt::No,
                Action::Yes => break Halt::Yes(i.a),
            }
        };
        self.work = work;
        halt
    }
}

/// Copies words, and gives the work that took.
#[inline(always)]
fn copy_words(m: &mut [u64], to: usize, from: usize, words: usize) -> u64 {
    if words > FEW_WORDS {
        m.copy_within(from..from + words, to);
        return RARE_WORK + words as u64 / 16;
    }
    let mut word = 0;
    while word < words {
        m[to + word] = m[from + word];
        word += 1;
    }
    words as u64 / 2
}

/// Pushes or pops an array, and gives the work that grows with it.
fn move_array(m: &mut [u64], i: &Instruction) -> u64 {
    let (mut top, at) = (m[i.b], if i.action == Action::PushArray { i.c } else { i.to });
    let [stack, array] = m.get_disjoint_mut([i.a..i.b, at..at + i.d]).expect("the height follows the stack");
    if i.action == Action::PushArray {
        call_stack::push_array(stack, &mut top, array);
    } else {
        array.fill(0);
        call_stack::pop_array(stack, &mut top, array);
    }
    m[i.b] = top;
    i.d as u64 / 2
}

/// Carries an operation out, and gives the work that grows with its operands.
fn run_rare(rare: &Rare, to: usize, m: &mut [u64], maps: &[Vec<Piece>], types: &[Type]) -> u64 {
    let at = &rare.operands;
    let (a, b, c, d, e) = (m[at[0].0], m[at[1].0], m[at[2].0], m[at[3].0], m[at[4].0]);
    if let Some(word) = rare.code.apply([a, b, c, d]) {
        m[to] = word;
        return if matches!(rare.code, Opcode::Reverse) { c } else { 0 };
    }
    let words = (at[0].1 - at[0].0) as u64;
    let (word, work) = match rare.code {
        Opcode::Recode(map) => (recode(&maps[map.0], a as i64).map_or(b, |code| code as u64), 2),
        Opcode::Encode(ty) => (encode(types[ty].layout(), &m[at[0].0..at[0].1], 0), CODING_WORK),
        Opcode::Decode(ty) => {
            m[to..to + rare.words].fill(0);
            decode(types[ty].layout(), a, &mut m[to..to + rare.words], 0);
            return CODING_WORK;
        }
        Opcode::Put | Opcode::Splice => {
            let work = if to == at[0].0 { 0 } else { copy_words(m, to, at[0].0, rare.words) };
            if matches!(rare.code, Opcode::Put) {
                bits::put(&mut m[to..to + rare.words], b, c, d);
                return work + 4;
            }
            let [target, source] =
                m.get_disjoint_mut([to..to + rare.words, at[2].0..at[2].1]).expect("registers lie apart");
            bits::copy(target, b, source, d, e);
            return work + 24 + e / 8;
        }
        code => {
            let array = &m[at[0].0..at[0].1];
            match code {
                Opcode::Same => (bits::same(array, b, &m[at[2].0..at[2].1], d, e), 4 + e / 12),
                Opcode::FindIn => {
                    let found = lanes::find_in(array, b, c, d, e, m[at[5].0]);
                    (found, 6 + found.saturating_sub(e) * c / 12)
                }
                Opcode::CountIn => (lanes::count_in(array, b, c, d, e), 6 + e * c / 8),
                Opcode::Rank => (lanes::rank(array, b, c, d), 3 * d),
                _ => (lanes::total(array, b), words * (3 + 2 * b)),
            }
        }
    };
    m[to] = word;
    work
}
