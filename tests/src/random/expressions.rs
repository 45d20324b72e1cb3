//! Random expressions over the variables that are bound. `depth` bounds how far they nest.

use solver_compiler::rules::{Atom, Form, Kind, Slots, Type};

use super::patterns::join;
use super::types::{SYMBOLS, brackets, int, is_tag, kind, slots};
use super::values::{lengths, spell_atom};
use super::{Generator, Holds, Piece, side_by_side};

impl Generator {
    pub(super) fn variable(&mut self, wanted: impl Fn(&str, &Holds) -> bool) -> Option<String> {
        let consts = if self.chance(25) { &self.consts[..] } else { &[] };
        let fitting = self.scope.variables.iter().chain(consts).filter(|(name, holds)| wanted(name, holds));
        let names: Vec<String> = fitting.map(|(name, _)| name.clone()).collect();
        self.pick(&names)
    }

    /// The type of the terms in some variable, or of some part of the state.
    pub(super) fn bound_type(&mut self) -> Type {
        let types = self.scope.variables.iter().filter_map(|(_, holds)| match holds {
            Holds::Terms(types) => types.first(),
            Holds::Run(ty) | Holds::RestOfBag(ty) => Some(ty),
            Holds::Anything => None,
        });
        let types: Vec<Type> = types.filter(|ty| !is_tag(ty)).cloned().collect();
        let ty = self.pick(&types).filter(|_| self.chance(85)).unwrap_or_else(|| self.part_type());
        ty.element().filter(|_| ty.bits() > 100 || self.chance(60)).cloned().unwrap_or(ty)
    }

    /// `ty`, or now and then another type whose values look alike.
    fn akin(&mut self, ty: &Type) -> Type {
        fn are_alike(a: &Type, b: &Type) -> bool {
            match (a.element(), b.element()) {
                (Some(x), Some(y)) => a.is_bag() == b.is_bag() && are_alike(x, y),
                _ if a.form() == b.form() => a.members().iter().zip(b.members()).all(|(x, y)| are_alike(x, y)),
                _ => [a, b].iter().all(|ty| matches!(ty.form(), Form::Union(_) | Form::Atom(Kind::Symbol))),
            }
        }
        let other = if self.chance(50) { self.bound_type() } else { self.part_type() };
        if are_alike(ty, &other) && self.chance(20) { other } else { ty.clone() }
    }

    /// A few variables of any sorts, and brackets around some.
    pub(super) fn anything(&mut self) -> String {
        let part = |_| {
            let name = self.variable(|_, holds| holds.is_ordered()).unwrap_or("1".into());
            match self.rng.u8(..14) {
                0 => format!("({name})"),
                1 => format!("<Reverse {name}>"),
                2 => format!("{name}^{}", self.count(0)),
                3 => format!("({name} 1)^{}", self.count(0)),
                4 if self.chance(50) => self.any_call(1).0,
                5 => self.part_term(|_| true).map_or(name, |(term, _)| term),
                6 => {
                    let is_ordered = |ty: &Type| ty.atoms().is_none() && !ty.is_bag();
                    self.part_term(is_ordered).map_or(name, |(term, _)| format!("..{term}"))
                }
                _ => name,
            }
        };
        side_by_side((0..2).map(part))
    }

    pub(super) fn expression(&mut self, slots: &Slots, depth: u8) -> String {
        let (mut parts, mut rest) = (Vec::new(), &slots.fixed[..]);
        while let Some(ty) = rest.first() {
            let mut taken = self.state.len();
            let mut part = if rest.starts_with(&self.state) { self.whole_state(depth) } else { None };
            if part.is_none() {
                taken = self.rng.usize(1..=rest.len());
                let wanted = Holds::Terms(rest[..taken].to_vec());
                part = self.variable(|_, holds| taken > 1 && *holds == wanted);
            }
            parts.push(part.unwrap_or_else(|| {
                taken = 1;
                self.term(ty, depth)
            }));
            rest = &rest[taken..];
        }
        parts.extend(slots.repeated.as_ref().map(|ty| self.runs(ty, true, depth)));
        side_by_side(parts)
    }

