//! How deep a recursion goes and how long its runs grow, from what lowering sees at its calls and results.
//!
//! Depth comes from a *measure* of the arguments that falls at each call. A result is bounded by a [`Line`] over the
//! total length of the arguments. In `s.a e.r = <F e.r> s.a`, if `<F e.r>` is no longer than `e.r`, then the result
//! is no longer than the argument; so by induction it never is.
//!
//! These figures only size the room. Where plain bounds do not show that a run fits, the code still tests it.

use solver_core::bits::width_of;
use solver_model::rules::Kind;

use super::room::counted;
use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::values::items::{Item, Shape};
use crate::lower::values::store::Cell;
use crate::plan::{Arithmetic, Op, Opcode, Operand, Reg};

/// Measures are made of this many of a function's lengths, and as many of its numbers.
const MEASURED: usize = 5;

/// A bound past any room.
const ENDLESS: i128 = 1 << 40;

/// The lengths and the numbers among the arguments of a call.
#[derive(Clone, Default)]
pub struct Sizes {
    pub total: Linear,
    lengths: Vec<Linear>,
    numbers: Vec<Linear>,
}

impl Sizes {
    /// What may fall at each call. The same place means the same measure in every function.
    fn measures(&self) -> Vec<Option<Linear>> {
        let padded = |sizes: &[Linear]| (0..MEASURED).map(|at| sizes.get(at).cloned()).collect::<Vec<_>>();
        let (lengths, numbers) = (padded(&self.lengths), padded(&self.numbers));
        let mut measures = [&[Some(self.total.clone()), Some(Linear::default())], &lengths[..], &numbers].concat();
        // An index rises toward a limit.
        for place in 1..measures.len() {
            let limit = measures[place].clone();
            measures.extend(numbers.iter().map(|index| Some(limit.as_ref()? - index.as_ref()?)));
        }
        measures
    }
}

/// A length is at most `slope` times the total length of the arguments, plus `offset`.
#[derive(Clone, Copy)]
pub struct Line {
    slope: i128,
    offset: i128,
}

impl Line {
    pub fn at(self, total: u64) -> u64 {
        (self.slope * i128::from(total) + self.offset).clamp(0, ENDLESS) as u64
    }
}

/// The bound on the length that a call gave, in a register.
#[derive(Clone)]
pub enum ResultBound {
    Known(Linear),
    /// It is the bound being sought, for arguments of this total length.
    Recursive(Linear),
}

/// A call from one function of a cycle to another.
struct CycleCall {
    from: usize,
    to: usize,
    /// For each measure: the least by which it falls, and its bounds before the call.
    falls: Vec<Option<(i128, Bounds)>>,
}

/// What has been seen of a function, or of a cycle of them.
#[derive(Default)]
pub struct Growth {
    edges: Vec<CycleCall>,
    /// The most by which a call raises the total length of the arguments.
    gain: i128,
    /// For slopes 0 and 1, each result: how many recursive results it holds, and how far the rest is above the line.
    results: [Vec<(i128, i128)>; 2],
}

impl Growth {
    /// The most calls that can be in progress at once, in a cycle of `members` functions.
    pub fn depth(&self, members: usize) -> Option<u64> {
        let (mut edges, mut depth): (Vec<_>, _) = (self.edges.iter().collect(), members as i128);
        // A measure need not fall at every call, if another bounds the calls in between.
        while has_cycle(&edges) {
            let measures = 0..edges[0].falls.len();
            let (steps, measure) = measures.filter_map(|measure| Some((steps(&edges, measure)?, measure))).min()?;
            edges.retain(|edge| matches!(edge.falls[measure], Some((0, _))));
            depth = depth.saturating_mul(steps.saturating_add(1));
        }
        (depth < ENDLESS).then_some(depth as u64)
    }

    /// The most that the lengths of the arguments can come to, if they begin at `total`.
    pub fn arguments(&self, total: u64, depth: Option<u64>) -> u64 {
        let calls = depth.map_or(ENDLESS, i128::from);
        Line { slope: 1, offset: self.gain.min(ENDLESS) * calls }.at(total)
    }

    /// Whether no result holds that of a recursive call.
    pub fn is_plain(&self) -> bool {
        self.results.iter().flatten().all(|&(calls, _)| calls == 0)
    }

