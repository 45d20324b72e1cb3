//! Random patterns and conditions, which bind variables as they go.

use solver_compiler::rules::Kind;

use super::types::Form;

use super::{Generator, Holds, Piece, Slot, Slots};

impl Generator {
    /// A new variable of the sort `s`, `t` or `e`.
    fn fresh(&mut self, sort: char, holds: Holds) -> String {
        let name = format!("{sort}.{}", self.scope.variables.len() + 1);
        self.scope.variables.push((name.clone(), holds));
        name
    }

    fn fresh_or_blank(&mut self, sort: char, holds: Holds) -> String {
        if self.chance(8) { format!("{sort}._") } else { self.fresh(sort, holds) }
    }

    fn whole(&mut self, slot: Slot) -> String {
        self.fresh(if slot.form == Form::Atom { 's' } else { 't' }, Holds::Terms(vec![slot]))
    }

    /// Whether to write something that the proof of coverage makes nothing of.
    fn fancy(&mut self, percent: u8) -> bool {
        !self.scope.is_plain && self.chance(percent)
    }

    pub(super) fn catch_all(&mut self, slots: &Slots) -> String {
        let mut parts: Vec<String> = slots.fixed.iter().map(|&slot| self.whole(slot)).collect();
        parts.extend(slots.repeated.map(|slot| self.fresh('e', Holds::Run(slot))));
        parts.join(" ")
    }

    /// A pattern that takes the last slot apart, so that a recursive call can be given less.
    pub(super) fn shrinking(&mut self, slots: &Slots) -> String {
        let Some(last) = slots.repeated.or(slots.fixed.last().copied()) else { return String::new() };
        let before = slots.fixed[..slots.fixed.len() - usize::from(slots.repeated.is_none())].to_vec();
        let before = self.pattern(&Slots { fixed: before, repeated: None });
        let element = if slots.repeated.is_some() { last } else { Slot::atom(last.atoms) };
        let (open, close) = if slots.repeated.is_some() { ("", "") } else { brackets(last.form) };
        if slots.repeated.is_none() && last.form == Form::Atom {
            let name = self.whole(last);
            if self.types[last.atoms].kind != Kind::Number {
                return format!("{before} {name}");
            }
            self.scope.smaller = Some(format!("[{name} - 1]"));
            return format!("{before} {name}, if {name} > 0 && {name} < 9");
        }
        let single = self.pattern_term(element);
        let rest = self.fresh('e', if open == "{" { Holds::Pile(last.atoms) } else { Holds::Run(element) });
        self.scope.smaller = Some(format!("{open}{rest}{close}"));
        let inside = if self.chance(70) { [single, rest] } else { [rest, single] };
        format!("{before} {open}{}{close}", inside.join(" "))
    }

    pub(super) fn move_pattern(&mut self, place: usize) -> String {
        let arguments = Slots { fixed: self.moves[place].clone(), repeated: None };
        let name = match self.rng.u8(..20) {
            0 => return self.fresh_or_blank('e', Holds::Anything),
            1 | 2 => self.fresh_or_blank('s', Holds::Anything),
            _ => format!("M{place}"),
        };
        match self.rng.u8(..12) {
            _ if arguments.fixed.is_empty() => name,
            0 => format!("{name} {}", self.fresh_or_blank('t', Holds::Anything)),
            _ => format!("{name}({})", self.pattern(&arguments)),
        }
    }

    pub(super) fn pattern(&mut self, slots: &Slots) -> String {
        let (mut parts, mut rest) = (Vec::new(), &slots.fixed[..]);
        let openness = if self.fancy(15) { 50 } else { 8 };
        while let Some(&slot) = rest.first() {
            let mut taken = 1;
            if self.chance(openness) {
                taken = self.rng.usize(..=rest.len());
                let count = match self.rng.u8(..8) {
                    0 => format!("^{taken}"),
                    1 => format!("^{}", self.count(1)),
                    _ => String::new(),
                };
                parts.push(self.fresh_or_blank('e', Holds::Terms(rest[..taken].to_vec())) + &count);
            } else {
                parts.push(self.pattern_term(slot));
            }
            rest = &rest[taken..];
        }
        if self.chance(openness / 2) {
            parts.push(self.fresh_or_blank('e', Holds::Terms(Vec::new())));
        }
        parts.extend(slots.repeated.map(|slot| join(&self.run_pattern(slot, 0, 64))));
        parts.join(" ")
    }

    fn pattern_term(&mut self, slot: Slot) -> String {
        let (min, max) = self.lengths(slot);
        let pieces = match (slot.form, self.rng.u8(..100)) {
            (_, 0..6) => return self.fresh_or_blank('t', Holds::Terms(vec![slot])),
            (Form::Atom, 6..16) if !self.scope.is_plain => return self.term(slot, 1),
            (Form::Atom, 16..32) => return self.literal_term(slot),
            (Form::Atom, _) => return self.fresh_or_blank('s', Holds::Terms(vec![slot])),
            (_, 6..9) if !self.scope.is_plain => return self.term(slot, 1),
            (_, 9..22) => return self.whole(slot),
            (Form::Sequence { .. }, _) => self.run_pattern(Slot::atom(slot.atoms), min, max),
            _ => self.bag_pattern(slot.atoms, min, max),
        };
        let (open, close) = brackets(slot.form);
        let text = format!("{open}{}{close}", join(&pieces));
        if !text.contains('_') {
            let uncounted = |piece: Piece| match piece.text.split_once('^') {
                Some((name, _)) if name.starts_with("e.") => Piece { text: name.into(), ..piece },
                _ => piece,
            };
            self.scope.brackets.push((slot, pieces.into_iter().map(uncounted).collect()));
        }
        text
    }

