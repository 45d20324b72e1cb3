//! Random expressions over the variables that are bound. `depth` bounds how far they nest.

use solver_compiler::rules::Kind;

use super::types::Form;

use super::patterns::{brackets, join};
use super::types::number;
use super::{Generator, Holds, INT, Piece, Slot, Slots};

impl Generator {
    pub(super) fn variable(&mut self, wanted: impl Fn(&Self, &Holds) -> bool) -> Option<String> {
        let fitting = self.scope.variables.iter().filter(|(_, holds)| wanted(self, holds));
        let names: Vec<String> = fitting.map(|(name, _)| name.clone()).collect();
        self.pick(&names)
    }

    /// The type of the atoms in some variable.
    pub(super) fn bound_atoms(&mut self) -> usize {
        let atoms = self.scope.variables.iter().filter_map(|(_, holds)| match holds {
            Holds::Terms(slots) => slots.first().map(|slot| slot.atoms),
            Holds::Run(slot) => Some(slot.atoms),
            Holds::Pile(atoms) => Some(*atoms),
            Holds::Anything => None,
        });
        self.pick(&atoms.collect::<Vec<_>>()).unwrap_or(self.state[0].atoms)
    }

    /// `atoms`, or now and then another type of its kind.
    fn akin(&mut self, atoms: usize) -> usize {
        let other = self.bound_atoms();
        if self.types[other].kind == self.types[atoms].kind && self.chance(15) { other } else { atoms }
    }

    pub(super) fn literal(&mut self, atoms: usize) -> String {
        self.rng.choice(&self.types[atoms].favourites).expect("no type is empty").clone()
    }

    pub(super) fn literal_term(&mut self, slot: Slot) -> String {
        let (min, max) = self.lengths(slot);
        let mut atoms: Vec<String> =
            (0..self.rng.usize(min..=max.min(min + 2))).map(|_| self.literal(slot.atoms)).collect();
        if slot.form == Form::Set {
            atoms.dedup();
        }
        let term = |atom: String| if atom.starts_with(['-', '(']) { format!("[{atom}]") } else { atom };
        let inside = atoms.into_iter().map(term).collect::<Vec<_>>().join(" ");
        let (open, close) = if slot.form == Form::Atom { ("", "") } else { brackets(slot.form) };
        format!("{open}{inside}{close}")
    }

