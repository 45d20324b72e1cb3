//! The operations of a plan, on words whose bits are functions of the state.

use std::rc::Rc;

use solver_core::bits::width_of;
use solver_core::code::{decode, encode};

use super::bdd::{Bdd, Bit, FALSE, TRUE};
use crate::plan::{Arithmetic, Comparison, Opcode, Plan, recode};

#[derive(Clone, PartialEq)]
pub enum Word {
    Known(u64),
    /// The lowest first, without the zeros that end it. One is no constant.
    Bits(Rc<Vec<Bit>>),
}

use Word::{Bits, Known};

/// An array, or one word.
pub type Value = Vec<Word>;

/// What is wanted of a result: so many words and, if it is a count, no need to go past a `ceiling`.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub words: usize,
    pub ceiling: Option<u64>,
}

impl Word {
    pub fn of(len: u64, bit_at: &mut dyn FnMut(u64) -> Bit) -> Self {
        let (mut bits, mut known, mut all, mut at, mut used) = (vec![FALSE; len as usize], 0, FALSE, 0, 0);
        while at < len {
            let bit = bit_at(at);
            if bit != FALSE {
                (bits[at as usize], known, all, used) = (bit, known | 1 << at, all | bit, at + 1);
            }
            at += 1;
        }
        bits.truncate(used as usize);
        if all <= TRUE { Known(known) } else { Bits(Rc::new(bits)) }
    }

    pub fn len(&self) -> u64 {
        match self {
            Known(word) => width_of(*word).into(),
            Bits(bits) => bits.len() as u64,
        }
    }

    pub fn bit(&self, at: u64) -> Bit {
        match self {
            Known(word) if at < 64 => (*word >> at) as Bit & 1,
            Bits(bits) if at < bits.len() as u64 => bits[at as usize],
            _ => FALSE,
        }
    }
}

pub fn bit(value: &[Word], at: u64) -> Bit {
    if at / 64 < value.len() as u64 { value[at as usize / 64].bit(at % 64) } else { FALSE }
}

pub fn get(value: &[Word], at: u64, width: u64) -> Word {
    Word::of(width.min(64), &mut |offset| bit(value, at.saturating_add(offset)))
}

fn copy(mut value: Value, at: u64, source: &[Word], from: u64, size: u64) -> Value {
    for place in at / 64..at.saturating_add(size).div_ceil(64).min(value.len() as u64) {
        let old = value[place as usize].clone();
        value[place as usize] = Word::of(64, &mut |offset| match (64 * place + offset).wrapping_sub(at) {
            inside if inside < size => bit(source, from.saturating_add(inside)),
            _ => old.bit(offset),
        });
    }
    value
}

/// The operands that an operation needs to know, as a bit for each place.
fn needed(code: Opcode) -> u32 {
    use Arithmetic::{Add, Sub};
    use Opcode::*;
    match code {
        Copy | Scratch | Word | Array | Min | Max | Equal | And | Or | Xor | CountOnes | TrailingZeros => 0,
        Natural(Add | Sub) | Signed(Add | Sub) | Overflows(Add | Sub) => 0,
        Shl | Shr | ShlAny | ShrAny | NextSet | Total => 0b10,
        Get | Reverse | Put => 0b110,
        Find | Count | Rank => 0b1010,
        Same | Splice => 0b11010,
        FindIn | CountIn => 0b110110,
        _ => u32::MAX,
    }
}

impl Bdd {
    pub fn choose_value(&mut self, test: Bit, yes: &[Word], no: &[Word]) -> Value {
        let mut value = yes.to_vec();
        for (yes, no) in value.iter_mut().zip(no) {
            if yes != no {
                *yes = self.bitwise(yes, no, &mut |this, a, b| this.choose(test, a, b));
            }
        }
        value
    }

    fn bitwise(&mut self, a: &Word, b: &Word, join: &mut dyn FnMut(&mut Self, Bit, Bit) -> Bit) -> Word {
        let len = a.len().max(b.len());
        self.fuel = self.fuel.saturating_sub(len as u32 / 16);
        Word::of(len, &mut |at| join(self, a.bit(at), b.bit(at)))
    }