    /// The lines that bound every result.
    pub fn lines(&self, depth: Option<u64>) -> [Line; 2] {
        [0, 1].map(|slope| Line { slope: slope as i128, offset: offset(&self.results[slope], depth) })
    }
}

/// The line that is lowest at `total`. One that slopes says more about shorter arguments.
pub fn lowest([flat, sloping]: [Line; 2], total: u64) -> Line {
    if sloping.at(total) <= flat.at(total) { sloping } else { flat }
}

/// How often a measure can fall, if it falls at some of `edges` and rises at none.
fn steps(edges: &[&CycleCall], measure: usize) -> Option<i128> {
    let mut falling: Option<(i128, Bounds)> = None;
    for edge in edges {
        let (fall, bounds) = edge.falls[measure].filter(|&(fall, _)| fall >= 0)?;
        if fall > 0 {
            falling = Some(falling.map_or((fall, bounds), |(least, all)| (least.min(fall), all.hull(bounds))));
        }
    }
    falling.map(|(fall, bounds)| bounds.high.saturating_sub(bounds.low) / fall + 1)
}

fn has_cycle(edges: &[&CycleCall]) -> bool {
    let mut edges = edges.to_vec();
    loop {
        let (before, mut calls) = (edges.len(), vec![false; edges.iter().map(|it| it.from + 1).max().unwrap_or(0)]);
        edges.iter().for_each(|edge| calls[edge.from] = true);
        edges.retain(|edge| calls.get(edge.to) == Some(&true));
        if edges.len() == before {
            return before > 0;
        }
    }
}

/// The least offset that bounds `results`, through `depth` calls.
fn offset(results: &[(i128, i128)], depth: Option<u64>) -> i128 {
    let next = |offset: i128| results.iter().map(|(calls, excess)| calls * offset + excess).fold(offset, i128::max);
    let base = results.iter().filter(|(calls, _)| *calls == 0).map(|&(_, excess)| excess).max().unwrap_or(0);
    let depth = depth.map_or(ENDLESS, i128::from);
    if results.iter().all(|(calls, _)| *calls <= 1) {
        return (base + (next(base) - base) * depth).min(ENDLESS);
    }
    let mut offset = base;
    for _ in 0..depth {
        if next(offset) == offset {
            break;
        }
        offset = if offset < 1 << 16 { next(offset) } else { return ENDLESS };
    }
    offset.min(ENDLESS)
}