    /// All the fields at once, at times.
    fn whole_state(&mut self, depth: u8) -> Option<String> {
        let state = slots(&self.state);
        match self.rng.u8(..100) {
            0..6 if depth > 0 => self.role_call(false, depth - 1),
            6..25 if depth > 0 => self.call_where(|results| *results == state, depth - 1),
            roll if roll >= if self.scope.is_by_name { 30 } else { 75 } => {
                Some(self.state_by_name(&|this, ty| this.term(ty, depth)))
            }
            _ => None,
        }
    }

    /// One term that is likely to be of type `ty`.
    pub(super) fn term(&mut self, ty: &Type, depth: u8) -> String {
        if self.chance(self.daring) {
            let other = self.any_type();
            return self.variable(|_, holds| holds.is_ordered()).unwrap_or_else(|| self.term(&other, 0));
        }
        let akin = self.akin(ty);
        let call = if depth > 0 && self.chance(45) { self.call_giving(ty, false, depth - 1) } else { None };
        let known = match self.variable(|_, holds| *holds == Holds::one(&akin)).filter(|_| self.chance(75)) {
            None if self.chance(35) => self.part_term(|other| *other == akin).map(|(term, _)| term),
            variable => variable,
        };
        match (call.or(known), ty.form()) {
            (Some(bag), _) if ty.is_bag() && self.chance(50) => self.changed_bag(&bag, ty, depth),
            (Some(term), _) => term,
            (None, Form::Atom(_)) => self.computed_atom(ty, depth),
            (None, Form::Union(_)) => {
                let alternative = &ty.members()[self.rng.usize(..ty.members().len())];
                self.term(alternative, depth)
            }
            (None, Form::Record(_)) => format!("({})", self.expression(&slots(ty.members()), depth)),
            (None, Form::Sequence(..) | Form::Bag(..) | Form::Set) => self.collection(ty, depth),
        }
    }

    fn collection(&mut self, ty: &Type, depth: u8) -> String {
        let (element, (min, max), inner) = (&ty.members()[0], lengths(ty), depth.saturating_sub(1));
        let matched = self.scope.brackets.iter().filter(|(other, _)| other == ty).map(|(_, pieces)| pieces.clone());
        let inside = match self.pick(&matched.collect::<Vec<_>>()) {
            Some(pieces) if self.chance(85) => self.rearranged(pieces, ty, depth),
            _ if min > 0 && self.may_loop(depth) && self.chance(25) => {
                let outer = self.scope.clone();
                self.scope.loops += 1;
                let counter = self.whole(&int());
                let text = format!("[for {counter} in 0..={} => {}]", min - 1, self.term(element, inner));
                self.leave(outer);
                text
            }
            _ if min > 0 && self.chance(90) => {
                let copies = self.rng.usize(min..=max) - 1;
                side_by_side([self.term(element, inner), format!("{}^{copies}", self.term(element, 0))])
            }
            _ => self.runs(element, !ty.is_bag(), if element.atoms().is_some() { depth } else { inner }),
        };
        let (open, close) = brackets(ty);
        let text = format!("{open}{inside}{close}");
        if ty.is_bag() && self.chance(8) { self.changed_bag(&text, ty, inner) } else { text }
    }

    /// `Insert` or `Remove` on `bag`, which is of type `ty`.
    pub(super) fn changed_bag(&mut self, bag: &str, ty: &Type, depth: u8) -> String {
        let (element, inner) = (&ty.members()[0], depth.saturating_sub(1));
        let terms = if self.chance(60) { self.term(element, inner) } else { self.runs(element, false, depth) };
        let text = format!("<{} {}>", if self.chance(55) { "Insert" } else { "Remove" }, side_by_side([bag, &terms]));
        if self.chance(15) { self.changed_bag(&text, ty, inner) } else { text }
    }