    fn add(&mut self, a: &Word, b: &Word, subtracts: bool) -> Word {
        let mut carry = FALSE;
        Word::of(if subtracts { 64 } else { (a.len().max(b.len()) + 1).min(64) }, &mut |at| {
            let differ = self.xor(a.bit(at), b.bit(at));
            let sum = self.xor(carry, differ);
            let (yes, no) = if subtracts { (b.bit(at), carry) } else { (carry, b.bit(at)) };
            carry = self.choose(differ, yes, no);
            sum
        })
    }

    /// Whether two words compare so, as signed numbers.
    pub fn compare(&mut self, comparison: Comparison, a: &Word, b: &Word) -> Bit {
        use Comparison::{Eq, Ge, Gt, Le, Lt, Ne};
        let (if_less, mut holds, if_greater) = match comparison {
            Eq => (FALSE, TRUE, FALSE),
            Ne => (TRUE, FALSE, TRUE),
            Lt => (TRUE, FALSE, FALSE),
            Le => (TRUE, TRUE, FALSE),
            Gt => (FALSE, FALSE, TRUE),
            Ge => (FALSE, TRUE, TRUE),
        };
        if let (&Known(a), &Known(b)) = (a, b) {
            return [if_greater, if_less, holds][if a == b { 2 } else { usize::from((a as i64) < b as i64) }];
        }
        for at in 0..a.len().max(b.len()) {
            let (a, b) = if at == 63 { (b.bit(at), a.bit(at)) } else { (a.bit(at), b.bit(at)) };
            let (if_set, if_clear) = (self.choose(b, holds, if_greater), self.choose(b, if_less, holds));
            holds = self.choose(a, if_set, if_clear);
        }
        holds
    }

    /// The result of an operation, in the states where `live` holds.
    pub fn apply(&mut self, plan: &Plan, code: Opcode, operands: &mut [Value], wanted: Wanted, live: Bit) -> Value {
        let (needed, mut known, mut are_known) = (needed(code), [0; 6], true);
        for place in 0..operands.len().min(known.len()) {
            for word in 0..if needed >> place & 1 == 1 { operands[place].len() } else { 1 } {
                match operands[place][word].clone() {
                    Known(value) => known[place] = value,
                    Bits(_) if needed >> place & 1 == 0 => are_known = false,
                    unknown => {
                        let mut case = |this: &mut Self, value, live| {
                            operands[place][word] = Known(value);
                            this.apply(plan, code, operands, wanted, live)
                        };
                        let value = self.by_cases(&unknown, unknown.len(), 0, live, &mut case);
                        operands[place][word] = unknown;
                        return value;
                    }
                }
            }
        }
        let ([a, b, c, d, e, _], Wanted { words, ceiling }) = (known, wanted);
        if are_known && let Some(word) = code.apply([a, b, c, d]) {
            return vec![Known(word)];
        }
        match code {
            Opcode::Copy => operands[0].clone(),
            Opcode::Scratch => vec![Known(0); words],
            Opcode::Array => operands.concat(),
            Opcode::Put => copy(operands[0].clone(), b, &operands[3], 0, c),
            Opcode::Splice => copy(operands[0].clone(), b, &operands[2], d, e),
            Opcode::Decode(ty) => {
                let mut value = vec![0; words];
                decode(plan.types[ty].layout(), a.min(plan.types[ty].count() - 1), &mut value, 0);
                value.into_iter().map(Known).collect()
            }
            Opcode::Encode(ty) => {
                let value = operands[0].iter().map(|word| if let Known(word) = *word { word } else { 0 });
                vec![Known(encode(plan.types[ty].layout(), &value.collect::<Vec<_>>(), 0))]
            }
            Opcode::Recode(map) => vec![Known(recode(&plan.maps[map.0], a as i64).map_or(b, |code| code as u64))],
            _ => vec![self.word(code, operands, known, ceiling)],
        }
    }

    /// Joins what `case` gives for each value that `word` can have. Its bits from `end` on are those of `value`.
    fn by_cases(
        &mut self,
        word: &Word,
        end: u64,
        value: u64,
        live: Bit,
        case: &mut dyn FnMut(&mut Self, u64, Bit) -> Value,
    ) -> Value {
        self.fuel = self.fuel.saturating_sub(1);
        let Some(at) = end.checked_sub(1) else { return case(self, value, live) };
        let (if_set, if_clear) = (self.and(word.bit(at), live), self.choose(word.bit(at), FALSE, live));
        if if_set == FALSE || self.fuel == 0 {
            return self.by_cases(word, at, value, live, case);
        }
        let set = self.by_cases(word, at, value | 1 << at, if_set, case);
        if if_clear == FALSE {
            return set;
        }
        let clear = self.by_cases(word, at, value, if_clear, case);
        self.choose_value(word.bit(at), &set, &clear)
    }

