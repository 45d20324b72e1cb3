//! Guesses, from the types of a state and a sample of states, a [`Rewrite`] that leaves fewer bits alive.
//!
//! It looks for sequences that are in order, for numbers that count a set, for parts whose sum or difference is
//! constant, for sets that share no member, and for sequences that are short taken together.

use alloc::vec::Vec;

use solver_core::bits::{mask, width_of};
use solver_core::layout::{Form, Layout, Node, Packing};

use super::rewrite::{COLUMNS, Rewrite, Span, Step};
use super::tally::{Ordered, Tallies};
use crate::generated::Part;

/// How many states a guess is made from.
pub const SAMPLE: usize = 128;
/// The most parts that are looked at, and the most among which any three are tried together.
const MOST_PARTS: usize = 64;
const MOST_FOR_TRIPLES: usize = 12;
/// Room for the length of several sequences together.
const TOTAL_WIDTH: u64 = 16;

type Column = [u64; SAMPLE];

/// What a column holds. Only columns of one kind are added up all together, merged or appended.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    /// The counts of the values of this type, from this one on, each in so many bits.
    Counts(Node, u64, u64),
    /// The elements of a sequence of this type. The next column is its length.
    Elements(Node),
    Length,
}

/// A rewrite in the making, with the sample as it leaves it.
struct Guess<'a> {
    states: &'a [u64],
    rewrite: Rewrite,
    columns: Vec<Column>,
    /// The kind and the width of each column.
    kinds: Vec<(Kind, u64)>,
}

/// A rewrite for the [`SAMPLE`] `states`, which have these `fields`. It has no steps if none would help.
pub fn guess(fields: &[Part], states: &[u64]) -> Rewrite {
    let mut guess = Guess { states, rewrite: Rewrite::default(), columns: Vec::new(), kinds: Vec::new() };
    for field in fields {
        guess.add_parts(field.layout, field.first_bit());
    }
    guess.cancel_sizes();
    for first in 0..guess.columns.len() {
        let kind = guess.kinds[first].0;
        let mut group = Vec::new();
        for column in 0..guess.columns.len() {
            if guess.kinds[column].0 == kind {
                group.push(column);
            }
        }
        match kind {
            _ if group[0] != first || group.len() == 1 => {}
            Kind::Elements(element) => guess.append(&group, element.bits),
            Kind::Counts(_, _, 1) => guess.merge(group),
            _ => guess.cancel(&group, 0),
        }
    }
    guess.cancel_few();
    guess.finish()
}

/// How many bits differ between the states of the sample.
fn live_bits(column: &Column) -> u32 {
    let mut live = 0;
    for value in column {
        live |= value ^ column[0];
    }
    live.count_ones()
}

