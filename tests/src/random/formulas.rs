//! Random formulas over the variables that are bound.

use solver_compiler::rules::Kind;

use super::types::Form;

use super::types::SMALL;
use super::{Generator, Holds, INT, Slot, WIDE};

impl Generator {
    fn number_variable(&mut self) -> Option<String> {
        self.variable(|this, holds| {
            let is_number = |slot: Slot| slot.form == Form::Atom && this.types[slot.atoms].kind == Kind::Number;
            matches!(holds, Holds::Terms(slots) if slots.len() == 1 && is_number(slots[0]))
        })
    }

    /// The `n` of `^n`.
    pub(super) fn count(&mut self, depth: u8) -> String {
        match (self.rng.u8(..12), self.number_variable()) {
            (0, _) => "TWO".into(),
            (1..=4, Some(variable)) => variable,
            (5 | 6, _) => self.builtin(depth),
            (7, _) => format!("[{}]", self.number(depth)),
            (8, _) => format!("[({}) % 3]", self.number(depth)),
            _ => self.rng.u8(..4).to_string(),
        }
    }

    pub(super) fn number(&mut self, depth: u8) -> String {
        if self.chance(self.daring) {
            return self.variable(|_, holds| !matches!(holds, Holds::Pile(_))).unwrap_or("TWO".into());
        }
        let inner = depth.saturating_sub(1);
        let choice = match self.rng.u8(..20) {
            0..=7 if depth > 0 => {
                let operator = ["+", "+", "-", "-", "*", "/", "%"][self.rng.usize(..7)];
                let text = format!("{} {operator} {}", self.number(inner), self.number(inner));
                Some(if self.chance(60) { format!("({text})") } else { text })
            }
            8 if depth > 0 => Some(format!("-({})", self.number(inner))),
            9..=11 if depth > 0 => self.call_giving(Slot::atom(INT), false, inner),
            12 if depth > 0 && self.chance(40) => self.role_call(true, 0),
            13..=15 => Some(self.builtin(inner)),
            16 => Some(self.rng.i8(-2..=4).to_string()),
            18 => self.variable(|_, holds| *holds == Holds::Anything).map(|run| format!("<Len {run}>")),
            17 => {
                let atoms = self.bound_atoms();
                (self.types[atoms].kind == Kind::Number).then(|| self.literal(atoms))
            }
            _ => None,
        };
        let length =
            |this: &mut Self| this.variable(|_, holds| !matches!(holds, Holds::Terms(slots) if slots.len() == 1));
        (choice.or_else(|| self.number_variable()).or_else(|| length(self).map(|run| format!("<Len {run}>"))))
            .unwrap_or_else(|| self.rng.u8(1..4).to_string())
    }

    fn builtin(&mut self, depth: u8) -> String {
        let element = Slot::atom(self.bound_atoms());
        let is_number = self.types[element.atoms].kind == Kind::Number;
        let run = self.variable(|_, holds| *holds == Holds::Run(element) || *holds == Holds::Pile(element.atoms));
        let run = match run {
            _ if self.chance(3 + self.daring) => self.anything(),
            Some(run) if self.chance(70) => run,
            _ if depth > 0 => self.runs(element, false, depth - 1),
            _ => self.variable(|_, holds| *holds == Holds::Terms(vec![element])).unwrap_or_default(),
        };
        match self.rng.u8(..if is_number { 9 } else { 4 }) {
            0 | 1 => format!("<Len {run}>"),
            2 | 3 => {
                let atom = self.variable(|_, holds| *holds == Holds::Terms(vec![element])).filter(|_| self.chance(60));
                format!("<Count {} {run}>", atom.unwrap_or_else(|| self.literal_term(element)))
            }
            4 | 5 => format!("<Sum {run}>"),
            6 => format!("<Min {run}>"),
            7 => format!("<Max {run}>"),
            _ => format!("<Abs {}>", self.number_variable().unwrap_or("[-1]".into())),
        }
    }

    /// An atom of any kind.
    fn operand(&mut self, atoms: usize, depth: u8) -> String {
        let slot = Slot::atom(atoms);
        let call = if depth > 0 && self.chance(40) { self.call_giving(slot, false, depth - 1) } else { None };
        let variable = self.variable(|_, holds| *holds == Holds::Terms(vec![slot])).filter(|_| self.chance(75));
        call.or(variable).unwrap_or_else(|| self.literal(atoms))
    }

    pub(super) fn truth(&mut self, depth: u8) -> String {
        let (inner, atoms) = (depth.saturating_sub(1), self.bound_atoms());
        match self.rng.u8(..20) {
            0..=4 if depth > 0 => {
                let operator = ["&&", "&&", "||", "||", "||", "==", "!="][self.rng.usize(..7)];
                format!("({}) {operator} ({})", self.truth(inner), self.truth(inner))
            }
            5 if depth > 0 => format!("!({})", self.truth(inner)),
            6..=8 => {
                let operator = if self.chance(40) { "==" } else { "!=" };
                format!("{} {operator} {}", self.operand(atoms, depth), self.operand(atoms, depth))
            }
            9 | 10 => {
                let ty = self.rng.usize(SMALL..self.types.len());
                let akin = self.types[ty].kind == self.types[atoms].kind;
                format!("{} in Ty{}", self.operand(atoms, depth), if akin { ty } else { atoms.max(WIDE) })
            }
            _ => {
                let operator = ["==", "!=", "<", "<=", ">", ">="][self.rng.usize(..6)];
                format!("{} {operator} {}", self.number(depth), self.number(inner))
            }
        }
    }
}
