//! Values from a gap, and their spelling.

use std::rc::Rc;

use super::bags;
use super::rows::{Position, slot};
use super::search::{Class, Gap};
use crate::check::atoms::{AtomSet, Key, atom};
use crate::check::declared::Place;
use crate::check::shape::{Length, Piece, RunShape, TermShape};
use solver_model::rules::{Rules, Value};
use solver_model::sorting::sort_by_key;
use solver_model::words::shortened;

/// More copies of a term than this are written with `^`.
const SPELT_OUT: i64 = 16;

/// The most characters in a state that is written by name.
const NAMED: usize = 400;

/// One value in `gap`: the simplest for seed 0, and for any other seed one that is picked by it.
pub fn sample(gap: &Gap, seed: u64) -> RunShape {
    let mut sampler = Sampler { classes: &gap.classes, state: seed };
    let value = sampler.term(&gap.ty, Position::ROOT);
    value.contents().map_or_else(RunShape::anything, |run| RunShape::clone(run))
}

struct Sampler<'a> {
    /// The classes that are still to be met.
    classes: &'a [(Position, Class)],
    state: u64,
}

impl<'a> Sampler<'a> {
    /// A number up to `most`, and small.
    fn pick(&mut self, most: i128) -> i128 {
        // Knuth's multiplier for a 64-bit congruential generator. With nothing added, 0 stays 0.
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005);
        i128::from(self.state >> 40) % (most.min(11) + 1)
    }

    fn class(&mut self, position: Position) -> Option<&'a Class> {
        let ((_, class), rest) = self.classes.split_first().filter(|(first, _)| first.0 == position)?;
        self.classes = rest;
        Some(class)
    }

    /// The next position with a class, if it is just inside `position`.
    fn next_inside(&self, position: Position) -> Option<Position> {
        self.classes.first().map(|first| first.0).filter(|next| next.depth == position.depth + 1)
    }

    fn term(&mut self, ty: &TermShape, position: Position) -> TermShape {
        let class = self.class(position);
        let counted = if let Some(&Class::Count(count)) = class { Some(count) } else { None };
        let bracket = |pieces, ty: &RunShape| Rc::new(RunShape::new(pieces).at(ty.place.unwrap_or(Place::State)));
        match (ty, class) {
            (_, Some(Class::Atoms(atoms))) => TermShape::exactly(atoms.only().unwrap_or_else(|| self.atom(atoms))),
            (TermShape::Atom(atoms), _) => TermShape::exactly(self.atom(atoms)),
            (TermShape::Union(union), Some(&Class::Alternative(at))) => self.term(&union.alternatives[at], position),
            (TermShape::Union(union), _) => {
                let at = self.pick(union.alternatives.len() as i128 - 1);
                self.term(&union.alternatives[at as usize], position)
            }
            (TermShape::Sequence(ty), _) => TermShape::Sequence(bracket(self.sequence(ty, counted, position), ty)),
            (TermShape::Bag(ty), _) => {
                TermShape::Bag(bracket(self.bag(ty, counted.unwrap_or(ty.length), position), ty))
            }
            (TermShape::Any, _) => TermShape::Any,
        }
    }

    fn atom(&mut self, atoms: &AtomSet) -> Key {
        let skipped = self.pick(atoms.count() - 1) as usize;
        unnamed(atoms, &[]).nth(skipped).unwrap_or_default()
    }

    fn sequence(&mut self, ty: &RunShape, class: Option<Length>, position: Position) -> Vec<Piece> {
        // The positions of the classes inside are those of the shortest sequence.
        let free = if self.next_inside(position).is_some() { 0 } else { class.unwrap_or(ty.length).max };
        let least = class.unwrap_or(ty.length).min;
        let length = least + self.pick((free - least).clamp(0, 4).into()) as i64;
        let (mut pieces, mut at) = (Vec::new(), 0);
        while at < length {
            let alike = self.next_inside(position).map_or(length, |next| next.index as i64) - at;
            let count = if alike > SPELT_OUT && at + 1 >= ty.pieces.len() as i64 { alike } else { 1 };
            pieces.push(Piece::new(self.term(&slot(ty, at).shape, position.inside(at.into())), Length::exactly(count)));
            at += count;
        }
        pieces.dedup_by(|next, kept| {
            let is_same = next.shape.only().is_some() && next.shape.only() == kept.shape.only();
            if is_same {
                kept.count = kept.count + next.count;
            }
            is_same
        });
        pieces
    }

    fn bag(&mut self, ty: &RunShape, size: Length, position: Position) -> Vec<Piece> {
        let (atoms, mut copies) = (&bags::members(ty), Vec::new());
        while let Some(next) = self.next_inside(position) {
            if let Some(&Class::Count(class)) = self.class(next) {
                copies.push((next.index, class));
            }
        }
        let named: Vec<_> = copies.iter().map(|(atom, _)| *atom).collect();
        let least: i64 = copies.iter().map(|(_, class)| class.min).sum();
        let mut wanted = size.min.max(least) - least;
        wanted += self.pick((size.max - least - wanted).min(4).into()) as i64;
        let free = Length { min: 0, max: if ty.distinct { 1 } else { size.max } };
        let fillers = wanted.min(if ty.distinct { 1 << 16 } else { SPELT_OUT });
        copies.extend(unnamed(atoms, &named).take(fillers as usize).map(|atom| (atom, free)));
        let first = self.pick(copies.len().max(1) as i128 - 1) as usize;
        copies.rotate_left(first);
        // First some of each, as the seed has it, and then all that it takes to reach the size.
        for is_last in [false, true] {
            for (_, class) in &mut copies {
                let room = wanted.min(class.max - class.min);
                let more = if is_last { room } else { self.pick(room.into()) as i64 };
                (class.min, wanted) = (class.min + more, wanted - more);
            }
        }
        copies.retain(|(_, class)| class.min > 0);
        sort_by_key(&mut copies, |(atom, _)| *atom);
        let piece = |(key, class): (Key, Length)| {
            Piece::new(TermShape::constant(&bags::member(ty, key)), Length::exactly(class.min))
        };
        copies.into_iter().map(piece).collect()
    }
}