impl Lowerer<'_> {
    pub(super) fn sizes_of(&mut self, cells: &[Cell], terms: &[Vec<Item>]) -> Sizes {
        let mut sizes = Sizes::default();
        for (cell, items) in cells.iter().zip(terms) {
            if let Some(terms) = counted(cell, items) {
                let len = self.len(terms);
                sizes.total = &sizes.total + &len;
                sizes.lengths.push(len);
            } else {
                sizes.numbers.extend(self.number_of(cell, items).map(|number| self.as_sum(number)));
            }
        }
        sizes
    }

    /// A sum that had to be tested for overflow is a register of its own. This gives the sum again.
    fn as_sum(&self, number: Linear) -> Linear {
        let (0, &[(reg, 1)]) = (number.constant, &number.terms[..]) else { return number };
        let Some(Op { code: Opcode::Natural(operator) | Opcode::Signed(operator), operands }) =
            self.code.scope.definition(Operand::Reg(reg))
        else {
            return number;
        };
        match operator {
            Arithmetic::Add => &Linear::from(operands[0]) + &operands[1].into(),
            Arithmetic::Sub => &Linear::from(operands[0]) - &operands[1].into(),
            _ => number,
        }
    }

    /// The value of an argument that is one number.
    pub(super) fn number_of(&mut self, cell: &Cell, items: &[Item]) -> Option<Linear> {
        match items {
            [Item { shape: Shape::Atom(atom), .. }] if atom.kind == Kind::Number && cell.repeated.is_none() => {
                Some(self.value(atom))
            }
            _ => None,
        }
    }

    /// Notes a call between the members of a cycle at the places `from` and `to`.
    pub(super) fn note_call(&self, growth: &mut Growth, (from, own): (usize, &Sizes), (to, passed): (usize, &Sizes)) {
        let fall = |(before, after): (Option<Linear>, Option<Linear>)| {
            let (before, after) = (before?, after?);
            let fall = self.most_of(&(&after - &before)).saturating_neg();
            Some((fall, self.code.scope.bounds(&before)))
        };
        let mut falls: Vec<_> = own.measures().into_iter().zip(passed.measures()).map(fall).collect();
        falls.extend((0..MEASURED).map(|at| self.digits_lost(own.numbers.get(at)?, passed.numbers.get(at)?)));
        growth.gain = growth.gain.max(self.most_of(&(&passed.total - &own.total)));
        growth.edges.push(CycleCall { from, to, falls });
    }

    /// The fall in the binary digits of a number that is kept or divided.
    fn digits_lost(&self, before: &Linear, after: &Linear) -> Option<(i128, Bounds)> {
        let bounds = self.code.scope.bounds(before).meet(Bounds::WORD);
        let digits = Bounds::new(1, width_of(bounds.high as u64));
        let (0, &[(quotient, 1)]) = (after.constant, &after.terms[..]) else { return None };
        match self.code.scope.definition(Operand::Reg(quotient)) {
            _ if before == after => Some((0, digits)),
            Some(Op { code: Opcode::Natural(Arithmetic::Div), operands }) if bounds.low > 0 => {
                let halves = Linear::from(operands[0]) == *before && self.code.scope.bounds_of(operands[1]).low > 1;
                halves.then_some((1, digits))
            }
            _ => None,
        }
    }

    /// Notes a result of length `len`, for arguments of length `total`.
    pub(super) fn note_result(&self, growth: &mut Growth, len: &Linear, total: &Linear) {
        for slope in [0, 1] {
            let (bound, calls) = self.expanded(len, Some(slope));
            let excess = self.code.scope.bounds(&(&bound - &(total * slope))).high.clamp(-ENDLESS, ENDLESS);
            growth.results[slope as usize].push((calls.min(ENDLESS), excess));
        }
    }

    /// Notes that a result is all that of a recursive call with arguments of length `passed`.
    pub(super) fn note_tail_call(&self, growth: &mut Growth, passed: &Linear, total: &Linear) {
        growth.results[0].push((1, 0));
        growth.results[1].push((1, self.most_of(&(passed - total)).clamp(-ENDLESS, ENDLESS)));
    }

    /// Remembers what bounds the length `len`, which a call gave.
    pub(super) fn bound_result(&mut self, len: &Linear, bound: ResultBound) {
        if let (0, &[(reg, 1)]) = (len.constant, &len.terms[..]) {
            self.context.result_bounds.insert(reg, bound);
        }
    }

    /// The bound that the lowest of `lines` gives for arguments of length `total`.
    pub(super) fn known_bound(&self, lines: [Line; 2], total: &Linear) -> ResultBound {
        let line = lowest(lines, self.at_most(total, ENDLESS as u64));
        ResultBound::Known((total * line.slope).plus(line.offset))
    }

    /// The most that a number can be, given the bounds on what calls gave.
    fn most_of(&self, number: &Linear) -> i128 {
        self.code.scope.bounds(number).high.min(self.code.scope.bounds(&self.expanded(number, None).0).high)
    }

    /// `number`, with the lengths that calls gave replaced by their bounds. Given a slope, those of recursive calls
    /// are replaced too, less their offset, and counted.
    fn expanded(&self, number: &Linear, slope: Option<i128>) -> (Linear, i128) {
        let (mut number, mut calls, mut below) = (number.clone(), 0i128, Reg(usize::MAX));
        // A bound speaks only of earlier registers.
        while let Some(&(reg, factor)) = number.terms.iter().rfind(|&&(reg, factor)| reg < below && factor > 0) {
            below = reg;
            let bound = match (self.context.result_bounds.get(&reg), slope) {
                (Some(ResultBound::Known(bound)), _) => bound.clone(),
                (Some(ResultBound::Recursive(total)), Some(slope)) => {
                    calls = calls.saturating_add(factor);
                    total * slope
                }
                _ => continue,
            };
            number = &number + &(&(&bound - &Operand::Reg(reg).into()) * factor);
        }
        (number, calls)
    }
}
