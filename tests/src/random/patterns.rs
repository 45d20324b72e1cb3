//! Random patterns, which bind variables as they go.

use solver_compiler::rules::{Form, Kind, Slots, Type};

use super::types::{brackets, is_tag, kind, slots};
use super::values::lengths;
use super::{Generator, Holds, Piece, side_by_side};

impl Generator {
    /// A new variable of the sort `s`, `t` or `e`.
    pub(super) fn fresh(&mut self, sort: char, holds: Holds) -> String {
        self.scope.names += 1;
        let name = format!("{sort}.{}", self.scope.names);
        self.scope.variables.push((name.clone(), holds));
        name
    }

    fn fresh_or_blank(&mut self, sort: char, holds: Holds) -> String {
        if self.chance(8) { format!("{sort}._") } else { self.fresh(sort, holds) }
    }

    pub(super) fn whole(&mut self, ty: &Type) -> String {
        self.fresh(if ty.atoms().is_some() { 's' } else { 't' }, Holds::one(ty))
    }

    /// Whether to write something that the proof of coverage makes nothing of.
    pub(super) fn fancy(&mut self, percent: u8) -> bool {
        !self.scope.is_plain && self.chance(percent)
    }

    pub(super) fn catch_all(&mut self, slots: &Slots) -> String {
        let mut parts: Vec<String> = slots.fixed.iter().map(|ty| self.whole(ty)).collect();
        parts.extend(slots.repeated.clone().map(|ty| self.fresh('e', Holds::Run(ty))));
        parts.join(" ")
    }

    /// A pattern that takes the last slot apart, so that a recursive call can be given less.
    pub(super) fn shrinking(&mut self, all: &Slots) -> String {
        let Some(last) = all.repeated.as_ref().or(all.fixed.last()) else { return String::new() };
        let before = self.pattern(&slots(&all.fixed[..all.fixed.len() - usize::from(all.repeated.is_none())]));
        let (element, (open, close)) = match last.element() {
            _ if all.repeated.is_some() => (last, ("", "")),
            Some(element) => (element, brackets(last)),
            None if kind(last) == Some(Kind::Number) => {
                let name = self.whole(last);
                self.scope.smaller = Some(format!("[{name} - 1]"));
                return format!("{before} {name}, if {name} > 0 && {name} < 9");
            }
            None => return side_by_side([before, self.pattern_term(last)]),
        };
        let single = self.pattern_term(element);
        let rest = self.fresh('e', if open == "{" { Holds::RestOfBag } else { Holds::Run }(element.clone()));
        self.scope.smaller = Some(format!("{open}{rest}{close}"));
        let inside = if self.chance(70) { [single, rest] } else { [rest, single] };
        side_by_side([before, format!("{open}{}{close}", inside.join(" "))])
    }

    pub(super) fn move_pattern(&mut self, place: usize) -> String {
        let arguments = slots(&self.moves[place]);
        let name = match self.rng.u8(..24) {
            0 => return self.fresh_or_blank('e', Holds::Anything),
            1 | 2 => self.fresh_or_blank('s', Holds::Anything),
            3 => format!("M{place} | M{}", self.rng.usize(..self.moves.len())),
            _ => format!("M{place}"),
        };
        match self.rng.u8(..12) {
            _ if arguments.fixed.is_empty() => name,
            0 => format!("{name} {}", self.fresh_or_blank('t', Holds::one(&Type::record(arguments.fixed)))),
            _ => format!("{name}({})", self.pattern(&arguments)),
        }
    }

    pub(super) fn pattern(&mut self, slots: &Slots) -> String {
        let (mut parts, mut rest) = (Vec::new(), &slots.fixed[..]);
        let openness = if self.fancy(15) { 50 } else { 8 };
        while let Some(ty) = rest.first() {
            let mut taken = 1;
            if rest.starts_with(&self.state) && self.chance(if self.state.len() > 1 { 45 } else { 20 }) {
                (taken, self.scope.is_by_name) = (self.state.len(), true);
                parts.push(self.state_by_name(&Self::pattern_term));
            } else if self.chance(openness) {
                taken = self.rng.usize(..=rest.len());
                let count = match self.rng.u8(..8) {
                    0 => format!("^{taken}"),
                    1 => format!("^{}", self.count(1)),
                    _ => String::new(),
                };
                parts.push(self.fresh_or_blank('e', Holds::Terms(rest[..taken].to_vec())) + &count);
            } else {
                parts.push(self.pattern_term(ty));
            }
            rest = &rest[taken..];
        }
        if self.chance(openness / 2) {
            parts.push(self.fresh_or_blank('e', Holds::Terms(Vec::new())));
        }
        parts.extend(slots.repeated.as_ref().map(|ty| join(&self.run_pattern(ty, 0, 64))));
        side_by_side(parts)
    }

