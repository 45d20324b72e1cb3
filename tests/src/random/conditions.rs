//! Random conditions, and the clauses of loops.

use solver_compiler::rules::{Form, Type};

use super::patterns::join;
use super::types::{boolean, int};
use super::{Generator, Holds, side_by_side};

impl Generator {
    pub(super) fn conditions(&mut self) -> String {
        let count = if self.fancy(60) { [1, 1, 1, 1, 2, 2, 3][self.rng.usize(..7)] } else { 0 };
        (0..count).map(|_| format!(", {}", self.condition(2))).collect()
    }

    fn condition(&mut self, depth: u8) -> String {
        let element = self.bound_type();
        match self.rng.u8(..26) {
            0..=2 => {
                let subject = self.runs(&element, true, depth);
                format!(
                    "{}: {}",
                    if subject.is_empty() { "\"\"" } else { &subject },
                    join(&self.run_pattern(&element, 0, 64))
                )
            }
            3..=5 => {
                let subject = self.runs(&element, false, depth);
                format!("{{{subject}}}: {{{}}}", join(&self.bag_pattern(&element, 0, 64)))
            }
            6..=9 => {
                let (call, results) = self.any_call(depth.max(1));
                format!("{call}: {}", self.pattern(&results))
            }
            10 => {
                let slots = self.any_slots();
                let (open, close) = if self.chance(40) { ("(", ")") } else { ("", "") };
                let subject = self.expression(&slots, depth);
                format!("{open}{subject}{close}: {open}{}{close}", self.pattern(&slots))
            }
            11 => {
                let subject = self.anything();
                let before = self.fresh('e', Holds::Anything);
                format!("{subject}: {before} {} {}", self.pattern_term(&element), self.fresh('e', Holds::Anything))
            }
            12 => format!("{}: {}", self.anything(), self.anything_pattern(1)),
            13 => {
                let subject = side_by_side([self.variable(|_, _| true).unwrap_or_default(), self.anything()]);
                format!("{{{subject}}}: {{{}}}", join(&self.bag_pattern(&element, 0, 64)))
            }
            14..=16 => {
                let ty = self.part_type();
                format!("{}: {}", self.term(&ty, depth), self.pattern_term(&ty))
            }
            _ => format!("if {}", self.truth(depth)),
        }
    }

    /// Whether a loop may begin here.
    pub(super) fn may_loop(&self, depth: u8) -> bool {
        depth > 0 && self.scope.loops < 2
    }

    /// `for CLAUSES`, and then what `body` makes with their variables. Some of those are likely to be of type `hint`.
    pub(super) fn looping(&mut self, hint: &Type, depth: u8, body: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.scope.clone();
        self.scope.loops += 1;
        let mut clauses = Vec::new();
        for place in 0..[1, 1, 1, 2, 2, 3][self.rng.usize(..6)] {
            let is_each = self.chance(if place == 0 { 88 } else { 35 });
            clauses.push(if is_each { self.each(hint, depth - 1) } else { self.condition(depth - 1) });
        }
        let text = format!("for {}{}", clauses.join(", "), body(self));
        self.leave(outer);
        text
    }

    /// `pattern in domain`.
    fn each(&mut self, hint: &Type, depth: u8) -> String {
        let hint = if self.chance(50) { hint.clone() } else { self.bound_type() };
        let (domain, element) = self.domain(&hint, 70, depth);
        let outer = self.scope.clone();
        let mut pattern = self.pattern_term(&element);
        // A known term before `in` would only mislead.
        if !pattern.starts_with(['(', '{']) && !pattern.contains('@') {
            self.leave(outer);
            pattern = self.whole(&element);
        }
        format!("{pattern} in {domain}")
    }

    /// What may follow `in`, and the type of its terms, which is likely to be `hint`. A type has `most` values at most.
    pub(super) fn domain(&mut self, hint: &Type, most: u64, depth: u8) -> (String, Type) {
        let is_run = |_: &str, holds: &Holds| matches!(holds, Holds::Run(ty) | Holds::RestOfBag(ty) if ty == hint);
        let named =
            |ty: &Type| ty.name.as_ref().filter(|_| ty.count() <= most).map(|name| (name.to_string(), ty.clone()));
        let inside = |(text, ty): (String, Type)| (text, ty.members()[0].clone());
        let found = match self.rng.u8(..16) {
            0..=2 => named(hint),
            3..=5 => self.variable(is_run).map(|name| (name, hint.clone())),
            6 => {
                let low = if self.chance(70) { self.rng.u8(..2).to_string() } else { self.number(0) };
                Some((format!("{low}..=({}) % 9", self.number(depth)), int()))
            }
            7 => Some((format!("{{{}}}", self.runs(hint, false, depth)), hint.clone())),
            8 if depth > 0 => self.call_giving(hint, true, depth - 1).map(|call| (call, hint.clone())),
            9 if self.chance(40) => self.part(|ty| matches!(ty.form(), Form::Record(_))).map(inside),
            10 => self.part_term(Type::is_bag).map(|(bag, ty)| inside((self.changed_bag(&bag, &ty, 0), ty))),
            _ => self.part(|ty| ty.element() == Some(hint)).map(inside),
        };
        let any_type = self.pick(&self.types.clone()).and_then(|ty| named(&ty)).filter(|_| self.chance(30));
        let found = found.or(any_type).or_else(|| self.part(|ty| ty.element().is_some()).map(inside));
        found.unwrap_or_else(|| ("bool".into(), boolean()))
    }
}