    /// An operation that gives a word, some of whose operands are not known.
    fn word(&mut self, code: Opcode, operands: &[Value], [_, b, c, d, e, f]: [u64; 6], ceiling: Option<u64>) -> Word {
        let (array, x, y) = (&operands[0], &operands[0][0], &operands[operands.len().min(2) - 1][0]);
        let end = 64 * array.len() as u64;
        let (at, width, sought, lanes) = match code {
            Opcode::Word => return array[b as usize].clone(),
            Opcode::Get => return get(array, b, c),
            Opcode::Shr | Opcode::ShrAny => return get(array, b, x.len().saturating_sub(b)),
            Opcode::Shl | Opcode::ShlAny => {
                return Word::of(x.len().saturating_add(b).min(64), &mut |at| x.bit(at.wrapping_sub(b)));
            }
            Opcode::Reverse => return Word::of(b * c, &mut |at| x.bit((c - 1 - at / b) * b + at % b)),
            Opcode::And => return self.bitwise(x, y, &mut Self::and),
            Opcode::Or => return self.bitwise(x, y, &mut Self::or),
            Opcode::Xor => return self.bitwise(x, y, &mut Self::xor),
            Opcode::Natural(operator) | Opcode::Signed(operator) => return self.add(x, y, operator == Arithmetic::Sub),
            Opcode::Overflows(operator) => {
                let sign = self.add(x, y, operator == Arithmetic::Sub).bit(63);
                let (changed, differ) = (self.xor(sign, x.bit(63)), self.xor(x.bit(63), y.bit(63)));
                let (yes, no) = if operator == Arithmetic::Sub { (changed, FALSE) } else { (FALSE, changed) };
                return Word::of(1, &mut |_| self.choose(differ, yes, no));
            }
            Opcode::Equal => return Word::of(1, &mut |_| self.compare(Comparison::Eq, x, y)),
            Opcode::Min | Opcode::Max => {
                let takes_x = self.compare(if code == Opcode::Min { Comparison::Lt } else { Comparison::Gt }, x, y);
                return self.bitwise(x, y, &mut |this, a, b| this.choose(takes_x, a, b));
            }
            Opcode::Same => {
                let same = (0..e.min(end)).fold(TRUE, |same, offset| {
                    let differ = self.xor(bit(array, b + offset), bit(&operands[2], d + offset));
                    self.choose(differ, FALSE, same)
                });
                return Word::of(1, &mut |_| same);
            }
            Opcode::CountOnes | Opcode::TrailingZeros => (0, 1, &Known(1), 0..64),
            Opcode::NextSet => (0, 1, &Known(1), b..end),
            Opcode::Total => (0, b, x, 0..end / b),
            Opcode::Find => (0, b, &operands[2][0], d..64 / b),
            Opcode::Count | Opcode::Rank => (0, b, &operands[2][0], 0..d.min(end)),
            Opcode::FindIn => (b, c, &operands[3][0], e..f.min(end)),
            Opcode::CountIn => (b, c, &operands[3][0], 0..e.min(end)),
            _ => unreachable!("the other operations need to know every operand"),
        };
        let finds = matches!(code, Opcode::TrailingZeros | Opcode::NextSet | Opcode::Find | Opcode::FindIn);
        let mut result = Known(if finds { lanes.end } else { 0 });
        for turn in lanes.clone() {
            let place = if finds { lanes.end - 1 - (turn - lanes.start) } else { turn };
            let lane = get(array, at + place * width, width);
            result = if code == Opcode::Total {
                self.add(&result, &lane, false)
            } else {
                let is =
                    self.compare(if code == Opcode::Rank { Comparison::Lt } else { Comparison::Eq }, &lane, sought);
                match finds {
                    true => self.bitwise(&Known(place), &result, &mut |this, a, b| this.choose(is, a, b)),
                    false => {
                        let has_room = ceiling.map_or(TRUE, |most| self.compare(Comparison::Lt, &result, &Known(most)));
                        let adds = self.and(is, has_room);
                        self.add(&result, &Word::of(1, &mut |_| adds), false)
                    }
                }
            };
        }
        result
    }
}