    /// A few variables of any sorts, and brackets around some.
    pub(super) fn anything(&mut self) -> String {
        let part = |_| {
            let name = self.variable(|_, holds| !matches!(holds, Holds::Pile(_))).unwrap_or("1".into());
            match self.rng.u8(..12) {
                0 => format!("({name})"),
                1 => format!("<Reverse {name}>"),
                2 => format!("{name}^{}", self.count(0)),
                3 => format!("({name} 1)^{}", self.count(0)),
                4 if self.chance(50) => self.any_call(1).0,
                _ => name,
            }
        };
        (0..2).map(part).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn expression(&mut self, slots: &Slots, depth: u8) -> String {
        let is_state = slots.fixed == self.state && slots.repeated.is_none();
        if depth > 0
            && is_state
            && self.chance(8)
            && let Some(call) = self.role_call(false, depth - 1)
        {
            return call;
        }
        let (mut parts, mut rest) = (Vec::new(), &slots.fixed[..]);
        while let Some(&slot) = rest.first() {
            let mut taken = self.rng.usize(1..=rest.len());
            let wanted = Holds::Terms(rest[..taken].to_vec());
            let spanning = self.variable(|_, holds| taken > 1 && *holds == wanted);
            parts.push(spanning.unwrap_or_else(|| {
                taken = 1;
                self.term(slot, depth)
            }));
            rest = &rest[taken..];
        }
        parts.extend(slots.repeated.map(|slot| self.runs(slot, true, depth)));
        parts.join(" ")
    }

    /// One term that is likely to be of type `slot`.
    pub(super) fn term(&mut self, slot: Slot, depth: u8) -> String {
        if self.chance(self.daring) {
            let other = self.any_slot();
            return self.variable(|_, holds| !matches!(holds, Holds::Pile(_))).unwrap_or_else(|| self.term(other, 0));
        }
        let wanted = Holds::Terms(vec![Slot { atoms: self.akin(slot.atoms), ..slot }]);
        let variable = self.variable(|_, holds| *holds == wanted);
        let call = if depth > 0 && self.chance(45) { self.call_giving(slot, false, depth - 1) } else { None };
        if let Some(term) = call.or(variable.filter(|_| self.chance(75))) {
            return term;
        }
        if slot.form == Form::Atom {
            return self.computed_atom(slot.atoms, depth);
        }
        let (element, (min, max)) = (Slot::atom(slot.atoms), self.lengths(slot));
        let is_sequence = matches!(slot.form, Form::Sequence { .. });
        let matched = self.scope.brackets.iter().filter(|(other, _)| *other == slot).map(|(_, pieces)| pieces.clone());
        let inside = match self.pick(&matched.collect::<Vec<_>>()) {
            Some(pieces) if self.chance(85) => self.rearranged(pieces, slot, depth),
            _ if min > 0 && self.chance(85) => {
                format!("{} {}^{}", self.term(element, depth), self.term(element, 0), self.rng.usize(min..=max) - 1)
            }
            _ => self.runs(element, is_sequence, depth),
        };
        let (open, close) = brackets(slot.form);
        format!("{open}{inside}{close}")
    }

    fn computed_atom(&mut self, atoms: usize, depth: u8) -> String {
        let (low, high) = self.types[atoms].range;
        let size = i128::from(high) - i128::from(low) + 1;
        match self.rng.u8(..10) {
            _ if self.types[atoms].kind != Kind::Number => self.literal_term(Slot::atom(atoms)),
            0..=2 => self.literal_term(Slot::atom(atoms)),
            roll if roll == 3 || atoms == INT || size > 200 => format!("[{}]", self.number(depth)),
            _ => format!("[{} + <Abs [{}]> % {size}]", number(low), self.number(depth)),
        }
    }

    /// What a bracket held, a little changed.
    fn rearranged(&mut self, mut pieces: Vec<Piece>, slot: Slot, depth: u8) -> String {
        let (element, (min, max)) = (Slot::atom(slot.atoms), self.lengths(slot));
        let is_sequence = matches!(slot.form, Form::Sequence { .. });
        for piece in &mut pieces {
            if piece.is_single && self.chance(35) {
                piece.text = self.term(element, depth);
            } else if !piece.is_single && is_sequence && self.chance(15) {
                piece.text = format!("<Reverse {}>", piece.text);
            }
        }
        match self.rng.u8(..if min == max { 60 } else { 8 }) {
            0 | 1 => pieces.push(Piece { text: self.term(element, depth), is_single: true }),
            2 => pieces.push(Piece { text: self.run(element, is_sequence, depth), is_single: false }),
            3 | 4 => pieces.retain(|_| self.chance(60)),
            _ => {}
        }
        if self.chance(50) {
            self.rng.shuffle(&mut pieces);
        }
        join(&pieces)
    }

    /// Some runs and single terms side by side.
    pub(super) fn runs(&mut self, element: Slot, is_ordered: bool, depth: u8) -> String {
        let count = [0, 1, 1, 1, 1, 2, 2, 2, 2, 3][self.rng.usize(..10)];
        let part = |_| if self.chance(60) { self.run(element, is_ordered, depth) } else { self.term(element, depth) };
        (0..count).map(part).collect::<Vec<_>>().join(" ")
    }

    /// Any number of terms of type `element`.
    pub(super) fn run(&mut self, element: Slot, is_ordered: bool, depth: u8) -> String {
        let akin = Slot { atoms: self.akin(element.atoms), ..element };
        let variable = self.variable(|_, holds| match holds {
            Holds::Run(slot) => *slot == akin,
            Holds::Pile(atoms) => !is_ordered && Slot::atom(*atoms) == akin,
            Holds::Terms(slots) => slots.len() > 1 && slots.iter().all(|&slot| slot == akin),
            Holds::Anything => false,
        });
        let call = if depth > 0 && self.chance(50) { self.call_giving(element, true, depth - 1) } else { None };
        if let Some(run) = call.or(variable.clone().filter(|_| self.chance(75))) {
            return run;
        }
        let inner = depth.saturating_sub(1);
        let kind = (element.form == Form::Atom).then_some(self.types[element.atoms].kind);
        match (self.rng.u8(..10), kind, variable) {
            (0..=2, Some(Kind::Number), _) => {
                let low = if self.chance(50) { self.literal(element.atoms) } else { self.number(0) };
                format!("[{low}..={}]", self.number(inner))
            }
            (0, Some(Kind::Character), _) => {
                let text = self.literal(element.atoms) + &self.literal(element.atoms);
                format!("\"{}\"", text.replace("\\'", "@").replace('\'', "").replace('@', "'"))
            }
            (3 | 4, _, _) if depth > 0 => format!("<Reverse {}>", self.runs(element, true, inner)),
            (5 | 6, _, Some(variable)) => format!("{variable}^{}", self.count(inner)),
            _ => format!("{}^{}", self.term(element, inner), self.count(inner)),
        }
    }

    /// The helpers that can be called with no risk, or with little, of an endless circle.
    fn callable(&mut self) -> Vec<usize> {
        let may_recur = self.scope.smaller.is_some() || self.chance(self.daring);
        (if may_recur { 0 } else { self.first_helper }..self.helpers.len()).collect()
    }

    /// A call that gives one term of a type like `slot`, or any number of them.
    pub(super) fn call_giving(&mut self, slot: Slot, is_run: bool, depth: u8) -> Option<String> {
        let mut helpers = self.callable();
        let is_like = |other: &Slot| {
            let same_kind = self.types[other.atoms].kind == self.types[slot.atoms].kind;
            (other.atoms == slot.atoms || slot.atoms == INT && same_kind)
                && brackets(other.form) == brackets(slot.form)
                && (other.form == Form::Atom) == (slot.form == Form::Atom)
        };
        helpers.retain(|&place| {
            let Slots { fixed, repeated } = &self.helpers[place].1;
            fixed.iter().chain(repeated).all(is_like) && (is_run || fixed.len() == 1)
        });
        self.pick(&helpers).map(|place| self.helper_call(place, depth))
    }

    pub(super) fn helper_call(&mut self, place: usize, depth: u8) -> String {
        let mut slots = self.helpers[place].0.clone();
        let smaller = self.scope.smaller.clone().filter(|_| place < self.first_helper);
        if smaller.is_some() && slots.repeated.take().is_none() {
            slots.fixed.pop();
        }
        format!("<H{place} {} {}>", self.expression(&slots, depth), smaller.unwrap_or_default())
    }

    /// A call of `Cost`, or else of `Try` or `Admiss`.
    pub(super) fn role_call(&mut self, is_cost: bool, depth: u8) -> Option<String> {
        let first = if self.chance(15) { 0 } else { self.first_role };
        let roles: Vec<_> = self.roles[first..].iter().copied().filter(|&role| (role == "Cost") == is_cost).collect();
        let (role, place) = (self.pick(&roles)?, self.rng.usize(..self.moves.len()));
        let arguments = Slots { fixed: self.moves[place].clone(), repeated: None };
        let mv = match arguments {
            _ if role == "Admiss" => String::new(),
            _ if self.chance(10) => self.variable(|_, holds| *holds == Holds::Anything)?,
            arguments if arguments.fixed.is_empty() => format!("M{place}"),
            arguments => format!("M{place}({})", self.expression(&arguments, 0)),
        };
        Some(format!("<{role} {mv} {}>", self.expression(&Slots { fixed: self.state.clone(), repeated: None }, depth)))
    }

    /// A call of anything, and what it gives.
    pub(super) fn any_call(&mut self, depth: u8) -> (String, Slots) {
        let helpers = self.callable();
        if let Some(place) = self.pick(&helpers).filter(|_| self.chance(85)) {
            return (self.helper_call(place, depth - 1), self.helpers[place].1.clone());
        }
        match self.role_call(false, depth - 1) {
            Some(call) => (call, Slots { fixed: self.state.clone(), repeated: None }),
            None => (format!("[{}]", self.number(depth)), Slots { fixed: vec![Slot::atom(INT)], repeated: None }),
        }
    }
}