impl Guess<'_> {
    fn read(&self, span: Span) -> Column {
        let mut column = [0; SAMPLE];
        span.read(self.states, self.states.len() / SAMPLE, &mut column);
        column
    }

    fn push(&mut self, span: Span, kind: Kind) {
        self.columns.push(self.read(span));
        self.rewrite.spans.push(span);
        self.kinds.push((kind, span.width));
    }

    fn varies(&self, span: Span) -> bool {
        self.columns.len() + 2 <= MOST_PARTS && live_bits(&self.read(span)) > 0
    }

    /// Adds a column for each part that varies of the value that begins at bit `at`.
    fn add_parts(&mut self, layout: Layout<'_>, mut at: u64) {
        let span = Span { at, width: layout.node().bits };
        match layout.node().form {
            Form::Atom(_) | Form::Union(_) if self.varies(span) => self.push(span, Kind::Number),
            Form::Atom(_) | Form::Union(_) => {}
            Form::Record(_) => {
                for member in layout.members() {
                    self.add_parts(member, at);
                    at += member.node().bits;
                }
            }
            Form::Sequence(..) | Form::Bag(..) | Form::Set => self.add_collection(layout, span),
        }
    }

    fn add_collection(&mut self, layout: Layout<'_>, span: Span) {
        let (element, Span { at, .. }) = (layout.first().node(), span);
        let (width, capacity, length_width) = match layout.collection().packing {
            Packing::Listed { width, capacity, length_width } => (width, capacity, length_width),
            Packing::Counted { width, lanes } => {
                for first in (0..lanes).step_by((64 / width) as usize) {
                    let span = Span { at: at + first * width, width: (lanes - first).min(64 / width) * width };
                    if self.varies(span) {
                        self.push(span, Kind::Counts(element, first, width));
                    }
                }
                return;
            }
        };
        let is_sequence = matches!(layout.node().form, Form::Sequence(..));
        let values =
            if is_sequence && !element.is_stored_as_code() { mask(width).saturating_add(1) } else { element.count };
        let has_length = length_width > 0;
        let ordered = Ordered { width, capacity, has_length, is_descending: false, values, count_width: 1 };
        if span.width < 64 && self.varies(span) && self.tally(span, ordered, element) {
            return;
        }
        let length = Span { at: at + width * capacity, width: length_width };
        if has_length && width * capacity <= 64 && self.varies(length) {
            self.push(Span { at, width: width * capacity }, Kind::Elements(element));
            self.push(length, Kind::Length);
        } else if is_sequence && !has_length {
            (0..capacity).for_each(|place| self.add_parts(layout.first(), at + place * width));
        }
    }

    /// Adds a column with the tally of a sequence, and says whether it has: the sequence must be in order.
    fn tally(&mut self, span: Span, ordered: Ordered, element: Node) -> bool {
        let sequences = self.read(span);
        'ways: for way in 0..4 {
            let count_width = if way < 2 { 1 } else { width_of(ordered.capacity).into() };
            let (ordered, mut tallies) = (Ordered { is_descending: way % 2 == 1, count_width, ..ordered }, sequences);
            if ordered.values.saturating_mul(count_width) >= 64 {
                break;
            }
            for value in &mut tallies {
                let Some(tally) = ordered.tally(*value) else { continue 'ways };
                *value = tally;
            }
            if live_bits(&tallies) > live_bits(&sequences) {
                continue;
            }
            let all = &mut self.rewrite.tallies;
            let place = all.iter().position(|other| other.ordered == ordered).unwrap_or(all.len());
            all.resize(all.len().max(place + 1), Tallies::new(ordered));
            self.rewrite.steps.push(Step::Tally { column: self.columns.len(), tallies: place });
            self.rewrite.spans.push(span);
            self.columns.push(tallies);
            self.kinds.push((Kind::Counts(element, 0, count_width), ordered.bits()));
            return true;
        }
        false
    }

    /// Keeps `steps` if they leave fewer bits alive, and says whether it has.
    fn try_steps(&mut self, steps: &[Step]) -> bool {
        let before = self.columns.clone();
        for step in steps {
            step.run(&mut self.columns, &[], false);
        }
        let [old, new] = [&before, &self.columns].map(|columns| columns.iter().map(live_bits).sum::<u32>());
        if new < old {
            self.rewrite.steps.extend(steps);
        } else {
            self.columns = before;
        }
        new < old
    }

    /// Makes the last of these columns constant, if adding the others to it does. Those whose bits are set in
    /// `negatives` are subtracted.
    fn cancel(&mut self, columns: &[usize], negatives: u64) {
        let (&to, others) = columns.split_last().expect("there are columns");
        let width = self.kinds[to].1;
        let sum = |state: usize| {
            let mut sum = self.columns[to][state];
            for (place, &from) in others.iter().enumerate() {
                let value = self.columns[from][state];
                sum = if negatives >> place & 1 == 1 { sum.wrapping_sub(value) } else { sum.wrapping_add(value) };
            }
            sum & mask(width)
        };
        let first = sum(0);
        if (1..SAMPLE).all(|state| sum(state) == first) {
            let step = |(place, &from)| Step::Add { to, from, width, is_negative: negatives >> place & 1 == 1u64 };
            self.try_steps(&others.iter().enumerate().map(step).collect::<Vec<_>>());
        }
    }

    /// Makes each number constant that follows the size of a set.
    fn cancel_sizes(&mut self) {
        let count = self.kinds.len();
        for (to, from) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            let ((Kind::Number, width), (Kind::Counts(_, _, 1), _)) = (self.kinds[to], self.kinds[from]) else {
                continue;
            };
            for is_negative in [false, true] {
                let (step, mut pair) =
                    (Step::Count { to, from, width, is_negative }, [self.columns[to], self.columns[from]]);
                step.renumbered(&mut |column| usize::from(column == from)).run(&mut pair, &[], false);
                if live_bits(&pair[0]) == 0 {
                    self.try_steps(&[step]);
                }
            }
        }
    }

    /// Tries the sums and differences of any two columns, and of any three if there are few.
    fn cancel_few(&mut self) {
        let varying: Vec<_> = (0..self.columns.len()).filter(|&column| live_bits(&self.columns[column]) > 0).collect();
        for (last, &c) in varying.iter().enumerate() {
            for (middle, &b) in varying[..last].iter().enumerate() {
                (0..2).for_each(|negatives| self.cancel(&[b, c], negatives));
                for &a in &varying[..if varying.len() <= MOST_FOR_TRIPLES { middle } else { 0 }] {
                    (0..4).for_each(|negatives| self.cancel(&[a, b, c], negatives));
                }
            }
        }
    }

    /// Drops one of these sets if they share out the same members in every state, and merges the others.
    fn merge(&mut self, mut sets: Vec<usize>) {
        self.cancel(&sets, 0);
        sets.retain(|&set| live_bits(&self.columns[set]) > 0);
        for three in sets.chunks_exact(3) {
            self.try_steps(&[Step::Merge([three[0], three[1], three[2]])]);
        }
    }

    /// Joins these sequences, whose elements have `width` bits, for as long as that helps.
    fn append(&mut self, sequences: &[usize], width: u64) {
        let mut to = sequences[0];
        for &from in &sequences[1..] {
            let total = Step::Add { to: to + 1, from: from + 1, width: TOTAL_WIDTH, is_negative: false };
            if !self.try_steps(&[Step::Append { to, from, length: to + 1, width }, total]) {
                to = from;
            }
        }
    }

    /// The steps that fit in [`COLUMNS`] columns, with only the columns that they use.
    fn finish(self) -> Rewrite {
        let Rewrite { spans, mut steps, tallies, .. } = self.rewrite;
        loop {
            let written = steps.iter().fold(0, |written, step| written | step.written());
            let mut used: Vec<_> = super::ones(written).collect();
            let mut number = |column| {
                let place = used.iter().position(|&other| other == column).unwrap_or(used.len());
                used.resize(used.len().max(place + 1), column);
                place
            };
            let renumbered = steps.iter().map(|step| step.renumbered(&mut number)).collect();
            if used.len() <= COLUMNS {
                let spans = used.iter().map(|&column| spans[column]).collect();
                return Rewrite { spans, written: written.count_ones() as usize, steps: renumbered, tallies };
            }
            steps.pop();
        }
    }
}