    pub(super) fn pattern_term(&mut self, ty: &Type) -> String {
        let (min, max) = lengths(ty);
        let pieces = match (ty.form(), self.rng.u8(..100)) {
            (_, 12..) if is_tag(ty) => return self.literal_term(ty),
            (_, 0..6) => return self.fresh_or_blank('t', Holds::one(ty)),
            (Form::Atom(_), 6..14) if !self.scope.is_plain => return self.term(ty, 1),
            (Form::Atom(_), 14..25) => return self.literal_term(ty),
            (Form::Atom(_), 25..35) => return self.alternatives(ty),
            (Form::Atom(_), _) => return self.fresh_or_blank('s', Holds::one(ty)),
            (_, 6..9) if !self.scope.is_plain => return self.term(ty, 1),
            (_, 9..28) => return self.whole(ty),
            (Form::Union(_), 28..34) => return self.fresh('s', Holds::one(ty)),
            (Form::Union(_), 34..40) => return self.alternatives(ty),
            (Form::Union(_), 40..46) => return format!("({})", self.anything_pattern(1)),
            (Form::Union(_), _) => {
                let alternative = &ty.members()[self.rng.usize(..ty.members().len())];
                return self.pattern_term(alternative);
            }
            (Form::Record(_), _) => return format!("({})", self.pattern(&slots(ty.members()))),
            (Form::Sequence(..), _) => self.run_pattern(&ty.members()[0], min, max),
            (Form::Bag(..) | Form::Set, _) => self.bag_pattern(&ty.members()[0], min, max),
        };
        let (open, close) = brackets(ty);
        let text = format!("{open}{}{close}", join(&pieces));
        if !["_", "|", "@", ":", "Ty", "for "].iter().any(|mark| text.contains(mark)) {
            let uncounted = |piece: Piece| match piece.text.split_once('^') {
                Some((name, _)) if name.starts_with("e.") => Piece { text: name.into(), ..piece },
                _ => piece,
            };
            self.scope.brackets.push((ty.clone(), pieces.into_iter().map(uncounted).collect()));
        }
        text
    }

    /// `A | B` or `s.x @ A | B`, for a type of atoms or the symbols of a union.
    fn alternatives(&mut self, ty: &Type) -> String {
        let mut sources: Vec<Type> = [ty].into_iter().chain(ty.members()).cloned().collect();
        sources.retain(|source| source.atoms().is_some());
        let Some(first) = sources.first().map(kind) else { return self.whole(ty) };
        let named: Vec<Type> = self.types.iter().filter(|named| kind(named) == first).cloned().collect();
        let mut alternatives: Vec<String> = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            let (name, source) = (self.pick(&named).filter(|_| self.chance(20)), self.pick(&sources).expect("one"));
            let text = name.map(|named| self.spell_type(&named)).unwrap_or_else(|| self.literal_term(&source));
            alternatives.extend((!alternatives.contains(&text)).then_some(text));
        }
        let variable = match self.rng.u8(..10) {
            0..=3 => return alternatives.join(" | "),
            4 => self.variable(|name, holds| name.starts_with("s.") && *holds == Holds::one(ty)),
            _ => None,
        };
        format!("{} @ {}", variable.unwrap_or_else(|| self.fresh('s', Holds::one(ty))), alternatives.join(" | "))
    }

    /// Single terms and runs, in a random order.
    fn layout(&mut self, element: &Type, min: usize, max: usize, most_runs: usize) -> Vec<bool> {
        let singles =
            [0, 0, 1, 1, 1, 2, 2, 3][self.rng.usize(..if element.atoms().is_some() { 8 } else { 6 })].min(max);
        let runs = if (min..=max).contains(&singles) && self.chance(10) { 0 } else { self.rng.usize(1..=most_runs) };
        let mut layout = [vec![true; singles], vec![false; runs.min(singles + 2)]].concat();
        self.rng.shuffle(&mut layout);
        layout
    }

    pub(super) fn run_pattern(&mut self, element: &Type, min: usize, max: usize) -> Vec<Piece> {
        let layout = self.layout(element, min, max, if self.scope.is_plain { 1 } else { 3 });
        let runs: Vec<usize> = (0..layout.len()).filter(|&place| !layout[place]).collect();
        let open = self.pick(&runs).filter(|_| self.chance(95));
        let piece = |(place, is_single)| {
            let text = match self.rng.u8(..100) {
                _ if is_single => self.pattern_term(element),
                roll if open == Some(place) || roll < 50 => self.fresh_or_blank('e', Holds::Run(element.clone())),
                50..80 => {
                    let count = self.count(1);
                    format!("{}^{count}", self.fresh_or_blank('e', Holds::Run(element.clone())))
                }
                _ => self.run(element, true, 1),
            };
            Piece { text, is_single }
        };
        layout.into_iter().enumerate().map(piece).collect()
    }

    pub(super) fn bag_pattern(&mut self, element: &Type, min: usize, max: usize) -> Vec<Piece> {
        let (mut pieces, mut taker) = (Vec::new(), None);
        let most_runs = if self.fancy(30) { 2 } else { 1 };
        for is_single in self.layout(element, min, max, most_runs) {
            let text = if is_single {
                self.pattern_term(element)
            } else if taker.is_some() {
                self.run(element, false, 1)
            } else {
                taker = Some(pieces.len());
                if self.fancy(6) { format!("^{}", self.count(1)) } else { String::new() }
            };
            pieces.push(Piece { text, is_single });
        }
        if let Some(place) = taker {
            pieces[place].text.insert_str(0, &self.fresh_or_blank('e', Holds::RestOfBag(element.clone())));
        }
        pieces
    }

    /// A pattern for terms of any shapes.
    pub(super) fn anything_pattern(&mut self, depth: u8) -> String {
        let part = |_| match self.rng.u8(..10) {
            0 => self.fresh('s', Holds::Anything),
            1 | 2 => self.fresh('t', Holds::Anything),
            3 if depth > 0 => format!("({})", self.anything_pattern(depth - 1)),
            4 => self.variable(|_, holds| holds.is_ordered()).unwrap_or_default(),
            5 => {
                let count = self.count(0);
                format!("{}^{count}", self.fresh('e', Holds::Anything))
            }
            _ => self.fresh('e', Holds::Anything),
        };
        side_by_side((0..3).map(part))
    }
}

pub fn join(pieces: &[Piece]) -> String {
    side_by_side(pieces.iter().map(|piece| &piece.text))
}