    /// Single terms and runs, in a random order.
    fn layout(&mut self, min: usize, max: usize, most_runs: usize) -> Vec<bool> {
        let singles = [0, 0, 1, 1, 1, 2, 2, 3][self.rng.usize(..8)].min(max);
        let runs = if (min..=max).contains(&singles) && self.chance(12) { 0 } else { self.rng.usize(1..=most_runs) };
        let mut layout = [vec![true; singles], vec![false; runs.min(singles + 2)]].concat();
        self.rng.shuffle(&mut layout);
        layout
    }

    fn run_pattern(&mut self, element: Slot, min: usize, max: usize) -> Vec<Piece> {
        let layout = self.layout(min, max, if self.scope.is_plain { 1 } else { 3 });
        let runs: Vec<usize> = (0..layout.len()).filter(|&place| !layout[place]).collect();
        let open = self.pick(&runs).filter(|_| self.chance(95));
        let piece = |(place, is_single)| {
            let text = match self.rng.u8(..100) {
                _ if is_single => self.pattern_term(element),
                roll if open == Some(place) || roll < 40 => self.fresh_or_blank('e', Holds::Run(element)),
                40..72 => {
                    let count = self.count(1);
                    format!("{}^{count}", self.fresh_or_blank('e', Holds::Run(element)))
                }
                _ => self.run(element, true, 1),
            };
            Piece { text, is_single }
        };
        layout.into_iter().enumerate().map(piece).collect()
    }

    fn bag_pattern(&mut self, atoms: usize, min: usize, max: usize) -> Vec<Piece> {
        let (mut pieces, mut taker) = (Vec::new(), None);
        let most_runs = if self.fancy(35) { 2 } else { 1 };
        for is_single in self.layout(min, max, most_runs) {
            let text = if is_single {
                self.pattern_term(Slot::atom(atoms))
            } else if taker.is_some() {
                self.run(Slot::atom(atoms), false, 1)
            } else {
                taker = Some(pieces.len());
                if self.fancy(6) { format!("^{}", self.count(1)) } else { String::new() }
            };
            pieces.push(Piece { text, is_single });
        }
        if let Some(place) = taker {
            pieces[place].text.insert_str(0, &self.fresh_or_blank('e', Holds::Pile(atoms)));
        }
        pieces
    }

    /// A pattern for terms of any shapes.
    fn anything_pattern(&mut self, depth: u8) -> String {
        let part = |_| match self.rng.u8(..10) {
            0 => self.fresh('s', Holds::Anything),
            1 | 2 => self.fresh('t', Holds::Anything),
            3 if depth > 0 => format!("({})", self.anything_pattern(depth - 1)),
            4 => self.variable(|_, holds| !matches!(holds, Holds::Pile(_))).unwrap_or_default(),
            5 => {
                let count = self.count(0);
                format!("{}^{count}", self.fresh('e', Holds::Anything))
            }
            _ => self.fresh('e', Holds::Anything),
        };
        (0..3).map(part).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn conditions(&mut self) -> String {
        let count = if self.fancy(65) { [1, 1, 1, 2, 2, 3][self.rng.usize(..6)] } else { 0 };
        (0..count).map(|_| format!(", {}", self.condition())).collect()
    }

    fn condition(&mut self) -> String {
        let element = Slot::atom(self.bound_atoms());
        match self.rng.u8(..23) {
            0..=2 => {
                let subject = self.runs(element, true, 2);
                format!("{subject}: {}", join(&self.run_pattern(element, 0, 64)))
            }
            3..=5 => {
                let subject = self.runs(element, false, 2);
                format!("{{{subject}}}: {{{}}}", join(&self.bag_pattern(element.atoms, 0, 64)))
            }
            6..=9 => {
                let (call, results) = self.any_call(2);
                format!("{call}: {}", self.pattern(&results))
            }
            10 => {
                let slots = self.any_slots(1);
                let (open, close) = if self.chance(40) { ("(", ")") } else { ("", "") };
                let subject = self.expression(&slots, 2);
                format!("{open}{subject}{close}: {open}{}{close}", self.pattern(&slots))
            }
            11 => {
                let (subject, slot) = (self.anything(), self.any_slot());
                let before = self.fresh('e', Holds::Anything);
                format!("{subject}: {before} {} {}", self.pattern_term(slot), self.fresh('e', Holds::Anything))
            }
            12 => format!("{}: {}", self.anything(), self.anything_pattern(1)),
            13 => {
                let subject = self.variable(|_, _| true).unwrap_or_default() + " " + &self.anything();
                format!("{{{subject}}}: {{{}}}", join(&self.bag_pattern(element.atoms, 0, 64)))
            }
            _ => format!("if {}", self.truth(2)),
        }
    }
}

pub fn brackets(form: Form) -> (&'static str, &'static str) {
    if let Form::Sequence { .. } = form { ("(", ")") } else { ("{", "}") }
}

pub fn join(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.text.as_str()).collect::<Vec<_>>().join(" ")
}