/// The atoms that are not `named`, with negative numbers last.
fn unnamed<'a>(atoms: &'a AtomSet, named: &'a [Key]) -> impl Iterator<Item = Key> + 'a {
    let natural = atoms.ranges().iter().flat_map(|&(low, high)| low.max(0)..=high);
    let rest = atoms.ranges().iter().flat_map(|&(low, high)| low..=high.min(-1));
    natural.chain(rest).filter(|atom| named.binary_search(atom).is_err())
}

/// A sample in the puzzle's notation, to stand in a message.
pub fn quote(rules: &Rules, value: &RunShape) -> String {
    if value.pieces.is_empty() { "an empty argument".into() } else { format!("`{}`", show(rules, value)) }
}

/// The same, with the state that follows its `first` terms written by name. Only the fields that are tested in `gap`
/// are named, if any value will do for the others.
pub fn quote_by_name(rules: &Rules, value: &RunShape, first: usize, gap: Option<&Gap>) -> String {
    let copies = |piece: &Piece| vec![Piece::one(piece.shape.clone()); piece.count.min as usize];
    let (terms, fields): (Vec<_>, _) = (value.pieces.iter().flat_map(copies).collect(), &rules.state.entries);
    let spell = |terms: &[Piece]| show(rules, &RunShape::new(terms.to_vec()));
    let is_tested = |at: usize| {
        gap.is_none_or(|gap| gap.classes.iter().any(|(position, _)| *position == Position::ROOT.inside(at as Key)))
    };
    let named = fields.iter().zip(first..).filter(|&(_, at)| is_tested(at));
    let mut parts: Vec<_> =
        named.map(|(field, at)| format!("{}: {}", field.name.text, spell(&terms[at..=at]))).collect();
    parts.extend((parts.len() < fields.len()).then(|| "..".into()));
    let state = if parts == [".."] { "{..}".into() } else { format!("{{ {} }}", shortened(parts.join(", "), NAMED)) };
    format!("`{}`", [spell(&terms[..first]), state, spell(&terms[first + fields.len()..])].join(" ").trim())
}

fn show(rules: &Rules, value: &RunShape) -> String {
    let mut text = String::new();
    for piece in &value.pieces {
        let term = match &piece.shape {
            TermShape::Sequence(run) if matches!(run.place, Some(Place::MoveArguments(_))) => {
                text += &format!("({})", show(rules, run));
                continue;
            }
            TermShape::Sequence(run) => format!("({})", show_contents(rules, run)),
            TermShape::Bag(run) => format!("{{{}}}", show_contents(rules, run)),
            shape => shape.only().map(|key| rules.show_atom(atom(key))).unwrap_or_default(),
        };
        let term = match piece.count.min {
            count if count > SPELT_OUT => format!("{term}^{count}"),
            count => vec![term; count as usize].join(" "),
        };
        text += if text.is_empty() { "" } else { " " };
        text += &term;
    }
    text
}

/// Atoms between brackets, where characters are written as a string.
fn show_contents(rules: &Rules, run: &RunShape) -> String {
    let values = run.values().filter(|_| run.pieces.iter().all(|piece| piece.count.min <= SPELT_OUT));
    let Some(values) = values else { return show(rules, run) };

    let sequence = rules.show(&[Value::Sequence(values)]);
    sequence[1..sequence.len() - 1].to_owned()
}
