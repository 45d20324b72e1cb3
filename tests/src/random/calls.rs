//! Random calls of a table's own functions.

use solver_compiler::rules::{Kind, Slots, Type};

use super::types::{int, kind, slots};
use super::{Generator, Holds, side_by_side};

impl Generator {
    /// The helpers that can be called with no risk, or with little, of an endless circle.
    fn callable(&mut self) -> Vec<usize> {
        let may_recur = self.scope.smaller.is_some() || self.chance(self.daring);
        (if may_recur { 0 } else { self.first_helper }..self.helpers.len()).collect()
    }

    /// A call that gives one term of a type like `ty`, or any number of them.
    pub(super) fn call_giving(&mut self, ty: &Type, is_run: bool, depth: u8) -> Option<String> {
        let is_like = |other: &Type| {
            other == ty
                || *ty == int() && kind(other) == Some(Kind::Number)
                || ty.element().is_some() && (ty.element(), ty.is_bag()) == (other.element(), other.is_bag())
        };
        let gives = |Slots { fixed, repeated }: &Slots| {
            fixed.iter().chain(repeated).all(is_like) && (is_run || fixed.len() == 1)
        };
        self.call_where(gives, depth)
    }

    pub(super) fn call_where(&mut self, gives: impl Fn(&Slots) -> bool, depth: u8) -> Option<String> {
        let mut helpers = self.callable();
        helpers.retain(|&place| gives(&self.helpers[place].1));
        self.pick(&helpers).map(|place| self.helper_call(place, depth))
    }

    pub(super) fn helper_call(&mut self, place: usize, depth: u8) -> String {
        let mut slots = self.helpers[place].0.clone();
        let smaller = self.scope.smaller.clone().filter(|_| place + 1 == self.first_helper);
        if smaller.is_some() && slots.repeated.take().is_none() {
            slots.fixed.pop();
        }
        format!("<H{place} {}>", side_by_side([self.expression(&slots, depth), smaller.unwrap_or_default()]))
    }

    /// A call of `Cost` or `Estimate`, or else of `Try` or `Admiss`.
    pub(super) fn role_call(&mut self, gives_number: bool, depth: u8) -> Option<String> {
        let first = if self.chance(10) { 0 } else { self.first_role };
        let roles: Vec<_> = self.roles[first..]
            .iter()
            .copied()
            .filter(|&role| matches!(role, "Cost" | "Estimate") == gives_number)
            .collect();
        let (role, place) = (self.pick(&roles)?, self.rng.usize(..self.moves.len()));
        let mv = match slots(&self.moves[place]) {
            _ if matches!(role, "Admiss" | "Estimate") => String::new(),
            _ if self.chance(10) => self.variable(|_, holds| *holds == Holds::Anything)?,
            arguments if arguments.fixed.is_empty() => format!("M{place}"),
            arguments => format!("M{place}({})", self.expression(&arguments, 0)),
        };
        Some(format!("<{role} {mv} {}>", self.expression(&slots(&self.state), depth)))
    }

    /// A call of anything, and what it gives.
    pub(super) fn any_call(&mut self, depth: u8) -> (String, Slots) {
        let helpers = self.callable();
        if let Some(place) = self.pick(&helpers).filter(|_| self.chance(85)) {
            return (self.helper_call(place, depth - 1), self.helpers[place].1.clone());
        }
        match self.role_call(false, depth - 1) {
            Some(call) => (call, slots(&self.state)),
            None => (format!("[{}]", self.number(depth)), slots(&[int()])),
        }
    }
}