    fn computed_atom(&mut self, ty: &Type, depth: u8) -> String {
        let (low, high) = ty.atoms().expect("they are atoms").ranges[0];
        let size = i128::from(high) - i128::from(low) + 1;
        match (kind(ty), self.rng.u8(..10)) {
            (Some(Kind::Bool), 4..) => format!("[{}]", self.truth(depth.saturating_sub(1))),
            (Some(Kind::Number), roll @ 3..) if roll == 3 || size > 200 => format!("[{}]", self.number(depth)),
            (Some(Kind::Number), 3..) => {
                format!("[{} + <Abs [{}]> % {size}]", spell_atom(&SYMBOLS, Atom::number(low)), self.number(depth))
            }
            _ => self.literal_term(ty),
        }
    }

    /// What a bracket held, a little changed.
    fn rearranged(&mut self, mut pieces: Vec<Piece>, ty: &Type, depth: u8) -> String {
        let (element, (min, max)) = (&ty.members()[0], lengths(ty));
        for piece in &mut pieces {
            if piece.is_single && self.chance(35) {
                piece.text = self.term(element, depth);
            } else if !piece.is_single && !ty.is_bag() && self.chance(15) {
                piece.text = format!("<Reverse {}>", piece.text);
            }
        }
        match self.rng.u8(..if min == max { 60 } else { 8 }) {
            0 | 1 => pieces.push(Piece { text: self.term(element, depth), is_single: true }),
            2 => pieces.push(Piece { text: self.run(element, !ty.is_bag(), depth), is_single: false }),
            3 | 4 => pieces.retain(|_| self.chance(60)),
            _ => {}
        }
        if self.chance(50) {
            self.rng.shuffle(&mut pieces);
        }
        join(&pieces)
    }

    /// Some runs and single terms side by side.
    pub(super) fn runs(&mut self, element: &Type, is_ordered: bool, depth: u8) -> String {
        let count = [0, 1, 1, 1, 1, 1, 2, 2, 2, 3][self.rng.usize(..10)];
        let part = |_| if self.chance(60) { self.run(element, is_ordered, depth) } else { self.term(element, depth) };
        side_by_side((0..count).map(part))
    }

    /// Any number of terms of type `element`.
    pub(super) fn run(&mut self, element: &Type, is_ordered: bool, depth: u8) -> String {
        let (akin, inner) = (self.akin(element), depth.saturating_sub(1));
        let variable = self.variable(|_, holds| match holds {
            Holds::Run(ty) => *ty == akin,
            Holds::RestOfBag(ty) => !is_ordered && *ty == akin,
            Holds::Terms(types) => types.len() > 1 && types.iter().all(|ty| *ty == akin),
            Holds::Anything => false,
        });
        let call = if depth > 0 && self.chance(50) { self.call_giving(element, true, inner) } else { None };
        if let Some(run) = call.or(variable.clone().filter(|_| self.chance(65))) {
            return run;
        }
        if self.may_loop(depth) && self.chance(35) {
            let body = |this: &mut Self| match this.chance(75) {
                true => format!(" => {}", this.term(element, inner)),
                false => format!(" => {}", this.runs(element, true, inner)),
            };
            return format!("[{}]", self.looping(element, depth, body));
        }
        let holds_them = |ty: &Type| ty.element() == Some(&akin) && !(is_ordered && ty.is_bag());
        if let Some((bracket, ty)) = self.part_term(holds_them).filter(|_| self.chance(50)) {
            let is_changed = ty.is_bag() && self.chance(25);
            return format!("..{}", if is_changed { self.changed_bag(&bracket, &ty, inner) } else { bracket });
        }
        match (self.rng.u8(..10), kind(element), variable) {
            (0..=2, Some(Kind::Number), _) => {
                let low = if self.chance(50) { self.literal_term(element) } else { self.number(0) };
                format!("[{low}..={}]", self.number(inner))
            }
            (0, Some(Kind::Character), _) => {
                let text = self.literal_term(element) + &self.literal_term(element);
                format!("\"{}\"", text.replace("\\'", "@").replace('\'', "").replace('@', "'"))
            }
            (3 | 4, _, _) if depth > 0 => format!("<Reverse {}>", self.runs(element, true, inner)),
            (5 | 6, _, Some(variable)) => format!("{variable}^{}", self.count(inner)),
            _ => format!("{}^{}", self.term(element, inner), self.count(inner)),
        }
    }
}
